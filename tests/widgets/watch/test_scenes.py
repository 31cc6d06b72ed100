import io
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from PIL import Image

from gridlib import go
from gridlib.widgets import watch
from gridlib.widgets.watch.boards import Squares, Wood
from gridlib.widgets.watch.layers import Layer, layer_of
from tests.widgets.watch import lessons
from tests.widgets.watch.lessons import FIGHT, GLIDER, ISLANDS


def scene(stepper, number=None):
    if number:
        stepper.slider.value = number
    return stepper._view.scene


def captions(stepper):
    return [scene(stepper, number + 1)["caption"] for number in range(len(stepper.steps))]


def send(stepper, **message):
    stepper._view._handle_custom_msg(message, [])
    assert stepper.status.text == ""
    return scene(stepper)


def tags(scene):
    return {label.text: label.x for label in scene["labels"] if label.plate}


@pytest.mark.parametrize(
    ("value", "layer"),
    [
        ("B5", Layer("marker", {(0, 1): ""})),
        ((np.int64(0), 1), Layer("marker", {(0, 1): ""})),
        ({(0, 1)}, Layer("set", {(0, 1): ""})),
        (["A5", "B5", "A5"], Layer("list", {(0, 0): "0,2", (0, 1): "1"})),
        (Counter({(0, 1): 2}), Layer("numbers", {(0, 1): "2"})),
        ([{(0, 0)}, {(1, 1)}], Layer("groups", {(0, 0): "a", (1, 1): "b"})),
        (
            nx.Graph([((0, 0), (0, 1))]),
            Layer("graph", {(0, 0): "", (0, 1): ""}, [((0, 0), (0, 1))]),
        ),
        (go.Position.empty(5).with_stones({"B5": go.WHITE}), Layer("stones", {(0, 1): go.WHITE})),
        (np.array([[0, 1]]), Layer("set", {(0, 1): ""})),
        (np.array([[0, 3]]), Layer("numbers", {(0, 0): "0", (0, 1): "3"})),
        *((other, None) for other in (3, "hello", (True, False), [1, 2], go.Position.empty(3))),
    ],
)
def test_a_value_is_drawn_by_what_it_holds(value, layer):
    assert layer_of(value, Wood(FIGHT, is_bare=False)) == layer


def test_the_plane_is_x_and_y_but_boards_and_arrays_are_row_and_column():
    def mark(board, point):
        pass

    corners = {(0, 0), (4, 4)}
    assert tags(scene(watch(mark, corners, (1, 3)))) == {"point": 1}
    for board in (FIGHT, go.Game(5), FIGHT.graph, np.zeros((5, 5)), [[0] * 5] * 5):
        assert tags(scene(watch(mark, board, (1, 3)))) == {"point": 3}
    assert layer_of(np.array([[0, 1]]), Squares(is_array=False)).points == {(1, 0): ""}


def test_captions_tell_the_story_of_a_flood():
    assert captions(watch(lessons.flood, ISLANDS, "E"))[1:8] == [
        "reached is now {E}; to_visit is now [E].",
        "The test “to_visit” is true.",
        "to_visit loses E; node is now E.",
        "The loop takes other = F.",
        "The test “other not in reached” is true.",
        "reached gains F.",
        "to_visit gains F.",
    ]


def test_only_the_changed_entries_stand_out_when_an_array_outgrows_ones_and_zeros():
    def add(grid):
        grid = grid + np.array([[0, 1, 0]])
        return grid

    stepper = watch(add, np.array([[1, 1, 0]]))
    assert scene(stepper, 2)["caption"] == "grid now has 2 at (0, 1)."
    assert scene(stepper, 2)["glows"] == [(1, 0)]


def test_a_line_with_a_lambda_keeps_its_indentation():
    def rightmost(cells):
        if cells:
            return max(cells, key=lambda cell: cell[0])

    listing = [text for _, text in watch(rightmost, GLIDER)._view.film["listing"]]
    assert listing[1:] == ["    if cells:", "        return max(cells, key=lambda cell: cell[0])"]


