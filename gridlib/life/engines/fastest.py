"""Going many generations on, by whichever engine will be quickest."""

from collections.abc import Callable, Iterable

from gridlib.life.cells import MAX_AREA, Cell, Cells
from gridlib.life.counter import step
from gridlib.life.engines.bitwise import advance_grid
from gridlib.life.engines.grids import from_grid, to_grid
from gridlib.life.engines.hashlife import HashLife
from gridlib.life.engines.progress import Progress, reporter
from gridlib.life.engines.quadtree import LEAF, Quadtree
from gridlib.life.rules import Edges, Rule, World, generation_count, rule_and_edges, world

STRETCH = 120  # generations in a finite world between looks for a repeat


def advance(
    cells: Iterable[Cell],
    n: int,
    rule: Rule | str | None = None,
    edges: Edges | None = None,
    progress: Progress = None,
) -> Cells:
    """The cells n generations on. `progress=True` shows a bar if that takes a while.

    >>> sorted(advance({(0, 1), (1, 1), (2, 1)}, 10**18 + 1))
    [(1, 0), (1, 1), (1, 2)]
    """
    result = _run(cells, n, rule, edges, progress)
    return result.cells() if isinstance(result, HashLife) else result


def population(
    cells: Iterable[Cell],
    n: int,
    rule: Rule | str | None = None,
    edges: Edges | None = None,
    progress: Progress = None,
) -> int:
    """The number of live cells n generations on, even if they are too many to list."""
    result = _run(cells, n, rule, edges, progress)
    return result.population if isinstance(result, HashLife) else len(result)


def _run(
    cells: Iterable[Cell], n: int, rule: Rule | str | None, edges: Edges | None, progress: Progress
) -> Cells | HashLife:
    rule, edges = rule_and_edges(cells, rule, edges)
    cells, n, done = cells.cells if isinstance(cells, World) else cells, generation_count(n), 0
    with reporter(progress, n) as report:
        if edges:
            return _run_finite(world(cells, rule, edges)[0], rule, edges, n, report)
        if isinstance(cells, Quadtree):
            return _leap(HashLife(cells, rule), 0, n, report)
        # Costs are counted in cells stepped by the Counter. Use it until it has cost as much as
        # building a tree would, so that short runs, and dust that soon dies, never pay for one.
        cells = world(cells, rule, None)[0]
        budget = _tree_building_cost(cells) if n > 1 else 0
        while cells and done < n:
            if n - done > 1 and budget < len(cells):
                universe, left = HashLife(cells, rule), n - done
                if 8 * universe.remembered * left.bit_length() < len(cells) * left:
                    return _leap(universe, done, n, report)
                budget = 2 * len(cells) * left  # too few cells to a square: carry on
            cells, done, budget = step(cells, rule), done + 1, budget - len(cells)
            report(done)
        return cells if done else set(cells)  # never the caller's own set


def _leap(universe: HashLife, done: int, n: int, report: Callable[[int], object]) -> HashLife:
    universe.advance(n - done, lambda more, _: report(done + more))
    return universe


def _tree_building_cost(cells: Cells) -> int:
    squares, cost = {(x // LEAF, y // LEAF) for x, y in cells}, 50 + len(cells) // 2
    while len(squares) > 4:  # three levels at a time
        squares, cost = {(x // 8, y // 8) for x, y in squares}, cost + 3 * len(squares)
    return cost


def _run_finite(
    cells: Cells, rule: Rule, edges: Edges, n: int, report: Callable[[int], object]
) -> Cells:
    # A finite world must repeat. Keep an earlier state, twice as old each time (Brent's method),
    # and when it comes round again skip all the whole laps.
    area, done = edges.width * edges.height, 0
    earlier, then = cells, 0
    while done < n and (cells or 0 in rule.birth):
        stretch = min(STRETCH, n - done)
        visited = area if 0 in rule.birth else len(cells)
        if visited > 20 + area // 2000 and area <= MAX_AREA:
            grid = to_grid(cells, edges.width, edges.height)
            cells = from_grid(advance_grid(grid, stretch, rule, edges.wrap))
        else:
            for _ in range(stretch):
                cells = step(cells, rule, edges)
        done += stretch
        if cells == earlier:
            done = n - (n - done) % (done - then)
        elif done >= 2 * then:
            earlier, then = cells, done
        report(done)
    return cells
