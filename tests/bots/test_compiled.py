"""The compiled board is held against the graph rules, and its judgments against diagrams."""

import random

import numpy as np
import pytest
from numba import njit

from gridlib import go
from gridlib.bots import plain
from gridlib.bots.compiled import board as rules
from gridlib.bots.compiled import bridge, playout, shapes, tactics
from gridlib.bots.compiled.bridge import index

# Called from Python, the inner functions run as plain Python. These are the compiled ones.
play, is_legal = njit(rules.play), njit(rules.is_legal)


def load(diagram, to_play=go.BLACK):
    position = go.Position.from_diagram(diagram)
    board = bridge.new_boards(position, to_play, random.Random(0)).view(np.recarray)[0]
    return board, lambda name: index(position, position.point(name))


def assert_same(board, position):
    at = {point: index(position, point) for point in position.graph}
    assert [board["color"][i] for i in at.values()] == [position[point] for point in at]
    empties = sorted(board["empties"][: board["empty_count"]])
    assert empties == sorted(at[point] for point in position.stones(go.EMPTY))
    for stones in go.groups(position, go.BLACK) + go.groups(position, go.WHITE):
        (group,) = {board["group"][at[stone]] for stone in stones}
        liberties = [at[point] for point in go.liberties(position, stones)]
        facts = [board[field][group] for field in ("stones", "liberties", "liberty_sum")]
        assert facts == [len(stones), len(liberties), sum(liberties)]


@pytest.mark.parametrize("shape", [(1, 6), (2, 2), (3, 3), (4, 6), (7, 3), (5, 5), (9, 9)])
def test_random_games_agree_with_the_graph_rules(shape):
    rng, captures = random.Random(str(shape)), 0
    for _ in range(max(2, 150 // (shape[0] * shape[1]))):
        game = go.Game(shape, rules="japanese")  # simple ko, no suicide
        board = bridge.new_boards(game.position, go.BLACK, rng)[0]
        for _ in range(3 * shape[0] * shape[1]):
            game.resume()
            legal = game.legal_moves()
            assert legal == [
                p for p in game.position.graph if is_legal(board, index(game.position, p))
            ]
            move = rng.choice([*legal, go.PASS])
            captures += len(game.play(move))
            play(board, rules.PASS if move == go.PASS else index(game.position, move))
            assert_same(board, game.position)
        assert_same(bridge.new_boards(game.position, go.BLACK, rng)[0], game.position)
    assert captures > 0


@pytest.mark.parametrize("shape", [(2, 3), (5, 5), (6, 9)])
def test_a_playout_is_a_legal_game_with_the_right_score(shape):
    for seed in range(4):
        game = go.Game(shape, rules="japanese")
        points = {index(game.position, point): point for point in game.position.graph}
        board = bridge.new_boards(game.position, go.BLACK, random.Random(seed)).view(np.recarray)[0]
        owners = np.zeros(rules.CAPACITY, np.int64)
        playout.play_out(board, owners)
        for move in board["moves"][: board["move_count"]]:
            game.play(points.get(move, go.PASS))
        assert_same(board, game.position)
        if game.is_over:
            assert owners.sum() == go.Game.from_position(game.position, komi=0).score().margin


def test_self_atari_agrees_with_playing_the_move():
    for seed in range(12):
        game = go.Game((4, 5), rules="japanese")
        for turn in range(8 + seed):
            game.play(plain.random_bot(game, seed=100 * seed + turn))
        board, at = load(game.position.diagram(), game.to_play)
        for point in game.legal_moves():
            trial = game.copy()
            captured = trial.play(point)
            expected = not captured and len(go.liberties(trial.position, point)) == 1
            assert tactics.is_self_atari(board, at(point)) == expected


@pytest.mark.parametrize(
    "diagram, point, is_sensible",
    [
        (".X./XX./...", "A3", False),  # an eye
        (".X./XO./...", "A3", True),  # a false eye
        ("..O/OOO/...", "A3", True),  # one stone may be thrown in
        ("XX..OX./OOOOOXX/XXXXXX.", "C3", True),  # three in a row leave one eye
        ("XXX..OX./OOOOOOXX/XXXXXXX.", "D3", False),  # four would leave two: a seki
        ("XX.OX./X.OOXX/OOOXX./XXXX.X", "B3", True),  # a square leaves one eye
        ("X..O./OOOO./.....", "B3", False),  # no atari in return
        (".X.O./XXXOO", "C2", False),  # White has an eye already: a seki
    ],
)
def test_sensible_moves(diagram, point, is_sensible):
    board, at = load(diagram)
    assert tactics.is_sensible(board, at(point)) == is_sensible


@pytest.mark.parametrize("on_the_way, dies", [(".", True), ("O", False)])
def test_a_ladder_and_its_breaker(on_the_way, dies):
    board, at = load(f"......./..X..../.XO..../.X...../......./.....{on_the_way}./.......")
    assert tactics.dies_in_ladder(board, at("C5")) == dies


def test_the_vital_point_of_an_eye_space():
    board, at = load("...O....O/OOOOOOOOO")
    assert [playout.vital_point(board, at(p)) for p in ("A2", "B2", "C2")] == [at("B2")] * 3
    assert [playout.vital_point(board, at(p)) for p in ("E2", "F2")] == [rules.PASS] * 2


def test_an_atari_is_answered_by_capture_before_flight():
    board, at = load("OX.../.O.../.....", go.BLACK)
    board.last = at("B2")
    assert playout.answer_atari(board) == at("A2")


def test_shapes_hold_for_both_players_and_in_every_direction():
    bend = np.array([[1, 2, 0], [0, 0, 0], [0, 0, 0]])
    for colors in (bend, bend.T, bend[::-1], np.rot90(bend), (3 - bend) % 3):
        board, at = load(go.Position.from_array(colors).diagram())
        assert shapes.is_good_shape(board, at("B2"))
    board, at = load(".../.../...")
    assert not shapes.is_good_shape(board, at("B2"))


def test_a_full_tree_stops_growing_but_the_search_goes_on(monkeypatch):
    monkeypatch.setattr(bridge, "MAX_NODES", 200)
    game = go.Game(5)
    search = bridge.Search(game, game.legal_moves(), 0.5, 2000, random.Random(0))
    search.run()
    assert search.used <= 200
    assert sum(visits for _, visits, _ in search.candidates()) == 2000
