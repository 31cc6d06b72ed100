"""The exercises of lesson 07, The Go board."""

import functools
from collections.abc import Callable, Iterator
from itertools import pairwise, product

import gridlib.exercises.lessons.pressing as pressing
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from gridlib import draw, go
from gridlib.draw.figure import Drawing
from gridlib.draw.go.layout import CLICK_MARGIN, CLICK_SPACING
from gridlib.exercises import answers, cases
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.go import BLACK, EMPTY, WHITE

Point = tuple[int, int]
MARGIN, SPACING = CLICK_MARGIN, CLICK_SPACING  # the lesson's names for them


TO_COUNT = go.Position.from_diagram("......./......./XXX..XX/OOXXXXO/.OOOOOO/......./...X...")


def count_white() -> float:
    stones, territory, komi = 9, 15, 7.5
    white_total = stones + territory + komi
    return white_total


def _why_not_the_total(total: float) -> str | None:
    if total == count_white():
        return None
    if total % 1 == 0:
        return "That is a whole number, so the komi of 7.5 cannot be in it."
    side = "high" if total > count_white() else "low"
    return f"That is too {side}. Count White's stones, and then White's territory, row by row."


COUNT = Build(
    id="07-count",
    title="Count a game",
    solution=count_white,
    answer=answers.NUMBER,
    fault=_why_not_the_total,
    mistakes=[
        (24, "Those are White's points on the board. White also gets something for going second."),
        (23, "There is no komi in that. And whose is the point where the dead stone stood?"),
        (30.5, "That is one too few. Whose is the point where the dead stone stood?"),
        (32.5, "That is one too many. Is the dead stone counted twice? Only its point counts."),
        (22.5, "That is White's territory and komi. White's stones count too."),
        (21.5, "That leaves out White's stones, and the point where the dead stone stood."),
        (16.5, "That is White's stones and komi. Once the dead stone is off, White has territory."),
        (15, "That is White's territory. The total has two more parts."),
        (6.5, "That is how much White wins by. The task is White's whole total."),
    ],
    hints=[
        "Which stone is alone, deep in the other player's ground? Imagine the board without it.",
        "White's total has three parts, as in the table. Do not miss the empty point on A3.",
        "White has 9 stones. The territory is A3 and the whole of the two bottom rows. Then add "
        "the komi.",
    ],
    why="Black has more of the board, by 25 to 24, but komi makes White the winner: W+6.5.",
    examples=[31.5],
)


def wall() -> np.ndarray:
    walled = np.zeros((5, 5), dtype=int)
    walled[:, 1] = BLACK
    walled[0, 4] = WHITE
    return walled


WALL = Build(
    id="07-wall",
    title="Set up a board",
    solution=wall,
    starter="...../...../...../...../.....",
    answer=answers.POSITION,
    mistakes=[
        ("....O/XXXXX/...../...../.....", "Your wall is a row. The row comes first: `[row, col]`."),
        ("...../XXXXX/...../...../O....", "Rows and columns are exchanged. The row comes first."),
        ("...../XXXXX/...../...../....O", "Your wall is a row. The row comes first: `[row, col]`."),
        (".X.../.X.../.X.../.X.../OX...", "Your white stone is on A1. The row comes first."),
        (".X.../.X.../.X.../.X.../.X...", "The wall is right. Now put the white stone on E5."),
        (".X.../.X.../.X.../.X.../.X..O", "Names count up from the bottom, so E5 is in row 0."),
        ("..X.O/..X../..X../..X../..X..", "Column A is number 0, so column B is number 1."),
    ],
    hints=[
        "Counting from 0, which column is B? Which row and column is E5?",
        "The wall is every row of one column, and a lone `:` means every row. E5 is the top right "
        "corner.",
        "Write `walled[:, 1] = BLACK` and `walled[0, 4] = WHITE`.",
    ],
    why="A slice lets one assignment fill a whole line.",
    examples=[".X..O/.X.../.X.../.X.../.X..."],
)


def swap_colors(board: np.ndarray) -> np.ndarray:
    swapped = board.copy()
    swapped[board == BLACK] = WHITE
    swapped[board == WHITE] = BLACK
    return swapped


def _swaps_twice(board: np.ndarray) -> np.ndarray:
    """All your stones end up black. Does the second change also catch the stones that the first has
    just changed?"""
    return np.where(board == EMPTY, EMPTY, BLACK)


