"""Lesson 07's board: a click is only a pixel until the learner's `to_point` makes it a point."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from gridlib import go, learner
from gridlib.draw.figure import Drawing
from gridlib.draw.go.layout import CLICK_MARGIN, CLICK_SPACING
from gridlib.widgets.base import Panel, row, script, source
from gridlib.widgets.go.scene import Scene, geometry


class View(anywidget.AnyWidget):
    """The wood. It reports the pixel of each click, and marks it with a cross."""

    _esm = script("go/static/paint.js", "go/static/clicks.js")
    _css = source("go/static/paint.css")
    board = traitlets.Dict().tag(sync=True)
    scene = traitlets.Dict().tag(sync=True)
    measures = traitlets.List([CLICK_MARGIN, CLICK_SPACING]).tag(sync=True)


class ClickBoard(Panel):
    """Nine lines, 40 pixels apart, in a margin of 30. A click lands where `to_point(x, y)` says.

    `place(array, point, color)`, if given, makes the next board. No rule of Go is enforced.
    """

    def __init__(self, to_point: Callable[..., Any], place: Callable[..., Any] | None = None):
        super().__init__()
        self._to_point, self._place = to_point, place
        self._clear()
        self.view = View(board=geometry(self.position))
        self.listen(self.view, lambda pixel: self._click(*pixel))
        self.children = [self.view, self.status, row(self.button("Clear", self._clear))]
        self.refresh()

    def _clear(self) -> None:
        self.position, self._color = go.Position.empty(9), go.BLACK

    def _click(self, x: int, y: int) -> None:
        self.show_printed()
        point = self._call(self._to_point, x, y)
        call = f"to_point({x}, {y}) gave {point!r:.60}."
        if point is None or point is ...:
            return self.say(f"{call} Once it returns a point, run its cell and this one again.")
        point = tuple(point) if isinstance(point, list) else point
        if self._place:
            array = self._call(self._place, self.position.array(), point, self._color)
            if getattr(array, "shape", None) != self.position.shape:
                return self.say(f"{call} Then place gave no 9 by 9 array.", "warning")
            after = go.Position.from_array(array)
        elif point in self.position.graph:
            after = self.position.with_stones({point: self._color})
        else:
            return self.say(f"{call} That is not a (row, col) on this board.", "warning")
        if after == self.position:
            return self.say(f"{call} The board did not change.")
        self.position, self._color = after, go.opponent(self._color)
        self.say(call)

    def _call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        outcome = learner.run(function, *arguments)
        self.show_printed(f"{self.status.printed}\n{outcome.printed}".lstrip())
        if outcome.error:
            raise outcome.error  # `listen` shows it on the board
        return outcome.value

    def refresh(self) -> None:
        self.view.scene = Scene(self.position).for_browser()

    def still(self) -> Drawing:
        return Scene(self.position).still()
