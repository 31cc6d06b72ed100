"""A folder of a learner's own files, for the tests of lessons 17 and 18."""

import re
import subprocess
import sys
from textwrap import dedent

import pytest

from gridlib.exercises import report
from gridlib.exercises.catalog import all_exercises, find
from gridlib.exercises.judge import judge

# Runs a file as Python would where gridlib has never been installed.
WITHOUT_GRIDLIB = """
import os, runpy, sys
os.environ["MPLBACKEND"] = "agg"
sys.modules["gridlib"] = None
sys.argv = sys.argv[1:]
run = runpy.run_path if sys.argv[0].endswith(".py") else runpy.run_module
run(sys.argv[0], run_name="__main__")
"""


class Folder:
    def __init__(self, path):
        self.path = path

    def save(self, name, *parts):
        text = "\n\n\n".join(dedent(part).strip("\n") for part in parts)
        (self.path / name).write_text(text + "\n", encoding="utf-8")

    def verdict(self, exercise_id, name):
        return judge(find(exercise_id), name)

    def text(self, exercise_id, name):
        """The verdict as the learner reads it."""
        return report.verdict(find(exercise_id), self.verdict(exercise_id, name))["text/plain"]

    def run_without_gridlib(self, *arguments, typed=""):
        command = [sys.executable, "-c", WITHOUT_GRIDLIB, *arguments]
        ran = subprocess.run(command, input=typed, capture_output=True, text=True, cwd=self.path)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield Folder(tmp_path)
    for file in tmp_path.glob("*.py"):
        if getattr(sys.modules.get(file.stem), "__file__", None) == str(file):
            del sys.modules[file.stem]


def all_tasks():
    """Every exercise by id. For a function in a file, that is the task of writing the function."""
    return {name: getattr(one, "task", None) or one for name, one in all_exercises().items()}


def model(*exercise_ids):
    """The model solutions of these stages, as a learner would copy them into one file."""
    return "\n\n\n".join(find(name).solution_text for name in exercise_ids)


def edited(text, *changes):
    """The text after some changes, each given as the old words and the new."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new, 1)
    return text


def lines_of_code(text):
    return len(re.findall(r"^ *[^\s#]", text, re.M))


def shows_a_widget(outputs):
    kinds = [kind for output in outputs for kind in output.get("data", {})]
    return "application/vnd.jupyter.widget-view+json" in kinds
