"""The exercises of lesson 17, Life in a file of your own."""

import ast
import gc
import os
import random
import sys
import traceback
import warnings
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any, TypeGuard
from unittest import mock

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import Animation, ArtistAnimation, FuncAnimation
from PIL import Image

from gridlib import draw, learner, life
from gridlib.draw.words import counted
from gridlib.exercises import answers, cases, modules, program_files, program_slips, watching
from gridlib.exercises.answers import Answer
from gridlib.exercises.calling import RAISED, Result
from gridlib.exercises.examples import as_cells
from gridlib.exercises.judge import Verdict
from gridlib.exercises.kinds import Prediction, Write
from gridlib.exercises.programs import Program, in_a_file, stopped, typed
from gridlib.learner.explaining import why
from gridlib.learner.running import release
from gridlib.life import Cell, Cells
from gridlib.verdicts import NOT_STARTED, PASSED, TRIED

States = dict[Cell, int]
Step = Callable[[Cells], Cells]

BLINKER = {(0, 1), (1, 1), (2, 1)}
UPRIGHT = {(1, 0), (1, 1), (1, 2)}


def neighbors(cell: Cell) -> list[Cell]:
    x, y = cell
    around = []
    for dx in (-1, 0, 1):
        for dy in (-1, 0, 1):
            if (dx, dy) != (0, 0):
                around.append((x + dx, y + dy))
    return around


def _neighbors_by_ranges(cell: Cell) -> Cells:
    x, y = cell
    return {(a, b) for a in range(x - 1, x + 2) for b in range(y - 1, y + 2)} - {cell}


def _with_itself(cell: Cell) -> list[Cell]:
    """The cell itself is in your answer, and a cell is not its own neighbour."""
    return [cell, *neighbors(cell)]


def _corners_only(cell: Cell) -> list[Cell]:
    """Those are only the four corners. Your test leaves out every offset that has a 0 in it, where
    it should leave out just one."""
    return [(x, y) for x, y in neighbors(cell) if x != cell[0] and y != cell[1]]


def _sides_only(cell: Cell) -> list[Cell]:
    """Those are only the four sides. In Life, cells that touch at a corner are neighbours too."""
    return [(x, y) for x, y in neighbors(cell) if x == cell[0] or y == cell[1]]


def _offsets(cell: Cell) -> list[Cell]:
    """Those are the offsets, which are the same for every cell. They have not been added to the
    cell's own `x` and `y`."""
    return neighbors((0, 0))


def _short_range(cell: Cell) -> list[Cell]:
    """Nothing to the right or below is there. Remember that `range` stops before its end."""
    return [(x, y) for x, y in neighbors(cell) if x <= cell[0] and y <= cell[1]]


def _each_once(value: Any) -> frozenset[Cell]:
    found = [answers.pair(item) for item in answers.items(value)]
    if len(set(found)) < len(found):
        raise ValueError("it holds a cell twice, so that cell would be counted twice")
    return frozenset(found)


NEIGHBORS = Write(
    id="17-neighbors",
    title="The first function",
    solution=neighbors,
    answer=Answer(answers.CELLS.wanted, _each_once, "cells"),
    without=[life],
    cases=lambda: [((5, 2),), ((0, 0),), ((-3, 7),), ((120, -45),)],
    allows=lambda cell: cases.is_pattern({cell}),
    also_right=[_neighbors_by_ranges],
    mistakes=[_with_itself, _corners_only, _sides_only, _offsets, _short_range],
    hints=[
        "By how much can `x` change on the way to a neighbour? And `y`?",
        "Two loops, one inside the other, give all nine pairs of changes. One pair goes nowhere.",
        "Loop over `dx` and `dy` in `(-1, 0, 1)`, and collect `(x + dx, y + dy)` unless "
        "`(dx, dy) == (0, 0)`.",
    ],
    why="That was checked in your own file, as you last saved it.",
    examples=[
        ((1, 1), as_cells("OOO/O.O/OOO")),
        ((2, 1), as_cells(".OOO/.O.O/.OOO")),
    ],
)


def step(cells: Cells) -> Cells:
    counts: Counter[Cell] = Counter()
    for cell in cells:
        for other in neighbors(cell):
            counts[other] += 1
    after = set()
    for cell, n in counts.items():
        if n == 3 or (n == 2 and cell in cells):
            after.add(cell)
    return after


def _step_by_asking(cells: Cells) -> Cells:
    candidates = {other for cell in cells for other in neighbors(cell)}
    near = {cell: len(cells.intersection(neighbors(cell))) for cell in candidates}
    return {cell for cell in near if near[cell] in ((2, 3) if cell in cells else (3,))}


