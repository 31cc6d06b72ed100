"""A widget's output in a notebook: the live widget, and a picture for when no kernel is running."""

import html
from typing import Any, TypeAlias

import ipywidgets
from anywidget._util import get_repr_metadata
from IPython import get_ipython
from IPython.display import display

from gridlib.background import start_thread
from gridlib.draw.figure import Drawing, bundle
from gridlib.widgets.debouncer import Debouncer

Board = Any  # a Panel, whose module imports this one
Forms: TypeAlias = dict[str, Any]  # an output's data, by MIME type

MARK = "gridlib_board"  # in an output's metadata, it tells the save hook that the output is ours
PICTURE_DELAY = 0.7  # seconds without a change, after which the saved picture is drawn again
NOT_KEPT = "This is the board as you left it. It was not kept: running its cell starts it again."


class Pictured(ipywidgets.VBox):
    """Any widget, with a drawing that a saved notebook shows in its place."""

    def __init__(self, widget: ipywidgets.Widget, drawing: Drawing) -> None:
        super().__init__([widget])
        self._forms = bundle(drawing, drawing.alt)

    def _repr_mimebundle_(self, **_: Any) -> tuple[Forms, dict[str, Any]]:
        return _output(self, self._forms)


class SavedPicture:
    """Keeps the notebook's picture of a board up to date.

    To update the board's own output would build its view again, and lose the focus. So later
    pictures go to an unseen output, from which the hook in course/saving.py takes them.
    """

    def __init__(self, board: Board) -> None:
        self._board, self._caption = board, ""
        self._repaint = Debouncer(board.lock, PICTURE_DELAY, board.saved_forms, self._send)
        self._sent: Forms | None = None  # the picture that the notebook has

    def output(self) -> tuple[Forms, dict[str, Any]]:
        """The data and metadata that show the board. It also makes the unseen output."""
        board, picture = self._board, self._board.saved_forms()
        # Where no thread can start, drawing would hold up clicks, and there is no save hook.
        if (
            board.picture_changes
            and hasattr(get_ipython(), "kernel")
            and start_thread(lambda: None)
        ):
            is_first = not self._sent
            self._sent = _captioned(picture, self._caption or NOT_KEPT)
            self._show_unseen({})
            if is_first:
                board.on_change(self._repaint.postpone)
            else:  # the board's other outputs share the id, and have just lost their picture
                self._show_unseen(self._sent, update=True)
        return _output(board, _captioned(picture, self._caption))

    def set_caption(self, text: str) -> None:
        """Say, under the picture, how to carry on. With no text it says "not kept"."""
        was, self._caption = self._caption, text
        if self._sent and text != was:
            self._repaint.postpone()

    def stop(self) -> None:
        """Send no more pictures."""
        self._sent = None
        self._repaint.cancel()

    def _send(self, picture: Forms | Exception) -> None:
        if isinstance(picture, Exception):
            return self._board.report(picture, "The picture for the saved notebook was not drawn. ")
        picture = _captioned(picture, self._caption or NOT_KEPT)
        if picture != self._sent:
            self._sent = picture
            self._show_unseen(picture, update=True)

    def _show_unseen(self, picture: Forms, update: bool = False) -> None:
        board_id = self._board.model_id
        data, metadata = {"text/plain": ""}, {MARK: board_id, "picture": picture}
        display(data, raw=True, metadata=metadata, display_id=board_id, update=update)


def _output(box: ipywidgets.VBox, picture: Forms) -> tuple[Forms, dict[str, Any]]:
    """The data and metadata of a box's output. Without anywidget's, Colab shows no board."""
    live = ipywidgets.VBox._repr_mimebundle_(box)
    return live | picture, get_repr_metadata() | {MARK: box.model_id}


def _captioned(picture: Forms, caption: str) -> Forms:
    if not caption:
        return picture
    return picture | {
        "text/html": f"{picture['text/html']}<p>{html.escape(caption)}</p>",
        "text/plain": f"{picture['text/plain']} {caption}",
    }