def _swaps_twice_to_white(board: np.ndarray) -> np.ndarray:
    """All your stones end up white. Are both colours changed? And does the second change catch the
    stones that the first has just changed?"""
    return np.where(board == EMPTY, EMPTY, WHITE)


def _swaps_in_place(board: np.ndarray) -> np.ndarray:
    """You changed the caller's `board`. A line such as `swapped = board` only gives the same array
    a second name."""
    board[:] = swap_colors(board)
    return board


def _swaps_empty_points(board: np.ndarray) -> np.ndarray:
    """Your result is `3 - board`. That swaps 1 and 2, but turns each empty point into a 3."""
    return 3 - board


def _looks_up_each_color(board: np.ndarray) -> np.ndarray:
    return np.array([EMPTY, WHITE, BLACK])[board]


def _is_in_play(board: np.ndarray) -> bool:
    return cases.is_reachable(go.Position.from_array(board))


def _first_wrong_color(yours: go.Position, board: np.ndarray) -> str:
    if yours.shape != board.shape:
        return f"Your array has the shape `{yours.shape}`, but `board` has `{board.shape}`."
    point = next(p for p in np.ndindex(board.shape) if yours[p] != swap_colors(board)[p])
    was, due = [("empty", "stay empty"), ("black", "be white"), ("white", "be black")][board[point]]
    mine = ["empty", "black", "white"][yours[point]]
    return f"The point `{point}` is {was}, so it should {due}. In yours it is {mine}."


SWAP_COLORS = Write(
    id="07-swap-colors",
    title="Change sides",
    solution=swap_colors,
    go_arrays=True,
    answer=answers.POSITION,
    cases=lambda: [(position.array(),) for position in cases.positions()],
    mistakes=[_swaps_twice, _swaps_twice_to_white, _swaps_in_place, _swaps_empty_points],
    also_right=[_looks_up_each_color],
    allows=_is_in_play,
    difference=_first_wrong_color,
    hints=[
        "Once you have painted the black stones white, how will you tell them from those that "
        "were white all along?",
        "Keep the old board to look at, and paint on a copy. Both masks come from the old board.",
        "Start with `swapped = board.copy()`. One of the two changes is `swapped[board == BLACK] "
        "= WHITE`.",
    ],
    why="Reading from the old board while writing to the new one is just what Life's `step` does.",
    examples=[
        (np.array([[0, 1, 2], [1, 1, 0]]), [[0, 2, 1], [2, 2, 0]]),
        (np.array([[2, 0]]), [[1, 0]]),
    ],
)


Pixel = tuple[float, float]
Line = tuple[Pixel, Pixel]  # its two ends, in order


def draw_lines(ax: Axes, size: int) -> None:
    last = MARGIN + (size - 1) * SPACING
    for offset in np.linspace(MARGIN, last, size):
        ax.plot([offset, offset], [MARGIN, last], color="black")
        ax.plot([MARGIN, last], [offset, offset], color="black")


def _draws_all_at_once(ax: Axes, size: int) -> None:
    offsets = MARGIN + SPACING * np.arange(size)
    ax.hlines(offsets, offsets[0], offsets[-1])
    ax.vlines(offsets, offsets[0], offsets[-1])


def _draws_little_squares(ax: Axes, size: int) -> None:
    for row, col in product(range(size - 1), repeat=2):
        xs = MARGIN + SPACING * (col + np.array([0, 1, 1, 0, 0]))
        ys = MARGIN + SPACING * (row + np.array([0, 0, 1, 1, 0]))
        ax.plot(xs, ys)


def _always_draws_nine(ax: Axes, size: int) -> None:
    """You always draw nine lines each way. The board may have any `size`."""
    _draws_all_at_once(ax, 9)


def _one_gap_too_long(ax: Axes, size: int) -> None:
    """Every line is one gap too long. How many gaps are there between `size` lines?"""
    for offset in range(MARGIN, MARGIN + size * SPACING, SPACING):
        ax.plot([offset, offset], [MARGIN, MARGIN + size * SPACING])
        ax.plot([MARGIN, MARGIN + size * SPACING], [offset, offset])


