"""The code in a notebook's cells, and which of it a lesson gave, rather than the learner."""

import ast
import json
import linecache
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from gridlib.paths import lessons_folder
from gridlib.verdicts import fingerprint, statements


def text_of(file: str) -> str:
    """The text of a cell or a file, by the name that its code carries."""
    return "".join(linecache.getlines(file))


def nodes_around(frame: FrameType) -> list[Any]:
    """Every node of the cell, or the file, whose code a frame is running."""
    cell = statements(text_of(frame.f_code.co_filename))
    return [node for statement in cell for node in ast.walk(statement)]


def is_given(code: CodeType) -> bool:
    """Whether this is a lesson's function, unedited, and in no cell that checks an answer."""
    cell = text_of(code.co_filename)
    if "check(" in cell or not is_a_cell(code.co_filename):
        return False
    name = code.co_qualname.partition(".")[0]
    definitions = [one for one in statements(cell) if getattr(one, "name", "") == name]
    return fingerprint(definitions[-1:]) in _definitions(lessons_folder(), name)


def is_a_cell(file: str) -> bool:
    """A kernel names each cell as a file in a temporary folder, and its name is a number."""
    path = Path(file)
    return path.suffix != ".py" or path.stem.isdigit()


@cache
def _definitions(folder: Path, name: str) -> set[str]:
    """The fingerprint of each function or class of this name that the lessons give."""
    header = re.compile(rf"^(def|class) {re.escape(name)}\b", re.MULTILINE)
    found = (
        one for cell in _given_cells(folder) if header.search(cell) for one in statements(cell)
    )
    return {fingerprint([one]) for one in found if getattr(one, "name", "") == name}


@cache
def _given_cells(folder: Path) -> list[str]:
    cells = []
    for lesson in sorted(folder.glob("*.ipynb")):
        with suppress(OSError, ValueError, KeyError):  # a damaged lesson spoils no verdict
            cells += json.loads(lesson.read_bytes())["cells"]
    texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    return [text for text in texts if "check(" not in text]
