"""`board.game`: a Game that has no state of its own. It reads a tree, and plays into that tree."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from gridlib import go
from gridlib.go.tree import Tree

Changing = Callable[[], AbstractContextManager[object]]


class GameView(go.Game):
    """The game at a tree's cursor. Each change is made inside `with changing():`.

    `find_dead()` gives the stones that the board counts as dead.
    """

    _tree: Tree
    _changing: Changing
    _find_dead: Callable[[], set[go.Point]]

    def __init__(
        self, tree: Tree, changing: Changing, find_dead: Callable[[], set[go.Point]]
    ) -> None:
        super().__setattr__("_tree", tree)
        super().__setattr__("_changing", changing)
        super().__setattr__("_find_dead", find_dead)

    def __getattr__(self, name: str) -> Any:
        # Game's own methods come here for the moves and positions, which this object lacks.
        return getattr(self._tree.game, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in ("rules", "komi"):
            raise AttributeError(
                f"A board's game.{name} cannot be assigned. Assign a whole Game to board.game."
            )
        rules, komi = (value, self.komi) if name == "rules" else (self.rules, value)
        with self._changing():
            self._tree.set_rules_and_komi(rules, komi)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return go.Game.copy, (self.copy(),)  # so copying or pickling gives a plain Game

    @property
    def future(self) -> list[go.Move]:
        tree = self._tree
        return list(filter(None, map(tree.move_at, tree.line[tree.depth + 1 :])))

    @property
    def result(self) -> str | None:
        """The result as the board counts it, with the dead stones taken off."""
        is_counted = self.is_over and not self.resigned
        return str(self.score(self._find_dead())) if is_counted else self._tree.game.result

    def copy(self) -> go.Game:
        return self._tree.game.copy()

    def play(
        self, move: go.Point, color: int | None = None, *, strict: bool = True
    ) -> set[go.Point]:
        with self._changing():
            return self._tree.play(move, color, strict)

    def concede(self, color: int, reason: str) -> None:
        with self._changing():
            self._tree.concede(color, reason)

    def record_custom_move(self, move: go.Move, position: go.Position, prisoners: int) -> None:
        with self._changing():
            self._tree.record_custom_move(move, position, prisoners)

    def set_up(self, position: go.Position, to_play: int | None = None) -> None:
        with self._changing():
            self._tree.set_up(position, to_play)

    def resume(self) -> None:
        with self._changing():
            self._tree.resume()

    def undo(self) -> None:
        if not self.resigned and not self.moves:
            raise go.IllegalMove("There is no move to undo.")
        with self._changing():
            tree = self._tree
            tree.resume() if self.resigned else tree.seek(tree.node.number - 1)

    def redo(self) -> None:
        if not self.future:
            raise go.IllegalMove("There is no move to redo.")
        with self._changing():
            self._tree.seek(self._tree.node.number + 1)
