"""A slip in an exercise's own file is named, and is never blamed on the learner."""

import pytest

from gridlib.exercises import answers
from gridlib.exercises.judge import judge
from gridlib.exercises.kinds import Prediction, Write
from gridlib.exercises.lessons import lesson16


def size(cells):
    return len(cells)


FIELDS = {"id": "41-size", "title": "Size", "solution": size, "answer": answers.NUMBER, "hints": []}


def test_cases_that_are_not_tuples_of_arguments_are_the_exercises_fault():
    exercise = Write(**FIELDS, cases=lambda: [{(0, 0), (1, 1)}])
    sentence = judge(exercise, lambda cells: len(cells)).sentence
    assert "The fault is in the exercise" in sentence and "a tuple of arguments" in sentence


def test_a_model_solution_that_fails_is_quoted_with_its_own_error():
    sentence = judge(Write(**FIELDS, cases=lambda: [(7,)]), lambda cells: 1).sentence
    assert "has no len()" in sentence and "tuple" not in sentence and "Your code" not in sentence


def test_a_field_of_the_wrong_kind_is_named():
    with pytest.raises(TypeError, match="`cases` of 41-size must be a function"):
        Write(**FIELDS, cases=[(set(),)])
    with pytest.raises(TypeError, match="`hints` of 41-size must be a list"):
        Write(**FIELDS | {"hints": "Count."}, cases=list)
    with pytest.raises(TypeError, match="`answer` of 41-ask must be a function"):
        Prediction(id="41-ask", question="?", answer=1, reason="")
    with pytest.raises(TypeError, match="`also` of 41-ask must be a list"):
        Prediction(id="41-ask", question="?", answer=str, reason="", also="dies out")


def test_a_fault_that_fails_on_a_trial_edit_does_not_stop_the_check(hand_in, monkeypatch):
    monkeypatch.setattr(lesson16, "_read_node", answers.pair)  # which lets a frozenset through
    code = """
        def cylinder(rows, cols):
            graph = nx.grid_2d_graph(rows, cols)
            for row in range(rows):
                graph.add_edge((row, 0), (row, -1))
            return graph
    """
    assert "numbered -1" in hand_in("16-cylinder", code)["said"]
