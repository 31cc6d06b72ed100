"""A stand-in for the screen and the keyboard, for the thread that runs a learner's code.

Other threads, such as the one that runs the notebook's cells, print and read as usual.
"""

import bdb
import builtins
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from gridlib.learner.stopping import Stopped, current_limit

MAX_PRINTED = 2000  # characters. The last are kept, since a loop may print without end.
INPUT = (
    "It called `input()`, but nobody can type an answer here. "
    "Take what you need from the function's arguments instead."
)
EXIT = "It called `exit()`, which would shut Python down. To leave a function, use `return`."
DEBUGGER = (
    "It started the debugger, with `pdb.set_trace()` or `breakpoint()`, but nobody can type a "
    "command here. Take that line out, or call the function yourself in a cell of its own."
)

_lock = threading.Lock()
_screens: dict[int, "Screen"] = {}  # by thread
_replaced: list[tuple[Any, str, Any, Any]] = []  # owner, name, what it held, and the stand-in


class Screen:
    """The end of what has been printed or displayed."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text
        if len(self.text) > MAX_PRINTED:
            self.text = "…" + self.text[-MAX_PRINTED + 1 :]
        return len(text)


@contextmanager
def console() -> Iterator[Screen]:
    """Keep what this thread prints or displays, and stop it if it asks for the keyboard."""
    thread, screen = threading.get_ident(), Screen()
    with _lock:
        outer, _screens[thread] = _screens.get(thread), screen
        _put_stand_ins()
    try:
        with _own_figures():
            yield screen
    finally:
        with _lock:
            _screens[thread] = outer or screen
            if not outer:
                del _screens[thread]
            if not _screens:
                _remove_stand_ins()


def _write(screen: Screen, real: Any, text: str) -> int:
    return screen.write(text)


def _format(screen: Screen, real: Any, thing: object, *_: Any, **__: Any) -> tuple[Any, Any]:
    """`display` gets nothing to show, and no picture is drawn only to be thrown away."""
    screen.write(f"{thing!r}\n")
    return {}, {}


def _publish(screen: Screen, real: Any, *arguments: Any, **options: Any) -> None:
    if options.get("update"):  # this changes an earlier output, and adds none
        real(*arguments, **options)


def _refuse(sentence: str, screen: Screen, real: Any, *arguments: Any, **options: Any) -> Any:
    if limit := current_limit():
        limit.stop(Stopped(sentence))
    return real(*arguments, **options)


def _places() -> Iterator[tuple[Any, str, Callable[..., Any]]]:
    """Each function to replace, by its owner and its name, and what to do instead."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    yield sys.stdout, "write", _write
    yield sys.stderr, "write", _write
    yield builtins, "input", partial(_refuse, INPUT)
    yield builtins, "exit", partial(_refuse, EXIT)
    yield builtins, "quit", partial(_refuse, EXIT)
    yield builtins, "breakpoint", partial(_refuse, DEBUGGER)
    yield bdb.Bdb, "set_trace", partial(_refuse, DEBUGGER)
    yield sys.modules.get("pdb"), "set_trace", partial(_refuse, DEBUGGER)
    if shell:
        yield shell, "ask_exit", partial(_refuse, EXIT)  # IPython's own `exit` calls this
        yield shell.display_formatter, "format", _format
        yield shell.display_pub, "publish", _publish
        yield shell.display_pub, "clear_output", _publish


def _stand_in(real: Callable[..., Any], instead: Callable[..., Any]) -> Callable[..., Any]:
    def stand_in(*arguments: Any, **options: Any) -> Any:
        if screen := _screens.get(threading.get_ident()):
            return instead(screen, real, *arguments, **options)
        return real(*arguments, **options)

    return stand_in


def _put_stand_ins() -> None:
    in_place = {id(stand_in) for *_, stand_in in _replaced}
    for owner, name, instead in _places():
        real = getattr(owner, name, None)
        if real is not None and id(real) not in in_place and hasattr(owner, "__dict__"):
            stand_in = _stand_in(real, instead)
            _replaced.append((owner, name, vars(owner).get(name), stand_in))
            setattr(owner, name, stand_in)


def _remove_stand_ins() -> None:
    while _replaced:
        owner, name, held, stand_in = _replaced.pop()
        if vars(owner).get(name) is not stand_in:
            continue
        if held is None:  # the function belongs to the owner's class
            delattr(owner, name)
        else:
            setattr(owner, name, held)


@contextmanager
def _own_figures() -> Iterator[None]:
    """Hide pyplot's open figures from the code, and close those that it opens.

    All threads share pyplot's list of figures, so a board's thread must leave it to the cells.
    """
    is_main = threading.current_thread() is threading.main_thread()
    figures = _pyplot_figures() if is_main else None
    before = figures.figs if figures else OrderedDict()
    if figures:
        figures.figs = OrderedDict()
    try:
        yield
    finally:
        if is_main and (figures := _pyplot_figures()):
            figures.destroy_all()
            figures.figs = before


def _pyplot_figures() -> Any:
    return getattr(sys.modules.get("matplotlib._pylab_helpers"), "Gcf", None)
