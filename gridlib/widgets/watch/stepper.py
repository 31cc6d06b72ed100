"""`watch`, and the stepper that it returns: the controls, and the view that shows a film."""

import inspect
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any

import anywidget
import ipywidgets
import traitlets

from gridlib.draw.figure import Animation
from gridlib.widgets.base import Panel, group, row, script, source
from gridlib.widgets.go.scene import geometry
from gridlib.widgets.watch.animation import animation
from gridlib.widgets.watch.boards import PointBoard
from gridlib.widgets.watch.captions import brief
from gridlib.widgets.watch.copies import copied_arguments
from gridlib.widgets.watch.film import Film
from gridlib.widgets.watch.scene import scene_of
from gridlib.widgets.watch.tracing import STILL_YIELDING, Step, record

NOT_COPIED = (
    "Python cannot copy your {}, so the function had the real one, and may have changed it."
)


def watch(
    function: Callable[..., Any],
    /,
    *arguments: Any,
    values_to_read: int | None = None,
    **options: Any,
) -> "Stepper":
    """Run `function(*arguments)` on copies of the arguments, and step through what it did.

    A generator is read to its end, or as far as `values_to_read`.

    >>> def double(n):
    ...     twice = 2 * n
    ...     return twice
    >>> [step.variables for step in watch(double, 4).steps[:2]]
    [{'n': 4}, {'n': 4, 'twice': 8}]
    """
    if not callable(function):
        raise TypeError(
            f"watch needs a function first, and got {brief(function)}. Give the function's name "
            "and then its arguments: watch(step, cells), not watch(step(cells))."
        )
    if values_to_read is not None and (type(values_to_read) is not int or values_to_read < 1):
        raise ValueError(f"values_to_read is a whole number from 1 up, not {values_to_read!r}.")
    again = partial(watch, values_to_read=values_to_read)
    if isinstance(function, partial):
        return again(function.func, *function.args, *arguments, **function.keywords | options)
    if inspect.ismethod(function):  # its object is an argument too, and must not change
        return again(function.__func__, function.__self__, *arguments, **options)
    if hasattr(function, "cache_clear"):  # under @cache, a stored result would show no steps
        return again(inspect.unwrap(function), *arguments, **options)
    if inspect.iscoroutinefunction(function):
        raise TypeError("watch cannot run a function that is defined with `async def`.")
    if inspect.isfunction(function):
        try:
            inspect.signature(function, follow_wrapped=False).bind(*arguments, **options)
        except TypeError as error:
            raise TypeError(f"watch cannot call {function.__name__}: {error}.") from None
    given = [*arguments, *options.values()]
    with copied_arguments(given, getattr(function, "__module__", None)) as copies:
        options = {name: copies[id(value)] for name, value in options.items()}
        arguments = tuple(copies[id(value)] for value in arguments)
        steps, ending = record(function, arguments, options, values_to_read)
    stepper = Stepper(Film(steps, given), ending)
    for value in given:
        if copies[id(value)] is value and isinstance(value, Iterator | ipywidgets.Widget):
            stepper.say(NOT_COPIED.format(type(value).__name__))
    return stepper


class View(anywidget.AnyWidget):
    """The caption, the source, the board and the key. It keeps time for Play."""

    _esm = script("go/static/paint.js", "watch/static/view.js")
    _css = source("go/static/paint.css", "watch/static/view.css")
    film = traitlets.Dict().tag(sync=True)  # all that stays the same
    scene = traitlets.Dict().tag(sync=True)