def test_the_newest_position_is_shown_and_its_changes_stand_out():
    stepper = watch(lessons.play, FIGHT, "D2", go.BLACK)
    told = captions(stepper)
    assert told[1] == "placed now has a black stone on D2."
    assert scene(stepper, 2)["glows"] == [(3, 3)]
    after = scene(stepper, told.index("after now has no stone on C3, C4, D3.") + 1)
    assert after["stones"].count(go.WHITE) == 2
    assert send(stepper, toggle="after")["stones"].count(go.WHITE) == 5


def test_the_callers_cells_stay_in_the_picture():
    inside = scene(watch(lessons.step, GLIDER), 3)
    assert inside["calls"] == "step › neighbors"
    assert set(inside["live"]) == GLIDER


def test_keys_move_and_next_change_skips_what_is_hidden():
    stepper = watch(lessons.flood, ISLANDS, "E")
    keys = ["ArrowLeft", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowUp", "End", "ArrowRight"]
    assert [send(stepper, key=key)["index"] for key in keys] == [0, 1, 3, 4, 3, 15, 15]
    scene(stepper, 4)
    assert send(stepper, toggle="other")["index"] == 3
    assert send(stepper, key="ArrowDown")["caption"] == "reached gains F."
    assert "other" not in tags(scene(stepper))


def test_play_stops_at_the_end_and_then_starts_again(no_threads):
    stepper = watch(lessons.groups, FIGHT, go.BLACK)
    assert send(stepper, key="p")["playing"]
    assert [send(stepper, played=index)["index"] for index in (0, 0, 1)] == [1, 1, 2]
    assert not scene(stepper)["playing"]
    assert send(stepper, key="p")["index"] == 0


def test_what_is_printed_appears_with_its_step():
    stepper = watch(lessons.count_in_a_dict, GLIDER)
    assert [scene(stepper, n)["printed"] for n in (3, 4)] == ["", "counting (1, 1)\n"]


def test_a_point_that_is_in_a_list_many_times_keeps_a_short_label():
    labels = scene(watch(lambda cells: None, [(0, 0)] * 50))["labels"]
    assert [label.text for label in labels] == ["0,1,2…"]


class Awkward:
    def __repr__(self):
        raise RuntimeError

    def __eq__(self, other):
        raise RuntimeError


def test_any_value_is_shown_somehow():
    loop = []
    loop.append(loop)
    values = [Awkward(), loop, 10**5000, float("nan"), [np.zeros(2)], np.zeros((0, 3)), nx.Graph()]
    values += [
        {(0, 0), (10**9, 0)},
        {(0, 0): float("inf")},
        range(10**30),
        b"x",
        object(),
        iter([]),
    ]
    values += [np.zeros((70, 70)), np.float64(2), {(0, 0): "a"}, [[], []], nx.path_graph(600)]
    for value in values:
        stepper = watch(lambda given: [(given, item) for item in (1, 2)] and given, value)
        assert captions(stepper)[-1].startswith("<lambda> returns")
        assert (stepper.status.text, stepper.ending) == ("", "")
        assert "0x" not in stepper._repr_mimebundle_()[0]["text/plain"]


def test_unrun_it_is_a_small_animation_that_is_the_same_every_time():
    one, other = (watch(lessons.step, GLIDER) for _ in range(2))
    forms = one._repr_mimebundle_()[0]
    assert "step returns {(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)}" in forms["text/plain"]
    assert forms["text/html"].startswith('<img alt="An animation of 120 steps')
    assert len(forms["text/html"]) < 60_000
    assert Image.open(io.BytesIO(one._animation.data)).n_frames > 5
    other.slider.value = 50
    assert other._repr_mimebundle_()[0]["text/html"] == forms["text/html"]
