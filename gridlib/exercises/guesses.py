"""Compare a guess with a prediction's answer, however the guess is spelt."""

import ast
import contextlib
import re
from fractions import Fraction
from typing import Any

from gridlib import life
from gridlib.exercises.answers import as_text, plain
from gridlib.exercises.kinds import Prediction

NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen"
NUMBERS += " fourteen fifteen sixteen seventeen eighteen nineteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
WORDS = {word: n for n, word in enumerate(NUMBERS.split())}
WORDS |= {word: 10 * n for n, word in enumerate(TENS.split(), 2)}
WORDS |= {"yes": 1, "y": 1, "true": 1, "no": 0, "n": 0, "false": 0}


def is_right(asked: Prediction, guess: Any, answer: Any) -> bool | None:
    """Whether the guess is right, or None if it is not the kind of thing that was asked for."""
    read = asked.read or (lambda value: value)
    rights = [_standard(read(right)) for right in [answer, *asked.also]]
    try:
        guess = _standard(read(guess))
    except (TypeError, ValueError):
        return None
    if guess is None and not rights[0]:  # "none", for 0 or an empty collection
        return True
    if guess in rights or (guess,) in rights or guess in [(right,) for right in rights]:
        return True
    if isinstance(rights[0], int | float):
        if not isinstance(guess, int | float):
            return None
        is_yes_or_no = isinstance(rights[0], bool)
        return (
            None if is_yes_or_no and guess not in (0, 1) else abs(guess - rights[0]) <= asked.within
        )
    if isinstance(rights[0], frozenset):
        if isinstance(guess, str):
            guess = tuple(map(_standard, re.split(r"(?:,| and | )+", guess)))
        readings = [frozenset([guess])]  # a single item needs no brackets round it
        if isinstance(guess, tuple | frozenset):
            readings.append(frozenset(guess))
        if rights[0] in readings:
            return True
        return False if any(_is_like(one, rights[0]) for one in readings) else None
    return False if guess is not None and any(_is_like(guess, one) for one in rights) else None


def _is_like(guess: Any, right: Any) -> bool:
    """Whether a guess is the same kind of thing as the answer, inside too."""
    if isinstance(right, tuple | frozenset):
        if not isinstance(guess, tuple | frozenset):
            return False
        return not right or all(any(_is_like(one, other) for other in right) for one in guess)
    kinds = int | float if isinstance(right, int | float) else type(right)
    return right is None or isinstance(guess, kinds)


def wanted(answer: Any) -> str:
    """The kind of guess that is asked for, which gives nothing away."""
    match plain(answer):
        case bool():
            return "`True` or `False`"
        case int() | float():
            return "a number"
        case str():
            return "text in quotes"
        case frozenset() as items if items and all(isinstance(one, tuple) for one in items):
            return "a set of pairs"
        case frozenset():
            return "a set"
        case tuple():
            return "several values in round brackets, with commas between them"
    return "a Python value"


def in_words(value: Any) -> str:
    """A guess or an answer as part of a sentence."""
    if isinstance(plain(value), bool):
        return "yes" if value else "no"
    return value[:300].rstrip(".") if isinstance(value, str) else f"`{as_text(value)}`"


def _standard(value: Any) -> Any:
    """One form for 40, 40.0, "40" and "Forty", and for "The block" and "block"."""
    value = plain(value.cells if isinstance(value, life.Pattern) else value)
    if isinstance(value, dict):
        return frozenset(map(_standard, value.items()))
    if isinstance(value, tuple | frozenset):
        return type(value)(map(_standard, value))
    if not isinstance(value, str):
        return value
    text = re.sub(r"^(a|an|the|it) ", "", " ".join(value.lower().rstrip(" .!\n").split()))
    if text in ("none", "nothing"):
        return None
    words = re.split("[ -]", text)
    if all(word in WORDS for word in words):
        return sum(WORDS[word] for word in words)
    if number := re.fullmatch(r"(-?[\d./]+) ?(%?)( [a-z]+)?", re.sub(r",(?=\d{3})", "", text)):
        with contextlib.suppress(ValueError, ZeroDivisionError):
            return plain(Fraction(number[1]) / (100 if number[2] else 1))
    with contextlib.suppress(ValueError, SyntaxError, TypeError):
        return _standard(ast.literal_eval(value.strip()))
    return text
