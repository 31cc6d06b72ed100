"""Estimates of a position: the best moves, who is winning, and who will own each point."""

import random
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from gridlib import go
from gridlib.bots import plain
from gridlib.bots.dead import SIGN, mean_owners, owners
from gridlib.bots.loading import load
from gridlib.go import Game, Point

WORK = 81 * 16_000  # default playouts times points


class Candidate(NamedTuple):
    point: Point
    visits: int
    win_rate: float  # for the player whose turn it is


@dataclass(frozen=True)
class Analysis:
    """What a search found. All of it is estimated from playouts.

    The compiled search takes 4% of a win rate from the margin, so its rates stop short of 0 and 1.
    """

    candidates: list[Candidate]  # best first; empty if there is no move to try
    ownership: dict[Point, float]  # from -1 (surely White's) to +1 (surely Black's)
    win_rate: float  # for the player whose turn it is


def analyze(game: Game, playouts: int | None = None, seed: int | None = None) -> Analysis:
    """Search the position as the strong bot does.

    Off a rectangle or without numba it makes a rough estimate from plain playouts, and from no
    more of them than the plain bots use.

    >>> analyze(Game(size=3), playouts=1000, seed=0).candidates[0].point
    (1, 1)
    """
    playouts, rng = plain.count_playouts(playouts, game, WORK), plain.make_rng(seed)
    if game.position.shape and load():
        return search(game, playouts, rng, stop_early=False)
    return _all_moves_as_first(game, min(playouts, plain.count_playouts(None, game)), rng)


def search(
    game: Game,
    playouts: int,
    rng: random.Random,
    stop_early: bool = True,
    komi: float | None = None,
) -> Analysis:
    """The compiled search, once it is loaded."""
    from gridlib.bots.compiled.bridge import Search

    komi = area_komi(game, game.to_play) if komi is None else komi
    tree = Search(game, plain.sensible_moves(game), komi, playouts, rng)
    tree.run(stop_early)
    tried = [Candidate(*candidate) for candidate in tree.candidates()]
    moves = [candidate for candidate in tried if candidate.point != go.PASS]
    return Analysis(moves, tree.ownership(), tried[0].win_rate)


def _all_moves_as_first(game: Game, playouts: int, rng: random.Random) -> Analysis:
    """With too few playouts to try each move, credit a playout to all of its early moves."""
    start, komi = game.copy(), area_komi(game, game.to_play)
    start.resume()
    ends = [plain.play_out(start, rng) for _ in range(playouts)]
    margins = [sum(owners(end.position)) - komi for end in ends]
    mean, early = fmean(margins), game.position.colors.count(go.EMPTY) // 4 + 1
    seen: dict[Point, list[float]] = defaultdict(list)
    for end, margin in zip(ends, margins):
        for color, point in end.moves[len(game.moves) :][:early]:
            if color == game.to_play:
                seen[point].append(margin)

    def gain(point: Point) -> float:  # a move that was seldom played is taken to be near the mean
        return SIGN[game.to_play] * sum(m - mean for m in seen[point]) / (len(seen[point]) + 10)

    def win_rate(some: list[float]) -> float:
        return fmean(plain.result(margin, game.to_play) for margin in some)

    moves = sorted((p for p in plain.sensible_moves(game) if p in seen), key=gain, reverse=True)
    candidates = [Candidate(point, len(seen[point]), win_rate(seen[point])) for point in moves]
    return Analysis(candidates, mean_owners([end.position for end in ends]), win_rate(margins))


def area_komi(game: Game, to_play: int) -> float:
    """The lead in area that Black needs for a draw. Playouts count area, whatever the rules."""
    if game.rules.counting == "area":
        items = game.score().items[go.WHITE]
        return game.komi + items.get("handicap", 0)
    # Territory counting differs by a point for each stone played, whether it is still on the
    # board or a prisoner.
    colors, prisoners = game.position.colors, game.prisoners
    extra = colors.count(go.BLACK) + prisoners[go.WHITE]
    extra -= colors.count(go.WHITE) + prisoners[go.BLACK]
    if game.rules.pass_stones:  # a pass costs the same, and White has the last turn
        passes = sum(SIGN[color] for color, point in game.moves if point == go.PASS)
        return game.komi + extra + passes - (game.to_play == go.WHITE)
    return game.komi + extra + SIGN[to_play] / 2  # the player to move may get one more stone in
