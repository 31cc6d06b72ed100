"""The exercises of lesson 03, A pattern zoo."""

import re
import statistics
from collections import Counter
from functools import cache
from itertools import groupby, islice, product
from typing import Any

from gridlib import draw, life
from gridlib.exercises import answers, cases
from gridlib.exercises.answers import Answer
from gridlib.exercises.examples import as_cells
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.life import Cell, Cells

# The lesson's own functions, which its solutions call.


def motion(cells: Cells) -> tuple[int, int, int]:
    behavior = life.classify(cells)
    return behavior.period or 1, *behavior.shift


def crash(dx: int, dy: int) -> Cells:
    glider = life.pattern("glider").cells
    return glider | life.shift(life.flip(glider), dx, dy)


def census(cells: Cells) -> Counter[str]:
    return life.census(cells)


def identify(cells: Cells) -> str:
    return life.identify(cells)


def _pattern_at(name: str, x: int = 0, y: int = 0) -> Cells:
    return life.shift(life.pattern(name).cells, x, y)


def still_names(patterns: dict[str, Cells]) -> list[str]:
    names = []
    for name, cells in patterns.items():
        if life.step(cells) == cells:
            names.append(name)
    return names


def _compares_sizes(patterns: dict[str, Cells]) -> list[str]:
    """A pattern can change and still have as many cells. Compare the sets, not their sizes."""
    return [name for name, cells in patterns.items() if len(life.step(cells)) == len(cells)]


def _keeps_the_movers(patterns: dict[str, Cells]) -> list[str]:
    """Those are the patterns that change, and a still life is one that does not."""
    return [name for name, cells in patterns.items() if life.step(cells) != cells]


def _read_names(value: Any) -> frozenset[str]:
    names = answers.items(value)
    if not all(isinstance(name, str) for name in names):
        raise TypeError
    return frozenset(names)


def _pattern_dicts() -> list[tuple[dict[str, Cells]]]:
    groups = ["block", "glider", "block glider", "blinker tub boat", "", "eater toad beacon loaf"]
    zoos = [{name: _pattern_at(name) for name in group.split()} for group in groups]
    grows, shrinks = life.from_picture("OO\nO."), _pattern_at("block") | {(5, 5)}
    return [
        (zoo,) for zoo in [*zoos, {"grows": grows, "shrinks": shrinks, "mine": _pattern_at("tub")}]
    ]


def _names_with_no_change(patterns: dict[str, Cells]) -> set[str]:
    return {name for name in patterns if not patterns[name] ^ life.step(patterns[name])}


def _first_wrong_name(yours: frozenset[str], patterns: dict[str, Cells]) -> str:
    if strangers := yours - set(patterns):
        return f"You return `{min(strangers)!r}`, which is not one of the names in `patterns`."
    name = min(yours ^ set(still_names(patterns)))
    if name in yours:
        return f"The cells of `{name!r}` change in one step, but you count it as a still life."
    return f"The cells of `{name!r}` are the same after one step, but you leave it out."


def _collects_the_cells(patterns: dict[str, Cells]) -> list[Cells]:
    """You return the still lifes' cells, and the task asks for their names."""
    return [patterns[name] for name in still_names(patterns)]


def _steps_the_names(patterns: dict[str, Cells]) -> list[str]:
    """`life.step` was given a pattern's name, and it needs the cells. A loop over a dict gives only
    its keys."""
    names: list[Any] = list(patterns)
    return [name for name in names if life.step(name) == name]


STILL_NAMES = Write(
    id="03-still-names",
    title="Find the still lifes",
    solution=still_names,
    answer=Answer("a list of names", _read_names),
    cases=_pattern_dicts,
    mistakes=[_compares_sizes, _keeps_the_movers, _collects_the_cells, _steps_the_names],
    also_right=[_names_with_no_change],
    allows=lambda patterns: all(map(cases.is_pattern, patterns.values())),
    difference=_first_wrong_name,
    hints=[
        "How would you find out whether one pattern is a still life? And what do you collect if "
        "it is?",
        "Go through the dict so that you have each name together with its cells. Compare the "
        "cells with their next generation, and collect the name.",
        "Loop with `for name, cells in patterns.items()`, and keep `name` if `life.step(cells) "
        "== cells`.",
    ],
    why="Try `still_names(zoo)`. The zoo has more still lifes than the eight in the picture.",
    examples=[
        ({"a": as_cells("OO/OO"), "b": as_cells("OOO"), "c": as_cells(".O./O.O/.O.")}, ["a", "c"]),
        ({"a": as_cells("OO/O."), "b": as_cells("O")}, []),
        ({"block": as_cells("OO/OO")}, ["block"]),
    ],
)


