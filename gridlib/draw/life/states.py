"""Cells that have states: reading a dict from cell to state, and choosing how each state looks.

Pictures and boards share these looks. Each has a shape and a lightness of its own, so that no
two states differ by colour alone, even when a cell is too small to show its shape.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from gridlib.draw import style
from gridlib.draw.life.window import as_cells, describe, describe_location
from gridlib.draw.limits import take
from gridlib.draw.words import counted
from gridlib.life import Cell
from gridlib.life.rules import rule_and_edges

State: TypeAlias = Hashable
States: TypeAlias = dict[Cell, State]
Outline: TypeAlias = tuple[tuple[float, float], ...]


class Look(NamedTuple):
    """How one state is drawn. `outline` is a polygon around (0, 0), in a cell one unit wide."""

    color_name: str
    color: str
    shape: str
    outline: Outline


def _repeated(corners: Outline, times: int, turn: float = 0) -> Outline:
    """A polygon made of these corners, repeated at equal angles round the centre."""
    angles = [math.tau * (i / times + turn) for i in range(times)]
    points = [complex(*at) * complex(math.cos(a), math.sin(a)) for a in angles for at in corners]
    return tuple((round(point.real, 3), round(point.imag, 3)) for point in points)


_ARM = ((0.47, -0.15), (0.47, 0.15), (0.15, 0.15))
LOOKS = (
    Look("black", style.INK, "square", _repeated(((0.44, 0.44),), 4)),
    Look("orange", "#e69500", "disc", _repeated(((0.44, 0),), 24)),
    Look("blue", "#0b5cad", "triangle", ((0, -0.46), (0.47, 0.42), (-0.47, 0.42))),
    Look("yellow", "#ecd530", "diamond", _repeated(((0.49, 0),), 4)),
    Look("red", "#d1362f", "cross", _repeated(_ARM, 4, turn=1 / 8)),
    Look("cyan", "#62c9ee", "bar", ((-0.46, -0.2), (0.46, -0.2), (0.46, 0.2), (-0.46, 0.2))),
    Look("purple", "#5b2a86", "plus", _repeated(_ARM, 4)),
    Look("green", "#1f9e5a", "wedge", ((0, 0.46), (-0.47, -0.42), (0.47, -0.42))),
)


def as_states(cells: Any) -> States:
    """A new dict from cell to state. Cells in state 0, False or None are dead, and are left out.

    In a set or a Pattern, every cell has state 1.

    >>> as_states({(0, 0): "on", (1, 0): 0}), as_states({(2, 2)})
    ({(0, 0): 'on'}, {(2, 2): 1})
    """
    # dict.fromkeys(cells) is a set in all but name.
    if not isinstance(cells, Mapping) or all(state is None for state in cells.values()):
        return dict.fromkeys(as_cells(cells), 1)
    as_cells(cells.keys())  # refuses a key that is not a cell
    states: States = {}
    for (x, y), state in cells.items():
        if not isinstance(state, Hashable):
            raise TypeError(f"A state is a number or a word, but ({x}, {y}) has {state!r:.40}.")
        if state:
            states[int(x), int(y)] = state.item() if isinstance(state, np.generic) else state
    return states


def as_frames(frames: Iterable[Any], limit: int, edges: Any) -> tuple[list[States], Any]:
    """Each frame as a dict of states; and the edges, which by default are a Pattern's own."""
    taken = take(frames, limit, "frames")
    if not taken:
        raise ValueError(f"a drawing takes 1 to {limit:,} frames, not none")
    if isinstance(taken[0], tuple) and taken[0] and isinstance(taken[0][0], Integral):
        raise TypeError("this needs a list of sets or dicts of cells, one a frame, not just one")
    return [as_states(frame) for frame in taken], rule_and_edges(taken[0], edges=edges)[1]


def is_plain(states: Iterable[State]) -> bool:
    """Are these just live cells, with no state but 1 (or True)?"""
    return all(state == 1 for state in states)


def choose_looks(
    states: Iterable[State], earlier: Mapping[State, Look] | None = None
) -> dict[State, Look]:
    """A different look for each state, in order. The states in `earlier` keep theirs.

    The numbers 1 to 8 always look the same, and a word such as "red" gets its own colour.

    >>> {state: look.color_name for state, look in choose_looks([3, "red", "on"]).items()}
    {3: 'blue', 'on': 'black', 'red': 'red'}
    """
    looks = dict(earlier or {})
    ordered = sorted({*looks, *states}, key=_numbers_then_words)
    if len(ordered) > len(LOOKS):
        some = ", ".join(f"{state!r:.20}" for state in ordered[:10])
        raise ValueError(
            f"At most eight states can be drawn, and these cells have {len(ordered):,}: {some}"
            f"{', ...' if len(ordered) > 10 else '.'} To draw them all alike, use set(cells)."
        )
    usual: dict[State, Look] = dict(enumerate(LOOKS, 1))
    usual |= {look.color_name: look for look in LOOKS}
    for state in ordered:
        look = usual.get(state.lower() if isinstance(state, str) else state)
        if look and look not in looks.values():
            looks.setdefault(state, look)
    for state in ordered:
        if state not in looks:
            looks[state] = next(look for look in LOOKS if look not in looks.values())
    return {state: looks[state] for state in ordered}


def _numbers_then_words(state: State) -> tuple[bool, Any]:
    return (False, state) if isinstance(state, Real) else (True, str(state))


def cells_by_state(states: Mapping[Cell, State]) -> dict[State, set[Cell]]:
    """The cells that are in each state."""
    groups: dict[State, set[Cell]] = {}
    for cell, state in states.items():
        groups.setdefault(state, set()).add(cell)
    return groups


def state_name(state: State) -> str:
    """A state as a key names it: on one line, and cut short if it is long."""
    name = " ".join(str(state).split())
    return name if len(name) <= 16 else name[:15] + "…"


def count_states(states: Mapping[Cell, State], looks: Mapping[State, Look]) -> str:
    """How many cells are in each state, in words."""
    if is_plain(looks) or not states:
        return counted(len(states), "live cell")
    totals = Counter(states.values())
    present = (state for state in looks if totals[state])
    return ", ".join(f"{counted(totals[s], 'cell')} in state {state_name(s)}" for s in present)


def describe_states(states: Mapping[Cell, State], looks: Mapping[State, Look]) -> str:
    """The cells of each state in words, for someone who cannot see the picture.

    >>> describe_states({(0, 0): 2}, choose_looks([2]))
    '1 cell in state 2 (orange disc) at (0, 0)'
    """
    if is_plain(looks):
        return describe(set(states))
    groups = cells_by_state(states)
    parts = [
        f"{counted(len(groups[state]), 'cell')} in state {state_name(state)}"
        f" ({look.color_name} {look.shape}) {describe_location(groups[state])}"
        for state, look in looks.items()
        if state in groups
    ]
    return "; ".join(parts) or "no live cells"
