"""Try the teaching guide's JupyterHub settings with two learners, and measure their memory.

    python start.py -m tools.hub BIN

BIN is the folder of programs of an environment that has the course and jupyterhub installed.
configurable-http-proxy must be on the path. Everything listens on loopback. It runs on Linux.
"""

import os
import re
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import BrowserContext, expect

from tools.browser.go_mouse import Wood
from tools.browser.jupyterlab import Notebook, Server, browser_at, free_port, wait_until
from tools.programs import program
from tools.running import ROOT

LEARNERS = {"desk-1": "01", "desk-2": "14"}  # and the lesson that each runs
# A trial needs no accounts: anyone with the password logs in, and gets a folder for a home.
TRIAL = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = "{password}"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{homes}/{{username}}"
c.Spawner.args = ["--allow-root", "--LabApp.expose_app_in_browser=True"]
c.Spawner.http_timeout = c.Spawner.start_timeout = 180
"""


@contextmanager
def running_hub(
    folder: Path, programs: Path, password: str
) -> Iterator[tuple[str, subprocess.Popen]]:
    guide = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    (settings,) = re.findall(r"```python\n(c\.Spawner.*?)```", guide, re.DOTALL)
    ports = [free_port() for _ in range(3)]
    trial = TRIAL.format(ports=ports, password=password, homes=folder / "home")
    (folder / "jupyterhub_config.py").write_text(settings + trial, encoding="utf-8")
    environment = os.environ | {"PATH": f"{programs}:{os.environ['PATH']}"}
    with (folder / "hub.log").open("wb") as log:
        hub = subprocess.Popen(
            [programs / "jupyterhub"], cwd=folder, env=environment, stdout=log, stderr=log
        )
    try:
        wait_until(lambda: b"now running" in (folder / "hub.log").read_bytes(), "the Hub to start")
        yield f"http://127.0.0.1:{ports[0]}", hub
    finally:
        hub.terminate()
        hub.wait(60)


def log_in(browser: BrowserContext, url: str, name: str, password: str, home: Path) -> Notebook:
    browser.clear_cookies()
    server = Server(f"{url}/user/{name}", "", home / "course", [], {}, within="course/")
    notebook = Notebook(server, browser)
    notebook.page.goto(f"{url}/hub/login")
    notebook.page.fill("#username_input", name)
    notebook.page.fill("#password_input", password)
    notebook.page.click("#login_submit")
    expect(notebook.page.locator(".jp-Notebook h1").first).to_contain_text("Start here")
    return notebook


def megabytes(hub: subprocess.Popen, name: str) -> tuple[int, int]:
    """The resident memory of a learner's server, and of their largest kernel."""
    family = psutil.Process(hub.pid).children()
    (server,) = (one for one in family if one.environ().get("JUPYTERHUB_USER") == name)
    kernel = max(child.memory_info().rss for child in server.children())
    return round(server.memory_info().rss / 1e6), round(kernel / 1e6)


def work_and_come_back(notebook: Notebook, url: str, name: str) -> None:
    """Pass an exercise and play on a kept board. Then stop the server, and start it again."""
    cells = [
        "from gridlib.widgets import GoBoard\nGoBoard(5, keep='trial')",
        "from gridlib.exercises import check\n"
        "check('01-shift', lambda cells, dx, dy: {(x + dx, y + dy) for x, y in cells})",
    ]
    notebook.create([nbformat.v4.new_code_cell(cell) for cell in cells]).run_all()
    Wood(notebook.board(), 5).play("C3")
    notebook.wait_for_picture("C3")
    notebook.command("docmanager:save")
    notebook.page.goto(f"{url}/hub/home")
    notebook.page.click("#stop")
    expect(notebook.page.locator("#start")).to_contain_text("Start My Server")
    notebook.page.goto(f"{url}/hub/spawn/{name}")
    expect(notebook.page.locator(".jp-Notebook h1").first).to_contain_text("Start here")
    notebook.open(notebook.path.name)
    expect(notebook.output(0).locator("img")).to_have_attribute("alt", re.compile("C3"))
    notebook.run_all()
    expect(Wood(notebook.board(), 5).stone("C3")).to_have_count(1)


def main(programs: Path) -> None:
    password = secrets.token_hex(8)
    with tempfile.TemporaryDirectory() as name, browser_at(program("chromium")) as browser:
        folder = Path(name)
        with running_hub(folder, programs, password) as (url, hub):
            for learner, lesson in LEARNERS.items():
                notebook = log_in(browser, url, learner, password, folder / "home" / learner)
                notebook.open(next(notebook.server.folder.glob(f"{lesson}-*")).name).run_all()
                server, kernel = megabytes(hub, learner)
                print(f"Lesson {lesson}: server {server} MB, kernel {kernel} MB")
                if lesson == "01":
                    work_and_come_back(notebook, url, learner)
                notebook.page.close()
        command: list[Path | str] = [programs / "gridlib", "progress", folder / "home", "--csv"]
        rows = subprocess.check_output(command, text=True).splitlines()
        passed = [row for row in rows if '"passed"' in row]
        assert [row.split(",")[:2] for row in passed] == [['"desk-1"', '"01-shift"']], passed
        assert any(row.startswith('"desk-2"') for row in rows)
        print("Both learners have a workbook, and the teacher sees the one pass.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
