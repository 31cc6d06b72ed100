"""What a lesson can ask: write (or mend) a function, build a value, or make a prediction."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gridlib.exercises import source
from gridlib.exercises.answers import Answer

Case = tuple[Any, ...]  # the arguments of one call


@dataclass(frozen=True, kw_only=True)
class Exercise:
    id: str  # such as "01-neighbors"; saved notebooks hold it, so it never changes
    title: str
    hints: Sequence[str]  # in these and all other sentences, `backticks` mark code
    solution: Callable[..., Any]
    answer: Answer  # how to read, and draw, what the learner hands in
    why: str = ""  # what to take away, said on success and with the solution
    starter: Any = None  # what the notebook offers at first, if it is more than `...`
    # Literal results, worked out apart from the solution, which the tests hold it to: rows of
    # (*arguments, result) for a function, and right answers for a value.
    examples: Sequence[Any] = ()

    def __post_init__(self) -> None:
        _check_fields(self, functions=["solution", "cases"], lists=["hints", "mistakes", "without"])

    @property
    def solution_text(self) -> str:
        """The model solution as a learner would type it."""
        return source.plain(self.solution)

    def judge(self, answer: Any) -> Any:
        """The Verdict on an answer. A kind other than Write and Build works that out here."""
        raise NotImplementedError

    def known_mistakes(self) -> list[tuple[Any, str]]:
        """Each wrong answer with its sentence."""
        return []


@dataclass(frozen=True, kw_only=True)
class Write(Exercise):
    """The learner's function must agree with `solution` on every case."""

    cases: Callable[[], Iterable[Case]]  # the smallest first
    # Wrong functions, each with its sentence as its docstring. A learner who gets the same
    # results as one of them is told that sentence.
    mistakes: Sequence[Callable[..., Any]] = ()
    # For a task with many right answers: fault(result, *arguments) says what is wrong, or None.
    fault: Callable[..., str | None] | None = None
    # difference(yours, *arguments) says what is amiss with a wrong result, in the lesson's own
    # terms, or gives None. It is said where no known mistake fits.
    difference: Callable[..., str | None] | None = None
    # picture(yours, expected, *arguments) draws a failing case, where the usual picture will not
    # do. `yours` is None if the function gave no result.
    picture: Callable[..., Any] | None = None
    # For a result that is not a plain value: run(function, *arguments) makes it one.
    run: Callable[..., Any] | None = None
    # Where `run` makes arguments that have no literal: watched(function, *case) is their code,
    # after any lines that prepare them.
    watched: Callable[..., str] | None = None
    helpers: Sequence[Callable[..., Any]] = ()  # shown above the solution, which calls them
    # What must not run, because it does the task for the learner: functions, classes and modules
    # of a package, and the names, in quotes, of functions that the lesson's own cells define.
    without: Sequence[Any] = ()
    # Right answers that work differently from the solution. The tests hold that each one passes.
    also_right: Sequence[Callable[..., Any]] = ()
    # allows(*arguments) says whether the task allows an input. The tests hold every case to it.
    allows: Callable[..., bool] | None = None
    go_arrays: bool = False  # draw an array among the arguments as a Go board, not as a grid

    @cached_property
    def parameters(self) -> list[str]:
        """The names of the solution's parameters."""
        return list(inspect.signature(self.solution).parameters)

    @cached_property
    def attributes(self) -> set[str]:
        """The attributes that the solution reads, such as those of its arguments."""
        functions = [inspect.unwrap(one) for one in [self.solution, *self.helpers]]
        used = (source.names_used(one.__code__)[1] for one in functions if inspect.isfunction(one))
        return {name for names in used for name in names if name.isidentifier()}

    def call(self, function: Callable[..., Any], *case: Any) -> Any:
        """Call a function on a case, as this exercise does."""
        return self.run(function, *case) if self.run else function(*case)

    @property
    def solution_text(self) -> str:
        return "\n\n\n".join(source.plain(f) for f in [*self.helpers, self.solution])

    def known_mistakes(self) -> list[tuple[Any, str]]:
        """Each wrong answer with its sentence."""
        return [(f, " ".join((inspect.getdoc(f) or "").split())) for f in self.mistakes]


@dataclass(frozen=True, kw_only=True)
class Build(Exercise):
    """The learner hands in a number, a pattern, a position or a move. `solution()` makes one."""

    # fault(value) says what is wrong, or None. Without it the value must equal the solution's.
    fault: Callable[[Any], str | None] | None = None
    # Wrong values with their sentences. A sentence is said to that very value; `fault` may return
    # the same sentence for others of its kind.
    mistakes: Sequence[tuple[Any, str]] = ()
    # picture(value) draws what came of a wrong value; without it the value itself is drawn.
    picture: Callable[[Any], Any] | None = None

    @property
    def solution_text(self) -> str:
        return source.body(self.solution)

    def known_mistakes(self) -> list[tuple[Any, str]]:
        """Each wrong answer with its sentence."""
        return list(self.mistakes)


@dataclass(frozen=True, kw_only=True)
class Prediction:
    """A question to guess at. Its answer is shown after a guess, or inside a closed fold."""

    id: str
    question: str
    answer: Callable[[], Any]  # works it out: a number, True or False, a word, or a collection
    reason: str
    expected: Any = None  # the answer as a literal, which the tests hold `answer()` to
    picture: Callable[[], Any] | None = None  # gives a drawing or an animation
    also: Sequence[Any] = ()  # other guesses that are right, such as "dies out" for "dies"
    within: float = 0  # how far off an estimate of a number may be
    # Puts a guess and the answer in one form, as `position.point` does for "C3" and (2, 2).
    read: Callable[[Any], Any] | None = None

    def __post_init__(self) -> None:
        _check_fields(self, functions=["answer"], lists=["also"])


def _check_fields(entry: Exercise | Prediction, functions: list[str], lists: list[str]) -> None:
    """Name an author's slip now, or a learner would meet it. One text would be read by letters."""
    for name in functions:
        if hasattr(entry, name) and not callable(getattr(entry, name)):
            raise TypeError(f"`{name}` of {entry.id} must be a function, such as `lambda: ...`")
    for name in lists:
        if not isinstance(getattr(entry, name, []), list | tuple):
            raise TypeError(f"`{name}` of {entry.id} must be a list, in square brackets")
