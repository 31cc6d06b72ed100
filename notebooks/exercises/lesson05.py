"""The exercises of lesson 05, Five ways to hold a grid."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from gridlib import draw, life
from gridlib.exercises import answers
from gridlib.exercises.answers import Answer
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.life import OFFSETS, Cells
from gridlib.life.engines import grids

SHAPES = [(3, 2), (2, 3), (4, 3), (3, 3), (3, 5), (5, 5), (6, 4), (5, 8), (9, 7), (1, 4), (4, 1)]
STILL_CELLS = "each pair must be turned back into an index, though the check shows it as a cell"
NEGATIVE = "`-` goes below zero if it takes away bits that are not there, and so does `~` by itself"


def each_world() -> list[tuple[Cells, int, int]]:
    small = [({(1, 0)}, 3, 2), ({(0, 0), (2, 0)}, 3, 2), ({(0, 0), (1, 0), (2, 0)}, 4, 3)]
    soups = [(life.soup(*shape, 0.5, seed), *shape) for shape in SHAPES for seed in (1, 2)]
    return [*small, (set(), 3, 2), *soups]


@dataclass(repr=False)
class Unreadable:
    """A result that cannot be turned into cells. The check shows it as it came."""

    result: Any
    reason: str = ""

    def __repr__(self) -> str:
        return repr(self.result)


def _read_cells(value: Any) -> Any:
    if isinstance(value, Unreadable) and value.reason:
        raise ValueError(value.reason)
    return answers.CELLS.read(value)


def _cells_of(bits: Any, width: int) -> Cells:
    bits = answers.whole(bits)
    if not 0 <= bits < 2**10_000:
        raise ValueError("that integer is negative, or far too big for this world")
    return {(i % width, i // width) for i in range(bits.bit_length()) if bits >> i & 1}


def _fits(cells: Cells, width: int, height: int) -> bool:
    return all(x in range(width) and y in range(height) for x, y in cells)


def _is_a_world(grid: np.ndarray) -> bool:
    return grid.ndim == 2 and set(grid.flat) <= {0, 1}


def _wrong_shape_or_numbers(yours: Any, grid: np.ndarray) -> str | None:
    if not np.size(yours):
        return "Your array has no cells in it at all."
    if np.shape(yours) != grid.shape:
        return f"Your array has the shape `{np.shape(yours)}`, and the grid's is `{grid.shape}`."
    if strays := set(np.ravel(yours)) - {0, 1}:
        return f"Your array holds the number {min(strays)}, and a cell can only be 0 or 1."
    return None


def _describe_entry(grid: np.ndarray, y: int, x: int, count: int) -> str:
    state = "live" if grid[y, x] else "dead"
    return f"The {state} cell `grid[{y}, {x}]` has {count} live neighbour{'s' * int(count != 1)}"


def count_array(grid: np.ndarray) -> Any:
    return sum(np.roll(grid, (dy, dx), axis=(0, 1)) for dx, dy in OFFSETS)


def crowded(grid: np.ndarray) -> np.ndarray:
    return (grid == 1) & (count_array(grid) > 3)


def _includes_the_dead(grid: np.ndarray) -> np.ndarray:
    """Dead cells are getting in. Only a live cell can be crowded."""
    return count_array(grid) > 3


def _includes_three(grid: np.ndarray) -> np.ndarray:
    """A live cell with exactly three neighbours survives. Crowded means more than three."""
    return (grid == 1) & (count_array(grid) >= 3)


def _takes_either(grid: np.ndarray) -> np.ndarray:
    """A cell gets in if it passes either test, and it should have to pass both."""
    return (grid == 1) | (count_array(grid) > 3)


def _lacks_brackets(grid: np.ndarray) -> np.ndarray:
    """Python stopped with the error below, because it was asked whether a whole array is true. That
    happens with `if` or `and`, and with an `&` whose two tests have no brackets round them."""
    return count_array(grid) > 3 & grid == 1


def _lacks_one_pair_of_brackets(grid: np.ndarray) -> np.ndarray:
    """Python does `&` before `>`, so the counts are not being compared with 3. Each of the two
    tests needs brackets of its own."""
    return count_array(grid) > 3 & (grid == 1)


def _crowded_grids() -> list[tuple[np.ndarray]]:
    pictures = [".O.\nOOO\n.O.", ".O.\nO.O\n.O.", "OO\nOO", "OOO\nOOO\nOOO"]
    small = [(life.shift(life.from_picture(text), 1, 1), 6, 5) for text in pictures]
    return [(life.to_grid(*world),) for world in small + each_world()]


def _crowded_by_multiplying(grid: np.ndarray) -> np.ndarray:
    return grid * count_array(grid) >= 4


def _first_wrongly_crowded(yours: Any, grid: np.ndarray) -> str:
    if fault := _wrong_shape_or_numbers(yours, grid):
        return fault
    y, x = np.argwhere(np.array(yours) != crowded(grid))[0]
    entry = _describe_entry(grid, y, x, count_array(grid)[y, x])
    return f"{entry}, but you say that it is {'' if yours[y][x] else 'not '}crowded."


CROWDED = Write(
    id="05-crowded",
    title="Find the crowded cells",
    solution=crowded,
    answer=answers.GRID,
    cases=_crowded_grids,
    mistakes=[
        _includes_the_dead,
        _includes_three,
        _takes_either,
        _lacks_brackets,
        _lacks_one_pair_of_brackets,
    ],
    also_right=[_crowded_by_multiplying],
    allows=_is_a_world,
    difference=_first_wrongly_crowded,
    hints=[
        "Two things must be true of a crowded cell. Can you make an array of `True` and `False` "
        "for each?",
        "One comparison is about the counts, and the other about the grid. Join them as "
        "`step_array` joins two tests that must both hold.",
        "Return `(grid == 1) & (count_array(grid) > 3)`.",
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


def _why_not_the_number(bits: float) -> str | None:
    if bits % 1 or bits < 0:
        return "A world is a whole number, zero or more."
    if bits >= 2**8:
        return "That is too big. It has a live cell beyond the first two rows."
    if missing := _cells_of(number(), 4) - _cells_of(bits, 4):
        return f"In that number, the cell `{min(missing)}` is dead. What is its bit worth?"
    if extra := _cells_of(bits, 4) - _cells_of(number(), 4):
        return f"That number holds the three cells, but it holds `{min(extra)}` as well."
    return None


BACKWARDS = "The bits are in the wrong order. Index 0 is the digit at the right-hand end."

NUMBER = Build(
    id="05-number",
    title="Write a pattern as a number",
    solution=number,
    answer=answers.NUMBER,
    fault=_why_not_the_number,
    picture=_draw_number,
    mistakes=[
        (10, "You have added up the indexes. The cell with index `i` is worth `2**i`."),
        (100, "That is twice too much. Indexes start at 0, so the first cell is worth 1."),
        (25, "That is half the answer. Index 0 is worth 1, so index 1 is worth 2."),
        (2, "That holds only `(1, 0)`. If you typed `^` for a power, Python writes it as `**`."),
        (14, "That would be right in a world 2 cells wide. Here each row takes up 4 bits."),
        (194, "That would be right in a world 6 cells wide. Here each row takes up 4 bits."),
        (0b010011, BACKWARDS),
        (0b01001100, BACKWARDS),
        (110010, "Those are the right binary digits. Write `0b` before them, or add them up."),
    ],
    hints=[
        "What is the index of each of the three cells? And what is the bit with that index worth?",
        "The index is `y * 4 + x`, and its bit is worth 2 to that power. Add up the three.",
        "The indexes are 1, 4 and 5, so work out `2**1 + 2**4 + 2**5`.",
    ],
    why="Every pattern in this world has its own number, and every number its own pattern.",
    examples=[50],
)


def box_neighbors(i: int, width: int, height: int) -> list[int]:
    y, x = divmod(i, width)
    found = []
    for dx, dy in OFFSETS:
        row, column = y + dy, x + dx
        if column in range(width) and row in range(height):
            found.append(row * width + column)
    return found


def _slips_round_the_side(i: int, width: int, height: int) -> list[int]:
    """Cells at the far side of the box are getting in. An index can be in range even though its
    column is over the edge."""
    around = [i + dy * width + dx for dx, dy in OFFSETS]
    return [j for j in around if 0 <= j < width * height]


def _wraps(i: int, width: int, height: int) -> list[int]:
    """Those are the neighbours on a torus. A box has nothing past its edges."""
    y, x = divmod(i, width)
    return [(y + dy) % height * width + (x + dx) % width for dx, dy in OFFSETS]


def _includes_itself(i: int, width: int, height: int) -> list[int]:
    """The cell is among its own neighbours."""
    return [i, *box_neighbors(i, width, height)]


def _swaps_divmod(i: int, width: int, height: int) -> list[int]:
    """The row and the column have changed places. Which of them does `divmod` give first?"""
    x, y = divmod(i, width)
    around = [(x + dx, y + dy) for dx, dy in OFFSETS]
    return [y * width + x for x, y in around if 0 <= x < width and 0 <= y < height]


def _tests_only_two_edges(i: int, width: int, height: int) -> list[int]:
    """Neighbours beyond the top and the left are getting in. A row or a column can also be too
    small."""
    y, x = divmod(i, width)
    return [i + dy * width + dx for dx, dy in OFFSETS if x + dx < width and y + dy < height]


def _indexes_as_cells(function: Callable[..., Any], i: int, width: int, height: int) -> Any:
    if (result := function(i, width, height)) is None:
        return None
    found = list(result) if isinstance(result, Iterator) else result
    try:
        indexes = list(map(answers.whole, answers.items(found)))
    except TypeError:
        has_pairs = isinstance(found, Collection) and any(isinstance(j, tuple) for j in found)
        return Unreadable(found, STILL_CELLS if has_pairs else "")
    if len(indexes) > len(set(indexes)) and set(indexes) == set(box_neighbors(i, width, height)):
        return Unreadable(found, "it has the same neighbour more than once")
    return {(j % width, j // width) for j in indexes}


def _searches_every_index(i: int, width: int, height: int) -> set[int]:
    apart = {j: (j % width - i % width, j // width - i // width) for j in range(width * height)}
    return {j for j, offset in apart.items() if offset in OFFSETS}


def _first_wrong_index(yours: Cells, i: int, width: int, height: int) -> str:
    x, y = min(yours ^ _indexes_as_cells(box_neighbors, i, width, height))
    start = f"Index {i} is the cell `{i % width, i // width}`."
    if y not in range(height):
        return f"{start} You return {y * width + x}, which is no index of this box."
    verdict = "does not touch it, but you return it"
    if (x, y) not in yours:
        verdict = "touches it, but you leave it out"
    return f"{start} Index {y * width + x}, the cell `{x, y}`, {verdict}."


BOX_NEIGHBORS = Write(
    id="05-box-neighbors",
    title="Neighbours in a flat box",
    solution=box_neighbors,
    answer=Answer("a collection of indexes, each a whole number", _read_cells, "cells"),
    cases=lambda: [(i, w, h) for w, h in SHAPES[2:] for i in range(w * h)],
    run=_indexes_as_cells,
    mistakes=[
        _slips_round_the_side,
        _wraps,
        _includes_itself,
        _swaps_divmod,
        _tests_only_two_edges,
    ],
    also_right=[_searches_every_index],
    allows=lambda i, width, height: i in range(width * height),
    difference=_first_wrong_index,
    hints=[
        "What does `neighbor_table` do with a neighbour that is over an edge? What should a box "
        "do with it?",
        "Turn the index into coordinates, and add each offset. Test the column and the row "
        "separately, before you turn them back into an index.",
        "With `row, column = y + dy, x + dx`, keep `row * width + column` if `column in "
        "range(width) and row in range(height)`.",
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
    """Cells in the last column slip into the next row, where they should be lost."""
    return bits << 1


def _masks_only_the_end(bits: int, width: int, height: int) -> int:
    """Only the very last cell of the world is lost. Every row has a last cell, and the others slip
    into the row below."""
    return bits << 1 & masks(width, height)[2]


def _slides_left(bits: int, width: int, height: int) -> int:
    """That slides left. Does going right make an index bigger, or smaller?"""
    return (bits & ~masks(width, height)[0]) >> 1


def _shifts_down(bits: int, width: int, height: int) -> int:
    """The cells move left. `>>` points right on the page, but it makes each index smaller."""
    return (bits & ~masks(width, height)[1]) >> 1


def _masks_too_late(bits: int, width: int, height: int) -> int:
    """The last column is cleared after the shift. The cells to lose are there before it."""
    return bits << 1 & ~masks(width, height)[1]


def _only_shifts_down(bits: int, width: int, height: int) -> int:
    """Every index gets smaller, so the cells move left. `>>` points right only on the page."""
    return bits >> 1


def _shifts_the_mask(bits: int, width: int, height: int) -> int:
    """The cells have not moved, but the mask has. Python does `<<` before `&`, unless brackets say
    otherwise."""
    return bits & ~masks(width, height)[1] << 1


def _spills_off_the_end(bits: int, width: int, height: int) -> int:
    """The very last cell slips into a row below the world, where it should be lost."""
    return bits << 1 & ~masks(width, height)[0]


def _uses_all_three_masks(bits: int, width: int, height: int) -> int:
    """Python stopped with the error below. `masks` gives a tuple of three masks, and `~` works on
    one number."""
    all_three: Any = masks(width, height)
    return (bits & ~all_three) << 1


def _bits_as_cells(function: Callable[..., Any], cells: Cells, width: int, height: int) -> Any:
    result = function(sum(1 << y * width + x for x, y in cells), width, height)
    try:
        return _cells_of(result, width)
    except (TypeError, ValueError):
        is_negative = isinstance(result, int) and result < 0
        return None if result is None else Unreadable(result, NEGATIVE if is_negative else "")


def _shifts_and_then_masks(bits: int, width: int, height: int) -> int:
    first, _, everything = masks(width, height)
    return bits * 2 & (everything - first)


def _first_wrong_slide(yours: Cells, cells: Cells, width: int, height: int) -> str:
    moved = {(x + 1, y) for x, y in cells if x + 1 < width}
    if missing := moved - yours:
        x, y = min(missing)
        return f"The cell `{x - 1, y}` should move to `{x, y}`, which is dead in yours."
    return f"In yours `{min(yours - moved)}` is live, but no cell slides to it from its left."


SLIDE = Write(
    id="05-slide",
    title="Slide the bits",
    solution=slide_right,
    answer=Answer("an integer, zero or more", _read_cells, "cells"),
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
        _uses_all_three_masks,
    ],
    also_right=[_shifts_and_then_masks],
    allows=_fits,
    difference=_first_wrong_slide,
    hints=[
        "In the picture of `world << 1`, which cells went wrong? Which mask picks out just those?",
        "Take the last column out of the world first. What is left can be shifted safely.",
        "After `first, last, everything = masks(width, height)`, return `(bits & ~last) << 1`.",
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
    """That keeps the one cell and erases all the rest."""
    return bits & (1 << (y * width + x))


def _toggles(bits: int, x: int, y: int, width: int) -> int:
    """That turns a dead cell on. An eraser should leave a dead cell as it is."""
    return bits ^ (1 << (y * width + x))


def _expects_a_one(bits: int, x: int, y: int, width: int) -> int:
    """Only `(0, 0)` is ever erased. For a live cell, `bits & cell` equals `cell`, which is 1 only
    at index 0."""
    return bits & ~1 if (x, y) == (0, 0) else bits


def _erased_as_cells(function: Callable[..., Any], cells: Cells, x: int, y: int, width: int) -> Any:
    return _bits_as_cells(lambda bits, *_: function(bits, x, y, width), cells, width, 0)


def _cells_to_erase() -> list[tuple[Cells, int, int, int]]:
    worlds = [({(0, 0), (2, 1)}, 3, 2), *each_world()[:8]]
    return [(cells, x, y, w) for cells, w, h in worlds for y in range(h) for x in range(w)]


def _subtracts_if_live(bits: int, x: int, y: int, width: int) -> int:
    cell = 2 ** (y * width + x)
    return bits - cell if bits // cell % 2 else bits


def _first_wrong_erasure(yours: Cells, cells: Cells, x: int, y: int, width: int) -> str:
    if (x, y) not in cells:
        return (
            f"The cell `{x, y}` is dead already, so the world should stay as it is, but yours "
            "changes. Does your code look at that one bit?"
        )
    if (x, y) in yours:
        return f"The cell `{x, y}` should be dead afterwards, but in yours it is live."
    cell = min(yours ^ (cells - {(x, y)}))
    fate = "comes alive" if cell in yours else "is lost"
    return f"When you erase `{x, y}`, the cell `{cell}` {fate}. No other cell should change."


ERASE_BUG = Write(
    id="05-erase-bug",
    title="Find the bug in the eraser",
    solution=erase,
    starter=_subtracts,
    answer=Answer("an integer, zero or more", _read_cells, "cells"),
    cases=_cells_to_erase,
    run=_erased_as_cells,
    mistakes=[_subtracts, _keeps_only_the_cell, _toggles, _expects_a_one],
    also_right=[_subtracts_if_live],
    allows=lambda cells, x, y, width: _fits({*cells, (x, y)}, width, 9),
    difference=_first_wrong_erasure,
    hints=[
        "Print `bin(4)`, and then `bin(erase(4, 0, 0, 3))`. Was the cell `(0, 0)` live?",
        "You want the cells that are live in `bits` but not in `cell`. Find that row of the table.",
        "Return `bits & ~cell`.",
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
    """Cells are counting neighbours across the edges, as on a torus."""
    return life.advance_grid(grid, 1, wrap=True)


def _keeps_the_border(grid: np.ndarray) -> np.ndarray:
    """Your grid has grown by a cell on every side."""
    return life.advance_grid(np.pad(grid, 1), 1)


def _counts_itself(grid: np.ndarray) -> np.ndarray:
    """Each live cell is counting itself as one of its own neighbours."""
    return life.advance_grid(grid, 1, "B3/S12", wrap=False)


def _count_in_a_box(grid: np.ndarray) -> Any:
    bigger, (height, width) = np.pad(grid, 1), grid.shape
    return sum(bigger[1 + dy :, 1 + dx :][:height, :width] for dx, dy in OFFSETS)


def _stops_at_the_counts(grid: np.ndarray) -> Any:
    """Those are the counts of neighbours. The rule has still to choose which cells live."""
    return _count_in_a_box(grid)


def _steps_with_slices(grid: np.ndarray) -> np.ndarray:
    return (_count_in_a_box(grid) | grid) == 3


def _first_wrong_fate(yours: Any, grid: np.ndarray) -> str:
    if fault := _wrong_shape_or_numbers(yours, grid):
        return fault
    y, x = np.argwhere(np.array(yours) != step_box(grid))[0]
    entry = _describe_entry(grid, y, x, _count_in_a_box(grid)[y, x])
    should, does = ("dead", "live") if yours[y][x] else ("live", "dead")
    return f"{entry} in the box, so it should be {should} next. In yours it is {does}."


STEP_BOX = Write(
    id="05-step-box",
    title="NumPy in a box",
    solution=step_box,
    answer=answers.GRID,
    cases=lambda: [(life.to_grid(*world),) for world in each_world()],
    mistakes=[_still_a_torus, _keeps_the_border, _counts_itself, _stops_at_the_counts],
    without=[
        life.step,
        life.advance,
        life.advance_grid,
        grids.step_array,
        grids.step_lists,
        grids.step_flat,
        grids.step_integer,
    ],
    also_right=[_steps_with_slices],
    allows=_is_a_world,
    difference=_first_wrong_fate,
    hints=[
        "`np.roll` always wraps round. What could lie along the edges, so that the wrapping does "
        "no harm?",
        "Put a dead border round the grid, and step that as a torus. The border must be gone "
        "again from what you return.",
        "Return `step_array(np.pad(grid, 1))[1:-1, 1:-1]`.",
    ],
    why="The border takes the pebbles that a box would lose, and is then thrown away.",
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
