"""What can be seen to be amiss in a function's code, with no need to run it or to edit it."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from gridlib.exercises import edits
from gridlib.exercises.expressions import code

CHOICES = (*edits.BLOCKS, ast.IfExp, ast.BoolOp, ast.comprehension, ast.Try, ast.Match)


def certain(function: ast.FunctionDef) -> Iterator[str]:
    """What is surely a mistake."""
    yield from edits.certain_slips(function)
    nodes = list(ast.walk(function))
    calls = [code(node.func) for node in nodes if isinstance(node, ast.Call)]
    if function.name in calls and not any(isinstance(n, (*CHOICES, ast.YieldFrom)) for n in nodes):
        yield f"`{function.name}` always calls itself again. It has no case that stops."
    yield from _never_counts_down(function)
    for parameter, default in zip(function.args.args[::-1], function.args.defaults[::-1]):
        is_changed = any(f"{parameter.arg}.{method}" in calls for method in edits.CHANGING_METHODS)
        if is_changed and code(default) in ("[]", "{}", "set()"):
            yield (
                f"The `{code(default)}` in your `def` line is made only once, so `{parameter.arg}` "
                "still holds what earlier calls put into it."
            )
    for node in nodes:
        match node:
            case ast.Return(ast.Call(ast.Name(kind))) | ast.Expr(ast.Call(ast.Name(kind))):
                if kind.endswith("Error"):
                    yield f"Line {node.lineno} makes an error, but only `raise` would raise it."
        if isinstance(node, (*edits.BLOCKS, ast.FunctionDef)):
            yield from _lines_in_vain(node)
        if isinstance(node, ast.For):
            yield from _changed_loop_variables(node)
            yield from _last_turn_only(node, function)


def unused_values(function: ast.FunctionDef) -> Iterator[str]:
    """Values that are worked out, and never read. That may be harmless."""
    read = {name.id for name in _reads(function)}
    has_loops = any(isinstance(node, edits.LOOPS) for node in ast.walk(function))
    for node in ast.walk(function):
        match node:
            case ast.Assign([ast.Name(name)], value) if name not in read:
                if not isinstance(value, ast.Constant):
                    yield f"Line {node.lineno} works out `{name}`, but nothing then uses it."
            case ast.Expr(ast.Call(ast.Name(function.name))) if not has_loops:
                yield f"Line {node.lineno} calls `{function.name}` again, but drops the result."


def has_a_test(function: ast.FunctionDef) -> bool:
    tests = (ast.If, ast.IfExp, ast.While, ast.Compare)
    return any(isinstance(node, tests) or getattr(node, "ifs", None) for node in ast.walk(function))


def _never_counts_down(function: ast.FunctionDef) -> Iterator[str]:
    """A base case that waits for a number, which every recursive call hands on unchanged."""
    nodes = list(ast.walk(function))
    again = [one for one in nodes if isinstance(one, ast.Call) and code(one.func) == function.name]
    changed = {one.id for one in nodes if isinstance(one, ast.Name) and type(one.ctx) is ast.Store}
    handed_on = {
        parameter.arg
        for place, parameter in enumerate(function.args.args)
        if again
        and all(place < len(c.args) and code(c.args[place]) == parameter.arg for c in again)
    }
    for line in function.body:
        match line:
            case ast.If(ast.Compare(ast.Name(name), _, [ast.Constant(int())]), [ast.Return()]):
                if name in handed_on - changed:
                    yield (
                        f"Line {again[0].lineno} calls `{function.name}` again with the same "
                        f"`{name}`, so `{code(line.test)}` never comes any nearer."
                    )


def _lines_in_vain(block: Any) -> Iterator[str]:
    for first, second in pairwise(block.body):
        match first, second:
            case ast.Return(), ast.Return(ast.expr() as value) if code(value) != "...":
                yield f"The `return` on line {first.lineno} ends the function, before the next."
            case (
                ast.Assign([ast.Name(one)], ast.Name(other)),
                ast.Assign([ast.Name(target)], ast.Name(value)),
            ) if (target, value) == (other, one):
                yield (
                    f"Line {first.lineno} replaces `{one}`, so its old value is lost before line "
                    f"{second.lineno} can copy it."
                )


def _changed_loop_variables(loop: ast.For) -> Iterator[str]:
    """A new value for the loop's own variable, which nothing but a test then reads."""
    own = {name.id for name in ast.walk(loop.target) if isinstance(name, ast.Name)}
    tests = [node.test for node in ast.walk(loop) if isinstance(node, ast.If | ast.While)]
    in_tests = [name for test in tests for name in _reads(test)]
    own -= {name.id for name in _reads(loop) if name not in in_tests}
    for node in ast.walk(loop):
        match node:
            case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)) if name in own:
                yield (
                    f"Line {node.lineno} gives `{name}` a new value, which changes nothing in "
                    f"`{code(loop.iter)}`. The next turn of the loop forgets it."
                )


def _last_turn_only(loop: ast.For, function: ast.FunctionDef) -> Iterator[str]:
    """A variable that every turn replaces, and that is read only when the loop is over."""
    if any(isinstance(node, ast.Break) for node in ast.walk(loop)):
        return
    later = {name.id for name in _reads(function) if name.lineno > (loop.end_lineno or 0)}
    later -= {name.id for name in _reads(loop)}
    for line in loop.body:
        match line:
            case ast.Assign([ast.Name(name)]) if name in later:
                yield f"Line {line.lineno} replaces `{name}` on each turn, so only the last counts."


def _reads(tree: ast.AST) -> list[ast.Name]:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return [name for name in names if isinstance(name.ctx, ast.Load)]
