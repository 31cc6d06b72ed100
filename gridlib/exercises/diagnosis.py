"""Find the cause of a wrong answer: a known mistake, a repair that works, or a plain fact."""

import re
import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gridlib import go, learner
from gridlib.exercises import comparing, source
from gridlib.exercises.borrowing import solved_by
from gridlib.exercises.calling import (
    CHANGED,
    DIFFERS,
    RAISED,
    Result,
    Trial,
    attempt,
    call,
    fault,
    fresh,
)
from gridlib.exercises.edits import Edit, certain_slips
from gridlib.exercises.kinds import Case, Write
from gridlib.exercises.repairs import find_repair
from gridlib.learner.explaining import is_from_our_function

MAX_SURVEY_SECONDS = 1  # for trying the function on the other cases
MAX_REPAIR_SECONDS = 1.5  # for trying repairs, in all

OUTSIDE = (
    "Your function reads `{}`, a variable from outside it, which is not made afresh from the "
    "arguments of each call. Did you mean that?"
)
REMEMBERS = (
    "Your function gives different results when it is called twice with the same arguments. "
    "Does it add to a collection that was made outside it, or in its `def` line?"
)
UNWRITTEN = (
    "This needs `{}`, which has no code in it yet. Write that function and run its cell, and then "
    "run this one again."
)
HELPER_IS_WRONG = (
    "This uses your `{0}`, which does not pass its own check yet. Mend `{0}` and run its cell, and "
    "then run this one again."
)
UNCHANGED = "Your function gives back `{}` just as it came. Does its work reach the `return`?"
CONSTANT = "Your result is the same whatever goes in. Is a test never true, or always true?"
OPPOSITE = "Your answer is always the opposite of the right one."
OTHER_PLAYER = "Your results are the ones for the other player. Whose stones is `{}` about?"


def diagnose(exercise: Write, function: Any, failure: Trial, cases: list[Case]) -> tuple[str, str]:
    """The cause of a failure, as far as it can be told, and an edit that cures it or else ""."""
    if elsewhere := _earlier_fault(exercise, function):
        return elsewhere, ""
    is_stopped = failure.yours.was_stopped
    trials = [failure] if is_stopped else _survey(exercise, function, failure, cases)
    known = "" if is_stopped else _known_mistake(exercise, trials)
    repair = None
    if source.is_in_notebook(function):
        untried = cases[len(trials) - 1 :]
        rest = [Trial(case, Result(), expected(exercise, case)) for case in untried]
        seconds = MAX_REPAIR_SECONDS / (4 if known or is_stopped else 1)
        repair = find_repair(exercise, function, failure, trials + rest, seconds)
    if repair:
        cause = _with_a_repair(exercise, failure, trials, repair, known)
        return cause, f"Your function passes if you {repair.cure}."
    slips = [slip for tree in source.trees(function).values() for slip in certain_slips(tree)]
    if known:
        return f"{_first_sentence(known)} {slips[0]}" if slips else known, ""
    return _without_a_repair(exercise, function, failure, trials, slips), ""


def expected(exercise: Write, case: Case) -> Result:
    return call(exercise, exercise.solution, case)


def _with_a_repair(
    exercise: Write, failure: Trial, trials: list[Trial], repair: Edit, known: str
) -> str:
    """What was seen, where that helps, and then the slip."""
    yours, line = failure.yours, repair.old.lineno
    if yours.was_stopped:
        return f"{yours.trouble} {repair.cause}"
    if yours.error:
        # Python's complaint is the plainer, unless the slip only came to light somewhere else.
        raised = learner.learners_frame(yours.error)
        is_there = raised and raised.lineno == line and not is_from_our_function(yours.error)
        is_plainer = is_there and yours.trouble != RAISED and not repair.is_telling
        return yours.trouble if is_plainer else repair.cause
    if yours.trouble.startswith(CHANGED.partition("`")[0]):
        return f"{yours.trouble} Look at line {line}."
    if known == _first_sentence(known) != "" and not repair.is_telling:
        return f"{known} Look at line {line}."
    # Different slips can have the same results, so a known mistake's guess at the code is left out.
    seen = _first_sentence(known)
    if not (seen or yours.trouble):
        seen = _symptom(exercise, failure) or _first_sentence(_error_pattern(exercise, trials))
    return f"{seen} {repair.cause}".strip()


def _without_a_repair(
    exercise: Write, function: Any, failure: Trial, trials: list[Trial], slips: list[str]
) -> str:
    yours = failure.yours
    symptom = yours.trouble or _symptom(exercise, failure)
    if yours.error and symptom != RAISED:  # the error is the first thing to mend
        return " ".join([*slips[:1], symptom])
    facts = slips + list(_facts_of_code(exercise, function))
    if not (yours.trouble or exercise.fault):
        facts += _facts_of_results(exercise, failure, trials)
        facts += [] if symptom else [_error_pattern(exercise, trials)]
    said = [sentence for sentence in [symptom, *facts[:1]] if sentence not in ("", RAISED)]
    return " ".join(said) or symptom or DIFFERS


