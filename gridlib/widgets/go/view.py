"""What every Go board shares: the wood with its message beneath, and a side panel."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from html import escape
from typing import Any

import anywidget
import ipywidgets
import traitlets

from gridlib import go
from gridlib.draw.figure import Drawing, png
from gridlib.widgets.base import Panel, script, source
from gridlib.widgets.go.scene import Scene, geometry

PANEL_DELAY = 0.04  # seconds from a clicked stone to the words about it


class View(anywidget.AnyWidget):
    """The wood. It paints a scene, and reports clicks and keys."""

    _esm = script("go/static/paint.js", "go/static/view.js")
    _css = source("go/static/paint.css", "go/static/view.css")
    board = traitlets.Dict().tag(sync=True)
    scene = traitlets.Dict().tag(sync=True)
    shortcuts = traitlets.List(traitlets.Unicode()).tag(sync=True)
    help = traitlets.Unicode().tag(sync=True)


class GoPanel(Panel):
    """A Go board beside a panel of controls. A subclass says what a click on a point does."""

    scene: Scene

    def __init__(self) -> None:
        super().__init__()
        self.view = View()
        self.panel = ipywidgets.VBox(_dom_classes=["go-panel"])
        self.wood = ipywidgets.VBox([self.view, self.status], _dom_classes=["go-left"])
        self.table = ipywidgets.HBox([self.wood, self.panel], _dom_classes=["go-layout"])
        self.listen(self.view, self._receive)

    def set_shortcuts(self, shortcuts: Mapping[str, Callable[[], object]], help: str) -> None:
        """Say what each key does, and how to tell a screen reader of them."""
        self._shortcuts = shortcuts
        self.view.shortcuts, self.view.help = list(shortcuts), help

    def clicked(self, point: go.Point) -> None:
        """Act on a click in the browser."""
        raise NotImplementedError

    def still(self) -> Drawing:
        return self.scene.still()

    def picture(self) -> tuple[str, bytes]:
        """A file name, and the board as a PNG."""
        return "position.png", png(self.still())

    def paint(self, scene: Scene) -> None:
        """Show a scene. The board under it is sent only when it is a different one."""
        with self.view.hold_sync():
            if not self.view.board or scene.position.board is not self.scene.position.board:
                number = self.view.board.get("id", 0) + 1
                self.view.board = geometry(scene.position) | {"id": number}
            self.scene, self.view.scene = scene, scene.for_browser()

    def offer(self, menu: Any, options: list[tuple[str, Any]], value: Any) -> None:
        """Bring a menu's choices and its value up to date."""
        if list(menu.options) != options:
            self.set_quietly(menu, options=options)
        self.set_quietly(menu, value=value)

    def _receive(self, message: dict[str, Any]) -> None:
        """Act on a key or a click. "shown" asks for nothing, but it lets the computer start."""
        if "key" in message:
            self.say()
            self._shortcuts[message["key"]]()
        elif message.get("board") == self.view.board["id"]:  # else it changed under the click
            self._hold_panel()
            self.say()
            self.clicked(self.scene.position.board.points[message["point"]])

    def _hold_panel(self) -> None:
        """Send the panel's changes a moment late, or the page lays them out before the stone."""
        held = ExitStack()

        def release() -> None:
            with self.lock:
                held.close()

        try:
            asyncio.get_running_loop().call_later(PANEL_DELAY, release)
        except RuntimeError:  # no kernel, so no page
            return
        for part in {*self.wood.children, *self.panel.children} - {self.view}:
            held.enter_context(part.hold_sync())


def section(*children: ipywidgets.Widget) -> ipywidgets.VBox:
    """Controls that come and go together."""
    return ipywidgets.VBox(children, _dom_classes=["go-section"])


def reveal(widget: ipywidgets.DOMWidget, visible: object) -> None:
    """Show or hide a control."""
    widget.layout.display = None if visible else "none"


class Text(ipywidgets.HTML):
    """Paragraphs of plain text, which take no room if empty. (A Label would typeset $ signs.)"""

    text = ""

    def __init__(self, *classes: str) -> None:
        super().__init__(_dom_classes=["go-prose", *classes], layout={"display": "none"})

    def write(self, text: str) -> None:
        self.text = text
        self.value = "".join(f"<div>{escape(line)}</div>" for line in text.splitlines())
        reveal(self, text)
