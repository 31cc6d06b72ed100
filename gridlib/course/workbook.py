"""A workbook is a learner's own copy of the lessons. Nothing here loses a file of theirs."""

from collections.abc import Iterator
from pathlib import Path

from gridlib.course import editions, notebooks
from gridlib.course.editions import RECORD, Edition
from gridlib.course.lessons import clean_lessons
from gridlib.course.merging import merge
from gridlib.paths import IN_CHECKOUT, NOTEBOOKS
from gridlib.storage import check_folder, unused_name, write_safely

WORKBOOK = NOTEBOOKS.with_name("workbook")  # a checkout's own, which git ignores
BACKUPS = "before-update"


def default_folder() -> Path:
    """Where the learner works when no folder is named."""
    if Path(RECORD).exists():  # as it does in JupyterLab's terminal
        return Path()
    return WORKBOOK if IN_CHECKOUT else Path("life-and-go")


def is_published(folder: Path) -> bool:
    """Is this notebooks/ itself, as authors open it, and so no workbook?"""
    return folder.resolve() == NOTEBOOKS.resolve()


def prepare(folder: Path) -> Iterator[str]:
    """Give the folder each lesson that it lacks, and say what was done."""
    check_folder(folder)
    notes: list[str] = []
    lessons = clean_lessons(notes=notes)
    yield from notes
    folder.mkdir(parents=True, exist_ok=True)
    missing = [name for name in lessons if not (folder / name).exists()]
    _record(folder, {name: lessons[name] for name in missing})
    for name in missing:
        write_safely(folder / name, lessons[name])
    if missing:
        yield f"Added {'every lesson' if len(missing) == len(lessons) else ', '.join(missing)}."


def out_of_date(folder: Path) -> list[str]:
    """The lessons that are of another edition than the installed one, or cannot be read."""
    names = []
    for name, clean in clean_lessons().items():
        try:
            if _other_edition(folder / name, clean) is not None:
                names.append(name)
        except (OSError, ValueError):
            names.append(name)
    return names


def update(folder: Path) -> Iterator[str]:
    """Bring a workbook to the installed edition, and say what was done as it is done."""
    if is_published(folder):
        raise ValueError(f"{folder} holds the published lessons; name a workbook, or no folder")
    yield from prepare(folder)
    failures = []
    for name, clean in clean_lessons().items():
        try:
            if (base := _other_edition(folder / name, clean)) is not None:
                yield f"{name}: {_update_lesson(folder / name, base, clean)}"
            _record(folder, {name: clean})
        except (OSError, ValueError) as error:
            failures.append(f"{name} ({getattr(error, 'strerror', None) or error})")
    if failures:
        raise ValueError(f"could not update {', '.join(failures)}; nothing of yours is lost")
    yield f"{folder.resolve()} is up to date."


def fresh_copy(lesson: str, folder: Path) -> Path:
    """Write a clean copy of a lesson ("3", "03", "go-lab") beside the learner's own."""
    if not folder.is_dir():
        raise ValueError(f"there is no folder {folder}; name the one that holds your lessons")
    lessons = clean_lessons()
    found = [name for name in lessons if name.startswith(Path(lesson).name.lower().zfill(2))]
    if len(found) != 1:
        known = ", ".join(name[:2] if name[0].isdigit() else Path(name).stem for name in lessons)
        raise ValueError(f"{lesson!r} does not name one lesson; choose from {known}")
    path = folder / found[0]
    if path.exists():
        path = unused_name(path, "fresh")
    elif not is_published(folder):
        _record(folder, {path.name: lessons[path.name]})
    write_safely(path, lessons[found[0]])
    return path


def _other_edition(path: Path, clean: bytes) -> Edition | None:
    """The edition that a learner's lesson began as, unless that is the edition of `clean`."""
    installed = editions.edition_of(notebooks.parse(clean))
    # The record only settles a tie, since an older file may have been put in the lesson's place.
    recorded = editions.read_history(path.with_name(RECORD)).get(path.name, [])[::-1]
    released = editions.read_history(editions.RELEASED).get(path.name, [])
    notebook = notebooks.parse(notebooks.read_bytes(path))
    base = editions.closest(notebook, [Edition(), *recorded, *released, installed])
    return None if base == installed else base


def _update_lesson(path: Path, base: Edition, clean: bytes) -> str:
    data = notebooks.read_bytes(path)
    notebook, placed, left_over = merge(notebooks.parse(data), base, notebooks.parse(clean))
    backup = unused_name(path.parent / BACKUPS / path.name, "old")
    backup.parent.mkdir(exist_ok=True)
    write_safely(backup, data)
    write_safely(path, notebooks.dump(notebook) if placed or left_over else clean)
    kept = f"your cells: {placed} in place, {left_over} at the end"
    return f"{kept if placed or left_over else 'replaced'} (backup: {Path(BACKUPS, backup.name)})"


def _record(folder: Path, lessons: dict[str, bytes]) -> None:
    """Note that these are the editions that the workbook was last given."""
    history = editions.read_history(folder / RECORD)
    for name, clean in lessons.items():
        edition = editions.edition_of(notebooks.parse(clean))
        history[name] = [*(other for other in history.get(name, []) if other != edition), edition]
    editions.write_history(folder / RECORD, history)
