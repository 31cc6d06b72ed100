import asyncio
import copy
import gc
import itertools
import random
import weakref

import ipywidgets
import networkx as nx
import pytest

from gridlib import go
from gridlib.widgets import GoBoard, GoLab, PuzzleBoard
from gridlib.widgets.go.view import PANEL_DELAY
from tests.go.play import state
from tests.widgets.go.user import (
    bring_back,
    choose,
    click,
    is_visible,
    moves,
    named,
    press,
    push,
    send,
    slide,
    slider,
)

KO = go.Position.from_diagram("O.O../XO.../...../...../.....")
SPLIT = go.Position.from_diagram("XX.X./...../..O../...../....X")
FINISHED = go.Position.from_diagram(".X.O./OX.O./.X.O./.X.O./.X.O.")


def test_a_clicked_stone_reaches_the_page_before_the_words_about_it(monkeypatch):
    board, sent = GoBoard(KO), []
    monkeypatch.setattr(ipywidgets.Widget, "_send", lambda _, m, **__: sent.append(m["state"]))

    async def play():
        click(board, "B5", "E1")
        assert [list(state) for state in sent if "disabled" not in state] == [["scene"]] * 2
        await asyncio.sleep(2 * PANEL_DELAY)

    asyncio.run(play())
    page = {name: value for state in sent for name, value in state.items()}
    assert page["shown"]["move"] == 2 and page["spoken"] == "White played E1. Black to play."


def test_a_capture_is_shown_told_and_undone():
    board = GoBoard(KO)
    click(board, "B5")
    assert board.view.scene["stones"][:5] == "01200"
    assert board.status.text == "Black played B5 and captured 1 stone."
    assert "1 prisoner<" in board.controls.cards.value
    press(board, "u")
    assert board.position == KO and slider(board) == (0, 1)
    press(board, "r")
    assert board.game.prisoners[go.BLACK] == 1


@pytest.mark.parametrize(("point", "why"), [("A5", "ko"), ("C5", "occupied")])
def test_an_illegal_click_is_explained_and_crossed(point, why):
    board = GoBoard(KO)
    click(board, "B5", point)
    assert why in board.status.text and board.status.kind == "warning"
    assert named(board, [board.scene.refused]) == {point} and len(board.game.moves) == 1


def test_a_click_meant_for_an_earlier_board_is_dropped():
    board = GoBoard(19)
    old = board.view.board["id"]
    board.sizes.label = "9 × 9"
    send(board, point=3, board=old)
    assert board.position == go.Position.empty(9)


def test_boards_made_from_one_game_are_independent():
    game = go.Game(5)
    first, second = GoBoard(game), GoBoard(game)
    click(first, "C3")
    assert len(first.game.moves) == 1 and game.moves == second.game.moves == []


def test_what_a_cell_does_to_the_game_enters_the_tree_as_a_click_would():
    lab = GoLab(5)
    game = lab.game
    game.play("A5")
    lab.after_cell()
    assert lab.view.scene["stones"][0] == "1"
    game.undo()
    assert game.future == [(go.BLACK, (0, 0))]
    game.play("B5")
    game.komi = 2
    game.set_up(game.position.with_stones({"E1": go.WHITE}))
    game.play(go.RESIGN)
    assert lab.save()[1].replace("\n", "").endswith("RE[B+R](;B[ba];AW[ee]PL[W]XR[B+R])(;B[aa]))")
    game.undo()
    game.undo()
    game.redo()
    press(lab, "Home", "v")
    assert moves(lab) == "A5" and lab.game is game and game.komi == 2
    with pytest.raises(AttributeError, match="Assign a whole Game"):
        game.moves = []


@pytest.mark.parametrize("make_copy", [lambda game: game.copy(), copy.copy, copy.deepcopy])
def test_a_copy_of_a_boards_game_is_a_plain_game(make_copy):
    board = GoBoard(5)
    click(board, "C3")
    game = make_copy(board.game)
    game.play("B2")
    assert type(game) is go.Game and len(game.moves) == 2 and moves(board) == "C3"


