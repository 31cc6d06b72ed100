"""Reading and writing Golly's macrocell format: a quadtree, with a line for each square.

Golly centres its trees on (0, 1), and ours are centred on (0, 0). So a tree moves by one row on
its way in or out.
"""

import re
from functools import cache
from typing import cast

from gridlib.errors import FormatError
from gridlib.life.cells import MAX_CELLS, Cells, shift
from gridlib.life.engines.quadtree import (
    LEAF,
    LEAF_LEVEL,
    LEAF_MASK,
    STRIDE,
    Quadtree,
    Square,
    SquareTable,
    join_bits,
    leaf_cells,
)
from gridlib.life.files.source import Source

MAX_LEVEL = 1000  # of a square
FIRST_LINE = "[M2] (gridlib, centred as in Golly)"
UNMOVED = "[M2] (gridlib)"  # starts the files of release 1.1.0, whose trees are centred on (0, 0)


def read_macrocell(source: Source) -> Cells:
    """Golly's quadtree: each line is a square of 8 by 8, or a level and four earlier squares."""
    source.lines = [re.sub(r"^\s*#R(?=\w\S*\s*$)", "#R ", line) for line in source.lines]
    frames = [i for i, line in enumerate(source.lines) if re.match(r"\s*#FRAME\s", line)]
    if frames:  # each frame is named after its last square
        source.lines = [line for line in source.lines[: frames[0]] if "#FRAMES" not in line]
        source.notes.append("The file is a timeline. Its first frame was read.")
    (_, first_line), *lines = source.data()
    nodes, dy = SquareTable(), int(first_line != UNMOVED)
    source.read_rule()
    if not lines:  # Golly writes no square for a pattern that has died
        return set()
    levels: list[int] = [0]
    squares: list[int | Square] = [0]  # bits up to the size of a leaf; number 0 is empty space
    unused: set[int] = set()
    for number, line in lines:
        if re.fullmatch(r"([.*]{0,8}\$){0,8}[.*]{0,8}", line) and line.rstrip("$").count("$") < 8:
            rows = line.replace(".", "0").replace("*", "1").split("$")
            level = 3
            square: int | Square = sum(
                int("0" + r[::-1], 2) << y * STRIDE for y, r in enumerate(rows)
            )
        elif re.fullmatch(r"[1-9][0-9]{0,8}(\s+[0-9]{1,9}){4}", line):
            level, *four = map(int, line.split())
            if level > MAX_LEVEL:
                source.fail(number, f"the square is past the limit of 2^{MAX_LEVEL} cells wide")
            if level == 1:  # its quarters are single cells
                if max(four) > (5 if source.has_history else 1):
                    source.fail_on_state(max(four), number)
                parts: list = [state % 2 for state in four]
            else:
                if any(i >= len(levels) or (i and levels[i] != level - 1) for i in four):
                    source.fail(number, f"a quarter is not an earlier square of level {level - 1}")
                parts = [squares[i] for i in four]
                unused -= set(four)
            if level <= LEAF_LEVEL:
                square = join_bits(parts[0], parts[1], parts[2], parts[3], 1 << level - 1)
            else:
                square = nodes[tuple(part or nodes.empty(level - 1) for part in parts)]
        else:
            source.fail(number, f"{line[:30]!r} is not a square of a macrocell file")
        unused.add(len(squares))
        levels.append(level)
        squares.append(nodes[square] if level == LEAF_LEVEL and isinstance(square, int) else square)
    if len(unused) != 1:
        raise FormatError("The file is cut short: its squares do not join up into one.")
    root, half = squares[-1], 1 << levels[-1] - 1
    if isinstance(root, int):
        return shift(leaf_cells(root), -half, dy - half)
    if root.population > MAX_CELLS:
        return cast(Cells, Quadtree(_moved_one_row(root, down=True) if dy else root))
    return {(x, y + dy) for x, y in Quadtree(root)}


def macrocell_lines(tree: Quadtree) -> list[str]:
    """A line for each different square of a tree, after those of its quarters."""
    lines: dict[str, int] = {}  # each with its number; 0 stands for an empty square

    def number(line: str) -> int:
        return lines.setdefault(line, len(lines) + 1)

    @cache
    def of_bits(bits: int, level: int) -> int:
        if not bits:
            return 0
        if level == 3:
            rows = (f"{bits >> y * STRIDE & 255:08b}"[::-1].rstrip("0") for y in range(8))
            return number("$".join(rows).replace("0", ".").replace("1", "*") + "$")
        half = 1 << level - 1
        mask = sum((1 << half) - 1 << y * STRIDE for y in range(half))
        corners = [0, half, half * STRIDE, half * STRIDE + half]
        four = [of_bits(bits >> corner & mask, level - 1) for corner in corners]
        return number(" ".join(map(str, [level, *four])))

    numbers: dict[Square, int] = {}
    for square in Quadtree(_moved_one_row(tree.root, down=False)).smallest_first():
        if four := [numbers[quarter] for quarter in square.quarters]:
            numbers[square] = number(" ".join(map(str, [square.level, *four]))) if any(four) else 0
        else:
            numbers[square] = of_bits(square.bits, LEAF_LEVEL)
    return list(lines)


def _moved_one_row(root: Square, down: bool) -> Square:
    """A tree with every cell one row down or up, made without listing the cells.

    Each new square is cut from two old ones, one above the other. Pairs repeat as squares do.
    """
    table = SquareTable()
    root = table.padded(root)
    empty = table.empty(root.level)
    top = (empty, root) if down else (root, empty)

    def quarters(upper: Square, lower: Square) -> list[tuple[Square, Square]]:
        rows = (upper.quarters + lower.quarters)[2 if down else 0 :]
        return [(rows[i], rows[i + 2]) for i in range(4)]

    layers = [{top}]
    for _ in range(root.level - LEAF_LEVEL):
        layers.append({part for pair in layers[-1] for part in quarters(*pair)})
    first_row = LEAF - 1 if down else 1
    moved = {
        (upper, lower): table[
            (upper.bits | lower.bits << LEAF * STRIDE) >> first_row * STRIDE & LEAF_MASK
        ]
        for upper, lower in layers.pop()
    }
    for layer in reversed(layers):
        moved = {pair: table[tuple(moved[part] for part in quarters(*pair))] for pair in layer}
    return moved[top]