def _spreads_over_one_gap_too_many(ax: Axes, size: int) -> None:
    """The board is one gap too wide, so its lines are too far apart. How many gaps are there
    between `size` lines?"""
    for offset in np.linspace(MARGIN, MARGIN + size * SPACING, size):
        ax.plot([offset, offset], [MARGIN, MARGIN + size * SPACING])
        ax.plot([MARGIN, MARGIN + size * SPACING], [offset, offset])


def _as_long_as_on_nine_lines(ax: Axes, size: int) -> None:
    """Your lines are always eight gaps long, which suits only a board of nine. Where they end
    depends on `size`."""
    for offset in range(MARGIN, MARGIN + size * SPACING, SPACING):
        ax.plot([offset, offset], [MARGIN, MARGIN + 8 * SPACING])
        ax.plot([MARGIN, MARGIN + 8 * SPACING], [offset, offset])


@functools.cache
def _shared_axes() -> Axes:
    """One set of axes for every trial, since a new one is slow to make."""
    return Figure().add_subplot()


def _strokes(ax: Axes) -> Iterator[np.ndarray]:
    """Each run of joined pixels on the axes, whichever of matplotlib's methods drew it."""
    for line in ax.lines:
        yield (line.get_transform() - ax.transData).transform(line.get_xydata())
    for patch in ax.patches:
        yield (patch.get_transform() - ax.transData).transform(patch.get_path().vertices)
    for collection in ax.collections:
        if isinstance(collection, LineCollection):
            yield from collection.get_segments()


def _joined(pieces: set[Line]) -> frozenset[Line]:
    """The same picture, with pieces that lie end to end, or overlap, made into one line."""
    slanting = {(a, b) for a, b in pieces if a[0] != b[0] and a[1] != b[1]}
    lines: list[Line] = []
    for axis in (0, 1):  # the vertical lines share an x, and the horizontal ones a y
        row: list[Line] = []
        straight = [(a, b) for a, b in pieces if a != b and a[axis] == b[axis]]
        for start, end in sorted(straight, key=lambda line: (line[0][axis], line)):
            if row and row[-1][1][axis] == start[axis] and start <= row[-1][1]:
                row[-1] = row[-1][0], max(end, row[-1][1])
            else:
                row.append((start, end))
        lines += row
    return frozenset([*lines, *slanting])


def _drawn_lines(function: Callable[[Axes, int], object], _: str, size: int) -> frozenset[Line]:
    """The lines that a function draws on bare wood."""
    ax, side = _shared_axes(), 2 * MARGIN + (size - 1) * SPACING
    ax.set(xlim=(0, side), ylim=(side, 0))
    try:
        function(ax, size)
        strokes = [
            [_pixel(*point) for point in s if np.isfinite(point).all()] for s in _strokes(ax)
        ]
    finally:
        for artist in [*ax.lines, *ax.patches, *ax.collections]:
            artist.remove()
    return _joined({(min(ends), max(ends)) for stroke in strokes for ends in pairwise(stroke)})


def _pixel(x: float, y: float) -> Pixel:
    return round(x), round(y)


def _why_not_the_lines(lines: frozenset[Line], ax: str, size: int) -> str | None:
    right = _drawn_lines(draw_lines, ax, size)
    if not lines:
        return "No line is drawn on `ax`. Does your function call `plot` on the `ax` it is given?"
    if slanting := [(a, b) for a, b in lines if a[0] != b[0] and a[1] != b[1]]:
        return (
            "Your line from `{}` to `{}` slants. The first list for `plot` holds the `x` of both "
            "ends, and the second holds the `y` of both."
        ).format(*min(slanting))
    if extra := lines - right:
        return "You draw a line from `{}` to `{}`, but the board has none like it.".format(
            *min(extra)
        )
    if all(a[0] == b[0] for a, b in lines) or all(a[1] == b[1] for a, b in lines):
        return "Your lines all run the same way. The board also has lines that cross those."
    if missing := right - lines:
        return "The line from `{}` to `{}` is missing.".format(*min(missing))
    return None


