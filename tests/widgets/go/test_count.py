"""A count can be trusted, and a real game's moves and result are never changed unannounced."""

import threading

import pytest

from gridlib import go
from gridlib.widgets import GoBoard, GoLab, RecordViewer
from gridlib.widgets.go import computer
from tests.widgets.go.user import choose, click, moves, named, press, push

# With the white stone at A2 dead, Black wins. With it alive, White would.
ENDING = go.Game.from_position(go.Position.from_diagram("O..X.XO.O./XXXXXXOOOO"), komi=0.5)
COUNTED = "(;SZ[5:3]KM[0]RU[Chinese]RE[B+3]AB[ca:cc]AW[da:dc][ab];B[];W[]TB[aa:bc]TW[ea:ec])"


def saved(lab):
    return go.parse_sgf(lab.save()[1])[0]


@pytest.fixture
def release(monkeypatch):
    """The search for dead stones lasts until this event is set."""
    event = threading.Event()
    monkeypatch.setattr(computer, "removed_stones", lambda game: event.wait(60) and {(0, 0)})
    yield event
    event.set()


@pytest.mark.parametrize("end", ["buttons", "cell", "assigned", "new rules"])
def test_no_winner_is_shown_kept_or_saved_until_the_dead_stones_are_found(end, release, folder):
    lab = GoLab(ENDING, keep="lab")
    if end == "new rules":
        lab.rules.label = "Tromp-Taylor"
    game = {"cell": lab.game, "assigned": ENDING.copy()}.get(end)
    for _ in range(2):
        game.play(go.PASS) if game else push(lab, "Pass")
    if end == "assigned":
        lab.game = game
    if end == "new rules":
        lab.rules.label = "Chinese"
        lab.komi.value = 0.5
    lab.after_cell()
    lab.keeper.save()
    said = f"{lab.controls.score.value} {lab.status.text} {lab.status.spoken} {lab.still().alt}"
    assert "Counting" in said and "wins" not in said and "leads" not in said
    assert not lab.scene.squares and saved(lab).result == ""
    assert "RE[" not in (folder / "kept/go-lab.board.json").read_text()
    release.set()
    lab.wait()
    assert "Black wins by 3.5" in lab.controls.score.value and saved(lab).result == "B+3.5"


def test_a_click_during_the_search_adds_to_what_it_finds(release):
    board = GoBoard(ENDING)
    press(board, "p", "p")
    click(board, "G1")
    assert {"A2", "G1"} <= named(board, board.dead)


def test_a_cell_that_asks_for_the_dead_stones_gets_the_true_ones():
    board = GoBoard(ENDING)
    board.game.play(go.PASS)
    board.game.play(go.PASS)
    assert board.game.result == str(board.game.score(board.dead)) == "B+3.5"
    game, board.game = board.game, 5
    assert (game.result, board.game.result) == ("B+3.5", None)


def test_the_count_is_explained_to_a_beginner():
    position = go.Position.from_diagram(".X.O./OX.O./.X.O.")
    board = GoBoard(position, counting=True, propose=False)
    assert "Komi is" in board.controls.score.value and "cross it out" in board.controls.note.text
    assert "5 points, such as A3, are nobody's" in board.controls.note.text
    click(board, "A2")
    assert "Crossed stones are dead" in board.controls.note.text
    assert (
        "3 points, such as C3, are nobody's. That region touches both" in board.controls.note.text
    )
    seki = go.Game.from_position(go.Position.from_diagram(".X.O./XXXOO"), rules="japanese")
    note = GoBoard(seki, counting=True, propose=False).controls.note.text
    assert "C2 is nobody's" in note and "2 points, such as A2, are nobody's. Japanese" in note


