"""Where the cursor is: the slider of moves, a drawing of the tree, and the move's comment."""

from collections import defaultdict
from itertools import product
from typing import Any

import anywidget
import traitlets

from gridlib import go
from gridlib.go.sgf.properties import is_set_up, walk
from gridlib.go.tree import Tree
from gridlib.widgets.base import script, source

COLUMNS, ROWS = 21, 11  # of nodes that are sent: more than branches.css lets the browser show
Place = tuple[int, int]  # column, row


def lay_out(root: go.Node) -> dict[go.Node, Place]:
    """A place for each node. A line runs to the right, on the highest row that is free for it."""
    places: dict[go.Node, Place] = {}
    free: dict[int, int] = defaultdict(int)  # the first free row in each column
    waiting = [(root, 0)]
    while waiting:
        first, start = waiting.pop()
        line = first.onward()
        columns = range(start - 1, start + len(line))  # its stem hangs in the column before it
        row = max(free[column] for column in columns)
        free.update(dict.fromkeys(columns, row + 1))
        for column, node in enumerate(line, start):
            places[node] = column, row
            if len(node.children) > 1:
                waiting += [(child, column + 1) for child in reversed(node.children[1:])]
    return places


class Branches(anywidget.AnyWidget):
    """Draws the part of the tree that is near the cursor: see branches.js."""

    _esm = script("go/static/branches.js")
    _css = source("go/static/branches.css")
    shown = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._drawn: tuple[Tree, int] | None = None  # the tree and its version
        self._places: dict[go.Node, Place] = {}
        self._nodes: dict[Place, go.Node] = {}
        self._forks: dict[int, list[go.Node]] = {}  # by column
        self._size: Place = (1, 1)
        self._here: Place | None = None
        self._centre: Place = (0, 0)

    def show(self, tree: Tree, always: bool) -> None:
        """Show the tree if it has a branch, and the comment if there is one; or `always` both."""
        if self._drawn != (tree, tree.version):
            self._drawn, self._places = (tree, tree.version), lay_out(tree.root)
            self._nodes = {place: node for node, place in self._places.items()}
            columns, rows = zip(*self._nodes)
            self._size, self._forks = (max(columns) + 1, max(rows) + 1), {}
            for node, (column, _) in self._places.items():
                if len(node.children) > 1:
                    self._forks.setdefault(column, []).append(node)
        if self._here != self._places[tree.node]:
            self._here = self._centre = self._places[tree.node]
        shown: dict[str, Any] = {"move": tree.node.number, "last": tree.line[-1].number}
        if always or self._size[1] > 1:
            shown["tree"] = self._window(tree)
        if always or tree.node.comment:
            shown["comment"] = {"node": str(id(tree.node)), "text": tree.node.comment}
        self.shown = shown

    def look_at(self, column: int, row: int) -> None:
        """Draw the nodes round this place, to which the player has scrolled."""
        self._centre = int(column), int(row)

    def _window(self, tree: Tree) -> dict[str, Any]:
        """The tree's size, and the nodes and edges that are near the centre of the view."""
        (column, row), (width, height) = self._centre, self._size
        left = max(0, min(column - COLUMNS // 2, width - COLUMNS))
        top = max(0, min(row - ROWS // 2, height - ROWS))
        columns, rows = range(left, left + COLUMNS), range(top, min(top + ROWS, height))
        nodes = [node for place in product(columns, rows) if (node := self._nodes.get(place))]
        # An edge that only passes through these rows ends further down, in the same columns.
        parents = [fork for column in columns for fork in self._forks.get(column, ())]
        edges = {(node.parent, node) for node in nodes if node.parent}
        edges |= {(node, node.children[0]) for node in nodes if node.children}
        edges |= {(fork, fork.children[-1]) for fork in parents}
        places = self._places
        return {
            "size": self._size,
            "drawn": [left, top, left + COLUMNS, top + ROWS],
            "here": places[tree.node],
            "about": f"Move {tree.node.number}",
            "edges": sorted(places[parent] + places[child] for parent, child in edges),
            "nodes": [[str(id(node)), *places[node], *_describe(tree, node)] for node in nodes],
        }


def _describe(tree: Tree, node: go.Node) -> tuple[str, str, bool]:
    """A node's kind, its name, and whether it has a comment."""
    if move := tree.move_at(node):
        side = go.COLOR_NAMES[move.color]
        where = go.PASS if move.point == go.PASS else tree.board.name(move.point)
        return side.lower(), f"{node.number}. {side} {where}", "C" in node.properties
    name = "Start" if node.parent is None else "Set-up" if is_set_up(node) else "No move"
    name = node.text("N")[:40] or name
    return "other", name, "C" in node.properties


def find(tree: Tree, key: str) -> go.Node | None:
    """The node that the browser means, if it is still in the tree."""
    if key == str(id(tree.node)):
        return tree.node
    return next((node for node in walk(tree.root) if str(id(node)) == key), None)
