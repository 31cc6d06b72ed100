from itertools import product

import pytest

from gridlib import go
from gridlib.exercises.judge import judge
from gridlib.exercises.lessons import lesson07
from gridlib.verdicts import TRIED
from gridlib.widgets import GoLab
from tests.notebooks.every_notebook import TestRunAll, in_kernel  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401


@in_kernel
def test_its_board_is_the_packages(lesson):
    assert (lesson.EMPTY, lesson.BLACK, lesson.WHITE) == (go.EMPTY, go.BLACK, go.WHITE)
    assert (lesson.MARGIN, lesson.SPACING) == (lesson07.MARGIN, lesson07.SPACING)
    assert set(lesson07.big_stars()) == set(go.star_points(19))
    for row, col in product(range(9), range(9)):
        assert lesson07.to_point(*lesson.to_pixel(row, col)) == (row, col)
        assert lesson07.point_name((row, col), 9) == lesson.position.name((row, col))


@in_kernel
def test_the_numbers_in_its_prose(lesson):
    assert lesson07.swap_colors(lesson.tiny).tolist() == [[0, 2, 1], [2, 2, 0]]


@pytest.mark.parametrize(
    "diagram, dead, black, white, result",
    [
        (
            "...XO../.O.XO../...XO../...XO../...XXO./....XO./....XO.",
            "B6",
            [8, 23],
            [7, 11],
            "B+5.5",
        ),
        (
            "......./......./XXX..XX/OOXXXXO/.OOOOOO/......./...X...",
            "D1",
            [9, 16],
            [9, 15],
            "W+6.5",
        ),
    ],
)
def test_its_counts_are_the_labs(path, diagram, dead, black, white, result):
    assert diagram in path.read_text(encoding="utf-8")
    lab = GoLab(go.Position.from_diagram(diagram))
    lab.pass_turn()
    lab.pass_turn()
    lab.wait()
    assert lab.dead == {lab.position.point(dead)}
    score = lab.game.score(lab.dead)
    assert score.items == {
        go.BLACK: {"stones": black[0], "territory": black[1]},
        go.WHITE: {"stones": white[0], "territory": white[1], "komi": 7.5},
    }
    assert str(score) == result


def verticals(ax, size):
    for x in range(30, 30 + 40 * size, 40):
        ax.plot([x, x], [30, 40 * size - 10])


@pytest.mark.parametrize(
    "answer, words",
    [
        (verticals, "all run the same way"),
        (lambda ax, size: ax.plot([30, 30], [30, 70], [30, 70], [30, 30]), "is missing"),
        (lambda ax, size: ax.plot((30, 70), (30, 70)), "slants"),
        (lambda ax, size: ax.axvline(30), "from `(30, 0)` to `(30, 100)`"),
        (lambda ax, size: [size], "No line is drawn"),
    ],
)
def test_wrong_lines_are_told_what_is_wrong_with_them(answer, words):
    verdict = judge(lesson07.LINES, answer)
    assert verdict.status == TRIED
    assert words in verdict.sentence
