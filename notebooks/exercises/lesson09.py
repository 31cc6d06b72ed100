"""The exercises of lesson 09, Liberties and capture."""

# ruff: noqa: C420  (the lesson teaches the dict comprehension)

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import networkx as nx

from gridlib import draw, go, learner
from gridlib.draw.figure import Drawing
from gridlib.exercises import answers, cases
from gridlib.exercises.examples import as_position
from gridlib.exercises.kinds import Prediction, Write
from gridlib.exercises.moves import move_exercise
from gridlib.go import BLACK, WHITE, Point, Position

IMPORT_LINE = "from gridlib.exercises.lessons import lesson09"
PLAYERS = (go.BLACK, go.WHITE)
Played = tuple[Position, set[Point]]  # the position after a move, and the captured stones
Play = Callable[[Position, Point, int], Played]
Move = tuple[Position, Point, int]


READY_MADE_MOVES = [go.Game, go.capture.place]  # these would play the move for the learner


def is_a_group(position: Position, group: set[Point]) -> bool:
    return cases.is_reachable(position) and any(group in go.groups(position, c) for c in PLAYERS)


def is_legal(position: Position, point: Point, color: int) -> bool:
    return cases.is_reachable(position) and go.Game.from_position(position, color).is_legal(point)


def is_in_mid_move(position: Position, color: int) -> bool:
    """Whether play could reach this position, but for the stone that has just been put down."""
    stones = position.stones(BLACK) | position.stones(WHITE)
    return any(cases.is_reachable(position.with_stones({stone: go.EMPTY})) for stone in stones)


def each_group() -> list[tuple[Position, set[Point]]]:
    return [
        (position, group)
        for position in cases.positions()
        for color in PLAYERS
        for group in go.groups(position, color)
    ]


def liberties(position: Position, group: set[Point]) -> set[Point]:
    boundary = nx.node_boundary(position.graph, group)
    return boundary & position.stones(go.EMPTY)


def _whole_boundary(position: Position, group: set[Point]) -> set[Point]:
    """That is the whole boundary, stones and all. Only its empty points are liberties."""
    return nx.node_boundary(position.graph, group)


def _occupied_boundary(position: Position, group: set[Point]) -> set[Point]:
    """Those are the stones beside the group. Its liberties are the empty points beside it."""
    return nx.node_boundary(position.graph, group) - position.stones(go.EMPTY)


def _every_empty_point(position: Position, group: set[Point]) -> set[Point]:
    """That is every empty point on the board. Did you join two sets with `and`? That word just
    gives the second one."""
    return set(position.stones(go.EMPTY))


def _boundary_and_every_empty_point(position: Position, group: set[Point]) -> set[Point]:
    """That is everything that is either beside the group or empty. A liberty is both."""
    return nx.node_boundary(position.graph, group) | position.stones(go.EMPTY)


def _passes_the_position_as_a_graph(position: Position, group: set[Point]) -> set[Point]:
    """Python stopped with the error below. Is `node_boundary` given the position itself? It knows
    nothing of Go, and needs a graph."""
    return nx.node_boundary(position, group)


def _looks_round_each_stone(position: Position, group: set[Point]) -> set[Point]:
    return {p for stone in group for p in position.graph[stone] if position[p] == go.EMPTY}


def _first_wrong_liberty(yours: frozenset[Point], position: Position, group: set[Point]) -> str:
    if missing := liberties(position, group) - yours:
        return f"`{min(missing)}` is empty and is beside the group, but you leave it out."
    point = min(yours - liberties(position, group), key=str)
    if point not in position.graph:
        return f"`{point}` is not a point of this board."
    why_not = "has a stone on it" if position[point] else "is not beside the group"
    return f"`{point}` is among your liberties, but it {why_not}."


LIBERTIES = Write(
    id="09-liberties",
    title="Find the liberties",
    solution=liberties,
    answer=answers.POINTS,
    cases=each_group,
    mistakes=[
        _whole_boundary,
        _occupied_boundary,
        _every_empty_point,
        _boundary_and_every_empty_point,
        _passes_the_position_as_a_graph,
    ],
    also_right=[_looks_round_each_stone],
    allows=is_a_group,
    without=[go.liberties],
    difference=_first_wrong_liberty,
    hints=[
        "A liberty has to be two things at once. What are they? Can you get the set of all the "
        "points that are each?",
        "One set is the group's boundary in the board's graph. The other is all the empty points. "
        "You want what is in both.",
        "Return `nx.node_boundary(position.graph, group) & position.stones(go.EMPTY)`.",
    ],
    why="Every other rule in this lesson rests on this one.",
    examples=[
        (as_position("XX./X../..."), {(0, 0), (0, 1), (1, 0)}, {(0, 2), (1, 1), (2, 0)}),
        (as_position("XO/.."), {(0, 0)}, {(1, 0)}),
    ],
)


def surrounded(position: Position, color: int) -> set[Point]:
    stones = set()
    for group in go.groups(position, color):
        if not liberties(position, group):
            stones.update(group)
    return stones