def face() -> str:
    face = "2ob2o2$o3bo$b3o!"
    return face


def _read_rle(text: Any) -> frozenset[Cell]:
    if not isinstance(text, str):
        raise TypeError
    if stray := re.search(r"[^bo$!\d\s]", text):
        raise ValueError(f"RLE has only counts, `b`, `o`, `$` and `!`, and no `{stray[0]}`")
    if "0" in text and "o" not in text:
        raise ValueError("it has no live cell, which is the letter `o` and not the digit `0`")
    if re.search(r"\d\s*(!|$)", text):
        raise ValueError("it ends in a count, but a count goes before its symbol")
    return frozenset(life.parse(f"x = 0, y = 0\n{text.rstrip().rstrip('!')}!").cells)


def _why_not_the_face(cells: Cells) -> str | None:
    if rows := {y for _, y in cells ^ _read_rle(face())}:
        return f"The first difference is in the row where y is {min(rows)}. Compare the pictures."
    return None


def _draw_face(cells: Cells) -> Any:
    return draw.filmstrip([_read_rle(face()), cells], titles=["the face", "yours"])


FACE = Build(
    id="03-face",
    title="Write a pattern in RLE",
    solution=face,
    starter="",
    answer=Answer('RLE in quotes, such as `"bo$2bo$3o!"`', _read_rle),
    fault=_why_not_the_face,
    picture=_draw_face,
    mistakes=[
        ("2ob2o$o3bo$b3o!", "The empty row is missing, so the mouth has moved up."),
        ("2ob2o2$o3bo$3o!", "The chin has slid left. Dead cells that start a row must be written."),
        ("2bo2b$5o$b3ob$o3bo!", "Live and dead have changed places: `o` is live and `b` is dead."),
    ],
    hints=[
        "Say the top row aloud, as runs of live and dead cells. How many of each come in turn?",
        "Write each run as a count and a symbol, and end each row with `$`. An empty row has no "
        "runs, but you still have to go down past it.",
        "The first two rows are `2ob2o2$`.",
    ],
    why="An empty row costs one character at most, so RLE suits patterns that are mostly space.",
    examples=["ooboo$$obbbo$booo!"],
)


def speed(cells: Cells) -> float:
    generations, dx, dy = motion(cells)
    return max(abs(dx), abs(dy)) / generations


def _adds_the_directions(cells: Cells) -> float:
    """A diagonal step is being counted as two steps, but it is only one."""
    generations, dx, dy = motion(cells)
    return (abs(dx) + abs(dy)) / generations


def _uses_a_ruler(cells: Cells) -> float:
    """That is the distance by ruler. In Life a diagonal neighbour is one step away, like any."""
    generations, dx, dy = motion(cells)
    return (dx**2 + dy**2) ** 0.5 / generations


def _keeps_the_sign(cells: Cells) -> float:
    """Ships that fly left or up come out too slow. What sign have their `dx` and `dy`?"""
    generations, dx, dy = motion(cells)
    return max(dx, dy) / generations


def _drops_the_sign_too_late(cells: Cells) -> float:
    """Ships that fly straight left or up get a speed of 0. Which is the larger of -2 and 0?"""
    generations, dx, dy = motion(cells)
    return abs(max(dx, dy)) / generations


def _looks_only_across(cells: Cells) -> float:
    """Ships that fly straight up or down get a speed of 0. Which number shows that they move?"""
    generations, dx, _ = motion(cells)
    return abs(dx) / generations


def _repeating_patterns() -> list[tuple[Cells]]:
    found = []
    for name in ["glider", "lwss", "block", "blinker", "loafer"]:
        cells = life.pattern(name).cells
        for _ in range(4):
            found.append((cells,))
            cells = life.rotate(cells)
    return found


def _speed_by_cases(cells: Cells) -> float:
    generations, dx, dy = motion(cells)
    return abs((dx if dx * dx > dy * dy else dy) / generations)


def _describe_speed(yours: float, cells: Cells) -> str:
    generations, dx, dy = motion(cells)
    if (dx, dy) == (0, 0):
        return f"This pattern comes back in the same place, but you give it a speed of {yours:g}."
    steps = max(abs(dx), abs(dy))
    return (
        f"This ship moves by `({dx}, {dy})`, which is {steps} step{'s' * (steps > 1)} in "
        f"{generations} generations, but you give it a speed of {yours:g}."
    )


