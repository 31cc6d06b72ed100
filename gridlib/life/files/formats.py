"""Telling the formats apart, and reading the simplest: a list of cells."""

import re
from collections.abc import Callable
from itertools import dropwhile

from gridlib.errors import FormatError
from gridlib.life.cells import Cells, check_population
from gridlib.life.files.macrocell import read_macrocell
from gridlib.life.files.pictures import read_picture
from gridlib.life.files.rle import read_rle
from gridlib.life.files.source import HEADER, PAIR, Source
from gridlib.pasting import is_caption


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