def _never_born(cells: Cells) -> Cells:
    """No cell is ever born. Are the dead cells beside live ones ever looked at?"""
    return step(cells) & cells


def _born_with_two(cells: Cells) -> Cells:
    """Dead cells with two neighbours are being born. Two is enough only to survive."""
    return {cell for cell, n in life.neighbor_counts(cells).items() if n in (2, 3)}


def _needs_three(cells: Cells) -> Cells:
    """Live cells with two neighbours are dying, and they should survive."""
    return {cell for cell, n in life.neighbor_counts(cells).items() if n == 3}


def _never_dies(cells: Cells) -> Cells:
    """No cell ever dies. The next generation should hold only the cells that the rule chooses."""
    return step(cells) | cells


def _first_wrong_cell(yours: Cells, cells: Cells) -> str:
    cell = min(yours ^ step(cells))
    count = len(cells.intersection(neighbors(cell)))
    if cell in cells:
        fate = "survives, and it should die" if cell in yours else "dies, and it should survive"
    else:
        fate = "is born, and it should not be" if cell in yours else "should be born, and is not"
    kind = "live" if cell in cells else "dead"
    return f"The {kind} cell `{cell}` has {counted(count, 'live neighbour')}. In yours it {fate}."


STEP = Write(
    id="17-step",
    title="The step",
    solution=step,
    answer=answers.CELLS,
    without=[life],
    cases=lambda: [(cells,) for cells in cases.patterns()],
    allows=cases.is_pattern,
    also_right=[_step_by_asking],
    difference=_first_wrong_cell,
    mistakes=[_never_born, _born_with_two, _needs_three, _never_dies],
    hints=[
        "Lesson 01 did it in two parts: count, then choose. What is counted, and by whom?",
        "Let each live cell add 1 to a `Counter` for each of its neighbours. Then go through "
        "`counts.items()`, and put the cells that will be alive into a new set.",
        "Keep a cell if `n == 3 or (n == 2 and cell in cells)`.",
    ],
    why="Life now runs with nothing but Python's standard library.",
    examples=[(BLINKER, UPRIGHT), ({(4, 4)}, set()), (as_cells("OO/O."), as_cells("OO/OO"))],
)


def from_picture(text: str) -> Cells:
    cells = set()
    for y, row in enumerate(text.split()):
        for x, character in enumerate(row):
            if character == "O":
                cells.add((x, y))
    return cells


def _picture_by_lines(text: str) -> Cells:
    rows = [line.strip() for line in text.strip().splitlines()]
    return {(x, y) for y in range(len(rows)) for x in range(len(rows[y])) if rows[y][x] == "O"}


def _row_first(text: str) -> Cells:
    """Your cells have `x` and `y` exchanged. A row's number is its `y`, which comes second."""
    return {(y, x) for x, y in from_picture(text)}


def _counts_the_indentation(text: str) -> Cells:
    """The spaces and the blank line round the picture are being counted as columns and rows."""
    rows = enumerate(text.split("\n"))
    return {(x, y) for y, row in rows for x, character in enumerate(row) if character == "O"}


def _first_of_each_row(text: str) -> Cells:
    """Only the first live cell of each row is found. `index` and `find` stop at the first match."""
    return {(row.index("O"), y) for y, row in enumerate(text.split()) if "O" in row}


def _never_splits(text: str) -> Cells:
    """Each character is being taken for a whole row. A loop over text gives single characters.
    What would give you the rows?"""
    return {(0, y) for y, character in enumerate(text) if character == "O"}


def _read_cells(value: Any) -> Any:
    if isinstance(value, str):  # elsewhere a picture will do for its cells
        raise TypeError
    return answers.CELLS.read(value)


def _finds_nothing(text: str) -> Cells:
    """No live cell is ever found. Is each character compared with the capital letter `O`, and not
    with the digit `0`?"""
    return set()


PICTURES = [".O", "O.\n.O\n.O", "OO.\nO.O\n.O.", "\n    .O.\n    ..O\n    OOO\n", "...\n...\n.O.."]

PICTURE = Write(
    id="17-picture",
    title="From a picture to a set",
    solution=from_picture,
    answer=Answer(answers.CELLS.wanted, _read_cells, "cells"),
    without=[life],
    cases=lambda: [(text,) for text in [*PICTURES, "..\n..", "O" + "." * 11 + "O\n"]],
    allows=lambda text: set(text) <= set("O. \n"),
    also_right=[_picture_by_lines],
    mistakes=[
        _row_first,
        _counts_the_indentation,
        _first_of_each_row,
        _never_splits,
        _finds_nothing,
    ],
    hints=[
        "The example gives you each row with its `y`. Where will the `x` come from?",
        "A string can be enumerated too, which gives each character with its place.",
        "Inside the loop over the rows, write `for x, character in enumerate(row):`, and add "
        '`(x, y)` to a set if `character == "O"`.',
    ],
    why="Your program can now be given any pattern that you can draw.",
    examples=[(".O\nO.\nO.", {(1, 0), (0, 1), (0, 2)}), ("\n  ..\n  .O\n", {(1, 1)})],
)


