"""The exercises of lesson 12, Reading ahead."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import networkx as nx

from gridlib import draw, go
from gridlib.exercises import answers, cases
from gridlib.exercises.examples import as_game
from gridlib.exercises.kinds import Prediction, Write
from gridlib.exercises.moves import move_exercise
from gridlib.go import WHITE, Game, Point, Position

# These three do what the lesson's functions of the same names do.


def imagine(game: Game, moves: Iterable[Point]) -> list[Game]:
    futures = [(game.copy(), move) for move in sorted(moves, key=str) if game.is_legal(move)]
    for future, move in futures:
        future.play(move)
    return [future for future, _ in futures]


def escapes(game: Game, stone: Point) -> bool:
    on_board = game.position[stone] != go.EMPTY
    return on_board and go.ladder(game.position, stone, game.to_play) is None


def regions(position: Position, color: int) -> list[set[Point]]:
    others = set(position.graph) - position.stones(color)
    return list(nx.connected_components(position.graph.subgraph(others)))


def count_lines(game: Game, moves: int) -> int:
    if moves == 0:
        return 1
    total = 0
    for future in imagine(game, game.legal_moves()):
        total += count_lines(future, moves - 1)
    return total


def _with_the_bug() -> Callable[[Game, int], int]:
    """The notebook's function. It calls itself, so it needs the notebook's name as well."""

    def count_lines(game: Game, moves: int) -> int:
        """Every call gives 0. When no moves are left, one whole line has just been played."""
        if moves == 0:
            return 0
        total = 0
        for future in imagine(game, game.legal_moves()):
            total += count_lines(future, moves - 1)
        return total

    return count_lines


_adds_up_zeros = _with_the_bug()


def _counts_every_future(game: Game, moves: int) -> int:
    """That counts the unfinished lines too. Count a line only at its end, in the base case."""
    return sum(count_lines(game, length) for length in range(1, moves + 1))


def _stops_at_one(game: Game, moves: int) -> int:
    """Nearly. With `moves` at 0, `print_lines` prints one line, so the count is 1."""
    return count_lines(game, moves) if moves else 0


LINES_BUG = Write(
    id="12-lines-bug",
    title="Find the bug in the count",
    solution=count_lines,
    starter=_adds_up_zeros,
    answer=answers.NUMBER,
    cases=lambda: [
        (Game(shape), moves) for moves in (1, 2, 0, 3) for shape in [(1, 3), (1, 2), (2, 2)]
    ],
    mistakes=[_adds_up_zeros, _counts_every_future, _stops_at_one],
    hints=[
        "The total is made only of what the base case returns. What do those numbers add up to?",
        "How many lines does `print_lines` print when `moves` is 0?",
    ],
    why="Every answer of a recursive function is built from its base case, so check that first.",
    examples=[
        (as_game("../.."), 0, 1),
        (as_game("../.."), 1, 4),
        (as_game("../.."), 2, 12),
        (as_game("..."), 2, 4),  # after the middle point, either end would be suicide
    ],
)


def ladder_breaker() -> str:
    breaker = "B8"
    return breaker


def _why_no_breaker(game: Game) -> str | None:
    if not game.position.name(game.moves[-1].point).endswith("8"):
        return "The stone must go on row 8, the second from the top."
    if go.ladder(game.position, "G3"):
        return "The ladder passes that stone by. Follow the zigzag up and to the left."
    return None


BREAKER = move_exercise(
    id="12-breaker",
    title="Break the ladder",
    solution=ladder_breaker,
    diagram="........./" * 6 + "......XO./.....OO../.........",
    fault=_why_no_breaker,
    mistakes=[("H8", "That would break the lesson's ladder. This one runs up and to the left.")],
    hints=[
        "White starts at G4 and Black runs to F3. Which way does the zigzag go from there?",
        "Slide your finger along the diagonal from G3 until it reaches row 8.",
    ],
    why="A stone on the far side of the board has settled a fight in this corner.",
    examples=["B8"],
)


def stop_the_dominoes() -> str:
    saving_move = "D3"
    return saving_move


def _why_not_alive(game: Game) -> str | None:
    if go.unconditionally_alive(game.position, go.BLACK):
        return None
    return "If Black now passes for ever, White can still capture every stone."


LIVE = move_exercise(
    id="12-live",
    title="Stop the dominoes",
    solution=stop_the_dominoes,
    diagram=".X.XX.XO./XXX.XXOO./OOOOOOO../.........",
    fault=_why_not_alive,
    mistakes=[
        ("C4", "That joins two groups, but fills the very eye that they needed."),
        ("F4", "That saves G4 for now, but once White takes D3, the eye at C4 is false."),
    ],
    hints=[
        "Which two eyes could belong to a single group?",
        "Join two groups without filling an eye.",
    ],
    why="One group now has A4 and C4 to itself, so it no longer matters what happens to G4.",
    examples=["D3"],
)


def vital_regions(position: Position, group: set[Point]) -> list[set[Point]]:
    free = go.liberties(position, group)
    empty = position.stones(go.EMPTY)
    return [region for region in regions(position, go.BLACK) if (region & empty) <= free]


def _chases() -> list[tuple[Game, Point]]:
    diagrams = ["OX./.../...", ".../.O./...", "..../..../XO../.XX.", "..../.X../XO../X..."]
    diagrams += ["...../..X../.XO../.X.../.....", "...../...../.XO../..XX./....."]
    diagrams += ["...O./...../.XO../..XX./.....", "...../...../X.X../XOOX./.X..."]
    positions = [*map(Position.from_diagram, diagrams), *cases.positions()[-6:-2]]
    return [
        (Game.from_position(position), min(group))
        for position in positions
        for group in go.groups(position, go.WHITE)
    ]


def can_capture(game: Game, stone: Point, moves: int) -> bool:
    if moves == 0:
        return False
    for attack in imagine(game, game.legal_moves()):
        if attack.position[stone] == go.EMPTY:
            return True
        if moves > 1:
            replies = imagine(attack, attack.legal_moves() + ["pass"])
            if all(can_capture(reply, stone, moves - 1) for reply in replies):
                return True
    return False


def _search(game: Game, stone: Point, moves: int, passes: list[str], enough: Any) -> bool:
    """`can_capture`, with two places at which to go wrong."""
    for attack in imagine(game, game.legal_moves() if moves else []):
        if attack.position[stone] == go.EMPTY:
            return True
        if moves > 1:
            replies = imagine(attack, attack.legal_moves() + passes)
            if enough(_search(reply, stone, moves - 1, passes, enough) for reply in replies):
                return True
    return False


def _defender_helps(game: Game, stone: Point, moves: int) -> bool:
    """Your defender is helping. The capture must work after `all` replies, not `any`."""
    return _search(game, stone, moves, ["pass"], any)


def _defender_cannot_pass(game: Game, stone: Point, moves: int) -> bool:
    """The defender is being forced to play, even into their own eye. Let them pass."""
    return _search(game, stone, moves, [], all)


def _one_move_short(game: Game, stone: Point, moves: int) -> bool:
    """You stop one move too soon. With `moves=1`, the attacker still gets to play."""
    return can_capture(game, stone, max(0, moves - 1))


def _fills_liberties_only(game: Game, stone: Point, moves: int) -> bool:
    """This capture needs a move that is not on a liberty. Try all of `game.legal_moves()`."""
    for attack in imagine(game, go.liberties(game.position, stone) if moves else []):
        if attack.position[stone] == go.EMPTY:
            return True
        replies = imagine(attack, attack.legal_moves() + ["pass"])
        if all(_fills_liberties_only(reply, stone, moves - 1) for reply in replies):
            return True
    return False


def _takes_any_atari(game: Game, stone: Point, moves: int) -> bool:
    """This stone is in atari, but it has just taken a ko. Let `imagine` say what is legal."""
    in_atari = len(go.liberties(game.position, stone)) == 1
    return moves > 0 and (in_atari or can_capture(game, stone, moves))


def _fights() -> list[tuple[Game, Point, int]]:
    diagrams = ["OX./.../...", "O../.X./...", ".../.O./...", ".O./OOO/XXX/.X."]
    diagrams += ["..X./OOX./XXX.", "O..X/..X./XX.X", "...X/OOOX/XXX.", "XXX./XO../X..X"]
    diagrams += [".O.OX.X./OOOOXXX.", "..O./XX.X/XXXX"]  # the last takes all three moves
    diagrams += [".O../OX.X", ".OXX/X..O"]  # filling liberties is not enough
    diagrams += [".O./..X/.XX"]  # nor is running, for the defender
    diagrams += [".O./OXX/OOO"]  # the defence is on a point where the attacker may not play
    games = [Game.from_position(Position.from_diagram(diagram)) for diagram in diagrams]
    games += [Game.from_position(Position.from_diagram("X../.O./..."), go.WHITE)]
    ko = Game.from_position(Position.from_diagram("X.X./OX../...."), go.WHITE)
    ko.play("B3")
    fights = [(game, min(game.position.stones(go.opponent(game.to_play)))) for game in games]
    return [
        (game.copy(), stone, moves)
        for moves in (0, 1, 2, 3)
        for game, stone in [*fights, (ko, ko.position.point("B3"))]
        if moves < 3 or len(game.position.stones(go.EMPTY)) < 7
    ]


CAN_CAPTURE = Write(
    id="12-can-capture",
    title="Read everything",
    solution=can_capture,
    answer=answers.TRUTH,
    cases=_fights,
    mistakes=[
        _defender_helps,
        _defender_cannot_pass,
        _one_move_short,
        _fills_liberties_only,
        _takes_any_atari,
    ],
    hints=[
        "The base cases: with no moves left the answer is `False`, and if an attack leaves "
        "`stone` empty it is `True`.",
        "Otherwise an attack works if `can_capture(reply, stone, moves - 1)` for every reply.",
        "Loop over the attacks, and use `all` over the replies, the pass among them.",
    ],
    why="Some move, for all replies, some move: this is the search behind every puzzle.",
    examples=[
        (as_game("OX./.../..."), (0, 0), 0, False),
        (as_game("OX./.../..."), (0, 0), 1, True),
        (as_game("X../O../...", WHITE), (0, 0), 1, True),
        (as_game("O../.X./..."), (0, 0), 1, False),
        (as_game("O../.X./..."), (0, 0), 2, True),
        (as_game(".../.O./..."), (1, 1), 2, False),
        (as_game("..O./XX.X/XXXX"), (0, 2), 3, True),
        (as_game("O.../..../...."), (0, 0), 2, False),  # White runs out, and has two liberties
        (as_game(".O./OOO/XXX/.X."), (0, 1), 2, False),  # two eyes, and White may pass
        (as_game(".O../OX.X"), (0, 1), 3, True),
        (as_game("X.X./OX../....", WHITE, moves="B3"), (0, 1), 1, False),  # a ko
    ],
)


def next_atari(game: Game, stone: Point) -> Point | None:
    group = go.group_at(game.position, stone)
    free = go.liberties(game.position, group)
    for future in imagine(game, free):
        if not escapes(future, stone):
            return future.moves[-1].point
    return None


def _tries(game: Game, stone: Point) -> dict[Point, bool]:
    """Each liberty on which the chaser may play, and whether the group is then caught."""
    futures = imagine(game, go.liberties(game.position, stone))
    return {future.moves[-1].point: not escapes(future, stone) for future in futures}


def _why_not_the_atari(point: Point | None, game: Game, stone: Point) -> str | None:
    tries = _tries(game, stone)
    if point is None:
        return "One of the liberties does catch the group." if any(tries.values()) else None
    if point not in tries:
        return "That is not a liberty of the group on which the chaser may play."
    return None if tries[point] else "After that move, the group escapes."


def _gives_up_early(game: Game, stone: Point) -> Point | None:
    """Only the first liberty is tried. Return `None` after the loop, when all have failed."""
    return next((point if works else None for point, works in _tries(game, stone).items()), None)


def _lets_it_escape(game: Game, stone: Point) -> Point | None:
    """That picks a move after which the group escapes. The chaser wants `not escapes(...)`."""
    return next((point for point, works in _tries(game, stone).items() if not works), None)


def _returns_the_future(game: Game, stone: Point) -> Any:
    """That is a whole future. Return the move that led to it, `future.moves[-1].point`."""
    futures = imagine(game, go.liberties(game.position, stone))
    return next((future for future in futures if not escapes(future, stone)), None)


NEXT_ATARI = Write(
    id="12-next-atari",
    title="Write the chaser",
    solution=next_atari,
    answer=answers.or_none(answers.Answer("a point, as (row, col)", answers.pair)),
    cases=_chases,
    fault=_why_not_the_atari,
    mistakes=[_gives_up_early, _lets_it_escape, _returns_the_future],
    hints=[
        "Find the group's liberties, and loop over the futures that `imagine` makes from them.",
        "As soon as the group does not escape in a future, return `future.moves[-1].point`.",
    ],
    why="A search that can say who wins can also choose a move. Try yours on the board below.",
    examples=[
        (as_game("OX./.../..."), (0, 0), (1, 0)),
        (as_game("..../.O../...."), (1, 1), None),
        (as_game("...../...../.XO../..XX./....."), (2, 2), (1, 2)),
    ],
)

START = Position.empty(9).with_stones(
    {"C3": go.WHITE, "B3": go.BLACK, "C2": go.BLACK, "D2": go.BLACK}
)


@cache
def _breakers() -> list[Point]:
    empty = sorted(START.stones(go.EMPTY))
    return [point for point in empty if not go.ladder(START.with_stones({point: go.WHITE}), "C3")]


BREAKERS = Prediction(
    id="12-breakers",
    question="On about how many of the 77 empty points would that stone break the ladder?",
    answer=lambda: len(_breakers()),
    within=5,
    reason="The band is wider than White's path. A stone where Black needs to play breaks the "
    "ladder too, and so does one that puts a chasing stone in atari, because `ways_out` then "
    "finds a capture.",
    picture=lambda: draw.position(START, marks=_breakers(), title="any ring saves C3"),
    expected=30,
)

TWO_HOLES = [
    Position.from_diagram(diagram)
    for diagram in [".X.XO/XXXXO/OOOOO/.....", ".XXO./X.XO./XXOO./OOO..", ".X.XO/XXXOO/OOOO./....."]
]


def _unsafe_board() -> int:
    safe = [bool(go.unconditionally_alive(position, go.BLACK)) for position in TWO_HOLES]
    return safe.index(False) + 1


UNSAFE = Prediction(
    id="12-two-holes",
    question="On one of them White can capture something. Is it board 1, 2 or 3?",
    answer=_unsafe_board,
    also=["board 3", "third"],
    reason="Its stone on D4 is a group of its own, in atari, so White can capture it by playing "
    "C4. Board 2 also has two groups, but it is safe, because each group touches both eyes.",
    picture=lambda: draw.position(TWO_HOLES[2], marks=["C4"], title="White captures at C4"),
    expected=3,
)

ROOMY = Position.from_diagram("O.X.X...X/XXXXX...X/OOOOXXXXX/...OOOOOO")

HOW_MANY_VITAL = Prediction(
    id="12-how-many-vital",
    question="How many of the three lettered regions are vital to the black group?",
    answer=lambda: len(vital_regions(ROOMY, set(ROOMY.stones(go.BLACK)))),
    reason="The two small ones are. The white stone on A4 does not matter, because only empty "
    "points are tested. The large region is not vital, since G4 touches no black stone.",
    expected=2,
)

EXERCISES = [
    LINES_BUG,
    BREAKER,
    LIVE,
    CAN_CAPTURE,
    NEXT_ATARI,
]
PREDICTIONS = [BREAKERS, UNSAFE, HOW_MANY_VITAL]
