"""Whatever replaces a Life board's cells, what was made stays within reach."""

import json
import random
from pathlib import Path

import ipywidgets
import pytest

from gridlib import life
from gridlib.widgets import LifeBoard, LifeLab, keeping
from gridlib.widgets.life import history
from tests.widgets.life.test_lab import jump, paste, upload
from tests.widgets.life.user import (
    bring_back,
    click,
    control,
    controls,
    delete,
    earlier,
    press,
    send,
)

pytestmark = pytest.mark.usefixtures("folder")
DRAWING = {(0, 0), (1, 0), (2, 0), (5, 5), (5, 6), (6, 5), (6, 6)}
# Any other control, a new one too, must list the work that it changes.
EDITING_KEYS, UNDOING = {"Enter", " "}, {"Back", "b"}
SETTINGS = {"Rule", "Edges", "width", "height"}


def paint(board, cells, live=True):
    send(board, "paint", cells=[[str(x), str(y)] for x, y in cells], live=live, first=True)


def choose(board, menu, value):
    control(board, menu).value = value


def drawings_on_disk():
    states = [json.loads(path.read_text())["state"] for path in Path("kept").glob("*.json")]
    return [life.parse(state["generation_0"]["rle"]).cells for state in states]


@pytest.mark.parametrize(
    "replace",
    [
        lambda lab: choose(lab, "Pattern", "glider"),
        lambda lab: click(lab, "Clear"),
        lambda lab: click(lab, "Random"),
        lambda lab: click(lab, "Start again"),
        lambda lab: click(lab, "Back", "Back"),
        lambda lab: setattr(lab, "cells", "acorn"),
        lambda lab: (jump(lab, "31"), paint(lab, [(9, 9)])),
        lambda lab: (press(lab, "n"), choose(lab, "Rule", "Maze")),
        lambda lab: (choose(lab, "Pattern", "blinker"), press(lab, *"n" * 20)),
    ],
)
def test_a_replaced_drawing_is_one_click_away_after_a_rerun(replace, monkeypatch):
    monkeypatch.setattr(history, "MAX_STEPS_BACK", 10)
    lab = LifeLab(keep="lab")
    for cell in DRAWING:
        paint(lab, [cell])
    replace(lab)
    lab = LifeLab(keep="lab")
    assert [entry["words"] for entry in earlier(lab)] == ["7 cells"]
    bring_back(lab)
    assert (lab.generation, lab.cells) == (0, DRAWING) and DRAWING in drawings_on_disk()


def test_an_untouched_start_menu_pattern_or_soup_is_not_listed():
    lab = LifeLab(DRAWING, keep="lab")
    click(lab, "Step", "Random", "Step", "Random", "Back", "Clear", "Start again")
    for menu, value in [("Pattern", "acorn"), ("Rule", "Maze"), ("Edges", "Box")]:
        choose(lab, menu, value)
        click(lab, "Step")
    lab = LifeLab("block", keep="lab")
    assert earlier(lab) == []


def test_a_drawing_is_listed_once_however_it_came_and_however_far_it_was_played():
    lab = LifeLab()
    paint(lab, DRAWING)
    click(lab, "Step", "Clear")
    upload(lab, "mine.rle", life.to_rle(DRAWING).encode())
    lab.cells = DRAWING
    click(lab, "Clear")
    assert len(earlier(lab)) == 1


def test_undoing_a_wipe_and_then_more_loses_nothing():
    board = LifeBoard()
    for cell in DRAWING:
        paint(board, [cell])
    paint(board, DRAWING, live=False)
    press(board, *"b" * 20)
    bring_back(board)
    assert board.cells == DRAWING


def test_a_file_of_version_1_opens_with_its_earlier_work():
    def write(name, first, now):
        state = {"generation": 4, "view": {"x": "1/2", "y": "3", "zoom": 9}, "choice": ""}
        state |= {"usual_rule": "B3/S23", "generation_0": {"rle": first}, "now": {"rle": now}}
        record = {"version": 1, "name": "a", "start": "0ce7a1d0c1a4", "board": 1, "state": state}
        Path("kept", f"life-a.board{name}.json").write_text(json.dumps(record))

    Path("kept").mkdir()
    write("-earlier", "3o!", "3o!")
    write("-earlier-2", "2o$2o!", "2o$2o!")
    for _ in range(2):
        board = LifeBoard(keep="a")
        assert sorted(entry["words"] for entry in earlier(board)) == ["3 cells", "4 cells"]
        bring_back(board)
        assert board.generation == 4
        board.close()