def to_grid(cells: Cells, width: int, height: int) -> np.ndarray:
    grid = np.zeros((height, width))
    for x, y in cells:
        if x in range(width) and y in range(height):
            grid[y, x] = 1
    return grid


def _grid_by_asking(cells: Cells, width: int, height: int) -> np.ndarray:
    return np.array([[(x, y) in cells for x in range(width)] for y in range(height)])


def _column_first(cells: Cells, width: int, height: int) -> np.ndarray:
    """Your array is lying on its side. In an array the row comes first, and that is `y`."""
    return to_grid(cells, width, height).T


def _wraps(cells: Cells, width: int, height: int) -> np.ndarray:
    """A cell with a negative `x` or `y` has appeared at the far side, because a negative index
    counts back from the end."""
    inside = {(x % width, y % height) for x, y in cells if x < width and y < height}
    return to_grid(inside, width, height)


WINDOWS = [
    ({(2, 0)}, 3, 2),
    ({(0, 0), (1, 2)}, 2, 3),
    ({(2, 0), (-1, 1)}, 3, 2),
    ({(1, -1), (0, 1)}, 2, 3),
    ({(1, 1), (3, 0), (0, 2), (50, 50)}, 3, 2),
    (set(), 2, 2),
    (life.shift(life.soup(9, 8, seed=1), -2, -1), 6, 5),
]

GRID = Write(
    id="17-grid",
    title="A window on the world",
    solution=to_grid,
    answer=answers.GRID,
    without=[life],
    cases=lambda: WINDOWS,
    allows=lambda cells, width, height: cases.is_pattern(cells) and min(width, height) > 0,
    also_right=[_grid_by_asking],
    mistakes=[_column_first, _wraps],
    hints=[
        "Which of `x` and `y` picks the row? And which cells have no place in the array?",
        "Loop over the cells. For each one that is inside the window on all four sides, set its "
        "entry to 1.",
        "Write `grid[y, x] = 1`, under `if x in range(width) and y in range(height):`.",
    ],
    why="An endless world has become a rectangle that matplotlib can paint.",
    examples=[({(2, 0), (-1, 1)}, 3, 2, [[0, 0, 1], [0, 0, 0]]), ({(0, 1)}, 1, 2, [[0], [1]])],
)


def animate(cells: Cells, count: int, width: int, height: int) -> Animation:
    grids = []
    for _ in range(count):
        grids.append(to_grid(cells, width, height))
        cells = step(cells)

    figure, ax = plt.subplots(figsize=(4, 3))
    image = ax.imshow(grids[0], cmap="binary", vmin=0, vmax=1)

    def show_frame(n: int) -> Any:
        image.set_data(grids[n])

    return FuncAnimation(figure, show_frame, frames=count, interval=200)


def _animate_with_artists(cells: Cells, count: int, width: int, height: int) -> Animation:
    figure, ax = plt.subplots()
    images: list[Any] = []
    while len(images) < count:
        images.append([ax.imshow(to_grid(cells, width, height), vmin=0, vmax=1)])
        cells = step(cells)
    return ArtistAnimation(figure, images)


def _starts_late(cells: Cells, count: int, width: int, height: int) -> Animation:
    """Your film starts at generation 1. Frame 0 should show the cells as they were given."""
    return animate(step(cells), count, width, height)


def _starts_later(cells: Cells, count: int, width: int, height: int) -> Animation:
    """Your film starts at generation 2, as happens when the frame function itself takes a step.
    matplotlib asks for frame 0 twice, so the generations must be worked out beforehand."""
    return animate(step(step(cells)), count, width, height)


def _stands_still(cells: Cells, count: int, width: int, height: int) -> Animation:
    """Every frame shows generation 0. Is the result of `step` kept, and does the frame function
    show the grid that has its number?"""
    figure, ax = plt.subplots()
    return ArtistAnimation(figure, [[ax.imshow(to_grid(cells, width, height))]] * count)


def _stands_one_step_on(cells: Cells, count: int, width: int, height: int) -> Animation:
    """Every frame shows generation 1. `step` gives a new set and leaves the old one alone, so each
    result must be kept for the next step to start from."""
    return _stands_still(step(cells), count, width, height)