def _every_stone(position: Position, color: int) -> set[Point]:
    """Every stone of that colour is in your result. Has your `liberties` passed its check? If it
    gives `None`, then every group seems to have no liberty."""
    return set(position.stones(color))


def _the_safe_stones(position: Position, color: int) -> set[Point]:
    """Those are the stones that do have a liberty, and the task is those that have none."""
    return set(position.stones(color)) - surrounded(position, color)


def _the_other_color(position: Position, color: int) -> set[Point]:
    """Those are the opponent's stones. Here, `color` is the colour of the stones to look at."""
    return surrounded(position, go.opponent(color))


def _stone_by_stone(position: Position, color: int) -> set[Point]:
    """You test each stone alone. A stone is safe if any stone of its group has a liberty."""
    return {stone for stone in position.stones(color) if not liberties(position, {stone})}


def _finds_nothing(position: Position, color: int) -> set[Point]:
    """You never find a stone. Are you comparing the liberties with 0, or with `{}`? They are a set,
    which is never equal to a number or a dict."""
    return set()


def _keeps_one_group(position: Position, color: int) -> set[Point]:
    """When two groups are surrounded, you give only one. Do you return too soon, or does one group
    replace another?"""
    trapped = (group for group in go.groups(position, color) if not liberties(position, group))
    return next(trapped, set())


def _read_stones(value: Any) -> frozenset[Point]:
    found = answers.items(value)
    if any(isinstance(item, set | frozenset) for item in found):
        raise ValueError("it holds groups. Put their stones into one set, with `update`")
    return answers.POINTS.read(found)


def _positions_in_mid_move() -> list[tuple[Position, int]]:
    """Positions in the middle of a move, before anything has been taken off."""
    diagrams = ["OX./X../...", "OO./X../...", "OOX/XX./...", "XO./O../...", "OXO/X.X/..O"]
    placed = [Position.from_diagram(diagram) for diagram in diagrams]
    placed += [before.with_stones({point: color}) for before, point, color in _hard_moves()]
    return [(position, color) for position in placed for color in (go.WHITE, go.BLACK)]


def _cannot_walk_to_an_empty_point(position: Position, color: int) -> set[Point]:
    empty = position.stones(go.EMPTY)
    parts = nx.connected_components(position.graph.subgraph(empty | position.stones(color)))
    return {stone for part in parts if not part & empty for stone in part}


def _first_wrongly_surrounded(yours: frozenset[Point], position: Position, color: int) -> str:
    point = min(yours ^ surrounded(position, color), key=str)
    if point not in yours:
        return f"The group of the stone on `{point}` has no liberty, but you leave that stone out."
    if point not in position.stones(color):
        return f"`{point}` is in your set, but it has no {go.COLOR_NAMES[color].lower()} stone."
    return f"The stone on `{point}` is in your set, but its group still has a liberty."


SURROUNDED = Write(
    id="09-surrounded",
    title="Find the surrounded stones",
    solution=surrounded,
    helpers=[liberties],
    answer=answers.Answer("a set of points", _read_stones, "points"),
    cases=_positions_in_mid_move,
    mistakes=[
        _every_stone,
        _the_safe_stones,
        _the_other_color,
        _stone_by_stone,
        _finds_nothing,
        _keeps_one_group,
    ],
    also_right=[_cannot_walk_to_an_empty_point],
    allows=is_in_mid_move,
    difference=_first_wrongly_surrounded,
    hints=[
        "Is it stones or groups that have liberties? And can more than one be surrounded at a "
        "time?",
        "Go through the groups, and ask your `liberties` about each. Gather the stones of all "
        "those that have none into one set.",
        "Start with `stones = set()`. In the loop, `if not liberties(position, group):` call "
        "`stones.update(group)`. Return after the loop has finished.",
    ],
    why="Components gave you the groups, and boundaries told you which of them are captured.",
    examples=[
        (as_position("OOXOX/XX.X."), WHITE, {(0, 0), (0, 1), (0, 3)}),
        (as_position("OOXOX/XX.X."), BLACK, set()),
        (as_position("XO./O.X"), BLACK, {(0, 0)}),
    ],
)


def remove(position: Position, stones: set[Point]) -> Position:
    changes = {stone: go.EMPTY for stone in stones}
    return position.with_stones(changes)


def _removes_nothing(position: Position, stones: set[Point]) -> Position:
    """Nothing has been removed. `with_stones` does not change a position. It gives you a new
    one."""
    return position


def _removes_only_one(position: Position, stones: set[Point]) -> Position:
    """Only one stone comes off. Do you return inside the loop?"""
    return remove(position, set(list(stones)[:1]))


def _removes_only_the_last(position: Position, stones: set[Point]) -> Position:
    """Only the last stone comes off. Does each turn of your loop start again from the old
    position, or from an empty dict?"""
    return remove(position, set(list(stones)[-1:]))


def _removes_from_an_array(position: Position, stones: set[Point]) -> Position:
    board = position.array()
    for stone in stones:
        board[stone] = go.EMPTY
    return Position.from_array(board)


