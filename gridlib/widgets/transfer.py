"""Buttons that move a file, or some code, between the learner's computer and a board."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from gridlib.widgets.base import Panel, script


class Upload(anywidget.AnyWidget):
    """A button that calls `action(name, data)` with a file chosen, or dropped on the board.

    The file comes in pieces. ipywidgets' FileUpload sends it whole, and past 10 MB that breaks
    the connection to the kernel without a word.
    """

    _esm = script("static/upload.js")
    label = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int().tag(sync=True)

    def __init__(
        self,
        board: Panel,
        action: Callable[[str, bytes], object],
        *,
        label: str = "Upload",
        limit: int = 50_000_000,
    ) -> None:
        super().__init__(label=label, limit=limit)
        received = bytearray()

        def receive(piece: dict[str, Any], buffers: list[memoryview]) -> None:
            board.say()
            name, size = piece["name"], piece["size"]
            if size > limit:
                raise ValueError(f"{name} has {size:,} bytes, and the limit is {limit:,}.")
            if piece.get("unreadable"):
                raise ValueError(f"The browser could not read {name}. Is it a folder?")
            received[piece["start"] :] = b"".join(buffers)
            if len(received) == size:
                data = bytes(received)
                received.clear()
                action(name, data)

        board.listen(self, receive, with_buffers=True)


class Download(anywidget.AnyWidget):
    """A button that saves what `make()` returns through the browser: a name, and text or bytes."""

    _esm = script("static/download.js")
    label = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, board: Panel, make: Callable[[], tuple[str, str | bytes]], *, label: str = "Download"
    ) -> None:
        super().__init__(label=label)

        def answer(request: dict[str, Any]) -> None:
            board.say()
            name, contents = make()
            data = contents.encode() if isinstance(contents, str) else contents
            self.send({"name": name, "view": request["view"]}, [data])

        board.listen(self, answer)


class CopyButton(anywidget.AnyWidget):
    """A button that puts the text from `make()` on the clipboard, or else shows it selected."""

    _esm = script("static/copy.js")
    label = traitlets.Unicode().tag(sync=True)

    def __init__(self, board: Panel, make: Callable[[], str], *, label: str = "Copy code") -> None:
        super().__init__(label=label)

        def answer(message: dict[str, Any]) -> None:
            match message:
                case {"view": view}:
                    self.send({"text": make(), "view": view})
                case {"copied": True}:
                    board.say("Copied. Paste it into a cell.", "success")
                case _:
                    board.say("The browser would not copy it. It is selected: press Ctrl+C or ⌘C.")

        board.listen(self, answer)
