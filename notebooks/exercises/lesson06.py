"""The exercises of lesson 06, HashLife."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from typing import Any

from gridlib import draw, learner, life
from gridlib.exercises import answers
from gridlib.exercises.answers import Answer
from gridlib.exercises.examples import as_cells
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.life import Cells


@dataclass(eq=False, repr=False)
class Square:
    """The lesson's square, for functions that come from no notebook."""

    level: int
    population: int
    nw: Any = None
    ne: Any = None
    sw: Any = None
    se: Any = None

    def __repr__(self) -> str:
        return f"a square of level {self.level} with {self.population:,} live cells"

    def __deepcopy__(self, memo: Any) -> "Square":
        return self


DEAD, LIVE = Square(0, 0), Square(0, 1)


@cache
def join(nw: Square, ne: Square, sw: Square, se: Square) -> Square:
    population = nw.population + ne.population + sw.population + se.population
    return Square(nw.level + 1, population, nw, ne, sw, se)


def tiled(square: Square, level: int) -> Square:
    """A bigger square filled with copies of this one."""
    while square.level < level:
        square = join(square, square, square, square)
    return square


def empty(level: int) -> Square:
    return tiled(DEAD, level)


def build(cells: Cells, level: int, left: int = 0, top: int = 0) -> Square:
    if level == 0:
        return LIVE if (left, top) in cells else DEAD
    half = 2 ** (level - 1)
    corners = product((top, top + half), (left, left + half))
    return join(*(build(cells, level - 1, x, y) for y, x in corners))


def cells_of(square: Square, left: int = 0, top: int = 0) -> Cells:
    if square.level == 0 or not square.population:
        return {(left, top)} if square.population else set()
    half = 2 ** (square.level - 1)
    corners = product((top, top + half), (left, left + half))
    return set().union(*(cells_of(q, x, y) for q, (y, x) in zip(_quarters(square), corners)))


def _quarters(square: Square) -> list[Square]:
    return [square.nw, square.ne, square.sw, square.se] if square.level else []


def each_square() -> list[tuple[Cells]]:
    """Squares as their cells, which the check can draw; `_square` turns them back."""
    small = [life.from_picture(text) for text in (".O", "O.\nOO", "OO.O\n...O", ".O.\n..O\nOOO")]
    soups = [life.soup(size, size, 0.4, seed) for size in (4, 8, 16) for seed in (1, 2, 3)]
    return [(cells,) for cells in [*small, set(), *soups]]


def _square(given: Cells | Square, function: Callable[..., Any]) -> Square:
    """The square, made of the notebook's own parts, so that `square is LIVE` can be true."""
    if not isinstance(given, Square):
        given = build(given, _level(given))
    notebook = getattr(inspect.unwrap(function), "__globals__", {})
    if not {"join", "LIVE", "DEAD"} <= notebook.keys():
        return given

    @cache
    def theirs(square: Square) -> Any:
        if square.level == 0:
            return notebook["LIVE" if square.population else "DEAD"]
        return notebook["join"](*map(theirs, _quarters(square)))

    return theirs(given)


def _as_code(square: Square) -> str:
    if square.level == 0:
        return "LIVE" if square.population else "DEAD"
    return f"join({', '.join(map(_as_code, _quarters(square)))})"


def _argument_code(function: Callable[..., Any], given: Cells | Square) -> str:
    """Code that makes the square, in the lesson's words."""
    square = tile = _square(given, _argument_code)
    if square.level <= 4:
        return _as_code(square)
    while tile.level > 2:  # the vast squares among the cases are tilings
        tile = tile.nw
    repeats = (
        f"for _ in range({square.level - tile.level}):\n    vast = join(vast, vast, vast, vast)"
    )
    return f"vast = {_as_code(tile)}\n{repeats}\nvast"


def _call_on_square(function: Callable[..., Any], cells: Cells, growth: int = 0) -> Any:
    square = _square(cells, function)
    result = function(square)
    return (
        ReturnedSquare(result, square.level + growth) if hasattr(result, "population") else result
    )


@dataclass(repr=False)
class ReturnedSquare:
    """A square that a function returned, with the level that the task asks for."""

    square: Square
    level: int

    def __repr__(self) -> str:
        return repr(self.square)


def _read_result(result: Any) -> frozenset[life.Cell]:
    if not isinstance(result, ReturnedSquare):
        raise TypeError
    cells = _read_square(result.square)
    if result.square.level != result.level:
        raise ValueError(f"here it should have level {result.level}")
    return frozenset(cells)


