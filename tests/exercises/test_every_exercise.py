import pytest

from gridlib.exercises import pictures, report
from gridlib.exercises.judge import NOT_STARTED, PASSED, TRIED, judge
from gridlib.exercises.kinds import Build, Write
from tests.programs import all_tasks

EXERCISES = {name: e for name, e in all_tasks().items() if isinstance(e, Write | Build)}
each = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=list(EXERCISES))


@each
def test_the_solution_passes_and_the_starter_does_not(exercise):
    answer = exercise.solution() if isinstance(exercise, Build) else exercise.solution
    assert judge(exercise, answer).status == PASSED
    starter = ... if exercise.starter is None else exercise.starter
    assert judge(exercise, starter).status == NOT_STARTED
    assert len(exercise.hints) >= 2


@each
def test_each_known_mistake_gets_its_own_sentence(exercise):
    for number, (wrong, sentence) in enumerate(exercise.known_mistakes()):
        if exercise.starter is not None and wrong is exercise.starter:
            wrong = lambda *arguments: exercise.starter(*arguments)  # noqa: E731  (edited in vain)
        verdict = judge(exercise, wrong)
        assert sentence
        assert (verdict.status, verdict.sentence) == (TRIED, sentence)
        if number == 0:
            assert sentence in report.verdict(exercise, verdict)["text/plain"]
        else:  # drawn, but not rendered, to save time
            pictures.evidence(exercise, verdict)


@each
@pytest.mark.parametrize("junk", ["junk", [[1, 2, 3], 4], -7.5, set()], ids=repr)
def test_nonsense_is_answered_and_never_passes(exercise, junk):
    answer = junk if isinstance(exercise, Build) else lambda *_: junk
    verdict = judge(exercise, answer)
    assert verdict.status != PASSED
    pictures.evidence(exercise, verdict)


FUNCTIONS = [exercise for exercise in EXERCISES.values() if isinstance(exercise, Write)]
each_function = pytest.mark.parametrize("exercise", FUNCTIONS, ids=lambda exercise: exercise.id)


@each_function
def test_a_right_answer_that_works_differently_passes(exercise):
    for other in exercise.also_right:
        verdict = judge(exercise, other)
        assert verdict.status == PASSED, verdict.sentence


@each_function
def test_every_case_is_an_input_that_the_task_allows(exercise):
    if exercise.allows:
        assert [case for case in exercise.cases() if not exercise.allows(*case)] == []