NO_FILM = (
    "Your function should end by returning the `FuncAnimation` that it made. (A `return` that is "
    "indented as far as the frame function's lines belongs to that function.)"
)
NO_IMAGE = "Your film has no image in it. `ax.imshow` makes one from an array."
WRONG_WINDOW = "Your picture is {1} wide and {0} high. It should be {2} wide and {3} high."
WRONG_LENGTH = "Your film has {}, and `count` is {}. What is given as `frames=`?"
STEPS_IN_A_FRAME = (
    "Your frame function gives a new value to a variable of `animate`, which an inner function "
    "cannot do. It should only show a grid, from a list that was made beforehand."
)


def _frames_seen(make: Any, cells: Cells, count: int, width: int, height: int) -> list[Cells]:
    """The cells in each frame. They are asked for as `save` would, but are not drawn."""
    film: Any = make(cells, count, width, height)
    if not isinstance(film, Animation):
        raise learner.Stopped(NO_FILM)
    try:
        return _play(film, count, width, height)
    except UnboundLocalError as error:
        outer_names = make.__code__.co_varnames + make.__code__.co_cellvars
        if any(f"'{name}'" in str(error) for name in outer_names):
            raise learner.Stopped(STEPS_IN_A_FRAME).with_traceback(error.__traceback__) from None
        raise


def _play(film: Any, count: int, width: int, height: int) -> list[Cells]:
    plt.close(film._fig)
    film._init_draw()
    frames: list[Cells] = []
    for frame in film.new_frame_seq():
        if len(frames) == count:  # before the frame function is asked for a grid that it lacks
            raise learner.Stopped(WRONG_LENGTH.format(f"more than {count} frames", count))
        film._draw_frame(frame)
        images = [image for ax in film._fig.axes for image in ax.images if image.get_visible()]
        if not images:
            raise learner.Stopped(NO_IMAGE)
        grid = images[-1].get_array()
        if grid.shape != (height, width):
            raise learner.Stopped(WRONG_WINDOW.format(*grid.shape[:2], width, height))
        frames.append({(x, y) for y, x in np.argwhere(grid > 0.5).tolist()})
    if len(frames) < count:
        raise learner.Stopped(WRONG_LENGTH.format(counted(len(frames), "frame"), count))
    return frames


FILM = Write(
    id="17-film",
    title="A film of Life",
    solution=animate,
    answer=answers.FRAMES,
    run=_frames_seen,
    # The usual way would make one more film, and matplotlib warns of a film that is never drawn.
    watched=lambda _, *case: ", ".join(map(watching.literal, case)),
    cases=lambda: [(as_cells("..../OOO./...."), 2, 4, 3), (as_cells(".O./..O/OOO"), 7, 4, 6)],
    allows=lambda cells, count, width, height: cases.is_pattern(cells) and count > 0,
    also_right=[_animate_with_artists],
    mistakes=[_starts_late, _starts_later, _stands_still, _stands_one_step_on],
    hints=[
        "Which lines of `running_light` decide what the film shows, and which would be the same in "
        "any film?",
        "Only the list `grids` is different. Each time round the loop, add the grid of the present "
        "generation, and then move on to the next.",
        "In the loop, write `grids.append(to_grid(cells, width, height))`, and then "
        "`cells = step(cells)`.",
    ],
    why="Everything that the film needs is now inside one function.",
    examples=[
        (BLINKER, 3, 3, 3, [BLINKER, UPRIGHT, BLINKER]),
        (BLINKER, 1, 2, 2, [{(0, 1), (1, 1)}]),
    ],
)

FILM_IMPORTS = "import matplotlib.pyplot as plt\nfrom matplotlib.animation import FuncAnimation"
GIF = "my_life.gif"
MAX_PROGRAM_SECONDS = 60
IMPORTS = """\
from collections import Counter

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation"""
START = '''\
if __name__ == "__main__":
    glider = from_picture("""
        .O.
        ..O
        OOO
    """)
    film = animate(glider, 30, 20, 15)
    film.save("my_life.gif", writer="pillow")
    print("Saved my_life.gif")'''

NO_START = "Your file does not look at `__name__` yet. Add the `if`, save, and run this cell again."
LOOSE = (
    "Importing your file saves the film too. All the lines that start the work should be indented "
    "under the `if`, so that they run only when the file is the program."
)
LOOSE_PRINT = (
    "Your line is printed when the file is only imported, too. The `print` should be indented "
    "under the `if`, with the lines that make the film."
)
NO_GIF = (
    f"Run as a program, your file did not save `{GIF}`. Is the film's `save` called, with just "
    "that name?"
)
NOT_CELLS = (
    "`animate` is given the text of a picture, and it needs a set of cells. Which of your "
    "functions turns one into the other?"
)
STILL_GIF = "Your film never changes. Does your picture have live cells that change in the window?"
SILENT = "The film is saved, but nothing is printed, so nobody at a terminal would know."


