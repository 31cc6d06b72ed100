import ast

import pytest

from gridlib import go
from gridlib.widgets import GoLab, RecordViewer
from gridlib.widgets.go.writing import as_python
from tests.widgets.go.user import (
    bring_back,
    choose,
    click,
    comment,
    is_visible,
    moves,
    press,
    slide,
    slider,
)

BRANCHING = (
    b"(;SZ[5]PB[<b>Kuro</b>]PW[Bo]KM[0.5]XY[kept];B[cc]C[<i>Middle</i>]TR[aa]"
    b"(;W[bb];B[dd])(;W[db]C[Other];B[bd];W[aa]))"
)


def viewer(text=BRANCHING, move=0):
    return RecordViewer(go.parse_sgf(text)[0], move)


def test_keys_and_slider_step_through_a_record():
    board = viewer()
    press(board, "ArrowLeft", "ArrowRight")
    assert moves(board) == "C3" and board.scene.symbols == {(0, 0): "triangle"}
    press(board, "End", "ArrowRight")
    assert moves(board) == "C3 B4 D2"
    slide(board, 2)
    assert moves(board) == "C3 B4"


@pytest.mark.parametrize(
    "follow",
    [
        lambda board: click(board, "D4"),
        lambda board: press(board, "ArrowDown"),
    ],
)
def test_a_variation_is_followed_and_left(follow):
    board = viewer(move=1)
    follow(board)
    assert board.controls.branches.shown["comment"]["text"] == "Other" and slider(board)[1] == 4
    press(board, "End")
    assert moves(board) == "C3 D4 B2 A5"
    board.controls.main_button.click()
    assert moves(board) == "C3" and slider(board)[1] == 3


def test_tried_moves_are_a_variation_and_leave_the_record_alone():
    [record] = go.parse_sgf(BRANCHING)
    board, before = RecordViewer(record, 1), go.to_sgf(record)
    click(board, "A1", "B1", "C1")
    press(board, "ArrowLeft")
    assert moves(board) == "C3 A1 B1"
    press(board, "ArrowRight")
    assert moves(board) == "C3 A1 B1 C1"
    press(board, "b")
    assert moves(board) == "C3" and go.to_sgf(record) == before


def test_names_are_text():
    board = viewer(move=1)
    assert (
        "<b>Kuro" not in board.controls.cards.value
        and "&lt;b&gt;Kuro" in board.controls.cards.value
    )


@pytest.mark.parametrize(
    ("text", "words"), [("(;SZ[9];B[cc];W[cc])", "move 2"), ("(;SZ[9];B[cc];W[d", "cut short")]
)
def test_a_faulty_record_is_shown_up_to_its_fault(text, words):
    board = viewer(text, move=-1)
    assert moves(board) == "C7" and words in board.status.text


def test_a_move_past_the_end_is_refused():
    with pytest.raises(ValueError, match="has 3 moves"):
        viewer(move=4)


def test_the_lab_starts_any_size_and_handicap():
    lab = GoLab()
    lab.rows.value = 13
    lab.handicap.value = 3
    assert len(lab.position.stones(go.BLACK)) == 3 and lab.komi.value == 0.5
    lab.cols.value = 5
    assert lab.position == go.Position.empty((13, 5)) and "no places" in lab.status.text
    assert (lab.handicap.value, lab.komi.value) == (0, 7.5)
    lab.rows.value = "Torus"
    assert lab.position.shape is None and not is_visible(lab.cols)
    with pytest.raises(ValueError, match="rectangular"):
        lab.save()


def test_new_rules_and_komi_keep_the_moves():
    lab = GoLab(5)
    click(lab, "A2", "A1", "B1", "C3")
    press(lab, "u")
    lab.rules.label = "Japanese"
    assert (lab.game.rules.name, lab.game.komi) == ("japanese", 6.5)
    lab.komi.value = 2
    assert moves(lab) == "A2 A1 B1" and len(lab.game.future) == 1
    assert lab.game.score().items[go.WHITE]["komi"] == 2 and lab.game.prisoners[go.BLACK] == 1


