import io
from collections import Counter, deque

import networkx as nx
import numpy as np
import pytest
from PIL import Image

from gridlib import go, life
from gridlib.draw.life.states import choose_looks
from gridlib.exercises.modules import load
from gridlib.widgets import watch
from gridlib.widgets.watch.boards import PointBoard
from gridlib.widgets.watch.layers import LayerReader
from gridlib.widgets.watch.scene import LIVE_CELL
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


def written(marks):
    """Each text on the board, and the places where it stands."""
    found = {}
    for mark in marks:
        for place, text in zip(mark.places, mark.texts):
            found.setdefault(text, []).append(place)
    return found


def tags(scene):
    return {text: places[0][0] for text, places in written(scene["over"]).items() if text.isalpha()}


def filled(marks, color):
    return {place for mark in marks if mark.fill == color for place in mark.places}


def key(scene):
    return {entry["name"]: entry["text"] for entry in scene["key"]}


@pytest.mark.parametrize(
    ("value", "kind", "texts"),
    [
        ("B5", "marker", {(0, 1): ""}),
        ((np.int64(0), 1), "marker", {(0, 1): ""}),
        ({(0, 1)}, "set", {(0, 1): ""}),
        (["A5", "B5", "A5"], "list", {(0, 0): "0,2", (0, 1): "1"}),
        (deque([(0, 1), (0, 0)]), "list", {(0, 0): "1", (0, 1): "0"}),
        (Counter({(0, 1): 2}), "numbers", {(0, 1): "2"}),
        ([{(0, 0)}, {(1, 1)}], "groups", {(0, 0): "a", (1, 1): "b"}),
        ({"mine": {(0, 0)}}, "groups", {(0, 0): "mine"}),
        (nx.Graph([((0, 0), (0, 1))]), "graph", {(0, 0): "", (0, 1): ""}),
        (go.Position.empty(5).with_stones({"B5": go.WHITE}), "stones", {(0, 1): "2"}),
        (np.diag([2, 0, 0, 0, 1]), "stones", {(0, 0): "2", (4, 4): "1"}),
        (np.diag([True, False, False, False, False]), "set", {(0, 0): ""}),
        (np.array([[0, 1]]), "set", {(0, 1): ""}),
        (np.array([[0, 3]]), "numbers", {(0, 1): "3"}),
        (np.array([[0, 0.25]]), "shades", {(0, 1): "0.25"}),
        *((other, None, None) for other in (3, "hi", (True, False), [1, 2], go.Position.empty(3))),
    ],
)
def test_a_value_is_drawn_by_what_it_holds(value, kind, texts):
    layer = LayerReader(PointBoard(FIGHT, FIGHT, []), []).read("value", value)
    assert (layer and layer.kind, layer and layer.texts) == (kind, texts)


def test_the_plane_is_x_and_y_but_boards_and_arrays_are_row_and_column():
    def mark(grid, point):
        pass

    plane = scene(watch(mark, {(0, 0), (4, 4)}, (1, 3)))
    assert tags(plane) == {"point": 1}
    assert {"x", "y"} < written(plane["under"]).keys()
    for board in (FIGHT, go.Game(5), FIGHT.graph, np.zeros((5, 5)), [[0] * 5] * 5):
        shown = scene(watch(mark, board, (1, 3)))
        edge = written(shown["under"])
        assert (tags(shown), key(shown)["point"]) == ({"point": 3}, "(1, 3)")
        (col_x, above), (beside, row_y) = edge["0"]
        assert (col_x, row_y) == (0, 0) and edge["col"][0][1] < above and edge["row"][0][0] < beside


def test_code_that_names_its_points_gets_their_names():
    stepper = watch(lambda position, stone: position.point(stone), FIGHT, "B4")
    assert captions(stepper)[-1] == "<lambda> returns B4."
    assert "row" not in written(scene(stepper)["under"])
    assert "B" in [text for _, _, text in stepper._view.film["wood"]["coordinates"]]


FORK = go.Position.from_diagram("XXXXX/..X../..X..")


def breadth_first(graph, start):
    reached, to_visit = {start}, deque([start])
    while to_visit:
        node = to_visit.popleft()
        for other in graph[node]:
            if other not in reached:
                reached.add(other)
                to_visit.append(other)
    return reached


@pytest.mark.parametrize(
    ("search", "order", "sentence"),
    [
        (lessons.flood, ["63145", "..2..", "..7.."], "to_visit loses (0, 3) from its end"),
        (breadth_first, ["63147", "..2..", "..5.."], "to_visit loses (1, 2) from its front"),
    ],
)
def test_a_search_shows_the_order_of_reaching_and_of_its_list(search, order, sentence):
    def group_at(position, start):
        return search(position.graph.subgraph(position.stones(go.BLACK)), start)

    stepper = watch(group_at, FORK, (0, 2))
    told = captions(stepper)
    forked = scene(stepper, told.index("to_visit gains (0, 3) at its end.") + 1)
    assert key(forked)["to_visit"] == "[(1, 2), (0, 1), (0, 3)]"
    (listed,) = [mark for mark in forked["over"] if "0" in mark.texts]
    places = {text: (round(y), round(x)) for text, (x, y) in zip(listed.texts, listed.places)}
    assert places == {"0": (1, 2), "1": (0, 1), "2": (0, 3)}
    assert tags(forked).keys() == {"node", "other"}  # the start and the graph would only crowd it
    assert any(caption.startswith(sentence) for caption in told)
    numbers = {at[0]: n for n, at in written(scene(stepper, len(told) - 1)["over"]).items()}
    rows = ["".join(numbers.get((x, y), ".") for x in range(5)) for y in range(3)]
    assert rows == order


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "my_go.py"
    path.write_text(MY_GO, encoding="utf-8")
    game = load(path, "my_go_to_watch").Game(3)
    path.write_text("# saved again", encoding="utf-8")
    return game


