"""A run as a film: which variables each step shows, how they look, and what has changed."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any

from gridlib.go.game import position_of
from gridlib.widgets.watch import marks
from gridlib.widgets.watch.boards import Squares, as_array, choose_board
from gridlib.widgets.watch.copies import Copy
from gridlib.widgets.watch.layers import Layer, layer_of, summary
from gridlib.widgets.watch.tracing import MAX_STEPS, RESULT, YIELDED, Step


class Film:
    """The steps of a run on their board. A variable keeps one look from beginning to end."""

    def __init__(self, steps: list[Step], arguments: list[Any]) -> None:
        self.steps = steps
        named = dict.fromkeys(pair for step in steps for pair in step.copies.items())
        self.board = choose_board(arguments, (copy.new for _, copy in named))
        self.layer = lru_cache(maxsize=256)(lambda copy: layer_of(copy.value, self.board))
        self.live = ""  # the argument that is drawn as live cells
        self.looks: dict[tuple[str, bool], marks.Look] = {}  # by name, and whether it is a marker
        self._survey(named)
        self.geometry = self.board.geometry()
        sources = dict.fromkeys(step.source for step in steps if step.source)
        self.listing: dict[tuple[str, int], str] = {}
        for source in sources:
            for line, text in source.lines.items():
                self.listing.setdefault((source.file, line), text)  # a lambda's keeps its indent

    def _survey(self, named: Collection[tuple[str, Copy]]) -> None:
        """Make room for every value, and give out looks. What is new in a copy is enough."""
        arrays = set()
        for name, copy in named:
            if (array := as_array(copy.new)) is not None:
                if (name, array.shape) in arrays:
                    continue
                arrays.add((name, array.shape))
            if layer := layer_of(copy.new, self.board):
                self.board.include(layer.points)
                if copy.when == 0 and layer.kind == "set" and isinstance(self.board, Squares):
                    self.live = self.live or name
                self.look(name, layer)

    def look(self, name: str, layer: Layer | None) -> marks.Look | None:
        """A variable's colour and shape, unless the board's own painter draws it."""
        if layer is None or layer.kind == "stones" or (name == self.live and layer.kind == "set"):
            return None
        is_marker = layer.kind == "marker"
        if (name, is_marker) not in self.looks:
            shapes = marks.MARKERS if is_marker else marks.AREAS
            earlier = sum(kind == is_marker for _, kind in self.looks)
            color = marks.COLORS[len(self.looks) % len(marks.COLORS)]
            self.looks[name, is_marker] = marks.Look(color, shapes[earlier % len(shapes)])
        return self.looks[name, is_marker]

    def text(self, copy: Copy) -> str:
        return summary(copy.value, self.layer(copy), self.board)

    def own(self, step: Step) -> dict[str, Copy]:
        """The running function's values. A result such as `after, captured` is split up."""
        own = dict(step.copies)
        parts = own[RESULT].new if RESULT in own and not self.layer(own[RESULT]) else None
        if type(parts) is tuple and any(layer_of(part, self.board) for part in parts):
            when = own.pop(RESULT).when
            own |= {f"{RESULT}[{i}]": Copy(part, part, when) for i, part in enumerate(parts)}
        return own

    def outer(self, step: Step) -> dict[str, Copy]:
        """The callers' values that stay in the picture."""
        return {
            n: copy for n, copy in step.outer.items() if n not in step.copies and self.layer(copy)
        }

    def picture(self, step: Step, hidden: Collection[str] = ()) -> dict[str, Layer]:
        """The layers that show. Of several positions that is one: the running function's newest."""
        own = self.own(step)
        picture: dict[str, Layer] = {}
        for name, copy in (self.outer(step) | own).items():
            layer = None if name in hidden else self.layer(copy)
            if layer is None:
                continue
            repeats = name.startswith((RESULT, YIELDED)) and layer in picture.values()
            if layer.kind == "stones" or not repeats:
                picture[name] = layer
        positions = [name for name, layer in picture.items() if layer.kind == "stones"]
        positions.sort(key=lambda name: own[name].when if name in own else -1)
        return {name: layer for name, layer in picture.items() if name not in positions[:-1]}

    def next_change(
        self, index: int, direction: int, hidden: Collection[str] = (), reach: int = MAX_STEPS
    ) -> int:
        """The nearest step this way that changes the picture, or else the furthest within reach."""
        end = min(max(index + direction * reach, 0), len(self.steps) - 1)
        for later in range(index + direction, end, direction):
            now, was = ([*self.picture(self.steps[i], hidden).values()] for i in (later, later - 1))
            if any((layer in now) != (layer in was) for layer in now + was):
                return later
        return end

    def changes(self, step: Step, name: str, layer: Layer) -> tuple[list[Any], list[Any]]:
        """The points that this step put into a layer or changed there, and those it took out."""
        old = step.before.get(name)
        if layer.kind == "stones" and not old:  # compare a new position with the one before it
            positions = [copy for copy in step.before.values() if position_of(copy.new)]
            old = max(positions, key=lambda copy: copy.when, default=None)
        if step.event == "call" or name in self.outer(step) or (layer.kind == "stones" and not old):
            return [], []
        earlier = self.layer(old) if old else None
        now, was = layer.points, earlier.points if earlier else {}
        if old and earlier and earlier.kind != layer.kind and as_array(old.new) is not None:
            # An array of only 0s and 1s is drawn as a set, but its entries are numbers still.
            now, was = ({p: n or "1" for p, n in each.items() if n != "0"} for each in (now, was))
        if layer.kind == "list":  # its first point's going renumbers the rest, so count repeats
            now, was = (
                {p: str(text).count(",") for p, text in each.items()} for each in (now, was)
            )
            fewer = [point for point in was if now.get(point, -1) < was[point]]
            return [point for point in now if now[point] > was.get(point, -1)], fewer
        return [p for p in now if was.get(p) != now[p]], [p for p in was if p not in now]
