"""Where the lessons and their data are: beside the package in a checkout, inside it in a wheel."""

import os
import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

IN_CHECKOUT = not (_PACKAGE / "_data").is_dir()
DATA = _PACKAGE.parent / "data" if IN_CHECKOUT else _PACKAGE / "_data"
NOTEBOOKS = _PACKAGE.parent / "notebooks" if IN_CHECKOUT else _PACKAGE / "_notebooks"


def lessons_folder() -> Path:
    """The source of the lessons: the folder that GRIDLIB_LESSONS names, or else our own."""
    return Path(os.environ.get("GRIDLIB_LESSONS") or NOTEBOOKS).expanduser().resolve()


def course_exercise_folders() -> list[Path]:
    """Where the course's exercises are. A file in the first hides one of its name in the next."""
    return list(dict.fromkeys(folder / "exercises" for folder in (lessons_folder(), NOTEBOOKS)))


def notebook_folder() -> Path:
    """The running notebook's folder, even after `os.chdir`. With no kernel, the current folder."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return Path(shell.starting_dir).resolve() if shell and hasattr(shell, "kernel") else Path.cwd()


def is_exercise_file(path: Path) -> bool:
    """Whether a file holds exercises: the course's own, or those beside the running notebook."""
    return path.parent in [*course_exercise_folders(), notebook_folder() / "exercises"]
