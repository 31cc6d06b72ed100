"""The board that a run is drawn on: which values are its points, and where each point lies."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import networkx as nx
import numpy as np

from gridlib import go, life
from gridlib.draw import style
from gridlib.draw.go.layout import XY, layout
from gridlib.draw.life.window import Window
from gridlib.go.game import position_of
from gridlib.widgets.watch.marks import Mark, writing

MAX_SIDE = 60  # squares of the plane, or of an array, that are in view
MAX_POINTS = MAX_SIDE**2  # of a board, or of a layer
SMALL_SIDE = 16  # a run that stays within so many squares is seen whole at every step
GO_WORDS = re.compile("black|white|stone|libert|captur|prisoner|to_play", re.IGNORECASE)
LIFE_WORDS = re.compile("life|live|cell|grid(?!_2d|lib)|generation", re.IGNORECASE)

Bounds = tuple[float, float, float, float]  # left, top, right and bottom
View = tuple[Bounds, dict[Any, XY], list[Mark]]  # with each point's place, and the background


def as_pair(value: Any) -> tuple[int, int] | None:
    """Two whole numbers, of a size that can be written on an axis; or else None."""
    if not isinstance(value, tuple) or len(value) != 2:
        return None
    is_pair = all(isinstance(n, np.integer) or (type(n) is int and abs(n) < 2**64) for n in value)
    return (int(value[0]), int(value[1])) if is_pair else None


def as_array(value: Any) -> np.ndarray | None:
    """A 2-D array of numbers, from one or from a list of rows. A row of two may be a cell."""
    rows = isinstance(value, list) and value and all(isinstance(row, list) for row in value)
    if rows and len(set(map(len, value))) == 1 and len(value[0]) > 2:
        with suppress(ValueError):
            value = np.array(value)
    is_grid = isinstance(value, np.ndarray) and value.ndim == 2 and value.dtype.kind in "biuf"
    return value if is_grid else None


def as_position(value: Any) -> go.Position | None:
    """The position of a game, or in an array of 0, 1 and 2, if it is small enough to draw."""
    array, position = as_array(value), position_of(value)
    if array is not None and array.dtype != bool and array.size <= MAX_POINTS:
        with suppress(ValueError):
            position = go.Position.from_array(array)
    return position if position and len(position.colors) <= MAX_POINTS else None


class CellBoard:
    """The Life plane, whose cells are (x, y), or an array, whose cells are (row, col)."""

    noun = "cell"
    is_bare = True  # it has no stones
    point, name = staticmethod(as_pair), str

    def __init__(self, is_array: bool) -> None:
        self.is_array = is_array
        self.corners: list[life.Cell] = []  # of the rectangle that holds the whole run

    def cell(self, point: Any) -> life.Cell:
        return point[::-1] if self.is_array else point

    def include(self, cells: Iterable[life.Cell]) -> None:
        """Note that the run visits these cells."""
        if cells := [*self.corners, *cells]:
            whole = life.bounding_box(cells)
            self.corners = [whole[:2], whole[2:]]

    def view(self, points: Collection[Any]) -> View | None:
        """The squares round the points of one step, with numbers along their edges."""
        if not self.corners:
            return None
        cells = {self.cell(point): point for point in points}
        window = self._window(sorted(cells) or self.corners[:1])
        right, bottom = window.width - 0.5, window.height - 0.5
        lines = [[(x - 0.5, -0.5), (x - 0.5, bottom)] for x in range(window.width + 1)]
        lines += [[(-0.5, y - 0.5), (right, y - 0.5)] for y in range(window.height + 1)]
        grid = [Mark(line, edge="#c4c9cf", width=max(right, bottom) / 300) for line in lines]
        bounds, numbers = _axes(window, ("col", "row") if self.is_array else ("x", "y"))
        seen = filter(window.holds, cells)
        return (
            bounds,
            {cells[x, y]: (x - window[0], y - window[1]) for x, y in seen},
            grid + numbers,
        )

    def _window(self, cells: list[life.Cell]) -> Window:
        """The whole run's rectangle, unless that would make a speck of these cells."""
        whole, now = Window(*life.bounding_box(self.corners)), Window(*life.bounding_box(cells))
        needed = max(now.width, now.height)
        if max(whole.width, whole.height) <= min(MAX_SIDE, max(SMALL_SIDE, 2 * needed)):
            return whole
        if needed > MAX_SIDE - 8:
            (x, y), half = cells[len(cells) // 2], MAX_SIDE // 2
            middle = Window(x - half, y - half, x + half - 1, y + half - 1)
            return (
                now
                if needed <= MAX_SIDE
                else Window(*life.bounding_box(filter(middle.holds, cells)))
            )
        # Sides on multiples of four move less often.
        left, top = (max((now[i] - 1) // 4 * 4, whole[i]) for i in (0, 1))
        right, bottom = (min((now[i] + 1) // 4 * 4 + 3, whole[i]) for i in (2, 3))
        return Window(left, top, right, bottom)


class PointBoard:
    """A Go board, or any graph. `given` is the position, game, array or graph that it came from."""

    noun = "point"

    def __init__(self, start: go.Position, given: Any, arguments: list[Any]) -> None:
        self.start, self.layout, self.is_bare = start, layout(start), isinstance(given, nx.Graph)
        names = (value for value in arguments if isinstance(value, str))
        self.uses_pairs = bool(start.shape) and not any(map(self.point, names))
        self._view: View = self.layout.bounds(), self.layout.xy, []
        if start.shape and self.uses_pairs:
            rows, cols = start.shape
            bounds, numbers = _axes(Window(0, 0, cols - 1, rows - 1), ("col", "row"))
            if position_of(given):  # its points have names too, which go on the other two sides
                texts = {(x if x >= 0 else cols - 0.2, y): t for x, y, t in self.layout.coordinates}
                numbers.append(writing(texts, 0.7 * numbers[0].size, "#74581f"))
                bounds = *bounds[:2], cols + 0.2, rows + 0.3
            self.layout = replace(self.layout, coordinates=[])
            self._view = bounds, self.layout.xy, numbers

    def point(self, value: Any) -> Any:
        """The point that a value stands for, or None."""
        with suppress(TypeError, ValueError):  # it cannot be hashed, or it names no point
            if not self.start.shape:
                return value if not isinstance(value, bool) and value in self.layout.xy else None
            return self.start.point(value) if isinstance(value, str) else as_pair(value)
        return None

    def name(self, point: Any) -> str:
        has_name = not self.uses_pairs and point in self.layout.xy
        return self.start.name(point) if has_name else str(point)

    def view(self, points: Collection[Any]) -> View:
        return self._view


Board = CellBoard | PointBoard


def _axes(window: Window, titles: tuple[str, str]) -> tuple[Bounds, list[Mark]]:
    """Numbers along the top and the left, with their titles; and bounds with room for them."""
    size = max(window.width / 28, window.height / 18, min(window.width, 12) / 20, 0.2)
    digits = max(len(str(number)) for number in window)
    every, beside = 1 + int(size * (0.4 + 0.7 * digits)), size * (0.4 + 0.35 * digits)
    left, top = -0.5 - 2 * beside - 1.9 * size, -0.5 - 2.7 * size
    texts: dict[XY, str] = {}
    texts |= {(x, -0.5 - 0.75 * size): str(window.left + x) for x in range(0, window.width, every)}
    texts |= {(-0.5 - beside, y): str(window.top + y) for y in range(0, window.height, every)}
    right, bottom = window.width - 1, window.height - 1
    names = {(right / 2, top + 0.7 * size): titles[0], (left + 1.1 * size, bottom / 2): titles[1]}
    numbers = writing(texts, size, style.INK), writing(names, 0.8 * size, style.INK)
    return (left, top, right + 0.7, bottom + 0.7), [*numbers]


def choose_board(arguments: list[Any], variables: Iterable[Any], code: str) -> Board:
    """The board of a position, graph or array among the arguments, or else of a later position."""

    def first_go_board(values: Iterable[Any]) -> PointBoard | None:
        for value in values:
            if position := as_position(value):
                # An array of 0 and 1 could be either game, so the words in the code decide.
                may_be_go = "board" in code or go.WHITE in position.colors
                is_go = GO_WORDS.search(code) or (may_be_go and not LIFE_WORDS.search(code))
                if is_go or position_of(value):
                    return PointBoard(position, value, arguments)
        return None

    with suppress(ValueError):  # a graph that is empty, or too tangled to lay out
        if board := first_go_board(arguments):
            return board
        for value in arguments:
            if isinstance(value, nx.Graph) and len(value) <= MAX_POINTS:
                return PointBoard(go.Position.empty(value), value, arguments)
    if any(as_array(value) is not None for value in arguments):
        return CellBoard(is_array=True)
    return first_go_board(variables) or CellBoard(is_array=False)
