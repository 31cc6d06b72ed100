"""What a value is on a board, going by what it holds, and how it reads as short text."""

import re
import reprlib
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import networkx as nx
import numpy as np

from gridlib import go, life
from gridlib.draw.go.layout import letter
from gridlib.draw.words import counted
from gridlib.go.game import position_of
from gridlib.widgets.watch.boards import MAX_POINTS, MAX_SIDE, Squares, Wood, as_array

MAX_NAMED = 5  # points in a sentence


@dataclass
class Layer:
    """A value as points, each with its number, its place in a list, its group or its stone."""

    kind: str  # marker, set, list, numbers, groups, graph or stones
    points: dict[Any, Any]
    edges: list[Any] = field(default_factory=list)


def layer_of(value: Any, board: Squares | Wood) -> Layer | None:
    """How a value is drawn, or None if it is not made of the board's points."""
    if (point := board.point(value)) is not None:
        return Layer("marker", {point: ""})
    if position := position_of(value):
        if not isinstance(board, Wood) or position.board != board.board:
            return None
        stones = zip(position.board.points, position.colors)
        return Layer("stones", {point: color for point, color in stones if color})
    if (array := as_array(value)) is not None:
        array = array[:MAX_SIDE, :MAX_SIDE]
        points = {board.entry(*index): n for index, n in np.ndenumerate(array)}
        board.include(list(points)[:1] + list(points)[-1:])
        if np.isin(array, (0, 1)).all():
            return Layer("set", {point: "" for point, n in points.items() if n})
        return Layer("numbers", {point: _number(n) for point, n in points.items()})
    if isinstance(value, life.Pattern):
        return layer_of(value.cells, board)
    if isinstance(value, nx.Graph):
        whole = board.board.graph if isinstance(board, Wood) else None
        if whole and len(value) == len(whole) and value.size() == whole.size():
            return None  # it is the board itself
        nodes = _points(value, board)
        return Layer("graph", dict.fromkeys(nodes, ""), list(value.edges())) if nodes else None
    if (
        isinstance(value, str)
        or not isinstance(value, Collection)
        or isinstance(value, np.ndarray | range)
    ):
        return None
    return _collection(value, board) if len(value) <= MAX_POINTS else None


def _collection(value: Collection[Any], board: Squares | Wood) -> Layer | None:
    if points := _points(value, board):
        if isinstance(value, Mapping) and all(isinstance(n, Real) for n in value.values()):
            return Layer("numbers", dict(zip(points, map(_number, value.values()))))
        if isinstance(value, Mapping | set | frozenset):
            return Layer("set", dict.fromkeys(points, ""))
        places: dict[Any, str] = {}
        for index, point in enumerate(points):
            places[point] = f"{places[point]},{index}" if point in places else str(index)
        return Layer("list", places)
    named = (
        value.items() if isinstance(value, Mapping) else zip(map(letter, range(len(value))), value)
    )
    groups: dict[Any, str] = {}
    for key, group in named:
        points = _points(group, board) if isinstance(group, set | frozenset | list) else None
        if points is None:
            return None
        groups |= dict.fromkeys(points, brief(key).strip("'"))
    return Layer("groups", groups) if groups else None


def _points(values: Iterable[Any], board: Squares | Wood) -> list[Any] | None:
    points = []
    for value in values:
        if (point := board.point(value)) is None:
            return None
        points.append(point)
    return points


def _number(number: Any) -> str:
    return (
        f"{number:.2g}"
        if isinstance(number, float | np.floating) and abs(float(number)) < 10
        else brief(number)
    )


class _Brief(reprlib.Repr):
    def repr_instance(self, value: Any, level: int) -> str:
        if isinstance(value, go.Game):
            return f"a game ({go.COLOR_NAMES[value.to_play]} to play)"
        if isinstance(value, go.Position):
            black, white = value.colors.count(go.BLACK), value.colors.count(go.WHITE)
            return f"stones ({black} black, {white} white)"
        if isinstance(value, nx.Graph):
            return f"{counted(len(value), 'node')} and {counted(len(value.edges), 'edge')}"
        if isinstance(value, np.ndarray) and value.ndim > 1:
            return f"an array ({' by '.join(map(str, value.shape))})"
        if isinstance(value, dict):
            return self.repr_dict(value, level)
        with suppress(Exception):
            text = repr(value.item() if isinstance(value, np.generic) else value)
            # An address would make a saved notebook differ from run to run.
            return re.sub(r" at 0x\w+", "", " ".join(text[:100].split()))[:60]
        return f"a {type(value).__name__}"

    def repr_int(self, value: int, level: int) -> str:
        return super().repr_int(value, level) if value.bit_length() < 4000 else "a huge number"


def brief(value: Any) -> str:
    """A value as short text."""
    return _Brief().repr(value)


def listing(points: Collection[Any], board: Squares | Wood, in_order: bool = False) -> str:
    """The names of a few points, or the number of many."""
    if len(points) > MAX_NAMED:
        return counted(len(points), "point" if isinstance(board, Wood) else "cell")
    names = [board.name(point) for point in points]
    return ", ".join(names if in_order else sorted(names))


def summary(value: Any, layer: Layer | None, board: Squares | Wood) -> str:
    """A value in a few words, with its points named as the board names them."""
    if isinstance(value, list) and value and all(map(position_of, value)):
        return f"a list of {counted(len(value), type(value[0]).__name__.lower())}"
    if layer is None or layer.kind in ("stones", "graph") or as_array(value) is not None:
        return brief(value)
    points = _points(value, board) if layer.kind == "list" else None
    text = listing(points or layer.points, board, in_order=layer.kind == "list")
    if layer.kind == "groups":
        text = counted(len(value), "group")
    elif layer.kind == "numbers":
        text = counted(len(layer.points), "number")
    elif len(points or layer.points) > MAX_NAMED:
        text = f"a {layer.kind} of {text}"
    elif layer.kind != "marker":
        text = f"[{text}]" if layer.kind == "list" else f"{{{text}}}"
    lost = sum(board.place(point) is None for point in layer.points)
    return f"{text} ({lost:,} off the board)" if lost else text
