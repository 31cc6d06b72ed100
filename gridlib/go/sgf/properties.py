"""What a node's properties say about moves, set-ups, marks and counts, on any board.

SGF knows only rectangles of up to 52 lines. The points of any other board take the places of a
52 by 52 board, in order.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

import numpy as np

from gridlib.errors import FormatError
from gridlib.go.board import PASS, Board, Point, Shape
from gridlib.go.game import Game, Move
from gridlib.go.position import BLACK, EMPTY, WHITE, Position, opponent
from gridlib.go.sgf.node import CUSTOM_MOVE, LETTERS, MOVES, Node, letters

Properties = dict[str, list[str]]

GRAPH_SHAPE = (len(LETTERS), len(LETTERS))
SET_UP = {"AE": EMPTY, "AB": BLACK, "AW": WHITE}
PLAYERS = {BLACK: "B", WHITE: "W"}
SYMBOLS = {"triangle": "TR", "square": "SQ", "circle": "CR", "cross": "MA"}

# Our own properties. Other programs pass over them.
RESTART = "XN"  # this set-up starts the game afresh, with no prisoners and no earlier positions
RESUMED = "XP"  # play was resumed before this pass, so it does not end the game again
ENDING = "XR"  # the line ended here: a result such as W+R, or COUNTED
COUNTED = "count"


def walk(root: Node) -> Iterator[Node]:
    """Every node from this one down, each before its children."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(node.children)


def copy_tree(root: Node) -> Node:
    """A copy of a whole tree, which can be changed without changing the original."""
    copies = {root: Node(dict(root.properties), None, root.shape)}
    for node in walk(root):
        for child in node.children:
            copies[child] = Node(dict(child.properties), copies[node], child.shape)
    return copies[root]


def is_set_up(node: Node) -> bool:
    """Whether stones are put down or taken off at this node, or the turn is handed over."""
    return CUSTOM_MOVE not in node.properties and (has_stones(node) or "PL" in node.properties)


def has_stones(node: Node) -> bool:
    """Whether a node lists stones to put down or take off."""
    return not node.properties.keys().isdisjoint(SET_UP)


def sgf_shape(board: Board) -> Shape:
    """The rectangle on which SGF names this board's points."""
    return board.shape if board.shape and max(board.shape) <= len(LETTERS) else GRAPH_SHAPE


def spell_rules(name: str) -> str:
    """The name of a rule set as SGF has it."""
    return name.upper() if name in ("aga", "nz") else name.title()


def spell(board: Board, point: Point) -> str:
    """A point as SGF's two letters."""
    if point == PASS:
        return ""
    return letters(divmod(board.number(point), sgf_shape(board)[1]))


def _point_at(board: Board, row: int, col: int) -> Point:
    number = row * sgf_shape(board)[1] + col
    if number >= len(board.points):
        raise FormatError(f"The graph has no point number {number}.")
    return board.points[number]


def read_points(node: Node, board: Board, name: str) -> list[Point]:
    """The points that a property lists. FormatError if one is not on the board."""
    rectangles = node.rectangles(name)
    return [_point_at(board, r, c) for rows, cols in rectangles for r in rows for c in cols]


def write_points(node: Node, board: Board, name: str, points: Iterable[Point]) -> None:
    """Make a property list these points. With none, the property is removed."""
    node.properties.pop(name, None)
    if values := sorted(spell(board, point) for point in points):
        node.properties[name] = values


def read_move(node: Node, board: Board) -> Move | None:
    """The move at a node, if it has one. FormatError if that is not on the board."""
    move = node.move
    if move is None or move.point == PASS or node.shape == board.shape:
        return move
    return Move(move.color, _point_at(board, *move.point))


