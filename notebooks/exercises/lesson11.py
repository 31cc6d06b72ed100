"""The exercises of lesson 11, Who won?"""

from itertools import product
from typing import Any

import networkx as nx

from gridlib import draw, go
from gridlib.exercises import answers, cases
from gridlib.exercises.examples import as_position
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.go import BLACK, WHITE, Point, Position
from gridlib.go.territory import surrounded

WALLS = [
    Position.from_diagram(diagram)
    for diagram in [
        ".X.O./.X.O.",
        ".X...O./.X...O.",
        "..XO./..XO./..XO.",
        ".X.O./XX.O./.XOO./.XO.O/.XXO.",
        ".X.O.X.",
    ]
]


# What the lesson has built by the time it reaches its exercises.
def territories(position: Position) -> dict[int, set[Point]]:
    return {color: surrounded(position, color) for color in (go.BLACK, go.WHITE)}


def remove(position: Position, stones: set[Point]) -> Position:
    return position.with_stones(dict.fromkeys(stones, go.EMPTY))


def area(position: Position, color: int) -> int:
    return len(surrounded(position, color)) + len(position.stones(color))


READY_MADE_COUNTS = [go.Game, go.scoring]  # these would count the game for the learner


def is_an_ending(position: Position, dead: set[Point]) -> bool:
    """Whether play could reach this position, and the dead stones are whole groups."""
    are_groups = all(position[stone] and go.group_at(position, stone) <= dead for stone in dead)
    return cases.is_reachable(position) and are_groups


ENDING = Position.from_diagram("""
    . O X . X O . .
    O O X X X O X .
    X X X . X O . .
    . O X X O O O O
    . . X O O X X X
    X X X O . O X .
    . X O O O O X X
    . X X O . O O O
""")
LONE = ["B5", "G7"]
ONE_EYED = ["B8", "A7", "B7", "F4", "G4", "H4", "G3", "G2", "H2"]

ONE_EYE = "You have missed a {} group that has only one eye. That eye is its last liberty."
NO_ROOM = "You have missed a {} stone that has liberties, but no room for two eyes. It is dead too."
ALIVE = "You have marked a wall that has two eyes, or room for them. It is alive."
WHOLE_GROUPS = "A group lives or dies as a whole. List every stone of it."


def dead_stones() -> list[str]:
    doomed = ["B5", "G7", "B8", "A7", "B7", "F4", "G4", "H4", "G3", "G2", "H2"]
    return doomed


def _stones(value: Any) -> frozenset[Point]:
    names = value.replace(",", " ").split() if isinstance(value, str) else answers.items(value)
    return frozenset(map(ENDING.point, names))


def _why_not_dead(marked: frozenset[Point]) -> str | None:
    if empty := marked & ENDING.stones(go.EMPTY):
        return f"There is no stone on {ENDING.name(min(empty))}."
    if marked - _stones(LONE + ONE_EYED):
        return ALIVE
    if any(go.group_at(ENDING, stone) - marked for stone in marked):
        return WHOLE_GROUPS
    for stones, sentence in (ONE_EYED, ONE_EYE), (LONE, NO_ROOM):
        if missed := _stones(stones) - marked:
            return sentence.format(go.COLOR_NAMES[ENDING[min(missed)]].lower())
    return None


DEAD = Build(
    id="11-dead",
    title="Mark the dead",
    solution=dead_stones,
    answer=answers.Answer("a list of names of points", _stones),
    fault=_why_not_dead,
    picture=lambda marked: draw.position(
        ENDING,
        dead=marked - ENDING.stones(go.EMPTY),
        territory=territories(remove(ENDING, marked)),
        title="the count, with your stones removed",
    ),
    mistakes=[
        (LONE, ONE_EYE.format("white")),
        (ONE_EYED, NO_ROOM.format("black")),
        ([*LONE, "B8", "F4"], WHOLE_GROUPS),
        ([*LONE, *ONE_EYED, "F8"], ALIVE),
    ],
    hints=[
        "There are six groups. Which of them have two eyes, or ground behind them in which to "
        "make two?",
        "The two walls that divide the board are alive. Look at what stands behind each wall.",
        "Two lone stones stand in enemy ground, and two larger groups have one liberty each. "
        "That makes eleven stones.",
    ],
    why="An eye does not save a group. It takes two.",
    examples=["A7 B7 B8 B5 G7 F4 G4 H4 G3 G2 H2"],
)


