"""The memory that a kernel gains when a board's cell is run again and again in JupyterLab.

The peer is a box of forty plain ipywidgets buttons, which ipywidgets never frees.
Usage: python start.py -m tools.benchmarks.reruns [RUNS]
"""

import sys
import tempfile

from tools.browser.jupyterlab import Notebook, browser_at, running_lab
from tools.programs import program

TARGET = 30  # megabytes, for 200 runs
SETUP = """
import ipywidgets, psutil
from gridlib import life
from gridlib.widgets import GoBoard, GoLab, LifeBoard, LifeLab, watch

def play(board, generations):
    step = board.children[0].children[0].children[1]
    for _ in range(generations):
        step.click()
    return board
"""
PEER = "ipywidgets.VBox([ipywidgets.Button() for _ in range(40)])"
CELLS = [
    "LifeBoard('glider')",
    "LifeLab('gosper-gun', keep='reruns')",
    "GoBoard(9)",
    "GoLab(9, keep='reruns')",
    "watch(life.step, life.pattern('glider').cells)",
]
PLAYED = "play(LifeBoard(life.soup(64, 64, seed=1)), 600)"


def megabytes(notebook: Notebook) -> float:
    return int(notebook.value("psutil.Process().memory_info().rss")) / 1e6


def growth(notebook: Notebook, source: str, runs: int) -> float:
    """The megabytes that the runs add, after a first one has loaded all the code."""
    notebook.run(SETUP, source)
    before = megabytes(notebook)
    for _ in range(runs):
        notebook.command("notebook:run-cell")
    if source != PEER:
        assert notebook.page.locator(".gl-board").count() == 1
    return megabytes(notebook) - before


def main(runs: int) -> None:
    trials = [(source, runs) for source in [PEER, *CELLS]] + [(PLAYED, 5)]
    with (
        tempfile.TemporaryDirectory() as home,
        running_lab(home) as server,
        browser_at(program("chromium")) as browser,
    ):
        print("| Cell | Runs | Megabytes added | Against plain buttons |\n|---|--:|--:|--:|")
        peer = 0.0
        for source, count in trials:
            notebook = Notebook(server, browser)
            added = growth(notebook, source, count)
            notebook.close()
            peer = peer or added
            ratio = f"{added / peer:.2f}x" if count == runs else ""
            print(f"| `{source}` | {count} | {added:.1f} | {ratio} |", flush=True)
    print(f"\nTarget: under {TARGET} MB for 200 runs.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
