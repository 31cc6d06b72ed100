"""From a Game to the compiled board, and from the compiled results back to points."""

import random
from collections.abc import Iterable

import numpy as np

from gridlib import go
from gridlib.background import checkpoint
from gridlib.bots.compiled.board import BOARD, CAPACITY, EDGE, EMPTY, PASS, add_stone
from gridlib.bots.compiled.search import NODE, search
from gridlib.go import Game, Point, Position

BATCH = 250  # playouts between returns to Python, where an interrupt can be heard
MAX_NODES = 4_000_000  # about 200 MB; a full tree stops growing, and the search goes on


def index(position: Position, point: Point) -> int:
    """Where a (row, col) is in the compiled board's arrays."""
    row, col = point  # type: ignore[misc]
    return (row + 1) * (position.board.shape[1] + 1) + col + 1  # type: ignore[index,has-type]


def new_boards(position: Position, to_play: int, rng: random.Random) -> np.ndarray:
    """Three compiled boards: one that holds the position, and two to work on."""
    rows, cols = position.array().shape
    length = (rows + 2) * (cols + 1) + 1
    if length > CAPACITY:
        raise ValueError(f"The compiled bot plays on boards up to 52x52, not {rows}x{cols}.")
    boards = np.zeros(3, BOARD)
    boards["random_state"] = [rng.randrange(1, 2**60) for _ in boards]
    board, points = boards[0], [index(position, point) for point in position.board.points]
    board["rows"], board["stride"], board["length"] = rows, cols + 1, length
    board["to_play"], board["empty_count"] = to_play, len(points)
    board["color"][:length] = EDGE
    board["color"][points] = EMPTY
    board["empties"][: len(points)] = points
    board["slot"][points] = range(len(points))
    for point, color in zip(points, position.colors):
        if color != EMPTY:
            add_stone(board, point, color)
    return boards


def by_point(position: Position, values: np.ndarray) -> dict[Point, float]:
    return {point: float(values[index(position, point)]) for point in position.board.points}


class Search:
    """A search tree over the given first moves. Black wins if its lead in area beats `komi`."""

    def __init__(
        self, game: Game, moves: Iterable[Point], komi: float, limit: int, rng: random.Random
    ) -> None:
        self.position, self.komi, self.limit = game.position, float(komi), limit
        self.boards = new_boards(game.position, game.to_play, rng)
        if game.moves and game.moves[-1].point != go.PASS:
            last = game.moves[-1].point
            if game.position[last] == go.opponent(game.to_play):
                self.boards[0]["last"] = index(game.position, last)
        if game.ko is not None:
            self.boards[0]["ko"] = index(game.position, game.ko)
        self.points = {index(game.position, move): move for move in moves}
        self.legal = np.zeros(CAPACITY, np.bool_)
        self.legal[list(self.points)] = True
        self.tree = np.zeros(min(MAX_NODES, (limit // 3 + 2) * self.boards[0]["length"]), NODE)
        self.owners = np.zeros(CAPACITY, np.int64)
        self.used, self.playouts = 1, 0

    def run(self, stop_early: bool = False) -> None:
        """Search to the limit, or only until the most visited move cannot be overtaken."""
        while (left := self.limit - self.playouts) > 0:
            checkpoint()
            batch = min(BATCH, left)
            self.used = search(
                self.tree, self.used, self.boards, self.legal, self.komi, batch, self.owners
            )
            self.playouts += batch
            second, first = np.sort(np.append(self._children()["visits"], 0))[-2:]
            if stop_early and first - second > left - batch:
                return

    def candidates(self) -> list[tuple[Point, int, float]]:
        """(move, visits, mean result) for each first move that was tried, most visited first."""
        found = [
            (go.PASS if move == PASS else self.points[move], int(visits), float(wins / visits))
            for move, visits, wins in self._children()[["move", "visits", "wins"]]
            if visits
        ]
        return sorted(found, key=lambda candidate: candidate[1:], reverse=True)

    def ownership(self) -> dict[Point, float]:
        return by_point(self.position, self.owners / self.playouts)

    def _children(self) -> np.ndarray:
        return self.tree[1 : 1 + self.tree[0]["children"]]
