"""Sets of cells: making them, moving them and showing them as text.

A cell is (x, y), with x to the right and y downward.
"""

import random
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any, TypeAlias

from gridlib.errors import FormatError

Cell: TypeAlias = tuple[int, int]
Cells: TypeAlias = set[Cell]
Box: TypeAlias = tuple[int, int, int, int]  # left, top, right, bottom, all inclusive

MAX_CELLS = 2_000_000  # the most that are ever listed from a file or a tree: about 300 MB
MAX_PICTURE = 25_000_000  # characters
MAX_AREA = 100_000_000  # of a soup, or of a finite world that is held as a grid


def as_cells(cells: Any) -> Cells:
    """Any collection of (x, y) as a set of pairs of Python's integers, which cannot overflow.

    A set that is one already is not copied. In a dict, the cells with 0 or False are dead.
    """
    if isinstance(cells, (set, frozenset)):
        match next(iter(cells), (0, 0)):  # looking at every cell would slow each step
            case (int(), int()):
                return cells if isinstance(cells, set) else set(cells)
    if isinstance(cells, Mapping):
        cells = [cell for cell, state in cells.items() if state != 0]
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        raise TypeError(f"Expected a set of (x, y) cells, not {cells!r:.40}. Try pattern(name).")
    return set(map(_as_cell, cells))


def _as_cell(cell: Any) -> Cell:
    try:
        x, y = cell
        if type(x) is type(y) is int:
            return x, y
        if x == int(x) and y == int(y):
            return int(x), int(y)
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(
        f"A cell is two whole numbers, (x, y), not {cell!r:.40}. "
        "To turn rows into cells, use from_grid or from_picture."
    )


def whole_number(number: Any, what: str, least: int = 0) -> int:
    """Check a size, and return it as one of Python's integers."""
    if not isinstance(number, Real) or number % 1 or number < least:
        raise ValueError(f"The {what} is a whole number, {least} or more, not {number!r}.")
    return int(number)  # type: ignore[call-overload]


def check_population(count: int) -> None:
    """Refuse to list more cells than memory can be expected to hold."""
    if count > MAX_CELLS:
        raise FormatError(f"There are more live cells than the limit of {MAX_CELLS:,} for listing.")


def picture(cells: Iterable[Cell]) -> str:
    """The smallest picture that holds the cells.

    >>> print(picture({(5, 5), (6, 6)}))
    O.
    .O
    """
    cells = as_cells(cells)
    left, top, right, bottom = bounding_box(cells)
    xs, ys = range(left, right + 1), range(top, bottom + 1)
    if (right - left + 1) * (bottom - top + 1) > MAX_PICTURE:
        raise ValueError(f"A picture is limited to {MAX_PICTURE:,} characters. Use to_rle instead.")
    return "\n".join("".join("O" if (x, y) in cells else "." for x in xs) for y in ys)


def bounding_box(cells: Iterable[Cell]) -> Box:
    """(left, top, right, bottom) of the outermost cells. With no cells it has no width or height.

    >>> bounding_box({(1, 5), (3, 4)}), bounding_box(set())
    ((1, 4, 3, 5), (0, 0, -1, -1))
    """
    cells = as_cells(cells)
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    return (min(xs), min(ys), max(xs), max(ys)) if cells else (0, 0, -1, -1)


def shift(cells: Iterable[Cell], dx: int, dy: int) -> Cells:
    """The cells moved dx to the right and dy down."""
    return {(x + dx, y + dy) for x, y in as_cells(cells)}


def normalize(cells: Iterable[Cell]) -> Cells:
    """The cells moved so that the top left corner of their box is (0, 0)."""
    cells = as_cells(cells)
    left, top, _, _ = bounding_box(cells)
    return shift(cells, -left, -top)


def rotate(cells: Iterable[Cell]) -> Cells:
    """The cells turned a quarter clockwise. The top left corner of their box stays put."""
    cells = as_cells(cells)
    left, top, _, bottom = bounding_box(cells)
    return {(left + bottom - y, top + x - left) for x, y in cells}


def flip(cells: Iterable[Cell]) -> Cells:
    """The cells mirrored left to right, within their box."""
    cells = as_cells(cells)
    left, _, right, _ = bounding_box(cells)
    return {(left + right - x, y) for x, y in cells}


def soup(width: int, height: int, density: float = 0.35, seed: int | None = None) -> Cells:
    """A rectangle of random cells, each live with probability `density`."""
    if not 0 <= density <= 1:
        raise ValueError(f"The density is a probability between 0 and 1, not {density}.")
    width, height = whole_number(width, "width"), whole_number(height, "height")
    if width * height > MAX_AREA:
        raise ValueError(f"A soup's width times its height is limited to {MAX_AREA:,}.")
    chance = random.Random(int(seed) if isinstance(seed, Integral) else seed).random
    return {(x, y) for y in range(height) for x in range(width) if chance() < density}
