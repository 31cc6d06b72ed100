"""The exercises of lesson 03, A pattern zoo."""

import re
from collections import Counter
from functools import cache
from itertools import islice, product
from typing import Any

from gridlib import draw, life
from gridlib.exercises import answers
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


def _animal(name: str, x: int = 0, y: int = 0) -> Cells:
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
    """Those are the patterns that change. Keep a name when the two sets are equal."""
    return [name for name, cells in patterns.items() if life.step(cells) != cells]


def _read_names(value: Any) -> frozenset[str]:
    names = answers.items(value)
    if not all(isinstance(name, str) for name in names):
        raise TypeError
    return frozenset(names)


def _zoos() -> list[tuple[dict[str, Cells]]]:
    groups = ["block", "glider", "block glider", "blinker tub boat", "", "eater toad beacon loaf"]
    zoos = [{name: _animal(name) for name in group.split()} for group in groups]
    grows, shrinks = life.from_picture("OO\nO."), _animal("block") | {(5, 5)}
    return [(zoo,) for zoo in [*zoos, {"grows": grows, "shrinks": shrinks, "mine": _animal("tub")}]]


STILL_NAMES = Write(
    id="03-still-names",
    title="Find the still lifes",
    solution=still_names,
    answer=Answer("a list of names", _read_names),
    cases=_zoos,
    mistakes=[_compares_sizes, _keeps_the_movers],
    hints=[
        "`for name, cells in patterns.items()` gives each name with its cells.",
        "Keep the name if `life.step(cells) == cells`.",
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
        ("2ob2o$o3bo$b3o!", "The empty row is missing. One `$` ends a row; a second skips one."),
        ("2ob2o2$o3bo$3o!", "The chin has slid left. Dead cells that start a row must be written."),
        ("2bo2b$5o$b3ob$o3bo!", "Live and dead have changed places: `o` is live and `b` is dead."),
    ],
    hints=[
        "Say the top row aloud: two live, one dead, two live. That is `2ob2o`.",
        "The second row is empty, so go down two rows at once, with `2$`.",
    ],
    why="An empty row costs one character at most, so RLE suits patterns that are mostly space.",
    examples=["ooboo$$obbbo$booo!"],
)


def speed(cells: Cells) -> float:
    generations, dx, dy = motion(cells)
    return max(abs(dx), abs(dy)) / generations


def _adds_the_directions(cells: Cells) -> float:
    """A diagonal step is one step, not two. Take the larger of the two distances, not their sum."""
    generations, dx, dy = motion(cells)
    return (abs(dx) + abs(dy)) / generations


def _uses_a_ruler(cells: Cells) -> float:
    """That is the distance by ruler. In Life a diagonal neighbour is one step away, like any."""
    generations, dx, dy = motion(cells)
    return (dx**2 + dy**2) ** 0.5 / generations


def _keeps_the_sign(cells: Cells) -> float:
    """Flying left or up makes `dx` or `dy` negative. Use `abs` on each before you compare them."""
    generations, dx, dy = motion(cells)
    return max(dx, dy) / generations


def _drops_the_sign_too_late(cells: Cells) -> float:
    """Use `abs` on `dx` and on `dy` before you take the larger: `max(-2, 0)` is 0, and not 2."""
    generations, dx, dy = motion(cells)
    return abs(max(dx, dy)) / generations


def _looks_only_across(cells: Cells) -> float:
    """A spaceship can also fly straight up or down. Look at `dy` as well as `dx`."""
    generations, dx, _ = motion(cells)
    return abs(dx) / generations


def _travelers() -> list[tuple[Cells]]:
    found = []
    for name in ["glider", "lwss", "block", "blinker", "loafer"]:
        cells = life.pattern(name).cells
        for _ in range(4):
            found.append((cells,))
            cells = life.rotate(cells)
    return found


