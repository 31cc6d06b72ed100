"""Conway's Life and its relatives.

Start reading at counter.py, which is the whole game. It needs only cells.py and rules.py. Then:

- patterns.py: cells that come with their own rule and edges
- analysis.py: what a pattern does, and the objects in it
- engines/: faster ways to run Life. Begin with grids.py; fastest.py chooses among the others
- files/: reading and writing pattern files. Begin with readers.py
"""

from gridlib.life.analysis import Behavior, census, classify, identify, populations, split
from gridlib.life.cells import (
    Box,
    Cell,
    Cells,
    bounding_box,
    flip,
    normalize,
    picture,
    rotate,
    shift,
    soup,
)
from gridlib.life.counter import OFFSETS, generations, neighbor_counts, neighbors, step
from gridlib.life.engines.bitwise import advance_grid
from gridlib.life.engines.fastest import advance, population
from gridlib.life.engines.grids import from_grid, to_grid
from gridlib.life.engines.hashlife import HashLife
from gridlib.life.files.readers import from_picture, parse, pattern, pattern_names, read
from gridlib.life.files.writers import to_macrocell, to_plaintext, to_rle
from gridlib.life.patterns import Pattern
from gridlib.life.rules import RULES, Edges, Rule

__all__ = [
    "Behavior",
    "Box",
    "Cell",
    "Cells",
    "Edges",
    "HashLife",
    "OFFSETS",
    "Pattern",
    "RULES",
    "Rule",
    "advance",
    "advance_grid",
    "bounding_box",
    "census",
    "classify",
    "flip",
    "from_grid",
    "from_picture",
    "generations",
    "identify",
    "neighbor_counts",
    "neighbors",
    "normalize",
    "parse",
    "pattern",
    "pattern_names",
    "picture",
    "population",
    "populations",
    "read",
    "rotate",
    "shift",
    "soup",
    "split",
    "step",
    "to_grid",
    "to_macrocell",
    "to_plaintext",
    "to_rle",
]
