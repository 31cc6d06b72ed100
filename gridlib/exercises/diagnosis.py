"""Find the cause of a wrong answer: a known mistake, a repair that works, or a plain fact."""

import re
import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from gridlib import go, learner
from gridlib.exercises import comparing, probing, slips, source
from gridlib.exercises.borrowing import solved_by
from gridlib.exercises.calling import (
    CHANGED,
    DIFFERS,
    NO_RETURN,
    RAISED,
    Result,
    Trial,
    attempt,
    call,
    fault,
    fresh,
)
from gridlib.exercises.edits import Edit
from gridlib.exercises.kinds import Case, Write
from gridlib.exercises.repairs import find_repair
from gridlib.learner.explaining import is_from_our_function
from gridlib.learner.given import is_a_cell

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
UNWRITTEN = "This needs `{0}`, which has no code in it yet. Write `{0}`"
HELPER_IS_WRONG = "This uses your `{0}`, which does not pass its own check yet. Mend `{0}`"
THEN_IN_A_NOTEBOOK = " and run its cell, and then run this one again."
THEN_IN_A_FILE = " and save the file, and then run this cell again."
UNCHANGED = "Your function gives back `{}` just as it came. Does its work reach the `return`?"
CONSTANT = "Your result is the same whatever goes in."
OPPOSITE = "Your answer is always the opposite of the right one."
OTHER_PLAYER = "Your results are the ones for the other player. Whose stones is `{}` about?"


def diagnose(exercise: Write, function: Any, failure: Trial, cases: list[Case]) -> tuple[str, str]:
    """The cause of a failure, as far as it can be told, and an edit that cures it or else ""."""
    if elsewhere := _earlier_fault(exercise, function):
        return elsewhere, ""
    is_stopped = failure.yours.was_stopped
    trials = [failure] if is_stopped else _survey(exercise, function, failure, cases)
    known = "" if is_stopped else _known_mistake(exercise, function, trials)
    repair = None
    if source.is_learners_function(function):
        untried = cases[len(trials) - 1 :]
        rest = [Trial(case, Result(), expected(exercise, case)) for case in untried]
        seconds = MAX_REPAIR_SECONDS / (4 if known or is_stopped else 1)
        repair = find_repair(exercise, function, failure, trials + rest, seconds)
    if repair:
        cause = _with_a_repair(exercise, function, failure, trials, repair, known)
        return cause, f"Your function passes if you {repair.cure}."
    certain, tests = [], []
    if source.is_learners_function(function):
        certain = [slip for tree in source.trees(function).values() for slip in slips.certain(tree)]
        tests = [] if failure.yours.error else probing.tests_in(exercise, function, cases)
        certain += filter(None, [probing.mismatch(tests)])
    if known and certain:
        return f"{_first_sentence(known)} {certain[0]}", ""
    if known:
        seen, *guesses = _sentences(known)
        fact = probing.stuck(tests) if _is_constant(trials) else ""
        return " ".join(filter(None, [seen, fact, *guesses])), ""
    return _without_a_repair(exercise, function, failure, trials, certain, tests), ""


def expected(exercise: Write, case: Case) -> Result:
    return call(exercise, exercise.solution, case)


def _with_a_repair(
    exercise: Write, function: Any, failure: Trial, trials: list[Trial], repair: Edit, known: str
) -> str:
    """What was seen, where that helps, and then the slip."""
    yours, line = failure.yours, repair.old.lineno
    if yours.was_stopped:
        return f"{yours.trouble} {repair.cause}"
    if yours.error:
        # Python's complaint is the plainer, unless the slip only came to light somewhere else.
        raised = learner.learners_frame(yours.error)
        is_there = raised and (raised.filename, raised.lineno) == (source.file_of(function), line)
        is_there = is_there and not is_from_our_function(yours.error)
        is_plainer = is_there and yours.trouble != RAISED and not repair.is_telling
        return yours.trouble if is_plainer else repair.cause
    if yours.trouble.startswith(CHANGED.partition("`")[0]):
        return f"{yours.trouble} Look at line {line}."
    if known == _first_sentence(known) != "" and not (repair.is_telling or repair.advice):
        return f"{known} Look at line {line}."
    # Different slips can have the same results, so a known mistake's guess at the code is left out.
    trouble = _first_sentence(NO_RETURN) if yours.trouble == NO_RETURN else yours.trouble
    seen = _first_sentence(known) or trouble
    if not seen:
        seen = _symptom(exercise, failure) or _first_sentence(_error_pattern(exercise, trials))
    return f"{seen} {repair.cause}".strip()


def _without_a_repair(
    exercise: Write,
    function: Any,
    failure: Trial,
    trials: list[Trial],
    certain: list[str],
    tests: list[probing.Test],
) -> str:
    """What was seen, and the most telling of the facts that may explain it."""
    yours, trees = failure.yours, source.trees(function).values()
    symptom = yours.trouble or _symptom(exercise, failure)
    if yours.error and symptom != RAISED:  # the error is the first thing to mend
        return f"{_first_sentence(symptom)} {certain[0]}" if certain else symptom
    facts = [*certain, *_facts_of_code(exercise, function)]
    if not yours.trouble:
        facts += [probing.idle(tests)]
    # What `run` makes of the arguments and the result is not what the learner's code sees.
    if not (yours.trouble or exercise.fault or (symptom and exercise.run)):
        facts += _facts_of_results(exercise, failure, trials)
        if not (symptom and exercise.answer.drawn_as == "grid"):  # its numbers may be only 0 and 1
            facts += [_error_pattern(exercise, trials)]
    facts += [unused for tree in trees for unused in slips.unused_values(tree)]
    fact = next(filter(None, facts), "")
    if fact == CONSTANT:
        fact = f"{fact} {probing.stuck(tests)}".strip()
    elif " a test " in fact and not any(map(slips.has_a_test, trees)):
        fact = _first_sentence(fact)  # its question would be about code that is not there
    said = [sentence for sentence in [symptom, fact] if sentence not in ("", RAISED)]
    return " ".join(said) or symptom or DIFFERS


