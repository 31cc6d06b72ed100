"""As in a browser: `analyze` falls back on plain playouts, and the strong bot says why not."""

import sys

import networkx as nx
import pytest

from gridlib import bots, go
from gridlib.bots.gtp import Engine

WALLS = go.Position.from_diagram("..XO../O.XO../..XO../..XO.X/..XO../..XO..")


@pytest.fixture(autouse=True)
def no_numba(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)


def test_the_compiled_levels_are_not_offered():
    assert list(bots.LEVELS) == ["random", "greedy", "monte-carlo", "tree-search"]
    with pytest.raises(ValueError, match="needs numba"):
        bots.strong_bot(go.Game(5))
    with pytest.raises(ValueError, match="needs numba"):
        bots.tournament(["casual", "random"])
    assert Engine().respond("genmove b").startswith("? The strong bot needs numba")


@pytest.mark.parametrize("color", [go.BLACK, go.WHITE])
def test_the_hint_wins_a_capturing_race(color):
    position = go.Position.from_diagram("......./.XXXOO./XOOOXXO/XOO.XXO/.XXXOO./.......")
    found = bots.analyze(go.Game.from_position(position, color, komi=0.5), 10**6, seed=0)
    assert found.candidates[0].point == (3, 3)
    assert found.candidates[0].win_rate > found.win_rate


def test_an_estimate_of_a_finished_game():
    game = go.Game.from_position(go.Position.from_diagram(".X.XO.O./XXXXOOOO"), komi=0.5)
    game.play(go.PASS), game.play(go.PASS)
    found = bots.analyze(game, seed=0)
    assert (found.ownership[0, 0], found.ownership[0, 7], found.win_rate) == (1, -1, 0)


def test_any_graph_can_be_analysed():
    assert bots.analyze(go.Game(nx.star_graph(4), komi=0.5), seed=0).candidates[0].point == 0


def test_the_work_stops_at_a_checkpoint(monkeypatch):
    monkeypatch.setattr(bots.plain, "checkpoint", lambda: 1 / 0)
    monkeypatch.setattr(bots.dead, "checkpoint", lambda: 1 / 0)
    for work in (lambda: bots.dead_stones(WALLS), lambda: bots.analyze(go.Game(9))):
        with pytest.raises(ZeroDivisionError):
            work()
