"""Serving the browser edition and driving it in Chromium, with every other host blocked."""

import re
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

import nbformat
from playwright.sync_api import Browser, BrowserContext, Locator, expect, sync_playwright

from tools.browser.jupyterlab import Notebook
from tools.programs import program

PATIENCE = 600  # seconds
ONLY_LOOPBACK = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Files(SimpleHTTPRequestHandler):
    """A plain static host that counts the bytes it sends."""

    sent = 0

    def copyfile(self, source: Any, outputfile: Any) -> None:
        data = source.read()
        Files.sent += len(data)
        outputfile.write(data)

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def serving(folder: Path | str) -> Iterator[str]:
    """Serve a folder on the loopback address, and give its URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def offline_browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        arguments = ["--no-sandbox", *ONLY_LOOPBACK]
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=arguments)
        expect.set_options(timeout=PATIENCE * 1000)
        yield browser
        browser.close()


@contextmanager
def new_visitor(browser: Browser) -> Iterator[BrowserContext]:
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

    def open(self, name: str) -> Self:
        self.page.goto(f"{self.server}/lab/index.html?path={name}")
        return self.wait_for_kernel()

    def wait_for_kernel(self) -> Self:
        panel = "window.jupyterapp?.shell.currentWidget"
        self.page.wait_for_function(f"{panel}?.sessionContext?.session?.kernel", polling=50)
        self.page.evaluate(
            f"async () => {{ await {panel}.sessionContext.session.kernel"
            ".requestExecute({code: '1', silent: true}).done; }"
        )
        return self

    def create(self, cells: list[Any]) -> Self:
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

    def value(self, expression: str) -> str:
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

    def run_cell(self, containing: str, text: str | None = None) -> Locator:
        """Run the first code cell with these words, after retyping it. Gives its outputs."""
        index = self.page.evaluate(
            """([words, text]) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                const isIt = ({model}) =>
                    model.type === "code" && model.sharedModel.source.includes(words);
                const index = (notebook.activeCellIndex = notebook.widgets.findIndex(isIt));
                if (text !== null) notebook.activeCell.model.sharedModel.source = text;
                return index;
            }""",
            [containing, text],
        )
        assert index >= 0, containing
        self.command("notebook:run-cell")
        return self.page.locator(".jp-Notebook .jp-Cell.jp-mod-active .jp-OutputArea").first

    def edit_file(self, name: str, text: str) -> None:
        """Type a file in the editor, save it, and come back to the notebook."""
        page, contents = self.page, "jupyterapp.serviceManager.contents"
        notebook = page.evaluate("jupyterapp.shell.currentWidget.context.path")
        if page.evaluate(f"name => {contents}.get(name).then(() => true, () => false)", name):
            self.command("docmanager:open", path=name)
        else:
            self.command("fileeditor:create-new", fileExt="py")
            context = "jupyterapp.shell.currentWidget.context"
            page.wait_for_function(f"{context}.path.startsWith('untitled') && {context}.isReady")
            page.evaluate(f"name => {context}.rename(name)", name)
        # The editor lays out only the lines in view, so filling it would leave the rest.
        editor = "jupyterapp.shell.currentWidget"
        page.wait_for_function(f"name => {editor}.context.path === name", arg=name)
        page.evaluate(f"text => {editor}.content.model.sharedModel.setSource(text)", text)
        self.command("docmanager:save")
        self.command("docmanager:open", path=notebook)

    def download(self) -> zipfile.ZipFile:
        """Press "Download my work"."""
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Download my work").click()
        return zipfile.ZipFile(download.value.path())
