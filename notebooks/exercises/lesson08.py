"""The exercises of lesson 08, Groups are connected components."""

import networkx as nx
import numpy as np

from gridlib import draw, go
from gridlib.exercises import answers, cases
from gridlib.exercises.examples import as_position
from gridlib.exercises.kinds import Prediction, Write
from gridlib.exercises.moves import move_exercise
from gridlib.go import BLACK, WHITE, Point, Position, groups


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
        "For each empty point, count the different black groups beside it, not the stones.",
        "One point has a different group on each of its four sides.",
    ],
    why="A stone that touches four groups makes them one, so the count falls by three.",
    examples=["C3"],
)


def largest_group(position: Position, color: int) -> int:
    sizes = [len(group) for group in groups(position, color)]
    return max(sizes, default=0)


def _needs_a_stone(position: Position, color: int) -> int:
    """With no stones there are no groups, and `max` of nothing is an error. Return 0 for that."""
    return max(len(group) for group in groups(position, color))


def _counts_groups(position: Position, color: int) -> int:
    """That is how many groups there are. The task is how many stones the biggest one has."""
    return len(groups(position, color))


def _compares_the_sets(position: Position, color: int) -> int:
    """`max` of some sets does not pick the one with most in it. Take `max` of their lengths."""
    stones = position.graph.subgraph(position.stones(color))  # in the lesson's own order
    return len(max(nx.connected_components(stones), default=set()))


MIXED = as_position("XX.X/XOO./..X.")

LARGEST = Write(
    id="08-largest",
    title="The biggest group",
    solution=largest_group,
    answer=answers.NUMBER,
    cases=each_color,
    mistakes=[_needs_a_stone, _counts_groups, _compares_the_sets],
    hints=[
        "`groups(position, color)` is a list of sets, and `len` of a set is its number of stones.",
        "`max(sizes, default=0)` copes with an empty list.",
    ],
    examples=[(MIXED, BLACK, 3), (MIXED, WHITE, 2), (as_position("X."), WHITE, 0)],
)


def _only_black(position: Position, color: int) -> list[set[Point]]:
    """Those are always Black's groups. Use the `color` that you are given."""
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
    """You never find a group. Are you looking for `point` itself? It is empty, so look for the
    groups that hold one of its neighbours."""
    return []


