"""Beginners' answers, written by a model, as notebook cells. `;;` starts a new line."""

# ruff: noqa: E501

import pytest

from gridlib.exercises import diagnosis, pictures
from gridlib.exercises.catalog import find

COUNT = "total = 0;;for row in rows:;;    "
NEW = "new = set();;for x, y in cells:;;    "
PEBBLES = "counts = Counter(o for c in cells for o in neighbors(c));;"
KEEP = "return {c for c, n in counts.items() if "
RULE = KEEP + "n == 3 or n == 2 and c in cells}"
NAME = "row, col = point;;return 'ABCDEFGHJKLMNOPQRST'[col] + "
SIDES = "r, c = point;;return {p for p in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)] if "

WRONG = [
    ("00-count-bug", COUNT + "total =+ row.count('O');;return total", "`=+` replaces"),
    ("00-count-bug", COUNT + "total += row.count('O');;    return total", "inside the loop"),
    ("00-count-bug", COUNT + "total + row.count('O');;return total", "thrown away"),
    ("00-count-bug", COUNT + "total += row.count('O');;print(total)", "`print` shows"),
    ("00-count-bug", COUNT + "total += row.count('0');;return total", "capital letter `O`"),
    ("00-count-bug", COUNT + "total += row.count('X');;return total", "the same whatever"),
    ("00-live-places", "return [i for i, c in enumerate(row) if c == '0']", "to `c == 'O'`"),
    ("00-live-places", "p = [];;for i in range(len(row)):;;    if row[i] == 'O': p += i;;return p", "to `[i]`"),
    ("00-longest-first", "return words.sort(key=len, reverse=True)", "to `sorted(words, key=len"),
    ("01-shift", "return {cell + (dx, dy) for cell in cells}", "`+` joins two tuples."),
    ("07-to-point", "return round(((y - 30) / 40, (x - 30) / 40))", "on each number separately"),
    ("00-count-bug", COUNT + "total += len(row);;return total", "too high"),
    ("00-count-bug", COUNT + "total = row.count('O');;return total;;total += 1", "last row"),
    ("01-shift", "return None", "gave back `None`"),
    ("01-shift", "x = 1;;return ...", "still to be filled"),
    ("01-shift", NEW + "new.add([x + dx, y + dy]);;return new", "A list cannot go in a set"),
    ("01-shift", NEW + "new = new.add((x + dx, y + dy));;return new", "gives back `None`"),
    ("01-shift", NEW + "p = x + dx, y + dy;;new.add(p);;return new", "move it into that block"),
    ("01-shift", NEW + "x += dx;;    y += dy;;return cells", "just as it came"),
    ("01-shift", "new = {};;new.add(cells)", "`{}` makes an empty dict"),
    ("01-shift", "return {(x + dx, y + 1) for x, y in cells}", "change `y + 1` to `y + dy`"),
    ("01-shift", "return {(x + 2, y + 1) for x, y in cells}", "never uses its parameter `dx`"),
    ("01-births", "print(f'now {cells}');;return {(0, 0)}", "the same whatever"),
    ("01-births", "return {c for c in cells if c not in step(cells)}", "Those are the deaths"),
    ("01-shift", "return {(x + dx, dy - y) for x, y in cells}", "change `dy - y` to `dy + y`"),
    ("02-lifespan", "for n in range(limit + 1):;;    if cells == {}:;;        return n;;    cells = step(cells)", "`{}` is an empty dict"),
    ("01-shift", "return {3, 1, 0, 2}", "where a pair in round brackets belongs"),
    ("08-group-of", "found, todo = set(start), [start];;for p in todo:;;    new = {q for q in position.graph[p] if position[q] == position[p]} - found;;    found |= new;;    todo += new;;return found", "`set(start)` to `{start}`"),
    ("09-surrounded", "return go.groups((position, set()), color)", "Take it apart first"),
    ("09-remove", "return position.with_stones(stones)", "takes a dict"),
    ("08-largest", "return None", "Does every path through it end in a `return`?"),
    ("08-largest", "return '3'", "a number has no quotes"),
    ("08-largest", "return len(str(color)) + (position is None)", "the same whatever"),
    ("07-adjacent", "return set(np.ndindex(board.shape)) - {point}", "too much gets in"),
    ("01-births", "return step(cells)", "too much gets in"),
    ("01-step", "return [neighbours(c) for c in cells]", "Did you mean `neighbors`?"),
    ("01-step", PEBBLES + KEEP + "n == 3 or 2}", "`2` is not compared"),
    ("01-step", PEBBLES + KEEP + "n == 3 or n >= 2 and c in cells}", "`n >= 2` to `n == 2`"),
    ("01-step", PEBBLES + KEEP + "n == (2 or 3)}", "only one of the values"),
    ("01-step", PEBBLES + KEEP + "n in (2, 3)}", "Dead cells with two neighbours"),
    ("01-step", "return step(cells)", "write it yourself, without `step`"),
    ("01-step", "from gridlib.life import step as s;;return s(cells)", "without `step`"),
    ("02-populations", "for _ in range(100):;;    yield len(cells);;    cells = step(cells)", "end after 100"),
    ("02-lifespan", "for n in range(limit):;;    cells = step(cells);;    if not cells:;;        return n + 1", "only when `cells` is empty"),
    ("07-swap-colors", "if board == 1:;;    return 2", "an answer for every entry"),
    ("07-point-name", NAME + "str(9 - row)", "change `9 - row` to `size - row`"),
    ("07-point-name", NAME + "(size - row)", "to `str(size - row)`"),
    ("07-adjacent", SIDES + "0 < p[0] < board.shape[0] and 0 <= p[1] < board.shape[1]}", "to `0 <= p[0]"),
    ("08-friends", "return {p for p in position.graph[point] if p == position[point]}", "a point with a colour"),
    ("09-asserts", "play(go.Position.from_diagram('.XO.'), 'C1', go.BLACK)", "Your test plays C1"),
    ("08-largest", "groups = groups(position, color)", "`groups` is used before"),
    ("08-largest", "return min(map(len, groups(position, color)), default=0)", "to `max(map(len"),
    ("08-my-groups", "return groups(position, color)", "without `groups`"),
    ("08-my-groups", "import networkx as n;;return n.connected_components(position.graph.subgraph(position.stones(color)))", "without `networkx`"),
    ("09-captured-by", "position[point] = color", "A position never changes"),
]  # fmt: skip

