"""A quick stand-in for a lesson's notebook to type answers into, and a file of such answers."""

import ast
import linecache
import re
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from gridlib.course import notebooks
from gridlib.exercises.catalog import find
from gridlib.exercises.kinds import Write
from gridlib.paths import NOTEBOOKS
from gridlib.verdicts import statements

CHECK = re.compile(r'^check\("([\w-]+)", (\w+)\)', re.MULTILINE)
numbers = count()


class Attempt(NamedTuple):
    exercise: str
    expected: str  # "passed", or words that the verdict's first line must hold
    code: str  # `# %%` begins a new cell


def read_attempts(path: Path) -> list[Attempt]:
    """Each begins with a line such as `=== 01-shift: passed`."""
    parts = re.split(r"^=== ([\w-]+): (.*)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return [Attempt(*parts[start : start + 3]) for start in range(1, len(parts), 3)]


class Notebook:
    """It has the lesson's imports, functions and constants, and its exercises solved.

    Nothing is drawn, so a lesson is ready in a moment.
    """

    def __init__(self, lesson):
        self.names = dict(_ready(lesson).names) if lesson else {"__name__": "__main__"}
        self.checks = dict(_ready(lesson).checks) if lesson else {}

    def run(self, text, wanted=None):
        """Run a cell as IPython does, or only some of its statements."""
        file = f"<cell {next(numbers)}>"
        linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
        for statement in filter(wanted, statements(text) or ast.parse(text).body):
            with suppress(*([NameError] if wanted else [])):  # it needs what was left out
                exec(compile(ast.Module([statement], []), file, "exec"), self.names)

    def hand_in(self, exercise, code):
        """Run the cells of an answer. The last ends with the lesson's own check, or has one."""
        *earlier, last = dedent(code).lstrip("\n").split("# %%\n")
        for text in earlier:
            self.run(text)
        self.run(last if "check(" in last else f"{last}\n{self.checks[exercise]}")


@cache
def _ready(lesson):
    (path,) = NOTEBOOKS.glob(f"{lesson}-*.ipynb")
    cells = notebooks.parse(path.read_bytes())["cells"]
    notebook = Notebook(None)
    for text in (notebooks.source(cell) for cell in cells if cell["cell_type"] == "code"):
        notebook.run(text, _is_a_definition)
        for line in CHECK.finditer(text):
            notebook.checks[line[1]] = line[0]
            if isinstance(exercise := find(line[1]), Write):
                notebook.run(f"{exercise.solution_text}\n# {line[0]}")
    return notebook


def _is_a_definition(statement):
    match statement:
        case ast.Assign([target], value):
            is_constant = ast.unparse(target).isupper()
            return is_constant or ast.unparse(value).startswith(("{", "go.Position", "life.pat"))
        case ast.Try(body):
            return all(map(_is_a_definition, body))
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)
