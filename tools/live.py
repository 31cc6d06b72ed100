"""Try the browser edition in Chromium, served under a sub-path, with every other host blocked.

python start.py -m tools.live PYODIDE [PART ...] [--only 00 go-lab]

timings    the kernel's start against a bare JupyterLite's, and the Life board's frame rate against
           JupyterLab's. It needs an idle machine
notebooks  each lesson is run
work       a learner answers, plays, reloads and downloads
programs   a learner writes the files of lessons 17 and 18 in the editor
updates    a learner returns after the site has been published again

The exit status is 1 if anything falls short.
"""

import argparse
import json
import re
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from playwright.sync_api import Browser, expect

from gridlib.course import live, site
from gridlib.course.lessons import clean_lessons
from gridlib.course.notebooks import dump, parse, saved_results, source
from gridlib.course.progress import read_folder
from gridlib.verdicts import PASSED
from tools.benchmarks.life_board import BOARDS, COUNT_FRAMES, SECONDS, SETUP, check
from tools.browser.jupyterlab import Notebook, running_lab
from tools.browser.jupyterlite import Files, LiteNotebook, new_visitor, offline_browser, serving
from tools.classes import with_solution

ROUNDS = 3
MAX_START_RATIO, MIN_FRAME_RATIO = 1.3, 0.8
COURSE, BARE = "school/course", "bare"


class Trial(NamedTuple):
    browser: Browser
    folder: Path  # what the host serves
    host: str
    pyodide: Path
    names: list[str]  # of the notebooks to run

    @property
    def address(self) -> str:
        return f"{self.host}/{COURSE}/live"


def lesson_name(number: str) -> str:
    return next(name for name in clean_lessons() if name.startswith(number))


def build_bare(folder: Path, pyodide: Path) -> None:
    """JupyterLite as it comes, with the same Pyodide and an empty notebook."""
    kernel = {"name": "python", "display_name": "Python", "language": "python"}
    empty = nbformat.writes(nbformat.v4.new_notebook(metadata={"kernelspec": kernel})).encode()
    with tempfile.TemporaryDirectory() as work:
        shutil.copytree(pyodide, Path(work, "static/pyodide"))
        settings = '{"jupyter-config-data": {"exposeAppInBrowser": true}}'
        Path(work, "jupyter-lite.json").write_text(settings, encoding="utf-8")
        shutil.move(
            live.build_jupyterlite(Path(work), {"empty.ipynb": empty}, [live.KERNEL]), folder
        )


def seconds_to_kernel(browser: Browser, address: str, name: str) -> float:
    with new_visitor(browser) as window:
        notebook, start = LiteNotebook(address, window), time.monotonic()
        notebook.open(name)
        return time.monotonic() - start


def frame_rate(notebook: Notebook) -> float:
    board = notebook.run(SETUP, f"player = {BOARDS['Life board, plane, kept']}\nplayer").board()
    rates = []
    for _ in range(ROUNDS):
        board.get_by_role("button", name="Reset").click()
        expect(board.locator(".gl-generation")).to_have_text("0")
        board.get_by_role("button", name="Play").click()
        rates.append(board.locator(".gl-generation").evaluate(COUNT_FRAMES, SECONDS))
        board.get_by_role("button", name="Pause").click()
        expect(board.get_by_role("button", name="Play")).to_be_visible()
    check(notebook, None)
    return statistics.median(rates)


def timings(trial: Trial) -> bool:
    browser = trial.browser
    build_bare(trial.folder / BARE, trial.pyodide)
    visits = [(trial.address, lesson_name("01")), (f"{trial.host}/{BARE}", "empty.ipynb")]
    rounds = [[seconds_to_kernel(browser, *visit) for visit in visits] for _ in range(ROUNDS)]
    ours, bare = map(statistics.median, zip(*rounds))
    with new_visitor(browser) as window:
        frames = frame_rate(LiteNotebook(trial.address, window))
    with tempfile.TemporaryDirectory() as home, running_lab(home) as server:  # noqa: SIM117
        with new_visitor(browser) as window:
            native = frame_rate(Notebook(server, window))
    print(f"| Median of {ROUNDS} | The course | Peer | Ratio | Target |\n|---|--:|--:|--:|--:|")
    for what, mine, peer, target in [
        ("Seconds to a kernel, against bare JupyterLite", ours, bare, MAX_START_RATIO),
        ("Life frames a second, against JupyterLab", frames, native, MIN_FRAME_RATIO),
    ]:
        print(f"| {what} | {mine:.1f} | {peer:.1f} | {mine / peer:.2f} | {target} |", flush=True)
    return ours / bare <= MAX_START_RATIO and frames / native >= MIN_FRAME_RATIO


def notebooks(trial: Trial) -> bool:
    print("| First visit to | MB | Kernel (s) | Run All (s) | Faults |\n|---|--:|--:|--:|---|")
    is_sound = True
    for name in trial.names:
        with new_visitor(trial.browser) as window:
            notebook = LiteNotebook(trial.address, window)
            Files.sent, start = 0, time.monotonic()
            notebook.open(name)
            ready = time.monotonic()
            notebook.command("notebook:run-all-cells")
            times = f"{ready - start:.0f} | {time.monotonic() - ready:.0f}"
            faults = [*faults_in(notebook.cells()), *notebook.script_errors]
        print(f"| {name} | {Files.sent / 1e6:.0f} | {times} | {'; '.join(faults)} |", flush=True)
        is_sound &= not faults
    return is_sound


def faults_in(cells: list[dict[str, Any]]) -> Iterator[str]:
    for number, cell in enumerate(cells, 1):
        for output in cell.get("outputs", []):
            if "ename" in output or output.get("name") == "stderr":
                text = output.get("evalue") or "".join(output.get("text", ""))
                yield f"cell {number}: {output.get('ename', '')} {text[:200]!r}"


