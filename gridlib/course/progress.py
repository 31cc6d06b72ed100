"""Read how far learners have got from their saved notebooks, without running anything."""

import re
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gridlib.course import editions, hand_ins, notebooks
from gridlib.course.editions import Edition
from gridlib.course.hand_ins import HandIn
from gridlib.course.lessons import clean_lessons, has_blank
from gridlib.course.notebooks import Cell, Notebook
from gridlib.verdicts import NOT_CHECKED, NOT_STARTED, STATUSES, TRIED, is_out_of_date

IMPORT = re.compile(r"^(?:from|import) .+", re.MULTILINE)

Result = tuple[str, str, bool]  # an exercise, its status, and whether the solution was shown


@dataclass
class Progress:
    """One learner's best status in each exercise, and the solutions that they have seen."""

    statuses: dict[str, str] = field(default_factory=dict)
    shown: set[str] = field(default_factory=set)

    def status(self, exercise: str) -> str:
        return self.statuses.get(exercise, NOT_STARTED)

    def add(self, exercise: str, status: str, shown: bool) -> None:
        self.statuses[exercise] = max(self.status(exercise), status, key=STATUSES.index)
        if shown:
            self.shown.add(exercise)


def lesson_of(exercise: str) -> str:
    """The number that an id begins with: "09" for "09-liberties"."""
    return exercise.partition("-")[0]


def read_folder(source: Path, per_file: bool = False) -> tuple[dict[str, Progress], list[str]]:
    """Each learner's progress by name, and a note on everything that could not be counted."""
    notes: list[str] = []
    learners, known = {}, known_editions()
    with hand_ins.find(source, notes, per_file) as found:
        for hand_in in found:
            own_notes = ["handed in late"] if hand_in.is_late else []
            learners[hand_in.learner] = read_hand_in(hand_in, known, own_notes)
            notes += [f"{hand_in.learner}: {note}" for note in own_notes]
    return learners, notes


def known_editions() -> list[Edition]:
    """Every edition of every lesson: those released, and the one that is installed."""
    installed = [editions.edition_of(notebooks.parse(data)) for data in clean_lessons().values()]
    return sum(editions.read_history(editions.RELEASED).values(), installed)


def read_hand_in(hand_in: HandIn, known: list[Edition], notes: list[str]) -> Progress:
    """One learner's progress. What cannot be counted is added to `notes`."""
    progress = Progress()
    with tempfile.TemporaryDirectory() as scratch:
        if hand_in.lms_id:  # a verdict on my_go.py looks for that name beside its notebook
            with suppress(OSError, ValueError):
                hand_in = hand_in.copied_to(Path(scratch))
        for name, notebook in hand_in.notebooks(notes):
            own_notes: list[str] = []
            try:
                for result in _results(notebook, hand_in.files[name].parent, known, own_notes):
                    progress.add(*result)
            except (OSError, ValueError) as error:
                own_notes.append(f"skipped: {error}")
            notes += [f"{name}: {note}" for note in own_notes]
    return progress


def _results(
    notebook: Notebook, folder: Path, known: list[Edition], notes: list[str]
) -> list[Result]:
    """Each result that a notebook holds, or that its unchecked answers imply."""
    cells = notebook["cells"]
    code = [notebooks.source(cell) for cell in cells if cell.get("cell_type") == "code"]
    results = []
    for cell in cells:
        for facts in notebooks.saved_results(cell):
            exercise, status, shown = _result(facts)
            if is_out_of_date(facts, notebooks.source(cell), code, folder):
                status = NOT_CHECKED
            results.append((exercise, status, shown))
    known = sum(editions.read_history(folder / editions.RECORD).values(), known)
    results += _unchecked(cells, known + editions.stamped(notebook), notes)
    if results and not any(cell.get("outputs") for cell in cells):
        notes.append("its outputs were cleared; run it and save it again")
    return results


def _unchecked(cells: list[Cell], known: list[Edition], notes: list[str]) -> list[Result]:
    """The answers that have been begun, and have no verdict of their own."""
    stubs = {fingerprint.code for edition in known for fingerprint in edition.values()}
    imports = " ".join(IMPORT.findall("\n".join(map(notebooks.source, cells))))
    results = []
    for cell in cells:
        text = notebooks.source(cell)
        checks = notebooks.CHECK_CALL.findall(text)
        if not checks or editions.fingerprint(cell).code in stubs:
            continue
        if cell.get("cell_type") != "code":
            if "```" in text:  # prose that quotes a check
                continue
            notes.append(f"{checks[0]} is not in a code cell; click it, press Esc, then Y")
        saved = notebooks.saved_results(cell)
        is_our_cell = any(cell.get("id") in edition for edition in known)
        # We have no fingerprint of a teacher's stub, so one that still has its blank is untouched.
        if not is_our_cell and has_blank(text):
            continue
        # Under a stub that has been edited, "not started" is the verdict on the stub.
        is_of_the_stub = all(facts.get("status", NOT_STARTED) == NOT_STARTED for facts in saved)
        if is_of_the_stub and (is_our_cell or not saved):
            status = TRIED if _has_broken(cell, imports) else NOT_CHECKED
            results += [(exercise, status, False) for exercise in checks]
    return results


def _has_broken(cell: Cell, imports: str) -> bool:
    """Did the cell raise an error, other than for want of running the notebook's imports?"""
    names = ["check", *re.findall(r"\w+", imports)]
    excuses = [f"name {name!r} is not defined" for name in names]
    errors = [out for out in cell.get("outputs") or [] if out.get("output_type") == "error"]
    return any(error.get("evalue") not in excuses for error in errors)


def _result(facts: dict[str, Any]) -> Result:
    exercise, status = facts.get("exercise"), facts.get("status", NOT_STARTED)
    shown = facts.get("solution_shown", False)
    if not (isinstance(exercise, str) and status in STATUSES and isinstance(shown, bool)):
        raise ValueError(f"a saved result is damaged: {str(facts)[:100]}")
    return exercise, status, shown
