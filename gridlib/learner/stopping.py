"""Stopping code that takes too long or too much memory, even inside `try` with a bare `except:`.

A trace function can stop code at any line, but makes it about five times as slow. So where a
thread can start, one keeps watch instead, and tracing begins only when a limit has been passed.
"""

import ctypes
import dis
import math
import site
import sys
import sysconfig
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NoReturn

from gridlib import background
from gridlib.learner.memory import MAX_BYTES, Allowance
from gridlib.paths import is_exercise_file

# Is told of each trace event. For a "call", it returns whether to be told of that frame's lines.
Observer = Callable[[FrameType, str, Any], object]

WAITING_FACTOR = 5  # code that sleeps uses no processor time, so it gets this much more real time
LOOK_EVERY_SECONDS = 0.01
CLEAN_UP_SECONDS = 1  # of processor time, for a library's code once the call has been stopped
MIN_SECONDS_TO_FILL_MEMORY = 0.02  # memory that goes quicker than this was another thread's doing
TOO_BIG = f"It needed more than {MAX_BYTES // 10**6} MB of memory, so it was stopped."
_LIBRARIES = [str(Path(__file__).parents[1]), sysconfig.get_path("stdlib"), *site.getsitepackages()]
_LIBRARIES += [path for path in sys.path if path.endswith(".zip") or path == site.USER_SITE]

_this_thread = threading.local()
_lock = threading.Lock()
_watched: set["Limit"] = set()
_has_watchdog = False


class Stopped(BaseException):
    """The learner's code was stopped, and the message says why. `except Exception` misses it."""


class TooSlow(Stopped):
    """The learner's code used up its time."""


class TooBig(Stopped):
    """The learner's code used up its memory."""


class _FromWatchdog(Stopped):
    """The watchdog can send only a class. Python makes the instance in the receiving thread."""

    def __init__(self) -> None:
        limit = current_limit()
        super().__init__(limit.complaint(type(self)) if limit else "")
        if limit:
            limit.stop_at_every_line(self, sys._getframe().f_back)


class _TimeIsUp(_FromWatchdog, TooSlow):
    pass


class _MemoryIsFull(_FromWatchdog, TooBig):
    pass


@cache
def is_learners(filename: str) -> bool:
    """Whether code from this file is the learner's own, and not an exercise's or a library's."""
    path = Path(filename)
    is_a_librarys = filename.startswith("<frozen") or any(map(path.is_relative_to, _LIBRARIES))
    return not (is_a_librarys or is_exercise_file(path))


def is_learners_frame(frame: FrameType) -> bool:
    """Code that a library generates, such as a dataclass's `__init__`, is not the learner's."""
    file = frame.f_code.co_filename
    if file.startswith("<class "):  # networkx's decorators
        return False
    return is_learners(file) and is_learners(frame.f_globals.get("__file__") or file)


def current_limit() -> "Limit | None":
    """The limit on the learner's code that this thread is running, if it is running any."""
    return getattr(_this_thread, "limit", None)


@contextmanager
def off_the_clock() -> Iterator[None]:
    """Do not charge the learner for this work of ours, such as compiling the strong bot."""
    limit = current_limit()
    if limit is None:
        yield
        return
    seconds, limit.seconds = limit.seconds, math.inf
    used, started = limit.clock(), time.monotonic()
    try:
        yield
    finally:
        limit.used_before += limit.clock() - used
        limit.started += time.monotonic() - started
        limit.seconds = seconds


