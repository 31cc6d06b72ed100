"""The one place where a learner's function is called."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gridlib.learner import memory
from gridlib.learner.console import EXIT, console
from gridlib.learner.explaining import learners_frame
from gridlib.learner.stopping import TOO_BIG, Limit, Observer, Stopped, TooBig

MAX_SECONDS = 3  # of its own processor time, for one call


@dataclass(frozen=True)
class Outcome:
    """What came of a call: a value or an error, and whatever was printed on the way."""

    value: Any = None
    error: BaseException | None = None  # a Stopped, or the exception that the code raised
    printed: str = ""


def run(
    function: Callable[..., Any],
    *arguments: Any,
    seconds: float = MAX_SECONDS,
    observer: Observer | None = None,
) -> Outcome:
    """Call a function with limits on its time and memory, and catch its output and its errors.

    Only KeyboardInterrupt gets out, to stop the cell. A generator runs when it is read, so read the
    result inside `function`. `observer` is told of trace events, and may raise Stopped from a line.

    >>> run(lambda: print("hello") or 1 + 1)
    Outcome(value=2, error=None, printed='hello\\n')
    """
    value = None
    error: BaseException | None = None
    with console() as screen, memory.allowance() as allowance:
        limit = Limit(seconds, allowance, observer)
        try:
            value = limit.call(function, *arguments)
        except KeyboardInterrupt:
            raise
        except SystemExit as leaving:
            error = Stopped(EXIT).with_traceback(leaving.__traceback__)
        except MemoryError as refusal:
            error = TooBig(TOO_BIG).with_traceback(refusal.__traceback__)
        except BaseException as fault:
            error = fault
    if limit.reason:  # whatever the code made of being stopped, this is what happened
        release(error)
        if error and not learners_frame(limit.reason):  # Python discarded the first stop
            limit.reason.__traceback__ = error.__traceback__
        value, error = None, limit.reason
    if isinstance(error, Stopped):
        release(error)
    if isinstance(error, TooBig):
        memory.give_back()
    return Outcome(value, error, screen.text)


def release(error: BaseException | None) -> None:
    """Free the variables that an error's traceback keeps alive. Its lines can still be named."""
    while error:
        traceback.clear_frames(error.__traceback__)
        for frame, _ in traceback.walk_tb(error.__traceback__):
            frame.f_locals  # noqa: B018  (before Python 3.13 this is a copy, which reading renews)
        error = error.__context__
