"""Which part of the plane a picture of Life shows, and how it becomes an array of pixels."""

from collections.abc import Iterable, Iterator, Mapping
from operator import index
from typing import Any, NamedTuple

import numpy as np

from gridlib import life
from gridlib.draw.limits import take
from gridlib.draw.words import counted
from gridlib.life.cells import MAX_CELLS
from gridlib.life.cells import as_cells as checked_cells

Cell = tuple[int, int]


class Window(NamedTuple):
    """A rectangle of cells. All four sides are inside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    def holds(self, cell: Cell) -> bool:
        return self.left <= cell[0] <= self.right and self.top <= cell[1] <= self.bottom


def as_cells(cells: Any) -> set[Cell]:
    """A set of cells from a Pattern or from any collection of (x, y) pairs."""
    cells = getattr(cells, "cells", cells)
    if isinstance(cells, Iterator):
        cells = take(cells, MAX_CELLS, "cells")
    elif isinstance(cells, Iterable) and not isinstance(cells, str | Mapping):
        cells = list(cells)  # in a set, only the first cell would be checked
    try:
        return checked_cells(cells)
    except ValueError as error:
        raise TypeError(str(error)) from None


def choose_window(
    layers: Iterable[Iterable[Cell]],
    window: Iterable[int] | None = None,
    edges: Any = None,
    also: Iterable[Cell] = (),
) -> Window:
    """The window asked for, else the whole of a finite world, else all the cells and a margin.

    The cells in `also` are taken in, but need no margin.
    """
    if window is not None:
        sides = tuple(map(index, take(window, 4, "numbers for a window")))
        if len(sides) < 4 or sides[2] < sides[0] or sides[3] < sides[1]:
            raise ValueError(f"a window is (left, top, right, bottom), not {sides}")
        return Window(*sides)
    if edges is not None:
        return Window(0, 0, edges.width - 1, edges.height - 1)
    if also := set(also):
        inner = [cells for cells in map(set, layers) if cells]
        corners = choose_window(inner) if inner else life.bounding_box(also)
        return Window(*life.bounding_box([*also, corners[:2], corners[2:]]))
    boxes = [life.bounding_box(cells) for cells in map(set, layers) if cells]
    if not boxes:
        return Window(0, 0, 4, 4)
    lefts, tops, rights, bottoms = zip(*boxes)
    tight = Window(min(lefts), min(tops), max(rights), max(bottoms))
    longest = max(tight.width, tight.height)
    across = 1 + longest // 40
    # A long thin pattern gets enough room around it to be seen.
    dx, dy = (max(across, (longest // 8 - side) // 2) for side in (tight.width, tight.height))
    return Window(tight.left - dx, tight.top - dy, tight.right + dx, tight.bottom + dy)


def raster(cells: Iterable[Cell], window: Window, block: int) -> np.ndarray:
    """How many cells live in each `block` by `block` square of the window, as array[y, x]."""
    left, top, right, bottom = window
    rows, columns = -(-window.height // block), -(-window.width // block)
    places = [
        (y - top) // block * columns + (x - left) // block
        for x, y in cells
        if left <= x <= right and top <= y <= bottom
    ]
    return np.bincount(np.array(places, np.intp), minlength=rows * columns).reshape(rows, columns)


def shades(cells: Iterable[Cell], window: Window, pixels: int) -> tuple[np.ndarray, int]:
    """The window in at most `pixels` a side, from 0 (empty) to 1, and the cells to a pixel's side.

    A pixel with a single live cell is still dark enough to see.
    """
    block = -(-max(window.width, window.height) // pixels)
    counts = raster(cells, window, block)
    return np.where(counts > 0, 0.55 + 0.45 * counts / max(counts.max(), 1), 0), block


def describe(cells: set[Cell]) -> str:
    """The cells in words, for someone who cannot see the picture."""
    return (
        f"{counted(len(cells), 'live cell')} {describe_location(cells)}"
        if cells
        else "no live cells"
    )


def describe_location(cells: set[Cell]) -> str:
    """Where the cells are: a list of a few, or the size of the area that holds many."""
    if len(cells) <= 10:
        return "at " + ", ".join(map(str, sorted(cells, key=lambda cell: cell[::-1])))
    box = Window(*life.bounding_box(cells))
    return f"in an area {box.width:,} wide and {box.height:,} high"
