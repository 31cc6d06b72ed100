import linecache
from collections import Counter

import networkx as nx
import numpy as np
import pytest

from gridlib import go, life
from gridlib.learner import explain, learners_frame, run

CAUSES = {
    "neighbours(cell)": "Did you mean `neighbors`?",
    "step(cells)": "Did you mean `life.step`?",
    "true": "Did you mean `True`?",
    "islice(cells, 2)": "`from itertools import islice`",
    "zebra": "Give it a value first",
    "last": "Give it a value first",
    "pirnt(1)": "Did you mean `print`?",
    "life.neighbours": "Did you mean `neighbors`?",
    "position.stone(1)": "Did you mean `stones`?",
    "def f():\n    cells = len(cells)\nf()": "`cells` is used before",
    "cells.add([1, 2])": "A list cannot go in a set",
    "{cells}": "A `set` cannot go in a set",
    "neighbors_of_all(cells)": "Give it a value first",
    "['a b'].split()": "Use it on each item",
    "class A:\n  def __init__(self, top): pass\n  def f(self): top\nA(1).f()": "`self.top`",
    "class A:\n  top = 1\n  def f(self): top\nA().f()": "Did you mean `self.top`?",
    "class A:\n  def f(self): self.neighbors(1)\nA().f()": "needs no `self`",
    "{Counter()}": "A `Counter` can change",
    "[n for n in pair for pair in cells]": "the outer one comes first",
    "sum(n for n in pair for pair in cells)": "the outer one comes first",
    "def f():\n    [c for c in cells]\n    return c\nf()": "only inside its comprehension",
    "def f(zebra): pass\nzebra": "Give it a value first",
    "Counter(1, 2)": "`Counter` was given the wrong number",
    "cells.add(1, 2)": "`add` was given the wrong number",
    "neighbors(1, 2)": "`neighbors` was given the wrong number",
    "neighbors()": "`neighbors` was called without 'cell'",
    "len(1, 2)": "`len` was given the wrong number",
    "{}.add(1)": "`{}` makes an empty dict",
    "cells.append(1)": "A set grows with `.add(item)`",
    "[].add(1)": "A list grows with `.append(item)`",
    "position.stones(1).pop()": "It cannot change",
    "enumerate(cell).x": "This is an `enumerate`",
    "cell.x": "Take a pair apart",
    "[].append(1).append(2)": "A value here is `None`",
    "for x in print(): pass": "A value here is `None`",
    "position[0, 0] = 1": "A position never changes",
    "for p in position: pass": "A position is not a collection",
    "(0, 0) in position": "A position is not a collection",
    "cell[0] = 1": "A `tuple` cannot be changed",
    "cells[0]": "A `set` has no numbered places",
    "cell[0][0]": "a single `int`",
    "cell(0)": "Round brackets call a function",
    "for c in Counter().items: pass": "Call it, with round brackets",
    "for n in len(cells): pass": "use `range`",
    "1 in 5": "this is a single `int`",
    "x, y = 1": "A single `int` cannot be split",
    "x, y = cells": "split between 2 names",
    "len(3)": "an `int` has no length",
    "cell[1 / 2]": "A whole number is needed here, but this is a `float`",
    "range(cell)": "A whole number is needed here, but this is a `tuple`",
    "'A' + 1": "`+` cannot join a `str` and an `int`",
    "cells + cells": "Join two with `|`",
    "cell - 1": "`-` does not work between a `tuple` and an `int`",
    "cells > 1": "`>` does not work between a `set` and an `int`",
    "if np.eye(2) == 1: pass": "an answer for every entry",
    "np.eye(2)[2, 0]": "An index is past the end",
    "np.eye(2)[0.5]": "must be whole numbers",
    "np.eye(2) + np.eye(3)": "different shapes",
    "np.zeros(2, 3)": "one pair",
    "max([])": "Deal with that case first",
    "for c in cells: cells.add((c, 1))": "changed while a loop",
    "set().pop()": "that is empty",
    "{}[cell]": "`(0, 0)` was looked up",
    "position.graph.remove_node((0, 0))": "Use a `.copy()`",
    "1 / 0": "divides by zero",
    "next(iter([]))": "none left",
    "def f(): f()\nf()": "keeps calling itself",
}


def explained(code):
    names = {"np": np, "life": life, "Counter": Counter, "neighbors": life.neighbors}
    names |= {"cells": {(0, 0)}, "cell": (0, 0), "position": go.Position.empty(3)}
    file = f"<cell {code}>"
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    return explain(run(exec, compile(code, file, "exec"), names).error).splitlines()


@pytest.mark.parametrize("code, cause", CAUSES.items())
def test_the_cause_comes_first_then_the_exception_then_the_line(code, cause):
    first, exception, line = explained(code)
    assert cause in first
    assert exception.split(":")[0].endswith(("Error", "StopIteration"))
    assert line.startswith(("In ", "On line "))


def test_an_unknown_error_gets_no_guess():
    assert explained("chr(-1)")[0].startswith("ValueError: chr()")


def test_our_own_refusal_is_said_once():
    assert "".join(explained("position[9, 9]")).count("is not a point") == 1


def test_an_error_with_no_traceback_is_explained():
    assert explain(NameError("name 'x' is not defined")) == "NameError: name 'x' is not defined"


@pytest.mark.parametrize("call", [(life.Edges, 0, 0), (nx.grid_2d_graph, -1, 2)])
def test_code_that_a_library_generates_is_not_the_learners(call):
    error = run(*call).error
    assert error and learners_frame(error) is None


def test_an_endless_loop_gets_its_cause_wherever_it_is_stopped():
    def flood():
        reached, todo = {0}, [0]
        while todo:
            todo.pop()
            for other in (0, 0, 0, 0, 1):  # most stops fall on this loop's jump, which has no line
                if other not in reached:
                    todo.append(other)

    for _ in range(10):
        assert "never puts anything there" in explain(run(flood, seconds=0.03).error)