SPEED = Write(
    id="03-speed",
    title="Measure a speed",
    solution=speed,
    answer=answers.NUMBER,
    cases=_repeating_patterns,
    mistakes=[
        _adds_the_directions,
        _uses_a_ruler,
        _keeps_the_sign,
        _drops_the_sign_too_late,
        _looks_only_across,
    ],
    also_right=[_speed_by_cases],
    allows=lambda cells: life.classify(cells).start == 0,
    difference=_describe_speed,
    hints=[
        "Speed is distance divided by time. Which of the three numbers from `motion` is the "
        "time? And how many steps has a glider gone, when `dx` and `dy` are both 1?",
        "One step can change `x` and `y` together, so the distance is the larger of the two "
        "changes, whatever their signs.",
        "After `generations, dx, dy = motion(cells)`, return `max(abs(dx), abs(dy)) / "
        "generations`.",
    ],
    why="No spaceship in Life beats c/2 along a row or a column, or c/4 along a diagonal.",
    examples=[
        (as_cells(".O./..O/OOO"), 0.25),
        (as_cells("OOO/O../.O."), 0.25),
        (as_cells(".O..O/O..../O...O/OOOO."), 0.5),  # the lightweight spaceship, flying left
        (as_cells(".OOO/O..O/...O/...O/O.O."), 0.5),  # and up
        (as_cells("OOO"), 0),
    ],
)

Runs = list[tuple[int, str]]


def runs(row: str) -> Runs:
    found = []
    count, current = 0, row[0]
    for symbol in row:
        if symbol != current:
            found.append((count, current))
            count, current = 0, symbol
        count += 1
    found.append((count, current))
    return found


def _drops_the_last_run(row: str) -> Runs:
    """The last run is missing. What makes the loop record a run?"""
    found = []
    count, current = 0, row[0]
    for symbol in row:
        if symbol != current:
            found.append((count, current))
            count, current = 0, symbol
        count += 1
    return found


def _records_at_every_symbol(row: str) -> Runs:
    """Unfinished runs are being recorded. Does your new line run once, or for every symbol?"""
    found = []
    count, current = 0, row[0]
    for symbol in row:
        if symbol != current:
            found.append((count, current))
            count, current = 0, symbol
        count += 1
        found.append((count, current))
    return found


def _counts_a_symbol_twice(row: str) -> Runs:
    """Each run after the first is one too long. Is its first symbol counted twice?"""
    first, *others = runs(row)
    return [first, *((count + 1, symbol) for count, symbol in others)]


def _mends_the_wrong_line(row: str) -> Runs:
    """The last run is still missing, and now some counts are too high. They were right before."""
    return _counts_a_symbol_twice(row)[:-1]


def _runs_by_grouping(row: str) -> Runs:
    return [(len(list(run)), symbol) for symbol, run in groupby(row)]


def _read_runs(value: Any) -> Runs:
    pairs = [answers.items(run) for run in answers.items(value)]
    if any(len(pair) != 2 or not isinstance(pair[1], str) for pair in pairs):
        raise TypeError
    return [(answers.whole(count), symbol) for count, symbol in pairs]


def _describe_runs(yours: Runs, row: str) -> str:
    if any(not 0 < count <= len(row) for count, _ in yours):
        return "One of your runs has a count that no run of this row could have."
    spelt = "".join(count * symbol for count, symbol in yours)
    if spelt != row:
        return f"Written out again, your runs make `{spelt!r}`, and the row is `{row!r}`."
    return "Your runs make the right row, but one stretch of a symbol is cut into several runs."


RUNS_BUG = Write(
    id="03-runs-bug",
    title="Find the bug in the runs",
    solution=runs,
    starter=_drops_the_last_run,
    answer=Answer("a list of (count, symbol) pairs", _read_runs),
    cases=lambda: [("".join(row),) for n in range(1, 6) for row in product("ob", repeat=n)],
    mistakes=[
        _drops_the_last_run,
        _records_at_every_symbol,
        _counts_a_symbol_twice,
        _mends_the_wrong_line,
    ],
    also_right=[_runs_by_grouping],
    allows=lambda row: row != "",
    difference=_describe_runs,
    hints=[
        'Print `runs("ooobbo")`, and then `runs("ooo")`. What is missing each time?',
        "A run is recorded only when the next one begins. When the loop ends, `count` and "
        "`current` still describe a run.",
        "After the loop, and before the `return`, add `found.append((count, current))`.",
    ],
    why="Any loop that collects things in batches has a last batch in hand when it ends.",
    examples=[
        ("ooobbo", [(3, "o"), (2, "b"), (1, "o")]),
        ("b", [(1, "b")]),
        ("ob", [(1, "o"), (1, "b")]),
    ],
)


