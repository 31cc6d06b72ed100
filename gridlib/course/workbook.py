"""A workbook is a learner's own copy of the lessons. Nothing here loses a file of theirs."""

import os
from collections.abc import Iterator
from pathlib import Path

from gridlib.course import editions, notebooks
from gridlib.course.editions import RECORD
from gridlib.course.lessons import clean_lessons, ignored_notebooks, lesson_files
from gridlib.course.updating import starting_edition, update_lesson
from gridlib.paths import IN_CHECKOUT, NOTEBOOKS, lessons_folder
from gridlib.storage import FileChanged, check_folder, unused_name, write_safely

WORKBOOK = NOTEBOOKS.with_name("workbook")  # a checkout's own, which git ignores
BACKUPS = "before-update"
SOURCE = ".lessons-folder"  # in a workbook whose lessons are not ours: the folder that has them

Lessons = dict[str, bytes]  # each clean lesson's file, by its name


def default_folder() -> Path:
    """Where the learner works when no folder is named."""
    if Path(RECORD).exists():  # as it does in JupyterLab's terminal
        return Path()
    return WORKBOOK if IN_CHECKOUT else Path("life-and-go")


def is_source(folder: Path) -> bool:
    """Is this a folder that lessons are copied from, as authors open it, and so no workbook?"""
    return folder.resolve() in (NOTEBOOKS.resolve(), lessons_folder())


def prepare(folder: Path) -> Iterator[str]:
    """Give the folder each lesson that it lacks, and say what was done."""
    check_folder(folder)
    _follow_its_course(folder)
    unpublished: list[str] = []
    lessons = clean_lessons(notes=unpublished)
    yield from [*unpublished, *ignored_notebooks()]
    is_complete = all((folder / name).exists() for name in lessons)
    copies = {} if is_complete else _copies(folder, lessons)
    yield from _add_missing(folder, lessons, copies)


def out_of_date(folder: Path) -> list[str]:
    """The lessons that are of another edition than the installed one, or cannot be read."""
    recorded, names = editions.read_history(folder / RECORD), []
    for name, clean in clean_lessons().items():
        try:
            old, new = notebooks.parse(notebooks.read_bytes(folder / name)), notebooks.parse(clean)
            if starting_edition(name, old, new, recorded.get(name, [])) != editions.edition_of(new):
                names.append(name)
        except FileNotFoundError:
            continue  # it has been renamed, which `prepare` says
        except (OSError, ValueError):
            names.append(name)
    return names


def update(folder: Path) -> Iterator[str]:
    """Bring a workbook to the installed edition, and say what was done as it is done."""
    if is_source(folder):
        raise ValueError(f"{folder} holds the published lessons; name a workbook, or no folder")
    check_folder(folder)
    _follow_its_course(folder)
    unpublished: list[str] = []
    lessons = clean_lessons(notes=unpublished)
    yield from [*unpublished, *ignored_notebooks()]
    copies = _copies(folder, lessons)
    yield from _add_missing(folder, lessons, copies)
    failures = []
    for name, clean in lessons.items():
        try:
            if (folder / name).exists():
                yield from _update_file(folder / name, clean)
                _record(folder, {name: clean})
        except FileChanged:
            failures.append(f"{name} (it was saved during the update; close it, and update again)")
        except (OSError, ValueError) as error:
            failures.append(f"{name} ({getattr(error, 'strerror', None) or error})")
    left_alone = list(_files_left_alone(folder, copies))
    yield from left_alone
    if failures:
        raise ValueError(f"could not update {', '.join(failures)}; nothing of yours is lost")
    if unpublished or copies or left_alone:
        yield f"The other lessons in {folder.resolve()} have the latest text."
    else:
        yield f"{folder.resolve()} is up to date."


def fresh_copy(lesson: str, folder: Path) -> Path:
    """Write a clean copy of a lesson ("3", "03", "go-lab") beside the learner's own."""
    if not folder.is_dir():
        raise ValueError(f"there is no folder {folder}; name the one that holds your lessons")
    _follow_its_course(folder)
    names = [path.name for path in lesson_files(lessons_folder())]
    found = [name for name in names if name.lower().startswith(Path(lesson).name.lower().zfill(2))]
    if len(found) != 1:
        known = ", ".join(name[:2] if name[0].isdigit() else Path(name).stem for name in names)
        raise ValueError(f"{lesson!r} does not name one lesson; choose from {known}")
    path = folder / found[0]
    unpublished: list[str] = []
    clean = clean_lessons(notes=unpublished).get(path.name)
    if clean is None:
        raise ValueError(next(note for note in unpublished if path.name in note))
    if path.exists():
        path = unused_name(path, "fresh")
    elif not is_source(folder):
        _record(folder, {path.name: clean})
    write_safely(path, clean)
    return path


def _follow_its_course(folder: Path) -> None:
    """GRIDLIB_LESSONS dies with its terminal, and our text must not then replace a teacher's."""
    if (folder / SOURCE).exists() and not os.environ.get("GRIDLIB_LESSONS"):
        source = os.fsdecode((folder / SOURCE).read_bytes())
        if not Path(source).is_dir():
            raise ValueError(
                f"this workbook's lessons come from {source}, which is not there. Set "
                f"GRIDLIB_LESSONS to where that folder is now, or to {NOTEBOOKS} for our lessons"
            )
        os.environ["GRIDLIB_LESSONS"] = source


