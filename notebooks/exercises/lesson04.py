"""The exercises of lesson 04, Other rules, other edges."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from gridlib import draw, life
from gridlib.exercises import answers, cases
from gridlib.exercises.answers import Answer
from gridlib.exercises.examples import as_cells
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.life import Cell, Cells, engines

# The lesson's own world and step, which its solutions use.
WIDTH, HEIGHT = 10, 8
WORLD = {(x, y) for x in range(WIDTH) for y in range(HEIGHT)}


def choose(candidates: Cells, cells: Cells, counts: Counter[Cell], rule: str) -> Cells:
    parsed = life.Rule.parse(rule)
    return {c for c in candidates if counts[c] in (parsed.survival if c in cells else parsed.birth)}


def step_within(neighbors: Callable[[Cell], list[Cell]], cells: Cells) -> Cells:
    counts = Counter(other for cell in cells for other in neighbors(cell))
    alive = {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in cells)}
    return alive & WORLD


def my_rule() -> str:
    my_rule = "B1357/S012"
    return my_rule


def _read_rule(text: Any) -> str:
    try:
        return "" if text == "" else str(life.Rule.parse(text))
    except ValueError:
        raise ValueError("after B and after /S come only digits from 0 to 8") from None


def _why_not_the_rule(text: str) -> str | None:
    yours, wanted = life.Rule.parse(text), life.Rule.parse(my_rule())
    if wrong := yours.birth ^ wanted.birth:
        return f"Look again at a dead cell whose count is {min(wrong)}. Should it be born?"
    if wrong := yours.survival ^ wanted.survival:
        return f"Look again at a live cell whose count is {min(wrong)}. Should it survive?"
    return None


RULE = Build(
    id="04-rule",
    title="Write a rule",
    solution=my_rule,
    starter="",
    answer=Answer('a rule in quotes, such as "B3/S23"', _read_rule),
    fault=_why_not_the_rule,
    mistakes=[
        ("B1357/S12", "A cell with no live neighbours also has two at most, but yours dies."),
        ("B1357/S2", "`S2` means exactly two, and the task says two at most."),
        ("B012/S1357", "The halves have changed places. B is for dead cells, and S for live ones."),
    ],
    hints=[
        "Go through the counts from 0 to 8. At which is a dead cell born? At which does a live "
        "cell survive?",
        "The odd counts go after the B. Those that are two or less go after `/S`, and there are "
        "three of them.",
        "The first half is `B1357`, and the second begins with `S0`.",
    ],
    why="Zero is a count like any other, and the easiest one to forget.",
    examples=["B1357/S012"],
)


def careful_step(cells: Cells, rule: str) -> Cells:
    counts = life.neighbor_counts(cells)
    return choose(set(counts) | cells, cells, counts, rule)


def _is_still_hasty(cells: Cells, rule: str) -> Cells:
    """A live cell with no neighbours is still not among your candidates, so it cannot survive."""
    counts = life.neighbor_counts(cells)
    return choose(set(counts), cells, counts, rule)


def _asks_only_the_living(cells: Cells, rule: str) -> Cells:
    """Nothing is born now. Are the cells that got a pebble still among the candidates?"""
    return choose(cells, cells, life.neighbor_counts(cells), rule)


def _saves_every_hermit(cells: Cells, rule: str) -> Cells:
    """Hermits now survive under every rule. Is `choose` the one that decides their fate?"""
    return careful_step(cells, rule) | (cells - set(life.neighbor_counts(cells)))


def _lets_nothing_die(cells: Cells, rule: str) -> Cells:
    """No cell ever dies now. Are the live cells being added to the candidates, or to the result?"""
    return careful_step(cells, rule) | cells


def _hasty_step_and_hermits(cells: Cells, rule: str) -> Cells:
    hermits = {cell for cell in cells if cells.isdisjoint(life.neighbors(cell))}
    return _is_still_hasty(cells, rule) | (hermits if "S0" in rule else set())


def _describe_fate(cell: Cell, cells: Cells, count: int, lives_in_yours: bool) -> str:
    """Say what should become of a cell that the learner's step gets wrong."""
    if cell in cells:
        should, does = ("die", "survives") if lives_in_yours else ("survive", "dies")
    else:
        should, does = ("stay dead", "is born") if lives_in_yours else ("be born", "stays dead")
    state = "live" if cell in cells else "dead"
    neighbors = f"{count} live neighbour{'' if count == 1 else 's'}"
    return f"the {state} cell `{cell}` has {neighbors}, so it should {should}. In yours it {does}."


