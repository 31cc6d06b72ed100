"""The exercises of lesson 08, Groups are connected components."""

from collections import deque
from itertools import pairwise
from typing import Any

import networkx as nx
import numpy as np

from gridlib import draw, go
from gridlib.draw.figure import Drawing
from gridlib.exercises import answers, cases
from gridlib.exercises.examples import as_position
from gridlib.exercises.kinds import Prediction, Write
from gridlib.exercises.moves import move_exercise
from gridlib.go import BLACK, WHITE, Point, Position, groups

# What would find a group for the learner: the lesson's own functions, and the libraries' searches.
SEARCHES = [nx.algorithms.components, nx.algorithms.traversal, nx.algorithms.shortest_paths]
GROUP_FINDERS = ["groups", "group_at", "array_groups", go.groups, go.group_at, *SEARCHES]


def is_in_play(position: Position, color: int) -> bool:
    return cases.is_reachable(position) and color in (BLACK, WHITE)


def has_a_stone_on(position: Position, point: Point) -> bool:
    return cases.is_reachable(position) and position[point] != go.EMPTY


def each_color() -> list[tuple[Position, int]]:
    return [(position, color) for position in cases.positions() for color in (go.BLACK, go.WHITE)]


def joining_move() -> str:
    move = "C3"
    return move


def _why_not_fewest(game: go.Game) -> str | None:
    left = len(groups(game.position, go.BLACK))
    return None if left == 2 else f"That leaves Black with {left} groups. Fewer is possible."


JOIN = move_exercise(
    id="08-join",
    title="Join up",
    solution=joining_move,
    diagram=".XXO./X.XO./XX.X./.OX../.O..X",
    fault=_why_not_fewest,
    mistakes=[
        ("B4", "B4 touches four black stones, but they belong to only two groups."),
        ("E2", "E2 touches only E1. It is diagonal to D3, and diagonals do not join."),
    ],
    hints=[
        "For each empty point, how many different black groups are beside it? Count groups, not "
        "stones.",
        "One point has a different group on each of its four sides.",
    ],
    why="A stone that touches four groups makes them one, so the count falls by three.",
    examples=["C3"],
)


def largest_group(position: Position, color: int) -> int:
    sizes = [len(group) for group in groups(position, color)]
    return max(sizes, default=0)


def _needs_a_stone(position: Position, color: int) -> int:
    """With no stones there are no groups, and `max` of nothing is an error. The answer should then
    be 0."""
    return max(len(group) for group in groups(position, color))


def _counts_groups(position: Position, color: int) -> int:
    """That is how many groups there are. The task is how many stones the biggest one has."""
    return len(groups(position, color))


def _compares_the_sets(position: Position, color: int) -> int:
    """`max` of some sets does not pick the one with most in it. It is their lengths that matter."""
    stones = position.graph.subgraph(position.stones(color))  # in the lesson's own order
    return len(max(nx.connected_components(stones), default=set()))


SAMPLE = as_position("XX.X/XOO./..X.")


def _floods_from_every_stone(position: Position, color: int) -> int:
    best = 0
    for stone in position.stones(color):
        best = max(best, len(go.group_at(position, stone)))
    return best


def _the_sizes(yours: float, position: Position, color: int) -> str:
    player = go.COLOR_NAMES[color]
    if sizes := sorted(len(group) for group in groups(position, color)):
        return f"The sizes of {player}'s groups are `{sizes}`, and you give {yours:g}."
    return f"{player} has no stones here, so the answer is 0."


LARGEST = Write(
    id="08-largest",
    title="The biggest group",
    solution=largest_group,
    answer=answers.NUMBER,
    cases=each_color,
    mistakes=[_needs_a_stone, _counts_groups, _compares_the_sets],
    also_right=[_floods_from_every_stone],
    allows=is_in_play,
    difference=_the_sizes,
    hints=[
        "`groups` gives a list of sets. How do you measure one of them? And what if the list is "
        "empty?",
        "You want the biggest of the groups' lengths. You could keep the best so far, starting "
        "from 0.",
        "Make a list of `len(group)` for each group. `max(sizes, default=0)` copes with an empty "
        "list.",
    ],
    examples=[(SAMPLE, BLACK, 3), (SAMPLE, WHITE, 2), (as_position("X."), WHITE, 0)],
)


