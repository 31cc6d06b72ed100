"""The exercises of lesson 01, Life in two expressions."""

from collections import Counter
from typing import Any

from gridlib import draw, life
from gridlib.exercises import answers, cases
from gridlib.exercises.examples import as_cells
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.life import Cell, Cells, engines, neighbor_counts, neighbors


def each_pattern() -> list[tuple[Cells]]:
    return [(cells,) for cells in cases.patterns()]


def three_cells() -> Cells:
    three = {(3, 1), (0, 2), (1, 2)}
    return three


def _why_not_the_three(cells: Cells) -> str | None:
    if extra := cells - three_cells():
        return (
            f"`{min(extra)}` is not filled in our picture. Yours is drawn below. "
            "Read `x` from a cell's column, and `y` from its row."
        )
    if cells != three_cells():
        return f"Our picture has three live cells, and your set has {len(cells)}."
    return None


THREE_CELLS = Build(
    id="01-three-cells",
    title="Write down a pattern",
    solution=three_cells,
    answer=answers.CELLS,
    fault=_why_not_the_three,
    mistakes=[
        ({(1, 3), (2, 0), (2, 1)}, "Each pair is the wrong way round. Across comes before down."),
        ({(4, 2), (1, 3), (2, 3)}, "Each number is one too high. The picture counts from 0."),
        ({(3, 2), (0, 1), (1, 1)}, "That is upside down. Here `y` counts down from the top."),
    ],
    hints=[
        "Take one filled square. What is the number of its column? What is the number of its row?",
        "A cell is `(x, y)`, with the column first. A set is some cells in curly brackets, with "
        "commas between them.",
        "One of the three is `(3, 1)`.",
    ],
    why="The order of the cells does not matter, but the order within each pair does.",
    examples=["....\n...O\nOO.."],
)


def swap(cells: Cells) -> Cells:
    result = set()
    for cell in cells:
        x, y = cell
        result.add((y, x))
    return result


def _turns_instead(cells: Cells) -> Cells:
    """That turns the pattern round. In the pictures, does any number change its sign?"""
    return {(-y, x) for x, y in cells}


def _mirrors_left_and_right(cells: Cells) -> Cells:
    """That mirror stands upright. Ours lies along the diagonal, so it turns a row into a column."""
    return {(-x, y) for x, y in cells}


def _keeps_one_side(cells: Cells) -> Cells:
    """Some cells are lost. Is there an `if`? Every cell has a reflection, wherever it is."""
    return {(y, x) for x, y in cells if x > y}


def _adds_two_numbers(cells: Cells) -> Cells:
    """Python stopped with the error below. Is `add` given two numbers? It takes one thing, and a
    tuple needs round brackets of its own."""
    result: Any = set()
    for x, y in cells:
        result.add(y, x)
    return result


def _reverses_each_pair(cells: Cells) -> list[Cell]:
    return [cell[::-1] for cell in cells]


def _swaps_nothing(cells: Cells) -> Cells:
    """The cells come back as they were. Are you adding the old cell, and not a new pair?"""
    return set(cells)


def _first_wrong_reflection(yours: Cells, cells: Cells) -> str | None:
    if missing := swap(cells) - yours:
        x, y = min(missing)
        return f"The mirror takes `{(y, x)}` to `{(x, y)}`, but that is not in your result."
    return None


SWAP = Write(
    id="01-swap",
    title="Hold up a mirror",
    solution=swap,
    answer=answers.CELLS,
    cases=lambda: [({(1, 0)},), *each_pattern()],
    mistakes=[
        _turns_instead,
        _swaps_nothing,
        _mirrors_left_and_right,
        _keeps_one_side,
        _adds_two_numbers,
    ],
    also_right=[_reverses_each_pair],
    allows=cases.is_pattern,
    difference=_first_wrong_reflection,
    hints=[
        "A goes from `(1, 0)` to `(0, 1)`. Where does B start, and where does it go? What happens "
        "to the two numbers?",
        "The two numbers change places. So for each cell you need to make a new pair, and add "
        "that to your set.",
        "Unpack each cell as `x, y`, and then write `result.add((y, x))`. One pair of brackets is "
        "for the call, and one for the tuple.",
    ],
    why="Swapping `x` and `y` reflects a pattern in the diagonal, so a row becomes a column.",
    examples=[({(1, 0), (2, 5)}, {(0, 1), (5, 2)}), ({(-3, 4)}, {(4, -3)})],
)