def _draw_both(yours: frozenset[Line] | None, expected: frozenset[Line], *_: object) -> Drawing:
    sides = {"expected": expected} if yours is None else {"expected": expected, "yours": yours}
    alt = "; ".join(f"{title}: {len(lines)} lines" for title, lines in sides.items())
    drawing, panels = draw.panels(len(sides), size=(2.5, 2.5), alt=alt)
    numbers = [n for lines in sides.values() for line in lines for end in line for n in end]
    low, high = min(0, *numbers), max(numbers) + MARGIN
    for panel, (title, lines) in zip(panels, sides.items()):
        panel.add_collection(LineCollection(sorted(lines), color="black"))
        panel.set(xlim=(low, high), ylim=(high, low), aspect="equal")
        panel.set(title=title, facecolor=draw.style.WOOD)
    return drawing


BARE_WOOD = pressing.Placeholder("bare wood")
SQUARE = {((30, 30), (30, 70)), ((70, 30), (70, 70)), ((30, 30), (70, 30)), ((30, 70), (70, 70))}

LINES = Write(
    id="07-lines",
    title="Draw the lines",
    solution=draw_lines,
    answer=answers.Answer("some lines", frozenset),
    run=_drawn_lines,
    fault=_why_not_the_lines,
    watched=lambda _, ax, size: f"Figure().add_subplot(), {size}",
    cases=lambda: [(BARE_WOOD, size) for size in (2, 3, 5, 9)],
    mistakes=[
        _always_draws_nine,
        _one_gap_too_long,
        _spreads_over_one_gap_too_many,
        _as_long_as_on_nine_lines,
    ],
    also_right=[_draws_all_at_once, _draws_little_squares],
    allows=lambda ax, size: size >= 2,
    picture=_draw_both,
    hints=[
        "On a board of `size` lines, at which pixel is the first line? At which is the last?",
        "Loop over the places of the lines. A vertical line has the same `x` at both ends, and its "
        "`y` runs from the first place to the last. A horizontal line is the other way round.",
        "With `last = MARGIN + (size - 1) * SPACING`, loop with `for offset in np.linspace(MARGIN, "
        "last, size):`. A vertical line is `ax.plot([offset, offset], [MARGIN, last])`.",
    ],
    why="Run the next cell to see your board.",
    examples=[
        (BARE_WOOD, 2, SQUARE),
        (
            BARE_WOOD,
            3,
            {((n, 30), (n, 110)) for n in (30, 70, 110)}
            | {((30, n), (110, n)) for n in (30, 70, 110)},
        ),
    ],
)


def point_name(point: Point, size: int) -> str:
    row, col = point
    return "ABCDEFGHJKLMNOPQRST"[col] + str(size - row)


def _counts_from_the_top(point: Point, size: int) -> str:
    """Your numbers run from the top. In a name, 1 is the bottom row."""
    return point_name((size - 1 - point[0], point[1]), size)


def _uses_i(point: Point, size: int) -> str:
    """Go boards have no column I, which looks too much like 1. J comes straight after H."""
    return chr(ord("A") + point[1]) + str(size - point[0])


def _numbers_from_zero(point: Point, size: int) -> str:
    """Every number is one too low. The bottom row is called 1, so the top row is called `size`."""
    return point_name(point, size - 1)


def _names_by_character_code(point: Point, size: int) -> str:
    row, col = point
    skips_i = 1 if col >= 8 else 0
    return f"{chr(ord('A') + col + skips_i)}{size - row}"


def _which_half(yours: str, point: Point, size: int) -> str | None:
    right = point_name(point, size)
    if not (yours[:1].isalpha() and yours[1:].removeprefix("-").isdigit()):
        return "A name is one letter and then a number, with nothing else."
    if yours[0] != right[0]:
        return f"Column {point[1]} is lettered {right[0]}, but you give it {yours[0]}."
    return (
        f"Your letter is right, but on a board of {size} lines row {point[0]} is line {right[1:]}."
    )


POINT_NAME = Write(
    id="07-point-name",
    title="Name a point",
    solution=point_name,
    answer=answers.Answer("a string", str.upper),
    cases=lambda: [((r, c), n) for n in (3, 9, 19) for r in range(n) for c in range(n)],
    mistakes=[_counts_from_the_top, _uses_i, _numbers_from_zero],
    without=[go.board.Board],
    also_right=[_names_by_character_code],
    allows=lambda point, size: size <= 19 and all(n in range(size) for n in point),
    difference=_which_half,
    hints=[
        "Which half of the pair decides the letter? On nine lines, what are the numbers of row 0 "
        "and row 8?",
        "The column is an index into the string of letters. Row 0 has the number `size`, and each "
        "row down has one less.",
        'Return `"ABCDEFGHJKLMNOPQRST"[col] + str(size - row)`.',
    ],
    why="`position.name(point)` does this from now on, and `position.point(name)` goes back.",
    examples=[((2, 6), 9, "G7"), ((8, 8), 9, "J1"), ((0, 18), 19, "T19")],
)