def dame(position: Position) -> set[Point]:
    found = territories(position)
    return set(position.stones(go.EMPTY)) - found[go.BLACK] - found[go.WHITE]


def _touches_both(position: Position) -> set[Point]:
    """You judge each point by its own neighbours. A point far from any stone is dame too, if its
    region touches both sides."""
    empty = position.stones(go.EMPTY)
    return {p for p in empty if {go.BLACK, go.WHITE} <= {position[q] for q in position.graph[p]}}


def _each_point_alone(position: Position) -> set[Point]:
    """You judge each point alone, so an empty neighbour counts as another colour. `owner` judges a
    whole region."""
    around = {p: {position[q] for q in position.graph[p]} for p in position.stones(go.EMPTY)}
    return {p for p, colors in around.items() if colors not in ({BLACK}, {WHITE})}


def _forgets_white(position: Position) -> set[Point]:
    """White's territory is in your answer. Dame belong to neither player."""
    return set(position.stones(go.EMPTY) - surrounded(position, go.BLACK))


def _includes_stones(position: Position) -> set[Point]:
    """Your answer has stones in it. Only empty points can be dame."""
    return dame(position) | position.stones(go.BLACK) | position.stones(go.WHITE)


def _needs_two_colors(position: Position) -> set[Point]:
    """On an empty board the one region touches no colour at all, so it is nobody's too."""
    return dame(position) if any(position.colors) else set()


def _first_region_only(position: Position) -> set[Point]:
    """That is only one region, and there may be several. Do you return too soon?"""
    neutral = dame(position)
    return next((region for region in go.groups(position, go.EMPTY) if region <= neutral), set())


def _judges_each_region(position: Position) -> set[Point]:
    neutral = set()
    for region in go.groups(position, go.EMPTY):
        if len({position[point] for point in nx.node_boundary(position.graph, region)}) != 1:
            neutral |= region
    return neutral


def _first_wrong_point(yours: frozenset[Point], position: Position) -> str:
    if missing := dame(position) - yours:
        return f"`{min(missing)}` is empty and is nobody's territory, but you leave it out."
    point = min(yours - dame(position), key=str)
    if point not in position.graph:
        return f"`{point}` is not a point of this board."
    if position[point] != go.EMPTY:
        return f"`{point}` is among your dame, but it has a stone on it."
    owner = BLACK if point in territories(position)[BLACK] else WHITE
    return f"`{point}` is among your dame, but it is {go.COLOR_NAMES[owner]}'s territory."


def _read_dame(value: Any) -> frozenset[Point]:
    found = answers.items(value)
    if any(isinstance(item, set | frozenset) for item in found):
        raise ValueError("it holds whole regions, and the task is one set of their points")
    return answers.POINTS.read(found)


TWO_WALLS = as_position(".X..O./.X..O.")

DAME = Write(
    id="11-dame",
    title="Find the dame",
    solution=dame,
    answer=answers.Answer("a set of points", _read_dame, "points"),
    cases=lambda: [(position,) for position in [*WALLS, *cases.positions()]],
    mistakes=[
        _touches_both,
        _each_point_alone,
        _forgets_white,
        _includes_stones,
        _needs_two_colors,
        _first_region_only,
    ],
    also_right=[_judges_each_region],
    allows=cases.is_reachable,
    difference=_first_wrong_point,
    hints=[
        "Every empty point is one of three things. Which two can you find already?",
        "Start from all the empty points, and leave out both territories. `territories` gives a "
        "dict, with a set for each colour.",
        "With `found = territories(position)`, return `position.stones(go.EMPTY) - "
        "found[go.BLACK] - found[go.WHITE]`.",
    ],
    why="Area counting makes each dame worth a point to whoever fills it.",
    examples=[
        (TWO_WALLS, {(0, 2), (0, 3), (1, 2), (1, 3)}),
        (as_position(".."), {(0, 0), (0, 1)}),
        (as_position(".XO."), set()),
    ],
)


def territory_score(position: Position, dead: set[Point], captured: int, color: int) -> int:
    cleared = remove(position, dead)
    score = len(territories(cleared)[color]) + captured
    for stone in dead:
        if position[stone] == go.opponent(color):
            score += 1
    return score


def _looks_too_late(position: Position, dead: set[Point], captured: int, color: int) -> int:
    """No dead stone is counted as a prisoner. What is on `position[stone]` by the time that the
    loop looks?"""
    position = remove(position, dead)
    score = len(territories(position)[color]) + captured
    for stone in dead:
        if position[stone] == go.opponent(color):
            score += 1
    return score


