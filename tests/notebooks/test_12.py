import re

from gridlib import go
from gridlib.exercises import cases
from gridlib.exercises.judge import PASSED, judge
from gridlib.exercises.lessons import lesson12
from tests.go.test_tactics import random_position
from tests.notebooks.every_notebook import TestRunAll, in_kernel  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401
from tools.running import read


@in_kernel
def test_its_reader_is_the_packages(lesson):
    verdicts = set()
    for position in [*cases.positions(), *(random_position(6, seed, 0.5) for seed in range(12))]:
        for stone in map(min, go.groups(position, go.WHITE)):
            caught = lesson.catches(go.Game.from_position(position), stone)
            assert caught == bool(go.ladder(position, stone))
            assert caught == lesson12.catches(go.Game.from_position(position), stone)
            verdicts.add(caught)
    assert verdicts == {True, False}


@in_kernel
def test_its_benson_is_the_packages(lesson):
    found = []
    for position in [random_position(4, seed, 1 + seed % 3) for seed in range(40)]:
        left = lesson.rounds(lesson.eye_graph(position))[-1]
        found.append(set().union(*left) & position.stones(go.BLACK))
        assert found[-1] == go.unconditionally_alive(position, go.BLACK)
    assert any(found) and not all(found)


@in_kernel
def test_the_claims_in_its_prose(lesson):
    path = {point for color, point in lesson.chase.moves if color == go.WHITE}
    assert (len(path), len(lesson.start.stones(go.EMPTY))) == (11, 77)
    assert set(lesson12._breakers()) > path
    assert [len(stage) for stage in lesson.stages] == [7, 4, 2, 0]
    game = go.Game.from_position(lesson.chain)
    assert all(game.play(point, go.WHITE) for point in ["F4", "C4", "A4"])
    assert not game.position.stones(go.BLACK)
    assert lesson12.count_lines(go.Game((1, 3)), 2) == 4
    assert lesson12.next_atari(go.Game.from_position(lesson.start), "C3") == (5, 2)
    assert lesson12.can_capture(go.Game.from_position(go.puzzle("last-liberty").position), "D4", 1)


@in_kernel
def test_the_watched_search_tries_the_wrong_atari_first(lesson):
    steps = lesson.watch(lesson.catches, go.Game.from_position(lesson.short), "C3").steps
    games = [step.variables["game"] for step in steps if "game" in step.variables]
    lines = [[lesson.short.name(point) for _, point in game.moves] for game in games]
    assert lines.index(["D3", "C2"]) < lines.index(["C2"])
    assert len(go.liberties(games[lines.index(["D3", "C2"])].position, "C3")) == 3
    end = games[lines.index(max(lines, key=len))]
    assert [end.is_legal(point) for point in lesson.ways_out(end.position, "C3")] == [False]


@in_kernel
def test_its_predictions_are_about_its_boards(lesson):
    assert (lesson.start, lesson.roomy) == (lesson12.START, lesson12.ROOMY)
    group = lesson.roomy.stones(go.BLACK)
    regions = lesson.regions(lesson.roomy, go.BLACK)
    vital = [lesson.is_vital(lesson.roomy, region, group) for region in regions]
    assert vital == [True, True, False, False]
    assert go.ladder(lesson.mirrored, "G3") and not go.ladder(
        lesson.mirrored.with_stones({"B8": go.BLACK}), "G3"
    )


@in_kernel
def test_the_learners_chaser_captures_unless_there_is_a_breaker(lesson):
    lesson.chaser.__globals__["next_atari"] = lesson12.next_atari
    game = lesson.hunt.copy()
    while game.position["C3"] == go.WHITE:
        game.play(min(go.liberties(game.position, "C3")))
        game.play(lesson.chaser(game))
    assert game.prisoners[go.BLACK] >= 10
    broken = go.Game.from_position(lesson.hunt.position.with_stones({"F7": go.WHITE}), go.WHITE)
    broken.play("D3")
    assert lesson.chaser(broken) == go.PASS


def test_its_picture_has_the_boards_that_the_prediction_judges(path):
    (cell,) = (cell for cell in read(path).cells if "two holes each" in cell.source)
    diagrams = re.findall(r'"([.XO/]+)"', cell.source)
    assert list(map(go.Position.from_diagram, diagrams)) == lesson12.TWO_HOLES


def test_only_one_move_stops_the_dominoes():
    points = go.Position.empty((4, 9)).graph
    assert [point for point in points if judge(lesson12.LIVE, point).status == PASSED] == [(1, 3)]


@in_kernel
def test_a_pass_can_be_imagined_among_the_points(lesson):
    game = go.Game(2)
    assert len(lesson.imagine(game, [*game.legal_moves(), "pass"])) == 5