def _add_missing(folder: Path, lessons: Lessons, copies: dict[Path, str]) -> Iterator[str]:
    """Copy in each missing lesson, unless it has only been renamed or moved."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [name for name in lessons if not (folder / name).exists()]
    added = [name for name in missing if name not in copies.values()]
    _record(folder, {name: lessons[name] for name in added})
    for name in added:
        write_safely(folder / name, lessons[name])
    if added:
        yield f"Added {'every lesson' if len(added) == len(lessons) else ', '.join(added)}."
    for copy, name in copies.items():
        if name in missing:
            yield (
                f"{copy} is your copy of {name}. To get updates, give it that name, at the top of "
                f'the workbook. For a blank one, run: gridlib fresh "{Path(name).stem}"'
            )


def _copies(folder: Path, lessons: Lessons) -> dict[Path, str]:
    """Notebooks that are lessons under another name or in a subfolder, with each one's lesson."""
    recorded = editions.read_history(folder / RECORD)
    released = editions.read_history(editions.RELEASED)
    history = {
        name: [editions.edition_of(notebooks.parse(clean))]
        + recorded.get(name, [])
        + released.get(name, [])
        for name, clean in lessons.items()
    }
    proper = {folder / path.name for path in lesson_files(lessons_folder())}
    copies = {}
    # A folder that is not yet a workbook may be a home folder, with anything under it.
    for path in _notebooks_in(folder, with_subfolders=bool(recorded)):
        if path in proper:
            continue
        try:
            name = editions.lesson_copied(notebooks.parse(notebooks.read_bytes(path)), history)
        except (OSError, ValueError):  # a sync tool's copy may be cut short
            name = next((name for name in lessons if path.name.startswith(Path(name).stem)), None)
        if name:
            copies[path.relative_to(folder)] = name
    return copies


def _notebooks_in(folder: Path, with_subfolders: bool) -> Iterator[Path]:
    """Each file with ".ipynb" in its name, but not in hidden folders or other workbooks."""

    def is_searched(path: Path) -> bool:
        is_hidden = path.name.startswith(".") or path.name == BACKUPS
        return not (is_hidden or is_source(path) or os.path.exists(path / RECORD))

    for parent, subfolders, files in os.walk(folder):
        subfolders[:] = [s for s in subfolders if with_subfolders and is_searched(Path(parent, s))]
        for name in sorted(files):
            if ".ipynb" in name.lower() and not name.startswith("."):
                yield Path(parent, name)


def _files_left_alone(folder: Path, copies: dict[Path, str]) -> Iterator[str]:
    """Name each lesson that has left the course, and each second copy of one that has not."""
    ever = editions.read_history(editions.RELEASED) | editions.read_history(folder / RECORD)
    dropped = ever.keys() - {path.name for path in lesson_files(lessons_folder())}
    if kept := [name for name in sorted(dropped) if (folder / name).exists()]:
        names = f"{kept[0]} is" if len(kept) == 1 else f"{', '.join(kept)} are"
        yield f"{names} no longer in the course, so some checks may not run. Nothing was deleted."
    for copy, name in copies.items():
        if (folder / name).exists() and str(copy) not in dropped:
            yield (
                f"{copy} is another copy of {name}, and was not updated. "
                "If it holds work that you want, copy those cells across."
            )


def _update_file(path: Path, clean: bytes) -> Iterator[str]:
    data = notebooks.read_bytes(path)
    recorded = editions.read_history(path.with_name(RECORD)).get(path.name, [])
    if updated := update_lesson(path.name, data, clean, recorded):
        backup = _replace_with_backup(path, data, updated.data)
        yield f"{path.name}: {updated.summary} (backup: {Path(BACKUPS, backup.name)})"
        yield from (f"    {sentence}" for sentence in updated.advice)


def _replace_with_backup(path: Path, old: bytes, new: bytes) -> Path:
    """Replace a file and return its backup. If it no longer holds `old`, raise FileChanged."""
    backup = unused_name(path.parent / BACKUPS / path.name, "old")
    backup.parent.mkdir(exist_ok=True)
    try:
        # A link is the old file itself, so even a save in the instant of replacing shows there.
        backup.hardlink_to(path.resolve())
    except OSError:  # memory sticks and some shared drives have no links
        write_safely(backup, old)
    try:
        write_safely(path, new, replacing=old)
    except (OSError, FileChanged):
        backup.unlink()
        raise
    if backup.read_bytes() != old:
        backup.replace(path.resolve())
        raise FileChanged
    return backup


def _record(folder: Path, lessons: Lessons) -> None:
    """Note that these are the editions that the workbook was last given."""
    history = editions.read_history(folder / RECORD)
    for name, clean in lessons.items():
        edition = editions.edition_of(notebooks.parse(clean))
        history[name] = [*(other for other in history.get(name, []) if other != edition), edition]
    editions.write_history(folder / RECORD, history)
    if lessons and lessons_folder() == NOTEBOOKS.resolve():
        (folder / SOURCE).unlink(missing_ok=True)
    elif lessons:
        write_safely(folder / SOURCE, os.fsencode(lessons_folder()))