def _symptom(exercise: Write, failure: Trial) -> str:
    """What the exercise itself has to say of a wrong result."""
    case, yours, right = failure
    if exercise.fault:
        return fault(exercise, case, yours, right)
    if exercise.difference:
        return learner.run(exercise.difference, yours.value, *case).value or ""
    return ""


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.?])(?<!\.\.\.) (?=[A-Z`])", text)


def _first_sentence(text: str) -> str:
    return _sentences(text)[0]


def _is_constant(trials: list[Trial]) -> bool:
    return all(trial.yours.is_like(trials[0].yours) for trial in trials)


def _earlier_fault(exercise: Write, function: Any) -> str:
    """Name a function of an earlier stage that is unwritten, or that fails its own check."""
    helpers = {helper.__name__: helper for helper in source.earlier_helpers(function)}
    for name, helper in reversed(helpers.items()):
        if source.is_stub(helper):
            return UNWRITTEN.format(name) + _what_then(helper)
    for ours in exercise.helpers:
        theirs = helpers.get(ours.__name__)
        for stage in solved_by(ours.__code__, ours.__globals__) if theirs else []:
            if _fails(getattr(stage, "task", None) or stage, theirs):
                return HELPER_IS_WRONG.format(ours.__name__) + _what_then(theirs)
    return ""


def _fails(stage: Write, function: Any) -> bool:
    return any(
        fault(stage, case, call(stage, function, case, seconds=0.5), expected(stage, case))
        for case in stage.cases()
    )


def _what_then(helper: Any) -> str:
    return THEN_IN_A_NOTEBOOK if is_a_cell(source.file_of(helper)) else THEN_IN_A_FILE


def _survey(exercise: Write, function: Any, failure: Trial, cases: list[Case]) -> list[Trial]:
    """The failing case once more, and then as many of all the cases as there is time for."""
    deadline, trials = time.process_time() + MAX_SURVEY_SECONDS, []
    for case in [failure.case, *cases]:
        yours = call(exercise, function, case, seconds=MAX_SURVEY_SECONDS)
        trials.append(Trial(case, yours, expected(exercise, case)))
        if yours.was_stopped or time.process_time() > deadline:
            break
    return trials


def _known_mistake(exercise: Write, function: Any, trials: list[Trial]) -> str:
    """The sentence of the first known mistake that gets these same results."""
    for wrong, sentence in exercise.known_mistakes():
        results = (call(exercise, wrong, case, explain=False) for case, *_ in trials)
        if all(result.is_like(trial.yours) for result, trial in zip(results, trials)):
            # It may have come to these results by a call that the learner does not make.
            absent = (
                source.calls(wrong) - source.calls(function) if source.trees(function) else set()
            )
            fitting = takewhile(partial(_quotes_none_of, absent), _sentences(sentence))
            if said := " ".join(fitting):
                return said
    return ""


def _quotes_none_of(names: set[str], sentence: str) -> bool:
    return names.isdisjoint(re.findall(r"`(?:\w+\.)*(\w+)`", sentence))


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
    for place, name in _places(exercise, trials):
        given = (attempt(partial(fresh, case[place]), exercise.answer) for case, *_ in trials)
        if all(same.is_like(trial.yours) for same, trial in zip(given, trials)):
            yield UNCHANGED.format(name)
        if is_a_color([case[place] for case, *_ in trials]):
            others = (expected(exercise, _other_color(case, place)) for case, *_ in trials)
            if all(other.is_like(trial.yours) for other, trial in zip(others, trials)):
                yield OTHER_PLAYER.format(name)
    if _is_constant(trials):
        yield CONSTANT
    if not right and all(type(trial.yours.value) is bool for trial in trials):
        yield OPPOSITE
    for place, name in _places(exercise, trials):
        values = ([case[place] for case, *_ in some] for some in (wrong, right))
        if sentence := comparing.only_when(name, *values):
            yield f"{sentence} {_first_sentence(_error_pattern(exercise, trials))}".strip()
    for trouble in (yours.trouble for _, yours, _ in wrong if yours.trouble not in ("", RAISED)):
        yield f"The result here is wrong. On another case, this also happens: {trouble}"


def _error_pattern(exercise: Write, trials: list[Trial]) -> str:
    wrong = [trial for trial in trials if not trial.is_right]
    if exercise.fault or not wrong or any(trial.yours.trouble for trial in wrong):
        return ""
    pairs = [(yours.value, right.value) for _, yours, right in wrong]
    for place, name in _places(exercise, trials):
        if sentence := comparing.with_argument(name, [case[place] for case, *_ in wrong], pairs):
            return sentence
    return comparing.error_pattern(pairs)


def _places(exercise: Write, trials: list[Trial]) -> list[tuple[int, str]]:
    """The parameters that a case gives a value to. An exercise's `run` may make the others."""
    return list(enumerate(exercise.parameters[: len(trials[0].case)]))


def is_a_color(values: Sequence[Any]) -> bool:
    """A colour is a plain 1 or 2, so a parameter is known as one by taking just those values."""
    return all(type(value) is int for value in values) and set(values) == {go.BLACK, go.WHITE}


def _other_color(case: Case, place: int) -> Case:
    return (*case[:place], go.opponent(case[place]), *case[place + 1 :])
