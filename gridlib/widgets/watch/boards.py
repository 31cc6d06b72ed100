"""The board that a run is drawn on: which values are its points, and where each point lies."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import networkx as nx
import numpy as np

from gridlib import go
from gridlib.draw.go.layout import XY
from gridlib.go.game import position_of
from gridlib.widgets.go.scene import geometry

MAX_SIDE = 60  # squares of the plane, or of an array, that are in view
MAX_POINTS = MAX_SIDE**2  # of a board, or of a layer


def is_pair(value: Any) -> bool:
    """Whether a value is two whole numbers, of a size that can be written on an axis."""
    if not isinstance(value, tuple) or len(value) != 2:
        return False
    return all(isinstance(n, np.integer) or (type(n) is int and abs(n) < 2**64) for n in value)


def as_array(value: Any) -> np.ndarray | None:
    """A 2-D array of numbers, from one or from a list of rows. A row of two may be a cell."""
    rows = isinstance(value, list) and value and all(isinstance(row, list) for row in value)
    if rows and len(set(map(len, value))) == 1 and len(value[0]) > 2:
        with suppress(ValueError):
            value = np.array(value)
    is_grid = isinstance(value, np.ndarray) and value.ndim == 2 and value.dtype.kind in "biuf"
    return value if is_grid else None


class Squares:
    """The Life plane, whose cells are (x, y), or an array, whose cells are (row, col)."""

    def __init__(self, is_array: bool) -> None:
        self.is_array = is_array
        self.box: tuple[int, int, int, int] | None = None  # left, top, right and bottom

    def point(self, value: Any) -> Any:
        """The point that a value stands for, or None."""
        return (int(value[0]), int(value[1])) if is_pair(value) else None

    def entry(self, row: int, col: int) -> Any:
        """The point for an entry of an array."""
        return (row, col) if self.is_array else (col, row)

    def name(self, point: Any) -> str:
        return str(point)

    def include(self, points: Iterable[Any]) -> None:
        """Widen the view for these points, as far as it can go."""
        for point in points:
            x, y = point[::-1] if self.is_array else point
            left, top, right, bottom = self.box or (x, y, x, y)
            box = min(left, x), min(top, y), max(right, x), max(bottom, y)
            if box[2] - box[0] < MAX_SIDE and box[3] - box[1] < MAX_SIDE:
                self.box = box

    def place(self, point: Any) -> XY | None:
        """Where a point is drawn, or None if it is out of view."""
        x, y = point[::-1] if self.is_array else point
        left, top, right, bottom = self.box or (0, 0, -1, -1)
        return (x - left, y - top) if left <= x <= right and top <= y <= bottom else None

    def strokes(self, a: Any, b: Any) -> list[Any]:
        """The lines that draw an edge."""
        return [[self.place(a), self.place(b)]]

    def geometry(self) -> dict[str, Any] | None:
        if self.box is None:
            return None
        left, top, right, bottom = self.box
        columns, rows = right - left + 1, bottom - top + 1
        every, gap = 1 + max(columns, rows) // 14, max(0.5, max(columns, rows) / 13)
        across, down = ("col", "row") if self.is_array else "xy"
        labels: list[tuple[float, float, str]] = [
            (x, -0.4 - gap / 2, str(left + x)) for x in range(0, columns, every)
        ]
        labels += [(-0.4 - gap / 2, y, str(top + y)) for y in range(0, rows, every)]
        labels += [(columns - 0.6 + gap / 2, -0.4 - gap / 2, across)]
        labels += [(-0.4 - gap / 2, rows - 0.6 + gap / 2, down)]
        bounds = -0.5 - gap, -0.5 - gap, columns - 0.6 + gap, rows - 0.6 + gap
        return {"bounds": bounds, "coordinates": labels, "columns": columns, "rows": rows}


class Wood:
    """A Go board, or any graph."""

    def __init__(self, position: go.Position, is_bare: bool) -> None:
        self.board = position.board
        self._geometry: dict[str, Any] = geometry(position) | {"bare": is_bare}
        self._places = dict(zip(self.board.points, self._geometry["xy"]))
        self._strokes = dict(zip(map(frozenset, self.board.graph.edges), self._geometry["edges"]))

    def point(self, value: Any) -> Any:
        with suppress(TypeError, ValueError):  # it cannot be hashed, or it names no point
            if not self.board.shape:
                return value if not isinstance(value, bool) and value in self._places else None
            if isinstance(value, str):
                return self.board.points[self.board.number(value)]
        return value if self.board.shape and is_pair(value) else None

    def entry(self, row: int, col: int) -> Any:
        return row, col

    def name(self, point: Any) -> str:
        return self.board.name(point) if point in self._places else str(point)

    def include(self, points: Iterable[Any]) -> None:
        """All of the board is in view already."""

    def place(self, point: Any) -> XY | None:
        return self._places.get(point)

    def strokes(self, a: Any, b: Any) -> list[Any]:
        return self._strokes.get(frozenset((a, b))) or [[self.place(a), self.place(b)]]

    def geometry(self) -> dict[str, Any] | None:
        return self._geometry


def choose_board(arguments: list[Any], variables: Iterable[Any]) -> Squares | Wood:
    """The board of a position, graph or array among the arguments, or else of a later position."""
    positions = [position for position in map(position_of, arguments) if position]
    graphs = [value for value in arguments if isinstance(value, nx.Graph)]
    if not positions and not graphs and any(as_array(value) is not None for value in arguments):
        return Squares(is_array=True)
    with suppress(ValueError):  # a graph that is empty, or too tangled to lay out
        if graphs and not positions and len(graphs[0]) <= MAX_POINTS:
            return Wood(go.Position.empty(graphs[0]), is_bare=True)
        position = (
            positions[0] if positions else next(filter(None, map(position_of, variables)), None)
        )
        if position and len(position.colors) <= MAX_POINTS:
            return Wood(position, is_bare=False)
    return Squares(is_array=False)
