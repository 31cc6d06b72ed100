"""A game written out: as JSON's values to keep, or as Python to paste into a cell."""

import ast
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import networkx as nx

from gridlib import go
from gridlib.go.board import Board, make_board
from gridlib.go.sgf.properties import ENDING, sgf_shape
from gridlib.go.tree import Tree
from gridlib.go.tree_files import tree_from_record, tree_to_sgf

State = dict[str, Any]


def write_game(tree: Tree) -> State:
    """A tree as SGF, with what SGF cannot hold: its graph, any house rules, and the cursor."""
    board, path = tree.board, tree.line[: tree.depth + 1]
    return {
        "sgf": tree_to_sgf(tree),
        "graph": None if sgf_shape(board) == board.shape else _write_graph(board),
        "cursor": [parent.children.index(child) for parent, child in zip(path, path[1:])],
        "over": tree.game.is_over,
        "record": tree.is_record,
        "rules": asdict(tree.rules),
        "komi": tree.komi,
    }


def read_game(state: State, known_boards: Iterable[Board] = ()) -> Tree:
    """The tree that `write_game` wrote. A graph that is among `known_boards` keeps its nodes."""
    board = _read_graph(state["graph"], known_boards) if state["graph"] else None
    tree = tree_from_record(go.parse_sgf(state["sgf"])[0], board)
    # Version 1 does not say, but only a game that was ended on the board has an ENDING.
    is_opened = tree.is_record and ENDING not in tree.root.onward()[-1].properties
    tree.is_record = state.get("record", is_opened)
    if not tree.is_record:
        tree.release_record()
    tree.set_rules_and_komi(go.Rules(**state["rules"]), state["komi"])
    node = tree.root
    for index in state["cursor"]:
        node = node.children[index]
    tree.go_to(node)
    if not state["over"]:
        tree.allow_next_move()
    return tree


def as_python(position: go.Position) -> str:
    """An expression, for a cell that has imported `go`, that makes this position."""
    if position.shape:
        rows = "".join(f"    {row}\n" for row in position.diagram().splitlines())
        return f'go.Position.from_diagram("""\n{rows}""")'
    graph, plain = position.graph, {point: _literal(repr(point)) for point in position.graph}
    nodes = [(plain[p], {"pos": tuple(pos)} if (pos := _pos(graph, p)) else {}) for p in graph]
    stones = {plain[point]: position[point] for point in graph if position[point]}
    return (
        f"import networkx as nx\n\ngraph = nx.Graph()\ngraph.add_nodes_from({nodes})\n"
        f"graph.add_edges_from({[(plain[a], plain[b]) for a, b in graph.edges]})\n"
        f"go.Position.empty(graph).with_stones({stones})"
    )


def _write_graph(board: Board) -> State:
    return {
        "nodes": [repr(point) for point in board.points],
        "pos": [_pos(board.graph, point) for point in board.points],
        "edges": [[a, b] for a, others in enumerate(board.adjacent) for b in others if a < b],
    }


def _read_graph(state: State, known_boards: Iterable[Board]) -> Board:
    """The graph with its nodes in their kept order, which is the order of SGF's points."""
    graph, names = nx.Graph(), state["nodes"]
    same = (old.graph for old in known_boards if sorted(map(repr, old.points)) == sorted(names))
    known = next(same, nx.Graph())
    nodes = {repr(node): node for node in known}
    points = [nodes[name] if nodes else _literal(name) for name in names]
    for point, pos in zip(points, state["pos"], strict=True):
        graph.add_node(point)
        graph.nodes[point].update(known.nodes[point] if nodes else {"pos": pos} if pos else {})
    graph.add_edges_from((points[a], points[b]) for a, b in state["edges"])
    graph.graph.update(known.graph)
    return make_board(graph)


def _pos(graph: nx.Graph, point: go.Point) -> list[float] | None:
    pos = graph.nodes[point].get("pos")
    return None if pos is None else [float(number) for number in pos]


def _literal(text: str) -> Any:
    """The value that some text spells, or else the text: a node may be any object."""
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text
