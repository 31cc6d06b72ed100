"""What every board shares: a lock, a line for messages, and a picture for the saved notebook."""

import html
import threading
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeAlias

import anywidget
import ipywidgets
import traitlets
from anywidget._util import get_repr_metadata
from IPython import get_ipython
from IPython.display import display

from gridlib.background import start_thread
from gridlib.draw.figure import Drawing, bundle
from gridlib.learner import Stopped, explain, learners_frame
from gridlib.widgets.debouncer import Debouncer
from gridlib.widgets.freeing import parts, track

Forms: TypeAlias = dict[str, Any]  # an output's data, by MIME type

MARK = "gridlib_board"  # in an output's metadata, it tells the save hook that the output is ours
PICTURE_DELAY = 0.7  # seconds without a change, after which the saved picture is drawn again
NOT_KEPT = "This is the board as you left it. It was not kept: running its cell starts it again."


def source(*names: str) -> str:
    """The text of scripts or style sheets under this folder, joined into one."""
    return "\n".join((Path(__file__).parent / name).read_text(encoding="utf-8") for name in names)


def script(*names: str) -> str:
    """The `_esm` of one of our widgets. It must export `{ render: whenAlive(render) }`."""
    return source("static/revive.js", *names)


def row(*children: ipywidgets.Widget) -> ipywidgets.HBox:
    """Controls side by side. They wrap onto another line in a narrow window."""
    return ipywidgets.HBox(children, _dom_classes=["gl-row"])


def group(*children: ipywidgets.Widget) -> ipywidgets.HBox:
    """Buttons joined into one strip."""
    return ipywidgets.HBox(children, _dom_classes=["gl-group"])


class Pictured(ipywidgets.VBox):
    """Any widget, with a drawing that a saved notebook shows in its place."""

    def __init__(self, widget: ipywidgets.Widget, drawing: Drawing) -> None:
        super().__init__([widget])
        self._forms = bundle(drawing, drawing.alt)

    def _repr_mimebundle_(self, **_: Any) -> tuple[Forms, dict[str, Any]]:
        return _output(self, self._forms)


class Status(anywidget.AnyWidget):
    """A board's message line and its voice for screen readers. It brings the shared style too."""

    _esm = script("static/status.js")
    _css = source("static/base.css")
    text = traitlets.Unicode().tag(sync=True)
    kind = traitlets.Unicode("info").tag(sync=True)
    spoken = traitlets.Unicode().tag(sync=True)
    printed = traitlets.Unicode().tag(sync=True)


