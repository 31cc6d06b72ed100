"""From a line of nodes to a Game, and from a Game to a line of nodes.

Records and boards both come through here, so they cannot disagree about what a file means.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gridlib.errors import FormatError
from gridlib.go.board import PASS, Board
from gridlib.go.capture import place
from gridlib.go.game import Game, IllegalMove
from gridlib.go.position import BLACK, COLOR_NAMES, EMPTY, WHITE, Position, opponent
from gridlib.go.rules import Rules
from gridlib.go.sgf import properties
from gridlib.go.sgf.node import MOVES, Node
from gridlib.go.sgf.properties import ENDING, PLAYERS, RESTART, RESUMED, has_stones

APPLICATION = "gridlib:1"  # the AP of our own files, whose komi is always in points
MAX_LOOK_AHEAD = 50  # nodes, from a set-up to the move that shows whose turn it is


class Replayed(NamedTuple):
    game: Game
    line: Sequence[Node]  # the nodes that could be played
    fault: str | None  # why the next one could not


def empty_game(board: Board, rules: str | Rules, komi: float, handicap: int) -> Game:
    """The game before a record's first node, which puts down any handicap stones."""
    empty, first = Position(board, bytes(len(board.points))), WHITE if handicap > 1 else BLACK
    return Game.from_position(empty, first, rules, komi, handicap)


def replay(line: Sequence[Node], game: Game, *, restarts: bool = False) -> Replayed:
    """Play these nodes on `game`, as far as the first fault.

    With `restarts`, a position that was set up on a board begins a new Game, with no prisoners.
    """
    for index, node in enumerate(line):
        try:
            _apply_node(node, game)
        except FormatError as fault:
            return Replayed(game, line[:index], str(fault))
        if restarts and RESTART in node.properties and not node.is_move:
            handicap = game.handicap if game.position.colors.count(BLACK) >= game.handicap else 0
            game = Game.from_position(game.position, game.to_play, game.rules, game.komi, handicap)
    return Replayed(game, line, None)


def apply_result(node: Node, game: Game) -> None:
    """End the game if it was lost here without a count. RE does not speak of the variations."""
    if node.children:
        return
    holder = node
    while "RE" not in holder.properties and holder.parent and holder.parent.children[0] is holder:
        holder = holder.parent
    result = holder.text("RE") or node.text(ENDING)
    if won := re.match(r"([BW])\s*\+\s*([RTF])", result.strip().upper()):
        game.concede(opponent(MOVES[won[1]]), won[2])


def _apply_node(node: Node, game: Game) -> None:
    """Do what a node says: first any set-up, and then any move. FormatError if it cannot be."""
    position = game.position
    if RESUMED in node.properties:
        game.resume()
    if custom := properties.read_custom_move(node, position.board):
        move, prisoners = custom
        return game.record_custom_move(move, properties.after_set_up(node, position), prisoners)
    try:
        if has_stones(node) or "PL" in node.properties or not (node.color and node.parent):
            game.set_up(properties.after_set_up(node, position), _side_to_play(node))
    except FormatError as error:
        when = f"after move {len(game.moves)}" if game.moves else "before the first move"
        raise FormatError(f"The set-up {when} is faulty: {error}") from None
    try:
        if played := properties.read_move(node, position.board):
            game.play(played.point, played.color, strict=False)
    except (FormatError, IllegalMove) as error:
        player = COLOR_NAMES[node.color or BLACK]
        raise FormatError(f"{player}'s move {node.number} cannot be played: {error}") from None


def _side_to_play(node: Node) -> int | None:
    """Whom PL names. Failing that, after a set-up or before any move, whoever does move next."""
    named = node.text("PL").strip().upper()[:1]
    if player := {**MOVES, "1": BLACK, "2": WHITE}.get(named):
        return player
    if has_stones(node) or not node.number or not node.parent:
        for _ in range(MAX_LOOK_AHEAD):
            if node.color or not node.children:
                return node.color
            if len(node.children) > 1 and has_stones(node.children[0]):
                break  # each branch is a problem of its own
            node = node.children[0]
    return None


def game_to_nodes(game: Game) -> Node:
    """The root of a line of nodes that holds a game's start and its moves, but not its rules."""
    board, positions = game.position.board, game.positions
    empty, shape = Position(board, bytes(len(board.points))), properties.sgf_shape(board)
    root = Node({"AP": [APPLICATION]}, None, shape)
    root.properties |= properties.changes(empty, positions[0])

    node = root
    for move, before, after in zip(game.moves, positions, positions[1:]):
        color, point = move
        if point != PASS and before[point] != EMPTY:  # only a learner's function allows that
            node = Node(properties.custom_move(move, before, after, 0), node, shape)
            continue
        node = Node({PLAYERS[color]: [properties.spell(board, point)]}, node, shape)
        played = before if point == PASS else place(before, board.number(point), color)[0]
        if played != after:
            node = Node(properties.changes(played, after), node, shape)
    last_player = game.moves[-1].color if game.moves else WHITE
    if game.to_play == last_player or (not game.moves and game.handicap > 1):
        node = Node({}, node, shape) if node.is_move else node
        node.set_text("PL", PLAYERS[game.to_play])
    return root
