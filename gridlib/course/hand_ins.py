"""Whose work is which? `progress`, `mark` and `tournament` all find hand-ins here."""

import os
import re
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from gridlib.course import listing, notebooks
from gridlib.course.editions import RECORD
from gridlib.course.lessons import lesson_files
from gridlib.course.listing import Files, Lister, is_code, is_notebook, is_visible, is_zip
from gridlib.course.notebooks import Notebook
from gridlib.paths import lessons_folder

# How a learning management system (LMS) names the files and folders in a class's download.
MOODLE = re.compile(r"(?P<learner>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
CANVAS = re.compile(
    r"(?P<learner>.+?)(?P<late>[_-](LATE|late))?_(?P<id>\d+)_"
    r"([1-9]\d*_|(?=(text|link)\.html))(?P<file>.+)"
)
# What is added to the name of a file that is downloaded or handed in again: " (1)", "-2", a UUID.
AGAIN = re.compile(r"( ?\(\d+\)|-\d+|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})+$")


@dataclass
class HandIn:
    """One learner's files."""

    learner: str
    files: Files = field(default_factory=dict)
    lms_id: str = ""
    notes: list[str] = field(default_factory=list)  # on what of theirs had to be left out
    is_late: bool = False  # as Canvas says

    def notebooks(self, notes: list[str]) -> Iterator[tuple[PurePosixPath, Notebook]]:
        """Each notebook, with its name. One that cannot be read gets a note."""
        homes: dict[str, PurePosixPath] = {}  # the notebook in which each exercise was first met
        for name in filter(is_notebook, self.files):
            try:
                # An editor that saved the prose in another encoding did the code no harm.
                notebook = notebooks.parse(notebooks.read_bytes(self.files[name]), "replace")
            except (OSError, ValueError) as error:
                notes.append(f"{name}: skipped: {listing.cause(error)}")
                continue
            others = {homes.setdefault(exercise, name) for exercise in _exercises(notebook)}
            for other in sorted(others):
                if _original(other) != _original(name) and not self.lms_id:
                    notes.append(
                        f"{name}: counted together with {other}; "
                        "if different learners wrote them, use --per-file"
                    )
            yield name, notebook

    def copied_to(self, folder: Path) -> "HandIn":
        """A copy of the files, in which `helpers-1.py` is also `helpers.py` again."""
        if sum(path.stat().st_size for path in self.files.values()) > listing.MAX_LEARNER_BYTES:
            limit = listing.MAX_LEARNER_BYTES // 10**6
            raise ValueError(f"the files are over the limit of {limit} MB for one learner")
        others = sorted((name for name in self.files if not is_notebook(name)), key=_numbers)
        restored = {name.with_name(_first_name(name)): self.files[name] for name in others}
        files = restored | self.files
        for name, path in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / name)
        return replace(self, files={name: folder / name for name in files})

    def file_called(self, wanted: str) -> PurePosixPath | None:
        """The file that was `my_go.py`, although it may now be `Ana_My_Go (2).py.txt`."""
        stem, suffix = map(re.escape, os.path.splitext(PurePosixPath(wanted).name))
        not_its_tests = "" if "test" in stem else r"(?!(.*[\W_])?tests?[\W_])"
        pattern = rf"(?i){not_its_tests}(.*[\W_])?{stem}([\W_].*)?{suffix}(\.txt)?"
        found = [name for name in self.files if re.fullmatch(pattern, name.name)]

        def likelihood(name: PurePosixPath) -> tuple[bool, bool, int, list[int]]:
            same, once_same = name.name == wanted, _first_name(name) == wanted
            return same, once_same, -len(name.parts), _numbers(name)

        return max(found, key=likelihood, default=None)


@contextmanager
def find(source: Path, notes: list[str], per_file: bool = False) -> Iterator[list[HandIn]]:
    """The hand-ins in a folder, a ZIP or one notebook, in the order of their learners' names.

    Files from a ZIP last until the `with` block ends. What is left out is added to `notes`.
    """
    if not source.exists():
        raise ValueError(f"there is no folder {source}, nor a file of that name")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if source.is_dir() or is_zip(source):
            found = _sort_out(source.resolve(), Lister(Path(scratch), notes), per_file)
        else:
            name = PurePosixPath(source.name)
            name = name if is_code(name) else name.with_suffix(".ipynb")
            found = [HandIn(source.stem, {name: source.resolve()})]
        if not any(is_code(name) for one in found for name in one.files):
            raise ValueError("; ".join([f"there are no notebooks in {source}", *notes[:1]]))
        yield sorted(found, key=lambda one: one.learner.casefold())