def offset() -> Cell:
    for dx in range(5, 11):
        for dy in range(-5, 6):
            if census(life.advance(crash(dx, dy), 200)) == {"block": 1}:
                offset = (dx, dy)
    return offset


NOTHING_LEFT = "The gliders destroy each other, and nothing is left."
MISSED = "The gliders miss each other. Start them at more nearly the same height."


def _why_no_block(offset: Cell) -> str | None:
    if not 5 <= offset[0] <= 10:
        return "`dx`, the first number, should be from 5 to 10."
    left = census(life.advance(crash(*offset), 200))
    if left == {"block": 1}:
        return None if -5 <= offset[1] <= 5 else "`dy`, the second number, should be from -5 to 5."
    if left == {"glider": 2}:
        return MISSED
    found = ", ".join(f"{name} × {count}" for name, count in sorted(left.items()))
    return f"That leaves {found}. The task asks for one block alone." if left else NOTHING_LEFT


def _draw_crash(offset: Cell) -> Any:
    frames = [crash(*offset), life.advance(crash(*offset), 200)]
    return draw.filmstrip(frames, titles=["generation 0", "generation 200"])


CRASH = Build(
    id="03-crash",
    title="Crash two gliders into a block",
    solution=offset,
    answer=Answer("a pair of whole numbers, (dx, dy)", answers.pair),
    fault=_why_no_block,
    picture=_draw_crash,
    mistakes=[((8, 12), MISSED), ((8, 1), NOTHING_LEFT)],
    hints=[
        "How would you find out what one pair leaves, without a board? And how could you go "
        "through every pair?",
        "Run the crash for 200 generations, and take a census. Do that inside a loop for `dy`, "
        "inside a loop for `dx`.",
        "In the inner loop, write `print(dx, dy, census(life.advance(crash(dx, dy), 200)))`, and "
        "look for a line with only one block.",
    ],
    why="Making an object out of gliders is called a synthesis. Guns can supply the gliders.",
    examples=[(5, -3)],
)


def settles_at(cells: Cells) -> int:
    first_seen: dict[frozenset[Cell], int] = {}
    generation = 0
    while frozenset(cells) not in first_seen:
        first_seen[frozenset(cells)] = generation
        cells = life.step(cells)
        generation += 1
    return first_seen[frozenset(cells)]


def _gives_the_repeat(cells: Cells) -> int:
    """That is the generation at which the cells come back, and not the one at which they first
    appeared."""
    return settles_at(cells) + (life.classify(cells).period or 1)


def _counts_from_one(cells: Cells) -> int:
    """Every answer is one too high. The starting cells are generation 0."""
    return settles_at(cells) + 1


def _watches_the_population(cells: Cells) -> int:
    """The same population does not mean the same cells. Remember the cells themselves."""
    sizes = [len(now) for now in islice(life.generations(cells), 200)]
    return next(sizes.index(size) for i, size in enumerate(sizes) if size in sizes[:i])


def _waits_for_a_still_life(cells: Cells) -> int | None:
    """An oscillator gets no answer. A generation may come back later than the very next step."""
    return settles_at(cells) if (life.classify(cells).period or 1) == 1 else None


def _files_a_plain_set(cells: Cells) -> int:
    """An ordinary set cannot be a dict's key, or go in another set. Which kind of set can?"""
    first_seen: dict[Any, int] = {cells: 0}
    return first_seen[cells]


def _settling_patterns() -> list[tuple[Cells]]:
    pictures = ["OO\nOO", "OO\nO.", "OOO", "O", "", "OOOO", "OOOOO", ".O.\nOOO", "O" * 10]
    pictures.append("OOO\nO.O\nO.O")  # the pi-heptomino, which takes 173 generations
    named = [life.pattern(name).cells for name in ["beacon", "pulsar", "diehard"]]
    return [(cells,) for cells in [*map(life.from_picture, pictures), *named]]


def _settles_by_searching_a_list(cells: Cells) -> int:
    history = []
    while cells not in history:
        history.append(cells)
        cells = life.step(cells)
    return history.index(cells)


def _describe_settling(yours: float, cells: Cells) -> str:
    first = settles_at(cells)
    if yours < first:
        return f"You answer {yours:g}, but the cells of that generation never appear again."
    again = first + (life.classify(cells).period or 1)
    return (
        f"You answer {yours:g}, but the cells of generation {first} already appear again, at "
        f"generation {again}."
    )


