import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from gridlib import go
from gridlib.exercises import check, guesses, predict, report
from gridlib.exercises.catalog import all_exercises, all_predictions

PREDICTIONS = all_predictions()
PEBBLES = PREDICTIONS["01-pebbles"]


def outside_the_fold(output):
    return output["text"] + re.sub("<details>.*</details>", "", output["html"], flags=re.S)


@pytest.mark.parametrize("guess", [..., None, "lots", [1, 2]])
def test_without_a_guess_the_answer_is_only_in_a_closed_fold(shown, guess):
    predict("01-pebbles", guess)
    assert "How many pebbles" in outside_the_fold(shown[0])
    assert not re.search("40|eight|<img", outside_the_fold(shown[0]))
    assert re.search("<details><summary.*40.*<img", shown[0]["html"])


@pytest.mark.parametrize("guess, words", [(40, "Well predicted"), (22, "You said `22`")])
def test_a_guess_gets_the_answer_and_no_mark(shown, guess, words):
    predict("01-pebbles", guess)
    assert words in shown[0]["text"] and "The answer is `40`" in shown[0]["text"]
    assert "<img" in shown[0]["html"] and "<details" not in shown[0]["html"]
    assert shown[0].keys() == {"text", "html"}


@pytest.mark.parametrize(
    "answer, rights, wrongs",
    [
        (40, [40.0, "40", " Forty. ", np.int8(40), "40 pebbles", [40]], [41, "forty-one"]),
        (1103, ["1,103"], ["1,104"]),
        (0.25, ["1/4", Fraction(1, 4), "25%"], [0.5]),
        (False, ["no", "No!", 0, "false"], [True, "yes"]),
        ("block", ["A block", "the BLOCK"], ["blinker"]),
        ({(0, 1), (2, 3)}, [[[2, 3], [0, 1]], np.array([[0, 1], [2, 3]]), "(0, 1), (2, 3)"], [[]]),
        ({(0, 1)}, [(0, 1), [(0, 1)]], [(1, 0)]),
        (set(), [[], {}, "none"], [[1]]),
        ({"B2", "C3"}, [("c3", "b2"), "B2, C3", "C3 and B2"], [["B2"]]),
        ([3, 4], [(3, 4), iter([3, 4]), "3, 4"], [[4, 3]]),
        (None, [None, "None"], [3]),
    ],
)
def test_any_spelling_of_a_guess_is_understood(answer, rights, wrongs):
    found = [guesses.is_right(PEBBLES, guess, answer) for guess in rights + wrongs]
    assert found == [True] * len(rights) + [False] * len(wrongs)


def test_a_guess_of_the_wrong_kind_is_asked_for_again_and_gives_nothing_away(shown):
    predict("01-row", 3)
    assert "Give a set of pairs" in shown[0]["text"]
    assert "(2, 0)" not in outside_the_fold(shown[0])


def test_a_lesson_can_widen_what_is_right():
    point = replace(PEBBLES, read=go.Position.empty(5).point)
    assert [guesses.is_right(point, g, "C2") for g in [(3, 2), "c2", "C3", "Z9"]] == [
        True,
        True,
        False,
        None,
    ]
    assert guesses.is_right(replace(PEBBLES, within=5), 45, 40)
    assert guesses.is_right(replace(PEBBLES, also=["dies out"]), "It dies out", "dies")


def test_a_guess_stays_text():
    asked = replace(PEBBLES, answer=lambda: "block", picture=None)
    assert "<i>" not in report.prediction(asked, "<i>")["text/html"]


def test_the_wrong_command_is_named():
    with pytest.raises(ValueError, match="Give it to predict"):
        check("01-pebbles", 40)
    with pytest.raises(ValueError, match="Give it to check"):
        predict("01-step", 40)


@pytest.mark.parametrize("name", PREDICTIONS)
def test_every_prediction_can_be_shown(name):
    assert name not in all_exercises()
    assert PREDICTIONS[name].reason not in report.prediction(PREDICTIONS[name], ...)["text/plain"]
