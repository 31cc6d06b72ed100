import json

import networkx as nx
import pytest

from gridlib import go
from gridlib.widgets import GoBoard, GoLab, PuzzleBoard, RecordViewer
from gridlib.widgets.earlier import digest
from tests.widgets.go.user import bring_back, click, comment, moves, press, push


def collection(count):
    return "".join(f"(;SZ[9]PB[Player {n}]RE[B+R];B[cc];W[dd])" for n in range(count)).encode()


def listed(board):
    return [entry.words for entry in board.keeper.earlier.latest_first()]


@pytest.mark.parametrize(
    "replace",
    [
        lambda board: setattr(board.sizes, "label", "19 × 19"),
        lambda board: push(board, "New game"),
        lambda board: setattr(board, "game", 7),
        lambda board: setattr(board, "position", go.Position.empty(5)),
    ],
)
def test_a_replaced_game_is_one_click_away_even_if_the_board_is_not_kept(replace):
    board = GoBoard(5)
    click(board, "A1", "B2", "C3")
    replace(board)
    assert moves(board) == "" and listed(board) == ["5 × 5, 3 moves"]
    bring_back(board)
    assert moves(board) == "A1 B2 C3" and board.sizes.label == "5 × 5"
    assert listed(board) == ["5 × 5, 3 moves"]


@pytest.mark.parametrize("buttons", [["Clear"], ["Undo", "Undo"], ["Clear", *["Undo"] * 3]])
def test_a_set_up_that_is_cleared_or_undone_outlasts_the_kernel(buttons, folder):
    board = GoBoard(5, edit=True, keep="mine")
    click(board, "A1", "B2")
    for button in buttons:
        push(board, button)
    board = GoBoard(5, edit=True, keep="mine")
    assert listed(board) == ["5 × 5, 2 stones"]
    bring_back(board)
    assert board.position.stones(go.BLACK) == {(4, 0), (3, 1)}


def test_looking_through_sixty_games_lists_only_ones_own(folder):
    lab = GoLab(5, keep="lab")
    lab.komi.value = 3
    push(lab, "New game")
    click(lab, "C3")
    comment(lab, "mine")
    lab.load("sixty.sgf", collection(60))
    for index in range(60):
        lab.controls.games.value = index
        press(lab, "u")
    lab = GoLab(5, keep="lab")
    lab.rows.value = 9
    lab.handicap.value = 2
    push(lab, "Start again")
    assert listed(lab) == ["5 × 5, 1 move"]
    bring_back(lab)
    assert "C[mine]" in lab.save()[1]


@pytest.mark.parametrize("detour", ["run again", "new game", "another file"])
def test_a_collection_is_kept_whole(detour, folder):
    lab = GoLab(keep="lab")
    lab.load("three.sgf", collection(3))
    comment(lab, "on the first")
    lab.controls.games.value = 2
    comment(lab, "on the third")
    lab.controls.games.value = 1
    if detour != "run again":
        push(lab, "New game") if detour == "new game" else lab.load("one.sgf", collection(1))
        assert listed(lab) == ["a file of 3 games, Player 1 against White, 9 × 9, 2 moves"]
        bring_back(lab)
    lab = GoLab(keep="lab")
    saved = [(game.black, game.line()[-1].comment) for game in go.parse_sgf(lab.save()[1])]
    assert saved == [("Player 0", "on the first"), ("Player 1", ""), ("Player 2", "on the third")]
    assert lab.controls.games.label == "2. Player 1 against White"


def test_a_viewer_offers_every_game_of_its_file(tmp_path):
    (tmp_path / "three.sgf").write_bytes(collection(3))
    viewer = RecordViewer(tmp_path / "three.sgf")
    viewer.controls.games.value = 2
    assert "Player 2" in viewer.controls.cards.value