LIFESPAN = Write(
    id="03-lifespan",
    title="Find when a pattern settles",
    solution=settles_at,
    answer=answers.NUMBER,
    cases=_settling_patterns,
    mistakes=[
        _gives_the_repeat,
        _counts_from_one,
        _watches_the_population,
        _waits_for_a_still_life,
        _files_a_plain_set,
    ],
    without=[life.classify],
    also_right=[_settles_by_searching_a_list],
    allows=lambda cells: life.classify(cells).kind in ("dies", "still life", "oscillator"),
    difference=_describe_settling,
    hints=[
        "The start may never come back. What must you remember, to notice that any earlier "
        "generation has?",
        "Keep every generation's cells, with its number. Step until you meet cells that you have "
        "kept already.",
        "Keep a dict from `frozenset(cells)` to the generation's number. When the current cells "
        "are in it, return what is stored there.",
    ],
    why="The rule has no memory, so once one generation repeats, all that follow repeat too.",
    examples=[
        (as_cells("OOO"), 0),
        (as_cells("OO/O."), 1),
        (as_cells("O../.O./..O"), 2),
        (as_cells("......O./OO....../.O...OOO"), 130),  # the diehard
    ],
)


def remove_all(cells: Cells, name: str) -> Cells:
    kept: Cells = set()
    for part in life.split(cells):
        if identify(part) != name:
            kept.update(part)
    return kept


def _keeps_the_named(cells: Cells, name: str) -> Cells:
    """You keep just the objects that should be removed."""
    return cells - remove_all(cells, name)


def _removes_only_one(cells: Cells, name: str) -> Cells:
    """Only one of the objects has gone. Does your function return before it has seen every part?"""
    named = [part for part in life.split(cells) if identify(part) == name]
    return cells - named[0] if named else cells


def _always_removes_gliders(cells: Cells, name: str) -> Cells:
    """That removes the gliders, whatever `name` is."""
    return remove_all(cells, "glider")


def _keeps_the_shapes(cells: Cells, name: str) -> Cells:
    """The objects have slid to the corner. Are you keeping each part, or its `shape`?"""
    return {cell for part in life.split(remove_all(cells, name)) for cell in life.normalize(part)}


def _worlds_and_names() -> list[tuple[Cells, str]]:
    pair = _pattern_at("block") | _pattern_at("glider", 5, 2)
    herd = pair | life.shift(life.step(_pattern_at("glider")), 12, 2) | _pattern_at("block", 0, 9)
    mixed = herd | _pattern_at("blinker", -7, 0) | _pattern_at("eater", -8, 8)
    worlds = [pair, herd, mixed, _pattern_at("glider"), set()]
    return [(cells, name) for cells in worlds for name in ("glider", "block", "blinker")]


def _subtracts_the_named(cells: Cells, name: str) -> Cells:
    return cells.difference(*(part for part in life.split(cells) if identify(part) == name))


def _first_wrong_object(yours: Cells, cells: Cells, name: str) -> str:
    if extra := yours - cells:
        return f"Your result has the cell `{min(extra)}`, which was not alive before."
    cell = min(yours ^ remove_all(cells, name))
    (owner,) = (identify(part) for part in life.split(cells) if cell in part)
    fate = "should go, but you keep it" if cell in yours else "should stay, but you lose it"
    return f"The cell `{cell}` is part of the {owner}, so it {fate}."


def _read_one_set(value: Any) -> frozenset[Cell]:
    if isinstance(value, list) and any(isinstance(part, set) for part in value):
        raise ValueError("that is a list of objects, and their cells belong together in one set")
    return answers.CELLS.read(value)


REMOVE_ALL = Write(
    id="03-remove-all",
    title="Catch the gliders",
    solution=remove_all,
    answer=Answer("a set of (x, y) cells", _read_one_set, "cells"),
    cases=_worlds_and_names,
    mistakes=[_keeps_the_named, _removes_only_one, _always_removes_gliders, _keeps_the_shapes],
    also_right=[_subtracts_the_named],
    allows=lambda cells, name: cases.is_pattern(cells) and name in life.pattern_names(),
    difference=_first_wrong_object,
    hints=[
        "How does `census` get hold of each object, and learn its name? Which of those objects "
        "do you want?",
        "Start with an empty set, and put into it the cells of each part that has some other name.",
        "For each `part` in `life.split(cells)`, if `identify(part) != name`, do "
        "`kept.update(part)`.",
    ],
    why="Run the next cell to put your function behind a board.",
    examples=[
        (as_cells("OO...OOO/OO......"), "block", {(5, 0), (6, 0), (7, 0)}),
        (as_cells("OO...OOO/OO......"), "blinker", as_cells("OO/OO")),
        (as_cells("OO...OO/OO...OO"), "block", set()),
        (as_cells("OO...OO/OO...OO"), "glider", as_cells("OO...OO/OO...OO")),
    ],
)

# The experiment. The first three functions are the lesson's own.

