"""What all of a function's wrong results have in common, beside the right ones."""

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from gridlib import go

Pair = tuple[Any, Any]  # the learner's result and the right one, in standard form
NUMBERS = (int, float)
ORDINALS = ("first", "second", "third")


KINDS: list[tuple[Any, str]] = [
    (int | float | np.number, "a number"),
    (str, "text"),
    (tuple, "a tuple"),
    (list, "a list"),
    (set | frozenset, "a set"),
    (dict, "a dict"),
    (go.Position, "a position"),
]


def kind_of(value: Any) -> str:
    """Such as "a number", or else "". Things of two different kinds are never equal."""
    return next((words for kind, words in KINDS if isinstance(value, kind)), "")


def is_point(value: Any) -> bool:
    return isinstance(value, tuple) and [type(part) for part in value] == [int, int]


def _turned(value: Any) -> Any:
    """A pair, or each pair in a collection, the other way round."""
    if is_point(value):
        return value[::-1]
    return type(value)(map(_turned, value)) if isinstance(value, frozenset | tuple) else None


def _in_pieces(yours: frozenset[Any], right: frozenset[Any]) -> bool:
    """Whether these are groups, and the first are the second broken up."""
    if not all(isinstance(group, frozenset) for group in yours | right):
        return False
    inside = all(any(piece <= group for group in right) for piece in yours)
    return inside and all(yours) and set().union(*yours) == set().union(*right)


def _stones(position: go.Position) -> set[tuple[Any, int]]:
    return {(point, color) for color in (go.BLACK, go.WHITE) for point in position.stones(color)}


def _other_colors(position: go.Position) -> set[tuple[Any, int]]:
    return {(point, go.opponent(color)) for point, color in _stones(position)}


def _is_start_of(short: Any, long: Any) -> bool:
    return long[: len(short)] == short


def _is_part_of(some: Any, more: Any) -> bool:
    return Counter(some) < Counter(more)


# For results of these types: how yours stands to the right one, and what to say if it always does.
ERROR_PATTERNS: list[tuple[tuple[type, ...], Callable[[Any, Any], bool], str]] = [
    ((frozenset, tuple), lambda yours, right: _turned(yours) == right,
     "The two numbers in each pair are the wrong way round."),
    ((frozenset,), operator.gt, "Nothing is missing, but too much gets in. Is a test too loose?"),
    ((frozenset,), operator.lt, "All that you find is right, but some is missing. Is a test too "
     "strict, or does a loop stop too soon?"),
    ((frozenset,), _in_pieces, "Every point is found, but a group is in pieces. Does the spreading "
     "go on from each point that it reaches?"),
    ((frozenset,), lambda yours, right: _in_pieces(right, yours), "Every point is found, but "
     "separate groups are joined together."),
    ((bool,), operator.gt, "Every wrong answer of yours is a `True`. Is a condition missing?"),
    ((bool,), operator.lt, "Every wrong answer of yours is a `False`. Is a test too strict?"),
    (NUMBERS, lambda yours, right: yours == -right, "Every wrong number has the right size, but "
     "the wrong sign."),
    (NUMBERS, lambda yours, right: yours == right + 1, "Every wrong number is one too high."),
    (NUMBERS, lambda yours, right: yours == right - 1, "Every wrong number is one too low."),
    (NUMBERS, lambda yours, right: yours == right * 2, "Every wrong number is twice what it should "
     "be. Is each thing counted twice?"),
    (NUMBERS, operator.gt, "Every wrong number is too high."),
    (NUMBERS, operator.lt, "Every wrong number is too low."),
    ((str,), lambda yours, right: "".join(yours.split()) == "".join(right.split()), "Your text "
     "differs only in its spaces or line breaks."),
    ((tuple, str), lambda yours, right: yours[::-1] == right, "Your result is back to front."),
    ((tuple,), lambda yours, right: Counter(yours) == Counter(right), "You have the right items, "
     "but in the wrong order."),
    ((tuple, str), _is_start_of, "Your result begins rightly, but stops too soon."),
    ((tuple, str), lambda yours, right: _is_start_of(right, yours), "Your result begins rightly, "
     "but goes on too long."),
    ((tuple,), lambda yours, right: len(right) > 2 and _is_start_of(right[1:], yours),
     "The first item is missing, so each of the others comes one place too early."),
    ((tuple,), _is_part_of, "All that you find is right, but some is missing."),
    ((tuple,), lambda yours, right: _is_part_of(right, yours), "Nothing is missing, but too much "
     "gets in."),
    ((dict,), lambda yours, right: yours.items() > right.items(), "Nothing is missing, but there "
     "are keys that do not belong."),
    ((dict,), lambda yours, right: yours.items() < right.items(), "All that you have is right, but "
     "some keys are missing."),
    ((dict,), lambda yours, right: list(yours.values()) == list(right.values()), "Your values are "
     "right, but they are under the wrong keys."),
    ((go.Position,), lambda yours, right: _other_colors(yours) == _stones(right) != set(),
     "Black and White have changed places."),
    ((go.Position,), lambda yours, right: _stones(yours) > _stones(right), "Your board has stones "
     "that should not be on it."),
    ((go.Position,), lambda yours, right: _stones(yours) < _stones(right), "Your board lacks "
     "stones that should be on it."),
]  # fmt: skip


