"""Decide whether an answer is right, and if not, find the smallest case that shows it."""

import inspect
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gridlib import learner
from gridlib.exercises import source
from gridlib.exercises.answers import as_text
from gridlib.exercises.borrowing import Borrowing
from gridlib.exercises.calling import Result, Trial, attempt, call, fault
from gridlib.exercises.diagnosis import diagnose
from gridlib.exercises.kinds import Build, Case, Exercise, Write
from gridlib.learner import memory
from gridlib.verdicts import NOT_STARTED, PASSED, TRIED

MAX_BUILD_SECONDS = 30  # for our own test of a pattern or a position that the learner built

MISNAMED = "This cell defines `{0}`, but `check` was given `{1}`. Did you mean to call it `{1}`?"
NO_FUNCTION = (
    "This needs the function itself, `{0}`, but it got `{1}`. Was `{0}` called, with brackets, or "
    "has a variable taken its name?"
)
FAULTY_EXERCISE = (
    "The fault is in the exercise, not in your answer, so tell whoever set it. Its model solution "
    "fails on the case `{}`. {}"
)
NOT_A_TUPLE = "Each case should be a tuple of arguments."
TOO_BIG = "That is too big to check. There is a much smaller answer."


@dataclass(frozen=True)
class Verdict:
    status: str
    sentence: str = ""
    arguments: dict[str, Any] | None = None  # the failing case, by parameter name
    expected: Result | None = None
    yours: Result | None = None  # its error and what it printed are shown
    edit: str = ""  # a change that makes the answer pass, which is the last of the hints
    solutions_used: frozenset[str] = frozenset()  # the ids of the model solutions that it called
    # These are for a kind of exercise that judges itself.
    case: str = ""  # the failing case as text, shown as a block of code
    picture: Any = None  # a drawing of that case
    files: tuple[Path, ...] = ()  # what was judged, if not only the notebook's code
    task: Write | None = None  # the task whose `arguments` these are, if it is inside another kind
    watch: str = ""  # code that watches the failing case


def judge(exercise: Exercise, answer: Any) -> Verdict:
    """Mark an answer. Only the stub, as the notebook offered it, is not started."""
    if names := source.misnamed(exercise.id, answer):
        return Verdict(TRIED, MISNAMED.format(*names))
    if answer is ...:
        return Verdict(NOT_STARTED)
    if isinstance(exercise, Build):
        return _judge_value(exercise, answer)
    if not isinstance(exercise, Write):
        return exercise.judge(answer)
    if source.is_stub(answer) or source.same_code(answer, exercise.starter):
        return Verdict(NOT_STARTED)
    borrowing = Borrowing(exercise, answer)
    with memory.allowance():  # what one call keeps is not there for the next
        verdict = _judge_function(exercise, answer, borrowing)
    return replace(verdict, solutions_used=frozenset(borrowing.solutions))


def _judge_value(exercise: Build, answer: Any) -> Verdict:
    read = exercise.answer.read
    if answer is None:
        return Verdict(TRIED, f"The answer should be {exercise.answer.wanted}. Yours is `None`.")
    yours = attempt(lambda: answer, exercise.answer)
    if yours.trouble:
        return Verdict(TRIED, yours.trouble, yours=yours)
    if exercise.starter is not None and yours.value == read(exercise.starter):
        return Verdict(NOT_STARTED)
    if exercise.fault:
        outcome = learner.run(exercise.fault, yours.value, seconds=MAX_BUILD_SECONDS)
        if isinstance(outcome.error, learner.Stopped | OverflowError):
            return Verdict(TRIED, TOO_BIG)
        if isinstance(outcome.error, ValueError):  # such as a point that is not on the board
            return Verdict(TRIED, str(outcome.error))
        if outcome.error:
            raise outcome.error
        sentence = outcome.value
    else:
        sentence = None if yours.value == read(exercise.solution()) else "That is not the answer."
    if not sentence:
        return Verdict(PASSED)
    known = (said for wrong, said in exercise.known_mistakes() if read(wrong) == yours.value)
    return Verdict(TRIED, next(known, sentence), yours=yours)


def _faulty_exercise(case: Case, expected: Result) -> Verdict:
    """The trouble is the model solution's, so its own error is what the author needs to see."""
    cause = f"It raises `{expected.error!r}`." if expected.error else expected.trouble
    sentence = cause if isinstance(case, tuple) else NOT_A_TUPLE
    return Verdict(TRIED, FAULTY_EXERCISE.format(as_text(case), sentence))


def _judge_function(exercise: Write, function: Any, borrowing: Borrowing) -> Verdict:
    name = exercise.solution.__name__
    if not callable(function):
        return Verdict(TRIED, NO_FUNCTION.format(name, as_text(function)))
    if not _takes(function, len(exercise.parameters)):
        header = f"def {name}({', '.join(exercise.parameters)}):"
        return Verdict(TRIED, f"Your function has the wrong parameters. Begin it with `{header}`")
    cases = list(exercise.cases())
    for case in cases:
        with borrowing.listening():
            yours = call(exercise, function, case)
        # A wrong result is worth showing too, unless it takes long to find one.
        if borrowing.complaint and (exercise.fault or yours.was_stopped):
            break
        expected = call(exercise, exercise.solution, case)
        if fault(exercise, case, yours, expected):
            if expected.trouble and not expected.was_stopped:
                return _faulty_exercise(case, expected)
            sentence, edit = diagnose(exercise, function, Trial(case, yours, expected), cases)
            if borrowing.complaint and source.is_learners_function(function):
                sentence, edit = f"{borrowing.complaint} {sentence}", ""
            extra = [f"argument {i + 1}" for i in range(len(exercise.parameters), len(case))]
            arguments = dict(zip([*exercise.parameters, *extra], case))
            return Verdict(TRIED, sentence, arguments, expected, yours, edit)
    if borrowing.complaint:
        return Verdict(TRIED, borrowing.complaint)
    return Verdict(PASSED, f"Right on all {len(cases)} cases.")


def _takes(function: Any, count: int) -> bool:
    """Whether the function can be called with so many arguments, as far as can be told."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # some built-in functions have no signature
        pass
    return True
