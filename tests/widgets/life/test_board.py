from collections import Counter
from itertools import count

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlib import life
from gridlib.widgets import LifeBoard
from gridlib.widgets.life import history, own_step
from gridlib.widgets.life import model as life_model
from gridlib.widgets.life import world as life_world
from gridlib.widgets.life.view import View
from tests.widgets.life.user import click, control, frame, press, send, shown

BLINKER = {(0, 1), (1, 1), (2, 1)}
GLIDER = life.pattern("glider").cells


def test_step_back_and_reset():
    board = LifeBoard("glider")
    click(board, "Step", "Step", "Step", "Back")
    assert (board.generation, board.cells) == (2, life.advance(GLIDER, 2))
    assert shown(board) == board.cells
    assert board.status.spoken == "Back. Generation 2, 5 live cells."
    click(board, "Reset")
    assert (board.generation, board.cells) == (0, GLIDER)


def test_cells_are_copied_in_and_out():
    mine = set(BLINKER)
    board = LifeBoard(mine)
    mine.clear()
    board.cells.clear()
    assert board.cells == BLINKER
    click(board, "Step")
    board.cells = np.array([[10**6, 5]])
    assert (board.generation, board.cells, shown(board)) == (0, {(10**6, 5)}, {(10**6, 5)})
    with pytest.raises(TypeError, match="two whole numbers"):
        board.cells = [1, 2]
    assert board.cells == {(10**6, 5)}


@pytest.mark.parametrize(
    "arguments, words",
    [
        ({"cells": "glidr"}, "glider"),
        ({"rule": "B0/S"}, "edges"),
        ({"step": BLINKER}, "no brackets"),
        ({"edges": (5, 5)}, r"Edges\(5, 5\)"),
        ({"speed": 0}, "above 0"),
        ({"cells": "gosper-gun", "edges": life.Edges(9, 9)}, "does not fit"),
    ],
)
def test_bad_arguments_are_refused_by_name(arguments, words):
    with pytest.raises((TypeError, ValueError), match=words):
        LifeBoard(**arguments)


def test_a_tick_advances_once_and_none_does_after_pause():
    board = LifeBoard(GLIDER)
    click(board, "Play")
    assert frame(board)["interval"] == 100
    send(board, "tick")
    click(board, "Pause")
    send(board, "tick")
    assert board.generation == 1 and not frame(board)["interval"]


@pytest.mark.parametrize("cells, words", [({(0, 0)}, "has died"), ("block", "still life")])
def test_play_pauses_when_there_is_nothing_more_to_see(cells, words):
    board = LifeBoard(cells, speed=1000)
    click(board, "Play")
    send(board, "tick")
    assert words in board.status.text and board.generation == 1 and not frame(board)["interval"]


def test_play_pauses_before_the_memory_fills(monkeypatch):
    monkeypatch.setattr(life_model, "MAX_PLAYED", 30)
    board = LifeBoard("r-pentomino", rule="Gnarl")
    click(board, "Play")
    for _ in range(40):
        send(board, "tick")
    assert "memory" in board.status.text and 30 < board.population < 120


def test_back_undoes_a_whole_stroke_a_clear_and_a_random_fill():
    board = LifeBoard(BLINKER)
    send(board, "paint", cells=[["5", "5"]], live=True, first=True)
    send(board, "paint", cells=[["6", "5"], ["7", "5"]], live=True)
    drawn = BLINKER | {(5, 5), (6, 5), (7, 5)}
    click(board, "Clear")
    assert board.cells == set()
    click(board, "Random")
    assert board.population > 100 and shown(board) == board.cells
    click(board, "Back", "Back")
    assert board.cells == drawn
    click(board, "Back", "Back")
    assert board.cells == BLINKER and "as far back" in board.status.text


def test_history_is_bounded_in_steps_and_in_cells(monkeypatch):
    monkeypatch.setattr(history, "MAX_STEPS_BACK", 8)
    monkeypatch.setattr(history, "MAX_REMEMBERED", 30)
    for cells, kept in [(BLINKER, 8), (GLIDER, 6)]:
        board = LifeBoard(cells)
        press(board, *"n" * 20, *"b" * 20)
        assert board.generation == 20 - kept
        click(board, "Reset")
        assert board.cells == cells


def test_the_keyboard_draws_and_says_what_it_finds():
    board = LifeBoard()
    press(board, "Enter", "ArrowRight", " ", "ArrowRight", "Enter", "ArrowLeft")
    assert board.cells == {(0, 0), (1, 0), (2, 0)}
    assert board.status.spoken == "1, 0: live, 2 neighbours"
    press(board, "Enter", *["ArrowDown"] * 30, "Enter")
    assert board.cells == {(0, 0), (2, 0), (1, 30)}
    assert (1, 30) in shown(board)  # the view went with the cursor


def test_counts_wrap_on_a_torus_and_nothing_is_drawn_outside_it():
    board = LifeBoard({(0, 0)}, edges=life.Edges(5, 4), counts=True)
    send(board, "paint", cells=[["5", "0"]], live=True, first=True)
    left, top = map(int, frame(board)["origin"])
    counts = {(left + x, top + y): n for x, y, n in frame(board)["counts"]}
    assert counts == {(x, y): int((x, y) != (0, 0)) for x in (4, 0, 1) for y in (3, 0, 1)}