MY_GO = """
import networkx as nx
import numpy as np

def trapped(graph, board, color):
    mine = graph.subgraph(point for point in graph if board[point] == color)
    found = set()
    for group in nx.connected_components(mine):
        if all(board[point] for point in nx.node_boundary(graph, group)):
            found |= group
    return found

class Game:
    def __init__(self, size):
        self.board = np.zeros((size, size), dtype=int)
        self.graph = nx.grid_2d_graph(size, size)
        self.to_play, self.prisoners = 1, {1: 0, 2: 0}

    def play(self, point):
        self.board[point] = self.to_play
        for stone in trapped(self.graph, self.board, 3 - self.to_play):
            self.board[stone] = 0
            self.prisoners[self.to_play] += 1
        self.to_play = 3 - self.to_play
"""


def test_a_method_in_a_learners_file_shows_its_board_and_attributes(game):
    assert scene(watch(game.play, (0, 1)), 2)["stones"] == "010000000"  # from an empty board too
    game.play((0, 1))
    game.play((0, 0))
    stepper = watch(game.play, (1, 0))
    told = captions(stepper)
    assert told[1] == "self.board now has a black stone on (1, 0)."
    assert told[-6:-3] == [
        "The loop takes stone = (0, 0).",
        "self.board now has no stone on (0, 0).",
        "self.prisoners is now {1: 1, 2: 0}.",
    ]
    inside = scene(stepper, told.index("found gains (0, 0).") + 1)
    assert (inside["calls"], inside["stones"], inside["changed"]) == (
        "play › trapped",
        "210100000",
        [(0, 0)],
    )
    assert stepper._view.film["listing"][inside["rows"][0]] == (10, "            found |= group")
    assert key(inside)["self.to_play"] == "1 (Black)"
    assert key(scene(stepper, len(told)))["self.to_play"] == "2 (White)"
    assert (game.board[1, 0], game.to_play, game.prisoners) == (0, 1, {1: 0, 2: 0})


def test_the_words_in_the_code_tell_a_go_array_from_a_life_array():
    def f(board, point):
        seen = np.zeros_like(board)
        seen[point] = 1

    def step(board):
        live = board == 1
        return live

    assert scene(watch(f, np.eye(3, dtype=int), (0, 1)), 3)["stones"] == "100010001"
    assert scene(watch(lambda a: a, np.array([[2, 0], [0, 1]])))["stones"] == "2001"
    assert watch(step, np.eye(3, dtype=int))._view.film["wood"] is None


@pytest.mark.parametrize("first", [1, "red"])
def test_cells_with_states_have_the_looks_that_pictures_give_them(first):
    second = 3 if first == 1 else "blue"

    def swap(cells):
        counts = dict.fromkeys(cells, 1)
        return {cell: first if cells[cell] == second else second for cell in counts}

    stepper = watch(swap, {(0, 0): first, (1, 0): second})
    end, looks = scene(stepper, len(stepper.steps)), choose_looks([first, second])
    assert [filled(end["under"], looks[s].color) for s in (first, second)] == [{(0, 0)}, {(1, 0)}]
    assert {(round(x), round(y)) for x, y in filled(end["over"], looks[first].color)} == {(1, 0)}
    assert key(end)["counts"] == "2 numbers"


def test_the_window_follows_a_pattern_that_would_be_a_speck():
    def wander(cells):
        for _ in range(3):
            cells = life.shift(cells, 100, 0)

    stepper = watch(wander, GLIDER)
    for number, first_column in [(1, "1"), (len(stepper.steps), "300")]:
        shown = scene(stepper, number)
        assert len(filled(shown["under"], LIVE_CELL[1])) == 5
        assert shown["bounds"][2] < 8 and written(shown["under"])[first_column][0][0] == 0
    far = scene(watch(lambda cells: None, GLIDER | {(-5000, 0)}))
    assert len(filled(far["under"], LIVE_CELL[1])) == 5
    assert key(far)["cells"].endswith("(1 off the board)")


def test_step_over_skips_a_helper_and_all_that_it_calls():
    stepper = watch(lessons.play, FIGHT, "D2", go.BLACK)
    shown = [send(stepper, key="o") for _ in range(5)]
    assert {each["calls"] for each in shown} == {"play"}
    assert shown[1]["caption"] == "captured is now {C3, C4, D3}."
    assert shown[-1]["index"] == len(stepper.steps) - 1
    assert scene(stepper, 3)["caption"].startswith("surrounded is called")
    assert send(stepper, key="o")["index"] == shown[1]["index"]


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
    assert scene(stepper, 2)["changed"] == [(1, 0)]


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
    assert scene(stepper, 2)["changed"] == [(3, 3)]
    after = scene(stepper, told.index("after now has no stone on C3, C4, D3.") + 1)
    assert after["stones"].count("2") == 2
    assert send(stepper, toggle="after")["stones"].count("2") == 5


def test_the_callers_cells_stay_in_the_picture():
    inside = scene(watch(lessons.step, GLIDER), 3)
    assert inside["calls"] == "step › neighbors"
    assert filled(inside["under"], LIVE_CELL[1]) == GLIDER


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
    assert [*written(scene(watch(lambda cells: None, [(0, 0)] * 50))["over"])] == ["0,1,2…"]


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
    values += [
        {(n, 0): str(n) for n in range(12)},
        {(0, 0): 10**5000},
        {(0, 0): "$\\x"},
        {(0, 0): 0},
    ]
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
