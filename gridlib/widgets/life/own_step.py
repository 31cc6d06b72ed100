"""Running a learner's own `step` for the board, and putting its faults into words."""

import reprlib
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any

from gridlib import learner
from gridlib.draw.life.states import States, as_states, is_plain
from gridlib.draw.life.window import as_cells
from gridlib.life import Cells
from gridlib.life.cells import MAX_CELLS
from gridlib.widgets.life.world import Moment, inside
from gridlib.widgets.messages import Fault

MAX_SECONDS: float = learner.MAX_SECONDS  # for one generation


def name_of(step: Callable) -> str:
    name = getattr(step, "__name__", "")
    return f"function {name}" if name.isidentifier() else "function"


def run_step(step: Callable, now: Moment, show: Callable[[str], object]) -> Moment:
    """The generation that `step` makes from a copy of the cells, or a Fault that says why not.

    `show` is given what it printed.
    """
    yours, given = f"Your {name_of(step)}", now.contents()
    kind = type(given).__name__
    outcome = learner.run(_call, step, given, seconds=MAX_SECONDS)
    show(outcome.printed)
    if outcome.error:
        raise Fault(f"{yours} did not finish. {learner.explain(outcome.error)}", "error")

    result, items = outcome.value
    if given != (now.live if now.states is None else now.states):
        raise Fault(
            f"{yours} changed the {kind} that it was given. Every cell must be judged on the old"
            f" generation, so leave that {kind} alone, and build and return a new one."
        )
    if result is None:
        raise Fault(
            f"{yours} returns nothing yet, so the board is waiting. When it returns the next {kind}"
            " of cells, run its cell and then this one again.",
            "info",
        )
    if problem := _wrong_kind(result, items, now):
        raise Fault(f"{yours} returned {reprlib.repr(result)}, not {problem}")
    if len(items) > MAX_CELLS:
        raise Fault(f"{yours} returned more than {MAX_CELLS:,} cells, the most a board lists.")
    try:
        cells = as_cells(items)
    except TypeError as error:
        raise Fault(f"{yours} returned something that is not a cell: {error}.") from None
    try:
        if now.states is None:
            following = now.followed_by(frozenset(cells))
        else:
            following = now.followed_by(as_states(result if isinstance(result, Mapping) else cells))
    except (TypeError, ValueError) as error:
        raise Fault(f"{yours} returned states that the board cannot show. {error}") from None
    if (edges := now.edges) and (strays := following.cells() - inside(cells, edges)):
        raise Fault(f"{yours} returned the cell {min(strays)}, which is outside the {edges}.")
    return following


def _wrong_kind(result: Any, items: list | None, now: Moment) -> str:
    """What the result should have been, if it is not that."""
    is_dict = isinstance(result, Mapping)
    if now.states is None and is_dict:
        return "a set of (x, y) cells. For cells with states, start the board from a dict."
    if now.states is None:
        return "a set of (x, y) cells." if items is None else ""
    loses_states = items is None or (items and not is_dict and not is_plain(now.looks))
    return "a dict from each (x, y) cell to its state." if loses_states else ""


def _call(step: Callable, cells: Cells | States) -> tuple[Any, list | None]:
    """The result, and its items if it is a collection. A generator runs only as it is read."""
    result = step(cells)
    is_collection = isinstance(result, Iterable) and not isinstance(result, str)
    return result, list(islice(result, MAX_CELLS + 1)) if is_collection else None
