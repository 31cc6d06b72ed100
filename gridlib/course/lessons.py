"""The source lessons: the files that workbooks, the site and the browser edition are made from."""

import os
import re
from pathlib import Path

from gridlib.course import editions, notebooks
from gridlib.course.editions import Edition
from gridlib.course.notebooks import COPY_SUFFIX, Cell, Notebook
from gridlib.paths import NOTEBOOKS

FIRST_LESSON = "00-start-here.ipynb"
GUESS = re.compile(r"""^predict\(\s*["']([\w-]+)["']\s*,(?!\s*\.\.\.)""", re.MULTILINE)
BLANK = re.compile(r"^[^#\n]*\.\.\.", re.MULTILINE)  # three dots, and not in a comment


def source_folder() -> Path:
    """The folder that GRIDLIB_LESSONS names, or else the course's own notebooks/."""
    return Path(os.environ.get("GRIDLIB_LESSONS") or NOTEBOOKS).expanduser().resolve()


def clean_lessons(folder: Path | None = None, notes: list[str] | None = None) -> dict[str, bytes]:
    """The file of each lesson that can be published, by its name, in the order of the course.

    A lesson that is damaged, or holds someone's answers, is left out and named in `notes`.
    """
    released = editions.read_history(editions.RELEASED)
    lessons = {}
    for path in lesson_files(folder or source_folder()):
        try:
            data = notebooks.read_bytes(path)
            _refuse_answers(notebooks.parse(data), released.get(path.name, []))
            lessons[path.name] = data
        except (OSError, ValueError) as error:
            if notes is not None:
                notes.append(f"{path} is not published: {getattr(error, 'strerror', error)}")
    return lessons


def lesson_files(folder: Path) -> list[Path]:
    """The numbered lessons, then the Life lab, then the Go lab. Copies of them are left out."""
    paths = {*folder.glob("[0-9][0-9]-*.ipynb"), *folder.glob("*-lab.ipynb")}
    if not paths:
        raise ValueError(f"there are no lessons in {folder}")
    originals = (path for path in paths if not COPY_SUFFIX.search(path.stem))
    return sorted(originals, key=lambda path: (path.name == "go-lab.ipynb", path.name))


def _refuse_answers(lesson: Notebook, released: list[Edition]) -> None:
    code = [cell for cell in lesson["cells"] if cell.get("cell_type") == "code"]
    if answered := dict.fromkeys(id for cell in code for id in _answered(cell, released)):
        raise ValueError(
            f"it holds someone's answers ({', '.join(answered)}). Copy it to a workbook if they "
            "are yours. Then restore the file, or put the blanks back, run it and save it"
        )


def _answered(cell: Cell, released: list[Edition]) -> list[str]:
    """The exercises and predictions that someone has worked on in this cell."""
    text, results = notebooks.source(cell), notebooks.saved_results(cell)
    worked_on = [str(result["exercise"]) for result in results if notebooks.shows_work(result)]
    worked_on += GUESS.findall(text)
    # An answer may have no verdict. An author's new stub has a blank, or is "not started".
    stubs = {edition[cell["id"]].code for edition in released if cell.get("id") in edition}
    is_edited = stubs and editions.fingerprint(cell).code not in stubs
    if is_edited and not results and not BLANK.search(text):
        worked_on += notebooks.CHECK_CALL.findall(text)
    return worked_on
