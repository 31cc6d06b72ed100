"""A teacher's exercises beside the notebook, and ids that lead nowhere."""

import os
import runpy
import shutil
import subprocess
import sys

import pytest

from gridlib.exercises import catalog, check, hint, predict, solution
from gridlib.paths import NOTEBOOKS

TOP = '''
from gridlib.exercises import answers
from gridlib.exercises.kinds import Prediction, Write

def top(cells):
    return min(y for x, y in cells)

def _bottom(cells):
    """That is the bottom row."""
    return max(y for x, y in cells)

EXERCISES = [
    Write(id="41-top", title="The top row", solution=top, answer=answers.NUMBER,
          cases=lambda: [({(0, 1), (5, 4)},)], mistakes=[_bottom], hints=["Which way is up?"])
]
PREDICTIONS = [Prediction(id="41-guess", question="How many?", answer=lambda: 3, reason="Count.")]
'''


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "exercises").mkdir()
    (tmp_path / "exercises" / "week one.py").write_text(TOP)
    return tmp_path / "exercises"


def test_every_command_finds_an_exercise_beside_the_notebook(folder, shown):
    check("41-top", lambda cells: 1)
    check("41-top", lambda cells: 4)
    hint("41-top")
    solution("41-top")
    predict("41-guess", 3)
    parts = ["Passed", "the bottom row", "Which way is up?", "def top(cells):", "Well predicted"]
    assert [part in output["text"] for part, output in zip(parts, shown)] == [True] * 5
    assert "41-top" in catalog.read_all().exercises
    assert "41-top" not in catalog.all_exercises()


def test_a_teachers_solution_does_not_pass_when_the_learner_imports_it(folder, shown):
    check("41-top", runpy.run_path(str(folder / "week one.py"))["top"])
    assert "our model solution" in shown[0]["text"]


def test_an_edit_is_seen_with_no_restart(folder, shown):
    check("41-top", lambda cells: 1)
    (folder / "week one.py").write_text(TOP.replace("(0, 1)", "(0, 2)"))
    check("41-top", lambda cells: 1)
    assert [output["status"] for output in shown] == ["passed", "tried"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("def f(:", "SyntaxError"),
        ("import no_such_library", "no_such_library"),
        ("raise SystemExit", "exit"),
        ("input()", "input"),
        ("EXERCISES = [1]", "may list only exercises"),
    ],
)
def test_a_file_that_does_not_import_is_named_and_spoils_no_other(folder, shown, text, cause):
    (folder / "bad.py").write_text(text)
    check("41-top", lambda cells: 1)
    check("00-first-check", 8)
    check("42-in-the-bad-file", 0)
    assert [output.get("status") for output in shown] == ["passed", "passed", None]
    assert "`exercises/bad.py` could not be imported" in shown[2]["text"]
    assert cause in shown[2]["text"]


def test_an_id_that_clashes_is_named_and_the_first_keeps_it(folder, shown):
    (folder / "clash.py").write_text(TOP.replace("41-top", "00-first-check").replace("41", "42"))
    check("00-first-check", 8)
    check("41-top", lambda cells: 1)
    assert "`exercises/clash.py` is already taken by `lesson00.py`" in shown[0]["text"]
    assert [output.get("status") for output in shown] == [None, "passed", "passed"]


def test_a_copy_of_our_own_file_is_no_clash(folder):
    shutil.copy(NOTEBOOKS / "exercises" / "lesson00.py", folder)
    assert catalog.read_all().problems == []


def test_an_exercise_that_has_left_gets_one_sentence_and_no_verdict(shown):
    check("09-is-suicide", lambda position, point, color: False)
    check("01-shfit", ...)
    left, mistyped = shown
    assert left["text"].endswith("it has left the course, or its file is not in `exercises/`.")
    assert mistyped["text"].endswith("did you mean `01-shift`?")
    assert "status" not in left


def test_another_folder_of_lessons_brings_its_exercises(tmp_path):
    (tmp_path / "exercises").mkdir()
    (tmp_path / "exercises" / "lesson01.py").write_text(TOP)
    code = (
        "from gridlib.exercises.catalog import find, all_exercises\n"
        "from gridlib.exercises.lessons import lesson01\n"
        "print(find('41-top').solution is lesson01.top)\n"
        "print('01-shift' in all_exercises(), '09-play' in all_exercises())"
    )
    environment = os.environ | {"GRIDLIB_LESSONS": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert said.split() == ["True", "False", "True"]