WORK = [
    "from gridlib.exercises import check\nfrom gridlib.widgets import GoBoard, LifeBoard",
    'check("00-first-check", ...)',
    'life = LifeBoard("glider", keep="mine")\nlife',
    'board = GoBoard(9, keep="mine")\nboard',
]


def work(trial: Trial) -> bool:
    with new_visitor(trial.browser) as window:
        notebook = LiteNotebook(trial.address, window).run(*WORK)
        page = notebook.page
        notebook.board(0).get_by_role("button", name="Step").click()
        expect(notebook.board(0).locator(".gl-generation")).to_have_text("1")
        notebook.board(1).locator(".go-wood").click()
        expect(notebook.board(1).locator(".go-turn")).to_contain_text("White")
        notebook.command("docmanager:toggle-autosave")  # a check must be saved without it
        page.locator(".jp-Notebook .cm-content").nth(1).fill('check("00-first-check", 8)')
        notebook.command("notebook:run-cell")
        expect(notebook.output(1)).to_contain_text("Passed")
        page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")

        page.reload()
        notebook.wait_for_kernel()
        expect(notebook.output(1)).to_contain_text("Passed")
        for cell in 2, 3:
            expect(notebook.output(cell).locator("img")).to_have_count(1)
            expect(notebook.output(cell)).to_contain_text("To carry on")
        notebook.run_all()
        assert notebook.value("life.generation, len(board.game.moves)") == "(1, 1)"

        download = notebook.download()
        (result,) = saved_results(parse(download.read("mine.ipynb"))["cells"][1])
        assert result["status"] == PASSED
        assert len([name for name in download.namelist() if name.startswith("kept/")]) == 2
    print("An answer and two boards survived a reload, and came in the download.", flush=True)
    return True


def programs(trial: Trial) -> bool:
    files: dict[str, str] = {}
    checked = []
    with new_visitor(trial.browser) as window:
        notebook = LiteNotebook(trial.address, window)
        for name in lesson_name("17"), lesson_name("18"):
            notebook.open(name).run_all()
            for cell in notebook.cells():
                if call := re.fullmatch(r'check\("([\w-]+)", "(\w+\.py)"\)', source(cell)):
                    files[call[2]] = with_solution(files.get(call[2], ""), call[1])
                    notebook.edit_file(call[2], files[call[2]])
                    verdict = notebook.run_cell(call[0]).inner_text()
                    assert "Passed" in verdict, f"{call[1]}: {verdict}"
                    checked.append(call[1])
            notebook.run_all()
            assert not list(faults_in(notebook.cells()))
            notebook.command("docmanager:save")
        assert "Saved" in notebook.value("get_ipython().run_line_magic('run', 'my_life.py')")
        notebook.edit_file("new_module.py", "ANSWER = 42")
        assert notebook.value("__import__('new_module').ANSWER") == "42"
        download = notebook.download()
        assert {name: download.read(name).decode() for name in files} == files
        assert download.read("my_life.gif").startswith(b"GIF8")
        download.extractall(trial.folder / "download")
    (learner,) = read_folder(trial.folder / "download")[0].values()
    assert [id for id in checked if learner.status(id) != PASSED] == []
    print(f"{', '.join(files)} passed every stage, and came in the download.", flush=True)
    return True


def updates(trial: Trial) -> bool:
    name, answer = lesson_name("01"), "def shift(cells, dx, dy):\n    return cells"
    lesson = parse(clean_lessons()[name])

    def publish(title: str) -> None:
        lesson["cells"][0]["source"] = f"# {title}"
        live.build(trial.folder / "again", {name: dump(lesson)}, trial.pyodide)

    with new_visitor(trial.browser) as window:
        publish("The first edition")
        notebook = LiteNotebook(f"{trial.host}/again", window).open(name)
        page, notes = notebook.page, notebook.page.locator("#gridlib-updates")
        notebook.run_cell("import check")
        notebook.run_cell('check("01-shift"', f'{answer}\ncheck("01-shift", shift)')
        page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")
        for title, backup in ("The second edition", "-old"), ("The third edition", "-old-2"):
            earlier = [source(cell) for cell in notebook.cells()]
            publish(title)
            notebook.open(name)
            backup = f"before-update/{Path(name).stem}{backup}.ipynb"
            expect(notes).to_contain_text(f"1 in place, 0 at the end (backup: {backup})")
            assert [source(cell) for cell in notebook.cells()] == [f"# {title}", *earlier[1:]]
            saved = json.loads(notebook.download().read(backup))
            assert [source(cell) for cell in saved["cells"]] == earlier
        notebook.open(name)
        assert notes.count() == 0
    print("Two new editions came in around an answer, each with a backup.", flush=True)
    return True


def main() -> None:
    parts = {part.__name__: part for part in (timings, notebooks, work, programs, updates)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("pyodide", type=Path, help="an unpacked Pyodide distribution")
    parser.add_argument("parts", nargs="*", help=f"{', '.join(parts)}; all by default")
    parser.add_argument("--only", nargs="+", default=[""], help="how the notebooks' names begin")
    options = parser.parse_args()
    chosen = options.parts or list(parts)
    names = [name for name in clean_lessons() if name.startswith(tuple(options.only))]
    if not names or set(chosen) - set(parts):
        parser.error("there is no such part or notebook")
    with tempfile.TemporaryDirectory() as folder:
        site.build(Path(folder, COURSE), live=True, pyodide=options.pyodide)
        with serving(folder) as host, offline_browser() as browser:
            trial = Trial(browser, Path(folder), host, options.pyodide, names)
            results = [parts[name](trial) for name in chosen]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
