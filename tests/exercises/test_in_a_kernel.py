"""What only a real kernel shows: that the notebook goes on, with one output for each check."""

import nbformat
import pytest

from tools.running import fresh_kernel

SETUP = """
import functools, logging, pdb
import matplotlib.pyplot as plt
from IPython.display import clear_output, display
from gridlib import draw, learner, life
from gridlib.exercises import check, require
learner.run = functools.partial(learner.run, seconds=0.5)
logging.basicConfig()
In = 5
"""
RIGHT = "return {(x + dx, y + dy) for x, y in cells}"
WRONG = "return {(x + dx, y + 1) for x, y in cells}"


@pytest.fixture(scope="module")
def kernel():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SETUP)])
    with fresh_kernel(notebook) as kernel:
        yield kernel


def answer(*lines):
    return "\n    ".join(["def shift(cells, dx, dy):", *lines]) + "\ncheck('01-shift', shift)"


@pytest.mark.parametrize(
    "lines, words",
    [
        (["exit()"], "It called `exit()`"),
        (["return input('how far?')"], "It called `input()`"),
        (["pdb.set_trace()"], "It started the debugger"),
        (["breakpoint()"], "It started the debugger"),
        (["while True:", "    try: dx += 1", "    except: pass"], "still running"),
        ([RIGHT], "Passed"),
        (["display(life.Pattern(cells))", "logging.warning('here')", RIGHT], "Passed"),
        (["clear_output()", "display({'text/plain': 'x'}, raw=True)", RIGHT], "Passed"),
        (["display(cells)", WRONG], "Your code printed:\n{(0, 0)}"),
        (["if len(cells) < 2: plt.figure(); plt.show(); plt.figure()", WRONG], "Not yet"),
    ],
)
def test_an_answer_leaves_one_output_and_the_kernel_goes_on(kernel, lines, words):
    (output,) = kernel.run(answer(*lines))
    assert words in output["data"]["text/plain"]


def test_the_cells_own_figure_is_left_alone(kernel):
    code = answer("if not cells: plt.plot([1]); plt.show()", RIGHT)
    verdict, figure = kernel.run(f"plt.plot([2])\n{code}\nassert len(plt.gca().lines) == 1")
    assert "Passed" in verdict["data"]["text/plain"] and "image/png" in figure["data"]


def test_require_shows_nothing(kernel):
    assert kernel.run(answer("print(cells)", RIGHT).replace("check", "require")) == []
