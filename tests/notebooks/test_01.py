import pytest

from gridlib import life
from gridlib.exercises import cases
from gridlib.exercises.catalog import find
from gridlib.exercises.judge import judge
from gridlib.widgets import watch
from tests.notebooks.every_notebook import TestRunAll, in_kernel  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401


@in_kernel
def test_its_functions_are_the_packages(lesson):
    assert lesson.OFFSETS == life.OFFSETS
    for cells in cases.patterns():
        assert lesson.neighbor_counts(cells) == life.neighbor_counts(cells)
        assert lesson.drop_pebbles(cells) == life.neighbor_counts(cells)
        assert lesson.step(cells) == lesson.step_with_loops(cells) == life.step(cells)


@in_kernel
def test_the_numbers_in_its_prose(lesson):
    assert lesson.history[4] == life.shift(lesson.glider, 1, 1)
    assert lesson.lengths == {4: 3, 3: 1, 5: 1}
    assert lesson.far == life.shift(lesson.glider, 10_000, 10_000)
    assert lesson.lonely({(0, 0), (1, 0)}) == {(0, 0), (1, 0)}


@in_kernel
def test_every_pebble_is_seen_to_fall(lesson):
    seen = [step.variables for step in watch(lesson.drop_pebbles, lesson.row).steps]
    assert {names["counts"].total() for names in seen if "counts" in names} == set(range(25))


@pytest.mark.parametrize(
    "answer, words",
    [({(3, 1), (0, 2), (1, 3)}, "`(1, 3)` is not filled"), ({(3, 1), (0, 2)}, "your set has 2")],
)
def test_a_miscopied_pattern_is_told_what_differs(answer, words):
    assert words in judge(find("01-three-cells"), answer).sentence
