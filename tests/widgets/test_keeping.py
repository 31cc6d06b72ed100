"""Keeping, tried on a board whose whole model is one word."""

import gc
import json
import os
import random
import subprocess
import sys
import time
import weakref
from pathlib import Path
from types import SimpleNamespace

import IPython
import ipywidgets
import pytest

import gridlib
from gridlib import life
from gridlib.widgets import LifeBoard, LifeLab, keeping, store
from gridlib.widgets.base import Panel
from gridlib.widgets.earlier import Entry, digest
from gridlib.widgets.keeping import Keeper
from tests.widgets.life.user import bring_back, click, delete, earlier, earlier_list, note

FILE = Path("kept/word-w.board.json")


def entry(word):
    return Entry(word, digest(word.lower()), word, is_made=word not in ("start", "edited"))


class Word(Panel):
    def __init__(self, start="start", keep="w"):
        super().__init__()
        self.word = start
        self.keeper = Keeper(self, "word", keep, start, lambda: self.word, self.restore, entry)
        self.children = [self.keeper]

    def restore(self, word):
        self.word = word.lower()

    def write(self, word):
        self.guarded(self.restore)(word)
        self.keeper.save()
        return self


pytestmark = pytest.mark.usefixtures("folder")


def restart():
    """Forget every board, as a new kernel would."""
    keeping._keepers.clear()


def words():
    return sorted(json.loads(path.read_text())["state"] for path in Path("kept").glob("*.json"))


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def listed(board):
    return [entry["words"] for entry in earlier(board)]


def test_a_change_is_written_by_itself_and_carried_on_from(anywhere):
    board = Word()
    for word in ["one", "two"]:
        board.guarded(board.restore)(word)
        eventually(lambda word=word: words() == [word])
    restart()
    assert Word().word == "two" and note(board) == "Kept in kept/word-w.board.json."


def test_a_board_that_is_only_shown_or_has_no_name_writes_nothing():
    Word().write("start")
    unkept = Word(keep=None)
    unkept.guarded(unkept.restore)("lost")
    keeping.save_all()
    assert os.listdir() == [] and note(unkept).startswith("Not kept")


def test_start_again_can_be_undone_at_once_or_after_a_restart():
    board = Word().write("mine")
    click(board, "Start again", "Start again")
    assert board.word == "start" and listed(board) == ["mine"]
    bring_back(board)
    assert board.word == "mine"
    click(board, "Start again")
    board.keeper.save()
    restart()
    board = Word()
    assert board.word == "start"
    bring_back(board.write("other"))
    assert board.word == "mine" and listed(board) == ["other", "mine"]


@pytest.mark.parametrize("keep", ["w", None])
def test_the_list_has_no_limit_and_no_twins_and_only_deleting_shortens_it(keep, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1e9)  # the order must not need a clock that moves
    board = Word(keep=keep)
    for number in [*range(60), 7]:
        board.restore(str(number))
        board.keeper.put_aside()
    assert len(earlier_list(board).listing["entries"]) == 1  # the rest are sent when asked for
    delete(board, 1)
    board = Word() if keep else board
    assert listed(board) == ["7", *(str(n) for n in range(58, -1, -1) if n != 7)]
    assert len(words()) == (60 if keep else 0)


def test_an_edited_start_is_shown_and_the_old_work_stays_within_reach():
    Word().write("mine")
    assert Word("edited").word == "edited" and Word().word == "mine"
    board = Word("edited")
    assert "starting position has changed" in note(board)
    board.write("newer")
    restart()
    board = Word("edited")
    assert board.word == "newer"
    bring_back(board)
    assert board.word == "mine" and listed(board) == ["newer", "mine"]


def test_deleted_work_from_another_start_stays_deleted():
    Word().write("mine")
    delete(Word("edited"))
    assert listed(Word("edited")) == [] and words() == ["edited"]


def test_a_copied_entry_is_no_twin_and_a_damaged_one_spoils_no_other():
    board = Word()
    for word in ["one", "two"]:
        click(board.write(word), "Start again")
    board.close()
    one, two = (FILE.with_stem(f"{FILE.stem}-earlier-{digest(word)}") for word in ["one", "two"])
    one.with_stem(f"{one.stem} (copy)").write_text(one.read_text(), encoding="utf-16")
    two.write_text(spoilt := two.read_text().replace(digest("two"), "../../outside"))
    board = Word()
    assert listed(board) == ["one"] and "word-w.board-damaged.json" in note(board)
    delete(board)
    assert listed(Word()) == [] and Path("kept/word-w.board-damaged.json").read_text() == spoilt


def test_the_folder_is_beside_the_notebook_even_after_chdir(folder, monkeypatch):
    shell = SimpleNamespace(starting_dir=str(folder), kernel=None)
    monkeypatch.setattr(IPython, "get_ipython", lambda: shell)
    Word().write("mine")
    monkeypatch.chdir(folder / "kept")
    assert Word().word == "mine"