def _when_saved() -> int | None:
    return Path(GIF).stat().st_mtime_ns if Path(GIF).is_file() else None


def _animates_text(error: BaseException) -> bool:
    """Whether the error arose in a call of `animate` whose first argument is a string."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_name == "animate":
            return isinstance(frame.f_locals.get(frame.f_code.co_varnames[0]), str)
    return False


def _examine_start(module: ModuleType) -> Verdict:
    """Import the file, and then run it as a terminal would. Only the second may save the film."""
    path, before = program_files.path_of(module), _when_saved()
    tree = program_files.parse(path)
    if slip := program_slips.of_start(tree):
        return Verdict(TRIED, slip)
    imported = learner.run(modules.load, path, module.__name__)
    if _when_saved() != before:
        return Verdict(TRIED, LOOSE)
    if program_slips.start_of(tree) is None:
        return Verdict(NOT_STARTED, NO_START)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Animation was deleted")  # the verdict says it better
        ran = learner.run(program_files.run_as_program, module, seconds=MAX_PROGRAM_SECONDS)
        is_text = ran.error and _animates_text(ran.error)
        release(ran.error)
        gc.collect()
    if is_text:
        return Verdict(TRIED, NOT_CELLS, yours=Result(error=ran.error))
    if ran.error:
        return stopped(ran)
    if _when_saved() == before:
        return Verdict(TRIED, NO_GIF, yours=Result(printed=ran.printed))
    with Image.open(GIF) as film:
        if not getattr(film, "is_animated", False):
            return Verdict(TRIED, STILL_GIF)
    if not ran.printed.strip():
        return Verdict(TRIED, SILENT)
    if ran.printed == imported.printed:
        return Verdict(TRIED, LOOSE_PRINT)
    return Verdict(PASSED, f"Your program saved `{GIF}`.")


MAIN = Program(
    id="17-main",
    title="Make it a program",
    solution=animate,
    model=typed(IMPORTS, neighbors, step, from_picture, to_grid, animate, START),
    needs="animate",
    examine=_examine_start,
    hints=[
        "Which of your functions turns a picture into cells, and which turns cells into a film?",
        "You need four lines under the `if`: read the picture, make the film, save it, and print.",
        'Write `film = animate(glider, 30, 20, 15)`, and then `film.save("my_life.gif", '
        'writer="pillow")`.',
    ],
    why="The same file is now both a module and a program.",
)


def step_with_bug_1(cells: Cells) -> Cells:
    """No test notices bug 1 yet. Does any of your tests expect a cell to be born?"""
    return step(cells) & set(cells)


def step_with_bug_2(cells: Cells) -> Cells:
    """No test notices bug 2 yet. Does any of them have a live cell with four live neighbours?"""
    counts = life.neighbor_counts(set(cells))
    return step(cells) | {cell for cell in cells if counts[cell] > 3}


def step_with_bug_3(cells: Cells) -> Cells:
    """No test notices bug 3 yet. Does any of them expect a live cell at a negative `x` or `y`?"""
    return {(x, y) for x, y in step(cells) if x >= 0 and y >= 0}


MODEL_TESTS = """\
from my_life import step


def test_a_lone_cell_dies():
    assert step({(1, 1)}) == set()


def test_a_corner_is_filled_in():
    assert (2, 2) in step({(1, 1), (2, 1), (1, 2)})


def test_a_crowded_cell_dies():
    plus = {(2, 1), (1, 2), (2, 2), (3, 2), (2, 3)}
    assert (2, 2) not in step(plus)


def test_the_world_has_no_edge():
    block = {(-1, -1), (0, -1), (-1, 0), (0, 0)}
    assert step(block) == block"""

NOT_IMPORTED = "Your tests should get `step` from your module, with `from my_life import step`."
NO_TESTS = "pytest found no test. It calls only functions whose names begin with `test_`."
NOT_RUN = "pytest does not call `{}`, because its name does not begin with `test_`."
SAME_NAME = "Two tests are called `{}`. The second replaces the first, so give each its own name."
NO_ASSERT = "Line {} makes a comparison, but with no `assert` in front of it, it can never fail."
FALSE_ALARM = "`{}` fails on a correct `step`, so it expects the wrong thing."


def _advice_on_assert(error: AssertionError) -> str:
    frame = learner.learners_frame(error)
    line = (frame and frame.line or "").replace(" ", "")
    if "=={}" in line:
        return "`{}` is an empty dict, which never equals a set. An empty set is `set()`."
    if "==[" in line:
        return "`step` gives a set, which never equals a list."
    return "Work out that generation again on paper."


class _Observer:
    """A pytest plugin, which hands pytest a module that is already loaded and notes the results."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module
        self.errors: dict[str, BaseException | None] = {}  # by test

    def pytest_collectstart(self, collector: Any) -> None:
        if type(collector).__name__ == "Module":
            collector.obj = self.module

    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
        error = call.excinfo.value if call.excinfo else None
        self.errors[item.name] = self.errors.get(item.name) or error


