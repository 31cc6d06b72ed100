"""The exercises of lesson 18, Go in a file of your own."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from types import ModuleType
from typing import Any
from unittest import mock

import gridlib.exercises.lessons.pressing as pressing
import gridlib.exercises.lessons.refereeing as referee
import ipywidgets
import networkx as nx
import numpy as np

from gridlib import draw, go, learner
from gridlib.exercises import answers, cases, program_files, program_slips, source
from gridlib.exercises.answers import Answer
from gridlib.exercises.calling import RAISED, Result
from gridlib.exercises.comparing import is_point
from gridlib.exercises.examples import as_position
from gridlib.exercises.judge import Verdict
from gridlib.exercises.kinds import Exercise, Prediction, Write
from gridlib.exercises.programs import Program, in_a_file, stopped, typed
from gridlib.go import BLACK, EMPTY, WHITE, Point
from gridlib.learner.explaining import why
from gridlib.verdicts import NOT_STARTED, PASSED, TRIED

Board = np.ndarray
LETTERS = "ABCDEFGHJKLMNOPQRST"
OTHERS_GO = ("gridlib", "sgfmill")
HEADER = "import networkx as nx\nimport numpy as np\n\nEMPTY, BLACK, WHITE = 0, 1, 2"


def as_board(diagram: str) -> Board:
    return np.array([[".XO".index(sign) for sign in row] for row in diagram.split("/")])


@cache
def _square_boards() -> list[Board]:
    """Boards that play could reach, the smallest first."""
    diagrams = [".../.X./...", ".../XX./...", "X../.X./...", ".X./..O/...", "X.X/.../O.O"]
    diagrams += ["OX./.../...", ".O./O../...", ".OX/OX./...", ".../.../...", "XO.O/.XOX/..../...."]
    diagrams += ["XXXX/X..X/XOOX/.XX.", "XXXXX/....X/XXX.X/X...X/XXXXX"]
    played = [referee.rulings(*referee.random_script(size, size * size)) for size in (4, 5, 6)]
    late = [answers.as_text(game[-1].after.position).replace(" ", "") for game in played]
    return [as_board(diagram) for diagram in diagrams + late]


def _each_color() -> list[tuple[Board, int]]:
    return [(board, color) for board in _square_boards() for color in (BLACK, WHITE)]


def _is_reachable(board: Board, *_: Any) -> bool:
    return len(board) == len(board.T) and cases.is_reachable(go.Position.from_array(board))


VALUE_ERROR = answers.Refusal(ValueError, "a raised ValueError")
_outcome = VALUE_ERROR.or_result


def _refusable(function: Callable[..., Any], model: Callable[..., Any], *case: Any) -> Any:
    """Where the model refuses, a ValueError is an answer. Elsewhere it is shown as an error."""
    return _outcome(function, *case) if _is_refused(_outcome(model, *case)) else function(*case)


def _is_refused(value: Any) -> bool:
    return isinstance(value, answers.Refusal)


def grid_graph(size: int) -> nx.Graph:
    return nx.grid_2d_graph(size, size)


def _graph_by_loops(size: int) -> nx.Graph:
    graph = nx.Graph()
    graph.add_nodes_from((row, col) for row in range(size) for col in range(size))
    graph.add_edges_from(((r, c), p) for r, c in list(graph) for p in [(r + 1, c), (r, c + 1)])
    return graph.subgraph(point for point in graph if max(point) < size)


def _overhangs(size: int) -> nx.Graph:
    """Some edges lead off the board, and `add_edge` has made a node at the end of each. Which
    points have no neighbour below them, or to their right?"""
    points = list(grid_graph(size))
    return nx.Graph(((r, c), p) for r, c in points for p in [(r + 1, c), (r, c + 1)])


def _no_edges(size: int) -> nx.Graph:
    """The points are all there, but no edge joins them."""
    return nx.create_empty_copy(grid_graph(size))


def _graph_difference(yours: Any, size: int) -> str:
    (nodes, edges), (points, lines) = yours, answers.GRAPH.read(grid_graph(size))
    if strangers := nodes - points:
        return f"`{min(strangers, key=repr)!r}` is a node, but is not a point of this board."
    if missing := points - nodes:
        return f"The point `{min(missing)}` is not among your nodes."
    edge = min(map(sorted, edges ^ lines))
    if len(edge) == 1:
        return f"An edge joins `{edge[0]}` to itself."
    if frozenset(edge) in lines:
        return f"No edge joins `{edge[0]}` to `{edge[1]}`, though a line of the board does."
    return f"An edge joins `{edge[0]}` to `{edge[1]}`, though no line of the board does."


def _draw_graphs(yours: Any, expected: Any, size: int) -> Any:
    """Both graphs, if the learner's nodes are pairs and so have places."""
    if yours is None or not yours[0] or not all(map(is_point, yours[0])):
        return None
    alt = f"The board has {len(expected[0])} points and {len(expected[1])} lines. "
    alt += f"Your graph has {len(yours[0])} nodes and {len(yours[1])} edges."
    drawing, axes = draw.panels(2, alt=alt)
    for ax, title, (nodes, edges) in zip(axes, ["expected", "yours"], [expected, yours]):
        graph = nx.Graph([tuple(edge) for edge in edges if len(edge) == 2])
        graph.add_nodes_from(nodes)
        places = {(row, col): (col, -row) for row, col in nodes}
        look = {"node_color": draw.style.PAPER, "node_size": 900, "font_size": 9}
        nx.draw(graph, places, ax=ax, with_labels=True, **look)
        ax.margins(0.25)
        ax.set_title(title)
    return drawing


GRAPH = Write(
    id="18-graph",
    title="The graph",
    solution=grid_graph,
    answer=answers.GRAPH,
    cases=lambda: [(2,), (3,), (5,), (19,)],
    allows=lambda size: size >= 2,
    also_right=[_graph_by_loops],
    mistakes=[_overhangs, _no_edges],
    difference=_graph_difference,
    picture=_draw_graphs,
    hints=[
        "How did lesson 08 make the board's graph? It showed a long way and a short way.",
        "Join each point to the one on its right and the one below it, where there is one. "
        "networkx also has a function that makes a grid from its numbers of rows and columns.",
        "The short way is `nx.grid_2d_graph(size, size)`.",
    ],
    why="From here on, no other function has to think about the sides of the board.",
    examples=[
        (1, nx.empty_graph([(0, 0)])),
        (2, nx.cycle_graph([(0, 0), (0, 1), (1, 1), (1, 0)])),
    ],
)


def groups(board: Board, color: int) -> list[set[Point]]:
    graph = grid_graph(len(board))
    stones = [point for point in graph if board[point] == color]
    return list(nx.connected_components(graph.subgraph(stones)))


def _groups_by_merging(board: Board, color: int) -> list[set[Point]]:
    found: list[set[Point]] = []
    for row, col in np.argwhere(board == color).tolist():
        touching = [group for group in found if {(row - 1, col), (row, col - 1)} & group]
        found = [group for group in found if group not in touching]
        found.append({(row, col)}.union(*touching))
    return found


def _whole_board(board: Board, color: int) -> list[set[Point]]:
    """That is the whole board, as one group. The components should be those of the subgraph."""
    return [set(grid_graph(len(board)))]


