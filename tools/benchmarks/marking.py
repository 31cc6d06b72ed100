"""`gridlib mark` on a class's lesson 09, beside running the notebooks one by one.

    python start.py -m tools.benchmarks.marking [HAND_INS ...]

The sizes default to 60 and 300. `jupyter execute` runs the first class only. A third of the
learners have every answer right, a third have one wrong, and a third stopped half way.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tools import classes

WRONG = "def capturing_moves(position, color):\n    return set()"


def make_class(folder: Path, size: int) -> list[int]:
    """Write the hand-ins, and give the total that each should get."""
    right = classes.model_answers("09")
    half = dict(list(right.items())[: len(right) // 2])
    kinds = [(right, len(right)), (right | {"09-capturing-moves": WRONG}, len(right) - 1)]
    kinds.append((half, len(half)))
    for number in range(size):
        classes.hand_in(folder / f"learner-{number:03}", "09", kinds[number % 3][0])
    return [kinds[number % 3][1] for number in range(size)]


def seconds(folder: Path, *commands: list[str]) -> float:
    """The time for `python -m` to run each command in turn, with this Python as the kernel."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    started = time.perf_counter()
    for command in commands:
        subprocess.run(
            [sys.executable, "-m", *command],
            cwd=folder,
            env=os.environ | {"PATH": path},
            capture_output=True,
            check=True,
        )
    return time.perf_counter() - started


def main(sizes: list[int]) -> None:
    print("| Command | Hand-ins | Seconds | Ratio |\n|---|--:|--:|--:|")
    peer = 0.0
    for size in sizes:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            totals = make_class(folder / "class", size)
            ours = seconds(folder, ["gridlib", "mark", "class", "--only", "09"])
            with (folder / "marks.csv").open(encoding="utf-8-sig") as file:
                assert [int(row["total"]) for row in csv.DictReader(file)] == totals
            if not peer:
                paths = sorted(folder.glob("class/*/*.ipynb"))
                peer = seconds(folder, *(["jupyter", "execute", str(path)] for path in paths))
                print(f"| `jupyter execute`, one by one | {size} | {peer:.0f} | 1.00 |")
            print(f"| `gridlib mark` | {size} | {ours:.0f} | {ours / peer:.2f} |", flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [60, 300])
