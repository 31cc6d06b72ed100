"""Which stones are dead? Play the position out many times, and see who ends up with each point."""

from collections.abc import Mapping
from statistics import fmean

import networkx as nx

from gridlib import go
from gridlib.background import checkpoint
from gridlib.bots.endgame import Playout
from gridlib.bots.plain import make_rng
from gridlib.go import Game, Point, Position
from gridlib.go.position import check_position

SIGN = {go.BLACK: 1, go.WHITE: -1}
FEW_PLAYOUTS = 60  # enough, if they agree
MAX_PLAYOUTS = 400
MAX_MOVES = 50_000  # in all playouts together. Not a time, so that a seed gives the same answer
MAX_POINTS = 10_000


def dead_stones(position: Position, seed: int | None = 0) -> set[Point]:
    """The stones of a finished game that could not avoid capture. This is an estimate.

    It keeps a simple seki alive, but can misjudge what needs exact reading.

    >>> dead_stones(Position.from_diagram("O . . X . X O . O . / X X X X X X O O O O"))
    {(0, 0)}
    """
    check_position(position)
    if len(position.colors) > MAX_POINTS:
        raise ValueError(f"Dead stones can be found on boards of up to {MAX_POINTS:,} points.")
    if not any(position.colors):
        return set()
    start, rng = Playout(position), make_rng(seed)
    ends: list[Position] = []
    moves = 0
    while len(ends) < MAX_PLAYOUTS and moves < MAX_MOVES:
        checkpoint()
        for first in (go.BLACK, go.WHITE):
            playout = start.copy()
            moves += playout.finish(first, rng)
            ends.append(Position(position.board, bytes(playout.colors)))
        if len(ends) == FEW_PLAYOUTS and _is_clear(position, mean_owners(ends)):
            break
    return dead_by_ownership(position, mean_owners(ends))


def _is_clear(position: Position, ownership: Mapping[Point, float]) -> bool:
    """Whether every stone has met the same fate in nine playouts of ten."""
    return all(abs(share) >= 0.8 for point, share in ownership.items() if position[point])


def removed_stones(game: Game) -> set[Point]:
    """The stones that would come off if the game were counted now: none under Tromp-Taylor."""
    return dead_stones(game.position) if game.rules.removes_dead_stones else set()


def dead_by_ownership(position: Position, ownership: Mapping[Point, float]) -> set[Point]:
    """The stones that usually end up as the opponent's, and any strays left in their territory."""
    safety: dict[Point, float] = {}  # from -1 (always captured) to +1 (never)
    for color, sign in SIGN.items():
        for group in go.groups(position, color):
            safety |= dict.fromkeys(group, sign * fmean(ownership[stone] for stone in group))
    dead = {stone for stone in safety if safety[stone] < -0.3}  # lost two times in three
    rest = position.with_stones(dict.fromkeys(dead, go.EMPTY))
    return dead | stray_stones(rest, go.BLACK, safety) | stray_stones(rest, go.WHITE, safety)


def stray_stones(position: Position, color: int, safety: Mapping[Point, float]) -> set[Point]:
    """A few doubtful stones without an eye, in a wide space that is walled in by safer ones.

    Random play often lets such stones live in a wide territory, but their owner has stopped trying.
    """
    graph, own, empty = position.graph, position.stones(color), position.stones(go.EMPTY)
    eyes = {
        point
        for region in go.groups(position, go.EMPTY)
        if nx.node_boundary(graph, region) <= own
        for point in region
    }
    found: set[Point] = set()
    for enclosure in nx.connected_components(graph.subgraph(own | empty)):
        stones, wall = enclosure & own, nx.node_boundary(graph, enclosure)
        is_sparse = len(enclosure & empty) > 2 * len(stones) + 2  # which rules out a seki
        if stones and wall and is_sparse and not enclosure & eyes:
            best = max(safety[stone] for stone in stones)
            if best < min(0.5, fmean(safety[stone] for stone in wall) - 0.3):
                found |= stones
    return found


def owners(end: Position) -> list[int]:
    """For each point after a playout: +1 for Black's stone or eye, -1 for White's, or else 0."""
    signs = [SIGN.get(color, 0) for color in end.colors]
    return [
        sign or sum({signs[number] for number in beside})
        for sign, beside in zip(signs, end.board.adjacent)
    ]


def mean_owners(ends: list[Position]) -> dict[Point, float]:
    """Each point's mean owner at the ends of some playouts."""
    return dict(zip(ends[0].board.points, map(fmean, zip(*map(owners, ends)))))