def _first_wrong_fate(yours: Cells, cells: Cells, rule: str) -> str:
    cell = min(yours ^ careful_step(cells, rule))
    count = life.neighbor_counts(cells)[cell]
    fate = f"Under {rule}, {_describe_fate(cell, cells, count, cell in yours)}"
    if count == 0 and cell not in yours:
        return f"{fate} Is it among the candidates, which are the first argument of `choose`?"
    return fate


CAREFUL_STEP = Write(
    id="04-careful-step",
    title="Save the hermit",
    solution=careful_step,
    answer=answers.CELLS,
    cases=lambda: [
        (cells, rule) for cells in cases.patterns() for rule in ("B3/S0", "B3/S23", "B26/S0458")
    ],
    mistakes=[_is_still_hasty, _asks_only_the_living, _saves_every_hermit, _lets_nothing_die],
    without=[life.step, engines],
    also_right=[_hasty_step_and_hermits],
    allows=lambda cells, rule: cases.is_pattern(cells) and 0 not in life.Rule.parse(rule).birth,
    difference=_first_wrong_fate,
    hints=[
        "`choose` would give the right answer about the hermit, if it were asked. Which of its "
        "arguments says whom to ask about?",
        "The candidates should be the cells that were counted, together with those that are alive.",
        "Copy the two lines of `hasty_step`, and change `set(counts)` to `set(counts) | cells`.",
    ],
    why="The Counter answers 0 for a cell that it never saw, so `choose` needed no change.",
    examples=[
        (as_cells("O"), "B3/S0", {(0, 0)}),
        (as_cells("O"), "B3/S23", set()),
        (as_cells("OO"), "B3/S1", as_cells("OO")),
        (as_cells("OOO...O"), "B3/S0", {(1, -1), (1, 1), (6, 0)}),
    ],
)


def columns_apart(a: int, b: int, width: int) -> int:
    steps = 0
    while a != b:
        a = (a + 1) % width
        steps += 1
    return min(steps, width - steps)


def _walks_only_right(a: int, b: int, width: int) -> int:
    """That always walks to the right, even when it is shorter to go left."""
    steps = 0
    while a != b:
        a = (a + 1) % width
        steps += 1
    return steps


def _walks_only_left(a: int, b: int, width: int) -> int:
    """Now it always walks to the left, even when it is shorter to go right."""
    return (a - b) % width


def _never_crosses_the_edge(a: int, b: int, width: int) -> int:
    """That is the distance in a box. On a torus, it may be shorter to go across the edge."""
    return abs(a - b)


def _walks_back_from_the_end(a: int, b: int, width: int) -> int:
    """You always answer 0. If you have a second loop, where has the first one left `a`?"""
    return 0


def _shorter_of_two_remainders(a: int, b: int, width: int) -> int:
    return min((a - b) % width, (b - a) % width)


def _describe_both_ways(yours: float, a: int, b: int, width: int) -> str:
    if yours < 0:
        return (
            f"You answer {yours:g}, but a number of steps is never below 0. What does your "
            "subtraction give when its second number is the bigger one?"
        )
    if a == b:
        return f"Those are the same column, so no step is needed, but you answer {yours:g}."
    return (
        f"From column {a}, column {b} is {(b - a) % width} to the right or {(a - b) % width} to "
        f"the left, but you answer {yours:g}."
    )


APART_BUG = Write(
    id="04-apart-bug",
    title="Find the bug in the distance",
    solution=columns_apart,
    starter=_walks_only_right,
    answer=answers.NUMBER,
    cases=lambda: [
        (a, b, width) for width in (10, 7, 2) for a in range(width) for b in range(width)
    ],
    mistakes=[
        _walks_only_right,
        _walks_only_left,
        _never_crosses_the_edge,
        _walks_back_from_the_end,
    ],
    also_right=[_shorter_of_two_remainders],
    allows=lambda a, b, width: a in range(width) and b in range(width),
    difference=_describe_both_ways,
    hints=[
        "Try `columns_apart(1, 9, 10)`. Should it differ from `columns_apart(9, 1, 10)`?",
        "There are two ways round a ring, and together they make one whole lap. The loop "
        "measures only one of them.",
        "Return `min(steps, width - steps)`.",
    ],
    why="A distance should be the same in both directions, which makes a handy test.",
    examples=[
        (9, 1, 10, 2),
        (1, 9, 10, 2),
        (3, 3, 7, 0),
        (4, 1, 7, 3),
        (0, 5, 10, 5),
        (0, 7, 10, 3),
    ],
)


def lap() -> int:
    moves = 1
    while moves % 12 != 0 or moves % 18 != 0:
        moves += 1
    lap = 4 * moves
    return lap


