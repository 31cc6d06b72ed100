"""Setting up a position stone by stone. All the edits share one node, and can be undone singly."""

from gridlib import go
from gridlib.go.tree import Tree

SetUp = tuple[go.Position, int]  # with the player to move


class Edits:
    """For each edited node, the set-ups that came before it and those that were undone."""

    def __init__(self) -> None:
        self._history: dict[go.Node, tuple[list[SetUp], list[SetUp]]] = {}

    def can_undo(self, tree: Tree) -> bool:
        return bool(self._history.get(tree.node, ([], []))[0])

    def can_redo(self, tree: Tree) -> bool:
        return bool(self._history.get(tree.node, ([], []))[1])

    def change(self, tree: Tree, position: go.Position, to_play: int) -> None:
        """Set up a position, as one edit."""
        if (position, to_play) != _now(tree):
            before, _ = self._history.get(tree.node, ([], []))
            self._set_up(tree, (position, to_play), [*before, _now(tree)], [])

    def undo(self, tree: Tree) -> None:
        before, undone = self._history[tree.node]
        self._set_up(tree, before[-1], before[:-1], [*undone, _now(tree)])

    def redo(self, tree: Tree) -> None:
        before, undone = self._history[tree.node]
        self._set_up(tree, undone[-1], [*before, _now(tree)], undone[:-1])

    def _set_up(self, tree: Tree, new: SetUp, before: list[SetUp], undone: list[SetUp]) -> None:
        tree.restart_from(*new)  # on a new node, if moves have been played from this one
        self._history[tree.node] = before, undone


def _now(tree: Tree) -> SetUp:
    return tree.game.position, tree.game.to_play
