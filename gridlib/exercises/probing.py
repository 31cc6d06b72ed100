"""Run a harmless copy of a wrong function, and note how each of its tests comes out."""

import ast
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from gridlib import go
from gridlib.exercises import repairs, source
from gridlib.exercises.calling import call
from gridlib.exercises.comparing import kind_of
from gridlib.exercises.expressions import code, replaced
from gridlib.exercises.kinds import Case, Write

MAX_SECONDS = 0.3


@dataclass
class Test:
    """One condition in the learner's code, and what has been seen of it."""

    node: Any
    outcomes: dict[int, list[bool]] = field(default_factory=lambda: defaultdict(list))  # by case
    kinds: set[tuple[str, str]] = field(default_factory=set)  # of the things that it compared

    @property
    def name(self) -> str:
        return f"The test `{code(self.node)}` on line {self.node.lineno}"

    @property
    def seen(self) -> set[bool]:
        return {outcome for case in self.outcomes.values() for outcome in case}


def tests_in(exercise: Write, function: Any, cases: list[Case]) -> list[Test]:
    """The conditions that were reached on these cases."""
    tests: list[Test] = []
    codes = {}
    for original, tree in source.trees(function).items():
        for node in _conditions(tree):
            tree = replaced(tree, node, _probed(node, len(tests)))
            tests.append(Test(node))
        codes[original.__code__] = repairs.compiled(tree, tree.name) or original.__code__

    def probe(number: int, compare: Callable[..., Any], *sides: Any) -> Any:
        outcome = compare(*sides)
        if isinstance(outcome, bool | np.bool_):
            tests[number].outcomes[place].append(bool(outcome))
            tests[number].kinds.update(_kinds_compared(tests[number].node, sides))
        return outcome

    probed = repairs.harmless_copy(exercise, function, codes, __probe__=probe)
    deadline = time.process_time() + MAX_SECONDS
    for place, case in enumerate(cases if probed and tests else []):  # noqa: B007  (probe reads it)
        if call(exercise, probed, case, explain=False, seconds=MAX_SECONDS).error:
            return []
        if time.process_time() > deadline:  # some cases would have told another story
            return [test for test in tests if mismatch([test])]
    return [test for test in tests if test.outcomes]


def mismatch(tests: list[Test]) -> str:
    """Name a test that only ever compares things of different kinds."""
    for test in tests:
        if len(test.kinds) == len(test.seen) == 1:
            ((one, other),) = test.kinds
            if one != other and "" not in (one, other):
                return f"{test.name} compares {one} with {other}, and those are never equal."
    return ""


def idle(tests: list[Test]) -> str:
    """Say so if the tests in loops never tell one turn from another."""
    looped = [test for test in tests if max(map(len, test.outcomes.values())) > 2]
    if not looped or any(len(set(case)) > 1 for test in looped for case in test.outcomes.values()):
        return ""
    return stuck(looped) or f"{looped[0].name} gives the same answer on every turn of its loop."


def stuck(tests: list[Test]) -> str:
    """Name the one test that always comes out the same way, if there is just one."""
    constant = [test for test in tests if len(test.seen) == 1]
    if len(constant) != 1:
        return ""
    return f"{constant[0].name} is {'always' if True in constant[0].seen else 'never'} true."


def _conditions(tree: ast.FunctionDef) -> list[Any]:
    """What `if`s and comprehensions ask, split at each `and`, `or` and `not`."""
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.If | ast.IfExp):
            found.append(node.test)
        elif isinstance(node, ast.comprehension):
            found += node.ifs
    parts = [part for test in found for part in _parts(test)]
    return sorted(parts, key=lambda part: (part.lineno, part.col_offset))


def _parts(test: ast.expr) -> Iterator[ast.expr]:
    match test:
        case ast.BoolOp(_, values):
            yield from (part for value in values for part in _parts(value))
        case ast.UnaryOp(ast.Not(), operand):
            yield from _parts(operand)
        case _:
            yield test


def _probed(node: Any, number: int) -> ast.expr:
    """The same condition, worked out by the probe."""
    compare, sides = "bool", [node]
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        compare = f"lambda a, b: {code(ast.Compare(ast.Name('a'), node.ops, [ast.Name('b')]))}"
        sides = [node.left, *node.comparators]
    return ast.Call(ast.Name("__probe__"), [ast.Constant(number), ast.Name(compare), *sides], [])


def _kinds_compared(node: Any, sides: tuple[Any, ...]) -> list[tuple[str, str]]:
    if len(sides) != 2 or any(side is go.PASS for side in sides):  # a pass may stand for a point
        return []
    left, right = sides
    if isinstance(node.ops[0], ast.Eq | ast.NotEq):
        return [(kind_of(left), kind_of(right))]
    if isinstance(node.ops[0], ast.In | ast.NotIn) and isinstance(right, list | tuple | set | dict):
        return [(kind_of(left), kind_of(item)) for item in islice(right, 3)]
    return []
