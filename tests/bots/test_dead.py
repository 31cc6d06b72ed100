import random
import sys

import networkx as nx
import numpy as np
import pytest

from gridlib import bots, go
from gridlib.bots.endgame import NO_POINT, Playout

# Dead stones are written in lower case.
ENDINGS = {
    "nothing": "...../...../.....",
    "two live walls": "..XO../..XO../..XO../..XO../..XO../..XO..",
    "a stone on each side": "..XO../o.XO../..XO../..XO.x/..XO../..XO..",
    "one eye": ".oX...XO../ooX...XO../XXX...XO../......XO../......XO../......XO..",
    "a three-point eye with a stone in the middle": ".X.oX.X./ooooXXXX/XXXXX.X.",
    "a false eye that must be filled first": "o.oo.X.X.X/ooooooXXXX/XXXXXXXX.X",
    "seki": ".X.O./XXXOO",
    "seki without eyes": ".OX.OX./OOX.OXX/.OXXOX./OOXXOXX",
    "a stray in a wide territory": (
        "...XO..../...XO..../.o.XO..../..XXO..x./..XOO..../..XO...../..XXO..../...XO..../...XO...."
    ),
}


@pytest.fixture(autouse=True)
def nothing_compiled(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)


@pytest.mark.parametrize("diagram", ENDINGS.values(), ids=ENDINGS)
def test_finished_games(diagram):
    position = go.Position.from_diagram(diagram)
    rows = diagram.split("/")
    expected = {(row, col) for row, col in position.graph if rows[row][col].islower()}
    for seed in np.arange(2):
        assert bots.dead_stones(position, seed=seed) == expected


@pytest.mark.parametrize("name", ["a three-point eye with a stone in the middle", "seki"])
def test_on_another_graph(name):
    position = go.Position.from_diagram(ENDINGS[name])
    graph = nx.relabel_nodes(position.graph, position.name)
    stones = {position.name(point): position[point] for point in position.graph}
    dead = bots.dead_stones(go.Position.empty(graph).with_stones(stones))
    assert dead == (set() if name == "seki" else {"D3", "A2", "B2", "C2", "D2"})


def test_a_real_game_on_the_full_board_counts_to_within_a_point():
    record = go.famous_game("ear-reddening")  # Black won by 2
    game = record.replay()
    assert game.score(bots.dead_stones(game.position)).margin in (1, 2)
    assert game.score().margin == 6  # with the dead stones left on the board


@pytest.mark.parametrize("size", [(1, 6), 2, (4, 6), 9, nx.petersen_graph()], ids=str)
def test_a_playout_is_a_legal_game_with_the_same_captures(size, monkeypatch):
    play = Playout.play

    def play_on_both(playout, point, color):
        play(playout, point, color)
        game.resume()
        game.play(go.PASS if point == NO_POINT else game.position.board.points[point])
        assert bytes(playout.colors) == game.position.colors

    monkeypatch.setattr(Playout, "play", play_on_both)
    for seed in range(10):
        game = go.Game(size, rules="japanese")  # simple ko, no suicide
        moves = Playout(game.position).finish(go.BLACK, random.Random(seed))
        assert moves == len(game.moves) > 2


def test_a_huge_board_is_refused():
    with pytest.raises(ValueError, match="10,000 points"):
        bots.dead_stones(go.Position.empty(101))


def test_a_game_is_not_a_position():
    with pytest.raises(TypeError, match="game.position"):
        bots.dead_stones(go.Game(5))
