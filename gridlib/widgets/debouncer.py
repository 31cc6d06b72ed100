"""Work that follows a change to a board, such as keeping it, and that no click should wait for."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from gridlib.background import Worker


class Debouncer:
    """Calls `callback()` some seconds after it is asked to, once for a whole run of changes.

    `done` is then called with the result or the exception. Hold `lock` to call the methods.
    """

    def __init__(
        self,
        lock: AbstractContextManager[Any],
        seconds: float,
        callback: Callable[[], Any],
        done: Callable[[Any], object],
    ) -> None:
        self._seconds, self._callback, self._done = seconds, callback, done
        self._worker = Worker(lock)
        self._due: float | None = None

    def ask(self) -> None:
        """Have the callback run. If it is running, it runs again."""
        self._due = self._due or time.monotonic() + self._seconds
        if not self._worker.is_busy:
            asker = threading.current_thread()
            self._worker.start(lambda: self._work(asker), self._finish)

    def postpone(self) -> None:
        """Ask, and count the seconds from now."""
        self._due = time.monotonic() + self._seconds
        self.ask()

    def cancel(self) -> None:
        self._due = None
        self._worker.cancel()

    def _work(self, asker: threading.Thread) -> Any:
        # Where no thread can start, to sleep would freeze the board.
        if threading.current_thread() is not asker:
            while (left := (self._due or 0) - time.monotonic()) > 0:
                time.sleep(left)
        self._due = None
        return self._callback()

    def _finish(self, result: Any) -> None:
        self._done(result)
        if self._due:
            self.ask()