def _draw_lap(generations: float) -> Any:
    edges, start = life.Edges(12, 18), life.shift(life.pattern("glider").cells, 1, 1)
    if generations < 0 or generations % 1:
        return None
    later = life.advance(start, int(generations) % lap(), edges=edges)
    titles = ["generation 0", f"generation {int(generations):,}"]
    return draw.filmstrip([start, later], titles=titles, edges=edges)


def _why_not_a_lap(generations: float) -> str | None:
    if generations == lap():
        return None
    if generations <= 0 or generations % 1:
        return "A lap takes a whole number of generations, more than 0."
    if generations % 4:
        return "It is in the middle of a move by then, since each move takes four generations."
    moves = int(generations) // 4
    if moves % 12 == moves % 18 == 0:
        return "It is home then, but not for the first time."
    return (
        f"That is {moves:,} moves, which leave it {moves % 12} across and {moves % 18} down from "
        "where it began."
    )


LAP = Build(
    id="04-lap",
    title="Time a lap of a torus",
    solution=lap,
    answer=answers.NUMBER,
    picture=_draw_lap,
    mistakes=[
        (36, "That is the number of moves. Each move takes a glider four generations."),
        (48, "It is in its own column by then, but not in its own row."),
        (72, "It is in its own row by then, but not in its own column."),
        (864, "It is home then, but not for the first time. 12 × 18 is more moves than it needs."),
    ],
    fault=_why_not_a_lap,
    hints=[
        "After how many moves is it in its own column? In its own row? List a few of each.",
        "It is home at the first number that is in both lists. That counts moves, and not "
        "generations.",
        "Both lists have 36 in them, and each move takes four generations.",
    ],
    why="The first number in both lists is their least common multiple, `math.lcm(12, 18)`.",
    examples=[144],
)


def klein(cell: Cell) -> list[Cell]:
    found = []
    for x, y in life.neighbors(cell):
        if y < 0 or y >= HEIGHT:
            x = WIDTH - 1 - x
        found.append((x % WIDTH, y % HEIGHT))
    return found


def klein_step(cells: Cells) -> Cells:
    return step_within(klein, cells)


def _step_with_mirror(cells: Cells, mirror: Callable[[int, int], int]) -> Cells:
    def neighbors(cell: Cell) -> list[Cell]:
        return [(mirror(x, y) % WIDTH, y % HEIGHT) for x, y in life.neighbors(cell)]

    return step_within(neighbors, cells)


def _has_no_twist(cells: Cells) -> Cells:
    """That is a plain torus, with no twist. If you test whether `y` is over the edge, has `%`
    already brought it back?"""
    return _step_with_mirror(cells, lambda x, y: x)


def _mirrors_one_out(cells: Cells) -> Cells:
    """The mirror is one column out. The last column and column 0 should change places."""
    return _step_with_mirror(cells, lambda x, y: x if 0 <= y < HEIGHT else WIDTH - x)


def _twists_only_the_top(cells: Cells) -> Cells:
    """The top has its twist, but the bottom has not. What is the number of the last row?"""
    return _step_with_mirror(cells, lambda x, y: x if y >= 0 else WIDTH - 1 - x)


def _klein_worlds() -> list[tuple[Cells]]:
    rows = [{(x + i, y) for i in range(3)} for x, y in [(1, 3), (1, 0), (1, 7), (0, 0), (7, 7)]]
    columns = [{(x, y + i) for i in range(3)} for x, y in [(0, 2), (9, 2), (0, 0), (9, 5)]]
    corners = [{(9, y), (0, y), (1, y)} for y in (0, 7)]
    soups = [life.soup(WIDTH, HEIGHT, seed=seed) for seed in range(8)]
    return [(cells,) for cells in [*rows, *columns, *corners, set(), *soups]]


def _mirrors_everywhere(cells: Cells) -> Cells:
    """Every pebble is mirrored, even one that crosses no edge."""
    return _step_with_mirror(cells, lambda x, y: WIDTH - 1 - x)


def _twists_the_sides_too(cells: Cells) -> Cells:
    """A pebble that crosses the left or right edge is mirrored too, and should only wrap round."""
    return _step_with_mirror(cells, lambda x, y: x if (x, y) in WORLD else WIDTH - 1 - x)


def _mirrors_the_outer_rows(cells: Cells) -> Cells:
    """A pebble is mirrored whenever it lands in the first or last row. Only one that has crossed
    the top or the bottom should be."""
    return _step_with_mirror(cells, lambda x, y: x if 0 < y < HEIGHT - 1 else WIDTH - 1 - x)


