import random

import nbformat
import pytest

from gridlib import go
from gridlib.exercises import cases
from gridlib.exercises.lessons import lesson10
from gridlib.paths import NOTEBOOKS
from tests.notebooks.every_notebook import TestRunAll, in_kernel  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401


def allowed(rule, history, point):
    try:
        return rule(history, point)
    except go.IllegalMove:
        return None


@in_kernel
def test_its_rules_are_the_packages(lesson):
    def strict_move(history, point):
        if point != go.PASS:
            lesson10.superko_play(history, point, lesson.to_play(history))
        return lesson.move(history, point)

    for rule, rules in (lesson.move, "japanese"), (strict_move, "chinese"):
        for seed in range(12):
            game, chance = go.Game((2, 2 + seed % 2), rules), random.Random(seed)
            history = game.positions
            while not game.is_over and len(history) < 30:
                legal = [p for p in game.position.graph if allowed(rule, history, p)]
                assert legal == game.legal_moves()
                point = chance.choice(legal * 4 + [go.PASS])
                game.play(point)
                before, history = history, rule(history, point)
                assert (history, lesson10.is_over(history)) == (game.positions, game.is_over)
                assert lesson.undo(history) == before


@in_kernel
def test_the_air_reaches_what_has_a_liberty(lesson):
    neighbors, chance, verdicts = lesson.grid(4, 5), random.Random(0), set()
    for _ in range(100):
        colors = {point: chance.choice(lesson.COLORS) for point in neighbors}
        position = go.Position.empty((4, 5)).with_stones(colors)
        legal = not lesson.surrounded(position, go.BLACK) | lesson.surrounded(position, go.WHITE)
        assert lesson.is_legal(colors, neighbors) == legal
        verdicts.add(legal)
    assert verdicts == {True, False}


@in_kernel
def test_the_numbers_in_its_prose(lesson):
    counts = [lesson.count_legal(*shape) for shape in [(1, 1), (2, 2), (2, 3), (3, 3)]]
    assert counts == [1, 57, 489, 12_675]
    assert (round(1000 * 12_675 / 3**9), round(3**9 / 1000)) == (644, 20)
    assert abs(lesson.sample(3, 1000) - 644) < 30
    assert abs(lesson.sample(19, 1000) - lesson10.LEGAL_BOARDS.answer()) < 7
    assert len(str(int(lesson10.LEGAL_POSITIONS))) == 171
    assert lesson10._snapback().positions[0] == lesson.bait
    assert len(go.liberties(lesson.taken.with_stones({"E3": go.WHITE}), "F3")) == 1
    assert lesson10.ko_points(lesson.start, "C3", go.BLACK) == {(2, 1)}


@in_kernel
def test_the_learners_function_referees_the_board(lesson):
    lesson.referee.__globals__["superko_play"] = lesson10.superko_play
    board = lesson.refereed
    for *allowed_moves, repeat in (["C2", "B2"], ["A6", "C6", "B6"]):
        for point in allowed_moves:
            board.click(point)
        with pytest.raises(go.IllegalMove, match="would repeat an earlier position"):
            board.click(repeat)
        for _ in allowed_moves:
            board.undo()
    assert board.position == lesson.two_traps


def test_the_model_ko_points_are_the_games():
    moves = lesson10.KO_POINTS.cases()
    moves += [
        (p, move, 1) for p in cases.positions() for move in go.Game.from_position(p).legal_moves()
    ]
    for position, point, color in moves:
        game = go.Game.from_position(position, color)
        game.play(point)
        assert lesson10.ko_points(position, point, color) == {game.ko} - {None}


def test_three_moves_capture_and_each_has_its_own_answer():
    (cell,) = (
        c
        for c in nbformat.read(NOTEBOOKS / "10-ko-and-undo.ipynb", 4).cells
        if ". X O O X . ." in c.source
    )
    game = go.Game.from_position(go.Position.from_diagram(cell.source.split('"""')[1]))
    capturing = {game.position.name(p) for p in game.legal_moves() if game.copy().play(p)}
    assert capturing == {lesson10.start_a_ko(), *dict(lesson10.START_A_KO.mistakes)}
    assert len(capturing) == 3
