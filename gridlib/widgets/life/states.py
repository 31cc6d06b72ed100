"""Cells with states, on a board: their looks, how they pass on, and how a file holds them."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from gridlib import life
from gridlib.draw.life.states import LOOKS, Look, State, States, as_states, choose_looks
from gridlib.draw.life.window import as_cells
from gridlib.life import Cell, Cells, Edges

Looks: TypeAlias = Mapping[State, Look]

LETTERS = "ABCDEFGH"  # in a file, one for each look
COMMENT = re.compile(r"gridlib (states|cells) (.*)")


def cells_or_states(given: Any) -> Cells | States:
    """A new dict of states if `given` names any, or else a new set of cells."""
    has_states = isinstance(given, Mapping) and any(state is not None for state in given.values())
    return as_states(given) if has_states else as_cells(given)


def more_looks(looks: Looks, states: Iterable[State]) -> Looks:
    """A look for each of the states too. Past eight, the looks that are not in use make room."""
    states = dict.fromkeys(states).keys()
    if states <= looks.keys():
        return looks
    for state in states:
        try:
            json.dumps(state)
        except TypeError:
            raise TypeError(
                f"On a board, a state is a number or a word, not {state!r:.40}."
            ) from None
    if len(states | looks.keys()) > len(LOOKS):
        looks = {state: look for state, look in looks.items() if state in states}
    chosen = choose_looks(states, looks)
    # Numbers go in order. Words stay as they came, so that a new one moves nobody's button.
    order = sorted([*looks, *states], key=lambda s: s if isinstance(s, int | float) else math.inf)
    return {state: chosen[state] for state in order}


def inherited(states: States, live: Iterable[Cell], edges: Edges | None, looks: Looks) -> States:
    """A survivor keeps its state, and a newborn takes the commonest among its neighbours."""

    def commonest(cell: Cell) -> State:
        around = edges.confine(life.neighbors(cell)) if edges else life.neighbors(cell)
        totals = Counter(states.get(neighbor) for neighbor in around)
        return max(looks, key=totals.__getitem__)

    return {cell: states.get(cell) or commonest(cell) for cell in live}


def in_reading_order(cells: Iterable[Cell]) -> list[Cell]:
    return sorted(cells, key=lambda cell: cell[::-1])


def as_comments(states: States | None, looks: Looks) -> tuple[str, ...]:
    """Comments that give each live cell's state, so the file still opens in any Life program.

    >>> as_comments({(0, 0): "red", (1, 0): "on"}, choose_looks(["on", "red"]))
    ('gridlib states {"A": "on", "E": "red"}', 'gridlib cells EA')
    """
    if states is None:
        return ()
    letters = {state: LETTERS[LOOKS.index(look)] for state, look in looks.items()}
    key = json.dumps({letter: state for state, letter in letters.items()})
    cells = "".join(letters[states[cell]] for cell in in_reading_order(states))
    rows = (cells[start : start + 50] for start in range(0, len(cells), 50))
    return f"gridlib states {key}", *(f"gridlib cells {row}" for row in rows)


def from_comments(comments: Iterable[str], cells: Cells) -> tuple[States | None, Looks]:
    """What `as_comments` was given, for these cells, wherever they have been moved to."""
    found = [line.groups() for line in map(COMMENT.fullmatch, comments) if line]
    if not found:
        return None, {}
    key, letters = ("".join(text for tag, text in found if tag == t) for t in ("states", "cells"))
    try:
        named = {letter: _hashable(state) for letter, state in json.loads(key).items()}
        looks = {state: LOOKS[LETTERS.index(letter)] for letter, state in named.items()}
        pairs = zip(in_reading_order(cells), letters, strict=True)
        return {cell: named[letter] for cell, letter in pairs}, looks
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(
            'Its comments that begin with "gridlib" do not give a state for each live cell.'
            " Delete those lines to open it without states."
        ) from None


def _hashable(value: Any) -> State:
    """JSON gives a tuple back as a list."""
    return tuple(map(_hashable, value)) if isinstance(value, list) else value