def _loses_the_corners(cells: Cells) -> Cells:
    """A pebble that leaves by a corner is lost. It crosses two edges at once, so it must be
    mirrored and also wrap round."""

    def neighbors(cell: Cell) -> list[Cell]:
        pairs = zip(life.neighbors(cell), klein(cell))
        return [landed for (x, y), landed in pairs if x in range(WIDTH) or y in range(HEIGHT)]

    return step_within(neighbors, cells)


def _steps_a_torus_twice_as_high(cells: Cells) -> Cells:
    reflection = {(WIDTH - 1 - x, y + HEIGHT) for x, y in cells}
    return life.step(cells | reflection, edges=life.Edges(WIDTH, 2 * HEIGHT)) & WORLD


def _first_wrong_klein_fate(yours: Cells, cells: Cells) -> str:
    if outside := yours - WORLD:
        return f"Your result has the cell `{min(outside)}`, which is outside the world."
    cell = min(yours ^ klein_step(cells))
    live = [other for other in klein(cell) if other in cells]
    across = [other for other in live if other not in life.neighbors(cell)]
    fate = f"On a Klein bottle, {_describe_fate(cell, cells, len(live), cell in yours)}"
    return f"{fate} Its neighbour `{min(across)}` lies across an edge." if across else fate


KLEIN = Write(
    id="04-klein",
    title="Run Life on a Klein bottle",
    solution=klein_step,
    helpers=[klein],
    answer=answers.CELLS,
    cases=_klein_worlds,
    mistakes=[
        _has_no_twist,
        _mirrors_one_out,
        _twists_only_the_top,
        _mirrors_everywhere,
        _twists_the_sides_too,
        _mirrors_the_outer_rows,
        _loses_the_corners,
    ],
    also_right=[_steps_a_torus_twice_as_high],
    allows=lambda cells: cells <= WORLD,
    difference=_first_wrong_klein_fate,
    hints=[
        "What was the only difference between the box and the torus? Which function of the "
        "lesson can do all the rest?",
        "Write a neighbours function, `klein(cell)`, for `step_within`. It wraps round as "
        "`torus` does, but first it mirrors any neighbour that is over the top or the bottom.",
        "For each `x, y` in `life.neighbors(cell)`: if `y < 0 or y >= HEIGHT`, set `x = WIDTH - "
        "1 - x`. Then collect `(x % WIDTH, y % HEIGHT)`.",
    ],
    why="A new world took a new neighbours function, and not one change to the step.",
    examples=[
        ({(1, 0), (2, 0), (3, 0)}, {(2, 0), (2, 1), (7, 7)}),
        ({(1, 7), (2, 7), (3, 7)}, {(2, 7), (2, 6), (7, 0)}),
        ({(0, 2), (0, 3), (0, 4)}, {(9, 3), (0, 3), (1, 3)}),
        ({(1, 1), (2, 1), (3, 1)}, {(2, 0), (2, 1), (2, 2)}),
    ],
)

BirthAndSurvival = tuple[set[int], set[int]]


def detect(before: Cells, after: Cells) -> BirthAndSurvival:
    counts = life.neighbor_counts(before)
    birth = {counts[cell] for cell in after if cell not in before}
    survival = {counts[cell] for cell in after if cell in before}
    return birth, survival


def _forgets_hermits(before: Cells, after: Cells) -> BirthAndSurvival:
    """You missed a survivor with no neighbours. A loop over the Counter never meets one."""
    birth, survival = detect(before, after)
    return birth, survival - {0}


def _counts_afterwards(before: Cells, after: Cells) -> BirthAndSurvival:
    """You are counting neighbours in `after`. A cell's fate is settled by its count `before`."""
    counts = life.neighbor_counts(after)
    return {counts[cell] for cell in after - before}, {counts[cell] for cell in after & before}


def _takes_all_for_survivors(before: Cells, after: Cells) -> BirthAndSurvival:
    """Cells that died are among your survivors. A survivor is in both `before` and `after`."""
    counts = life.neighbor_counts(before)
    return detect(before, after)[0], {counts[cell] for cell in before}


def _read_birth_and_survival(value: Any) -> BirthAndSurvival:
    if len(halves := answers.items(value)) != 2:
        raise TypeError
    birth, survival = (set(map(answers.whole, answers.items(half))) for half in halves)
    return birth, survival


def _pairs_of_generations() -> list[tuple[Cells, Cells]]:
    rules = ["B3/S23", "B2/S0", "B1357/S012", "B36/S145678"]
    return [(cells, life.step(cells, rule)) for cells in cases.patterns() for rule in rules]


def _detects_by_looking_round(before: Cells, after: Cells) -> list[list[int]]:
    return [
        [len(before.intersection(life.neighbors(cell))) for cell in cells]
        for cells in (after - before, after & before)
    ]


