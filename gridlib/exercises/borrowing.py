"""Notice which of our own functions run as part of an answer, whatever it calls them."""

import functools
import inspect
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from gridlib.exercises.kinds import Write
from gridlib.learner import Stopped, is_learners
from gridlib.learner.given import is_given
from gridlib.learner.stopping import is_learners_frame
from gridlib.paths import is_exercise_file

MAX_EVENTS = 30_000  # in one case. Listening slows code down, and borrowing shows early.

RULED_OUT = (
    "This leaves the work to a ready-made `{0}`. The task is to write it yourself, without `{0}`."
)
MODEL_SOLUTION = (
    "This runs our model solution, `{}`. You may use that to carry on with the later stages, but "
    "this one passes only when you have written it yourself."
)


class Borrowing:
    """What one answer has borrowed so far."""

    def __init__(self, exercise: Write, answer: Any) -> None:
        self.complaint = ""  # why the answer cannot pass, if it cannot
        self.solutions: set[str] = set()  # the exercises whose model solutions it has called
        self._exercise, self._answer = exercise, code_of(answer)
        self._names = {ours for ours in exercise.without if isinstance(ours, str)}
        self._paths = tuple(_path(ours) for ours in exercise.without if not isinstance(ours, str))
        self._innocent: dict[int, CodeType] = {}  # by id, since hashing code is slow
        self._events_left = 0
        self._caller: FrameType | None = None

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Listen to the calls that are made inside this block."""
        before, self._events_left = sys.getprofile(), MAX_EVENTS
        self._caller = sys._getframe(2)
        sys.setprofile(self._hear)
        try:
            yield
        finally:
            sys.setprofile(before if callable(before) else None)
            self._caller = None

    def _hear(self, frame: FrameType, event: str, _: Any) -> None:
        self._events_left -= 1
        if self._events_left < 0:
            sys.setprofile(None)
        elif event == "call" and id(frame.f_code) not in self._innocent:
            self._examine(frame)

    def _examine(self, frame: FrameType) -> None:
        code = frame.f_code
        solved = solved_by(code, frame.f_globals) if _is_an_exercises(code.co_filename) else []
        is_the_solution = _is_the_same(code, code_of(self._exercise.solution))
        is_ruled_out = self._is_ruled_out(frame)
        if not (solved or is_the_solution or is_ruled_out):
            self._innocent[id(code)] = code
            return
        walk = (caller for caller, _ in traceback.walk_stack(frame))
        stack = list(takewhile(lambda caller: caller is not self._caller, walk))
        theirs = [one for one in stack if one.f_code is self._answer or is_learners_frame(one)]
        # With no line of theirs running, this is a generator that they handed back, or else our
        # own work in preparing the case.
        if not theirs and any(_is_an_exercises(one.f_code.co_filename) for one in stack):
            return
        if code is self._answer or (frame.f_back and is_learners_frame(frame.f_back)):
            self.solutions.update(exercise.id for exercise in solved)
        if is_the_solution:
            self.complaint = MODEL_SOLUTION.format(code.co_name)
        elif is_ruled_out and not self.complaint:
            self.complaint = RULED_OUT.format(code.co_qualname.partition(".")[0])
        if self.complaint or not solved:
            self._innocent[id(code)] = code  # there is no more to learn from it
        if self.complaint and self._exercise.fault:  # a whole game need not be played first
            raise Stopped(self.complaint)

    def _is_ruled_out(self, frame: FrameType) -> bool:
        code, module = frame.f_code, frame.f_globals.get("__name__")
        if is_learners(code.co_filename):
            return code.co_qualname in self._names and is_given(code)
        if code is self._answer and str(module).startswith("gridlib."):
            return not _is_an_exercises(code.co_filename)
        return code.co_qualname in self._names or f"{module}.{code.co_qualname}.".startswith(
            self._paths
        )


def code_of(function: Any) -> CodeType | None:
    """The code that a function runs, inside any wrappers."""
    while isinstance(function, functools.partial):
        function = function.func
    return getattr(inspect.unwrap(function), "__code__", None) if callable(function) else None


def solved_by(code: CodeType | None, exercise_file: dict[str, Any]) -> list[Any]:
    """The exercises, among a file's globals, to which this code is the model solution."""
    exercises = exercise_file.get("EXERCISES", [])
    return [one for one in exercises if code and code_of(getattr(one, "solution", None)) is code]


def imported_solutions(notebook: dict[str, Any]) -> set[str]:
    """The exercises whose model solutions have a name in the notebook."""
    functions = [value for value in list(notebook.values()) if inspect.isfunction(value)]
    ours = [one for one in functions if _is_an_exercises(one.__code__.co_filename)]
    return {exercise.id for one in ours for exercise in solved_by(one.__code__, one.__globals__)}


def _is_the_same(one: CodeType, other: CodeType | None) -> bool:
    """A teacher's file may have been imported twice: by the checker, and by the learner."""
    if other is None or one != other:
        return False
    return Path(one.co_filename).resolve() == Path(other.co_filename).resolve()


def _path(ours: Any) -> str:
    """Such as "gridlib.go.game.Game.", which begins the path of everything inside it."""
    if inspect.ismodule(ours):
        return f"{ours.__name__}."
    return f"{ours.__module__}.{inspect.unwrap(ours).__qualname__}."


@functools.cache
def _is_an_exercises(file: str) -> bool:
    return is_exercise_file(Path(file))
