"""Computer opponents. A bot is a function from a game to a move: a point, go.PASS or go.RESIGN.

To read them, go in this order: plain, tree, dead, endgame, analysis, strong, compiled.
"""

from gridlib.bots import levels
from gridlib.bots.analysis import analyze
from gridlib.bots.dead import dead_stones
from gridlib.bots.loading import is_compiled
from gridlib.bots.plain import Bot, greedy_bot, monte_carlo_bot, random_bot, sensible_moves
from gridlib.bots.strong import strong_bot
from gridlib.bots.tournaments import tournament
from gridlib.bots.tree import tree_search_bot

LEVELS: dict[str, Bot]  # looked up at each use, since it depends on whether numba is there


def __getattr__(name: str) -> dict[str, Bot]:
    if name != "LEVELS":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return levels.levels()


__all__ = [
    "LEVELS",
    "Bot",
    "analyze",
    "dead_stones",
    "greedy_bot",
    "is_compiled",
    "monte_carlo_bot",
    "random_bot",
    "sensible_moves",
    "strong_bot",
    "tournament",
    "tree_search_bot",
]
