"""Code that the learner did not write never touches what is theirs."""

import functools
import os
import random
from collections import Counter, deque
from types import SimpleNamespace

import numpy as np
import pytest

from gridlib import go, life
from gridlib.exercises import sandbox
from gridlib.exercises.sandbox import Sandbox, Unsafe
from tests.exercises.pretend import Notebook

# No edit makes this pass, so every edit is tried, and many of them defeat the guard.
WRONG = """
SHOW = False

def helper(cells):
    {0}

def shift(cells, dx, dy):
    if SHOW:
        helper(cells)
    if dx == 99:
        {0}
    return {{(7, 7, 7)[:2]}}
"""


@pytest.mark.parametrize(
    "line",
    [
        "path.write_text('lost')",
        "open(name, 'w').close()",
        "os.remove(name)",
        "import os; os.remove(name)",
        "from pathlib import Path; Path(name).unlink()",
        "np.savetxt(name, [1])",
        "np.zeros(3).tofile(name)",
        "erase()",
        "things[0].unlink()",
        "board.cells = cells",
        "board.cells.clear()",
        "kept.clear()",
        "nested['a'].append(1)",
        "keep(5)",
        "array[0] = 5",
        "game.play((0, 0))",
        "globals()['kept'].clear()",
        "global count; count = 1",
        "life.OFFSETS = []",
        "random.random()",
    ],
)
def test_a_guarded_line_is_never_run_on_the_real_thing(hand_in, tmp_path, line):
    path = tmp_path / "game.sgf"
    path.write_text("mine")
    kept, nested, array, game = {1}, {"a": []}, np.zeros(1), go.Game(3)
    board, chance, offsets = SimpleNamespace(cells={(0, 0)}), random.getstate(), life.OFFSETS
    theirs = {"path": path, "name": str(path), "erase": path.unlink, "things": [path], "count": 0}
    theirs |= {"kept": kept, "keep": kept.add, "nested": nested, "array": array}
    theirs |= {"board": board, "game": game}
    verdict = hand_in("01-shift", WRONG.format(line), os=os, np=np, random=random, **theirs)
    assert verdict["status"] == "tried"
    assert path.read_text() == "mine"
    assert (board.cells, kept, nested, array[0], game.moves) == ({(0, 0)}, {1}, {"a": []}, 0, [])
    assert hand_in.notebook.names["count"] == 0
    assert random.getstate() == chance and life.OFFSETS is offsets


def test_a_repair_is_still_found_beside_a_guarded_board(hand_in):
    code = """
        SHOW = False

        def shift(cells, dx, dy):
            if SHOW:
                print(board.cells)
            return {(x + dx, dy - y) for x, y in cells}
    """
    assert "has a wrong sign" in hand_in("01-shift", code, board=object())["said"]


def test_decorators_and_defaults_are_not_run_again(hand_in):
    code = """
        def shift(cells, dx, dy, _=log.append("default")):
            return {(x + dx, dy - y) for x, y in cells}
    """
    log = []
    assert "has a wrong sign" in hand_in("01-shift", code, log=log)["said"]
    assert log == ["default"]


def test_data_is_copied_to_any_depth():
    original = [Counter("aab"), deque([{1}]), (np.ones(2), {"key": []})]
    made = Sandbox({}, []).copy(original)
    made[0].clear(), made[1][0].clear(), made[2][0].fill(0), made[2][1]["key"].append(1)
    assert str(original) == str([Counter("aab"), deque([{1}]), (np.ones(2), {"key": []})])


def test_a_wrapper_is_not_mistaken_for_the_function_that_it_wraps():
    notebook = Notebook(None)
    notebook.names |= {"functools": functools, "life": life, "log": []}
    notebook.run("@functools.wraps(life.step)\ndef logged(cells):\n    log.append(cells)")
    Sandbox({}, []).copy(notebook.names["logged"])(set())
    assert notebook.names["log"] == []


@pytest.mark.parametrize(
    "value", [open, np.save, life.read, set().add, np.array([print]), object()]
)
def test_what_is_not_listed_is_refused(value):
    with pytest.raises(Unsafe):
        Sandbox({}, []).copy(value)


def test_no_listed_module_or_class_can_write_a_file():
    writers = {"save", "write", "write_text", "dump", "tofile", "savefig", "unlink", "open"}
    assert not writers & sandbox.harmless_attributes()
    for module in sandbox.HARMLESS_MODULES:
        assert not writers & set(dir(__import__(module, fromlist=["_"])))