def _symptom(exercise: Write, failure: Trial) -> str:
    """What the exercise itself has to say of a wrong result."""
    case, yours, right = failure
    if exercise.fault:
        return fault(exercise, case, yours, right)
    if exercise.difference:
        return learner.run(exercise.difference, yours.value, *case).value or ""
    return ""


def _first_sentence(text: str) -> str:
    return re.split(r"(?<=[.?])(?<!\.\.\.) (?=[A-Z`])", text, maxsplit=1)[0]


def _earlier_fault(exercise: Write, function: Any) -> str:
    """Name a function from an earlier cell that is unwritten, or that fails its own check."""
    helpers = {helper.__name__: helper for helper in source.earlier_helpers(function)}
    for name, helper in reversed(helpers.items()):
        if source.is_stub(helper):
            return UNWRITTEN.format(name)
    for ours in exercise.helpers:
        theirs = helpers.get(ours.__name__)
        for stage in solved_by(ours.__code__, ours.__globals__) if theirs else []:
            for case in stage.cases():
                if fault(
                    stage, case, call(stage, theirs, case, seconds=0.5), expected(stage, case)
                ):
                    return HELPER_IS_WRONG.format(ours.__name__)
    return ""


def _survey(exercise: Write, function: Any, failure: Trial, cases: list[Case]) -> list[Trial]:
    """The failing case once more, and then as many of all the cases as there is time for."""
    deadline, trials = time.process_time() + MAX_SURVEY_SECONDS, []
    for case in [failure.case, *cases]:
        yours = call(exercise, function, case, seconds=MAX_SURVEY_SECONDS)
        trials.append(Trial(case, yours, expected(exercise, case)))
        if yours.was_stopped or time.process_time() > deadline:
            break
    return trials


def _known_mistake(exercise: Write, trials: list[Trial]) -> str:
    """The sentence of the first known mistake that gets these same results."""
    for wrong, sentence in exercise.known_mistakes():
        if all(
            call(exercise, wrong, case, explain=False).is_like(yours) for case, yours, _ in trials
        ):
            return sentence
    return ""


def _facts_of_code(exercise: Write, function: Any) -> Iterator[str]:
    yield from map(OUTSIDE.format, source.outside_variables(function))
    tree, model = source.tree_of(function), source.tree_of(exercise.solution)
    if tree and model:
        for place in sorted(source.unused_parameters(tree) - source.unused_parameters(model)):
            yield f"Your function never uses its parameter `{tree.args.args[place].arg}`."


def _facts_of_results(exercise: Write, failure: Trial, trials: list[Trial]) -> Iterator[str]:
    """What the wrong results have in common, the most telling first."""
    if not failure.yours.is_like(trials[0].yours):
        yield REMEMBERS
        return
    wrong = [trial for trial in trials if not trial.is_right]
    right = [trial for trial in trials if trial.is_right]
    for place, name in enumerate(exercise.parameters):
        given = (attempt(partial(fresh, case[place]), exercise.answer) for case, *_ in trials)
        if all(same.is_like(trial.yours) for same, trial in zip(given, trials)):
            yield UNCHANGED.format(name)
        if is_a_color([case[place] for case, *_ in trials]):
            others = (expected(exercise, _other_color(case, place)) for case, *_ in trials)
            if all(other.is_like(trial.yours) for other, trial in zip(others, trials)):
                yield OTHER_PLAYER.format(name)
    if all(trial.yours.is_like(failure.yours) for trial in trials):
        yield CONSTANT
    if not right and all(type(trial.yours.value) is bool for trial in trials):
        yield OPPOSITE
    for place, name in enumerate(exercise.parameters):
        values = ([case[place] for case, *_ in some] for some in (wrong, right))
        if sentence := comparing.only_when(name, *values):
            yield f"{sentence} {_first_sentence(_error_pattern(exercise, trials))}".strip()
    for trouble in (yours.trouble for _, yours, _ in wrong if yours.trouble not in ("", RAISED)):
        yield f"The result here is wrong, and another case may show why. {trouble}"


def _error_pattern(exercise: Write, trials: list[Trial]) -> str:
    wrong = [trial for trial in trials if not trial.is_right]
    if exercise.fault or not wrong or any(trial.yours.trouble for trial in wrong):
        return ""
    pairs = [(yours.value, right.value) for _, yours, right in wrong]
    for place, name in enumerate(exercise.parameters):
        if sentence := comparing.with_argument(name, [case[place] for case, *_ in wrong], pairs):
            return sentence
    return comparing.error_pattern(pairs)


def is_a_color(values: Sequence[Any]) -> bool:
    """A colour is a plain 1 or 2, so a parameter is known as one by taking just those values."""
    return all(type(value) is int for value in values) and set(values) == {go.BLACK, go.WHITE}


def _other_color(case: Case, place: int) -> Case:
    return (*case[:place], go.opponent(case[place]), *case[place + 1 :])
