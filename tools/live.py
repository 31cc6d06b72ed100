"""Try the browser edition in Chromium, served under a sub-path, with every other host blocked.

python -m tools.live PYODIDE [timings] [notebooks] [work] [--only 00 go-lab]

`timings` compares the kernel's start with a bare JupyterLite's, and the Life board's frame rate
with JupyterLab's; it needs an idle machine. `notebooks` runs each lesson. `work` does what a
learner does: answers, plays, reloads and downloads. The exit status is 1 if anything falls short.
"""

import argparse
import re
import shutil
import statistics
import sys
import tempfile
import threading
import time
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

from gridlib.course import live, site
from gridlib.course.lessons import clean_lessons
from gridlib.course.progress import read_folder
from gridlib.verdicts import PASSED
from tools.benchmarks.life_board import BOARDS, COUNT_FRAMES, SECONDS, SETUP, check
from tools.browser.jupyterlab import Notebook, running_lab
from tools.programs import program

PATIENCE = 600  # seconds
ROUNDS = 3
MAX_START_RATIO, MIN_FRAME_RATIO = 1.3, 0.8
COURSE, BARE = "school/course", "bare"
FIRST = "01-"  # the lesson whose first visit is timed
ONLY_LOOPBACK = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Files(SimpleHTTPRequestHandler):
    """A plain static host that counts the bytes it sends."""

    sent = 0

    def copyfile(self, source, outputfile):
        data = source.read()
        Files.sent += len(data)
        outputfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def offline_browser():
    with sync_playwright() as playwright:
        arguments = ["--no-sandbox", *ONLY_LOOPBACK]
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=arguments)
        expect.set_options(timeout=PATIENCE * 1000)
        yield browser
        browser.close()


@contextmanager
def new_visitor(browser):
    """A window with an empty cache and no saved work. It must ask nothing of another host."""
    asked = []
    with browser.new_context(viewport={"width": 1024, "height": 900}) as window:
        window.set_default_timeout(PATIENCE * 1000)
        window.on("request", lambda request: asked.append(request.url))
        yield window
    elsewhere = [url for url in asked if re.match(r"https?://(?!127\.0\.0\.1:)", url)]
    assert not elsewhere, f"fetched from another host: {elsewhere}"


class LiteNotebook(Notebook):
    """A notebook in a JupyterLite, whose address takes the place of a server."""

    def open(self, name):
        self.page.goto(f"{self.server}/lab/index.html?path={name}")
        return self.wait_for_kernel()

    def wait_for_kernel(self):
        panel = "window.jupyterapp?.shell.currentWidget"
        self.page.wait_for_function(f"{panel}?.sessionContext?.session?.kernel", polling=50)
        self.page.evaluate(
            f"async () => {{ await {panel}.sessionContext.session.kernel"
            ".requestExecute({code: '1', silent: true}).done; }"
        )
        return self

    def create(self, cells):
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        content = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        self.page.goto(f"{self.server}/lab/index.html")
        self.page.wait_for_function("window.jupyterapp")
        self.page.evaluate(
            """async content => {
                await jupyterapp.restored;
                const model = {type: "notebook", format: "json", content};
                await jupyterapp.serviceManager.contents.save("mine.ipynb", model);
            }""",
            content,
        )
        return self.open("mine.ipynb")

    def value(self, expression):
        """The Pyodide kernel ignores `user_expressions`, so the value is printed."""
        return self.page.evaluate(
            """async code => {
                const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
                const [request, texts] = [kernel.requestExecute({code}), []];
                request.onIOPub = ({content}) => texts.push(content.text ?? content.evalue ?? "");
                await request.done;
                return texts.join("");
            }""",
            f"print(repr(({expression})), end='')",
        )


def build_bare(folder, pyodide):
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


def seconds_to_kernel(browser, address, name):
    with new_visitor(browser) as window:
        notebook, start = LiteNotebook(address, window), time.monotonic()
        notebook.open(name)
        return time.monotonic() - start


def frame_rate(notebook):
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


def timings(browser, host, names):
    first = next(name for name in clean_lessons() if name.startswith(FIRST))
    visits = [(f"{host}/{COURSE}/live", first), (f"{host}/{BARE}", "empty.ipynb")]
    rounds = [[seconds_to_kernel(browser, *visit) for visit in visits] for _ in range(ROUNDS)]
    ours, bare = map(statistics.median, zip(*rounds))
    with new_visitor(browser) as window:
        frames = frame_rate(LiteNotebook(f"{host}/{COURSE}/live", window))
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


def notebooks(browser, host, names):
    print("| First visit to | MB | Kernel (s) | Run All (s) | Faults |\n|---|--:|--:|--:|---|")
    is_sound = True
    for name in names:
        with new_visitor(browser) as window:
            notebook = LiteNotebook(f"{host}/{COURSE}/live", window)
            Files.sent, start = 0, time.monotonic()
            notebook.open(name)
            ready = time.monotonic()
            notebook.command("notebook:run-all-cells")
            times = f"{ready - start:.0f} | {time.monotonic() - ready:.0f}"
            faults = [*faults_in(notebook.cells()), *notebook.script_errors]
        print(f"| {name} | {Files.sent / 1e6:.0f} | {times} | {'; '.join(faults)} |", flush=True)
        is_sound &= not faults
    return is_sound


def faults_in(cells):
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


def work(browser, host, names):
    with new_visitor(browser) as window:
        notebook = LiteNotebook(f"{host}/{COURSE}/live", window).run(*WORK)
        page = notebook.page
        notebook.board(0).get_by_role("button", name="Step").click()
        expect(notebook.board(0).locator(".gl-generation")).to_have_text("1")
        notebook.board(1).locator(".go-wood").click()
        expect(notebook.board(1).locator(".go-turn")).to_contain_text("White")
        page.locator(".jp-Notebook .cm-content").nth(1).fill('check("00-first-check", 8)')
        notebook.command("notebook:run-cell")
        expect(notebook.output(1)).to_contain_text("Passed")
        page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")  # by autosave

        page.reload()
        notebook.wait_for_kernel()
        expect(notebook.output(1)).to_contain_text("Passed")
        for cell in 2, 3:
            expect(notebook.output(cell).locator("img")).to_have_count(1)
            expect(notebook.output(cell)).to_contain_text("To carry on")
        notebook.run_all()
        assert notebook.value("life.generation, len(board.game.moves)") == "(1, 1)"

        with page.expect_download() as download, tempfile.TemporaryDirectory() as folder:
            page.get_by_role("button", name="Download my work").click()
            zipfile.ZipFile(download.value.path()).extractall(folder)
            learners, notes = read_folder(Path(folder))
            (learner,) = learners.values()
            assert learner.status("00-first-check") == PASSED and not notes, notes
            assert len(list(Path(folder).glob("kept/*.json"))) == 2
    print("An answer and two boards survived a reload, and came in the download.", flush=True)
    return True


def main():
    parts = {part.__name__: part for part in (timings, notebooks, work)}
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
        if "timings" in chosen:
            build_bare(Path(folder, BARE), options.pyodide)
        with serving(folder) as host, offline_browser() as browser:
            results = [parts[name](browser, host, names) for name in chosen]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
