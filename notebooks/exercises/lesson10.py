"""The exercises of lesson 10, Ko and undo."""

import random
from collections.abc import Callable
from enum import Enum
from typing import Any

import numpy as np

from gridlib import draw, go
from gridlib.exercises import answers
from gridlib.exercises.examples import as_position
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.exercises.moves import move_exercise
from gridlib.go import BLACK, WHITE, Point, Position


def play(position: Position, point: Point, color: int) -> tuple[Position, set[Point]]:
    """What the lesson's `play` does."""
    game = go.Game.from_position(position, color)
    captured = game.play(point)
    return game.position, captured


def start_a_ko() -> str:
    ko_move = "G3"
    return ko_move


START_A_KO = move_exercise(
    id="10-start-a-ko",
    title="Start a ko",
    solution=start_a_ko,
    diagram=".O.X.../.XOOX../..XX.../.....XO/..X.XO./.XOX.XO/.......",
    fault=lambda game: None if game.ko else "That captures nothing. Look for stones in atari.",
    mistakes=[
        ("C1", "That captures one stone, but yours has three liberties, so White cannot take it."),
        ("C7", "That captures two stones. One white move cannot put both of them back."),
    ],
    hints=[
        "Find the three white groups in atari, and imagine each capture.",
        "In a ko, one stone is captured, and the stone that captures is alone and in atari.",
    ],
    why="One stone captured, by a lone stone that is left with one liberty: that is every ko.",
    examples=["G3"],
)


def impossible_position() -> Position:
    impossible = go.Position.from_diagram("""
        O X .
        X . .
        . . .
    """)
    return impossible


LEGAL = "Every group here has a liberty, so this position is legal."
TOO_MANY = "That is not legal, but fewer stones will do. Where has a stone the fewest neighbours?"


def _why_not_impossible(position: Position) -> str | None:
    if position.shape != (3, 3):
        return "Keep the board at three rows of three."
    groups = go.groups(position, go.BLACK) + go.groups(position, go.WHITE)
    if all(go.liberties(position, group) for group in groups):
        return LEGAL
    return TOO_MANY if len(position.stones(go.EMPTY)) < 6 else None


IMPOSSIBLE = Build(
    id="10-impossible",
    title="Build an impossible position",
    solution=impossible_position,
    starter=".../.../...",
    answer=answers.POSITION,
    fault=_why_not_impossible,
    picture=draw.position,
    mistakes=[
        (".X./XOX/.X.", TOO_MANY),
        ("XX./X../...", "Stones of one colour share their liberties. Surround with the other."),
    ],
    hints=[
        "One stone with no liberty is enough.",
        "A stone in the middle has four neighbours, and one on the side has three.",
    ],
    why="No game can reach this: the second stone beside the corner would have captured it.",
    examples=[".../..O/.OX"],
)


def record(board: np.ndarray, points: list[Point]) -> list[np.ndarray]:
    boards = []
    for point in points:
        board = board.copy()
        board[point] = go.BLACK
        boards.append(board)
    return boards


def _one_board(board: np.ndarray, points: list[Point]) -> list[np.ndarray]:
    """The list holds one array several times. Each turn needs a copy of its own."""
    boards = []
    board = board.copy()
    for point in points:
        board[point] = go.BLACK
        boards.append(board)
    return boards


def _forgets_earlier_stones(board: np.ndarray, points: list[Point]) -> list[np.ndarray]:
    """Each board has only the newest stone. Copy the latest board, and not the first."""
    return [record(board, [point])[0] for point in points]


def _copies_too_soon(board: np.ndarray, points: list[Point]) -> list[np.ndarray]:
    """Each board is one stone behind. Keep it after the stone is placed, and not before."""
    return [board, *record(board, points)][:-1]


def _read_boards(boards: Any) -> list[list[list[int]]]:
    return [list(map(list, answers.GRID.read(board))) for board in answers.items(boards)]


HISTORY_BUG = Write(
    id="10-history-bug",
    title="Find the bug in the history",
    solution=record,
    go_arrays=True,
    starter=_one_board,
    answer=answers.Answer("a list of arrays", _read_boards),
    cases=lambda: [
        (np.array(rows), points)
        for rows, points in [
            ([[0, 0], [0, 0]], [(0, 0), (0, 1)]),
            ([[0, 2], [0, 0]], [(1, 1), (0, 0), (1, 0)]),
            ([[0, 0, 0]], []),
            ([[0, 0, 0], [2, 0, 1]], [(0, 2)]),
        ]
    ],
    mistakes=[_one_board, _forgets_earlier_stones, _copies_too_soon],
    hints=[
        "`append` does not copy. How many arrays does this function ever make?",
        "Make a new copy on each pass through the loop.",
    ],
    why="With immutable positions, this bug cannot be written.",
    examples=[
        (np.array([[0, 2, 0]]), [(0, 2), (0, 0)], [[[0, 2, 1]], [[1, 2, 1]]]),
        (np.array([[0]]), [], []),
    ],
)


