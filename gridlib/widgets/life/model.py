"""All that a Life board knows and does, with no widget in it."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from gridlib import life
from gridlib.draw.life.window import as_cells
from gridlib.draw.words import counted
from gridlib.life import Cell, Cells, Edges, Pattern, Rule
from gridlib.life.rules import LIFE, rule_and_edges
from gridlib.widgets.life.learner import StepFault, run_step
from gridlib.widgets.life.view import LEGIBLE, View
from gridlib.widgets.life.world import History, Moment, beginning, from_pattern, inside, random_fill
from gridlib.widgets.life.writing import as_kept, from_kept
from gridlib.widgets.messages import Messages

HEIGHT = 340  # of the canvas, in pixels
MAX_FRAMES = 30  # a second; a higher speed puts several generations in a frame
MAX_PLAYED = 1_000_000  # listed cells, at which play pauses rather than fill the memory


class Model:
    """The generations, the view of them, the tool in hand, and whether they are playing."""

    def __init__(
        self, messages: Messages, first: Moment, step: Callable | None, counts: bool, speed: int
    ) -> None:
        if step is not None and not callable(step):
            raise TypeError("Give the board the function itself: step=my_step, with no brackets.")
        if not speed > 0:
            raise ValueError(f"speed is in generations a second and must be above 0, not {speed}.")
        self.messages, self.own_step, self.shows_counts, self.speed = messages, step, counts, speed
        self.history, self.view = History(first), View(HEIGHT)
        self.is_playing, self.tool = False, "Draw"
        self.warning = ""  # stays until the next change, whatever else is pressed
        self._cursor: Cell = (0, 0)
        self._stroke: Moment | None = None  # as the drag in progress left it
        self.fit()

    @property
    def now(self) -> Moment:
        return self.history.now

    @property
    def cursor(self) -> Cell:
        """The cell that the keyboard points at. It never leaves the view."""
        return self._cursor if self.view.shows(self._cursor * 2) else self.view.middle()

    def state(self) -> dict[str, Any]:
        """What is kept. The cells are slow to write out, so they are given as functions."""
        now = self.now
        return {
            "generation": now.generation,
            "view": self.view.state(),
            "usual_rule": str(now.usual_rule or now.rule),
            "choice": now.choice,
            "generation_0": partial(as_kept, now.start or now),
            "now": partial(as_kept, now) if now.start else None,
        }

    def restore(self, state: dict[str, Any]) -> None:
        """Carry on from a kept state. Back stops there, so that it cannot undo the kept work."""
        choice = state["choice"] if state["choice"] in life.pattern_names() else ""
        now = from_kept(state["generation_0"])
        now = replace(now, choice=choice, usual_rule=Rule.parse(state["usual_rule"]))
        if state["now"]:
            now = now.followed_by(from_kept(state["now"]).live, int(state["generation"]))
        self.view.restore(state["view"])
        self.halt()
        self.history, self.warning = History(now), ""

    # Time.

    def halt(self) -> None:
        """Stop whatever is changing the cells by itself."""
        self.is_playing = False

    def play_or_pause(self) -> None:
        was_playing = self.is_playing
        self.halt()
        self.is_playing = not was_playing
        self.tell("Paused" if was_playing else "Playing")

    def tick(self) -> None:
        """Make the generations of one frame."""
        deadline = time.monotonic() + 1 / MAX_FRAMES
        for _ in range(math.ceil(self.speed / MAX_FRAMES)):
            if self.is_playing:
                self._advance()
            if time.monotonic() > deadline:
                break
        self._follow()

    def step(self) -> None:
        self.halt()
        self.messages.say()
        self._advance()
        self._follow()
        self.messages.announce(self.numbers())

    def _advance(self) -> None:
        before = self.now
        try:
            if self.own_step:
                given = frozenset(before.cells())
                live = run_step(self.own_step, given, before.edges, self.messages.show_printed)
                self.history.go(before.followed_by(live))
            else:
                self.history.go(before.later(1))
        except StepFault as fault:
            self.halt()
            return self.messages.say(str(fault), fault.kind)
        if ending := _ending(before, self.now):
            self.halt()
            self.messages.say(ending)

    def back(self) -> None:
        self.halt()
        if not self.history.past:
            return self.messages.say("This is as far back as the board remembers.")
        undone, self.warning = self.now, ""
        self.history.back()
        if abs(undone.generation - self.now.generation) != 1:
            self._find_cells()
        self._follow()
        self.tell("Back")

    def reset(self) -> None:
        self.halt()
        if self.now.start:
            self.history.go(self.now.start)
            view = self.view
            if view.follows or view.is_too_far_out() or not view.shows(self.now.box):
                self.fit()
        self.tell("Reset")

    # Changing the cells. Each change makes a new generation 0.

    def begin(self, moment: Moment) -> None:
        self.halt()
        self.history.go(moment)
        self.warning = ""
        self._follow()

    def set_cells(self, cells: Any) -> None:
        """Start again from cells, a Pattern or a pattern's name."""
        given = life.pattern(cells) if isinstance(cells, str) else cells
        is_pattern = isinstance(given, Pattern)
        self.begin(self._placed(given) if is_pattern else self.now.edited(as_cells(given)))
        self._find_cells()
        self.messages.say(" ".join(given.notes) if is_pattern else "", "warning")

    def paint(self, cells: Cells, live: bool, new_stroke: bool = True) -> None:
        now, cells = self.now, inside(cells, self.now.edges)
        edited = frozenset(now.cells() | cells if live else now.cells() - cells)
        if new_stroke:
            self._stroke = None
        if edited != now.live:
            if self._stroke is now:  # Back undoes a whole stroke
                self.history.back()
            self.begin(Moment(edited, now.rule, now.edges, usual_rule=now.usual_rule))
            self._stroke = self.now
            self.messages.say()
            count = counted(len(edited), "live cell")
            self.messages.announce(f"{'Live' if live else 'Dead'}. {count}.")

    def press(self, cell: Cell | None = None) -> None:
        """Use the tool on a cell, or on the one under the cursor."""
        self.move_cursor(0, 0)
        cell = cell or self.cursor
        is_live = bool(self.now.blocks(cell * 2))
        self.paint({cell}, self.tool != "Erase" and not is_live)

    def clear(self) -> None:
        self.begin(self.now.edited(()))
        if self.view.size < 6:
            self.fit()
        self.tell("Cleared")

    def fill_at_random(self) -> None:
        self.begin(self.now.edited(random_fill(self.view.window(), self.now.edges)))
        if self.view.level:
            self.fit()
        self.tell("Filled at random")

    def choose(self, name: str) -> None:
        """Start again from a pattern in the menu."""
        if name:
            pattern = life.pattern(name)
            self.begin(replace(self._placed(pattern), choice=name))
            self.fit()
            self.messages.say(caption(pattern, self.now.rule))

    def _placed(self, pattern: Pattern) -> Moment:
        usual = self.now.usual_rule or self.now.rule
        rule = usual if pattern.rule == LIFE else pattern.rule
        moment = from_pattern(pattern, rule, pattern.edges or self.now.edges)
        return replace(moment, usual_rule=usual)

    # Looking and listening.

    def fit(self) -> None:
        self.view.fit_world(self.now)

    def set_tool(self, tool: str) -> None:
        self.tool = tool
        self.messages.announce(f"{tool} tool")

    def set_speed(self, speed: int) -> None:
        self.speed = speed
        self.messages.announce(f"{speed} generations a second")

    def set_counts(self, are_shown: bool) -> None:
        self.shows_counts = are_shown
        if are_shown and self.view.zoom < LEGIBLE:
            self.view.zoom_by(LEGIBLE - self.view.zoom)

    def set_follow(self, follows: bool) -> None:
        self.view.follows = follows
        if follows:
            self.fit()

    def move_cursor(self, dx: int, dy: int) -> None:
        """Move the keyboard's cursor, with the view if need be, and say what is under it."""
        view, now, (x, y) = self.view, self.now, self.cursor
        view.zoom = max(view.zoom, 0)  # a pixel of many cells cannot be edited
        x, y = self._cursor = x + dx, y + dy
        if not view.shows((x, y, x, y)):
            view.pan(-dx * view.size, -dy * view.size)
        around = set(now.blocks((x - 1, y - 1, x + 1, y + 1)))
        count = life.neighbor_counts(now.cells() if now.edges else around, now.edges)[x, y]
        what = "live" if (x, y) in around else "dead"
        self.messages.announce(f"{x}, {y}: {what}, {counted(count, 'neighbour')}")

    def numbers(self) -> str:
        return f"Generation {self.now.generation:,}, {counted(self.now.population, 'live cell')}."

    def tell(self, event: str) -> None:
        """Clear the message, and tell a screen reader what happened."""
        self.messages.say()
        self.messages.announce(f"{event}. {self.numbers()}")

    def _follow(self) -> None:
        if self.view.follows:
            self.view.keep_in_view(self.now)

    def _find_cells(self) -> None:
        if self.view.is_too_far_out():
            self.fit()
        self.view.keep_in_view(self.now)


