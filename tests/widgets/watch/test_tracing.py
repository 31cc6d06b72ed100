import functools
import traceback
from collections import Counter
from dataclasses import dataclass

import ipywidgets
import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from gridlib import go, life
from gridlib.widgets import watch
from gridlib.widgets.watch import source, tracing
from gridlib.widgets.watch.copies import take_snapshot
from tests.widgets.watch import lessons
from tests.widgets.watch.lessons import FIGHT, GLIDER, ISLANDS

NEXT = {(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)}


def events(stepper):
    return [step.event for step in stepper.steps]


def result(stepper):
    return stepper.steps[-1].snapshots[tracing.RESULT].value


def text(step):
    return step.source.lines[step.line].strip()


def test_a_step_has_the_line_that_has_run_and_the_variables_after_it(anywhere):
    steps = watch(lessons.flood, ISLANDS, "E").steps
    first = lessons.flood.__code__.co_firstlineno
    assert [step.line - first for step in steps] == [0, 1, 2, 3, 4, 5, 6, 7, 4, 2, 3, 4, 5, 4, 2, 8]
    assert [step.variables["to_visit"] for step in steps[1:8:2]] == [["E"], [], [], ["F"]]
    assert [step.variables["reached"] for step in steps[5:7]] == [{"E"}, {"E", "F"}]


def spread_out(cells):
    counts = Counter(
        other  # the same two expressions, over many lines
        for cell in cells
        for other in life.neighbors(cell)
    )
    return {
        cell  # and again
        for cell, n in counts.items()
        if n == 3 or (n == 2 and cell in cells)
    }


@pytest.mark.parametrize("function", [lessons.step, spread_out, life.step])
def test_each_pebble_lands_and_then_each_candidate_is_considered(function):
    stepper = watch(function, GLIDER)
    pebbles = [
        step.snapshots[tracing.COUNTED].value for step in stepper.steps if step.event == "yield"
    ]
    assert [sum(counts.values()) for counts in pebbles] == list(range(1, 41))
    assert (pebbles[-1][1, 3], pebbles[-1][1, 4], len(pebbles[-1])) == (2, 1, 22)
    turns = stepper.steps[-23:-1]
    assert Counter(step.event for step in turns) == {"keep": 5, "skip": 17}
    assert {step.variables["cell"] for step in turns if step.event == "keep"} == NEXT
    assert turns[-1].snapshots[tracing.KEPT].value == NEXT == result(stepper)


def test_nested_comprehensions_and_calls_in_them_run_once():
    calls = []

    def nested():
        rows = [[a * b for a in (1, 2) if a != b] for b in (1, 3)]
        return rows, {n: calls.append(n) for n in (7, 8)}

    stepper = watch(nested)
    assert events(stepper)[1:8] == ["skip", "keep", "keep", "keep", "keep", "keep", "line"]
    assert stepper.steps[5].snapshots[tracing.KEPT].value == [3, 6]
    assert calls == [7, 8]


def test_it_follows_the_learners_calls_and_no_library():
    stepper = watch(lessons.play, FIGHT, "D2", go.BLACK)
    assert {step.calls[-1] for step in stepper.steps} == {"play", "surrounded", "liberties"}
    assert result(stepper)[1] == {(1, 2), (2, 2), (2, 3)}
    # A dataclass's methods and networkx's wrappers have no file, yet are not the learner's.
    made_up = watch(lambda: (FIGHT == lessons.LADDER, nx.is_connected(ISLANDS)))
    assert events(made_up) == ["call", "return"]


def test_recursion_keeps_each_calls_variables_apart():
    def factorial(n):
        return 1 if n == 1 else n * factorial(n - 1)

    steps = watch(factorial, 3).steps
    assert [step.variables["n"] for step in steps] == [3, 2, 1, 1, 2, 3]
    assert [len(step.calls) for step in steps] == [1, 2, 3, 3, 2, 1]


def test_a_generator_is_read_to_its_end():
    def countdown(n):
        while n:
            yield n
            n -= 1

    def total():
        found = 0
        for n in countdown(2):
            found += n
        return found

    yields = [step for step in watch(countdown, 3).steps if step.event == "yield"]
    assert [step.variables["n"] for step in yields] == [3, 2, 1]
    assert events(watch(total))[-3:] == ["return", "false", "return"]


def test_an_exception_ends_the_film_at_its_line_with_the_state_before(anywhere):
    def broken(items):
        try:
            return items.pop() + "a"
        finally:
            items.append(0)

    stepper = watch(broken, [1, 2])
    last = stepper.steps[-1]
    assert (text(last), last.variables) == ('return items.pop() + "a"', {"items": [1, 2]})
    assert "TypeError" in stepper.ending


