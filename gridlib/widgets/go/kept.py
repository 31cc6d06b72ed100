"""A Go game as the list of earlier work shows it, and the text that identifies a start."""

from collections.abc import Iterable

from gridlib import go
from gridlib.draw import style
from gridlib.draw.go.layout import layout
from gridlib.draw.go.paint import LINE, STONE
from gridlib.draw.life.states import LOOKS
from gridlib.draw.words import counted
from gridlib.go.board import Board
from gridlib.go.tree import Tree
from gridlib.go.tree_files import tree_to_sgf
from gridlib.widgets.earlier import Entry, digest, thumbnail
from gridlib.widgets.go.writing import State, read_game

DISC = LOOKS[1].outline
DOT = tuple((x / 4, y / 4) for x, y in DISC)


def identify_start(tree: Tree) -> str:
    """Text that identifies a starting game, whatever order a graph lists its nodes in."""
    game = tree.game
    if tree.board.shape:
        return tree_to_sgf(tree, tree.result() or game.result)
    stones = sorted(f"{point!r}{game.position[point]}" for point in tree.board.points)
    edges = sorted(sorted(map(repr, edge)) for edge in tree.board.graph.edges)
    return repr([stones, edges, game.moves, game.to_play, game.rules, game.komi])


def make_entry(state: State, known_boards: Iterable[Board] = ()) -> Entry:
    """How the Earlier work list shows a board's state."""
    games = [game or state["game"] for game in state.get("file", [None])]
    key = digest(repr([(game["sgf"], game.get("graph") or None) for game in games]))
    if not state.get("made", True):
        return Entry(state, key, "", is_made=False)
    tree = read_game(state["game"], known_boards)
    tree.step(len(tree.line))
    position = tree.game.position
    stones = len(position.colors) - position.colors.count(go.EMPTY)
    facts = [
        f"a file of {len(games):,} games" if len(games) > 1 else "",
        players(tree.info("PB"), tree.info("PW")) if tree.info("PB") or tree.info("PW") else "",
        "{} × {}".format(*position.shape) if position.shape else "a graph",
        counted(tree.node.number, "move") if tree.node.number else counted(stones, "stone"),
    ]
    return Entry(state, key, ", ".join(filter(None, facts)), position_thumbnail(position))


def position_thumbnail(position: go.Position) -> str:
    """A small picture of a position, for the Earlier work list."""
    spots = layout(position).xy
    shapes = [
        (*spots[point], STONE.get(color, LINE), DISC if color else DOT)
        for point, color in zip(position.board.points, position.colors)
    ]
    return thumbnail(shapes, style.WOOD)


def players(black: str, white: str) -> str:
    """Who played whom."""
    return f"{black[:40] or 'Black'} against {white[:40] or 'White'}"
