"""What the Life lab adds to the board's model: rules, edges, stamps, jumps and files."""

import re
import time
from collections.abc import Callable
from dataclasses import replace

from gridlib import life
from gridlib.background import Worker, checkpoint
from gridlib.draw.words import counted
from gridlib.life import Cell, Cells, Edges
from gridlib.widgets.life.model import Model, caption
from gridlib.widgets.life.world import Moment, beginning, centered, from_pattern, inside
from gridlib.widgets.messages import Messages

MAX_GENERATION = 10**100
MAX_SIDE = 2048  # of a world chosen from the menu
MAX_STAMP = 5000  # cells
OPENED = "last opened"  # the stamp that an upload or a paste leaves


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

    # Rules and edges. A typed value arrives only when the next thing is clicked, which would
    # clear an ordinary message at once, so these leave a `warning`.

    def set_rule(self, text: str) -> None:
        try:
            self.begin(beginning(self.now.cells(), text, self.now.edges))
        except ValueError as error:
            self.warning = f"{error} The rule is still {self.now.rule}."
            return self.messages.say()
        self.tell(f"Rule {self.now.rule}")

    def set_edges(self, shape: str, width: int, height: int) -> None:
        """Make the world a "Plane", a "Box" or a "Torus"."""
        now, cells, edges = self.now, self.now.cells(), None
        if shape != "Plane":
            if not now.edges:  # make room for what is there
                left, top, right, bottom = now.box
                width = min(max(width, right - left + 1), MAX_SIDE)
                height = min(max(height, bottom - top + 1), MAX_SIDE)
            if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
                self.warning = f"Each side of the world must be from 1 to {MAX_SIDE:,} cells."
                return self.messages.say()
            edges, self.sides = Edges(width, height, wrap=shape == "Torus"), (width, height)
            if not now.edges or inside(cells, edges) != cells:
                cells = inside(centered(cells, edges), edges)
        self.begin(replace(now, edges=edges).edited(cells))
        self.fit()
        if lost := now.population - len(cells):
            self.warning = f"{counted(lost, 'cell')} did not fit. Back undoes the change."
        self.tell(f"{edges or 'Endless plane'}")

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
        origin = now if now.generation <= target else now.start or now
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
        """Start again from a file, or from pasted text, which has no name."""
        try:
            pattern = life.parse(contents)
            pattern.name = pattern.name or name.partition(".")[0]
            self.begin(from_pattern(pattern, pattern.rule, pattern.edges))
        except ValueError as error:
            what = name or "The pasted text"
            raise ValueError(
                f"{what} was not loaded, and the board is as it was. {error}"
            ) from None
        self.fit()
        text = " ".join([caption(pattern, pattern.rule), *pattern.notes])
        self.messages.say(text, "warning" if pattern.notes else "success")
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