def _first_wrong_point(yours: Position, position: Position, stones: set[Point]) -> str:
    if yours.board != position.board:
        return "Your new position is on a board of another shape."
    if left := [point for point in stones if yours[point] != go.EMPTY]:
        return f"`{min(left)}` is in `stones`, but it still has a stone on it."
    point = min(
        point for point in position.graph if yours[point] != remove(position, stones)[point]
    )
    return f"`{point}` is not in `stones`, so it should stay as it was."


REMOVE = Write(
    id="09-remove",
    title="Take stones off",
    solution=remove,
    answer=answers.POSITION,
    cases=lambda: [*each_group()[:30], (Position.from_diagram("XO."), set())],
    mistakes=[_removes_nothing, _removes_only_one, _removes_only_the_last],
    also_right=[_removes_from_an_array],
    allows=lambda position, stones: all(position[stone] for stone in stones),
    difference=_first_wrong_point,
    hints=[
        "`with_stones` can only set a point to a colour. Which colour takes a stone off?",
        "You are given a set, but `with_stones` needs a dict. Make one in which each of the "
        "stones is a key, and every value is `go.EMPTY`.",
        "Return `position.with_stones({stone: go.EMPTY for stone in stones})`.",
    ],
    why="You now have all the parts of a capture.",
    examples=[
        (as_position("XOO/X.O"), {(0, 1), (1, 2)}, "X.O/X.."),
        (as_position("XO"), set(), "XO"),
    ],
)


def place_and_capture(position: Position, point: Point, color: int) -> Played:
    placed = position.with_stones({point: color})
    captured = surrounded(placed, go.opponent(color))
    return remove(placed, captured), captured


def _looks_too_soon(position: Position, point: Point, color: int) -> Played:
    """You never capture anything. Are you looking at the old position? Until the new stone is down,
    every group still has a liberty."""
    return position.with_stones({point: color}), set()


def _leaves_them_on(position: Position, point: Point, color: int) -> Played:
    """You find the captured stones, but they are still on your board. `remove` does not change a
    position. It gives you a new one."""
    return position.with_stones({point: color}), place_and_capture(position, point, color)[1]


def _loses_the_new_stone(position: Position, point: Point, color: int) -> Played:
    """The new stone is missing. Are the captured stones taken off the old position, which never had
    it?"""
    captured = place_and_capture(position, point, color)[1]
    return remove(position, captured), captured


def _never_places_the_stone(position: Position, point: Point, color: int) -> Played:
    """The board comes back just as it was. `with_stones` does not change a position. It gives you
    a new one, and the later steps need that one."""
    return position, set()


def _captures_its_own_color(position: Position, point: Point, color: int) -> Played:
    """You look for surrounded stones of the player's own colour. A move captures the opponent's
    stones."""
    placed = position.with_stones({point: color})
    return remove(placed, surrounded(placed, color)), surrounded(placed, color)


def _captures_both_colors(position: Position, point: Point, color: int) -> Played:
    """Stones of both colours come off. Only the opponent's are captured, and that gives the new
    stone a liberty."""
    placed = position.with_stones({point: color})
    captured = surrounded(placed, BLACK) | surrounded(placed, WHITE)
    return remove(placed, captured), captured


def _always_captures_white(position: Position, point: Point, color: int) -> Played:
    """That is right only when Black plays. The opponent is not always White."""
    placed = position.with_stones({point: color})
    return remove(placed, surrounded(placed, WHITE)), surrounded(placed, WHITE)


def _looks_beside_the_move(position: Position, point: Point, color: int) -> Played:
    placed, captured = position.with_stones({point: color}), set()
    for other in placed.graph[point]:
        if placed[other] == go.opponent(color) and not go.liberties(placed, other):
            captured |= go.group_at(placed, other)
    return placed.with_stones(dict.fromkeys(captured, go.EMPTY)), captured


REFUSED = answers.Refusal(go.IllegalMove, "the move is refused with go.IllegalMove")


def _read_position_and_captures(value: Any) -> Any:
    """A position with its captured stones, or a refusal."""
    if isinstance(value, answers.Refusal):
        return value
    if isinstance(value, Exception):
        raise ValueError("to refuse a move, `raise` the error instead of returning it")
    if isinstance(value, Position):
        raise ValueError("return the captured stones too, after a comma")
    if len(both := answers.items(value)) != 2:
        raise TypeError
    after, captured = both
    if after is None or captured is None:
        raise ValueError("one of them is `None`, so see whether the earlier stages pass")
    if not isinstance(after, Position):
        raise ValueError("the position comes first")
    return after, frozenset(map(after.point, _read_stones(captured)))


PLAYED = answers.Answer("a position and a set of captured stones", _read_position_and_captures)


def _hard_moves() -> list[Move]:
    """Moves that take several stones or groups, or fill the player's own last liberty."""
    diagrams = [".OX/OX./X..", ".OOX/XXX.", ".XO/OO./...", ".XO./OOX./XX..", ".O./O../..."]
    swapped = [diagram.translate(str.maketrans("XO", "OX")) for diagram in diagrams]
    return [
        (Position.from_diagram(diagram), (0, 0), color)
        for color, texts in zip(PLAYERS, [diagrams, swapped])
        for diagram in texts
    ]