def _only_black(position: Position, color: int) -> list[set[Point]]:
    """Those are always Black's groups, whichever `color` you are given."""
    return groups(position, go.BLACK)


def joined_by(position: Position, point: Point, color: int) -> list[set[Point]]:
    beside = set(position.graph[point])
    return [group for group in groups(position, color) if group & beside]


def _lists_a_group_twice(position: Position, point: Point, color: int) -> list[set[Point]]:
    """A group that touches the point on two sides is in your list twice."""
    beside = position.graph[point]
    return [group for other in beside for group in groups(position, color) if other in group]


def _joins_enemies(position: Position, point: Point, color: int) -> list[set[Point]]:
    """A stone joins only groups of its own colour."""
    return joined_by(position, point, go.BLACK) + joined_by(position, point, go.WHITE)


def _joins_nothing(position: Position, point: Point, color: int) -> list[set[Point]]:
    """You never find a group. Are you looking for `point` itself? It is empty, so it is in no
    group."""
    return []


def _asks_each_neighbor(position: Position, point: Point, color: int) -> set[frozenset[Point]]:
    beside = [other for other in position.graph[point] if position[other] == color]
    return {frozenset(go.group_at(position, other)) for other in beside}


def _first_wrongly_joined(
    yours: frozenset[Any], position: Position, point: Point, color: int
) -> str:
    right = set(map(frozenset, joined_by(position, point, color)))
    if not (wrong := yours - right):
        return f"The group on `{min(map(min, right - yours))}` is beside the point, but is missing."
    group, player = min(wrong, key=answers.as_text), go.COLOR_NAMES[color]
    is_a_group = group in groups(position, color)
    why_not = "is not beside the point" if is_a_group else f"is not one of {player}'s groups now"
    return f"Your set `{answers.as_text(group)}` {why_not}."


JOINED_BY = Write(
    id="08-joined-by",
    title="What would this stone join?",
    solution=joined_by,
    answer=answers.GROUPS,
    cases=lambda: (
        [
            (position, point, color)
            for position, color in each_color()
            for point in sorted(position.stones(go.EMPTY))[:5]
        ]
        + [(Position.empty(9).with_stones({"H1": go.BLACK}), (8, 8), go.BLACK)]
        + [(Position.from_diagram(".O./O.O/.O."), (1, 1), go.WHITE)]
    ),
    mistakes=[_lists_a_group_twice, _joins_enemies, _joins_nothing],
    also_right=[_asks_each_neighbor],
    allows=lambda position, point, color: is_in_play(position, color) and not position[point],
    difference=_first_wrongly_joined,
    hints=[
        "A group may touch the point on two sides. What could you loop over, so as to meet each "
        "group only once?",
        "Loop over the groups, and keep each one that has a stone among the point's neighbours.",
        "With `beside = set(position.graph[point])`, keep a group if `group & beside` is not "
        "empty.",
    ],
    why="Ask the same about the other colour, and you have the groups that a move might capture.",
    examples=[
        (SAMPLE, (0, 2), BLACK, [{(0, 0), (0, 1), (1, 0)}, {(0, 3)}]),
        (SAMPLE, (2, 0), WHITE, []),
        (as_position("XX/X."), (1, 1), BLACK, [{(0, 0), (0, 1), (1, 0)}]),
    ],
)


def each_stone() -> list[tuple[Position, Point]]:
    """Every stone of the small positions, and a few of each larger one."""
    return [
        (position, stone)
        for position, color in each_color()
        for stone in sorted(position.stones(color))[:6]
    ]


def friends(position: Position, point: Point) -> set[Point]:
    found = set()
    for other in position.graph[point]:
        if position[other] == position[point]:
            found.add(other)
    return found


