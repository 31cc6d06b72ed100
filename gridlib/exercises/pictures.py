"""Draw a failing case: what went in, what was expected, and what came out, differences marked."""

from collections.abc import Callable, Mapping
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes

from gridlib import draw, go, life
from gridlib.draw.figure import Drawing
from gridlib.exercises.answers import as_text
from gridlib.exercises.comparing import is_point
from gridlib.exercises.judge import Verdict
from gridlib.exercises.kinds import Build, Exercise, Write

Panel = tuple[str, str, Any, frozenset[Any]]  # title, drawn as, value, what to ring
ON_A_BOARD = ("points", "groups", "graph")


def evidence(exercise: Exercise, verdict: Verdict) -> Drawing | None:
    """The picture for a wrong answer, if any of it can be drawn."""
    yours, kind = verdict.yours, exercise.answer.drawn_as
    if yours is None or not isinstance(exercise, Write | Build):
        return None
    if isinstance(exercise, Build):
        if yours.trouble:
            return None
        if exercise.picture:
            return exercise.picture(yours.value)
        return _draw([("yours", kind, yours.value, frozenset())] if kind else [], None)
    arguments = verdict.arguments or {}
    if exercise.picture and verdict.expected:
        return exercise.picture(yours.value, verdict.expected.value, *arguments.values())
    panels = _inputs(arguments, exercise.go_arrays)
    board = next((value for _, drawn_as, value, _ in panels if drawn_as == "position"), None)
    outputs = []
    if kind and verdict.expected and (board is not None or kind not in ON_A_BOARD):
        mine = None if yours.trouble else yours.value
        outputs = _outputs(kind, verdict.expected.value, mine, board)
    return _draw(panels + outputs, board, compared=len(outputs) == 2)


def _inputs(arguments: Mapping[str, Any], go_arrays: bool) -> list[Panel]:
    """A panel for each pattern or position, with any points among the arguments ringed on it."""
    pairs = frozenset(value for value in arguments.values() if is_point(value))
    sets = {name: value for name, value in arguments.items() if _is_pairs(value)}
    panels: list[Panel] = []
    for name, value in arguments.items():
        if isinstance(value, go.Game):
            name, value = f"{name}: {go.COLOR_NAMES[value.to_play]} to play", value.position
        if isinstance(value, np.ndarray) and value.ndim == 2 and go_arrays:
            value = go.Position.from_array(value)
        if isinstance(value, go.Position):
            panels.append((name, "position", value, pairs.union(*sets.values())))
        elif isinstance(value, list) and all(isinstance(past, go.Position) for past in value):
            panels += [(f"[{i}]", "position", past, pairs) for i, past in enumerate(value[:8])]
        elif isinstance(value, np.ndarray) and value.ndim == 2:
            panels.append((name, "grid", value, frozenset()))
    return panels or [(name, "cells", value, pairs) for name, value in sets.items()]


def _outputs(kind: str, expected: Any, yours: Any, board: go.Position | None) -> list[Panel]:
    title = ""
    if kind == "frames":
        if (first := first_difference(expected, yours)) is None:
            return []
        kind, title, expected, yours = "cells", f", frame {first}", expected[first], yours[first]
    wrong: frozenset[Any] = frozenset()
    if expected is not None and yours is not None:
        wrong = frozenset(place for place, _ in _facts(kind, expected) ^ _facts(kind, yours))
    both = [("expected" + title, kind, expected, wrong), ("yours" + title, kind, yours, wrong)]
    return [panel for panel in both if panel[2] is not None]


def first_difference(expected: Any, yours: Any) -> int | None:
    """The number of the first frame that both series have, and on which they disagree."""
    pairs = enumerate(zip(expected, yours or ()))
    return next((number for number, (one, other) in pairs if one != other), None)


