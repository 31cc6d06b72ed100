"""How long a wrong answer's verdict takes, beside release 1.1.0 in the same run.

    python start.py -m tools.benchmarks.verdicts [LESSON ...]

The answers are the wrong ones in tests/exercises/beginners.txt. Each release runs its own lesson in
a kernel of its own, and the two take turns at each answer. A time is that of the whole cell, its
picture included. 1.1.0 is taken from git, so this needs a clone.
"""

import io
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError

from gridlib.exercises.catalog import all_exercises
from gridlib.exercises.kinds import Write
from tests.exercises.pretend import CHECK, Attempt, read_attempts
from tools.running import ROOT, Kernel, fresh_kernel, read

RELEASE_1_1_0 = "da9c79e8a3c4adc04ee565fccad0645d0461bf01"
LESSONS = ["00", "01", "02", "07", "08", "09"]


@contextmanager
def lesson_in(release: Path, number: str) -> Iterator[tuple[Kernel, dict[str, str]]]:
    """A kernel that has run a release's lesson, and the line that checks each exercise."""
    notebook = read(next((release / "notebooks").glob(f"{number}-*.ipynb")))
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    checks = {line[1]: line[0] for cell in code for line in CHECK.finditer(cell.source)}
    first = f"import sys; sys.path.insert(0, {str(release)!r})\n"
    first += f"import gridlib; assert gridlib.__file__.startswith({str(release)!r})"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(first))
    with fresh_kernel(notebook) as kernel:
        yield kernel, checks


def seconds(kernel: Kernel, check: str, attempt: Attempt) -> float | None:
    """The time for the verdict on an answer, or None if the answer was not refused."""
    exercises = all_exercises().values()
    stages = [one for one in exercises if isinstance(one, Write) and one.id[:2] == check[7:9]]
    *earlier, last = attempt.code.split("# %%\n")
    for cell in [*(stage.solution_text for stage in stages), *earlier]:
        kernel.run(cell)
    started = time.perf_counter()
    try:
        outputs = kernel.run(f"{last}\n{check}")
    except CellExecutionError:  # 1.1.0 gives no verdict on a list that holds itself
        return None
    taken = time.perf_counter() - started
    return taken if outputs[-1].metadata["gridlib"]["status"] == "tried" else None


def pairs_of_times(old: Path, number: str) -> Iterator[tuple[float, float]]:
    """1.1.0's time and today's, for each answer of a lesson that both refuse."""
    attempts = read_attempts(ROOT / "tests" / "exercises" / "beginners.txt")
    with lesson_in(old, number) as then, lesson_in(ROOT, number) as now:
        for attempt in attempts:
            name = attempt.exercise
            if attempt.expected != "passed" and name in then[1] and name in now[1]:
                before, after = (seconds(kernel, at[name], attempt) for kernel, at in (then, now))
                if before and after:
                    yield before, after


def main(lessons: list[str]) -> None:
    packed = subprocess.check_output(["git", "archive", "--format=zip", RELEASE_1_1_0], cwd=ROOT)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as old:
        zipfile.ZipFile(io.BytesIO(packed)).extractall(old)
        pairs = [pair for number in lessons for pair in pairs_of_times(Path(old), number)]
    peer = statistics.median(before for before, _ in pairs)
    print("| Release | Wrong answers | Median | Nine in ten within | Ratio of medians |")
    print("|---|--:|--:|--:|--:|")
    for name, times in zip(["1.1.0", "This one"], zip(*pairs)):
        median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
        print(f"| {name} | {len(times)} | {median:.2f} s | {slow:.2f} s | {median / peer:.2f} |")


if __name__ == "__main__":
    main(sys.argv[1:] or LESSONS)