def test_the_menu_keeps_the_boards_rule_unless_the_pattern_needs_its_own():
    board = LifeBoard(rule="Maze")
    control(board, "Pattern").value = "replicator"
    assert "B36/S23" in frame(board)["world"]
    control(board, "Pattern").value = "glider"
    assert "Maze" in frame(board)["world"] and "That is under B3/S23" in board.status.text
    assert board.cells == GLIDER


def test_follow_keeps_a_glider_in_view():
    for follow in (False, True):
        board = LifeBoard(GLIDER)
        control(board, "Follow").value = follow
        press(board, *"n" * 80)
        assert (shown(board) == board.cells) == follow


def test_moving_the_view_switches_follow_off():
    board = LifeBoard("gosper-gun")
    control(board, "Follow").value = True
    click(board, "In", "In", "In", "In")
    assert not control(board, "Follow").value and frame(board)["size"] > 20


def test_a_large_pattern_steps_rightly_as_a_tree(monkeypatch):
    monkeypatch.setattr(life_world, "MAX_LISTED", 50)
    soup = life.soup(30, 14, seed=1)
    board = LifeBoard(soup, rule="HighLife")
    click(board, "Step", "Step", "Step", "Back")
    assert board.cells == shown(board) == life.advance(soup, 2, "HighLife")


def test_far_cells_are_exact_and_a_vast_box_is_a_small_frame():
    far = life.shift(GLIDER, 10**30, -(10**30))
    assert shown(LifeBoard(far)) == far
    board = LifeBoard(BLINKER | life.shift(BLINKER, 17_000_000, 0))
    click(board, "Step")
    assert board.population == 6 and len(shown(board)) in (2, 3, 4)
    assert len(frame(board)["bitmap"]) < 100_000


@settings(max_examples=40)
@given(st.integers(-40, 13), st.integers(-9, 9), st.integers(-400, 400), st.integers(-170, 170))
def test_zooming_leaves_the_point_under_the_pointer_in_place(zoom, steps, dx, dy):
    view = View(340)
    view.zoom = zoom
    before = view.x + dx / view.scale, view.y + dy / view.scale
    view.zoom_by(steps, dx, dy)
    assert (view.x + dx / view.scale, view.y + dy / view.scale) == before


def test_a_narrow_canvas_is_fitted_again_unless_the_learner_has_moved_it():
    board = LifeBoard("gosper-gun")
    send(board, "resize", width=300)
    size = frame(board)["size"]
    assert 36 * size < 300
    send(board, "pan", dx=5, dy=0)
    send(board, "resize", width=800)
    assert frame(board)["size"] == size


@pytest.mark.parametrize("container", [set, list, iter, lambda cells: np.array(list(cells))])
def test_the_learners_step_runs_the_board(container):
    board = LifeBoard(BLINKER, step=lambda cells: container(life.shift(cells, 1, 0)))
    click(board, "Step")
    assert board.cells == life.shift(BLINKER, 1, 0)


def test_what_a_step_prints_is_shown_even_if_it_then_fails(capsys):
    def step(cells):
        print("cells:", len(cells))
        return cells - {min(cells)}

    board = LifeBoard({(0, 0)}, step=step)
    click(board, "Step")
    assert board.status.printed == "cells: 1"
    click(board, "Step")
    assert (board.status.printed, board.status.kind) == ("cells: 0", "error")
    assert capsys.readouterr().out == ""


def raises(cells):
    return cells[0]


def endless(cells):
    while True:
        pass


def changes_its_argument(cells):
    cells.pop()
    return cells


@pytest.mark.parametrize(
    "step, kind, words",
    [
        (lambda cells: None, "info", "returns nothing yet"),
        (raises, "error", "return cells[0]"),
        (endless, "error", "so it was stopped"),
        (lambda cells: (cell for cell in count() if cell < 0), "error", "so it was stopped"),
        (lambda: set(), "error", "positional argument"),
        (changes_its_argument, "warning", "changed the set"),
        (len, "warning", "returned 3, not a set"),
        (Counter, "warning", "not a set"),
        (lambda cells: {1, 2}, "warning", "not a cell"),
        (lambda cells: {(0.5, 1)}, "warning", "(0.5, 1)"),
        (lambda cells: {(-1, 0)}, "warning", "outside the 9 by 9 torus"),
    ],
)
def test_a_faulty_step_is_explained_and_changes_nothing(step, kind, words, monkeypatch, anywhere):
    if "stopped" in words:
        monkeypatch.setattr(own_step, "MAX_SECONDS", 0.1)
    board = LifeBoard(BLINKER, step=step, edges=life.Edges(9, 9))
    click(board, "Play")
    send(board, "tick")
    assert words in board.status.text and board.status.kind == kind
    assert (board.generation, board.cells) == (0, BLINKER) and not frame(board)["interval"]
