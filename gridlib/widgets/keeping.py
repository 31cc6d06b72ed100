"""The row under a board that lists its earlier work, keeps it in a file, and says that it does."""

import atexit
import html
import json
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any
from weakref import WeakSet

import anywidget
import ipywidgets
import traitlets

from gridlib.widgets.base import Panel, script
from gridlib.widgets.debouncer import Debouncer
from gridlib.widgets.earlier import EarlierWork, Entry
from gridlib.widgets.store import FOLDER, Store, Superseded

DELAY = 0.3  # seconds from a change to its write
CARRY_ON = "This board keeps your work. To carry on, run the cells down to this one."

_keepers: WeakSet["Keeper"] = WeakSet()  # of all the kept boards


class EarlierList(anywidget.AnyWidget):
    """The list of earlier work, and a button for its latest entry: see earlier.js."""

    _esm = script("static/earlier.js")
    wanted = 1  # how many entries the browser has asked for
    listing = traitlets.Dict().tag(sync=True)

    def show(self, entries: list[Entry]) -> None:
        shown = [
            {"key": entry.key, "words": entry.words, "png": entry.picture, "seconds": entry.seconds}
            for entry in entries[: self.wanted]
        ]
        self.listing = {"entries": shown, "total": len(entries)}


class Keeper(ipywidgets.HBox):
    """A board's earlier work. Given a name, it also keeps that and the board's model on disk.

    Make it while the model is at its initial position, which the text `start` identifies.
    It restores the kept state at once, if that came from the same position.

    `write()` gives the model's state, as anything that JSON holds. It is called with the board's
    lock, so a slow part may be given as a function, which is called without it.
    `restore(state)` puts a state into the model, or raises an exception and changes nothing.
    `make_entry(state)` describes a state for the list, without using the model.
    """

    _store: Store | None = None

    def __init__(
        self,
        board: Panel,
        kind: str,
        name: str | None,
        start: str,
        write: Callable[[], Any],
        restore: Callable[[Any], object],
        make_entry: Callable[[Any], Entry],
    ) -> None:
        self.earlier = EarlierWork()
        store = None if name is None else Store(kind, name, start, self.earlier, make_entry)
        self._board, self._write, self._restore = board, write, restore
        self._make_entry = make_entry
        self._writing = threading.RLock()  # never held while waiting for the board's lock
        self._list = EarlierList()
        self._note = ipywidgets.HTML("Not kept: running the cell starts this board again.")
        super().__init__([self._list, self._note], _dom_classes=["gl-row", "gl-keeper"])
        board.listen(self._list, self._receive)
        if store:
            self._keep_in(store)
        self._show()

    # Earlier work.

    def put_aside(self, state: Any = None) -> None:
        """List what is on the board, or else `state`. Call it before replacing the contents."""
        self.add(self._make_entry(_plain(self._write() if state is None else state)))

    def add(self, entry: Entry) -> None:
        """List an entry, unless nothing was made."""
        if entry.is_made:
            with self._writing:
                self.earlier.add(entry)
            self._show()

    def bring_back(self, key: str | None = None) -> None:
        """Put an entry on the board, by default the latest. It stays on the list too."""
        if not self.earlier:
            raise ValueError("There is no earlier work on this board yet.")
        with self._writing:
            entry = self.earlier[key] if key else self.earlier.latest_first()[0]
        self.put_aside()
        try:
            self._restore(entry.state)
        except Exception as error:
            raise ValueError(f"That entry is damaged, and cannot be opened: {error}") from None
        self._board.announce(f"Brought back: {entry.words}.")

    def delete(self, key: str) -> None:
        """Take an entry off the list, and off the disk."""
        with self._writing:
            self.earlier.delete(key)
            self._kept = None  # the board's own file may still hold that work, so write it again
        self._board.announce("Deleted.")
        self._show()

    def _receive(self, message: dict[str, Any]) -> None:
        match message:
            case {"open": key}:
                self._board.say()
                self.bring_back(key)
            case {"delete": key}:
                self.delete(key)
            case {"wanted": count}:
                self._list.wanted = count
                self._show()

    def _start_again(self) -> None:
        self.put_aside()
        self._restore(self._initial)
        self._board.announce("The board is at its start.")

    # The disk.

    def _keep_in(self, store: Store) -> None:
        self._taken = self._written = 0  # states are numbered, so that none overtakes a later one
        self._initial = self._kept = _plain(self._write())
        self._fault, self._is_superseded = "", False
        self._soon = Debouncer(self._board.lock, DELAY, self.save, self._saved)
        self._again = self._board.button(
            "Start again", self._start_again, tooltip="What you have made goes under Earlier work"
        )
        self.children += (self._again,)
        for older in list(_keepers):
            if older._store and older._store.path == store.path:
                older._retire()
        self._store = store
        _keepers.add(self)
        try:
            self._carry_on(store)
        except OSError as error:
            self._fault = _cause(error)
        self._board.on_change(self._soon.ask)

    def _carry_on(self, store: Store) -> None:
        if (state := store.open()) is not None:
            try:
                self._restore(state)
                self._kept = _plain(self._write())  # some damage shows only now
            except Exception as error:
                self._restore(self._initial)
                store.set_aside(store.path, error)
        if not store.is_writable():
            self._fault = "the folder is read-only"

    def save(self) -> None:
        """Write the model and the list now. That happens by itself soon after a change."""
        if not self._store:
            return
        with self._board.lock:
            self._taken += 1
            number, state = self._taken, self._write()
        state = _plain(state)
        with self._writing:
            if number < self._written:
                return
            self._written = number
            try:
                self._store.write_earlier_work()
                if state != self._kept and not self._is_superseded:
                    self._store.write(state)
                    self._kept, self._fault = state, ""
            except Superseded:
                self._is_superseded = True
            except OSError as error:
                self._fault = _cause(error)

    def _saved(self, error: Exception | None) -> None:
        if error:
            self._fault = str(error).rstrip(".")
        self._show()

    def _retire(self) -> None:
        """Write any last change, and leave the board's file to a newer board."""
        with self._board.lock:
            self._soon.cancel()
            try:
                self.save()
                if self._is_superseded and (state := _plain(self._write())) != self._kept:
                    self.put_aside(state)  # the file is another's, but the list is shared
                    self._kept = state
                    self.save()
            finally:
                self._is_superseded = True
            self._show()

    def close(self) -> None:
        if self._store and getattr(self, "comm", None):
            _keepers.discard(self)
            self._retire()
        super().close()

    def _show(self) -> None:
        with self._writing:
            entries = self.earlier.latest_first()
        self._list.show(entries)
        if not self._store:
            return
        text = f"Kept in {FOLDER}/{self._store.path.name}."
        if self._is_superseded:
            text = "No longer kept: a newer board has this name. Run the cell to carry on with it."
        elif self._fault:
            text = f"Cannot keep this board: {self._fault}. Download your work to keep it."
        is_kept = not (self._is_superseded or self._fault)
        text = html.escape(f"{text} {self._store.warning}".strip())
        self._note.value = text if is_kept and not self._store.warning else f"<b>{text}</b>"
        self._board.saved_picture.set_caption(CARRY_ON if is_kept else "")


def _plain(state: Any) -> Any:
    """A state as it comes back from its file: functions called, and tuples made lists."""
    return json.loads(json.dumps(state, default=lambda part: part()))


def _cause(error: OSError) -> str:
    return f"{error.strerror} ({Path(error.filename or FOLDER).name})"


def save_all() -> None:
    """Write every kept board now."""
    for keeper in list(_keepers):
        keeper.save()


@atexit.register
def _retire_all() -> None:
    for keeper in list(_keepers):
        keeper._retire()
