"""What the checker says to beginners' answers, typed into the lessons' own cells."""

import html
import re
from pathlib import Path

import pytest

from gridlib.exercises import check
from tests.exercises.pretend import read_attempts

FILES = sorted(Path(__file__).parent.glob("beginners*.txt"))
ATTEMPTS = [attempt for file in FILES for attempt in read_attempts(file)]

RULE = """
def step(cells):
    counts = Counter(other for cell in cells for other in neighbors(cell))
    return {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in cells)}
"""
RIGHT_SHIFT = """
def shift(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}
"""
SURROUNDED = """
def surrounded(position, color):
    groups = go.groups(position, color)
    return {stone for group in groups if not liberties(position, group) for stone in group}
"""


def last_hint(verdict):
    *_, hint = re.findall(r"Hint \d of \d</summary><p[^>]*>(.*?)</p>", verdict["html"])
    return html.unescape(re.sub("</?code>", "`", hint))


@pytest.mark.parametrize("attempt", ATTEMPTS, ids=lambda one: f"{one.exercise} {one.expected}")
def test_a_right_answer_passes_and_a_wrong_one_gets_its_cause_but_not_the_edit(hand_in, attempt):
    verdict = hand_in(attempt.exercise, attempt.code)
    if attempt.expected == "passed":
        assert verdict["status"] == "passed", verdict["said"]
    else:
        assert verdict["status"] == "tried"
        assert attempt.expected in verdict["said"]
        assert "passes if you" not in verdict["text"]


def test_the_edit_is_the_last_hint(hand_in):
    verdict = hand_in("01-shift", RIGHT_SHIFT.replace("y + dy", "dy - y"))
    assert (
        last_hint(verdict) == "Your function passes if you change `dy - y` to `dy + y` on line 2."
    )
    assert "dy + y" not in verdict["text"] + verdict["html"].partition("<details>")[0]


@pytest.mark.parametrize(
    "test, old, new",
    [
        ("n in (2, 3, 4) if cell in cells else n == 3", "n in (2, 3, 4)", "n in (2, 3)"),
        ("n in (2, 3) if cell in cells else n in (3, 6)", "n in (3, 6)", "n == 3"),
        ("n in [2, 3] if cell in cells else n == 3 or n == 8", "n == 3 or n == 8", "n == 3"),
    ],
)
def test_a_value_that_does_not_belong_is_taken_out_and_not_disguised(hand_in, test, old, new):
    code = RULE.replace("step", "my_step").replace(
        "n == 3 or (n == 2 and cell in cells)", f"({test})"
    )
    assert f"change `{old}` to `{new}`" in last_hint(hand_in("01-step", code))


def test_moving_a_line_out_of_an_else_takes_the_else_too(hand_in):
    code = """
        def first_repeat(history):
            for i in range(1, len(history)):
                if history[i] in history[:i] and history[i] != history[i - 1]:
                    return i
                else:
                    return None
    """
    assert last_hint(hand_in("10-first-repeat", code)).endswith(
        "move `return None` to after the block that begins on line 2, and take out the `else:`."
    )


@pytest.mark.parametrize(
    "call, cause",
    [
        ("play(history, point, color)", "`history` is a whole list"),
        ("play(point, history, color)", "`play` cannot use what line 2 gives it"),
    ],
)
def test_an_error_inside_the_lessons_function_is_laid_at_the_learners_line(hand_in, call, cause):
    code = f"""
        def superko_play(history, point, color):
            after, captured = {call}
            if after in history:
                raise go.IllegalMove("That repeats.")
            return after, captured
    """
    verdict = hand_in("10-superko", code)
    assert cause in verdict["said"]
    assert f"In superko_play, line 2:  after, captured = {call}" in verdict["text"]
    assert "In play" not in verdict["text"]


def test_a_split_dict_is_suspected_even_where_no_one_edit_is_enough(hand_in):
    code = """
        def dame(position):
            black, white = territories(position)
            return {point for point in black if point in white}
    """
    said = hand_in("11-dame", code)["said"]
    assert "If it gives a dict, the names get only its keys." in said and "range" not in said


@pytest.mark.parametrize(
    "body, words",
    [
        ("return len(before + after) % 3", "Your result differs from the expected one."),
        ("assert before == after", "Your code raised an error."),
    ],
)
def test_with_no_known_cause_nothing_is_guessed(hand_in, body, words):
    verdict = hand_in("00-changes", f"def count_changes(before, after):\n    {body}")
    assert verdict["said"] == f"✗ Not yet. {words}"


