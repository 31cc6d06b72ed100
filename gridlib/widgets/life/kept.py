"""A Life board as it is kept, and as the list of earlier work shows it."""

from dataclasses import replace
from functools import partial
from typing import Any

from gridlib import life
from gridlib.draw.life.states import LOOKS
from gridlib.draw.words import counted
from gridlib.life import Rule
from gridlib.life.rules import LIFE
from gridlib.widgets.earlier import Entry, digest, thumbnail
from gridlib.widgets.life.states import in_reading_order
from gridlib.widgets.life.world import Moment
from gridlib.widgets.life.writing import as_kept, from_kept

THUMBNAIL_CELLS = 56  # across, at most. Past that, one square stands for several.


def as_state(now: Moment) -> dict[str, Any]:
    """A moment as it is kept. The cells are slow to write out, so they are given as functions."""
    return {
        "generation": now.generation,
        "usual_rule": str(now.usual_rule or now.rule),
        "choice": now.choice,
        "made": now.is_made,
        "generation_0": partial(as_kept, now.first),
        "now": partial(as_kept, now) if now.start else None,
    }


def from_state(state: dict[str, Any]) -> Moment:
    """What `as_state` was given."""
    choice = state["choice"] if state["choice"] in life.pattern_names() else ""
    first = replace(
        from_kept(state["generation_0"]),
        choice=choice,
        usual_rule=Rule.parse(state["usual_rule"]),
        is_made=bool(state.get("made", not choice)),
    )
    if not state["now"]:
        return first
    now = from_kept(state["now"])
    later = first.followed_by(now.live, int(state["generation"]))
    return replace(later, states=now.states, looks=now.looks)


def identity(first: Moment) -> str:
    """Text that stands for a generation 0: its cells, their states, the rule and the edges."""
    if first.states is None:
        return str(as_kept(replace(first, source=None) if first.source else first))
    states = [first.states[cell] for cell in in_reading_order(first.states)]
    return identity(first.holding(first.live)) + repr(states)


def as_entry(first: Moment) -> Entry:
    """A generation 0, for the list. Later generations follow from it, so they are left out."""
    words = [counted(first.population, "cell")]
    if first.source and first.source.name:
        words.insert(0, first.source.name[:40])
    if first.states:
        words.append(counted(len(set(first.states.values())), "state"))
    words += [str(first.rule)] * (first.rule != LIFE) + [str(first.edges)] * bool(first.edges)
    state = as_state(first) | {"generation_0": as_kept(first)}
    is_made = first.is_made and first.population > 0
    return Entry(state, digest(identity(first)), ", ".join(words), _thumbnail(first), is_made)


def make_entry(state: dict[str, Any]) -> Entry:
    return as_entry(from_state(state | {"now": None}))


def _thumbnail(first: Moment) -> str:
    left, top, right, bottom = first.box
    level = (max(right - left, bottom - top) // THUMBNAIL_CELLS).bit_length()
    if first.states:
        looks = {(x >> level, y >> level): first.looks[s] for (x, y), s in first.states.items()}
    else:
        looks = dict.fromkeys(first.blocks(first.box, level), LOOKS[0])
    return thumbnail(
        (x - (left >> level), y - (top >> level), look.color, look.outline)
        for (x, y), look in looks.items()
    )