def test_a_caught_exception_is_a_step_and_no_ending():
    def careful():
        try:
            return {}[1]
        except KeyError:
            return 5

    stepper = watch(careful)
    assert ("raise" in events(stepper), result(stepper), stepper.ending) == (True, 5, "")


def stubborn():
    while True:
        try:
            while True:
                pass
        except:  # noqa: E722
            pass


# fmt: off
def spins():
    while True: pass  # noqa: E701


def spins_stubbornly():
    while True:
        try:
            while 1: continue  # noqa: E701
        except:  # noqa: E722
            pass


def yields_and_then_spins():
    yield 1
    spins()
# fmt: on


@pytest.mark.parametrize(
    "call",
    [
        (lessons.endless_flood, ISLANDS, "A"),
        *((each,) for each in (stubborn, spins, spins_stubbornly, yields_and_then_spins)),
    ],
)
def test_an_endless_run_gives_its_first_steps(call, anywhere, monkeypatch):
    monkeypatch.setattr(tracing, "MAX_STEPS", 300)
    stepper = watch(*call)
    assert len(stepper.steps) == 300
    assert "still running after 5,000 steps" in stepper.ending


def populations(cells):
    for now in life.generations(cells):
        yield len(now)


def test_an_endless_generator_is_no_fault(monkeypatch):
    monkeypatch.setattr(tracing, "MAX_STEPS", 300)
    stepper = watch(populations, GLIDER)
    assert (len(stepper.steps), stepper._view.film["endingKind"]) == (300, "info")
    assert "goes on yielding" in stepper.ending


@pytest.mark.parametrize(
    "function",
    [
        populations,
        functools.partial(populations),
        lambda cells: (len(now) for now in life.generations(cells)),
        lambda cells: map(len, life.generations(cells)),
    ],
)
def test_only_so_many_values_are_read(function):
    stepper = watch(function, {(0, 0), (1, 1), (2, 2)}, values_to_read=4)
    assert (stepper.steps[-1].snapshots[tracing.VALUES].value, stepper.ending) == ([3, 1, 0, 0], "")
    with pytest.raises(ValueError, match="whole number from 1"):
        watch(function, GLIDER, values_to_read=0)


@pytest.mark.parametrize(
    "cells",
    [
        ["%%time\ndef double(n):\n    return 2 * n"],
        ["%%time\n\n# Twice.\ndef double(n):\n    return 2 * n\n"],
        ["%time def double(n): return 2 * n"],
        ["%%time\ndef double(n):\n    return 2 * n", "%%time\nif 0:\n    def double(n): return 7"],
        [
            "%%time\ndef twice(n):\n    return 2 * n",
            "%%time\ndef double(n):\n    return twice(n)",
        ],
    ],
)
def test_a_function_defined_under_a_magic_has_its_source(cells, shell):
    for cell in cells:
        shell.run_cell(cell, store_history=True).raise_error()
    stepper = watch(shell.user_ns["double"], 4)
    assert result(stepper) == 8
    assert "return 2 * n" in text(next(step for step in stepper.steps if step.event == "return"))
    assert "return 2 * n" in stepper._view.film["listing"][-1][1]


@pytest.fixture
def shell(monkeypatch):
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
    monkeypatch.setattr(source, "get_ipython", lambda: shell)
    return shell


def test_other_bad_ends_get_a_sentence(monkeypatch):
    def bottomless(n):
        return bottomless(n + 1)

    def heavy(grid):
        while True:
            grid += 1

    assert "calling itself" in watch(bottomless, 0).ending
    assert "input()" in watch(lambda: input()).ending
    monkeypatch.setattr(tracing, "MAX_BYTES", 1_000_000)
    assert "too large" in watch(heavy, np.zeros((100, 100))).ending


@dataclass
class Box:
    items: list

    def fill(self):
        self.items.append(1)


def test_the_arguments_are_left_unchanged():
    def spoil(cells, again, nested, grid, graph, game, *, box):
        cells.clear()
        nested["a"].append(2)
        grid[0, 0] = 1
        graph.add_edge(1, 2)
        game.play("A1")
        box.fill()
        return cells is again

    cells, nested, grid = {(0, 0)}, {"a": [1]}, np.zeros((2, 2))
    graph, game, box = nx.Graph(), go.Game(3), Box([])
    stepper = watch(spoil, cells, cells, nested, grid, graph, game, box=box)
    watch(box.fill)
    watch(functools.partial(Box.fill, box))
    assert (cells, nested, grid.sum()) == ({(0, 0)}, {"a": [1]}, 0)
    assert (len(graph), game.moves, box.items) == (0, [], [])
    assert result(stepper) is True
    first, last = stepper.steps[0].variables, stepper.steps[-1].variables
    assert [(len(v["graph"]), len(v["game"].moves), v["box"].items) for v in (first, last)] == [
        (0, 0, []),
        (2, 1, [1]),
    ]


