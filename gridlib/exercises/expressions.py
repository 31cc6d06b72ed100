"""What an expression might have been instead, each with the slip that would then have been made.

In a slip, `{it}` stands for the old code and `{line}` for its line. A slip never gives the cure.
"""

import ast
import copy
from collections.abc import Iterator
from itertools import pairwise, product
from typing import Any

Change = tuple[str, str]  # the new code, and the slip

AT = "{it} on line {line}"
BACKWARDS = f"The test {AT} is the wrong way round."
OFF_BY_ONE = f"{AT} is out by one."
WRONG_PLAYER = f"{AT} is about the wrong player. Whose stones matter there?"

_EQUAL = f"The test {AT} goes wrong when its two sides are equal."
_RANGE = f"The test {AT} is true for the wrong values."
_SETS = f"{AT} combines the two in the wrong way. What should be kept: both, either, or only one?"

# Operators that are taken for one another. The first family that holds both gives the slip.
OPERATORS: list[tuple[tuple[type, ...], str]] = [
    ((ast.Lt, ast.LtE), _EQUAL),
    ((ast.Gt, ast.GtE), _EQUAL),
    ((ast.Eq, ast.NotEq), BACKWARDS),
    ((ast.In, ast.NotIn), BACKWARDS),
    ((ast.Lt, ast.Gt), BACKWARDS),
    ((ast.LtE, ast.GtE), BACKWARDS),
    ((ast.Eq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.NotEq), _RANGE),
    ((ast.Is, ast.Eq), f"{AT} asks whether the two are the very same object, not merely equal."),
    ((ast.IsNot, ast.NotEq), f"{AT} asks whether the two are separate objects, not unequal."),
    ((ast.In, ast.Eq), f"{AT} confuses being equal to a thing with being one of its items."),
    ((ast.And, ast.Or), f"{AT} joins its tests wrongly. Must all be true, or is one enough?"),
    ((ast.Add, ast.Sub), f"{AT} has a wrong sign."),
    ((ast.Add, ast.Sub, ast.Mult), f"{AT} does the wrong kind of arithmetic."),
    ((ast.Div, ast.FloorDiv, ast.Mod), f"{AT} uses the wrong kind of division."),
    ((ast.LShift, ast.RShift), f"{AT} shifts the wrong way."),
    ((ast.BitAnd, ast.BitOr, ast.BitXor, ast.Sub), _SETS),
]
WORDS: list[tuple[tuple[str, ...], str]] = [
    (("min", "max"), f"{AT} picks from the wrong end."),
    (("any", "all"), f"{AT} asks the wrong question. Must every one be true, or is one enough?"),
    (("len", "sum"), f"{AT} confuses counting the items with adding them up."),
    (("int", "round"), f"{AT} rounds in the wrong way."),
    (("append", "extend"), f"{AT} confuses adding one item with adding each item of a collection."),
    (("add", "update"), f"{AT} confuses adding one item with adding each item of a collection."),
    (("append", "extend", "add", "update"), f"{AT} is not the way to add to this collection."),
    (("keys", "values", "items"), f"{AT} takes the wrong part of the dict."),
    (("BLACK", "WHITE", "EMPTY"), f"{AT} has the wrong colour."),
    (("True", "False"), f"{AT} says the opposite of what is needed."),
]
# Something that is missing round a value. Here `{0}` stands for that value.
WRAPPINGS: list[Change] = [
    ("{}.items()", "On line {line}, {0} is a dict, and a loop over a dict gives only its keys."),
    ("{}.values()", "On line {line}, {0} is a dict, and a dict hands out only its keys."),
    ("{}()", "On line {line}, the function {0} is named, but it is never called."),
    ("go.opponent({})", "On line {line}, {0} is the wrong player. Whose stones matter there?"),
    ("len({})", "On line {line}, {0} is a collection, where its size is needed."),
    ("{}.copy()", "On line {line}, {0} is not a copy, so a change to one is a change to both."),
    ("set({})", "On line {line}, {0} is not the kind of collection that is needed there."),
    ("frozenset({})", "On line {line}, {0} can change, so it cannot go in a set or be a key."),
    ("abs({})", "On line {line}, {0} can be negative, and only its size should matter."),
    ("{} + 1", "On line {line}, {0} is one too low."),
    ("{} - 1", "On line {line}, {0} is one too high."),
    ("[{}]", "On line {line}, {0} is one item, where a collection is needed."),
    ("{{{}}}", "On line {line}, {0} is one item, where a collection is needed."),
]
# These are for an error, or a result of the wrong kind. Elsewhere they could work only by chance.
CONVERSIONS: list[Change] = [
    ("{}.point", "On line {line}, {0} is a whole move, where its point is needed."),
    ("{}[0]", "On line {line}, {0} is a whole collection, where just one of its items is needed."),
    ("{}[-1]", "On line {line}, {0} is a whole list, where just one of its items is needed."),
    ("{}.graph", "On line {line}, {0} is a position, where its graph is needed."),
    ("{}.position", "On line {line}, {0} is a whole game, where its position is needed."),
    ("range({})", "On line {line}, {0} is one number, where a series of numbers is needed."),
    ("str({})", "On line {line}, {0} is a number, where text is needed."),
    ("int({})", "On line {line}, {0} is used as a whole number, but it is not one yet."),
]

