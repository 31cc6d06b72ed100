"""The exercises of lesson 09, Liberties and capture."""

# ruff: noqa: C420  (the lesson teaches the dict comprehension)

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

import networkx as nx

from gridlib import draw, go, learner
from gridlib.draw.figure import Drawing
from gridlib.exercises import answers, cases
from gridlib.exercises.examples import as_position
from gridlib.exercises.kinds import Prediction, Write
from gridlib.exercises.moves import move_exercise
from gridlib.go import BLACK, WHITE, Point, Position

IMPORT = "from gridlib.exercises.lessons import lesson09"
PLAYERS = (go.BLACK, go.WHITE)
Played = tuple[Position, set[Point]]  # the position after a move, and the captured stones
Play = Callable[[Position, Point, int], Played]
Move = tuple[Position, Point, int]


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
    """That is the whole boundary, stones and all. Keep only its empty points."""
    return nx.node_boundary(position.graph, group)


def _occupied_boundary(position: Position, group: set[Point]) -> set[Point]:
    """Those are the stones beside the group. Its liberties are the empty points beside it."""
    return nx.node_boundary(position.graph, group) - position.stones(go.EMPTY)


def _every_empty_point(position: Position, group: set[Point]) -> set[Point]:
    """That is every empty point on the board. Between two sets, `and` just gives the second one.
    For what is in both, write `&`."""
    return set(position.stones(go.EMPTY))


