"""What the teacher has set, and where in a learner's notebook to look for each answer."""

import ast
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gridlib.course import editions, notebooks
from gridlib.course.lessons import clean_lessons
from gridlib.course.notebooks import Cell, Notebook
from gridlib.course.progress import known_editions, lesson_of
from gridlib.errors import did_you_mean
from gridlib.exercises import catalog
from gridlib.verdicts import statements


class Answer(NamedTuple):
    """Where an answer may be, once a certain cell has run."""

    exercise: str
    expression: str  # as `check` would be given it: usually a name
    is_checked: bool  # whether the cell says so itself, or has lost its `check`


@dataclass
class Syllabus:
    """The exercises to be marked, and what the teacher's own copy of the lessons says of them."""

    titles: dict[str, str]  # by id, in order
    expressions: dict[str, str]  # by id: what the lesson hands to `check`
    homes: dict[str, list[str]]  # by the id of a lesson's cell: the exercises that it checks
    asked_for: set[str]  # the ids that the teacher has named, or has added
    all_ids: set[str]  # with those that are not to be marked
    our_cells: set[str]  # the id of each cell of each edition
    our_code: set[str]  # and the fingerprint of its code

    def is_untouched(self, cell: Cell) -> bool:
        return editions.fingerprint(cell).code in self.our_code

    def files(self) -> dict[str, str]:
        """The exercises whose answer is a file, with that file's name."""
        names = {id: file_name(self.expressions[id]) for id in self.titles}
        return {id: name for id, name in names.items() if name}

    def set_in(self, cells: list[Cell]) -> list[str]:
        """The exercises that these code cells may answer. A notebook's name says nothing."""
        text = "\n".join(map(notebooks.source, cells))
        homed = [id for cell in cells for id in self.homes.get(cell.get("id", ""), [])]
        mentioned = self.all_ids.intersection(re.findall(r"[\w-]+", text))
        lessons = set(map(lesson_of, [*mentioned, *homed]))
        own_text = "\n".join(map(notebooks.source, filter(self._is_the_learners, cells)))
        names = set(re.findall(r"\w+", own_text))
        # Lessons use the same names, so a name alone counts only where there is reason to look.
        by_name = self.asked_for if lessons else self.all_ids
        return [
            id
            for id in self.titles
            if lesson_of(id) in lessons or (id in by_name and self.expressions[id] in names)
        ]

    def answers(self, cells: list[Cell], exercises: Collection[str]) -> list[list[Answer]]:
        """For each code cell, the answers to these exercises that it may give."""
        checked = [checks(cell) for cell in cells]
        unchecked = set(exercises).difference(id for found in checked for id, _ in found)
        answers = []
        for cell, found in zip(cells, checked):
            is_free = self._is_the_learners(cell) and not found
            lost = unchecked if is_free else self.homes.get(cell.get("id", ""), [])
            answers.append(
                [Answer(id, expression, True) for id, expression in found if id in exercises]
                + [Answer(id, self.expressions[id], False) for id in sorted(unchecked & {*lost})]
            )
        return answers

    def _is_the_learners(self, cell: Cell) -> bool:
        """A lesson's worked example is no answer, even if the learner has played with it."""
        return cell.get("id") not in self.our_cells and not self.is_untouched(cell)


def read(added_files: list[Path], only: Iterable[str] = ()) -> Syllabus:
    """The course and a teacher's additions, or `only` some lessons and exercises of them."""
    everything = catalog.read(catalog.course_files() + added_files)
    if everything.problems:  # every learner would lose these marks
        raise ValueError(" ".join(everything.problems))
    exercises = everything.exercises
    # The model solution has the name that a learner is asked to use.
    expressions = {id: getattr(one.solution, "__name__", "") for id, one in exercises.items()}
    expressions = {id: name if name.isidentifier() else "..." for id, name in expressions.items()}
    homes = {}
    for data in clean_lessons().values():
        for cell in code_cells(notebooks.parse(data)):
            if found := dict(checks(cell)):
                expressions |= found
                homes[cell.get("id", "no id")] = list(found)
    named = {id for word in only for id in _named_by(word, exercises)}
    known = known_editions()
    return Syllabus(
        titles={
            id: exercise.title for id, exercise in exercises.items() if id in named or not named
        },
        expressions=expressions,
        homes=homes,
        asked_for=named | {id for id in exercises if everything.files[id] in added_files},
        all_ids=set(exercises),
        our_cells={id for edition in known for id in edition},
        our_code={fingerprint.code for edition in known for fingerprint in edition.values()},
    )


def code_cells(notebook: Notebook) -> list[Cell]:
    return [cell for cell in notebook["cells"] if cell.get("cell_type") == "code"]


def checks(cell: Cell) -> list[tuple[str, str]]:
    """The id and the answer's expression in each call of `check` or `require` in a cell."""
    found = []
    for node in (node for one in statements(notebooks.source(cell)) for node in ast.walk(one)):
        match node:
            case ast.Call(
                func=ast.Name("check" | "require") | ast.Attribute(attr="check" | "require"),
                args=[ast.Constant(str(id)), answer],
            ) if not isinstance(answer, ast.Starred):
                found.append((id, ast.unparse(answer)))
    return found


def file_name(expression: str) -> str:
    """The Python file that an answer such as `'my_go.py'` names, or nothing."""
    found = re.fullmatch(r"'([\w -]+\.py)'", expression)
    return found[1] if found else ""


def _named_by(word: str, ids: Collection[str]) -> list[str]:
    """The exercises that `09-play`, `9` or `09-liberties-and-capture.ipynb` stands for."""
    if word in ids:
        return [word]
    name = Path(word).name.removesuffix(".ipynb")
    is_a_lesson = "-" not in name or word.endswith(".ipynb") or f"{name}.ipynb" in clean_lessons()
    lesson = lesson_of(name).zfill(2)
    if is_a_lesson and (found := [id for id in ids if lesson_of(id).zfill(2) == lesson]):
        return found
    advice = did_you_mean(word, ids, "If it is your own, name its folder with --exercises.")
    raise ValueError(f"there is no lesson or exercise {word!r}. {advice}")