def _every_neighbor(position: Position, point: Point) -> set[Point]:
    """Those are all the neighbours, whatever is on them. A friend has the same colour as the stone
    on `point`."""
    return set(position.graph[point])


def _any_stone(position: Position, point: Point) -> set[Point]:
    """Stones of the other colour get in. A friend has the same colour as the stone on `point`."""
    return set(position.graph[point]) - position.stones(go.EMPTY)


def _black_friends(position: Position, point: Point) -> set[Point]:
    """You always look for black stones, but the stone on `point` may be white."""
    return set(position.graph[point]) & position.stones(go.BLACK)


def _finds_no_friend(position: Position, point: Point) -> set[Point]:
    """You never find a friend. Are you comparing a point with a colour? A point is only a pair, and
    the position says what is on it."""
    return set()


def _stones_among_the_neighbors(position: Position, point: Point) -> frozenset[Point]:
    return position.stones(position[point]).intersection(position.graph.neighbors(point))


def _first_wrong_friend(yours: frozenset[Point], position: Position, point: Point) -> str:
    other = min(yours ^ friends(position, point), key=str)
    if other not in yours:
        return f"`{other}` is beside `{point}` and has the same colour, but you leave it out."
    if other not in position.graph[point]:
        return f"`{other}` is among your friends, but it is not a neighbour of `{point}`."
    return f"`{other}` is among your friends, but it has no stone of the same colour."


FRIENDS = Write(
    id="08-friends",
    title="A stone's friends",
    solution=friends,
    answer=answers.POINTS,
    cases=each_stone,
    mistakes=[_every_neighbor, _any_stone, _black_friends, _finds_no_friend],
    also_right=[_stones_among_the_neighbors],
    allows=has_a_stone_on,
    difference=_first_wrong_friend,
    hints=[
        "Which points might be friends? And which two colours must you compare, to tell?",
        "Go through the point's neighbours, and collect those whose colour is the same as the "
        "point's own.",
        "Loop with `for other in position.graph[point]:`, and add `other` to a set if "
        "`position[other] == position[point]`.",
    ],
    why="You did not have to think about the sides of the board at all.",
    examples=[
        (SAMPLE, (0, 0), {(0, 1), (1, 0)}),
        (SAMPLE, (1, 1), {(1, 2)}),
        (SAMPLE, (2, 2), []),
    ],
)


def group_of(position: Position, start: Point) -> set[Point]:
    reached, to_visit = {start}, [start]
    while to_visit:
        stone = to_visit.pop()
        for other in friends(position, stone):
            if other not in reached:
                reached.add(other)
                to_visit.append(other)
    return reached


def _takes_one_step(position: Position, start: Point) -> set[Point]:
    """Your flood takes one step and stops. Does each new stone get a turn of its own? And whose
    friends do you ask for, on that turn?"""
    return {start} | friends(position, start)


def _wets_everything(position: Position, start: Point) -> set[Point]:
    """Your flood covers the whole board. It spreads to every neighbour, whatever its colour."""
    return set(position.graph)


def _forgets_the_start(position: Position, start: Point) -> set[Point]:
    """A lone stone is a group too, and yours comes back empty. Is the starting stone ever counted
    as reached?"""
    return group_of(position, start) if friends(position, start) else set()


def _grows_until_it_stops(position: Position, start: Point) -> set[Point]:
    group, size = {start}, 0
    while len(group) > size:
        size = len(group)
        beside = {other for stone in group for other in position.graph[stone]}
        group |= beside & position.stones(position[start])
    return group


def _where_the_flood_errs(yours: frozenset[Point], position: Position, start: Point) -> str:
    right = group_of(position, start)
    if extra := yours - right:
        return f"Your flood reaches `{min(extra, key=str)}`, which is not in the group."
    if start not in yours:
        return f"The starting stone, `{start}`, is in its own group, but you leave it out."
    last, missed = min((a, b) for a in yours for b in friends(position, a) - yours)
    return f"Your flood reaches `{last}`, but does not go on from there to its friend `{missed}`."


