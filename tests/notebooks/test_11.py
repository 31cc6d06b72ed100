import pytest

from gridlib import go
from gridlib.exercises import cases
from gridlib.exercises.lessons import lesson11
from tests.go.test_against_gnugo import ask
from tests.notebooks.every_notebook import TestRunAll, in_kernel  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401


@in_kernel
def test_its_functions_are_the_packages(lesson):
    for position in [*cases.positions(), lesson.final, lesson.tidied, lesson.standoff]:
        score = go.Game.from_position(position, komi=0).score()
        assert lesson.territories(position) == score.territory
        assert {color: lesson.area(position, color) for color in score.points} == score.points


@in_kernel
def test_the_numbers_in_its_prose(lesson):
    name, game = lesson.final.name, lesson.game
    black, white = (lesson.area(lesson.tidied, color) for color in (go.BLACK, go.WHITE))
    assert (black + white + 1, black - white) == (81, 18)
    assert [name(point) for point in lesson11.dame(lesson.tidied)] == ["F7"]
    assert game.score(lesson.dead).margin + game.komi == 17
    assert lesson11.margin(lesson.final, lesson.dead, 7.5) == 10.5
    assert lesson.territories(lesson.final) == {go.BLACK: set(), go.WHITE: set()}
    assert lesson11.dame(lesson.small) == {(0, 2), (1, 2)}
    assert len(go.liberties(lesson.final, "C7")) == 2


@in_kernel
def test_its_seki_and_its_false_eye(lesson):
    assert lesson.fight.prisoners[go.WHITE] == 5
    assert lesson11.SEKI.fault(lesson.standoff) is None
    counted = go.Game.from_position(lesson.ragged, rules="japanese").score().territory[go.BLACK]
    assert lesson.territories(lesson.ragged)[go.BLACK] - counted == lesson.false_eyes
    assert lesson.false_eyes == {lesson.ragged.point("E4")}


@in_kernel
def test_its_predictions_are_about_its_boards(lesson):
    assert lesson.small == lesson11.WALLS[3]
    assert len(lesson.territories(lesson.small)[go.BLACK]) == 4
    assert lesson.moves.split()[:-2] == lesson11.MOVES.split()
    assert lesson.standoff == lesson11._white_attacks().positions[0]


@in_kernel
def test_the_bug_hunt_should_match_the_table(lesson):
    total = lesson.game.score(lesson.dead).points[go.BLACK]
    assert (lesson.game.prisoners[go.BLACK], total) == (1, 32)
    assert lesson11.territory_score(lesson.final, lesson.dead, 1, go.BLACK) == total
    assert lesson.territory_score(lesson.final, lesson.dead, 1, go.BLACK) < total
    assert lesson.played[go.BLACK] == lesson.played[go.WHITE] + 1


@in_kernel
def test_the_learners_margin_keeps_the_score(lesson):
    lesson.play_and_count.__globals__["margin"] = lesson11.margin
    lesson.scoreboard.click("C3")
    assert lesson.scoreboard.position["C3"] == go.BLACK
    assert lesson11.margin(lesson.scoreboard.position, [], 0) == 25


def test_step_two_as_described_turns_the_walls_into_a_seki():
    for diagram in ".X.O./.X.O./.XXO./.....", ".O.X./.O.X./.OXX./.....":
        position = go.Position.from_diagram(diagram)
        assert lesson11.SEKI_WALLS.fault(position) is None
        for wall in "B4", "D4":
            outside = go.liberties(position, wall) - lesson11.ROOM
            position = position.with_stones(dict.fromkeys(outside, go.opponent(position[wall])))
        assert (lesson11.SEKI.fault(position), lesson11.SEKI_WALLS.fault(position)) == (None, None)


@pytest.mark.parametrize(
    "length, first, lives",
    [(2, go.BLACK, False), (3, go.BLACK, True), (3, go.WHITE, False), (4, go.WHITE, True)],
)
def test_the_room_that_two_eyes_need(length, first, lives):
    rows = ["." * length + "XO.", "X" * length + "XO.", "O" * length + "OO."]
    game = go.Game.from_position(go.Position.from_diagram("/".join(rows)), first)
    assert lesson11.lives(game, {(0, col) for col in range(length)}) == lives


def test_gnu_go_agrees_about_the_dead_stones(gnugo):
    ending = lesson11.ENDING
    assert len(go.groups(ending, go.BLACK) + go.groups(ending, go.WHITE)) == 6
    commands = ["boardsize 8"]
    for color in (go.BLACK, go.WHITE):
        commands += [f"play {go.COLOR_NAMES[color]} {ending.name(p)}" for p in ending.stones(color)]
    dead = ask(gnugo, [*commands, "final_status_list dead"])[-1]
    assert sorted(dead.split()) == sorted(lesson11.dead_stones())


@in_kernel
def test_caution_costs_points_only_in_territory_counting(lesson):
    margins = {}
    for rules in "japanese", "chinese":
        game = go.Game(9, rules, komi=6.5)
        for move in [*lesson.moves.split()[:-2], "pass", "B7", "pass", "C8", "pass", "pass"]:
            game.play(move)
        margins[rules] = game.score(["G4", "G5"]).margin + 6.5
    assert margins == {"japanese": 17 - 2, "chinese": 18}
