from gridlib import life
from gridlib.exercises.lessons import lesson04
from tests.notebooks.drawings import drawn
from tests.notebooks.every_notebook import TestRunAll, in_kernel  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401


@in_kernel
def test_its_functions_are_the_packages(lesson):
    assert (lesson.WIDTH, lesson.HEIGHT) == (lesson04.WIDTH, lesson04.HEIGHT)
    for seed, rule in enumerate([*life.RULES.values(), "B3/S0", "B03/S23", "B0/S8"]):
        cells = life.soup(lesson.WIDTH, lesson.HEIGHT, 0.2, seed)
        if "B0" not in rule:
            counts = life.neighbor_counts(cells)
            assert lesson.choose({*counts, *cells}, cells, counts, rule) == life.step(cells, rule)
        for neighbors, wrap in (lesson.box, False), (lesson.torus, True):
            edges = life.Edges(lesson.WIDTH, lesson.HEIGHT, wrap)
            assert lesson.step_within(neighbors, cells, rule) == life.step(cells, rule, edges)


@in_kernel
def test_the_hasty_step_is_right_wherever_the_lesson_trusts_it(lesson):
    assert lesson.results == [life.advance(lesson.soup, 30, name) for name in lesson.names]
    assert lesson.hasty_step(lesson.hermit, "B3/S0") != life.step(lesson.hermit, "B3/S0")


@in_kernel
def test_the_numbers_in_its_prose(lesson):
    assert len(life.advance(lesson.soup, 30, "Seeds")) // len(lesson.results[0]) == 6
    assert [len(cells) for cells in lesson.copies] == [12, 24, 24, 48]
    assert len(lesson.step_within(lesson.torus, {(4, 3)}, "B0/S")) == lesson04.BORN.answer()
    assert life.identify(life.advance(lesson.start, 20, edges=lesson04.BOX)) == "block"
    assert (len(lesson.flight), lesson.flight.count(lesson.start)) == (160, 1)
    assert lesson.step_within(lesson.torus, lesson.flight[-1]) == lesson.start
    assert life.census(lesson.flight[24], edges=lesson.edges) == {"glider": 1}
    assert len(life.split(lesson.flight[24])) > 1
    assert lesson.columns_apart(9, 1, 10) == 2
    (marks,) = drawn(lesson, "the neighbours of (2, 0)", "marks")
    assert set(lesson04.klein((2, 0))) == set(marks)
    blinker = life.pattern("blinker").cells
    assert lesson04.detect(blinker, life.step(blinker)) == ({3}, {2})


def test_the_lap_is_what_a_glider_really_takes():
    start = life.pattern("glider").cells
    flight = life.generations(start, edges=life.Edges(12, 18))
    assert next(n for n, cells in enumerate(flight) if n and cells == start) == lesson04.lap()
