"""The exercises of lesson 10, Ko and undo."""

import random
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from gridlib import draw, go
from gridlib.exercises import answers, cases
from gridlib.exercises.examples import as_position
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.exercises.moves import move_exercise
from gridlib.go import BLACK, WHITE, Point, Position

Played = tuple[Position, set[Point]]  # the position after a move, and the captured stones


def surrounded(position: Position, color: int) -> set[Point]:
    groups = go.groups(position, color)
    return {stone for group in groups if not go.liberties(position, group) for stone in group}


def play(position: Position, point: Point, color: int) -> Played:
    """The lesson's `play`, with the same messages, so that a learner's errors can be recognised."""
    if position[point] != go.EMPTY:
        raise go.IllegalMove("That point is taken.")
    placed = position.with_stones({point: color})
    captured = surrounded(placed, go.opponent(color))
    after = placed.with_stones(dict.fromkeys(captured, go.EMPTY))
    if surrounded(after, color):
        raise go.IllegalMove("That would be suicide.")
    return after, captured


def is_legal(position: Position, point: Point, color: int) -> bool:
    return cases.is_reachable(position) and go.Game.from_position(position, color).is_legal(point)


def is_a_turn(before: Position, after: Position, color: int) -> bool:
    """Whether this player could get from one position to the other, by a pass or a move."""
    moves = go.Game.from_position(before, color).legal_moves()
    return after == before or any(play(before, point, color)[0] == after for point in moves)


def next_players(history: list[Position]) -> set[int]:
    """Whose turn it could be. Nobody's, if no game without a ko rule could have this history."""
    players = {BLACK, WHITE} if cases.is_reachable(history[0]) else set()
    for before, after in pairwise(history):
        players = {go.opponent(color) for color in players if is_a_turn(before, after, color)}
    return players