JOINED = Write(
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
    hints=[
        "`set(position.graph[point])` is the set of points beside `point`.",
        "Loop over the groups, not the neighbours. Keep each that shares a point with that set.",
    ],
    why="Ask the same about the other colour, and you have the groups that a move might capture.",
    examples=[
        (MIXED, (0, 2), BLACK, [{(0, 0), (0, 1), (1, 0)}, {(0, 3)}]),
        (MIXED, (2, 0), WHITE, []),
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
    """Those are all the neighbours. Keep only those with the same colour as `position[point]`."""
    return set(position.graph[point])


def _any_stone(position: Position, point: Point) -> set[Point]:
    """Stones of the other colour get in. Compare each neighbour with `position[point]`."""
    return set(position.graph[point]) - position.stones(go.EMPTY)


def _black_friends(position: Position, point: Point) -> set[Point]:
    """You always look for black stones. The stone on `point` may be white: its colour is
    `position[point]`."""
    return set(position.graph[point]) & position.stones(go.BLACK)


def _finds_no_friend(position: Position, point: Point) -> set[Point]:
    """You never find a friend. Are you comparing a point with a colour? Compare two colours:
    `position[other]` and `position[point]`."""
    return set()


FRIENDS = Write(
    id="08-friends",
    title="A stone's friends",
    solution=friends,
    answer=answers.POINTS,
    cases=each_stone,
    mistakes=[_every_neighbor, _any_stone, _black_friends, _finds_no_friend],
    hints=[
        "Start with `found = set()`, and loop with `for other in position.graph[point]:`.",
        "Add `other` to the set if `position[other]` equals `position[point]`.",
    ],
    why="You did not have to think about the sides of the board at all.",
    examples=[
        (MIXED, (0, 0), {(0, 1), (1, 0)}),
        (MIXED, (1, 1), {(1, 2)}),
        (MIXED, (2, 2), []),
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


def _one_step(position: Position, start: Point) -> set[Point]:
    """Your flood takes one step and stops. Put each new stone on `to_visit`, and ask for the
    friends of the stone that you have just popped."""
    return {start} | friends(position, start)


def _wets_everything(position: Position, start: Point) -> set[Point]:
    """Your flood covers the whole board. Spread only to a stone's `friends`."""
    return set(position.graph)


def _forgets_the_start(position: Position, start: Point) -> set[Point]:
    """A lone stone is a group too. Put `start` into `reached` before the loop begins."""
    return group_of(position, start) if friends(position, start) else set()


GROUP_OF = Write(
    id="08-group-of",
    title="Flood one group",
    solution=group_of,
    helpers=[friends],
    answer=answers.POINTS,
    cases=each_stone,
    mistakes=[_one_step, _wets_everything, _forgets_the_start],
    without=["networkx", "flood", "groups", "group_at"],
    hints=[
        "Begin as `flood` does, with `reached = {start}` and `to_visit = [start]`.",
        "`flood` asks the graph where to go next, with `graph[node]`. Ask your `friends` instead. "
        "It must have passed its own check first.",
    ],
    why="That finds one group. In exercise 2 you will find them all.",
    examples=[
        (MIXED, (1, 0), {(0, 0), (0, 1), (1, 0)}),
        (MIXED, (1, 2), {(1, 1), (1, 2)}),
        (MIXED, (0, 3), {(0, 3)}),
        (as_position("XXXXX"), (0, 1), {(0, 0), (0, 1), (0, 2), (0, 3), (0, 4)}),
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
    """Diagonal stones are joined in your groups. Only stones along a line are: take a point's
    neighbours from `position.graph[point]`."""
    stones = position.stones(color)
    near = [(a, b) for a in stones for b in stones if max(abs(a[0] - b[0]), abs(a[1] - b[1])) < 2]
    return list(nx.connected_components(nx.Graph(near)))


def _one_for_each_stone(position: Position, color: int) -> list[set[Point]]:
    """A group is listed once for each of its stones. Start only from stones that are in no group
    yet. `in` does not look inside the sets of a list, so keep one set of all the stones that you
    have seen, and test against that."""
    return [go.group_at(position, stone) for stone in position.stones(color)]


def _loses_lone_stones(position: Position, color: int) -> list[set[Point]]:
    """A stone on its own is a group too. Is the starting stone put into its group?"""
    return [group for group in groups(position, color) if len(group) > 1]


def _floods_the_board(position: Position, color: int) -> list[set[Point]]:
    """Your flood covers the whole board. Spread only to points in `position.stones(color)`."""
    return [set(position.graph) for _ in position.stones(color)]


GROUPS = [
    (MIXED, BLACK, [{(0, 0), (0, 1), (1, 0)}, {(0, 3)}, {(2, 2)}]),
    (MIXED, WHITE, [{(1, 1), (1, 2)}]),
    (as_position("XXXXX"), BLACK, [{(0, 0), (0, 1), (0, 2), (0, 3), (0, 4)}]),
    (as_position("X."), WHITE, []),
]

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
    without=["networkx", "groups", "group_at"],
    hints=[
        "Loop over `position.stones(color)`. Your `group_of` gives the group of any one stone.",
        "Keep a set called `seen`, and start a flood only from a stone that is not in it.",
        "After each flood, append the group to your list, and call `seen.update(group)`.",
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


def _only_edges(position: Position, color: int) -> int:
    """A stone with no friend beside it is on no edge, so it never gets into the graph."""
    stones = position.stones(color)
    graph = nx.Graph()
    for one, other in position.graph.edges:
        if one in stones and other in stones:
            graph.add_edge(one, other)
    return nx.number_connected_components(graph)


def _either_end(position: Position, color: int) -> int:
    """With `or`, the points beside the stones get in too, and they join groups that are apart.
    The test for an edge was right. It is some nodes that are missing."""
    return nx.number_connected_components(nx.Graph(position.graph.edges(position.stones(color))))


def _one_node_for_all(position: Position, color: int) -> int:
    """You add just one node. `add_node(stones)` would make a single node of the whole set, so loop
    over the stones, and add each one."""
    return _only_edges(position, color) + 1


def _counts_other_points(position: Position, color: int) -> int:
    """Points that are not in `stones` are counted too. Add a node only for each of the stones."""
    others = {one for one, _ in position.graph.edges} - position.stones(color)
    return _only_first_ends(position, color) + len(others)


def _only_first_ends(position: Position, color: int) -> int:
    """A lone stone in the bottom right corner is still missed. It is never the first end of an
    edge. Add the nodes in a loop of their own, over `stones`."""
    first_ends = {one for one, _ in position.graph.edges}
    return sum(not first_ends.isdisjoint(group) for group in groups(position, color))


def _counts_every_point(position: Position, color: int) -> int:
    """Every empty point and enemy stone counts as a group too. Add only the points in `stones`."""
    return count_groups(position, color) + len(position.graph) - len(position.stones(color))


COUNT_BUG = Write(
    id="08-count-bug",
    title="Find the bug in the count",
    solution=count_groups,
    starter=_only_edges,
    answer=answers.NUMBER,
    cases=each_color,
    mistakes=[
        _only_edges,
        _either_end,
        _one_node_for_all,
        _counts_other_points,
        _only_first_ends,
        _counts_every_point,
    ],
    without=["groups"],
    hints=[
        'Try `count_groups(go.Position.from_diagram("XX.X"), go.BLACK)`. Which group is missed?',
        "`add_edge` also adds the edge's two ends. How does a node with no edge get in?",
    ],
    why="A node with no edges is a component all by itself.",
    examples=[
        (MIXED, BLACK, 3),
        (MIXED, WHITE, 1),
        (as_position("X.X"), BLACK, 2),
        (as_position(".X/X."), BLACK, 2),
        (as_position("X."), WHITE, 0),
    ],
)


def blobs(picture: np.ndarray) -> list[set[Point]]:
    rows, cols = picture.shape
    grid = nx.grid_2d_graph(rows, cols)
    ink = [pixel for pixel in grid if picture[pixel] == 1]
    return list(nx.connected_components(grid.subgraph(ink)))


def without_specks(picture: np.ndarray) -> np.ndarray:
    clean = picture.copy()
    for blob in blobs(picture):
        if len(blob) < 4:
            for pixel in blob:
                clean[pixel] = 0
    return clean


def _keeping(picture: np.ndarray, sizes: range) -> np.ndarray:
    """The picture with only its blobs of these sizes."""
    kept = np.zeros_like(picture)
    for blob in blobs(picture):
        for pixel in blob:
            kept[pixel] = len(blob) in sizes
    return kept


def _wipes_four(picture: np.ndarray) -> np.ndarray:
    """A blob of exactly four pixels should stay. Only those with fewer are specks."""
    return _keeping(picture, range(5, picture.size + 1))


def _keeps_the_specks(picture: np.ndarray) -> np.ndarray:
    """You have kept the specks and wiped the rest. Turn your test round."""
    return _keeping(picture, range(4))


def _indexes_with_a_blob(picture: np.ndarray) -> np.ndarray:
    """An array cannot be indexed with a whole set. Loop over the blob, and set its pixels to 0
    one at a time."""
    clean = picture.copy()
    for blob in blobs(picture):
        if len(blob) < 4:
            clean[blob] = 0  # type: ignore[call-overload]
    return clean


def _wipes_nothing(picture: np.ndarray) -> np.ndarray:
    """The specks are all still there. A pixel is only a `(row, col)` pair, so to wipe it you must
    assign to the array, as in `clean[pixel] = 0`. Then return that array."""
    return picture.copy()


def _pictures() -> list[tuple[np.ndarray]]:
    small = ["X../.../...", "XX./XX./...", "XX../X..X/...X", "XXXX./....X", "X..../X.XXX/X.X.X"]
    noisy = [np.random.default_rng(seed).random((5, 7)) < 0.45 for seed in range(4)]
    pictures = [Position.from_diagram(text).array() for text in small] + noisy
    return [(picture.astype(int),) for picture in pictures]


SPECKS = Write(
    id="08-specks",
    title="Clean the picture",
    solution=without_specks,
    answer=answers.GRID,
    cases=_pictures,
    mistakes=[_wipes_four, _keeps_the_specks, _indexes_with_a_blob, _wipes_nothing],
    hints=[
        "Start with `clean = picture.copy()`, and loop over `blobs(picture)`.",
        "If `len(blob)` is less than 4, loop over the blob and set each `clean[pixel]` to 0.",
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
    COUNT_BUG,
    MY_GROUPS,
    JOINED,
    SPECKS,
]
PREDICTIONS = [COUNT, POPS]
