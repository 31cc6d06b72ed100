"""Writing patterns as text that Golly and other programs read."""

from collections.abc import Iterable
from typing import cast

from gridlib.life.cells import Cell, Cells, as_cells, bounding_box, picture
from gridlib.life.files.macrocell import FIRST_LINE, macrocell_lines
from gridlib.life.patterns import Pattern
from gridlib.life.rules import LIFE


def to_rle(pattern: Pattern | Iterable[Cell]) -> str:
    """A pattern, or plain cells, as RLE. It keeps the rule, the edges and the position.

    >>> print(to_rle({(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}), end="")
    x = 3, y = 3, rule = B3/S23
    bo$2bo$3o!
    """
    pattern = pattern if isinstance(pattern, Pattern) else Pattern(as_cells(pattern))
    cells, edges = as_cells(pattern.cells), pattern.edges
    left, top, right, bottom = bounding_box(cells)
    lines = _comments(pattern, "#N ", "#O ", "#C ")
    if edges or (left, top) != (0, 0):  # Golly counts from the middle of a finite world
        dx, dy = (edges.width // 2, edges.height // 2) if edges else (0, 0)
        lines.insert(0, f"#CXRLE Pos={left - dx},{top - dy}")
    lines += [f"x = {right - left + 1}, y = {bottom - top + 1}, rule = {_rule(pattern)}", ""]

    def write(count: int, tag: str) -> None:
        run = f"{count}{tag}" if count > 1 else tag * count
        if len(lines[-1] + run) > 70:
            lines.append("")
        lines[-1] += run

    column, row = left, top
    for y, x in sorted((y, x) for x, y in cells if (x - 1, y) not in cells):  # where runs start
        write(y - row, "$")
        write(x - (column if y == row else left), "b")
        column, row = x, y
        while (column, y) in cells:
            column += 1
        write(column - x, "o")
    write(1, "!")
    return "\n".join(lines) + "\n"


def to_plaintext(pattern: Pattern | Iterable[Cell]) -> str:
    """A pattern, or plain cells, as a .cells file. The position is kept only in a finite world."""
    pattern = pattern if isinstance(pattern, Pattern) else Pattern(as_cells(pattern))
    lines = _comments(pattern, "!Name: ", "!Author: ", "!") or ["!"]
    if pattern.rule != LIFE or pattern.edges or "rule:" in "".join(lines).lower():
        lines.append(f"!Rule: {_rule(pattern)}")
    rows = picture(pattern.cells).splitlines() or ["."]
    if pattern.edges:
        left, top, _, _ = bounding_box(pattern.cells)
        rows = ["."] * top + ["." * left + row for row in rows]
    return "\n".join(lines + rows) + "\n"


def to_macrocell(pattern: Pattern | Iterable[Cell]) -> str:
    """A pattern on the plane as a macrocell file, which suits one too large or wide for RLE."""
    if not isinstance(pattern, Pattern):
        pattern = Pattern(cast(Cells, pattern))
    comments = _comments(pattern, "#N ", "#O ", "#C ")
    squares = macrocell_lines(pattern.hashlife().tree)
    return "\n".join([FIRST_LINE, f"#R {pattern.rule}", *comments, *squares]) + "\n"


def _rule(pattern: Pattern) -> str:
    edges = pattern.edges
    grid = f":{'T' if edges.wrap else 'P'}{edges.width},{edges.height}" if edges else ""
    return f"{pattern.rule}{grid}"


def _comments(pattern: Pattern, name: str, author: str, other: str) -> list[str]:
    tagged = [(name, pattern.name), (author, pattern.author)]
    tagged += [(other, comment) for comment in pattern.comments]
    return [tag + line for tag, text in tagged for line in text.splitlines()]
