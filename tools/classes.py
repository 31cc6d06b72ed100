"""Made-up classes, for the tests and benchmarks of marking and of the tournament."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from gridlib.course import notebooks
from gridlib.course.lessons import clean_lessons
from gridlib.course.syllabus import checks, file_name
from gridlib.exercises.catalog import find


def lesson(number: str) -> tuple[str, notebooks.Notebook]:
    """A lesson's file name and contents, as a learner gets it."""
    name, data = next(item for item in clean_lessons().items() if item[0].startswith(number))
    return name, notebooks.parse(data)


def model_answers(number: str) -> dict[str, str]:
    """Each of a lesson's model solutions, as a learner would type it."""
    return {id: find(id).solution_text for id in notebooks.exercises(lesson(number)[1])}


def hand_in(folder: Path, number: str, answers: Mapping[str, str]) -> Path:
    """Save a lesson in a folder, with each answer typed in just above its `check`."""
    name, notebook = lesson(number)
    for cell in notebook["cells"]:
        text = notebooks.source(cell)
        for id in set(notebooks.CHECK_CALL.findall(text)) & set(answers):
            (line,) = re.findall(rf"""(?m)^check\(\s*["']{id}["']""", text)
            text = cell["source"] = text.replace(line, f"{answers[id]}\n\n{line}")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(json.dumps(notebook), encoding="utf-8")
    return folder / name


def with_solution(text: str, exercise_id: str) -> str:
    """A file with a stage's model solution added, above the lines that start the program."""
    start = "if __name__ == "
    parts = [one.partition(start) for one in (text, find(exercise_id).solution_text)]
    definitions = "\n\n".join(before for before, _, _ in parts)
    main = parts[1][2] or parts[0][2]
    return f"{definitions}\n\n{start}{main}\n" if main else f"{definitions}\n"


def model_files(number: str) -> dict[str, str]:
    """The files that a lesson has the learner write, with every stage done."""
    files: dict[str, str] = {}
    for cell in lesson(number)[1]["cells"]:
        for id, expression in checks(cell):
            if name := file_name(expression):
                files[name] = with_solution(files.get(name, ""), id)
    return files
