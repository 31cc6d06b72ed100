"""All that a Life board knows and does, with no widget in it."""

import math
import random
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from gridlib import life
from gridlib.draw.life.states import State, as_states, state_name
from gridlib.draw.words import counted
from gridlib.life import Cell, Cells, Edges, Pattern, Rule
from gridlib.life.rules import LIFE, rule_and_edges
from gridlib.widgets.earlier import Entry
from gridlib.widgets.life.history import History
from gridlib.widgets.life.kept import as_entry, as_state, from_state
from gridlib.widgets.life.own_step import run_step
from gridlib.widgets.life.states import cells_or_states, more_looks
from gridlib.widgets.life.view import LEGIBLE, View
from gridlib.widgets.life.world import Moment, confined, from_pattern, inside, random_fill
from gridlib.widgets.messages import Fault, Messages

HEIGHT = 340  # of the canvas, in pixels
MAX_FRAMES = 30  # a second; a higher speed puts several generations in a frame
MAX_PLAYED = 1_000_000  # listed cells, at which play pauses rather than fill the memory


class Model:
    """The generations, the view of them, the tool in hand, and whether they are playing."""

    put_aside: Callable[[Entry], None]  # the board sets it, to add to its earlier work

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
        self._own_looks = first.looks  # a board that starts with states always has them
        self._brush: State = None
        self._undone: Moment | None = None  # the work that a run of Backs last put aside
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

    @property
    def brush(self) -> State:
        """The state that Draw paints, or None if the cells have no states."""
        return self._brush if self._brush in self.now.looks else next(iter(self.now.looks), None)

    def state(self) -> dict[str, Any]:
        """What is kept."""
        return as_state(self.now) | {"view": self.view.state()}

    def restore(self, state: dict[str, Any]) -> None:
        """Go to a kept state. An entry of earlier work has no view."""
        now = self._with_own_states(from_state(state))
        if "view" in state:
            self.view.restore(state["view"])
        self.halt()
        self.history.go(now)
        self.warning, self._undone = "", None
        if "view" not in state:
            self.fit()

    def forget_past(self) -> None:
        """Make this as far as Back goes."""
        self.history, self._stroke, self._undone = History(self.now), None, None

    def standing_warning(self) -> str:
        """What must stay on show, whatever else the board has to say."""
        return self.warning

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
                self.history.go(run_step(self.own_step, before, self.messages.show_printed))
            else:
                self.history.go(before.later(1))
        except Fault as fault:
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
        # Nothing redoes an edit, so the work is put aside, though not again for each stroke.
        is_edit = self.history.past[-1].first.live is not undone.first.live
        if is_edit and undone.is_made and not _is_part_of(undone.first, self._undone):
            self._put_work_aside()
            self._undone = undone.first
        self.history.back()
        if abs(undone.generation - self.now.generation) != 1:
            self._find_cells()
        self._follow()
        self.tell("Back")

    def reset(self) -> None:
        self.halt()
        if self.now.start:
            # States that have appeared since the start can still be painted.
            start, looks = self.now.start, self.now.looks
            is_richer = looks.keys() > start.looks.keys()
            self.history.go(replace(start, looks=looks) if is_richer else start)
            view = self.view
            if view.follows or view.is_too_far_out() or not view.shows(self.now.box):
                self.fit()
        self.tell("Reset")

    # Changing the cells. Each change makes a new generation 0.

    def begin(self, moment: Moment, keeps_cells: bool = False) -> None:
        """Put what was made aside, unless the change is only an edit of generation 0."""
        moment = self._with_own_states(moment)
        if self.now.generation or not keeps_cells:
            self._put_work_aside()
        self.halt()
        self.history.go(moment)
        self.warning, self._undone = "", None
        self._follow()

    def _put_work_aside(self) -> None:
        if self.now.is_made:
            self.put_aside(as_entry(self.now.first))

    def _with_own_states(self, moment: Moment) -> Moment:
        if not self._own_looks:
            return moment
        if moment.states is not None:
            looks = more_looks(moment.looks, self._own_looks)
            return (
                moment
                if looks is moment.looks
                else replace(moment, looks=looks).holding(moment.states)
            )
        first = replace(moment.first, looks=self.now.looks)
        return first.holding(dict.fromkeys(first.cells(), self.brush))

    def set_cells(self, cells: Any) -> None:
        """Start again from cells, a dict of states, a Pattern or a pattern's name."""
        given, now = life.pattern(cells) if isinstance(cells, str) else cells, self.now
        if isinstance(given, Pattern):
            self.begin(replace(self._placed(given), is_made=given is cells))
        else:
            self.begin(now.edited(confined(cells_or_states(given), now.rule, now.edges)))
        self._find_cells()
        self.messages.say(" ".join(getattr(given, "notes", ())), "warning")

    def paint(self, cells: Cells, live: bool, new_stroke: bool = True) -> None:
        now, cells, edited = self.now, inside(cells, self.now.edges), self.now.contents()
        if isinstance(edited, set):
            edited = edited | cells if live else edited - cells
        elif live:
            edited |= dict.fromkeys(cells, self.brush)
        else:
            edited = {cell: state for cell, state in edited.items() if cell not in cells}
        if new_stroke:
            self._stroke = None
        if edited != (now.live if now.states is None else now.states):
            self.begin(now.edited(edited), keeps_cells=True)
            if self._stroke is now:
                self.history.forget_last()  # so that Back undoes a whole stroke
            self._stroke = self.now
            self.messages.say()
            what, count = _condition(live, self.brush), counted(len(edited), "live cell")
            self.messages.announce(f"{what[0].upper()}{what[1:]}. {count}.")

    def press(self, cell: Cell | None = None) -> None:
        """Use the tool on a cell, or on the one under the cursor."""
        self.move_cursor(0, 0)
        cell, states = cell or self.cursor, self.now.states
        is_painted = states.get(cell) == self.brush if states else self.now.blocks(cell * 2)
        self.paint({cell}, self.tool != "Erase" and not is_painted)

    def clear(self) -> None:
        self.begin(self.now.edited(set(), is_made=False))
        if self.view.size < 6:
            self.fit()
        self.tell("Cleared")

    def fill_at_random(self) -> None:
        soup, states = random_fill(self.view.window(), self.now.edges), list(self.now.looks)
        cells = {cell: random.choice(states) for cell in soup} if states else soup
        self.begin(self.now.edited(cells, is_made=False))
        if self.view.level:
            self.fit()
        self.tell("Filled at random")

    def choose(self, name: str) -> None:
        """Start again from a pattern in the menu."""
        if name:
            pattern = life.pattern(name)
            self.begin(replace(self._placed(pattern), choice=name))
            self.fit()
            self.messages.say(self.caption(pattern))

    def caption(self, pattern: Pattern) -> str:
        """A line about the pattern just opened: its name, its discoverer and its comments."""
        comments = " ".join((self.now.source or pattern).comments)
        author = f" ({pattern.author})" if pattern.author else ""
        text = f"{pattern.name or 'The pattern'}{author}: "
        text += comments or f"{counted(pattern.population, 'cell')}."
        text = text if len(text) <= 230 else text[:229] + "…"
        if pattern.names_rule and pattern.rule != self.now.rule:
            return f"{text} That is under {pattern.rule}, not {self.now.rule}."
        return text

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

    def set_brush(self, index: int) -> None:
        """Paint with the state at this place in the key."""
        if index < len(self.now.looks):
            self._brush = list(self.now.looks)[index]
            self.tool = self.tool if self.tool == "Stamp" else "Draw"
            self.messages.announce(f"Painting state {state_name(self._brush)}")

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
        what = _condition((x, y) in around, (now.states or {}).get((x, y)))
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


