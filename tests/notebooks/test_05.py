from gridlib import life
from gridlib.exercises.lessons import lesson05
from gridlib.life.engines import grids
from tests.notebooks.drawings import drawn
from tests.notebooks.every_notebook import TestRunAll, in_kernel  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401


@in_kernel
def test_its_functions_are_the_packages(lesson):
    for cells, width, height in lesson05.each_world():
        size, grid = (width, height), life.to_grid(cells, width, height)
        rows, flat = lesson.to_rows(cells, *size), lesson.to_flat(cells, *size)
        bits = lesson.to_bits(cells, width)
        assert (rows, flat) == (grid.tolist(), grid.ravel().tolist())
        assert lesson.from_bits(bits, width) == cells
        assert lesson.masks(*size) == lesson05.masks(*size)
        assert lesson.step_set(cells, *size) == life.step(cells, edges=life.Edges(*size))
        assert lesson.step_rows(rows) == grids.step_lists(rows)
        assert lesson.step_flat(flat, *size) == grids.step_flat(flat, width)
        assert lesson.step_bits(bits, *size) == grids.step_integer(bits, *size)
        assert lesson.step_array(grid).tolist() == grids.step_array(grid).tolist()


@in_kernel
def test_the_numbers_in_its_prose(lesson):
    (indexes,) = drawn(lesson, "each cell's index", "indexes")
    assert sorted(indexes[cell] for cell in lesson.glider) == [5, 6, 12, 16, 17]
    assert (indexes[5, 3], indexes[0, 3]) == (23, lesson05.NEXT_DOOR.answer())
    assert lesson.erase(5, 0, 0, 3) == 4
    assert lesson05.box_neighbors(0, 6, 5) == [1, 6, 7]
    assert lesson05.slide_right(5, 3, 1) == 2
    assert lesson05.number() == lesson.to_bits({(1, 0), (0, 1), (1, 1)}, 4)


@in_kernel
def test_a_table_is_read_as_often_as_predicted(lesson):
    reads = []

    class Row(list):
        def __getitem__(self, x):
            reads.append(x)
            return super().__getitem__(x)

    lesson.step_rows([Row(row) for row in lesson.to_rows(lesson.lone, 100, 100)])
    assert len(reads) - 100 * 100 == lesson05.LOOKUPS.answer()  # each cell also reads itself
