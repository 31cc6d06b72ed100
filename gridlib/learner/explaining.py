"""Putting what went wrong in a learner's code into words."""

import traceback
from pathlib import Path

from gridlib.learner.causes import cause
from gridlib.learner.stopping import Stopped, is_learners_frame
from gridlib.paths import is_exercise_file

PACKAGE = Path(__file__).parents[1]


def explain(error: BaseException) -> str:
    """What went wrong, as plain text: the cause, the exception, and the learner's own line."""
    repeats = _is_refusal(error)  # the exception's own message is the cause
    return "\n".join(filter(None, ["" if repeats else why(error), details(error)]))


def why(error: BaseException) -> str:
    """The cause in a beginner's words, or "" if it is not known."""
    if isinstance(error, Stopped) or _is_refusal(error):
        return str(error)[:500]
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    theirs = [frame for frame in frames if is_learners_frame(frame)]
    if (line := learners_frame(error)) and theirs[-1] is frames[-1] and _is_raise(line):
        return f"`{line.name}` raised an error on purpose, and no `try` caught it."
    return cause(error, theirs[-1] if theirs else None)


def details(error: BaseException) -> str:
    """The exception as Python names it, and the learner's own line if one was running."""
    lines = []
    if not isinstance(error, Stopped):
        lines.append(f"{type(error).__name__}: {error}"[:500].removesuffix(": "))
    if frame := learners_frame(error):
        lines.append(f"In {frame.name}, line {frame.lineno}:  {frame.line}".rstrip(": "))
    return "\n".join(lines)


def learners_frame(error: BaseException) -> traceback.FrameSummary | None:
    """The last of the learner's own lines that an error passed through, if there is one."""
    trail = error.__traceback__
    both = zip(traceback.walk_tb(trail), traceback.extract_tb(trail))
    theirs = [summary for (frame, _), summary in both if is_learners_frame(frame)]
    return theirs[-1] if theirs else None


def _is_refusal(error: BaseException) -> bool:
    """Whether gridlib or an exercise raised the error on purpose, and so has put it plainly."""
    frames = traceback.extract_tb(error.__traceback__)
    if not frames or isinstance(error, Stopped):
        return False
    file = Path(frames[-1].filename)
    return (file.is_relative_to(PACKAGE) or is_exercise_file(file)) and _is_raise(frames[-1])


def _is_raise(frame: traceback.FrameSummary) -> bool:
    return (frame.line or "").startswith("raise ")