def shift(cells: Cells, dx: int, dy: int) -> Cells:
    return {(x + dx, y + dy) for x, y in cells}


def _shifts_backwards(cells: Cells, dx: int, dy: int) -> Cells:
    """Your pattern moves the opposite way. Going right adds to x, and going down adds to y."""
    return shift(cells, -dx, -dy)


def _shifts_upwards(cells: Cells, dx: int, dy: int) -> Cells:
    """Your pattern moves up when it should move down. In this course, y grows downwards."""
    return shift(cells, dx, -dy)


def _swaps_directions(cells: Cells, dx: int, dy: int) -> Cells:
    """`dx` and `dy` have changed places. A cell is `(x, y)`: across first, then down."""
    return shift(cells, dy, dx)


def _returns_nothing(cells: Cells, dx: int, dy: int) -> None:
    """Your function gave back `None`. A notebook shows the value of a last line, but a
    function needs `return` in front of it."""
    shift(cells, dx, dy)


def _shifts_in_a_loop(cells: Cells, dx: int, dy: int) -> list[Cell]:
    moved = []
    for cell in cells:
        moved.append((cell[0] + dx, cell[1] + dy))
    return moved


def _first_wrong_move(yours: Cells, cells: Cells, dx: int, dy: int) -> str | None:
    if len(yours) != len(cells):
        return f"Each cell should give one new cell, but you make {len(yours)} out of {len(cells)}."
    x, y = min(shift(cells, dx, dy) - yours)
    return f"The cell `{(x - dx, y - dy)}` should land on `{(x, y)}`, but none of yours does."


SHIFT = Write(
    id="01-shift",
    title="Move a pattern",
    solution=shift,
    answer=answers.CELLS,
    cases=lambda: [(cells, *by) for cells in cases.patterns() for by in [(2, 1), (-1, 0), (0, -3)]],
    mistakes=[_shifts_backwards, _shifts_upwards, _swaps_directions, _returns_nothing],
    also_right=[_shifts_in_a_loop],
    allows=lambda cells, dx, dy: cases.is_pattern(cells),
    without=[life.shift],
    difference=_first_wrong_move,
    hints=[
        "Start with one cell. Where does `(x, y)` end up?",
        "The new pair is the thing to collect, so it goes at the front of a set comprehension.",
        "Return `{(x + dx, y + dy) for x, y in cells}`.",
    ],
    why="There was no grid to copy and no edge to fall off: a pattern is only its coordinates.",
    examples=[({(0, 0), (1, 0)}, 2, 1, {(2, 1), (3, 1)}), ({(4, 7)}, -5, 3, {(-1, 10)})],
)


def live_neighbors(cell: Cell, cells: Cells) -> list[Cell]:
    return [other for other in neighbors(cell) if other in cells]


def _keeps_every_neighbor(cell: Cell, cells: Cells) -> list[Cell]:
    """Those are all eight neighbours, live or dead. Nothing asks which of them are alive."""
    return list(neighbors(cell))


def _tests_the_middle(cell: Cell, cells: Cells) -> list[Cell]:
    """You get all eight neighbours or none. Does your `if` ask about `cell` itself, and not about
    the neighbour?"""
    return [other for other in neighbors(cell) if cell in cells]


def _keeps_the_dead(cell: Cell, cells: Cells) -> list[Cell]:
    """Those are the dead neighbours. The live ones are `in cells`."""
    return [other for other in neighbors(cell) if other not in cells]


