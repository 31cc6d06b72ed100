"""Decide whether an answer is right, and if not, find the smallest case that shows it."""

import inspect
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gridlib import learner
from gridlib.exercises import source
from gridlib.exercises.calling import Result, attempt, call, fault
from gridlib.exercises.diagnosis import diagnose
from gridlib.exercises.kinds import Build, Exercise, Write
from gridlib.verdicts import NOT_STARTED, PASSED, TRIED

MAX_BUILD_SECONDS = 30  # for our own test of a pattern or a position that the learner built

RULED_OUT = "The results are right, but the task is to write it yourself, without `{}`."
MISNAMED = "This cell defines `{0}`, but `check` was given `{1}`. Did you mean to call it `{1}`?"


@dataclass(frozen=True)
class Verdict:
    status: str
    sentence: str = ""
    arguments: dict[str, Any] | None = None  # the failing case, by parameter name
    expected: Result | None = None
    yours: Result | None = None  # its error and what it printed are shown
    # These are for a kind of exercise that judges itself.
    case: str = ""  # the failing case as text, shown as a block of code
    picture: Any = None  # a drawing of that case
    files: tuple[Path, ...] = ()  # what was judged, if not only the notebook's code
    task: Write | None = None  # the task whose `arguments` these are, if it is inside another kind
    watch: str = ""  # code that watches the failing case


def judge(exercise: Exercise, answer: Any) -> Verdict:
    """Mark an answer. Only the stub, as the notebook offered it, is not started."""
    if answer is ...:
        return Verdict(NOT_STARTED)
    if isinstance(exercise, Build):
        return _judge_value(exercise, answer)
    if not isinstance(exercise, Write):
        return exercise.judge(answer)
    untouched = source.is_stub(answer) or source.same_code(answer, exercise.starter)
    verdict = Verdict(NOT_STARTED) if untouched else _judge_function(exercise, answer)
    if verdict.status != PASSED and (other := source.misnamed(answer, untouched)):
        return Verdict(TRIED, MISNAMED.format(other, answer.__name__))
    return verdict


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
        if isinstance(outcome.error, learner.TooSlow):
            return Verdict(TRIED, "That is too big to check. There is a much smaller answer.")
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


def _judge_function(exercise: Write, function: Any) -> Verdict:
    name = exercise.solution.__name__
    if not callable(function):
        return Verdict(TRIED, f"Give `check` the function itself: `{name}`, with no brackets.")
    if not _takes(function, len(exercise.parameters)):
        header = f"def {name}({', '.join(exercise.parameters)}):"
        return Verdict(TRIED, f"Your function has the wrong parameters. Begin it with `{header}`")
    cases = list(exercise.cases())
    for case in cases:
        yours, expected = call(exercise, function, case), call(exercise, exercise.solution, case)
        if symptom := fault(exercise, case, yours, expected):
            sentence = diagnose(exercise, function, case, yours, symptom)
            extra = [f"argument {i + 1}" for i in range(len(exercise.parameters), len(case))]
            arguments = dict(zip([*exercise.parameters, *extra], case))
            return Verdict(TRIED, sentence, arguments, expected, yours)
    for borrowed in source.borrowed_names(function, exercise.id):
        if borrowed in [getattr(ours, "__name__", ours) for ours in exercise.without]:
            return Verdict(TRIED, RULED_OUT.format(borrowed))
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