RIGHT = [
    ("01-shift", "return life.shift(cells, dx, dy)"),  # the task does not rule it out
    ("01-shift", "for x, y in cells:;;    yield [x + dx, y + dy]"),
    ("01-births", "print(cells);;return step(cells) - cells"),
    ("01-step", PEBBLES + RULE.replace("return", "step =") + ";;return step"),
    ("02-populations", "yield len(cells);;yield from populations(step(cells))"),
    ("02-populations", "return map(len, generations(cells))"),
    ("07-swap-colors", "return 2.0 * (board == 1) + (board == 2)"),
    ("07-point-name", "go = 'abcdefghjklmnopqrst';;return f'{go[point[1]]}{size - point[0]}'"),
    ("08-largest", "try:;;    return np.max([len(g) for g in groups(position, color)]);;except:;;    return 0"),
]  # fmt: skip


@pytest.fixture(autouse=True)
def undrawn_and_unhurried(monkeypatch):
    monkeypatch.setattr(pictures, "evidence", lambda *_: None)
    monkeypatch.setitem(diagnosis.QUICK, "seconds", 0.5)
    monkeypatch.setattr(diagnosis, "MAX_REPAIR_SECONDS", 30)


def definition(name, parameters, body):
    return "\n    ".join([f"def {name}({parameters}):", *body.split(";;")]) + "\n"


def answer(exercise_id, body):
    exercise = find(exercise_id)
    name = exercise.solution.__name__
    return (
        definition(name, ", ".join(exercise.parameters), body) + f"check({exercise_id!r}, {name})"
    )