def _shape(value: Any) -> Any:
    value = value.position if isinstance(value, go.Game) else value
    return value.shape if isinstance(value, go.Position | np.ndarray) else None


def _numbers(value: Any) -> list[int]:
    if isinstance(value, set | frozenset | tuple | list):
        return [number for item in value for number in _numbers(item)]
    return [value] if type(value) is int else []


# What may be special about an argument, to follow "only when `name`".
SPECIAL_ARGUMENTS: list[tuple[Callable[[Any], bool], str]] = [
    (lambda value: isinstance(value, set | list | dict | str) and not value, "is empty"),
    (lambda value: len(set(_shape(value) or ())) == 2, "is not square"),
    (lambda value: isinstance(value, go.Game) and value.to_play == go.WHITE, "has White to play"),
    (lambda value: type(value) is int and value == 0, "is 0"),
    (lambda value: type(value) is int and value < 0, "is negative"),
    (lambda value: any(n < 0 for n in _numbers(value)), "has a negative number in it"),
    (lambda value: isinstance(value, set) and any(n > 99 for n in _numbers(value)), "is far away"),
    (lambda value: isinstance(value, set | list) and len(value) > 1, "has more than one item"),
]


def _is_off(point: Any, board: Any) -> bool:
    shape = _shape(board)
    if not is_point(point) or not isinstance(board, go.Position | np.ndarray) or not shape:
        return False
    return not all(0 <= index < size for index, size in zip(point, shape))


def _color(point: Any, board: Any) -> int | None:
    return board[point] if isinstance(board, go.Position) and point in board.graph else None


# What an item that is extra, or missing, may be to an argument.
ODD_ITEMS: list[tuple[Callable[[Any, Any], bool], str]] = [
    (lambda item, value: is_point(value) and item == value, "`{}` itself"),
    (_is_off, "points that are off the board"),
    (lambda item, value: isinstance(value, set | frozenset) and item in value, "what is in `{}`"),
    (lambda item, value: _color(item, value) == go.EMPTY, "empty points"),
    (lambda item, value: bool(_color(item, value)), "points that have a stone on them"),
]