def first_moment(cells: Any, rule: Rule | str | None, edges: Edges | None) -> Moment:
    """Generation 0, from a board's arguments."""
    given = life.pattern(cells) if isinstance(cells, str) else cells
    rule, edges = rule_and_edges(given, rule or None, edges)
    if not isinstance(given, Pattern):
        return beginning(as_cells(given), rule, edges)
    choice = cells if isinstance(cells, str) and cells in life.pattern_names() else ""
    return replace(from_pattern(given, rule, edges), choice=choice)


def caption(pattern: Pattern, rule: Rule) -> str:
    """A line about a pattern: its name, its discoverer and the start of its comments."""
    title = (pattern.name or "The pattern") + (f" ({pattern.author})" if pattern.author else "")
    text = f"{title}: {' '.join(pattern.comments) or counted(pattern.population, 'cell') + '.'}"
    text = text if len(text) <= 230 else text[:229] + "…"
    return text if rule == pattern.rule else f"{text} That is under {pattern.rule}, not {rule}."


def _ending(before: Moment, now: Moment) -> str:
    """Why there is no point in playing on, if that is so."""
    if not now.population and 0 not in now.rule.birth:
        return (
            "Every cell has died." if before.population else "There are no live cells. Draw some."
        )
    if now.live == before.live:
        return "Nothing changes any more: this is a still life."
    if isinstance(now.live, frozenset) and now.population > MAX_PLAYED:
        return f"Play pauses above {MAX_PLAYED:,} cells, to spare your computer's memory."
    return ""
