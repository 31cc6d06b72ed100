"""Telling the formats apart, and reading lists of cells and macrocell files."""

import re
from collections.abc import Callable
from itertools import dropwhile
from typing import cast

from gridlib.errors import FormatError
from gridlib.life.cells import MAX_CELLS, Cells, check_population, shift
from gridlib.life.engines.quadtree import (
    LEAF_LEVEL,
    STRIDE,
    Quadtree,
    Square,
    SquareTable,
    join_bits,
    leaf_cells,
)
from gridlib.life.files.pictures import read_picture
from gridlib.life.files.rle import read_rle
from gridlib.life.files.source import HEADER, PAIR, Source
from gridlib.pasting import is_caption

MAX_LEVEL = 1000  # of a macrocell square


def reader_for(source: Source) -> Callable[[Source], Cells]:
    """Tell the format from the content, since names of files cannot be trusted."""
    lines = [line for line in map(str.strip, source.lines) if line]
    data = [line for line in lines if line[0] not in "#!"]
    if data and data[0].upper().startswith("[M2]"):
        return read_macrocell
    if "=" in "".join(data) and any(map(HEADER.match, data)):
        return read_rle
    if data and re.match(r"(?i)#Life\s*1\.06", lines[0]):
        return read_list
    data = list(dropwhile(is_caption, data))
    while data and is_caption(data[-1]):
        data.pop()
    if not data:
        return read_picture  # which may be drawn with #
    text = "".join(data)
    if "$" in text or "!" in text or (lines[-1] == "!" and "." not in text and text.islower()):
        return read_rle
    if all(re.fullmatch(r"[01][\s,]+[01]", line) for line in data):
        raise FormatError(
            "These could be the coordinates of cells, or rows of 0 and 1. For coordinates, put "
            "#Life 1.06 on a line above them. For rows, take out what is between the digits."
        )
    if PAIR.fullmatch(data[0].strip("()")):
        return read_list
    is_rle = re.match(r"(?i)[o\s]*[0-9b]", data[0]) and re.search("(?i)[bo]", text)
    return read_rle if is_rle and not re.search(r"\.|(?<![0-9])0", text) else read_picture


def read_list(source: Source) -> Cells:
    """Life 1.06: a line `x y` for each live cell."""
    check_population(sum(line.lstrip()[:1] not in "#!" for line in source.lines))
    cells = set()
    for number, line in source.data():
        if not (found := PAIR.fullmatch(line.strip("()"))):
            source.fail(number, f"expected two whole numbers, x and y, not {line[:30]!r}")
        cells.add((int(found[1]), int(found[2])))
    return cells


def read_macrocell(source: Source) -> Cells:
    """Golly's quadtree: each line is a square of 8 by 8, or a level and four earlier squares."""
    source.lines = [re.sub(r"^\s*#R(?=\w\S*\s*$)", "#R ", line) for line in source.lines]
    lines, nodes = source.data()[1:], SquareTable()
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
        return shift(leaf_cells(root), -half, 1 - half)
    if root.population > MAX_CELLS:
        return cast(Cells, Quadtree(root))
    return {(x, y + 1) for x, y in Quadtree(root)}  # Golly centres its trees on (0, 1)