Results = list[int]


def experiment(density: float, seeds: range) -> Results:
    return [len(life.advance(life.soup(16, 16, density, seed), 100)) for seed in seeds]


def mean(values: Results) -> float:
    return sum(values) / len(values)


def interval(values: Results) -> tuple[float, float]:
    margin = 2 * statistics.stdev(values) / len(values) ** 0.5
    return mean(values) - margin, mean(values) + margin


def spread(values: Results) -> float:
    middle = mean(values)
    squares = [(value - middle) ** 2 for value in values]
    return (sum(squares) / (len(values) - 1)) ** 0.5


def _divides_by_the_count(values: Results) -> float:
    """Your spread is a little too small, as if the squares were divided by the number of values.
    What does the table divide by?"""
    return statistics.pstdev(values)


def _takes_no_root(values: Results) -> float:
    """Your result is the square of the spread. Which step of the table undoes the squaring?"""
    return statistics.variance(values)


def _halves_the_square(values: Results) -> float:
    """Your result is half the square of the spread. Python reads `** 1 / 2` as a power of 1, and
    then a division."""
    return statistics.variance(values) / 2


def _subtracts_after_dividing(values: Results) -> float:
    """The 1 is being taken off after the division, and not before it. Python does `/` before `-`,
    unless brackets say otherwise."""
    return (statistics.pvariance(values) - 1) ** 0.5


def _drops_repeated_squares(values: Results) -> float:
    """Equal squares are counted only once. Are they in a set, which drops repeats?"""
    return (sum({(value - mean(values)) ** 2 for value in values}) / (len(values) - 1)) ** 0.5


def _always_divides_by_two(values: Results) -> float:
    """That is right only for three values. The table divides by 2 because it has three."""
    return (statistics.variance(values) * (len(values) - 1) / 2) ** 0.5


def _spread_from_all_pairs(values: Results) -> float:
    total = sum((one - other) ** 2 for one in values for other in values)
    return (total / (2 * len(values) * (len(values) - 1))) ** 0.5


def _describe_spread(yours: float, values: Results) -> str:
    total = spread(values) ** 2 * (len(values) - 1)
    return (
        f"Here the mean is {mean(values):g} and the squares add up to {total:g}, which leads to a "
        f"spread of {spread(values):.9g}, but yours is {yours:.9g}."
    )


SPREAD = Write(
    id="03-spread",
    title="Measure the spread",
    solution=spread,
    answer=answers.NUMBER,
    cases=lambda: [
        (values,)
        for values in [[1, 3, 5], [2, 4, 9], [0, 5], [7, 7, 7], [6, 0, 6, 1], [20, 91, 192, 84, 16]]
    ],
    mistakes=[
        _divides_by_the_count,
        _takes_no_root,
        _halves_the_square,
        _subtracts_after_dividing,
        _drops_repeated_squares,
        _always_divides_by_two,
    ],
    without=[statistics.stdev],
    also_right=[_spread_from_all_pairs],
    allows=lambda values: len(values) >= 2,
    difference=_describe_spread,
    hints=[
        "Which rows of the table are done for each value, and which are done only once?",
        "Find the mean first. Then collect the square of each value's gap from it. The last three "
        "rows come after the loop.",
        "With the squares in a list, return `(sum(squares) / (len(values) - 1)) ** 0.5`.",
    ],
    why="Try `spread(medium)`. It is about two thirds of the mean, so soups vary a great deal.",
    examples=[([1, 3, 5], 2), ([2, 4, 9], 13**0.5), ([7, 7], 0), ([0, 0, 0, 8], 4)],
)


def clearly_differ(first: Results, second: Results) -> bool:
    first_low, first_high = interval(first)
    second_low, second_high = interval(second)
    return first_high < second_low or second_high < first_low


def _expects_the_first_lower(first: Results, second: Results) -> bool:
    """You find a gap only when `first` is the lower of the two. It may be the higher."""
    return interval(first)[1] < interval(second)[0]


def _expects_the_first_higher(first: Results, second: Results) -> bool:
    """You find a gap only when `first` is the higher of the two. It may be the lower."""
    return _expects_the_first_lower(second, first)


def _takes_touching_for_a_gap(first: Results, second: Results) -> bool:
    """These two intervals touch, and you count that as a gap."""
    lows, highs = zip(interval(first), interval(second))
    return max(lows) >= min(highs)


def _asks_if_they_are_equal(first: Results, second: Results) -> bool:
    """You answer `True` whenever the intervals are not the very same. Two different intervals can
    still overlap."""
    return interval(first) != interval(second)