def _both_colors(board: Board, color: int) -> list[set[Point]]:
    """Stones of both colours are in your groups. Only those of `color` should be."""
    return groups(board != EMPTY, True)


def _always_black(board: Board, color: int) -> list[set[Point]]:
    """Those are always Black's groups, whichever colour is asked for."""
    return groups(board, BLACK)


def _on_its_side(board: Board, color: int) -> list[set[Point]]:
    """Your points have the row and the column exchanged. A point is `(row, col)`."""
    return groups(board.T, color)


GROUPS = Write(
    id="18-groups",
    title="Groups",
    solution=groups,
    answer=answers.GROUPS,
    go_arrays=True,
    cases=_each_color,
    allows=_is_reachable,
    also_right=[_groups_by_merging],
    mistakes=[_whole_board, _both_colors, _always_black, _on_its_side],
    hints=[
        "Which graph has the groups as its components, and what do you need in order to make it?",
        "Make the board's graph, and list those of its nodes that hold this colour. Take their "
        "subgraph, and make a list of its components.",
        "The points are `[p for p in graph if board[p] == color]`, where `graph` is "
        "`grid_graph(len(board))`.",
    ],
    why="It needs no `Position`: an array and a graph are enough.",
    examples=[
        (as_board("XX./..X/O.X"), BLACK, [{(0, 0), (0, 1)}, {(1, 2), (2, 2)}]),
        (as_board("XX./..X/O.X"), WHITE, [{(2, 0)}]),
    ],
)


def surrounded(board: Board, color: int) -> set[Point]:
    graph = grid_graph(len(board))
    stones = set()
    for group in groups(board, color):
        beside = nx.node_boundary(graph, group)
        liberties = [p for p in beside if board[p] == EMPTY]
        if not liberties:
            stones.update(group)
    return stones


def _surrounded_by_walking(board: Board, color: int) -> set[Point]:
    graph = grid_graph(len(board))
    open_to_them = graph.subgraph(p for p in graph if board[p] in (EMPTY, color))
    parts = nx.connected_components(open_to_them)
    return {p for part in parts if all(board[p] == color for p in part) for p in part}


def _stone_by_stone(board: Board, color: int) -> set[Point]:
    """Stones are being judged one at a time. A stone is safe if any stone of its group has a
    liberty."""
    graph = grid_graph(len(board))
    return {p for p in graph if board[p] == color and all(board[q] != EMPTY for q in graph[p])}


def _the_living(board: Board, color: int) -> set[Point]:
    """Those are the stones that do have a liberty. Your test is the wrong way round."""
    return set().union(*groups(board, color)) - surrounded(board, color)


def _one_group_only(board: Board, color: int) -> set[Point]:
    """Only one surrounded group is found, and there can be several. Is an earlier one replaced, or
    does the loop end early?"""
    return next((g for g in groups(board, color) if g <= surrounded(board, color)), set())


def _never_surrounded(board: Board, color: int) -> set[Point]:
    """No stone is ever found. A group's boundary holds stones too, and only its empty points are
    liberties."""
    return set()


def _each_move() -> Iterator[tuple[Board, Point, int]]:
    """Every capture and suicide on the boards, with a few moves of the other kinds."""
    for board, color in _each_color():
        game = go.Game.from_position(go.Position.from_array(board), color)
        for point in sorted(game.position.stones(EMPTY)):
            if point == (0, 1) or not game.is_legal(point) or game.copy().play(point):
                yield board, point, color


def _just_placed() -> Iterator[tuple[Board, int]]:
    for board, point, color in _each_move():
        placed = board.copy()
        placed[point] = color
        yield from [(placed, opponent(color)), (placed, color)]


def _is_just_placed(board: Board, _: int) -> bool:
    """Whether taking one stone back gives a position that play could reach."""
    position = go.Position.from_array(board)
    return any(cases.is_reachable(position.with_stones({p: EMPTY})) for p in position.graph)


SURROUNDED = Write(
    id="18-surrounded",
    title="Stones with no liberty",
    solution=surrounded,
    answer=answers.POINTS,
    go_arrays=True,
    cases=cache(lambda: list(_just_placed())),
    allows=_is_just_placed,
    also_right=[_surrounded_by_walking],
    mistakes=[_stone_by_stone, _the_living, _one_group_only, _never_surrounded],
    hints=[
        "You have the groups. What must be true of the points beside one, for it to be captured?",
        "For each group, list the points of its boundary that are empty. If there are none, add "
        "the group's stones to your set.",
        "The liberties are `[p for p in nx.node_boundary(graph, group) if board[p] == EMPTY]`. "
        "Then write `if not liberties:`, and `stones.update(group)`.",
    ],
    why="One function will find both captures and suicides.",
    examples=[
        (as_board("OOX/XX./..O"), WHITE, {(0, 0), (0, 1)}),
        (as_board("OOX/XX./..O"), BLACK, set()),
    ],
)


def opponent(color: int) -> int:
    if color == BLACK:
        return WHITE
    return BLACK


def place(board: Board, point: Point, color: int) -> tuple[Board, int]:
    if point not in grid_graph(len(board)):
        raise ValueError("That point is not on the board.")
    if board[point] != EMPTY:
        raise ValueError("There is already a stone there.")
    after = board.copy()
    after[point] = color
    captured = surrounded(after, opponent(color))
    for stone in captured:
        after[stone] = EMPTY
    if surrounded(after, color):
        raise ValueError("That would be suicide.")
    return after, len(captured)


def _unchecked(board: Board, point: Point, color: int) -> tuple[Board, int]:
    after = board.copy()
    after[point] = color
    captured = _surrounded_by_walking(after, 3 - color)
    mask = [[(row, col) in captured for col in range(len(board))] for row in range(len(board))]
    return np.where(mask, EMPTY, after), len(captured)


def _require_empty(board: Board, point: Point) -> None:
    if not 0 <= min(point) <= max(point) < len(board) or board[point]:
        raise ValueError("Play on an empty point.")


def _place_with_a_mask(board: Board, point: Point, color: int) -> tuple[Board, int]:
    _require_empty(board, point)
    after, count = _unchecked(board, point, color)
    if point in _surrounded_by_walking(after, color):
        raise ValueError("Suicide.")
    return after, count


def _allows_suicide(board: Board, point: Point, color: int) -> tuple[Board, int]:
    """Suicide is being allowed. After the captures, are the player's own stones looked at?"""
    _require_empty(board, point)
    return _unchecked(board, point, color)


def _suicide_first(board: Board, point: Point, color: int) -> tuple[Board, int]:
    """A capture is being refused as suicide. The opponent's stones come off first, and that gives
    the new stone a liberty."""
    _require_empty(board, point)
    placed = board.copy()
    placed[point] = color
    if surrounded(placed, color):
        raise ValueError("That would be suicide.")
    return place(board, point, color)


def _negative_wraps(board: Board, point: Point, color: int) -> tuple[Board, int]:
    """A negative row or column is being allowed, and the stone lands on the far side."""
    row, col = (n + len(board) if n < 0 else n for n in point)
    return place(board, (row, col), color)


def _captures_before_placing(board: Board, point: Point, color: int) -> tuple[Board, int]:
    """Nothing is ever captured. Are the opponent's stones looked for on the board that has the new
    stone on it?"""
    _require_empty(board, point)
    after = board.copy()
    after[point] = color
    if surrounded(after, color):
        raise ValueError("That would be suicide.")
    return after, 0