def _what_differs(yours: Any, position: Position, point: Point, color: int) -> str | None:
    """The first thing that is wrong with the result of a move."""
    if not is_legal(position, point, color):
        why = "is suicide" if position[point] == go.EMPTY else "is on top of another stone"
        return f"This move {why}, but you allow it."
    if isinstance(yours, answers.Refusal):
        return "This move is legal, but you refuse it."
    (after, captured), (right_after, right_captured) = yours, play(position, point, color)
    if after.board != position.board:
        return "Your new position is on a board of another shape."
    if after[point] != color:
        return f"After your move, there is no {go.COLOR_NAMES[color].lower()} stone on `{point}`."
    if missed := right_captured - captured:
        return (
            f"The stone on `{min(missed)}` loses its last liberty, but is not among your captures."
        )
    if extra := captured - right_captured:
        return f"`{min(extra)}` is among your captures, but this move captures nothing there."
    return (
        "Your captured stones are right, but your new position is not."
        if after != right_after
        else None
    )


TWO_IN_ATARI = as_position("OO.OX/XX.X.")

LEGAL_MOVES = [
    (as_position("../.."), (0, 1), WHITE, (as_position(".O/.."), [])),
    (TWO_IN_ATARI, (0, 2), BLACK, (as_position("..X.X/XX.X."), ["A2", "B2", "D2"])),
    (as_position("X./O."), (0, 1), WHITE, (as_position(".O/O."), ["A2"])),
    (
        as_position(".OX/OX./..."),
        (0, 0),
        BLACK,
        (as_position("X.X/OX./..."), ["B3"]),
    ),  # no liberty until it takes
]

PLACE_AND_CAPTURE = Write(
    id="09-place-and-capture",
    title="Place a stone, and capture",
    solution=place_and_capture,
    helpers=[liberties, surrounded, remove],
    answer=PLAYED,
    cases=lambda: [move for move in _moves_that_matter() if not is_suicide(*move)],
    mistakes=[
        _looks_too_soon,
        _leaves_them_on,
        _loses_the_new_stone,
        _never_places_the_stone,
        _captures_its_own_color,
        _captures_both_colors,
        _always_captures_white,
    ],
    without=READY_MADE_MOVES,
    also_right=[_looks_beside_the_move],
    allows=is_legal,
    difference=_what_differs,
    hints=[
        "Look at the three pictures of stage 2. Which function makes each step? Which position "
        "does each step work on?",
        "Place, find, remove. The second and third steps both need the position that has the new "
        "stone in it, so give that a name. Think whose stones you are looking for.",
        "Start with `placed = position.with_stones({point: color})`. The captured stones are "
        "`surrounded(placed, go.opponent(color))`. Return `remove(placed, captured), captured`.",
    ],
    why="Run the next cell to watch your code make a capture.",
    examples=LEGAL_MOVES,
)


def play(position: Position, point: Point, color: int) -> Played:
    if position[point] != go.EMPTY:
        raise go.IllegalMove("That point is taken.")
    after, captured = place_and_capture(position, point, color)
    if surrounded(after, color):
        raise go.IllegalMove("That would be suicide.")
    return after, captured


def _allows_suicide(position: Position, point: Point, color: int) -> Played:
    """You allow suicide. After this move, some of the player's own stones have no liberty."""
    if position[point] != go.EMPTY:
        raise go.IllegalMove
    return place_and_capture(position, point, color)


def _plays_on_a_stone(position: Position, point: Point, color: int) -> Played:
    """You allow a move on top of another stone. Is the point looked at before the new stone covers
    it?"""
    return play(remove(position, {point}), point, color)


def _never_refuses(position: Position, point: Point, color: int) -> Played:
    """Your function never refuses a move, whether it is suicide or on top of a stone."""
    return place_and_capture(position, point, color)


def _refuses_a_capture(position: Position, point: Point, color: int) -> Played:
    """You test for suicide too early. The captured stones come off first, and that gives the new
    stone a liberty."""
    if surrounded(position.with_stones({point: color}), color):
        raise go.IllegalMove
    return play(position, point, color)


def _refuses_a_connection(position: Position, point: Point, color: int) -> Played:
    """You look only at the new stone's own liberties. It shares the liberties of the whole group
    that it joins."""
    after, captured = play(position, point, color)
    if not liberties(after, {point}):
        raise go.IllegalMove
    return after, captured


def _always_refuses(position: Position, point: Point, color: int) -> Played:
    """You refuse every move. Is one of your tests always true? A point is only a pair, and the
    position says what is on it."""
    raise go.IllegalMove


def _plays_on_an_enemy(position: Position, point: Point, color: int) -> Played:
    """You allow a move on top of the opponent's stone. A point is taken whichever colour is on
    it."""
    if position[point] == color:
        raise go.IllegalMove
    return _plays_on_a_stone(position, point, color)