GROUP_OF = Write(
    id="08-group-of",
    title="Flood one group",
    solution=group_of,
    helpers=[friends],
    answer=answers.POINTS,
    cases=each_stone,
    mistakes=[_takes_one_step, _wets_everything, _forgets_the_start],
    without=["flood", *GROUP_FINDERS],
    also_right=[_grows_until_it_stops],
    allows=has_a_stone_on,
    difference=_where_the_flood_errs,
    hints=[
        "Which line of `flood` asks where the water can go next? What can answer that, without a "
        "subgraph?",
        "Keep the two collections, `reached` and `to_visit`. The water goes from each stone that "
        "you pop to that stone's friends.",
        "Write the loop of `flood`, with `for other in friends(position, node):`. Your `friends` "
        "must have passed its own check first.",
    ],
    why="That finds one group. In exercise 2 you will find them all.",
    examples=[
        (SAMPLE, (1, 0), {(0, 0), (0, 1), (1, 0)}),
        (SAMPLE, (1, 2), {(1, 1), (1, 2)}),
        (SAMPLE, (0, 3), {(0, 3)}),
        (as_position("XXXXX"), (0, 1), {(0, 0), (0, 1), (0, 2), (0, 3), (0, 4)}),
    ],
)


def visiting_order(graph: nx.Graph, start: Any) -> list[Any]:
    order = []
    reached = {start}
    to_visit = [start]
    while to_visit:
        node = to_visit.pop(0)
        order.append(node)
        for other in graph[node]:
            if other not in reached:
                reached.add(other)
                to_visit.append(other)
    return order


def _still_a_stack(graph: nx.Graph, start: Any) -> list[Any]:
    """That is still depth first. The node that you take from `to_visit` is the newest, and not
    the one that has waited longest."""
    order = []
    reached = {start}
    to_visit = [start]
    while to_visit:
        node = to_visit.pop()
        order.append(node)
        for other in graph[node]:
            if other not in reached:
                reached.add(other)
                to_visit.append(other)
    return order


def _pops_the_second(graph: nx.Graph, start: Any) -> list[Any]:
    """Python stopped with the error below. At first `to_visit` holds only `start`, so it has no
    second item. Which index does the first item have?"""
    return [[start].pop(1)]


def _visits_ring_by_ring(graph: nx.Graph, start: Any) -> list[Any]:
    order, ring = [], {start}
    while ring:
        order += sorted(ring, reverse=True)
        ring = {other for node in ring for other in graph[node]} - set(order)
    return order


def _uses_a_deque(graph: nx.Graph, start: Any) -> list[Any]:
    order, waiting = [], deque([start])
    while waiting:
        if (node := waiting.popleft()) not in order:
            order.append(node)
            waiting.extend(graph[node])
    return order


def _read_order(value: Any) -> list[Any]:
    if isinstance(value, set | frozenset):
        raise ValueError("a set has no order")
    return [answers.node(node) for node in answers.items(value)]


def _why_not_breadth_first(order: list[Any], graph: nx.Graph, start: Any) -> str | None:
    steps = nx.single_source_shortest_path_length(graph, start)
    if strangers := [node for node in order if node not in list(steps)]:
        return f"`{strangers[0]!r}` is in your list, but the flood cannot reach it."
    for node in steps:
        if order.count(node) != 1:
            return (
                f"`{node!r}` is in your list {order.count(node)} times, and should be there once."
            )
    for far, near in pairwise(order):
        if steps[far] > steps[near]:
            return f"You visit `{far!r}` before `{near!r}`, which is nearer to the start."
    return None


def _bridges(text: str) -> nx.Graph:
    """The graph of edges written as "AB AC"."""
    return nx.Graph([tuple(edge) for edge in text.split()])