def _facts(kind: str, value: Any) -> set[tuple[Any, Any]]:
    """An answer as (place, what is there), so that two answers differ where these do."""
    if kind == "counts":
        return set(value.items())
    if kind == "grid":
        return {((x, y), n) for y, row in enumerate(value) for x, n in enumerate(row)}
    if kind == "groups":
        return {(point, group) for group in value for point in group}
    if kind == "position":
        return {(point, value[point]) for point in value.graph}
    if kind == "graph":
        return {(p, None) for p in value[0]} | {(p, edge) for edge in value[1] for p in edge}
    return {(place, None) for place in value}


def _draw(panels: list[Panel], board: go.Position | None, compared: bool = False) -> Drawing | None:
    panels = [panel for panel in panels if board is not None or panel[1] not in ON_A_BOARD]
    if not panels:
        return None
    alt = "Side by side: " + "; ".join(f"{title} {as_text(v)}" for title, _, v, _ in panels)
    drawing, axes = draw.panels(len(panels), columns=min(len(panels), 4), size=(2.4, 2.4), alt=alt)
    # Fixed margins, since working out the best ones would take a third of a verdict's time.
    drawing.set_layout_engine(None)
    gap = 0.3 if board is None else 0.06  # a board's coordinates are inside it
    drawing.subplots_adjust(0.05, 0.23 if board is None else 0.1, 0.98, 0.92, gap, gap + 0.1)
    shown = [c for _, kind, v, rings in panels if kind in ("cells", "counts") for c in [*v, *rings]]
    left, top, right, bottom = life.bounding_box(set(shown) or {(0, 0)})
    window = (left - 1, top - 1, right + 1, bottom + 1)
    live = panels[0][2] if panels[0][1] == "cells" else ()
    for ax, (title, kind, value, rings) in zip(axes, panels):
        if kind == "cells":
            draw.cells(value, marks=rings, window=window, axes=True, title=title, ax=ax)
        elif kind == "counts":
            draw.cells(
                live, counts=value, marks=rings, window=window, axes=True, title=title, ax=ax
            )
        elif kind == "grid":
            _draw_grid(ax, title, np.array(value), rings)
        else:
            _draw_go(ax, (title, kind, value, rings), value if kind == "position" else board)
    _, kind, _, wrong = panels[-1]
    key = ["Squares show the answer's points."] if kind == "points" else []
    if wrong and compared:
        key.append(f"Orange {'outlines' if board is None else 'rings'} show where the two differ.")
    if key:
        drawing.supxlabel(" ".join(key), fontsize=9)
    drawing.alt = alt
    return drawing


def _draw_grid(ax: Axes, title: str, grid: np.ndarray, rings: frozenset[Any]) -> None:
    height, width = grid.shape if grid.ndim == 2 else (0, 0)
    numbers = {(x, y): int(grid[y, x]) for y in range(height) for x in range(width)}
    binary = set(numbers.values()) <= {0, 1}
    draw.cells(
        {cell for cell, number in numbers.items() if number and binary},
        labels=None if binary else {cell: str(number) for cell, number in numbers.items()},
        marks=rings,
        window=(0, 0, max(width - 1, 0), max(height - 1, 0)),
        axes=True,
        title=title,
        ax=ax,
    )


def _draw_go(ax: Axes, panel: Panel, board: Any) -> None:
    title, kind, value, rings = panel
    points = set(board.graph)  # a wrong answer may hold anything; the text above lists it all
    drawer: Callable[..., Any] = draw.graph if kind == "graph" else draw.position
    extra: dict[str, Any] = {}
    if kind == "points":
        extra["labels"] = dict.fromkeys(value & points, "■")
    elif kind == "groups":
        extra["groups"] = sorted(filter(None, (group & points for group in value)), key=as_text)
    elif kind == "graph":
        graph = nx.Graph(tuple(edge) for edge in value[1] if len(edge) == 2)
        graph.add_nodes_from(value[0])
        extra["graph"] = graph.subgraph(points)
    drawer(board, marks=rings & points, title=title, ax=ax, **extra)


def _is_pairs(value: Any) -> bool:
    return isinstance(value, set | frozenset) and all(map(is_point, value))