def test_an_opened_record_is_saved_whole_and_the_old_game_is_kept():
    lab = GoLab(opponent="random")
    lab.game = go.Position.from_diagram("X./..")
    lab.load("game.sgf", BRANCHING)
    lab.wait()
    assert moves(lab) == "C3 B4 D2" and (lab.rows.value, lab.komi.value) == (5, 0.5)
    name, text = lab.save()
    assert name == "b-Kuro-b-Bo.sgf" and "C[Other]" in text and "XY[kept]" in text
    click(lab, "A1")
    (saved,) = go.parse_sgf(lab.save()[1])
    assert saved.white == "Bo" and saved.replay().moves == lab.game.moves
    bring_back(lab)
    assert lab.position.diagram() == "X .\n. ."


def test_a_counted_game_is_saved_with_its_result():
    lab = GoLab(go.Position.from_diagram(".X.O./OX.O./.X.O."), propose=False)
    press(lab, "p", "p")
    click(lab, "A2")
    assert go.parse_sgf(lab.save()[1])[0].result == "W+7.5"


@pytest.mark.parametrize("data", [b"", b"\x89PNG\r\n", b"(;GM[2];B[aa])"])
def test_a_bad_upload_leaves_the_game_as_it_was(data):
    lab = GoLab(5)
    click(lab, "C3")
    lab.guarded(lab.load)("bad.sgf", data)
    assert moves(lab) == "C3" and lab.position.shape == (5, 5) and lab.status.kind == "warning"


def reopened(lab):
    other = GoLab(propose=False)
    other.load(*(part if i == 0 else part.encode() for i, part in enumerate(lab.save())))
    return other


def test_a_collection_has_a_menu_and_is_saved_whole():
    lab = GoLab()
    lab.load("two.sgf", b"(;SZ[7];B[aa])" + BRANCHING)
    click(lab, "B2")
    lab.controls.games.value = 1
    press(lab, "u")
    assert moves(lab) == "C3 B4"
    assert [len(record.replay().moves) for record in go.parse_sgf(lab.save()[1])] == [2, 3]


def test_a_faulty_record_opens_up_to_its_fault_and_is_saved_whole():
    lab = GoLab(5)
    click(lab, "C3")
    lab.load("bad.sgf", b"(;SZ[9];B[cc];W[cc];B[dd]C[later])")
    assert moves(lab) == "C7" and "move 2" in lab.status.text and "C[later]" in lab.save()[1]
    bring_back(lab)
    assert moves(lab) == "C3"


@pytest.mark.parametrize("result", ["W+R", "B+3.5", "B+T"])
@pytest.mark.parametrize("ending", ["", ";B[];W[]"])
def test_a_record_keeps_all_it_had_after_a_move_and_new_rules(result, ending):
    text = (
        f"(;SZ[5]DT[2001-02-03]RE[{result}]AP[other:1];B[cc]C[one](;W[bb]{ending})(;W[dd]C[two]))"
    )
    lab = GoLab()
    lab.load("game.sgf", text.encode())
    lab.wait()
    choose(lab, "play")
    click(lab, "E1")
    lab.rules.label = "AGA"
    saved = lab.save()[1]
    parts = [f"RE[{result}]", "DT[2001-02-03]", "AP[other:1]", "C[one]", "W[dd]C[two]", "RU[AGA]"]
    assert [part for part in [*parts, "B[ee]"] if part not in saved] == []


def test_a_count_is_the_same_after_reopening():
    lab = GoLab(go.Position.from_diagram(".X.O./OX.O./.X.O."), propose=False)
    click(lab, "C3")
    press(lab, "u", "p", "p")  # the line that was finished is not the first
    click(lab, "A2")
    lab = reopened(lab)
    assert lab.mode == "count" and lab.dead == {(1, 0)} and "RE[W+7.5]" in lab.save()[1]


def test_a_resigned_game_reopens_resigned_and_resuming_ones_own_drops_the_result():
    lab = GoLab(5)
    click(lab, "C3")
    lab.controls.resign_button.click()
    other = reopened(lab)
    press(other, "u", "r")
    assert other.game.result == "B+R" and "RE[B+R]" in other.save()[1]
    lab.controls.resume_button.click()
    assert "taken back" in lab.status.text
    click(lab, "B2")
    assert not reopened(lab).game.is_over and "RE[" not in lab.save()[1]


def test_a_cleared_handicap_game_reopens_with_one_stone():
    lab = GoLab(9)
    lab.handicap.value = 4
    choose(lab, "edit")
    lab.controls.clear_button.click()
    lab.komi.value = 3.75
    choose(lab, "play")
    click(lab, "E5")
    lab, record = reopened(lab), go.parse_sgf(lab.save()[1])[0]
    assert lab.position == record.replay().position == go.Position.empty(9).with_stones({"E5": 2})
    assert (lab.game.handicap, lab.game.komi) == (0, 3.75)