@dataclass(frozen=True, repr=False)
class Placed:
    position: go.Position
    captured: int

    def __repr__(self) -> str:
        return f"{answers.as_text(self.position)}, and {self.captured} captured"


def _read_placed(value: Any) -> Any:
    if _is_refused(value):
        return value
    if len(both := answers.items(value)) != 2:
        raise TypeError
    if not isinstance(both[1], int | float | np.number):
        raise ValueError("the second thing should be the number of stones captured")
    return Placed(answers.POSITION.read(both[0]), answers.whole(both[1]))


def _moves_to_place() -> list[tuple[Board, Point, int]]:
    board = as_board("X../.O./...")
    refused = [(0, 0), (1, 1), (3, 0), (0, 3), (-1, 1), (1, -1)]
    moves = list(_each_move())
    return [moves[0], *((board, point, BLACK) for point in refused), *moves[1:]]


def _wrong_placing(yours: Any, board: Board, point: Point, color: int) -> str | None:
    now = referee.start(len(board))._replace(position=go.Position.from_array(board), to_play=color)
    ruling = referee.rule([now], point)
    if ruling.refusal:
        return f"The point `{point}` {ruling.refusal}, but your function allows the move."
    if yours.position == ruling.after.position:
        return "Your board is right, but the number of stones captured is not."
    if yours.position == now.position:
        return "Your board has no new stone. Is it the copy that you change, and that you return?"
    return referee.board_fault(ruling, yours.position)


def _draw_placing(yours: Any, expected: Any, board: Board, point: Point, _: int) -> Any:
    before = go.Position.from_array(board)
    right, mine = getattr(expected, "position", before), getattr(yours, "position", None)
    return referee.draw_move(before, point, right, mine)


PLACE = Write(
    id="18-place",
    title="A move",
    solution=place,
    helpers=[opponent],
    answer=Answer("two things, the new board and a number", _read_placed),
    go_arrays=True,
    run=lambda function, *case: _refusable(function, place, *case),
    cases=cache(_moves_to_place),
    allows=_is_reachable,
    also_right=[_place_with_a_mask],
    difference=_wrong_placing,
    picture=_draw_placing,
    mistakes=[_allows_suicide, _suicide_first, _negative_wraps, _captures_before_placing],
    hints=[
        "Which refusals can be decided before the stone is put down, and which only afterwards?",
        "Go in this order: is the point on the board, is it empty, copy, place, take off the "
        "opponent's surrounded stones, and look for the player's own. The graph knows which points "
        "are on the board.",
        "Begin with `if point not in grid_graph(len(board)):`. After placing, write "
        "`captured = surrounded(after, opponent(color))`, and set each of those to `EMPTY`.",
    ],
    why="It works on a copy, so a refused move leaves nothing to put back.",
    examples=[
        (as_board("OX./.../..."), (1, 0), BLACK, (as_position(".X./X../..."), 1)),
        (as_board(".OX/OX./..."), (0, 0), BLACK, (as_position("X.X/OX./..."), 1)),
        (as_board(".O./O../..."), (0, 0), BLACK, VALUE_ERROR),
        (as_board("../.."), (-1, 0), WHITE, VALUE_ERROR),
    ],
)


class Lift:
    def __init__(self, top: int) -> None:
        self.top = top
        self.floor = 0

    def move(self, floors: int) -> None:
        target = self.floor + floors
        if target < 0 or target > self.top:
            raise ValueError("There is no such floor.")
        self.floor = target


# Each call with the floor that the lift is on afterwards, and whether it is refused.
RIDES = [
    (4, [(3, 3, False), (2, 3, True), (1, 4, False), (-3, 1, False), (-2, 1, True)]),
    (9, [(-1, 0, True), (7, 7, False), (0, 7, False), (-7, 0, False), (10, 0, True)]),
]


def _lift_fault(make: Any, lines: list[str]) -> str:
    """Ride two lifts. `lines` gathers the calls so far, to show."""
    lifts = [make(top) for top, _ in RIDES]
    for lift, (top, ride) in zip(lifts, RIDES):
        lines[:] = [f"lift = Lift({top})"]
        if not hasattr(lift, "floor"):
            return "Your lift has no attribute `floor`. Does `__init__` set `self.floor`?"
        if lift.floor != 0:
            return f"A new lift should be on floor 0, and yours is on {lift.floor!r}."
        for floors, right, is_refused in ride:
            lines.append(f"lift.move({floors})")
            was = lift.floor
            raised = _is_refused(_outcome(lift.move, floors))
            if raised and not is_refused:
                return f"The last move is refused, but floor {right} is in the building."
            if is_refused and not raised:
                return "The last move would leave the building, but it raises no `ValueError`."
            if lift.floor != right and raised:
                return (
                    "The last move is refused, yet `floor` has changed. Test before you change it."
                )
            if lift.floor == was != right:
                return "The last move leaves `floor` as it was. Is the new one put in `self.floor`?"
            if lift.floor != right:
                return f"The lift should now be on floor {right}, and yours is on {lift.floor!r}."
    return ""


class LiftExercise(Exercise):
    """The learner writes a class in the notebook."""

    def judge(self, answer: Any) -> Verdict:
        if not isinstance(answer, type):
            return Verdict(TRIED, "Give `check` the class itself: `Lift`, with no brackets.")
        if all(source.is_stub(part) for part in vars(answer).values() if callable(part)):
            return Verdict(NOT_STARTED, "Change the code above, then run the cell again.")
        lines = [f"lift = Lift({RIDES[0][0]})"]
        rode = learner.run(_lift_fault, answer, lines)
        if sentence := (why(rode.error) or RAISED) if rode.error else rode.value:
            yours = Result(error=rode.error, printed=rode.printed)
            return Verdict(TRIED, sentence, yours=yours, case="\n".join(lines))
        return Verdict(PASSED, "Both lifts went where they should.")


LIFT = LiftExercise(
    id="18-lift",
    title="A class of your own",
    solution=Lift,
    answer=answers.VALUE,
    hints=[
        "`move` needs to know two things that are not among its parameters. Who will keep them?",
        "Keep both the floor and the top floor as attributes. In `move`, work out the new floor in "
        "a plain variable, and test it before you store it.",
        "In `__init__`, write `self.top = top` and `self.floor = 0`. In `move`, raise if "
        "`self.floor + floors` is below 0 or above `self.top`.",
    ],
    why="A game of Go will be a class of just this shape, with a board in place of a floor.",
)


# The class grows from stage to stage. A function holds each version, so that all are `Game`.
def _game_at_its_start() -> type:
    class Game:
        def __init__(self, size: int) -> None:
            self.board = np.zeros((size, size), dtype=int)
            self.to_play = BLACK
            self.prisoners = {BLACK: 0, WHITE: 0}

    return Game


class Game:
    def __init__(self, size: int) -> None:
        self.board = np.zeros((size, size), dtype=int)
        self.to_play = BLACK
        self.prisoners = {BLACK: 0, WHITE: 0}

    def play(self, point: Point | None) -> None:
        if point is not None:
            self.board, count = place(self.board, point, self.to_play)
            self.prisoners[self.to_play] += count
        self.to_play = opponent(self.to_play)