def test_a_cell_plays_both_colours_before_the_bot_answers():
    board = GoBoard(5, opponent=lambda game: "E1")
    send(board, shown=True)
    for point in ["A5", "B5", "C5"]:
        board.game.play(point)
        assert board.model.computer.task is None
    board.wait()
    assert moves(board) == "A5 B5 C5 E1" and board.view.scene["stones"][:3] == "121"


@pytest.mark.parametrize("seed", range(8))
def test_a_boards_game_behaves_as_a_plain_game(seed):
    rng, ours, plain = random.Random(seed), GoBoard(3, propose=False).game, go.Game(3)
    for _ in range(120):
        point = rng.choice([*plain.position.graph, go.PASS, go.PASS, go.PASS])
        name, *arguments = rng.choice([("play", point)] * 3 + [("undo",)])
        outcomes = []
        for game in (ours, plain):
            try:
                outcomes.append(getattr(game, name)(*arguments))
            except go.IllegalMove as error:
                outcomes.append(str(error))
        assert outcomes[0] == outcomes[1]
        assert (state(ours), ours.result) == (state(plain), plain.result)


def test_one_pass_does_not_end_a_game_that_was_resumed():
    board = GoBoard(5, propose=False)
    press(board, "p", "p")
    choose(board, "play")
    press(board, "p", "Home", "End")
    assert moves(board) == "pass pass pass" and not board.game.is_over


@pytest.mark.parametrize("start", [500, (2, 100_000), nx.path_graph(3000)])
def test_a_huge_board_is_refused_before_it_is_built(start, monkeypatch):
    board = GoBoard(5)
    monkeypatch.setattr("gridlib.go.board._numbered", None)
    for give in (GoBoard, lambda start: setattr(board, "game", start)):
        with pytest.raises(ValueError, match="at most 2,704 points"):
            give(start)


def test_a_board_too_long_for_sgf_is_played_and_kept(folder):
    board = GoBoard((2, 60), keep="long")
    board.click((1, 59))
    assert GoBoard((2, 60), keep="long").position.stones(go.BLACK) == {(1, 59)}


def test_editing_sets_up_any_position_and_can_be_undone():
    board = GoBoard(3, edit=True)
    click(board, "A2", "B3", "C1", "C1")
    board.controls.brush.value = go.WHITE
    click(board, "A3")
    assert board.position == go.Position.from_diagram("OX./X../...")
    assert "no liberty" in board.controls.note.text
    press(board, "u", "u", "r")
    board.controls.turn.value = go.WHITE
    board.controls.modes.value = "play"
    click(board, "C1")
    assert board.position == go.Position.from_diagram(".X./X../..O")


def test_components_keep_their_letters_until_they_merge():
    board = GoBoard(SPLIT, overlay="graph")
    click(board, "C5")
    letters = {group["letter"]: len(group["points"]) for group in board.view.scene["groups"]}
    assert letters == {"a": 4, "c": 1, "d": 1}
    assert (
        board.controls.note.text
        == "Black has 2 components and White has 1. Just merged: a and b, now a."
    )


def test_liberties_and_atari():
    board = GoBoard(KO, overlay="liberties")
    assert board.scene.labels == {(0, 0): "1", (0, 2): "3", (1, 0): "1", (1, 1): "3"}
    board.controls.menu.value = "atari"
    assert named(board, board.scene.marks) == {"A5", "B5", "A4", "A3"}


def test_the_learners_groups_colour_the_board_even_when_wrong():
    board = GoBoard(SPLIT, groups=lambda position, color: [list(position.stones(color))])
    assert sorted(map(len, board.scene.groups.values())) == [1, 4]


def endless(position, color):
    while True:
        pass


