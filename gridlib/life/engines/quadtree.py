"""Quadtrees: a square is four smaller squares, and equal squares are stored once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass

from gridlib.life.cells import MAX_CELLS, Box, Cell, Cells, bounding_box, check_population

# A square of level k is 2**k cells wide. Python is slow at calls and quick at big integers, so
# the tree stops at leaves of many cells. In a leaf, cell (x, y) is bit y * STRIDE + x, which
# leaves room to put four leaves side by side in one integer.
LEAF_LEVEL = 5
LEAF = 2**LEAF_LEVEL
STRIDE = 2 * LEAF
LEAF_MASK = sum((1 << LEAF) - 1 << y * STRIDE for y in range(LEAF))


class Square:
    """A square: a leaf with `bits`, or else `quarters` in the order NW, NE, SW, SE."""

    __slots__ = ("bits", "level", "population", "quarters")

    def __init__(self, level: int, population: int, quarters: tuple["Square", ...], bits: int = 0):
        self.level = level
        self.population = population
        self.quarters = quarters
        self.bits = bits


def join_bits(nw: int, ne: int, sw: int, se: int, width: int = LEAF) -> int:
    """Four squares of bits, each `width` wide, as one."""
    return nw | ne << width | (sw | se << width) << width * STRIDE


def leaf_cells(bits: int) -> Iterator[Cell]:
    """The live cells of a leaf."""
    while bits:
        last = bits.bit_length() - 1
        yield last % STRIDE, last // STRIDE
        bits ^= 1 << last


class SquareTable(dict[int | tuple[Square, ...], Square]):
    """One Square for each content: table[bits] is a leaf, table[nw, ne, sw, se] their parent."""

    def __missing__(self, content: int | tuple[Square, ...]) -> Square:
        if isinstance(content, int):
            node = Square(LEAF_LEVEL, content.bit_count(), (), content)
        else:
            nw, ne, sw, se = content
            population = nw.population + ne.population + sw.population + se.population
            node = Square(nw.level + 1, population, content)
        self[content] = node
        return node

    def __init__(self) -> None:
        self.empties = [self[0]]

    def empty(self, level: int) -> Square:
        """The square of this level that has no live cells."""
        while len(self.empties) <= level - LEAF_LEVEL:
            self.empties.append(self[(self.empties[-1],) * 4])
        return self.empties[level - LEAF_LEVEL]

    def padded(self, node: Square) -> Square:
        """The square twice as wide that has this one at its centre."""
        (nw, ne, sw, se), o = node.quarters, self.empty(node.level - 1)
        return self[self[o, o, o, nw], self[o, o, ne, o], self[o, sw, o, o], self[se, o, o, o]]

    def tree(self, cells: Cells) -> "Quadtree":
        """Build the leaves, then join them in fours until only the four around (0, 0) are left."""
        bits: dict[Cell, int] = defaultdict(int)
        for x, y in cells:
            x, y = int(x), int(y)  # one of NumPy's integers, among Python's, would overflow
            bits[x // LEAF, y // LEAF] |= 1 << y % LEAF * STRIDE + x % LEAF
        squares, level = {place: self[leaf] for place, leaf in bits.items()}, LEAF_LEVEL
        middle = [(-1, -1), (0, -1), (-1, 0), (0, 0)]
        while not all(place in middle for place in squares):
            parents: dict[Cell, list[Square]] = defaultdict(([self.empty(level)] * 4).copy)
            for (x, y), node in squares.items():
                parents[x // 2, y // 2][y % 2 * 2 + x % 2] = node
            squares, level = {at: self[tuple(four)] for at, four in parents.items()}, level + 1
        return Quadtree(self[tuple(squares.get(place, self.empty(level)) for place in middle)])


@dataclass(frozen=True, eq=False, repr=False)
class Quadtree(Set[Cell]):
    """A set of cells that need never be listed: a Square with (0, 0) at its centre."""

    root: Square

    @property
    def corner(self) -> int:
        """The x, and the y, of the top left cell."""
        return -(1 << self.root.level - 1)

    def __len__(self) -> int:
        return self.root.population

    def __bool__(self) -> bool:
        return self.root.population > 0

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells())

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, tuple) and bool(self.cells((*cell, *cell)))

    def __repr__(self) -> str:
        return f"<{self.root.population:,} cells in a quadtree>"

    def squares(self, window: Box | None, level: int) -> Iterator[tuple[Square, int, int]]:
        """The occupied squares of a level (or the leaves) that meet the window, with corners."""
        todo = [(self.root, self.corner, self.corner)]
        level = max(LEAF_LEVEL, min(level, self.root.level - 1))
        while todo:
            node, x, y = todo.pop()
            size = 1 << node.level
            left, top, right, bottom = window or (x, y, x, y)
            if node.population and left - size < x <= right and top - size < y <= bottom:
                if node.level <= level:
                    yield node, x, y
                    continue
                for i, quarter in enumerate(node.quarters):
                    todo.append((quarter, x + i % 2 * size // 2, y + i // 2 * size // 2))

    def smallest_first(self) -> list[Square]:
        """Each different square, from the leaves to the root."""
        layers = [[self.root]]
        while layers[-1]:
            quarters = (quarter for square in layers[-1] for quarter in square.quarters)
            layers.append(list(dict.fromkeys(quarters)))
        return [square for layer in reversed(layers) for square in layer]

    def cells(self, window: Box | None = None) -> Cells:
        """The live cells, or those in a window (left, top, right, bottom)."""
        if window is None:
            check_population(self.root.population)
        leaves, count = [], 0
        for node, x, y in self.squares(window, LEAF_LEVEL):
            leaves.append((node.bits, x, y))
            count += node.population
            if count > MAX_CELLS:
                check_population(count)
        cells = {(x + dx, y + dy) for bits, x, y in leaves for dx, dy in leaf_cells(bits)}
        if window is None:
            return cells
        left, top, right, bottom = window
        return {(x, y) for x, y in cells if left <= x <= right and top <= y <= bottom}

    def blocks(self, window: Box, level: int) -> Counter[Cell]:
        """A view from afar: the population of each block (x >> level, y >> level) in a window."""
        left, top, right, bottom = (side >> level for side in window)
        whole = (left << level, top << level, (right + 1 << level) - 1, (bottom + 1 << level) - 1)
        counts: Counter[Cell] = Counter()
        for node, x, y in self.squares(whole, level):
            if level >= LEAF_LEVEL:
                counts[x >> level, y >> level] += node.population
            else:
                counts.update((x + i >> level, y + j >> level) for i, j in leaf_cells(node.bits))
        return Counter(
            {(x, y): n for (x, y), n in counts.items() if left <= x <= right and top <= y <= bottom}
        )

    def bounding_box(self) -> Box:
        """(left, top, right, bottom) of the outermost cells, found without listing the others."""
        if not self:
            return bounding_box(())
        return self._extreme(0), self._extreme(1), self._extreme(2), self._extreme(3)

    def _extreme(self, side: int) -> int:
        """One side of the bounding box. Level by level, keep only the squares nearest to it."""
        axis, far = side % 2, side // 2
        nodes, offset = {self.root}, self.corner
        for level in reversed(range(LEAF_LEVEL, self.root.level)):
            halves: tuple[set[Square], set[Square]] = set(), set()
            for node in nodes:
                for i, quarter in enumerate(node.quarters):
                    if quarter.population:
                        halves[i >> axis & 1].add(quarter)
            half = far if halves[far] else 1 - far
            nodes, offset = halves[half], offset + (half << level)
        return offset + bounding_box(c for node in nodes for c in leaf_cells(node.bits))[side]
