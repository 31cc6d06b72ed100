"""The exercises of lesson 07, The Go board."""

from itertools import product

import numpy as np

from gridlib import draw, go
from gridlib.draw.figure import Drawing
from gridlib.exercises import answers, cases
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.go import BLACK, EMPTY, WHITE

Point = tuple[int, int]
MARGIN, SPACING = 30, 40  # as in the lesson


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
        ("...../XXXXX/...../...../O....", "Rows and columns are exchanged. Write `[row, col]`."),
        ("...../XXXXX/...../...../....O", "Your wall is a row. The row comes first: `[row, col]`."),
        (".X.../.X.../.X.../.X.../OX...", "Your white stone is on A1. The row comes first."),
        (".X.../.X.../.X.../.X.../.X...", "The wall is right. Now put the white stone on E5."),
        (".X.../.X.../.X.../.X.../.X..O", "Names count up from the bottom, so E5 is in row 0."),
        ("..X.O/..X../..X../..X../..X..", "Column A is number 0, so column B is number 1."),
    ],
    hints=[
        "`walled[:, 0]` is the whole of column A, and you can assign one colour to all of it.",
        "E5 is the top right corner: the first row and the last column.",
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
    """All your stones end up one colour: the second swap also catches the stones that the first
    has just changed. Make both masks from the original `board`."""
    return np.where(board == EMPTY, EMPTY, BLACK)


def _swaps_twice_to_white(board: np.ndarray) -> np.ndarray:
    """All your stones end up white. Change both colours, with masks made from `board` itself."""
    return np.where(board == EMPTY, EMPTY, WHITE)


def _swaps_in_place(board: np.ndarray) -> np.ndarray:
    """You changed the caller's `board`. A line such as `swapped = board` only gives the same array
    a second name; `board.copy()` makes a new one."""
    board[:] = swap_colors(board)
    return board


def _swaps_empty_points(board: np.ndarray) -> np.ndarray:
    """Your result is `3 - board`. That swaps 1 and 2, but turns each empty point into a 3."""
    return 3 - board


SWAP = Write(
    id="07-swap-colors",
    title="Change sides",
    solution=swap_colors,
    go_arrays=True,
    answer=answers.POSITION,
    cases=lambda: [(position.array(),) for position in cases.positions()],
    mistakes=[_swaps_twice, _swaps_twice_to_white, _swaps_in_place, _swaps_empty_points],
    hints=[
        "Start with `swapped = board.copy()`.",
        "`swapped[board == BLACK] = WHITE` changes every point where the mask is True.",
    ],
    why="Reading from the old board while writing to the new one is just what Life's `step` does.",
    examples=[
        (np.array([[0, 1, 2], [1, 1, 0]]), [[0, 2, 1], [2, 2, 0]]),
        (np.array([[2, 0]]), [[1, 0]]),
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


NAME = Write(
    id="07-point-name",
    title="Name a point",
    solution=point_name,
    answer=answers.Answer("a string", str.upper),
    cases=lambda: [((r, c), n) for n in (3, 9, 19) for r in range(n) for c in range(n)],
    mistakes=[_counts_from_the_top, _uses_i, _numbers_from_zero],
    without=["go"],
    hints=[
        "Write the letters in a string, without I, and index it with the column.",
        "Row 0 has the number `size`, and each row down has one less. `str` makes a number text.",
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
    """The fraction is cut off, as `int` does, so 0.9 becomes 0. Go to the nearest whole number."""
    return int((y - MARGIN) / SPACING), int((x - MARGIN) / SPACING)


def _forgets_the_margin(x: int, y: int) -> Point:
    """The first line is `MARGIN` pixels in. Take that off before you divide."""
    return round(y / SPACING), round(x / SPACING)


CLOSE_CALLS = (49, 51, 329, 331)  # either side of halfway between two lines


def adjacent(board: np.ndarray, point: Point) -> set[Point]:
    rows, cols = board.shape
    row, col = point
    beside = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return {(r, c) for r, c in beside if 0 <= r < rows and 0 <= c < cols}


def _with_diagonals(board: np.ndarray, point: Point) -> set[Point]:
    """Those are Life's eight neighbours. In Go no line runs diagonally, so there are four."""
    return {p for p in np.ndindex(board.shape) if np.abs(np.subtract(p, point)).max() == 1}  # type: ignore[misc]


def _off_the_board(board: np.ndarray, point: Point) -> set[Point]:
    """Some of your points are off the board. On the side there are three, and in a corner two.
    Keep a point only if its row is on the board `and` its column is too."""
    row, col = point
    return {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}


def _only_empty_points(board: np.ndarray, point: Point) -> set[Point]:
    """Points with stones on them are missing. The task is every point beside this one."""
    return {other for other in adjacent(board, point) if board[other] == EMPTY}


def _assumes_a_square(board: np.ndarray, point: Point) -> set[Point]:
    """That works only on a square board. `board.shape` gives the rows and the columns."""
    return adjacent(np.zeros((len(board), len(board))), point)


def _assumes_nine_lines(board: np.ndarray, point: Point) -> set[Point]:
    """That works only on a board of nine lines. Ask this one for its size: `board.shape`."""
    return adjacent(np.zeros((9, 9)), point)


def _one_line_too_many(board: np.ndarray, point: Point) -> set[Point]:
    """Points just past the bottom and the right side get in. Three rows are numbered 0, 1 and 2,
    so a row must be less than `rows`, and a column less than `cols`."""
    rows, cols = board.shape
    return adjacent(np.zeros((rows + 1, cols + 1)), point)


def _skips_line_zero(board: np.ndarray, point: Point) -> set[Point]:
    """Points on the top line and the left line are missing. Row 0 and column 0 are on the board,
    so your test must let 0 through."""
    return {other for other in adjacent(board, point) if 0 not in other}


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
    hints=[
        "List the four candidates first: up, down, left and right.",
        "`rows, cols = board.shape`. Keep the candidates whose row and column are both in range.",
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


def _pairs(value: object) -> frozenset[Point]:
    points = answers.items(value)
    if any(isinstance(point, tuple) and len(point) == 1 for point in points):
        raise ValueError("`product` needs two lists, one of rows and one of columns")
    return answers.CELLS.read(points)


def _on_a_big_board(points: frozenset[Point]) -> Drawing:
    board = go.Position.empty(19)
    return draw.position(board, marks=points & set(board.graph), title="your points, ringed")


STARS = Build(
    id="07-stars",
    title="Nine star points",
    solution=big_stars,
    answer=answers.Answer("a list of (row, col) points", _pairs),
    picture=_on_a_big_board,
    mistakes=[
        (
            [(3, 3), (9, 9), (15, 15)],
            "Those are only the three on the diagonal. Pair every row with every column.",
        ),
        (list(product([3, 15], [3, 15])), "Row 9 and column 9 have star points too."),
    ],
    hints=[
        "`product` takes two lists: the rows, and then the columns.",
        "Copy the line that made `STARS`, and put `[3, 9, 15]` in both places.",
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


def _rounded_point(value: object) -> Point:
    if any(isinstance(n, float) and n % 1 for n in answers.items(value)):
        raise ValueError("a row or a column is a whole number, so use `round`")
    return answers.pair(value)


TO_POINT = Write(
    id="07-to-point",
    title="From a click to a point",
    solution=to_point,
    answer=answers.Answer("a (row, col) point", _rounded_point),
    cases=lambda: list(product((70, 108, *CLOSE_CALLS, 4, 376), (30, 69, *CLOSE_CALLS, 4, 376))),
    mistakes=[_column_first, _rounds_down, _cuts_off, _forgets_the_margin, _stays_on_the_board],
    hints=[
        "`to_pixel` multiplies and then adds. To undo that, subtract and then divide.",
        "`(x - MARGIN) / SPACING` is the column, with a fraction. Put `round(...)` around it.",
        "Do the same with `y` to get the row, and return the row first.",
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
    """The top edge is mended. Now do the same for the left edge."""
    return board if point[0] < 0 else _wraps_round(board, point, color)


def _loses_the_first_lines(board: np.ndarray, point: Point, color: int) -> np.ndarray:
    """Now nobody can play on the top or left line. Row 0 and column 0 are on the board."""
    return board if 0 in point else place(board, point, color)


def _clicks() -> list[tuple[np.ndarray, Point, int]]:
    """Every point on and just off some small boards."""
    boards = [go.Position.from_diagram(text) for text in (".../.../...", ".X../O...", "../X./..")]
    return [
        (board.array(), point, color)
        for board, color in zip(boards, (BLACK, WHITE, WHITE))
        for point in product([1, 0, 2, 3, -1], [1, 0, 2, 3, 4, -1])
    ]


PLACE_BUG = Write(
    id="07-place-bug",
    title="Find the bug in the move",
    solution=place,
    starter=_wraps_round,
    go_arrays=True,
    answer=answers.POSITION,
    cases=_clicks,
    mistakes=[_wraps_round, _mends_only_the_top, _loses_the_first_lines],
    hints=[
        "What does `to_point` give for a click at the very top edge of the wood?",
        "`board[-1, 4]` is no error: a negative index counts from the end.",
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


def _corner_capture() -> Drawing:
    pair = go.Position.from_diagram("..../..../..../XX..")
    return draw.position(pair, marks=go.liberties(pair, "A1"), title="three liberties")


CORNER = Prediction(
    id="07-corner",
    question="Two black stones stand side by side on the bottom line, and one of them is in the "
    "very corner. How many white stones does it take to capture them?",
    answer=lambda: len(go.liberties(go.Position.from_diagram("..../XX.."), "A1")),
    reason="No line leads off the board, so the pair has only half the liberties that it would "
    "have in the open. Stones are easiest to capture in a corner.",
    picture=_corner_capture,
    expected=3,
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
    WALL,
    SWAP,
    STARS,
    TO_POINT,
    NAME,
    ADJACENT,
    PLACE_BUG,
]
PREDICTIONS = [CORNER, CLICK]
