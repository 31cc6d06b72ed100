"""Writing each node's name beside it, clear of the stones, the other names and most edges."""

import textwrap
from collections.abc import Hashable, Sequence
from unicodedata import east_asian_width

import numpy as np

Caption = tuple[float, float, str]  # a line of text, and where its middle is
TURNS = np.linspace(0, 2 * np.pi, 24, endpoint=False)
WAYS = np.column_stack([np.sin(TURNS), np.cos(TURNS)])
LINE_HEIGHT = 1.1
CLASH = 1000  # the cost of covering a stone or a name; touching an edge costs about 1


def name_lines(node: Hashable) -> list[str]:
    """A node's name, in up to three short lines."""
    text = str(node).replace(", ", ",").strip("()") if isinstance(node, tuple) else str(node)
    longest_word = max(map(len, text.split()), default=0)
    return textwrap.wrap(text, min(max(longest_word, 14), 20), max_lines=3, placeholder="…") or [""]


def width(text: str) -> float:
    """About how wide some text is, in units of its font's size."""
    capitals = sum(char.isupper() or char in "mw" for char in text)
    wide = sum(east_asian_width(char) in "WF" for char in text)
    return 0.57 * len(text) + 0.2 * capitals + 0.45 * wide


def captions(
    names: Sequence[list[str]], places: np.ndarray, ink: np.ndarray, size: float, page: np.ndarray
) -> list[Caption]:
    """Places for the names, off the `ink` of the edges. A name that finds no room is left out.

    Any places after those of the named nodes are kept clear too.
    """
    halves = np.array([(max(map(width, name)), LINE_HEIGHT * len(name)) for name in names])
    halves *= size / 2
    middles = np.full_like(halves, np.inf)
    for node in [*np.argsort(-halves[:, 0], kind="stable")] * 4:  # later rounds undo bad choices
        half, place = halves[node], places[node]
        # Spots all round the stone, at each of which the name's box just clears it.
        rim = half * np.clip(1.5 * WAYS, -1, 1)
        spots = place + np.concatenate([rim + reach * WAYS for reach in (0.56, 0.85)])
        middles[node] = np.inf
        stones = distances(spots, half, np.delete(places, node, axis=0))
        covered = (abs(spots[:, None] - middles) < half + halves + (0.1, 0)).all(axis=2)
        clashes = (stones < 0.48).sum(axis=1) + covered.sum(axis=1)
        nearby = ink[(abs(ink - place) < 2 * half + 1).all(axis=1)]
        costs = np.minimum((distances(spots, half, nearby) < 0.05).sum(axis=1), 100) / 2
        costs += 30 * np.maximum(1.15 - stones, 0).sum(axis=1)  # it must not seem to be theirs
        costs += np.repeat([0, 5], len(WAYS)) + 0.5 * abs(spots[:, 0] - place[0])
        costs += 60 * np.maximum(abs(spots) + half - page / 2, 0).sum(axis=1)
        best = (costs + CLASH * clashes).argmin()
        if not clashes[best]:
            middles[node] = spots[best]
    return [
        (x, y + size * LINE_HEIGHT * (row - (len(name) - 1) / 2), line)
        for name, (x, y) in zip(names, middles.tolist())
        for row, line in enumerate(name)
        if x < np.inf
    ]


def distances(middles: np.ndarray, half: np.ndarray, points: np.ndarray) -> np.ndarray:
    """From a box at each of the middles (rows) to each of the points (columns)."""
    return np.linalg.norm(np.maximum(abs(middles[:, None] - points) - half, 0), axis=2)
