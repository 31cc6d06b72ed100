"""What the Life lab adds to the board's model: rules, edges, stamps, jumps and files."""

import re
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from gridlib import life
from gridlib.background import Worker, checkpoint
from gridlib.draw.words import counted
from gridlib.life import Cell, Cells, Edges, Rule
from gridlib.widgets.life.model import Model
from gridlib.widgets.life.world import Moment, confined, from_pattern, inside, to_middle
from gridlib.widgets.messages import Messages

MAX_GENERATION = 10**100
MAX_SIDE = 2048  # of a world chosen from the menu
MAX_STAMP = 5000  # cells
OPENED = "last opened"  # the stamp that an upload or a paste leaves


class Refusal(NamedTuple):
    """A typed value that could not be used. It stands while the world has the value `in_force`."""

    typed: Any
    in_force: Rule | Edges | None
    text: str


class LabModel(Model):
    """The lab's model. `worker` does its jumps, which report through functions made `guarded`."""

    def __init__(
        self,
        messages: Messages,
        first: Moment,
        counts: bool,
        speed: int,
        worker: Worker,
        guarded: Callable[[Callable], Callable],
    ) -> None:
        super().__init__(messages, first, None, counts, speed)
        self.worker, self._guarded = worker, guarded
        self.sides = (96, 40)  # for the next box or torus
        self.stamp_name = ""
        self.stamp: Cells = set()  # held by its middle
        self.opened_stamp: Cells = set()
        self.target = self.reached = 0  # the generations of the jump in hand
        self._refusals: dict[str, Refusal] = {}  # by what was typed: the "rule" or the "edges"

    # Rules and edges. A typed value arrives only when the next thing is clicked, and that thing
    # then runs under the old value. So a refusal stays on show until the value is put right.

    def refusal(self, setting: str) -> Refusal | None:
        """The refusal of the typed "rule" or "edges", if one still stands."""
        refusal = self._refusals.pop(setting, None)
        if refusal and refusal.in_force == getattr(self.now, setting):
            self._refusals[setting] = refusal
        return self._refusals.get(setting)

    def standing_warning(self) -> str:
        refusals = [refusal.text for refusal in map(self.refusal, ["rule", "edges"]) if refusal]
        return " ".join([*refusals, self.warning]).strip()

    def set_rule(self, text: str) -> None:
        now = self.now
        try:
            rule = life.rules.world((), Rule.parse(text), now.edges)[1]
        except ValueError as error:
            self._refusals["rule"] = Refusal(
                text, now.rule, f"{error} The rule is still {now.rule}."
            )
            return self.messages.say()
        self._refusals.pop("rule", None)
        if rule != now.rule:
            live = (
                now.live if isinstance(now.live, frozenset) else life.HashLife(now.live.tree, rule)
            )
            changed = replace(now, rule=rule, usual_rule=None)
            cells = live if now.states is None else now.states
            self.begin(changed.edited(cells, now.is_made), keeps_cells=True)
        self.tell(f"Rule {rule}")

    def set_edges(self, shape: str, width: int, height: int) -> None:
        """Make the world a "Plane", a "Box" or a "Torus"."""
        old = self.now.edges
        try:
            self._change_edges(self._new_edges(shape, width, height))
        except ValueError as error:
            if not old or shape == "Plane" or (width, height) == (old.width, old.height):
                raise  # chosen from the menu, so nothing else is about to run
            text = f"{error} The world is still a {old}."
            self._refusals["edges"] = Refusal((width, height), old, text)
            return self.messages.say()
        self._refusals.pop("edges", None)
        if waiting := self.refusal("rule"):  # a rule with B0 needs edges, and may now have them
            self.set_rule(waiting.typed)
        self.tell(f"{self.now.edges or 'Endless plane'}")

    def _new_edges(self, shape: str, width: int, height: int) -> Edges | None:
        if shape == "Plane":
            return None
        if not self.now.edges:  # make room for what is there
            left, top, right, bottom = self.now.box
            width = min(max(width, right - left + 1), MAX_SIDE)
            height = min(max(height, bottom - top + 1), MAX_SIDE)
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
            raise ValueError(f"Each side of the world must be from 1 to {MAX_SIDE:,} cells.")
        return Edges(width, height, wrap=shape == "Torus")

    def _change_edges(self, edges: Edges | None) -> None:
        now, live = self.now, self.now.cells()
        if edges == now.edges:
            return
        fits = now.edges and inside(live, edges) == live
        dx, dy = to_middle(live, edges) if edges and not fits else (0, 0)
        left = inside(life.shift(live, dx, dy), edges)
        cells = (
            left if now.states is None else {(x, y): now.states[x - dx, y - dy] for x, y in left}
        )
        changed = replace(now, edges=edges).edited(confined(cells, now.rule, edges), now.is_made)
        lost = len(live) - len(left)
        self.begin(changed, keeps_cells=not lost)
        self.fit()
        if edges:
            self.sides = edges.width, edges.height
        if lost:
            self.warning = f"{counted(lost, 'cell')} did not fit. Back undoes the change."

    # Stamps.

    def choose_stamp(self, name: str) -> None:
        self.stamp_name, self.tool = name, "Draw"
        if name:
            self._hold(self.opened_stamp if name == OPENED else life.pattern(name).cells)

    def set_tool(self, tool: str) -> None:
        if tool == "Stamp":
            self._hold(self._stamp_or_glider())
        super().set_tool(tool)

    def turn_stamp(self) -> None:
        self._hold(life.rotate(self._stamp_or_glider()))
        self.messages.announce("Turned a quarter clockwise")

    def mirror_stamp(self) -> None:
        self._hold(life.flip(self._stamp_or_glider()))
        self.messages.announce("Mirrored left to right")

    def press(self, cell: Cell | None = None) -> None:
        if self.tool != "Stamp":
            return super().press(cell)
        cells, edges = life.shift(self.stamp, *(cell or self.cursor)), self.now.edges
        self.paint(set(edges.confine(cells)) if edges else cells, live=True)

    def _stamp_or_glider(self) -> Cells:
        if not self.stamp_name:
            self.choose_stamp("glider")
        return self.stamp

    def _hold(self, cells: Cells) -> None:
        left, top, right, bottom = life.bounding_box(cells)
        self.stamp = life.shift(cells, -((left + right) // 2), -((top + bottom) // 2))
        self.tool = "Stamp"
        self.messages.say("Click the board to stamp. There, T turns the stamp and M mirrors it.")

    # Jumps.

    def halt(self) -> None:
        super().halt()
        self.worker.cancel()

    def stop(self) -> None:
        self.halt()
        self.messages.say(f"Stopped. The board is still at generation {self.now.generation:,}.")

    def jump(self, text: str) -> None:
        """Work out a generation in the background. An earlier one comes from generation 0."""
        target, now = read_generation(text), self.now
        origin = now if now.generation <= target else now.first
        reported = time.monotonic()

        def progress(done: int, total: int) -> None:
            nonlocal reported
            checkpoint()
            if time.monotonic() > reported + 0.2:  # Jupyter drops messages that come in a flood
                reported = time.monotonic()
                self._guarded(setattr)(self, "reached", origin.generation + done)

        def work() -> Moment:
            n = target - origin.generation
            return origin.later(n, progress) if n else origin

        self.halt()
        self.target, self.reached = target, 0
        self.messages.say(f"Working out generation {target:,}…")
        self.worker.start(work, self._guarded(self._arrive))

    def _arrive(self, result: Moment | Exception) -> None:
        if isinstance(result, Exception):
            raise result
        self.history.go(result)
        self.fit()
        self.messages.say(self.numbers(), "success")

    # Files.

    def load(self, name: str, contents: str | bytes) -> None:
        """Start again from a file, or from pasted text, which has no name.

        Text that names no rule, as a picture does not, leaves the rule and edges as they are.
        """
        old = self.now
        try:
            pattern = life.parse(contents)
            pattern.name = pattern.name or name.partition(".")[0]
            world = pattern if pattern.names_rule else old
            self.begin(replace(from_pattern(pattern, world.rule, world.edges), is_made=True))
        except ValueError as error:
            what = name or "The pasted text"
            raise ValueError(
                f"{what} was not loaded, and the board is as it was. {error}"
            ) from None
        self.fit()
        said = [self.caption(pattern), *pattern.notes]
        if (world.rule, world.edges) != (old.rule, old.edges):
            said.append(f"It has its own world: {world.rule}, {world.edges or 'endless plane'}.")
        self.messages.say(" ".join(said), "warning" if pattern.notes else "success")
        if 0 < pattern.population <= MAX_STAMP:
            self.opened_stamp = pattern.cells
            self.choose_stamp("")


def read_generation(text: str) -> int:
    """A generation as people write it.

    >>> [read_generation(text) for text in ["1,000", "10^3", "2**10", "1e3", "2.5E3"]]
    [1000, 1000, 1024, 1000, 2500]
    """
    bare = re.sub(r"[\s_]|,(?=\d{3}(?!\d))", "", text.lower())
    number = None
    if found := re.fullmatch(r"(\d{1,200})(?:(?:\^|\*\*)(\d{1,3}))?", bare):
        number = int(found[1]) ** int(found[2] or 1)
    elif found := re.fullmatch(r"(\d{1,200})(?:\.(\d{1,200}))?e\+?(\d{1,3})", bare):
        decimals = found[2] or ""
        whole, rest = divmod(int(found[1] + decimals) * 10 ** int(found[3]), 10 ** len(decimals))
        number = None if rest else whole
    if number is None or number > MAX_GENERATION:
        raise ValueError(
            f"{text.strip()[:40]!r} is not a generation. Type a whole number from 0 to 10^100,"
            " such as 5206, 1,000,000 or 2^30."
        )
    return number