code = ast.unparse


def shorter(node: Any) -> Iterator[Change]:
    """The expression with a part left out."""
    match node:
        case ast.Compare(
            left, [ast.In()], [ast.Tuple(values) | ast.List(values) | ast.Set(values)]
        ):
            slip = f"The test {AT} lets in a value that does not belong."
            for value in values if len(values) > 1 else []:
                rest = [other for other in values if other is not value]
                one = f"{code(left)} == {code(rest[0])}"
                yield one if len(rest) == 1 else code(replaced(node, value, [])), slip
        case ast.BoolOp(op, tests):
            effect = "shuts out too much" if isinstance(op, ast.And) else "lets too much through"
            for test in tests:
                rest = [other for other in tests if other is not test]
                new = code(rest[0] if len(rest) == 1 else ast.BoolOp(op, rest))
                yield new, f"One part of the test {AT} {effect}."
        case ast.BinOp(left, op, right):
            is_one = isinstance(op, ast.Add | ast.Sub) and code(right) == "1"
            yield code(left), OFF_BY_ONE if is_one else f"{AT} has a part that does not belong."
            yield code(right), f"{AT} has a part that does not belong."
        case ast.UnaryOp(op, operand):
            yield code(operand), BACKWARDS if isinstance(op, ast.Not) else f"{AT} has a wrong sign."
        case ast.Call(called, [color]) if code(called).endswith("opponent"):
            yield code(color), WRONG_PLAYER
        case ast.Call(called, []):
            yield code(called), f"{AT} makes a call, where the thing itself is needed."
        case ast.SetComp() | ast.ListComp() | ast.GeneratorExp() | ast.DictComp():
            for test in (test for loop in node.generators for test in loop.ifs):
                slip = (
                    f"The test `{code(test)}` on line {test.lineno} shuts out what should get in."
                )
                yield code(replaced(node, test, [])), slip