def _game_with_ko() -> type:
    class Game:
        def __init__(self, size: int) -> None:
            self.board = np.zeros((size, size), dtype=int)
            self.to_play = BLACK
            self.prisoners = {BLACK: 0, WHITE: 0}
            self.seen: list[Any] = []

        def play(self, point: Point | None) -> None:
            if point is not None:
                after, count = place(self.board, point, self.to_play)
                if after.tolist() in self.seen:
                    raise ValueError("Ko: play somewhere else first.")
                self.seen.append(self.board.tolist())
                self.board = after
                self.prisoners[self.to_play] += count
            self.to_play = opponent(self.to_play)

    return Game


def _game_with_undo() -> type:
    class Game:
        def __init__(self, size: int) -> None:
            self.board = np.zeros((size, size), dtype=int)
            self.to_play = BLACK
            self.prisoners = {BLACK: 0, WHITE: 0}
            self.history: list[Any] = []

        def play(self, point: Point | None) -> None:
            before = (self.board, self.to_play, self.prisoners.copy())
            if point is not None:
                after, count = place(self.board, point, self.to_play)
                seen = [past[0].tolist() for past in self.history]
                if after.tolist() in seen:
                    raise ValueError("Ko: play somewhere else first.")
                self.board = after
                self.prisoners[self.to_play] += count
            self.to_play = opponent(self.to_play)
            self.history.append(before)

        def undo(self) -> None:
            if not self.history:
                raise ValueError("There is nothing to take back.")
            self.board, self.to_play, self.prisoners = self.history.pop()

    return Game


GAMES = [
    (3, "B3 A1 C2"),
    (3, "pass B3 pass C2 A1 pass B1"),
    (3, "B2 B2 A1 B2 A1 C3"),
    (3, "3,0 0,3 -1,0 0,-1 B2 -2,-3 5,5 A1"),
    (3, "B3 A3 A2 C1"),  # Black captures
    (3, "A1 A2 C3 B1 B3"),  # White captures
    (3, "B3 pass A2 A3 C1"),  # suicide
    (4, "C4 A4 B3 pass A3 B4 D1 D2"),  # suicide of two stones
    (3, "B3 pass A2 pass A3"),  # a stone with no liberty of its own
    (4, "A3 A4 B3 B4 C4 D1 D2 A1 C1"),  # two stones at once, and a second capture
    (4, "A3 A4 C3 C4 D4 pass B4"),  # two groups at once
    (3, "C3 B3 B2 A2 A3"),  # a capture that would otherwise be suicide
    (5, "C5 A4 C4 B4 A3 pass B3 E1 A5 B5 A5"),  # a snapback, which is no ko
    (4, "B4 B3 A3 C3 C4 B2 D3 pass A2 pass C2 pass B1 D1"),  # a bent group
    (19, "T1 T2 K10 S1 19,0 A19"),
]
A_KO = "B4 C4 A3 D3 B2 C2 pass B3 C3"
KOS = [
    (3, "C3 B3 B2 A2 A3 B3 B3 C1"),
    (3, "A1 C3 B3 B2 A2 A3 B3 C1"),  # White takes first
    (4, f"{A_KO} B3 C3 4,4 B3 A1"),  # a refused move does not lift the ban
    (4, f"{A_KO} A1 D1 B3 C3 A2 B1 C3"),  # each may retake after playing elsewhere
    (4, f"{A_KO} pass B3"),  # the taker may fill it
    (4, f"{A_KO} pass A1 B3"),
    (4, "C4 D4 A3 C3 B3 pass A4 B4 C4"),
    (4, "A3 D4 B3 C3 C4 pass D1 B4"),
]
UNDOS = [
    (3, "B2 undo"),
    (3, "undo B2 A1 undo undo undo C3"),
    (3, "B2 pass undo A1"),
    (3, "B3 A3 A2 undo C1"),
    (3, "B2 B2 3,3 undo A1"),
    (3, "B2 undo B2 A1 undo A1"),
    (4, "A3 A4 B3 B4 C4 D1 D2 A1 C1 undo C1 undo undo undo undo undo C4"),
]
UNDONE_KOS = [
    (4, f"{A_KO} undo C3 B3"),
    (4, f"{A_KO} A1 undo B3"),
    (4, f"{A_KO} pass undo pass undo B3"),
]


def _scripts(games: list[tuple[int, str]], **options: bool) -> list[referee.Script]:
    seeded = [referee.random_script(size, count, **options) for size, count in [(3, 40), (4, 70)]]
    return [referee.script(*game) for game in games] + seeded


def game_scripts() -> list[referee.Script]:
    return [*_scripts(GAMES), referee.random_script(6, 80)]


def ko_scripts() -> list[referee.Script]:
    return _scripts(GAMES + KOS, ko=True)


def undo_scripts() -> list[referee.Script]:
    return _scripts(UNDOS + GAMES, undo=True)


def _examine_undo(module: ModuleType) -> Verdict:
    """The ko stage may have been skipped. A game that has the rule must keep it after an undo."""
    has_ko = not referee.first_dispute(module.Game, *referee.script(4, f"{A_KO} B3"))
    kos = [referee.script(*game) for game in UNDONE_KOS if has_ko]
    return referee.examine_games(module, undo_scripts() + kos)


NEW_GAME = Program(
    id="18-new-game",
    title="A new game",
    solution=_game_at_its_start(),
    model=typed(_game_at_its_start()),
    needs="Game",
    without=OTHERS_GO,
    examine=lambda module: referee.examine_games(module, [(3, ()), (9, ()), (19, ())]),
    hints=[
        "How did `Purse` get its attribute `coins`?",
        "`__init__` takes `self` and `size`, and has one assignment for each row of the table.",
        "The first is `self.board = np.zeros((size, size), dtype=int)`, and the last is "
        "`self.prisoners = {BLACK: 0, WHITE: 0}`.",
    ],
    why="Each `Game(size)` now makes a game with a board of its own.",
)

GAME = Program(
    id="18-game",
    title="Taking turns",
    solution=Game,
    model=typed(HEADER, grid_graph, groups, surrounded, opponent, place, Game),
    needs="Game.play",
    without=OTHERS_GO,
    examine=lambda module: referee.examine_games(module, game_scripts()),
    hints=[
        "Which attributes does a stone change, and which does a pass change?",
        "For a stone, call `place` before you change anything, since it may refuse. Keep the board "
        "that it returns, and add its number to the mover's prisoners. Change the turn last.",
        "Under `if point is not None:`, write `self.board, count = place(self.board, point, "
        "self.to_play)`, and then `self.prisoners[self.to_play] += count`.",
    ],
    why="Your file now holds the game of Go, with nothing of ours in it.",
)

KO = Program(
    id="18-ko",
    title="Ko",
    solution=_game_with_ko(),
    model=typed(_game_with_ko()),
    needs="Game.play",
    without=OTHERS_GO,
    examine=lambda module: referee.examine_games(module, ko_scripts()),
    hints=[
        "What must a game remember, and at what moment do you know the board that a move makes?",
        "Keep a list of earlier boards as an attribute. Hold the result of `place` in a plain "
        "variable, and look for it in the list before you change any attribute.",
        "Write `after, count = place(...)`, and raise if `after.tolist() in self.seen`. Only then "
        "append the old board to `self.seen`, and set `self.board = after`.",
    ],
    why="A ko can no longer be taken back and forth for ever.",
)

