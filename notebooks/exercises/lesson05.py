"""The exercises of lesson 05, Five ways to hold a grid."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gridlib import draw, life
from gridlib.exercises import answers
from gridlib.exercises.answers import Answer
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.life import OFFSETS, Cells

SHAPES = [(3, 2), (2, 3), (4, 3), (3, 5), (6, 4), (5, 8), (9, 7), (1, 4), (4, 1)]


def each_world() -> list[tuple[Cells, int, int]]:
    small = [({(1, 0)}, 3, 2), ({(0, 0), (2, 0)}, 3, 2), ({(0, 0), (1, 0), (2, 0)}, 4, 3)]
    soups = [(life.soup(*shape, 0.5, seed), *shape) for shape in SHAPES for seed in (1, 2)]
    return [*small, (set(), 3, 2), *soups]


def _cells_of(bits: Any, width: int) -> Cells:
    bits = answers.whole(bits)
    if not 0 <= bits < 2**10_000:
        raise ValueError("that integer is negative, or far too big for this world")
    return {(i % width, i // width) for i in range(bits.bit_length()) if bits >> i & 1}


def count_array(grid: np.ndarray) -> Any:
    return sum(np.roll(grid, (dy, dx), axis=(0, 1)) for dx, dy in OFFSETS)


def crowded(grid: np.ndarray) -> np.ndarray:
    return (grid == 1) & (count_array(grid) > 3)


def _includes_the_dead(grid: np.ndarray) -> np.ndarray:
    """Dead cells are getting in. A crowded cell must be live too, so join two tests with `&`."""
    return count_array(grid) > 3


def _includes_three(grid: np.ndarray) -> np.ndarray:
    """A live cell with exactly three neighbours survives. Crowded means more than three."""
    return (grid == 1) & (count_array(grid) >= 3)


def _takes_either(grid: np.ndarray) -> np.ndarray:
    """`|` means that either test will do. Both must be true, and that is `&`."""
    return (grid == 1) | (count_array(grid) > 3)


def _lacks_brackets(grid: np.ndarray) -> np.ndarray:
    """If the error below speaks of a truth value, look at how your two tests are joined. Put
    brackets round each, and write `&` in place of any `and`: `(a > 3) & (b == 1)`."""
    return count_array(grid) > 3 & grid == 1


def _crowds() -> list[tuple[np.ndarray]]:
    pictures = [".O.\nOOO\n.O.", ".O.\nO.O\n.O.", "OO\nOO", "OOO\nOOO\nOOO"]
    small = [(life.shift(life.from_picture(text), 1, 1), 6, 5) for text in pictures]
    return [(life.to_grid(*world),) for world in small + each_world()]


CROWDED = Write(
    id="05-crowded",
    title="Find the crowded cells",
    solution=crowded,
    answer=answers.GRID,
    cases=_crowds,
    mistakes=[_includes_the_dead, _includes_three, _takes_either, _lacks_brackets],
    hints=[
        "`count_array(grid) > 3` is `True` wherever the count is too high, live or dead.",
        "`grid == 1` is `True` for the live cells. Put each test in brackets, with `&` between.",
    ],
    why="Two comparisons and one `&` test every cell in the world, however big it is.",
    examples=[
        (np.pad([[0, 1, 0], [1, 1, 1], [0, 1, 0]], 1), np.pad([[1]], 2)),
        (np.pad([[0, 1, 0], [1, 0, 1], [0, 1, 0]], 1), np.zeros((5, 5))),
        (np.pad([[1, 1, 1], [1, 1, 1]], 1), np.pad([[0, 1, 0], [0, 1, 0]], 1)),
    ],
)


def number() -> int:
    number = 2**1 + 2**4 + 2**5
    return number


def _draw_number(bits: float) -> Any:
    if bits % 1 or not 0 <= bits < 2**16:
        return None
    rows = 2 if bits < 2**8 else 4
    worth = {(i % 4, i // 4): 2**i for i in range(8)}
    window, title = (0, 0, 3, rows - 1), f"the cells that {bits} holds"
    return draw.cells(_cells_of(bits, 4), labels=worth, window=window, axes=True, title=title)


OTHER_CELLS = (
    "That is not the number for these three cells. Find each one's index, `y * 4 + x`, and add "
    "up what their bits are worth."
)

NUMBER = Build(
    id="05-number",
    title="Write a pattern as a number",
    solution=number,
    answer=answers.NUMBER,
    fault=lambda bits: None if bits == number() else OTHER_CELLS,
    picture=_draw_number,
    mistakes=[
        (10, "You have added up the indexes. The cell with index `i` is worth `2**i`."),
        (100, "That is twice too much. Indexes start at 0, so the first cell is worth 1."),
        (25, "That is half the answer. Index 0 is worth 1, so index 1 is worth 2."),
        (2, "That holds only `(1, 0)`. If you typed `^` for a power, Python writes it as `**`."),
        (14, "That would be right in a world 2 cells wide. Here each row takes up 4 bits."),
        (110010, "Those are the right binary digits. Write `0b` before them, or add them up."),
    ],
    hints=[
        "First find each cell's index, `y * 4 + x`.",
        "The indexes are 1, 4 and 5, and the cell with index `i` is worth `2**i`.",
    ],
    why="Every pattern in this world has its own number, and every number its own pattern.",
    examples=[50],
)


def box_neighbors(i: int, width: int, height: int) -> list[int]:
    y, x = divmod(i, width)
    around = [(x + dx, y + dy) for dx, dy in OFFSETS]
    found = []
    for x, y in around:
        if 0 <= x < width and 0 <= y < height:
            found.append(y * width + x)
    return found


def _slips_round_the_side(i: int, width: int, height: int) -> list[int]:
    """An index can be in range and yet on the wrong side of the box. Test x and y separately."""
    around = [i + dy * width + dx for dx, dy in OFFSETS]
    return [j for j in around if 0 <= j < width * height]


def _wraps(i: int, width: int, height: int) -> list[int]:
    """Those are the neighbours on a torus. In a box, leave out what is past an edge."""
    y, x = divmod(i, width)
    return [(y + dy) % height * width + (x + dx) % width for dx, dy in OFFSETS]


def _includes_itself(i: int, width: int, height: int) -> list[int]:
    """A cell is not its own neighbour. Leave out the offset (0, 0)."""
    return [i, *box_neighbors(i, width, height)]


def _swaps_divmod(i: int, width: int, height: int) -> list[int]:
    """`divmod(i, width)` gives the row first: `y, x = divmod(i, width)`."""
    x, y = divmod(i, width)
    around = [(x + dx, y + dy) for dx, dy in OFFSETS]
    return [y * width + x for x, y in around if 0 <= x < width and 0 <= y < height]


def _indexes_as_cells(function: Callable[..., Any], i: int, width: int, height: int) -> Any:
    result = function(i, width, height)
    try:
        return {(j % width, j // width) for j in map(answers.whole, answers.items(result))}
    except TypeError:
        return None if result is None else [result]  # which the check will call unreadable


BOX_NEIGHBORS = Write(
    id="05-box-neighbors",
    title="Neighbours in a flat box",
    solution=box_neighbors,
    answer=Answer("a collection of indexes, each a whole number", answers.CELLS.read, "cells"),
    cases=lambda: [(i, w, h) for w, h in SHAPES[2:] for i in range(w * h)],
    run=_indexes_as_cells,
    mistakes=[_slips_round_the_side, _wraps, _includes_itself, _swaps_divmod],
    hints=[
        "Turn the index into coordinates with `y, x = divmod(i, width)`, then add each offset.",
        "Keep a neighbour only if its x is in `range(width)` and its y is in `range(height)`.",
    ],
    why="With this in `neighbor_table`, `step_flat` would run a box, with no other change.",
    examples=[
        (0, 6, 5, {(1, 0), (0, 1), (1, 1)}),
        (11, 6, 5, {(4, 0), (5, 0), (4, 1), (4, 2), (5, 2)}),
        (5, 2, 3, {(0, 1), (1, 1), (0, 2)}),
    ],
)


def masks(width: int, height: int) -> tuple[int, int, int]:
    first = int(("0" * (width - 1) + "1") * height, 2)
    return first, first << (width - 1), 2 ** (width * height) - 1


def slide_right(bits: int, width: int, height: int) -> int:
    first, last, everything = masks(width, height)
    return (bits & ~last) << 1


def _no_mask(bits: int, width: int, height: int) -> int:
    """Cells in the last column slip into the next row. Mask them off before you shift."""
    return bits << 1


def _masks_only_the_end(bits: int, width: int, height: int) -> int:
    """`everything` trims only the very last cell. Each row has a last cell: mask off `last`."""
    return bits << 1 & masks(width, height)[2]


def _slides_left(bits: int, width: int, height: int) -> int:
    """That slides left. Going right makes an index bigger, and that is `<<`."""
    return (bits & ~masks(width, height)[0]) >> 1


def _shifts_down(bits: int, width: int, height: int) -> int:
    """`>>` points right on the page, but it makes each index smaller. Use `<<`."""
    return (bits & ~masks(width, height)[1]) >> 1


def _masks_too_late(bits: int, width: int, height: int) -> int:
    """You cleared the last column after the shift. The cells to lose are there before it."""
    return bits << 1 & ~masks(width, height)[1]


def _only_shifts_down(bits: int, width: int, height: int) -> int:
    """`>>` points right on the page, but it makes each index smaller. Use `<<`, and a mask."""
    return bits >> 1


def _shifts_the_mask(bits: int, width: int, height: int) -> int:
    """Python does `<<` before `&`, so it is the mask that moved. Put brackets round the `&`."""
    return bits & ~masks(width, height)[1] << 1


def _spills_off_the_end(bits: int, width: int, height: int) -> int:
    """The very last cell slips into a row below the world. `& everything` cuts it off."""
    return bits << 1 & ~masks(width, height)[0]


def _bits_as_cells(function: Callable[..., Any], cells: Cells, width: int, height: int) -> Any:
    result = function(sum(1 << y * width + x for x, y in cells), width, height)
    try:
        return _cells_of(result, width)
    except (TypeError, ValueError):
        return result if result is None or isinstance(result, int | float) else [result]


SLIDE = Write(
    id="05-slide",
    title="Slide the bits",
    solution=slide_right,
    answer=Answer("an integer, zero or more", answers.CELLS.read, "cells"),
    cases=each_world,
    run=_bits_as_cells,
    mistakes=[
        _no_mask,
        _masks_only_the_end,
        _slides_left,
        _shifts_down,
        _masks_too_late,
        _only_shifts_down,
        _shifts_the_mask,
        _spills_off_the_end,
    ],
    hints=[
        "`first, last, everything = masks(width, height)` gives a mask of the last column.",
        "`bits & ~last` is the world without that column. Shift it by one place.",
    ],
    why="That is half of the line for `right` in `eight_moves`. The other half made the torus.",
    examples=[
        ({(0, 0), (2, 0)}, 3, 1, {(1, 0)}),
        ({(2, 0), (1, 1), (2, 1)}, 3, 2, {(2, 1)}),
        ({(1, 0), (0, 2), (1, 2)}, 2, 3, {(1, 2)}),
    ],
)


def erase(bits: int, x: int, y: int, width: int) -> int:
    cell = 1 << (y * width + x)
    return bits & ~cell


def _subtracts(bits: int, x: int, y: int, width: int) -> int:
    """If the cell is dead already, subtracting it borrows from a higher bit, as in 100 - 1 = 99."""
    cell = 1 << (y * width + x)
    return bits - cell


def _keeps_only_the_cell(bits: int, x: int, y: int, width: int) -> int:
    """That keeps the one cell and erases the rest. You want the bits that are not in `cell`."""
    return bits & (1 << (y * width + x))


def _toggles(bits: int, x: int, y: int, width: int) -> int:
    """That turns a dead cell on. An eraser should leave a dead cell as it is."""
    return bits ^ (1 << (y * width + x))


def _expects_a_one(bits: int, x: int, y: int, width: int) -> int:
    """Only `(0, 0)` is ever erased. For a live cell, `bits & cell` equals `cell`, which is 1 only
    at index 0."""
    return bits & ~1 if (x, y) == (0, 0) else bits


def _erased(function: Callable[..., Any], cells: Cells, x: int, y: int, width: int) -> Any:
    return _bits_as_cells(lambda bits, *_: function(bits, x, y, width), cells, width, 0)


def _strokes() -> list[tuple[Cells, int, int, int]]:
    worlds = [({(0, 0), (2, 1)}, 3, 2), *each_world()[:8]]
    return [(cells, x, y, w) for cells, w, h in worlds for y in range(h) for x in range(w)]


ERASE_BUG = Write(
    id="05-erase-bug",
    title="Find the bug in the eraser",
    solution=erase,
    starter=_subtracts,
    answer=Answer("an integer, zero or more", answers.CELLS.read, "cells"),
    cases=_strokes,
    run=_erased,
    mistakes=[_subtracts, _keeps_only_the_cell, _toggles, _expects_a_one],
    hints=[
        "Print `bin(4)`, and then `bin(erase(4, 0, 0, 3))`. Was the cell `(0, 0)` live?",
        "You want the cells that are live in `bits` but not in `cell`. Find that row of the table.",
    ],
    why="`+` and `-` carry from one bit to the next. `&`, `|` and `~` treat each bit by itself.",
    examples=[
        ({(0, 0), (2, 0)}, 0, 0, 3, {(2, 0)}),
        ({(2, 1)}, 1, 0, 3, {(2, 1)}),
        ({(1, 2), (2, 1)}, 1, 2, 4, {(2, 1)}),
    ],
)


def step_box(grid: np.ndarray) -> np.ndarray:
    bigger = np.pad(grid, 1)
    counts = count_array(bigger)
    alive = (counts == 3) | ((counts == 2) & (bigger == 1))
    return alive[1:-1, 1:-1].astype(np.uint8)


def _still_a_torus(grid: np.ndarray) -> np.ndarray:
    """Cells are counting neighbours across the edges. Add a dead border before you roll."""
    return life.advance_grid(grid, 1, wrap=True)


def _keeps_the_border(grid: np.ndarray) -> np.ndarray:
    """Your grid has grown by a cell on every side. Slice the border off again."""
    return life.advance_grid(np.pad(grid, 1), 1)


def _counts_itself(grid: np.ndarray) -> np.ndarray:
    """Each live cell is counting itself. Add up eight moved copies, not nine."""
    return life.advance_grid(grid, 1, "B3/S12", wrap=False)


STEP_BOX = Write(
    id="05-step-box",
    title="NumPy in a box",
    solution=step_box,
    answer=answers.GRID,
    cases=lambda: [(life.to_grid(*world),) for world in each_world()],
    mistakes=[_still_a_torus, _keeps_the_border, _counts_itself],
    hints=[
        "If the border is dead, it does no harm when it wraps round.",
        "Pad the grid, step it as a torus, and slice the border off. `step_array` can help.",
    ],
    why="With the lesson's function it is one line: `step_array(np.pad(grid, 1))[1:-1, 1:-1]`.",
    examples=[
        (np.array([[1, 1, 1], [0, 0, 0], [0, 0, 0]]), [[0, 1, 0], [0, 1, 0], [0, 0, 0]]),
        (np.array([[1, 1, 1], [1, 1, 0]]), [[1, 0, 1], [1, 0, 1]]),
        (np.array([[1, 0], [0, 1]]), [[0, 0], [0, 0]]),
    ],
)

EXERCISES = [CROWDED, NUMBER, ERASE_BUG, SLIDE, BOX_NEIGHBORS, STEP_BOX]

LOOKUPS = Prediction(
    id="05-lookups",
    question="A world of 100 by 100 cells holds one glider. In one call of `step_rows`, how many "
    "times does `count` look at a neighbour, in all?",
    answer=lambda: 100 * 100 * len(OFFSETS),
    reason="Each of the 10,000 cells asks its eight neighbours, even when it is dead and far from "
    "the glider. An empty table costs as much as a crowded one.",
    expected=80_000,
)

NEXT_DOOR = Prediction(
    id="05-next-door",
    question="The cell to the right of index 8 has index 9. What is the index of the cell to the "
    "right of index 23?",
    answer=lambda: 23 // 6 * 6 + (23 + 1) % 6,
    reason="Index 23 is in the last column, so we wrap round to the start of the same row. "
    "Adding 1 would give 24, which is in the row below.",
    expected=18,
)

PREDICTIONS = [LOOKUPS, NEXT_DOOR]