def test_a_file_of_version_1_opens_with_its_earlier_games(folder):
    def game(text):
        sgf = f"(;FF[4]GM[1]CA[UTF-8]SZ[5]AP[gridlib:1]RU[Chinese]KM[7.5]{text})\n"
        rules = {"name": "chinese", "counting": "area", "ko": "positional", "komi": 7.5}
        cursor = [0] * text.count(";")
        return {
            "sgf": sgf,
            "graph": None,
            "cursor": cursor,
            "over": True,
            "rules": rules,
            "komi": 7.5,
        }

    settings = {"mode": "play", "overlay": "", "numbers": False, "opponent": "", "human": 1}
    state = {"game": game("RE[B+R]\n;B[cc]XR[B+R]"), "settings": settings, "given": settings}
    state["earlier"] = [game("RE[W+T]\n;B[aa];W[bb]")]
    (folder / "kept").mkdir()
    record = {"version": 1, "name": "lab", "start": digest(game("")["sgf"]), "board": 1}
    (folder / "kept/go-lab.board.json").write_text(json.dumps(record | {"state": state}))
    lab = GoLab(5, keep="lab")
    assert (moves(lab), lab.game.result) == ("C3", "B+R")
    push(lab, "Resume")  # this one was resigned on the board, and the other is a record
    assert "RE[" not in lab.save()[1]
    bring_back(lab)
    click(lab, "E1")
    assert go.parse_sgf(lab.save()[1])[0].replay().result == "W+T"


def test_a_game_on_a_graph_is_kept_whatever_order_its_nodes_come_in(folder):
    edges = [("hub", "east"), ("hub", (0, 1)), ("east", "far")]
    board = GoBoard(nx.Graph(edges), keep="map")
    click(board, "far", "hub")
    press(board, "u")
    click(board, (0, 1))
    board = GoBoard(nx.Graph(edges[::-1]), keep="map")
    assert moves(board) == "far (0, 1)"
    press(board, "v")
    assert moves(board) == "far hub"
    board.game = nx.path_graph("abc")
    click(board, "b")
    board = GoBoard(nx.Graph(edges), keep="map")
    assert board.position.stones(go.BLACK) == {"b"}
    bring_back(board)
    assert moves(board) == "far hub"
    board.close()


def test_settings_are_kept_unless_the_cell_changes_them(folder):
    board = GoBoard(5, keep="game")
    click(board, "C3")
    board.controls.menu.value = "atari"
    assert GoBoard(5, keep="game").overlay == "atari"
    board = GoBoard(5, keep="game", overlay="graph")
    assert (board.overlay, moves(board)) == ("graph", "C3")
    board.close()


def solve(board):
    board.click(board.puzzle.solution[0].point)
    press(board, "n")


def test_kept_puzzle_boards_share_their_ticks(folder):
    first, second = (puzzle.name for puzzle in go.puzzles()[:2])
    lab, lesson = PuzzleBoard(keep="go-lab-puzzles"), PuzzleBoard(second, keep="12-puzzles")
    solve(lab)
    solve(lesson)
    assert PuzzleBoard(keep="another").solved == {first, second}
    lab, lesson = PuzzleBoard(keep="go-lab-puzzles"), PuzzleBoard(keep="12-puzzles")
    assert lab.solved == lesson.solved == {first, second} and lab.puzzle.name == second
    assert "2 of 30 solved" in lesson.about.text and PuzzleBoard().solved == set()
    push(lab, "Start again")
    lab = PuzzleBoard(keep="go-lab-puzzles")
    assert lab.solved == set() and listed(lab) == ["2 puzzles solved"]


def test_a_kept_game_that_could_not_be_written_again_is_set_aside(folder):
    board = GoBoard(5, keep="game")
    board.click("C3")
    board.close()
    path = folder / "kept/go-game.board.json"
    damaged = path.read_text().replace('"chinese"', "null")
    path.write_text(damaged)
    assert GoBoard(5, keep="game").game.moves == []
    assert path.with_name("go-game.board-damaged.json").read_text() == damaged