@pytest.mark.parametrize(
    ("groups", "words", "kind"),
    [
        (lambda position, color: None, "returns nothing yet", "info"),
        (lambda position, color: 1 / 0, "ZeroDivisionError", "error"),
        (lambda position: [], "TypeError", "error"),
        (lambda position, color: 7, "It returned 7", "warning"),
        (lambda position, color: position.stones(color), "not a point", "warning"),
        (lambda position, color: [{(9, 9)}], "not a point", "warning"),
        (lambda position, color: itertools.repeat({(0, 0)}), "far more", "warning"),
        (endless, "still running", "error"),
    ],
)
def test_a_faulty_groups_is_explained_and_play_goes_on(groups, words, kind):
    board = GoBoard(SPLIT, groups=groups)
    click(board, "C5")
    assert words in board.status.text and board.status.kind == kind
    assert board.position["C5"] == go.BLACK and not board.scene.groups


def test_two_passes_start_the_count_and_play_can_resume():
    board = GoBoard(FINISHED, propose=False)
    press(board, "p", "p")
    assert board.mode == "count" and "White wins by 13.5" in board.controls.score.value
    click(board, "A4")
    assert named(board, board.dead) == {"A4"} and board.scene.dead == {(1, 0)}
    assert "White wins by 7.5" in board.controls.score.value
    board.controls.modes.value = "play"
    click(board, "A5")
    assert len(board.game.moves) == 3 and not board.dead


