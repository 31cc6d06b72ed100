"""One generation on a Life board, with its rule, its edges and where it started."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

from gridlib import life
from gridlib.draw.life.states import States
from gridlib.life import Box, Cell, Cells, Edges, Pattern, Rule
from gridlib.widgets.life.states import COMMENT, Looks, from_comments, inherited, more_looks

MAX_LISTED = 100_000  # past this, a pattern on the plane is kept as a tree

Live: TypeAlias = frozenset[Cell] | life.HashLife


@dataclass(frozen=True, eq=False)
class Moment:
    """One generation of one world. `live` is a HashLife tree when there are too many to list."""

    live: Live
    rule: Rule
    edges: Edges | None = None
    generation: int = 0
    start: "Moment | None" = None  # generation 0, unless this is it
    source: Pattern | None = None  # the name and comments of what was opened, until it is edited
    choice: str = ""  # its name in the menu of patterns
    usual_rule: Rule | None = None  # the board's own, while such a pattern has brought another
    states: States | None = None  # of the live cells, if they have any
    looks: Looks = field(default_factory=dict)  # of every state that can be painted
    is_made: bool = False  # whether generation 0 is the learner's work, and must not be lost

    @property
    def first(self) -> "Moment":
        """Generation 0."""
        return self.start or self

    @property
    def population(self) -> int:
        return len(self.live) if isinstance(self.live, frozenset) else self.live.population

    @cached_property
    def box(self) -> Box:
        if isinstance(self.live, frozenset):
            return life.bounding_box(self.live)
        return self.live.bounding_box()

    def cells(self) -> Cells:
        """A new set of the live cells."""
        return set(self.live) if isinstance(self.live, frozenset) else self.live.cells()

    def contents(self) -> Cells | States:
        """A new dict of the states, or if there are none, a new set of the live cells."""
        return self.cells() if self.states is None else dict(self.states)

    def blocks(self, window: Box, level: int = 0) -> Iterable[Cell]:
        """Which squares of 2**level cells a side have life in them, within a window of cells."""
        if not isinstance(self.live, frozenset):
            return self.live.blocks(window, level)
        left, top, right, bottom = window
        inside = [(x, y) for x, y in self.live if left <= x <= right and top <= y <= bottom]
        return {(x >> level, y >> level) for x, y in inside} if level else inside

    def later(self, n: int, progress: Callable[[int, int], object] | None = None) -> "Moment":
        """The moment n generations on. To give up, raise an exception in `progress`."""
        if self.states is not None:
            states = self.states
            for done in range(n):
                live = life.step(states.keys(), self.rule, self.edges)
                states = inherited(states, live, self.edges, self.looks)
                if progress:
                    progress(done + 1, n)
            return self.followed_by(states, n)
        if not isinstance(self.live, frozenset):
            tree = self.live.copy()
        elif self.edges or (n == 1 and not _is_better_as_tree(self.live)):
            cells = life.advance(self.live, n, self.rule, self.edges, progress=progress)
            return self.followed_by(frozenset(cells), n)
        else:
            tree = life.HashLife(self.live, self.rule)
        tree.advance(n, progress=progress)
        return self.followed_by(listed_if_small(tree), n)

    def holding(self, cells: Live | Cells | States) -> "Moment":
        """The same moment, with other cells."""
        if isinstance(cells, dict):
            looks = more_looks(self.looks, cells.values())
            return replace(self, live=frozenset(cells), states=cells, looks=looks)
        live = frozenset(cells) if isinstance(cells, set) else cells
        return replace(self, live=live, states=None, looks={})

    def followed_by(self, cells: Live | States, n: int = 1) -> "Moment":
        return replace(self, generation=self.generation + n, start=self.first).holding(cells)

    def edited(self, cells: Live | Cells | States, is_made: bool = True) -> "Moment":
        """A new generation 0, with other cells in the same world. They must fit in it."""
        unnamed = replace(self, generation=0, start=None, source=None, choice="", is_made=is_made)
        return unnamed.holding(cells)


def _is_better_as_tree(cells: frozenset[Cell]) -> bool:
    """Many cells step faster as a tree, unless they are dust, with a long branch to each."""
    return len(cells) > MAX_LISTED > 2 * len({(x >> 5, y >> 5) for x, y in cells})


def listed_if_small(tree: life.HashLife) -> Live:
    return frozenset(tree.cells()) if tree.population <= MAX_LISTED else tree


def confined(cells: Cells | States, rule: Rule, edges: Edges | None) -> Cells | States:
    """The cells, wrapped round a torus, or a ValueError if the three do not go together."""
    live = life.rules.world(set(cells), rule, edges)[0]
    if not isinstance(cells, dict):
        return live
    return dict(zip(edges.confine(cells), cells.values())) if edges else cells


def from_pattern(pattern: Pattern, rule: Rule, edges: Edges | None) -> Moment:
    """Generation 0 of a pattern. In edges that are not its own, it goes in the middle."""
    comments = tuple(line for line in pattern.comments if not COMMENT.fullmatch(line))
    source = Pattern(set(), name=pattern.name, author=pattern.author, comments=comments)
    if pattern.population > life.cells.MAX_CELLS and not edges:
        return Moment(life.HashLife(pattern.cells, rule), rule, source=source)
    cells = pattern.cells
    if edges and edges != pattern.edges:
        cells = life.shift(cells, *to_middle(cells, edges))
        if inside(cells, edges) != cells:
            raise ValueError(f"{pattern.name or 'The pattern'} does not fit in the {edges}.")
    states, looks = from_comments(pattern.comments, cells)
    empty = Moment(frozenset(), rule, edges, source=source, looks=looks)
    return empty.holding(confined(cells if states is None else states, rule, edges))


def to_middle(cells: Cells, edges: Edges) -> tuple[int, int]:
    """How far to shift the cells, across and down, to put them in the middle of a world."""
    left, top, right, bottom = life.bounding_box(cells)
    return (edges.width - 1 - left - right) // 2, (edges.height - 1 - top - bottom) // 2


def inside(cells: Iterable[Cell], edges: Edges | None) -> Cells:
    """Those of the cells that are in the world. None is wrapped round."""
    return set(replace(edges, wrap=False).confine(cells) if edges else cells)


def random_fill(window: Box, edges: Edges | None) -> Cells:
    """A soup that fills a finite world, or else a window, up to a size that plays well."""
    left, top, right, bottom = (0, 0, edges.width - 1, edges.height - 1) if edges else window
    margin, most = (0, 512) if edges else (1, 256)
    width, height = (min(side + 1 - 2 * margin, most) for side in (right - left, bottom - top))
    corner = (left + right + 1 - width) // 2, (top + bottom + 1 - height) // 2
    return life.shift(life.soup(width, height), *corner)
