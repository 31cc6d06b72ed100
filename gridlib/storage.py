"""Writing files so that a failure or a kill half way loses nothing."""

import os
import secrets
import shutil
from itertools import count
from pathlib import Path


class FileChanged(ValueError):
    """Another program has saved the file since we read it."""


def write_safely(
    path: str | os.PathLike[str], data: str | bytes, replacing: bytes | None = None
) -> None:
    """Write a whole file or nothing. Text is written as UTF-8.

    If `replacing` is given, the file must still hold those bytes at the last moment.
    """
    target = Path(path).resolve()  # follow a link, and do not replace it
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            file.write(data.encode() if isinstance(data, str) else data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        if replacing is not None and target.read_bytes() != replacing:
            raise FileChanged(f"{path} has just been saved by another program")
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()


def unused_name(path: Path, label: str) -> Path:
    """A name beside `path` that no file has: marks-old.csv, then marks-old-2.csv, and so on."""
    labels = (label if number == 1 else f"{label}-{number}" for number in count(1))
    names = (path.with_stem(f"{path.stem}-{label}") for label in labels)
    return next(name for name in names if not name.exists())


def check_folder(folder: Path) -> None:
    """Refuse a folder that a file is in the way of. Each system words that error differently."""
    for path in [folder, *folder.parents]:
        if path.exists() and not path.is_dir():
            raise ValueError(f"{path} is a file, where a folder is needed")