def _read_square(result: Any) -> Cells:
    if not hasattr(result, "population"):
        raise TypeError
    todo = [result]
    for square in todo:
        if any(quarter.level != square.level - 1 for quarter in _quarters(square)):
            raise ValueError("the four squares given to `join` must all have the same level")
        todo += set(_quarters(square))
    return cells_of(result)


def _returned(cells: Cells | str, level: int) -> ReturnedSquare:
    """An example's result, from its cells or its picture."""
    return ReturnedSquare(build(as_cells(cells) if isinstance(cells, str) else cells, level), level)


SQUARE = Answer("a square", _read_result, "cells")


def _level(cells: Cells) -> int:
    """The level of the smallest square that holds these cells, which is at least 1."""
    return max(1, *life.bounding_box(cells)).bit_length()


def _is_a_square(given: Cells | Square) -> bool:
    return isinstance(given, Square) or all(min(cell) >= 0 for cell in given)


def _first_wrong_quarter(yours: Cells, right: Square) -> str:
    """Name the first quarter of a result that differs, and say how."""
    half, wanted = 2**right.level // 2, cells_of(right)
    x, y = min(yours ^ wanted, key=lambda cell: (cell[1] // half, cell[0] // half, cell))
    name = ["nw", "ne", "sw", "se"][y // half * 2 + x // half]
    state = "live, and should be dead" if (x, y) in yours else "dead, and should be live"
    return f"The `{name}` quarter of your result is wrong: the cell `{x, y}` is {state}."


def stairs() -> Square:
    slope = join(DEAD, LIVE, LIVE, DEAD)
    blank = join(DEAD, DEAD, DEAD, DEAD)
    stairs = join(blank, slope, slope, blank)
    return stairs


def _read_stairs(value: Any) -> frozenset[life.Cell]:
    level = getattr(value, "level", 0)
    if level in (1, 2) and {quarter.level for quarter in _quarters(value)} == {0, 1}:
        raise ValueError("one of its quarters is a single cell, and each must be a 2×2 `join`")
    if getattr(value, "level", 2) != 2:
        raise ValueError(f"it has level {value.level}, and a 4×4 square has level 2")
    return frozenset(_read_square(value))


def _why_not_the_stairs(cells: Cells) -> str | None:
    if wrong := {y // 2 * 2 + x // 2 for x, y in cells ^ cells_of(stairs())}:
        name = ["nw", "ne", "sw", "se"][min(wrong)]
        return f"Look again at the `{name}` quarter. `join` takes nw, ne, sw and se, in that order."
    return None


def _draw_stairs(cells: Cells) -> Any:
    frames = [cells_of(stairs()), cells]
    return draw.filmstrip(frames, titles=["wanted", "yours"], window=(0, 0, 3, 3))


STAIRS = Build(
    id="06-stairs",
    title="Join a square",
    solution=stairs,
    answer=Answer("a square made by `join`", _read_stairs),
    fault=_why_not_the_stairs,
    picture=_draw_stairs,
    mistakes=[
        (
            build({(i, i) for i in range(4)}, 2),
            "Your stairs slope the other way. `join` takes nw, ne, sw and se, in that order.",
        ),
        (
            join(*(join(*(LIVE if x + y == 3 else DEAD for x in range(4))) for y in range(4))),
            "Each inner `join` makes a 2×2 quarter, and not a row of four cells.",
        ),
    ],
    hints=[
        "Cut the picture down the middle and across. What is in each of the four 2×2 pieces?",
        "There are only two different quarters. Make each by joining four cells, in the order "
        "nw, ne, sw, se, and then join the quarters in that order too.",
        "One is `join(DEAD, DEAD, DEAD, DEAD)`. The other, `join(DEAD, LIVE, LIVE, DEAD)`, goes "
        "in the `ne` and in the `sw`.",
    ],
    why="The square has four quarters, but only two of them had to be made.",
    examples=[build(as_cells("...O/..O./.O../O..."), 2)],
)


def chessboard() -> int:
    how_many = 2 + 10  # two cells, then one square at each level
    return how_many


def _why_not_the_count(count: float) -> str | None:
    if count > chessboard():
        return "That is too many. Squares with the same cells count once, wherever they lie."
    if count < chessboard():
        return "That is too few. The tree has squares of every level from 0 to 10."
    return None


CHESSBOARD = Build(
    id="06-chessboard",
    title="Count the squares",
    solution=chessboard,
    answer=answers.NUMBER,
    picture=lambda _: draw.cells(
        {(x, y) for x in range(8) for y in range(8) if (x + y) % 2},
        window=(0, 0, 7, 7),
        title="its top left corner",
    ),
    mistakes=[
        (11, "Nearly. That is one for each level, but level 0 has two: the live and the dead."),
        (10, "That counts levels 1 to 10. The single cells are squares too."),
        (21, "Only level 0 has two kinds. Every bigger square starts on the same colour."),
        (22, "Only level 0 has two kinds. Every bigger square starts on the same colour."),
        (1_398_101, "That counts every square each time it appears. Equal squares count once."),
    ],
    fault=_why_not_the_count,
    hints=[
        "Cut a small chessboard into 2×2 squares. How many different ones are there?",
        "If all the squares of one level are the same, so are all those of the next.",
        "Count one square for each level from 1 to 10, and then add the kinds of single cell.",
    ],
    why="Twelve squares hold more than a million cells.",
    examples=[12],
)


def is_live(square: Square, x: int, y: int) -> bool:
    if square.level == 0:
        return square.population == 1
    half = 2**square.level // 2
    if x < half and y < half:
        return is_live(square.nw, x, y)
    if y < half:
        return is_live(square.ne, x - half, y)
    if x < half:
        return is_live(square.sw, x, y - half)
    return is_live(square.se, x - half, y - half)


def _swaps_x_and_y(square: Square, x: int, y: int) -> bool:
    """`ne` and `sw` have changed places. A big x means east, and a big y means south."""
    return is_live(square, y, x)


def _keeps_the_coordinates(square: Square, x: int, y: int) -> bool:
    """Cells in the east and the south are looked up in the wrong place. Each quarter counts from
    its own corner."""
    while square.level:
        half = 2**square.level // 2
        square = _quarters(square)[2 * (y >= half) + (x >= half)]
    return square.population == 1


def _north_is_up(square: Square, x: int, y: int) -> bool:
    """Your square is upside down. y grows downwards, so a small y is in `nw` or `ne`."""
    return is_live(square, x, 2**square.level - 1 - y)


def _halves_the_level(square: Square, x: int, y: int) -> bool:
    """The square is cut in the wrong place, at half of its level. How wide is a square of that
    level?"""
    while square.level:
        half = square.level // 2
        east, south = x >= half, y >= half
        square, x, y = _quarters(square)[2 * south + east], x - half * east, y - half * south
    return square.population == 1


def _has_no_base_case(square: Square, x: int, y: int) -> bool:
    """You go on down past a single cell, whose quarters are `None`. Where should it stop?"""
    return square.level >= 0 and _has_no_base_case(square.nw, x, y)


def _read_cells_said_live(said: Any) -> frozenset[life.Cell]:
    if hasattr(said, "level"):
        raise ValueError("that is a square, and you have still to say whether it is the live one")
    return answers.CELLS.read(said)


def _cells_said_live(function: Callable[..., Any], given: Cells | Square) -> Any:
    """Ask about each cell, or about the top left corner of a vast square."""
    square = _square(given, function)
    side = range(min(2**square.level, 16))
    said = {(x, y): function(square, x, y) for y in side for x in side}
    for answer in said.values():
        if answer not in (True, False):
            return answer if answer is None or hasattr(answer, "level") else [answer]
    return {cell for cell, live in said.items() if live}


def _first_wrong_question(function: Callable[..., Any], given: Cells | Square) -> str:
    square = _square(given, function)
    for y, x in product(range(min(2**square.level, 16)), repeat=2):
        said = learner.run(function, square, x, y, seconds=1)
        if said.error or said.value != is_live(square, x, y):
            break
    return f"{_argument_code(function, given)}, {x}, {y}"


VAST = tiled(build(life.pattern("glider").cells, 2), 40)


def _follows_the_bits(square: Square, x: int, y: int) -> int:
    for place in reversed(range(square.level)):
        square = _quarters(square)[2 * (y >> place & 1) + (x >> place & 1)]
    return square.population


def _first_wrong_lookup(yours: Cells, given: Cells | Square) -> str:
    square = _square(given, is_live)
    x, y = min(yours ^ _cells_said_live(is_live, given))
    state = "dead, but you say `True`" if (x, y) in yours else "live, but you say `False`"
    return f"In this square of level {square.level}, the cell `{x, y}` is {state}."


IS_LIVE = Write(
    id="06-is-live",
    title="Look up one cell",
    solution=is_live,
    answer=Answer("True or False", _read_cells_said_live, "cells"),
    cases=lambda: [*each_square(), (VAST,)],
    run=_cells_said_live,
    watched=_first_wrong_question,
    mistakes=[
        _swaps_x_and_y,
        _keeps_the_coordinates,
        _north_is_up,
        _halves_the_level,
        _has_no_base_case,
    ],
    without=["cells_of"],
    also_right=[_follows_the_bits],
    allows=_is_a_square,
    difference=_first_wrong_lookup,
    hints=[
        "In an 8×8 square, which quarter holds `(5, 4)`? What is that cell called, counting from "
        "the quarter's own corner? And which squares need no looking into?",
        "Level 0 is the base case. Otherwise compare `x` and `y` with half the width to choose a "
        "quarter, and ask that quarter the same question, in its own coordinates.",
        "At level 0, return `square.population == 1`. For the north-east, return "
        "`is_live(square.ne, x - half, y)`. The other three go likewise.",
    ],
    why="One call for each level: forty calls find a cell in a world a trillion cells wide.",
    examples=[({(1, 0)}, {(1, 0)}), ({(0, 3), (2, 1), (7, 4)}, {(0, 3), (2, 1), (7, 4)})],
)


def mirror(square: Square) -> Square:
    if square.level == 0:
        return square
    nw, ne = mirror(square.nw), mirror(square.ne)
    sw, se = mirror(square.sw), mirror(square.se)
    return join(ne, nw, se, sw)


def _only_swaps(square: Square) -> Square:
    """The quarters have changed places, but what is inside each has not been mirrored."""
    if square.level == 0:
        return square
    return join(square.ne, square.nw, square.se, square.sw)


def _only_recurses(square: Square) -> Square:
    """Nothing moves now. Do east and west still change places?"""
    return square


def _upside_down(square: Square) -> Square:
    """That exchanges top and bottom. `join` takes its quarters in the order nw, ne, sw, se."""
    if square.level == 0:
        return square
    return join(*map(_upside_down, (square.sw, square.se, square.nw, square.ne)))


def _mirrors_the_cells(square: Square) -> Square:
    return build({(2**square.level - 1 - x, y) for x, y in cells_of(square)}, square.level)


def _describe_mirror(yours: Cells, cells: Cells) -> str:
    return _first_wrong_quarter(yours, mirror(build(cells, _level(cells))))


MIRROR_BUG = Write(
    id="06-mirror-bug",
    title="Find the bug in the mirror",
    solution=mirror,
    starter=_only_swaps,
    answer=SQUARE,
    cases=each_square,
    run=_call_on_square,
    watched=_argument_code,
    mistakes=[_only_swaps, _only_recurses, _upside_down],
    also_right=[_mirrors_the_cells],
    allows=_is_a_square,
    difference=_describe_mirror,
    hints=[
        "Exchange the halves of the word STOP and you get OPST. What more does POTS need?",
        "Each quarter has to be mirrored as well as moved. The function has a base case, but it "
        "never calls itself.",
        "Give `join` the quarter `mirror(square.ne)` in place of `square.ne`, and likewise for "
        "the other three.",
    ],
    why="With `@cache` above it, this mirrors a billion gliders as quickly as a handful.",
    examples=[
        (as_cells("O./OO"), _returned(".O/OO", 1)),
        (as_cells("OO.O/..../..O./O..."), _returned("O.OO/..../.O../...O", 2)),
    ],
)


def north(square: Square) -> Square:
    return join(square.nw.ne, square.ne.nw, square.nw.se, square.ne.sw)


def _goes_down_first(square: Square) -> Square:
    """Those are the right pieces in the wrong order. `join` wants both top pieces first."""
    return join(square.nw.ne, square.nw.se, square.ne.nw, square.ne.sw)


def _is_the_center(square: Square) -> Square:
    """That is the centre. The square at the top takes all its pieces from `nw` and `ne`."""
    return join(square.nw.se, square.ne.sw, square.sw.ne, square.se.nw)


def _reads_inside_out(square: Square) -> Square:
    """Name the big quarter first. `square.nw.se` is a piece of `nw`, and `square.se.nw` is not."""
    return join(square.ne.nw, square.nw.ne, square.se.nw, square.sw.ne)


def _squares_of_level_two_or_more() -> list[tuple[Cells]]:
    return [(cells,) for (cells,) in each_square() if max(life.bounding_box(cells)) > 1]


def _cuts_out_the_cells(square: Square) -> Square:
    return build(cells_of(square), square.level - 1, left=2**square.level // 4)


def _describe_north(yours: Cells, cells: Cells) -> str:
    return _first_wrong_quarter(yours, north(build(cells, _level(cells))))


NORTH = Write(
    id="06-north",
    title="The square at the top",
    solution=north,
    answer=SQUARE,
    cases=_squares_of_level_two_or_more,
    run=partial(_call_on_square, growth=-1),
    watched=_argument_code,
    mistakes=[_goes_down_first, _is_the_center, _reads_inside_out],
    also_right=[_cuts_out_the_cells],
    allows=lambda cells: _is_a_square(cells) and _level(cells) >= 2,
    difference=_describe_north,
    hints=[
        "Look at the four question marks. Which big quarter is each in? And which corner of that "
        "quarter does it fill?",
        "Name each piece as `center` does, with the big quarter first. Then join them in the "
        "order nw, ne, sw, se.",
        "The top two are `square.nw.ne` and `square.ne.nw`. The other two lie just below those.",
    ],
    why="No cell was copied. The new square only points to four that were there already.",
    examples=[
        (as_cells("OO.O/..O./OOOO/...."), _returned("O./.O", 1)),
        (as_cells("..O./..O./..../O..O"), _returned(".O/.O", 1)),
        ({(2, 0), (5, 3), (3, 2), (6, 0), (2, 4)}, _returned({(0, 0), (3, 3), (1, 2)}, 2)),
    ],
)


def pad(square: Square) -> Square:
    blank = empty(square.level - 1)
    return join(
        join(blank, blank, blank, square.nw),
        join(blank, blank, square.ne, blank),
        join(blank, square.sw, blank, blank),
        join(square.se, blank, blank, blank),
    )


def _in_a_corner(square: Square) -> Square:
    """The old square is in a corner. To be central, it must be shared among all four quarters."""
    blank = empty(square.level)
    return join(square, blank, blank, blank)


def _flies_apart(square: Square) -> Square:
    """The old quarters have gone to the outer corners, and they should meet in the middle."""
    blank = empty(square.level - 1)
    quarters = enumerate(_quarters(square))
    return join(*(join(*(q if i == j else blank for j in range(4))) for i, q in quarters))


def _builds_from_shifted_cells(square: Square) -> Square:
    margin = 2**square.level // 2
    return build(cells_of(square, margin, margin), square.level + 1)


def _describe_pad(yours: Cells, cells: Cells) -> str:
    return _first_wrong_quarter(yours, pad(build(cells, _level(cells))))


PAD = Write(
    id="06-pad",
    title="Make room",
    solution=pad,
    answer=SQUARE,
    cases=each_square,
    run=partial(_call_on_square, growth=1),
    watched=_argument_code,
    mistakes=[_in_a_corner, _flies_apart],
    also_right=[_builds_from_shifted_cells],
    allows=lambda cells: _is_a_square(cells) and _level(cells) >= 1,
    difference=_describe_pad,
    hints=[
        "Sketch the big square in sixteen pieces, with the old square in the middle. What does "
        "the new `nw` quarter hold?",
        "Each new quarter holds one old quarter, in the corner nearest the middle, and three "
        "empty squares of the same level as that.",
        "With `blank = empty(square.level - 1)`, the new `nw` is `join(blank, blank, blank, "
        "square.nw)`. The others go likewise.",
    ],
    why="`pad` undoes the shrinking in `future`, so the two can take turns for ever.",
    examples=[
        (as_cells("O./.O"), _returned({(1, 1), (2, 2)}, 2)),
        ({(0, 0), (3, 1), (1, 2), (3, 3)}, _returned({(2, 2), (5, 3), (3, 4), (5, 5)}, 3)),
    ],
)


def visit(square: Square, seen: set[Square]) -> None:
    if square not in seen:
        seen.add(square)
        if square.level > 0:
            for quarter in [square.nw, square.ne, square.sw, square.se]:
                visit(quarter, seen)


def different(square: Square) -> int:
    seen: set[Square] = set()
    visit(square, seen)
    return len(seen)


def _counts_repeats(square: Square) -> int:
    """A square is counted each time that it appears, and should count only once."""
    return (4 ** (square.level + 1) - 1) // 3


def _forgets_the_whole(square: Square) -> int:
    """You are one short. The whole square counts too."""
    return different(square) - 1


def _forgets_the_cells(square: Square) -> int:
    """The single cells are missing from your count."""
    return different(square) - (square.population > 0) - (square.population < 4**square.level)


def _compares_only_siblings(square: Square) -> int:
    """A square that lies inside two different quarters is counted in both. Do the quarters know
    what the others have seen?"""
    return 1 + sum(map(_compares_only_siblings, set(_quarters(square))))


def _kinds_by_level(square: Square) -> list[int]:
    """How many different squares the tree has at each level, from the top down."""
    layer, counts = {square}, []
    while layer:
        counts.append(len(layer))
        layer = {quarter for part in layer for quarter in _quarters(part)}
    return counts


def _counts_level_by_level(square: Square) -> int:
    return sum(_kinds_by_level(square))


def _describe_count(yours: float, given: Cells | Square) -> str:
    counts = _kinds_by_level(_square(given, different))
    return (
        f"From the whole square down to the cells, this tree has {' + '.join(map(str, counts))} "
        f"different squares, but you count {yours:g}."
    )


DIFFERENT = Write(
    id="06-different",
    title="Measure a tree",
    solution=different,
    answer=answers.NUMBER,
    cases=lambda: [*each_square(), (empty(30),), (VAST,)],
    run=lambda function, given: function(_square(given, function)),
    watched=_argument_code,
    mistakes=[_counts_repeats, _compares_only_siblings, _forgets_the_whole, _forgets_the_cells],
    helpers=[visit],
    also_right=[_counts_level_by_level],
    allows=_is_a_square,
    difference=_describe_count,
    hints=[
        "How will you know whether you have met a square before? If you have, is there anything "
        "new inside it?",
        "Keep one set for the whole tree, and hand it to a helper function that calls itself. "
        "The answer is the size of that set.",
        "Write `visit(square, seen)`. If the square is not in `seen`, add it, and above level 0 "
        "visit its four quarters.",
    ],
    why="This number, and not the population, is what a pattern costs HashLife to store.",
    examples=[
        (as_cells("OO/OO"), 2),
        (as_cells("O./.O"), 3),
        (as_cells("OOO./OO../.O../...O"), 7),  # four different quarters
        ({(0, 0), (7, 7)}, 9),  # three kinds at level 2, and three at level 1
        (as_cells("O.O./..../OO../...."), 6),  # the whole, three kinds of quarter, two of cell
    ],
)

EXERCISES = [STAIRS, MIRROR_BUG, NORTH, CHESSBOARD, IS_LIVE, DIFFERENT, PAD]

EMPTY = Prediction(
    id="06-empty",
    question="How many different squares are stored for `empty(30)`, counting itself and `DEAD`?",
    answer=lambda: different(empty(30)),
    reason="All four quarters are the same square, so there is just one for each level from 0 to "
    "30. Empty space is nearly free, and so is anything else that repeats.",
    expected=31,
)

NO_CACHE = Prediction(
    id="06-no-cache",
    question="Suppose that we call `future(square, 4)` on a square of level 4, and no part of it "
    "is ever empty. Without the cache, how many calls would be made on squares of level 2?",
    answer=lambda: (9 + 4) ** 2,
    reason="Each call makes 9 + 4 = 13 calls on the level below, so two levels make 13 × 13. Every "
    "further level multiplies that by 13 again. With the cache, a square that has been seen "
    "before, anywhere and at any time, costs only one look in a dict.",
    expected=169,
)

# What the lesson's `work_for` gives for the gun, by generation. Its tests hold these numbers.
GUN_WORK = {10**3: 2822, 10**6: 6123, 10**9: 9104, 10**18: 18557}

MILLION = Prediction(
    id="06-million",
    question="A million generations of the gun is a thousand times as far. About how many times "
    "as much work does it take?",
    answer=lambda: round(GUN_WORK[10**6] / GUN_WORK[10**3]),
    within=1,
    reason=f"A million takes {GUN_WORK[10**6]:,} futures, a billion takes {GUN_WORK[10**9]:,}, and "
    f"a billion billion takes only {GUN_WORK[10**18]:,}. Doubling the time adds one level to the "
    "tree, and the stream of gliders is so regular that each level has only a few different "
    "squares.",
    expected=2,
)

PREDICTIONS = [EMPTY, NO_CACHE, MILLION]
