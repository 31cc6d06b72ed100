"""Call a function on one case, and read what it gives back into the standard form."""

import copy
import functools
import inspect
import reprlib
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from gridlib import go, learner
from gridlib.exercises.answers import Answer, as_text, on_board
from gridlib.exercises.kinds import Case, Write
from gridlib.learner.explaining import why
from gridlib.learner.running import release

CHANGED = (
    "Your function changed `{}`, which belongs to whoever called it. "
    "Leave it as it was, and build the result in a new variable."
)
NO_RETURN = "Your function gave back `None`. Does every path through it end in a `return`?"
GAP = "Your function gave back `...`, which marks a gap that is still to be filled."
RAISED = "Your code raised an error."
DIFFERS = "Your result differs from the expected one."


@dataclass(frozen=True)
class Result:
    """What came of one call: a value in standard form, or the trouble that came instead."""

    value: Any = None
    trouble: str = ""  # a sentence
    error: BaseException | None = None
    printed: str = ""

    @property
    def was_stopped(self) -> bool:
        return isinstance(self.error, learner.Stopped)

    def is_like(self, other: "Result") -> bool:
        """Whether two calls came to the same value, or to the same trouble."""
        if isinstance(self.error, RecursionError):  # its wording depends on where the stack ran out
            return isinstance(other.error, RecursionError)
        if self.error or other.error:
            return (type(self.error), str(self.error)) == (type(other.error), str(other.error))
        return (self.value, self.trouble) == (other.value, other.trouble)


class Trial(NamedTuple):
    """One case, with the learner's result and the model solution's."""

    case: Case
    yours: Result
    expected: Result

    @property
    def is_right(self) -> bool:
        return self.yours.is_like(self.expected)


def call(exercise: Write, function: Any, case: Case, **options: Any) -> Result:
    """The function's result on a copy of the case. `options` are those of `attempt`."""
    arguments = [fresh(argument) for argument in case]
    compute = functools.partial(exercise.call, function, *arguments)
    result = attempt(compute, on_board(exercise.answer, case), **options)
    for name, before, after in zip(exercise.parameters, case, arguments):
        if not result.error and _is_changed(before, after):
            return Result(trouble=CHANGED.format(name), printed=result.printed)
    return result


def fault(exercise: Write, case: Case, result: Result, expected: Result) -> str:
    """What is wrong with a result, or "" if it is right."""
    if result.trouble:
        return result.trouble
    if exercise.fault:
        return exercise.fault(result.value, *case) or ""
    return "" if result.value == expected.value else DIFFERS


def attempt(
    compute: Callable[[], Any], answer: Answer, explain: bool = True, **limits: Any
) -> Result:
    """Run the learner's code and read its result, which runs more of it if it is a generator.

    `limits` are those of `learner.run`. To explain an error takes longer than most calls do.
    """

    def compute_and_read() -> Result:
        value = compute()
        try:
            return Result(answer.read(value))
        except (TypeError, ValueError, OverflowError) as error:
            if learner.learners_frame(error):
                raise
            return Result(trouble=_unreadable(value, answer, error))

    outcome = learner.run(compute_and_read, **limits)
    if outcome.error:
        trouble = (explain and why(outcome.error)) or RAISED
        release(outcome.error)
        return Result(None, trouble, outcome.error, outcome.printed)
    return replace(outcome.value, printed=outcome.printed)


def fresh(argument: Any) -> Any:
    """A copy for one call, so that it cannot spoil the next."""
    if isinstance(argument, go.Position):
        return argument  # immutable
    if isinstance(argument, go.Game):
        return argument.copy()
    if isinstance(argument, list):
        return [fresh(item) for item in argument]
    return copy.deepcopy(argument)


class _Short(reprlib.Repr):
    def repr_int(self, number: int, level: int) -> str:
        return as_text(number)

    def repr_Position(self, board: go.Position | nx.Graph, level: int) -> str:
        return as_text(board)

    repr_Graph = repr_Position


_SHORT = _Short()


def _unreadable(value: Any, answer: Answer, error: Exception) -> str:
    if value is None or value is ...:
        return NO_RETURN if value is None else GAP
    if isinstance(value, np.ndarray):
        value = value.tolist()
    shown = f"`{textwrap.shorten(_SHORT.repr(value), 90, placeholder=' …')}`"
    if inspect.isgenerator(value):
        shown = "a generator"
    elif inspect.isroutine(value):
        shown = f"the function `{value.__name__}` itself, which needs brackets to call it"
    reason = f": {str(error).rstrip('.')}" if isinstance(error, ValueError) else ""
    return f"The answer should be {answer.wanted}. Yours is {shown}{reason}."


def _is_changed(before: Any, after: Any) -> bool:
    try:
        return _state(before) != _state(after)
    except RecursionError:  # a list has been put into itself
        return True


def _state(argument: Any) -> Any:
    """What a function must leave alone."""
    if isinstance(argument, go.Game):
        return list(argument.moves)
    if isinstance(argument, nx.Graph):
        return list(argument), list(argument.edges)
    if isinstance(argument, np.ndarray):
        return argument.tolist()
    if isinstance(argument, list | tuple):
        return [_state(item) for item in argument]
    if isinstance(argument, dict):
        return {key: _state(item) for key, item in argument.items()}
    is_comparable = isinstance(argument, set | frozenset | str | int | float | go.Position)
    return argument if is_comparable else None