class Learner:
    """Does anything at all with a kept lab, and notes what must still be within reach."""

    def __init__(self, seed, has_states):
        self.rng, self.states = random.Random(seed), [1, 2] if has_states else None
        self.start, self.edges = "glider", life.Edges(12, 12) if seed % 2 else None
        self.made = set()  # every generation 0 that came from the learner's own hand
        self.wanted = set()  # those that have been replaced
        self.undone = set()  # those that Back has taken apart: a larger drawing may hold them
        self.unused = []  # the controls and keys that have not had their turn
        self.run_cell()

    def run_cell(self):
        self.lab = LifeLab(self.start, edges=self.edges, keep="lab", states=self.states)

    def restart(self):
        self.lab.close()
        keeping._keepers.clear()
        self.run_cell()

    def edit_cell(self):
        self.start = self.rng.choice(["glider", "block", "toad"])
        self.run_cell()

    def drawing(self):
        """Generation 0, whichever generation is showing."""
        first = self.lab._model.now.first
        return frozenset((first.states or dict.fromkeys(first.cells())).items())

    def some_cells(self):
        return {(self.rng.randrange(9), self.rng.randrange(9)) for _ in range(6)}

    def delete_one(self):
        if count := len(earlier(self.lab)):
            index = self.rng.randrange(count)
            state = self.lab._keeper.earlier[earlier(self.lab)[index]["key"]].state
            cells = life.parse(state["generation_0"]["rle"]).cells
            delete(self.lab, index)
            for group in (self.wanted, self.undone):
                group -= {drawing for drawing in group if dict(drawing).keys() <= cells}

    def next_control(self):
        """The label of one of the lab's buttons or menus, or a key, with a way to use it."""
        kinds = (
            ipywidgets.Button | ipywidgets.ToggleButton | ipywidgets.Dropdown | ipywidgets.IntText
        )
        found = {it.description: it for it in controls(self.lab) if isinstance(it, kinds)}
        if not self.unused:
            self.unused = [*found, *self.lab._controls.keys]
            self.rng.shuffle(self.unused)
        name = self.unused.pop()
        match widget := found.get(name):
            case ipywidgets.Button():
                return name, widget.click
            case ipywidgets.ToggleButton():
                return name, lambda: setattr(widget, "value", not widget.value)
            case ipywidgets.Dropdown():
                return name, lambda: setattr(widget, "index", self.rng.randrange(3))
            case ipywidgets.IntText():
                return name, lambda: setattr(widget, "value", 3)
        return name, lambda: name in self.lab._controls.keys and press(self.lab, name)

    def act(self, weights=(4, 2, 2, 2, 8), with_next_control=False):
        lab, rng, cells = self.lab, self.rng, self.some_cells()
        edits = [
            lambda: paint(lab, cells, live=rng.random() < 0.7),
            lambda: press(lab, "Enter"),
            lambda: (choose(lab, "Stamp", "glider"), send(lab, "stamp", cell=["4", "4"])),
        ]
        makes = [
            lambda: setattr(lab, "cells", cells),
            lambda: setattr(lab, "cells", {cell: rng.choice([1, 2]) for cell in cells}),
            lambda: paste(lab, life.picture(cells)),
            lambda: upload(lab, "a.rle", life.to_rle(cells).encode()),
        ]
        settings = [
            lambda: choose(lab, "Rule", rng.choice(["Life", "HighLife", "Maze"])),
            lambda: choose(lab, "Edges", rng.choice(["Plane", "Box", "Torus"])),
            lambda: lab.pattern.edges and choose(lab, "width", rng.choice([3, 4, 5, 12, 5000])),
        ]
        undo = [lambda: press(lab, *"b" * rng.randint(1, 4))]
        others = [
            *(lambda name=name: click(lab, name) for name in ["Clear", "Random", "Start again"]),
            lambda: click(lab, *rng.choices(["Step", "Reset", "Fit", "Rotate", "Flip"], k=2)),
            lambda: (click(lab, "Play"), send(lab, "tick"), press(lab, *rng.choice("pn2c"))),
            lambda: jump(lab, rng.choice(["0", "3"])),
            lambda: choose(lab, "Pattern", rng.choice(["blinker", "replicator"])),
            lambda: setattr(lab, "cells", "block"),
            lambda: earlier(lab) and bring_back(lab, rng.randrange(len(earlier(lab)))),
            *(self.run_cell, self.restart, self.edit_cell, self.delete_one),
        ]
        kind = rng.choices([edits, makes, settings, undo, others], weights)[0]
        action = rng.choice(kind)
        if with_next_control:
            name, action = self.next_control()
            named = [(EDITING_KEYS, edits), (SETTINGS, settings), (UNDOING, undo)]
            kind = next((kind for names, kind in named if name in names), others)
        before, was_at_start = self.drawing(), lab.generation == 0
        lab._model.view.resize(150)  # for small soups
        try:
            action()
        except ValueError as error:
            assert "outside" in str(error)  # an assignment that a small box refuses
        with lab.lock:
            lab._model.halt()  # or Jump would arrive in the middle of another action
        after = self.drawing()
        if after == before:
            return
        is_cropped = kind is settings and len(after) < len(before)
        is_edit = was_at_start and kind in (edits, settings) and not is_cropped
        if before and before in self.made and not is_edit:
            (self.undone if kind is undo else self.wanted).add(before)
        if kind in (edits, makes) or (kind is settings and before in self.made):
            self.made.add(after)

    def reachable(self):
        """Every drawing that the list gives back, on a new day."""
        self.restart()
        found = {self.drawing()}
        for entry in earlier(self.lab):
            bring_back(self.lab, [e["key"] for e in earlier(self.lab)].index(entry["key"]))
            found.add(self.drawing())
        return found


@pytest.mark.parametrize("seed", range(6))
def test_everything_that_was_made_can_still_be_reached(seed, monkeypatch):
    monkeypatch.setattr(history, "MAX_STEPS_BACK", 6)
    random.seed(seed)
    learner = Learner(seed, has_states=seed % 3 == 0)
    for _ in range(70):
        learner.act()
    learner.act(with_next_control=True)
    while learner.unused:
        learner.act(weights=(3, 1, 0, 0, 0))  # make something, which the control could lose
        learner.act(with_next_control=True)
    found = learner.reachable()
    assert len(learner.wanted) > 5 and learner.wanted <= found
    assert all(any(drawing <= whole for whole in found) for drawing in learner.undone)
    on_disk = drawings_on_disk()
    assert all(set(dict(drawing)) in on_disk for drawing in learner.wanted)