def _takes_all_the_dead(position: Position, dead: set[Point], captured: int, color: int) -> int:
    """This player's own dead stones are being counted. Only the opponent's are prisoners."""
    return _looks_too_late(position, dead, captured, color) + len(dead)


def _never_clears(position: Position, dead: set[Point], captured: int, color: int) -> int:
    """The prisoners are right now, but the territory is found with the dead stones still on the
    board."""
    prisoners = sum(position[stone] == go.opponent(color) for stone in dead)
    return len(territories(position)[color]) + captured + prisoners


def _takes_its_own_dead(position: Position, dead: set[Point], captured: int, color: int) -> int:
    """The dead stones that you count are this player's own. Prisoners are the opponent's."""
    own = dead & position.stones(color)
    return _looks_too_late(position, dead, captured, color) + len(own)


def _intersects_the_dead(position: Position, dead: set[Point], captured: int, color: int) -> int:
    prisoners = captured + len(dead & position.stones(go.opponent(color)))
    return prisoners + len(surrounded(remove(position, dead), color))


def _itemize_score(
    yours: float, position: Position, dead: set[Point], captured: int, color: int
) -> str:
    territory = len(territories(remove(position, dead))[color])
    taken = len(dead & position.stones(go.opponent(color)))
    return (
        f"{go.COLOR_NAMES[color]}'s score here has three parts: territory {territory}, stones "
        f"captured in play {captured}, and the opponent's dead stones {taken}. You give {yours:g}."
    )


PRISONERS_BUG = Write(
    id="11-prisoners-bug",
    title="Find the bug in the count",
    solution=territory_score,
    starter=_looks_too_late,
    answer=answers.NUMBER,
    cases=lambda: [
        (position, dead, captured, color)
        for position, dead, _ in _endings()
        for captured, color in [(0, go.BLACK), (2, go.WHITE), (3, go.BLACK)]
    ],
    mistakes=[_looks_too_late, _takes_all_the_dead, _never_clears, _takes_its_own_dead],
    also_right=[_intersects_the_dead],
    allows=lambda position, dead, captured, color: is_an_ending(position, dead),
    without=READY_MADE_COUNTS,
    difference=_itemize_score,
    hints=[
        "Put `print(position[stone])` in the loop. Is that the colour of the dead stone?",
        "You need the board both before and after `remove`, so one name cannot serve for both.",
        "Write `cleared = remove(position, dead)`, and give `cleared` to `territories`.",
    ],
    why="Giving a new value to an old name loses the old value, even when that is immutable.",
    examples=[
        (TWO_WALLS, set(), 3, WHITE, 5),
        (as_position("..XO./O.XO./..XOX"), {(1, 0), (2, 4)}, 0, BLACK, 7),  # 6, and a dead stone
        (as_position("..XO./O.XO./..XO."), {(1, 0)}, 1, WHITE, 4),
        (as_position("..XO./..XO./..XOX"), {(2, 4)}, 0, WHITE, 4),
        (as_position("..XO./..XO./..XOX"), {(2, 4)}, 0, BLACK, 6),
    ],
)


def margin(position: Position, dead: set[Point], komi: float) -> float:
    cleared = remove(position, dead)
    return area(cleared, go.BLACK) - area(cleared, go.WHITE) - komi


def _endings() -> list[tuple[Position, set[Point], float]]:
    invaded = Position.from_diagram("..XO./O.XO./..XO.")
    return [
        (WALLS[2], set(), 0),
        (WALLS[2], set(), 6.5),
        (invaded, {(1, 0)}, 0.5),
        (WALLS[3], set(), 7.5),
        (invaded.with_stones({(1, 4): go.BLACK}), {(1, 0), (1, 4)}, 7),
        (ENDING, set(_stones(dead_stones())), 7.5),
    ]


def _komi_for_black(position: Position, dead: set[Point], komi: float) -> float:
    """The komi is going to Black. It is part of White's score."""
    return margin(position, dead, -komi)


def _no_komi(position: Position, dead: set[Point], komi: float) -> float:
    """The komi is missing. It is part of White's score."""
    return margin(position, dead, 0)


def _leaves_the_dead(position: Position, dead: set[Point], komi: float) -> float:
    """You count with the dead stones still on the board. `remove` does not change a position. It
    gives you a new one."""
    return margin(position, set(), komi)


