"""The Life board: draw on it, play it, and reach its cells from Python."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from gridlib.draw.figure import Drawing
from gridlib.draw.life.states import State, States
from gridlib.life import Cells, Edges, Rule
from gridlib.widgets.base import Panel, row
from gridlib.widgets.keeping import Keeper
from gridlib.widgets.life.canvas import still
from gridlib.widgets.life.controls import Controls
from gridlib.widgets.life.kept import identity, make_entry
from gridlib.widgets.life.model import Model, first_moment
from gridlib.widgets.life.world import Moment
from gridlib.widgets.life.writing import as_code, as_file
from gridlib.widgets.transfer import CopyButton, Download

HINT = "Click or drag to draw; Shift and drag to move around. Keys: arrows, Enter, P, N and B."


class LifeBoard(Panel):
    """A Life board that starts from a set of cells, a Pattern, or a pattern's name.

    `rule` and `edges` are the pattern's own unless given. With `step`, that function makes each
    next generation in place of the rule. `counts` shows every cell's number of live neighbours.
    With a name in `keep`, the board carries on from where it was last left.

    It can also start from a dict from cell to state, and `step` then takes and returns such a
    dict. `states` lists any others that you want to paint with. There can be eight in all.
    """

    def __init__(
        self,
        cells: Any = (),
        *,
        rule: Rule | str | None = None,
        edges: Edges | None = None,
        step: Callable[[Any], Any] | None = None,
        counts: bool = False,
        speed: int = 10,
        keep: str | None = None,
        states: Iterable[State] | None = None,
    ) -> None:
        if states is None and step and isinstance(cells, Mapping) and not cells:
            states = [1]  # {} names no state, but its `step` expects a dict
        first = first_moment(cells, rule, edges, states)
        super().__init__()
        self._controls = self._make_controls(first, step, counts, speed)
        self._model = model = self._controls.model
        start = "" if keep is None else identity(first)
        self._keeper = Keeper(self, "life", keep, start, model.state, model.restore, make_entry)
        model.put_aside = self._keeper.add
        model.forget_past()  # or Back would undo the kept work
        copy = CopyButton(self, lambda: as_code(model.now))
        download = Download(self, lambda: as_file(model.now))
        keeping = row(self._keeper, row(copy, download))
        self.children = [*self._controls.parts, keeping, *self._controls.extras]
        self.say(" ".join(getattr(cells, "notes", ())), "warning")
        self.refresh()

    def _make_controls(
        self, first: Moment, step: Callable | None, counts: bool, speed: int
    ) -> Controls:
        return Controls(self, Model(self, first, step, counts, speed))

    @property
    def cells(self) -> Cells | States:
        """A new set of the live cells, or dict of their states. Assign to it to start again."""
        return self._model.now.contents()

    @cells.setter
    def cells(self, cells: Any) -> None:
        self._act(self._model.set_cells, cells)

    @property
    def generation(self) -> int:
        """How many generations have passed since the cells were last drawn or set."""
        return self._model.now.generation

    @property
    def population(self) -> int:
        """The number of live cells, even if they are too many to list."""
        return self._model.now.population

    def still(self) -> Drawing:
        return still(self._model.now, self._model.shows_counts)

    def refresh(self) -> None:
        self.is_playing = self._model.is_playing
        self._controls.refresh()

    def drop_history(self) -> None:
        with self.lock:
            self._model.halt()
            self._act(self._model.forget_past)

    def say(self, text: str = "", kind: str = "info") -> None:
        """Show a message, after any warning that stands. With neither, show the hint."""
        if warning := self._model.standing_warning():
            text, kind = f"{warning}\n{text}".strip(), "error" if kind == "error" else "warning"
        super().say(text or HINT, kind if text else "info")

    def report(self, error: BaseException, lead: str = "") -> None:
        self._model.is_playing = False
        super().report(error, lead)

    def close(self) -> None:
        if hasattr(self, "_model"):  # Python also closes a board whose arguments were refused
            self._model.halt()
        super().close()