def workbook(folder: Path, notes: list[str]) -> HandIn:
    """A folder that is known to be one learner's. ZIPs in it are left as they are."""
    files = Lister(folder, notes).files(folder.resolve(), PurePosixPath(), listing.MAX_ZIP_DEPTH)
    return HandIn(folder.resolve().name, files)


def _sort_out(source: Path, lister: Lister, per_file: bool) -> list[HandIn]:
    title, folder = _unwrapped(source, lister)
    entries = _entries(folder)
    parts = {}
    for entry in entries:
        count = len(lister.notes)
        own = lister.files(_followed(entry, entries), PurePosixPath(entry.name))
        parts[entry] = HandIn(entry.name, own, notes=lister.notes[count:])
    contents = {entry: part.files for entry, part in parts.items()}
    if _is_from_an_lms(entries) and not per_file:
        return _by_entry(parts, lister.notes, from_an_lms=True)
    if not per_file and not _is_a_workbook(folder, contents):
        return _by_entry(parts, lister.notes, from_an_lms=False)
    files: Files = {}
    for entry, own in contents.items():
        # A workbook follows no link at all, and listing one makes the note that says so.
        is_a_link = bool(own) and entry.resolve() != entry and not per_file
        files |= lister.files(entry, PurePosixPath(entry.name)) if is_a_link else own
    if per_file or (not (folder / RECORD).exists() and _is_one_notebook_each(files)):
        return _by_notebook(files)
    return [HandIn(title, files, notes=list(lister.notes))]


def _by_entry(parts: dict[Path, HandIn], notes: list[str], from_an_lms: bool) -> list[HandIn]:
    """A hand-in for each folder or ZIP, even an empty one, and for each name that an LMS gave."""
    found: dict[tuple[str, str], HandIn] = {}
    loose: Files = {}

    def add(learner: str, lms_id: str, files: Files, own_notes: list[str]) -> None:
        hand_in = found.setdefault((learner, lms_id), HandIn(learner, lms_id=lms_id))
        hand_in.files |= files
        hand_in.notes += own_notes

    for entry, part in parts.items():
        if from_an_lms and (named := _lms_parts(entry)):
            add(named["learner"], named["id"], _renamed(part.files, named["file"]), part.notes)
            found[named["learner"], named["id"]].is_late |= bool(named.groupdict().get("late"))
        elif is_zip(entry):
            add(entry.stem, "", _renamed(part.files, ""), part.notes)
        elif not entry.is_dir():
            loose |= part.files
        elif entry.name != "exercises":  # which are the teacher's
            add(entry.name, "", _renamed(part.files, ""), part.notes)
    for one in _by_notebook(loose):
        if _is_a_loose_hand_in(one):
            add(one.learner, "", one.files, [])
        else:
            notes.append(f"{next(iter(one.files))}: skipped: it is in no learner's folder")
    namesakes = Counter(learner for learner, _ in found)
    for one in found.values():
        if one.lms_id and namesakes[one.learner] > 1:
            one.learner += f" ({one.lms_id})"
    return list(found.values())


def _unwrapped(path: Path, lister: Lister) -> tuple[str, Path]:
    """The folder that holds the work, and its title. Zipping and unzipping add folders round it."""
    title, folder = path.name, path
    if is_zip(path):
        try:
            title, folder = path.stem, lister.unpack(path, listing.MAX_CLASS_BYTES)
        except ValueError as error:
            raise ValueError(f"{path.name}: {error}") from None
    match _entries(folder):
        case [only] if only.is_symlink() or _lms_parts(only):
            pass
        case [only] if is_zip(only) and not is_zip(path):
            return _unwrapped(only, lister)
        case [only] if only.is_dir():
            if is_zip(path) or only.name == title or _is_from_an_lms(_entries(only)):
                return only.name, only
    return title, folder


def _entries(folder: Path) -> list[Path]:
    return sorted(
        path for path in folder.iterdir() if is_visible(path.name) and path.name != RECORD
    )


def _lms_parts(entry: Path) -> re.Match[str] | None:
    return MOODLE.fullmatch(entry.name) or (
        None if entry.is_dir() else CANVAS.fullmatch(entry.name)
    )


def _is_from_an_lms(entries: list[Path]) -> bool:
    """A teacher may have added a notebook or two, and an earlier marking its results."""
    renamed = sum(bool(_lms_parts(entry)) for entry in entries)
    others = sum(is_notebook(entry) and not _lms_parts(entry) for entry in entries)
    return renamed >= max(1, others)


