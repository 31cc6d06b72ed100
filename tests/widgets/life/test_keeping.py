import json
import subprocess

import pytest

from gridlib import life
from gridlib.widgets import LifeBoard, LifeLab, keeping
from gridlib.widgets.life import world
from tests.widgets.life.test_lab import download, jump, upload
from tests.widgets.life.user import bring_back, click, control, deliver, frame, note, press, send

pytestmark = pytest.mark.usefixtures("folder")
GLIDER = life.pattern("glider").cells


def copy_code(board):
    button, sent = control(board, "Copy code"), []
    button.send = sent.append
    deliver(button, {"view": 1})
    return sent[0]["text"]


def test_the_drawing_rule_edges_generation_and_view_come_back_and_so_does_generation_0():
    lab = LifeLab(keep="lab")
    upload(lab, "a.rle", b"#N Mine\nx = 3, y = 3, rule = B36/S23:T9,7\nbo$2bo$3o!")
    drawn = lab.cells
    click(lab, "Step", "Step", "Step", "Out")
    send(lab, "pan", dx=33, dy=-7)
    again = LifeLab(keep="lab")
    assert again.cells == life.advance(drawn, 3, "B36/S23", life.Edges(9, 7))
    assert (again.generation, again.pattern.name) == (3, "Mine")
    assert frame(again) | {"answers": 1} == frame(lab)
    click(again, "Back")  # nothing could undo this, if it went back to the cell's start
    assert again.generation == 3
    click(again, "Reset")
    assert (again.generation, again.cells) == (0, drawn)


@pytest.mark.parametrize("cells", [set(), life.shift(GLIDER, 10**30, -(10**40)), {(-5, 10**8)}])
def test_any_cells_come_back_in_their_place(cells):
    LifeBoard("block", keep="b").cells = cells
    assert LifeBoard("block", keep="b").cells == cells


@pytest.mark.parametrize(
    "name, target, population",
    [("gosper-gun", 10**9, 166_666_713), ("acorn", 2**30, 633), ("gosper-gun", 1000, 213)],
)
def test_a_jump_comes_back(name, target, population, monkeypatch):
    monkeypatch.setattr(world, "MAX_LISTED", 100)
    lab = LifeLab(name, keep="lab")
    jump(lab, str(target))
    again = LifeLab(name, keep="lab")
    assert (again.generation, again.population) == (target, population)
    assert again._model.now.box == lab._model.now.box
    assert frame(again)["bitmap"] == frame(lab)["bitmap"]


def test_golly_reads_the_download_of_a_pattern_too_big_for_rle(bgolly, folder):
    lab = LifeLab("gosper-gun")
    jump(lab, "10^9")
    name, data = download(lab)
    (folder / name).write_bytes(data)
    command = [bgolly, "-a", "HashLife", "-m", "30", name]
    assert "30: 166,666,718" in subprocess.check_output(command, text=True)


@pytest.mark.parametrize("name, target", [("gosper-gun", "10^9"), ("glider", "2^40")])
def test_a_download_of_a_huge_or_far_pattern_reads_back_in_its_place(name, target):
    lab, other = LifeLab(name), LifeLab()
    jump(lab, target)
    upload(other, *download(lab))
    old, new = lab._model.now, other._model.now
    assert (new.box, new.population, new.source.name) == (old.box, old.population, old.source.name)
    for x, y in (old.box[:2], old.box[2:]):
        corner = x - 99, y - 99, x + 99, y + 99
        assert set(new.blocks(corner)) == set(old.blocks(corner)) != set()


def test_showing_writes_nothing_and_play_is_kept_on_pause(folder, no_threads):
    board = LifeBoard("glider", keep="b")
    send(board, "resize", width=500)
    click(board, "Play")
    send(board, "tick")
    send(board, "tick")
    assert not list(folder.iterdir())
    click(board, "Pause")
    kept = json.loads((folder / "kept/life-b.board.json").read_text())["state"]
    assert kept["generation"] == 2
    assert life.parse(kept["now"]["rle"]).cells == life.advance(GLIDER, 2)


@pytest.mark.parametrize(
    "edit", [{"cells": "block"}, {"rule": "Maze"}, {"edges": life.Edges(9, 9)}]
)
def test_an_edited_cell_starts_afresh(edit):
    old = LifeBoard("glider", keep="b")
    send(old, "paint", cells=[["7", "7"]], live=True, first=True)
    press(old, "n")
    board = LifeBoard(**{"cells": "glider", "keep": "b"} | edit)
    assert board.generation == 0 and (7, 7) not in board.cells
    bring_back(board)
    assert board.cells == GLIDER | {(7, 7)} and "Life B3/S23 · endless" in frame(board)["world"]


def test_a_kept_file_with_spoilt_cells_is_set_aside(folder):
    press(LifeBoard("glider", keep="b"), "n")
    keeping.save_all()
    path = folder / "kept/life-b.board.json"
    path.write_text(path.read_text().replace("o!", "?!"))
    board = LifeBoard("glider", keep="b")
    assert board.cells == GLIDER and "life-b.board-damaged.json" in note(board)


@pytest.mark.parametrize(
    "cells", [set(), GLIDER, life.soup(9, 9, seed=1), life.soup(30, 30, seed=1)]
)
def test_the_code_makes_the_same_world(cells):
    names = {"life": life}
    code = copy_code(LifeBoard(cells, rule="Seeds", edges=life.Edges(40, 30, wrap=False)))
    exec(code, names)
    assert (names["cells"], names["rule"]) == (cells, "B2/S")
    assert names["edges"] == life.Edges(40, 30, wrap=False)
    assert max(map(len, code.splitlines())) < 80
