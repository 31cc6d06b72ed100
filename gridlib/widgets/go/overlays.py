"""The overlays that explain a position: its groups, their liberties, atari, and the graph."""

from collections.abc import Callable
from itertools import count

from gridlib import go
from gridlib.draw.go.layout import letter
from gridlib.draw.words import counted
from gridlib.widgets.go.own_functions import PLAYERS, Groups, call_groups, require_function
from gridlib.widgets.go.scene import Scene
from gridlib.widgets.messages import Fault

OVERLAYS = {
    "Just the stones": "",
    "Groups": "groups",
    "Liberties": "liberties",
    "Atari": "atari",
    "The graph": "graph",
}
ESTIMATES = {"Candidate moves (estimate)": "candidates", "Ownership (estimate)": "ownership"}


class Overlays:
    """The groups of a position, each with its letter, found by the learner's function if given."""

    def __init__(self, groups: Groups | None) -> None:
        require_function("groups", groups)
        self._find = groups
        self._position: go.Position | None = None
        self._groups: dict[int, set[go.Point]] = {}
        self._merged = ""
        self.fault: Fault | None = None

    def try_again(self) -> None:
        """Call the learner's function at the next update, even if it was too slow before."""
        self._position, self.fault = None, None

    def update(self, position: go.Position, show_printed: Callable[[str], object]) -> None:
        """Find the groups of a new position. A function that was too slow is not called again."""
        if position == self._position or (self.fault and self.fault.is_too_slow):
            return
        self.fault, found = None, []
        if self._find is None:
            found = [group for color in PLAYERS for group in go.groups(position, color)]
        else:
            try:
                found = call_groups(self._find, position, show_printed)
            except Fault as fault:
                self.fault = fault
        self._give_letters(position, found)

    def add(self, overlay: str, scene: Scene) -> str:
        """Put an overlay on the scene, and return a note that says how to read it."""
        if self.fault:
            return ""
        position, groups = scene.position, list(self._groups.values())
        scene.liberties = [(group, go.liberties(position, group)) for group in groups]
        whose = "Found by your function. " if self._find else ""
        if overlay == "liberties":
            scene.labels = {p: str(len(free)) for group, free in scene.liberties for p in group}
            return whose + "Each stone shows its group's liberties. Point at one to see them."
        if overlay == "atari":
            short = [group | free for group, free in scene.liberties if len(free) == 1]
            scene.marks = set().union(*short)
            tally = f"{counted(len(short), 'group')} in atari"
            return whose + f"{tally}: a ringed group has one liberty left, which is ringed too."
        scene.groups, scene.graph, scene.labels = self._groups, overlay == "graph", {}
        noun = "component" if scene.graph else "group"
        black = sum(position[next(iter(group))] == go.BLACK for group in groups)
        tally = f"Black has {counted(black, noun)} and White has {len(groups) - black}."
        stones = position.stones(go.BLACK) | position.stones(go.WHITE)
        missed = len(stones.difference(*groups))
        left_out = f" It left out {counted(missed, 'stone')}." if missed else ""
        return whose + tally + left_out + self._merged

    def _give_letters(self, position: go.Position, found: list[set[go.Point]]) -> None:
        """Each group keeps its letter and its colour. In a merger, the larger one's win."""
        before = self._position
        old = self._groups if before is not None and before.board is position.board else {}
        owner = {point: key for key, group in old.items() for point in group}
        new: dict[int, set[go.Point]] = {}
        unnamed, self._merged = [], ""
        for group in sorted(found, key=len, reverse=True):
            keys = {owner[point] for point in group if point in owner} - set(new)
            if not keys:
                unnamed.append(group)
                continue
            key = max(keys, key=lambda key: (len(old[key] & group), -key))
            new[key] = group
            if len(keys) > 1:
                *others, final = map(letter, sorted(keys))
                self._merged = f" Just merged: {', '.join(others)} and {final}, now {letter(key)}."
        free = (key for key in count() if key not in new)
        for group in sorted(unnamed, key=found.index):
            new[next(free)] = group
        self._position, self._groups = position, new
