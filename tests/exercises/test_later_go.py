"""What lessons 10 to 14 say to beginners' answers."""

from pathlib import Path

import pytest

from gridlib.exercises import diagnosis
from gridlib.exercises.calling import call
from gridlib.exercises.catalog import find
from gridlib.exercises.kinds import Write
from tests.exercises.pretend import read_attempts
from tests.programs import all_tasks

ATTEMPTS = read_attempts(Path(__file__).with_name("later_go.txt"))
FUNCTIONS = [
    name
    for name, task in all_tasks().items()
    if "10" < name < "15" and isinstance(task, Write) and not task.fault
]


@pytest.mark.parametrize("attempt", ATTEMPTS, ids=lambda one: f"{one.exercise} {one.expected}")
def test_the_lesson_names_the_cause_with_no_help_from_a_repair(hand_in, monkeypatch, attempt):
    monkeypatch.setattr(diagnosis, "find_repair", lambda *_: None)
    verdict = hand_in(attempt.exercise, attempt.code)
    if attempt.expected == "passed":
        assert verdict["status"] == "passed", verdict["said"]
    else:
        assert verdict["status"] == "tried"
        assert attempt.expected in verdict["said"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_wrong_result_of_a_known_mistake_can_be_described(name):
    exercise = find(name)
    for case in list(exercise.cases())[:12]:
        right = diagnosis.expected(exercise, case)
        for wrong in exercise.mistakes:
            yours = call(exercise, wrong, case, explain=False)
            if not yours.trouble and yours.value != right.value:
                assert exercise.difference(yours.value, *case).endswith(".")