def _run_pytest(path: Path, planted: Step) -> dict[str, BaseException | None]:
    """Run a file of tests with our `step` in `my_life`, and give each test's error, if any."""
    import pytest

    options = ["--noconftest", "--capture=no", "--assert=plain", "--tb=no", "-c", os.devnull]
    options += ["--rootdir", str(path.parent), "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    options += ["-p", "no:unraisableexception"]  # it collects garbage five times over, slowly
    with (
        mock.patch.object(
            sys.modules["my_life"], "step", lambda cells: planted(cells), create=True
        ),
        mock.patch.dict(os.environ, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS=""),
    ):
        observer = _Observer(modules.load(path, path.stem))
        pytest.main([*options, str(path)], plugins=[observer])
    return observer.errors


def _is_a_misnamed_test(node: Any) -> TypeGuard[ast.FunctionDef]:
    if not isinstance(node, ast.FunctionDef) or node.name.startswith("test") or node.args.args:
        return False
    return any(isinstance(inner, ast.Assert) for inner in ast.walk(node))


def _idle_test(body: list[ast.stmt]) -> str:
    """Name a test that is written but can catch nothing, if there is one."""
    for definition in body:
        if _is_a_misnamed_test(definition):
            return NOT_RUN.format(definition.name)
        for node in ast.walk(definition):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare):
                return NO_ASSERT.format(node.lineno)
    return ""


def _examine_tests(module: ModuleType) -> Verdict:
    path = program_files.path_of(module)
    body = program_files.parse(path).body
    if not body:
        return Verdict(NOT_STARTED, f"`{path.name}` is empty. Have you saved it?")
    if path.with_name("my_life.py") not in program_files.with_imports(path):
        return Verdict(TRIED, NOT_IMPORTED)
    names = Counter(node.name for node in body if isinstance(node, ast.FunctionDef))
    if twice := [name for name in names if names[name] > 1]:
        return Verdict(TRIED, SAME_NAME.format(twice[0]))

    ran = learner.run(_run_pytest, path, step, seconds=10)
    if ran.error:
        return Verdict(TRIED, why(ran.error) or RAISED, yours=Result(error=ran.error))
    if not ran.value:
        return Verdict(TRIED, NO_TESTS)
    for name, error in ran.value.items():
        if isinstance(error, AssertionError):
            sentence = f"{FALSE_ALARM.format(name)} {_advice_on_assert(error)}"
            return Verdict(TRIED, sentence, yours=Result(error=error))
        if error:
            sentence = f"`{name}` stopped with an error. {why(error)}".strip()
            return Verdict(TRIED, sentence, yours=Result(error=error))

    for faulty in (step_with_bug_1, step_with_bug_2, step_with_bug_3):
        outcome = learner.run(_run_pytest, path, faulty, seconds=10)
        if not outcome.error and not any(outcome.value.values()):
            listed = f"The tests that pytest ran: {', '.join(ran.value)}"
            fact, _, question = str(faulty.__doc__).partition(". ")
            return Verdict(TRIED, f"{fact}. {_idle_test(body) or question}", case=listed)
    return Verdict(PASSED, "Your tests accept the correct `step`, and catch all three bugs.")


TESTS = Program(
    id="17-tests",
    title="Catch three planted bugs",
    solution=step,
    model=MODEL_TESTS,
    examine=_examine_tests,
    hints=[
        "Take one bug at a time. What is the smallest pattern that this bug would get wrong?",
        "Three cells in an L give a birth. The middle of a plus sign is overcrowded. A block stays "
        "as it is wherever you put it.",
        "For bug 1, write `assert (2, 2) in step({(1, 1), (2, 1), (1, 2)})` in a new test.",
    ],
    why="These tests will now guard your own `step`, whenever you run pytest.",
)


def color_step(colors: States) -> States:
    after = {}
    for cell in step(set(colors)):
        if cell in colors:
            after[cell] = colors[cell]
        else:
            parents = [p for p in neighbors(cell) if p in colors]
            ones = [p for p in parents if colors[p] == 1]
            if len(ones) >= 2:
                after[cell] = 1
            else:
                after[cell] = 2
    return after


def _parents(colors: States, cell: Cell) -> list[int]:
    return [colors[other] for other in neighbors(cell) if other in colors]


def _colors_by_median(colors: States) -> States:
    return {cell: colors.get(cell) or sorted(_parents(colors, cell))[1] for cell in step({*colors})}


