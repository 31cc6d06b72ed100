"""The model solutions and the predictions' answers, against results worked out apart from them."""

import pytest

from gridlib.exercises import guesses
from gridlib.exercises.calling import call
from gridlib.exercises.catalog import all_predictions
from gridlib.exercises.judge import PASSED, judge
from gridlib.exercises.kinds import Build, Write
from gridlib.exercises.repairs import edited_versions
from tests.programs import all_tasks
from tools.mutate import breaks_a_row, literal_trials

EXERCISES, PREDICTIONS = all_tasks(), all_predictions()


def each(kind):
    return pytest.mark.parametrize("name", [n for n, e in EXERCISES.items() if type(e) is kind])


@each(Write)
def test_a_model_function_gives_the_literal_results(name):
    exercise = EXERCISES[name]
    trials = list(literal_trials(exercise))
    assert any(not result.is_like(trials[0][1]) for _, result in trials), "give two results"
    for case, result in trials:
        assert call(exercise, exercise.solution, case) == result


@each(Build)
def test_a_literal_answer_passes(name):
    exercise = EXERCISES[name]
    assert {judge(exercise, right).status for right in exercise.examples} == {PASSED}


@pytest.mark.parametrize("name", PREDICTIONS)
def test_a_prediction_has_the_literal_answer(name):
    asked = PREDICTIONS[name]
    assert guesses.is_right(asked, asked.expected, asked.answer())


@pytest.mark.parametrize(
    "name, old, new",
    [
        ("08-largest", "max(sizes, default=0)", "min(sizes, default=0)"),
        ("01-step", "n == 3", "n >= 3"),
        (
            "09-captured-by",
            "liberties(position, group) == {point}",
            "liberties(position, group) != {point}",
        ),
        ("12-can-capture", "moves > 1", "moves > 2"),
    ],
)
def test_a_planted_bug_is_noticed(name, old, new):
    exercise = EXERCISES[name]
    words = f"change `{old}` to `{new}`"
    mutants = (f for edit, f in edited_versions(exercise, exercise.solution) if words in edit.cure)
    assert breaks_a_row(exercise, next(mutants))
