"""Mark hand-ins by running them afresh. Nothing that a notebook prints or has saved is believed."""

import re
import shutil
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from gridlib.course import listing, notebooks, tables
from gridlib.course.hand_ins import HandIn
from gridlib.course.kernels import Kernel, Pool, Trouble
from gridlib.course.names import names_in
from gridlib.course.notebooks import Cell
from gridlib.course.progress import lesson_of
from gridlib.course.syllabus import Answer, Syllabus, checks, code_cells, file_name
from gridlib.verdicts import HEADINGS, NOT_STARTED, PASSED, STATUSES, TRIED

NOTEBOOK_TIME = 10  # a whole notebook may take this many times as long as one cell
IMPORT_CHECK = "from gridlib.exercises import check"
MAX_ERRORS = 3  # named for one notebook. The later ones mostly follow from the first.


@dataclass
class Marks:
    """One learner's best verdict on each exercise, and what happened on the way."""

    learner: str
    lms_id: str = ""
    verdicts: dict[str, tuple[str, str]] = field(default_factory=dict)  # a status and a sentence
    notes: list[str] = field(default_factory=list)
    unknown: set[str] = field(default_factory=set)  # ids that were checked, and that we lack
    shown: set[str] = field(default_factory=set)  # ids whose solution the code asked for or used

    def status(self, exercise: str) -> str:
        return self.verdicts.get(exercise, (NOT_STARTED, ""))[0]

    def total(self, exercises: Iterable[str]) -> int:
        return sum(self.status(id) == PASSED for id in exercises)

    def add(self, exercise: str, status: str, sentence: str) -> None:
        """Of two verdicts with the same status, the first stands."""
        is_better = STATUSES.index(status) > STATUSES.index(self.status(exercise))
        if is_better or exercise not in self.verdicts:
            self.verdicts[exercise] = status, sentence


def mark(hand_in: HandIn, syllabus: Syllabus, pool: Pool, seconds: float) -> Marks:
    """Run one learner's notebooks in a scratch copy, allowing each cell so many seconds."""
    marks = Marks(hand_in.learner, hand_in.lms_id, notes=list(hand_in.notes))
    if hand_in.is_late:
        marks.notes.append("handed in late")
    with pool.folder() as scratch:
        try:
            copy = without_impostors(hand_in).copied_to(scratch)
        except (OSError, ValueError) as error:
            marks.notes.append(f"not run: {listing.cause(error)}")
            return marks

        def run(name: PurePosixPath, cells: list[Cell], exercises: list[str]) -> None:
            folder = scratch / name.parent
            try:
                _put_files_beside(folder, cells, copy, syllabus)
                with pool.kernel(folder, exercises) as kernel:
                    troubles = _run(kernel, cells, syllabus, seconds, marks)
            except OSError as error:  # a cell may have deleted the very folder
                troubles = [listing.cause(error)]
            marks.notes += [f"In {name}, {trouble}" for trouble in troubles]

        found = [(name, code_cells(one)) for name, one in copy.notebooks(marks.notes)]
        work = [(name, cells, syllabus.set_in(cells)) for name, cells in found]
        for name, cells, exercises in work:
            marks.unknown |= {id for cell in cells for id, _ in checks(cell)} - syllabus.all_ids
            unpassed = [id for id in exercises if marks.status(id) != PASSED]
            if unpassed and not _is_blank(cells, copy, syllabus):
                run(name, cells, unpassed)
        for name, files in _files_not_judged(copy, syllabus, marks).items():
            code = [f"check({id!r}, {wanted!r})" for id, wanted in files.items()]
            run(name, [{"source": line} for line in [IMPORT_CHECK, *code]], list(files))
    if not marks.verdicts and not any(exercises for *_, exercises in work):
        marks.notes.append("nothing to mark was handed in")
    marks.notes += _surprises(marks, [cell for _, cells in found for cell in cells], syllabus)
    return marks


def without_impostors(hand_in: HandIn) -> HandIn:
    """A learner's own `gridlib.py` or `gridlib/` must not take the place of ours."""
    impostors = "gridlib.py", "gridlib/__init__.py"
    files = {
        name: path for name, path in hand_in.files.items() if not any(map(name.match, impostors))
    }
    return replace(hand_in, files=files)


def as_rows(everyone: list[Marks], syllabus: Syllabus) -> list[list[str | int]]:
    """The table of marks: a row for each learner, and a column for each exercise."""
    totals = {"total": list(syllabus.titles), "total without optional": syllabus.required()}
    rows: list[list[str | int]] = [["learner", *syllabus.titles, *totals, "notes", "lms id"]]
    for one in everyone:
        passes = [int(one.status(id) == PASSED) for id in syllabus.titles]
        notes = tables.as_text(tables.printable("; ".join(one.notes))) if one.notes else ""
        sums = map(one.total, totals.values())
        rows.append([tables.as_text(one.learner), *passes, *sums, notes, one.lms_id])
    return rows


def feedback(marks: Marks, titles: dict[str, str], optional: set[str]) -> str:
    """A learner's verdicts on these exercises, as a letter to send back."""
    parts = [f"{marks.learner}: {marks.total(titles)} of {len(titles)} passed"]
    if (required := titles.keys() - optional) != titles.keys():
        parts[0] += f" ({marks.total(required)} of {len(required)} without the optional ones)"
    for id, title in titles.items():
        status, sentence = marks.verdicts.get(id, (NOT_STARTED, ""))
        label = " (optional)" if id in optional else ""
        parts.append(f"{id}: {title}{label}\n{HEADINGS[status]} {sentence}".strip())
    if marks.notes:
        parts.append(
            "\n".join(["Notes on your hand-in, which was run from the top:", *marks.notes])
        )
    return "\n\n".join(parts) + "\n"