def _moves_that_matter() -> list[Move]:
    """The hard moves, a plain one, and every move that fills a last liberty."""
    fills = [move for move in each_move() if _fills_a_last_liberty(*move[:2])]
    joins = (Position.from_diagram(".X./O../..."), (0, 0), go.BLACK)
    return [(Position.empty(3), (1, 1), go.BLACK), joins, *_hard_moves(), *fills]


def _fills_a_last_liberty(position: Position, point: Point) -> bool:
    return any(point in capturing_moves(position, color) for color in PLAYERS)


def _moves_on_stones() -> list[Move]:
    position = Position.from_diagram(".../XO./...")
    return [(position, point, color) for point in [(1, 1), (1, 0)] for color in PLAYERS]


def _raises_a_plain_value_error(position: Position, point: Point, color: int) -> Played:
    """You refuse the right moves, but with a plain `ValueError`. The board would take that for a
    bug, because it watches for `go.IllegalMove`."""
    try:
        return play(position, point, color)
    except go.IllegalMove as refusal:
        raise ValueError(str(refusal)) from None


def _tests_the_new_group(position: Position, point: Point, color: int) -> Played:
    if position.point(point) in position.stones(go.EMPTY):
        after, captured = _looks_beside_the_move(position, point, color)
        if go.liberties(after, point):
            return after, captured
    raise go.IllegalMove


PLAY = Write(
    id="09-play",
    title="The whole move",
    solution=play,
    helpers=[liberties, surrounded, remove, place_and_capture],
    answer=PLAYED,
    run=REFUSED.or_result,
    cases=lambda: _moves_that_matter() + _moves_on_stones(),
    mistakes=[
        _allows_suicide,
        _plays_on_a_stone,
        _never_refuses,
        _refuses_a_capture,
        _refuses_a_connection,
        _always_refuses,
        _plays_on_an_enemy,
        _raises_a_plain_value_error,
    ],
    without=READY_MADE_MOVES,
    also_right=[_tests_the_new_group],
    allows=lambda position, point, color: cases.is_reachable(position) and point in position.graph,
    difference=_what_differs,
    hints=[
        "There are two tests to make. Which can you make at once, and which only after the move "
        "has been tried?",
        "A position never changes, so it is safe to try a move and then refuse it. After the "
        "capture, a suicide leaves some of the player's own stones surrounded.",
        "Raise if `position[point] != go.EMPTY`. Then get `after, captured = "
        "place_and_capture(position, point, color)`, and raise if `surrounded(after, color)` has "
        "any stones. Otherwise return both.",
    ],
    why="You have written the rules of capture in Go.",
    examples=[
        *LEGAL_MOVES,
        (as_position("XO./..."), (0, 1), BLACK, REFUSED),
        (as_position("XO./..."), (0, 0), BLACK, REFUSED),
        (as_position(".O./O../..."), (0, 0), BLACK, REFUSED),
        (as_position(".OX/XX./..."), (0, 0), WHITE, REFUSED),  # two stones
    ],
)


def test_play(play: Play) -> None:
    before = go.Position.from_diagram(".XO.")
    after, captured = play(before, "D1", go.BLACK)
    assert len(captured) == 1
    before = go.Position.from_diagram(".XOO.")
    after, captured = play(before, "E1", go.BLACK)
    assert len(captured) == 2
    before = go.Position.from_diagram(".XO.OX.")
    after, captured = play(before, "D1", go.BLACK)
    assert len(captured) == 2
    before = go.Position.from_diagram(".OX.")
    after, captured = play(before, "D1", go.WHITE)
    assert after["C1"] == go.EMPTY


def _first_test_only(play: Play) -> None:
    """None of the three bugs is caught yet. Each new test needs a position, a call of `play`, and
    a line that begins with `assert`."""
    before = go.Position.from_diagram(".XO.")
    after, captured = play(before, "D1", go.BLACK)
    assert len(captured) == 1


def _capturing_only(position: Position, point: Point, color: int, stones: set[Point]) -> Played:
    """A move that takes these stones, whatever it should have taken."""
    return remove(position.with_stones({point: color}), stones), stones


def play_with_bug_1(position: Position, point: Point, color: int) -> Played:
    """No test notices bug 1 yet. In your tests, does every captured stone touch the new stone?"""
    captured = play(position, point, color)[1]
    beside = position.graph[position.point(point)]
    return _capturing_only(position, point, color, captured.intersection(beside))


def play_with_bug_2(position: Position, point: Point, color: int) -> Played:
    """No test notices bug 2 yet. In your tests, does any one move capture two separate groups?"""
    captured = play(position, point, color)[1]
    first = go.group_at(position, min(captured)) if captured else set()
    return _capturing_only(position, point, color, first)


def play_with_bug_3(position: Position, point: Point, color: int) -> Played:
    """No test notices bug 3 yet. In your tests, does White ever make a capture?"""
    captured = play(position, point, color)[1]
    return _capturing_only(position, point, color, captured if color == go.BLACK else set())


