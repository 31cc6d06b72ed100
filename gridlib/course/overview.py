"""A learner's progress as a map of the course, for a notebook's cell."""

import html
import os
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from gridlib.course import hand_ins, notebooks, progress
from gridlib.course.lessons import clean_lessons
from gridlib.paths import notebook_folder
from gridlib.verdicts import NOT_CHECKED, NOT_STARTED, PASSED, TRIED

MARKS = {PASSED: "✓", TRIED: "✗", NOT_CHECKED: "?", NOT_STARTED: "○"}
COLORS = {PASSED: "#009e73", TRIED: "#d55e00"}  # as in the verdicts; both suit both themes
SAVED = "This map reads your saved notebooks. Save a lesson, then run this cell again."


class Row(NamedTuple):
    title: str
    file: str  # the notebook to link to, if there is one
    exercises: list[str]


def progress_map(folder: str | os.PathLike[str] = ".") -> None:
    """Show each lesson, with a link to it and a mark for each exercise, as last saved."""
    from IPython.display import display

    notes: list[str] = []
    workbook = hand_ins.workbook(notebook_folder() / folder, notes)
    learner = progress.read_hand_in(workbook, progress.known_editions(), notes)
    notes = [note for note in notes if "--per-file" not in note]  # that is advice for a teacher
    rows, lines = [], []
    for title, file, exercises in _lessons(workbook) + _additions(workbook, notes):
        statuses = {id: learner.status(id) for id in exercises}
        score = f"{list(statuses.values()).count(PASSED)} of {len(statuses)}"
        link = html.escape(title)
        if file:
            link = f'<a href="{quote(Path(folder, file).as_posix())}">{link}</a>'
        marks = " ".join(_mark(status, f"{id}: {status}") for id, status in statuses.items())
        columns = (f'<td style="text-align: left">{text}</td>' for text in (link, marks, score))
        rows.append(f"<tr>{''.join(columns)}</tr>")
        lines.append(f"{title}: {' '.join(MARKS[s] for s in statuses.values())} ({score})")
    words = [", ".join(f"{mark} {status}" for status, mark in MARKS.items()) + ".", SAVED, *notes]
    heads = (f'<th style="text-align: left">{h}</th>' for h in ("Lesson", "Exercises", "Passed"))
    table = f"<table><thead><tr>{''.join(heads)}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    paragraphs = "".join(f'<p style="margin: 4px 0">{html.escape(text)}</p>' for text in words)
    display({"text/html": table + paragraphs, "text/plain": "\n".join(lines + words)}, raw=True)


def _lessons(workbook: hand_ins.HandIn) -> list[Row]:
    """The course's lessons that set exercises. A learner may have moved one to a subfolder."""
    deepest_first = sorted(workbook.files, key=lambda file: -len(file.parts))
    places = {file.name: str(file) for file in deepest_first}
    rows = []
    for name, data in clean_lessons().items():
        lesson = notebooks.parse(data)
        if exercises := notebooks.exercises(lesson):
            rows.append(
                Row(notebooks.title(lesson) or Path(name).stem, places.get(name, name), exercises)
            )
    return rows


def _additions(workbook: hand_ins.HandIn, notes: list[str]) -> list[Row]:
    """A teacher's exercises beside the running notebook, by the notebook that sets them."""
    if not any((notebook_folder() / "exercises").glob("*.py")):
        return []
    from gridlib.exercises import catalog  # it loads NumPy and matplotlib

    files = catalog.added_files()
    everything = catalog.read(catalog.course_files() + files if files else [])
    notes += everything.problems
    added = [id for id in everything.exercises if everything.files[id] in files]
    rows = []
    for name, notebook in workbook.notebooks(notes=[]):
        notebook = {"cells": [cell for cell in notebook["cells"] if "cell_type" in cell]}
        if here := [id for id in notebooks.exercises(notebook) if id in added]:
            rows.append(Row(notebooks.title(notebook) or name.stem, str(name), here))
            added = [id for id in added if id not in here]
    return [*rows, Row("More exercises", "", added)] if added else rows


def _mark(status: str, label: str) -> str:
    """A mark in inline styles, which a notebook keeps although it is not trusted."""
    color = f"; color: {COLORS[status]}" if status in COLORS else ""
    style = f"display: inline-block; width: 18px; text-align: center; font-size: 16px{color}"
    return f'<b title="{html.escape(label)}" style="{style}">{MARKS[status]}</b>'