def begun(everyone: list[Marks], titles: dict[str, str]) -> dict[str, str]:
    """The exercises of those lessons that anyone has begun."""
    ids = (id for one in everyone for id in titles if one.status(id) != NOT_STARTED)
    lessons = set(map(lesson_of, ids))
    return {id: title for id, title in titles.items() if lesson_of(id) in lessons}


def _surprises(marks: Marks, cells: list[Cell], syllabus: Syllabus) -> Iterator[str]:
    """Explain the marks that may not be what the learner or the teacher expects."""
    saved = [result for cell in cells for result in notebooks.saved_results(cell)]
    claimed = {str(result["exercise"]) for result in saved if result.get("status") == PASSED}
    unpassed = {id for id in claimed if marks.status(id) != PASSED}
    lessons = set(map(lesson_of, marks.verdicts))
    lost = {id for id in syllabus.titles if lesson_of(id) in lessons and id not in marks.verdicts}
    for sentence, ids in [
        ("no check, and no answer under the name that the task gives, was found for {}", lost),
        ("the saved check of {} says Passed, but the code as handed in does not pass", unpassed),
        ("the code showed or used the model solution of {}", marks.shown),
    ]:
        if marked := [id for id in syllabus.titles if id in ids]:
            yield sentence.format(", ".join(marked))


def _run(
    kernel: Kernel, cells: list[Cell], syllabus: Syllabus, seconds: float, marks: Marks
) -> list[str]:
    """Run a notebook, add its verdicts to `marks`, and say what went wrong."""
    kernel.start()
    deadline = time.monotonic() + NOTEBOOK_TIME * seconds
    said: list[str] = []
    errors = 0
    stopped: set[str] = set()  # answers that their own check cut short, with no harm to the cell
    answers = syllabus.answers(cells, kernel.exercises)
    for number, cell in enumerate(cells, start=1):
        if time.monotonic() > deadline:
            said.append(f"time ran out, so code cell {number} and the rest were not run")
            break
        trouble = _run_cell(kernel, cell, answers[number - 1], seconds)
        messages = kernel.messages()
        marks.shown.update(message for message in messages if isinstance(message, str))
        judged = [message for message in messages if isinstance(message, list)]
        verdicts = {id: (status, sentence) for id, status, sentence, _ in judged}
        stopped |= {id for id, *_, was_stopped in judged if was_stopped}
        own = notebooks.CHECK_CALL.findall(notebooks.source(cell))
        if trouble:
            unjudged = [id for id in own if id in kernel.exercises and id not in verdicts]
            verdicts |= dict.fromkeys(unjudged, (TRIED, f"Its cell failed: {trouble.sentence}"))
            is_an_error = not (trouble.is_fatal or trouble.is_too_slow)
            errors += is_an_error
            if not is_an_error or errors <= MAX_ERRORS:
                place = f"code cell {number} ({own[0]})" if own else f"code cell {number}"
                said.append(f"{place}: {trouble.sentence}")
        mended = {answer.exercise for answer in answers[number - 1] if answer.is_mended}
        for id, (status, sentence) in verdicts.items():
            marks.add(id, status, sentence)
            if status == PASSED and id in mended and id not in own:
                said.append(f"code cell {number} mends {id} below its check, and that counts")
    if errors > MAX_ERRORS:
        said.append(f"{errors - MAX_ERRORS} more cells had errors")
    if stopped:
        said.append(f"the check had to stop the answer to {', '.join(sorted(stopped))}")
    return said


def _run_cell(kernel: Kernel, cell: Cell, answers: list[Answer], seconds: float) -> Trouble | None:
    """Run a cell, and then have the answers judged that it did not hand to our `check`."""
    trouble = kernel.run(notebooks.source(cell), seconds)
    if not (trouble and trouble.is_fatal):
        # If a cell breaks before it sets a name, that name's old value is no answer.
        unsure = names_in(cell).defined if trouble else set()
        due = [
            (id, code, bool(file_name(code)) or (is_checked and code not in unsure))
            for id, code, is_checked, _ in answers
        ]
        trouble = kernel.call("after_cell", due, seconds=seconds) or trouble
    if trouble and trouble.is_fatal:
        kernel.call("after_cell", [], seconds=seconds)  # so that no name looks new afterwards
    return trouble


def _is_blank(cells: list[Cell], hand_in: HandIn, syllabus: Syllabus) -> bool:
    """A lesson that is as we handed it out, and uses no file of the learner's, need not be run."""
    words = set(re.findall(r"\w+", "\n".join(map(notebooks.source, cells))))
    modules = {name.stem for name in hand_in.files if name.suffix == ".py"}
    return all(map(syllabus.is_untouched, cells)) and not words & modules


def _files_not_judged(
    hand_in: HandIn, syllabus: Syllabus, marks: Marks
) -> dict[PurePosixPath, dict[str, str]]:
    """Each file that came without its notebook: its exercises, and the name that they want."""
    found: dict[PurePosixPath, dict[str, str]] = {}
    for id, wanted in syllabus.files().items():
        if id not in marks.verdicts and (name := hand_in.file_called(wanted)):
            found.setdefault(name, {})[id] = wanted
    return found


def _put_files_beside(
    folder: Path, cells: Iterable[Cell], hand_in: HandIn, syllabus: Syllabus
) -> None:
    """Give each file that is an answer its proper name and place again."""
    checked = (file_name(code) for cell in cells for _, code in checks(cell))
    for wanted in filter(None, {*checked, *map(file_name, syllabus.expressions.values())}):
        if not (folder / wanted).exists() and (name := hand_in.file_called(wanted)):
            shutil.copyfile(hand_in.files[name], folder / wanted)