def _collects_the_tests(cell: Cell, cells: Cells) -> list[bool]:
    """That collects a `True` or `False` for each neighbour. What comes first in a comprehension is
    the thing to collect, and not the test."""
    return [other in cells for other in neighbors(cell)]


GLIDER = {(1, 1), (2, 2), (2, 3), (3, 1), (3, 2)}  # as the lesson draws it


def _live_cells_one_step_away(cell: Cell, cells: Cells) -> Cells:
    return {(x, y) for x, y in cells if max(abs(x - cell[0]), abs(y - cell[1])) == 1}


def _first_wrong_neighbor(yours: Cells, cell: Cell, cells: Cells) -> str:
    other = min(yours ^ set(live_neighbors(cell, cells)))
    if other not in yours:
        return f"`{other}` is alive and touches `{cell}`, but you leave it out."
    why_not = "is dead" if other in neighbors(cell) else f"is not a neighbour of `{cell}`"
    return f"`{other}` is in your result, but it {why_not}."


LIVE_NEIGHBORS = Write(
    id="01-live-neighbors",
    title="Which neighbours are alive?",
    solution=live_neighbors,
    answer=answers.CELLS,
    cases=lambda: [(at, cells) for cells in cases.patterns() for at in [(1, 0), (1, 1), (3, 2)]],
    mistakes=[_keeps_every_neighbor, _tests_the_middle, _keeps_the_dead, _collects_the_tests],
    also_right=[_live_cells_one_step_away],
    allows=lambda cell, cells: cases.is_pattern({cell, *cells}),
    difference=_first_wrong_neighbor,
    hints=[
        "Which cells should you go through? And how do you ask whether one of them is alive?",
        "Go through the eight that `neighbors` gives. A cell is alive if it is `in` the set.",
        "Return `[other for other in neighbors(cell) if other in cells]`.",
    ],
    why="The length of that list is the number that the rule asks about.",
    examples=[
        ((1, 3), GLIDER, {(2, 2), (2, 3)}),
        ((2, 2), GLIDER, {(1, 1), (2, 3), (3, 1), (3, 2)}),
    ],
)


def column_counts(cells: Cells) -> Counter[int]:
    return Counter(x for x, y in cells)


def _counts_rows(cells: Cells) -> Counter[int]:
    """That counts the rows. A cell's column is its `x`, the first of the pair."""
    return Counter(y for x, y in cells)


def _counts_a_set(cells: Cells) -> Counter[int]:
    """Every count is 1. Curly brackets make a set, which drops the repeats before the Counter sees
    them."""
    return Counter({x for x, y in cells})


def _counts_whole_cells(cells: Cells) -> Counter[Cell]:
    """That counts whole cells, and each comes only once. The task is to count their columns."""
    return Counter(cells)


def _read_counts(value: Any) -> dict[Any, int]:
    return {answers.plain(key): answers.whole(n) for key, n in dict(value).items() if n != 0}


def _counts_in_a_plain_dict(cells: Cells) -> dict[int, int]:
    columns = [x for x, y in cells]
    return {x: columns.count(x) for x in columns}


def _first_wrong_column(yours: dict[Any, int], cells: Cells) -> str | None:
    for x, n in sorted(column_counts(cells).items()):
        if yours.get(x, 0) != n:
            there = f"{n} live cell{'' if n == 1 else 's'}"
            return f"Column {x} has {there}, but your count for it is {yours.get(x, 0)}."
    return None


COLUMNS = Write(
    id="01-columns",
    title="Count the columns",
    solution=column_counts,
    answer=answers.Answer("a Counter or dict from each x to its count", _read_counts),
    cases=each_pattern,
    mistakes=[_counts_rows, _counts_a_set, _counts_whole_cells],
    also_right=[_counts_in_a_plain_dict],
    allows=cases.is_pattern,
    difference=_first_wrong_column,
    hints=[
        "The example counted the length of each name. What do you want to count, for each cell?",
        "Unpack each cell as you go, and hand the Counter only the number that says which column "
        "it is in.",
        "Return `Counter(x for x, y in cells)`.",
    ],
    why="A Counter counts whatever you hand it, so the work is in choosing what to hand it.",
    examples=[(GLIDER, {1: 1, 2: 2, 3: 2}), ({(4, 0), (4, 1), (4, 9)}, {4: 3})],
)


