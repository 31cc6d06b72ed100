"""The source lessons: the files that workbooks, the site and the browser edition are made from."""

import ast
import re
from pathlib import Path

from gridlib import verdicts
from gridlib.course import editions, notebooks
from gridlib.course.editions import Edition
from gridlib.course.notebooks import COPY_SUFFIX, Cell, Notebook
from gridlib.paths import lessons_folder

FIRST_LESSON = "00-start-here.ipynb"
LESSON_NAME = re.compile(r"\d\d-.*|.*-lab")
GUESS = re.compile(r"""^predict\(\s*["']([\w-]+)["']\s*,(?!\s*\.\.\.)""", re.MULTILINE)


def clean_lessons(folder: Path | None = None, notes: list[str] | None = None) -> dict[str, bytes]:
    """The file of each lesson that can be published, by its name, in the order of the course.

    A lesson that is damaged, or holds someone's answers, is left out and named in `notes`.
    """
    released = editions.read_history(editions.RELEASED)
    lessons = {}
    for path in lesson_files(folder or lessons_folder()):
        try:
            data = notebooks.read_bytes(path)
            lesson = notebooks.parse(data)
            _refuse_answers(lesson, released.get(path.name, []))
            was_complete = not _add_missing_ids(lesson)
            # Jupyter cannot open a file that starts with a byte-order mark.
            is_ready = was_complete and data.startswith(b"{") and b"\0" not in data
            lessons[path.name] = data if is_ready else notebooks.dump(lesson)
        except (OSError, ValueError) as error:
            if notes is not None:
                notes.append(f"{path} is not published: {getattr(error, 'strerror', error)}.")
    return lessons


def lesson_files(folder: Path) -> list[Path]:
    """The numbered lessons, then the Life lab, then the Go lab. Copies of them are left out."""
    named = [path for path in folder.glob("[!.]*.ipynb") if LESSON_NAME.fullmatch(path.stem)]
    lessons = [path for path in named if not _is_copy(path, named)]
    if not lessons:
        raise ValueError(f"there are no lessons in {folder}; a lesson is named like 41-title.ipynb")
    return sorted(lessons, key=lambda path: (path.name == "go-lab.ipynb", path.name))


def ignored_notebooks() -> list[str]:
    """A sentence for each notebook in the source folder that is not taken for a lesson."""
    folder = lessons_folder()
    others = set(folder.glob("[!.]*.ipynb")).difference(lesson_files(folder))
    reason = "it is named like a copy, or not like 41-title.ipynb"
    return [f"{path} is not taken for a lesson: {reason}." for path in sorted(others)]


def _is_copy(path: Path, others: list[Path]) -> bool:
    """Is this named like "03-zoo-Copy1", "03-zoo (conflicted copy)" or "03-zoo.sync-conflict"?"""
    beginnings = tuple(other.stem + separator for other in others for separator in " .(")
    return bool(COPY_SUFFIX.search(path.stem)) or path.stem.startswith(beginnings)


def _add_missing_ids(lesson: Notebook) -> bool:
    """Give each cell an id of its own, which updates need. Returns whether any cell lacked one."""
    taken: set[str] = set()
    was_missing = False
    for number, cell in enumerate(lesson["cells"]):
        if not cell.get("id") or cell["id"] in taken:
            from_text = editions.fingerprint(cell).text  # so that it is the same next time
            cell["id"] = f"{from_text}-{number}" if from_text in taken else from_text
            lesson["nbformat_minor"], was_missing = 5, True  # the first version to allow ids
        taken.add(cell["id"])
    return was_missing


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
    # An answer may never have been run. An author's new stub has been, or else it has a blank.
    if results:
        is_edited = any(verdicts.is_out_of_date(one, text, [], Path()) for one in results)
    else:
        stubs = {edition[cell["id"]].code for edition in released if cell.get("id") in edition}
        is_edited = bool(stubs) and editions.fingerprint(cell).code not in stubs
    checks = notebooks.CHECK_CALL.findall(text)
    return worked_on + (checks if checks and is_edited and not has_blank(text) else [])


def has_blank(code: str) -> bool:
    """Whether a cell still has a `...` to fill in."""
    nodes = (node for statement in verdicts.statements(code) for node in ast.walk(statement))
    return any(isinstance(node, ast.Constant) and node.value is ... for node in nodes)
