"""A position says what is on each point. It never changes: a move makes a new one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import networkx as nx
import numpy as np

from gridlib.go.board import Board, Point, Shape, Size, make_board
from gridlib.go.diagrams import read_diagram

EMPTY, BLACK, WHITE = 0, 1, 2
COLOR_NAMES = {EMPTY: "Empty", BLACK: "Black", WHITE: "White"}
SYMBOLS = ".XO"


def opponent(color: int) -> int:
    """The other player."""
    if color not in (BLACK, WHITE):
        raise ValueError(f"A player is go.BLACK (1) or go.WHITE (2), not {color!r}.")
    return WHITE if color == BLACK else BLACK


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """The stones on a board. Start from `empty`, `from_diagram` or `from_array`.

    >>> position = Position.from_diagram("X . . / . O .")
    >>> position["A2"] == BLACK, position.stones(WHITE)
    (True, frozenset({(1, 1)}))
    """

    board: Board
    colors: bytes  # EMPTY, BLACK or WHITE for each of board.points

    @classmethod
    def empty(cls, size: Size = 19) -> "Position":
        """A board with no stones. `size` is a number of lines, (rows, cols), or any graph."""
        board = make_board(size)
        return cls(board, bytes(len(board.points)))

    @classmethod
    def from_diagram(cls, text: str) -> "Position":
        """Read rows of . X O (X is Black), split by line breaks or by /. Spaces are optional.

        A diagram that was copied from a wiki, a chat or another program is read too.
        """
        return cls.from_array(read_diagram(text))

    @classmethod
    def from_array(cls, array: Any) -> "Position":
        """Read a 2-D array of 0 (empty), 1 (Black) and 2 (White)."""
        array = np.asarray(array)
        if array.ndim != 2 or not np.isin(array, (EMPTY, BLACK, WHITE)).all():
            raise ValueError("A board is a 2-D array of 0 (empty), 1 (Black) and 2 (White).")
        return cls(make_board(array.shape), array.astype(np.uint8).tobytes())

    @property
    def graph(self) -> nx.Graph:
        """The board's graph. It is shared, so it is frozen: `.copy()` it to make changes."""
        return self.board.graph

    @property
    def shape(self) -> Shape | None:
        """(rows, cols), or None if the board is not a rectangle."""
        return self.board.shape

    def __getitem__(self, point: Point) -> int:
        return self.colors[self.board.number(point)]

    __iter__ = None  # or Python would try position[0], position[1], ...

    def stones(self, color: int) -> frozenset[Point]:
        """The points that hold `color`, which may be EMPTY."""
        _check_color(color)
        return frozenset(p for p, c in zip(self.board.points, self.colors) if c == color)

    def point(self, name: Point) -> Point:
        """The point that has a name such as "D4". A point is returned as it is."""
        return self.board.points[self.board.number(name)]

    def name(self, point: Point) -> str:
        """The name of a point, such as "D4"."""
        return self.board.name(point)

    def with_stones(self, stones: Mapping[Point, int]) -> "Position":
        """A copy with these points set to these colours. Nothing is captured."""
        if not hasattr(stones, "items"):
            raise TypeError("with_stones takes a dict, with a colon: {point: color}.")
        colors = bytearray(self.colors)
        for point, color in stones.items():
            _check_color(color)
            colors[self.board.number(point)] = int(color)
        return Position(self.board, bytes(colors))

    def array(self) -> np.ndarray:
        """A new 2-D array of 0, 1 and 2, indexed [row, col]."""
        if self.shape is None:
            raise ValueError("This board is not a rectangle, so it has no array and no diagram.")
        return np.frombuffer(self.colors, np.uint8).reshape(self.shape).astype(int)

    def diagram(self) -> str:
        """The text that `from_diagram` reads, top row first."""
        return "\n".join(" ".join(SYMBOLS[color] for color in row) for row in self.array())

    def __hash__(self) -> int:
        return hash(self.colors)

    def __repr__(self) -> str:
        if self.shape:
            return self.diagram()
        black, white = self.colors.count(BLACK), self.colors.count(WHITE)
        return f"<Position: {black} black and {white} white stones on {len(self.colors)} points>"


def check_position(position: object) -> None:
    """Refuse anything but a Position. The usual slip is to pass the whole game."""
    if not isinstance(position, Position):
        advice = "Try game.position, or Position.from_diagram(text)."
        if isinstance(position, tuple) and any(isinstance(part, Position) for part in position):
            advice = "Take it apart first, as in: position, captured = ..."
        raise TypeError(f"This needs a Position, not a {type(position).__name__}. {advice}")


def _check_color(color: int) -> None:
    if color not in (EMPTY, BLACK, WHITE):
        raise ValueError(f"A colour is go.EMPTY (0), go.BLACK (1) or go.WHITE (2), not {color!r}.")