def _compares_whole_pairs(first: Results, second: Results) -> bool:
    """You find only which interval starts lower, as `<` does between two pairs. A gap lies between
    the high end of one and the low end of the other."""
    return interval(first) < interval(second)


def _compares_the_results(first: Results, second: Results) -> bool:
    """You look for a gap between the results themselves. Their intervals can be apart even when
    single results overlap."""
    return max(first) < min(second) or max(second) < min(first)


def _compares_gap_with_margins(first: Results, second: Results) -> bool:
    margins = [interval(values)[1] - mean(values) for values in (first, second)]
    return abs(mean(first) - mean(second)) > sum(margins)


def _pairs_of_results() -> list[tuple[Results, Results]]:
    """Lists whose intervals lie apart, overlap, touch, coincide, and lie one inside the other."""
    low = [1, 1, 1, 5]  # from 0 to 4
    others = [[11, 11, 11, 15], [4, 4, 4, 8], [5, 5, 5, 9], low, [0, 0, 0, 24], [2, 3, 2, 3]]
    others.append([3, 6, 6, 6, 6, 6, 6, 6, 9])  # the results overlap, but the intervals do not
    others.append([4, 4, 5, 5, 5, 4, 4, 4])  # a very narrow gap
    return [pair for other in others for pair in [(low, other), (other, low)]]


def _describe_intervals(yours: bool, first: Results, second: Results) -> str:
    one, other = ("from {:.3g} to {:.3g}".format(*interval(values)) for values in (first, second))
    gap = "no gap" if yours else "a gap"
    return f"The intervals run {one} and {other}, so there is {gap}, but you answer `{yours}`."


DIFFER = Write(
    id="03-differ",
    title="Is it more than luck?",
    solution=clearly_differ,
    answer=answers.TRUTH,
    cases=_pairs_of_results,
    mistakes=[
        _expects_the_first_lower,
        _expects_the_first_higher,
        _takes_touching_for_a_gap,
        _asks_if_they_are_equal,
        _compares_whole_pairs,
        _compares_the_results,
    ],
    also_right=[_compares_gap_with_margins],
    allows=lambda first, second: min(len(first), len(second)) >= 2,
    difference=_describe_intervals,
    hints=[
        "Sketch two bars with a gap between them. Which two of their four ends face each other? "
        "Is there another way to draw them?",
        "There is a gap when one interval ends before the other begins. Either may be the lower.",
        "Unpack both intervals, and return `first_high < second_low or second_high < first_low`.",
    ],
    why="`False` does not mean that the two are the same, only that this test cannot part them.",
    examples=[
        ([1, 2, 3], [11, 12, 13], True),
        ([11, 12, 13], [1, 2, 3], True),
        ([1, 2, 3], [2, 3, 4], False),
        ([0, 2], [4, 6], False),  # they touch at 3
    ],
)


def win_rate() -> tuple[float, float]:
    games = [1] * 120 + [0] * 80
    win_rate = interval(games)
    return win_rate


def _read_interval(value: Any) -> tuple[float, ...]:
    if len(ends := answers.items(value)) != 2:
        raise TypeError
    return tuple(map(answers.NUMBER.read, ends))


def _why_not_the_interval(ends: tuple[float, float]) -> str | None:
    low, high = ends
    if all(abs(yours - right) < 0.005 for yours, right in zip(ends, win_rate())):
        return None
    if low > high:
        return "The low end comes first."
    middle = (low + high) / 2
    if abs(middle - 60) < 0.5:
        return "That looks like a percentage. Give each end as a share, between 0 and 1."
    if abs(middle - 0.6) > 0.005:
        return (
            f"The middle of your interval is {middle:.3g}, and the win rate is 0.6. Which number "
            "for a win, and which for a loss, would make the mean of the games 0.6?"
        )
    width = "wide" if high > win_rate()[1] else "narrow"
    return f"The middle is right, but the interval is too {width} for 200 games."


WIN_RATE = Build(
    id="03-win-rate",
    title="Find an interval for a win rate",
    solution=win_rate,
    answer=Answer("a pair of numbers, (low, high)", _read_interval),
    fault=_why_not_the_interval,
    mistakes=[
        (interval([0] * 120 + [1] * 80), "That is the interval for the share of games lost."),
    ],
    hints=[
        "What could you write down for a win, and what for a loss, so that the mean of all the "
        "games is the share that were won?",
        "Write 1 for each win and 0 for each loss. Then the games are a list of results like any "
        "other.",
        "Give `interval` the list `[1] * 120 + [0] * 80`.",
    ],
    why="The whole interval lies above 0.5, so this player is very likely the better one. Try 12 "
    "wins out of 20: the rate is the same, but it proves nothing.",
    examples=[(0.53, 0.67)],
)

