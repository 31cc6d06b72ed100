"""A run as a film: which variables each step shows, and how each of them looks."""

import re
from collections import deque
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from gridlib.widgets.watch.boards import CellBoard, as_array, choose_board
from gridlib.widgets.watch.copies import Snapshot
from gridlib.widgets.watch.layers import Layer, LayerReader
from gridlib.widgets.watch.marks import COLORS, Look
from gridlib.widgets.watch.tracing import MAX_STEPS, RESULT, YIELDED, Step

WHOLE_BOARD = ("stones", "shades")  # of several such layers, only the newest is drawn
SHAPES = {"marker": ["disc", "square"], "list": ["square"], "numbers": [""]}
OTHER_SHAPES = ["disc", "diamond", "triangle", "wedge"]


class Film:
    """The steps of a run on their board. A variable keeps one look from beginning to end."""

    def __init__(self, steps: list[Step], arguments: list[Any]) -> None:
        self.steps = steps
        self.listing: dict[tuple[str, int], str] = {}  # by the text of its file, and its number
        for source in dict.fromkeys(step.source for step in steps if step.source):
            for line, text in source.lines.items():
                self.listing.setdefault((source.file_text, line), text)
        named = dict.fromkeys(pair for step in steps for pair in step.snapshots.items())
        code = " ".join([*self.listing.values(), *{name for name, _ in named}])
        self.board = choose_board(arguments, (snapshot.new for _, snapshot in named), code)
        self.reader = LayerReader(self.board, arguments)
        self.layer = lru_cache(maxsize=256)(self._layer)
        self.cells = ""  # the argument that is drawn as live cells
        self.reached = ""  # in a search, the set that grows
        self.hidden_at_first: set[str] = set()
        self._looks: dict[tuple[str, str], Look] = {}  # by name and kind
        search = re.search(r"while .*?([\w.]+)\.pop(left)?\(", code)
        self._survey(named, to_do_list=search[1] if search else "")

    def _survey(self, named: Collection[tuple[str, Snapshot]], to_do_list: str) -> None:
        """Make room for every value, and give out looks. What is new in a snapshot is enough."""
        arrays, firsts = set(), dict[str, Layer]()
        for name, snapshot in named:
            if (array := as_array(snapshot.new)) is not None:
                if (name, array.shape) in arrays:
                    continue
                arrays.add((name, array.shape))
            if layer := self.reader.read(name, snapshot.new):
                firsts.setdefault(name, layer)
                if isinstance(self.board, CellBoard):
                    self.board.include(map(self.board.cell, layer.texts))
                if snapshot.step == 0 and layer.kind in ("set", "states") and self.board.is_bare:
                    self.cells = self.cells or name
                is_growing = layer.kind == "set" and snapshot.earlier and " " not in name
                if is_growing and to_do_list not in ("", name):
                    self.reached = self.reached or name
                self.look(name, layer.kind)
        if self.reached:  # its numbers show where the search began, and the way that it went
            start = Layer("marker", firsts[self.reached].texts)
            given = {name for name in self.steps[0].snapshots if firsts.get(name) == start}
            others = {name for name in firsts if firsts[name].kind in ("graph", "list")}
            self.hidden_at_first = given | others - {to_do_list, RESULT}

    def _layer(self, name: str, snapshot: Snapshot) -> Layer | None:
        value = snapshot.value
        layer = self.reader.read(name, value)
        if layer and name == self.reached and isinstance(value, set):
            order = snapshot.joining_order()
            return Layer("set", {self.board.point(member): str(order[member]) for member in order})
        if isinstance(value, set | list | dict | deque) and not value:  # it keeps its look
            kinds = (kind for other, kind in self._looks if other == name and kind != "marker")
            return next((Layer(kind, {}) for kind in kinds), None)
        return layer

    def look(self, name: str, kind: str) -> Look | None:
        """A variable's shape and colour, unless it is drawn as the board's own pieces."""
        if kind in WHOLE_BOARD or (name == self.cells and kind in ("set", "states")):
            return None
        if (name, kind) not in self._looks:
            shapes = SHAPES.get(kind, OTHER_SHAPES)
            shape = shapes[sum(other == kind for _, other in self._looks) % len(shapes)]
            names = list(dict.fromkeys([*(other for other, _ in self._looks), name]))
            self._looks[name, kind] = shape, COLORS[names.index(name) % len(COLORS)]
        shape, color = self._looks[name, kind]
        return "disc" if name == self.reached else shape, color

    def own(self, step: Step) -> dict[str, Snapshot]:
        """The running function's values. An object, or a result such as `a, b`, is split up."""
        objects = {name.partition(".")[0] for name in step.snapshots if "." in name}
        own = {name: each for name, each in step.snapshots.items() if name not in objects}
        parts = own[RESULT].new if RESULT in own and not self.layer(RESULT, own[RESULT]) else None
        if type(parts) is tuple and any(self.reader.read(RESULT, part) for part in parts):
            first = own.pop(RESULT).step
            own |= {f"{RESULT}[{i}]": Snapshot(part, part, first) for i, part in enumerate(parts)}
        return own

    def outer(self, step: Step) -> dict[str, Snapshot]:
        """The callers' values that stay in sight: those on the board, and attributes."""
        outer = {name: each for name, each in step.outer.items() if name not in step.snapshots}
        return {name: each for name, each in outer.items() if "." in name or self.layer(name, each)}

    def picture(self, step: Step, hidden: Collection[str] = ()) -> dict[str, Layer]:
        """The layers that show. Of several positions that is one: the running function's newest."""
        own = self.own(step)
        picture: dict[str, Layer] = {}
        for name, snapshot in (self.outer(step) | own).items():
            if name not in hidden and (layer := self.layer(name, snapshot)):
                drawn = (each.texts.keys() for each in picture.values() if each.kind == layer.kind)
                repeats = name.startswith((RESULT, YIELDED)) and layer.texts.keys() in drawn
                if layer.kind not in ("set", "marker", "list") or not repeats:
                    picture[name] = layer
        boards = [name for name, layer in picture.items() if layer.kind in WHOLE_BOARD]
        boards.sort(key=lambda name: own[name].step if name in own else -1)
        return {name: layer for name, layer in picture.items() if name not in boards[:-1]}

    def next_change(
        self, index: int, direction: int, hidden: Collection[str] = (), reach: int = MAX_STEPS
    ) -> int:
        """The nearest step this way that changes the picture, or else the furthest within reach."""
        end = min(max(index + direction * reach, 0), len(self.steps) - 1)
        for later in range(index + direction, end, direction):
            now, was = ([*self.picture(self.steps[i], hidden).values()] for i in (later, later - 1))
            if any(layer.texts and (layer in now) != (layer in was) for layer in now + was):
                return later
        return end

    def step_over(self, index: int) -> int:
        """The next step that is not inside a helper. From a helper's start or end, its caller's."""
        step, last = self.steps[index], len(self.steps) - 1
        depth = max(1, len(step.calls) - (step.event in ("call", "return")))
        return next((i for i in range(index + 1, last) if len(self.steps[i].calls) <= depth), last)

    def changes(self, step: Step, name: str, layer: Layer) -> tuple[list[Any], list[Any]]:
        """The points that this step put into a layer or changed there, and those it took out."""
        old = {other: self.layer(other, each) for other, each in step.before.items()}
        if layer.kind == "stones" and name not in old:  # compare it with the position before it
            positions = [other for other, each in old.items() if each and each.kind == "stones"]
            newest = max(positions, key=lambda other: step.before[other].step, default="")
            old[name] = old.get(newest, layer)
        if step.event in ("call", "values") or name in self.outer(step):
            return [], []
        now, was = layer.texts, earlier.texts if (earlier := old.get(name)) else {}
        if layer.kind == "list":  # its first point's going renumbers the rest, so count repeats
            gains = [p for p in now if p not in was or now[p].count(",") > was[p].count(",")]
            return gains, [p for p in was if p not in now or now[p].count(",") < was[p].count(",")]
        # An array of only 0s and 1s is drawn as a set, but its entries are numbers still.
        gains = [p for p in now if p not in was or (was[p] or "1") != (now[p] or "1")]
        return gains, [p for p in was if p not in now]
