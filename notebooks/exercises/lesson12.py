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

# These do what the lesson's functions of the same names do.


def imagine(game: Game, moves: Iterable[Point]) -> list[Game]:
    futures = [(game.copy(), move) for move in sorted(moves, key=str) if game.is_legal(move)]
    for future, move in futures:
        future.play(move)
    return [future for future, _ in futures]


def ways_out(position: Position, stone: Point) -> set[Point]:
    group = go.group_at(position, stone)
    enemies = nx.node_boundary(position.graph, group) - position.stones(go.EMPTY)
    left = [go.liberties(position, enemy) for enemy in enemies]
    return go.liberties(position, group).union(*(free for free in left if len(free) == 1))


def catches(game: Game, stone: Point) -> bool:
    free = go.liberties(game.position, stone)
    return len(free) <= 2 and any(not escapes(future, stone) for future in imagine(game, free))


def escapes(game: Game, stone: Point) -> bool:
    if game.position[stone] == go.EMPTY:
        return False
    if len(go.liberties(game.position, stone)) > 1:
        return True
    futures = imagine(game, ways_out(game.position, stone))
    return any(not catches(future, stone) for future in futures)


def regions(position: Position, color: int) -> list[set[Point]]:
    others = set(position.graph) - position.stones(color)
    return list(nx.connected_components(position.graph.subgraph(others)))


def is_a_fight(game: Game, stone: Point) -> bool:
    """Whether play could reach this game, and the stone is an enemy of the player to move."""
    return cases.is_reachable(game.position) and game.position[stone] == go.opponent(game.to_play)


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
        """Every call gives 0. Where could anything but a 0 come into the total?"""
        if moves == 0:
            return 0
        total = 0
        for future in imagine(game, game.legal_moves()):
            total += count_lines(future, moves - 1)
        return total

    return count_lines


_adds_up_zeros = _with_the_bug()


def _counts_every_future(game: Game, moves: int) -> int:
    """That counts the unfinished lines too. A line should be counted only once, at its end."""
    return sum(count_lines(game, length) for length in range(1, moves + 1))


def _counts_the_forks(game: Game, moves: int) -> int:
    """That counts the places where a line goes on, and never those where it ends. What should a
    call with `moves` at 0 add to the total?"""
    return sum(count_lines(game, length) for length in range(moves))


def _stops_at_one(game: Game, moves: int) -> int:
    """Nearly. How many lines does `print_lines` print when `moves` is 0?"""
    return count_lines(game, moves) if moves else 0


def _goes_level_by_level(game: Game, moves: int) -> int:
    games = [game]
    for _ in range(moves):
        games = [future for one in games for future in imagine(one, one.legal_moves())]
    return len(games)


def _compare_with_print_lines(yours: float, game: Game, moves: int) -> str:
    lines = count_lines(game, moves)
    cause = "too many" if yours > lines else "too few"
    return f"With `moves` at {moves}, `print_lines` would print {lines} here. You count {cause}."


LINES_BUG = Write(
    id="12-lines-bug",
    title="Find the bug in the count",
    solution=count_lines,
    starter=_adds_up_zeros,
    answer=answers.NUMBER,
    cases=lambda: [
        (Game(shape), moves) for moves in (1, 2, 0, 3) for shape in [(1, 3), (1, 2), (2, 2)]
    ],
    mistakes=[_adds_up_zeros, _counts_every_future, _counts_the_forks, _stops_at_one],
    also_right=[_goes_level_by_level],
    allows=lambda game, moves: cases.is_reachable(game.position) and moves >= 0,
    difference=_compare_with_print_lines,
    hints=[
        "The total is made only of what the base case returns. What do those numbers add up to?",
        "When `moves` is 0, one whole line has just been played, and `print_lines` prints it.",
        "Make the base case `return 1`.",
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
        "A breaker must stand in the zigzag's path, or close beside it.",
        "Slide your finger up and to the left from G3, along the diagonal, until it reaches row 8.",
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
        ("F4", "That saves G4 for now, but once White plays D3, the eye at C4 is false."),
    ],
    hints=[
        "Which two eyes could belong to a single group?",
        "Join two groups without filling an eye.",
        "The eyes at A4 and C4 are enough, if the stones on both sides of C4 are joined along "
        "row 3.",
    ],
    why="One group now has A4 and C4 to itself, so it no longer matters what happens to G4.",
    examples=["D3"],
)


def vital_regions(position: Position, group: set[Point]) -> list[set[Point]]:
    free = go.liberties(position, group)
    empty = position.stones(go.EMPTY)
    return [region for region in regions(position, go.BLACK) if (region & empty) <= free]


