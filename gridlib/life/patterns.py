"""A pattern: cells with their rule, and what their file says about them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from gridlib.life.cells import Cell, Cells, as_cells
from gridlib.life.engines.hashlife import HashLife
from gridlib.life.engines.quadtree import Quadtree
from gridlib.life.rules import LIFE, Edges, Rule, World, rule_and_edges


@dataclass
class Pattern(World):
    """Cells with their rule and edges. `notes` are the reader's warnings about the file.

    From a macrocell file too big to list, `cells` is a Quadtree: HashLife and `population` take
    it, and looping over it raises FormatError.
    """

    cells: Cells
    rule: Rule = LIFE
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()
    edges: Edges | None = None
    notes: tuple[str, ...] = ()
    names_rule: bool = field(default=True, compare=False)  # if not, Life is only assumed

    def __post_init__(self) -> None:
        self.rule, self.edges = rule_and_edges(self)
        if not isinstance(self.cells, Quadtree):
            self.cells = as_cells(self.cells)

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __repr__(self) -> str:
        return f"<Pattern {self.name!r}: {self.population:,} cells, {self.rule}>"

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self.cells.root.population if isinstance(self.cells, Quadtree) else len(self.cells)

    def hashlife(self) -> HashLife:
        """The pattern under its own rule, ready to leap."""
        return HashLife(self)
