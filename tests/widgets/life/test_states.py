"""Life boards whose cells have states."""

import enum
from collections import Counter

import pytest

from gridlib import life
from gridlib.widgets import LifeBoard, LifeLab
from tests.widgets.life.test_keeping import copy_code
from tests.widgets.life.test_lab import download, jump, upload
from tests.widgets.life.test_nothing_is_lost import paint
from tests.widgets.life.user import bring_back, click, control, earlier, frame, press, shown

pytestmark = pytest.mark.usefixtures("folder")
PAIR = {(0, 0): "on", (1, 0): "on"}
NEXT = dict.fromkeys(PAIR, "dying") | {(x, y): "on" for x in (0, 1) for y in (-1, 1)}


def brain(cells):
    on = [cell for cell, state in cells.items() if state == "on"]
    counts = Counter(near for cell in on for near in life.neighbors(cell))
    born = {cell: "on" for cell, count in counts.items() if count == 2 and cell not in cells}
    return born | dict.fromkeys(on, "dying")


def key(board):
    return {layer["name"]: layer["shape"] for layer in frame(board)["layers"]}


def test_brians_brain_runs_and_each_state_has_its_own_shape():
    board = LifeBoard(PAIR, step=brain)
    click(board, "Step")
    assert board.cells == NEXT and key(board) == {"dying": "disc", "on": "square"}
    assert shown(board, layer=1) == set(PAIR) and shown(board) == set(NEXT)
    assert "2 cells in state dying (orange disc)" in board.still().alt
    click(board, "Step", "Back")
    assert board.cells == NEXT
    click(board, "Reset")
    assert board.cells == PAIR and list(key(board)) == ["on", "dying"]


def test_each_state_can_be_painted_repainted_and_erased():
    board = LifeBoard(states=range(1, 9))
    for number in range(1, 9):
        press(board, str(number))
        paint(board, [(number, 0)])
    assert board.cells == {(n, 0): n for n in range(1, 9)} and len(set(key(board).values())) == 8
    press(board, "3", "ArrowRight")
    assert board.status.spoken == "1, 0: state 1, 1 neighbour"
    press(board, "Enter")
    assert board.cells[1, 0] == 3
    press(board, "Enter")
    assert (1, 0) not in board.cells
    press(board, "b", "b")
    assert board.cells[1, 0] == 1


def test_a_board_that_starts_with_states_always_gives_its_step_a_dict():
    board = LifeBoard({}, step=brain, states=["on", "dying"])
    assert list(key(board)) == ["on", "dying"]  # so the first that is named is in hand
    for fill, states in [
        (lambda: click(board, "Random"), {"on", "dying"}),
        (lambda: click(board, "Clear"), set()),
        (lambda: setattr(control(board, "Pattern"), "value", "glider"), {"on"}),
        (lambda: setattr(board, "cells", {(0, 0)}), {"on"}),
    ]:
        fill()
        assert set(board.cells.values()) == states
        click(board, "Step")
        assert board.status.kind == "info"


@pytest.mark.parametrize(
    "states, far",
    [((1, 2), 0), (("red", 'a "b"\nç'), 0), ((True, (1, (2, 3))), 0), ((-1, 0.5), 10**20)],
)
def test_states_are_kept_listed_downloaded_and_copied(states, far):
    cells = {(far + x, y): states[x * y % 2] for x, y in life.pattern("acorn").cells}
    lab = LifeLab(keep="lab")
    lab.cells = cells
    click(lab, "Step")
    later, looks = lab.cells, key(lab)
    lab = LifeLab(keep="lab")
    assert (lab.cells, key(lab)) == (later, looks)
    click(lab, "Clear")
    lab = LifeLab(keep="lab")
    assert earlier(lab)[0]["words"] == "7 cells, 2 states"
    bring_back(lab)
    assert lab.cells == cells
    names, other = {}, LifeLab()
    exec(copy_code(lab), names)
    upload(other, *download(lab))
    assert names["cells"] == other.cells == LifeBoard(lab.pattern).cells == cells
    assert "gridlib" not in other.status.text


def test_a_file_whose_cells_no_longer_match_its_states_is_refused():
    name, data = download(LifeLab({(0, 0): 1, (1, 0): 2}))
    lab = LifeLab()
    upload(lab, name, data.replace(b"2o!", b"3o!"))
    assert "a state for each live cell" in lab.status.text and lab.population == 0


def test_with_no_step_a_newborn_takes_the_commonest_state_around_it():
    lab = LifeLab({(0, 1): 2, (1, 1): 1, (2, 1): 2})
    control(lab, "Edges").value = "Torus"
    jump(lab, "3")
    assert lab.cells == {(47, 18): 2, (47, 19): 1, (47, 20): 2}


def test_a_change_of_state_alone_is_no_still_life():
    board = LifeBoard({(0, 0): 1}, step=lambda cells: {(0, 0): 3 - cells[0, 0]})
    click(board, "Step")
    assert "still life" not in board.status.text and board.cells == {(0, 0): 2}


@pytest.mark.parametrize(
    "step, words",
    [
        (set, "not a dict from each"),
        (lambda cells: cells.update(NEXT) or cells, "changed the dict"),
        (lambda cells: {(x, 0): x for x in range(1, 10)}, "At most eight"),
        (lambda cells: {(0, 0): [1]}, "a number or a word"),
        (lambda cells: {(0, 0): enum.Enum("State", "ON").ON}, "a number or a word"),
        (lambda cells: {"on": (0, 0)}, "not a cell"),
    ],
)
def test_a_faulty_step_is_explained_and_changes_nothing(step, words):
    board = LifeBoard(PAIR, step=step)
    click(board, "Step")
    assert words in board.status.text and (board.generation, board.cells) == (0, PAIR)


def test_too_many_states_are_refused_and_an_empty_dict_is_an_empty_board():
    board = LifeBoard({})
    with pytest.raises(ValueError, match="At most eight"):
        board.cells = {(x, 0): x for x in range(1, 10)}
    assert board.cells == set()
