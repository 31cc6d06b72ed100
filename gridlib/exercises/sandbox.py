"""Copies of a learner's function that can reach nothing of theirs, for trying edits on.

An edit may turn round the `if` that guards a file or a board. So the copy gets its own globals,
which hold only copies of plain data, copies of the learner's other functions, and the listed
functions that do nothing but compute. Any other name is missing there, and code that uses a method
which is not listed is not run at all.
"""

import builtins
import copy
import functools
import inspect
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from types import CellType, CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

import networkx as nx
import numpy as np

from gridlib import go, life
from gridlib.exercises import source
from gridlib.learner import is_learners
from gridlib.paths import is_exercise_file

MAX_ITEMS_COPIED = 20_000

BUILTINS = (
    "abs all any bin bool chr dict divmod enumerate filter float frozenset int isinstance iter len "
    "list map max min next ord pow print range repr reversed round set slice sorted str sum tuple "
    "zip"
)
NUMPY = (
    "all any arange argwhere array array_equal asarray clip concatenate copy count_nonzero flip "
    "float64 full hstack int64 max min ndenumerate ndindex nonzero ones ones_like pad roll round "
    "sum uint8 vstack where zeros zeros_like"
)
ARRAY_METHODS = (
    "T all any astype copy dtype fill flatten max min ndim nonzero ravel reshape shape size sum "
    "tolist"
)
HARMLESS_MODULES = (
    *("math", "itertools", "collections", "re", "copy", "_heapq", "fractions"),
    *("networkx.algorithms", "networkx.classes"),
    *(f"gridlib.life.{name}" for name in ("cells", "counter", "rules", "analysis", "engines")),
    *(f"gridlib.go.{name}" for name in ("position", "capture", "game", "scoring", "territory")),
)
HARMLESS_FUNCTIONS = [
    *(getattr(builtins, name) for name in BUILTINS.split()),
    *(getattr(np, name) for name in NUMPY.split()),
    *(functools.reduce, nx.grid_2d_graph, nx.add_path, life.pattern, go.parse_sgf),
]
UNCHANGING = (type(None), bool, int, float, str, bytes, range, Fraction, go.Position, life.Rule)
CONTAINERS = (list, tuple, set, frozenset, deque)

_is_harmless = {id(function) for function in HARMLESS_FUNCTIONS}.__contains__


class Unsafe(Exception):
    """This value, or this code, might reach something of the learner's."""


@functools.cache
def harmless_attributes() -> frozenset[str]:
    """The methods of plain data, and of the games' own objects."""
    things = [*UNCHANGING, *CONTAINERS, Counter, nx.Graph(), go.Game(2), go.Move, go.Score]
    names = {name for thing in things for name in dir(thing) if not name.startswith("_")}
    return frozenset(
        {*names, *ARRAY_METHODS.split(), "birth", "survival", "cells", "group", "groups"}
    )