def _rounds_down(x: int, y: int) -> Point:
    """`//` always rounds down, so a click just short of a line goes to the line before it.
    Putting `round` around it comes too late: the fraction has already gone."""
    row = (y - MARGIN) // SPACING
    col = (x - MARGIN) // SPACING
    return row, col


def _cuts_off(x: int, y: int) -> Point:
    """The fraction is cut off, as `int` does, so 0.9 becomes 0. That is not the nearest line."""
    return int((y - MARGIN) / SPACING), int((x - MARGIN) / SPACING)


def _forgets_the_margin(x: int, y: int) -> Point:
    """Your rows and columns are too high. The first line is not at pixel 0, but `MARGIN` pixels
    in."""
    return round(y / SPACING), round(x / SPACING)


NEARLY_HALFWAY = (49, 51, 329, 331)  # either side of halfway between two lines


def adjacent(board: np.ndarray, point: Point) -> set[Point]:
    rows, cols = board.shape
    row, col = point
    beside = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return {(r, c) for r, c in beside if 0 <= r < rows and 0 <= c < cols}


def _with_diagonals(board: np.ndarray, point: Point) -> set[Point]:
    """Those are Life's eight neighbours. In Go no line runs diagonally, so there are four."""
    return {p for p in np.ndindex(board.shape) if np.abs(np.subtract(p, point)).max() == 1}  # type: ignore[misc]


def _off_the_board(board: np.ndarray, point: Point) -> set[Point]:
    """Some of your points are off the board. On the side there are only three, and in a corner
    two."""
    row, col = point
    return {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}


def _only_empty_points(board: np.ndarray, point: Point) -> set[Point]:
    """Points with stones on them are missing. The task is every point beside this one."""
    return {other for other in adjacent(board, point) if board[other] == EMPTY}


def _assumes_a_square(board: np.ndarray, point: Point) -> set[Point]:
    """That works only on a square board. This one has different numbers of rows and columns."""
    return adjacent(np.zeros((len(board), len(board))), point)


def _assumes_nine_lines(board: np.ndarray, point: Point) -> set[Point]:
    """That works only on a board of nine lines, and this one is another size."""
    return adjacent(np.zeros((9, 9)), point)


def _one_line_too_many(board: np.ndarray, point: Point) -> set[Point]:
    """Points just past the bottom and the right side get in. Three rows are numbered 0, 1 and 2."""
    rows, cols = board.shape
    return adjacent(np.zeros((rows + 1, cols + 1)), point)


def _skips_line_zero(board: np.ndarray, point: Point) -> set[Point]:
    """Points on the top line and the left line are missing. Row 0 and column 0 are on the board."""
    return {other for other in adjacent(board, point) if 0 not in other}


def _all_points_one_step_away(board: np.ndarray, point: Point) -> list[Point]:
    everywhere = product(range(board.shape[0]), range(board.shape[1]))
    return [(r, c) for r, c in everywhere if abs(r - point[0]) + abs(c - point[1]) == 1]


def _first_wrong_step(yours: frozenset[Point], board: np.ndarray, point: Point) -> str:
    other = min(yours ^ adjacent(board, point), key=str)
    if other not in yours:
        return f"`{other}` is on the board, one step from `{point}`, but you leave it out."
    is_on = other in np.ndindex(board.shape)
    why_not = f"one step along a line from `{point}`" if is_on else "a point of this board"
    return f"`{other}` is in your set, but it is not {why_not}."