def _graphs_to_search() -> list[tuple[nx.Graph, Any]]:
    small = ["AB AC BD CE", "AB BC", "AB BC CD DE EA", "AB AC AD BE CF DG EH XY", "AZ AY ZB YC BC"]
    grids = [(nx.grid_2d_graph(3, 4), start) for start in [(1, 1), (2, 3)]]
    return [*((_bridges(text), "A") for text in small), *grids, (nx.empty_graph("AB"), "B")]


def _draw_orders(yours: list[Any] | None, expected: list[Any], graph: nx.Graph, _: Any) -> Drawing:
    orders = {"one right order": expected} | ({} if yours is None else {"yours": yours})
    alt = "; ".join(f"{title}: {answers.as_text(order)}" for title, order in orders.items())
    drawing, panels = draw.panels(len(orders), size=(3.2, 2.4), alt=alt)
    places = _places_by_distance(graph, expected[0])
    for panel, (title, order) in zip(panels, orders.items()):
        turns = {node: f"{node}\n{order.index(node) + 1}" for node in graph if node in order}
        labels = {node: turns.get(node, node) for node in graph}
        look = {"node_color": draw.style.SKY, "node_size": 750, "font_size": 9}
        nx.draw(graph, places, labels=labels, ax=panel, **look)
        panel.margins(0.15)
        panel.set_title(title)
    return drawing


def _places_by_distance(graph: nx.Graph, start: Any) -> dict[Any, tuple[float, float]]:
    """A column for each distance from the start, and a last one for what cannot be reached."""
    columns = list(nx.bfs_layers(graph, [start]))
    columns.append([node for node in graph if not nx.has_path(graph, start, node)])
    return {
        node: (x, len(column) / 2 - y)
        for x, column in enumerate(columns)
        for y, node in enumerate(column)
    }


QUEUE = Write(
    id="08-queue",
    title="Swap the stack for a queue",
    solution=visiting_order,
    starter=_still_a_stack,
    answer=answers.Answer("a list of nodes", _read_order),
    fault=_why_not_breadth_first,
    cases=_graphs_to_search,
    mistakes=[_still_a_stack, _pops_the_second],
    without=SEARCHES,
    also_right=[_visits_ring_by_ring, _uses_a_deque],
    allows=lambda graph, start: start in graph,
    picture=_draw_orders,
    hints=[
        "New nodes join the end of `to_visit`. So where in the list is the one that has waited "
        "longest?",
        "A queue adds at one end and takes from the other. Only one line needs to change.",
        "Take the first item, with `to_visit.pop(0)`.",
    ],
    why="For a long queue, `collections.deque` is quicker than a list, which has to move all its "
    "other items up whenever the first is taken.",
    examples=[
        (_bridges("AB AC BD CE"), "A", ["A", "B", "C", "D", "E"]),
        (_bridges("AB BC CD DE EA XY"), "C", ["C", "B", "D", "A", "E"]),
    ],
)


def my_groups(position: Position, color: int) -> list[set[Point]]:
    found = []
    seen: set[Point] = set()
    for stone in position.stones(color):
        if stone not in seen:
            group = group_of(position, stone)
            found.append(group)
            seen.update(group)
    return found


def _joins_diagonals(position: Position, color: int) -> list[set[Point]]:
    """Diagonal stones are joined in your groups. Only stones along a line are."""
    stones = position.stones(color)
    near = [(a, b) for a in stones for b in stones if max(abs(a[0] - b[0]), abs(a[1] - b[1])) < 2]
    return list(nx.connected_components(nx.Graph(near)))


def _one_for_each_stone(position: Position, color: int) -> list[set[Point]]:
    """A group is listed once for each of its stones. Do you skip the stones that are in a group
    already? `in` does not look inside the sets of a list."""
    return [go.group_at(position, stone) for stone in position.stones(color)]


def _loses_lone_stones(position: Position, color: int) -> list[set[Point]]:
    """A stone on its own is a group too. Is the starting stone put into its group?"""
    return [group for group in groups(position, color) if len(group) > 1]


