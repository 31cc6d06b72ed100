"""The exercises of lesson 16, Any graph will do."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import product
from typing import Any

import networkx as nx

from gridlib import draw, go
from gridlib.draw.figure import Drawing
from gridlib.exercises import answers
from gridlib.exercises.answers import Answer
from gridlib.exercises.examples import as_position
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.go import Point, Position

BORDERS = {
    "Argentina": ["Bolivia", "Brazil", "Chile", "Paraguay", "Uruguay"],
    "Bolivia": ["Brazil", "Chile", "Paraguay", "Peru"],
    "Brazil": ["Colombia", "Fr. Guiana", "Guyana", "Paraguay", "Peru", "Suriname"],
    "Peru": ["Chile", "Colombia", "Ecuador"],
    "Colombia": ["Ecuador", "Venezuela"],
    "Venezuela": ["Brazil", "Guyana"],
    "Suriname": ["Fr. Guiana", "Guyana"],
    "Uruguay": ["Brazil"],
}
PLACES = {"Colombia": (1, 6), "Venezuela": (2.6, 7), "Guyana": (4.4, 7), "Suriname": (6, 6.4)}
PLACES |= {"Fr. Guiana": (7, 5), "Ecuador": (-0.6, 5), "Peru": (0.6, 3.8), "Brazil": (4.6, 4.4)}
PLACES |= {"Bolivia": (2, 2.6), "Paraguay": (3.5, 2), "Chile": (0.4, 0.8), "Uruguay": (6.4, 1.2)}
PLACES |= {"Argentina": (4.7, 0)}
CONTINENT = nx.Graph(BORDERS)
nx.set_node_attributes(CONTINENT, PLACES, "pos")


def _position(graph: nx.Graph, black: Any = (), white: Any = ()) -> Position:
    stones = dict.fromkeys(black, go.BLACK) | dict.fromkeys(white, go.WHITE)
    return Position.empty(graph).with_stones(stones)


def _torus(rows: int, cols: int) -> nx.Graph:
    return nx.grid_2d_graph(rows, cols, periodic=True)


def loneliest(graph: nx.Graph) -> set[Point]:
    lowest = min(graph.degree[node] for node in graph)
    return {node for node in graph if graph.degree[node] == lowest}


def _only_the_first(graph: nx.Graph) -> set[Point]:
    """That is only one of them. Several nodes can share the lowest degree."""
    return {min(graph, key=graph.degree)}


def _the_busiest(graph: nx.Graph) -> set[Point]:
    """Those nodes have the highest degree, and not the lowest."""
    highest = max(graph.degree[node] for node in graph)
    return {node for node in graph if graph.degree[node] == highest}


def _assumes_degree_two(graph: nx.Graph) -> set[Point]:
    """You find the nodes of degree 2. That is the lowest on an ordinary board, but not on every
    graph."""
    return {node for node in graph if graph.degree[node] == 2}


def _finds_no_node(graph: nx.Graph) -> set[Point]:
    """Your set is always empty, so no node passes your test. Is each degree being compared with a
    number? Print it and see."""
    return set()


def _keeps_earlier_records(graph: nx.Graph) -> set[Point]:
    """A node stays in your set when a lonelier one turns up later. It had only the lowest degree
    so far."""
    degrees = [degree for _, degree in graph.degree]
    return {node for i, node in enumerate(graph) if degrees[i] == min(degrees[: i + 1])}


def _stops_at_the_degree(graph: nx.Graph) -> int:
    """That is the lowest degree itself, and the task asks for the nodes that have it."""
    return min(degree for _, degree in graph.degree)


def _uneven_graphs() -> list[tuple[nx.Graph]]:
    island = nx.Graph({"a": ["b"], "b": ["c"], "d": []})
    grids = [nx.grid_2d_graph(*shape) for shape in [(1, 3), (2, 3), (3, 3)]]
    return [(graph,) for graph in [*grids, island, _torus(3, 4), CONTINENT, nx.complete_graph(11)]]


def _sorts_nodes_by_degree(graph: nx.Graph) -> list[Point]:
    by_degree: dict[int, list[Point]] = {}
    for node in graph:
        by_degree.setdefault(len(graph[node]), []).append(node)
    return by_degree[min(by_degree)]


def _first_wrong_node(yours: frozenset[Point], graph: nx.Graph) -> str:
    if strangers := yours - set(graph):
        return f"You return `{min(map(repr, strangers))}`, which is not a node of this graph."
    node = min(yours ^ loneliest(graph))
    lowest = min(degree for _, degree in graph.degree)
    if node in yours:
        return (
            f"You return `{node!r}`, whose degree is {graph.degree[node]}. The lowest is {lowest}."
        )
    return f"The node `{node!r}` has the lowest degree, {lowest}, but you leave it out."


LONELIEST = Write(
    id="16-loneliest",
    title="Find the loneliest nodes",
    solution=loneliest,
    answer=answers.POINTS,
    cases=_uneven_graphs,
    mistakes=[
        _only_the_first,
        _the_busiest,
        _assumes_degree_two,
        _finds_no_node,
        _keeps_earlier_records,
        _stops_at_the_degree,
    ],
    also_right=[_sorts_nodes_by_degree],
    allows=lambda graph: len(graph) > 0,
    difference=_first_wrong_node,
    hints=[
        "Can you tell whether a node is one of the loneliest before you have seen them all?",
        "Go through the nodes twice: once to find the lowest degree, and again to keep those "
        "that have it.",
        "Find `lowest = min(graph.degree[node] for node in graph)`, and keep each node for which "
        "`graph.degree[node] == lowest`.",
    ],
    why="In Go, these are the points where a lone stone is easiest to capture.",
    examples=[
        (nx.grid_2d_graph(3, 3), {(0, 0), (0, 2), (2, 0), (2, 2)}),
        (nx.path_graph("abcd"), {"a", "d"}),
        (nx.cycle_graph("abc"), {"a", "b", "c"}),
    ],
)

ROUND_THE_BACK = _position(
    _torus(5, 5),
    black=[(0, 0), (0, 2), (1, 1), (3, 1), (4, 0), (1, 0), (2, 1), (3, 0)],
    white=[(0, 1), (4, 1), (2, 0), (2, 4)],
)


def move() -> Point:
    move = (4, 2)
    return move


def _why_no_capture(point: Point) -> str | None:
    captured = go.Game.from_position(ROUND_THE_BACK).play(point)
    return None if captured else "That captures nothing. The numbers are each group's liberties."


def _draw_liberties(point: Point) -> Any:
    game = go.Game.from_position(ROUND_THE_BACK)
    game.play(point)
    groups = go.groups(game.position, go.WHITE)
    counts = {stone: len(go.liberties(game.position, group)) for group in groups for stone in group}
    return draw.position(game.position, groups=groups, labels=counts, last=point)


CAPTURE = Build(
    id="16-capture",
    title="Capture round the back of a torus",
    solution=move,
    answer=Answer("a point, (row, col)", answers.pair),
    fault=_why_no_capture,
    picture=_draw_liberties,
    mistakes=[((2, 3), "That group reaches round to the left side, and has two liberties left.")],
    hints=[
        "Follow the letters round the back. Which of White's four stones are joined to each other?",
        "There are only two groups. Count each one's liberties, on both sides of the board.",
        "The stones at `(0, 1)` and `(4, 1)` are one group. Its last liberty is beside `(4, 1)`.",
    ],
    why="The stones at the top and the bottom were side by side all along.",
    examples=[(4, 2)],
)


def railway(lines: list[list[str]]) -> nx.Graph:
    graph = nx.Graph()
    for line in lines:
        previous = None
        for station in line:
            if previous is not None:
                graph.add_edge(previous, station)
            previous = station
    return graph


def _runs_the_lines_together(lines: list[list[str]]) -> nx.Graph:
    """The end of one line is joined to the start of the next. What does `previous` hold when a
    new line begins?"""
    graph = nx.Graph()
    previous = None
    for line in lines:
        for station in line:
            if previous is not None:
                graph.add_edge(previous, station)
            previous = station
    return graph


def _keeps_only_the_last_line(lines: list[list[str]]) -> nx.Graph:
    """Only the last line is left. How many times is the graph made afresh?"""
    return railway(lines[-1:])


def _lays_no_track(lines: list[list[str]]) -> nx.Graph:
    """Now there is no track at all. When `previous` is tested, does it ever hold a station?"""
    return nx.Graph()


def _pairs_each_station_with_the_next(lines: list[list[str]]) -> nx.Graph:
    return nx.Graph(pair for line in lines for pair in zip(line, line[1:]))


def _first_wrong_track(yours: tuple[Any, Any], lines: list[list[str]]) -> str:
    (nodes, edges), (stations, tracks) = yours, answers.GRAPH.read(railway(lines))
    if strangers := nodes - stations:
        return f"Your graph has a node `{min(map(repr, strangers))}`, which is not a station."
    first, *others = min(map(sorted, edges ^ tracks))
    if not others:
        return f"You join {first} to itself."
    if {first, *others} in tracks:
        return f"{first} and {others[0]} are next to each other on a line, but are not joined."
    return f"You join {first} to {others[0]}, but they are not next to each other on any line."


def _closes_each_line(lines: list[list[str]]) -> nx.Graph:
    """The last station of a line is joined back to its first."""
    return railway([[*line, line[0]] for line in lines])


def _starts_at_the_first(lines: list[list[str]]) -> nx.Graph:
    """The first station of each line is joined to itself, as if it came before itself."""
    return railway([[line[0], *line] for line in lines])


def _joins_nothing_to_the_first(lines: list[list[str]]) -> nx.Graph:
    """`None` is being joined to a station, and networkx refuses it as a node. What is `previous`
    at the first station of a line?"""
    graph = railway(lines)
    graph.add_edge(None, lines[0][0])
    return graph


RAILWAY_BUG = Write(
    id="16-railway-bug",
    title="Find the bug in the railway",
    solution=railway,
    starter=_runs_the_lines_together,
    answer=answers.GRAPH,
    cases=lambda: [
        ([line.split() for line in lines.split("/")],)
        for lines in [
            "Zoo Park",
            "Zoo Park / Dock Bank",
            "Zoo Park Bank / Dock Park",
            "Zoo Park Bank Zoo / Zoo Dock",
            "Zoo Park Bank Mill / Dock Park Hill / Mill Farm / Farm Hill Zoo",
        ]
    ],
    mistakes=[
        _runs_the_lines_together,
        _keeps_only_the_last_line,
        _lays_no_track,
        _closes_each_line,
        _starts_at_the_first,
        _joins_nothing_to_the_first,
    ],
    also_right=[_pairs_each_station_with_the_next],
    allows=lambda lines: all(len(line) >= 2 for line in lines),
    difference=_first_wrong_track,
    hints=[
        "Follow the example by hand. What is `previous` when `station` is Dock?",
        "The first station of every line has no station before it. One line of code needs to move.",
        "Move `previous = None` inside the outer loop, just above the inner one.",
    ],
    why="Give `railway` the lines of your own city, and `GoBoard` will let you play on the result.",
    examples=[
        ([["a", "b", "c"], ["d", "b"]], nx.Graph(["ab", "bc", "db"])),
        ([["a", "b"], ["c", "d"]], nx.Graph(["ab", "cd"])),
    ],
)


def cylinder(rows: int, cols: int) -> nx.Graph:
    graph = nx.grid_2d_graph(rows, cols)
    for row in range(rows):
        graph.add_edge((row, 0), (row, cols - 1))
    return graph


def _joins_top_to_bottom(rows: int, cols: int) -> nx.Graph:
    """You have joined the top to the bottom, and not left to right. A node is `(row, col)`."""
    return nx.grid_2d_graph(rows, cols, periodic=(True, False))


def _joins_both_ways(rows: int, cols: int) -> nx.Graph:
    """That is a torus. The top and the bottom should stay apart."""
    return _torus(rows, cols)


def _joins_a_new_column(rows: int, cols: int) -> nx.Graph:
    """There is an extra column, since `add_edge` makes any node that it lacks. What is the number
    of the last column?"""
    graph = nx.grid_2d_graph(rows, cols)
    graph.add_edges_from(((row, 0), (row, cols)) for row in range(rows))
    return graph


def _joins_column_minus_one(rows: int, cols: int) -> nx.Graph:
    """There is a new column, numbered -1. A node is only a name, so -1 does not mean the last one,
    as it does in a list."""
    graph = nx.grid_2d_graph(rows, cols)
    graph.add_edges_from(((row, 0), (row, -1)) for row in range(rows))
    return graph


def _read_node(node: Any) -> tuple[int, int]:
    if node != (pair := answers.pair(node)):
        raise TypeError
    return pair


def _read_graph(graph: Any) -> Position:
    """An empty board on the graph, with its nodes in order, so that equal graphs compare equal."""
    if not isinstance(graph, nx.Graph):
        raise TypeError
    try:
        ordered = nx.empty_graph(sorted(map(_read_node, graph)))
    except (TypeError, ValueError):
        raise ValueError("its nodes are not all `(row, col)` pairs") from None
    ordered.add_edges_from(graph.edges())
    return Position.empty(ordered)


def _tube(rows: list[list[go.Point]]) -> nx.Graph:
    """Each row is a ring, and each column a line."""
    graph = nx.Graph()
    for row in rows:
        nx.add_cycle(graph, row)
    for column in zip(*rows):
        nx.add_path(graph, column)
    return graph


def _joins_rings(rows: int, cols: int) -> nx.Graph:
    return _tube([[(row, col) for col in range(cols)] for row in range(rows)])


def _first_wrong_edge(yours: Position, rows: int, cols: int) -> str | None:
    nodes, edges = answers.GRAPH.read(yours.graph)
    points, lines = answers.GRAPH.read(cylinder(rows, cols))
    if nodes - points:
        return f"Your graph has the node `{min(nodes - points)}`, which is off this board."
    if points - nodes:
        return f"Your graph lacks the node `{min(points - nodes)}`."
    if edges == lines:
        return None
    first, *others = min(map(sorted, edges ^ lines))
    if not others:
        return f"You join `{first}` to itself."
    if {first, *others} in lines:
        return f"`{first}` and `{others[0]}` are neighbours on a cylinder, but are not joined."
    return f"You join `{first}` to `{others[0]}`, but they are not neighbours on a cylinder."


CYLINDER = Write(
    id="16-cylinder",
    title="Build a cylinder",
    solution=cylinder,
    answer=Answer("a networkx graph", _read_graph, "position"),
    cases=lambda: [(3, 4), (4, 3), (3, 3), (5, 7), (9, 9)],
    mistakes=[_joins_top_to_bottom, _joins_both_ways, _joins_a_new_column, _joins_column_minus_one],
    also_right=[_joins_rings],
    allows=lambda rows, cols: min(rows, cols) >= 3,
    fault=_first_wrong_edge,
    hints=[
        "Which graph do you know that is nearly a cylinder? Which edges does it lack?",
        "Start from an ordinary grid. Each row needs one more edge, between its two ends.",
        "Make `nx.grid_2d_graph(rows, cols)`. For each `row`, add the edge from `(row, 0)` to "
        "`(row, cols - 1)`.",
    ],
    why="Join each row to the mirror row instead, `rows - 1 - row`, and you have a Möbius strip.",
    examples=[
        (
            3,
            3,
            _tube([[(0, 0), (0, 1), (0, 2)], [(1, 0), (1, 1), (1, 2)], [(2, 0), (2, 1), (2, 2)]]),
        ),
        (3, 4, _tube([[(row, 0), (row, 1), (row, 2), (row, 3)] for row in (0, 1, 2)])),
    ],
)


def majority(graph: nx.Graph, live: set[Point]) -> set[Point]:
    counts = Counter(other for node in live for other in graph[node])
    chosen = set()
    for node in graph:
        count, half = counts[node], graph.degree[node] / 2
        if count > half or (count == half and node in live):
            chosen.add(node)
    return chosen


def _ties_die(graph: nx.Graph, live: set[Point]) -> set[Point]:
    """On a tie your node always dies. It should stay as it is."""
    return {node for node in graph if 2 * len(live & set(graph[node])) > len(graph[node])}


def _ties_live(graph: nx.Graph, live: set[Point]) -> set[Point]:
    """On a tie your node always lives. It should stay as it is."""
    return {node for node in graph if 2 * len(live & set(graph[node])) >= len(graph[node])}


def _rounds_half_down(graph: nx.Graph, live: set[Point]) -> set[Point]:
    """One out of three is being taken for a tie. Is half of 3 being rounded down?"""
    return majority(graph, live) | {
        node for node in live if len(live & set(graph[node])) == len(graph[node]) // 2
    }


def _takes_half_the_graph(graph: nx.Graph, live: set[Point]) -> set[Point]:
    """Each count is being compared with half of the whole graph, and not with half of that node's
    own neighbours."""
    return {n for n in graph if 2 * len(live & set(graph[n])) + (n in live) > len(graph)}


def _changes_as_it_goes(graph: nx.Graph, live: set[Point]) -> set[Point]:
    """Later nodes see the new states of earlier ones. Every count should come from the old set."""
    for node in graph:
        live = live | {node} if node in majority(graph, live) else live - {node}
    return live


def _graphs_with_live_nodes() -> list[tuple[Position, set[Point]]]:
    """Each graph comes as a position, so that it can be drawn with its live nodes in black."""
    grids = [nx.grid_2d_graph(*shape) for shape in [(1, 3), (2, 2), (2, 3), (3, 3)]]
    found = []
    for graph in [*grids, _torus(3, 4), CONTINENT]:
        for seed, share in enumerate([0.3, 0.5, 0.5, 0.7, 0, 1]):
            live = set(random.Random(seed).sample(list(graph), round(share * len(graph))))
            found.append((_position(graph, black=live), live))
    return found


def _live_nodes_as_stones(
    function: Callable[..., Any], position: Position, live: set[Point]
) -> Any:
    after = function(nx.Graph(position.graph), live)
    if not isinstance(after, Iterable) or isinstance(after, Mapping):
        return after  # which the check will call unreadable
    return _position(position.graph, black=after)


def _read_position(value: Any) -> Position:
    if not isinstance(value, Position):
        raise TypeError
    return value


def _casts_its_own_half_vote(graph: nx.Graph, live: set[Point]) -> list[Point]:
    lead = {node: sum(1 if other in live else -1 for other in graph[node]) for node in graph}
    return [node for node in graph if lead[node] + (node in live) / 2 > 0]


def _first_wrong_vote(yours: Position, position: Position, live: set[Point]) -> str:
    graph, chosen = position.graph, yours.stones(go.BLACK)
    node = min(chosen ^ majority(graph, live))
    state = "live" if node in live else "dead"
    should, does = ("dead", "live") if node in chosen else ("live", "dead")
    return (
        f"The {state} node `{node!r}` has a degree of {graph.degree[node]} and a count of "
        f"{len(live & set(graph[node]))}, so it should be {should} next. In yours it is {does}."
    )


MAJORITY = Write(
    id="16-majority",
    title="Write a rule for uneven graphs",
    solution=majority,
    answer=Answer("a set of nodes", _read_position, "position"),
    cases=_graphs_with_live_nodes,
    run=_live_nodes_as_stones,
    mistakes=[
        _ties_die,
        _ties_live,
        _rounds_half_down,
        _takes_half_the_graph,
        _changes_as_it_goes,
    ],
    also_right=[_casts_its_own_half_vote],
    allows=lambda position, live: (
        live <= set(position.graph) and not list(nx.isolates(position.graph))
    ),
    difference=_first_wrong_vote,
    hints=[
        "This is count, then choose. Which half of `step` can stay as it is? What is each count "
        "compared with now?",
        "Compare each node's count with half of its degree. It may be more, less or equal, and "
        "only when it is equal does the node's own state matter.",
        "With `half = graph.degree[node] / 2`, keep the node if `count > half or (count == half "
        "and node in live)`.",
    ],
    why="Rules like this one are used to model how opinions spread through a network.",
    examples=[
        (as_position("X.X"), {(0, 0), (0, 2)}, as_position(".X.")),
        (as_position("XX.."), {(0, 0), (0, 1)}, as_position("XX..")),  # both ties stay as they are
        (as_position("XX./..."), {(0, 0), (0, 1)}, as_position("X../...")),  # 1 of 3 is no tie
    ],
)


def fortress() -> set[Point]:
    fortress = {"Brazil", "Peru"}
    return fortress


def _read_countries(value: Any) -> frozenset[Point]:
    names = (name if name != "French Guiana" else "Fr. Guiana" for name in answers.items(value))
    return frozenset(map(_position(CONTINENT).point, names))


def _regions(stones: frozenset[Point]) -> list[set[Point]]:
    return sorted(go.groups(_position(CONTINENT, stones), go.EMPTY), key=min)


def _why_not_safe(stones: frozenset[Point]) -> str | None:
    if len(stones) != 2:
        return "Name exactly two countries."
    if go.unconditionally_alive(_position(CONTINENT, stones), go.BLACK) == stones:
        return None
    if len(_regions(stones)) == 1:
        return "The empty countries are all one region, so White can fill every liberty in turn."
    return (
        "That splits the map, but some empty country touches neither of your stones. White can "
        "keep it as an eye, and fill all your liberties around it."
    )


FORTRESS = Build(
    id="16-fortress",
    title="Place two stones that cannot die",
    solution=fortress,
    answer=Answer("a set of two countries", _read_countries),
    fault=_why_not_safe,
    picture=lambda stones: draw.position(_position(CONTINENT, stones), groups=_regions(stones)),
    mistakes=[
        (
            {"Brazil", "Venezuela"},
            "The three small countries make one eye. But Chile touches neither stone, so White can "
            "fill all your other liberties and keep a liberty there.",
        ),
    ],
    hints=[
        "Two eyes are two separate empty regions. Which pairs of countries cut the map in two?",
        "A country that touches neither of your stones could become an eye for White. So every "
        "empty country should touch one of them.",
        "One of the two is Brazil. Which countries does it not touch?",
    ],
    why="To fill either half of the map would be suicide, so Black owns the whole continent.",
    examples=[["Peru", "Brazil"]],
)


def _step(graph: nx.Graph, live: set[Point], birth: set[int], survival: set[int]) -> set[Point]:
    counts = Counter(other for node in live for other in graph[node])
    return {node for node in graph if counts[node] in (survival if node in live else birth)}


def _stepped_blinker() -> set[Point]:
    return _step(_torus(7, 7), {(3, 2), (3, 3), (3, 4)}, {3}, {2, 3})


BLINKER = Prediction(
    id="16-blinker",
    question="How many nodes are live after `step(torus, blinker, {3}, {2, 3})`?",
    answer=lambda: len(_stepped_blinker()),
    reason="This is a Go board, so it has no diagonals. The nodes above and below the middle touch "
    "only one live node each, and are not born. The two ends die as usual, which leaves the "
    "middle. The same rule on a different graph is a different game.",
    picture=lambda: draw.graph(_position(_torus(7, 7), _stepped_blinker())),
    expected=1,
)


def _hexagons(radius: int) -> nx.Graph:
    graph, span = nx.Graph(), range(-radius, radius + 1)
    for a, b in product(span, span):
        if abs(a + b) <= radius:
            graph.add_node((a, b), pos=(a + b / 2, 0.866 * b))
    for a, b in graph:
        others = [(a + 1, b), (a, b + 1), (a - 1, b + 1)]
        graph.add_edges_from(((a, b), other) for other in others if other in graph)
    return graph


def _ice(generations: int) -> set[Point]:
    live: set[Point] = {(0, 0)}
    for _ in range(generations):
        live = _step(_hexagons(2), live, {1}, set(range(7)))
    return live


ICE = Prediction(
    id="16-ice",
    question="In the first step, all the ringed tiles freeze. Twelve tiles lie round the outside "
    "of those. How many of the twelve freeze in the second step?",
    answer=lambda: len(_ice(2) - _ice(1)),
    reason="Each corner tile touches just one frozen tile, so it freezes. Each tile between two "
    "corners touches two, which is too many. Ice never melts, so those gaps stay for ever.",
    picture=lambda: draw.graph(_position(_hexagons(2), _ice(2)), coordinates=False),
    expected=6,
)


def _fullness_at_first_capture(graph: nx.Graph, seed: int) -> float:
    points, game = list(graph), go.Game(graph)
    random.Random(seed).shuffle(points)
    for point in points:
        if game.is_legal(point) and game.play(point):
            break
    return 100 * len(game.moves) / len(graph)


@cache
def fullness() -> dict[str, int]:
    """What the lesson's `average_fullness` gives for each of its boards."""
    boards = {
        "honeycomb": nx.hexagonal_lattice_graph(4, 4),
        "grid": nx.grid_2d_graph(7, 7),
        "torus": _torus(7, 7),
        "triangles": _hexagons(4),
    }
    return {
        name: round(sum(_fullness_at_first_capture(graph, seed) for seed in range(30)) / 30)
        for name, graph in boards.items()
    }


def _draw_fullness() -> Drawing:
    figure, (panel,) = draw.panels(1, size=(5, 2.1), alt=f"A chart of percentages: {fullness()}.")
    bars = panel.barh(list(fullness()), list(fullness().values()), color=draw.style.BLUE)
    panel.bar_label(bars, fmt="%d%%", padding=3)
    panel.set(xlim=(0, 100), xlabel="how full at the first capture (%)")
    panel.invert_yaxis()
    return figure


FULLNESS = Prediction(
    id="16-fullness",
    question="About how full is the torus at the first capture? Guess a number from 0 to 100.",
    answer=lambda: fullness()["torus"],
    within=6,
    read=lambda guess: guess.rstrip(" %") if isinstance(guess, str) else guess,
    reason="The grid differs only round its rim, where a stone has two or three liberties, but "
    "that is where the early captures happen. Even the triangles, with six neighbours, see a "
    "capture sooner than the torus, because they have a rim too.",
    picture=_draw_fullness,
    expected=83,
)

EXERCISES = [
    LONELIEST,
    CAPTURE,
    MAJORITY,
    FORTRESS,
    RAILWAY_BUG,
    CYLINDER,
]
PREDICTIONS = [BLINKER, ICE, FULLNESS]
