"""What a pattern does, and what a field of ash is made of."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from gridlib.background import checkpoint
from gridlib.life.cells import Cell, Cells, bounding_box, flip, normalize, rotate, shift
from gridlib.life.counter import generations, neighbors, step
from gridlib.life.engines.fastest import advance
from gridlib.life.engines.progress import Progress, reporter
from gridlib.life.files.readers import pattern, pattern_names
from gridlib.life.rules import LIFE, Edges, Rule, generation_count, world

WATCH = 30  # generations for which an object is watched, to split it off or to name it
Part = tuple[Cells, Cells]  # an object's cells at the start, and its cells now


@dataclass(frozen=True)
class Behavior:
    """What a pattern does from generation `start` on. In each `period` it moves by `shift`."""

    kind: str  # "dies", "still life", "oscillator", "spaceship" or "unsettled"
    start: int  # for "unsettled", the last generation looked at
    period: int | None = None
    shift: Cell = (0, 0)

    @property
    def speed(self) -> str | None:
        """A spaceship's speed and direction, where c is one cell a generation."""
        short, long = sorted(map(abs, self.shift))
        if not long or not self.period:
            return None
        if 0 < short < long:
            return f"({long},{short})c/{self.period} oblique"
        over, under = Fraction(long, self.period).as_integer_ratio()
        speed = (f"{over}c" if over > 1 else "c") + (f"/{under}" if under > 1 else "")
        return f"{speed} {'diagonal' if short else 'orthogonal'}"

    def __str__(self) -> str:
        if self.kind == "dies":
            return f"dies at generation {self.start}"
        if self.kind == "unsettled":
            return f"not settled by generation {self.start}"
        text = self.kind if self.kind == "still life" else f"{self.kind} of period {self.period}"
        text += f", speed {self.speed}" if self.speed else ""
        return text + (f", from generation {self.start}" if self.start else "")


def classify(
    cells: Iterable[Cell],
    rule: Rule | str | None = None,
    limit: int = 1000,
    progress: Progress = None,
    edges: Edges | None = None,
) -> Behavior:
    """Run the pattern until its whole shape comes back, or for `limit` generations.

    So one that throws off a glider stays "unsettled". In a box, nothing is a spaceship.

    >>> print(classify(pattern("glider")))
    spaceship of period 4, speed c/4 diagonal
    """
    cells, rule, edges = world(cells, rule, edges)
    seen: dict[int, tuple[int, int, int]] = {}  # a shape's hash: its generation, left and top
    with reporter(progress, generation_count(limit)) as report:
        for now, current in zip(range(limit + 1), generations(cells, rule, edges)):
            if not current and 0 not in rule.birth:
                return Behavior("dies", now)
            shape, (left, top) = _shape_and_corner(current, edges)
            then, old_left, old_top = seen.setdefault(hash(shape), (now, left, top))
            period, (dx, dy) = now - then, (left - old_left, top - old_top)
            if edges:
                dx, dy = _shorter_way(dx, edges.width), _shorter_way(dy, edges.height)
            # Hashes take little room, but two shapes could share one, so check the repeat.
            if period and advance(current, period, rule, edges) == _moved(current, dx, dy, edges):
                if dx or dy:
                    return Behavior("spaceship", then, period, (dx, dy))
                return Behavior("oscillator" if period > 1 else "still life", then, period)
            report(now)
    return Behavior("unsettled", limit)


def _shape_and_corner(cells: Cells, edges: Edges | None) -> tuple[frozenset[Cell], Cell]:
    """The cells counted from their top left corner, which on a torus may be across an edge."""
    left, top, _, _ = (0, 0, 0, 0) if edges else bounding_box(cells)
    if cells and edges and edges.wrap:
        left = _after_widest_gap({x for x, _ in cells}, edges.width)
        top = _after_widest_gap({y for _, y in cells}, edges.height)
    return frozenset(_moved(cells, -left, -top, edges)), (left, top)


def _after_widest_gap(places: set[int], around: int) -> int:
    order = sorted(places)
    return max(((here - order[i - 1]) % around, here) for i, here in enumerate(order))[1]


def _shorter_way(distance: int, around: int) -> int:
    return min(distance % around, distance % around - around, key=abs)


def _moved(cells: Cells, dx: int, dy: int, edges: Edges | None) -> Cells:
    cells = shift(cells, dx, dy)
    return set(edges.confine(cells)) if edges and edges.wrap else cells