def still_life() -> Cells:
    still = life.from_picture("""
        OO.
        O.O
        .O.
    """)
    return still


TOO_FEW = "That keeps still, but the task asks for five cells or more."
ONLY_BLOCKS = "That keeps still, but it is made of blocks. Find a new shape."


def _why_not_still(cells: Cells) -> str | None:
    after = life.step(cells)
    if cells - after:
        return "The crossed cells die: every live cell needs two or three live neighbours."
    if after - cells:
        return "Nothing dies, but a cell is born: no dead cell may have exactly three neighbours."
    if len(cells) < 5:
        return TOO_FEW
    corners = [(x, y) for x, y in cells if {(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= cells]
    return ONLY_BLOCKS if 4 * len(corners) == len(cells) else None


STILL_LIFE = Build(
    id="01-still-life",
    title="Build a pattern that never changes",
    solution=still_life,
    starter=set(),
    answer=answers.CELLS,
    fault=_why_not_still,
    picture=lambda cells: draw.cells(cells, counts=True, changes=True),
    mistakes=[(".O.\nO.O\n.O.", TOO_FEW), ("OO..OO\nOO..OO", ONLY_BLOCKS)],
    hints=[
        "Every live cell needs two or three live neighbours. What kind of shape gives each cell "
        "one on either side?",
        "A ring does. Four cells in a diamond make the smallest ring.",
        "Stretch the diamond, or fill in one of its corners.",
    ],
    why="A pattern that never changes is called a still life.",
    examples=[".OO.\nO..O\n.OO."],
)


def _describe(cell: Cell, cells: Cells) -> str:
    """Such as "The live cell `(1, 1)` has 4 live neighbours"."""
    n = neighbor_counts(cells)[cell]
    state = "live" if cell in cells else "dead"
    return f"The {state} cell `{cell}` has {n} live neighbour{'' if n == 1 else 's'}"


def _first_wrong_birth(yours: Cells, cells: Cells) -> str:
    cell = min(yours ^ births(cells))
    if cell not in yours:
        return f"{_describe(cell, cells)}, so it is born, but you leave it out."
    return f"{_describe(cell, cells)}. It is not born, but you count it as a birth."


def births(cells: Cells) -> Cells:
    counts = neighbor_counts(cells)
    return {cell for cell, n in counts.items() if n == 3 and cell not in cells}


def _live_cells_are_born(cells: Cells) -> Cells:
    """Some of those cells are alive already. A live cell with three neighbours survives, but it is
    not born."""
    return {cell for cell, n in neighbor_counts(cells).items() if n == 3}


def _looks_only_at_live_cells(cells: Cells) -> Cells:
    """Nothing is born. Births happen in dead cells: does your loop go over the counts?"""
    return set()


def _births_among_the_living(cells: Cells) -> Cells:
    """Those cells are alive already. A birth happens in a cell that is dead now."""
    return _live_cells_are_born(cells) & cells


def _three_or_more(cells: Cells) -> Cells:
    """A birth needs exactly three neighbours. Four is a crowd."""
    return {cell for cell, n in neighbor_counts(cells).items() if n >= 3} - cells


def _forgets_items(cells: Cells) -> set[int]:
    """A loop over a Counter gives only its cells, so `cell, n` would be filled with x and y.
    Is `.items()` missing?"""
    return {x for x, y in neighbor_counts(cells) if y == 3}


def _includes_survivors(cells: Cells) -> Cells:
    """That is the whole next generation, so too much gets in: the survivors, as well as the
    births."""
    return life.step(cells)


def _gives_the_deaths(cells: Cells) -> Cells:
    """Those are the deaths. A birth is alive in the next generation, and not in this one."""
    return cells - life.step(cells)


def _next_generation_less_this_one(cells: Cells) -> Cells:
    return life.step(cells) - cells


BIRTHS = Write(
    id="01-births",
    title="Find the births",
    solution=births,
    answer=answers.CELLS,
    cases=each_pattern,
    mistakes=[
        _live_cells_are_born,
        _looks_only_at_live_cells,
        _births_among_the_living,
        _three_or_more,
        _forgets_items,
        _includes_survivors,
        _gives_the_deaths,
    ],
    also_right=[_next_generation_less_this_one],
    allows=cases.is_pattern,
    difference=_first_wrong_birth,
    hints=[
        "Two things must be true of a cell that is born. What are they?",
        "It has a certain count, and it is not alive now. Go through the candidates as `step` "
        "does, with a different test.",
        "For each `cell, n` in `neighbor_counts(cells).items()`, keep the cell if `n == 3 and "
        "cell not in cells`.",
    ],
    why="`step(cells) - cells` works too, since `a - b` is what is in set `a` but not in `b`.",
    examples=[
        (as_cells("OOO"), {(1, -1), (1, 1)}),
        (as_cells("OO/OO"), set()),
        (GLIDER, {(1, 2), (3, 3)}),
    ],
)


def lonely(cells: Cells) -> Cells:
    counts = neighbor_counts(cells)
    found = set()
    for cell in cells:
        if counts[cell] < 2:
            found.add(cell)
    return found


def _misses_the_loneliest(cells: Cells) -> Cells:
    """A cell with no live neighbours is missed. It gets no pebble, so is it in `counts`?"""
    counts = neighbor_counts(cells)
    found = set()
    for cell in counts:
        if cell in cells and counts[cell] < 2:
            found.add(cell)
    return found


def _includes_the_dead(cells: Cells) -> Cells:
    """Dead cells are getting in now. Only a live cell can be lonely."""
    return {cell for cell, n in neighbor_counts(cells).items() if n < 2}


def _two_is_lonely(cells: Cells) -> Cells:
    """A cell with two neighbours is not lonely, so `< 2` was right. Which cells does the loop
    never reach?"""
    return {cell for cell, n in neighbor_counts(cells).items() if n <= 2} & cells


def _lonely_by_looking_round(cells: Cells) -> Cells:
    return {cell for cell in cells if len(cells.intersection(neighbors(cell))) <= 1}


def _first_wrongly_lonely(yours: Cells, cells: Cells) -> str:
    cell = min(yours ^ lonely(cells))
    if cell not in yours:
        return f"{_describe(cell, cells)}, so it is lonely, but you leave it out."
    return f"{_describe(cell, cells)}, but you count it among the lonely live cells."


LONELY_BUG = Write(
    id="01-lonely-bug",
    title="Find the bug",
    solution=lonely,
    starter=_misses_the_loneliest,
    answer=answers.CELLS,
    cases=each_pattern,
    mistakes=[_misses_the_loneliest, _includes_the_dead, _two_is_lonely],
    also_right=[_lonely_by_looking_round],
    allows=cases.is_pattern,
    difference=_first_wrongly_lonely,
    hints=[
        "What does `lonely({(0, 0)})` give? And what is in `neighbor_counts({(0, 0)})`?",
        "The loop visits only the cells that got a pebble, and the loneliest cells get none.",
        "Loop over `cells`, in place of `counts`.",
    ],
    why="A Counter answers 0 if you ask about a missing cell, but a loop over it skips that cell.",
    examples=[(as_cells("OOO..O"), {(0, 0), (2, 0), (5, 0)}), (as_cells("OO/OO"), set())],
)


def my_step(cells: Cells) -> Cells:
    counts = Counter(near for cell in cells for near in neighbors(cell))
    return {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in cells)}


def _two_give_birth(cells: Cells) -> Cells:
    """Dead cells with two neighbours are coming alive. Two only keeps a live cell alive."""
    return life.step(cells, "B23/S23")


def _two_and_three_change_places(cells: Cells) -> Cells:
    """Dead cells are born with two neighbours, and not with three. Have the 2 and the 3 changed
    places? A count of 3 always means life, and 2 only keeps a live cell alive."""
    return life.step(cells, "B2/S23")


def _two_is_not_enough(cells: Cells) -> Cells:
    """Live cells with two neighbours are dying. They should survive."""
    return life.step(cells, "B3/S3")


def _three_kills(cells: Cells) -> Cells:
    """Live cells with three neighbours are dying. Three means life, whatever the cell was."""
    return life.step(cells, "B3/S2")


def _no_births(cells: Cells) -> Cells:
    """Nothing is born. Does your loop go over the counts, where the dead cells are? And does your
    test accept a count of 3 even for a cell that is not in `cells`?"""
    return life.step(cells, "B/S23")


def _no_deaths(cells: Cells) -> Cells:
    """Nothing dies. Does your next generation begin as a copy of this one? A cell should die by not
    being chosen."""
    return cells | births(cells)


def _step_counts_itself(cells: Cells) -> Cells:
    """Each live cell is counting itself as one of its own neighbours."""
    return life.step(cells, "B3/S12")


def _keeps_lonely_cells(cells: Cells) -> Cells:
    """A cell with no live neighbours survives. It is not in the Counter, so a loop over that never
    sees it, and cannot take it out."""
    return life.step(cells, "B3/S023")


def _asks_each_candidate(cells: Cells) -> Cells:
    chosen = set()
    for cell in cells.union(*map(neighbors, cells)):
        n = len(cells.intersection(neighbors(cell)))
        if n in ((2, 3) if cell in cells else (3,)):
            chosen.add(cell)
    return chosen


def _first_wrong_fate(yours: Cells, cells: Cells) -> str:
    cell = min(yours ^ life.step(cells))
    if cell in cells:
        should, does = ("die", "survives") if cell in yours else ("survive", "dies")
    else:
        should, does = ("stay dead", "is born") if cell in yours else ("be born", "stays dead")
    return f"{_describe(cell, cells)}, so it should {should}. In yours it {does}."


STEP = Write(
    id="01-step",
    title="Write the step yourself",
    solution=my_step,
    answer=answers.CELLS,
    cases=each_pattern,
    mistakes=[
        _two_give_birth,
        _two_and_three_change_places,
        _two_is_not_enough,
        _three_kills,
        _no_births,
        _no_deaths,
        _step_counts_itself,
        _keeps_lonely_cells,
        _forgets_items,
    ],
    without=["step", "step_with_loops", life.step, engines],
    also_right=[_asks_each_candidate],
    allows=cases.is_pattern,
    difference=_first_wrong_fate,
    hints=[
        "A step has two halves. What were they called, and what does the first hand to the second?",
        "First count: every live cell adds one to each of its `neighbors`. Then choose, from all "
        "the cells that were counted.",
        "Go through `counts.items()`. Keep a cell if `n == 3`, or if `n == 2 and cell in cells`.",
    ],
    why="Run the next cell to put your function behind a board.",
    examples=[
        (as_cells("OO"), set()),
        (as_cells("OOO"), {(1, -1), (1, 0), (1, 1)}),
        (GLIDER, {(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)}),
    ],
)


def repeated_words(lines: list[str]) -> set[str]:
    counts = Counter(word for line in lines for word in line.split())
    return {word for word, n in counts.items() if n > 1}


def _counts_letters(lines: list[str]) -> set[str]:
    """Those are letters, and not words. A loop over a string gives its letters."""
    return {letter for letter, n in Counter("".join(lines)).items() if n > 1}


def _exactly_twice(lines: list[str]) -> set[str]:
    """A word that comes three times is left out. That is more than once, too."""
    return {word for word, n in Counter(" ".join(lines).split()).items() if n == 2}


def _each_line_alone(lines: list[str]) -> set[str]:
    """A word that comes again on another line is missed. Is each line counted by itself?"""
    return {word for line in lines for word in repeated_words([line])}


def _counts_lists(lines: list[str]) -> set[str]:
    """Python stopped with the error below. Is the Counter being given a whole list at a time? It
    needs single words."""
    return set(Counter(line.split() for line in lines))  # type: ignore[misc]


def _remembers_words_seen(lines: list[str]) -> list[str]:
    words = " ".join(lines).split()
    return [word for place, word in enumerate(words) if word in words[:place]]


def _first_wrong_word(yours: frozenset[Any], lines: list[str]) -> str:
    word = min(yours ^ repeated_words(lines), key=str)
    n = " ".join(lines).split().count(word)
    if word not in yours:
        return f"`{word!r}` comes {n} times in all, but you leave it out."
    why_not = "that word comes only once" if n else "it is not one of the words"
    return f"`{word!r}` is in your result, but {why_not}."


REPEATED_WORDS = Write(
    id="01-repeated-words",
    title="Words that come again",
    solution=repeated_words,
    answer=answers.Answer("a collection of words", lambda v: frozenset(answers.items(v))),
    cases=lambda: [
        (text.split("/"),)
        for text in [
            "go on go",
            "one stone/one cell",
            "no word twice",
            "to be or/not to be",
            "row row row/your boat",
            "a cat/at a mat/the cat sat/on the mat",
        ]
    ],
    mistakes=[_counts_letters, _exactly_twice, _each_line_alone, _counts_lists],
    also_right=[_remembers_words_seen],
    allows=lambda lines: all(line.islower() for line in lines),
    difference=_first_wrong_word,
    hints=[
        "This is count, then choose. What is to be counted, and which counts are to be chosen?",
        "One Counter takes every word of every line, so you need two `for`s, as the pebbles did.",
        "Count with `Counter(word for line in lines for word in line.split())`. Then go through "
        "its `items()`, and keep each word whose count is over 1.",
    ],
    why="That has the same shape as `step`, with lines for cells and words for their neighbours.",
    examples=[(["to be or", "not to be"], {"to", "be"}), (["a a a b"], {"a"})],
)

EXERCISES = [
    THREE_CELLS,
    SWAP,
    SHIFT,
    LIVE_NEIGHBORS,
    COLUMNS,
    BIRTHS,
    LONELY_BUG,
    STILL_LIFE,
    STEP,
    REPEATED_WORDS,
]


SMALL_L = life.from_picture("OO\nO.")
THREE_IN_A_ROW = {(1, 1), (2, 1), (3, 1)}

CORNER = Prediction(
    id="01-corner",
    question="Three live cells make a small L: they fill three squares of a 2×2 box. "
    "How many cells are alive one generation later?",
    answer=lambda: len(life.step(SMALL_L)),
    reason="Each of the three has two live neighbours, so it survives. "
    "The empty square of the box touches all three, so it is born.",
    picture=lambda: draw.filmstrip([SMALL_L, life.step(SMALL_L)]),
    expected=4,
)

PEBBLES = Prediction(
    id="01-pebbles",
    question="Every live cell of the glider drops a pebble on each of its neighbours. "
    "How many pebbles are dropped in all?",
    answer=lambda: neighbor_counts(GLIDER).total(),
    reason="Five live cells drop eight pebbles each, whether they land on live cells or dead ones.",
    picture=lambda: draw.cells(GLIDER, counts=True, title="the pebbles on each cell"),
    expected=40,
)

ROW = Prediction(
    id="01-row",
    question="The live cells are `{(1, 1), (2, 1), (3, 1)}`. "
    "Which cells are alive one generation later? Write them as a set.",
    answer=lambda: life.step(THREE_IN_A_ROW),
    reason="The middle cell has two pebbles and survives, while the ends have one each and die. "
    "The cells above and below the middle have three, and are born. This is the blinker.",
    picture=lambda: draw.cells(THREE_IN_A_ROW, counts=True, changes=True, axes=True),
    expected={(2, 0), (2, 1), (2, 2)},
)

PREDICTIONS = [CORNER, PEBBLES, ROW]
