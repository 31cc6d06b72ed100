"""From a game's second pass to its winner, in a new Python in which nothing has been compiled.

The peer is GNU Go, asked for the dead stones of the same position. These are wall times, so run
it on a quiet machine. Usage: python start.py -m tools.benchmarks.count
"""

import multiprocessing
import os
import subprocess
import tempfile
import time
from pathlib import Path

from gridlib import bots, go
from gridlib.widgets import GoLab
from tools.programs import program

TARGET = 3  # seconds
SMALL = """
    . . . X O . . . .
    . O . X O . . . .
    . . . X O . . . .
    . . . X O . . . .
    . . . X . O . . .
    . . . . X O . . .
    . . . . X O . X .
    . . . . X O . . .
    . . . . X O . . .
"""


def positions() -> dict[str, go.Position]:
    return {
        "9x9, with two dead stones": go.Position.from_diagram(SMALL),
        "19x19, played to the end": go.famous_game("ear-reddening").replay().position,
    }


def count(name: str, is_compiling: bool) -> float:
    """Seconds until the lab names a winner. A hint that was just asked for starts the compiler."""
    lab = GoLab(positions()[name])
    if is_compiling:
        lab.controls.hint_button.click()
        time.sleep(2)
    lab.pass_turn()
    started = time.perf_counter()
    lab.pass_turn()
    lab.wait()
    seconds = time.perf_counter() - started
    assert "wins" in lab.controls.score.value and not bots.is_compiled()
    return seconds


def count_in_new_python(name: str, is_compiling: bool) -> float:
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            return pool.apply(count, (name, is_compiling))


def ask_gnugo(position: go.Position) -> float:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "end.sgf")
        file.write_text(go.to_sgf(go.Game.from_position(position)), encoding="utf-8")
        command = [program("gnugo"), "--mode", "gtp", "--infile", str(file)]
        started = time.perf_counter()
        reply = subprocess.check_output(command, input="final_status_list dead\n", text=True)
    assert reply.startswith("=")
    return time.perf_counter() - started


def main() -> None:
    print("| Position | Seconds | While the strong bot compiles | GNU Go | Ratio |")
    print("|---|--:|--:|--:|--:|")
    for name, position in positions().items():
        ours, busy = (count_in_new_python(name, is_compiling) for is_compiling in (False, True))
        peer = ask_gnugo(position)
        print(f"| {name} | {ours:.2f} | {busy:.2f} | {peer:.2f} | {ours / peer:.2f} |", flush=True)
    print(f"\nTarget: under {TARGET} seconds.")


if __name__ == "__main__":
    main()