class Panel(ipywidgets.VBox):
    """The outermost box of a board. A subclass sets `children`, with `self.status` among them."""

    is_playing = False  # while it is true, nothing is kept and no picture is drawn
    picture_changes = True  # if not, a saved notebook shows what `saved_forms` first gave

    def __init__(self) -> None:
        super().__init__(_dom_classes=["gl-board"], _view_count=0)
        self.lock = threading.RLock()  # callbacks can run beside notebook cells
        self.status = Status()
        self._quiet = False
        self._caption = ""
        self._on_change: list[Callable[[], object]] = []
        self._repaint = Debouncer(self.lock, PICTURE_DELAY, self.saved_forms, self._send_picture)
        self._sent: Forms | None = None  # the picture that the notebook has
        _spare_pyplot(self)
        track(self)

    def still(self) -> Drawing:
        """A picture of the board, with alternative text. It stands in when no kernel is running."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Bring the controls and the picture up to date. It runs after every callback."""

    def after_cell(self) -> None:
        """Called after every notebook cell."""

    def drop_history(self) -> None:
        """Stop any work, and give up what only undo needs. The board's cell has been run again."""

    def changed(self) -> None:
        """Keep the board, and bring its saved picture up to date, in the background.

        It runs after every callback. Call it from any other method that changes the model.
        """
        with self.lock:
            if not self.is_playing:
                for action in self._on_change:
                    action()

    def on_change(self, action: Callable[[], object]) -> None:
        """Have `changed` call `action()`, which must be quick."""
        self._on_change.append(action)

    def set_caption(self, text: str) -> None:
        """Say, under the saved picture, how to carry on. With no text it says "not kept"."""
        was, self._caption = self._caption, text
        if self._sent and text != was:
            self._repaint.postpone()

    def show_printed(self, text: str = "") -> None:
        """Show what a learner's code printed, in place of what it printed before."""
        self.status.printed = text.rstrip()

    def say(self, text: str = "", kind: str = "info") -> None:
        """Show plain text on the board, as "info", "success", "warning" or "error"."""
        with self.status.hold_sync():
            self.status.text, self.status.kind = text, kind

    def announce(self, text: str) -> None:
        """Tell a screen reader what everyone else can see."""
        # Only a change is read out, so a repeat gains or loses a space.
        self.status.spoken = text + " " * (text == self.status.spoken)

    def report(self, error: BaseException, lead: str = "") -> None:
        """Show an error on the board, with the learner's own line if it was their code."""
        if isinstance(error, ValueError) and not learners_frame(error):
            self.say(lead + str(error), "warning")  # one of our refusals, already a sentence
        else:
            self.say(lead + explain(error), "error")

    def guarded(self, action: Callable[..., object]) -> Callable[..., None]:
        """Wrap a callback so that it holds the lock and shows its errors, which Jupyter hides."""

        @wraps(action)
        def callback(*arguments: Any) -> None:
            with self.lock:
                try:
                    action(*arguments)
                except (Exception, Stopped, SystemExit) as error:
                    self.report(error)
                try:
                    self.refresh()
                    self.changed()
                except Exception as error:
                    self.report(error)

        return callback

    def button(
        self, label: str, action: Callable[[], object], *, icon: str = "", tooltip: str = ""
    ) -> ipywidgets.Button:
        """A button that clears the message line and calls `action()`."""

        def clicked(_: ipywidgets.Button) -> None:
            self.say()
            action()

        button = ipywidgets.Button(description=label, icon=icon, tooltip=tooltip or label)
        button.on_click(self.guarded(clicked))
        _spare_pyplot(button)
        return button

    def on_value(self, control: Any, action: Callable[[Any], object]) -> Any:
        """Clear the message line and call `action(value)` when the control changes. Returns it."""

        @self.guarded
        def act(value: Any) -> None:
            self.say()
            action(value)

        def changed(change: Any) -> None:
            with self.lock:
                if not self._quiet:
                    act(change.new)

        control.observe(changed, "value")
        _spare_pyplot(control)
        return control

    def set_quietly(self, control: ipywidgets.Widget, **traits: Any) -> None:
        """Bring a control up to date without calling its `on_value` action."""
        with self.lock, control.hold_sync():
            was, self._quiet = self._quiet, True
            try:
                for name, value in traits.items():
                    setattr(control, name, value)
            finally:
                self._quiet = was

    def listen(
        self, widget: anywidget.AnyWidget, action: Callable[..., object], with_buffers: bool = False
    ) -> None:
        """Call `action(message)` for each `model.send(message)` in the widget's script."""

        def receive(_: Any, message: Any, buffers: list[memoryview]) -> None:
            action(message, buffers) if with_buffers else action(message)

        widget.on_msg(self.guarded(receive))
        _spare_pyplot(widget)

    def close(self) -> None:
        """Close every part of the board too. What is on it can still be read."""
        if getattr(self, "_on_change", None) is not None and self.comm:
            with self.lock:
                self._on_change, self._sent = [], None
                self._repaint.cancel()
                for part in parts(self):
                    part.close()
        super().close()

    def saved_forms(self) -> Forms:
        """What a saved notebook shows in place of the board."""
        with self.lock:
            drawing = self.still()
        return bundle(drawing, drawing.alt)

    def _repr_mimebundle_(self, **_: Any) -> tuple[Forms, dict[str, Any]]:
        track(self)
        picture = self.saved_forms()
        # Where no thread can start, drawing would hold up clicks, and there is no save hook.
        if self.picture_changes and hasattr(get_ipython(), "kernel") and start_thread(lambda: None):
            # To update the board's own output would build its view again, and lose the focus.
            # So later pictures go to this unseen output, from which the save hook takes them.
            is_first = not self._sent
            self._sent = _captioned(picture, self._caption or NOT_KEPT)
            self._show_unseen({})
            if is_first:
                self.on_change(self._repaint.postpone)
            else:  # the board's other outputs share the id, and have just lost their picture
                self._show_unseen(self._sent, update=True)
        return _output(self, _captioned(picture, self._caption))

    def _send_picture(self, picture: Forms | Exception) -> None:
        if isinstance(picture, Exception):
            return self.report(picture, "The picture for the saved notebook was not drawn. ")
        picture = _captioned(picture, self._caption or NOT_KEPT)
        if picture != self._sent:
            self._sent = picture
            self._show_unseen(picture, update=True)

    def _show_unseen(self, picture: Forms, update: bool = False) -> None:
        metadata = {MARK: self.model_id, "picture": picture}
        data = {"text/plain": ""}
        display(data, raw=True, metadata=metadata, display_id=self.model_id, update=update)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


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


def _spare_pyplot(widget: ipywidgets.Widget) -> None:
    """Take a widget's messages without IPython's `post_execute` event.

    With subshells a message arrives while a cell runs, and the event would take its figure.
    """
    comm = widget.comm
    comm.handle_msg = lambda message: comm._msg_callback and comm._msg_callback(message)