def test_any_graph_is_played_on_the_same_board():
    board = GoBoard(nx.Graph([("hub", "east"), ("hub", 0), ("east", "far")]))
    click(board, "hub", "east", "far")
    assert board.game.prisoners[go.BLACK] == 1
    click(board, "east")
    assert "ko" in board.status.text
    press(board, "p")
    click(board, 0)
    assert board.view.scene["last"] == [2]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"overlay": "liberty"}, "'liberties'"),
        ({"opponent": "grandmaster"}, "greedy"),
        ({"opponent": (3, 3)}, "don't call it"),
        ({"groups": []}, "don't call it"),
        ({"human": "white"}, "go.WHITE"),
        ({"start": 100}, "at most 2,704 points"),
    ],
)
def test_bad_arguments_are_named(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        GoBoard(**options)


def test_no_order_of_controls_breaks_the_board():
    rng, board = random.Random(0), GoBoard(3, propose=False)
    actions = [lambda: click(board, rng.choice(list(board.position.graph)))] * 6 + [
        lambda: press(board, rng.choice("ppuur")),
        lambda: setattr(board.controls.modes, "index", rng.choice([0, 0, 1, 2])),
        lambda: setattr(board.controls.menu, "index", rng.randrange(5)),
        lambda: slide(board, rng.randint(0, slider(board)[1])),
        lambda: board.keeper.earlier and bring_back(board),
        lambda: rng.random() < 0.2 and push(board, "New game"),
    ]
    for _ in range(1500):
        rng.choice(actions)()
        assert board.status.kind != "error", board.status.text
        assert board.scene.position == board.position
        assert slider(board)[0] == board.model.tree.node.number


def test_undone_moves_stay_as_a_branch_and_only_then_does_the_tree_show():
    board = GoBoard(5)
    click(board, "A1", "B2")
    press(board, "u", "u")
    assert "tree" not in board.controls.branches.shown and not is_visible(board.controls.pruning)
    click(board, "C3", "D4")
    press(board, "u", "u")
    assert board.scene.branches == {(4, 0): "1", (2, 2): "2"}
    press(board, "r", "r")
    assert moves(board) == "C3 D4"
    nodes = {name: key for key, _, _, _, name, _ in board.controls.branches.shown["tree"]["nodes"]}
    board.controls.branches._handle_custom_msg({"go": nodes["2. White B2"]}, [])
    assert moves(board) == "A1 B2"


def test_a_line_is_made_main_deleted_and_brought_back():
    lab = GoLab(5)
    click(lab, "A1", "B2")
    press(lab, "u")
    click(lab, "C3")
    lab.controls.promote_button.click()
    assert "(;W[cc])(;W[bd])" in lab.save()[1]
    lab.controls.delete_button.click()
    assert moves(lab) == "A1" and "W[cc]" not in lab.save()[1]
    lab.controls.restore_button.click()
    assert moves(lab) == "A1 C3" and "(;W[cc])(;W[bd])" in lab.save()[1]


def test_undo_stops_at_the_set_up_in_play_and_takes_back_one_edit_in_edit():
    board = GoBoard(5, edit=True)
    click(board, "A5", "B5", "C5")
    choose(board, "play")
    click(board, "A1", "B1", "C1", "D1", "E1", "E2")
    press(board, *"uuuuuuu")
    assert named(board, board.position.stones(go.BLACK)) == {"A5", "B5", "C5"}
    assert "choose Edit" in board.status.text and len(board.game.future) == 6
    choose(board, "edit")
    press(board, "u")
    assert named(board, board.position.stones(go.BLACK)) == {"A5", "B5"}
    press(board, "r", "End")
    assert board.position["C5"] == go.BLACK
    press(board, "b", "End")
    assert moves(board) == "A1 B1 C1 D1 E1 E2"


def test_after_clearing_no_prisoner_or_old_position_is_held_against_a_move():
    board = GoBoard(KO)
    click(board, "B5")
    choose(board, "edit")
    board.controls.clear_button.click()
    choose(board, "play")
    assert board.game.prisoners == {go.BLACK: 0, go.WHITE: 0} and board.game.moves == []
    choose(board, "edit")
    press(board, "u")
    assert moves(board) == "B5" and not board.model.tree.node.children


def no_captures(position, point, color):
    print("playing", position.name(point))
    if point == (0, 4):
        raise go.IllegalMove("Not in my corner.")
    return position.with_stones({point: color}), []


def test_the_learners_play_decides_every_move_right_or_wrong(anywhere):
    lab = GoLab(KO, play=no_captures)
    click(lab, "B5", "B5")  # the second lands on the first
    assert lab.position.diagram().splitlines()[0] == "O O O . ." and moves(lab) == "B5 B5"
    assert lab.status.printed == "playing B5"
    click(lab, "E5")
    assert "Not in my corner." in lab.status.text and lab.scene.refused == (0, 4)
    assert go.parse_sgf(lab.save()[1])[0].replay().position == lab.position
    press(lab, "u")
    assert lab.position.diagram().splitlines()[0] == "O X O . ."


def test_a_right_play_takes_prisoners_and_may_retake_a_ko():
    def play(position, point, color):
        game = go.Game.from_position(position, color)
        captured = game.play(point)
        return game.position, captured

    board = GoBoard(KO, play=play)
    click(board, "B5", "A5")
    assert board.position == KO and board.game.prisoners == {go.BLACK: 1, go.WHITE: 1}


@pytest.mark.parametrize(
    ("play", "words"),
    [
        (lambda position, point, color: None, "returns nothing yet"),
        (lambda position, point, color: position, "only the position"),
        (lambda position, point, color: (position, 3), "captured stones are 3"),
        (lambda position, point, color: (go.Position.empty(2), []), "another board"),
        (lambda position, point, color: int("x"), "ValueError"),
        (lambda position, point, color: input(), "input()"),
    ],
)
def test_a_faulty_play_is_explained_and_changes_nothing(play, words):
    board = GoBoard(KO, play=play)
    click(board, "B5")
    assert words in board.status.text and board.position == KO


def test_tromp_taylor_takes_no_stone_off():
    board = GoBoard(go.Game.from_position(FINISHED, rules="tromp-taylor"))
    press(board, "p", "p")
    board.wait()
    click(board, "A4")
    assert not board.dead and "Tromp-Taylor" in board.status.text
    assert "White wins by 13.5" in board.controls.score.value


@pytest.mark.parametrize("kind", [GoBoard, GoLab, PuzzleBoard])
def test_a_closed_board_can_be_read_and_is_freed(kind):
    before = set(ipywidgets.widgets.widget._instances)
    board = kind()
    click(board, "A1")
    board.close()
    if kind is not PuzzleBoard:
        assert moves(board) == "A1" and board.game.score(board.dead).margin == 73.5
    gone = weakref.ref(board)
    del board
    gc.collect()
    assert gone() is None and set(ipywidgets.widgets.widget._instances) <= before
