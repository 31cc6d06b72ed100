"""Read a learner's own Python file as it was last saved, or say why it cannot be read."""

import ast
import difflib
import os
import runpy
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest import mock

from gridlib import learner
from gridlib.exercises import modules, program_slips
from gridlib.exercises.calling import Result
from gridlib.learner.explaining import why
from gridlib.paths import notebook_folder
from gridlib.verdicts import MAX_CODE_BYTES, NOT_STARTED, TRIED

MAX_IMPORT_SECONDS = 5

NO_FILE = "There is no file `{}` beside this notebook yet."
RENAME = "If `{}` is meant to be that file, rename it."
NO_NAME = "`{}` has no `{}` yet. Write it there, save the file, and run this cell again."
MISPLACED = "`{}` has a `def {}`, but it is {}. Look at the indentation of that line."
TOO_BIG = "`{}` is over a megabyte, which is too big to check. Is it the right file?"
NOT_UTF8 = "`{}` is not saved as UTF-8, so Python cannot read it. Save it again in that encoding."
BORROWS = (
    "`{}` imports `{}` on line {}. Your program should run where that is not installed, so take "
    "the line out, and write what you need yourself."
)
STARTS = (
    "`{}` starts to run as soon as it is imported, and does not come back. Put the lines that "
    'start it at the end of the file, indented under `if __name__ == "__main__":`.'
)


@dataclass
class Unusable(Exception):
    """Why a file cannot be used. Work that is only missing has the status "not started"."""

    sentence: str
    status: str = TRIED
    result: Result | None = None  # what went wrong as the file ran
    line: str = ""  # the line that Python could not read


def locate(file: Any) -> Path:
    """The path of a file that is named from the notebook's folder."""
    if not isinstance(file, str | os.PathLike):
        raise Unusable('Give the name of your file, in quotes, such as `"my_program.py"`.')
    path = (notebook_folder() / file).resolve()
    if not path.is_file():
        raise Unusable(f"{NO_FILE.format(file)} {_misnamed(path)}".strip(), NOT_STARTED)
    return path


def path_of(module: ModuleType) -> Path:
    """The file that a learner's module was read from."""
    return Path(str(module.__file__))


def name_of(module: ModuleType) -> str:
    """The name that `locate` would take for a learner's module."""
    path, folder = path_of(module), notebook_folder()
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def read(path: Path, refused: Sequence[str] = ()) -> ModuleType:
    """Run a file afresh, after the learner's other files that it imports."""
    for file in with_imports(path, refused):
        outcome = learner.run(modules.load, file, _name(file), seconds=MAX_IMPORT_SECONDS)
        if error := outcome.error:
            raise Unusable(_cause(file, error), result=Result(error=error))
    return outcome.value


def run_as_program(module: ModuleType, names: dict[str, Any] | None = None) -> None:
    """Run a module's file as `python FILE` would, with these names given to it first."""
    file = str(module.__file__)
    with mock.patch.object(sys, "argv", [file]):  # the kernel's own arguments are not the program's
        try:
            runpy.run_path(file, names, run_name="__main__")
        except SystemExit as leaving:
            if leaving.code:
                raise


def with_imports(path: Path, refused: Sequence[str] = ()) -> list[Path]:
    """The files beside a file that it imports, in the order to run them, and then the file."""
    order: list[Path] = []

    def visit(file: Path, importers: list[Path]) -> None:
        for name, line in _imports(parse(file)):
            if name in refused:
                raise Unusable(BORROWS.format(file.name, name, line))
            other = file.with_name(f"{name}.py")
            if other.is_file() and _name(other) == name and other not in [*order, *importers, file]:
                visit(other, [*importers, file])
        order.append(file)

    visit(path, [])
    return order


def parse(path: Path) -> ast.Module:
    """The file's syntax tree."""
    if path.stat().st_size > MAX_CODE_BYTES:
        raise Unusable(TOO_BIG.format(path.name))
    try:
        text = modules.text_of(path)
    except (SyntaxError, UnicodeError):
        raise Unusable(NOT_UTF8.format(path.name)) from None
    try:
        compile(text, str(path), "exec")  # this finds more than parsing does, as a stray `return`
        return ast.parse(text)
    except SyntaxError as error:
        where = f"line {error.lineno} of " if error.lineno else ""
        sentence = f"Python cannot read {where}`{path.name}`: {error.msg.rstrip('.')}."
        if isinstance(error, IndentationError):
            sentence += " Each level is four spaces, and the lines of one block start together."
        raise Unusable(sentence, line=(error.text or "").rstrip()) from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise Unusable(f"Python cannot read `{path.name}`: {error}.") from None


def look_up(module: ModuleType, dotted_name: str) -> Any:
    """What a name such as `step` or `Game.play` stands for in a learner's module."""
    path, owner = path_of(module), module
    for name in dotted_name.split("."):
        if not hasattr(owner, name):
            raise _missing(path, owner, name, dotted_name)
        owner = getattr(owner, name)
    return owner


def _missing(path: Path, owner: Any, name: str, dotted_name: str) -> Unusable:
    in_class = not isinstance(owner, ModuleType)
    definitions = [node for node in ast.walk(parse(path)) if isinstance(node, ast.FunctionDef)]
    if any(node.name == name for node in definitions):
        place = "not directly inside the class" if in_class else "inside something else"
        return Unusable(MISPLACED.format(path.name, name, place))
    alike = [
        other
        for other in getattr(owner, "__dict__", ())
        if difflib.SequenceMatcher(None, name.lower(), other.lower()).ratio() >= 0.85
    ]
    wanted = dotted_name if in_class else name
    if alike:
        return Unusable(f"`{path.name}` has no `{wanted}`. Is `{alike[0]}` a misspelling of it?")
    return Unusable(NO_NAME.format(path.name, wanted), NOT_STARTED)


def _cause(file: Path, error: BaseException) -> str:
    if isinstance(error, learner.Stopped):
        return STARTS.format(file.name)
    slip = isinstance(error, NameError) and program_slips.of_missing_name(parse(file), error.name)
    return f"`{file.name}` stopped with an error as it was imported. {slip or why(error)}".strip()


def _misnamed(path: Path) -> str:
    """Advice on a file that is likely to be the missing one."""
    for other in sorted(path.parent.glob("*")):
        stem = other.name.partition(".")[0].lower()
        is_alike = difflib.SequenceMatcher(None, path.stem.lower(), stem).ratio() >= 0.8
        if other.suffix in ("", ".py", ".txt") and (is_alike or stem.startswith("untitled")):
            return RENAME.format(other.name)
    return ""


def _imports(tree: ast.Module) -> Iterator[tuple[str, int]]:
    """Each top-level package that a file imports anywhere, with the line."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=aliases):
                yield from ((alias.name.partition(".")[0], node.lineno) for alias in aliases)
            case ast.ImportFrom(module=str(name)):
                yield name.partition(".")[0], node.lineno
            case ast.Call(func=function, args=[ast.Constant(value=str(name)), *_]):
                is_import = ast.unparse(function).endswith(("__import__", "import_module"))
                if is_import and name.partition(".")[0].isidentifier():
                    yield name.partition(".")[0], node.lineno


def _name(file: Path) -> str:
    """The module's name. A learner's `random.py` must not replace the kernel's `random`."""
    loaded = sys.modules.get(file.stem)
    is_free = loaded is None or learner.is_learners(getattr(loaded, "__file__", None) or __file__)
    return file.stem if is_free and file.stem != "__main__" else f"learners_{file.stem}"