def _floods_the_board(position: Position, color: int) -> list[set[Point]]:
    """Your flood covers the whole board. It spreads to every neighbour, whatever its colour."""
    return [set(position.graph) for _ in position.stones(color)]


GROUPS = [
    (SAMPLE, BLACK, [{(0, 0), (0, 1), (1, 0)}, {(0, 3)}, {(2, 2)}]),
    (SAMPLE, WHITE, [{(1, 1), (1, 2)}]),
    (as_position("XXXXX"), BLACK, [{(0, 0), (0, 1), (0, 2), (0, 3), (0, 4)}]),
    (as_position("X."), WHITE, []),
]


def _merges_stone_by_stone(position: Position, color: int) -> list[set[Point]]:
    found: list[set[Point]] = []
    for stone in position.stones(color):
        touching = [group for group in found if group & set(position.graph[stone])]
        found = [group for group in found if group not in touching]
        found.append({stone}.union(*touching))
    return found


def _first_wrong_group(yours: frozenset[Any], position: Position, color: int) -> str:
    right = set(map(frozenset, groups(position, color)))
    if not (wrong := yours - right):
        return f"The group of the stone on `{min(map(min, right - yours))}` is not in your list."
    group = min(wrong, key=answers.as_text)
    if strays := group - position.stones(color):
        stray, player = min(strays, key=str), go.COLOR_NAMES[color].lower()
        return f"`{stray}` is in one of your groups, but there is no {player} stone on it."
    if not group:
        return "One of your groups is empty."
    fault = "only part of a group" if any(group < one for one in right) else "not one group"
    return f"Your set `{answers.as_text(group)}` is {fault}."


MY_GROUPS = Write(
    id="08-my-groups",
    title="Groups without networkx",
    solution=my_groups,
    helpers=[friends, group_of],
    answer=answers.GROUPS,
    cases=each_color,
    mistakes=[
        _joins_diagonals,
        _one_for_each_stone,
        _loses_lone_stones,
        _only_black,
        _floods_the_board,
    ],
    without=GROUP_FINDERS,
    also_right=[_merges_stone_by_stone],
    allows=is_in_play,
    difference=_first_wrong_group,
    hints=[
        "If you call `group_of` for every stone, how many times do you get a group of three? "
        "Which calls could you skip?",
        "Keep one set of all the stones that are in a group already. Flood only from a stone that "
        "is not in it.",
        "For each stone `not in seen`, get `group = group_of(position, stone)`, append it to your "
        "list, and call `seen.update(group)`.",
    ],
    why="Run the next cell to letter a board with your function.",
    examples=GROUPS,
)


def count_groups(position: Position, color: int) -> int:
    stones = position.stones(color)
    graph = nx.Graph()
    for stone in stones:
        graph.add_node(stone)
    for one, other in position.graph.edges:
        if one in stones and other in stones:
            graph.add_edge(one, other)
    return nx.number_connected_components(graph)


def _adds_only_edges(position: Position, color: int) -> int:
    """A stone with no friend beside it is on no edge, so it never gets into the graph."""
    stones = position.stones(color)
    graph = nx.Graph()
    for one, other in position.graph.edges:
        if one in stones and other in stones:
            graph.add_edge(one, other)
    return nx.number_connected_components(graph)


def _keeps_an_edge_with_either_end(position: Position, color: int) -> int:
    """With `or`, the points beside the stones get in too, and they join groups that are apart.
    The test for an edge was right. It is some nodes that are missing."""
    return nx.number_connected_components(nx.Graph(position.graph.edges(position.stones(color))))


def _one_node_for_all(position: Position, color: int) -> int:
    """You add just one node. `add_node(stones)` makes a single node of the whole set."""
    return _adds_only_edges(position, color) + 1


def _counts_other_points(position: Position, color: int) -> int:
    """Points that are not in `stones` are counted too, each as a group of its own."""
    others = {one for one, _ in position.graph.edges} - position.stones(color)
    return _only_first_ends(position, color) + len(others)