UNDO = Program(
    id="18-undo",
    title="Undo",
    solution=_game_with_undo(),
    model=typed(_game_with_undo()),
    needs="Game.undo",
    without=OTHERS_GO,
    examine=_examine_undo,
    hints=[
        "Is it easier to play a capture backwards, or to remember how things stood before it?",
        "At the start of `play`, put the three attributes in a tuple. Append it to a list only "
        "once the move has been allowed. `undo` takes the last tuple off again.",
        "Remember `(self.board, self.to_play, self.prisoners.copy())`. In `undo`, write "
        "`self.board, self.to_play, self.prisoners = self.history.pop()`.",
    ],
    why="`place` never changes a board, so the old ones can simply be kept.",
)


def to_text(board: Board) -> str:
    size = len(board)
    lines = ["  " + " ".join(LETTERS[:size])]
    for row in range(size):
        signs = [".XO"[color] for color in board[row]]
        lines.append(str(size - row) + " " + " ".join(signs))
    return "\n".join(lines)


def _text_by_adding(board: Board) -> str:
    text = "   " + LETTERS[: len(board)] + "\n"
    for number, row in zip(range(len(board), 0, -1), board.tolist()):
        text += f"{number:2} {''.join({0: '.', 1: 'X', 2: 'O'}[color] for color in row)}\n"
    return text


def _numbered(board: Board, numbers: range) -> str:
    header, *rows = to_text(board).splitlines()
    return "\n".join([header, *(f"{n} {row.split(' ', 1)[1]}" for n, row in zip(numbers, rows))])


def _numbers_down(board: Board) -> str:
    """Your numbers count down from the top. In Go, row 1 is at the bottom."""
    return _numbered(board, range(1, len(board) + 1))


def _numbers_from_zero(board: Board) -> str:
    """Those numbers are the array's own. Players call the bottom row 1, and count upwards."""
    return _numbered(board, range(len(board)))


def _every_letter(board: Board) -> str:
    """The first line has all nineteen letters. It should have one for each column."""
    return "\n".join([LETTERS, *to_text(board).splitlines()[1:]])


def _no_letters(board: Board) -> str:
    """The rows are right, but the line of letters is missing."""
    return "\n".join(to_text(board).splitlines()[1:])


