import random
from itertools import combinations

import networkx as nx
import pytest

from gridlib import go, life
from gridlib.exercises.lessons import lesson16
from tests.notebooks.drawings import drawn
from tests.notebooks.every_notebook import TestRunAll, in_kernel  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401


@in_kernel
def test_its_life_is_the_packages(lesson):
    for seed, rule in enumerate(map(life.Rule.parse, [*life.RULES, "B03/S0"])):
        cells = life.soup(7, 7, seed=seed)
        ours = lesson.step(lesson.kings, cells, rule.birth, rule.survival)
        assert ours == life.step(cells, rule, life.Edges(7, 7))


@in_kernel
def test_its_go_is_the_packages_on_every_board(lesson):
    for graph in [*lesson.boards.values(), lesson.continent]:
        game, chance = go.Game(graph), random.Random(1)
        for _ in range(2 * len(graph)):
            before, color = game.position, game.to_play
            point = chance.choice(sorted(before.stones(go.EMPTY)))
            try:
                captured = game.play(point)
            except go.IllegalMove as refusal:
                if "suicide" in str(refusal).lower():
                    with pytest.raises(go.IllegalMove):
                        lesson.play(before, point, color)
            else:
                assert lesson.play(before, point, color) == (game.position, set(captured))
        assert sum(game.prisoners.values()) > 0


@in_kernel
def test_the_numbers_in_its_prose(lesson):
    assert lesson.play(lesson.cornered, (0, 6), go.BLACK)[1] == {(0, 0)}
    assert lesson.on_graph == lesson.on_paper != set()
    assert [len(flake) for flake in lesson.flakes[:3]] == [1, 7, 13] and len(lesson.six) == 19
    assert lesson.step(lesson.torus, lesson.blinker, {3}, {2, 3}) == {(3, 3)}
    degrees = [max(degree for _, degree in graph.degree) for graph in lesson.boards.values()]
    assert degrees == [3, 4, 4, 6]
    fullness = {name: lesson.average_fullness(graph) for name, graph in lesson.boards.items()}
    assert fullness == lesson16.fullness()
    assert fullness["honeycomb"] < fullness["grid"] < fullness["torus"] - 10
    assert fullness["triangles"] < fullness["torus"]
    continent = lesson.continent
    assert (continent.degree["Brazil"], continent.degree["Ecuador"]) == (10, 2)
    assert lesson.wave < set(continent["Brazil"]) and len(lesson.wave) == 3
    assert lesson.step(continent, lesson.wave, {1}, set()) == {"Colombia", "Ecuador", "Uruguay"}
    assert "Ecuador" not in lesson16.majority(continent, {"Peru"})


@in_kernel
def test_its_play_runs_a_board_against_the_bot(lesson):
    board = lesson.GoBoard(lesson.honeycomb, play=lesson.play, opponent="greedy")
    board.click((2, 4))
    board.wait()
    assert len(board.position.stones(go.BLACK)) == len(board.position.stones(go.WHITE)) == 1


@in_kernel
def test_its_exercises_are_checked_on_the_boards_that_it_shows(lesson):
    assert nx.utils.graphs_equal(lesson.continent, lesson16.CONTINENT)
    white, black = drawn(lesson, "the puzzle", "white", "black")
    assert lesson16.ROUND_THE_BACK.stones(go.WHITE) == set(white)
    assert lesson16.ROUND_THE_BACK.stones(go.BLACK) == set(black)


def test_one_move_captures_and_one_pair_of_countries_is_safe():
    empty = lesson16.ROUND_THE_BACK.stones(go.EMPTY)
    assert [point for point in empty if not lesson16.CAPTURE.fault(point)] == [(4, 2)]
    pairs = map(frozenset, combinations(lesson16.CONTINENT, 2))
    assert [pair for pair in pairs if not lesson16.FORTRESS.fault(pair)] == [{"Brazil", "Peru"}]