def _only_first_ends(position: Position, color: int) -> int:
    """A lone stone in the bottom right corner is still missed. It is never the first end of an
    edge."""
    first_ends = {one for one, _ in position.graph.edges}
    return sum(not first_ends.isdisjoint(group) for group in groups(position, color))


def _counts_every_point(position: Position, color: int) -> int:
    """Every empty point and enemy stone counts as a group too, because each has become a node."""
    return count_groups(position, color) + len(position.graph) - len(position.stones(color))


def _adds_the_lone_stones(position: Position, color: int) -> int:
    stones = position.stones(color)
    lone = [stone for stone in stones if stones.isdisjoint(position.graph[stone])]
    return _adds_only_edges(position, color) + len(lone)


COUNT_BUG = Write(
    id="08-count-bug",
    title="Find the bug in the count",
    solution=count_groups,
    starter=_adds_only_edges,
    answer=answers.NUMBER,
    cases=each_color,
    mistakes=[
        _adds_only_edges,
        _keeps_an_edge_with_either_end,
        _one_node_for_all,
        _counts_other_points,
        _only_first_ends,
        _counts_every_point,
    ],
    without=["groups", "array_groups", go.groups],
    also_right=[_adds_the_lone_stones],
    allows=is_in_play,
    hints=[
        'What does `count_groups(go.Position.from_diagram("XX.X"), go.BLACK)` give? Which group '
        "is missed?",
        "`add_edge` also adds the edge's two ends. A node with no edge has to get in some other "
        "way, as the island G did.",
        "Before the loop over the edges, loop over `stones`, and call `graph.add_node(stone)` for "
        "each.",
    ],
    why="A node with no edges is a component all by itself.",
    examples=[
        (SAMPLE, BLACK, 3),
        (SAMPLE, WHITE, 1),
        (as_position("X.X"), BLACK, 2),
        (as_position(".X/X."), BLACK, 2),
        (as_position("X."), WHITE, 0),
    ],
)


def blobs(picture: np.ndarray) -> list[set[Point]]:
    return groups(Position.from_array(picture), BLACK)


def without_specks(picture: np.ndarray) -> np.ndarray:
    clean = picture.copy()
    for blob in blobs(picture):
        if len(blob) < 4:
            for pixel in blob:
                clean[pixel] = 0
    return clean


def _only_blobs_of(picture: np.ndarray, sizes: range) -> np.ndarray:
    """The picture with only its blobs of these sizes."""
    kept = np.zeros_like(picture)
    for blob in blobs(picture):
        for pixel in blob:
            kept[pixel] = len(blob) in sizes
    return kept


def _wipes_four(picture: np.ndarray) -> np.ndarray:
    """A blob of exactly four pixels should stay. Only those with fewer are specks."""
    return _only_blobs_of(picture, range(5, picture.size + 1))


def _keeps_the_specks(picture: np.ndarray) -> np.ndarray:
    """You have kept the specks and wiped the rest."""
    return _only_blobs_of(picture, range(4))


def _indexes_with_a_blob(picture: np.ndarray) -> np.ndarray:
    """An array cannot be indexed with a whole set, only with one pixel at a time."""
    clean = picture.copy()
    for blob in blobs(picture):
        if len(blob) < 4:
            clean[blob] = 0  # type: ignore[call-overload]
    return clean


def _wipes_nothing(picture: np.ndarray) -> np.ndarray:
    """The specks are all still there. A pixel is only a `(row, col)` pair, so changing a blob does
    not change the picture. Is the array itself changed, and returned?"""
    return picture.copy()


def _pictures() -> list[tuple[np.ndarray]]:
    small = ["X../.../...", "XX./XX./...", "XX../X..X/...X", "XXXX./....X", "X..../X.XXX/X.X.X"]
    noisy = [np.random.default_rng(seed).random((5, 7)) < 0.45 for seed in range(4)]
    pictures = [Position.from_diagram(text).array() for text in small] + noisy
    return [(picture.astype(int),) for picture in pictures]