def _no_stones(position: Position, dead: set[Point], komi: float) -> float:
    """That is territory alone. Area counts the living stones as well."""
    found = territories(remove(position, dead))
    return len(found[go.BLACK]) - len(found[go.WHITE]) - komi


def _dead_count_twice(position: Position, dead: set[Point], komi: float) -> float:
    """Area counting has no prisoners. A dead stone is only taken off."""
    extra = sum(1 if position[stone] == go.WHITE else -1 for stone in dead)
    return margin(position, dead, komi) + extra


def _whites_lead(position: Position, dead: set[Point], komi: float) -> float:
    """That is White's lead, and the task is Black's."""
    return -margin(position, dead, komi)


def _never_negative(position: Position, dead: set[Point], komi: float) -> float:
    """White wins here, so Black's lead should be negative."""
    return abs(margin(position, dead, komi))


def _scores_each_point(position: Position, dead: set[Point], komi: float) -> float:
    owned = remove(position, dead)
    for color, territory in territories(owned).items():
        owned = owned.with_stones(dict.fromkeys(territory, color))
    return owned.colors.count(BLACK) - owned.colors.count(WHITE) - komi


def _itemize_margin(yours: float, position: Position, dead: set[Point], komi: float) -> str:
    black, white = (area(remove(position, dead), color) for color in (BLACK, WHITE))
    return (
        f"With the dead stones off, Black's area here is {black} and White's is {white}, and the "
        f"komi is {komi:g}. You give Black a lead of {yours:g}."
    )


MARGIN = Write(
    id="11-margin",
    title="Count a game",
    solution=margin,
    answer=answers.NUMBER,
    cases=_endings,
    mistakes=[
        _komi_for_black,
        _no_komi,
        _leaves_the_dead,
        _no_stones,
        _dead_count_twice,
        _whites_lead,
        _never_negative,
    ],
    also_right=[_scores_each_point],
    allows=lambda position, dead, komi: is_an_ending(position, dead),
    without=READY_MADE_COUNTS,
    difference=_itemize_margin,
    hints=[
        "What must happen to the board before anything is counted? And whose score is the komi "
        "part of?",
        "Take the dead stones off, and find each player's `area` on the new position. Then "
        "compare the two whole scores.",
        "With `cleared = remove(position, dead)`, return `area(cleared, go.BLACK) - "
        "area(cleared, go.WHITE) - komi`.",
    ],
    why="That is the whole of Chinese counting.",
    examples=[
        (TWO_WALLS, set(), 6.5, -6.5),
        (as_position("..XO./O.XO./..XO."), {(1, 0)}, 0.5, 2.5),  # nine points to six
    ],
)


def seki_walls() -> Position:
    walls = go.Position.from_diagram("""
        . X . O .
        . X . O .
        . X X O .
        . . . . .
    """)
    return walls


ROOM = {(0, 2), (1, 2)}  # C4 and C3
KEEP_THE_SIZE = "Keep the board at four rows of five."
ROOM_FILLED = "Leave C4 and C3 empty. They will be the shared liberties."
ROOM_OPEN = "There is a gap. All five points beside C4 and C3 need a stone."
ONE_COLOR = "One wall must be black and the other white, and each must touch both C4 and C3."
TOO_SHORT = "Bring both walls down to row 2, at B2 and D2, or step 2 will be much harder."
LOOSE_STONE = "A wall is in pieces. Diagonal stones are not joined, so add a stone to link them."


def _why_not_walls(position: Position) -> str | None:
    if position.shape != (4, 5):
        return KEEP_THE_SIZE
    if not ROOM <= position.stones(go.EMPTY):
        return ROOM_FILLED
    boundary = nx.node_boundary(position.graph, ROOM)
    if boundary & position.stones(go.EMPTY):
        return ROOM_OPEN
    if any(not {go.BLACK, go.WHITE} <= {position[q] for q in position.graph[p]} for p in ROOM):
        return ONE_COLOR
    walls = {frozenset(go.group_at(position, stone)) for stone in boundary}
    if len(walls) > 2:
        return LOOSE_STONE
    is_long = position["B2"] == position["B3"] and position["D2"] == position["D3"]
    return None if is_long else TOO_SHORT


