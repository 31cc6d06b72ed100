"""List the files that were handed in, with ZIPs unpacked, and without links or hidden files."""

import lzma
import os
import tempfile
import zlib
from pathlib import Path, PurePosixPath, PureWindowsPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from gridlib.course.editions import RECORD
from gridlib.course.workbook import BACKUPS

Files = dict[PurePosixPath, Path]  # by its name in the hand-in, where a file is now

MAX_CLASS_BYTES = 2_000_000_000  # all that is unpacked from ZIPs
MAX_LEARNER_BYTES = 200_000_000
MAX_FILES = 20_000  # in one ZIP
MAX_ZIP_DEPTH = 2  # of ZIPs within what was handed in
# zipfile raises RuntimeError for a password, and for a kind of compression that it lacks.
ZIP_ERRORS = BadZipFile, RuntimeError, EOFError, OSError, ValueError, zlib.error, lzma.LZMAError


def is_notebook(name: PurePosixPath | Path) -> bool:
    """Browsers and mail programs like to add a suffix of their own."""
    return name.name.lower().endswith((".ipynb", ".ipynb.txt", ".ipynb.json"))


def is_code(name: PurePosixPath) -> bool:
    return is_notebook(name) or name.name.lower().endswith((".py", ".py.txt"))


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def is_visible(name: str) -> bool:
    """Not .ipynb_checkpoints, .venv, __MACOSX, an update's backups or their kind."""
    hidden = name.startswith((".", "__MACOSX", "__pycache__")) and name != RECORD
    return not hidden and name not in (BACKUPS, "site-packages")


def cause(error: Exception) -> str:
    """Why a file could not be read, without its path."""
    return str(getattr(error, "strerror", None) or error)


class Lister:
    """Unpacks ZIPs into a scratch folder, and adds to `notes` whatever it has to leave out."""

    def __init__(self, scratch: Path, notes: list[str]) -> None:
        self.scratch, self.notes = scratch, notes
        self.bytes_left = MAX_CLASS_BYTES

    def files(self, path: Path, name: PurePosixPath, zip_depth: int = 0) -> Files:
        """A file, or all the files in a folder or a ZIP, named as if `path` were called `name`."""
        try:
            # A link could lead to a classmate's work. Only `resolve` sees a junction on Windows.
            if path.is_symlink() or path.resolve() != path:
                self.notes.append(f"{name}: skipped: it is a link")
                return {}
            if is_zip(path) and zip_depth < MAX_ZIP_DEPTH and _holds_code(path):
                folder = self.unpack(path, MAX_LEARNER_BYTES)
                return self.files(folder, name.with_suffix(""), zip_depth + 1)
            if not path.is_dir():
                return {name: path} if path.is_file() else {}
            found: Files = {}
            for inner in sorted(filter(is_visible, os.listdir(path))):
                found |= self.files(path / inner, name / inner, zip_depth)
            return found
        except ZIP_ERRORS as error:
            self.notes.append(f"{name}: skipped: {cause(error)}")
            return {}

    def unpack(self, path: Path, limit: int) -> Path:
        """A new folder with a ZIP's files. Its size is known first: zipfile reads no further."""
        with _open(path) as archive:
            members = [one for one in archive.infolist() if self._is_wanted(one, path)]
            size = sum(member.file_size for member in members)
            if size > limit:
                raise ValueError(f"unpacked, it is over the limit of {limit // 10**6:,} MB")
            if size > self.bytes_left:
                raise ValueError(f"the ZIPs come to more than {MAX_CLASS_BYTES // 10**6:,} MB")
            if len(members) > MAX_FILES:
                raise ValueError(f"it holds more than the limit of {MAX_FILES:,} files")
            self.bytes_left -= size
            folder = Path(tempfile.mkdtemp(dir=self.scratch)).resolve()
            for member in members:
                member.filename = member.filename.replace("\\", "/")  # as PowerShell writes them
                try:
                    archive.extract(member, folder)
                except ZIP_ERRORS as error:
                    self.notes.append(f"{path.name}: {member.filename}: skipped: {cause(error)}")
        return folder

    def _is_wanted(self, member: ZipInfo, archive: Path) -> bool:
        name = PureWindowsPath(member.filename)  # it knows both kinds of slash
        if name.root or ".." in name.parts:
            self.notes.append(f"{archive.name}: {member.filename}: skipped: it leads outside")
            return False
        return all(map(is_visible, name.parts))


def _open(path: Path) -> ZipFile:
    try:
        try:
            return ZipFile(path, metadata_encoding="utf-8")  # macOS uses it without saying so
        except UnicodeDecodeError:
            return ZipFile(path)
    except (BadZipFile, NotImplementedError):
        raise ValueError("it is damaged or cut short, or is not a ZIP file") from None


def _holds_code(path: Path) -> bool:
    """Any other ZIP is data, which a notebook may want as it is."""
    with _open(path) as archive:
        names = map(PurePosixPath, archive.namelist())
        return any(is_code(name) or name.suffix.lower() == ".zip" for name in names)