def _unchanging(film: Film, ending: str) -> dict[str, Any]:
    """All that stays the same from step to step, as view.js wants it."""
    board, wood = film.board, None
    if isinstance(board, PointBoard):
        classes = ["go-wood", "go-graph"] if board.is_bare else ["go-wood"]
        wood = geometry(board.start) | {"coordinates": board.layout.coordinates, "classes": classes}
    view = scene_of(film, len(film.steps) - 1).bounds
    return {
        "count": len(film.steps),
        "wood": wood,
        "ratio": view and (view[2] - view[0]) / (view[3] - view[1]),
        "listing": [(line, text) for (_, line), text in film.listing.items()],
        "entries": max(len(film.own(step)) + len(film.outer(step)) for step in film.steps),
        "prints": bool(film.steps[-1].printed),
        "ending": ending,
        "endingKind": "info" if ending == STILL_YIELDING else "error",
    }


class Stepper(Panel):
    """A function's run, to step through. `steps` is the list of its steps."""

    picture_changes = False  # a saved notebook keeps the whole film

    def __init__(self, film: Film, ending: str) -> None:
        super().__init__()
        self.steps: list[Step] = film.steps
        self.ending = ending  # why it did not return, if it did not
        self._film, self._index = film, 0
        self._hidden = set(film.hidden_at_first)
        self._view = View(film=_unchanging(film, ending))
        self.slider = ipywidgets.IntSlider(1, 1, len(self.steps), description="Step")
        self.on_value(self.slider, lambda number: self._go_to(number - 1))
        self._actions: dict[str, Callable[[], None]] = {
            "ArrowLeft": lambda: self._go_to(self._index - 1),
            "ArrowRight": lambda: self._go_to(self._index + 1),
            "ArrowUp": lambda: self._go_to(film.next_change(self._index, -1, self._hidden)),
            "ArrowDown": lambda: self._go_to(film.next_change(self._index, 1, self._hidden)),
            "Home": lambda: self._go_to(0),
            "End": lambda: self._go_to(len(self.steps)),
            "o": lambda: self._go_to(film.step_over(self._index)),
            "p": self._play_or_pause,
        }
        *moves, self._play = (
            self.button(label, self._actions[key], icon=icon, tooltip=tooltip)
            for label, key, icon, tooltip in [
                ("Back", "ArrowLeft", "step-backward", "One step back (←)"),
                ("Forward", "ArrowRight", "step-forward", "One step forward (→)"),
                ("Step over", "o", "share", "Forward, skipping the inside of a helper (O)"),
                ("Next change", "ArrowDown", "forward", "To the next change in the picture (↓)"),
                ("Play", "p", "", "Play or pause (P)"),
            ]
        )
        if all(len(step.calls) == 1 for step in self.steps):  # there is no helper to step over
            moves.pop(2).close()
        self._play.add_class("gl-primary").add_class("gl-watch-play")
        self.listen(self._view, self._receive)
        self.add_class("gl-watch")
        controls = row(self._play, group(*moves), self.slider)
        self.children = [controls, self._view, self.status]
        self.refresh()

    def _go_to(self, index: int) -> None:
        self._index, self.is_playing = min(max(index, 0), len(self.steps) - 1), False

    def _play_or_pause(self) -> None:
        was_playing, last = self.is_playing, len(self.steps) - 1
        self._go_to(0 if self._index == last else self._index)
        self.is_playing = not was_playing and last > 0

    def _receive(self, message: dict[str, Any]) -> None:
        if "key" in message:
            self._actions[message["key"]]()
        elif "toggle" in message:
            self._hidden ^= {message["toggle"]}
        elif self.is_playing and message["played"] == self._index:  # two views tick as one
            self._go_to(self._index + 1)
            self.is_playing = self._index < len(self.steps) - 1

    def refresh(self) -> None:
        scene = scene_of(self._film, self._index, self._hidden)
        self._view.scene = vars(scene) | {"playing": self.is_playing}
        self.set_quietly(self.slider, value=self._index + 1)
        self._play.description = "Pause" if self.is_playing else "Play"

    @cached_property
    def _animation(self) -> Animation:
        return animation(self._film, self.ending)

    def saved_forms(self) -> dict[str, Any]:
        return self._animation._repr_mimebundle_()
