"""Which cells are ours. An edition of a lesson is the id and the fingerprint of each of its cells.

data/editions.json lists the released editions, and a workbook records those that it was given. In
the browser edition there is no workbook, so each lesson is stamped with its own edition.
"""

import hashlib
import json
import re
from collections import OrderedDict
from pathlib import Path
from typing import NamedTuple

from gridlib.course.notebooks import Cell, Notebook, source
from gridlib.paths import DATA
from gridlib.storage import write_safely

RELEASED = DATA / "editions.json"
RECORD = ".editions.json"  # in a workbook, and laid out in the same way
STAMP = "gridlib_edition"  # in a notebook's metadata, where static/updates.js puts it


class Fingerprint(NamedTuple):
    """Hashes of a cell. Workbooks hold them, so the way that they are made must never change."""

    text: str  # of its type and all its text
    code: str  # of its text without blank lines and lines of comment


Edition = OrderedDict[str, Fingerprint]  # by cell id; the same cells in another order are not equal
History = dict[str, list[Edition]]  # by file name, oldest first


def fingerprint(cell: Cell) -> Fingerprint:
    """The hashes of a cell. Spaces at the end of a line do not count."""
    lines = [line.rstrip() for line in source(cell).rstrip().splitlines()]
    code = [line for line in lines if not re.fullmatch(r"\s*(#.*)?", line)]
    return Fingerprint(_hash([cell.get("cell_type", ""), *lines]), _hash(code))


def edition_of(lesson: Notebook) -> Edition:
    """The fingerprint of each cell, by its id."""
    return Edition((cell["id"], fingerprint(cell)) for cell in lesson["cells"] if "id" in cell)


def closest(notebook: Notebook, editions: list[Edition]) -> Edition:
    """The edition that a learner's notebook has most in common with. A tie goes to the first."""
    own = edition_of(notebook)
    if any(own.keys() & edition.keys() for edition in editions):
        return max(editions, key=lambda e: len(own.keys() & e) + len(own.items() & e.items()))
    # An editor has dropped or changed the ids.
    prints = set(map(fingerprint, notebook["cells"]))
    return max(editions, key=lambda edition: len(prints.intersection(edition.values())))


def lesson_copied(notebook: Notebook, history: History) -> str | None:
    """The name of the lesson that this notebook is a copy of, if it shares most of its cells."""
    ids, prints = edition_of(notebook).keys(), set(map(fingerprint, notebook["cells"]))

    def likeness(edition: Edition) -> float:
        """1 for having all the cells' ids, and 1 for having all their texts."""
        return (len(ids & edition) + len(prints.intersection(edition.values()))) / len(edition)

    scores = {name: max(map(likeness, filter(None, history[name])), default=0) for name in history}
    return max(
        (name for name in scores if scores[name] > 0.5), key=scores.__getitem__, default=None
    )


def read_history(path: Path) -> History:
    """The editions in a file. Without the file, more cells are taken for the learner's own."""
    try:
        stored = json.loads(path.read_bytes())
        return {name: [_from_json(one) for one in editions] for name, editions in stored.items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def write_history(path: Path, history: History) -> None:
    """Store editions, unless the file holds them already."""
    if history != read_history(path):
        stored = {name: [_to_json(one) for one in history[name]] for name in sorted(history)}
        write_safely(path, json.dumps(stored, indent=1) + "\n")


def stamp(lesson: Notebook) -> str:
    """A lesson's edition as one string, to go in the metadata of a learner's copy."""
    return json.dumps(_to_json(edition_of(lesson)))


def stamped(notebook: Notebook) -> list[Edition]:
    """The edition that a notebook is stamped with, in a list that is empty if there is none."""
    try:
        return [_from_json(json.loads(notebook["metadata"][STAMP]))]
    except (KeyError, ValueError, TypeError, AttributeError):
        return []


def _to_json(edition: Edition) -> dict[str, str]:
    return {id: " ".join(hashes) for id, hashes in edition.items()}


def _from_json(stored: dict[str, str]) -> Edition:
    return Edition((id, Fingerprint(*hashes.split())) for id, hashes in stored.items())


def _hash(lines: list[str]) -> str:
    return hashlib.sha256(json.dumps(lines).encode()).hexdigest()[:12]