def correct_play(position: Position, point: Point, color: int) -> Played:
    try:
        return play(position, point, color)
    except go.IllegalMove as error:
        name = position.name(position.point(point))
        advice = f"Your test plays {name}, which a correct `play` refuses. {error}"
        raise go.IllegalMove(advice) from None


@dataclass(frozen=True, repr=False)
class Outcome:
    """Whether a learner's tests complained of a `play`, and on which line."""

    fails: bool
    where: str = field(default="", compare=False)

    def __repr__(self) -> str:
        return f"a test fails{self.where}" if self.fails else "every test passes"


def _run_tests(tests: Callable[[Play], object], candidate: Play) -> Outcome:
    def play(position: Position, point: Point, color: int) -> Played:
        return candidate(position, point, color)  # so that only its results can tell it apart

    try:
        tests(play)
    except Exception as error:
        if candidate is correct_play and not isinstance(error, AssertionError):
            raise  # a slip in the tests themselves, which the checker will explain
        frame = learner.learners_frame(error)
        return Outcome(True, f" at line {frame.lineno}: {frame.line}" if frame else "")
    return Outcome(False)


FALSE_ALARM = (
    "One of your asserts fails on a correct `play`, so it expects the wrong thing. Does the "
    "move really fill the last liberty? And remember that `captured` holds `(row, col)` pairs."
)


def _why_not_caught(report: Outcome, candidate: Play) -> str | None:
    if candidate is correct_play:
        return FALSE_ALARM if report.fails else None
    return None if report.fails else " ".join((candidate.__doc__ or "").split())


def _one_test_for_all_three(play: Play) -> None:
    after, _ = play(go.Position.from_diagram("OXX.XO"), (0, 3), go.WHITE)
    assert after == go.Position.from_diagram("O..O.O")


ASSERTS = Write(
    id="09-asserts",
    title="Catch three planted bugs",
    solution=test_play,
    starter=_first_test_only,
    answer=answers.Answer("a function with asserts in it", lambda report: report),
    run=_run_tests,
    watched=lambda _, candidate: f"{IMPORT_LINE}\nlesson09.{candidate.__name__}",
    fault=_why_not_caught,
    cases=lambda: [(correct_play,), (play_with_bug_1,), (play_with_bug_2,), (play_with_bug_3,)],
    mistakes=[_first_test_only],
    also_right=[_one_test_for_all_three],
    allows=callable,
    hints=[
        "Take one bug at a time. In what position would that version give a different answer from "
        "the correct one?",
        "Each test is three lines like the first: a diagram, a move, and what must be true. Bug 1 "
        "needs a longer group, bug 2 needs a group on each side of the move, and bug 3 needs "
        "White to play.",
        'For bug 1, try `".XOO."`, where Black at E1 takes 2. For bug 2, try `".XO.OX."`. For bug '
        "3, exchange the colours in the first test.",
    ],
    why="Your tests accept the correct function and catch all three bugs.",
    examples=[
        (correct_play, Outcome(fails=False)),
        (play_with_bug_1, Outcome(fails=True)),
        (play_with_bug_2, Outcome(fails=True)),
        (play_with_bug_3, Outcome(fails=True)),
    ],
)


def biggest_capture() -> str:
    move = "A5"
    return move


def _why_not_most(game: go.Game) -> str | None:
    taken = game.prisoners[go.BLACK]
    return None if taken == 4 else f"That captures {taken or 'nothing'}. Black can take more."


MOST = move_exercise(
    id="09-most",
    title="Take the most",
    solution=biggest_capture,
    diagram=".OOX./OXX../OX.XX/XXOOO/..XX.",
    fault=_why_not_most,
    mistakes=[
        ("E1", "That group has a second liberty, at C3, so it is not captured yet."),
        ("C3", "That group has a second liberty, at E1, so it is not captured yet."),
    ],
    hints=[
        "Find the liberties of each white group. Which groups have only one?",
        "A move that seems to have no liberty is allowed if it captures.",
    ],
    why="One stone can take the last liberty of several groups at once.",
    examples=["A5"],
)


def count_liberties(position: Position, group: set[Point]) -> int:
    found = set()
    for stone in group:
        for other in position.graph[stone]:
            if position[other] == go.EMPTY:
                found.add(other)
    return len(found)


def _counts_twice(position: Position, group: set[Point]) -> int:
    """An empty point that touches two stones of the group is counted twice. It is one liberty."""
    found = []
    for stone in group:
        for other in position.graph[stone]:
            if position[other] == go.EMPTY:
                found.append(other)
    return len(found)


def _counts_enemies(position: Position, group: set[Point]) -> int:
    """A point with an enemy stone on it is beside the group, but it is no liberty."""
    return len({other for stone in group for other in position.graph[stone]} - group)


def _counts_empty_points_that_touch(position: Position, group: set[Point]) -> int:
    return sum(not group.isdisjoint(position.graph[p]) for p in position.stones(go.EMPTY))


def _the_liberties(yours: float, position: Position, group: set[Point]) -> str:
    free = answers.as_text(liberties(position, group))
    return f"The empty points beside this group are `{free}`, and you count {yours:g}."