def _chases() -> list[tuple[Game, Point]]:
    """Each white group with Black to play, and then the same with the colours exchanged."""
    diagrams = ["OX./.../...", ".../.O./...", "..../..../XO../.XX.", "..../.X../XO../X..."]
    diagrams += ["...../..X../.XO../.X.../.....", "...../...../.XO../..XX./....."]
    diagrams += ["...O./...../.XO../..XX./.....", "...../...../X.X../XOOX./.X..."]
    diagrams += [".OX./OOX./X.X./.XX."]  # the chaser may not begin inside the eye
    diagrams += [position.diagram() for position in cases.positions()[-6:-2]]
    chases = []
    for chaser, stones in (go.BLACK, "XO"), (go.WHITE, "OX"):
        for diagram in diagrams:
            position = Position.from_diagram(diagram.translate(str.maketrans("XO", stones)))
            groups = go.groups(position, go.opponent(chaser))
            chases += [(Game.from_position(position, chaser), min(group)) for group in groups]
    return chases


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


def _search_with(game: Game, stone: Point, moves: int, passes: list[str], enough: Any) -> bool:
    """`can_capture`, with two places at which to go wrong."""
    for attack in imagine(game, game.legal_moves() if moves else []):
        if attack.position[stone] == go.EMPTY:
            return True
        if moves > 1:
            replies = imagine(attack, attack.legal_moves() + passes)
            if enough(_search_with(reply, stone, moves - 1, passes, enough) for reply in replies):
                return True
    return False


def _defender_helps(game: Game, stone: Point, moves: int) -> bool:
    """Your defender is helping. You are content if the capture works after some reply, but the
    defender will choose the best one."""
    return _search_with(game, stone, moves, ["pass"], any)


def _defender_cannot_pass(game: Game, stone: Point, moves: int) -> bool:
    """The defender is being forced to play, even into their own eye. A defender may also pass."""
    return _search_with(game, stone, moves, [], all)


def _one_move_short(game: Game, stone: Point, moves: int) -> bool:
    """You stop one move too soon. With `moves=1`, the attacker still gets to play."""
    return can_capture(game, stone, max(0, moves - 1))


def _fills_liberties_only(game: Game, stone: Point, moves: int) -> bool:
    """This capture needs a move that is not on a liberty. The attacker may play any legal point."""
    for attack in imagine(game, go.liberties(game.position, stone) if moves else []):
        if attack.position[stone] == go.EMPTY:
            return True
        replies = imagine(attack, attack.legal_moves() + ["pass"])
        if all(_fills_liberties_only(reply, stone, moves - 1) for reply in replies):
            return True
    return False


def _takes_any_atari(game: Game, stone: Point, moves: int) -> bool:
    """This stone is in atari, but it has just taken a ko, so it cannot be captured at once."""
    in_atari = len(go.liberties(game.position, stone)) == 1
    return moves > 0 and (in_atari or can_capture(game, stone, moves))


def _looks_after_the_reply(game: Game, stone: Point, moves: int) -> bool:
    """You look for the capture only after the defender's reply, which may put a new stone on the
    same point. The group has been captured all the same."""
    if game.position[stone] == go.EMPTY:
        return True
    for attack in imagine(game, game.legal_moves() if moves else []):
        replies = imagine(attack, [*attack.legal_moves(), go.PASS])
        if all(_looks_after_the_reply(reply, stone, moves - 1) for reply in replies):
            return True
    return False


def _tries_one_attack(game: Game, stone: Point, moves: int) -> bool:
    """You give up at the first attack that fails. A reply that saves the group rules out only that
    attack, and a later one may still work."""
    for attack in imagine(game, game.legal_moves() if moves else []):
        if attack.position[stone] == go.EMPTY:
            return True
        replies = imagine(attack, [*attack.legal_moves(), go.PASS])
        if not all(_tries_one_attack(reply, stone, moves - 1) for reply in replies):
            return False
    return moves > 0


def _never_captures(game: Game, stone: Point, moves: int) -> bool:
    """You never find a capture, even of a group in atari. Does any line notice that an attack has
    emptied `stone`?"""
    return False


def _fights() -> list[tuple[Game, Point, int]]:
    diagrams = ["OX./.../...", "O../.X./...", ".../.O./...", ".O./OOO/XXX/.X."]
    diagrams += ["..X./OOX./XXX.", "O..X/..X./XX.X", "...X/OOOX/XXX.", "XXX./XO../X..X"]
    diagrams += [".O.OX.X./OOOOXXX.", "..O./XX.X/XXXX"]  # the last takes all three moves
    diagrams += [".OX/.X./..."]  # the very first attack captures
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


def _looks_for_a_defence(game: Game, stone: Point, moves: int) -> bool:
    def survives(attack: Game) -> bool:
        if attack.position[stone] == go.EMPTY:
            return False
        replies = imagine(attack, [go.PASS, *attack.legal_moves()])
        return any(not _looks_for_a_defence(reply, stone, moves - 1) for reply in replies)

    return moves > 0 and not all(map(survives, imagine(game, game.legal_moves())))


def _last_move(game: Game) -> str:
    point = game.moves[-1].point
    return "a pass" if point == go.PASS else game.position.name(point)


