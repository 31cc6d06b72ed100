"""The Life lab: the Life board, with rules, edges, stamps, files, jumps and a population plot."""

from collections.abc import Callable, Iterable
from typing import Any

import anywidget
import ipywidgets
import traitlets

from gridlib import life
from gridlib.background import Worker
from gridlib.draw.life.states import State
from gridlib.life import Edges, Pattern, Rule
from gridlib.life.files.readers import MAX_BYTES
from gridlib.widgets.base import Panel, group, row, script
from gridlib.widgets.life.board import LifeBoard
from gridlib.widgets.life.canvas import RULE_NAMES
from gridlib.widgets.life.controls import Controls, pattern_menu
from gridlib.widgets.life.lab_model import OPENED, LabModel
from gridlib.widgets.life.world import Moment
from gridlib.widgets.life.writing import as_pattern
from gridlib.widgets.transfer import Upload


class LifeLab(LifeBoard):
    """A Life board with everything on it. It starts as a LifeBoard does, but takes no `step`."""

    def __init__(
        self,
        cells: Any = (),
        *,
        rule: Rule | str | None = None,
        edges: Edges | None = None,
        counts: bool = False,
        speed: int = 20,
        keep: str | None = None,
        states: Iterable[State] | None = None,
    ) -> None:
        super().__init__(
            cells, rule=rule, edges=edges, counts=counts, speed=speed, keep=keep, states=states
        )

    def _make_controls(
        self, first: Moment, step: Callable | None, counts: bool, speed: int
    ) -> Controls:
        model = LabModel(self, first, counts, speed, Worker(self.lock), self.guarded)
        return LabControls(self, model)

    @property
    def pattern(self) -> Pattern:
        """The board as a Pattern. An opened file keeps its name and comments until it is edited."""
        return as_pattern(self._model.now)


class Plot(anywidget.AnyWidget):
    """The population over the latest generations: see plot.js."""

    _esm = script("life/static/paint.js", "life/static/plot.js")
    curve = traitlets.Dict().tag(sync=True)


class LabControls(Controls):
    """The board's controls, and under them a plot and the lab's panel."""

    model: LabModel

    def __init__(self, board: Panel, model: LabModel) -> None:
        super().__init__(board, model)
        self.keys |= {"t": model.turn_stamp, "m": model.mirror_stamp}
        board.set_quietly(self.tool, options=["Draw", "Erase", "Pan", "Stamp"])
        self.plot = Plot()
        self.bar = ipywidgets.FloatProgress(max=1).add_class("gl-life-progress")
        rows = [self._world_row(), self._stamp_and_jump_row(), self._file_row()]
        self.extras = [self.plot, self.bar, ipywidgets.VBox(rows).add_class("gl-life-panel")]

    def _world_row(self) -> ipywidgets.HBox:
        on_value = self.board.on_value
        self.rule_menu = ipywidgets.Dropdown(description="Rule", options=[*life.RULES, "other"])
        on_value(self.rule_menu, self._choose_rule).add_class("gl-life-menu")
        self.rule_text = ipywidgets.Text(description="or type", continuous_update=False)
        on_value(self.rule_text, self.model.set_rule).layout.width = "190px"
        self.shape = ipywidgets.Dropdown(description="Edges", options=["Plane", "Box", "Torus"])
        self.sides = [
            ipywidgets.IntText(description=name, layout={"width": "112px"})
            for name in ("width", "height")
        ]
        edges = [self.shape.add_class("gl-push"), *self.sides]
        for control in edges:
            on_value(control, lambda _: self.model.set_edges(*(part.value for part in edges)))
        return row(self.rule_menu, self.rule_text, *edges)

    def _stamp_and_jump_row(self) -> ipywidgets.HBox:
        board, model = self.board, self.model
        self.stamp = board.on_value(pattern_menu("Stamp"), model.choose_stamp)
        turn = board.button("Rotate", model.turn_stamp, icon="repeat", tooltip="Turn the stamp (T)")
        mirror = board.button(
            "Flip", model.mirror_stamp, icon="arrows-h", tooltip="Mirror the stamp (M)"
        )
        target = ipywidgets.Text("1,000", description="Generation", continuous_update=False)
        target.add_class("gl-push").layout.width = "230px"
        target.tooltip = "A generation, such as 5206, 1,000,000 or 2^30"
        board.listen(target, lambda message: model.jump(target.value))  # on Enter
        self.jump = board.button(
            "Jump",
            lambda: model.stop() if model.worker.is_busy else model.jump(target.value),
            tooltip="Jump to that generation",
        )
        return row(self.stamp, group(turn, mirror), target, self.jump.add_class("gl-life-play"))

    def _file_row(self) -> ipywidgets.HBox:
        self.paste = ipywidgets.Textarea(
            description="Paste",
            placeholder="RLE, or rows of . and O",
            rows=2,
            continuous_update=False,
        ).add_class("gl-paste")
        load = self.board.button("Load", self._load, icon="paste", tooltip="Load the pasted text")
        return row(self.paste, load, Upload(self.board, self.model.load, limit=MAX_BYTES))

    def _choose_rule(self, name: str) -> None:
        if name in life.RULES:
            self.model.set_rule(name)
        else:
            self.board.say("Type a rule, such as B36/S23, in the box beside the menu.")

    def _load(self) -> None:
        if self.paste.value.strip():
            self.model.load("", self.paste.value)
        else:
            self.board.say("Paste a pattern's text into the box first.")

    def refresh(self) -> None:
        model, now, show = self.model, self.model.now, self.board.set_quietly
        show(self.rule_menu, value=RULE_NAMES.get(now.rule, "other"))
        refused_rule, refused_sides = model.refusal("rule"), model.refusal("edges")
        show(self.rule_text, value=refused_rule.typed if refused_rule else str(now.rule))
        show(self.shape, value="Plane" if not now.edges else "Torus" if now.edges.wrap else "Box")
        sides = (now.edges.width, now.edges.height) if now.edges else model.sides
        for box, side in zip(self.sides, refused_sides.typed if refused_sides else sides):
            show(box, value=side, disabled=not now.edges)
        if model.opened_stamp and (OPENED, OPENED) not in self.stamp.options:
            show(self.stamp, options=[*self.stamp.options, (OPENED, OPENED)])
        show(self.stamp, value=model.stamp_name)
        self.canvas.stamp = sorted(model.stamp)
        self._show_plot()
        self._show_jump()
        super().refresh()

    def _show_plot(self) -> None:
        generation, counts = self.model.now.generation, self.model.history.populations
        peak = max(counts)
        self.plot.curve = {
            "heights": [round(count / (peak or 1), 3) for count in counts],
            "first": f"{generation - len(counts) + 1:,}",
            "last": f"{generation:,}",
            "peak": f"{peak:,}",
        }

    def _show_jump(self) -> None:
        model, is_jumping = self.model, self.model.worker.is_busy
        self.jump.description = "Stop" if is_jumping else "Jump"
        self.jump.icon = "stop" if is_jumping else "fast-forward"
        # With no thread, a click on Stop would arrive after the jump, and start another.
        self.jump.disabled = is_jumping and not model.worker.has_thread
        self.plot.layout.display = "none" if is_jumping else ""
        self.bar.layout.display = "" if is_jumping else "none"
        # HashLife's leaps double, so the bar counts doublings. A finite world goes at one pace.
        doublings = model.reached.bit_length() / max(model.target.bit_length(), 1)
        self.bar.value = model.reached / max(model.target, 1) if model.now.edges else doublings
        reached = f"Reached generation {model.reached:,}"
        self.bar.description = reached if model.reached else "Starting"