class Sandbox:
    """Makes one copy. `edits` maps the code of a function to the code that is to take its place.

    `attributes` are allowed too: those that the model solution uses on the exercise's arguments.
    `names` are added to the built-in ones.
    """

    def __init__(
        self, edits: Mapping[CodeType, CodeType], attributes: Iterable[str], **names: Any
    ) -> None:
        self._edits = edits
        self._attributes = harmless_attributes().union(attributes)
        self._copies: dict[int, Any] = {}  # by the id of the original
        self._items_left = MAX_ITEMS_COPIED
        self._builtins = {name: getattr(builtins, name) for name in BUILTINS.split()}
        self._builtins |= {name: one for name, one in vars(builtins).items() if _is_error(one)}
        self._builtins |= {"display": print, "__import__": self._import, **names}

    def copy(self, value: Any) -> Any:
        """A value that behaves like this one, and shares nothing that can change. Raises Unsafe."""
        self._items_left -= 1
        if self._items_left < 0:
            raise Unsafe
        if type(value) in UNCHANGING or _only_computes(value):
            return value
        if id(value) not in self._copies:
            self._copies[id(value)] = self._new_copy(value)
        return self._copies[id(value)]

    def _new_copy(self, value: Any) -> Any:
        kind = type(value)
        if kind in CONTAINERS:
            return kind(map(self.copy, value))
        if kind in (dict, Counter, defaultdict):
            empty: Any = kind(self.copy(value.default_factory)) if kind is defaultdict else kind()
            dict.update(empty, {self.copy(key): self.copy(item) for key, item in value.items()})
            return empty
        if kind is np.ndarray and not value.dtype.hasobject and value.size < MAX_ITEMS_COPIED:
            return copy.copy(value)
        if kind is ModuleType:
            return SimpleNamespace()  # it gains the harmless members that the code asks for
        if kind is FunctionType and _is_readable(value):
            return self._function(value)
        if isinstance(value, functools._lru_cache_wrapper):
            cached = self._copies[id(value)] = functools.cache(lambda *given: inner(*given))
            inner = self.copy(value.__wrapped__)
            return cached
        raise Unsafe

    def _function(self, function: FunctionType) -> FunctionType:
        code = self._edits.get(function.__code__, function.__code__)
        outside = {**function.__globals__, **source.closure(function)}
        global_names, attributes, imports = source.names_used(code)
        modules = [outside.get(name) for name in global_names] + list(map(sys.modules.get, imports))
        if attributes - self._attributes - self._members(modules, attributes):
            raise Unsafe
        names = self._copies.setdefault(id(function.__globals__), {"__builtins__": self._builtins})
        cells = tuple(CellType() for _ in code.co_freevars)
        made = self._copies[id(function)] = FunctionType(code, names, None, None, cells)
        made.__defaults__ = self.copy(function.__defaults__)
        made.__kwdefaults__ = self.copy(function.__kwdefaults__)
        for name in global_names & outside.keys():
            with suppress(Unsafe):
                names[name] = self.copy(outside[name])
        for name, cell in zip(code.co_freevars, cells):
            with suppress(Unsafe, KeyError):
                cell.cell_contents = self.copy(outside[name])
        return made

    def _members(self, values: list[Any], wanted: frozenset[str]) -> set[str]:
        """Give the stand-ins for these modules the wanted members that are harmless. Name those."""
        modules, found = [value for value in values if type(value) is ModuleType], set()
        for module in modules:
            for name in wanted & vars(module).keys():
                member = vars(module)[name]
                with suppress(Unsafe):
                    setattr(self.copy(module), name, self.copy(member))
                    found.add(name)
                if type(member) is ModuleType and member not in modules:
                    modules.append(member)
        return found

    def _import(self, name: str, _: Any = None, __: Any = None, parts: Any = (), *___: Any) -> Any:
        """Nothing new is ever loaded."""
        return self.copy(sys.modules.get(name if parts else name.partition(".")[0]))


def _only_computes(value: Any) -> bool:
    if _is_harmless(id(value)) or isinstance(value, np.ufunc) or _is_error(value):
        return True
    module = f"{getattr(value, '__module__', '')}." if callable(value) else ""
    if not module.startswith(tuple(f"{name}." for name in HARMLESS_MODULES)):
        return False
    if type(value) is FunctionType:  # a learner's wrapper can take over a function's `__module__`
        return module.startswith(value.__globals__.get("__name__", "?").partition(".")[0] + ".")
    if inspect.isbuiltin(value):  # and not a bound method, such as `seen.add`
        return inspect.ismodule(value.__self__)
    return inspect.isclass(value) or type(value).__module__ == "networkx.utils.backends"


def _is_error(value: Any) -> bool:
    is_an_error = inspect.isclass(value) and issubclass(value, Exception)
    return is_an_error and value.__module__.partition(".")[0] in ("builtins", "gridlib", "networkx")


def _is_readable(function: Callable[..., Any]) -> bool:
    """Whether a function is the notebook's or an exercise's, so that we may follow its names."""
    file = function.__code__.co_filename
    return is_learners(file) or is_exercise_file(Path(file))