def _defences(attack: Game, stone: Point, moves: int) -> list[Game]:
    """The replies to an attack after which so many more moves will not capture the stone."""
    if attack.position[stone] == go.EMPTY:
        return []
    replies = imagine(attack, [*attack.legal_moves(), go.PASS])
    return [reply for reply in replies if not can_capture(reply, stone, moves)]


def _describe_fight(yours: bool, game: Game, stone: Point, moves: int) -> str:
    attacks = imagine(game, game.legal_moves())
    if not yours:
        best = next(attack for attack in attacks if not _defences(attack, stone, moves - 1))
        how = "works against every reply" if best.position[stone] else "captures it at once"
        return f"You say that the group cannot be captured, but {_last_move(best)} {how}."
    if moves == 0:
        return "You say that the group can be captured, but the attacker has no moves left."
    if moves == 1 or not attacks:
        return "You say that the group can be captured, but no legal move takes it at once."
    attack = min(attacks, key=lambda attack: len(go.liberties(attack.position, stone)))
    reply = _defences(attack, stone, moves - 1)[-1]
    return (
        f"You say that {moves} moves can capture the group, but every attack has an answer. For "
        f"example, the answer to {_last_move(attack)} is {_last_move(reply)}."
    )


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
        _looks_after_the_reply,
        _never_captures,
        _tries_one_attack,
    ],
    also_right=[_looks_for_a_defence],
    allows=lambda game, stone, moves: is_a_fight(game, stone),
    difference=_describe_fight,
    hints=[
        "When can you answer without looking any further? And after an attack and a reply, what "
        "question is left to ask?",
        "There are two base cases: no moves are left, or an attack has emptied `stone`. Any "
        "other attack works if, after every reply, the group can be captured with one move "
        "fewer.",
        "Loop over the attacks. Return `True` if `attack.position[stone] == go.EMPTY`, or if "
        "`all(can_capture(reply, stone, moves - 1) for reply in replies)`. Return `False` after "
        "the loop.",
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
        catching = [game.position.name(move) for move, works in tries.items() if works]
        return f"You give `None`, but {catching[0]} catches the group." if catching else None
    try:
        point = game.position.point(point)
    except ValueError as error:
        return str(error)
    name = game.position.name(point)
    if point not in go.liberties(game.position, stone):
        return f"You give {name}, which is not a liberty of the group."
    if point not in tries:
        return f"You give {name}, but the chaser may not play there."
    return None if tries[point] else f"You give {name}, but after that move the group escapes."


def _gives_up_early(game: Game, stone: Point) -> Point | None:
    """Only the first liberty is tried. Do you give up before the loop has finished?"""
    return next((point if works else None for point, works in _tries(game, stone).items()), None)


def _lets_it_escape(game: Game, stone: Point) -> Point | None:
    """That picks a move after which the group escapes, and the chaser wants the opposite."""
    return next((point for point, works in _tries(game, stone).items() if not works), None)


def _asks_before_moving(game: Game, stone: Point) -> Point | None:
    """Your answer does not depend on which liberty is tried. Is the group's escape tested on the
    game after the chaser's move?"""
    return None if escapes(game, stone) else min(go.liberties(game.position, stone))


def _returns_the_future(game: Game, stone: Point) -> Any:
    """That is a whole future. The task is the point of the move that led to it."""
    futures = imagine(game, go.liberties(game.position, stone))
    return next((future for future in futures if not escapes(future, stone)), None)


def _plays_and_takes_back(game: Game, stone: Point) -> str | None:
    trial = game.copy()
    for point in filter(game.is_legal, sorted(go.liberties(game.position, stone), reverse=True)):
        trial.play(point)
        if not escapes(trial, stone):
            return game.position.name(point)
        trial.undo()
    return None


def _read_point(value: Any) -> Point:
    if isinstance(value, go.Move):
        raise ValueError("that is a whole move, with its colour. You want only its `point`")
    if isinstance(value, bool):
        raise ValueError("that says whether the chase works, and the task is where to play")
    return value if isinstance(value, str) else answers.pair(value)


NEXT_ATARI = Write(
    id="12-next-atari",
    title="Write the chaser",
    solution=next_atari,
    answer=answers.or_none(answers.Answer("a point, as (row, col)", _read_point)),
    cases=_chases,
    fault=_why_not_the_atari,
    mistakes=[_gives_up_early, _lets_it_escape, _asks_before_moving, _returns_the_future],
    also_right=[_plays_and_takes_back],
    allows=is_a_fight,
    without=[go.ladder],
    hints=[
        "`catches` already tries the right moves. What does its `any` throw away?",
        "Go through the same futures with a plain loop, so that you know which one worked. When "
        "can you be sure that none does?",
        "In `for future in imagine(game, free):`, return `future.moves[-1].point` if `not "
        "escapes(future, stone)`. Return `None` after the loop.",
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
