"""Progress as a table for the terminal, or as CSV for a spreadsheet."""

import csv
import io
import itertools
import re
import unicodedata
from collections.abc import Collection, Sequence
from pathlib import Path

from gridlib.course.progress import Progress, lesson_of
from gridlib.storage import unused_name, write_safely
from gridlib.verdicts import NOT_CHECKED, NOT_STARTED, PASSED, TRIED

Titles = dict[str, str]  # exercise id: title, in the order of the course

COUNTED = PASSED, TRIED, NOT_CHECKED, NOT_STARTED
COUNTS = [*COUNTED, "solutions shown"]  # the headings of a row of totals
MARKS = {NOT_STARTED: "-", NOT_CHECKED: "?"}

# What a spreadsheet would take for a date or a truth value, although it starts with a letter.
NOT_TEXT = re.compile(
    r"(?i)true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*?\W*\d.*"
)


def as_table(learners: dict[str, Progress], titles: Titles) -> str:
    """Each lesson that someone has begun, exercise by exercise, and then the totals."""
    blocks, untouched = [], []
    for lesson, group in itertools.groupby(sorted(titles, key=lesson_of), key=lesson_of):
        exercises = list(group)
        marks = {name: [_mark(one, e) for e in exercises] for name, one in learners.items()}
        if all(mark == "-" for row in marks.values() for mark in row):
            untouched.append(lesson)
        elif len(learners) == 1:
            (row,) = marks.values()
            lines = [f"  {mark:9}{e:25} {titles[e]}".rstrip() for mark, e in zip(row, exercises)]
            blocks.append("\n".join(map(printable, [f"Lesson {lesson}", *lines])))
        else:
            heading = [f"Lesson {lesson}", *(e.removeprefix(f"{lesson}-") for e in exercises)]
            blocks.append(align([heading, *([name, *row] for name, row in marks.items())]))
    if blocks:
        blocks.append(f"- {NOT_STARTED}    ? edited, {NOT_CHECKED}    * the solution was shown")
    if untouched:
        blocks.append(f"Lessons not started: {printable(', '.join(untouched))}")
    if len(learners) > 1:
        blocks.append(align(by_exercise(learners, titles)))
    totals = [[name, *_totals([one], titles)] for name, one in learners.items()]
    return "\n\n".join([*blocks, align([["learner", *COUNTS], *totals])]) + "\n"


def by_exercise(
    learners: dict[str, Progress], titles: Titles, every: bool = False
) -> list[list[str]]:
    """Count the statuses in each exercise begun, or in `every` one. The most stuck come first."""
    everyone = list(learners.values())
    begun = [e for e in titles if every or any(_mark(one, e) != "-" for one in everyone)]
    begun.sort(key=lambda e: -sum(one.status(e) == TRIED for one in everyone))
    return [["exercise", *COUNTS], *([as_id(e), *_totals(everyone, [e])] for e in begun)]


def by_learner(learners: dict[str, Progress], titles: Titles) -> list[list[str]]:
    """One row for each learner and exercise."""
    rows = [["learner", "exercise", "title", "status", "solution_shown"]]
    for name, progress in learners.items():
        for exercise, title in titles.items():
            shown = "yes" if exercise in progress.shown else "no"
            rows.append([as_text(name), as_id(exercise), title, progress.status(exercise), shown])
    return rows


def as_csv(rows: Sequence[Sequence[str | int]]) -> str:
    """Rows as CSV, with all text quoted, which is safe too where ";" is the separator."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()


def save_csv(path: Path, rows: Sequence[Sequence[str | int]]) -> None:
    """Write a file, and keep an earlier one, which may hold a teacher's marks, beside it."""
    # Excel reads accents rightly only after a byte-order mark.
    data = as_csv(rows).encode("utf-8-sig", "backslashreplace")
    if path.exists() and (earlier := path.read_bytes()) != data:
        kept = unused_name(path, "old")
        write_safely(kept, earlier)
        print(f"The earlier {path.name} is now {kept}")
    write_safely(path, data)
    print(f"Saved {path}")


def as_text(name: str) -> str:
    """A name that a spreadsheet will not run as a formula or turn into a number or a date.

    >>> [as_text(name) for name in ("café", "=1+1", "007")]
    ['café', "'=1+1", "'007"]
    """
    return name if name[:1].isalpha() and not NOT_TEXT.fullmatch(name) else "'" + name


def as_id(exercise: str) -> str:
    """An exercise's id as it is. One that a learner has made up could be a formula."""
    return exercise if re.fullmatch(r"\d+-[A-Za-z][\w-]*", exercise) else as_text(exercise)


def printable(text: str) -> str:
    """Text with its control characters spelt out, so that it stays on its line."""
    return "".join(repr(c)[1:-1] if unicodedata.category(c) == "Cc" else c for c in text)


def _mark(progress: Progress, exercise: str) -> str:
    status = progress.status(exercise)
    return MARKS.get(status, status) + ("*" if exercise in progress.shown else "")


def _totals(learners: list[Progress], exercises: Collection[str]) -> list[str]:
    statuses = [one.status(exercise) for one in learners for exercise in exercises]
    shown = sum(len(one.shown.intersection(exercises)) for one in learners)
    return [*(str(statuses.count(status)) for status in COUNTED), str(shown)]


def align(rows: list[list[str]]) -> str:
    """Rows as lines of text, in columns."""
    rows = [[printable(text) for text in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows)]
    padded = [[text + " " * (w - _width(text)) for text, w in zip(row, widths)] for row in rows]
    return "\n".join("  ".join(row).rstrip() for row in padded)


def _width(text: str) -> int:
    """Columns on a terminal: none for an accent, two for a Chinese character."""
    letters = [c for c in text if not unicodedata.combining(c)]
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in letters)