LIBERTIES_BUG = Write(
    id="09-liberties-bug",
    title="Find the bug in the liberties",
    solution=count_liberties,
    starter=_counts_twice,
    answer=answers.NUMBER,
    cases=each_group,
    mistakes=[_counts_twice, _counts_enemies],
    also_right=[_counts_empty_points_that_touch],
    allows=is_a_group,
    without=[go.liberties],
    difference=_the_liberties,
    hints=[
        "Try three stones in an L, and print `found`. What is odd about it?",
        "One kind of collection cannot hold the same point twice.",
        "Make `found` a set, and `add` to it.",
    ],
    why="That is why `node_boundary` returns a set.",
    examples=[
        (as_position("XX./X../..."), {(0, 0), (0, 1), (1, 0)}, 3),
        (as_position("XO/.."), {(0, 0)}, 1),
        (as_position(".../.X./..."), {(1, 1)}, 4),
    ],
)


def capturing_moves(position: Position, color: int) -> set[Point]:
    moves = set()
    for group in go.groups(position, go.opponent(color)):
        free = liberties(position, group)
        if len(free) == 1:
            moves.update(free)
    return moves


def _looks_at_its_own(position: Position, color: int) -> set[Point]:
    """Those are the last liberties of the player's own groups. It is the opponent's that can be
    captured."""
    return capturing_moves(position, go.opponent(color))


def _gives_the_stones(position: Position, color: int) -> set[Point]:
    """Those are the stones in atari. The task is the empty points that would capture them."""
    enemies = go.groups(position, go.opponent(color))
    return {stone for group in enemies if len(liberties(position, group)) == 1 for stone in group}


def _tries_every_point(position: Position, color: int) -> set[Point]:
    empty = position.stones(go.EMPTY)
    return {point for point in empty if _looks_beside_the_move(position, point, color)[1]}


def _first_wrong_move(yours: frozenset[Point], position: Position, color: int) -> str:
    point, player = min(yours ^ capturing_moves(position, color), key=str), go.COLOR_NAMES[color]
    if point not in yours:
        return f"{player} would capture by playing on `{point}`, but you leave that point out."
    if point not in position.stones(go.EMPTY):
        return f"`{point}` is among your moves, but it is not an empty point."
    return f"`{point}` is among your moves, but {player} would capture nothing by playing there."


CAPTURING_MOVES = Write(
    id="09-capturing-moves",
    title="Spot every capture",
    solution=capturing_moves,
    helpers=[liberties],
    answer=answers.POINTS,
    cases=lambda: [(position, color) for position in cases.positions() for color in PLAYERS],
    mistakes=[_looks_at_its_own, _gives_the_stones],
    also_right=[_tries_every_point],
    allows=lambda position, color: cases.is_reachable(position),
    difference=_first_wrong_move,
    hints=[
        "Whose groups can be captured? What must be true of one, for a single move to take it?",
        "A group in atari is captured by a move on its one liberty.",
        "For each group in `go.groups(position, go.opponent(color))`, find its liberties. If "
        "there is exactly one, add it to your set.",
    ],
    why="The capturing points are the last liberties of the groups in atari.",
    examples=[
        (TWO_IN_ATARI, BLACK, {(0, 2)}),
        (TWO_IN_ATARI, WHITE, {(1, 2), (1, 4)}),
        (as_position("OX./.../..O"), BLACK, {(1, 0)}),
        (as_position("XO./.../..X"), WHITE, {(1, 0)}),
    ],
)


def each_move() -> list[tuple[Position, Point, int]]:
    """Every move on the small boards, and on the larger ones those that take a last liberty."""
    return [
        (position, point, color)
        for position in cases.positions()
        for color in PLAYERS
        for point in sorted(
            position.stones(go.EMPTY)
            if len(position.graph) <= 9
            else capturing_moves(position, go.BLACK) | capturing_moves(position, go.WHITE)
        )
    ]


def is_suicide(position: Position, point: Point, color: int) -> bool:
    placed = position.with_stones({point: color})
    for group in go.groups(placed, go.opponent(color)):
        if not liberties(placed, group):
            return False  # it captures, and that makes a liberty
    return not liberties(placed, go.group_at(placed, point))


def captured_by(position: Position, point: Point, color: int) -> set[Point]:
    captured = set()
    for other in position.graph[point]:
        if position[other] == go.opponent(color):
            group = go.group_at(position, other)
            if liberties(position, group) == {point}:
                captured.update(group)
    return captured


def _stops_at_one_group(position: Position, point: Point, color: int) -> set[Point]:
    """You stop at the first captured group. One move can capture several."""
    taken = captured_by(position, point, color)
    return next((go.group_at(position, p) for p in position.graph[point] if p in taken), set())


def _takes_only_neighbors(position: Position, point: Point, color: int) -> set[Point]:
    """You take only the stones that touch the move. The rest of their group goes with them."""
    return captured_by(position, point, color) & set(position.graph[point])


def _takes_friends(position: Position, point: Point, color: int) -> set[Point]:
    """Some of those are the player's own stones. Only the opponent's can be captured."""
    return captured_by(position, point, go.BLACK) | captured_by(position, point, go.WHITE)


