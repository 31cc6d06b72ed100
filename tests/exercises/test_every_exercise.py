"""What must hold of every exercise, whichever lesson it belongs to."""

import inspect

import pytest

from gridlib import bots, go, life
from gridlib.exercises import diagnosis, pictures, report, source
from gridlib.exercises.calling import call, fault
from gridlib.exercises.judge import judge
from gridlib.exercises.kinds import Build, Write
from gridlib.verdicts import NOT_STARTED, PASSED, TRIED
from tests.programs import all_tasks

TASKS = all_tasks().values()


def each(*kinds):
    exercises = [exercise for exercise in TASKS if isinstance(exercise, kinds)]
    return pytest.mark.parametrize("exercise", exercises, ids=lambda exercise: exercise.id)


@each(Write, Build)
def test_the_starter_is_not_started_and_there_are_hints(exercise):
    starter = ... if exercise.starter is None else exercise.starter
    assert judge(exercise, starter).status == NOT_STARTED
    assert len(exercise.hints) >= 2


@each(Write)
def test_a_right_answer_that_works_differently_passes(exercise):
    assert exercise.also_right
    for other in exercise.also_right:
        assert not source.same_code(other, exercise.solution)
        verdict = judge(exercise, other)
        assert verdict.status == PASSED, verdict.sentence


@each(Write)
def test_every_case_is_an_input_that_the_task_allows(exercise):
    assert [case for case in exercise.cases() if not exercise.allows(*case)] == []


@each(Write, Build)
def test_each_known_mistake_gets_its_own_sentence(exercise):
    for wrong, sentence in exercise.known_mistakes():
        if exercise.starter is not None and wrong is exercise.starter:
            wrong = lambda *arguments: exercise.starter(*arguments)  # noqa: E731  (edited in vain)
        verdict = judge(exercise, wrong)
        assert sentence
        assert (verdict.status, verdict.sentence) == (TRIED, sentence)
        pictures.evidence(exercise, verdict)  # drawn, but not rendered, to save time
    if exercise.known_mistakes():
        assert sentence in report.verdict(exercise, verdict)["text/plain"]


@each(Write, Build)
@pytest.mark.parametrize("junk", ["junk", [[1, 2, 3], 4], -7.5, set()], ids=repr)
def test_nonsense_is_answered_and_never_passes(exercise, junk):
    answer = junk if isinstance(exercise, Build) else lambda *_: junk
    verdict = judge(exercise, answer)
    assert verdict.status != PASSED
    pictures.evidence(exercise, verdict)


@each(Write)
def test_handing_an_argument_back_never_passes(exercise):
    cases = list(exercise.cases())
    for place in range(len(exercise.parameters)):

        def echo(*arguments, place=place):
            return arguments[place]

        assert any(
            fault(exercise, case, call(exercise, echo, case), diagnosis.expected(exercise, case))
            for case in cases
        )


PUBLIC = [getattr(module, name) for module in (life, go, bots) for name in module.__all__]
QUICK = [
    function
    for function in PUBLIC
    if inspect.isfunction(function) and function not in (bots.strong_bot, bots.tournament)
]


@each(Write)
def test_no_function_of_the_package_does_the_task_for_a_learner(exercise):
    first = next(iter(exercise.cases()))
    expected = diagnosis.expected(exercise, first)
    is_a_bot = exercise.parameters == ["game"] and exercise.fault
    for ours in QUICK:
        if ours.__module__.startswith("gridlib.bots") and not is_a_bot:
            continue

        def only_calls(*arguments, ours=ours):
            return ours(*arguments)

        result = call(exercise, only_calls, first, explain=False, seconds=0.5)
        if not fault(exercise, first, result, expected):
            assert judge(exercise, only_calls).status != PASSED, ours.__name__
