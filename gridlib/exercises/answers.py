"""What an answer may be. Any container will do, so each is first read into one standard form."""

import numbers
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

import networkx as nx
import numpy as np

from gridlib import go, life
from gridlib.go.game import position_of

MAX_ITEMS = 200_000  # more than any exercise asks for, so an endless generator is caught


@dataclass(frozen=True)
class Answer:
    """A kind of answer.

    `read(value)` gives a form that `==` can compare, or raises TypeError or ValueError.
    `drawn_as` is how pictures.py shows it; without one it is shown as text.
    """

    wanted: str
    read: Callable[[Any], Any]
    drawn_as: str | None = None


@dataclass(frozen=True, repr=False)
class Refusal:
    """Stands for a raised error among results, where to raise one is the right answer."""

    error: type[Exception]
    words: str

    def __repr__(self) -> str:
        return self.words

    def or_result(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """What the function returns, or this if it raises the error."""
        try:
            return function(*arguments)
        except self.error:
            return self


def items(value: Any) -> list[Any]:
    """The items of any container or generator."""
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise TypeError
    found = list(islice(value, MAX_ITEMS + 1))
    if len(found) > MAX_ITEMS:
        raise ValueError("it seems never to end")
    return found


def whole(value: Any) -> int:
    """An int from 3, 3.0 or NumPy's 3."""
    if not isinstance(value, numbers.Real | np.bool_) or value % 1 != 0:
        raise TypeError
    return int(value)  # type: ignore[arg-type]


def pair(value: Any) -> tuple[int, int]:
    """A cell or a point, from a tuple, a list or an array."""
    if isinstance(value, int):
        single = f"`{value}`" if isinstance(value, bool) else "a single number"
        raise ValueError(f"{single} stands where a pair in round brackets belongs")
    if len(both := items(value)) == 4 and all(type(n) is int for n in both):
        raise ValueError("four numbers stand where a pair belongs, as when `+` joins two tuples")
    if len(both) != 2:
        raise TypeError
    return whole(both[0]), whole(both[1])


def node(value: Any) -> Any:
    """A point of any graph: a pair, or whatever the graph calls it."""
    return tuple(items(value)) if isinstance(value, list | np.ndarray) else value


def plain(value: Any) -> Any:
    """Nested containers as tuples, sets and dicts of Python's own numbers."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float | Fraction | Decimal):
        return round(float(value), 9)
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return frozenset(map(plain, value))
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | go.Position):
        return tuple(map(plain, items(value)))
    if value == object():
        raise ValueError("it claims to be equal to anything")
    return value


def _truth(value: Any) -> bool:
    if whole(value) not in (0, 1):
        raise TypeError
    return bool(value)


def _number(value: Any) -> float:
    if isinstance(value, str):
        raise ValueError("that is text, and a number has no quotes")
    if not isinstance(value, numbers.Real | Decimal):
        raise TypeError
    return plain(value)


def _cells(value: Any) -> frozenset[tuple[int, int]]:
    if isinstance(value, str):
        return frozenset(life.from_picture(value))
    cells = items(value.cells if isinstance(value, life.Pattern) else value)
    if any(isinstance(cell, Iterator) for cell in cells):
        raise ValueError("a cell that can be read only once is no pair yet, but `tuple` makes one")
    return frozenset(map(pair, cells))


def _counts(value: Any) -> dict[tuple[int, int], int]:
    # To a Counter, a count of 0 and no count at all are the same thing.
    return {pair(cell): whole(count) for cell, count in dict(value).items() if count != 0}


def _grid(value: Any) -> tuple[tuple[int, ...], ...]:
    rows = tuple(tuple(map(whole, items(row))) for row in items(value))
    if len({len(row) for row in rows}) > 1:
        raise ValueError("its rows differ in length")
    return rows


def _points(value: Any) -> frozenset[Any]:
    return frozenset(map(node, items(value)))


def _groups(value: Any) -> frozenset[frozenset[Any]]:
    groups = [_points(group) for group in items(value)]
    if len(set(groups)) < len(groups):
        raise ValueError("it holds the same group twice")
    if any(isinstance(point, numbers.Real) for group in groups for point in group) and all(
        isinstance(group, tuple) for group in value
    ):
        raise ValueError("it holds points, not groups of points")
    return frozenset(groups)


def _position(value: Any) -> go.Position:
    if isinstance(value, str):
        return go.Position.from_diagram(value)
    if isinstance(value, go.Game):
        return value.position
    return value if isinstance(value, go.Position) else go.Position.from_array(_grid(value))


def _graph(value: Any) -> tuple[frozenset[Any], frozenset[frozenset[Any]]]:
    if not isinstance(value, nx.Graph):
        raise TypeError
    return frozenset(value), frozenset(map(frozenset, value.edges))


VALUE = Answer("a value", plain)
NUMBER = Answer("a number", _number)
TRUTH = Answer("True or False", _truth)
CELLS = Answer("a collection of (x, y) cells", _cells, "cells")
COUNTS = Answer("a Counter or dict from (x, y) cells to counts", _counts, "counts")
FRAMES = Answer("a series of sets of cells", lambda v: tuple(map(_cells, items(v))), "frames")
GRID = Answer("rows of numbers, as an array or lists", _grid, "grid")
POINTS = Answer("a collection of points", _points, "points")
GROUPS = Answer("a collection of groups, each a collection of points", _groups, "groups")
POSITION = Answer("a position", _position, "position")
GRAPH = Answer("a networkx graph", _graph, "graph")


def on_board(answer: Answer, arguments: Iterable[Any]) -> Answer:
    """The same kind of answer, where a point of the board among the arguments may be named."""
    board = next((board for board in map(position_of, arguments) if board is not None), None)
    if board is None or answer.drawn_as not in ("points", "groups"):
        return answer

    def unnamed(value: Any) -> Any:
        if isinstance(value, frozenset):
            return frozenset(map(unnamed, value))
        return board.point(value) if isinstance(value, str) else value

    return replace(answer, read=lambda value: unnamed(answer.read(value)))


def or_none(answer: Answer) -> Answer:
    """The same kind of answer, where None is an answer too."""
    return Answer(
        f"{answer.wanted}, or None",
        lambda value: None if value is None else answer.read(value),
        answer.drawn_as,
    )


def as_text(value: Any) -> str:
    """A value on one short line, the same on every run."""
    return textwrap.shorten(_text(value), 300, placeholder=" …")


def _text(value: Any) -> str:
    if isinstance(value, go.Game):
        return f"{_text(value.position)}, {go.COLOR_NAMES[value.to_play]} to play"
    if isinstance(value, go.Position) and value.shape:
        return " / ".join(value.diagram().replace(" ", "").split())
    if isinstance(value, go.Position):
        black, white = _text(value.stones(go.BLACK)), _text(value.stones(go.WHITE))
        size = f"{len(value.graph)} points, {value.graph.number_of_edges()} lines"
        return f"{size}; Black {black}; White {white}"
    if isinstance(value, np.ndarray | np.generic):
        return _text(value.tolist())
    if isinstance(value, nx.Graph):
        return f"a graph with nodes {_text(set(value))} and edges {_text(list(value.edges))}"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(_text, value))) + "}" if value else "set()"
    if isinstance(value, Mapping):
        return "{" + ", ".join(sorted(f"{_text(k)}: {_text(v)}" for k, v in value.items())) + "}"
    if isinstance(value, list | tuple):
        inside = ", ".join(map(_text, value))
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    if isinstance(value, int) and value.bit_length() > 200:  # `repr` refuses a very long number
        return f"{Decimal(value):.2e}" if value.bit_length() < 10_000 else "an enormous number"
    return getattr(value, "__name__", None) or repr(value)
