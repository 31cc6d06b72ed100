from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from gridlib import draw, go
from gridlib.draw.go.edges import points_along
from gridlib.draw.go.layout import layout
from tests.draw.graphs import FLAT, GRAPHS, WRAPPED, placed

POSITIONS = {name: go.Position.empty(graph) for name, graph in GRAPHS.items()}


@pytest.mark.parametrize("name", GRAPHS)
def test_no_stone_hides_another_or_an_edge(name):
    board = layout(POSITIONS[name])
    assert all(np.hypot(*np.subtract(a, b)) > 0.99 for a, b in combinations(board.xy.values(), 2))
    assert len(board.strokes) == GRAPHS[name].number_of_edges()
    for ends, strokes in board.strokes.items():
        others = np.array([xy for point, xy in board.xy.items() if point not in ends])
        assert np.linalg.norm(points_along([strokes])[:, None] - others, axis=2).min() > 0.5, ends


@pytest.mark.parametrize("name", GRAPHS)
def test_only_a_real_wrap_is_drawn_as_one(name):
    strokes = layout(POSITIONS[name]).strokes.values()
    assert sum(len(edge) == 2 for edge in strokes) == (0 if name in FLAT else WRAPPED[name][1])


def test_a_map_keeps_its_shape_and_all_its_names():
    board = layout(POSITIONS["europe"])
    x, y = ({name: xy[axis] for name, xy in board.xy.items()} for axis in (0, 1))
    assert x["Portugal"] < x["France"] < x["Germany"] < x["Poland"] < x["Ukraine"]
    assert y["Norway"] < y["Denmark"] < y["Austria"] < y["Italy"] < y["Malta"]
    written = " ".join(text for _, _, text in board.coordinates)
    assert written == " ".join(GRAPHS["europe"])


@pytest.mark.parametrize("name", ["europe", "railway", "karate", "torus"])
@pytest.mark.parametrize("count", [0, 3])
def test_names_are_ten_pixels_high_in_a_narrow_notebook(name, count):
    position = POSITIONS[name]
    if count:
        drawing, panels = draw.panels(count, size=(2.9, 2.8))
        for panel in panels:
            draw.graph(position, title="generation 1", ax=panel)
    else:
        drawing = draw.position(position)
    drawing.canvas.draw()
    shrunk = min(1, 590 / (96 * drawing.get_figwidth()))
    for panel in drawing.axes:
        stone = panel.transData.get_matrix()[0, 0] * 96 / drawing.dpi
        assert stone * layout(position).text_size * shrunk >= 10


@pytest.mark.parametrize("pos", [(1, float("nan")), (1, 2, 3), "north", None])
def test_a_bad_place_is_named(pos):
    graph = placed(nx.path_graph("ab"), {"a": (0, 0), "b": pos})
    with pytest.raises(ValueError, match="\"pos\" of 'b'"):
        draw.position(go.Position.empty(graph))