def _paints_the_big_blobs(picture: np.ndarray) -> np.ndarray:
    return _only_blobs_of(picture, range(4, picture.size + 1))


def _first_wrong_pixel(yours: Any, picture: np.ndarray) -> str | None:
    if np.shape(yours) != picture.shape:
        return f"Your array has the shape `{np.shape(yours)}`, and not `{picture.shape}`."
    row, col = map(int, np.argwhere(np.array(yours) != without_specks(picture))[0])
    for blob in blobs(picture):
        if (row, col) in blob:
            fate = "go" if len(blob) < 4 else "stay"
            return f"The pixel `{(row, col)}` is in a blob of {len(blob)}, so it should {fate}."
    return f"The pixel `{(row, col)}` is in no blob, so it should stay 0."


SPECKS = Write(
    id="08-specks",
    title="Clean the picture",
    solution=without_specks,
    answer=answers.GRID,
    cases=_pictures,
    mistakes=[_wipes_four, _keeps_the_specks, _indexes_with_a_blob, _wipes_nothing],
    also_right=[_paints_the_big_blobs],
    allows=lambda picture: set(picture.flat) <= {0, 1},
    difference=_first_wrong_pixel,
    hints=[
        "A blob is a set of `(row, col)` pairs. How would you wipe one pixel from an array? And "
        "then a whole blob?",
        "Work on a copy. Go through the blobs, and for each small one, go through its pixels.",
        "Start with `clean = picture.copy()`. If `len(blob) < 4`, set `clean[pixel] = 0` for each "
        "`pixel` in the blob.",
    ],
    why="Run the next cell to see the picture that you have cleaned.",
    examples=[
        (np.array([[1, 1, 0, 1, 1], [1, 1, 0, 0, 1]]), [[1, 1, 0, 0, 0], [1, 1, 0, 0, 0]]),
        (np.array([[1, 1, 1, 0], [0, 0, 0, 1]]), [[0, 0, 0, 0], [0, 0, 0, 0]]),
        (np.array([[1, 1, 1, 1, 1]]), [[1, 1, 1, 1, 1]]),
    ],
)

TO_COUNT = Position.from_diagram("XX..O/..X.O/.O.X./XOO.X/X..XX")

COUNT = Prediction(
    id="08-count",
    question="How many black groups are there on the board above?",
    answer=lambda: len(groups(TO_COUNT, go.BLACK)),
    reason="If you said two, you joined the stones on the long diagonal. They look like a chain, "
    "but no line runs between them, so each part can be captured without the others.",
    picture=lambda: draw.position(TO_COUNT, groups=groups(TO_COUNT, go.BLACK)),
    expected=5,
)

EDGES = Prediction(
    id="08-edges",
    question="How many edges does `grid_graph(3, 4)` have? A sketch will help.",
    answer=lambda: nx.grid_2d_graph(3, 4).number_of_edges(),
    reason="Each of the 3 rows has 3 edges along it, and each of the 4 columns has 2. That makes "
    "9 and 8. An edge joins both of its ends, so it is added only once.",
    picture=lambda: draw.graph(Position.empty((3, 4))),
    expected=17,
)

POPS = Prediction(
    id="08-pops",
    question="A solid square of stones, four on each side, has 24 edges and many rings. If we "
    "flood it from a corner, how many times does the line with `pop` run?",
    answer=lambda: len(group_of(Position.from_diagram("XXXX/XXXX/XXXX/XXXX"), (0, 0))),
    reason="It runs once for each stone, however many ways lead there. A stone goes on the list "
    "only when it is first reached. Without the test `not in reached`, the flood would never end.",
    expected=16,
)

EXERCISES = [
    FRIENDS,
    LARGEST,
    JOIN,
    GROUP_OF,
    QUEUE,
    COUNT_BUG,
    MY_GROUPS,
    JOINED_BY,
    SPECKS,
]
PREDICTIONS = [COUNT, EDGES, POPS]
