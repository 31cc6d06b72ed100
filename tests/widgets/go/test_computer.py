import sys
import threading

import networkx as nx
import pytest

from gridlib import bots, go
from gridlib.widgets import GoBoard
from gridlib.widgets.go import computer
from tests.widgets.go.user import click, is_visible, named, press, push, send, slide


def first_point(game):
    return game.legal_moves()[0]


class Held:
    """A bot that thinks until it is let go."""

    def __init__(self):
        self.started, self.release = threading.Event(), threading.Event()

    def __call__(self, game):
        self.thread = threading.current_thread()
        self.started.set()
        self.release.wait(60)
        return "A1"

    def finish(self):
        self.release.set()
        self.thread.join(60)


def test_the_bot_answers_and_undo_returns_to_the_players_turn(anywhere):
    board = GoBoard(5, opponent=first_point)
    click(board, "C3")
    board.wait()
    assert board.position["A5"] == go.WHITE
    assert board.status.spoken == "White played A5. Black to play."
    press(board, "u")
    assert board.game.moves == []
    press(board, "r")
    assert len(board.game.moves) == 2


def test_the_bot_opens_only_once_someone_is_looking():
    board = GoBoard(5, opponent=first_point, human=go.WHITE)
    board.wait()
    assert board.game.moves == []
    send(board, shown=True)
    board.wait()
    assert board.position["A5"] == go.BLACK


def test_looking_back_at_the_bots_turn_erases_nothing():
    board = GoBoard(5, opponent=first_point)
    click(board, "C3")
    board.wait()
    slide(board, 1)
    board.wait()
    assert len(board.game.future) == 1 and is_visible(board.controls.move_button)
    board.controls.move_button.click()
    board.wait()
    assert len(board.game.moves) == 2


@pytest.mark.parametrize(
    "interruption",
    [
        lambda board: press(board, "u"),
        lambda board: push(board, "New game"),
        lambda board: slide(board, 0),
        lambda board: setattr(board.controls.modes, "value", "edit"),
        lambda board: setattr(board.controls.level, "value", ""),
        lambda board: setattr(board.controls.human, "value", go.WHITE),
        lambda board: board.controls.resign_button.click(),
        lambda board: board.game.play("E5"),
    ],
)
def test_a_stale_move_never_lands(interruption):
    bot = Held()
    board = GoBoard(5, opponent=bot)
    click(board, "C3")
    assert bot.started.wait(60) and "thinking" in board.controls.cards.value
    click(board, "D4")
    assert board.status.text == "It is White's turn." and len(board.game.moves) == 1
    interruption(board)
    bot.finish()
    assert board.position["A1"] == go.EMPTY and "thinking" not in board.controls.cards.value


def endless(game):
    while True:
        pass


def meddling(game):
    game.undo()
    return "C3"


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda game: None, "returns no move yet"),
        (lambda game: [][0], "IndexError"),
        (lambda game: game.legal_moves(), "not a point"),
        (meddling, "occupied"),
        (endless, "still running"),
    ],
)
def test_a_faulty_bot_is_explained_and_the_player_may_move_for_it(bot, words, monkeypatch):
    monkeypatch.setattr(computer, "MAX_SECONDS", 0.3)
    board = GoBoard(5, opponent=bot)
    click(board, "C3")
    board.wait()
    assert words in board.status.text and len(board.game.moves) == 1
    click(board, "D4")
    assert board.position["D4"] == go.WHITE


def test_a_resignation_can_be_taken_back():
    board = GoBoard(5, opponent=lambda game: go.RESIGN)
    click(board, "C3")
    board.wait()
    assert board.status.text == "White resigned, so Black wins."
    press(board, "u")
    assert not board.game.is_over and board.game.moves == []


def test_the_first_compilation_is_announced(monkeypatch):
    bot = Held()
    monkeypatch.setattr(bots, "is_compiled", lambda: False)
    monkeypatch.setitem(bots.LEVELS, "strong", bot)
    board = GoBoard(5, opponent="strong")
    click(board, "C3")
    assert bot.started.wait(60) and "compiled" in board.controls.note.text
    bot.finish()
    assert board.controls.note.text == ""


