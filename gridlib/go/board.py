"""The board is a graph: its points are the nodes, and its lines are the edges."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeAlias

import networkx as nx
import numpy as np

from gridlib.errors import FormatError

Point: TypeAlias = Any  # (row, col) on a rectangle; on another graph, whatever its nodes are
Shape: TypeAlias = tuple[int, int]  # (rows, cols)
Size: TypeAlias = int | Shape | nx.Graph

PASS, RESIGN = "pass", "resign"
COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"  # no I, which looks too much like 1
MAX_POINTS = 250_000


@dataclass(frozen=True)
class Board:
    """A graph with its points numbered, so that a position can be one byte for each point."""

    graph: nx.Graph = field(compare=False)
    shape: Shape | None  # None unless the graph is a plain rectangle
    points: tuple[Point, ...]  # number -> point
    numbers: dict[Point, int] = field(compare=False)  # point -> number
    adjacent: tuple[tuple[int, ...], ...]  # number -> the numbers of its neighbours

    def number(self, point: Point) -> int:
        """The number of a point, which may be given by name."""
        try:
            return self.numbers[point]
        except (KeyError, TypeError):
            pass
        if isinstance(point, list | np.ndarray):
            return self.number(tuple(point))
        if self.shape is None:
            for number, node in enumerate(self.points):
                if isinstance(point, str) and str(node).casefold() == point.strip().casefold():
                    return number
            raise FormatError(f"{point!r} is not a point of this graph.")
        rows, cols = self.shape
        first, last = self.points[0], self.points[-1]
        if isinstance(point, str):
            if match := re.fullmatch(r"([A-HJ-Z])([0-9]{1,6})", point.strip().upper()):
                named = (rows - int(match[2]), COLUMNS.index(match[1]))
                if named in self.numbers:
                    return self.numbers[named]
            first, last = self.name(self.points[-cols]), self.name(self.points[cols - 1])
        no_i = " There is no column I." if re.match(r"[iI]\d", str(point)) else ""
        raise FormatError(
            f"{point!r} is not a point of this board, which runs from {first} to {last}.{no_i}"
        )

    def name(self, point: Point) -> str:
        """What players call a point: a column letter, and a row counted from the bottom."""
        point = self.points[self.number(point)]
        if self.shape is None or point[1] >= len(COLUMNS):
            return str(point)
        return f"{COLUMNS[point[1]]}{self.shape[0] - point[0]}"


def make_board(size: Size, max_points: int = MAX_POINTS) -> Board:
    """The board for a number of lines, a pair (rows, cols), or any networkx graph."""
    if isinstance(size, nx.Graph):
        _check_size(len(size), max_points)
        return _from_graph(size)
    shape: Any = size if isinstance(size, tuple | list) else (size, size)
    if len(shape) != 2 or not all(hasattr(side, "__index__") and side > 0 for side in shape):
        raise ValueError(f"A board's size is like 9, or (5, 7), or a networkx graph: not {size!r}.")
    _check_size(int(shape[0]) * int(shape[1]), max_points)
    return _rectangle(int(shape[0]), int(shape[1]))


def _check_size(points: int, max_points: int) -> None:
    if points > max_points:
        raise ValueError(f"A board here has at most {max_points:,} points. That one is larger.")


@lru_cache(maxsize=64)
def _rectangle(rows: int, cols: int) -> Board:
    return _numbered(nx.grid_2d_graph(rows, cols), (rows, cols))


def _from_graph(original: nx.Graph) -> Board:
    graph = nx.Graph(original)  # our own copy, with plain two-way edges
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    if not graph or PASS in graph or RESIGN in graph:
        raise ValueError("A board needs at least one node, and none called 'pass' or 'resign'.")
    if all(isinstance(node, tuple) and list(map(type, node)) == [int, int] for node in graph):
        rows, cols = (last + 1 for last in max(graph))
        if rows > 0 and rows * cols == len(graph):
            rectangle = _rectangle(rows, cols)
            if all(set(graph.adj.get(p, [p])) == set(rectangle.graph[p]) for p in rectangle.points):
                return rectangle
    return _numbered(graph, None)


def _numbered(graph: nx.Graph, shape: Shape | None) -> Board:
    numbers = {point: number for number, point in enumerate(graph)}
    adjacent = tuple(tuple(sorted(numbers[other] for other in graph[point])) for point in graph)
    return Board(nx.freeze(graph), shape, tuple(graph), numbers, adjacent)


def star_points(shape: int | Shape | None) -> list[Point]:
    """The dotted points of a board.

    >>> star_points(9)
    [(2, 2), (2, 6), (4, 4), (6, 2), (6, 6)]
    """
    if shape is not None and not isinstance(shape, tuple | list):
        shape = (shape, shape)
    if shape is None or min(shape) < 5:
        return []
    if min(shape) < 7:
        return [(shape[0] // 2, shape[1] // 2)] if shape[0] % 2 and shape[1] % 2 else []
    spots = _handicap_spots(shape)
    return sorted(spots if len(spots) < 9 or min(shape) >= 15 else spots[:4] + spots[8:])


def handicap_points(shape: Shape | None, stones: int) -> list[Point]:
    """Where Black's handicap stones go, in the traditional order."""
    spots = _handicap_spots(shape) if shape and min(shape) >= 7 else []
    if stones not in range(2, len(spots) + 1):
        raise ValueError(
            f"This board has places for {len(spots)} handicap stones, not {stones}. "
            "To choose your own, set up a position and use Game.from_position."
        )
    return spots[: stones - 1] + spots[-1:] if stones in (5, 7) else spots[:stones]


def _handicap_spots(shape: Shape) -> list[Point]:
    """The four corners; then, on a board that has a middle, the four sides and the centre."""
    rows, cols = shape
    top = left = 3 if min(shape) >= 12 else 2
    bottom, right, row, col = rows - 1 - top, cols - 1 - left, rows // 2, cols // 2
    corners = [(top, right), (bottom, left), (top, left), (bottom, right)]
    if rows % 2 == 0 or cols % 2 == 0 or min(shape) < 9:
        return corners
    return [*corners, (row, left), (row, right), (top, col), (bottom, col), (row, col)]
