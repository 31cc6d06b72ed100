"""Where the points and lines of a board go, for the pictures and the clickable board alike.

Distances are in stones: one stone is one unit across. As on a screen, y grows downward.
"""

from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase
from typing import Any

import networkx as nx
import numpy as np

from gridlib import go
from gridlib.draw.go import edges, names, places
from gridlib.draw.go.names import Caption
from gridlib.go.board import COLUMNS

XY = tuple[float, float]
PAGE = np.array([510, 480])  # the pixels that a board may take, beside its panel
TEXT_PIXELS = 10.5  # the smallest names that can be read
MAX_NAMED = 200  # nodes; the names of more would not fit on the page
MAX_NAMED_TUPLES = 30  # a larger lattice is clearer without its coordinates
CLICK_MARGIN, CLICK_SPACING = 30, 40  # the pixels of lesson 07's board, for it and its exercise


@dataclass(frozen=True)
class Layout:
    """The geometry of one board."""

    xy: dict[Any, XY]
    strokes: dict[tuple[Any, Any], list[list[XY]]]  # an edge that wraps around has two strokes
    tags: list[Caption]  # the same letter stands at both ends of an edge that wraps around
    coordinates: list[Caption]
    stars: list[XY]
    dotted: bool = False  # off a grid, lines may bend or cross, so a dot shows each point
    dot: float = 0.1  # the radius of that dot; a larger one shows whose name is whose
    text_size: float = 0.38  # of the coordinates or names

    @property
    def pixels(self) -> float:
        """The smallest stone at which the names on a graph can be read; 0 if it has none."""
        return TEXT_PIXELS / self.text_size if self.dotted and self.coordinates else 0

    def bounds(self, coordinates: bool = True) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of the wood."""
        size = self.text_size
        boxes = [(x, y, 0.68, 0.68) for x, y in self.xy.values()]
        boxes += [(x, y, 0.36, 0.36) for x, y, _ in self.tags]
        for x, y, text in self.coordinates if coordinates else []:
            boxes.append((x, y, max(0.36, 0.1 + size * names.width(text) / 2), 0.17 + size / 2))
        boxes += [(*xy, 0.2, 0.2) for lines in self.strokes.values() for xy in lines[0]]
        x, y, across, down = np.array(boxes).T
        sides = (x - across).min(), (y - down).min(), (x + across).max(), (y + down).max()
        return float(sides[0]), float(sides[1]), float(sides[2]), float(sides[3])


def layout(position: go.Position) -> Layout:
    """The layout of the board that a position stands on."""
    if position.shape:
        return rectangle(*position.shape)
    return any_graph(position.graph)


@lru_cache(maxsize=16)
def rectangle(rows: int, cols: int) -> Layout:
    """The usual board: letters and numbers on all four sides would crowd it, so two have them."""
    grid = nx.grid_2d_graph(rows, cols)
    xy = {(row, col): (float(col), float(row)) for row, col in grid}
    lettered = cols <= len(COLUMNS)  # wider boards have no names, so they show their indices
    across = [(col, rows - 0.1, COLUMNS[col] if lettered else str(col)) for col in range(cols)]
    down = [(-0.92, row, str(rows - row if lettered else row)) for row in range(rows)]
    strokes = {(a, b): [[xy[a], xy[b]]] for a, b in grid.edges}
    stars = [xy[point] for point in sorted(go.star_points((rows, cols)))]
    return Layout(xy, strokes, [], [*across, *down], stars)


@lru_cache(maxsize=16)
def any_graph(graph: nx.Graph) -> Layout:
    """A board of any shape, with each edge routed so that it does not seem to join other points."""
    number = {node: index for index, node in enumerate(graph)}
    ends = np.array([(number[a], number[b]) for a, b in graph.edges], int).reshape(-1, 2)
    placed = all("pos" in graph.nodes[node] for node in graph)
    gridded = not placed and places.is_grid(graph)
    if gridded:
        spots = np.array(list(graph), float)[:, ::-1]
    else:
        spots = places.stated_places(graph) if placed else places.arrange(graph)
    gaps = places.nearest(spots)
    lattice = gridded or (placed and gaps.max() < 1.3 * gaps.min())
    wraps = edges.wraps(spots, ends) if lattice else {}
    if placed and len(wraps) < 3:  # more likely two express lines than a cylinder
        wraps = {}
    tuples = all(isinstance(node, tuple) for node in graph)
    named = not gridded and len(graph) <= (MAX_NAMED_TUPLES if tuples else MAX_NAMED)
    texts = [names.name_lines(node) for node in graph] if named else []

    page, gap = page_size(spots, len(ends), texts)
    if not gridded and (wraps or (lattice and not named)):
        spots = places.fit(spots, np.ones(2))
        spots *= (gap if named else 1.1) / places.nearest(spots).min()
    elif not gridded:
        spots = places.spread(spots, page - (3, 2.4), gap)
    # Slanting stubs, and edges that pass between the points of a grid, need wider gaps.
    straight = [edge for edge in range(len(ends)) if edge not in wraps]
    passing = (np.ptp(spots[ends[straight]], axis=1) > 1).any()
    slanting = any(way.all() for way in wraps.values())
    scale = 1.6 if gridded and (passing or slanting) else 1
    spots *= scale
    stub = max(scale, gap / 1.5) if named else scale

    lines = {edge: [line] for edge, line in zip(straight, edges.route(spots, ends[straight]))}
    for edge, way in wraps.items():
        a, b = spots[ends[edge]]
        lines[edge] = [np.array([a, a + way * stub]), np.array([b, b - way * stub])]
    strokes = {edge: list(map(as_points, lines[i])) for i, edge in enumerate(graph.edges)}
    tips = [(found[0][1], found[1][1]) for found in strokes.values() if len(found) == 2]
    tips.sort(key=lambda pair: min((round(y, 1), x) for x, y in pair))
    tags = [(*tip, letter(index).upper()) for index, pair in enumerate(tips) for tip in pair]

    page = np.maximum(page, np.ptp(spots, axis=0) + (5 if wraps else 0))
    size = max(0.5, TEXT_PIXELS * (page / PAGE).max())
    coordinates: list[Caption] = []
    if gridded:
        size = max(0.38, TEXT_PIXELS * ((np.ptp(spots, axis=0) + 3.6) * 1.02 / PAGE).max())
        coordinates = grid_numbers(spots, scale, margin=scale + 0.4 if tags else 0.9, size=size)
    elif named:
        taken = np.array([*spots, *(tag[:2] for tag in tags)])
        coordinates = names.captions(
            texts, taken, edges.points_along(strokes.values()), size, page - 0.3
        )
    xy = dict(zip(graph, as_points(spots)))
    return Layout(xy, strokes, tags, coordinates, [], True, 0.19 if named else 0.1, size)


def page_size(spots: np.ndarray, links: int, texts: list[list[str]]) -> tuple[np.ndarray, float]:
    """The width and height of a page for some nodes, and the gap to keep between them."""
    root = len(spots) ** 0.5
    largest = max(23, 3 + (2 if texts else 1.6) * root)  # at 23, a stone is 22 pixels across
    extent = np.ptp(places.fit(spots, np.ones(2)), axis=0) + 0.2
    oblong = np.maximum(1, extent / extent[::-1]) ** 0.5  # a long thin graph gets a longer page
    page = np.minimum((2.4 + 3.05 * root) * oblong, largest) * PAGE / PAGE[0]
    widths = [max(map(names.width, lines)) for lines in texts]
    wanted = 1.4 + 0.22 * float(np.mean(widths)) + 0.3 * links / len(spots) if texts else 1.3
    return page, min(wanted, 3, 0.86 * (page.min() - 3) / root)


def grid_numbers(spots: np.ndarray, scale: float, margin: float, size: float) -> list[Caption]:
    """Column numbers along the top, and row numbers down the left. A large grid skips some."""
    left, top = (spots.min(axis=0) - margin).tolist()
    columns, rows = (np.unique(side)[:: int(1.4 * size) + 1].tolist() for side in spots.T)
    across = [(x, top, f"{x / scale:g}") for x in columns]
    return across + [(left, y, f"{y / scale:g}") for y in rows]


def as_points(array: np.ndarray) -> list[XY]:
    return [(x, y) for x, y in array.round(3).tolist()]


def letter(index: int) -> str:
    """A name for a group, or for an edge that wraps around.

    >>> letter(0), letter(25), letter(26)
    ('a', 'z', 'aa')
    """
    more, last = divmod(index, 26)
    return (letter(more - 1) if more else "") + ascii_lowercase[last]
