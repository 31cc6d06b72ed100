import gc

import pytest
from PIL import Image

from gridlib.exercises.lessons import lesson17
from gridlib.verdicts import NOT_STARTED, PASSED, TRIED
from tests.notebooks.every_notebook import TestRunAll, checks, statuses  # noqa: F401
from tests.programs import edited, folder, model, shows_a_widget  # noqa: F401

# ruff: noqa: F811

PROGRAM = edited(model("17-main"), "glider, 30,", "glider, 3,")
TESTS = model("17-tests")
FIRST_TEST = TESTS.partition("\n\n\ndef test_a_corner")[0]


def test_the_stages_copied_in_order_pass_and_run_the_boards(kernel):
    stages = {exercise.id: exercise.solution_text for exercise in lesson17.EXERCISES}
    stages["17-main"] = edited(lesson17.START, "glider, 30,", "glider, 3,")
    for name, _, line in checks(kernel.notebook):
        file, text = line.split('"')[3], "\n\n\n" + stages[name]
        outputs = kernel.run(f"with open({file!r}, 'a') as file: file.write({text!r})\n{line}")
        assert statuses(outputs) == [(name, PASSED)]
    for cell in kernel.notebook.cells:
        if cell.cell_type == "code" and "= load(" in cell.source:
            assert shows_a_widget(kernel.run(cell.source))


def test_the_model_files_run_without_gridlib(folder):
    folder.save("my_life.py", PROGRAM)
    folder.save("test_my_life.py", TESTS)
    assert folder.run_without_gridlib("my_life.py") == "Saved my_life.gif\n"
    with Image.open("my_life.gif") as film:
        assert film.n_frames == 3
    assert "4 passed" in folder.run_without_gridlib("pytest", "-q")


@pytest.mark.parametrize(
    "changes, status, words",
    [
        ([PROGRAM[PROGRAM.index("if __name__") :], ""], NOT_STARTED, "does not look at `__name__`"),
        (['if __name__ == "__main__":', "if True:"], TRIED, "Importing your file saves the film"),
        (['if __name__ == "__main__":', "def f():\n  if __name__:"], TRIED, "is part of `f`"),
        (['"__main__"', '"main"'], TRIED, "is never true"),
        (["if __name__", 'if "__name__"'], TRIED, "is never true"),
        (['save("my_life', 'save("other'], TRIED, "did not save `my_life.gif`"),
        (['    print("Saved', 'print("Saved'], TRIED, "The `print` should be indented"),
        (["    film.save", "film.save", "    print", "print"], TRIED, "which an import skips"),
        (["= from_picture", "= "], TRIED, "is given the text of a picture"),
        (["def step", "print(neighbors((0, 0)))\ndef step"], PASSED, "saved"),
        (["..O\n        OOO", "O.O\n        .O."], TRIED, "never changes"),
        (["= from_picture", "= from_pictures"], TRIED, "Did you mean `from_picture`?"),
        (['print("Saved my_life.gif")', "draw.show(1)"], TRIED, "do without this line"),
        (['print("Saved my_life.gif")', ""], TRIED, "nothing is printed"),
        (['print("Saved my_life.gif")', "print('Done')\n    raise SystemExit"], PASSED, "saved"),
    ],
    ids=range(15),
)
def test_the_lines_that_start_the_program(folder, changes, status, words):
    folder.save("my_life.py", edited(PROGRAM, *changes))
    verdict = folder.verdict("17-main", "my_life.py")
    assert verdict.status == status and words in verdict.sentence


def test_a_frame_function_that_takes_a_step_is_told_why_that_fails(folder):
    stepping = "nonlocal cells\n        cells = step(cells)\n"
    stepping += "        image.set_data(to_grid(cells, width, height))"
    changes = ["        cells = step(cells)\n", "", "image.set_data(grids[n])", stepping]
    folder.save("my_life.py", edited(PROGRAM, *changes))
    assert "asks for frame 0 twice" in folder.verdict("17-film", "my_life.py").sentence


@pytest.mark.parametrize(
    "changes, words",
    [
        (["frames=count", "frames=8"], "more than 2 frames"),
        (["frames=count", "frames=count - 1"], "has 1 frame, and"),
        (["image.set_data(grids[n])", "cells = step(cells)"], "an inner function cannot do"),
        (["cells = step(cells)", "step(cells)"], "Every frame shows generation 0"),
    ],
)
def test_a_wrong_film_gets_its_cause_and_no_warning(folder, recwarn, changes, words):
    folder.save("my_life.py", edited(PROGRAM, *changes))
    assert words in folder.verdict("17-film", "my_life.py").sentence
    gc.collect()
    assert not [one for one in recwarn if "Animation was deleted" in str(one.message)]


def test_a_cell_that_is_off_may_not_stay_in_the_dict(folder):
    with_zeros = edited(model("17-brain"), "after = {}", "after = dict.fromkeys(states, 0)")
    folder.save("my_life.py", PROGRAM, with_zeros)
    assert "left out of the dict" in folder.verdict("17-brain", "my_life.py").sentence


WITH_PYTESTS_TOOLS = """
    import pytest
    import my_life

    @pytest.fixture
    def solid():
        return {(x, y) for x in (-5, -4, -3) for y in (0, 1, 2)}

    class TestSolid:
        @pytest.mark.parametrize("cell, lives", [((-4, 1), False), ((-6, 1), True)])
        def test_cell(self, solid, cell, lives):
            assert (cell in my_life.step(solid)) == lives
"""


@pytest.mark.parametrize(
    "text, status, words",
    [
        (WITH_PYTESTS_TOOLS, PASSED, "all three"),
        ("", NOT_STARTED, "is empty"),
        (FIRST_TEST, TRIED, "bug 1"),
        (edited(TESTS, "def test_a_crowded", "def check_a_crowded"), TRIED, "not call `check"),
        (edited(TESTS, "assert step(block)", "step(block)"), TRIED, "no `assert` in front"),
        (TESTS.partition("def test_the_world")[0], TRIED, "bug 3 yet. Does any"),
        (edited(TESTS, "(2, 2) not in", "(2, 2) in"), TRIED, "`test_a_crowded_cell_dies` fails"),
        (edited(TESTS, "== set()", "== {}"), TRIED, "An empty set is `set()`"),
        (edited(TESTS, "step(plus)", "step(cross)"), TRIED, "Nothing is called `cross`"),
        (edited(TESTS, "a_crowded_cell", "a_lone_cell"), TRIED, "Two tests are called"),
        (edited(TESTS, "from my_life import step", ""), TRIED, "from my_life import step"),
        (edited(FIRST_TEST, "def test_", "def "), TRIED, "found no test"),
    ],
    ids=range(12),
)
def test_a_learners_tests_must_accept_the_right_step_and_catch_each_bug(
    folder, text, status, words
):
    folder.save("my_life.py", "def step(cells):\n    return cells")  # ours takes its place
    folder.save("test_my_life.py", text)
    verdict = folder.verdict("17-tests", "test_my_life.py")
    assert verdict.status == status and words in verdict.sentence
    assert sorted(file.name for file in folder.path.iterdir()) == ["my_life.py", "test_my_life.py"]
