"""What every board shares: a lock, a line for messages, and controls that show their errors."""

import threading
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from gridlib.draw.figure import Drawing, bundle
from gridlib.learner import Stopped, explain, learners_frame
from gridlib.widgets.freeing import parts, track
from gridlib.widgets.outputs import Forms, SavedPicture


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
        self._on_change: list[Callable[[], object]] = []
        self.saved_picture = SavedPicture(self)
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

    def _act(self, action: Callable[..., object], *arguments: Any) -> None:
        """Change the model from a cell, and show the result. Errors are raised, not shown."""
        with self.lock:
            try:
                action(*arguments)
            finally:
                self.refresh()
                self.changed()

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
                self._on_change = []
                self.saved_picture.stop()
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
        return self.saved_picture.output()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def _spare_pyplot(widget: ipywidgets.Widget) -> None:
    """Take a widget's messages without IPython's `post_execute` event.

    With subshells a message arrives while a cell runs, and the event would take its figure.
    """
    comm = widget.comm
    comm.handle_msg = lambda message: comm._msg_callback and comm._msg_callback(message)