def error_pattern(pairs: list[Pair]) -> str:
    """How every one of these wrong results stands to the right one, or ""."""
    pairs = [(_unlisted(yours), _unlisted(right)) for yours, right in pairs]
    if all(yours is None for yours, _ in pairs):
        return "Every wrong answer of yours is a `None`, where there was something to find."
    if all(yours in (frozenset(), (), {}) for yours, _ in pairs):
        return "Where there is something to find, you find nothing. Is a test never true?"
    if all(right is None for _, right in pairs):
        return "You give an answer in cases where there is none, and `None` is expected."
    mine, theirs = ({kind_of(pair[side]) for pair in pairs} for side in (0, 1))
    if {*mine, *theirs} == {"a number", "text"} and mine.isdisjoint(theirs):
        return f"Your result is {min(mine)}, but it should be {min(theirs)}."
    if all(_are((tuple, frozenset), pair) for pair in pairs):
        mine, theirs = ({kind_of(item) for pair in pairs for item in pair[i]} for i in (0, 1))
        if len(mine) == len(theirs) == 1 and mine != theirs and "" not in mine | theirs:
            return f"Each item of your result is {min(mine)}, but it should be {min(theirs)}."
    for kinds, holds, sentence in ERROR_PATTERNS:
        if all(_are(kinds, pair) and _holds(holds, pair) for pair in pairs):
            return sentence
    return next(_pattern_of_parts(pairs), "")


def with_argument(name: str, values: list[Any], pairs: list[Pair]) -> str:
    """What the extra or the missing items of these wrong sets have to do with an argument."""
    if not all(_are((frozenset,), pair) and pair[0] for pair in pairs) or len(pairs) < 3:
        return ""
    extra = [yours - right for yours, right in pairs]
    missing = [right - yours for yours, right in pairs]
    if any(extra) and any(missing):
        return ""
    items = extra if any(extra) else missing
    agreed = [yours & right for yours, right in pairs]
    for holds, words in ODD_ITEMS:
        odd, usual = (
            [holds(item, value) for some, value in zip(sets, values) for item in some]
            for sets in (items, agreed)
        )
        if all(odd) and (usual or holds is _is_off) and sum(usual) <= len(usual) / 2:
            kind = words.format(name)
            return f"You wrongly let in {kind}." if any(extra) else f"You wrongly leave out {kind}."
    return ""


def only_when(name: str, wrong: list[Any], right: list[Any]) -> str:
    """What sets apart the values of one argument on which a function goes wrong, or ""."""
    for is_special, words in SPECIAL_ARGUMENTS:
        also_special = sum(map(is_special, right))
        # How likely is it that the wrong cases would all be special ones, by chance alone?
        special, total = len(wrong) + also_special, len(wrong) + len(right)
        chance = math.comb(special, len(wrong)) / math.comb(total, len(wrong))
        if all(map(is_special, wrong)) and also_special <= len(wrong) / 2 and chance < 0.07:
            return f"Your function goes wrong only when `{name}` {words}."
    return ""


def _pattern_of_parts(pairs: list[Pair]) -> Iterator[str]:
    """Look inside results that are made of the same parts as the right ones."""
    if all(_are((dict,), pair) and pair[0].keys() == pair[1].keys() for pair in pairs):
        values = [(yours[key], right[key]) for yours, right in pairs for key in right]
        yield f"Your keys are right, but not their values. {_of_wrong(values)}".strip()
    if not all(_are((tuple,), pair) and len(pair[0]) == len(pair[1]) for pair in pairs):
        return
    places = {place for pair in pairs for place, (a, b) in enumerate(zip(*pair)) if a != b}
    parts = [both for pair in pairs for both in zip(*pair)]
    if {len(right) for _, right in pairs} in ({2}, {3}):
        place = min(places)
        inside = _of_wrong([(yours[place], right[place]) for yours, right in pairs])
        if len(places) == 1:
            yield f"Only the {ORDINALS[place]} part of your result is wrong. {inside}".strip()
        elif inside:
            yield inside
    elif inside := _of_wrong(parts):
        yield inside


def _unlisted(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _of_wrong(pairs: list[Pair]) -> str:
    return error_pattern([(yours, right) for yours, right in pairs if yours != right])


def _are(kinds: tuple[type, ...], pair: Pair) -> bool:
    is_alike = kinds is NUMBERS or type(pair[0]) is type(pair[1])
    return is_alike and type(pair[0]) in kinds and type(pair[1]) in kinds


def _holds(relation: Callable[[Any, Any], bool], pair: Pair) -> bool:
    try:
        return relation(*pair)
    except TypeError:  # items that cannot be counted, such as dicts
        return False
