"""Driving a real JupyterLab in Chromium, for tests, benchmarks and screenshots."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from playwright.sync_api import Locator, expect, sync_playwright

from gridlib.paths import NOTEBOOKS

PATIENCE = 90  # seconds; only a failing test waits this long
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@dataclass
class Server:
    url: str
    token: str
    folder: Path
    command: list
    environment: dict
    process: subprocess.Popen | None = None
    within: str = ""  # the way from the server's root to `folder`

    def start(self):
        log = self.folder.parent / "server.log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command,
                env=os.environ | self.environment | {"JUPYTER_TOKEN": self.token},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

        def answers():
            assert self.process.poll() is None, log.read_text(encoding="utf-8")
            try:
                return self.api("status")
            except OSError:
                return None

        wait_until(answers, "JupyterLab to start")

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.process.kill()

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}/api/{path}", None, headers, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")


@contextmanager
def running_lab(home):
    """JupyterLab as `gridlib lab` starts it, with all its files and settings under `home`."""
    home = Path(home)
    places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    places += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    environment = {name: str(home / name.lower()) for name in places}
    environment["GRIDLIB_LESSONS"] = str(NOTEBOOKS)  # as they are now, not as last committed
    for plugin, settings in SETTINGS.items():
        path = home / "jupyterlab_settings_dir" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings), encoding="utf-8")
    port = free_port()
    folder = home / "course"
    command = [sys.executable, "-m", "gridlib", "lab", str(folder), "--no-browser"]
    command += ["--allow-root", f"--port={port}", "--ServerApp.port_retries=0"]
    command += ["--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"]
    server = Server(f"http://127.0.0.1:{port}", secrets.token_hex(16), folder, command, environment)
    try:
        server.start()
        yield server
    finally:
        server.stop()


@contextmanager
def browser_at(chromium):
    """A browser window 1280 pixels wide. Its tabs share a cache, so only the first loads slowly."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-sandbox"])
        window = browser.new_context(viewport={"width": 1280, "height": 900})
        window.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 1000)
        yield window
        browser.close()


class Notebook:
    """A notebook in a browser tab. `page` is the Playwright page."""

    def __init__(self, server, browser):
        self.server, self.page, self.path = server, browser.new_page(), None
        self.script_errors = []  # thrown by the boards' scripts, which are loaded from blobs
        self.page.on("pageerror", self._note_error)

    def _note_error(self, error):
        if "blob:" in (error.stack or ""):
            self.script_errors.append(error.stack)

    def run(self, *sources):
        """Make a notebook of these code cells, open it and run it."""
        self.create([nbformat.v4.new_code_cell(source) for source in sources])
        return self.run_all()

    def create(self, cells):
        """Make a notebook of nbformat cells, which nobody has trusted, and open it."""
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        name = f"test-{secrets.token_hex(4)}.ipynb"
        contents = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(contents, self.server.folder / name)
        return self.open(name)

    def open(self, name):
        """Open a notebook in the server's folder, and wait for its kernel."""
        self.path = self.server.folder / name
        workspace = f"{self.server.url}/lab/workspaces/{secrets.token_hex(4)}"
        name = f"{self.server.within}{name}"
        self.page.goto(f"{workspace}/tree/{name}?token={self.server.token}")
        self.page.wait_for_function(
            """name => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return panel?.context?.path === name && panel.context.isReady
                    && kernel?.connectionStatus === "connected" && kernel.status === "idle"
                    && !document.querySelector("#jupyterlab-splash");
            }""",
            arg=name,
            polling=100,
        )
        return self

    def command(self, name, **arguments):
        """Run a JupyterLab command and wait for it."""
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        errors = [out for cell in self.cells() for out in cell.get("outputs", []) if "ename" in out]
        assert not errors, "\n".join(errors[0]["traceback"])
        return self

    def cells(self):
        """The notebook's cells as the browser now holds them."""
        return self.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")

    def cell(self, index: int) -> Locator:
        return self.page.locator(f'.jp-Notebook .jp-Cell[data-windowed-list-index="{index}"]')

    def output(self, index):
        """A locator for the outputs of one cell."""
        return self.cell(index).locator(".jp-OutputArea").first

    def board(self, index=0):
        """A locator for a board, scrolled into view."""
        board = self.page.locator(".gl-board").nth(index)
        board.locator(".gl-message").first.wait_for(state="attached")
        board.scroll_into_view_if_needed()
        return board

    def value(self, expression):
        """The repr of a Python expression, evaluated in the notebook's kernel."""
        result = self.page.evaluate(
            """async expression => {
                const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
                const request = {code: "", silent: true, user_expressions: {it: expression}};
                return (await kernel.requestExecute(request).done).content.user_expressions.it;
            }""",
            f"type('Text', (), {{'__repr__': lambda _: repr(({expression}))}})()",
        )
        assert result["status"] == "ok", result
        return result["data"]["text/plain"]

    def wait_for(self, expression):
        """Wait until a Python expression is true in the kernel."""
        wait_until(lambda: self.value(f"bool({expression})") == "True", expression)

    def theme(self, name):
        """Switch to "Light" or "Dark". It lasts for later tabs too."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        expect(self.page.locator("body")).to_have_attribute(
            "data-jp-theme-name", f"JupyterLab {name}"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def save_and_reopen(self, restart=False):
        """Save, shut down the kernel (or restart the whole server), and open the file again."""

        def save():  # a board's picture may arrive during a save, and need another
            self.command("docmanager:save")
            return self.page.evaluate("!jupyterapp.shell.currentWidget.model.dirty")

        wait_until(save, "the notebook to be saved")
        if restart:
            self.page.goto("about:blank")
            self.server.stop()
            self.server.start()
        else:
            self._leave()
        return self.open(self.path.name)

    def wait_for_picture(self, words):
        """Wait until some board has sent a picture, for the saved notebook, with these words."""

        def is_sent():
            outputs = [out for cell in self.cells() for out in cell.get("outputs", [])]
            pictures = [out.get("metadata", {}).get("picture", {}) for out in outputs]
            return any(words in picture.get("text/plain", "") for picture in pictures)

        wait_until(is_sent, f"a picture with {words!r}")

    def stall_at_script(self, words, seconds=3):
        """Freeze the page once, just as a widget begins to load a script with these words in it."""
        self.page.evaluate(
            """([words, seconds]) => {
                const real = Blob;
                const construct = (_, [parts, options]) => {
                    if (String(parts).includes(words)) {
                        window.Blob = real;
                        for (const end = Date.now() + 1000 * seconds; Date.now() < end; );
                    }
                    return new real(parts, options);
                };
                window.Blob = new Proxy(real, { construct });
            }""",
            [words, seconds],
        )

    def _leave(self):
        self.page.goto("about:blank")
        for session in self.server.api("sessions"):
            self.server.api(f"sessions/{session['id']}", "DELETE")

    def close(self):
        self._leave()
        self.page.close()