def altered(node: Any) -> Iterator[Change]:
    """The expression with another operator, word, number or order."""
    yield from _other_groupings(node)
    yield from _other_operators(node)
    match node:
        case ast.BinOp(left, op, right):
            yield code(ast.BinOp(right, op, left)), f"The two sides of {AT} have changed places."
        case ast.BoolOp(op, parts):
            word, sign = ("and", " & ") if isinstance(op, ast.And) else ("or", " | ")
            slip = f"In {AT}, `{word}` picks one whole side. It does not combine their items."
            yield sign.join(f"({code(part)})" for part in parts), slip
            if isinstance(op, ast.Or) and isinstance(last := parts[-1], ast.BoolOp):
                either = ast.BoolOp(op, [*parts[:-1], last.values[0]])
                slip = f"In {AT}, `and` is worked out before `or`, which is not what you mean."
                yield code(ast.BoolOp(last.op, [either, *last.values[1:]])), slip
        case ast.Constant(value) if type(value) is int:
            slip = f"The number {value} in {AT} is not the right one."
            yield from ((str(other), slip) for other in (value + 1, value - 1))
        case ast.Name() | ast.Attribute() | ast.Constant():
            start, dot, word = code(node).rpartition(".")
            for family, slip in WORDS:
                if word in family:
                    yield from ((start + dot + other, slip) for other in family)
        case ast.Dict([]):
            yield "set()", "On line {line}, `{}` makes an empty dict, and not an empty set."
        case ast.List([]):
            yield "set()", f"{AT} makes a list, which can hold the same item twice."
        case ast.List(parts):
            yield code(ast.Tuple(parts)), f"{AT} is a list, where a tuple is needed."
        case ast.Subscript(items, ast.Constant(int(place)), ast.Load()) if place > 0:
            yield f"{code(items)}[-1]", f"{AT} picks a fixed place, whatever the length is."
        case ast.SetComp(item, loops):
            yield code(ast.ListComp(item, loops)), f"{AT} makes a set, which drops every repeat."
        case ast.Tuple(parts, ast.Load()) | ast.Call(_, parts):
            yield from _other_brackets(node)
            for first, second in pairwise(parts):
                swapped = replaced(replaced(node, second, []), first, [second, first])
                yield code(swapped), f"Two things in {AT} have changed places."


def other_ranges(node: Any) -> Iterator[Change]:
    """A comparison with a number, with another sign and another number at once."""
    match node:
        case ast.Compare(left, [ast.Eq() | ast.Lt() | ast.Gt()], [ast.Constant(int(number))]):
            for sign, step in product(("==", "<", ">"), (1, -1, 2, -2)):
                yield f"{code(left)} {sign} {number + step}", _RANGE


def _other_groupings(node: Any) -> Iterator[Change]:
    """The same operators in the same order, with the brackets elsewhere."""
    slip = f"Python does not work out {AT} in the order that you mean."
    match node:
        case ast.BinOp(a, first, ast.BinOp(b, second, c)):
            yield code(ast.BinOp(ast.BinOp(a, first, b), second, c)), slip
        case ast.BinOp(ast.BinOp(a, first, b), second, c):
            yield code(ast.BinOp(a, first, ast.BinOp(b, second, c))), slip


def _other_operators(node: Any) -> Iterator[Change]:
    if not isinstance(node, ast.Compare | ast.BinOp | ast.BoolOp):
        return
    for place, operator in enumerate(node.ops if isinstance(node, ast.Compare) else [node.op]):
        tried = {type(operator)}
        for family, slip in OPERATORS:
            for other in family if type(operator) in family else ():
                if other not in tried and (other not in (ast.Is, ast.IsNot)):
                    tried.add(other)
                    changed: Any = copy.copy(node)
                    if isinstance(node, ast.Compare):
                        changed.ops = [*node.ops[:place], other(), *node.ops[place + 1 :]]
                    else:
                        changed.op = other()
                    yield code(changed), slip


def _other_brackets(node: Any) -> Iterator[Change]:
    if not isinstance(node, ast.Call) or not node.args:
        return
    looked_up = f"{code(node.func)}[{', '.join(map(code, node.args))}]"
    yield looked_up, f"{AT} makes a call, where something is to be looked up."
    if len(node.args) > 1:
        slip = f"{AT} hands over separate values, where one is needed that holds them all."
        for together in (ast.Tuple(node.args), ast.List(node.args)):
            yield code(ast.Call(node.func, [together], node.keywords)), slip


def replaced(node: Any, old: Any, new: Any) -> Any:
    """A copy of the tree with `old` replaced by a node or a list. Other branches are shared."""
    if node is old:
        return new
    if isinstance(node, list):
        items = [replaced(item, old, new) for item in node]
        if all(item is before for item, before in zip(items, node)):
            return node
        return [part for item in items for part in (item if isinstance(item, list) else [item])]
    if not isinstance(node, ast.AST):
        return node
    fields = {name: replaced(value, old, new) for name, value in ast.iter_fields(node)}
    if all(value is getattr(node, name) for name, value in fields.items()):
        return node
    return ast.copy_location(type(node)(**fields), node)