ADJACENT = Write(
    id="07-adjacent",
    title="Follow the lines",
    solution=adjacent,
    go_arrays=True,
    answer=answers.POINTS,
    cases=lambda: (
        [
            (np.zeros(shape, dtype=int), point)
            for shape in [(3, 3), (2, 4), (4, 2), (5, 5)]
            for point in [(1, 1), *go.Position.empty(shape).graph]
        ]
        + [(np.zeros((11, 11), dtype=int), (8, 8))]
        + [(np.array([[0, 1, 2], [2, 1, 0]]), point) for point in [(0, 0), (1, 1)]]
    ),
    mistakes=[
        _with_diagonals,
        _off_the_board,
        _assumes_a_square,
        _assumes_nine_lines,
        _only_empty_points,
        _one_line_too_many,
        _skips_line_zero,
    ],
    also_right=[_all_points_one_step_away],
    allows=lambda board, point: point in np.ndindex(board.shape) and _is_in_play(board),
    difference=_first_wrong_step,
    hints=[
        "In the middle of the board, which four points are beside `(row, col)`? When is one of "
        "them no good?",
        "List the four candidates first. Then keep those whose row and column are both on the "
        "board.",
        "With `rows, cols = board.shape`, keep a candidate `(r, c)` if `0 <= r < rows and 0 <= c "
        "< cols`.",
    ],
    why="The next lesson finds a way never to think about the board's edges again.",
    examples=[
        (np.zeros((2, 3)), (0, 0), {(0, 1), (1, 0)}),
        (np.zeros((2, 3)), (1, 2), {(0, 2), (1, 1)}),
        (np.zeros((4, 3)), (2, 1), {(1, 1), (3, 1), (2, 0), (2, 2)}),
    ],
)


def big_stars() -> list[Point]:
    big_stars = list(product([3, 9, 15], [3, 9, 15]))
    return big_stars


def _read_points(value: object) -> frozenset[Point]:
    points = answers.items(value)
    if any(isinstance(point, tuple) and len(point) == 1 for point in points):
        raise ValueError("`product` needs two lists, one of rows and one of columns")
    return answers.CELLS.read(points)


def _draw_on_a_big_board(points: frozenset[Point]) -> Drawing:
    board = go.Position.empty(19)
    return draw.position(board, marks=points & set(board.graph), title="your points, ringed")


def _why_not_the_stars(points: frozenset[Point]) -> str | None:
    if extra := points - set(big_stars()):
        return f"`{min(extra)}` is not a star point. The rows and columns run from 0 to 18."
    return None if len(points) == 9 else f"There are nine star points, and you have {len(points)}."


STARS = Build(
    id="07-stars",
    title="Nine star points",
    solution=big_stars,
    answer=answers.Answer("a list of (row, col) points", _read_points),
    picture=_draw_on_a_big_board,
    mistakes=[
        (
            [(3, 3), (9, 9), (15, 15)],
            "Those are only the three on the diagonal. Every row meets every column.",
        ),
        (list(product([3, 15], repeat=2)), "The middle row and column have star points too."),
        (list(product([4, 10, 16], repeat=2)), "Each number is one too high. The top row is 0."),
        (list(product([4, 9, 15], repeat=2)), "The top row is 0, so row 4 is the fifth."),
        (list(product([3, 9, 16], repeat=2)), "The bottom row is 18, so 16 is third from there."),
        (list(product([3, 9, 14], repeat=2)), "The bottom row is 18, so 14 is fifth from there."),
        (list(product([3, 10, 15], repeat=2)), "Row 10 has ten rows above it, and eight below."),
    ],
    fault=_why_not_the_stars,
    hints=[
        "The top row is number 0. What is the number of the bottom row? Count in from each of "
        "them.",
        "Find the three row numbers first. The columns have the same three, and `product` pairs "
        "them all.",
        "The numbers are 3, 9 and 15. Give that list to `product` twice, and put `list(...)` "
        "around it.",
    ],
    why="Three rows times three columns make nine points, which is why it is called a product.",
    examples=[[(3, 3), (3, 9), (3, 15), (9, 3), (9, 9), (9, 15), (15, 3), (15, 9), (15, 15)]],
)


def to_point(x: int, y: int) -> Point:
    row = round((y - MARGIN) / SPACING)
    col = round((x - MARGIN) / SPACING)
    return row, col


def _column_first(x: int, y: int) -> Point:
    """Your pair is the wrong way round. The row comes first, and it is worked out from `y`."""
    return to_point(y, x)


def _stays_on_the_board(x: int, y: int) -> Point:
    """You move a click at the very edge onto the board. Here it should give -1 or 9, since
    another function will decide what to do about that."""
    row, col = to_point(x, y)
    return min(max(row, 0), 8), min(max(col, 0), 8)


def _read_whole_point(value: object) -> Point:
    if any(isinstance(n, float) and n % 1 for n in answers.items(value)):
        raise ValueError("a row or a column is a whole number, so use `round`")
    return answers.pair(value)


