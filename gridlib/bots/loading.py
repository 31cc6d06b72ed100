"""Load the compiled code on first use, so that importing `bots` costs nothing."""

import random
import sys
import threading
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from gridlib import go
from gridlib.learner import off_the_clock

NOTICE = "Compiling the strong bot. This happens once, and can take half a minute."
NO_NUMBA = "The strong bot needs numba, which this Python lacks, so try the tree-search bot."

_is_loaded = False
_is_broken = False  # numba is installed, but will not import


class NoNumba(ValueError):
    """A compiled bot was asked for where it cannot run."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # nobody made a mistake, so a notebook shows only the sentence


def has_numba() -> bool:
    """Whether the compiled code can run here. In a browser it cannot. Nothing is imported."""
    try:
        return not _is_broken and find_spec("numba") is not None
    except ImportError:
        return False


def is_compiled() -> bool:
    """Whether the compiled code is loaded, so that the strong bot will start thinking at once.

    Loading takes about a second, or up to half a minute the very first time on a computer.
    """
    return _is_loaded


def load() -> bool:
    """Load the compiled code from numba's cache, or compile it and say so. False if neither can."""
    global _is_loaded, _is_broken
    if has_numba() and not _is_loaded:
        with off_the_clock():
            try:
                _compile()
                _is_loaded = True
            except ImportError:
                _is_broken = True
    return has_numba()


def drop_stale_cache(folder: Path) -> None:
    """numba caches a function with all that it calls, but notices edits only to its own file."""
    edited = max(file.stat().st_mtime for file in folder.glob("*.py"))
    for index in folder.glob("__pycache__/*.nbi"):
        with suppress(OSError):  # another process got there first, or the folder is read-only
            if index.stat().st_mtime < edited:
                index.unlink()


def _compile() -> None:
    drop_stale_cache(Path(__file__).with_name("compiled"))
    from numba.core import event

    from gridlib.bots.compiled import bridge

    class Announcer(event.Listener):
        # A board thinks in a thread and has its own notice; a print would land in any cell.
        is_due = threading.current_thread() is threading.main_thread()

        def on_start(self, _: object) -> None:
            if self.is_due:
                print(NOTICE, file=sys.stderr, flush=True)
            self.is_due = False

        def on_end(self, _: object) -> None:
            pass

    game, rng = go.Game(size=3), random.Random(0)
    with event.install_listener("numba:compile", Announcer()):
        game.play((1, 1))  # setting up a stone is compiled too
        bridge.Search(game, game.legal_moves(), 0, 1, rng).run()