def is_over(history: list[Position]) -> bool:
    if len(history) < 3:
        return False
    return history[-1] == history[-2] and history[-2] == history[-3]


def _one_pass(history: list[Position]) -> bool:
    """Two equal positions are only one pass. Two passes leave three equal positions."""
    return len(history) >= 2 and history[-1] == history[-2]


def _one_pass_later_on(history: list[Position]) -> bool:
    """That ends the game after one pass. Compare `history[-3]` with the other two as well."""
    return len(history) >= 3 and history[-1] == history[-2]


def _looks_too_far_back(history: list[Position]) -> bool:
    """A short history has no `history[-3]`. Test its length first."""
    return history[-1] == history[-2] == history[-3]


def _skips_the_middle(history: list[Position]) -> bool:
    """Taking a ko back also repeats `history[-3]`. All three positions must be equal."""
    return len(history) >= 3 and history[-1] == history[-3]


def _history(rows: str) -> list[go.Position]:
    return [as_position(row) for row in rows.split()]


IS_OVER = Write(
    id="10-is-over",
    title="Is the game over?",
    solution=is_over,
    answer=answers.TRUTH,
    cases=lambda: [
        ([Position.from_diagram(row) for row in rows.split()],)
        for rows in [
            "... ... ...",
            "... .X. .X.",
            "...",
            "... ...",
            "... .X.",
            "... ... .O.",
            "X. .O X.",
            "... .X. .X. .X.",
            "... X.. X.. XX. XX.",
            "... X.. X.O X.O X.O",
            "... ... ... .X.",
        ]
    ],
    mistakes=[_one_pass, _one_pass_later_on, _looks_too_far_back, _skips_the_middle],
    hints=[
        "After one pass, the last two positions are equal. How many are equal after two passes?",
        "Return `False` if there are fewer than three. Otherwise compare the last three with `==`.",
    ],
    why="There is no need to count passes, because the history already shows them.",
    examples=[
        (_history("..."), False),
        (_history("... ..."), False),
        (_history("... ... ..."), True),
        (_history("... X.. X.."), False),
        (_history("... ... O.."), False),
        (_history("X. .O X."), False),
        (_history("... X.. X.. X.."), True),
        (_history("... X.. X.. X.O X.O X.O"), True),
    ],
)


def first_repeat(history: list[Position]) -> int | None:
    seen = set()
    for index, position in enumerate(history):
        if position in seen and position != history[index - 1]:
            return index
        seen.add(position)
    return None


def _passes_repeat(history: list[Position]) -> int | None:
    """A pass is being counted. Skip a position that equals the one just before it."""
    return next((i for i, position in enumerate(history) if position in history[:i]), None)


def _only_simple_ko(history: list[Position]) -> int | None:
    """That finds a ko, but not a longer circle. Compare with all the earlier positions."""
    turns = range(2, len(history))
    return next((i for i in turns if history[i - 2] == history[i] != history[i - 1]), None)


def _the_earlier_one(history: list[Position]) -> int | None:
    """That is where the position first stood. Return the index at which it comes back."""
    index = first_repeat(history)
    return None if index is None else history.index(history[index])


def _wraps_round(history: list[Position]) -> int | None:
    """The first position is being missed. At index 0, `index - 1` is -1: the last position."""
    seen = set()
    for index, position in enumerate(history):
        if position == history[index - 1]:
            continue
        if position in seen:
            return index
        seen.add(position)
    return None


