"""Find exercises and predictions: the course's own, and a teacher's beside the notebook.

Both are the lists EXERCISES and PREDICTIONS in the Python files of a folder named `exercises`.
"""

import difflib
import importlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from gridlib import learner
from gridlib.exercises import lessons, modules
from gridlib.exercises.kinds import Exercise, Prediction
from gridlib.paths import notebook_folder

MAX_IMPORT_SECONDS = 30


class UnknownId(ValueError):
    """No exercise or prediction has this id. The message says what is known of the cause."""


@dataclass
class Catalog:
    """What some files hold, by id and in order, with a sentence for each thing that is wrong."""

    exercises: dict[str, Any] = field(default_factory=dict)
    predictions: dict[str, Prediction] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict)
    clashes: dict[str, str] = field(default_factory=dict)
    broken_files: list[str] = field(default_factory=list)

    @property
    def problems(self) -> list[str]:
        return [*self.broken_files, *self.clashes.values()]

    def add(self, entry: Exercise | Prediction, file: Path) -> None:
        """The first to have an id keeps it."""
        if first := self.files.get(entry.id):
            self.clashes[entry.id] = (
                f"The id `{entry.id}` in `{_name(file)}` is already taken by `{_name(first)}`, "
                "whose exercise is the one in use. Give it another id."
            )
            return
        self.files[entry.id] = file
        if isinstance(entry, Prediction):
            self.predictions[entry.id] = entry
        else:
            self.exercises[entry.id] = entry


def course_files() -> list[Path]:
    """The course's own exercise files, in the order of their names."""
    files = {file.name: file for folder in lessons.__path__[::-1] for file in _in(Path(folder))}
    return [files[name] for name in sorted(files)]


def added_files(folder: Path | None = None) -> list[Path]:
    """The files `exercises/*.py` in a folder, by default the notebook's, less copies of ours."""
    ours = {file.name: file for file in course_files()}
    files = _in((folder or notebook_folder()) / "exercises")
    return [f for f in files if f.name not in ours or f.read_bytes() != ours[f.name].read_bytes()]


def read(files: Iterable[Path]) -> Catalog:
    """Import these files, which runs their code. One that fails spoils no other."""
    catalog = Catalog()
    for file in files:
        outcome = learner.run(_entries, file, seconds=MAX_IMPORT_SECONDS)
        if outcome.error:
            cause = f"{type(outcome.error).__name__}: {outcome.error}".rstrip(".")
            catalog.broken_files.append(f"`{_name(file)}` could not be imported. {cause}.")
        for entry in outcome.value or []:
            catalog.add(entry, file)
    return catalog


def read_all() -> Catalog:
    """The course's exercises and predictions, and those beside the notebook."""
    return read(course_files() + added_files())


def all_exercises() -> dict[str, Any]:
    """The course's own exercises by id, in order. Nothing beside the notebook is imported."""
    return read(course_files()).exercises


def all_predictions() -> dict[str, Prediction]:
    """The course's own predictions by id, in order."""
    return read(course_files()).predictions


def find(exercise_id: str) -> Any:
    """The exercise with this id."""
    catalog = holding(exercise_id)
    if exercise_id in catalog.predictions:
        raise ValueError(f"{exercise_id!r} is a prediction. Give it to predict.")
    return catalog.exercises[exercise_id]


def find_prediction(prediction_id: str) -> Prediction:
    """The prediction with this id."""
    catalog = holding(prediction_id)
    if prediction_id in catalog.exercises:
        raise ValueError(f"{prediction_id!r} is an exercise. Give it to check.")
    return catalog.predictions[prediction_id]


def holding(wanted: str) -> Catalog:
    """A catalog that holds this id. Other lessons' files are imported only if they must be."""
    if not isinstance(wanted, str):
        raise TypeError('The id comes first, in quotes, as in check("01-shift", shift)')
    likely = [file for file in course_files() if not _is_another_lessons(file, wanted)]
    catalog = read(likely + added_files())
    if wanted in catalog.files:
        return catalog
    everything = read_all()
    if wanted in everything.files:
        return everything
    missing = f"There is no exercise or prediction `{wanted}`"
    if near := difflib.get_close_matches(wanted, list(everything.files), n=1, cutoff=0.85):
        sentence = f"{missing}: did you mean `{near[0]}`?"
    else:
        sentence = f"{missing}: it has left the course, or its file is not in `exercises/`."
    raise UnknownId(" ".join([sentence, *catalog.broken_files]))


def _is_another_lessons(file: Path, wanted: str) -> bool:
    return bool(re.fullmatch(r"lesson\d\d", file.stem)) and file.stem != f"lesson{wanted[:2]}"


def _in(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("[!.]*.py") if file.is_file())


def _is_the_courses(file: Path) -> bool:
    return str(file.parent) in lessons.__path__


def _name(file: Path) -> str:
    return file.name if _is_the_courses(file) else f"exercises/{file.name}"


def _entries(file: Path) -> list[Exercise | Prediction]:
    if _is_the_courses(file):
        module = importlib.import_module(f"{lessons.__name__}.{file.stem}")
    else:
        module = _added_module(file, file.read_bytes())
    entries = [*getattr(module, "EXERCISES", []), *getattr(module, "PREDICTIONS", [])]
    if not all(isinstance(entry, Exercise | Prediction) for entry in entries):
        raise TypeError("EXERCISES and PREDICTIONS may list only exercises and predictions")
    return entries


@cache
def _added_module(file: Path, contents: bytes) -> Any:
    """`contents` is in the cache's key, so a teacher's edit is seen with no restart."""
    return modules.load(file, f"added_exercises_{file.stem}")