def _finds_the_nearest_line(x: int, y: int) -> Point:
    def nearest(pixel: int) -> int:
        return min(range(-1, 10), key=lambda line: abs(MARGIN + line * SPACING - pixel))

    return nearest(y), nearest(x)


def _is_a_clear_click(*pixel: int) -> bool:
    """Whether a click is on the wood, and is not exactly halfway between two lines."""
    side = 2 * MARGIN + 8 * SPACING
    return all(0 <= n < side and (n - MARGIN) % SPACING != SPACING / 2 for n in pixel)


def _how_far_off(yours: Point, x: int, y: int) -> str | None:
    if max(map(abs, yours)) > 10_000:
        return None
    (row, col), right = yours, to_point(x, y)
    there = (MARGIN + col * SPACING, MARGIN + row * SPACING)
    nearest = (MARGIN + right[1] * SPACING, MARGIN + right[0] * SPACING)
    return (
        f"Your point `{yours}` is drawn at x, y = `{there}`. The click at `{(x, y)}` belongs to "
        f"the point `{right}`, which is drawn at `{nearest}`."
    )


TO_POINT = Write(
    id="07-to-point",
    title="From a click to a point",
    solution=to_point,
    answer=answers.Answer("a (row, col) point", _read_whole_point),
    cases=lambda: list(
        product((70, 108, *NEARLY_HALFWAY, 4, 376), (30, 69, *NEARLY_HALFWAY, 4, 376))
    ),
    mistakes=[_column_first, _rounds_down, _cuts_off, _forgets_the_margin, _stays_on_the_board],
    also_right=[_finds_the_nearest_line],
    allows=_is_a_clear_click,
    difference=_how_far_off,
    hints=[
        "`to_pixel` does two things to `col` to get `x`. What undoes each, and which must be "
        "undone first?",
        "Take off the margin, and then see how many gaps are left. That gives a fraction, for "
        "`round`. Remember which of `x` and `y` gives the row.",
        "The column is `round((x - MARGIN) / SPACING)`. Do the same with `y` for the row, and "
        "return the row first.",
    ],
    why="Now run the next cell, and click.",
    examples=[
        (66, 301, (7, 1)),
        (49, 51, (1, 0)),
        (51, 49, (0, 1)),
        (329, 331, (8, 7)),
        (331, 329, (7, 8)),
        (4, 376, (9, -1)),
    ],
)


def place(board: np.ndarray, point: Point, color: int) -> np.ndarray:
    rows, cols = board.shape
    row, col = point
    after = board.copy()
    if 0 <= row < rows and 0 <= col < cols and board[row, col] == EMPTY:
        after[row, col] = color
    return after


def _wraps_round(board: np.ndarray, point: Point, color: int) -> np.ndarray:
    """A row or column of -1 still gets through. As an index, -1 means the last one, so the stone
    lands on the far side."""
    rows, cols = board.shape
    row, col = point
    after = board.copy()
    if row < rows and col < cols and board[row, col] == EMPTY:
        after[row, col] = color
    return after


def _mends_only_the_top(board: np.ndarray, point: Point, color: int) -> np.ndarray:
    """The top edge is mended, but a click off the left edge still lands on the far side."""
    return board if point[0] < 0 else _wraps_round(board, point, color)


def _loses_the_first_lines(board: np.ndarray, point: Point, color: int) -> np.ndarray:
    """Now nobody can play on the top or left line. Row 0 and column 0 are on the board."""
    return board if 0 in point else place(board, point, color)


def _moves_on_and_off_the_board() -> list[tuple[np.ndarray, Point, int]]:
    """Every point on and just off some small boards."""
    boards = [go.Position.from_diagram(text) for text in (".../.../...", ".X../O...", "../X./..")]
    return [
        (board.array(), point, color)
        for board, color in zip(boards, (BLACK, WHITE, WHITE))
        for point in product([1, 0, 2, 3, -1], [1, 0, 2, 3, 4, -1])
    ]


def _looks_for_the_point(board: np.ndarray, point: Point, color: int) -> np.ndarray:
    after = board.copy()
    if list(point) in np.argwhere(board == EMPTY).tolist():
        after[point] = color
    return after


