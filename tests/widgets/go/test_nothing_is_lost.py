"""Random use of the lab, with sgfmill reading what it saves."""

import random

import networkx as nx
import pytest
from sgfmill import sgf

from gridlib import go
from gridlib.widgets import GoBoard, GoLab, PuzzleBoard
from tests.widgets.go.user import bring_back, choose, click, comment, moves, press

RECORD = b"(;SZ[4]DT[2001]XY[odd];B[bb]C[first](;W[cc]TR[aa];B[cb])(;W[ca]C[second];AE[bb];B[dd]))"


def read(text):
    """For each move or comment, as sgfmill reads it: the moves that lead to it, and its comment."""
    found, waiting = [], [(sgf.Sgf_game.from_string(text).get_root(), ())]
    while waiting:
        node, line = waiting.pop()
        color, point = node.get_move()
        line += ((color, point),) if color else ()
        found += [(line, None)] if color else []
        found += [(line, node.get("C"))] if node.has_property("C") else []
        waiting += [(child, line) for child in node]
    return found


def do_something(lab, rng):
    point, tree = rng.choice(lab.position.board.points), lab.model.tree
    action = rng.choices(
        ["play", "key", "edit", "count", "mark", "comment", "terms", "button", "cell"],
        [10, 8, 2, 1, 1, 1, 1, 1, 1],
    )[0]
    if action in ("play", "edit", "count", "mark"):
        choose(lab, action)
        click(lab, point)
    elif action == "key":
        press(lab, rng.choice([*"uuurrppvb", "Home", "End"]))
    elif action == "comment" and not tree.node.comment:
        comment(lab, f"remark ]\\ é {rng.random()}")
    elif action == "terms":
        lab.rules.index = rng.randrange(5)
    elif action == "button":
        name = rng.choice(["promote", "resign", "resume", "delete"])
        getattr(lab.controls, f"{name}_button").click()
        if tree.deleted:
            lab.controls.restore_button.click()
    elif action == "cell" and lab.game.is_legal(point):
        lab.game.play(point)


@pytest.mark.parametrize("seed", range(12))
def test_no_move_or_comment_is_lost_and_the_game_is_what_the_tree_says(seed):
    rng, lab = random.Random(seed), GoLab(4, propose=False)
    if seed % 2:
        lab.load("game.sgf", RECORD)
    before = read(lab.save()[1])
    for step in range(1, 200):
        do_something(lab, rng)
        assert lab.status.kind != "error", lab.status.text
        text, tree = lab.save()[1], lab.model.tree
        now = read(text)
        assert all(now.count(item) >= before.count(item) for item in before)
        played = tuple(
            ("bw"[color - 1], None if point == go.PASS else (3 - point[0], point[1]))
            for color, point in lab.game.moves
        )
        assert not played or any(line[-len(played) :] == played for line, _ in now)
        afresh = tree.replay_to(tree.node).game
        assert (afresh.position, afresh.moves) == (lab.position, lab.game.moves)
        assert (afresh.to_play, afresh.prisoners) == (lab.game.to_play, lab.game.prisoners)
        before = now
        if step % 40 == 0:
            lab.load("saved.sgf", text.encode())
            again = sgf.Sgf_game.from_string(lab.save()[1]).serialise()
            assert again == sgf.Sgf_game.from_string(text).serialise()


def state(board):
    game, tree = board.game, board.model.tree
    settings = board.mode, board.overlay, game.rules, game.komi, board.model.computer.level
    return game.position, game.moves, game.result, tree.node.number, board.dead, settings


@pytest.mark.parametrize("seed", range(6))
def test_a_kept_lab_carries_on_from_any_state(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng, lab = random.Random(seed), GoLab(4, propose=False, keep="lab")
    for _ in range(5):
        for _ in range(25):
            do_something(lab, rng)
        before = lab.save(), state(lab)
        lab = GoLab(4, propose=False, keep="lab")
        assert (lab.save(), state(lab)) == before
    lab.close()


def test_a_game_on_a_graph_is_kept_whatever_order_its_nodes_come_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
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


def test_settings_are_kept_unless_the_cell_changes_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = GoBoard(5, keep="game")
    click(board, "C3")
    board.controls.menu.value = "atari"
    assert GoBoard(5, keep="game").overlay == "atari"
    board = GoBoard(5, keep="game", overlay="graph")
    assert (board.overlay, moves(board)) == ("graph", "C3")
    board.close()


def test_solved_puzzles_are_kept(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = PuzzleBoard(keep="puzzles")
    board.click(board.puzzle.solution[0].point)
    press(board, "n")
    board = PuzzleBoard(keep="puzzles")
    assert (board.solved, board.puzzle) == ({go.puzzles()[0].name}, go.puzzles()[1])
    board.close()


def test_a_kept_game_that_could_not_be_written_again_is_set_aside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = GoBoard(5, keep="game")
    board.click("C3")
    board.close()
    path = tmp_path / "kept/go-game.board.json"
    damaged = path.read_text().replace('"chinese"', "null")
    path.write_text(damaged)
    assert GoBoard(5, keep="game").game.moves == []
    assert path.with_name("go-game.board-damaged.json").read_text() == damaged