def _forgets_the_stone(position: Position, point: Point, color: int) -> set[Point]:
    """You never capture anything. Are you looking for groups with no liberty? The stone is not on
    the board yet, so a doomed group still has one: `point` itself."""
    return set()


def _takes_every_enemy(position: Position, point: Point, color: int) -> set[Point]:
    """You take every enemy group beside the point. A group is captured only if `point` is its
    last liberty."""
    enemies = position.stones(go.opponent(color)).intersection(position.graph[point])
    return {stone for enemy in enemies for stone in go.group_at(position, enemy)}


def _places_the_stone_first(position: Position, point: Point, color: int) -> set[Point]:
    return _looks_beside_the_move(position, point, color)[1]


def _first_wrong_capture(
    yours: frozenset[Point], position: Position, point: Point, color: int
) -> str:
    stone = min(yours ^ captured_by(position, point, color), key=str)
    if stone not in yours:
        return f"`{point}` is the last liberty of the group on `{stone}`, but you leave that out."
    if stone not in position.stones(go.opponent(color)):
        return f"`{stone}` is among your captures, but the opponent has no stone there."
    return f"`{stone}` is among your captures, but its group has a liberty other than `{point}`."


CAPTURED_BY = Write(
    id="09-captured-by",
    title="Look only beside the move",
    solution=captured_by,
    helpers=[liberties],
    answer=answers.POINTS,
    cases=lambda: [move for move in each_move() if not is_suicide(*move)],
    mistakes=[
        _stops_at_one_group,
        _takes_only_neighbors,
        _takes_friends,
        _forgets_the_stone,
        _takes_every_enemy,
    ],
    without=["surrounded", "play", go.groups, *READY_MADE_MOVES],
    also_right=[_places_the_stone_first],
    allows=is_legal,
    difference=_first_wrong_capture,
    hints=[
        "The stone is not on the board yet. So what are the liberties of a group that it is about "
        "to capture?",
        "Look at each neighbour of the point that holds an enemy stone. Its group is doomed if "
        "`point` is its only liberty.",
        "For each such `other`, take `group = go.group_at(position, other)`. If "
        "`liberties(position, group) == {point}`, add its stones to your set.",
    ],
    why="At most four groups are looked at, however full the board is.",
    examples=[
        (TWO_IN_ATARI, (0, 2), BLACK, {(0, 0), (0, 1), (0, 3)}),
        (TWO_IN_ATARI, (0, 2), WHITE, set()),
        (as_position("O../..."), (0, 1), BLACK, set()),
        (as_position("O.X/XXX"), (0, 1), WHITE, {(0, 2), (1, 0), (1, 1), (1, 2)}),
        (as_position("X../OO."), (0, 1), BLACK, set()),  # its own stone is not captured
    ],
)

L_SHAPE = Position.from_diagram("...../.X.../.XX../...../.....")

BENT = Prediction(
    id="09-bent",
    question="Three stones in a straight row, in the middle of an empty board, have eight "
    "liberties. How many do they have if they are bent into an L?",
    answer=lambda: len(go.liberties(L_SHAPE, "B3")),
    reason="The point inside the bend touches two of the stones, but it is still only one liberty. "
    "A set never holds a point twice, so it gets this right for us.",
    picture=lambda: draw.position(L_SHAPE, marks=go.liberties(L_SHAPE, "B3")),
    expected=7,
)


def _snapback() -> list[tuple[str, Position, set[Point]]]:
    """Each move of the prediction, with the position after it and the stones that it takes."""
    position, turns = Position.from_diagram("..X../OOX../XX.../...../....."), []
    for name, color in [("A5", go.BLACK), ("B5", go.WHITE), ("A5", go.BLACK)]:
        position, captured = play(position, name, color)
        turns.append((name, position, captured))
    return turns


def _draw_snapback() -> Drawing:
    alt = "Black plays A5. White takes it with B5. Black plays A5 again, and takes three stones."
    drawing, panels = draw.panels(3, size=(2, 2.2), alt=alt)
    for panel, (name, position, captured) in zip(panels, _snapback()):
        draw.position(position, last=name, title=f"{name} takes {len(captured)}", ax=panel)
    return drawing


SNAPBACK = Prediction(
    id="09-snapback",
    question="On the board above, Black plays A5. White captures that stone by playing B5. Now "
    "Black plays A5 again. How many stones does this last move capture? Say 0 if it is suicide.",
    answer=lambda: len(_snapback()[-1][2]),
    reason="White's new stone joined the other two, and A5 was the only liberty that they had "
    "left. Players call this trap a snapback.",
    picture=_draw_snapback,
    expected=3,
)

EXERCISES = [
    LIBERTIES,
    SURROUNDED,
    REMOVE,
    PLACE_AND_CAPTURE,
    PLAY,
    MOST,
    ASSERTS,
    LIBERTIES_BUG,
    CAPTURING_MOVES,
    CAPTURED_BY,
]
PREDICTIONS = [BENT, SNAPBACK]
