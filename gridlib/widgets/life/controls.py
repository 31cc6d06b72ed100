"""The ipywidgets around a Life board's canvas, and the keys that do the same things."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from gridlib import life
from gridlib.draw.life.states import LOOKS
from gridlib.widgets.base import Panel, group, row
from gridlib.widgets.life.canvas import Canvas
from gridlib.widgets.life.model import Model

SPEEDS = (1, 2, 5, 10, 20, 60, 200, 1000)  # generations a second, at most
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
NUDGE = 80  # pixels that Shift and an arrow move the view


def pattern_menu(description: str) -> ipywidgets.Dropdown:
    options = [("choose…", ""), *((name, name) for name in life.pattern_names())]
    return ipywidgets.Dropdown(description=description, options=options).add_class("gl-life-menu")


class Controls:
    """A canvas between two rows of controls. They call a model, and `refresh` shows it."""

    def __init__(self, board: Panel, model: Model) -> None:
        self.board, self.model, self.canvas = board, model, Canvas()
        button, on_value, view = board.button, board.on_value, model.view
        zoom_in, zoom_out = partial(view.zoom_by, 1), partial(view.zoom_by, -1)
        board.listen(self.canvas, self._receive)

        self.play = button("Play", model.play_or_pause, icon="play", tooltip="Play or pause (P)")
        time_buttons = group(
            self.play.add_class("gl-primary").add_class("gl-life-play"),
            button("Step", model.step, icon="step-forward", tooltip="Next generation (N)"),
            button("Back", model.back, icon="step-backward", tooltip="Step back, or undo (B)"),
            button("Reset", model.reset, icon="undo", tooltip="Back to generation 0 (R)"),
        )
        speed = ipywidgets.SelectionSlider(
            description="Speed",
            options=[(f"{choice} / s", choice) for choice in sorted({*SPEEDS, model.speed})],
            value=model.speed,
            tooltip="Generations a second, at most",
        ).add_class("gl-life-speed")
        self.pattern = on_value(pattern_menu("Pattern"), model.choose).add_class("gl-push")
        above = row(time_buttons, on_value(speed, model.set_speed), self.pattern)

        self.tool = ipywidgets.ToggleButtons(options=["Draw", "Erase", "Pan"])
        self.counts = ipywidgets.ToggleButton(
            description="Counts", tooltip="Show each cell's live neighbours (C)"
        )
        self.follow = ipywidgets.ToggleButton(
            description="Follow", tooltip="Keep every live cell in view"
        )
        below = row(
            on_value(self.tool, model.set_tool),
            group(
                button(
                    "Random", model.fill_at_random, icon="random", tooltip="Fill with random cells"
                ),
                button("Clear", model.clear, icon="trash", tooltip="Remove every cell"),
            ),
            on_value(self.counts, model.set_counts).add_class("gl-push"),
            group(
                button("Out", zoom_out, icon="search-minus", tooltip="Zoom out (-)"),
                button("In", zoom_in, icon="search-plus", tooltip="Zoom in (+)"),
                button("Fit", model.fit, icon="expand", tooltip="Show every live cell (F)"),
                on_value(self.follow, model.set_follow),
            ),
        )
        self.parts = [above, self.canvas, below, board.status]
        self.extras: list[ipywidgets.Widget] = []  # these go last, under the row for keeping

        self.keys: dict[str, Callable[[], object]] = {
            "Enter": model.press,
            " ": model.press,
            "p": model.play_or_pause,
            "n": model.step,
            "b": model.back,
            "r": model.reset,
            "f": model.fit,
            "c": lambda: model.set_counts(not model.shows_counts),
            "+": zoom_in,
            "=": zoom_in,
            "-": zoom_out,
        }
        for index in range(len(LOOKS)):
            self.keys[str(index + 1)] = partial(model.set_brush, index)
        for name, (dx, dy) in ARROWS.items():
            self.keys[f"Arrow{name}"] = partial(model.move_cursor, dx, dy)
            self.keys[f"Shift+Arrow{name}"] = partial(view.pan, -NUDGE * dx, -NUDGE * dy)

    def refresh(self) -> None:
        model, show = self.model, self.board.set_quietly
        label = "Pause" if model.is_playing else "Play"
        show(self.play, description=label, icon=label.lower())
        show(self.pattern, value=model.now.choice)
        show(self.tool, value=model.tool)
        show(self.counts, value=bool(model.shows_counts))
        show(self.follow, value=model.view.follows)
        self.canvas.wanted = list(self.keys)
        self.canvas.paint(model)

    def _receive(self, message: dict[str, Any]) -> None:
        model, self.canvas.answers = self.model, message["id"]
        match message:
            case {"type": "tick"}:
                model.tick()
            case {"type": "paint", "cells": cells, "live": live}:
                model.paint({(int(x), int(y)) for x, y in cells}, live, "first" in message)
            case {"type": "stamp", "cell": [x, y]}:
                model.press((int(x), int(y)))
            case {"type": "key", "key": key}:
                self.keys[key]()
            case {"type": "leave"}:
                model.halt()
            case {"type": "arrive"}:
                model.move_cursor(0, 0)
            case {"type": "pan", "dx": dx, "dy": dy}:
                model.view.pan(dx, dy)
            case {"type": "zoom", "steps": steps, "dx": dx, "dy": dy}:
                model.view.zoom_by(steps, dx, dy)
            case {"type": "resize", "width": width}:
                model.view.resize(width)
