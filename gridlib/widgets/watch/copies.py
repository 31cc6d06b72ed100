"""Copies of a running function's values. A collection that grows is stored as its changes."""

import copy
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import ModuleType, NoneType
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from gridlib import go

UNCHANGING = (int, str, float, NoneType, frozenset, go.Position, ModuleType, type)
NOT_DRAWN = (Iterator, Artist)  # slow to copy at every step, and a step shows only their names


def duplicate(value: Any, copy_object: Callable[[Any], Any] | None = None) -> Any:
    """A deep copy. What cannot change, or cannot be copied, is returned as it is.

    `copy_object` copies whatever is not a collection, array or game.
    """
    if isinstance(value, UNCHANGING) or inspect.isroutine(value) or _is_frozen(value):
        return value
    try:
        if isinstance(value, set | np.ndarray | go.Game):
            return value.copy()
        if type(value) in (list, tuple):
            return type(value)(duplicate(item, copy_object) for item in value)
        if isinstance(value, dict):
            copied = copy.copy(value)  # a Counter stays a Counter
            for key in value:
                copied[key] = duplicate(value[key], copy_object)
            return copied
        if copy_object:
            return copy_object(value)
        return value if isinstance(value, NOT_DRAWN) else _deep_copy(value)
    except Exception:  # an open file, say, or a list that holds itself
        return value


@contextmanager
def copied_arguments(arguments: list[Any], module: str | None) -> Iterator[dict[int, Any]]:
    """For each argument's id, a copy that the function is free to change.

    An object of one of this module's classes must stay itself, or `square is LIVE` would be false.
    So it is given copies of its attributes, and gets its own back afterwards.
    """
    originals: dict[int, tuple[Any, dict[str, Any]]] = {}

    def copy_attributes(value: Any) -> Any:
        if type(value).__module__ != module or not _is_plain(value):
            return _deep_copy(value)
        if id(value) not in originals:
            originals[id(value)] = value, vars(value)
            object.__setattr__(value, "__dict__", duplicate(vars(value), copy_attributes))
        return value

    try:
        yield {id(value): duplicate(value, copy_attributes) for value in arguments}
    finally:
        for value, attributes in originals.values():
            object.__setattr__(value, "__dict__", attributes)


def _is_plain(value: Any) -> bool:
    """Whether it is only a bundle of attributes, which `==` compares by identity."""
    is_bare = all(kind.__module__ == type(value).__module__ for kind in type(value).__mro__[:-1])
    return is_bare and type(value).__eq__ is object.__eq__ and hasattr(value, "__dict__")


def _deep_copy(value: Any) -> Any:
    made: dict[int, Any] = {}
    try:
        return copy.deepcopy(value, made)
    finally:
        for part in made.values():
            if isinstance(part, Figure) and getattr(part, "canvas", None) and part.canvas.manager:
                from matplotlib import pyplot

                pyplot.close(part)  # or the notebook would show every copy


def _is_frozen(value: Any) -> bool:
    # A subgraph is frozen too, but it changes with the graph that it is a view of.
    graph = isinstance(value, nx.Graph) and nx.is_frozen(value)
    return graph and (not hasattr(value, "_graph") or _is_frozen(value._graph))


def same(a: Any, b: Any, compared: set[tuple[int, int]] | None = None) -> bool:
    """Whether two values hold the same, also where `==` has no answer or compares identity."""
    if a is b or type(a) is not type(b):
        return a is b
    compared = set() if compared is None else compared
    try:
        if isinstance(a, np.ndarray):
            return a.shape == b.shape and a.tobytes() == b.tobytes()
        if isinstance(a, nx.Graph):
            return a._adj == b._adj and a._node == b._node  # four times as fast as the public views
        if isinstance(a, list | tuple):
            items = (same(*pair, compared) for pair in zip(a, b))
            return len(a) == len(b) and (_equal(a, b) or all(items))
        if isinstance(a, dict):
            items = (same(a[key], b[key], compared) for key in a)
            return _equal(a, b) or (a.keys() == b.keys() and all(items))
        if type(a).__eq__ is not object.__eq__ or inspect.isroutine(a):
            return _equal(a, b)
        if (id(a), id(b)) in compared:  # many paths may lead to a shared part
            return True
        compared.add((id(a), id(b)))
        return same(vars(a), vars(b), compared)
    except Exception:
        return False


def _equal(a: Any, b: Any) -> bool:
    try:
        # A Counter's own `==` is slow, and overlooks a new count of 0.
        return bool(dict.__eq__(a, b) if isinstance(a, dict) else a == b)
    except ValueError:  # there is an array inside
        return False


@dataclass(slots=True, eq=False)
class Snapshot:
    """A variable's value, shared by all the steps in which it stays the same."""

    whole: Any  # None once there is a later snapshot, if this one can be rebuilt
    new: Any  # what it holds that `earlier` does not; without `earlier`, all of it
    step: int  # the number of its first step
    earlier: "Snapshot | None" = None
    cut: Any = None  # the members that a set lost, or how much of a list was kept
    changes: int = 0  # how many lie between this and a snapshot that stays whole

    @property
    def value(self) -> Any:
        later, start = [], self
        while start.whole is None and start.earlier:
            later.append(start)
            start = start.earlier
        return _rebuild(start.whole, later[::-1]) if later else start.whole

    def joining_order(self) -> dict[Any, int]:
        """A set's members, numbered from 1. Those that joined together share a number."""
        steps: dict[Any, int] = {}
        members, snapshot = self.value, self
        while True:
            steps |= dict.fromkeys((snapshot.new & members).difference(steps), snapshot.step)
            if len(steps) == len(members) or not snapshot.earlier:
                break
            snapshot = snapshot.earlier
        numbers = {step: number for number, step in enumerate(sorted({*steps.values()}), 1)}
        return {member: numbers[step] for member, step in steps.items()}


def take_snapshot(value: Any, last: Snapshot | None, step: int) -> Snapshot:
    """A Snapshot of `value`, which is `last` itself if nothing has changed."""
    old = last.value if last else None
    if last and same(old, value):
        return last
    change = _change(old, value) if type(old) is type(value) else None
    if last is None or change is None:
        whole = duplicate(value)
        return Snapshot(whole, whole, step)
    # A whole copy now and then keeps rebuilding quick, and costs one item for each change.
    changes = last.changes + 1 if last.changes < len(value) else 0
    taken = Snapshot(None, change[0], step, last, change[1], changes)
    taken.whole = _rebuild(old, [taken])
    if last.changes:
        last.whole = None
    return taken


def _change(old: Any, value: Any) -> tuple[Any, Any] | None:
    """`new` and `cut` for a Snapshot, if the change can be put that way."""
    if isinstance(value, set):
        return value - old, old - value
    if isinstance(value, list):
        kept = min(len(old), len(value))
        return (duplicate(value[kept:]), kept) if same(old[:kept], value[:kept]) else None
    if isinstance(value, dict) and list(old) == list(value)[: len(old)]:
        pairs = zip(old.values(), value.items())
        changed = [key for was, (key, item) in pairs if was is not item and not same(was, item)]
        return {key: duplicate(value[key]) for key in changed + list(value)[len(old) :]}, None
    return None


def _rebuild(whole: Any, changes: list[Snapshot]) -> Any:
    whole = whole.copy()
    for change in changes:
        if isinstance(whole, list):
            whole[change.cut :] = change.new
        elif isinstance(whole, set):
            whole -= change.cut
            whole |= change.new
        else:
            for key, item in change.new.items():
                whole[key] = item
    return whole