EXERCISES = [
    STILL_NAMES,
    SPEED,
    FACE,
    RUNS_BUG,
    CRASH,
    LIFESPAN,
    REMOVE_ALL,
    SPREAD,
    DIFFER,
    WIN_RATE,
]

BLINKER_AND_PULSAR = _pattern_at("blinker", 0, 6) | _pattern_at("pulsar", 7, 0)

TOGETHER = Prediction(
    id="03-together",
    question="A blinker and a pulsar share a world, too far apart to touch. "
    "What does `period` return for the whole world?",
    answer=lambda: life.classify(BLINKER_AND_PULSAR).period,
    reason="The blinker is back at generations 2, 4 and 6, and the pulsar at 3 and 6. "
    "The world repeats only when both are back together.",
    expected=6,
)

METHUSELAHS = {"A": "r-pentomino", "B": "diehard", "C": "acorn"}


@cache
def _methuselah_populations() -> dict[str, list[int]]:
    return {key: life.populations(_pattern_at(name), 400) for key, name in METHUSELAHS.items()}


VANISHES = Prediction(
    id="03-vanishes",
    question='One of the three dies out completely. Is it "A", "B" or "C"?',
    answer=lambda: next(key for key, sizes in _methuselah_populations().items() if sizes[-1] == 0),
    reason="It is called the diehard, and it vanishes at generation 130. A is the R-pentomino, "
    "which settles at generation 1,103 with 116 cells. C is the acorn, which takes until "
    "generation 5,206. The plot shows their first 400 generations.",
    picture=lambda: draw.population(_methuselah_populations()),
    expected="B",
)


def _boat_orientations() -> list[Cells]:
    turns = [_pattern_at("boat")]
    for _ in range(3):
        turns.append(life.rotate(turns[-1]))
    return [life.normalize(view) for turn in turns for view in (turn, life.flip(turn))]


BOAT = Prediction(
    id="03-boat",
    question="How many different shapes are there among the eight orientations of the boat?",
    answer=lambda: len(set(map(frozenset, _boat_orientations()))),
    reason="The boat is symmetrical about a diagonal, so each mirror image is the same as one of "
    "the quarter turns.",
    picture=lambda: draw.filmstrip(_boat_orientations(), titles=range(1, 9), columns=8),
    expected=4,
)


@cache
def survey() -> Counter[str]:
    """The census of twenty soups, after 1,000 generations each, in the lesson's own names."""
    ashes = [life.advance(life.soup(16, 16, seed=seed), 1000) for seed in range(20)]
    renamed = {"long boat": "long-boat", "unsettled object": "other"}
    return Counter(renamed.get(name, name) for ash in ashes for name in census(ash).elements())


def _draw_survey() -> Any:
    ranked = dict(survey().most_common())
    figure, (panel,) = draw.panels(size=(5.5, 3), alt=f"A bar chart of {ranked}.")
    bars = panel.barh(list(ranked), list(ranked.values()), color=draw.style.BLUE)
    panel.bar_label(bars, padding=3)
    panel.set(xlabel="objects found in 20 soups", xmargin=0.1)
    panel.spines[["top", "right"]].set_visible(False)
    panel.invert_yaxis()
    return figure


BLOCKS = Prediction(
    id="03-blocks",
    question="The tub and the block are both still lifes of four cells. The ash of twenty soups, "
    "`survey(range(20))`, holds 4 tubs. About how many blocks does it hold?",
    answer=lambda: survey()["block"],
    within=40,
    reason="Being small and stable is not enough. To be common, a shape needs many other patterns "
    "that turn into it, and even three cells in an L become a block. Blocks and blinkers together "
    "are more than half of all the objects.",
    picture=_draw_survey,
    expected=107,
)


def _width_ratio() -> float:
    """How many times narrower the interval is for 144 soups than for 36."""
    results = experiment(0.3, range(144))
    (low, high), (new_low, new_high) = interval(results[:36]), interval(results)
    return (high - low) / (new_high - new_low)


MORE_SOUPS = Prediction(
    id="03-more-soups",
    question="Suppose that we run four times as many soups, 144 in place of 36. About how many "
    "times narrower will the interval be?",
    answer=lambda: round(_width_ratio()),
    within=0.4,
    reason="The spread stays much the same, since single soups vary as much as ever. We divide it "
    "by 12 in place of 6. So to make an interval ten times narrower takes a hundred times the "
    "work.",
    expected=2,
)

PREDICTIONS = [TOGETHER, VANISHES, BOAT, BLOCKS, MORE_SOUPS]
