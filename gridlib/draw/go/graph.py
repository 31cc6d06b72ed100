"""A position, drawn as the graph that it is: a node for each point, an edge for each line."""

from collections.abc import Iterable
from typing import Any

import networkx as nx
from matplotlib.axes import Axes

from gridlib import go
from gridlib.draw import style
from gridlib.draw.go import paint
from gridlib.draw.go.board import describe, points, require_position
from gridlib.draw.go.layout import layout, letter
from gridlib.draw.limits import take
from gridlib.go.board import MAX_POINTS

RADIUS = {go.EMPTY: 0.13, go.BLACK: 0.27, go.WHITE: 0.27}


def graph(
    position: go.Position,
    *,
    graph: nx.Graph | None = None,
    groups: Iterable[Iterable[Any]] | None = None,
    marks: Iterable[Any] = (),
    coordinates: bool = True,
    title: str | None = None,
    alt: str | None = None,
    ax: Axes | None = None,
) -> Any:
    """Draw the board's graph, and return the drawing (or nothing, when it is drawn on `ax`).

    Given `graph`, only its nodes and edges are drawn in full, and the rest is faint. Each of
    `groups` gets a colour and a letter, and `marks` are ringed.
    """
    require_position(position)
    board = layout(position)
    shown = position.graph if graph is None else nx.relabel_nodes(graph, position.point)
    sets = [points(position, group) for group in take(groups or (), MAX_POINTS, "groups")]
    ringed = points(position, marks)
    if alt is None:
        notes = {f"Component {letter(i)}": group for i, group in enumerate(sets[:12])}
        subject = f"A graph with {len(shown)} nodes and {shown.number_of_edges()} edges, on a board"
        alt = describe(position, title, notes | {"Ringed": ringed}, {}, subject)

    axes = paint.frame(ax, board, coordinates, title, alt)
    paint.lines(
        axes, paint.group_edges(board, board.xy), style.FAINT, 0.6, linestyles=[(0, (2, 2))]
    )
    paint.discs(axes, [xy for p, xy in board.xy.items() if p not in shown], 0.07, style.FAINT)
    for index, group in enumerate(sets):
        halo = paint.group_color(index)[0]
        paint.lines(axes, paint.group_edges(board, group), halo, 6)
        paint.discs(axes, [board.xy[point] for point in group], 0.39, halo)
    for_edge = (  # the graph may have edges that the board lacks, such as diagonals
        board.strokes.get((a, b)) or board.strokes.get((b, a)) or [[board.xy[a], board.xy[b]]]
        for a, b in shown.edges()
    )
    paint.lines(axes, [stroke for strokes in for_edge for stroke in strokes], style.INK, 1.1)
    paint.wrap_letters(axes, board, style.PAPER, style.GRAY)

    letters = {point: letter(index) for index, group in enumerate(sets) for point in group}
    for color, radius in RADIUS.items():
        here = [point for point in position.stones(color) if point in shown or point in letters]
        fill = paint.STONE.get(color, style.FAINT)
        for size, wanted in ((max(radius, board.dot), False), (0.27, True)):
            places = [board.xy[point] for point in here if (point in letters) == wanted]
            paint.discs(axes, places, size, fill, edgecolors=style.INK, linewidths=0.8)
        captions = [(*board.xy[point], letters[point]) for point in here if point in letters]
        paint.write(axes, captions, style.PAPER if color == go.BLACK else style.INK, 0.4, 0.42)
    paint.marks(axes, [board.xy[point] for point in ringed], 0.37)
    if coordinates:
        paint.coordinates(axes, board, "#4b535c" if board.dotted else style.GRAY, style.PAPER)
    return axes.figure if ax is None else None
