"""Try lesson 02's widgets as a person would, with no browser: press them, and note what happens."""

import inspect
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

import ipywidgets
from IPython.utils.capture import capture_output
from ipywidgets.widgets.widget_link import DirectionalLink, Link

from gridlib.learner import Stopped

MAX_TICKS = 200  # more than any case has frames
TICKS = {"Play for two ticks": 2, "Play to the end": MAX_TICKS}

NO_BUTTON = "Your function should end by returning the button that it made."
NO_BOX = "Your function should end by returning `ipywidgets.HBox([...])`, with your widgets in it."
NO_LABEL = 'Your box has no button with `description="{}"`.'
NO_PLAY = "Your box has no `ipywidgets.Play` in it. An ordinary button has no timer."
CALLED = (
    "Give `on_click` the callback itself: its name, with no brackets after it. Or, if another "
    "function makes the callback, does that function's own `return` hand it back?"
)
ONE_PARAMETER = "A click passes the button to its callback, so `{}` needs exactly one parameter."
NOT_A_NUMBER = (
    "`show` should be given a frame number, and was given something else. An observer is handed a "
    'whole `change`. With `names="value"`, the number is in its `change.new`.'
)


class Placeholder(str):
    """Words that stand in a case for an argument that is made afresh for each trial."""

    def __repr__(self) -> str:
        return str(self)


class Presses(str):
    """Stands in a case for `show`: the presses to make, with commas between them."""

    def __repr__(self) -> str:
        return "a function that notes the frame after each press"


def try_button(make: Callable[..., Any], _: str, label: str, amount: int) -> str:
    """What the button says, and where its clicks take a slider."""
    with off_the_page():
        slider = ipywidgets.IntSlider(value=10, max=50)
        button = make(slider, label, amount)
        if not isinstance(button, ipywidgets.Button):
            raise Stopped(NO_BUTTON)
        notes = [f"slider {slider.value}"]
        for action in ["click", "click", "drag to", "click"]:
            if action == "click":
                click(button)
            else:
                slider.value = 30
            notes.append(f"{action} {slider.value}")
    return f"labelled {button.description}; {', '.join(notes)}"


def try_stepper(make: Callable[..., Any], last: int, presses: str) -> str:
    """The frame on show at the start, and after each press."""
    shown: list[object] = ["nothing"]

    def show(n: int) -> None:
        if isinstance(n, bool) or not isinstance(n, int):
            raise Stopped(NOT_A_NUMBER)
        shown.append(n)

    with off_the_page() as made:
        buttons, play = _controls(make(last, show))
        _link_as_a_browser_would(made)
        notes = [f"start → {shown[-1]}"]
        for press in presses.split(", "):
            if press in TICKS:
                _play(play, TICKS[press])
            else:
                click(buttons[press])
            notes.append(f"{press} → {shown[-1]}")
    return ", ".join(notes)


@contextmanager
def off_the_page() -> Iterator[list[ipywidgets.Widget]]:
    """Collect the widgets that this thread makes, and keep them from reaching the browser.

    A wrong answer may be tried hundreds of times, and the page would keep every widget.
    """
    made, thread, really_open = [], threading.get_ident(), ipywidgets.Widget.open

    def note(widget: ipywidgets.Widget) -> None:
        if threading.get_ident() == thread:
            made.append(widget)
        else:
            really_open(widget)

    with (
        mock.patch.object(ipywidgets.Widget, "open", note),
        capture_output(stdout=False, stderr=False),
    ):
        yield made


def _controls(box: Any) -> tuple[dict[str, ipywidgets.Button], ipywidgets.Play]:
    """The two buttons by their labels, and the Play, however deep they lie in the box."""
    if not isinstance(box, ipywidgets.Box):
        raise Stopped(NO_BOX)
    inside = [box]
    for widget in inside:
        inside += getattr(widget, "children", ())
    buttons = {w.description.strip().title(): w for w in inside if isinstance(w, ipywidgets.Button)}
    for label in ["Back", "Step"]:
        if label not in buttons:
            raise Stopped(NO_LABEL.format(label))
    plays = [widget for widget in inside if isinstance(widget, ipywidgets.Play)]
    if not plays:
        raise Stopped(NO_PLAY)
    return buttons, plays[0]


def _link_as_a_browser_would(made: list[ipywidgets.Widget]) -> None:
    """`jslink` and `jsdlink` work only in a page, so make the same links in Python."""
    for widget in made:
        if isinstance(widget, Link):
            link = ipywidgets.dlink if isinstance(widget, DirectionalLink) else ipywidgets.link
            link(widget.source, widget.target)


def click(button: ipywidgets.Button) -> None:
    """Call the button's callbacks. `button.click()` would swallow their errors."""
    if button.disabled:
        return
    for callback in button._click_handlers.callbacks:
        if not callable(callback):
            raise Stopped(CALLED)
        try:
            inspect.signature(callback).bind(button)
        except TypeError:
            raise Stopped(ONE_PARAMETER.format(getattr(callback, "__name__", "it"))) from None
        callback(button)


def _play(play: ipywidgets.Play, ticks: int) -> None:
    """Do what the widget's timer does in a page, and then pause."""
    play.playing = not play.disabled
    for _ in range(ticks):
        if play.playing and play.value + play.step <= play.max:
            play.value += play.step
    play.playing = False
