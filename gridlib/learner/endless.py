"""Why a loop had to be stopped, as far as its code shows."""

import ast
import inspect
import itertools
import linecache
from collections import Counter
from collections.abc import Iterator
from types import FrameType
from typing import Any

from gridlib.learner.given import nodes_around

ADDING = {"append", "appendleft", "extend", "insert", "add", "update"}
REMOVING = {"pop", "popleft", "remove", "discard", "clear", "popitem"}
MANY_CALLS_DEEP = 6

Loop = ast.For | ast.While


def cause(lines: list[tuple[FrameType, int]]) -> str:
    """`lines` are the learner's frames and line numbers, the outermost first."""
    loops = [(frame, loop) for frame, line in lines for loop in _loops_around(frame, line)]
    for frame, loop in loops:
        if sentence := _growing(loop) or _stuck(loop) or _over_endless(loop, frame):
            return sentence
    for frame, line in lines:
        for call in _calls_on(frame, line):
            if _is_endless(call, frame) and not loops:
                return f"{_never_ends(call)}, and line {line} asks for all of them."
    for _, loop in loops:
        if isinstance(loop, ast.While):
            return f"The loop on line {loop.lineno} never came to its end. What should stop it?"
    for name, depth in Counter(frame.f_code.co_name for frame, _ in lines).most_common(1):
        if depth >= MANY_CALLS_DEEP:
            return f"`{name}` calls itself very many times. Is the same work done again and again?"
    return ""


def recursion(frames: list[FrameType]) -> str:
    """Why Python ran out of room for calls."""
    calls = Counter(_call_as_text(frame) for frame in frames[-40:])
    if max(calls.values()) > 2 and len(frames) > 40:
        return (
            "The function keeps calling itself, and comes back to the very same arguments again "
            "and again. Does each call get a smaller job, or skip what has been visited?"
        )
    return "The function keeps calling itself. Does it reach a case that stops?"


def _call_as_text(frame: FrameType) -> str:
    """Values that may be large, or may change, are known by their identity."""
    values = inspect.getargvalues(frame)
    given = (values.locals.get(name) for name in values.args)
    plain = [one if isinstance(one, str | tuple) else id(one) for one in given]
    return f"{frame.f_code.co_name}{plain}" if plain else str(id(frame))


def _growing(loop: Loop) -> str:
    """A loop that works through a collection, and adds to it."""
    where = f"The loop on line {loop.lineno}"
    header = loop.test if isinstance(loop, ast.While) else loop.iter
    for todo in _variables(header):
        additions = list(_additions(loop, todo))
        if not additions:
            continue
        if any(isinstance(added, ast.Name) and added.id == todo for added in additions):
            return f"{where} adds `{todo}` to itself, so it doubles on every turn."
        if isinstance(loop, ast.While):
            if ast.unparse(header) not in (todo, *(f"len({todo}){end}" for end in _NOT_EMPTY)):
                continue
            if not _calls(loop, todo, REMOVING) and not _is_replaced(loop, todo):
                return f"{where} goes on while `{todo}` has anything in it, but nothing leaves it."
        elif ast.unparse(header) != todo:
            continue
        records = _records(loop)
        if not records:
            return (
                f"{where} works through `{todo}`, and keeps adding to it. Nothing asks whether an "
                "item has been reached before, so there is always more to do."
            )
        if records == {todo} and isinstance(loop, ast.While):
            return (
                f"{where} asks only whether an item is waiting in `{todo}`. One that has had its "
                "turn is no longer there, so it gets in again and again."
            )
        if not any(_is_changed(loop, record) for record in records):
            return (
                f"{where} looks in `{min(records)}` for what it has met before, but never puts "
                f"anything there. So the same items get into `{todo}` again and again."
            )
        return f"{where} keeps adding to `{todo}`. Can the same item get in again and again?"
    return ""


_NOT_EMPTY = ("", " > 0", " != 0", " >= 1")


def _stuck(loop: Loop) -> str:
    """A `while` whose test cannot change, and that has no other way out."""
    if not isinstance(loop, ast.While):
        return ""
    where, names = f"The loop on line {loop.lineno}", _variables(loop.test)
    if _has_a_way_out(loop) or any(_is_changed(loop, name) for name in names):
        return ""
    if not names:
        return f"{where} has no way out: no `break`, no `return` and no `yield`."
    listed = " or ".join(f"`{name}`" for name in names)
    return f"{where} never gives {listed} a new value, so its test stays true."


