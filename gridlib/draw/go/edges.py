"""How a graph's edges are drawn: straight, bent round other nodes, or wrapped round the board."""

from collections.abc import Iterable
from itertools import product

import numpy as np

STUB = 0.74  # how far an edge that wraps around sticks out
CLEARANCE = 0.64  # between an edge and the middle of a stone that it passes
MAX_TANGLED = 500  # a graph with more edges than this tries only the gentlest bends
# A bend mixes a bow to one side, a swerve in the shape of an S, and a flat-topped detour.
BENDS = np.array(
    list(product(np.linspace(-3, 3, 31), np.linspace(-1.5, 1.5, 11), (0, 0.55, -0.55)))
)
EFFORT = np.array([1, 2, 1.6])  # of each of the three
BENDS = BENDS[np.argsort(np.abs(BENDS) @ EFFORT, kind="stable")]


def wraps(places: np.ndarray, ends: np.ndarray) -> dict[int, np.ndarray]:
    """The edges of a lattice that wrap around, by number, and the way each leaves its first end.

    They cross the whole board, side by side, and make up for neighbours that the rim lacks.
    """
    steps = places[ends[:, 1]] - places[ends[:, 0]]
    lengths = np.hypot(*steps.T)
    usual = np.median(lengths) if len(ends) else 1
    across = np.abs(steps) > np.maximum(1.45 * usual, 0.6 * np.ptp(places, axis=0))
    long = across.any(axis=1)
    degrees = np.bincount(ends.ravel(), minlength=len(places))
    inland_degree = np.bincount(ends[~long].ravel(), minlength=1).max()
    seam = np.flatnonzero(long & (degrees[ends] <= inland_degree).all(axis=1))

    def has_parallel_edge(edge: int) -> bool:
        others = places[ends[seam[seam != edge]]]
        both_ways = np.concatenate([others, others[:, ::-1]])
        apart = np.linalg.norm(both_ways - places[ends[edge]], axis=2).sum(axis=1)
        return (apart < 3.8 * usual).any()

    if 2 * sum(map(has_parallel_edge, seam.tolist())) <= len(seam):
        return {}
    across &= np.abs(steps) > 0.8 * np.abs(steps[seam]).max(axis=0)
    slant = np.where(np.abs(steps) < 1.2 * usual, 0.46 * steps / usual, 0)
    ways = STUB * np.where(across, -np.sign(steps), slant)
    return {edge: ways[edge] for edge in seam.tolist()}


def route(places: np.ndarray, ends: np.ndarray) -> list[np.ndarray]:
    """A line for each edge, which keeps clear of the other nodes and of earlier bent edges."""
    bends = BENDS if len(ends) <= MAX_TANGLED else BENDS[:30]
    obstacles = np.column_stack([places, np.full(len(places), CLEARANCE)])
    lines = []
    for start, end in places[ends]:
        lines.append(line := bend(start, end, obstacles, bends))
        if len(line) > 2 and len(ends) <= MAX_TANGLED:
            obstacles = np.vstack([obstacles, [(*place, 0.2) for place in line[6:-6:6]]])
    return lines


def bend(a: np.ndarray, b: np.ndarray, obstacles: np.ndarray, bends: np.ndarray) -> np.ndarray:
    """The gentlest line from a to b that misses the obstacles, which are rows of (x, y, radius)."""
    length = np.hypot(*(b - a))
    if length < 1.45:  # no stone fits between them
        return np.array([a, b])
    along = (b - a) / length
    side = np.array([along[1], -along[0]])
    forward, aside = ((obstacles[:, :2] - a) @ np.column_stack([along, side])).T
    near = (forward > 0.1) & (forward < length - 0.1) & (abs(aside) < 4)
    t, aside, radius = forward[near] / length, aside[near], obstacles[near, 2]
    if not ((abs(aside) < radius - 0.06) & (radius == CLEARANCE)).any():
        return np.array([a, b])

    def offsets(t: np.ndarray) -> np.ndarray:
        bow = 4 * t * (1 - t)
        return bends @ np.array([bow, 2.5 * bow * (1 - 2 * t), 1 - (1 - bow) ** 5])

    slopes = (offsets(t + 0.001) - offsets(t)) / (0.001 * length)
    distances = abs(offsets(t) - aside) / np.hypot(1, slopes)
    costs = 60 * np.maximum(radius - distances, 0) @ radius**2 + np.abs(bends) @ EFFORT
    t = np.linspace(0, 1, 25)
    return a + np.outer(t, b - a) + np.outer(offsets(t)[costs.argmin()], side)


def points_along(strokes: Iterable[list[list[tuple[float, float]]]]) -> np.ndarray:
    """Points all along the strokes of some edges."""
    lines = [line for edge in strokes for line in edge]
    points = [np.linspace(line[:-1], line[1:], 60 // len(line), endpoint=False) for line in lines]
    return np.concatenate([np.empty((0, 2)), *(part.reshape(-1, 2) for part in points)])