SEKI_WALLS = Build(
    id="11-seki-walls",
    title="Build a seki, step 1",
    solution=seki_walls,
    starter=Position.empty((4, 5)),
    answer=answers.POSITION,
    fault=_why_not_walls,
    picture=draw.position,
    mistakes=[
        (".X.O./.X.O./...../.....", ROOM_OPEN),
        (".X.O./.X.O./..X../.....", LOOSE_STONE),
        (".O.X./.O.X./..XX./.....", TOO_SHORT),
        (".X.X./.X.X./.XXX./.....", ONE_COLOR),
        (".XXO./.X.O./.XXO./.....", ROOM_FILLED),
    ],
    hints=[
        "Which five points are beside C4 and C3? Each wall must touch both, so where can the "
        "two walls run?",
        "One wall runs down column B, and the other down column D. The stone on C2 must be "
        "joined to one of them, and diagonals do not join.",
        "Put Black on B4, B3, B2 and C2, and White on D4, D3 and D2.",
    ],
    why="The two walls now share two liberties, and neither can get a new one by playing there.",
    examples=[".O.X./.O.X./.OXX./....."],
)


def seki() -> Position:
    truce = go.Position.from_diagram("""
        O X . O X
        O X . O X
        O X X O X
        . O O X .
    """)
    return truce


NO_LIBERTY = "The ringed stones have no liberty, so they would not be on the board."
NOT_SHARED = "No black group and white group have the same two liberties, and no others."
NO_TRUCE = "Two groups share their two liberties, but one side can fill one without being captured."


def _stones_without_liberty(position: Position) -> set[Point]:
    groups = go.groups(position, go.BLACK) + go.groups(position, go.WHITE)
    return {stone for group in groups if not go.liberties(position, group) for stone in group}


def _is_captured_at_once(position: Position, color: int, first: Point, second: Point) -> bool:
    game = go.Game.from_position(position, color)
    game.play(first, strict=False)
    return first in game.play(second, strict=False)


def _what_to_fill(position: Position) -> str | None:
    """If step 1's walls are standing, the outside liberties that one of them still has."""
    if _why_not_walls(position):
        return None
    for stone in "B4", "D4":
        if outside := go.liberties(position, stone) - ROOM:
            wall = go.COLOR_NAMES[position[stone]]
            other = go.COLOR_NAMES[go.opponent(position[stone])]
            names = ", ".join(sorted(map(position.name, outside)))
            return f"{wall}'s wall is still open on the outside. Put {other} on {names}."
    return None


def _why_not_seki(position: Position) -> str | None:
    if _stones_without_liberty(position):
        return NO_LIBERTY
    black, white = (
        {frozenset(go.liberties(position, group)) for group in go.groups(position, color)}
        for color in (go.BLACK, go.WHITE)
    )
    shared = [tuple(points) for points in black & white if len(points) == 2]
    for a, b in shared:
        tries = [(color, *order) for color in (go.BLACK, go.WHITE) for order in [(a, b), (b, a)]]
        if all(_is_captured_at_once(position, *attempt) for attempt in tries):
            return None
    return NO_TRUCE if shared else _what_to_fill(position) or NOT_SHARED


def _with_liberty_counts(position: Position) -> Any:
    stones = position.stones(go.BLACK) | position.stones(go.WHITE)
    labels = {stone: str(len(go.liberties(position, stone))) for stone in stones}
    return draw.position(
        position, labels=labels, marks=_stones_without_liberty(position), title="liberties"
    )


SEKI = Build(
    id="11-seki",
    title="Build a seki",
    solution=seki,
    starter=Position.empty((4, 5)),
    answer=answers.POSITION,
    fault=_why_not_seki,
    picture=_with_liberty_counts,
    mistakes=[
        (
            ".X.O./.X.O./.XXO./.....",
            "Black's wall is still open on the outside. Put White on A2, A3, A4, B1, C1.",
        ),
        ("OX.OX/OX.OX/OXXOX/.OO..", "White's wall is still open on the outside. Put Black on D1."),
        ("OX.OX/OX.OX/OXXOX/OOOXX", NO_LIBERTY),
        ("X..../.O.../...../.....", NOT_SHARED),
        ("OX.OX/OX.OX/OX.OX/.OXX.", NOT_SHARED),
        ("X.X../.OX../OOX../XXX..", NO_TRUCE),
    ],
    hints=[
        "Finish step 1 first. Which liberties does each wall have, besides C4 and C3?",
        "Fill each of those with a stone of the opposite colour to that wall.",
        "If Black's wall is B4, B3, B2 and C2, White needs A4, A3, A2, B1 and C1.",
    ],
    why="Neither side can attack, so both groups are alive with no eyes at all.",
    examples=["XO.XO/XO.XO/XOOXO/.XXO."],
)

INVADED = WALLS[3].with_stones({"A1": go.WHITE})