LIBERTIES = Write(
    id="09-liberties",
    title="Find the liberties",
    solution=liberties,
    answer=answers.POINTS,
    cases=each_group,
    mistakes=[_whole_boundary, _occupied_boundary, _every_empty_point],
    hints=[
        "First find the boundary, with `nx.node_boundary(position.graph, group)`.",
        "`position.stones(go.EMPTY)` is the set of empty points. You want what is in both sets.",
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
    """Those are the stones that do have a liberty. Turn your test round."""
    return set(position.stones(color)) - surrounded(position, color)


def _the_other_color(position: Position, color: int) -> set[Point]:
    """Those are the opponent's stones. Here, `color` is the colour of the stones to look at."""
    return surrounded(position, go.opponent(color))


def _stone_by_stone(position: Position, color: int) -> set[Point]:
    """You test each stone alone. A stone is safe if any stone of its group has a liberty."""
    return {stone for stone in position.stones(color) if not liberties(position, {stone})}


def _finds_nothing(position: Position, color: int) -> set[Point]:
    """You never find a stone. `liberties` gives a set, and a set is never equal to 0 or to `{}`.
    Test it with `not`, or test its `len`."""
    return set()


def _keeps_one_group(position: Position, color: int) -> set[Point]:
    """When two groups are surrounded, you give only one. Add each of them to the same set, and
    return it after the loop has finished."""
    trapped = (group for group in go.groups(position, color) if not liberties(position, group))
    return next(trapped, set())


def _stones(value: Any) -> frozenset[Point]:
    found = answers.items(value)
    if any(isinstance(item, set | frozenset) for item in found):
        raise ValueError("it holds groups. Put their stones into one set, with `update`")
    return answers.POINTS.read(found)


def _just_placed() -> list[tuple[Position, int]]:
    """Positions in the middle of a move, before anything has been taken off."""
    diagrams = ["OX./X../...", "OO./X../...", "OOX/XX./...", "XO./O../...", "OXO/X.X/..O"]
    placed = [Position.from_diagram(diagram) for diagram in diagrams]
    placed += [before.with_stones({point: color}) for before, point, color in _hard_moves()]
    return [(position, color) for position in placed for color in (go.WHITE, go.BLACK)]


SURROUNDED = Write(
    id="09-surrounded",
    title="Find the surrounded stones",
    solution=surrounded,
    helpers=[liberties],
    answer=answers.Answer("a set of points", _stones, "points"),
    cases=_just_placed,
    mistakes=[
        _every_stone,
        _the_safe_stones,
        _the_other_color,
        _stone_by_stone,
        _finds_nothing,
        _keeps_one_group,
    ],
    hints=[
        "Start with `stones = set()`, and loop over `go.groups(position, color)`.",
        "If a group has no liberties, `stones.update(group)` adds all its stones.",
        "Return after the loop has finished, since several groups may be surrounded.",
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
    """Nothing has been removed. `with_stones` does not change a position. It gives you a new one,
    and that is the one to return."""
    return position


REMOVE = Write(
    id="09-remove",
    title="Take stones off",
    solution=remove,
    answer=answers.POSITION,
    cases=lambda: [*each_group()[:30], (Position.from_diagram("XO."), set())],
    mistakes=[_removes_nothing],
    hints=[
        "Make a dict in which each of the stones is a key, and every value is `go.EMPTY`.",
        "That dict is `{stone: go.EMPTY for stone in stones}`. Give it to `position.with_stones`.",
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
    """You never capture anything. Look for surrounded stones in the position that has the new
    stone in it, and look for the opponent's."""
    return position.with_stones({point: color}), set()


def _leaves_them_on(position: Position, point: Point, color: int) -> Played:
    """You find the captured stones, but they are still on your board. Return the position that
    `remove` gives you."""
    return position.with_stones({point: color}), place_and_capture(position, point, color)[1]


def _loses_the_new_stone(position: Position, point: Point, color: int) -> Played:
    """The new stone is missing. Give `remove` the position that has the new stone in it."""
    captured = place_and_capture(position, point, color)[1]
    return remove(position, captured), captured


class Refusal(Enum):
    """Stands for the result of a `play` that raised `go.IllegalMove`."""

    REFUSED = "the move is refused with go.IllegalMove"

    def __repr__(self) -> str:
        return self.value


def _played(value: Any) -> Any:
    """A position with its captured stones, or a refusal."""
    if value is Refusal.REFUSED:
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
    return after, frozenset(map(after.point, _stones(captured)))


PLAYED = answers.Answer("a position and a set of captured stones", _played)


def _hard_moves() -> list[Move]:
    """Moves that take several stones or groups, or fill the player's own last liberty."""
    diagrams = [".OX/OX./X..", ".OOX/XXX.", ".XO/OO./...", ".XO/OOX/XX.", ".O./O../..."]
    swapped = [diagram.translate(str.maketrans("XO", "OX")) for diagram in diagrams]
    return [
        (Position.from_diagram(diagram), (0, 0), color)
        for color, texts in zip(PLAYERS, [diagrams, swapped])
        for diagram in texts
    ]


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
    cases=lambda: [move for move in _some_moves() if not is_suicide(*move)],
    mistakes=[_looks_too_soon, _leaves_them_on, _loses_the_new_stone],
    without=["Game"],
    hints=[
        "Put the stone down with `placed = position.with_stones({point: color})`.",
        "The captured stones are the opponent's surrounded ones, in `placed`.",
        "Return two things: `remove(placed, captured)`, and `captured`.",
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
    """You allow suicide. After the capture, see whether any stones of the player's own colour are
    surrounded in the new position."""
    if position[point] != go.EMPTY:
        raise go.IllegalMove
    return place_and_capture(position, point, color)


def _plays_on_a_stone(position: Position, point: Point, color: int) -> Played:
    """You allow a move on top of another stone. Test `position[point]` before anything else."""
    return play(remove(position, {point}), point, color)


def _never_refuses(position: Position, point: Point, color: int) -> Played:
    """Your function never refuses a move. It needs two tests, each followed by a line that begins
    `raise go.IllegalMove`."""
    return place_and_capture(position, point, color)


def _refuses_a_capture(position: Position, point: Point, color: int) -> Played:
    """You test for suicide too early. The captured stones come off first, and that gives the new
    stone a liberty."""
    if surrounded(position.with_stones({point: color}), color):
        raise go.IllegalMove
    return play(position, point, color)


def _refuses_a_connection(position: Position, point: Point, color: int) -> Played:
    """You look only at the new stone's own liberties. It shares the liberties of the whole group
    that it joins, so use `surrounded`."""
    after, captured = play(position, point, color)
    if not liberties(after, {point}):
        raise go.IllegalMove
    return after, captured


def _always_refuses(position: Position, point: Point, color: int) -> Played:
    """You refuse every move. Is one of your tests always true? The colour on the point is
    `position[point]`, and the point is free when that equals `go.EMPTY`."""
    raise go.IllegalMove


def _plays_on_an_enemy(position: Position, point: Point, color: int) -> Played:
    """You allow a move on top of the opponent's stone. Refuse any point that is not `go.EMPTY`."""
    if position[point] == color:
        raise go.IllegalMove
    return _plays_on_a_stone(position, point, color)


def _or_refused(function: Play, *move: Any) -> Any:
    try:
        return function(*move)
    except go.IllegalMove:
        return Refusal.REFUSED


def _some_moves() -> list[Move]:
    """The hard moves, a plain one, and every move that fills a last liberty."""
    fills = [move for move in each_move() if _fills_a_last_liberty(*move[:2])]
    joins = (Position.from_diagram(".X./O../..."), (0, 0), go.BLACK)
    return [(Position.empty(3), (1, 1), go.BLACK), joins, *_hard_moves(), *fills]


def _fills_a_last_liberty(position: Position, point: Point) -> bool:
    return any(point in capturing_moves(position, color) for color in PLAYERS)


def _on_stones() -> list[Move]:
    position = Position.from_diagram(".../XO./...")
    return [(position, point, color) for point in [(1, 1), (1, 0)] for color in PLAYERS]


PLAY = Write(
    id="09-play",
    title="The whole move",
    solution=play,
    helpers=[liberties, surrounded, remove, place_and_capture],
    answer=PLAYED,
    run=_or_refused,
    cases=lambda: _some_moves() + _on_stones(),
    mistakes=[
        _allows_suicide,
        _plays_on_a_stone,
        _never_refuses,
        _refuses_a_capture,
        _refuses_a_connection,
        _always_refuses,
        _plays_on_an_enemy,
    ],
    without=["Game"],
    hints=[
        "First, if `position[point]` is not `go.EMPTY`, raise `go.IllegalMove` with a message.",
        "Then make the move: `after, captured = place_and_capture(position, point, color)`.",
        "If `surrounded(after, color)` has any stones, raise again. If not, return both results.",
    ],
    why="You have written the rules of capture in Go.",
    examples=[
        *LEGAL_MOVES,
        (as_position("XO./..."), (0, 1), BLACK, Refusal.REFUSED),
        (as_position("XO./..."), (0, 0), BLACK, Refusal.REFUSED),
        (as_position(".O./O../..."), (0, 0), BLACK, Refusal.REFUSED),
        (as_position(".OX/XX./..."), (0, 0), WHITE, Refusal.REFUSED),  # two stones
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
    """No test notices bug 1 yet. Capture a group of two or more stones, and assert that all of
    them go."""
    captured = play(position, point, color)[1]
    beside = position.graph[position.point(point)]
    return _capturing_only(position, point, color, captured.intersection(beside))


def play_with_bug_2(position: Position, point: Point, color: int) -> Played:
    """No test notices bug 2 yet. Capture two separate groups with one stone, and assert that both
    of them go."""
    captured = play(position, point, color)[1]
    first = go.group_at(position, min(captured)) if captured else set()
    return _capturing_only(position, point, color, first)


def play_with_bug_3(position: Position, point: Point, color: int) -> Played:
    """No test notices bug 3 yet. Let White make a capture, and assert that it happens."""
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
class Report:
    """Whether a learner's tests complained of a `play`, and on which line."""

    fails: bool
    where: str = field(default="", compare=False)

    def __repr__(self) -> str:
        return f"a test fails{self.where}" if self.fails else "every test passes"


def _run_tests(tests: Callable[[Play], object], candidate: Play) -> Report:
    def play(position: Position, point: Point, color: int) -> Played:
        return candidate(position, point, color)  # so that only its results can tell it apart

    try:
        tests(play)
    except Exception as error:
        if candidate is correct_play and not isinstance(error, AssertionError):
            raise  # a slip in the tests themselves, which the checker will explain
        frame = learner.learners_frame(error)
        return Report(True, f" at line {frame.lineno}: {frame.line}" if frame else "")
    return Report(False)


FALSE_ALARM = (
    "One of your asserts fails on a correct `play`, so it expects the wrong thing. Does the "
    "move really fill the last liberty? And remember that `captured` holds `(row, col)` pairs."
)


def _why_not_caught(report: Report, candidate: Play) -> str | None:
    if candidate is correct_play:
        return FALSE_ALARM if report.fails else None
    return None if report.fails else " ".join((candidate.__doc__ or "").split())


ASSERTS = Write(
    id="09-asserts",
    title="Catch three planted bugs",
    solution=test_play,
    starter=_first_test_only,
    answer=answers.Answer("a function with asserts in it", lambda report: report),
    run=_run_tests,
    watched=lambda _, candidate: f"{IMPORT}\nlesson09.{candidate.__name__}",
    fault=_why_not_caught,
    cases=lambda: [(correct_play,), (play_with_bug_1,), (play_with_bug_2,), (play_with_bug_3,)],
    mistakes=[_first_test_only],
    hints=[
        "Copy the three lines of the first test, and change the diagram, the move and the number.",
        'For bug 1, try the diagram `".XOO."`. How many stones should Black capture at E1?',
        "For bug 2, put a white stone on each side of the empty point, each with a black stone "
        "behind it. For bug 3, exchange the colours in the first test.",
    ],
    why="Your tests accept the correct function and catch all three bugs.",
    examples=[
        (correct_play, Report(fails=False)),
        (play_with_bug_1, Report(fails=True)),
        (play_with_bug_2, Report(fails=True)),
        (play_with_bug_3, Report(fails=True)),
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


LIBERTIES_BUG = Write(
    id="09-liberties-bug",
    title="Find the bug in the liberties",
    solution=count_liberties,
    starter=_counts_twice,
    answer=answers.NUMBER,
    cases=each_group,
    mistakes=[_counts_twice, _counts_enemies],
    hints=[
        "Try three stones in an L, and print `found`.",
        "Which kind of collection cannot hold the same point twice?",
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
    """Those are the last liberties of the player's own groups. Look at the opponent's."""
    return capturing_moves(position, go.opponent(color))


def _gives_the_stones(position: Position, color: int) -> set[Point]:
    """Those are the stones in atari. The task is the empty points that would capture them."""
    enemies = go.groups(position, go.opponent(color))
    return {stone for group in enemies if len(liberties(position, group)) == 1 for stone in group}


CAPTURING = Write(
    id="09-capturing-moves",
    title="Spot every capture",
    solution=capturing_moves,
    helpers=[liberties],
    answer=answers.POINTS,
    cases=lambda: [(position, color) for position in cases.positions() for color in PLAYERS],
    mistakes=[_looks_at_its_own, _gives_the_stones],
    hints=[
        "Go through `go.groups(position, go.opponent(color))`.",
        "If a group has exactly one liberty, that point captures it.",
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


CAPTURED = Write(
    id="09-captured-by",
    title="Look only beside the move",
    solution=captured_by,
    helpers=[liberties],
    answer=answers.POINTS,
    cases=each_move,
    mistakes=[
        _stops_at_one_group,
        _takes_only_neighbors,
        _takes_friends,
        _forgets_the_stone,
        _takes_every_enemy,
    ],
    without=["groups", "surrounded", "play"],
    hints=[
        "Loop over `position.graph[point]`, and skip whatever is not an enemy stone.",
        "For each one, take `go.group_at(position, other)`. It is doomed if its only liberty is "
        "`point`.",
    ],
    why="At most four groups are looked at, however full the board is.",
    examples=[
        (TWO_IN_ATARI, (0, 2), BLACK, {(0, 0), (0, 1), (0, 3)}),
        (TWO_IN_ATARI, (0, 2), WHITE, set()),
        (as_position("O../..."), (0, 1), BLACK, set()),
        (as_position("O.X/XXX"), (0, 1), WHITE, {(0, 2), (1, 0), (1, 1), (1, 2)}),
        (as_position("X.O/OO."), (0, 1), BLACK, set()),  # its own stone is not captured
    ],
)

ELL = Position.from_diagram("...../.X.../.XX../...../.....")

BENT = Prediction(
    id="09-bent",
    question="Three stones in a straight row, in the middle of an empty board, have eight "
    "liberties. How many do they have if they are bent into an L?",
    answer=lambda: len(go.liberties(ELL, "B3")),
    reason="The point inside the bend touches two of the stones, but it is still only one liberty. "
    "A set never holds a point twice, so it gets this right for us.",
    picture=lambda: draw.position(ELL, marks=go.liberties(ELL, "B3")),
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
    CAPTURING,
    CAPTURED,
]
PREDICTIONS = [BENT, SNAPBACK]