def _over_endless(loop: Loop, frame: FrameType) -> str:
    if not isinstance(loop, ast.For):
        return ""
    for call in ast.walk(loop.iter):
        if isinstance(call, ast.Call) and _is_endless(call, frame):
            return f"{_never_ends(call)}, and nothing stopped the loop on line {loop.lineno}."
    return ""


def _never_ends(call: ast.Call) -> str:
    return f"`{ast.unparse(call.func)}` gives values for ever"


def _is_endless(call: ast.Call, frame: FrameType) -> bool:
    """Whether this calls a generator that has a `while True`."""
    first, *rest = ast.unparse(call.func).split(".")
    called: Any = frame.f_globals.get(first)
    for name in rest:
        called = getattr(called, name, None) if inspect.ismodule(called) else None
    if not inspect.isgeneratorfunction(called) or not inspect.isfunction(called):
        return called is itertools.count
    code = called.__code__
    lines = {line for *_, line in code.co_lines() if line}
    return any("while True" in linecache.getline(code.co_filename, line) for line in lines)


def _loops_around(frame: FrameType, line: int) -> list[Loop]:
    """The outermost first."""
    loops = (node for node in nodes_around(frame) if isinstance(node, Loop))
    inside = (loop for loop in loops if loop.lineno >= frame.f_code.co_firstlineno)
    return [loop for loop in inside if loop.lineno <= line <= (loop.end_lineno or 0)]


def _calls_on(frame: FrameType, line: int) -> list[ast.Call]:
    return [
        node for node in nodes_around(frame) if isinstance(node, ast.Call) and node.lineno == line
    ]


def _variables(expression: ast.expr) -> list[str]:
    """The names in an expression, less those of the functions that it calls."""
    nodes = list(ast.walk(expression))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    called += [one.value for one in called if isinstance(one, ast.Attribute) and _is_module(one)]
    names = (node.id for node in nodes if isinstance(node, ast.Name) and node not in called)
    return list(dict.fromkeys(names))


def _is_module(attribute: ast.Attribute) -> bool:
    return ast.unparse(attribute.value) in ("life", "go", "np", "nx")


def _calls(loop: Loop, name: str, methods: set[str]) -> list[ast.Call]:
    wanted = {f"{name}.{method}" for method in methods}
    calls = (node for node in ast.walk(loop) if isinstance(node, ast.Call))
    return [call for call in calls if ast.unparse(call.func) in wanted]


def _additions(loop: Loop, name: str) -> Iterator[ast.expr]:
    """What the loop adds to a collection."""
    yield from (call.args[-1] for call in _calls(loop, name, ADDING) if call.args)
    for node in ast.walk(loop):
        match node:
            case ast.AugAssign(ast.Name(target), ast.Add() | ast.BitOr(), added) if target == name:
                if not isinstance(added, ast.Constant):
                    yield added
            case ast.Assign([ast.Name(target)], ast.BinOp(ast.Name(first), ast.Add(), added)):
                if target == first == name and not isinstance(added, ast.Constant):
                    yield added


def _records(loop: Loop) -> set[str]:
    """The collections that the loop tests items against, with `in` or by subtracting."""
    found = set()
    for node in ast.walk(loop):
        match node:
            case (
                ast.Compare(_, [ast.In() | ast.NotIn()], [ast.Name(name)])
                | ast.BinOp(ast.Call() | ast.SetComp(), ast.Sub(), ast.Name(name))
                | ast.Call(ast.Attribute(_, "difference" | "issubset"), [ast.Name(name)])
            ):
                found.add(name)
    changed = {name for name in found if _is_changed(loop, name)}
    return changed or found


def _is_replaced(loop: Loop, name: str) -> bool:
    """Whether the variable is given a value other than by adding to it."""
    for node in ast.walk(loop):
        match node:
            case ast.Assign(_, ast.BinOp(ast.Name(first), ast.Add())) if first == name:
                continue
            case ast.Assign(targets) | ast.Delete(targets):
                if any(name in _variables(target) for target in targets):
                    return True
            case ast.AugAssign(ast.Name(target), ast.Sub()) if target == name:
                return True
    return False


def _is_changed(loop: Loop, name: str) -> bool:
    for node in ast.walk(loop):
        is_stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        if is_stored and isinstance(node, ast.expr) and _variables(node)[:1] == [name]:
            return True
        match node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner)))) if owner == name:
                return True
    return bool(_calls(loop, name, ADDING | REMOVING))


def _has_a_way_out(loop: Loop) -> bool:
    exits = ast.Break | ast.Return | ast.Raise | ast.Yield | ast.YieldFrom
    return any(isinstance(node, exits) for node in ast.walk(loop))