def _comes_of_some_rule(before: Cells, after: Cells) -> bool:
    birth, survival = ("".join(map(str, sorted(half))) for half in detect(before, after))
    return "0" not in birth and life.step(before, f"B{birth}/S{survival}") == after


def _first_wrong_count(yours: BirthAndSurvival, before: Cells, after: Cells) -> str:
    birth, survival = detect(before, after)
    if yours[0] != birth:
        count, place, verb, cells = min(yours[0] ^ birth), 0, "was born", after - before
    else:
        count, place, verb, cells = min(yours[1] ^ survival), 1, "survived", after & before
    which = ["first", "second"][place]
    if count in yours[place]:
        return f"Your {which} set holds {count}, but no cell {verb} with that count."
    cell = min(cell for cell in cells if life.neighbor_counts(before)[cell] == count)
    return f"The cell `{cell}` {verb} with a count of {count}, which your {which} set lacks."


DETECT = Write(
    id="04-detect",
    title="Detect the rule",
    solution=detect,
    answer=Answer("a pair of sets of counts, (birth, survival)", _read_birth_and_survival),
    cases=_pairs_of_generations,
    mistakes=[_forgets_hermits, _counts_afterwards, _takes_all_for_survivors],
    also_right=[_detects_by_looking_round],
    allows=_comes_of_some_rule,
    difference=_first_wrong_count,
    hints=[
        "Take one cell of `after`. How can you tell whether it was born or survived? And in "
        "which generation were its neighbours counted?",
        "Every cell of `after` was either born or survived, and `before` says which. Look its "
        "count up in the Counter of `before`.",
        "With `counts = life.neighbor_counts(before)`, the births are `{counts[cell] for cell in "
        "after if cell not in before}`. The survivals differ by one word.",
    ],
    why="A large soup shows almost every count, so one step of it gives away the whole rule.",
    examples=[
        (as_cells("OOO"), {(1, -1), (1, 0), (1, 1)}, ({3}, {2})),
        (as_cells("O"), {(0, 0), (1, 1)}, ({1}, {0})),
        (as_cells("OO"), set(), (set(), set())),
    ],
)

EXERCISES = [RULE, CAREFUL_STEP, APART_BUG, LAP, DETECT, KLEIN]


def _soup_after(rule: str) -> Cells:
    return life.advance(life.soup(30, 30, density=0.5, seed=1), 30, rule)


SEEDS = Prediction(
    id="04-seeds",
    question="Under Seeds, every live cell dies at every step. After 30 generations of the same "
    "soup, will it have fewer live cells than Life has?",
    answer=lambda: len(_soup_after("Seeds")) < len(_soup_after("Life")),
    reason="Seeds has six times as many. Along the rim of a pattern, many dead cells have exactly "
    "two live neighbours, so the births outrun the deaths.",
    picture=lambda: draw.filmstrip(map(_soup_after, ["Life", "Seeds"]), titles=["Life", "Seeds"]),
    expected=False,
)

TORUS, BOX = life.Edges(WIDTH, HEIGHT), life.Edges(WIDTH, HEIGHT, wrap=False)

BORN = Prediction(
    id="04-born",
    question='How many live cells are there in `step_within(torus, {(4, 3)}, "B0/S")`?',
    answer=lambda: len(life.step({(4, 3)}, "B0/S", TORUS)),
    reason="The live cell dies, because nothing survives. Its eight neighbours each have a count "
    "of 1, so they stay dead. All the other cells have a count of 0, and are born.",
    picture=lambda: draw.cells(life.step({(4, 3)}, "B0/S", TORUS), edges=TORUS),
    expected=71,
)


def _in_the_box(generation: int) -> Cells:
    return life.advance(life.shift(life.pattern("glider").cells, 3, 2), generation, edges=BOX)


def _fate_at_the_wall() -> str:
    kind = life.classify(_in_the_box(100)).kind
    return {"dies": "vanish", "still life": "stick", "spaceship": "bounce"}[kind]


MOMENTS = [0, 12, 14, 16, 20]

WALL = Prediction(
    id="04-wall",
    question='A glider flies into the wall of a box. Will it "bounce", "vanish" or "stick"?',
    answer=_fate_at_the_wall,
    also=["sticks", "block"],
    reason="To move on, the glider needs cells to be born beyond the wall. Without them it "
    "crumples into a block, which stays there for ever.",
    picture=lambda: draw.filmstrip(map(_in_the_box, MOMENTS), titles=MOMENTS, edges=BOX),
    expected="stick",
)

PREDICTIONS = [SEEDS, BORN, WALL]
