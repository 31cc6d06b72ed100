"""The computer's part on a Go board: its moves, hints, estimates and guesses at dead stones."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gridlib import bots, go, learner
from gridlib.background import Worker
from gridlib.bots.dead import removed_stones
from gridlib.bots.hints import hint
from gridlib.bots.levels import ask
from gridlib.bots.loading import has_numba

MAX_SECONDS = 30  # for a learner's bot to choose one move
YOURS = "your bot"
COMPILED = ("casual", "careful", "strong")  # these need numba and a rectangle
STAND_IN = "tree-search"  # plays in their place
LABELS = {"": "Nobody", "monte-carlo": "Monte Carlo", "tree-search": "Tree search"}


class Computer:
    """Who the opponent is, and what has been worked out about the position on the board.

    A task is "move", "hint", "analysis" or "dead". `answers` holds the result of each finished one.
    """

    def __init__(self, lock: Any, opponent: bots.Bot | str | None, human: int) -> None:
        go.opponent(human)  # refuses anything but a player
        self._bots = dict(bots.LEVELS)
        if callable(opponent):
            if opponent not in self._bots.values():
                self._bots = {YOURS: opponent} | self._bots
            opponent = next(name for name, bot in self._bots.items() if bot == opponent)
        elif not isinstance(opponent, str | None):
            raise TypeError("opponent= takes the bot itself, as in opponent=my_bot: don't call it.")
        elif opponent and opponent not in [*self._bots, *COMPILED]:
            raise ValueError(
                f"There is no level {opponent!r}. Choose from {', '.join(self._bots)}."
            )
        self.level, self.human = opponent or "", human
        self.task: str | None = None  # the one being worked on
        self.answers: dict[str, Any] = {}
        self._lock, self._worker = lock, Worker(lock)

    @property
    def color(self) -> int | None:
        """The colour that the bot plays, if there is a bot."""
        return go.opponent(self.human) if self.level else None

    def levels(self, position: go.Position) -> list[str]:
        """The opponents that can play on this board."""
        missing = () if can_compile(position) else COMPILED
        return [name for name in self._bots if name not in missing]

    def choose(self, level: str, human: int) -> None:
        """Change the opponent, or the sides."""
        self.forget()
        self.level, self.human = level, human
        self._worker = Worker(self._lock)  # the new bot need not wait for a slow old one

    def forget(self) -> None:
        """Drop the work in hand and every answer, since the position has changed."""
        self._worker.cancel()
        self.task, self.answers = None, {}

    def wait(self, seconds: float) -> bool:
        """Wait for the work in hand. Returns False if the time ran out first."""
        return self._worker.wait(seconds)

    def work_on(self, tasks: list[str], game: go.Game, done: Callable[[str, Any], object]) -> None:
        """Work on the first of these tasks that has no answer, and then call `done`."""
        task = next((task for task in tasks if task not in self.answers), None)
        if task == self.task:
            return
        self._worker.cancel()
        self.task = task
        if task == "dead":  # the count must not queue behind a search that is still being compiled
            self._worker = Worker(self._lock)
        if task:
            work: dict[str, Callable[[go.Game], Any]] = {
                "move": self._move,
                "hint": hint,
                "analysis": bots.analyze,
                "dead": removed_stones,
            }
            # The work gets a copy of the game, to do as it likes with.
            self._worker.start(partial(work[task], game.copy()), partial(self._finish, task, done))

    def is_compiling(self, position: go.Position) -> bool:
        """Whether the work in hand is waiting for the strong bot's code."""
        needs_it = self.level in COMPILED if self.task == "move" else self.task != "dead"
        return needs_it and can_compile(position) and not bots.is_compiled()

    def _move(self, game: go.Game) -> learner.Outcome:
        return ask(self._bots[self.level], game, MAX_SECONDS)

    def _finish(self, task: str, done: Callable[[str, Any], object], answer: Any) -> None:
        self.task, self.answers[task] = None, answer
        done(task, answer)


def label(level: str) -> str:
    """A level's name as menus show it."""
    return LABELS.get(level, level.capitalize())


def can_compile(position: go.Position) -> bool:
    """Whether the strong bot can play on this board, on this computer."""
    return position.shape is not None and has_numba()