@pytest.mark.parametrize("exercise_id, body, cause", WRONG)
def test_a_wrong_answer_gets_its_cause_in_the_first_line(cell, exercise_id, body, cause):
    output = cell(answer(exercise_id, body))
    assert output["status"] == "tried"
    assert cause in output["text"].splitlines()[0]


@pytest.mark.parametrize("exercise_id, body", RIGHT)
def test_an_unusual_right_answer_passes(cell, exercise_id, body):
    assert cell(answer(exercise_id, body))["status"] == "passed"


def test_with_no_known_cause_nothing_is_guessed(cell):
    first_lines = [
        cell(answer("07-point-name", body))["text"].splitlines()[0]
        for body in ["return str(point) + str(size)", "assert point == size"]
    ]
    assert first_lines == [
        "✗ Not yet. Your result differs from the expected one.",
        "✗ Not yet. Your code raised an error.",
    ]


def test_a_misspelt_def_is_named(cell):
    output = cell(definition("shfit", "c, a, b", "return c") + "check('01-shift', shift)")
    assert output["status"] == "tried"
    assert "defines `shfit`" in output["text"]


def test_a_right_answer_passes_beside_a_like_name(cell):
    cell(definition("shift", "c, a, b", "return life.shift(c, a, b)"))
    output = cell(definition("shift2", "c", "return c") + "check('01-shift', shift)")
    assert output["status"] == "passed"


def test_a_lesson_may_define_its_answer_twice(cell):
    cell(definition("step", "cells", "# a second version;;" + PEBBLES + RULE))
    cell("glider")
    assert cell("check('01-step', step)")["status"] == "tried"


def test_wrong_parameters_are_named(cell):
    output = cell(definition("shift", "cells", "return cells") + "check('01-shift', shift)")
    assert "`def shift(cells, dx, dy):`" in output["text"]


def test_a_slip_in_a_helper_is_found(cell):
    helper = definition("moved", "x, y, dx, dy", "return x + dx, y + dx")
    output = cell(helper + answer("01-shift", "return {moved(*c, dx, dy) for c in cells}"))
    assert "change `y + dx` to `y + dy` on line 2" in output["text"]


SURROUNDED = """
def surrounded(position, color):
    return {s for g in groups(position, color) if not liberties(position, g) for s in g}
check("09-surrounded", surrounded)
"""


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("...", "needs `liberties`, which has no code in it yet"),
        ("return nx.node_boundary(position.graph, group)", "passes with our `liberties` in place"),
    ],
)
def test_a_fault_in_an_earlier_stage_is_laid_at_its_door(cell, body, cause):
    cell(f"def liberties(position, group):\n    {body}")
    theirs, output = cell.names["liberties"], cell(SURROUNDED)
    assert cause in output["text"].splitlines()[0] and output["status"] == "tried"
    assert cell.names["liberties"] is theirs


def test_a_right_earlier_stage_is_not_blamed(cell):
    cell("def liberties(position, group):\n    return go.liberties(position, group)")
    assert "Turn your test round" in cell(SURROUNDED.replace("if not", "if"))["text"]


def test_trying_repairs_leaves_the_notebook_alone(cell):
    before = set(cell.names["glider"])
    cell(answer("01-shift", "old = glider;;" + NEW + "new.add((x, y * dx * dy));;return new"))
    assert cell.names["glider"] == before


@pytest.mark.parametrize(
    "code",
    [
        "my_step = step",
        "import functools\nmy_step = functools.partial(life.step)",
        "def helper(c):\n    return step(c)\nmy_step = lambda c: helper(c)",
    ],
)
def test_the_lessons_own_answer_is_tried_and_not_passed(cell, code):
    output = cell(code + "\ncheck('01-step', my_step)")
    assert output["status"] == "tried"
    assert "The results are right" in output["text"]


def test_a_learner_may_give_their_own_function_the_lessons_name(cell):
    own = definition("step", "cells", PEBBLES + RULE)
    assert cell(own + "check('01-step', step)")["status"] == "passed"
    assert cell("check('01-step', step)")["status"] == "passed"