def _survivors_change(colors: States) -> States:
    """Survivors are changing colour. Only a newborn cell takes its colour from its neighbours."""
    after = step(set(colors))
    return {cell: Counter(_parents(colors, cell)).most_common(1)[0][0] for cell in after}


def _always_one(colors: States) -> States:
    """Every newborn cell has colour 1, whatever its parents have."""
    return {cell: colors.get(cell, 1) for cell in step(set(colors))}


def _highest_parent(colors: States) -> States:
    """A newborn cell takes the highest colour among its parents. It should take the commonest."""
    return {cell: colors.get(cell) or max(_parents(colors, cell)) for cell in step(set(colors))}


def _one_parent(place: int, colors: States) -> States:
    return {cell: colors.get(cell) or _parents(colors, cell)[place] for cell in step(set(colors))}


def _first_parent(colors: States) -> States:
    """A newborn cell takes the colour of the first parent that you find. All three have a vote."""
    return _one_parent(0, colors)


def _last_parent(colors: States) -> States:
    """A newborn cell takes the colour of the last parent that you find. All three have a vote."""
    return _one_parent(-1, colors)


def _keeps_the_dead(colors: States) -> States:
    """Cells that should have died are still there. Does your new dict start empty?"""
    return colors | color_step(colors)


def _read_states(value: Any) -> States:
    if not hasattr(value, "items"):
        raise TypeError
    if any(isinstance(state, list | tuple) for state in value.values()):
        raise ValueError("a whole list or tuple stands where one state belongs")
    if not all(value.values()):  # the next step would take such a cell for a live one
        raise ValueError("a cell that is dead, or off, should be left out of the dict")
    return {answers.pair(cell): answers.whole(state) for cell, state in value.items()}


STATES = Answer("a dict from (x, y) cells to states", _read_states)
ROW = {(0, 1): 1, (1, 1): 2, (2, 1): 1}


def _colored_patterns() -> list[tuple[States]]:
    chance = random.Random(17)
    small = [ROW, {(0, 1): 1, (1, 1): 2, (2, 1): 2}, {(0, 1): 2, (1, 1): 2, (2, 1): 1}]
    rest = [{cell: chance.choice([1, 2]) for cell in sorted(one)} for one in cases.patterns()]
    return [(states,) for states in small + rest]


def _draw_states(yours: States | None, expected: States, before: States) -> Any:
    shown = {"before": before, "expected": expected}
    if yours is not None and set(yours.values()) <= {1, 2}:
        shown["yours"] = yours
    return draw.filmstrip(list(shown.values()), titles=list(shown))


def _first_wrong_state(
    model: Callable[[States], States], words: list[str], yours: States, before: States
) -> str:
    """`words` are the task's own for the states 0, 1 and 2."""
    right = model(before)
    cell = min(cell for cell, _ in yours.items() ^ right.items())
    states = (each.get(cell, 0) for each in (before, right, yours))
    was, should, has = (words[n] if n in range(3) else f"in state {n}" for n in states)
    around = sorted(_parents(before, cell))
    beside = f"neighbours in the states `{around}`" if around else "no live neighbours"
    return f"The cell `{cell}` is {was}, with {beside}. It should next be {should}, not {has}."


def _has_two_states(states: States) -> bool:
    return cases.is_pattern(set(states)) and set(states.values()) <= {1, 2}


COLORS = Write(
    id="17-colors",
    title="Two tribes",
    solution=color_step,
    answer=STATES,
    cases=_colored_patterns,
    allows=_has_two_states,
    also_right=[_colors_by_median],
    difference=partial(_first_wrong_state, color_step, ["dead", "colour 1", "colour 2"]),
    picture=_draw_states,
    mistakes=[
        _always_one,
        _survivors_change,
        _highest_parent,
        _first_parent,
        _last_parent,
        _keeps_the_dead,
    ],
    hints=[
        "`age_step` already tells survivors from newborn cells. What must change in each branch?",
        "A newborn cell's parents are those of its neighbours that are in the old dict. Count how "
        "many of the three have colour 1.",
        "Write `parents = [p for p in neighbors(cell) if p in colors]`. The cell gets colour 1 if "
        "at least two of them have `colors[p] == 1`, and otherwise colour 2.",
    ],
    why="Leave out the colours, and it is still exactly Life.",
    examples=[
        (ROW, {(1, 0): 1, (1, 1): 2, (1, 2): 1}),
        ({(0, 0): 2, (1, 0): 1, (0, 1): 2}, {(0, 0): 2, (1, 0): 1, (0, 1): 2, (1, 1): 2}),
    ],
)