INVADER = Prediction(
    id="11-invader",
    question="With that white stone on A1, how many points does `territories` give to Black?",
    answer=lambda: len(territories(INVADED)[go.BLACK]),
    reason="Only A5 is left. The region of A2 and A3 now has both colours on its boundary, so all "
    "of it is dame. One stone spoils a whole region, however large that region is.",
    picture=lambda: draw.position(INVADED, territory=territories(INVADED), last="A1"),
    expected=1,
)


def lives(game: go.Game, room: set[Point]) -> bool:
    """Whether Black can make two eyes, if both players do their best inside this room."""
    if go.unconditionally_alive(game.position, BLACK):
        return True
    wall = nx.node_boundary(game.position.graph, room)
    if game.is_over or not wall <= game.position.stones(BLACK):
        return False

    def lives_after(move: Point) -> bool:
        future = game.copy()
        future.play(move)
        return lives(future, room)

    moves = [*filter(game.is_legal, sorted(room)), go.PASS]
    return (any if game.to_play == BLACK else all)(map(lives_after, moves))


SQUARE_ROOM = Position.from_diagram("..XO./..XO./XXXO./OOOO.")

SQUARE = Prediction(
    id="11-square",
    question="It is Black's turn. Can Black make two eyes, whatever White does?",
    answer=lambda: lives(go.Game.from_position(SQUARE_ROOM), set(product([0, 1], [0, 1]))),
    reason="Wherever Black plays, three points are left in an L, and White takes the middle one. "
    "So the shape of the room matters as well as its size.",
    picture=lambda: draw.position(
        SQUARE_ROOM.with_stones({"B3": BLACK, "A4": WHITE}),
        labels={"B3": 1, "A4": 2},
        title="only one eye",
    ),
    expected=False,
)


MOVES = """
    G5 F4 C4 D4 C3 F5 G4 F6 H7 F3 C5 G3 F8 H4 D7 G6 E2 F2 D3 E3 D1 H6
    G7 J7 J8 J6 H8 F1 D5 E1 D2 E7 E8 D6 C6 E6 E4 E5 D4 C7 D8
"""


def _cautious_lead() -> int:
    game = go.Game(9, "japanese", komi=0)
    for move in [*MOVES.split(), "pass", "B7", "pass", "C8"]:
        game.play(move)
    return int(game.score(["G4", "G5"]).margin)


CAUTION = Prediction(
    id="11-caution",
    question="By territory counting, Black led by 17 before komi. What is the lead now?",
    answer=_cautious_lead,
    reason="C7 was going to be a prisoner anyway, and the two extra stones fill two points of "
    "Black's own territory. By area the lead is still 18, since those points count either way. "
    "So area counting lets a beginner make sure of a capture for free.",
    expected=15,
)


def _white_attacks() -> go.Game:
    standoff = Position.from_diagram(".OX.OX./.OX.OX./OOXXOXX/.OOOXX./...OX..")
    game = go.Game.from_position(standoff, go.WHITE)
    for point in ["D5", "D4"]:
        game.play(point)
    return game


WHITE_ATTACKS = Prediction(
    id="11-white-attacks",
    question="White plays D5, and Black answers at D4. How many stones are captured?",
    answer=lambda: sum(_white_attacks().prisoners.values()),
    reason="Black takes the three white stones and the new one. Whoever attacks first loses.",
    picture=lambda: draw.position(_white_attacks().position, last="D4", title="Black captures"),
    expected=4,
)

THREE_EYES = Position.from_diagram(".X.XO./XXXXO./.XOOO./XOO.../OO....")


def _false_eye() -> str:
    counted = go.Game.from_position(THREE_EYES, rules="japanese").score().territory[go.BLACK]
    (point,) = territories(THREE_EYES)[go.BLACK].difference(counted)
    return THREE_EYES.name(point)


FALSE_EYE = Prediction(
    id="11-false-eye",
    question="One of the three is a false eye. What is the name of that point?",
    answer=_false_eye,
    read=THREE_EYES.point,
    reason="It is the only link between the stone on A2 and the rest of the camp. That stone is "
    "already in atari, so Black must fill A3 or lose it.",
    expected="A3",
)

EXERCISES = [
    DAME,
    DEAD,
    SEKI_WALLS,
    SEKI,
    PRISONERS_BUG,
    MARGIN,
]
PREDICTIONS = [INVADER, SQUARE, CAUTION, WHITE_ATTACKS, FALSE_EYE]
