"""Bring one lesson to a new edition, and say what that means for the learner's own cells.

`gridlib update` and the browser edition both call `update_lesson`, and each stores the result in
its own way. The browser runs it in a Python that has only the standard library.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridlib.course import editions, notebooks
from gridlib.course.editions import Edition, fingerprint
from gridlib.course.merging import merge
from gridlib.course.names import names_in
from gridlib.course.notebooks import CHECK_CALL, Cell, Notebook, source


class Update(NamedTuple):
    data: bytes  # the new file
    summary: str
    advice: list[str]  # what the learner has to do before their own cells run as they did


def update_lesson(
    name: str, data: bytes, clean: bytes, recorded: Sequence[Edition] = ()
) -> Update | None:
    """A learner's file merged into the lesson `clean`, or None if it is of that edition already.

    `recorded` holds the editions that the workbook has been given, oldest first.
    """
    old, new = notebooks.parse(data), notebooks.parse(clean)
    base = starting_edition(name, old, new, recorded)
    if base == editions.edition_of(new):
        return None
    merged, placed, left_over = merge(old, base, new)
    if not placed and not left_over:
        return Update(clean, "replaced, as it held no work of yours", [])
    summary = f"new text, with your cells: {placed} in place, {left_over} at the end"
    advice = [*_exercise_advice(old, base, new, merged), *_name_advice(old, new, merged)]
    return Update(notebooks.dump(merged), summary, list(dict.fromkeys(advice)))


def starting_edition(
    name: str, old: Notebook, new: Notebook, recorded: Sequence[Edition]
) -> Edition:
    """The edition that a learner's notebook began as. It is empty if that is none that we know."""
    # Its cells decide, since an older file may have been put in the lesson's place.
    released = editions.read_history(editions.RELEASED).get(name, [])
    known = [*reversed(recorded), *editions.stamped(old), *released, editions.edition_of(new)]
    return editions.closest(old, [Edition(), *known])


def _exercise_advice(
    old: Notebook, base: Edition, new: Notebook, merged: Notebook
) -> Iterator[str]:
    """Name the exercises that have come or gone, and those that now have two cells."""
    had, has = notebooks.exercises(old), notebooks.exercises(new)
    if added := [id for id in has if id not in had]:
        yield f"New to do: {', '.join(added)}. Your later answers may not run until then."
    if gone := [id for id in notebooks.exercises(merged) if id not in has]:
        yield f"No longer in this lesson: {', '.join(gone)}."
    theirs = notebooks.exercises({"cells": _learners_cells(new, merged)})
    for cell in new["cells"]:
        if cell in merged["cells"] and fingerprint(cell) not in base.values():
            for id in filter(theirs.__contains__, notebooks.exercises({"cells": [cell]})):
                yield f"The stub of {id} has changed. It is above your answer: compare the two."


def _name_advice(old: Notebook, new: Notebook, merged: Notebook) -> Iterator[str]:
    """Say where a cell of the learner's uses a name that has gone, moved down or become a stub."""
    before, after = _first_definitions(old["cells"]), _first_definitions(merged["cells"])
    old_index = {source(cell): index for index, cell in enumerate(old["cells"])}
    theirs, had = _learners_cells(new, merged), notebooks.exercises(old)
    for index, cell in enumerate(merged["cells"]):
        used = names_in(cell).used if cell in theirs else set()
        for name in sorted(used.intersection(before)):
            first_line = source(cell).strip().splitlines()[0][:50]
            start = f"Your cell that begins `{first_line}` uses `{name}`, which"
            if name not in after:
                yield f"{start} the lesson no longer defines."
                continue
            checks = CHECK_CALL.findall(source(merged["cells"][after[name]]))
            if checks and checks[0] not in had:
                yield f"{start} you now write yourself, in {checks[0]}."
            elif after[name] > index and before[name] < old_index[source(cell)]:
                yield f"{start} is now defined further down."


def _learners_cells(new: Notebook, merged: Notebook) -> list[Cell]:
    return [cell for cell in merged["cells"] if cell not in new["cells"]]


def _first_definitions(cells: list[Cell]) -> dict[str, int]:
    """For each name, the index of the first cell that defines it."""
    last_first = reversed(list(enumerate(cells)))
    return {name: index for index, cell in last_first for name in names_in(cell).defined}
