import pytest

from gridlib import go
from gridlib.exercises import source
from gridlib.exercises.judge import PASSED, TRIED, judge
from gridlib.exercises.lessons import lesson09
from gridlib.widgets import GoBoard
from tests.notebooks.every_notebook import TestRunAll, checks, in_kernel, statuses  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401

STAGES = ["liberties", "surrounded", "remove", "place_and_capture", "play"]


def test_the_model_play_is_the_packages():
    for position, point, color in lesson09.each_move():
        game = go.Game.from_position(position, to_play=color)
        assert lesson09.is_suicide(position, point, color) != game.is_legal(point)
        if game.is_legal(point):
            captured = game.play(point)
            assert lesson09.play(position, point, color) == (game.position, captured)
            assert lesson09.captured_by(position, point, color) == captured
        else:
            with pytest.raises(go.IllegalMove):
                lesson09.play(position, point, color)


@in_kernel
def test_its_pictures_and_its_race(lesson):
    assert lesson.white == {(1, 2), (2, 2), (2, 3)}
    assert go.liberties(lesson.position, lesson.white) == {(3, 3)}
    assert lesson09.play(lesson.position, "D2", go.BLACK)[1] == lesson.white
    assert lesson.trapped(lesson.with_d2, (2, 3)) == lesson.white
    assert lesson.trapped(lesson.with_d2, (3, 0)) == set()
    assert len(lesson.whole_board()) == 1


@pytest.mark.parametrize(
    "diagram, is_legal",
    [("...../...../...../....O/...O.", False), ("...../...../...../...XO/..XO.", True)],
)
def test_the_pictured_suicide_and_the_move_that_is_allowed(path, diagram, is_legal):
    assert diagram in path.read_text(encoding="utf-8")
    assert go.Game.from_position(go.Position.from_diagram(diagram)).is_legal("E1") == is_legal


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_can_be_passed_when_those_before_it_are_borrowed(kernel, stage):
    name, _, line = next(found for found in checks(kernel.notebook) if f" {stage})" in found[2])
    earlier = STAGES[: STAGES.index(stage)]
    code = [f"from gridlib.exercises.lessons.lesson09 import {helper}" for helper in earlier]
    code += [source.plain(getattr(lesson09, stage)), line]
    outputs = kernel.run(f"exec({chr(10).join(code)!r}, dict(globals()))")
    assert statuses(outputs) == [(name, "passed")]


def test_a_board_runs_the_model_play():
    board = GoBoard(3, play=lesson09.play)
    for name in ["A2", "A1", "B1"]:
        board.click(name)
    assert board.game.prisoners[go.BLACK] == 1
    with pytest.raises(go.IllegalMove, match="That would be suicide"):
        board.click("A1")


ONE_GROUP = ("XOO.", "D1", go.BLACK, "X..X")
TWO_GROUPS = ("XO.OX", "C1", go.BLACK, "X.X.X")
BY_WHITE = ("X./O.", "B2", go.WHITE, ".O/O.")


@pytest.mark.parametrize(
    "rows, status, words",
    [
        ([ONE_GROUP, TWO_GROUPS, BY_WHITE], PASSED, ""),
        ([("OXX.XO", "D1", go.WHITE, "O..O.O")], PASSED, ""),
        ([TWO_GROUPS, BY_WHITE], TRIED, "bug 1"),
        ([ONE_GROUP, BY_WHITE], TRIED, "bug 2"),
        ([ONE_GROUP, TWO_GROUPS], TRIED, "bug 3"),
        ([("XOO.", "D1", go.BLACK, "XOOX")], TRIED, "fails on a correct"),
        ([("XOO.", "Z9", go.BLACK, "XOOX")], TRIED, "Z9"),
    ],
)
def test_a_learners_asserts_must_accept_the_right_play_and_catch_each_bug(rows, status, words):
    def tests(play):
        for before, name, color, after in rows:
            played, _ = play(go.Position.from_diagram(before), name, color)
            assert played == go.Position.from_diagram(after)

    verdict = judge(lesson09.ASSERTS, tests)
    assert verdict.status == status and words in verdict.sentence


def test_no_move_takes_more_than_the_exercise_asks():
    game = go.Game.from_position(go.Position.from_diagram(".OOX./OXX../OX.XX/XXOOO/..XX."))
    assert max(len(game.copy().play(point)) for point in game.legal_moves()) == 4
