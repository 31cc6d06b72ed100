"""Boards that remember: the row that keeps a board's model in a file, and says that it does."""

import atexit
import html
import json
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets

from gridlib.widgets.base import Panel
from gridlib.widgets.debouncer import Debouncer
from gridlib.widgets.store import FOLDER, Store, Superseded, read_record

DELAY = 0.3  # seconds from a change to its write
CARRY_ON = "This board keeps your work. To carry on, run the cells down to this one."
EDITED = "The cell's starting position has changed. What you made before is under Earlier work."

_keepers: dict[Path, "Keeper"] = {}  # the newest board for each file


class Keeper(ipywidgets.HBox):
    """Keeps a board's model under a name, or with no name says that it is not kept.

    Make it while the model is still at its start, for which `start` is any text that stands.
    It restores the kept state at once, if that came from the same start.

    `write()` gives the model as text, or as anything else that JSON holds. It is called with the
    board's lock, so a slow part may be given as a function, which is called without it.
    `restore(state)` puts such a state into the model, and raises an exception if it cannot.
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
    ) -> None:
        store = None if name is None else Store(kind, name, start)
        self._note = ipywidgets.HTML("Not kept: running the cell starts this board again.")
        super().__init__([self._note], _dom_classes=["gl-row", "gl-keeper"])
        if store is None:
            return
        self._board, self._write, self._restore = board, write, restore
        self._writing = threading.RLock()  # never held while waiting for the board's lock
        self._taken = self._written = 0  # states are numbered, so that none overtakes a later one
        self._blank = self._kept = _plain(write())
        self._undone: Any = None  # the state before Start again
        self._fault, self._is_superseded = "", False
        self._soon = Debouncer(board.lock, DELAY, self.save, self._saved)
        self._again = board.button("Start again", self._start_again, tooltip="You can undo this")
        self._undo = board.button("Undo start again", lambda: self._switch(self._undone))
        self._earlier = board.on_value(ipywidgets.Dropdown(description="Earlier work"), self._fetch)
        self.children = [self._note, self._earlier, self._undo, self._again]

        if older := _keepers.get(store.path):
            older.retire()
        self._store, _keepers[store.path] = store, self
        self._carry_on(store)
        board.on_change(self._soon.ask)
        self._show()

    def save(self) -> None:
        """Write the model now, if it has changed. That happens by itself soon after a change."""
        with self._board.lock:
            self._taken += 1
            number, state = self._taken, self._write()
        self._keep(number, _plain(state))

    def retire(self) -> None:
        """Write any last change, and leave the file to a newer board."""
        with self._board.lock:
            self._soon.cancel()
            try:
                self.save()
            finally:
                self._is_superseded = True
            self._show()

    def close(self) -> None:
        if self._store and _keepers.get(self._store.path) is self:
            del _keepers[self._store.path]
            self.retire()
        super().close()

    def _carry_on(self, store: Store) -> None:
        try:
            if (state := store.open()) is not None:
                try:
                    self._restore(state)
                    self._kept = _plain(self._write())  # some damage shows only now
                except Exception as error:
                    self._restore(self._blank)
                    store.set_aside(error)
            elif store.path.exists():
                store.warning = EDITED
            if not store.is_writable():
                self._fault = "the folder is read-only"
        except OSError as error:
            self._fault = _cause(error)

    def _keep(self, number: int, state: Any) -> None:
        with self._writing:
            if not self._store or self._is_superseded or number < self._written:
                return
            self._written = number
            try:
                if state != self._kept:
                    self._store.write(state, self._blank)
                    self._kept, self._fault = state, ""
            except Superseded:
                self._is_superseded = True
            except OSError as error:
                self._fault = _cause(error)

    def _saved(self, error: Exception | None) -> None:
        if error:
            self._fault = str(error).rstrip(".")
        self._show()

    def _start_again(self) -> None:
        if (before := _plain(self._write())) != self._blank:
            self._switch(self._blank)
            self._undone = before
            self._show()
        self._board.announce("The board is at its start.")

    def _fetch(self, path: Path | None) -> None:
        self._board.set_quietly(self._earlier, value=None)
        if path:
            try:
                self._switch(read_record(path.read_bytes())["state"])
            except (OSError, ValueError, LookupError, TypeError) as error:
                raise ValueError(f"{FOLDER}/{path.name} cannot be opened. {error}") from None

    def _switch(self, state: Any) -> None:
        """Put another state on the board. What was there becomes earlier work."""
        assert self._store
        self.save()
        self._restore(state)
        with self._writing:
            self._undone, self._kept, self._store.is_ours, self._store.warning = (
                None,
                None,
                False,
                "",
            )
            self.save()
            if self._store.is_ours:
                self._store.forget_copies(state)
        self._show()

    def _show(self) -> None:
        assert self._store
        text = f"Kept in {FOLDER}/{self._store.path.name}."
        if self._is_superseded:
            text = "No longer kept: a newer board has this name. Run the cell to carry on with it."
        elif self._fault:
            text = f"Cannot keep this board: {self._fault}. Download your work to keep it."
        is_kept = not (self._is_superseded or self._fault)
        text = html.escape(f"{text} {self._store.warning}".strip())
        self._note.value = text if is_kept and not self._store.warning else f"<b>{text}</b>"
        self._board.set_caption(CARRY_ON if is_kept else "")

        with self._writing:
            earlier = {} if self._is_superseded else self._store.earlier()
        options = [(_date(seconds), path) for path, seconds in earlier.items()]
        if options != list(self._earlier.options[1:]):
            self._board.set_quietly(self._earlier, options=[("choose…", None), *options], index=0)
        for control, is_shown in [
            (self._earlier, options),
            (self._undo, self._undone is not None and not self._is_superseded),
            (self._again, not self._is_superseded),
        ]:
            control.layout.display = None if is_shown else "none"


def _plain(state: Any) -> Any:
    """A state as it comes back from its file: functions called, and tuples made lists."""
    return json.loads(json.dumps(state, default=lambda part: part()))


def _cause(error: OSError) -> str:
    return f"{error.strerror} ({Path(error.filename or FOLDER).name})"


def _date(seconds: float) -> str:
    return time.strftime("%d %b %Y, %H:%M:%S", time.localtime(seconds))


@atexit.register
def save_all() -> None:
    """Write every kept board now. The kernel does so as it shuts down."""
    for keeper in list(_keepers.values()):
        keeper.save()