def _histories() -> list[tuple[list[Position]]]:
    """Games on tiny boards with no ko rule, where positions soon come back."""
    written = ["X. .O X.", "X. X. .O", "X. X. .O X.", "X. .O X. .O"]
    found = [([Position.from_diagram(row) for row in rows.split()],) for rows in written]
    for seed in range(40):
        game, chance = go.Game((1, 2 + seed % 3)), random.Random(seed)
        for _ in range(2 + seed // 4):
            move = chance.choice([*sorted(game.position.stones(go.EMPTY)), go.PASS])
            try:
                play(game.position, move, game.to_play)
            except go.IllegalMove:
                move = go.PASS
            game.play(move, strict=False)
        found.append((game.positions,))
    return found


FIRST_REPEAT = Write(
    id="10-first-repeat",
    title="Find the first repeat",
    solution=first_repeat,
    answer=answers.or_none(answers.NUMBER),
    cases=_histories,
    mistakes=[_passes_repeat, _only_simple_ko, _the_earlier_one, _wraps_round],
    hints=[
        "Go through the indexes in order, and keep a set of the positions that you have seen.",
        "After a pass, `history[index] == history[index - 1]`.",
    ],
    why="This is the move that positional superko would have refused.",
    examples=[
        (_history("X. .O X."), 2),
        (_history("X. X. .O"), None),
        (_history("... X.. X.O .XO .XO X.."), 5),
    ],
)


def ko_points(position: Position, point: Point, color: int) -> set[Point]:
    after, captured = play(position, point, color)
    group = go.group_at(after, point)
    if len(captured) == len(group) == len(go.liberties(after, group)) == 1:
        return captured
    return set()


def _any_capture(position: Position, point: Point, color: int) -> set[Point]:
    """Not every capture is a ko. Could the opponent really bring the old position back?"""
    return play(position, point, color)[1]


def _any_single_capture(position: Position, point: Point, color: int) -> set[Point]:
    """Taking one stone is not enough. The stone that took it must be alone, and in atari."""
    captured = play(position, point, color)[1]
    return captured if len(captured) == 1 else set()


def _forbids_snapback(position: Position, point: Point, color: int) -> set[Point]:
    """That forbids a snapback. If the recapture takes several stones, the position is new."""
    after, captured = play(position, point, color)
    return captured if len(captured) == len(go.liberties(after, point)) == 1 else set()


def _the_move_itself(position: Position, point: Point, color: int) -> set[Point]:
    """That is the move itself. The forbidden point is where the captured stone stood."""
    return {point} if ko_points(position, point, color) else set()


def _lets_the_error_out(position: Position, point: Point, color: int) -> set[Point]:
    """Playing back on a captured point may be suicide, which is no ko. Catch `go.IllegalMove`."""
    after, captured = play(position, point, color)
    return {p for p in captured if play(after, p, go.opponent(color))[0] == position}


def _every_move() -> list[tuple[Position, Point, int]]:
    diagrams = ["O.O./XO../....", "OX./.../...", "X.X./OOX./XX..", "OO.O/XXO./...."]
    diagrams += [".XO./XO.O/.XO.", "O.OX/XOX./....", ".OX./OX.X/.OX."]
    diagrams += ["OO.XO/XXOO./.....", "OO.X./XXOO./....."]  # two stones take two
    return [
        (position, point, color)
        for position in map(Position.from_diagram, diagrams)
        for color in (go.BLACK, go.WHITE)
        for point in go.Game.from_position(position, color).legal_moves()
    ]


KO_POINTS = Write(
    id="10-ko-points",
    title="Mark the forbidden point",
    solution=ko_points,
    answer=answers.POINTS,
    cases=_every_move,
    mistakes=[
        _any_capture,
        _any_single_capture,
        _forbids_snapback,
        _the_move_itself,
        _lets_the_error_out,
    ],
    hints=[
        "Start with `after, captured = play(position, point, color)`.",
        "One way: let the opponent `play` on each captured point, and compare with `position`. "
        "That move may be suicide, so catch `go.IllegalMove`.",
        "Another way: count the captured stones, the new stone's group, and its liberties.",
    ],
    why="Fast programs keep only this one point, where we kept a whole history.",
    examples=[
        (as_position("O.O./XO../...."), (0, 1), BLACK, {(0, 0)}),
        (as_position("X.X./OX../...."), (0, 1), WHITE, {(0, 0)}),
        (as_position("OX./.../..."), (1, 0), BLACK, set()),  # the new stone has three liberties
        (as_position("X.X./OOX./XX.."), (0, 1), WHITE, set()),  # a snapback
        (as_position("OO.O/XXO./...."), (0, 2), BLACK, set()),  # two stones
        (as_position(".O./..."), (0, 0), BLACK, set()),  # no capture
    ],
)

Played = tuple[Position, set[Point]]


def superko_play(history: list[Position], point: Point, color: int) -> Played:
    after, captured = play(history[-1], point, color)
    if after in history:
        raise go.IllegalMove("That would repeat an earlier position.")
    return after, captured


def _never_refuses(history: list[Position], point: Point, color: int) -> Played:
    """A repeat is being allowed. If the new position is in `history`, `raise` the error."""
    return play(history[-1], point, color)


def _looks_back_once(history: list[Position], point: Point, color: int) -> Played:
    """That is the simple ko rule. Superko looks at the whole history, not only `history[-2]`."""
    return superko_play(history[-2:], point, color)


def _tests_the_old_position(history: list[Position], point: Point, color: int) -> Played:
    """Every move is refused. Look for the position after the move, and not the one before it."""
    raise go.IllegalMove("That would repeat an earlier position.")


def _returns_the_error(history: list[Position], point: Point, color: int) -> Any:
    """The error is being returned, like an ordinary value. Write `raise` in place of `return`."""
    try:
        return superko_play(history, point, color)
    except go.IllegalMove as error:
        return error


class _Refusal(Enum):
    """Stands for the error in a result, where no returned value can be mistaken for it."""

    RAISED = "raise go.IllegalMove"

    def __repr__(self) -> str:
        return self.value


def _played_or_refused(function: Callable[..., Any], *case: Any) -> Any:
    try:
        return function(*case)
    except go.IllegalMove:
        return _Refusal.RAISED


def _read_played(value: Any) -> Any:
    if value is _Refusal.RAISED:
        return value
    if len(both := answers.items(value)) != 2:
        raise TypeError
    position = answers.POSITION.read(both[0])
    return position, frozenset(map(position.point, answers.POINTS.read(both[1])))


def _last_moves() -> list[tuple[list[Position], Point, int]]:
    """Each line of play as its history, and the move that ends it."""
    found = []
    for diagram, line in [
        (".../...", "B1"),
        (".../...", "B1 A2"),
        ("O.O./XO../....", "B3"),
        ("O.O./XO../....", "B3 A3"),
        ("O.O../XO.../.....", "B3 E1 D1 A3"),
        ("..X./OOX./XX..", "A3 B3 A3"),
        (".X.X./OOX../.....", "A3 C3 B3"),
        (".X.X./OOX../.....", "E1 pass A3 C3 B3"),
    ]:
        game = go.Game.from_position(Position.from_diagram(diagram))
        *earlier, last = line.split()
        for move in earlier:
            game.play(move)
        found.append((list(game.positions), game.position.point(last), game.to_play))
    return found


SUPERKO = Write(
    id="10-superko",
    title="Referee a game",
    solution=superko_play,
    answer=answers.Answer("a position and the captured stones, as from `play`", _read_played),
    run=_played_or_refused,
    cases=_last_moves,
    mistakes=[_never_refuses, _looks_back_once, _tests_the_old_position, _returns_the_error],
    hints=[
        "Start with `after, captured = play(history[-1], point, color)`.",
        "`after in history` asks whether the list holds that position.",
        'To refuse, write `raise go.IllegalMove("your message")`. Otherwise return both values.',
    ],
    why="One test covers kos and longer circles alike. Try it on the board below.",
    examples=[
        (_history("X.."), (0, 1), WHITE, (".O.", {(0, 0)})),
        (_history("... X.."), (0, 1), WHITE, (".O.", {(0, 0)})),
        (_history("X. .O"), (0, 0), BLACK, _Refusal.RAISED),
        (_history(".X.X/OOX./.... XX.X/OOX./.... ..OX/OOX./...."), (0, 1), BLACK, _Refusal.RAISED),
    ],
)


def _snapback() -> go.Game:
    game = go.Game.from_position(Position.from_diagram("..X../OOX../XX.../...../....."))
    for point in ["A5", "B5", "A5"]:
        game.play(point)
    return game


PLAY_AGAIN = Prediction(
    id="10-play-again",
    question="Black now tries A5 again, straight away. How many stones does that capture? "
    "Say 0 if you think that the ko rule refuses the move.",
    answer=lambda: _snapback().prisoners[go.BLACK],
    reason="White's capture joined B5 to two other stones, and left all three in atari. Taking "
    "them makes a new position, so the ko rule allows it. This trap is called a snapback.",
    picture=lambda: draw.position(_snapback().position, last="A5", title="Black captures three"),
    expected=3,
)

LEGAL_POSITIONS = 2.08168e170  # on 19 by 19, as counted by John Tromp

LEGAL_BOARDS = Prediction(
    id="10-legal-boards",
    question="Out of 1,000 random 19×19 boards, about how many are legal?",
    answer=lambda: round(1000 * LEGAL_POSITIONS / 3**361),
    within=8,
    reason="That is the average, and your own sample may be a few more or less. Even so small a "
    "share of `3 ** 361` is a number with 171 digits, which John Tromp worked out exactly in "
    "2016. So every game must end, but do not wait for the positions to run out.",
    expected=12,
)

EXERCISES = [START_A_KO, HISTORY_BUG, IS_OVER, FIRST_REPEAT, IMPOSSIBLE, KO_POINTS, SUPERKO]
PREDICTIONS = [PLAY_AGAIN, LEGAL_BOARDS]
