"""Search for one small edit that makes a wrong function right. Edits run only in a sandbox."""

import ast
import inspect
import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType
from typing import Any

from gridlib.exercises import source
from gridlib.exercises.calling import Trial, call, fault
from gridlib.exercises.edits import Edit, edits
from gridlib.exercises.kinds import Write
from gridlib.exercises.sandbox import Sandbox, Unsafe

FILE = "<repair>"
FIRST_CASE_SECONDS = 0.02  # an edit may loop for ever, and then mostly on the first case
LATER_CASE_SECONDS = 0.5


def find_repair(
    exercise: Write, function: Any, failure: Trial, trials: list[Trial], seconds: float
) -> Edit | None:
    """The first edit after which the function is right on the cases of all these trials."""
    deadline = time.process_time() + seconds
    unedited = harmless_copy(exercise, function, {})
    if unedited is None:
        return None
    if not failure.yours.was_stopped:  # does the copy lack something that the function needs?
        result = call(exercise, unedited, failure.case, seconds=LATER_CASE_SECONDS)
        if not result.is_like(failure.yours):
            return None
    may_yield = any(map(inspect.isgeneratorfunction, [function, exercise.solution]))
    trials = [failure, *trials]
    for edit, edited in edited_versions(exercise, function):
        if time.process_time() > deadline:
            break
        if inspect.isgeneratorfunction(edited) and not may_yield:
            continue
        if edit.needs_trouble and not failure.yours.trouble:
            continue
        for place, (case, _, expected) in enumerate(trials):
            limit = LATER_CASE_SECONDS if place else FIRST_CASE_SECONDS
            result = call(exercise, edited, case, explain=False, seconds=limit)
            if not _is_right(exercise, Trial(case, result, expected)):
                trials.insert(0, trials.pop(place))  # it is likely to refute the next edit too
                break
        else:
            return edit
    return None


def _is_right(exercise: Write, trial: Trial) -> bool:
    """An edit can give a result so odd that the exercise's own `fault` fails on it."""
    with suppress(Exception):
        return not fault(exercise, *trial)
    return False


def edited_versions(exercise: Write, function: Any) -> Iterator[tuple[Edit, Any]]:
    """Each edit of a function, or of a helper in its cell, with the harmless copy that results."""
    for original, tree in source.trees(function).items():
        for edit in edits(tree, exercise.parameters):
            with suppress(SyntaxError, ValueError):  # the edit may make no sense where it stands
                code = compiled(edit.applied(ast.Module([tree], [])), tree.name)
                if code and (
                    edited := harmless_copy(exercise, function, {original.__code__: code})
                ):
                    yield edit, edited


def compiled(tree: ast.AST, name: str) -> CodeType | None:
    """The `def` is not run, since that would run its decorators and work out its defaults."""
    with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        module = compile(ast.unparse(tree), FILE, "exec")
        codes = (one for one in module.co_consts if isinstance(one, CodeType))
        return next((code for code in codes if code.co_name == name), None)
    return None


def harmless_copy(
    exercise: Write, function: Any, edited: dict[CodeType, CodeType], **names: Any
) -> Any:
    """A copy in a sandbox, with this code replaced and these names added, or else None."""
    try:
        return Sandbox(edited, exercise.attributes, **names).copy(function)
    except (Unsafe, RecursionError):  # a list may hold itself
        return None
