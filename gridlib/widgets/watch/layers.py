"""What a value is on a board, going by what it holds."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from numbers import Real
from typing import Any

import networkx as nx
import numpy as np

from gridlib import life
from gridlib.draw.go.layout import letter
from gridlib.draw.life import states
from gridlib.widgets.watch import boards
from gridlib.widgets.watch.boards import MAX_POINTS, MAX_SIDE, Board, CellBoard, PointBoard
from gridlib.widgets.watch.marks import COLORS, Look

# Small whole numbers may be stones or states, but not under a name like these.
COUNT_WORDS = re.compile("count|neighbo|number|total|distance|seen|visited|reached|mask")


@dataclass
class Layer:
    """A value as points, each with its text: a number, a state, or its place in a list."""

    kind: str  # marker, set, list, numbers, groups, graph, stones, states or shades
    texts: dict[Any, str]
    looks: dict[Any, Look] = field(default_factory=dict)  # of the points that have their own
    edges: list[Any] = field(default_factory=list)


class LayerReader:
    """Reads the values of one run. A state keeps its look from one value to the next."""

    def __init__(self, board: Board, arguments: list[Any]) -> None:
        self.board = board
        given = (value for value in arguments if isinstance(value, Mapping) and value)
        self._has_states = isinstance(board, CellBoard) and any(map(self.points, given))
        self._state_looks: dict[Any, states.Look] = {}

    def read(self, name: str, value: Any) -> Layer | None:
        """How a value is drawn, or None if it is not made of the board's points."""
        board, is_count = self.board, isinstance(value, Counter) or bool(COUNT_WORDS.search(name))
        if (point := board.point(value)) is not None:
            return Layer("marker", {point: ""})
        array = boards.as_array(value)
        position = boards.as_position(value) if array is None or not is_count else None
        if position and isinstance(board, PointBoard) and position.board == board.start.board:
            stones = zip(position.board.points, position.colors)
            return Layer("stones", {point: str(color) for point, color in stones if color})
        if array is not None:
            return self._array(array)
        if isinstance(value, life.Pattern):
            return self.read(name, value.cells)
        if isinstance(value, nx.Graph):
            whole = board.start.graph if isinstance(board, PointBoard) else None
            if whole and len(value) == len(whole) and value.size() == whole.size():
                return None  # it is the board itself
            nodes = dict.fromkeys(self.points(value) or (), "")
            return Layer("graph", nodes, edges=sorted(value.edges(), key=str)) if nodes else None
        if isinstance(value, str | np.ndarray | range) or not isinstance(value, Collection):
            return None
        return self._collection(value, is_count) if len(value) <= MAX_POINTS else None

    def points(self, values: Collection[Any]) -> list[Any] | None:
        """The points that the values stand for, or None if any is not a point."""
        points = list(takewhile(lambda point: point is not None, map(self.board.point, values)))
        return points if len(points) == len(values) else None

    def _array(self, array: np.ndarray) -> Layer:
        """The entries that are not 0: a set if they are all 1, and shades if they lie below 1."""
        shown = array[:MAX_SIDE, :MAX_SIDE] if np.count_nonzero(array) > MAX_POINTS else array
        entries = {(row, col): shown[row, col].item() for row, col in np.argwhere(shown).tolist()}
        if isinstance(self.board, CellBoard):
            self.board.include([(0, 0), (array.shape[1] - 1, array.shape[0] - 1)])
            entries = {self.board.cell(place[::-1]): n for place, n in entries.items()}
        if all(n == 1 for n in entries.values()):
            return Layer("set", dict.fromkeys(entries, ""))
        texts = {point: _text(n) for point, n in entries.items()}
        if not all(0 < n < 1.001 for n in entries.values()):
            return Layer("numbers", texts)
        greys = {point: "#" + 3 * f"{round(250 - 220 * n):02x}" for point, n in entries.items()}
        return Layer("shades", texts, {point: ("square", grey) for point, grey in greys.items()})

    def _collection(self, value: Collection[Any], is_count: bool) -> Layer | None:
        points = self.points(value)
        if points and isinstance(value, Mapping):
            return self._dict(dict(zip(points, value.values())), is_count)
        if points and isinstance(value, set | frozenset):
            return Layer("set", dict.fromkeys(points, ""))
        texts: dict[Any, str] = {}
        for index, point in enumerate(points or ()):
            texts[point] = f"{texts[point]},{index}" if point in texts else str(index)
        if texts:
            return Layer("list", texts)
        layer = Layer("groups", {})
        groups = (
            value if isinstance(value, Mapping) else {letter(i): g for i, g in enumerate(value)}
        )
        for index, (name, group) in reversed(list(enumerate(groups.items()))):  # the first wins
            points = self.points(group) if isinstance(group, set | frozenset | list) else None
            if points is None:
                return None
            layer.texts |= dict.fromkeys(points, _text(name))
            layer.looks |= dict.fromkeys(points, ("disc", COLORS[index % len(COLORS)]))
        return layer if layer.texts else None

    def _dict(self, values: dict[Any, Any], is_count: bool) -> Layer:
        are_words = all(isinstance(value, str) for value in values.values())
        if not are_words and not all(isinstance(value, Real) for value in values.values()):
            return Layer("set", dict.fromkeys(values, ""))
        if are_words or (self._has_states and not is_count and {*values.values()} <= {*range(9)}):
            live = {point: state for point, state in values.items() if state}
            with suppress(ValueError):  # there are too many states
                looks = self._state_looks = states.choose_looks(live.values(), self._state_looks)
                own = {point: (looks[s].shape, looks[s].color) for point, s in live.items()}
                return Layer("states", {point: _text(s) for point, s in live.items()}, own)
        return Layer("numbers", {point: _text(value) for point, value in values.items()})


def _text(value: Any) -> str:
    if isinstance(value, float | np.floating):
        return format(float(value), ".2g" if abs(float(value)) < 10 else ".5g")
    return "huge" if isinstance(value, int) and value.bit_length() > 4000 else str(value)
