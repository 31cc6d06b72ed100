"""Move a learner's cells from one edition of a lesson into another."""

import re
import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

from gridlib.course.editions import Edition, Fingerprint, fingerprint
from gridlib.course.names import names_in
from gridlib.course.notebooks import Cell, Notebook, saved_results, shows_work, source

TASK_CALL = re.compile(r"""^(check|predict)\(\s*["']([\w-]+)["']""", re.MULTILINE)
HELP_CALL = re.compile(r"""\b(?:hint|solution)\(\s*["']([\w-]+)["']""")
HEADING = {
    "cell_type": "markdown",
    "id": "your-earlier-work",
    "metadata": {},
    "source": "## Your work from an earlier edition\n\nYou wrote or changed the cells below, and "
    "the lesson no longer has a place for them. Move them or delete them as you like. Some may "
    "need a cell that has gone: your whole old notebook is in the folder `before-update`.",
}


class Merged(NamedTuple):
    notebook: Notebook
    placed: int  # the learner's cells that have a place in the new text
    left_over: int  # those under the heading at the end


@dataclass
class Place:
    """One cell of the new lesson, and the learner's cells that go before, instead or after."""

    ours: Cell
    is_untouched: bool = False  # the learner's notebook has it as we wrote it
    before: list[Cell] = field(default_factory=list)
    instead: list[Cell] = field(default_factory=list)
    after: list[Cell] = field(default_factory=list)

    def cells(self, base: Edition) -> list[Cell]:
        """Keep the learner's cells. Add ours too if it defines new names or sets a new task."""
        theirs = set().union(*map(_tasks_and_names, self.instead))
        is_unchanged = fingerprint(self.ours) in base.values()
        adds_nothing = is_unchanged or _tasks_and_names(self.ours) <= theirs
        if self.instead and adds_nothing and not self.is_untouched:
            first, *rest = self.instead
            return [*self.before, first | {"id": self.ours["id"]}, *rest, *self.after]
        return [*self.before, self.ours, *self.instead, *self.after]


def merge(old: Notebook, base: Edition, new: Notebook) -> Merged:
    """The lesson `new`, with the learner's cells from `old`, which began as the edition `base`."""
    cells = [cell for cell in old["cells"] if source(cell).strip()]
    lesson = [Place(cell) for cell in new["cells"]]
    base_ids = _ids_in_base(cells, base)
    places = [_find_place(cell, base.get(id), lesson) for cell, id in zip(cells, base_ids)]
    is_work = [_is_learners_work(cell, base.get(id), new) for cell, id in zip(cells, base_ids)]
    # A cell with no place of its own stays with the nearest of these, if that still has one.
    anchors = [index for index, place in enumerate(places) if place or not is_work[index]]
    left_over: list[Cell] = []
    for index, (cell, place) in enumerate(zip(cells, places)):
        if is_work[index]:
            above = next((places[i] for i in reversed(anchors) if i < index), None)
            below = next((places[i] for i in anchors if i > index), None)
            joins = _destination(cell, not base_ids[index], place, above, below)
            # With its old id, it would be taken for a sign of the old edition.
            (left_over if joins is None else joins).append(cell | {"id": secrets.token_hex(4)})
        elif place and not _asks_for_help(cell):
            place.is_untouched = True
    merged = [cell for place in lesson for cell in place.cells(base)]
    merged += [HEADING, *left_over] if left_over else []
    notebook = new | {"cells": merged, "metadata": old.get("metadata") or new.get("metadata", {})}
    return Merged(notebook, sum(is_work) - len(left_over), len(left_over))


def _destination(
    cell: Cell, is_added: bool, place: Place | None, above: Place | None, below: Place | None
) -> list[Cell] | None:
    """The list that one of the learner's cells joins, or None if it has lost its place."""
    if place:
        is_extra = _asks_for_help(cell) and not _asks_for_help(place.ours)
        return place.after if is_extra or place.after else place.instead
    is_code = cell.get("cell_type") == "code"
    is_half_an_answer = "exercise" in (cell.get("metadata") or {}).get("tags", [])
    if is_code and _tasks(cell):  # its exercise has gone
        return None
    if is_code and below and _tasks(below.ours) and (is_added or is_half_an_answer):
        return below.instead or below.before  # the answer may need it
    if is_added and above:
        return above.after
    return below.before if is_added and below else None


def _ids_in_base(cells: list[Cell], base: Edition) -> list[str]:
    """Each cell's id in `base`, or "". It is found by its text if an editor has changed the ids."""
    present = {cell.get("id") for cell in cells}
    missing = {base[id]: id for id in base if id not in present}
    return [c["id"] if c.get("id") in base else missing.get(fingerprint(c), "") for c in cells]


def _is_learners_work(cell: Cell, original: Fingerprint | None, new: Notebook) -> bool:
    """Did the learner add or change this cell, earn a verdict in it, or ask it for a solution?"""
    if any(map(shows_work, saved_results(cell))):
        return True
    ours = [fingerprint(c) for c in [HEADING, *new["cells"]] if c["id"] == cell.get("id")]
    return fingerprint(cell) not in [original, *ours]


def _find_place(cell: Cell, original: Fingerprint | None, lesson: list[Place]) -> Place | None:
    """Where the new lesson has the same exercise, or else the cell that this one began as."""
    tasks, helped = _tasks(cell), {("check", id) for id in HELP_CALL.findall(source(cell))}
    code = [place for place in lesson if place.ours["cell_type"] == "code"]
    same_text = [place for place in lesson if fingerprint(place.ours) == original]
    same_id = [place for place in lesson if place.ours["id"] == cell.get("id")]
    best_first = [
        *(place for place in code if _tasks(place.ours) & tasks),
        *(place for place in same_text if place in same_id),
        *same_text,
        *(same_id if fingerprint(cell) == original else []),  # we reworded it, and they did not
        *(place for place in code if _tasks(place.ours) & helped),
    ]
    return best_first[0] if best_first else None


def _tasks_and_names(cell: Cell) -> set[object]:
    """The exercises and predictions that a cell answers, and the names that it defines."""
    # An answer that has been turned into markdown by a slip of the keys still counts.
    return {*_tasks(cell), *names_in(cell | {"cell_type": "code"}).defined}


def _tasks(cell: Cell) -> set[tuple[str, str]]:
    """Pairs such as ("check", "01-shift") and ("predict", "01-row")."""
    return set(TASK_CALL.findall(source(cell)))


def _asks_for_help(cell: Cell) -> bool:
    return bool(HELP_CALL.search(source(cell))) and not _tasks(cell)