def test_names_stay_in_the_folder_and_apart_on_any_file_system():
    names = ["a", "A", "a.", "a ", "../a", "/a", "..", "a/b", "a\\b", "a-b", "C:a", "con", "\0"]
    names += ["é", "e\u0301", "\ud800", "x" * 300, "x" * 301, "a-earlier", "*"]
    for number, name in enumerate(names):
        Word(keep=name).write(str(number))
    assert os.listdir() == ["kept"] and len({name.lower() for name in os.listdir("kept")}) == 20
    assert [Word(keep=name).word for name in names] == [str(number) for number in range(20)]


@pytest.mark.parametrize("name", ["", " ", True, 5])
def test_what_is_no_name_is_refused(name):
    with pytest.raises(ValueError, match="keep is a name"):
        Word(keep=name)


@pytest.mark.parametrize(
    "spoil, label",
    [
        (lambda text: "", "damaged"),
        (lambda text: text[:-9], "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: "[1]", "damaged"),
        (lambda text: text.replace('"mine"', "7"), "damaged"),
        (lambda text: text.replace('"mine"', "null"), "damaged"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "newer"),
    ],
)
def test_a_file_that_cannot_be_used_is_set_aside_and_named(spoil, label):
    for aside in [f"word-w.board-{label}.json", f"word-w.board-{label}-2.json"]:
        Word().write("mine")
        restart()
        FILE.write_text(spoilt := spoil(FILE.read_text()))
        board = Word()
        assert board.word == "start" and aside in note(board)
        board.write("new")
        assert Path("kept", aside).read_text() == spoilt


def test_the_newer_of_two_boards_takes_over_with_the_last_change():
    older = Word()
    older.guarded(older.restore)("pending")
    newer = Word()
    assert newer.word == "pending" and note(older).startswith("No longer kept")
    older.write("late")
    assert words() == ["pending"]
    older.close()
    assert Word().word == "pending" and listed(Word()) == ["late"]


def test_so_it_does_from_another_kernel_and_nothing_is_overwritten():
    older = Word().write("one")
    restart()
    newer = Word()
    older.write("two")
    newer.write("three")
    older.write("four")
    eventually(lambda: note(older).startswith("No longer kept"))
    assert words() == ["three", "two"] and Word().word == "three"


def test_in_a_read_only_folder_the_board_works_and_says_so(monkeypatch):
    def refuse(path, data):
        raise PermissionError(13, "Permission denied", str(path))

    with monkeypatch.context() as read_only:
        read_only.setattr(os, "access", lambda *_: False)
        read_only.setattr(store, "write_safely", refuse)
        board = Word()
        assert note(board).startswith("Cannot keep this board: the folder is read-only")
        click(board.write("mine"), "Start again")
        bring_back(board)
        assert board.word == "mine" and "Permission denied" in note(board)
    board.write("later")
    eventually(lambda: note(board).startswith("Kept"))
    assert words() == ["later", "mine"]


def test_a_file_in_the_folders_place_is_left_alone():
    Path("kept").write_text("mine")
    board = Word().write("new")
    eventually(lambda: note(board).startswith("Cannot keep"))
    assert Path("kept").read_text() == "mine"


def test_a_closed_board_is_kept_and_freed():
    before = set(ipywidgets.widgets.widget._instances)
    lab = LifeLab("glider", keep="lab")
    click(lab, "Step")
    lab.close()
    assert set(ipywidgets.widgets.widget._instances) <= before
    gone = weakref.ref(lab)
    del lab
    eventually(lambda: gc.collect() < 0 or gone() is None)
    assert LifeLab("glider", keep="lab").generation == 1


# Each line of input forks a process that steps a kept board for ever, and writes without a pause.
STEPPER = """
import os, sys
from gridlib.widgets import LifeBoard, keeping
from tests.widgets.life.user import click

def step_for_ever():
    board = LifeBoard("pulsar", keep="k")
    while True:
        click(board, "Step")
        keeping.save_all()
        print(os.getpid(), board.generation, flush=True)

for line in sys.stdin:
    os.waitpid(os.fork() or step_for_ever(), 0)
    print("killed", flush=True)
board = LifeBoard("pulsar", keep="at-exit")
click(board, "Step", "Step")
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_kill_at_any_moment_leaves_a_whole_recent_state_and_an_exit_the_last():
    rng, pulsar = random.Random(1), life.pattern("pulsar").cells
    env = os.environ | {"PYTHONPATH": str(Path(gridlib.__file__).parents[1])}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", STEPPER], env=env, **pipes) as parent:
        for _ in range(12):
            print(file=parent.stdin, flush=True)
            lines = [parent.stdout.readline()]
            time.sleep(rng.uniform(0, 0.05))
            os.kill(int(lines[0].split()[0]), 9)
            while "killed" not in (line := parent.stdout.readline()):
                lines.append(line)
            board = LifeBoard("pulsar", keep="k")
            assert board.generation - int(lines[-1].split()[1]) in (0, 1)
            assert board.cells == life.advance(pulsar, board.generation)
    assert LifeBoard("pulsar", keep="at-exit").generation == 2
