"""The files in which a board and its earlier work are kept. docs/keeping.md describes them."""

import json
import os
import re
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridlib.paths import notebook_folder
from gridlib.storage import unused_name, write_safely
from gridlib.widgets.earlier import EarlierWork, Entry, digest

VERSION = 2
FOLDER = "kept"
EDITED = "The cell's starting position has changed. What you made before is under Earlier work."


class Superseded(Exception):
    """A newer board, in another kernel, has taken the file over."""


class NewerVersion(ValueError):
    """The file was written by a later edition of the course."""


def file_name(kind: str, name: str) -> str:
    """The name of a board's file. It is safe, and unlike any other, on every file system.

    >>> file_name("life", "my-gun"), file_name("life", "../My gun")
    ('life-my-gun.board.json', 'life-my-gun_df9b36d80534.board.json')
    """
    if not isinstance(name, str) or not name.strip():
        raise ValueError(f'keep is a name for the board, such as keep="my-board", not {name!r}.')
    plain = re.sub("[^a-z0-9]+", "-", name.lower()).strip("-")[:40]
    return f"{kind}-{plain if plain == name else f'{plain}_{digest(name)}'}.board.json"


def read_record(data: bytes) -> dict[str, Any]:
    """What a file holds, or a ValueError."""
    record = json.loads(data)
    match record:
        case {"version": int(version)} if version > VERSION:
            raise NewerVersion("It was written by a newer edition of the course.")
        case {"version": 1 | 2, "start": str(), "board": int(), "state": state} if (
            state is not None
        ):
            return dict(record)
    raise ValueError("It is not a kept board.")


class Store:
    """One board's file, and a file for each entry of `earlier`. No method overwrites other work.

    `start` identifies the board's initial position. `make_entry(state)` describes a state.
    """

    def __init__(
        self,
        kind: str,
        name: str,
        start: str,
        earlier: EarlierWork,
        make_entry: Callable[[Any], Entry],
    ) -> None:
        self.path = notebook_folder() / FOLDER / file_name(kind, name)
        self.warning = ""  # about work that is not on the board, though the learner may expect it
        self._earlier, self._make_entry = earlier, make_entry
        self._made = time.time_ns()  # which of two boards is the newer
        self._about = {"version": VERSION, "name": name, "start": digest(start)}
        self._seen: bytes | None = None  # what the board's file held when we last read or wrote it
        self._files: dict[Path, Entry | None] = {}  # of earlier work, with what each holds

    def is_writable(self) -> bool:
        folder = self.path.parent
        return os.access(folder if folder.exists() else folder.parent, os.W_OK)

    def open(self) -> Any:
        """Read the earlier work, and return the state to carry on from, or None."""
        for path in sorted(self.path.parent.glob(f"{self.path.stem}-earlier*.json")):
            try:
                self._read_entry(path)
            except OSError as error:
                self.warning = f"{FOLDER}/{path.name} cannot be read: {error.strerror}."
            except Exception as error:
                self.set_aside(path, error)
        return self._read_board(is_opening=True)

    def write(self, state: Any) -> None:
        """Keep a state. Other work that has appeared in the board's file becomes earlier work."""
        self._read_board(is_opening=False)
        self.write_earlier_work()  # first, so that a kill between the two loses nothing
        self._seen = self._write(self.path, {"state": state})

    def write_earlier_work(self) -> None:
        """Write the entries that are new, and remove the files of those that were deleted."""
        wanted = {self._entry_name(entry): entry for entry in self._earlier.latest_first()}
        written = {path.name: entry for path, entry in self._files.items()}
        for name, entry in wanted.items():
            if written.get(name) is not entry:
                about = {
                    part: getattr(entry, part) for part in ("key", "words", "picture", "seconds")
                }
                self._write(self.path.with_name(name), {"entry": about, "state": entry.state})
                self._files[self.path.with_name(name)] = entry
        for path in [path for path in self._files if path.name not in wanted]:
            path.unlink(missing_ok=True)
            del self._files[path]

    def set_aside(self, path: Path, error: Exception) -> None:
        """Move a file that cannot be used out of the way, and word a warning that names it."""
        is_newer = isinstance(error, NewerVersion)
        aside = unused_name(self.path, "newer" if is_newer else "damaged")
        path.rename(aside)
        cause = "is from a newer edition of the course" if is_newer else "is damaged"
        self.warning = f"A kept file {cause}, so it was set aside as {FOLDER}/{aside.name}."

    def _read_board(self, is_opening: bool) -> Any:
        """The state to carry on from. Any other work in the board's file is listed."""
        try:
            data = self.path.read_bytes()
            if data == self._seen:
                return None
            record = read_record(data)
            if record["board"] > self._made and not is_opening:
                raise Superseded
            self._seen, seconds = data, self.path.stat().st_mtime
            state = self._list_nested_games(record, seconds)
            if is_opening and record["start"] == self._about["start"]:
                return state
            if (entry := self._make_entry(state)).is_made:
                self._earlier.add(replace(entry, seconds=seconds))
                self.warning = EDITED if is_opening else self.warning
        except FileNotFoundError:
            pass
        except (OSError, Superseded):
            raise
        except Exception as error:
            self.set_aside(self.path, error)
        return None

    def _read_entry(self, path: Path) -> None:
        record = read_record(path.read_bytes())
        match record.get("entry"):
            case {"key": str(key), "words": str(words), "picture": str(png), "seconds": seconds}:
                entry = Entry(record["state"], key, words, png, seconds=float(seconds))
            case _:
                seconds = path.stat().st_mtime
                state = self._list_nested_games(record, seconds)
                entry = replace(self._make_entry(state), state=state, seconds=seconds)
        if not re.fullmatch("[0-9a-f]{12}", entry.key):  # it becomes part of a file's name
            raise ValueError("Its key is not a digest.")
        self._earlier.add(entry)
        self._files[path] = entry

    def _list_nested_games(self, record: dict[str, Any], seconds: float) -> Any:
        """List the earlier games that version 1 held in a Go state, and return the rest."""
        state = record["state"]
        if record["version"] > 1 or "earlier" not in state:
            return state
        for age, game in enumerate(reversed(state["earlier"]), 1):
            entry = self._make_entry(state | {"game": game, "earlier": []})
            self._earlier.add(replace(entry, seconds=seconds - age / 1000))
        return state | {"earlier": []}

    def _entry_name(self, entry: Entry) -> str:
        return f"{self.path.stem}-earlier-{entry.key}.json"

    def _write(self, path: Path, record: dict[str, Any]) -> bytes:
        data = json.dumps(self._about | {"board": self._made} | record, indent=1).encode()
        path.parent.mkdir(exist_ok=True)
        write_safely(path, data)
        return data
