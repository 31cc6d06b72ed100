"""Values as short text, and a sentence for each step that says what has just happened."""

import ast
import re
import reprlib
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any

import networkx as nx
import numpy as np

from gridlib import go
from gridlib.draw.words import counted
from gridlib.go.game import position_of
from gridlib.widgets.watch.boards import Board, PointBoard, as_array, as_position
from gridlib.widgets.watch.copies import Snapshot
from gridlib.widgets.watch.film import Film
from gridlib.widgets.watch.source import loop_variables
from gridlib.widgets.watch.tracing import COUNTED, RESULT, VALUES, YIELDED, Step

MAX_NAMED = 5  # points of a set, or of each half of a list
PLAYER_WORDS = re.compile("(to_play|colou?r|player|opponent|enemy)$")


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
    """Any value as short text."""
    return _Brief().repr(value)


def _listing(points: Collection[Any], board: Board) -> str:
    """The names of a few points, or the number of many."""
    if len(points) > MAX_NAMED:
        return counted(len(points), board.noun)
    return ", ".join(sorted(map(board.name, points)))


def summary(film: Film, name: str, snapshot: Snapshot) -> str:
    """A variable's value in a few words, with its points named as the board names them."""
    value, layer, board = snapshot.value, film.layer(name, snapshot), film.board
    if isinstance(value, list) and value and all(map(position_of, value)):
        return f"a list of {counted(len(value), type(value[0]).__name__.lower())}"
    if layer and layer.kind == "stones":
        return brief(value if position_of(value) else as_position(value))
    if not layer or not layer.texts or layer.kind == "graph" or as_array(value) is not None:
        text, is_player = brief(value), isinstance(board, PointBoard) and PLAYER_WORDS.search(name)
        return f"{text} ({go.COLOR_NAMES[int(text)]})" if is_player and text in ("1", "2") else text
    match layer.kind:
        case "numbers":
            return counted(len(layer.texts), "number")
        case "states":
            totals = sorted(Counter(layer.texts.values()).items())
            return ", ".join(f"{total} in state {state}" for state, total in totals)
        case "groups" if name == VALUES:
            return f"sets of {brief([len(each) for each in value])[1:-1]} {board.noun}s"
        case "groups":
            return counted(len(value), "group")
        case "list":
            names, end = [board.name(board.point(item)) for item in value], MAX_NAMED - 1
            if len(names) > 2 * MAX_NAMED:
                names[end:-end] = [f"… {len(names) - 2 * end:,} more …"]
            return f"[{', '.join(names)}]"
        case "set" if len(layer.texts) > MAX_NAMED:
            return f"a set of {_listing(layer.texts, board)}"
    text = _listing(layer.texts, board)
    return text if layer.kind == "marker" else f"{{{text}}}"


def caption(film: Film, step: Step) -> str:
    """What has just happened."""
    function, own = step.calls[-1], film.own(step)

    def text(name: str) -> str:
        return summary(film, name, own[name])

    def values(names: Iterable[str]) -> str:
        return ", ".join(f"{name} = {text(name)}" for name in names if name in own)

    match step.event, step.detail:
        case "call", _:
            given = values(name for name in own if not name.startswith("self."))
            return f"{function} is called" + (f" with {given}." if given else ".")
        case "raise", error:
            return f"This line raises {error}." if error else "It was stopped at this line."
        case "return", _:
            parts = [text(name) for name in own if name.startswith(RESULT)]
            return f"{function} returns {' and '.join(parts)}."
        case "values", has_ended:
            count = counted(len(own[VALUES].value), "value")
            return f"{'It has ended, after' if has_ended else 'Its first'} {count}: {text(VALUES)}."
        case "yield", comprehension:
            sentence = f"The generator yields {text(YIELDED)}"
            if comprehension and COUNTED in own:
                sentence += f", whose count is now {own[COUNTED].value[own[YIELDED].value]}"
            return f"{sentence}."
        case "keep" | "skip", node if node.generators[-1].ifs:
            verdict = "true, so it is kept" if step.event == "keep" else "false, so it is left out"
            return f"With {values(loop_variables(node))}, the test is {verdict}."
        case "keep", node:
            return f"With {values(loop_variables(node))}, one more item is made."
        case "true", ast.For() as loop:
            return f"The loop takes {values(loop_variables(loop))}."
        case "false", ast.For():
            return "The loop has nothing more to take."
        case "true" | "false", statement:
            ends = isinstance(statement, ast.While) and step.event == "false"
            verdict = "false, so the loop ends" if ends else step.event
            return f"The test “{ast.unparse(statement.test)}” is {verdict}."
    changes = [_change(film, step, name) for name in own if own[name] is not step.before.get(name)]
    return "; ".join(changes) + "." if changes else "No variable changes."


def _change(film: Film, step: Step, name: str) -> str:
    board, layer = film.board, film.layer(name, step.snapshots[name])
    new, gone = film.changes(step, name, layer) if layer else ([], [])
    if layer and layer.kind == "stones" and len(new) <= 1 and new + gone:
        colors = {point: go.COLOR_NAMES[int(layer.texts[point])].lower() for point in new}
        parts = [f"a {color} stone on {board.name(point)}" for point, color in colors.items()]
        parts += [f"no stone on {_listing(gone, board)}"] if gone else []
        return f"{name} now has {', and '.join(parts)}"
    if layer and layer.kind in ("numbers", "states", "shades") and len(new) == 1 and not gone:
        return f"{name} now has {layer.texts[new[0]]} at {_listing(new, board)}"
    was = film.layer(name, step.before[name]) if name in step.before else None
    if layer and was and layer.kind in ("set", "list", "graph") and bool(new) != bool(gone):
        sentence = f"{name} {'gains' if new else 'loses'} {_listing(new + gone, board)}"
        longer = (layer if new else was).texts
        if layer.kind == "list" and len(new + gone) == 1 and len(longer) > 1:
            end = {"0": "front", str(len(longer) - 1): "end"}.get(longer[(new + gone)[0]])
            sentence += f" {'at' if new else 'from'} its {end}" if end else ""
        return sentence
    return f"{name} is now {summary(film, name, step.snapshots[name])}"
