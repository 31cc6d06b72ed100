"""The strong bot. The search is in `compiled`; here is when to play on, pass or resign."""

import random
from collections.abc import Mapping
from statistics import fmean

import networkx as nx

from gridlib import go
from gridlib.bots.analysis import WORK, Analysis, area_komi, search
from gridlib.bots.dead import SIGN, dead_by_ownership, removed_stones
from gridlib.bots.loading import NO_NUMBA, NoNumba, load
from gridlib.bots.plain import count_playouts, is_hopeless, make_rng, opponent_passed, result
from gridlib.go import Game, Point

TOLERANCE = 0.06  # win rates closer than this count as equal


def strong_bot(game: Game, playouts: int | None = None, seed: int | None = None) -> Point:
    """Tree search with RAVE and priors over compiled playouts, on a rectangular board."""
    playouts, rng = count_playouts(playouts, game, WORK), make_rng(seed)
    if game.position.shape is None:
        raise ValueError(
            "The strong bot needs a rectangular board. On other graphs, use random_bot, "
            "greedy_bot, monte_carlo_bot or tree_search_bot."
        )
    if not load():
        raise NoNumba(NO_NUMBA)
    now = search(game, playouts, rng)
    if game.is_over or not now.candidates:
        return go.PASS
    if is_hopeless(game, now.win_rate, playouts):
        return go.PASS if opponent_passed(game) else go.RESIGN
    if now.candidates[0].win_rate < now.win_rate - TOLERANCE:  # as in a seki, every move hurts
        return go.PASS
    best, settled = now.candidates[0].point, settled_points(game, now.ownership)
    # A move inside finished territory is a needed defense, or a kill, or only a way to wait.
    if best not in settled or _is_needed(game, now, playouts, rng):
        return best
    for point, _, win_rate in now.candidates:
        if point not in settled and win_rate > now.win_rate - TOLERANCE:
            return point
    return go.PASS


def _is_needed(game: Game, now: Analysis, playouts: int, rng: random.Random) -> bool:
    """Whether it would cost something to leave out the search's favorite move."""
    if opponent_passed(game):  # a pass ends the game, so only the count matters
        margin = game.score(dead=removed_stones(game)).margin
        return result(margin, game.to_play) < now.win_rate - 0.5
    skipped = Game.from_position(game.position, go.opponent(game.to_play), game.rules)
    later = search(skipped, playouts // 3 + 1, rng, komi=area_komi(game, skipped.to_play))
    is_costly = 1 - later.win_rate < now.win_rate - TOLERANCE
    return is_costly or now.candidates[0].point not in settled_points(game, later.ownership)


def settled_points(game: Game, ownership: Mapping[Point, float]) -> set[Point]:
    """The territory that is walled in by one player, and is nearly always that player's."""
    position = game.position
    dead = dead_by_ownership(position, ownership) if game.rules.removes_dead_stones else set()
    cleared = position.with_stones(dict.fromkeys(dead, go.EMPTY))
    # Where making sure costs a point a move, a pass is taken to mean that the walls are agreed.
    is_agreed = opponent_passed(game) and game.rules.counting == "territory"
    settled: set[Point] = set()
    for region in go.groups(cleared, go.EMPTY):
        wall = nx.node_boundary(position.graph, region)
        if len(colors := {position[stone] for stone in wall}) == 1:
            color = colors.pop()
            shares = [SIGN[color] * ownership[point] for point in region | wall]
            is_sure = fmean(shares) > 0.7 and min(shares) > 0.3
            if is_sure or (is_agreed and color == game.to_play):
                settled |= region
    return settled
