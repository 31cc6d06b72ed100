"""The commands of a lesson. Each leaves a plain output that is saved with the notebook."""

from collections import Counter
from types import ModuleType
from typing import Any

from IPython.display import display

from gridlib.exercises import program_files, recording, report, source
from gridlib.exercises.borrowing import imported_solutions
from gridlib.exercises.catalog import UnknownId, find, find_prediction, holding
from gridlib.exercises.judge import judge
from gridlib.verdicts import HEADINGS, NOT_STARTED, PASSED

_hints_given: Counter[str] = Counter()
_solutions_shown: set[str] = set()


def check(exercise_id: str, answer: Any) -> None:
    """Check an answer, and draw the smallest case that it gets wrong."""
    if not _is_known(exercise_id):
        return
    exercise = find(exercise_id)
    verdict = judge(exercise, answer)
    cell = source.running_cell()
    used = verdict.solutions_used | imported_solutions(cell.f_globals if cell else {})
    _solutions_shown.update(used)
    facts: dict[str, Any] = {"status": verdict.status}
    if others := sorted(used - {exercise_id}):
        facts["solutions_used"] = others
    if judged := recording.judged(verdict.files):
        if verdict.status == NOT_STARTED:  # work on an earlier stage does not start this one
            judged["helpers"] = []
        facts["judged"] = judged
    _show(report.verdict(exercise, verdict, answer), exercise_id, **facts)


def require(exercise_id: str, answer: Any) -> None:
    """For a test cell: do nothing if the answer passes, and otherwise raise AssertionError."""
    try:
        exercise = find(exercise_id)
    except ValueError as error:
        raise AssertionError(str(error)) from None
    verdict = judge(exercise, answer)
    if verdict.status != PASSED:
        raise AssertionError(
            f"{exercise_id}: {HEADINGS[verdict.status]} {verdict.sentence}".strip()
        )


def hint(exercise_id: str) -> None:
    """Show one more hint than last time."""
    if not _is_known(exercise_id):
        return
    exercise = find(exercise_id)
    _hints_given[exercise_id] += 1
    _show(report.hints(exercise, _hints_given[exercise_id]), exercise_id)


def solution(exercise_id: str) -> None:
    """Show the model solution."""
    if not _is_known(exercise_id):
        return
    exercise = find(exercise_id)
    _solutions_shown.add(exercise_id)
    _show(report.solution(exercise), exercise_id)


def predict(prediction_id: str, answer: Any = ...) -> None:
    """Take a guess, and only then show the answer and the reason. `...` is no guess yet."""
    if not _is_known(prediction_id):
        return
    # With no metadata, `gridlib progress` does not mark it and the static edition keeps it.
    display(report.prediction(find_prediction(prediction_id), answer), raw=True)


def load(file: str, *names: str) -> ModuleType | None:
    """Import a file beside the notebook, as it was last saved.

    If it cannot be imported, or lacks one of the names, say why and return None.
    """
    try:
        module = program_files.read(program_files.locate(file))
        for name in names:
            program_files.look_up(module, name)
    except program_files.Unusable as fault:
        display(report.note(fault.sentence), raw=True)
        return None
    return module


def _is_known(wanted: str) -> bool:
    """Say what is wrong with an id. An error would stop Run All at an exercise that has left."""
    try:
        clash = holding(wanted).clashes.get(wanted)
    except UnknownId as error:
        display(report.note(str(error)), raw=True)
        return False
    if clash:
        display(report.note(clash), raw=True)
    return True


def _show(bundle: dict[str, str], exercise_id: str, **facts: Any) -> None:
    # `gridlib progress` reads this from saved notebooks, so its keys and values never change.
    saved = {"exercise": exercise_id, "solution_shown": exercise_id in _solutions_shown, **facts}
    display(bundle, raw=True, metadata={"gridlib": saved})
