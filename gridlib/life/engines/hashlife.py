"""Bill Gosper's HashLife: remember the future of every square, and never work it out twice."""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from copy import copy

from gridlib.life.cells import Box, Cell, Cells
from gridlib.life.engines.bitwise import next_bits, row_sums
from gridlib.life.engines.progress import Progress, reporter
from gridlib.life.engines.quadtree import (
    LEAF,
    LEAF_LEVEL,
    LEAF_MASK,
    STRIDE,
    Quadtree,
    Square,
    SquareTable,
    join_bits,
)
from gridlib.life.rules import Rule, World, generation_count, rule_and_edges, world

FULL = (1 << STRIDE * STRIDE) - 1


class HashLife:
    """A pattern on the endless plane that can leap any number of generations.

    When it has remembered `memory` things (about 150 bytes each), it forgets all but the present.
    Beyond about 10**150 generations it raises Python's recursion limit to fit its tree.

    >>> glider = HashLife({(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)})
    >>> glider.advance(4 * 10**12)
    >>> glider.population, glider.bounding_box()[:2]
    (5, (1000000000000, 1000000000000))
    """

    def __init__(
        self, cells: Iterable[Cell], rule: Rule | str | None = None, memory: int = 1_500_000
    ):
        rule, edges = rule_and_edges(cells, rule)
        if edges:
            raise ValueError(f"HashLife runs on the endless plane, not on a {edges}.")
        cells = cells.cells if isinstance(cells, World) else cells
        listed, self.rule, _ = world(() if isinstance(cells, Quadtree) else cells, rule, None)
        self.generation = 0
        self._nodes = SquareTable()
        # What each square becomes: by leap, then by square.
        self._futures: dict[int, dict[Square, Square]] = defaultdict(dict)
        self._memory = self._limit = memory
        self._work = 0
        self._report: Callable[[], object] = lambda: None
        self._tree = cells if isinstance(cells, Quadtree) else self._nodes.tree(listed)
        if self._tree is cells:
            self._forget()

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._tree.root.population

    @property
    def tree(self) -> Quadtree:
        """The live cells as a set that need never be listed."""
        return self._tree

    @property
    def remembered(self) -> int:
        """The number of squares and futures in memory."""
        return len(self._nodes) + sum(map(len, self._futures.values()))

    def cells(self, window: Box | None = None) -> Cells:
        """The live cells, or those in a window (left, top, right, bottom)."""
        return self._tree.cells(window)

    def blocks(self, window: Box, level: int) -> Counter[Cell]:
        """The population of each block (x >> level, y >> level) that meets a window."""
        return self._tree.blocks(window, level)

    def bounding_box(self) -> Box:
        """(left, top, right, bottom) of the outermost cells."""
        return self._tree.bounding_box()

    def copy(self) -> "HashLife":
        """Another at the same generation. The two share what they remember."""
        return copy(self)

    def advance(self, n: int, progress: Progress = None) -> None:
        """Go n generations on. If interrupted, it is left at a true, earlier `generation`."""
        n, start, leap = generation_count(n), self.generation, 0
        with reporter(progress, n) as report:
            self._report = lambda: report(self.generation - start)
            while (left := start + n - self.generation) and self.population:
                # Leaps of 1, 2, 4... generations add up to n. Past 256 none is skipped (some are
                # taken twice), so that long work has progress to show and to keep.
                times = left >> leap & 1
                if times == 0 and leap >= 8:
                    times = 2
                for _ in range(times):
                    self._tree, self.generation = self._leap(leap), self.generation + 2**leap
                    self._report()
                leap += 1
            self.generation = start + n

    def _leap(self, leap: int) -> Quadtree:
        """The whole pattern, 2**leap generations on."""
        node = self._tree.root
        # Add empty space until nothing, moving a cell a generation, could leave the centre.
        while node.level < max(leap + 3, LEAF_LEVEL + 2) or not self._is_padded(node):
            node = self._nodes.padded(node)
        sys.setrecursionlimit(max(sys.getrecursionlimit(), node.level + 500))
        return Quadtree(self._future(node, leap))

    def _is_padded(self, node: Square) -> bool:
        return self._center(self._center(node)).population == node.population

    def _center(self, node: Square, _leap: int = 0) -> Square:
        """The middle of a square, half as wide."""
        if node.level == LEAF_LEVEL + 1:
            return self._run_leaves(node, 0)
        nw, ne, sw, se = node.quarters
        return self._nodes[nw.quarters[3], ne.quarters[2], sw.quarters[1], se.quarters[0]]

    def _future(self, node: Square, leap: int) -> Square:
        """The middle of a square 2**leap generations on, for a leap of at most level - 2."""
        if not node.population:
            return node.quarters[0]
        known = self._futures[leap]
        if result := known.get(node):
            return result
        self._work += 1
        if self._work % 256 == 0:
            self._pause()
        if node.level == LEAF_LEVEL + 1:
            known[node] = result = self._run_leaves(node, 2**leap)
            return result
        # Nine overlapping squares give nine middles, which make four squares, whose middles tile
        # the answer. The longest leap spends half its time in each round; others skip the first.
        nodes, future = self._nodes, self._future
        first, leap = (future, leap - 1) if leap == node.level - 2 else (self._center, leap)
        nw, ne, sw, se = node.quarters
        (_, nw1, nw2, nw3), (ne0, _, ne2, ne3) = nw.quarters, ne.quarters
        (sw0, sw1, _, sw3), (se0, se1, se2, _) = sw.quarters, se.quarters
        a, b, c = first(nw, leap), first(nodes[nw1, ne0, nw3, ne2], leap), first(ne, leap)
        d = first(nodes[nw2, nw3, sw0, sw1], leap)
        e = first(nodes[nw3, ne2, sw1, se0], leap)
        f = first(nodes[ne2, ne3, se0, se1], leap)
        g, h, i = first(sw, leap), first(nodes[sw1, se0, sw3, se2], leap), first(se, leap)
        known[node] = result = nodes[
            future(nodes[a, b, d, e], leap),
            future(nodes[b, c, e, f], leap),
            future(nodes[d, e, g, h], leap),
            future(nodes[e, f, h, i], leap),
        ]
        return result

    def _run_leaves(self, node: Square, n: int) -> Square:
        """The middle of four leaves, n generations on. Errors at the rim never reach it."""
        nw, ne, sw, se = node.quarters
        bits = join_bits(nw.bits, ne.bits, sw.bits, se.bits)
        for _ in range(n):
            beside, (ones, twos) = row_sums(bits << 1, bits, bits >> 1)
            above, below = (ones << STRIDE, twos << STRIDE), (ones >> STRIDE, twos >> STRIDE)
            bits = next_bits(self.rule, bits, above, beside, below, FULL)
        return self._nodes[bits >> LEAF // 2 * (STRIDE + 1) & LEAF_MASK]

    def _pause(self) -> None:
        self._report()
        if self.remembered > self._limit:
            self._forget()

    def _forget(self) -> None:
        """Drop every square and future, then enter the squares of the present again."""
        self._nodes.clear()
        for known in self._futures.values():
            known.clear()
        layer = {self._tree.root}
        while layer:
            self._nodes.update((node.quarters or node.bits, node) for node in layer)
            layer = {quarter for node in layer for quarter in node.quarters}
        self._nodes.empties = [self._nodes[0]]
        self._limit = len(self._nodes) + self._memory
