"""A hint for a player. Unlike a bot's move, it is never to resign, nor to play on in vain."""

from gridlib import go
from gridlib.bots.analysis import analyze
from gridlib.bots.dead import dead_stones
from gridlib.bots.loading import has_numba
from gridlib.bots.strong import settled_points, strong_bot
from gridlib.go.territory import surrounded

PLAYERS = (go.BLACK, go.WHITE)


def hint(game: go.Game) -> go.Point:
    """A good move, or PASS when there is nothing left to gain."""
    move = strong_bot(game) if game.position.shape and has_numba() else go.RESIGN
    if move == go.RESIGN:  # take the best move outside finished territory, however hopeless
        analysis = analyze(game)
        settled = settled_points(game, analysis.ownership)
        move = next((one.point for one in analysis.candidates if one.point not in settled), go.PASS)
    if move == go.PASS or not game.rules.removes_dead_stones:
        return move
    # The search asks only who wins, so in a finished game any move may look as good as a pass.
    position, owners = game.position, _owners(game.position)
    neutral = [point for point in game.legal_moves() if point not in owners]
    is_walled_in = set(owners.values()) == {go.BLACK, go.WHITE} and all(
        any(position[other] for other in position.graph[point]) for point in neutral
    )
    if not is_walled_in or any(_moves_borders(game, move, color, owners) for color in PLAYERS):
        return move
    safe = (point for point in neutral if not _moves_borders(game, point, game.to_play, owners))
    return next(safe, go.PASS) if game.rules.counting == "area" else go.PASS


def _moves_borders(game: go.Game, point: go.Point, color: int, owners: dict[go.Point, int]) -> bool:
    """Whether a stone of this colour here would change who owns any other point."""
    trial = go.Game.from_position(game.position, color, game.rules)
    if not trial.is_legal(point):
        return False
    trial.play(point)
    changed = {other for other, _ in owners.items() ^ _owners(trial.position).items()}
    return bool(changed - {point})


def _owners(position: go.Position) -> dict[go.Point, int]:
    """Whose stone or territory each point is, once the dead stones are off. Some are nobody's."""
    cleared = position.with_stones(dict.fromkeys(dead_stones(position), go.EMPTY))
    return {
        point: color
        for color in PLAYERS
        for point in cleared.stones(color) | surrounded(cleared, color)
    }