def _is_a_workbook(folder: Path, contents: dict[Path, Files]) -> bool:
    """A learner may tidy lessons into subfolders. In a class, subfolders repeat an exercise."""
    has_record = (folder / RECORD).exists()
    subfolders = [entry for entry in contents if entry.is_dir() or is_zip(entry)]
    at_the_top = [n for e in contents.keys() - subfolders for n in _read_all(contents[e]).values()]
    lessons = [notebook for notebook in at_the_top if _exercises(notebook)]
    if not (has_record or lessons):
        code = (name for entry in subfolders for name in contents[entry] if is_code(name))
        return not any(name.parts[0] != "exercises" for name in code)
    below: Counter[str] = Counter()
    for entry in subfolders:
        below.update(set().union(*map(_exercises, _read_all(contents[entry]).values())))
    repeats = max(below.values(), default=0)
    if has_record:
        return repeats < 3  # its owner may have kept a folder or two of old copies
    if len(lessons) == 1 and below:  # this may be the teacher's own copy
        results = [
            result for cell in lessons[0]["cells"] for result in notebooks.saved_results(cell)
        ]
        if not any(map(notebooks.shows_work, results)) or below.keys() & _exercises(lessons[0]):
            return False
    return repeats < 2


def _is_one_notebook_each(files: Files) -> bool:
    """Is this a class's notebooks side by side, most of which set the same exercises as another?"""
    names = list(filter(is_notebook, files))
    if any(name.parent.parts for name in names):
        return False
    holders = defaultdict(set)
    for name, notebook in _read_all(files).items():
        for exercise in _exercises(notebook):
            holders[exercise].add(_original(name))
    sharing = {name for group in holders.values() if len(group) > 1 for name in group}
    return 2 * len(sharing) > len(names)


def _by_notebook(files: Files) -> list[HandIn]:
    """Each notebook as a learner's. With `ana.ipynb` goes `ana_my_go.py`, as `my_go.py`."""
    stems = {name: re.sub(r"(?i)\.ipynb.*", "", str(name)) for name in files if is_notebook(name)}
    found = {stem: HandIn(stem) for stem in stems.values()}
    for name, stem in stems.items():
        found[stem].files[PurePosixPath(name.name)] = files[name]
    for name in sorted(files.keys() - stems.keys()):
        owners = [stem for stem in found if str(name).startswith((f"{stem}_", f"{stem}-"))]
        if owner := max(owners, key=len, default=""):
            found[owner].files[PurePosixPath(str(name)[len(owner) + 1 :] or name)] = files[name]
    return list(found.values())


def _is_a_loose_hand_in(one: HandIn) -> bool:
    """Beside the learners' folders may stand the teacher's notes, or their copy of a lesson."""
    is_a_lesson = one.learner in (path.stem for path in lesson_files(lessons_folder()))
    return not is_a_lesson and any(map(_exercises, _read_all(one.files).values()))


def _followed(entry: Path, entries: list[Path]) -> Path:
    """A teacher may link to a learner's folder, but no learner's may lead into another's."""
    target = Path(os.path.realpath(entry))
    if target == entry or not entry.is_dir():
        return entry
    others = [Path(os.path.realpath(other)) for other in entries if other != entry]
    overlaps = any(target.is_relative_to(one) or one.is_relative_to(target) for one in others)
    return entry if overlaps else target


def _renamed(files: Files, top: str) -> Files:
    """The same files, with `top` for the first part of each name. A lone file needs some name."""
    top = top if is_visible(top) else ""
    return {
        PurePosixPath(top, *name.parts[1:]) if top or name.parent.parts else name: path
        for name, path in files.items()
    }


def _read_all(files: Files) -> dict[PurePosixPath, Notebook]:
    return dict(HandIn("", files).notebooks(notes=[]))


def _exercises(notebook: Notebook) -> set[str]:
    cells = notebook["cells"]
    saved = {str(result["exercise"]) for cell in cells for result in notebooks.saved_results(cell)}
    return saved.union(*(notebooks.CHECK_CALL.findall(notebooks.source(cell)) for cell in cells))


def _original(name: PurePosixPath) -> PurePosixPath:
    return name.with_name(notebooks.COPY_SUFFIX.sub("", name.stem) + name.suffix)


def _first_name(name: PurePosixPath) -> str:
    """What a file was called before it was downloaded or handed in again."""
    plain = PurePosixPath(re.sub(r"\.py\.txt$", ".py", name.name))
    return (AGAIN.sub("", plain.stem) or plain.stem) + plain.suffix


def _numbers(name: PurePosixPath) -> list[int]:
    """For sorting, so that `my_go-10.py` comes after `my_go-2.py`."""
    return [int(number) for number in re.findall(r"(?<![^\W_])\d{1,3}(?![^\W_])", name.name)]