def test_undoing_an_edit_keeps_the_komi():
    lab = GoLab(5, edit=True)
    click(lab, "A1")
    lab.komi.value = 2
    lab.undo()
    assert not any(lab.position.colors) and lab.game.komi == 2


def test_comments_marks_names_and_numbers():
    lab = GoLab(5)
    click(lab, "C3", "B2")
    comment(lab, "a ] and \\ stay")
    lab.tools.names["PW"].value = "Zoë"
    choose(lab, "mark")
    for marker, points in [("square", "A1 A2"), ("cross", "A2"), ("letter", "E1 E2 E3 E2 E4")]:
        lab.controls.markers.value = marker
        click(lab, *points.split())
    lab = reopened(lab)
    lab.tools.numbers.value = True
    assert lab.scene.symbols == {(4, 0): "square", (3, 0): "cross"}
    assert lab.scene.labels == {(2, 2): "1", (3, 1): "2", (4, 4): "A", (2, 4): "C", (1, 4): "B"}
    assert lab.model.tree.node.comment == "a ] and \\ stay" and "Zoë" in lab.controls.cards.value


@pytest.mark.parametrize("start", [(3, 4), "Torus"])
def test_a_position_is_copied_as_python(start):
    lab = GoLab((3, 4))
    if start == "Torus":
        lab.rows.value = start
    click(lab, (0, 1), (2, 2))
    *lines, last = ast.parse(as_python(lab.position)).body
    names = {"go": go}
    exec(ast.unparse(lines), names)
    assert eval(ast.unparse(last), names) == lab.position


@pytest.mark.parametrize(
    "text",
    [
        "X .\n. O",
        '"X ."\n". O"',
        "[[1, 0], [0, 2]]",
        "  A B\n2 ● +\n1 . ○",
        'go.Position.from_diagram("""\n X .\n . O\n""")',
        "(;SZ[2];B[aa];W[bb])",
        "My game:\n```sgf\n(;SZ[2];B[aa];W[bb])\n```",
        '"X."\n".O"',
        "$$ +-----+\n$$ | X , |\n$$ | . O |\n$$ +-----+",
        "  A B\n2 ● + 2\n1 + ○ 1",
    ],
)
def test_a_diagram_or_sgf_is_pasted(text):
    lab = GoLab()
    lab.tools.paste.value = text
    lab.tools.load_button.click()
    assert lab.position == go.Position.from_diagram("X./.O")


@pytest.mark.parametrize(
    "text", ["X . .\n. O", "O " * 53 + "\n" + ("X " * 53 + "\n") * 52, "hello"]
)
def test_a_bad_paste_is_named_and_changes_nothing(text):
    lab = GoLab(5)
    click(lab, "C3")
    lab.tools.paste.value = text
    lab.tools.load_button.click()
    assert lab.status.kind == "warning" and moves(lab) == "C3" and not lab.keeper.earlier


def test_a_doubtful_encoding_can_be_overruled():
    lab = GoLab()
    lab.load("game.sgf", "(;CA[UTF-8]SZ[9]PB[柯洁];B[aa])".encode())
    assert not is_visible(lab.controls.encoding)
    lab.load("game.sgf", "(;CA[ISO-8859-1]SZ[9]PB[柯洁];B[aa])".encode("gb18030"))
    assert is_visible(lab.controls.encoding) and lab.tools.names["PB"].value != "柯洁"
    lab.controls.encoding.label = "Chinese, simplified"
    assert is_visible(lab.controls.encoding) and lab.tools.names["PB"].value == "柯洁"


def test_the_note_on_an_encoding_names_the_boards_own_menu(tmp_path):
    path, lab = tmp_path / "game.sgf", GoLab()
    path.write_bytes("(;CA[GB2312]SZ[9]PB[柯洁];B[aa])".encode("gb2312"))
    lab.load(path.name, path.read_bytes())
    for board in (lab, RecordViewer(path)):
        assert "Read as" in board.status.text and "encoding=" not in board.status.text
        assert is_visible(board.controls.encoding)


def test_a_record_that_ends_in_three_passes_is_over():
    lab = GoLab(propose=False)
    lab.load("game.sgf", b"(;SZ[5];B[cc];W[];B[];W[])")
    assert lab.game.is_over and lab.mode == "count"