def _read_lines(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError
    return "\n".join("".join(line.split()) for line in value.strip().splitlines())


def _line_difference(yours: str, board: Board) -> str:
    lines, right = yours.splitlines(), _read_lines(to_text(board)).splitlines()
    if len(lines) != len(right):
        return f"The text should have {len(right)} lines, and yours has {len(lines)}."
    mine, ours = next(pair for pair in zip(lines, right) if pair[0] != pair[1])
    return f"Leaving out the spaces, your line `{mine}` should be `{ours}`."


TEXT = Write(
    id="18-text",
    title="The board as text",
    solution=to_text,
    answer=Answer("one string, with a line break between its lines", _read_lines),
    go_arrays=True,
    cases=lambda: [
        (b,) for b in [as_board(".X./.../O.."), *_square_boards(), np.eye(11, dtype=int)]
    ],
    allows=_is_reachable,
    also_right=[_text_by_adding],
    mistakes=[_numbers_down, _numbers_from_zero, _every_letter, _no_letters],
    difference=_line_difference,
    hints=[
        "On a board of size 3, which number belongs to row 0, and which to row 2?",
        "Make a list of lines, and join it at the end. The first line is a slice of `LETTERS`. "
        "`board[row]` gives one row's colours.",
        'Start with `lines = ["  " + " ".join(LETTERS[:size])]`. Each row\'s line begins with '
        "`str(size - row)`.",
    ],
    why="It returns the text and prints nothing, so a test can look at it too.",
    examples=[
        (as_board(".X./.../O.."), "ABC\n3.X.\n2...\n1O.."),
        (as_board("../.X"), "AB\n2..\n1.X"),
    ],
)


def read_move(text: str, size: int) -> Point | None:
    name = text.strip().upper()
    if name == "PASS":
        return None
    if len(name) < 2 or name[0] not in LETTERS or not name[1:].isdigit():
        raise ValueError("Type a point such as C3, or pass.")
    return size - int(name[1:]), LETTERS.index(name[0])


def _move_by_table(text: str, size: int) -> Point | None:
    table: dict[str, Point | None] = {"pass": None}
    for row, col in grid_graph(size):
        table[f"{LETTERS[col].lower()}{size - row}"] = row, col
    if text.lower().strip() not in table:
        raise ValueError("What?")
    return table[text.lower().strip()]


def _column_first(text: str, size: int) -> Point | None:
    """Your pair has the column first. A point is `(row, col)`, though its name has the letter
    first."""
    point = read_move(text, size)
    return point and point[::-1]


def _rows_from_the_top(text: str, size: int) -> Point | None:
    """Your rows are upside down. The name's number counts up from the bottom, and `row` counts
    down from the top."""
    point = read_move(text, size)
    return point and (size - 1 - point[0], point[1])


def _one_digit(text: str, size: int) -> Point | None:
    """Only one digit of the number is read. On a big board it can have two."""
    name = text.strip()
    return read_move(name if name.upper() == "PASS" else name[:2], size)


def _read_point(value: Any) -> Any:
    return value if value is None or _is_refused(value) else answers.pair(value)


def _move_difference(yours: Any, text: str, size: int) -> str | None:
    right = _outcome(read_move, text, size)
    if _is_refused(right):
        return "That text is no move, so it should raise `ValueError`."
    if right is None or yours is None:
        return "`None` is the answer to the word pass, however it is typed, and to nothing else."
    if yours == _outcome(_one_digit, text, size):
        return _one_digit.__doc__
    return f"Your {'row' if yours[0] != right[0] else 'column'} is wrong."


def _read_typed(function: Callable[..., Any], text: str, size: int) -> Any:
    """Python's own messages for a pass or for too little text would only puzzle."""
    if _outcome(read_move, text, size) is None and _is_refused(_outcome(function, text, size)):
        raise learner.Stopped(PASS_REFUSED)
    try:
        return _refusable(function, read_move, text, size)
    except IndexError:
        if len(text.strip()) > 1:
            raise
        raise learner.Stopped(TOO_SHORT) from None


TOO_SHORT = (
    "This text is too short to have the character that you ask for, so Python raises `IndexError`. "
    "A player who types so little should get a `ValueError`."
)
PASS_REFUSED = (
    "Your function takes the word pass for a point's name, and refuses it. Is it tested for first? "
    "After `upper()`, the word is in capitals."
)
TYPED = [("G7", 9), ("A1", 9), ("B3", 3), ("pass", 9), ("J9", 9), ("c2", 5), (" D4 ", 5)]
TYPED += [("Pass ", 5), ("T19", 19), ("k10", 19), ("hello", 9), ("", 9), ("7G", 9), ("C", 9)]

READ_MOVE = Write(
    id="18-read-move",
    title="Read a move",
    solution=read_move,
    answer=Answer("a (row, col) pair, or None", _read_point),
    run=_read_typed,
    difference=_move_difference,
    cases=lambda: TYPED,
    allows=lambda text, size: isinstance(text, str) and 2 <= size <= len(LETTERS),
    also_right=[_move_by_table],
    mistakes=[_column_first, _rows_from_the_top, _one_digit],
    hints=[
        "Which part of the name gives the row, and which the column? On a board of size 9, which "
        "row has the number 9?",
        "Tidy the text first, and deal with a pass and with empty text. The column is the letter's "
        "place in `LETTERS`. The row is found as in `to_text`, but the other way round.",
        "End with `return size - int(name[1:]), LETTERS.index(name[0])`.",
    ],
    why="Bad typing raises the same kind of error as a bad move, so one `except` will catch both.",
    examples=[
        ("G7", 9, (2, 6)),
        (" j1", 9, (8, 8)),
        ("pass", 5, None),
        ("hello", 9, VALUE_ERROR),
    ],
)


def play_in_terminal(game: Game) -> None:
    passes = 0
    while passes < 2:
        print(to_text(game.board))
        player = ["", "Black", "White"][game.to_play]
        try:
            point = read_move(input(player + ": "), len(game.board))
            game.play(point)
            if point is None:
                passes += 1
            else:
                passes = 0
        except ValueError as error:
            print(error)
    print("The game is over.")


START = 'if __name__ == "__main__":\n    play_in_terminal(Game(9))'
# What is typed, and the board that the game should end with.
SITTINGS = [
    (3, "B2 pass pass", ".../.X./..."),
    (3, "B3 A3 A2 pass C1 pass pass", ".X./X../..X"),
    (4, "B2 B2 C3 hello pass T9 pass", "..../..O./.X../...."),
]
STILL_ASKING = "Your loop asks for another move after two passes in a row. {}"
NOT_COUNTED = "Is each pass counted, and does the count last from one turn to the next?"
REFUSAL_COUNTED = "What was typed between them was refused, so it should leave the count alone."
STOPS_EARLY = "Your loop ends before there have been two passes in a row."
NOT_IN_A_ROW = "A stone was played between these two. What should that do to your count?"
MISREAD = "For {}, your function gives `play` `{!r}`, where it needs `{}`. {}"
NOT_READ = "Which of your functions turns a name into a move?"
WRONG_SIZE = "Does `read_move` pass its own check, and is it given the size of this board?"
UNCAUGHT = "A refusal ends your whole game. Are both the reading and the playing under the `try`?"
NOT_PLAYED = "The board at the end is wrong. Is each move that is typed played on `game`?"
PASS_NOT_PLAYED = "After a pass it is still the same player's turn. Is a pass given to `play` too?"
NOT_PRINTED = "A move is asked for, but the board has not been printed since it last changed."
NO_REASON = "After a refusal, nothing new is printed, so the player cannot tell what went wrong."
NO_START = 'The loop works. But the file does not start a game under `if __name__ == "__main__":`.'


def _sitting_fault(module: Any, size: int, lines: list[str], final: str, typed: list[str]) -> str:
    """Type the lines into a learner's loop. `typed` gathers those that it has taken."""
    game, screen = module.Game(size), io.StringIO()
    turns: list[tuple[referee.State, str]] = []  # at each question, and what was said before it

    def keyboard(prompt: object = "") -> str:
        turns.append((referee.state_of(game), screen.getvalue() + str(prompt)))
        screen.seek(screen.truncate(0))
        if len(typed) == len(lines):
            cause = NOT_COUNTED if lines[-2] == "pass" else REFUSAL_COUNTED
            raise learner.Stopped(STILL_ASKING.format(cause))
        typed.append(lines[len(typed)])
        return typed[-1]

    module.input = keyboard  # a name in the module hides the built-in one
    with redirect_stdout(screen):
        module.play_in_terminal(game)
    if len(typed) < len(lines):
        is_second_pass = typed.count("pass") == 2 and typed[-1] == "pass"
        return f"{STOPS_EARLY} {NOT_IN_A_ROW}" if is_second_pass else STOPS_EARLY
    if referee.state_of(game).position != as_position(final):
        return NOT_PLAYED
    for (before, said_before), (now, said), line in zip([(None, ""), *turns], turns, ["", *lines]):
        if line == "pass" and now == before:
            return PASS_NOT_PLAYED
        signs = re.sub(r"[^XO.]", "", now.position.diagram())
        is_new = before is None or before.position != now.position
        if is_new and signs not in re.sub(r"[^XO.]", "", said):
            return NOT_PRINTED
        if now == before and said in said_before:
            return NO_REASON
    return ""


def _misread(module: ModuleType, name: str, size: int, run: Callable[[], Any]) -> str:
    """Run a learner's function as far as its first move, which should be the one of this name."""
    with mock.patch.object(module.Game, "play", side_effect=learner.Stopped("")) as play:
        learner.run(run)
    right = read_move(name, size)
    for given in play.call_args.args[-1:] if play.called else ():
        if isinstance(given, str) or (is_point(given) and tuple(given) != right):
            cause = NOT_READ if isinstance(given, str) else WRONG_SIZE
            return MISREAD.format(name, given, right, cause)
    return ""


def _examine_terminal(module: ModuleType) -> Verdict:
    program_files.look_up(module, "Game.play")
    if slip := program_slips.of_input(program_files.parse(program_files.path_of(module))):
        return Verdict(TRIED, slip)
    for size, lines, final in SITTINGS:
        typed: list[str] = []
        sat = learner.run(_sitting_fault, module, size, lines.split(), final, typed)
        sentence = (why(sat.error) or RAISED) if sat.error else sat.value
        if isinstance(sat.error, ValueError) and typed[-1:] in (["B2"], ["hello"], ["T9"]):
            sentence = UNCAUGHT if len(typed) > 1 else sentence
        if sentence:
            again = partial(_sitting_fault, module, size, lines.split(), final, [])
            sentence = _misread(module, lines.split()[0], size, again) or sentence
            case = f" size: {size}\ntyped: {', '.join(typed) or 'nothing yet'}"
            return Verdict(TRIED, sentence, yours=Result(error=sat.error), case=case)
    return _examine_start(module)


class _Asked(BaseException):
    """The program has got as far as asking for its first move."""


def _examine_start(module: ModuleType) -> Verdict:
    def keyboard(prompt: object = "") -> str:
        raise _Asked

    if slip := program_slips.of_start(program_files.parse(program_files.path_of(module))):
        return Verdict(TRIED, slip)
    ran = learner.run(program_files.run_as_program, module, {"input": keyboard})
    if isinstance(ran.error, _Asked):
        return Verdict(PASSED, f"Right in {len(SITTINGS)} typed games.")
    return stopped(ran) if ran.error else Verdict(TRIED, NO_START)


TERMINAL = Program(
    id="18-terminal",
    title="The turn loop",
    solution=play_in_terminal,
    model=typed(play_in_terminal, START),
    needs="play_in_terminal",
    without=OTHERS_GO,
    examine=_examine_terminal,
    hints=[
        "The ride goes on until the top floor. What must your loop count, and what should "
        "a stone do to that count?",
        "Count the passes in a row. Under `try`, read a move and play it. Only after that, add 1 "
        "for a pass, or go back to 0 for a stone.",
        "Use `while passes < 2:`. Under `try`, write `point = read_move(input(...), "
        "len(game.board))` and `game.play(point)`.",
    ],
    why="The loop knows no rule of Go. It only carries moves to the game, and refusals back.",
)


SQUARE = dict(width="40px", height="40px", padding="0", margin="1px")  # noqa: C408
WOOD = dict(button_color="tan", text_color="black", font_size="30px")  # noqa: C408
BUTTONS_HEADER = """\
import ipywidgets

from my_go import BLACK, WHITE, Game

SQUARE = dict(width="40px", height="40px", padding="0", margin="1px")
WOOD = dict(button_color="tan", text_color="black", font_size="30px")"""


def make_board(size: int) -> ipywidgets.VBox:
    game = Game(size)
    buttons: dict[Any, Any] = {}
    message = ipywidgets.Label()

    def refresh() -> None:
        for point, button in buttons.items():
            button.description = "·●○"[game.board[point]]
        player = ["", "Black", "White"][game.to_play]
        message.value = f"{player} to play."

    def make_callback(point: Point | None) -> Any:
        def clicked(button: Any) -> None:
            try:
                game.play(point)
                refresh()
            except ValueError as error:
                message.value = str(error)

        return clicked

    rows = []
    for row in range(size):
        line = []
        for col in range(size):
            button = ipywidgets.Button(layout=SQUARE, style=WOOD)
            button.on_click(make_callback((row, col)))
            buttons[row, col] = button
            line.append(button)
        rows.append(ipywidgets.HBox(line))
    pass_button = ipywidgets.Button(description="Pass")
    pass_button.on_click(make_callback(None))
    refresh()
    return ipywidgets.VBox(rows + [pass_button, message])


CLICKS = [(3, "B3 A3 A2 A2 A3 C1 pass B1"), (4, "pass D1 A4")]
NO_BOX = "Your function should end by returning the `VBox` that holds your widgets."
NO_PASS = 'Your box has no button with `description="Pass"`.'
NO_LABEL = "Your box has no `Label`, to say whose turn it is."
TOO_FEW = "A board of size {} needs {} buttons besides Pass, and your box has {}."
NOT_SHOWN = "After the last click, your buttons do not show the board. {}"
WRITTEN_OVER = "Is the error put on the label, and does nothing write over it afterwards?"
SAME_MESSAGE = "After the last click, your label should {}, but its text has not changed."


def _controls(box: Any, size: int) -> tuple[dict[Any, Any], str]:
    """The buttons by point, with Pass under None, and the text of the labels."""
    if not isinstance(box, ipywidgets.Box):
        raise learner.Stopped(NO_BOX)
    widgets = list(_in_reading_order(box))
    buttons = [widget for widget in widgets if isinstance(widget, ipywidgets.Button)]
    passes = [button for button in buttons if button.description.strip().lower() == "pass"]
    points = [button for button in buttons if not re.search("[A-Za-z]{3}", button.description)]
    labels = [w.value for w in widgets if isinstance(w, ipywidgets.Label | ipywidgets.HTML)]
    if len(points) != size * size:
        raise learner.Stopped(TOO_FEW.format(size, size * size, len(points)))
    if not passes or not labels:
        raise learner.Stopped(NO_LABEL if passes else NO_PASS)
    return {None: passes[0], **dict(zip(sorted(grid_graph(size)), points))}, " ".join(labels)


def _in_reading_order(widget: Any) -> Iterator[Any]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from _in_reading_order(child)


def _clicking_fault(make: Any, size: int, moves: referee.Moves, clicked: list[Any]) -> str:
    """Click a learner's board. Any signs will do, if each colour keeps one of its own."""
    with pressing.off_the_page():
        box = make(size)
        buttons, message = _controls(box, size)
        signs = {EMPTY: _sign(buttons[0, 0])}
        for ruling in referee.rulings(size, moves):
            clicked.append(ruling.move)
            was_disabled, before = buttons[ruling.move].disabled, message
            try:
                pressing.click(buttons[ruling.move])
            except ValueError:
                if not ruling.refusal:
                    raise
                return "The last click is illegal, and nothing in your callback catches the error."
            buttons, message = _controls(box, size)
            board = ruling.after.position
            for point in board.graph:
                sign = _sign(buttons[point])
                if signs.setdefault(board[point], sign) != sign or len({*signs.values()}) < len(
                    signs
                ):
                    return NOT_SHOWN.format(_why_not_shown(ruling, point))
            if message == before and not was_disabled and not ruling.refusal:
                return SAME_MESSAGE.format("say whose turn it is now")
            if message == before and not was_disabled:
                return f"{SAME_MESSAGE.format('show why the move is refused')} {WRITTEN_OVER}"
    return ""


def _sign(button: Any) -> Any:
    return button.description.strip() or (button.icon, button.style.button_color)


def _why_not_shown(ruling: referee.Ruling, point: Point) -> str:
    name = ruling.before.position.name(point)
    if ruling.before.position[point] and not ruling.after.position[point]:
        return f"The stone on {name} has been captured. Is every button set after a move?"
    return (
        f"Look at {name}. Does each colour have a sign of its own? Is `refresh` called, and does "
        "it read `game.board` afresh?"
    )


def _misplayed(module: ModuleType, size: int, moves: referee.Moves) -> str:
    """Click again, and name the first button that gives the game another move than its own."""
    game_class = getattr(module, "Game", None) or getattr(sys.modules.get("my_go"), "Game", None)
    with pressing.off_the_page(), mock.patch.object(game_class, "play") as play:
        buttons, _ = _controls(module.make_board(size), size)
        for move in moves:
            play.reset_mock()
            pressing.click(buttons[move])
            name = "Pass" if move is None else f"The button for `{move}`"
            if not play.called and move == moves[-1]:
                return f"{name} never calls `game.play`."
            if play.called and (given := play.call_args.args[0]) != move:
                return f"{name} plays `{given!r}`. It should play its own point, which is `{move}`."
    return ""


def _examine_buttons(module: ModuleType) -> Verdict:
    for size, names in CLICKS:
        clicked: list[Any] = []
        _, moves = referee.script(size, names)
        tried = learner.run(_clicking_fault, module.make_board, size, moves, clicked)
        if sentence := (why(tried.error) or RAISED) if tried.error else tried.value:
            if not tried.error:
                sentence = learner.run(_misplayed, module, size, tuple(clicked)).value or sentence
            dispute = referee.Dispute(len(clicked), sentence, None, tried.error)
            return referee.failed_game(module, size, tuple(clicked), dispute, watch=False)
    return Verdict(PASSED, "Every click did what it should.")


BUTTONS = Program(
    id="18-buttons",
    title="A board of buttons",
    solution=make_board,
    model=typed(BUTTONS_HEADER, make_board),
    needs="make_board",
    without=OTHERS_GO,
    examine=_examine_buttons,
    hints=[
        "Find the lamps' three pieces. What takes the place of `lit`, and of switching a column?",
        "The state is a `Game`. `refresh` reads its `board` and `to_play`. A callback tries to "
        "play its point and refresh, and puts any `ValueError` on the label. Pass plays `None`.",
        "In the callback, put `game.play(point)` and `refresh()` under `try`. Under `except "
        "ValueError as error:`, write `message.value = str(error)`.",
    ],
    why="The same `Game` now has two faces, and neither needed a change to it.",
)


def replay(record: str, size: int) -> Game:
    game = Game(size)
    for name in record.split():
        game.play(read_move(name, size))
    return game


def famous_record() -> str:
    real = go.famous_game("alphago-lee-2").replay()
    return " ".join(real.position.name(move.point) for move in real.moves)


NO_GAME = "Your function should end by returning the game."
BY_LETTERS = (
    "`replay` gives `read_move` one character at a time, as a loop over a string does. What would "
    "cut the record into names?"
)
NOT_REPLAYED = (
    "Your `Game` plays these moves rightly, but `replay` ends somewhere else. Does it read every "
    "name, with the right size, and play each on one new game?"
)


def _replayed(module: Any, record: str, size: int) -> referee.State:
    game = module.replay(record, size)
    if not isinstance(game, module.Game):
        raise learner.Stopped(NO_GAME)
    return referee.state_of(game)


def _reads_by_letters(module: ModuleType, record: str, size: int) -> bool:
    """Whether `replay` begins by handing `read_move` the record's first letter alone."""
    with mock.patch.object(module, "read_move", create=True, side_effect=ValueError) as reader:
        learner.run(module.replay, record, size)
    return reader.called and reader.call_args_list[0].args[:1] == (record[0],)


def _examine_replay(module: ModuleType) -> Verdict:
    program_files.look_up(module, "Game.play")
    for size, record in [(3, "B3 A3 A2"), (5, "C2 pass D5 A1"), (19, famous_record())]:
        _, moves = referee.script(size, record)
        ran = learner.run(_replayed, module, record, size, seconds=3 + len(moves) / 3)
        if ran.value != referee.rulings(size, moves)[-1].after:
            verdict = referee.examine_games(module, [(size, moves)])
            sentence = (why(ran.error) or RAISED) if ran.error else NOT_REPLAYED
            if ran.error and _reads_by_letters(module, record, size):
                sentence = BY_LETTERS
            else:
                again = partial(module.replay, record, size)
                sentence = _misread(module, record.split()[0], size, again) or sentence
            dispute = referee.Dispute(len(moves), sentence, ran.value, ran.error)
            if verdict.status == PASSED:
                return referee.failed_game(module, size, moves, dispute, watch=False)
            return verdict
    return Verdict(PASSED, f"After all {len(moves)} moves, your program has the true position.")


REPLAY = Program(
    id="18-replay",
    title="AlphaGo against Lee Sedol",
    solution=replay,
    model=typed(replay),
    needs="replay",
    without=OTHERS_GO,
    examine=_examine_replay,
    hints=[
        "Your turn loop gets its moves from a keyboard. What changes if they come from a string?",
        "`split` gives the names. You already have a function that turns a name into a move.",
        "Loop with `for name in record.split():`, and call `game.play(read_move(name, size))`.",
    ],
    why="Rules that you tested on tiny boards have followed a real match to its end.",
)


def area(board: Board, color: int) -> int:
    graph = grid_graph(len(board))
    total = len([point for point in graph if board[point] == color])
    for region in groups(board, EMPTY):
        beside = {board[p] for p in nx.node_boundary(graph, region)}
        if beside == {color}:
            total += len(region)
    return total


def _reached(board: Board, color: int) -> set[Point]:
    """A colour's stones, and the empty points from which one can walk to them."""
    graph = grid_graph(len(board))
    parts = nx.connected_components(graph.subgraph(p for p in graph if board[p] in (EMPTY, color)))
    return {p for part in parts if any(board[p] == color for p in part) for p in part}


def _area_by_walking(board: Board, color: int) -> int:
    return len(_reached(board, color) - _reached(board, 3 - color))


def _territory_only(board: Board, color: int) -> int:
    """That is the territory alone. The player's stones count too."""
    return area(board, color) - int((board == color).sum())


def _any_touch(board: Board, color: int) -> int:
    """A region that touches both colours is being counted. It is nobody's."""
    return len(_reached(board, color))


def _empty_board_is_owned(board: Board, color: int) -> int:
    """The empty board is being counted as territory. A region beside no stone is nobody's."""
    return area(board, color) if board.any() else board.size


AREA = Write(
    id="18-area",
    title="Count the game",
    solution=area,
    answer=answers.NUMBER,
    go_arrays=True,
    cases=lambda: [
        *_each_color(),
        *((as_board(".X.O./.X.O./.XXO./.XOO./.XO.."), c) for c in (1, 2)),
    ],
    allows=_is_reachable,
    also_right=[_area_by_walking],
    mistakes=[_territory_only, _any_touch, _empty_board_is_owned],
    hints=[
        "`surrounded` looks at what is beside each group. What would you look for beside a region?",
        "For each region, make the set of the colours on its boundary. Count the region's points "
        "only if that set holds this colour and nothing else.",
        "Write `beside = {board[p] for p in nx.node_boundary(graph, region)}`, and test "
        "`beside == {color}`.",
    ],
    why="Capture and territory turn out to be one idea: a component, and what lies beside it.",
    examples=[
        (as_board(".X.O./.X.O./.XXO./.XOO./.XO.."), BLACK, 11),
        (as_board(".X.O./.X.O./.XXO./.XOO./.XO.."), WHITE, 12),
        (as_board("../.."), BLACK, 0),
    ],
)


class Purse:
    def __init__(self, coins: int) -> None:
        self.coins = coins

    def add(self, amount: int) -> None:
        self.coins = self.coins + amount

    def spend(self, amount: int) -> None:
        self.coins = self.coins - amount
        if self.coins < 0:
            raise ValueError("There are not enough coins.")


def _two_purses() -> int:
    mine, yours = Purse(5), Purse(1)
    mine.add(10)
    yours.add(3)
    return yours.coins


def _after_a_refusal() -> int:
    purse = Purse(5)
    with suppress(ValueError):
        purse.spend(8)
    return purse.coins


TWO_PURSES = Prediction(
    id="18-two-purses",
    question="We make `mine = Purse(5)` and `yours = Purse(1)`. Then we call `mine.add(10)` and "
    "`yours.add(3)`. What is `yours.coins`?",
    answer=_two_purses,
    reason="Each object has attributes of its own. In the first call `self` is `mine`, and in the "
    "second it is `yours`.",
    expected=4,
)

REFUSED = Prediction(
    id="18-refused",
    question="A new purse has 5 coins. We call `purse.spend(8)`, and catch the error. What is "
    "`purse.coins` now?",
    answer=_after_a_refusal,
    reason="That is a bug. `raise` stops a method, but it does not undo what the method has "
    "already done. So a method that may refuse must test first, and change things afterwards.",
    expected=-3,
)


def _stage(task: Write, *lines: str) -> Program:
    return in_a_file(task, *lines, without=OTHERS_GO)


def _keeping_its_tests(stage: Program) -> Program:
    """Without its tests of the text, `read_move` would pass, but on Python's puzzling errors."""

    def examine(module: ModuleType) -> Verdict:
        verdict = stage.examine(module)
        is_too_short = verdict.sentence.startswith(TOO_SHORT)
        return replace(verdict, sentence=TOO_SHORT, edit="") if is_too_short else verdict

    return replace(stage, examine=examine)


EXERCISES = [
    _stage(GRAPH, HEADER),
    _stage(GROUPS),
    _stage(SURROUNDED),
    _stage(PLACE),
    LIFT,
    NEW_GAME,
    GAME,
    _stage(TEXT, f'LETTERS = "{LETTERS}"'),
    _keeping_its_tests(_stage(READ_MOVE)),
    TERMINAL,
    BUTTONS,
    REPLAY,
    KO,
    UNDO,
    _stage(AREA),
]
PREDICTIONS = [TWO_PURSES, REFUSED]