def read_custom_move(node: Node, board: Board) -> tuple[Move, int] | None:
    """The move that a learner's function made at a node and its prisoners, if it made one."""
    match node.properties.get(CUSTOM_MOVE):
        case [("B" | "W") as player, where, prisoners] if re.fullmatch("[0-9]{1,6}", prisoners):
            return Move(MOVES[player], _point_at(board, *node.point(where))), int(prisoners)
        case [_, _, _]:
            raise FormatError(
                f"{CUSTOM_MOVE} at move {node.number} is not a colour, a point and a number."
            )
    return None


def custom_move(move: Move, before: Position, after: Position, prisoners: int) -> Properties:
    """The properties of a move whose outcome a learner's function decided, right or wrong."""
    return changes(before, after) | {
        "PL": [PLAYERS[opponent(move.color)]],
        CUSTOM_MOVE: [PLAYERS[move.color], spell(after.board, move.point), str(prisoners)],
    }


def changes(before: Position, after: Position) -> Properties:
    """The set-up properties that turn one position into another."""
    changed = {name: after.stones(color) - before.stones(color) for name, color in SET_UP.items()}
    return {
        name: sorted(spell(after.board, point) for point in points)
        for name, points in changed.items()
        if points
    }


def after_set_up(node: Node, position: Position) -> Position:
    """The position with a node's stones put down and taken off."""
    if not has_stones(node):
        return position
    colors = np.resize(np.frombuffer(position.colors, np.uint8), node.shape)
    for name, color in SET_UP.items():
        for rows, cols in node.rectangles(name):
            colors[rows.start : rows.stop, cols.start : cols.stop] = color
    return Position(position.board, colors.tobytes()[: len(position.colors)])


def read_symbols(node: Node, board: Board) -> dict[Point, str]:
    """The marked points, each with the name of its symbol."""
    symbols: dict[Point, str] = {}
    for symbol, name in SYMBOLS.items():
        with suppress(FormatError):  # a stray mark is no reason to refuse a record
            symbols |= dict.fromkeys(read_points(node, board, name), symbol)
    return symbols


def read_labels(node: Node, board: Board) -> dict[Point, str]:
    """The text that is written on points."""
    return {_point_at(board, *place): text for place, text in node.labels.items()}


def toggle_mark(node: Node, board: Board, point: Point, mark: str) -> None:
    """Put one of SYMBOLS, or the next "letter", on a point. If it is there already, take it off."""
    symbols, labels = read_symbols(node, board), read_labels(node, board)
    old = symbols.pop(point, None)
    if old:
        write_points(node, board, SYMBOLS[old], [p for p in symbols if symbols[p] == old])
    where = f"{spell(board, point)}:"
    texts = [value for value in node.properties.pop("LB", []) if not value.startswith(where)]
    if mark in SYMBOLS and mark != old:
        same = [other for other in symbols if symbols[other] == mark]
        write_points(node, board, SYMBOLS[mark], [*same, point])
    elif mark not in SYMBOLS and point not in labels:
        names = [*LETTERS.swapcase(), *map(str, range(1, len(board.points) + 1))]
        texts.append(where + next(name for name in names if name not in labels.values()))
    if texts:
        node.properties["LB"] = texts


def read_dead(node: Node, position: Position) -> frozenset[Point] | None:
    """The stones that lie in the opponent's territory, or None if the node was not counted."""
    if "TB" not in node.properties and "TW" not in node.properties:
        return None
    dead: set[Point] = set()
    for name, color in ("TB", WHITE), ("TW", BLACK):
        with suppress(FormatError):
            dead |= position.stones(color).intersection(read_points(node, position.board, name))
    return frozenset(dead)


def write_count(node: Node, game: Game, dead: frozenset[Point]) -> None:
    """Record a count as other programs do: each side's territory, dead stones included."""
    position, territory = game.position, game.score(dead).territory
    for name, color, prey in ("TB", BLACK, WHITE), ("TW", WHITE, BLACK):
        points = (territory[color] - dead) | (dead & position.stones(prey))
        node.properties[name] = sorted(spell(position.board, point) for point in points) or [""]
