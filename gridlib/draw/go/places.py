"""Finding places for a graph's nodes. Places are an array with one row of (x, y) for each node."""

import networkx as nx
import numpy as np

MAX_UNPLACED = 499  # networkx needs SciPy to arrange more nodes than this


def stated_places(graph: nx.Graph) -> np.ndarray:
    """The places that the nodes ask for with "pos", turned over so that y grows downward."""
    for node, pos in graph.nodes(data="pos"):
        try:
            np.asarray_chkfinite(pos, float).reshape(2)
        except (TypeError, ValueError):
            raise ValueError(f'the "pos" of {node!r} must be (x, y), not {pos!r:.60}') from None
    return np.array([pos for _, pos in graph.nodes(data="pos")], float) * (1, -1)


def is_grid(graph: nx.Graph) -> bool:
    """Are the nodes (row, col) pairs, close together, most of whose edges join neighbours?"""
    for node in graph:
        if not (isinstance(node, tuple) and [type(part) for part in node] == [int, int]):
            return False
    short = sum(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in graph.edges())
    compact = np.ptp(list(graph), axis=0).max() <= max(20, len(graph))
    return compact and 2 * short >= graph.number_of_edges()


def arrange(graph: nx.Graph) -> np.ndarray:
    """Places for nodes that have none: the roomiest of a few spring layouts."""
    if len(graph) > MAX_UNPLACED:
        raise ValueError(
            f"a graph of more than {MAX_UNPLACED} nodes can be drawn only if each node says "
            'where it goes: graph.nodes[node]["pos"] = (x, y)'
        )
    numbered = nx.convert_node_labels_to_integers(nx.Graph(graph))
    # Springs would push separate pieces far apart, so tie each to the next while arranging.
    nx.add_path(numbered, [min(piece) for piece in nx.connected_components(numbered)])
    starts = [nx.circular_layout(numbered), nx.spectral_layout(numbered), None, None]
    tries = [
        nx.spring_layout(numbered, pos=start, weight=None, iterations=150, seed=seed)
        for seed, start in enumerate(starts if len(graph) <= 100 else starts[1:2])
    ]
    options = [np.array([found[node] for node in numbered]) for found in tries]

    def roominess(places: np.ndarray) -> float:
        ink = sum(np.hypot(*(places[a] - places[b])) for a, b in numbered.edges)
        return nearest(places).min() / (ink or 1)

    best = max(options, key=roominess)
    # Turn it to lie along the page.
    best = (best - best.mean(axis=0)) @ np.linalg.eigh(best.T @ best)[1][:, ::-1]
    across, down = np.ptp(best, axis=0)
    return best * (1, min(2, across / down)) if len(graph) > 20 and down else best  # fill the page


def nearest(places: np.ndarray) -> np.ndarray:
    """How far each place is from the closest other one. A place that is alone gets 1."""
    if len(places) == 1:
        return np.ones(1)
    return np.array([np.partition(np.hypot(*(places - place).T), 1)[1] for place in places])


def fit(places: np.ndarray, room: np.ndarray) -> np.ndarray:
    """The same shape, as large as fits in the middle of a room this wide and high."""
    middle = (places.min(axis=0) + places.max(axis=0)) / 2
    return (places - middle) / ((np.ptp(places, axis=0) / room).max() or 1)


def spread(places: np.ndarray, room: np.ndarray, gap: float) -> np.ndarray:
    """The places inside a room, moved no more than it takes to keep them about `gap` apart."""
    places = fit(places, room)
    if (closest := nearest(places).min()) >= gap:
        return places * gap / closest
    # Mixing in each place's rank opens out a crowd, and keeps what is left of or above what.
    ranks = fit(np.column_stack([np.searchsorted(np.sort(side), side) for side in places.T]), room)
    for share in np.linspace(0, 0.8, 5):
        mixed = (1 - share) * places + share * ranks
        if np.quantile(nearest(mixed), 0.4) > 0.6 * gap:
            break
    # A shake lets places part that coincide, or that stand in too short a line.
    places = mixed + np.random.default_rng(0).normal(0, 0.001, places.shape)
    places[::2] += 0.02
    for reach in np.minimum(np.linspace(0.2, 2, 240), 1) * gap:
        places = np.clip(places + repulsion(places, reach), -room / 2, room / 2)
    return places


def repulsion(places: np.ndarray, reach: float) -> np.ndarray:
    """How far each place is pushed by the others that are within reach of it."""
    order, moves = np.argsort(places[:, 0]), np.zeros_like(places)
    for skip in range(1, len(places)):  # in order of x, so that far pairs are never looked at
        left, right = order[:-skip], order[skip:]
        apart = places[right] - places[left]
        if apart[:, 0].min() > reach:
            break
        distance = np.hypot(*apart.T)[:, None] + 1e-9
        push = 0.4 * np.maximum(reach - distance, 0) * apart / distance
        moves[left] -= push
        moves[right] += push
    return moves
