"""What the teacher has set, and where in a learner's notebook to look for each answer."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gridlib.course import editions, notebooks
from gridlib.course.lessons import clean_lessons
from gridlib.course.names import names_in
from gridlib.course.notebooks import Cell, Notebook
from gridlib.course.progress import known_editions, lesson_of
from gridlib.errors import did_you_mean
from gridlib.exercises import catalog, source
from gridlib.exercises.kinds import Build, Exercise
from gridlib.verdicts import statements

HEADING = re.compile(r"^(#+) (.*)", re.MULTILINE)


class Answer(NamedTuple):
    """Where an answer may be, once a certain cell has run."""

    exercise: str
    expression: str  # as `check` would be given it: usually a name
    is_checked: bool  # whether the cell says so itself, or has lost its `check`
    is_mended: bool = False  # in a cell of the learner's own, below its `check`


@dataclass
class Syllabus:
    """The exercises to be marked, and what the teacher's own copy of the lessons says of them."""

    titles: dict[str, str]  # by id, in order
    expressions: dict[str, str]  # by id: what the lesson hands to `check`
    homes: dict[str, list[str]]  # by the id of a lesson's cell: the exercises that it checks
    asked_for: set[str]  # the ids that the teacher has named, or has added
    optional: set[str]  # the ids that stand under a heading which says so
    all_ids: set[str]  # with those that are not to be marked
    our_cells: set[str]  # the id of each cell of each edition
    our_code: set[str]  # and the fingerprint of its code

    def is_untouched(self, cell: Cell) -> bool:
        return editions.fingerprint(cell).code in self.our_code

    def required(self) -> list[str]:
        return [id for id in self.titles if id not in self.optional]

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
        for cell, found, mended in zip(cells, checked, self._mended(cells)):
            is_free = self._is_the_learners(cell) and not found
            lost = unchecked if is_free else self.homes.get(cell.get("id", ""), [])
            answers.append(
                [Answer(id, expression, True) for id, expression in found if id in exercises]
                + [Answer(id, self.expressions[id], False) for id in sorted(unchecked & {*lost})]
                + [answer for answer in mended if answer.exercise in exercises]
            )
        return answers

    def _mended(self, cells: list[Cell]) -> Iterator[list[Answer]]:
        """For each cell, the answers above it that the learner defines again, or gives a helper."""
        needs: dict[Answer, set[str]] = {}
        for cell in cells:
            names, found = names_in(cell), dict(checks(cell))
            touched = [answer for answer in needs if needs[answer] & names.defined]
            mended = [one for one in touched if one.expression not in found.values()]
            mended = mended if self._is_the_learners(cell) else []
            yield mended
            # From here on the name may hold the lesson's code, so a new helper is not enough.
            needs |= {one: {one.expression} for one in touched if one not in mended}
            needs |= {Answer(id, code, True, True): names.used for id, code in found.items()}

    def _is_the_learners(self, cell: Cell) -> bool:
        """A lesson's worked example is no answer, even if the learner has played with it."""
        return cell.get("id") not in self.our_cells and not self.is_untouched(cell)


def read(added_files: list[Path], only: Iterable[str] = ()) -> Syllabus:
    """The course and a teacher's additions, or `only` some lessons and exercises of them."""
    everything = catalog.read(catalog.course_files() + added_files)
    if everything.problems:  # every learner would lose these marks
        raise ValueError(" ".join(everything.problems))
    exercises = everything.exercises
    expressions = {id: _name_asked_for(one) for id, one in exercises.items()}
    homes, optional = {}, set[str]()
    for lesson in map(notebooks.parse, clean_lessons().values()):
        optional.update(_optional(lesson))
        for cell in code_cells(lesson):
            if found := dict(checks(cell)):
                expressions |= found
                homes[cell.get("id", "no id")] = list(found)
    named = {id for word in only for id in named_by(word, exercises)}
    known = known_editions()
    return Syllabus(
        titles={
            id: exercise.title for id, exercise in exercises.items() if id in named or not named
        },
        expressions=expressions,
        homes=homes,
        asked_for=named | {id for id in exercises if everything.files[id] in added_files},
        optional=optional,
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


def _name_asked_for(exercise: Exercise) -> str:
    """That of the model solution, or for a Build that of the variable which it returns."""
    name = getattr(exercise.solution, "__name__", "")
    if isinstance(exercise, Build) and (tree := source.tree_of(exercise.solution)):
        name = ast.unparse(tree.body[-1]).removeprefix("return ")
    return name if name.isidentifier() else "..."


def _optional(lesson: Notebook) -> Iterator[str]:
    """The exercises in each section whose heading ends in "(optional)"."""
    sections: dict[int, str] = {}  # the headings that we are under, by level
    for cell in lesson["cells"]:
        prose = re.sub(r"(?s)```.*?```", "", notebooks.prose({"cells": [cell]}))
        for hashes, heading in HEADING.findall(prose):
            sections = {level: text for level, text in sections.items() if level < len(hashes)}
            sections[len(hashes)] = heading.strip()
        if any(heading.endswith("(optional)") for heading in sections.values()):
            yield from notebooks.exercises({"cells": [cell]})


def named_by(word: str, ids: Collection[str]) -> list[str]:
    """The exercises that `09-play`, `9` or `09-liberties-and-capture.ipynb` stands for."""
    if word in ids:
        return [word]
    name = Path(word).name.removesuffix(".ipynb")
    is_a_lesson = "-" not in name or word.endswith(".ipynb") or f"{name}.ipynb" in clean_lessons()
    lesson = lesson_of(name).zfill(2)
    found = [id for id in ids if lesson_of(id).zfill(2) == lesson]
    if is_a_lesson and found:
        return found
    otherwise = "If it is your own, `mark` needs its folder: see --exercises."
    if found:
        otherwise = f"Lesson {lesson} has {', '.join(found)}."
    advice = did_you_mean(word, found if lesson.isdigit() else ids, otherwise)
    raise ValueError(f"there is no lesson or exercise {word!r}. {advice}")