def populations(
    cells: Iterable[Cell], n: int, rule: Rule | str | None = None, edges: Edges | None = None
) -> list[int]:
    """The number of live cells at each generation from 0 to n."""
    return [len(now) for now in islice(generations(cells, rule, edges), generation_count(n) + 1)]


def split(
    cells: Iterable[Cell], rule: Rule | str | None = None, edges: Edges | None = None
) -> list[Cells]:
    """The separate objects: cells belong together if they touch, or will soon affect each other.

    Soon is 15 generations. So a glider about to hit a block is one object with it, and the parts
    of a slow machine, such as a gun, come apart.

    >>> [len(part) for part in split({(0, 0), (1, 0), (2, 0), (0, 4), (1, 4), (0, 5), (1, 5)})]
    [3, 4]
    """
    cells, rule, edges = world(cells, rule, edges)
    if 0 in rule.birth:
        raise ValueError(f"Under {rule} empty space comes alive, so no objects are separate.")
    parts = _merge([({cell}, {cell}) for cell in cells], cells, edges)
    for _ in range(WATCH // 2):
        cells = step(cells, rule, edges)
        while True:
            checkpoint()
            apart = [(first, step(now, rule, edges)) for first, now in parts]
            surprises = cells ^ {cell for _, now in apart for cell in now}
            if not surprises:
                break
            parts = _merge(parts, surprises, edges)
        parts = apart
    # A spark, which vanishes and affects nothing, belongs to the object that threw it off.
    parts = [(first, first if now else _halo(first, edges)) for first, now in parts]
    sparks = {cell for first, reach in parts if reach != first for cell in reach}
    objects = [first for first, _ in _merge(parts, _halo(sparks, edges), edges)]
    return sorted(objects, key=lambda part: min((y, x) for x, y in part))


def _halo(cells: Cells, edges: Edges | None) -> Cells:
    """The cells and their neighbours."""
    halo = cells.union(*map(neighbors, cells))
    return set(edges.confine(halo)) if edges else halo


def _merge(parts: list[Part], spots: Cells, edges: Edges | None) -> list[Part]:
    """Join the parts that are on or beside the same spot: connected components of a graph."""
    import networkx as nx

    owners: dict[Cell, list[int]] = {}  # two parts, each run alone, may give birth to one cell
    for i, (_, now) in enumerate(parts):
        for cell in now:
            owners.setdefault(cell, []).append(i)
    graph = nx.empty_graph(len(parts))
    for spot in spots:
        nx.add_path(graph, {i for cell in _halo({spot}, edges) for i in owners.get(cell, ())})
    return [
        ({c for i in joined for c in parts[i][0]}, {c for i in joined for c in parts[i][1]})
        for joined in nx.connected_components(graph)
    ]


def identify(
    cells: Iterable[Cell], rule: Rule | str | None = None, edges: Edges | None = None
) -> str:
    """An object's name, however it is turned and whatever its phase; failing that, its kind.

    The names are those of the course's patterns. Anything else is watched for 30 generations.

    >>> identify({(7, 7), (7, 8), (7, 9)})
    'blinker'
    """
    cells, rule, edges = world(cells, rule, edges)
    shape, corner = _shape_and_corner(cells, edges)
    # Against a wall, or meeting itself round a small torus, a shape is not what it looks like.
    name = 0 not in rule.birth and _known_shapes(rule).get(frozenset(normalize(shape)))
    if name and step(cells, rule, edges) == _moved(step(shape, rule), *corner, edges):
        return name
    behavior = classify(cells, rule, WATCH, edges=edges)
    if behavior.start or not behavior.period:
        return "unsettled object" if cells else "nothing"
    return f"still life of {len(cells)} cells" if behavior.kind == "still life" else str(behavior)


def census(
    cells: Iterable[Cell], rule: Rule | str | None = None, edges: Edges | None = None
) -> Counter[str]:
    """How many of each object there are."""
    cells, rule, edges = world(cells, rule, edges)
    return Counter(identify(part, rule, edges) for part in split(cells, rule, edges))


@lru_cache
def _known_shapes(rule: Rule) -> dict[frozenset[Cell], str]:
    """Every phase and orientation of the patterns that repeat, if they do so under this rule."""
    names = {}
    for name in pattern_names():
        cells = pattern(name).cells
        usual = classify(cells, LIFE, WATCH)
        if usual.period and not usual.start and usual == classify(cells, rule, usual.period):
            for shape in islice(generations(cells, rule), usual.period):
                for _ in range(4):
                    shape = normalize(rotate(shape))
                    names[frozenset(shape)] = names[frozenset(flip(shape))] = name.replace("-", " ")
    return names