def _what_the_move_did(yours: go.Position, board: np.ndarray, point: Point, color: int) -> str:
    if point not in np.ndindex(board.shape):
        return f"`{point}` is off the board, so the new board should be the same as the old one."
    if board[point] != EMPTY:
        return f"`{point}` is taken, so the new board should be the same as the old one."
    return f"`{point}` is on the board and is empty, so the stone should go there."


PLACE_BUG = Write(
    id="07-place-bug",
    title="Find the bug in the move",
    solution=place,
    starter=_wraps_round,
    go_arrays=True,
    answer=answers.POSITION,
    cases=_moves_on_and_off_the_board,
    mistakes=[_wraps_round, _mends_only_the_top, _loses_the_first_lines],
    also_right=[_looks_for_the_point],
    allows=lambda board, point, color: _is_in_play(board) and color in (BLACK, WHITE),
    difference=_what_the_move_did,
    hints=[
        "What does `to_point` give for a click at the very top edge of the wood? Does the `if` "
        "stop it?",
        "`board[-1, 4]` is no error: a negative index counts from the end. The `if` tests only "
        "one end of the rows, and one end of the columns.",
        "Test `0 <= row < rows and 0 <= col < cols`.",
    ],
    why="A negative index counts from the end, so -1 meant the far side. Run the next cell again, "
    "to give the board your mended `place`.",
    examples=[
        (np.array([[0, 1, 0], [0, 0, 0]]), (0, 0), 2, "OX./..."),
        (np.zeros((2, 3)), (1, 0), 1, ".../X.."),
        (np.zeros((2, 3)), (3, 0), 1, ".../..."),
        (np.zeros((2, 3)), (0, 4), 1, ".../..."),
        (np.array([[0, 1, 0], [0, 0, 0]]), (1, 2), 1, ".X./..X"),
        (np.array([[0, 1, 0], [0, 0, 0]]), (0, 1), 2, ".X./..."),
        *[(np.zeros((2, 3)), off, 1, ".../...") for off in [(-1, 0), (0, -1), (2, 0), (0, 3)]],
    ],
)


def _draw_corner_pair() -> Drawing:
    pair = go.Position.from_diagram("..../..../..../XX..")
    return draw.position(pair, marks=go.liberties(pair, "A1"), title="three liberties")


CORNER = Prediction(
    id="07-corner",
    question="Two black stones stand side by side on the bottom line, and one of them is in the "
    "very corner. How many white stones does it take to capture them?",
    answer=lambda: len(go.liberties(go.Position.from_diagram("..../XX.."), "A1")),
    reason="No line leads off the board, so the pair has only half the liberties that it would "
    "have in the open. Stones are easiest to capture in a corner.",
    picture=_draw_corner_pair,
    expected=3,
)

TWO_EYES = go.Position.from_diagram("...../XXXXX/OOOOO/O.O.O")


def _black_can_fill_a_liberty() -> bool:
    game = go.Game.from_position(TWO_EYES)
    return any(map(game.is_legal, go.liberties(TWO_EYES, "A1")))


EYES = Prediction(
    id="07-eyes",
    question="The white group above has just two liberties, on B1 and D1. If White only ever "
    "passes, can Black capture it? Answer `True` or `False`.",
    answer=_black_can_fill_a_liberty,
    reason="A black stone on either point would have no liberty, and would capture nothing, so "
    "both moves are forbidden. Such holes are called eyes. A group with two is alive for good, "
    "and a dead stone is one with no hope of joining or making such a group.",
    picture=lambda: draw.position(TWO_EYES, marks=["B1", "D1"], title="two eyes"),
    expected=False,
)

CLICK = Prediction(
    id="07-click",
    question="Someone clicks at `x` = 195, `y` = 102. Which point is nearest? Give it as a pair, "
    "`(row, col)`.",
    answer=lambda: to_point(195, 102),
    reason="The nearest crossing is at `x` = 190, `y` = 110. That is two gaps down from the first "
    "line, and four gaps across. The row comes first, although `y` comes second.",
    read=answers.pair,
    expected=(2, 4),
)

EXERCISES = [
    COUNT,
    WALL,
    SWAP_COLORS,
    LINES,
    STARS,
    TO_POINT,
    POINT_NAME,
    ADJACENT,
    PLACE_BUG,
]
PREDICTIONS = [CORNER, EYES, CLICK]
