"""A limit on the memory that a learner's code may add to the process.

The memory in use is measured while the code runs. That cannot stop a single call into C, such as
`list(range(10**9))`, so on Linux the system is also told to refuse more.
"""

import ctypes
import gc
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

if sys.platform == "linux":
    import resource

MAX_BYTES = 400_000_000  # with the kernel's own needs, about half a gigabyte
SPARE_BYTES = 40_000_000  # the system refuses a little later, so that measuring usually comes first

_this_thread = threading.local()


class Allowance:
    """The memory that may be taken from now on."""

    def __init__(self) -> None:
        # Measuring is slow in a browser, so there it begins at the first look.
        self._at_start = None if sys.platform == "emscripten" else in_use()
        self._taken, self._next_look = 0, 0.0
        self._cap = 0
        self._usual_cap: tuple[int, int] | None = None  # the system's own, while ours is set

    def is_used_up(self) -> bool:
        """Whether too much has been taken, or will have been by the next look."""
        if (started := time.monotonic()) < self._next_look:
            return False
        now = in_use()
        if sys.platform == "emscripten":  # spend at most a fifth of the time on it
            self._next_look = started + 5 * (time.monotonic() - started)
        self._at_start = self._at_start or now
        before, self._taken = self._taken, now - self._at_start
        # A collection that is added to itself doubles between one look and the next.
        is_doubling = not self._usual_cap and 0 < 1.8 * before < self._taken < 4.5 * before
        return self._taken * (2 if is_doubling else 1) > MAX_BYTES

    def set_cap(self) -> None:
        """The cap holds for the whole process, so a board's thread does without it."""
        if sys.platform == "linux" and threading.current_thread() is threading.main_thread():
            if _ImportListener not in sys.meta_path:
                sys.meta_path = [_ImportListener, *sys.meta_path]  # type: ignore[list-item]
            self._cap = self._cap or _statm()[5] + MAX_BYTES + SPARE_BYTES
            soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
            if soft == resource.RLIM_INFINITY or self._cap < soft:
                self._usual_cap, _ImportListener.allowance = (soft, hard), self
                resource.setrlimit(resource.RLIMIT_DATA, (self._cap, hard))

    def lift_cap(self) -> None:
        if sys.platform == "linux" and (usual := self._usual_cap):
            resource.setrlimit(resource.RLIMIT_DATA, usual)
            self._usual_cap = _ImportListener.allowance = None

    def make_room_for_import(self) -> None:
        """A library may reserve far more than it uses, as SciPy does for each processor."""
        self.lift_cap()
        self._cap = 0


class _ImportListener:
    """Python asks it to find each module that is not yet loaded. It only lifts the cap."""

    allowance: Allowance | None = None

    @classmethod
    def find_spec(cls, *_: object) -> None:
        if allowance := cls.allowance:
            allowance.make_room_for_import()


@contextmanager
def allowance() -> Iterator[Allowance]:
    """One allowance for all the calls that this thread makes inside the block."""
    outer = getattr(_this_thread, "allowance", None)
    _this_thread.allowance = outer or Allowance()
    try:
        yield _this_thread.allowance
    finally:
        _this_thread.allowance = outer


def in_use() -> int:
    """The bytes of memory that this process is using."""
    if sys.platform == "linux":
        return _statm()[1]
    if sys.platform == "emscripten":
        _libc().mallinfo.restype = _HeapSizes
        return _libc().mallinfo().in_use
    import psutil

    return psutil.Process().memory_info().rss


def give_back() -> None:
    """Return what is no longer used to the system, where the C library would keep it for later."""
    gc.collect()
    if sys.platform == "linux" and hasattr(_libc(), "malloc_trim"):
        _libc().malloc_trim(0)


class _HeapSizes(ctypes.Structure):
    """C's `struct mallinfo`."""

    _fields_ = (
        ("_", ctypes.c_size_t * 7),
        ("in_use", ctypes.c_size_t),
        ("__", ctypes.c_size_t * 2),
    )


def _statm() -> list[int]:
    """Linux's figures for this process, in bytes: the second is resident, and the sixth is data.

    Reading a file in Python lets other threads run, and a list can double twice in that time.
    """
    text = ctypes.create_string_buffer(200)
    _libc().pread(_statm_file(os.getpid()), text, ctypes.c_size_t(199), ctypes.c_long(0))
    return [int(pages) * os.sysconf("SC_PAGE_SIZE") for pages in text.value.split()]


@cache
def _statm_file(process: int) -> int:
    """A forked process needs its own."""
    return os.open("/proc/self/statm", os.O_RDONLY)


@cache
def _libc() -> ctypes.PyDLL:
    return ctypes.PyDLL(None)