def is_a_history(history: list[Position]) -> bool:
    return bool(next_players(history))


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
        "Which three white groups are in atari? Imagine capturing each. Could White then "
        "capture your new stone?",
        "In a ko, one stone is captured, and the stone that captures is alone and in atari.",
        "Look at the white stone on F3, and at what stands above and below its last liberty.",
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
        ("XX./X../...", "Stones of one colour share their liberties, and these have some."),
    ],
    hints=[
        "One stone with no liberty is enough. How many enemy stones does it take to surround one?",
        "That depends on where it stands. A stone in the middle has four neighbours, and one on "
        "the side has three.",
        "Put a white stone in a corner, and a black stone on each of its two neighbours.",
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
    """The boards in the list are all one array underneath, so every later stone shows on every
    board."""
    boards = []
    board = board.copy()
    for point in points:
        board[point] = go.BLACK
        boards.append(board)
    return boards


def _forgets_earlier_stones(board: np.ndarray, points: list[Point]) -> list[np.ndarray]:
    """Each board has only the newest stone. Does every turn start again from the first board?"""
    return [record(board, [point])[0] for point in points]


def _copies_too_soon(board: np.ndarray, points: list[Point]) -> list[np.ndarray]:
    """Each board is one stone behind. Is it kept before its stone has been placed?"""
    return [board, *record(board, points)][:-1]


def _read_boards(value: Any) -> list[list[list[int]]]:
    boards = answers.items(value)
    if any(map(callable, boards)):
        raise ValueError("it holds methods. A method such as `copy` needs brackets to call it")
    return [list(map(list, answers.GRID.read(board))) for board in boards]


def _copies_too_late(board: np.ndarray, points: list[Point]) -> list[np.ndarray]:
    """Each board but the last has the next stone on it too. Is that stone put on an array that is
    already in the list?"""
    boards = record(board, points)
    return boards[1:] + boards[-1:]


def _starts_afresh_each_time(board: np.ndarray, points: list[Point]) -> list[np.ndarray]:
    boards = [board.copy() for _ in points]
    for number, point in enumerate(points):
        for later in boards[number:]:
            later[point] = go.BLACK
    return boards


def _first_wrong_board(yours: list[Any], board: np.ndarray, points: list[Point]) -> str:
    if len(yours) != len(points):
        return f"There should be one board for each point, so {len(points)}, not {len(yours)}."
    right = record(board, points)
    index = next(i for i, one in enumerate(right) if one.tolist() != yours[i])
    if np.shape(yours[index]) != board.shape:
        return f"Item {index} of your list does not have the shape of `board`."
    row, col = np.argwhere(right[index] != yours[index])[0].tolist()
    wanted = ["be empty", "have a black stone", "have a white stone"][right[index][row, col]]
    return f"On item {index} of your list, `{(row, col)}` should {wanted}."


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
    mistakes=[_one_board, _forgets_earlier_stones, _copies_too_soon, _copies_too_late],
    also_right=[_starts_afresh_each_time],
    allows=lambda board, points: all(board[point] == go.EMPTY for point in points),
    difference=_first_wrong_board,
    hints=[
        "How many arrays does this function ever make? How many boards should it return?",
        "`append` does not copy. It puts the very same array into the list again, so each turn "
        "needs an array of its own.",
        "Move `board = board.copy()` inside the loop, as its first line.",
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
    """You end the game after one pass. Two equal positions in a row are only one pass."""
    return len(history) >= 2 and history[-1] == history[-2]


def _one_pass_later_on(history: list[Position]) -> bool:
    """That ends the game after one pass. How many equal positions do two passes leave?"""
    return len(history) >= 3 and history[-1] == history[-2]


def _looks_too_far_back(history: list[Position]) -> bool:
    """You look further back than a short history goes. Can such a game be over?"""
    return history[-1] == history[-2] == history[-3]


def _skips_the_middle(history: list[Position]) -> bool:
    """You take a ko for two passes. Taking a ko back also repeats `history[-3]`, but with another
    position in between."""
    return len(history) >= 3 and history[-1] == history[-3]


def _is_never_over(history: list[Position]) -> bool:
    """You never find that a game is over. Are you looking for `"pass"`, or comparing with `is`? A
    history holds only positions, and `==` tells whether two are equal."""
    return False


def _history(rows: str) -> list[go.Position]:
    return [as_position(row) for row in rows.split()]


def _counts_the_passes(history: list[Position]) -> bool:
    passes = 0
    for before, after in pairwise(history):
        passes = passes + 1 if before == after else 0
    return passes >= 2


def _describe_last_turns(yours: bool, history: list[Position]) -> str:
    if not yours:
        return "The last two turns here were both passes, but you say that the game goes on."
    if len(history) < 3:
        return "You say that this game is over, but it has not even had two turns."
    if history[-1] != history[-2]:
        return "You say that this game is over, but its last turn put down a stone."
    return "You say that this game is over, but the turn before the last pass put down a stone."


IS_OVER = Write(
    id="10-is-over",
    title="Is the game over?",
    solution=is_over,
    answer=answers.TRUTH,
    cases=lambda: [
        (_history(rows),)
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
            "X. .O X. X.",
            "... ... ... .X. .X.",
        ]
    ],
    mistakes=[
        _one_pass,
        _one_pass_later_on,
        _looks_too_far_back,
        _skips_the_middle,
        _is_never_over,
    ],
    also_right=[_counts_the_passes],
    allows=is_a_history,
    difference=_describe_last_turns,
    hints=[
        "After one pass, the last two positions are equal. How many are equal after two passes?",
        "You need to compare the last three positions. A history that does not have three "
        "cannot be over, so deal with that first.",
        "If `len(history) < 3`, return `False`. Otherwise return `history[-1] == history[-2] "
        "and history[-2] == history[-3]`.",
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
    """A pass is being counted as a repeat. How can you tell that a position came from a pass?"""
    return next((i for i, position in enumerate(history) if position in history[:i]), None)


def _only_simple_ko(history: list[Position]) -> int | None:
    """That finds a ko, but not a longer circle. A repeat may be of any earlier position."""
    turns = range(2, len(history))
    return next((i for i in turns if history[i - 2] == history[i] != history[i - 1]), None)


def _the_earlier_one(history: list[Position]) -> int | None:
    """That is where the position first stood, and the task is the index at which it comes back."""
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
    written = ["X. .O X.", "X. X. .O", "X. X. .O X.", "X. .O X. .O", "X."]
    found = [(_history(rows),) for rows in written]
    for seed in range(40):
        game, chance = go.Game((1, 2 + seed % 3)), random.Random(seed)
        for _ in range(2 + seed // 4):
            move = chance.choice([*sorted(game.position.stones(go.EMPTY)), go.PASS])
            try:
                if move != go.PASS:
                    play(game.position, move, game.to_play)
            except go.IllegalMove:
                move = go.PASS
            game.play(move, strict=False)
        found.append((game.positions,))
    return found


def _searches_the_list(history: list[Position]) -> int | None:
    stones = [i for i in range(1, len(history)) if history[i] != history[i - 1]]
    return min((i for i in stones if history.index(history[i]) < i), default=None)


def _describe_index(yours: float | None, history: list[Position]) -> str:
    right = first_repeat(history)
    if right is not None and (yours is None or right < yours < len(history)):
        earlier = history.index(history[right])
        return f"You miss that the position at index {earlier} comes back at index {right}."
    if isinstance(yours, bool) or yours not in range(len(history)):
        return f"`{yours}` is not an index of this history. Give an index from 0 up, or `None`."
    index = int(yours or 0)
    if history[index] not in history[:index]:
        return f"You give {index}, but the position at that index has not been seen before."
    return f"You give {index}, but the position at that index comes from a pass."


FIRST_REPEAT = Write(
    id="10-first-repeat",
    title="Find the first repeat",
    solution=first_repeat,
    answer=answers.or_none(answers.NUMBER),
    cases=_histories,
    mistakes=[_passes_repeat, _only_simple_ko, _the_earlier_one, _wraps_round],
    also_right=[_searches_the_list],
    allows=is_a_history,
    difference=_describe_index,
    hints=[
        "As you go along the history, what must you remember? And how does a pass show in it?",
        "Keep a set of the positions that you have seen. A position is a repeat if it is in "
        "that set, unless it equals the one just before it.",
        "Loop with `enumerate`. Return `index` if `position in seen and position != "
        "history[index - 1]`, and otherwise add the position to `seen`. Return `None` after the "
        "loop.",
    ],
    why="This is the move that positional superko would have refused.",
    examples=[
        (_history("X. .O X."), 2),
        (_history("X. X. .O"), None),
        (_history("X. X. .O X."), 3),
    ],
)


def ko_points(position: Position, point: Point, color: int) -> set[Point]:
    after, captured = play(position, point, color)
    forbidden = set()
    for stone in captured:
        try:
            reply, _ = play(after, stone, go.opponent(color))
            if reply == position:
                forbidden.add(stone)
        except go.IllegalMove:
            pass  # suicide, which is no ko
    return forbidden


def _any_capture(position: Position, point: Point, color: int) -> set[Point]:
    """Not every capture is a ko. Could the opponent really bring the old position back?"""
    return play(position, point, color)[1]


def _any_single_capture(position: Position, point: Point, color: int) -> set[Point]:
    """Taking one stone is not always a ko. Would the opponent's reply really bring the old position
    back?"""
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
    """The opponent's reply is suicide here, so `play` refuses it, and that error ends your
    function. Suicide is no ko."""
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


def _never_finds_a_ko(position: Position, point: Point, color: int) -> set[Point]:
    """You never find a ko. Who makes your reply, on which position, and what is the result compared
    with?"""
    return set()


def _counts_stones_and_liberties(position: Position, point: Point, color: int) -> set[Point]:
    after, captured = play(position, point, color)
    group = go.group_at(after, point)
    is_ko = len(captured) == len(group) == len(go.liberties(after, group)) == 1
    return captured if is_ko else set()


def _first_wrong_point(
    yours: frozenset[Point], position: Position, point: Point, color: int
) -> str:
    after, captured = play(position, point, color)
    reply = f"{go.COLOR_NAMES[go.opponent(color)]}'s reply"
    right = ko_points(position, point, color)
    if missing := right - yours:
        return f"{reply} at `{min(missing)}` would bring `position` back, but you leave it out."
    extra = min(yours - right, key=str)
    if extra not in captured:
        return f"You forbid `{extra}`, but the move captures no stone there."
    if not is_legal(after, extra, go.opponent(color)):
        return f"You forbid `{extra}`, but {reply} there would be suicide, which is no ko."
    return f"You forbid `{extra}`, but {reply} there would make a new position."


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
        _never_finds_a_ko,
    ],
    also_right=[_counts_stones_and_liberties],
    allows=is_legal,
    without=[go.Game],
    difference=_first_wrong_point,
    hints=[
        "There are three positions here: before the move, after it, and after the reply. Which "
        "two are equal in a ko? Who makes the reply?",
        "Call `play` once for the move. Then, for each captured stone, call it again inside a "
        "`try`, on the new position. Remember that `play` returns two things.",
        "Under `try`, write `reply, _ = play(after, stone, go.opponent(color))`, and add "
        "`stone` to your set if `reply == position`. Under `except go.IllegalMove`, write "
        "`pass`.",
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


def superko_play(history: list[Position], point: Point, color: int) -> Played:
    after, captured = play(history[-1], point, color)
    if after in history:
        raise go.IllegalMove("That would repeat an earlier position.")
    return after, captured


def _never_refuses(history: list[Position], point: Point, color: int) -> Played:
    """No move is ever refused for bringing a position back. What do you look for in `history`?"""
    return play(history[-1], point, color)


def _looks_back_once(history: list[Position], point: Point, color: int) -> Played:
    """That is the simple ko rule. Superko looks at the whole history, not only `history[-2]`."""
    return superko_play(history[-2:], point, color)


def _tests_the_old_position(history: list[Position], point: Point, color: int) -> Played:
    """Every move is refused. Are you looking for the position before the move? That one is always
    in the history."""
    raise go.IllegalMove("That would repeat an earlier position.")


def _returns_the_error(history: list[Position], point: Point, color: int) -> Any:
    """The error is being returned, like an ordinary value. That does not refuse the move: an error
    has to be raised."""
    try:
        return superko_play(history, point, color)
    except go.IllegalMove as error:
        return error


def _works_out_the_color(history: list[Position], point: Point, color: int) -> Played:
    """The stone is not the one that `color` asks for. The length of a history tells whose turn it
    is only if Black began, and here White did."""
    return superko_play(history, point, BLACK if len(history) % 2 == 1 else WHITE)


def _compares_arrays(history: list[Position], point: Point, color: int) -> Played:
    played = play(history[-1], point, color)
    if any(np.array_equal(played[0].array(), earlier.array()) for earlier in history):
        raise go.IllegalMove("We have been here before.")
    return played


REFUSED = answers.Refusal(go.IllegalMove, "raise go.IllegalMove")
RETURNED = answers.Refusal(go.IllegalMove, "return go.IllegalMove")


def _played_or_refused(function: Callable[..., Any], *case: Any) -> Any:
    result = REFUSED.or_result(function, *case)
    return RETURNED if isinstance(result, go.IllegalMove) else result


def _read_played(value: Any) -> Any:
    if isinstance(value, answers.Refusal):
        return value
    if isinstance(value, Position):
        raise ValueError("return the captured stones too, after a comma")
    both = answers.items(value)
    if both and all(isinstance(item, Position) for item in both):
        raise ValueError("that is a history, as `move` would give")
    if len(both) != 2:
        raise TypeError
    position = answers.POSITION.read(both[0])
    return position, frozenset(map(position.point, answers.POINTS.read(both[1])))


def _last_moves() -> list[tuple[list[Position], Point, int]]:
    """Each line of play as its history, and the move that ends it. Then the same for White."""
    lines = [
        (".../...", "B1"),
        (".../...", "B1 A2"),
        ("O.O./XO../....", "B3"),
        ("O.O./XO../....", "B3 A3"),
        ("O.O../XO.../.....", "B3 E1 D1 A3"),
        ("..X./OOX./XX..", "A3 B3 A3"),
        (".X.X./OOX../.....", "A3 C3 B3"),
        (".X.X./OOX../.....", "E1 pass A3 C3 B3"),
        ("../..", "B2 A1 B1 A2 B2 B1 B2"),  # a circle of six moves
    ]
    found = []
    for first, stones in (BLACK, "XO"), (WHITE, "OX"):
        for diagram, line in lines:
            start = as_position(diagram.translate(str.maketrans("XO", stones)))
            game = go.Game.from_position(start, first)
            *earlier, last = line.split()
            for move in earlier:
                game.play(move)
            found.append((game.positions, game.position.point(last), game.to_play))
    return found


def _is_the_next_move(history: list[Position], point: Point, color: int) -> bool:
    return color in next_players(history) and is_legal(history[-1], point, color)


def _describe_ruling(yours: Any, history: list[Position], point: Point, color: int) -> str:
    after, _ = play(history[-1], point, color)
    if after in history:
        return f"This move brings back `history[{history.index(after)}]`, but you allow it."
    if isinstance(yours, answers.Refusal):
        return "This move makes a position that is nowhere in `history`, but you refuse it."
    if yours[0] == after:
        return "Your position is right, but those are not the stones that the move captures."
    if yours[0] == history[-1]:
        return "You return the position from before the move."
    player = go.COLOR_NAMES[color]
    return f"Your position is not what comes of {player} playing `{point}` on the last position."


SUPERKO = Write(
    id="10-superko",
    title="Referee a game",
    solution=superko_play,
    answer=answers.Answer("a position and the captured stones, as from `play`", _read_played),
    run=_played_or_refused,
    cases=_last_moves,
    mistakes=[
        _never_refuses,
        _looks_back_once,
        _tests_the_old_position,
        _returns_the_error,
        _works_out_the_color,
    ],
    also_right=[_compares_arrays],
    allows=_is_the_next_move,
    without=[go.Game],
    difference=_describe_ruling,
    hints=[
        "Which position is the stone played on? And which position must not be in the history?",
        "Let `play` work out the move. Then use `in`, which works on a list, to decide whether "
        "to refuse it or to hand on both results.",
        "Begin with `after, captured = play(history[-1], point, color)`. Then, `if after in "
        'history:`, write `raise go.IllegalMove("your message")`.',
    ],
    why="One test covers kos and longer circles alike. Try it on the board below.",
    examples=[
        (_history("X.."), (0, 1), WHITE, (".O.", {(0, 0)})),
        (_history("... X.."), (0, 1), WHITE, (".O.", {(0, 0)})),
        (_history("X. .O"), (0, 0), BLACK, REFUSED),
        (_history(".X.X/OOX./.... XX.X/OOX./.... ..OX/OOX./...."), (0, 1), BLACK, REFUSED),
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
