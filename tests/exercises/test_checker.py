import sys
import threading
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import partial

import networkx as nx
import numpy as np
import pytest

from gridlib import go, learner, life
from gridlib.exercises import answers, check, hint, report, solution, source
from gridlib.exercises.calling import Result
from gridlib.exercises.catalog import find
from gridlib.exercises.judge import judge


def dots(cells):
    """Still to do."""
    ...


def passes(cells):
    pass


@pytest.mark.parametrize("stub", [dots, passes, lambda cells: ..., ...])
def test_an_untouched_stub_is_not_started(shown, stub):
    check("01-step", stub)
    assert (shown[0]["exercise"], shown[0]["status"]) == ("01-step", "not started")


@pytest.mark.parametrize(
    "container",
    [set, frozenset, list, iter, Counter, lambda cells: np.array(list(cells)), life.Pattern],
)
def test_any_container_passes(shown, container):
    check("01-births", lambda cells: container(life.step(cells) - cells))
    assert shown[0]["status"] == "passed"


def test_a_wrong_answer_gets_the_smallest_case_drawn(shown):
    check("01-step", lambda cells: life.step(cells) if len(cells) != 3 else {(9, 9)})
    assert shown[0]["status"] == "tried"
    assert "cells: {(0, 0), (1, 0), (2, 0)}" in shown[0]["text"]
    assert "expected: {(1, -1), (1, 0), (1, 1)}" in shown[0]["text"]
    assert '<img alt="Side by side' in shown[0]["html"]


def test_a_known_mistake_is_recognized_however_it_is_written(shown):
    def groups(position, color):
        def spread(point):
            near = {p for p in position.stones(color) if point in [p, *life.neighbors(p)]}
            return near

        found = []
        for stone in position.stones(color):
            touching = [group for group in found if group & spread(stone)]
            found = [group for group in found if group not in touching]
            found.append({stone}.union(*touching))
        return found

    check("08-my-groups", groups)
    assert "Diagonal stones are joined" in shown[0]["text"]


def test_a_changed_argument_is_named_even_when_the_result_is_right(shown):
    def step(cells):
        after = life.step(cells)
        cells.clear()
        return after

    check("01-step", step)
    assert "changed `cells`" in shown[0]["text"]


def test_an_exception_shows_the_learners_line_and_what_was_printed(shown):
    def groups(position, color):
        print("<b>looking</b>")
        return go.group_at(position, (40, 40))

    check("08-my-groups", groups)
    assert "return go.group_at(position, (40, 40))" in shown[0]["text"]
    assert "&lt;b&gt;looking" in shown[0]["html"]


def test_a_missing_return_is_named(shown):
    def step(cells):
        life.step(cells)

    check("01-step", step)
    assert "works out a value, and then throws it away" in shown[0]["text"]


def test_an_endless_loop_is_stopped_and_named(shown, monkeypatch):
    def step(cells):
        while True:
            try:
                print(len(cells))
            except Exception:
                continue

    monkeypatch.setattr(learner, "run", partial(learner.run, seconds=0.2))
    check("01-step", step)
    assert "still running after" in shown[0]["text"]
    assert len(shown[0]["text"]) < 3000


def test_an_endless_generator_is_stopped(shown):
    check("01-step", lambda cells: iter(lambda: (0, 0), None))
    assert "never to end" in shown[0]["text"]


def test_a_result_handed_in_for_a_function_is_explained(shown):
    check("01-step", life.step({(0, 0)}))
    assert "the function itself" in shown[0]["text"]


def test_what_the_task_rules_out_does_not_pass(shown):
    def by_networkx(position, color):
        return [go.group_at(position, min(group)) for group in go.groups(position, color)]

    def with_a_list_called_groups(position, color):
        groups = find("08-my-groups").also_right[0](position, color)
        return groups

    check("01-step", lambda cells: life.step(cells))
    check("08-my-groups", by_networkx)
    check("08-my-groups", with_a_list_called_groups)
    assert [output["status"] for output in shown] == ["tried", "tried", "passed"]
    assert "without `step`" in shown[0]["text"]


glider = life.pattern("glider").cells


def test_a_lessons_variable_used_for_an_argument_is_named(shown):
    check("01-shift", lambda cells, dx, dy: {(x + dx, y + dy) for x, y in glider})
    check("01-shift", lambda cells, dx, dy: life.shift(cells, dx, len(life.OFFSETS)))
    assert "reads `glider`" in shown[0]["text"]
    assert "reads" not in shown[1]["text"]


def test_points_may_be_given_by_name(shown):
    def groups(position, point, color):
        joined = find("08-joined-by").also_right[0](position, point, color)
        return [map(position.name, group) for group in joined]

    def moves(position, color):
        return map(position.name, find("09-capturing-moves").also_right[0](position, color))

    check("08-joined-by", groups)
    check("09-capturing-moves", moves)
    check("09-capturing-moves", lambda position, color: ["Z9"])
    assert [output["status"] for output in shown] == ["passed", "passed", "tried"]
    assert "not a point of this board" in shown[2]["text"]


@pytest.mark.parametrize("number", [Fraction(1, 7), Decimal(1) / 7, np.float64(1) / 7])
def test_any_kind_of_number_will_do(number):
    assert answers.NUMBER.read(number) == answers.NUMBER.read(1 / 7)