def brain_step(states: States) -> States:
    firing = [cell for cell in states if states[cell] == 1]
    counts = Counter(p for cell in firing for p in neighbors(cell))
    after = {}
    for cell in firing:
        after[cell] = 2
    for cell, n in counts.items():
        if n == 2 and cell not in states:
            after[cell] = 1
    return after


def _brain_by_asking(states: States) -> States:
    off = {other for cell in states for other in neighbors(cell)} - set(states)
    fires = {cell: 1 for cell in off if _parents(states, cell).count(1) == 2}
    return fires | {cell: 2 for cell, state in states.items() if state == 1}


def _resting_cells_count(states: States) -> States:
    """Resting cells are being counted as neighbours. Only firing ones can set a cell off."""
    counts = life.neighbor_counts(set(states))
    fires = {cell: 1 for cell, n in counts.items() if n == 2 and cell not in states}
    return fires | {cell: 2 for cell, state in states.items() if state == 1}


def _resting_cells_fire(states: States) -> States:
    """A resting cell has fired. It must be off for a tick first."""
    return brain_step({cell: 1 for cell, state in states.items() if state == 1})


def _rests_for_ever(states: States) -> States:
    """Resting cells stay in your dict. After one tick they should be off."""
    return dict.fromkeys(states, 2) | brain_step(states)


BRAIN = Write(
    id="17-brain",
    title="Brian's Brain",
    solution=brain_step,
    answer=STATES,
    cases=lambda: [({(0, 0): 1, (1, 0): 1},), *_colored_patterns()],
    allows=_has_two_states,
    also_right=[_brain_by_asking],
    difference=partial(_first_wrong_state, brain_step, ["off", "firing", "resting"]),
    picture=_draw_states,
    mistakes=[_resting_cells_count, _resting_cells_fire, _rests_for_ever],
    hints=[
        "Which cells should tell their neighbours that they are there?",
        "Count from the firing cells alone. The new dict then has two kinds of entry: cells that "
        "were firing, and cells that were off and have the right count.",
        "Set `after[cell] = 1` if `n == 2 and cell not in states`, and `after[cell] = 2` for each "
        "firing cell.",
    ],
    why="A resting cell blocks the way back, which is why the patterns travel.",
    examples=[
        ({(0, 0): 1, (5, 5): 2}, {(0, 0): 2}),
        (
            {(0, 0): 1, (1, 0): 1, (0, 1): 2},
            {(0, 0): 2, (1, 0): 2, (0, -1): 1, (1, -1): 1, (1, 1): 1},
        ),
    ],
)


def _hellos(text: str, imports: int) -> int:
    """How many times a module prints hello, when a program imports it so many times."""
    with TemporaryDirectory() as folder, mock.patch.object(sys, "path", [folder, *sys.path]):
        Path(folder, "says_hello.py").write_text(text, encoding="utf-8")
        printed = learner.run(exec, "import says_hello\n" * imports, {}).printed
    del sys.modules["says_hello"]
    return printed.count("hello")


IMPORT_TWICE = Prediction(
    id="17-import-twice",
    question='A module has the one line `print("hello")`. A notebook imports it, and a later cell '
    "imports it again. How many times is hello printed in all?",
    answer=lambda: _hellos('print("hello")', imports=2),
    reason="Python runs a module at its first import, and keeps the result. A later import does "
    "not look at the file, even if the file has changed.",
    expected=1,
)

LOOSE_LINES = Prediction(
    id="17-loose-lines",
    question="The last lines of `my_life.py` make a film and save it. Another program wants only "
    "your rule, and says `from my_life import step`. Does the film get made?",
    answer=lambda: _hellos('def step(cells): ...\nprint("hello")', imports=1) > 0,
    reason="An import runs the whole file, even to fetch one name. With a slow film that is a "
    "nuisance. With a game that waits for a move, the import would never finish.",
    expected=True,
)

WEAK_TEST = Prediction(
    id="17-weak-test",
    question="A faulty `step` just returns the cells that it was given. Would it pass that test?",
    answer=lambda: len(set(BLINKER)) == 3,
    reason="A blinker has three cells whether it has turned or not. A test proves something only "
    "if a wrong program would fail it, so it is better to say which cells you expect.",
    picture=lambda: draw.filmstrip([BLINKER, step(BLINKER)]),
    expected=True,
)

EXERCISES = [
    in_a_file(NEIGHBORS),
    in_a_file(STEP, "from collections import Counter"),
    in_a_file(PICTURE),
    in_a_file(GRID, "import numpy as np"),
    in_a_file(FILM, FILM_IMPORTS),
    MAIN,
    TESTS,
    in_a_file(COLORS),
    in_a_file(BRAIN),
]
PREDICTIONS = [IMPORT_TWICE, LOOSE_LINES, WEAK_TEST]