SPEED = Write(
    id="03-speed",
    title="Measure a speed",
    solution=speed,
    answer=answers.NUMBER,
    cases=_travelers,
    mistakes=[
        _adds_the_directions,
        _uses_a_ruler,
        _keeps_the_sign,
        _drops_the_sign_too_late,
        _looks_only_across,
    ],
    hints=[
        "Start with `generations, dx, dy = motion(cells)`. Speed is distance divided by time.",
        "One step can change x and y together, so the distance is the larger of the two changes.",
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
    """The last run is missing. A run is recorded when the next begins, and none follows it."""
    found = []
    count, current = 0, row[0]
    for symbol in row:
        if symbol != current:
            found.append((count, current))
            count, current = 0, symbol
        count += 1
    return found


def _records_at_every_symbol(row: str) -> Runs:
    """Unfinished runs are being recorded. Your new line belongs after the loop, not inside it."""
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


RUNS_BUG = Write(
    id="03-runs-bug",
    title="Find the bug in the runs",
    solution=runs,
    starter=_drops_the_last_run,
    answer=Answer(
        "a list of (count, symbol) pairs", lambda v: list(answers.plain(answers.items(v)))
    ),
    cases=lambda: [("".join(row),) for n in range(1, 6) for row in product("ob", repeat=n)],
    mistakes=[
        _drops_the_last_run,
        _records_at_every_symbol,
        _counts_a_symbol_twice,
        _mends_the_wrong_line,
    ],
    hints=[
        'Print `runs("ooobbo")`, and then `runs("ooo")`. What is missing each time?',
        "When the loop ends, `count` and `current` still describe a run.",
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
        return None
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
        "Use one loop for `dx` and, inside it, one for `dy`.",
        "`life.advance(crash(dx, dy), 200)` is what is left. Print its `census` for every pair.",
    ],
    why="Making an object out of gliders is called a synthesis. Guns can supply the gliders.",
    examples=[(5, -3)],
)


def settles_at(cells: Cells) -> int:
    first_seen: dict[frozenset[Cell], int] = {}
    while frozenset(cells) not in first_seen:
        first_seen[frozenset(cells)] = len(first_seen)
        cells = life.step(cells)
    return first_seen[frozenset(cells)]


def _gives_the_repeat(cells: Cells) -> int:
    """That is the generation at which the cells come back. Return the one they first had."""
    return settles_at(cells) + (life.classify(cells).period or 1)


def _counts_from_one(cells: Cells) -> int:
    """Every answer is one too high. The starting cells are generation 0."""
    return settles_at(cells) + 1


def _watches_the_population(cells: Cells) -> int:
    """The same population does not mean the same cells. Remember the cells themselves."""
    sizes = [len(now) for now in islice(life.generations(cells), 200)]
    return next(sizes.index(size) for i, size in enumerate(sizes) if size in sizes[:i])


def _mortals() -> list[tuple[Cells]]:
    pictures = ["OO\nOO", "OO\nO.", "OOO", "O", "", "OOOO", "OOOOO", ".O.\nOOO", "O" * 10]
    named = [life.pattern(name).cells for name in ["beacon", "pulsar", "diehard"]]
    return [(cells,) for cells in [*map(life.from_picture, pictures), *named]]


LIFESPAN = Write(
    id="03-lifespan",
    title="Find when a pattern settles",
    solution=settles_at,
    answer=answers.NUMBER,
    cases=_mortals,
    mistakes=[_gives_the_repeat, _counts_from_one, _watches_the_population],
    hints=[
        "The start may never come back, so comparing with it is not enough. Remember them all.",
        "Keep a dict from `frozenset(cells)` to the generation at which you first saw them.",
        "Step until the current cells are already in the dict. What is stored there is the answer.",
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
    """Those are the objects to remove. Keep each part whose name is different."""
    return cells - remove_all(cells, name)


def _removes_only_one(cells: Cells, name: str) -> Cells:
    """Only one of the objects has gone. Go through every part before you return."""
    named = [part for part in life.split(cells) if identify(part) == name]
    return cells - named[0] if named else cells


def _always_removes_gliders(cells: Cells, name: str) -> Cells:
    """That always removes the gliders. Compare with `name`, so that it works for any object."""
    return remove_all(cells, "glider")


def _keeps_the_shapes(cells: Cells, name: str) -> Cells:
    """The objects have slid to the corner. Keep each part itself, and not its `shape`."""
    return {cell for part in life.split(remove_all(cells, name)) for cell in life.normalize(part)}


def _herds() -> list[tuple[Cells, str]]:
    pair = _animal("block") | _animal("glider", 5, 2)
    herd = pair | life.shift(life.step(_animal("glider")), 12, 2) | _animal("block", 0, 9)
    mixed = herd | _animal("blinker", -7, 0) | _animal("eater", -8, 8)
    worlds = [pair, herd, mixed, _animal("glider"), set()]
    return [(cells, name) for cells in worlds for name in ("glider", "block", "blinker")]


REMOVE_ALL = Write(
    id="03-remove-all",
    title="Catch the gliders",
    solution=remove_all,
    answer=answers.CELLS,
    cases=_herds,
    mistakes=[_keeps_the_named, _removes_only_one, _always_removes_gliders, _keeps_the_shapes],
    hints=[
        "Start with an empty set, and loop over `life.split(cells)` as `census` does.",
        "If `identify(part)` is not `name`, keep it. `kept.update(part)` adds all its cells.",
    ],
    why="Run the next cell to put your function behind a board.",
    examples=[
        (as_cells("OO...OOO/OO......"), "block", {(5, 0), (6, 0), (7, 0)}),
        (as_cells("OO...OOO/OO......"), "blinker", as_cells("OO/OO")),
        (as_cells("OO...OO/OO...OO"), "block", set()),
        (as_cells("OO...OO/OO...OO"), "glider", as_cells("OO...OO/OO...OO")),
    ],
)

EXERCISES = [STILL_NAMES, SPEED, FACE, RUNS_BUG, CRASH, LIFESPAN, REMOVE_ALL]

BLINKER_AND_PULSAR = _animal("blinker", 0, 6) | _animal("pulsar", 7, 0)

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
def _lives() -> dict[str, list[int]]:
    return {key: life.populations(_animal(name), 400) for key, name in METHUSELAHS.items()}


VANISHES = Prediction(
    id="03-vanishes",
    question='One of the three dies out completely. Is it "A", "B" or "C"?',
    answer=lambda: next(key for key, sizes in _lives().items() if sizes[-1] == 0),
    reason="It is called the diehard, and it vanishes at generation 130. A is the R-pentomino, "
    "which settles at generation 1,103 with 116 cells. C is the acorn, which takes until "
    "generation 5,206. The plot shows their first 400 generations.",
    picture=lambda: draw.population(_lives()),
    expected="B",
)


def _boats() -> list[Cells]:
    turns = [_animal("boat")]
    for _ in range(3):
        turns.append(life.rotate(turns[-1]))
    return [life.normalize(view) for turn in turns for view in (turn, life.flip(turn))]


BOAT = Prediction(
    id="03-boat",
    question="How many different shapes are there among the eight orientations of the boat?",
    answer=lambda: len(set(map(frozenset, _boats()))),
    reason="The boat is symmetrical about a diagonal, so each mirror image is the same as one of "
    "the quarter turns.",
    picture=lambda: draw.filmstrip(_boats(), titles=range(1, 9), columns=8),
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

PREDICTIONS = [TOGETHER, VANISHES, BOAT, BLOCKS]
