"""A game with all its variations: one tree of nodes, and a cursor on one of them.

A node holds SGF's properties, so nothing in an opened file needs converting, or can be lost.
Each method here changes the nodes, and the cursor then derives the game from them.
"""

from gridlib.go.board import PASS, Board, Point
from gridlib.go.cursor import Cursor
from gridlib.go.game import IllegalMove, Move
from gridlib.go.position import Position, opponent
from gridlib.go.rules import Rules
from gridlib.go.sgf import properties
from gridlib.go.sgf.node import CUSTOM_MOVE, Node
from gridlib.go.sgf.properties import COUNTED, ENDING, PLAYERS, RESTART, RESUMED, Properties
from gridlib.go.sgf.replay import APPLICATION

RECORD_ENDS = "End of the record"
ONLY_TRIED = "The game ended here. The variations were tried afterwards, and not by the players."


class Tree(Cursor):
    """A tree of variations, with its rules, its komi and a cursor.

    >>> from gridlib.go.tree_files import Game, tree_from_game
    >>> tree = tree_from_game(Game(5))
    >>> _ = tree.play("C3"), tree.step(-1), tree.play("B2")
    >>> tree.root.children, tree.game.moves
    ([<Node ;B[cc]>, <Node ;B[bd]>], [Move(color=1, point=(3, 1))])
    """

    is_record = False  # the main line is a real game: whatever is added to it becomes a variation

    def __init__(self, root: Node, board: Board, rules: Rules, komi: float, handicap: int) -> None:
        super().__init__(root, board, rules, komi, handicap)
        self.version = 0  # goes up whenever the shape of the tree changes
        self.deleted: list[tuple[Node, int]] = []  # each with its place among its siblings

    @property
    def is_on_record(self) -> bool:
        """Whether the cursor is on one of a real game's own moves."""
        return self.is_record and self.fork() is None

    @property
    def has_real_moves(self) -> bool:
        """Whether the main line came from elsewhere, with or without a result."""
        return self.is_record or self.root.text("AP") != APPLICATION

    @property
    def stated_result(self) -> str:
        """The result that an opened file gives for the main line, or ""."""
        holders = (node for node in self.root.onward() if "RE" in node.properties)
        return next(holders, self.root).text("RE").strip()

    # Playing and setting up. These follow a child that is there already, or else add one.

    def play(self, point: Point, color: int | None = None, strict: bool = True) -> set[Point]:
        """Play a point, PASS or RESIGN, as `Game.play` does."""
        trial = self.game.copy()
        captured = trial.play(point, color, strict=strict)
        if trial.resigned:
            self.concede(trial.resigned, "R")
            return captured
        move = trial.moves[-1]
        wanted = {PLAYERS[move.color]: [properties.spell(self.board, move.point)]}
        if move.point == PASS and self.is_resumed:
            wanted[RESUMED] = [""]
        if self._enter(wanted, move) and self.game.is_over:
            self.end_line(COUNTED)
        return captured

    def concede(self, color: int, reason: str) -> None:
        """End the line as lost by `color`, as `Game.concede` does."""
        if self.node.children or self.is_on_record:  # other lines are no part of this result
            self._add({})
        self.end_line(f"{PLAYERS[opponent(color)]}+{reason}")
        self._derive_game()

    def record_custom_move(self, move: Move, position: Position, prisoners: int) -> None:
        """Make a move with the outcome that a learner's function gave it, right or wrong."""
        self._enter(properties.custom_move(move, self.game.position, position, prisoners))

    def set_up(self, position: Position, to_play: int | None = None) -> None:
        """Swap the position for another and carry on with the same game, as `Game.set_up` does."""
        trial = self.game.copy()
        trial.set_up(position, to_play)
        changes = properties.changes(self.game.position, position)
        if changes or trial.to_play != self.game.to_play:
            self._enter(changes | {"PL": [PLAYERS[trial.to_play]]})

    def restart_from(self, position: Position, to_play: int) -> None:
        """Start afresh from a position. A set-up that nothing follows is changed in place."""
        node = self.node
        is_start = RESTART in node.properties or (node is self.root and self.handicap < 2)
        if not is_start or node.children or node.is_move or self.is_on_record:
            node = self._new_child({RESTART: [""]})
        before = self.replay_to(node.parent).game
        for name in [*properties.SET_UP, "TB", "TW", ENDING]:
            node.properties.pop(name, None)
        node.properties |= properties.changes(before.position, position)
        node.properties["PL"] = [PLAYERS[to_play]]
        if node.parent and node.properties.keys() == {RESTART, "PL"} and to_play == before.to_play:
            node.parent.children.remove(node)  # it changes nothing any more
            node = node.parent
        self.version += 1
        self.go_to(node)

    def resume(self) -> None:
        """Play on after two passes, or take a resignation back. A record keeps its result."""
        node = self.node
        if self.game.resigned and not self.is_on_record:
            node.properties.pop(ENDING, None)
            if node.parent and not node.properties:  # it held nothing else
                node.parent.children.remove(node)
                self.version += 1
                node = node.parent
            self.go_to(node)
        self.allow_next_move()

    # Results.

    @property
    def dead(self) -> frozenset[Point] | None:
        """The stones that are marked dead at the cursor, or None if it has not been counted."""
        return properties.read_dead(self.node, self.game.position)

    def mark_dead(self, dead: frozenset[Point]) -> None:
        """Record which stones are dead. At the end of a game, that makes its result."""
        if self.is_on_record:
            self._add({})
        properties.write_count(self.node, self.game, dead)
        if self.game.is_over and not self.game.resigned and not self.node.children:
            self.end_line(COUNTED)

    def end_line(self, ending: str) -> None:
        """Say how the game ended at the cursor: with a result such as "W+R", or COUNTED."""
        self.node.properties[ENDING] = [ending]
        # A game that was played to its end matters more than a line that was taken back.
        if not self.has_real_moves and ENDING not in self.root.onward()[-1].properties:
            self.promote()

    def result(self) -> str | None:
        """The result that the main line was played to. None until its dead stones are marked."""
        last = self.root.onward()[-1]
        if last.text(ENDING) != COUNTED:
            return last.text(ENDING) or None
        game = self.replay_to(last).game
        dead = properties.read_dead(last, game.position) if self.rules.removes_dead_stones else ()
        return None if dead is None else str(game.score(dead))

    # Rearranging.

    def promote(self) -> None:
        """Make the line through the cursor the main line."""
        if self.fork() is None:
            return
        self.release_record()
        for parent, child in zip(self.line, self.line[1:]):
            parent.children.remove(child)
            parent.children.insert(0, child)
        self.version += 1

    def delete(self) -> None:
        """Take off the node at the cursor, with all that follows it. `restore` undoes this."""
        node, parent = self.node, self.node.parent
        if parent is None:
            raise IllegalMove("The start of the game cannot be deleted.")
        if self.is_on_record:
            self.release_record()
        self.deleted.append((node, parent.children.index(node)))
        parent.children.remove(node)
        self.version += 1
        self.go_to(parent)

    def restore(self) -> None:
        """Put back what was last deleted."""
        node, place = self.deleted.pop()
        path = node.path()
        for parent, child in zip(path, path[1:]):  # its parent may have been tidied away since
            if child not in parent.children:
                parent.children.insert(place if child is node else len(parent.children), child)
        self.version += 1
        self.go_to(node)

    def release_record(self) -> None:
        """Let a real game's main line be changed. Its result moves to the end of its own moves."""
        line = self.root.onward()
        if self.stated_result and ENDING not in line[-1].properties:
            line[-1].set_text(ENDING, self.stated_result)
        for node in line:
            node.properties.pop("RE", None)
        self.is_record = False

    # Adding nodes.

    def _enter(self, wanted: Properties, move: Move | None = None) -> bool:
        """Go to the child that has these properties. Returns True if it had to be added."""
        children = self._branch_point().children
        child = next((one for one in children if self._is_same(one, wanted, move)), None)
        if child is None:
            self._add(wanted)
        elif child in self.line[self.depth + 1 : self.depth + 2]:
            self.step(1)
        else:
            self.go_to(child)
        return child is None

    def _is_same(self, node: Node, wanted: Properties, move: Move | None) -> bool:
        names = {*properties.SET_UP, "PL", CUSTOM_MOVE, RESTART, RESUMED}
        has_same_set_up = all(node.properties.get(name) == wanted.get(name) for name in names)
        return has_same_set_up and (self.move_at(node) == move if move else node.color is None)

    def _add(self, wanted: Properties) -> None:
        """Go to a new child of the node at the cursor."""
        child = self._new_child(wanted)
        self.version += 1
        if child.parent is self.node:
            self.line[self.depth + 1 :], self.fault = [child], None
            self.step(1)
        else:
            self.go_to(child)

    def _new_child(self, wanted: Properties) -> Node:
        parent = self._branch_point()
        if not parent.children and self.is_on_record:
            # SGF takes the first child for the game itself, so that place must not stay free.
            count = {name: it for name, it in parent.properties.items() if name in ("TB", "TW")}
            Node({"N": [RECORD_ENDS], "C": [ONLY_TRIED]} | count, parent, parent.shape)
        child = self._last_visited[parent] = Node(wanted, parent, parent.shape)
        return child

    def _branch_point(self) -> Node:
        """The node to which the next one is added."""
        node = self.node
        is_end_of_record = self.is_record and node.properties.get("N") == [RECORD_ENDS]
        return node.parent if node.parent and is_end_of_record else node
