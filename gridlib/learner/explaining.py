"""Putting what went wrong in a learner's code into words."""

import inspect
import linecache
import reprlib
import traceback
from itertools import takewhile
from pathlib import Path
from types import FrameType

from gridlib.learner import causes, endless
from gridlib.learner.given import is_given
from gridlib.learner.stopping import Stopped, TooBig, TooSlow, is_learners_frame
from gridlib.paths import is_exercise_file

PACKAGE = Path(__file__).parents[1]

Line = tuple[FrameType, int]


def explain(error: BaseException) -> str:
    """What went wrong, as plain text: the cause, the exception, and the learner's own line."""
    repeats = _is_refusal(error)  # the exception's own message is the cause
    return "\n".join(filter(None, ["" if repeats else why(error), details(error)]))


def why(error: BaseException) -> str:
    """The cause in a beginner's words, or "" if it is not known."""
    lines, own = _trail(error), _own_lines(error)
    if isinstance(error, TooSlow | TooBig) and (cause := endless.cause(own)):
        return f"{cause} {str(error).partition('. ')[0].rstrip('.')}."
    if isinstance(error, Stopped) or _is_refusal(error):
        return str(error)[:500]
    if not own:
        return causes.cause(error, None)
    frame, number = own[-1]
    called = _called(error)
    if not called and _is_raise(own[-1]):
        raised = causes.with_articles(f"a `{type(error).__name__}`")
        return (
            f"`{frame.f_code.co_name}` raised {raised} on purpose, and no `try` caught it. Is that "
            "the right kind of error, and the right time for it?"
        )
    if isinstance(error, RecursionError):
        return endless.recursion([frame for frame, _ in own])
    if not called:
        return f"{causes.cause(error, frame)} {causes.culprit(error, frame, number)}".strip()
    if isinstance(error, NameError):  # a cell of the lesson has not been run
        return causes.cause(error, lines[-1][0])
    known = "" if is_from_our_function(error) else causes.cause(error, frame)
    return known or _bad_call(error, called, number)


def is_from_our_function(error: BaseException) -> bool:
    """Whether the error arose inside a function of ours that the learner called."""
    called = _called(error)
    return called is not None and _is_ours(called)


def details(error: BaseException) -> str:
    """The exception as Python names it, and the learner's own line if one was running."""
    lines = []
    if not isinstance(error, Stopped):
        lines.append(f"{type(error).__name__}: {error}"[:500].removesuffix(": "))
    if frame := learners_frame(error):
        place = f"In {frame.name}, line" if frame.name.isidentifier() else "On line"
        lines.append(f"{place} {frame.lineno}:  {frame.line}".rstrip(": "))
    return "\n".join(lines)


def learners_frame(error: BaseException) -> traceback.FrameSummary | None:
    """The last of the learner's own lines that an error passed through, if there is one."""
    return next(iter(traceback.StackSummary.extract(iter(_own_lines(error)[-1:]))), None)


def _trail(error: BaseException) -> list[Line]:
    lines = traceback.walk_tb(error.__traceback__)
    return [(frame, number or _line_before_a_jump(frame)) for frame, number in lines]


def _line_before_a_jump(frame: FrameType) -> int:
    """Code is often stopped at the jump back to the top of a loop, which may have no line."""
    passed = [line for start, _, line in frame.f_code.co_lines() if start <= frame.f_lasti and line]
    return passed[-1] if passed else 0


def _own_lines(error: BaseException) -> list[Line]:
    """The lines in the notebook, less those that a lesson gave, unless there are no others."""
    lines = [line for line in _trail(error) if is_learners_frame(line[0])]
    if len({frame.f_code.co_filename for frame, _ in lines}) < 2:
        return lines
    return [line for line in lines if not is_given(line[0].f_code)] or lines


def _called(error: BaseException) -> FrameType | None:
    """The function that the learner's last line was calling, if the error came from inside it."""
    lines, own = _trail(error), _own_lines(error)
    after = list(takewhile(lambda line: line != own[-1], reversed(lines))) if own else []
    return after[-1][0] if after else None


def _bad_call(error: BaseException, called: FrameType, number: int) -> str:
    """The error came from inside a function that the learner only called."""
    code = called.f_code
    name = code.co_qualname.removesuffix(".__init__")
    values = inspect.getargvalues(called)
    given = {one: values.locals[one] for one in values.args if one in values.locals}
    given.pop("self", None)
    if not name.replace(".", "").isidentifier() or not _is_ours(called) or not given:
        return f"Line {number} calls a function with something that it cannot use."
    suspects = {one: value for one, value in given.items() if causes.is_named_by(error, value)}
    said = [f"`{one}` is {_briefly(value)}" for one, value in (suspects or given).items()]
    sentence = f"`{name}` cannot use what line {number} gives it. There, {', and '.join(said)}."
    if any(value is None for value in suspects.values()):
        return f"{sentence} {causes.NOTHING}"
    if len(given) > 1:
        return f"{sentence} It takes `({', '.join(given)})`, in that order."
    return sentence


def _briefly(value: object) -> str:
    is_plain = value is None or isinstance(value, int | float | str | tuple)
    if is_plain and len(text := reprlib.repr(value)) < 20:
        return f"`{text}`"
    return causes.with_articles(f"a `{type(value).__name__}`")


def _is_ours(frame: FrameType) -> bool:
    """Whether this code is gridlib's, an exercise's, or a function that a lesson gave."""
    file = Path(frame.f_code.co_filename)
    return file.is_relative_to(PACKAGE) or is_exercise_file(file) or is_given(frame.f_code)


def _is_refusal(error: BaseException) -> bool:
    """Whether our code raised the error on purpose, and so has put it plainly."""
    lines = _trail(error)
    if not lines or isinstance(error, Stopped) or not str(error):
        return False
    return _is_raise(lines[-1]) and _is_ours(lines[-1][0])


def _is_raise(line: Line) -> bool:
    frame, number = line
    return linecache.getline(frame.f_code.co_filename, number).lstrip().startswith("raise ")