@pytest.mark.parametrize("older", ["def shift(cells, dx, dy):\n    ...\n", RIGHT_SHIFT])
@pytest.mark.parametrize("name", ["shfit", "Shift", "shifts"])
def test_a_misspelt_def_is_named_whatever_is_left_from_before(hand_in, older, name):
    verdict = hand_in("01-shift", f"{older}# %%\n{RIGHT_SHIFT.replace('shift', name)}")
    assert verdict["status"] == "tried"
    assert f"defines `{name}`, but `check` was given `shift`" in verdict["said"]


def test_a_misspelt_variable_is_named(hand_in):
    code = """
        three = {(3, 1), (0, 2), (1, 2)}
        # %%
        thre = {(3, 1)}
        check("01-three-cells", three)
    """
    assert "defines `thre`" in hand_in("01-three-cells", code)["said"]


@pytest.mark.parametrize(
    "code",
    [
        f"{RIGHT_SHIFT}# %%\ndef shift2(cells):\n    return cells",
        f"{RIGHT_SHIFT}\ndef shifts(cells):\n    return cells",
    ],
)
def test_a_right_answer_passes_beside_a_like_name(hand_in, code):
    assert hand_in("01-shift", code)["status"] == "passed"


def test_wrong_parameters_are_named(hand_in):
    verdict = hand_in("01-shift", "def shift(cells):\n    return cells")
    assert "`def shift(cells, dx, dy):`" in verdict["said"]


def test_a_slip_in_a_helper_is_found(hand_in):
    code = """
        def moved(x, y, dx, dy):
            return x + dx, y + dx

        def shift(cells, dx, dy):
            return {moved(*cell, dx, dy) for cell in cells}
    """
    assert "change `y + dx` to `y + dy` on line 2" in last_hint(hand_in("01-shift", code))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("...", "needs `liberties`, which has no code in it yet"),
        ("return nx.node_boundary(position.graph, group)", "`liberties`, which does not pass"),
    ],
)
def test_a_fault_in_an_earlier_stage_is_laid_at_its_door(hand_in, body, cause):
    code = f"def liberties(position, group):\n    {body}\n# %%\n{SURROUNDED}"
    assert cause in hand_in("09-surrounded", code)["said"]


def test_a_right_earlier_stage_is_not_blamed(hand_in):
    said = hand_in("09-surrounded", SURROUNDED.replace("if not", "if"))["said"]
    assert "do have a liberty" in said and "does not pass" not in said


@pytest.mark.parametrize(
    "code",
    [
        "my_step = step",
        "my_step = life.step",
        "import functools\nmy_step = functools.partial(life.step)",
        "def helper(cells):\n    return step(cells)\nmy_step = lambda cells: helper(cells)",
        "def my_step(cells):\n    return getattr(life, 'st' + 'ep')(cells)",
        "def my_step(cells):\n    return life.advance(cells, 1)",
        "def my_step(cells):\n    return life.step(cells) if cells else set()",
        "def my_step(cells):\n    return (cell for cell in life.step(cells))",
    ],
)
def test_our_own_version_does_not_pass_however_it_is_reached(hand_in, code):
    verdict = hand_in("01-step", code)
    assert verdict["status"] == "tried"
    assert "The task is to write it yourself" in verdict["said"]


@pytest.mark.parametrize(
    "code",
    [
        f"{RULE}my_step = step",
        f"{RULE.replace('counts', 'pebbles')}# %%\nmy_step = lambda cells: step(cells)",
        f"{RULE}def my_step(cells):\n    return life.step(cells) if False else step(cells)",
    ],
)
def test_a_learners_own_function_may_have_the_name_of_ours(hand_in, code):
    assert hand_in("01-step", code)["status"] == "passed"


@pytest.mark.parametrize(
    "borrowing",
    [
        "from gridlib.exercises.lessons.lesson09 import liberties",
        "from gridlib.exercises.lessons import lesson09\n"
        "liberties = lambda *given: lesson09.liberties(*given)",
    ],
)
def test_an_imported_stage_works_and_counts_as_a_solution_shown(hand_in, borrowing):
    later = hand_in("09-surrounded", f"{borrowing}\n# %%\n{SURROUNDED}")
    assert (later["status"], later["solution_shown"]) == ("passed", False)
    assert later["solutions_used"] == ["09-liberties"]
    itself = hand_in("09-liberties", borrowing)
    assert (itself["status"], itself["solution_shown"]) == ("tried", True)


@pytest.mark.parametrize("number", ["-10**400", "10**5000", "1e300", "float('inf')", "10**12"])
def test_an_enormous_coordinate_gets_a_drawn_verdict_or_one_in_words(shown, number):
    cell = (eval(number), 0)
    check("01-shift", lambda cells, dx, dy: {cell})
    check("01-three-cells", {cell})
    check("01-still-life", {cell})
    check("08-friends", lambda position, point: {cell})
    check("00-walk", lambda square, steps, size: cell[0])
    assert [output["status"] for output in shown] == ["tried"] * 5
