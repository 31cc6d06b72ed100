from gridlib import life
from gridlib.exercises import cases
from gridlib.exercises.judge import PASSED, judge
from gridlib.exercises.lessons import lesson06
from tests.notebooks.every_notebook import TestRunAll, in_kernel  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401


@in_kernel
def test_its_functions_are_the_packages(lesson):
    for cells in cases.patterns():
        for n in (0, 1, 2, 7, 21):
            assert lesson.advance(cells, n) == life.advance(cells, n)
    assert lesson.population == life.population(lesson.gun, 10**18)
    for (cells,) in lesson06.each_square():
        assert lesson06.cells_of(lesson.build(cells, 4)) == cells
        assert lesson.cells_of(lesson06.build(cells, 4)) == cells


@in_kernel
def test_the_numbers_in_its_prose(lesson):
    assert 30_000 < 10**18 / 10**6 / (365 * 24 * 3600) < 32_000
    assert lesson06.different(lesson.empty(30)) == lesson06.EMPTY.answer()
    assert lesson06.different(lesson.top_row) == 3
    assert {n: lesson.work_for(lesson.gun, n) for n in lesson06.GUN_WORK} == lesson06.GUN_WORK
    assert lesson.cells_of(lesson06.north(lesson.tree), 2) == {(4, 0), (5, 0), (4, 1), (5, 1)}
    assert abs(lesson.population - 10**18 // 6) < 100
    assert life.population(lesson.gun, 10**9) // 5 // 10**6 == 33
    assert lesson06.is_live(lesson.tree, 5, 4)
    board = lesson06.tiled(lesson06.build({(0, 0), (1, 1)}, 1), 10)
    assert lesson06.different(board) == lesson06.chessboard()


@in_kernel
def test_without_the_cache_the_base_case_is_reached_as_often_as_predicted(lesson):
    plain, levels = lesson.future.__wrapped__, []

    def uncached(square, n):
        levels.append(square.level)
        return plain(square, n)

    plain.__globals__["future"] = uncached
    try:
        uncached(lesson.build(life.soup(16, 16, seed=1), 4), 4)
    finally:
        plain.__globals__["future"] = lesson.future
    assert levels.count(2) == lesson06.NO_CACHE.answer()


@in_kernel
def test_the_board_leaps_a_period_with_the_solution(lesson):
    names = lesson.thirty_on.__globals__
    stub, names["pad"] = names["pad"], lesson06.pad
    try:
        assert lesson.thirty_on(lesson.gun) == life.advance(lesson.gun, 30)
    finally:
        names["pad"] = stub


def test_a_cell_given_as_a_quarter_is_named():
    dead, live, join = lesson06.DEAD, lesson06.LIVE, lesson06.join
    slope = join(dead, live, live, dead)
    assert "a single cell" in judge(lesson06.STAIRS, join(dead, slope, slope, dead)).sentence


@in_kernel
def test_a_check_hands_over_the_notebooks_own_squares(lesson):
    answer = """
def is_live(square, x, y):
    while square is not LIVE and square is not empty(square.level):
        half = 2**square.level // 2
        square = [[square.nw, square.ne], [square.sw, square.se]][y >= half][x >= half]
        x, y = x % half, y % half
    return square is LIVE
"""
    names = dict(vars(lesson))
    exec(answer, names)
    assert judge(lesson06.IS_LIVE, names["is_live"]).status == PASSED
