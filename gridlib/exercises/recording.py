"""Fingerprint the code that a verdict judges, so that a later edit can be noticed."""

import ast
import inspect
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any

from gridlib.exercises import source
from gridlib.learner.given import text_of
from gridlib.paths import notebook_folder
from gridlib.verdicts import fingerprint, statements


def judged(files: Iterable[Path]) -> dict[str, Any] | None:
    """The running cell as far as its `check`, what that uses from other cells, and some files."""
    frame = source.running_cell()
    if frame is None:
        return None
    cell = statements(text_of(frame.f_code.co_filename))
    so_far = [statement for statement in cell if statement.lineno <= frame.f_lineno]
    if not so_far:
        return None
    used = list(_statements_used(so_far, frame))
    folder = notebook_folder()
    return {
        "lines": len(so_far),
        "cell": fingerprint(so_far),
        "helpers": sorted({fingerprint([one]) for one in used if one not in so_far}),
        "files": {
            file.relative_to(folder).as_posix(): fingerprint(statements(file.read_bytes()))
            for file in files
            if file.is_relative_to(folder) and file.is_file()
        },
    }


def _statements_used(so_far: list[ast.stmt], frame: FrameType) -> Iterator[ast.stmt]:
    """The statements that gave a value to each name that the last one reads, however indirectly."""
    earlier = [statement for text in source.cells_run()[:-1] for statement in statements(text)]
    found = [so_far[-1]]
    for statement in found:
        for name in source.names(statement, "LOAD"):
            value = frame.f_globals.get(name)
            latest_last = [*earlier, *so_far]
            if inspect.isfunction(value) and source.is_learners_function(value):
                file = inspect.unwrap(value).__code__.co_filename  # the cell that made it
                if not file.startswith(str(notebook_folder())) or not Path(file).is_file():
                    latest_last += statements(text_of(file))
            makers = (one for one in reversed(latest_last) if name in source.names(one, "STORE"))
            maker = next(makers, None)
            if maker and maker not in found and not isinstance(maker, ast.Import | ast.ImportFrom):
                found.append(maker)
                yield maker
