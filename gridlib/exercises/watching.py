"""The code that a learner can paste, to watch their function on the case that it fails."""

import functools
import re
from collections.abc import Iterator
from typing import Any

import networkx as nx
import numpy as np

from gridlib import go, learner
from gridlib.exercises.calling import fresh
from gridlib.exercises.kinds import Case, Write

IMPORTS = {
    "ipywidgets.": "import ipywidgets",
    "np.": "import numpy as np",
    "pygame.": "import pygame",
    "Figure(": "from matplotlib.figure import Figure",
    "nx.": "import networkx as nx",
    "go.": "from gridlib import go",
    'load("': "from gridlib.exercises import load",
    "watch(": "from gridlib.widgets import watch",
}


def code(exercise: Write, function: Any, case: Case, module: str = "") -> str:
    """The imports and the call of `watch`, or "" if the call cannot be written out.

    For a function in a file, `module` is the code that gives its module.
    """
    notebook = getattr(function, "__globals__", {})
    names = [name for name, value in notebook.items() if value is function and name[0] != "_"]
    name = names[0] if names else getattr(function, "__name__", "")
    written = learner.run(_arguments, exercise, function, case)
    if written.error or not name.isidentifier():
        return ""
    *preparation, arguments = written.value.splitlines()
    name = f"{module}.{name}" if module else name
    text = "\n".join([*preparation, f"watch({name}, {arguments})"])
    imports = [line for start, line in IMPORTS.items() if re.search(rf"\b{re.escape(start)}", text)]
    return "\n".join([*imports, text])


def _arguments(exercise: Write, function: Any, case: Case) -> str:
    if exercise.watched:
        return exercise.watched(function, *map(fresh, case))
    (arguments,) = calls_made(exercise, case)
    written = list(map(literal, arguments))
    if exercise.run and isinstance(learner.run(exercise.solution, *arguments).value, Iterator):
        compared = exercise.call(exercise.solution, *map(fresh, case))
        if isinstance(compared, list | tuple) and compared:  # the generator may have no end
            written.append(f"values_to_read={len(compared)}")
    return ", ".join(written)


def calls_made(exercise: Write, case: Case) -> list[Case]:
    """The arguments that a function gets for a case, which the exercise's `run` may convert."""
    calls = []

    @functools.wraps(exercise.solution)
    def recorded(*arguments: Any) -> Any:
        calls.append(arguments)
        return exercise.solution(*arguments)

    exercise.call(recorded, *map(fresh, case))
    return calls


def literal(value: Any) -> str:
    """Code that makes the value. Raises TypeError if there is none."""
    match value:
        case None | int() | float() | str():
            return repr(value)
        case set() | frozenset():
            return "{" + ", ".join(sorted(map(literal, value))) + "}" if value else "set()"
        case list():
            return "[" + ", ".join(map(literal, value)) + "]"
        case tuple():
            return "(" + ", ".join(map(literal, value)) + (",)" if len(value) == 1 else ")")
        case dict():
            return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
        case np.ndarray():
            kind = "" if value.dtype == int else f', dtype="{value.dtype}"'
            return f"np.array({value.tolist()}{kind})"
        case nx.Graph():
            return f"nx.Graph({literal(nx.to_dict_of_lists(value))})"
        case go.Position(shape=None):
            stones = {point: value[point] for point in value.graph if value[point]}
            return f"go.Position.empty({literal(value.graph)}).with_stones({literal(stones)})"
        case go.Position():
            rows = "/".join(value.diagram().replace(" ", "").split())
            return f'go.Position.from_diagram("{rows}")'
        case go.Game(moves=[]):
            start = f"{literal(value.position)}, {value.to_play}, komi={value.komi}"
            return f"go.Game.from_position({start})"
        case go.Game():
            return f"go.parse_sgf({go.to_sgf(value)!r})[0].replay()"
    raise TypeError
