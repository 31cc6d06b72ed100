"""A cursor in a tree of variations, and the `Game` that is derived by playing down to it."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

from gridlib.errors import FormatError
from gridlib.go.board import Board
from gridlib.go.game import Game, Move
from gridlib.go.position import BLACK
from gridlib.go.rules import Rules
from gridlib.go.sgf import properties
from gridlib.go.sgf.node import Node
from gridlib.go.sgf.replay import Replayed, apply_result, empty_game, replay


class Cursor:
    """A place in a tree. `line` runs through it from the root to a leaf, as last visited.

    `game` is for reading. It comes from the nodes, and nothing is ever copied back from it.
    """

    game: Game
    fault: str | None  # why the line stops early, if it does
    is_resumed = False  # the game ended here, but the next move is allowed

    def __init__(self, root: Node, board: Board, rules: Rules, komi: float, handicap: int) -> None:
        self.root, self.board = root, board
        self.rules, self.komi, self.handicap = rules, komi, handicap
        self._last_visited: dict[Node, Node] = {}  # at each fork
        self.go_to(root)

    @property
    def node(self) -> Node:
        """The node at the cursor."""
        return self.line[self.depth]

    def info(self, name: str) -> str:
        """A detail of the game by its SGF name, such as "PB". Some files put it below the root."""
        holder = next((node for node in self.line[:3] if name in node.properties), self.root)
        return holder.text(name).replace("\n", " ").strip()

    def move_at(self, node: Node) -> Move | None:
        """The move at a node, or None if it has none that can be read."""
        try:
            custom = properties.read_custom_move(node, self.board)
            return custom[0] if custom else properties.read_move(node, self.board)
        except FormatError:
            return None

    def fork(self) -> Node | None:
        """The node at which the way to the cursor first leaves the main line, if it does."""
        steps = zip(self.line[: self.depth], self.line[1:])
        return next((node for node, child in steps if child is not node.children[0]), None)

    def replay_to(self, node: Node | None) -> Replayed:
        """A new Game, played from the root down to `node`."""
        game = empty_game(self.board, self.rules, self.komi, self.handicap)
        return replay(node.path() if node else [], game, restarts=True)

    def go_to(self, node: Node) -> None:
        """Put the cursor on any node, or as near to it as a fault in the record allows."""
        path, leaf = node.path(), node
        for parent, child in zip(path, path[1:]):
            if len(parent.children) > 1:
                self._last_visited[parent] = child
        while children := leaf.children:
            visited = self._last_visited.get(leaf)
            leaf = visited if visited and visited in children else children[0]
        _, line, self.fault = self.replay_to(leaf)
        self.line, self.depth = list(line), min(len(path), len(line)) - 1
        self._derive_game()

    def step(self, count: int) -> None:
        """Go so many nodes forward along the line, or back, stopping at its ends."""
        was, self.depth = self.depth, max(0, min(self.depth + count, len(self.line) - 1))
        if self.depth == was:
            return
        # To play every move again would always be right. These two short cuts are only quicker.
        is_plain = not (self.is_resumed or self.game.resigned)
        if is_plain and self.depth > was:
            self.game = replay(self.line[was + 1 : self.depth + 1], self.game, restarts=True).game
            apply_result(self.node, self.game)
        elif is_plain and all(map(_is_only_a_move, self.line[self.depth + 1 : was + 1])):
            for _ in range(was - self.depth):
                self.game.undo()
        else:
            self._derive_game()

    def seek(self, number: int, after_set_ups: bool = True) -> None:
        """Go to the position after so many moves of the line."""
        if after_set_ups:
            depth = bisect_right(self.line, number, key=attrgetter("number")) - 1
        else:
            depth = bisect_left(self.line, number, key=attrgetter("number"))
        self.step(depth - self.depth)

    def switch(self, count: int) -> None:
        """Go to another variation: one of this move's siblings, or else one of the next moves."""
        node = self.node
        if node.parent and len(node.parent.children) > 1:
            siblings = node.parent.children
            self.go_to(siblings[(siblings.index(node) + count) % len(siblings)])
        elif len(node.children) > 1:
            self.go_to(node.children[count % len(node.children)])

    def go_to_main_line(self) -> None:
        """Go back to where the main line was left, and follow it from there."""
        self._last_visited.clear()
        self.go_to(self.fork() or self.node)

    def allow_next_move(self) -> None:
        """Let play go on from here, though the game is over. This lasts until the cursor moves."""
        if self.game.is_over:
            self.is_resumed = True
            self.game.resume()

    def set_rules_and_komi(self, rules: Rules | str, komi: float | None) -> None:
        """Change the rules or the komi. Every move stays, even one that the new rules refuse."""
        checked = Game.from_position(self.game.position, BLACK, rules, komi, self.game.handicap)
        was_resumed, self.rules, self.komi = self.is_resumed, checked.rules, checked.komi
        self._derive_game()
        if was_resumed:
            self.allow_next_move()

    def _derive_game(self) -> None:
        self.game, self.is_resumed = self.replay_to(self.node).game, False
        apply_result(self.node, self.game)


def _is_only_a_move(node: Node) -> bool:
    """Whether `Game.undo` exactly reverses what a node does."""
    has_more = properties.is_set_up(node) or properties.RESUMED in node.properties
    return node.is_move and not has_more
