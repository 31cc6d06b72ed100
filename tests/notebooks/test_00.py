import subprocess
import sys

from gridlib import go, life
from tests.notebooks.every_notebook import TestRunAll, in_kernel  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401
from tools.running import read


def set_up(path, without, afterwards=""):
    """What the first cell prints in a Python that lacks some packages."""
    first = next(cell for cell in read(path).cells if cell.cell_type == "code")
    code = f"import sys; sys.modules.update(dict.fromkeys({without}))\n{afterwards}\n{first.source}"
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout


def test_the_set_up_check_names_what_is_missing_and_the_remedy(path):
    printed = set_up(path, ["anywidget"])
    assert "lacks: anywidget" in printed
    assert "python start.py" in printed
    assert "browser" not in printed


def test_in_a_browser_it_is_ready_and_says_where_the_work_lives(path):
    absent = ["numba", "pygame", "jupyterlab", "jupyter_server", "nbconvert", "nbformat"]
    # The libraries are loaded first, since these builds of them are not a browser's.
    pretend = "import gridlib.course, gridlib.exercises, gridlib.widgets; sys.platform='emscripten'"
    printed = set_up(path, absent, pretend)
    assert printed.startswith("All is ready.\nYour work lives in this browser")
    assert "Download my work" in printed


@in_kernel
def test_the_moves_in_its_prose(lesson):
    game = go.Game.from_position(lesson.start)
    assert game.play("E4") == {lesson.start.point("D4")}
    assert not game.is_legal("D4")


@in_kernel
def test_the_sizes_in_its_warm_up(lesson):
    assert [len(life.pattern(name).cells) for name in lesson.names] == lesson.sizes


def test_the_traceback_in_its_prose_is_pythons(kernel, path):
    printed = kernel.run("try: middle('stone')\nexcept TypeError as e: print('TypeError:', e)")
    assert any(printed[0].text in cell.source for cell in read(path).cells)
