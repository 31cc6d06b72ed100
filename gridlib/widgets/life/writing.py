"""A generation as text: to keep, to download, or to paste into a cell."""

import re
import textwrap
from typing import Any, cast
from weakref import WeakKeyDictionary

from gridlib import life
from gridlib.life import Cells, Pattern
from gridlib.life.cells import MAX_CELLS
from gridlib.life.engines.quadtree import Quadtree, Square, SquareTable
from gridlib.life.files.writers import to_macrocell
from gridlib.life.rules import LIFE
from gridlib.widgets.life.states import as_comments
from gridlib.widgets.life.world import Moment, from_pattern, listed_if_small

MAX_SPELT_OUT = 100  # cells, in code that lists them one by one
MAX_COPIED = 20_000  # cells
MAX_RLE_REACH = 10**9  # from (0, 0); Golly reads no RLE that reaches farther

_kept: WeakKeyDictionary[Moment, dict[str, Any]] = WeakKeyDictionary()


def as_pattern(now: Moment) -> Pattern:
    """A generation as a Pattern. Cells that are too many to list stay in their tree."""
    source = now.source or Pattern(set())
    cells = now.cells() if now.population <= MAX_CELLS else cast(Cells, _tree(now))
    later = (f"Generation {now.generation}.",) if now.generation else ()
    comments = source.comments + later + as_comments(now.states, now.looks)
    return Pattern(cells, now.rule, source.name, source.author, comments, now.edges)


def as_file(now: Moment) -> tuple[str, str]:
    """The name and the text of a file: RLE, or a macrocell if RLE cannot hold the pattern."""
    name = now.source.name if now.source else ""
    stem = re.sub(r"\W+", "-", name.lower()).strip("-")[:60] or "pattern"
    if now.population <= MAX_CELLS and _is_in_reach(now):
        return f"{stem}.rle", life.to_rle(as_pattern(now))
    return f"{stem}.mc", to_macrocell(as_pattern(now))


def as_code(now: Moment) -> str:
    """Python that makes the live cells, and the rule and edges if they are not the usual ones."""
    if now.population > MAX_COPIED:
        raise ValueError(f"Code holds up to {MAX_COPIED:,} cells. Press Download instead.")
    cells = now.cells()
    if now.states:
        items = [f"{cell}: {state!r}," for cell, state in sorted(now.states.items())]
        rows = [" ".join(items[start : start + 3]) for start in range(0, len(items), 3)]
        lines = ["cells = {", *(f"    {row}" for row in rows), "}"]
    elif len(cells) > MAX_SPELT_OUT and _is_in_reach(now):
        lines = [f'cells = life.parse("""\n{life.to_rle(cells)}""").cells']
    elif cells:
        pairs = " ".join(f"({x},{y})," for x, y in sorted(cells))
        rows = [re.sub(r",(?=\S)", ", ", row) for row in textwrap.wrap(pairs, 60)]
        lines = ["cells = {", *(f"    {row}" for row in rows), "}"]
    else:
        lines = ["cells = set()"]
    if now.rule != LIFE:
        lines.append(f'rule = "{now.rule}"')
    if edges := now.edges:
        lines.append(f"edges = life.Edges({edges.width}, {edges.height}, wrap={edges.wrap})")
    return "\n".join(lines) + "\n"


def as_kept(now: Moment) -> dict[str, Any]:
    """One generation as it is kept. It is written out only once, however often the view moves."""
    if now not in _kept:
        if isinstance(now.live, frozenset) and _is_in_reach(now):
            _kept[now] = {"rle": life.to_rle(as_pattern(now))}
        else:
            _kept[now] = {"squares": _numbered(_tree(now)), "rule": str(now.rule)}
            if now.states is not None:
                _kept[now]["comments"] = as_comments(now.states, now.looks)
    return _kept[now]


def from_kept(kept: dict[str, Any]) -> Moment:
    """What `as_kept` was given, as a generation 0."""
    if "rle" in kept:
        pattern = life.parse(kept["rle"])
        return from_pattern(pattern, pattern.rule, pattern.edges)
    # A macrocell would do, but its reader lists up to two million cells, which takes seconds.
    table = SquareTable()
    squares: list[Square] = []
    for square in kept["squares"]:
        if isinstance(square, str):
            squares.append(table[int(square, 16)])
        else:
            quarters = tuple(squares[number] for number in square)
            if len({quarter.level for quarter in quarters}) != 1:
                raise ValueError("The quarters of a square differ in size.")
            squares.append(table[quarters])
    tree = life.HashLife(Quadtree(squares[-1]), kept["rule"])
    if "comments" in kept:
        return from_pattern(Pattern(tree.cells(), comments=kept["comments"]), tree.rule, None)
    return Moment(listed_if_small(tree), tree.rule)


def _numbered(tree: Quadtree) -> list[str | list[int]]:
    """A tree as a list: a leaf is its bits, and any other square the places of its quarters."""
    places = {square: place for place, square in enumerate(tree.smallest_first())}
    return [[places[part] for part in square.quarters] or hex(square.bits) for square in places]


def _tree(now: Moment) -> Quadtree:
    return (life.HashLife(now.live) if isinstance(now.live, frozenset) else now.live).tree


def _is_in_reach(now: Moment) -> bool:
    return bool(now.edges) or max(map(abs, now.box)) < MAX_RLE_REACH