class Limit:
    """A limit on the memory, and the processor time in its own thread, that one call may use."""

    def __init__(self, seconds: float, memory: Allowance, observer: Observer | None) -> None:
        self.seconds, self.memory, self.observer = seconds, memory, observer
        self.reason: Stopped | None = None  # why the call was stopped, once it has been
        self.thread = threading.get_ident()
        self.clock: Callable[[], float] = getattr(time, "thread_time", time.process_time)
        self._caller: FrameType | None = None  # the frame of `call`, while that is running
        self._next_look, self._cleaned_up_by = 0.0, math.inf
        self._overrun: type[Stopped] | None = None
        self._traps: list[weakref.finalize] = []

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Return what the function returns, or raise what it raises, or raise Stopped."""
        outer, tracer = current_limit(), sys.gettrace()
        _this_thread.limit, self._caller = self, sys._getframe()
        try:
            try:
                if not self._ask_watchdog() or self.observer:
                    sys.settrace(self._on_call)
                self.memory.set_cap()
                return function(*arguments)
            finally:
                with _lock:
                    _watched.discard(self)
        finally:  # a second block, since the watchdog may strike during the first
            self._caller, _this_thread.limit = None, outer
            self.memory.lift_cap()
            sys.settrace(tracer)
            for trap in self._traps:
                trap.detach()

    def overrun(self) -> type[Stopped] | None:
        """Which limit has been passed, if either has."""
        now = time.monotonic()  # this clock is much the quicker to read
        if now < self._next_look or self.seconds == math.inf:
            return self._overrun
        self._next_look = now + LOOK_EVERY_SECONDS
        used = self.clock() - self.used_before
        if self.memory.is_used_up() and used > MIN_SECONDS_TO_FILL_MEMORY:
            self._overrun = TooBig
        elif used > self.seconds or now - self.started > WAITING_FACTOR * self.seconds:
            self._overrun = TooSlow
        return self._overrun

    def complaint(self, overrun: type[Stopped]) -> str:
        if issubclass(overrun, TooBig):
            return TOO_BIG
        unit = "second" if self.seconds == 1 else "seconds"
        return (
            f"It was still running after {self.seconds:g} {unit}, so it was stopped. "
            "It may be doing more work than it needs to, or a loop may have no way to end."
        )

    def stop(self, reason: Stopped) -> NoReturn:
        """Stop the call from inside it."""
        self.stop_at_every_line(reason, sys._getframe())
        raise reason

    def stop_at_every_line(self, reason: Stopped, frame: FrameType | None) -> None:
        """From now on each of the learner's lines raises Stopped, and soon a library's lines do.

        One error is not enough: `except:` may catch it, and Python discards it in a `__del__`.
        """
        if not self.reason:
            self.reason, self._cleaned_up_by = reason, self.clock() + CLEAN_UP_SECONDS
        while self._caller and frame and frame is not self._caller:
            self._set_trap(frame)
            frame = frame.f_back

    def _is_overdue(self) -> bool:
        return self._caller is not None and self.clock() > self._cleaned_up_by

    def _set_trap(self, frame: FrameType) -> None:
        if self._caller and current_limit() is self:
            # Python drops a trace function that raises. Being dropped sets this one again.
            trap = partial(self._on_line)
            self._traps.append(weakref.finalize(trap, self._reset_trap, frame))
            frame.f_trace = trap
            sys.settrace(self._on_call)

    def _reset_trap(self, frame: FrameType) -> None:
        if frame.f_trace is None:
            self._set_trap(frame)

    def _on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        if self.reason:
            return self._on_line if self._is_overdue() else None
        if self.observer and self.observer(frame, event, value):
            return self._on_observed_line
        if self in _watched:
            return None
        if is_learners(frame.f_code.co_filename):
            frame.f_trace_opcodes = _has_one_step_loop(frame.f_code)
            return self._on_line
        # A library's loop is not traced, but it may never end, as in list(generations(cells)).
        return self._on_line if self.overrun() else None

    def _on_observed_line(self, frame: FrameType, event: str, value: Any) -> None:
        if self.observer and not self.reason:
            try:
                self.observer(frame, event, value)
            except Stopped as reason:
                self._stop_from_trace(reason, frame)
        if event == "line":
            self._on_line(frame, event, value)

    def _on_line(self, frame: FrameType, event: str, value: Any) -> None:
        if event not in ("line", "opcode"):
            return
        if self.reason:
            if is_learners(frame.f_code.co_filename):
                raise Stopped
            if self._is_overdue():
                self._stop_from_trace(Stopped(), frame)
        elif overrun := self.overrun():
            self._stop_from_trace(overrun(self.complaint(overrun)), frame)

    def _stop_from_trace(self, reason: Stopped, frame: FrameType) -> NoReturn:
        self.stop_at_every_line(reason, frame)
        raise reason

    def _ask_watchdog(self) -> bool:
        """Start the clock, and have a thread keep watch. Returns False if none can."""
        global _has_watchdog
        with _lock:
            _has_watchdog = _has_watchdog or background.start_thread(_watch)
            if _has_watchdog:
                self.clock = _clock_of_this_thread()
                _watched.add(self)
            self.used_before, self.started = self.clock(), time.monotonic()
            self._next_look = self.started + LOOK_EVERY_SECONDS
            return _has_watchdog


@lru_cache(maxsize=1000)
def _has_one_step_loop(code: CodeType) -> bool:
    """Python 3.11 reports no line for a jump to itself, as in `while True: pass`."""
    steps = dis.get_instructions(code)
    return any(step.opname == "JUMP_BACKWARD" and step.argval == step.offset for step in steps)


def _clock_of_this_thread() -> Callable[[], float]:
    """This thread's processor time, as a clock that another thread can read."""
    thread = threading.get_ident()
    if hasattr(time, "pthread_getcpuclockid"):
        return partial(time.clock_gettime, time.pthread_getcpuclockid(thread))
    if sys.platform == "win32":
        return partial(_windows_thread_time, thread)
    # macOS has no such clock. Busy threads take turns, so each gets an equal share.
    total, last = 0.0, time.process_time()

    def share() -> float:
        nonlocal total, last
        before, last = last, time.process_time()
        total += (last - before) / len(background.busy_threads | {thread})
        return total

    return share


if sys.platform == "win32":

    def _windows_thread_time(thread: int) -> float:
        """What `time.thread_time` gives, but for any thread."""
        from ctypes import byref, c_uint64, c_void_p, windll

        handle = c_void_p(windll.kernel32.OpenThread(0x0800, False, thread))  # only to query it
        created, ended, system, user = (c_uint64() for _ in range(4))
        windll.kernel32.GetThreadTimes(handle, *map(byref, [created, ended, system, user]))
        windll.kernel32.CloseHandle(handle)
        return (system.value + user.value) / 10**7


def _watch() -> None:
    """The watchdog thread. It ends when it has had nothing to watch for ten looks."""
    global _has_watchdog
    idle_looks = 0
    while True:
        time.sleep(LOOK_EVERY_SECONDS)
        # When memory has run out it has done so for this thread too, which must live on.
        with suppress(MemoryError), _lock:
            for limit in list(_watched):
                if not limit.reason and (overrun := limit.overrun()):
                    _watched.remove(limit)
                    sent = ctypes.py_object(_MemoryIsFull if overrun is TooBig else _TimeIsUp)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(limit.thread), sent)
            idle_looks = 0 if _watched else idle_looks + 1
            if idle_looks == 10:
                _has_watchdog = False
                return