@pytest.mark.parametrize("opponent", [None, lambda game: "C2" if game.moves[2:] else go.PASS])
@pytest.mark.parametrize("passes", [True, False])
def test_undoing_a_stone_played_after_a_count_brings_the_count_back(opponent, passes):
    board = GoBoard(ENDING, opponent=opponent, propose=False)
    while passes and not board.game.is_over:
        push(board, "Pass")
        board.wait()
    choose(board, "count")
    click(board, "A2")
    before = board.controls.score.value
    choose(board, "play")
    click(board, "B2")
    board.wait()
    push(board, "Undo")
    assert board.mode == "count" and board.controls.score.value == before
    assert named(board, board.dead) == {"A2"}


def test_a_recount_leaves_a_records_result_and_undo_restores_its_count():
    lab = GoLab()
    lab.load("game.sgf", COUNTED.encode())
    assert "Black wins by 3<" in lab.controls.score.value
    click(lab, "A2")
    assert "White wins by 4 on this count" in lab.controls.score.value
    assert "their result, B+3, stay" in lab.controls.note.text and saved(lab).result == "B+3"
    again = GoLab()
    again.load("saved.sgf", lab.save()[1].encode())
    push(lab, "Undo")
    for board in (lab, again):
        assert named(board, board.dead) == {"A2"} and "B+3" in board.controls.details.text


@pytest.mark.parametrize("result", ["W+R", "B+T", "W+F", "B+3.5", "0", "Void"])
@pytest.mark.parametrize("ending", ["", ";B[];W[]"])
@pytest.mark.parametrize("addition", ["move", "cell", "edit", "count"])
def test_what_is_added_at_the_end_of_a_record_is_only_tried(result, ending, addition, release):
    text, lab = f"(;SZ[5]RE[{result}];B[cc];W[bb]{ending})", GoLab(propose=False)
    lab.load("game.sgf", text.encode())
    if addition == "cell":
        lab.game.play("E1", strict=False)
    else:
        choose(lab, "play" if addition == "move" else addition)
        click(lab, "C3" if addition == "count" else "E1")
    lab.after_cell()
    real, now = go.parse_sgf(text)[0].replay(), saved(lab).replay()
    assert (now.moves, now.position, now.result) == (real.moves, real.position, real.result)
    assert saved(lab).result == result and "tried afterwards" in lab.save()[1]
    assert "only a variation" in lab.controls.note.text


def test_in_a_viewer_a_tried_move_never_joins_the_record():
    viewer = RecordViewer(go.parse_sgf("(;SZ[5];B[cc])")[0], move=-1)
    click(viewer, "A1")
    press(viewer, "b", "End")
    assert moves(viewer) == "C3"
    click(viewer, "A1")
    assert len(viewer.model.tree.fork().children) == 2


@pytest.mark.parametrize("ending", [["Pass", "Pass"], ["Resign"]])
def test_finishing_a_variation_leaves_the_moves_of_a_file_that_has_no_result(ending):
    lab = GoLab(propose=False)
    lab.load("game.sgf", b"(;SZ[5];B[cc];W[bb];B[dd])")
    for button in ["Undo", *ending]:
        push(lab, button)
    assert "only a variation" in lab.controls.note.text and saved(lab).result == ""
    assert [move.point for move in saved(lab).replay().moves] == [(2, 2), (1, 1), (3, 3)]
    press(lab, "b", "End")
    push(lab, "Resign")
    assert saved(lab).result == "B+R"


@pytest.mark.parametrize("button", ["Make main", "Delete"])
def test_changing_the_players_own_line_is_announced_and_takes_the_result_with_it(button):
    lab = GoLab()
    lab.load("game.sgf", b"(;SZ[5]RE[W+R];B[cc];W[bb])")
    if button == "Make main":
        press(lab, "u")
        click(lab, "A1")
    push(lab, button)
    assert "players' own move" in lab.status.text and "their result" in lab.status.text
    assert saved(lab).result == ""
    if button == "Make main":
        press(lab, "v")
    push(lab, "Undo delete" if button == "Delete" else button)
    assert saved(lab).replay().result == "W+R" and moves(lab) == "C3 B4"