def test_hints_and_overlays_are_labelled_as_estimates():
    board = GoBoard(3, opponent="random")
    press(board, "h")
    board.wait()
    assert named(board, board.scene.marks) == {"B2"} and "estimate" in board.controls.note.text
    board.controls.menu.value = "candidates"
    board.wait()
    assert board.scene.labels[1, 1].endswith("%") and "An estimate" in board.controls.note.text
    board.controls.menu.value = "ownership"
    assert board.scene.squares[1, 1] > 0 and "An estimate" in board.controls.note.text


def test_dead_stones_are_proposed_and_can_be_overruled():
    board = GoBoard(go.Position.from_diagram("O..X.XO.O./XXXXXXOOOO"), counting=True)
    send(board, shown=True)
    board.wait()
    assert named(board, board.dead) == {"A2"} and "estimates" in board.controls.note.text
    click(board, "A2")
    board.wait()
    assert board.dead == set()


def test_menus_offer_only_the_opponents_that_can_play(monkeypatch):
    def offered(board):
        return [label for label, _ in board.controls.level.options]

    plain = ["Nobody", "Random", "Greedy", "Monte Carlo", "Tree search"]
    board = GoBoard(nx.cycle_graph(6), opponent="strong")
    assert offered(board) == plain and "needs a rectangular board" in board.status.text
    click(board, 0)
    board.wait()
    assert len(board.game.moves) == 2
    assert offered(GoBoard(5, opponent="random")) == [*plain, "Casual", "Careful", "Strong"]
    monkeypatch.setitem(sys.modules, "numba", None)
    board = GoBoard(5, opponent="casual")
    assert offered(board) == plain and "needs numba" in board.status.text


@pytest.mark.parametrize("has_numba", [True, False])
@pytest.mark.parametrize("to_play", [go.BLACK, go.WHITE])
@pytest.mark.parametrize("rules", ["japanese", "chinese"])
def test_the_hint_for_a_finished_game_is_to_pass(rules, to_play, has_numba, monkeypatch):
    if not has_numba:
        monkeypatch.setitem(sys.modules, "numba", None)
    walls = go.Position.from_diagram("/".join([".X.XO.O", "XXXXOOO"] * 3 + [".X.XO.O"]))
    walls = walls.with_stones({"B2": go.EMPTY, "A2": go.EMPTY})
    board = GoBoard(go.Game.from_position(walls, to_play, rules, komi=0.5))
    press(board, "h")
    board.wait()
    assert board.controls.note.text.startswith("Hint: pass.") and not board.scene.marks


def test_undo_never_leaves_the_player_with_the_bots_stones():
    board = GoBoard(5, opponent=first_point, human=go.WHITE)
    send(board, shown=True)
    board.wait()
    click(board, "C3")
    board.wait()
    press(board, "u", "u", "u")
    assert len(board.game.moves) == 1 and "no move to undo" in board.status.text
    slide(board, 0)
    click(board, "E1")
    assert board.game.moves == [] and "Computer's move" in board.status.text


def test_a_resigned_game_is_resumed():
    board = GoBoard(5, opponent=first_point)
    board.controls.resign_button.click()
    click(board, "C3")
    assert "over" in board.status.text and is_visible(board.controls.resume_button)
    board.controls.resume_button.click()
    click(board, "C3")
    board.wait()
    assert len(board.game.moves) == 2 and not board.game.is_over


def test_what_a_bot_prints_is_shown(anywhere):
    board = GoBoard(5, opponent=lambda game: print("hmm") or "A1")
    click(board, "C3")
    board.wait()
    assert board.status.printed == "hmm"


@pytest.mark.parametrize("to_play", [go.BLACK, go.WHITE])
def test_following_hints_in_a_finished_game_with_dead_stones_costs_nothing(to_play):
    rows = (
        "........./...XXX.XX/..OXO.XXO/..XOOOOOO/..XXOOX../..XXXOXO./..XXOOO../...XXO.../...XOO..."
    )
    start = go.Game.from_position(go.Position.from_diagram(rows), to_play, "japanese")
    board = GoBoard(start)
    while not board.game.is_over:
        press(board, "h")
        board.wait()
        board.click(board.model.computer.answers["hint"])
    board.wait()
    before = start.score(bots.dead_stones(start.position)).margin
    assert board.game.score(board.dead).margin == before and len(board.game.moves) == 2
