"""The commands `mark` and `tournament`: what they say, and the files that they write."""

import re
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from gridlib.course import hand_ins, kernels, knockout, marking, syllabus, tables
from gridlib.course.hand_ins import HandIn
from gridlib.exercises import catalog
from gridlib.storage import check_folder, unused_name, write_safely

NO_SANDBOX = (
    "This runs the code in {} as you, and is no sandbox: that code can reach whatever your account "
    "can. Use an account or a container that holds nothing else. Ctrl+C stops it."
)


def mark(
    source: Path,
    only: Sequence[str],
    output: Path,
    feedback: Path | None,
    exercises: Path | None,
    seconds: float,
    jobs: int | None,
    per_file: bool,
) -> None:
    """Mark the hand-ins in `source`. The options are those of `gridlib mark`."""
    _check_can_write(output)
    if feedback:
        _check_can_write(feedback, is_a_folder=True)
    notes: list[str] = []
    with hand_ins.find(source, notes, per_file) as found:
        added = _teachers_files(exercises, source, found, notes)
        course = syllabus.read(added, only)
        _warn(found, notes)
        with kernels.pool(jobs, added) as pool:
            work = partial(marking.mark, syllabus=course, pool=pool, seconds=seconds)
            everyone = pool.map(work, found, "Marking")
    titles = course.titles if only else marking.begun(everyone, course.titles)
    rows = [
        [one.learner, f"{one.total(titles)} of {len(titles)}", "; ".join(one.notes)]
        for one in everyone
    ]
    print(tables.align([["learner", "passed", "notes"], *rows]))
    if not titles:
        print("The totals count only the lessons that someone has begun, and nobody has begun one.")
    if optional := [id for id in titles if id in course.optional]:
        print(f"These are optional, and the CSV has a total without them: {', '.join(optional)}.")
    if unknown := sorted(set().union(*(one.unknown for one in everyone))):
        print(
            tables.printable(f"Not marked, since you have no such exercise: {', '.join(unknown)}."),
            "If they are your own, name their folder with --exercises.",
        )
    if feedback:
        _make_empty(feedback)  # first, since the CSV may go into it
    tables.save_csv(output, marking.as_rows(everyone, course))
    if feedback:
        for one in everyone:
            name = re.sub(r"[^\w() -]", "_", one.learner)[:60]
            letter = marking.feedback(one, titles, course.optional).encode(errors="replace")
            file = feedback / f"{name}.txt"
            write_safely(unused_name(file, "other") if file.exists() else file, letter)
        print(f"Saved each learner's verdicts in {feedback}")


def tournament(
    source: Path, output: Path, minutes: float, jobs: int | None, per_file: bool
) -> None:
    """Hold the tournament among the hand-ins in `source`, as `gridlib tournament` does."""
    _check_can_write(output, is_a_folder=True)
    notes: list[str] = []
    report: list[str] = []

    def announce(heading: str, lines: list[str]) -> None:
        report.append("\n  ".join(map(tables.printable, [heading, *lines])))
        print(report[-1], flush=True)

    with kernels.pool(jobs) as pool, hand_ins.find(source, notes, per_file) as found:
        timetable = knockout.Timetable(minutes, pool.jobs)
        course = syllabus.read([], only=[knockout.EXERCISE])
        _warn(found, notes)
        entrants = [knockout.enter(hand_in, course) for hand_in in found]
        seeds = knockout.trials(entrants, pool, timetable)
        if left_out := [f"{one.name}: {one.fault}" for one in entrants if one.fault]:
            announce("Not in the draw", left_out)
        if len(seeds) < 2:
            raise ValueError(f"a tournament needs two bots that can play, and found {len(seeds)}")
        for number, (name, matches) in enumerate(knockout.rounds(seeds, pool, timetable)):
            byes = [] if number else seeds[: -2 * len(matches)]  # only the first round has any
            announce(name, [*map(str, matches), *(f"{one.name} had a bye" for one in byes)])
    (final,) = matches
    announce(f"The winner is {final.winner.name}.", [])
    _make_empty(output)
    write_safely(output / "results.txt", ("\n\n".join(report) + "\n").encode(errors="replace"))
    print(f"Saved {output / 'results.txt'}. To replay the final, run these lines in a notebook:\n")
    print("from gridlib.widgets import RecordViewer")
    for number, played in enumerate(final.games, start=1):
        file = output / f"final-{number}.sgf"
        write_safely(file, knockout.as_sgf(played).encode(errors="replace"))
        print(f"display(RecordViewer({file.as_posix()!r}))")


def _teachers_files(
    folder: Path | None, source: Path, found: list[HandIn], notes: list[str]
) -> list[Path]:
    """The teacher's own exercises: those in `folder`, or else in ./exercises."""
    if folder:
        folder = (folder / "exercises" if (folder / "exercises").is_dir() else folder).resolve()
        if folder.name != "exercises" or not any(folder.glob("*.py")):
            raise ValueError(f"{folder} is not a folder named exercises, with Python files in it")
        return catalog.added_files(folder.parent)
    files = catalog.added_files(Path.cwd())
    handed_in = {path for one in found for path in one.files.values()}
    if any(file.resolve() in handed_in for file in files) or (
        files and source.resolve() in Path.cwd().resolve().parents
    ):
        notes.append("./exercises is part of a hand-in, so it is not used. See --exercises.")
        return []
    return files


def _warn(found: list[HandIn], notes: list[str]) -> None:
    count = "1 hand-in" if len(found) == 1 else f"{len(found)} hand-ins"
    for line in [*notes, NO_SANDBOX.format(count)]:
        print(tables.printable(line), file=sys.stderr, flush=True)


def _check_can_write(path: Path, is_a_folder: bool = False) -> None:
    """Find out now, and not after all the work."""
    check_folder(path if is_a_folder else path.parent)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
        if path.exists() and not is_a_folder:
            path.open("r+b").close()  # a spreadsheet may have it locked
    except OSError as error:
        raise ValueError(f"{path} cannot be written: {error.strerror}") from None
    if is_a_folder:
        suffixes = {file.suffix for file in path.glob("[!.]*")}
        if suffixes - {".txt", ".sgf", ".csv"} or path.resolve() == Path.cwd().resolve():
            raise ValueError(f"{path} is in use for other things; name a new folder")


def _make_empty(folder: Path) -> None:
    """Earlier results may hold a teacher's own comments, so they are kept beside the new."""
    if any(folder.glob("*")):
        print(f"The earlier {folder.name} is now {folder.rename(unused_name(folder, 'old'))}")
    folder.mkdir(exist_ok=True)