def test_an_iterator_is_not_used_up_and_what_cannot_be_copied_is_named():
    pairs = zip([1, 2], [3, 4])
    stepper = watch(dict, pairs)
    assert (result(stepper), stepper.status.text) == ({1: 3, 2: 4}, "")
    assert list(pairs) == [(1, 3), (2, 4)]
    assert "cannot copy your generator" in watch(list, (n for n in [1])).status.text
    assert "cannot copy your IntSlider" in watch(repr, ipywidgets.IntSlider()).status.text


def test_a_figure_is_left_unchanged_and_no_copy_of_it_is_shown():
    def paint(image, box):
        image.set_data(np.ones((2, 2)))
        return image.get_array().sum()

    plt.switch_backend("agg")
    image = plt.figure().add_subplot().imshow(np.zeros((2, 2)))
    before = plt.get_fignums()
    assert result(watch(paint, image, Box([image]))) == 4
    assert (image.get_array().sum(), plt.get_fignums(), plt.gcf()) == (0, before, image.figure)
    plt.close(image.figure)


class Link:
    def __init__(self, left=None, right=None):
        self.left, self.right, self.notes = left, right, []


def test_the_learners_objects_stay_themselves_and_shared_parts_are_no_slower():
    def descend(link):
        while link.left:
            link.notes.append("seen")
            link.right, link = None, link.left
        return link is end

    top = end = Link()
    for _ in range(40):  # 2**40 paths
        top = Link(top, top)
    stepper = watch(descend, top)
    assert result(stepper) is True
    assert [step.variables["link"].notes for step in stepper.steps[:3]] == [[], [], ["seen"]]
    assert (top.notes, top.left.notes, top.right) == ([], [], top.left)


def test_a_cached_function_is_run_though_its_result_is_stored():
    @functools.cache
    def double(n):
        twice = 2 * n
        return twice

    double(4)
    assert watch(double, 4).steps[1].variables == {"n": 4, "twice": 8}


def test_any_callable_can_be_watched():
    made = {}
    exec("def hidden(a):\n    b = a + 1\n    return b", made)
    assert [step.variables for step in watch(made["hidden"], 1).steps][1] == {"a": 1, "b": 2}
    assert result(watch(lambda a, function=0: a + function, 1, function=2)) == 3
    assert result(watch(functools.partial(life.shift, dx=1), {(0, 0)}, dy=2)) == {(1, 2)}
    assert result(watch(len, "abc")) == 3
    assert "TypeError" in watch(len, 3).ending
    assert watch(go.groups, FIGHT, go.WHITE).steps[0].variables["color"] == go.WHITE


def test_a_call_that_cannot_be_made_is_refused():
    with pytest.raises(TypeError, match=r"not watch\(step\(cells\)\)"):
        watch(lessons.step(GLIDER))
    with pytest.raises(TypeError, match="cannot call flood: missing a required argument: 'start'"):
        watch(lessons.flood, ISLANDS)


SMALL = st.integers(0, 6)


@given(
    st.one_of(
        st.lists(st.sets(SMALL)),
        st.lists(st.lists(st.lists(SMALL, max_size=1))),
        st.lists(st.lists(SMALL).map(Counter)),
    )
)
def test_every_copy_keeps_its_value_however_it_is_stored(values):
    copies = [None]
    for when, value in enumerate(values):
        copies.append(take_snapshot(value, copies[-1], when))
    assert [copy.value for copy in copies[1:]] == values


@given(st.lists(st.sets(SMALL), min_size=1))
def test_a_sets_members_are_numbered_by_when_they_last_joined(values):
    snapshot, joined = None, {}
    for step, value in enumerate(values):
        snapshot = take_snapshot(value, snapshot, step)
        joined = {member: joined.get(member, step) for member in value}
    steps = sorted(set(joined.values()))
    assert snapshot.joining_order() == {m: 1 + steps.index(step) for m, step in joined.items()}


def test_a_growing_set_is_stored_as_its_changes():
    def grow(n):
        seen = set()
        for x in range(n):
            seen.add((x, 0))

    steps = watch(grow, 500).steps
    copies = {step.snapshots["seen"] for step in steps[1:]}
    assert sum(len(copy.whole or ()) + len(copy.new) for copy in copies) < 3000  # not 125,000
    assert steps[601].variables["seen"] == {(x, 0) for x in range(300)}


def test_a_library_is_not_followed_after_a_traceback_has_read_its_source():
    def beside(graph):
        return nx.node_boundary(graph, {0})

    with pytest.raises(TypeError) as caught:
        beside(5)
    traceback.extract_tb(caught.tb)
    assert {step.calls[-1] for step in watch(beside, nx.path_graph(3)).steps} == {"beside"}