def first_moment(
    cells: Any, rule: Rule | str | None, edges: Edges | None, states: Iterable[State] | None
) -> Moment:
    """Generation 0, from a board's arguments."""
    given = life.pattern(cells) if isinstance(cells, str) else cells
    rule, edges = rule_and_edges(given, rule or None, edges)
    if isinstance(given, Pattern):
        choice = cells if isinstance(cells, str) and cells in life.pattern_names() else ""
        first = replace(from_pattern(given, rule, edges), choice=choice)
    else:
        first = Moment(frozenset(), rule, edges)
        first = first.holding(confined(cells_or_states(given), rule, edges))
    if states is None:
        return first
    if isinstance(states, str) or not isinstance(states, Iterable):
        raise TypeError(f'states is a list, such as [1, 2] or ["on", "dying"], not {states!r}.')
    named = list(as_states({(x, 0): state for x, state in enumerate(states)}).values()) or [1]
    contents = dict.fromkeys(first.cells(), named[0]) if first.states is None else first.states
    looks = first.looks or more_looks({}, named[:1])
    return replace(first, looks=more_looks(looks, [*looks, *named])).holding(contents)


def _is_part_of(part: Moment, whole: Moment | None) -> bool:
    if not (whole and isinstance(part.live, frozenset) and isinstance(whole.live, frozenset)):
        return False
    return part.live <= whole.live and (part.states or {}).items() <= (whole.states or {}).items()


def _condition(is_live: bool, state: State) -> str:
    """A cell, as a screen reader is told of it."""
    return "dead" if not is_live else f"state {state_name(state)}" if state else "live"


def _ending(before: Moment, now: Moment) -> str:
    """Why there is no point in playing on, if that is so."""
    if not now.population and 0 not in now.rule.birth:
        return (
            "Every cell has died." if before.population else "There are no live cells. Draw some."
        )
    if now.live == before.live and now.states == before.states:
        return "Nothing changes any more: this is a still life."
    if isinstance(now.live, frozenset) and now.population > MAX_PLAYED:
        return f"Play pauses above {MAX_PLAYED:,} cells, to spare your computer's memory."
    return ""
