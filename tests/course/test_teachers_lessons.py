"""A teacher adds a lesson and one file of exercises, and they reach every edition."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest

from gridlib.paths import NOTEBOOKS
from tests.course.editing import code, files, prose, write

LESSON = "41-tops.ipynb"
STUB = 'top = ...\ncheck("41-top", top)'
EXERCISES = """
from gridlib.exercises import answers
from gridlib.exercises.kinds import Build

def _top():
    return 7

EXERCISES = [
    Build(id="41-top", title="Top", hints=["Ask Zoë."], solution=_top, answer=answers.NUMBER)
]
"""
CHECK = 'from gridlib.exercises import require; require("41-top", 7); require("00-first-check", 8)'


def python(*arguments, cwd, **variables):
    env = {k: v for k, v in os.environ.items() if k != "GRIDLIB_LESSONS"} | variables
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def add_lesson(folder, text):
    write(folder / LESSON, [prose("title", f"# 41 · {text}"), code("top", STUB)])
    (folder / "exercises").mkdir(exist_ok=True)
    (folder / "exercises/tops.py").write_text(EXERCISES, encoding="utf-8")


def test_a_pull_from_a_teachers_fork_brings_the_teachers_lessons(tmp_path):
    def git(folder, *arguments):
        who = ["-c", "user.name=T", "-c", "user.email=t@example.org", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", "-C", folder, *who, *arguments], check=True, capture_output=True)

    if not shutil.which("git"):
        pytest.skip("git is not installed")
    fork, clone = tmp_path / "fork", tmp_path / "clone"
    for part in "gridlib", "data", "notebooks/exercises":
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(NOTEBOOKS.parent / part, fork / part, ignore=ignore)
    write(fork / "notebooks/01-first.ipynb", [prose("a", "old")])
    for step in ["init"], ["add", "."], ["commit", "-m", "Start"], ["clone", ".", str(clone)]:
        git(fork, *step)
    python("-m", "gridlib", "update", cwd=clone)
    write(clone / "workbook/01-first.ipynb", [prose("a", "old"), code("mine")])

    write(fork / "notebooks/01-first.ipynb", [prose("a", "new")])
    add_lesson(fork / "notebooks", "Tops")
    git(fork, "add", ".")
    git(fork, "commit", "-m", "Add a lesson")
    git(clone, "pull", str(fork))
    assert f"Added {LESSON}." in python("-m", "gridlib", "update", cwd=clone)
    cells = nbformat.read(clone / "workbook/01-first.ipynb", 4).cells
    assert [cell.source for cell in cells] == ["new", "mine"]
    assert not [name for name in files(clone / "workbook") if name.endswith(".py")]
    python("-c", CHECK, cwd=clone / "workbook", PYTHONPATH=str(clone))


def test_a_workbook_keeps_to_a_teachers_folder_without_the_variable(tmp_path):
    name, source = "01-life-in-two-expressions.ipynb", tmp_path / "mes leçons"
    write(source / name, [prose("a", "the teacher's")])
    python("-m", "gridlib", "update", "ana", cwd=tmp_path, GRIDLIB_LESSONS=source.name)
    write(source / name, [prose("a", "the teacher's second")])
    python("-m", "gridlib", "update", cwd=tmp_path / "ana")
    assert nbformat.read(tmp_path / "ana" / name, 4).cells[0].source == "the teacher's second"

    shutil.rmtree(source)
    before = files(tmp_path / "ana")
    with pytest.raises(AssertionError, match="which is not there"):
        python("-m", "gridlib", "update", "ana", cwd=tmp_path)
    assert files(tmp_path / "ana") == before
    python("-m", "gridlib", "update", "ana", cwd=tmp_path, GRIDLIB_LESSONS=str(NOTEBOOKS))
    assert "up to date" in python("-m", "gridlib", "update", "ana", cwd=tmp_path)


def test_a_folder_of_lessons_reaches_a_workbook_the_site_and_the_browser(tmp_path):
    source = tmp_path / "mes leçons"
    add_lesson(source, "Tops")
    (source / "exercises/broken.py").write_text("1 / 0")
    python("-m", "gridlib", "update", "ana", cwd=tmp_path, GRIDLIB_LESSONS=source.name)
    assert set(files(tmp_path / "ana")) == {".editions.json", ".lessons-folder", LESSON}
    python("-c", CHECK, cwd=tmp_path / "ana", GRIDLIB_LESSONS=str(source))

    said = python(
        "-m", "gridlib", "site", "web", "--live", cwd=tmp_path, GRIDLIB_LESSONS=str(source)
    )
    assert "`broken.py` could not be imported" in said
    assert "Ask Zoë." in (tmp_path / "web/41-tops.html").read_text(encoding="utf-8")
    assert files(tmp_path / "web/live/files") == {LESSON: (source / LESSON).read_bytes()}
    ours = tmp_path / "web/live/extensions/gridlib"
    assert list(json.loads((ours / "editions.json").read_bytes())) == [LESSON]
    zipfile.ZipFile(*ours.glob("life_and_go-*.whl")).extractall(tmp_path / "browser")
    python("-c", CHECK, cwd=tmp_path / "browser")