def test_groups_are_shown_as_the_list_that_the_task_asks_for(shown):
    check("08-my-groups", lambda position, color: [])
    assert "expected: [{(1, 1)}]" in shown[0]["text"]
    assert "yours: []" in shown[0]["text"]


def test_a_failing_point_is_also_named_as_on_the_picture(shown):
    check("09-captured-by", lambda position, point, color: {point})
    assert "point: (0, 0), which is A3" in shown[0]["text"]


def test_a_position_on_any_graph_is_written_with_its_stones():
    position = go.Position.empty(nx.cycle_graph(4)).with_stones({0: go.BLACK, 2: go.WHITE})
    assert answers.as_text(position) == "4 points, 4 lines; Black {0}; White {2}"


def test_hints_come_one_at_a_time(shown):
    for _ in range(4):
        hint("01-step")
    assert [output["text"].count("Hint ") for output in shown] == [1, 2, 3, 3]
    assert 'solution("01-step")' in shown[2]["text"]


def test_showing_the_solution_is_recorded(shown):
    check("01-step", life.step)
    solution("01-step")
    check("01-step", life.step)
    assert [output["solution_shown"] for output in shown] == [False, True, True]
    assert "def my_step(cells):" in shown[1]["text"]


def test_a_misspelt_id_suggests_the_nearest():
    with pytest.raises(ValueError, match="`01-births`"):
        find("01-birth")


def test_a_solution_loses_its_annotations_and_keeps_its_comments():
    def half(size: int, by: float = 2) -> float:
        result: float = size / by  # ½ by default
        return result

    assert source.plain(half).splitlines()[:2] == [
        "def half(size, by=2):",
        "    result = size / by  # ½ by default",
    ]


def test_a_history_is_drawn_position_by_position(shown):
    check("10-first-repeat", lambda history: 0)
    assert "[2] " in shown[0]["html"].partition("<img")[2]


def test_a_right_answer_passes_and_a_wrong_one_is_explained_anywhere(shown, anywhere):
    def shift(cells, dx, dy):
        return {(x + dx, y + dx) for x, y in cells}

    check("01-shift", lambda cells, dx, dy: {(x + dx, y + dy) for x, y in cells})
    check("01-shift", shift)
    assert shown[0]["status"] == "passed"
    assert "never uses its parameter `dy`" in shown[1]["text"]


@pytest.mark.skipif(sys.platform == "darwin", reason="there, busy threads share the time equally")
def test_another_threads_time_is_not_charged(shown, monkeypatch):
    def count_live(rows):
        if rows == ["O."]:
            done.wait(0.6)  # twice the limit, all of it the other thread's
        return "".join(rows).count("O")

    def spin():
        while not done.is_set():
            pass

    monkeypatch.setattr(learner, "run", partial(learner.run, seconds=0.3))
    done = threading.Event()
    threading.Thread(target=spin).start()
    try:
        check("00-count-bug", count_live)
    finally:
        done.set()
    assert shown[0]["status"] == "passed"


@pytest.mark.parametrize("answer", [..., lambda cells: cells])
def test_hints_are_folded_one_inside_another(shown, answer):
    check("01-step", answer)
    folds = shown[0]["html"][shown[0]["html"].index("<details>") :]
    assert folds.partition("</details>")[0].count("<details><summary") == 4
    assert "First count" in folds and "First count" not in shown[0]["text"]


def test_a_game_is_shown_with_its_last_moves():
    game = go.Game(3)
    for move in "A1", go.PASS, "B2":
        game.play(move)
    exercise, result = find("12-can-capture"), Result(True)
    text = report.case_text(exercise, {"game": game, "stone": (2, 0)}, result, result)
    assert "White to play, after A1 pass B2" in text and "(2, 0), which is A1" in text


def test_dollar_signs_in_a_verdict_are_no_formula(shown):
    check("00-first-check", "$1 and $2")
    assert shown[0]["html"].startswith('<div class="mathjax_ignore"')


def test_no_fold_holds_the_solution_which_would_go_unrecorded(shown):
    check("01-shift", life.shift)
    assert "solution(&quot;01-shift&quot;)" in shown[0]["html"]
    assert "def shift" not in shown[0]["html"]


@pytest.mark.parametrize("kind, value", [(int, 3), (str, "o"), (object, None)])
def test_a_value_that_is_equal_to_anything_does_not_pass(shown, kind, value):
    agreeable = type("Agreeable", (kind,), {"__eq__": lambda *_: True})
    result = agreeable() if value is None else agreeable(value)
    check("00-count-bug", lambda rows: result)
    check("00-middle-bug", lambda row: result)
    assert [output["status"] for output in shown] == ["tried", "tried"]


def test_none_is_an_attempt(shown):
    check("00-first-check", None)
    assert shown[0]["status"] == "tried"


def test_what_is_drawn_does_not_depend_on_the_parameters_names():
    def renamed(a, b, c):
        return set()

    exercise = replace(find("09-captured-by"), solution=renamed, mistakes=[])
    text = report.verdict(exercise, judge(exercise, lambda *_: {(0, 0)}))["text/plain"]
    assert "b: (0, 0), which is A3" in text and "c: 1 (Black)" in text
