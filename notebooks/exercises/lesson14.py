"""The exercises of lesson 14, A computer opponent."""

import math
import numbers
import random
from enum import Enum
from typing import Any

from gridlib import bots, draw, go
from gridlib.bots import plain, tree
from gridlib.draw.figure import Drawing
from gridlib.exercises import answers, cases, source
from gridlib.exercises.borrowing import code_of
from gridlib.exercises.examples import as_game, as_position
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.go import BLACK, WHITE, Game, Point, Position
from gridlib.learner.given import is_given

Node = dict[str, Any]
Folder = dict[str, Any]  # from the names of the folders inside it to those folders
CHANCE = random.Random(0)
MANY = 60  # playouts for a game that either side may win


# The lesson's own functions, as far as the solutions need them.
def after(game: Game, move: Point) -> Game:
    game = game.copy()
    game.play(move)
    return game


def play_out(game: Game) -> Game:
    return plain.play_out(game, CHANCE)


def is_eye(position: Position, point: Point, color: int) -> bool:
    return all(position[other] == color for other in position.graph[point])


def favorite(node: Node) -> Point:
    return max(node["children"], key=lambda move: node["children"][move]["visits"])


def greedy_bot(game: Game) -> Point:
    moves = bots.sensible_moves(game)
    return max(moves, key=lambda move: len(game.copy().play(move)), default=go.PASS)


def is_playable(game: Game) -> bool:
    return cases.is_reachable(game.position) and not game.is_over


def _both_ways(diagram: str, komi: float = 0.5) -> list[Game]:
    """Black to play, and the same game with the colours exchanged."""
    swapped = diagram.translate(str.maketrans("XO", "OX"))
    return [
        Game.from_position(Position.from_diagram(diagram), go.BLACK, komi=komi),
        Game.from_position(Position.from_diagram(swapped), go.WHITE, komi=-komi),
    ]


def captures(game: Game) -> set[Point]:
    me = game.to_play
    before = game.prisoners[me]
    found = set()
    for move in game.legal_moves():
        if after(game, move).prisoners[me] > before:
            found.add(move)
    return found


def _gives_the_stones(game: Game) -> set[Point]:
    """Those are the stones that would be captured. The task is the moves that capture them."""
    return {stone for move in game.legal_moves() for stone in game.copy().play(move)}


def _counts_old_prisoners(game: Game) -> set[Point]:
    """Stones that were captured earlier are prisoners too, so here every move seems to capture."""
    return {move for move in game.legal_moves() if after(game, move).prisoners[game.to_play]}


def _only_for_black(game: Game) -> set[Point]:
    """That works for Black, but here it is White's turn."""
    return captures(game) if game.to_play == go.BLACK else set()


def _any_of_blacks_prisoners(game: Game) -> set[Point]:
    """It looks as if you count Black's prisoners, whoever is to play."""
    return {move for move in game.legal_moves() if after(game, move).prisoners[go.BLACK]}


def _forgets_ko(game: Game) -> set[Point]:
    """That stone is in atari, but taking it back at once is ko. The task is legal moves only."""
    return captures(Game.from_position(game.position, game.to_play))


def _games_with_captures() -> list[tuple[Game]]:
    diagrams = ["OX./.../...", ".X./XO./.X.", "OX./O../X..", "OX.O/...X/XO..", "O../.X./..."]
    games = [game for diagram in diagrams for game in _both_ways(diagram)]
    ko = after(_both_ways("O.O./XO../....")[0], "B3")
    games += [ko, after(ko, "D1"), after(after(ko, "D1"), "A1")]
    games += [Game.from_position(position) for position in cases.positions()[-6:]]
    return [(game,) for game in games]


def _never_finds_one(game: Game) -> set[Point]:
    """You never find a capture. Whose prisoners do you compare? After the move, `to_play` is the
    other player."""
    return set()


def _takes_last_liberties(game: Game) -> set[Point]:
    enemies = go.groups(game.position, go.opponent(game.to_play))
    liberties = [go.liberties(game.position, group) for group in enemies]
    return {min(free) for free in liberties if len(free) == 1 and game.is_legal(min(free))}


def _first_wrong_move(yours: frozenset[Point], game: Game) -> str:
    player = go.COLOR_NAMES[game.to_play]
    if missing := captures(game) - yours:
        return f"{player} would capture by playing `{min(missing)}`, but you leave it out."
    move = min(yours - captures(game), key=str)
    why_not = "would capture nothing" if game.is_legal(move) else "may not play"
    return f"`{move}` is among your moves, but {player} {why_not} there."


CAPTURES = Write(
    id="14-captures",
    title="Find the captures",
    solution=captures,
    answer=answers.POINTS,
    cases=_games_with_captures,
    mistakes=[
        _gives_the_stones,
        _counts_old_prisoners,
        _only_for_black,
        _any_of_blacks_prisoners,
        _forgets_ko,
        _never_finds_one,
    ],
    also_right=[_takes_last_liberties],
    allows=is_playable,
    difference=_first_wrong_move,
    hints=[
        "In the example above, how could you tell that A2 captured something?",
        "Try each legal move on a copy. It captured if the player who made it has more "
        "prisoners than before.",
        "With `me = game.to_play`, keep each `move` for which `after(game, move).prisoners[me] "
        "> game.prisoners[me]`.",
    ],
    why="Trying a move on a copy leaves every rule, even ko, to `Game`.",
    examples=[
        (as_game("OX./.../..O"), {(1, 0)}),
        (as_game("XO./.../..X", WHITE), {(1, 0)}),
        (as_game("O.O./XO../....", moves="B3"), set()),  # ko
    ],
)


def _decided_games() -> list[tuple[Game, Point, int]]:
    """Whoever takes the one open point wins, so chance has no say in the answer."""
    games = _both_ways(".X.X.O.O./XXXXXOOOO", komi=1.5)
    return [(game, move, n) for game in games for move, n in [((0, 4), 4), (go.PASS, 5)]]


def _toss_ups(komi: float = 2.5) -> list[tuple[Game, Point, int]]:
    """After a pass, the result turns on which of two open points a random player takes."""
    return [(game, go.PASS, MANY) for game in _both_ways(".X.X..O.O./XXXXXXOOOO", komi)]


def average_lead(game: Game, move: Point, playouts: int) -> float:
    trial = after(game, move)
    total: float = 0
    for _ in range(playouts):
        total += play_out(trial).score().margin
    if game.to_play == go.WHITE:
        total = -total
    return total / playouts


def _always_blacks_lead(game: Game, move: Point, playouts: int) -> float:
    """That is Black's lead, but this move is White's. What is good for Black is bad for White."""
    trial = after(game, move)
    total: float = 0
    for _ in range(playouts):
        total += play_out(trial).score().margin
    return total / playouts


def _the_opponents_lead(game: Game, move: Point, playouts: int) -> float:
    """That is the opponent's lead. The player who makes the move is `game.to_play`, whereas
    `trial.to_play` is the one who replies."""
    return -average_lead(game, move, playouts)


def _always_whites_lead(game: Game, move: Point, playouts: int) -> float:
    """Now it is always White's lead, but this move is Black's."""
    return -_always_blacks_lead(game, move, playouts)


def _never_behind(game: Game, move: Point, playouts: int) -> float:
    """A loss is being counted as a lead. When the player is behind, the answer is negative."""
    return abs(average_lead(game, move, playouts))


def _round_off_luck(function: Any, game: Game, move: Point, playouts: int) -> Any:
    """A toss-up's lead as its true average, 2.5 either way, if luck could have made it."""
    lead = function(game, move, playouts)
    near = isinstance(lead, numbers.Real) and abs(abs(float(lead)) - 2.5) < 0.78
    return math.copysign(2.5, lead) if playouts == MANY and near else lead


LAST_POINT = ".X.X.O.O./XXXXXOOOO"  # whoever takes E2 has 10 points to 8, or 9 to 9


def _compares_the_two_scores(game: Game, move: Point, playouts: int) -> float:
    scores = [play_out(after(game, move)).score().points for _ in range(playouts)]
    me, other = game.to_play, go.opponent(game.to_play)
    return sum(points[me] - points[other] for points in scores) / playouts


def _describe_lead(yours: float, game: Game, move: Point, playouts: int) -> str:
    lead = _round_off_luck(average_lead, game, move, playouts)
    player, side = go.COLOR_NAMES[game.to_play], "ahead" if lead > 0 else "behind"
    return (
        f"{player} makes this move, and ends {abs(lead):g} {side} on average, over the {playouts} "
        f"playouts. You give {yours:zg}."
    )


LEAD_BUG = Write(
    id="14-lead-bug",
    title="Find the bug in the lead",
    solution=average_lead,
    starter=_always_blacks_lead,
    answer=answers.NUMBER,
    cases=lambda: _decided_games() + _toss_ups(komi=0.5),
    run=_round_off_luck,
    mistakes=[_always_blacks_lead, _the_opponents_lead, _always_whites_lead, _never_behind],
    also_right=[_compares_the_two_scores],
    allows=lambda game, move, playouts: is_playable(game) and game.is_legal(move) and playouts > 0,
    difference=_describe_lead,
    hints=[
        "A bot is Black in half of its games, and White in the rest. Whose lead is `margin`?",
        "If `game.to_play` is `go.WHITE`, a margin of -3 means that the player leads by 3.",
        "After the loop, add `if game.to_play == go.WHITE:`, and under it `total = -total`.",
    ],
    why="Losing track of whose side a number is on is the classic bug in a game search.",
    examples=[
        (as_game(LAST_POINT, komi=1.5), (0, 4), 3, 0.5),
        (as_game(LAST_POINT, komi=1.5), "pass", 3, -1.5),
        (as_game(LAST_POINT, WHITE, komi=1.5), (0, 4), 2, 1.5),
        (as_game(LAST_POINT, WHITE, komi=1.5), "pass", 2, -0.5),
        (as_game(".X.X..O.O./XXXXXXOOOO", komi=0.5), "pass", 60, 2.5),  # 1.5 or 3.5, evenly
    ],
)


def is_real_eye(position: Position, point: Point, color: int) -> bool:
    if not is_eye(position, point, color):
        return False
    for stone in position.graph[point]:
        group = go.group_at(position, stone)
        if len(go.liberties(position, group)) == 1:
            return False
    return True


def _trusts_every_eye(position: Position, point: Point, color: int) -> bool:
    """All the neighbours are the right colour, but one of them is in atari, and you do not
    notice."""
    return is_eye(position, point, color)


def _one_safe_group_will_do(position: Position, point: Point, color: int) -> bool:
    """One safe neighbour is not enough. Every group beside the point needs a second liberty."""
    safe = [len(go.liberties(position, stone)) > 1 for stone in position.graph[point]]
    return is_eye(position, point, color) and any(safe)


def _stops_at_a_good_neighbor(position: Position, point: Point, color: int) -> bool:
    """You say yes as soon as one neighbour passes the test, but every one of them must."""
    own = [other for other in position.graph[point] if position[other] == color]
    return any(len(go.liberties(position, stone)) > 1 for stone in own)


def _asks_about_the_point(position: Position, point: Point, color: int) -> bool:
    """You never find a real eye. Whose liberties do you count? `point` itself is empty, and the
    groups that matter are those of its neighbours."""
    return False


def _ignores_the_color(position: Position, point: Point, color: int) -> bool:
    """That is an eye, but it is the other player's."""
    return is_real_eye(position, point, go.BLACK) or is_real_eye(position, point, go.WHITE)


def _counts_one_stones_liberties(position: Position, point: Point, color: int) -> bool:
    """You count the liberties of one stone, but liberties belong to its whole group."""
    safe = [len(go.liberties(position, {stone})) > 1 for stone in position.graph[point]]
    return is_eye(position, point, color) and all(safe)


def _forgets_the_walls(position: Position, point: Point, color: int) -> bool:
    """No neighbour is in atari, but they must also all be stones of `color`."""
    groups = [go.group_at(position, other) for other in position.graph[point]]
    return all(len(go.liberties(position, group)) > 1 for group in groups)


def _any_atari_spoils(position: Position, point: Point, color: int) -> bool:
    """A group in atari elsewhere does not spoil this eye. Only the point's neighbours matter."""
    return is_eye(position, point, color) and not plain.stones_in_atari(position, color)


def _possible_eyes() -> list[tuple[Position, Point, int]]:
    diagrams = [".X./XX./...", ".XO/XO./X..", ".XO/XXO/OO.", ".XX/XX./XO.", ".X./.X./..."]
    diagrams += [".X./O../...", ".X../X.X./.X..", ".OXO./OX.XO/.OXX./.....", ".X../XX.O/...X"]
    diagrams += [".X./XOO/..."]  # two liberties each are enough
    positions = [game.position for diagram in diagrams for game in _both_ways(diagram)]
    return [
        (position, point, color)
        for position in positions
        for point in sorted(position.stones(go.EMPTY))
        if sum(position[other] == go.EMPTY for other in position.graph[point]) == 0
        or point == (0, 0)
        for color in (go.BLACK, go.WHITE)
    ]


def _asks_if_the_opponent_may_play(position: Position, point: Point, color: int) -> bool:
    invader = Game.from_position(position, go.opponent(color))
    return is_eye(position, point, color) and not invader.is_legal(point)


def _describe_eye(yours: bool, position: Position, point: Point, color: int) -> str:
    player = go.COLOR_NAMES[color]
    if not yours:
        return f"You say no, but every neighbour is {player}'s, and none of them is in atari."
    for other in position.graph[point]:
        if position[other] != color:
            return f"You say yes, but the neighbour `{other}` is not a stone of {player}'s."
    weak = next(one for one in position.graph[point] if len(go.liberties(position, one)) == 1)
    return f"You say yes, but the group of the neighbour `{weak}` is in atari."


REAL_EYE = Write(
    id="14-real-eye",
    title="Tell a false eye",
    solution=is_real_eye,
    answer=answers.TRUTH,
    cases=_possible_eyes,
    mistakes=[
        _trusts_every_eye,
        _one_safe_group_will_do,
        _stops_at_a_good_neighbor,
        _asks_about_the_point,
        _ignores_the_color,
        _counts_one_stones_liberties,
        _forgets_the_walls,
        _any_atari_spoils,
    ],
    also_right=[_asks_if_the_opponent_may_play],
    allows=lambda position, point, color: cases.is_reachable(position) and not position[point],
    without=[plain.is_eye],
    difference=_describe_eye,
    hints=[
        "Two things must be true of every neighbour. Which of them can you test already? How "
        "many bad neighbours does it take to say no?",
        "Ask `is_eye` first. Then count the liberties of each neighbour's group. You can say "
        "yes only when you have looked at them all.",
        "In a loop over `position.graph[point]`, return `False` if `len(go.liberties(position, "
        "go.group_at(position, stone))) == 1`. Return `True` after the loop.",
    ],
    why="The test never mentions corners or diagonals, so it works on any graph.",
    examples=[
        (as_position(".X./XX./..."), (0, 0), BLACK, True),
        (as_position(".X./XX./..."), (0, 0), WHITE, False),
        (as_position(".XO/XO./..."), (0, 0), BLACK, False),  # B3 is in atari
        (as_position(".O./OXX/..."), (0, 0), WHITE, True),  # two liberties each
    ],
)


def bait() -> Position:
    bait = go.Position.from_diagram("""
        O X . . .
        . . . . .
        . . . O O
        . . . X X
    """)
    return bait


NO_LIBERTY = "A group here has no liberty, so this position could not arise in a game."
NO_CAPTURE = "Black has nothing to capture. Leave a white stone in atari, as the bait."
NO_REVENGE = (
    "Black captures, but White cannot then capture more stones than Black took. "
    "A larger black group must be in atari after Black's move."
)


def _greedy_captures(position: Position) -> list[tuple[Game, int]]:
    """The game after each capture that the greedy bot might choose, with the stones it took."""
    game = Game.from_position(position)
    trials = [after(game, move) for move in sorted(captures(game))]
    appeal = [
        (trial.prisoners[go.BLACK], -plain.stones_in_atari(trial.position, go.BLACK))
        for trial in trials
    ]
    return [(trial, mine[0]) for trial, mine in zip(trials, appeal) if mine == max(appeal)]


def _unpunished(position: Position) -> list[Game]:
    return [
        game
        for game, taken in _greedy_captures(position)
        if not any(len(game.copy().play(reply)) > taken for reply in game.legal_moves())
    ]


def _why_no_bait(position: Position) -> str | None:
    groups = go.groups(position, go.BLACK) + go.groups(position, go.WHITE)
    if not all(go.liberties(position, group) for group in groups):
        return NO_LIBERTY
    if not _greedy_captures(position):
        return NO_CAPTURE
    return NO_REVENGE if _unpunished(position) else None


def _show_bait(position: Position) -> Drawing | None:
    for game in _unpunished(position):
        return draw.position(game.position, last=game.moves[-1].point, title="after Black's move")
    return draw.position(position, title="Black to play")


BAIT = Build(
    id="14-bait",
    title="Fool the greedy bot",
    solution=bait,
    starter=Position.empty((4, 5)),
    answer=answers.POSITION,
    fault=_why_no_bait,
    picture=_show_bait,
    mistakes=[
        ("OX.../X..../...../.....", NO_LIBERTY),
        ("O..../..X../...../.....", NO_CAPTURE),
        ("OX.../...../...../.....", NO_REVENGE),
    ],
    hints=[
        "The greedy bot takes any capture that it can. What might it fail to notice meanwhile?",
        "Offer it something small, while something larger of its own is in danger.",
        "Put one white stone in atari. Somewhere else, put two black stones in atari.",
    ],
    why="One move of looking ahead cannot see the reply. A snapback fools it in the same way.",
    examples=["XO.../XO.../...../...XO"],
)


def depth(folder: Folder) -> int:
    deepest = 0
    for name in folder:
        deepest = max(deepest, 1 + depth(folder[name]))
    return deepest


def _counts_the_folders(folder: Folder) -> int:
    """That adds up all the folders inside. A way down goes through only one of them at each
    step."""
    return sum(1 + _counts_the_folders(inner) for inner in folder.values())


def _never_adds_a_step(folder: Folder) -> int:
    """Every call gives 0. Where do you count the step from this folder into an inner one?"""
    return 0


def _counts_the_top(folder: Folder) -> int:
    """Your answer is always one too many. An empty folder has depth 0."""
    return depth(folder) + 1


def _follows_the_first(folder: Folder) -> int:
    """You follow only the first folder inside, but another may go deeper. Do you return too
    soon?"""
    return 1 + _follows_the_first(next(iter(folder.values()))) if folder else 0


def _follows_the_last(folder: Folder) -> int:
    """You keep only the depth of the last folder inside, but an earlier one may go deeper."""
    return 1 + _follows_the_last(list(folder.values())[-1]) if folder else 0


def _goes_level_by_level(folder: Folder) -> int:
    steps, level = 0, list(folder.values())
    while level:
        steps, level = steps + 1, [inner for one in level for inner in one.values()]
    return steps


def _is_a_folder(folder: Any) -> bool:
    return isinstance(folder, dict) and all(map(_is_a_folder, folder.values()))


def _describe_way_down(yours: float, folder: Folder) -> str:
    if not folder:
        return f"This folder is empty, so there is no step to take, but you give {yours:g}."
    names = []
    while folder:
        name, folder = max(folder.items(), key=lambda item: depth(item[1]))
        names.append(f"`{name}`")
    return f"You give {yours:g}, but the longest way down is into {', then '.join(names)}."


HOME: Folder = {"games": {"go": {"puzzles": {}}, "life": {}}, "music": {}}

DEPTH = Write(
    id="14-depth",
    title="How deep does it go?",
    solution=depth,
    answer=answers.NUMBER,
    cases=lambda: [
        ({},),
        ({"a": {}},),
        ({"a": {}, "b": {}},),
        ({"a": {"b": {}}},),
        ({"a": {}, "b": {"c": {}}},),
        ({"a": {"c": {}}, "b": {}},),
        (HOME,),
        ({"a": {"b": {}, "c": {}, "d": {}}, "e": {"f": {"g": {}}}, "h": {"i": {}}},),
        ({"a": {"a": {"a": {"a": {"a": {"a": {"a": {}}}}}}}},),
    ],
    mistakes=[
        _counts_the_folders,
        _never_adds_a_step,
        _counts_the_top,
        _follows_the_first,
        _follows_the_last,
    ],
    also_right=[_goes_level_by_level],
    allows=_is_a_folder,
    difference=_describe_way_down,
    hints=[
        "Inside `home`, `games` has depth 2 and `music` has depth 0. How do you get 3 from those?",
        "Going into a folder is one step, and then its own depth follows. Keep the largest such "
        "number, where `count_inside` added them up.",
        "Start with `deepest = 0`. For each `name`, set "
        "`deepest = max(deepest, 1 + depth(folder[name]))`.",
    ],
    why="Trust the inner call, and use its answer. Tree search works in just this way.",
    examples=[({}, 0), (HOME, 3), ({"a": {}, "b": {"c": {}}}, 2)],
)


def main_line(node: Node) -> list[Point]:
    if not node["children"]:
        return []
    move = favorite(node)
    return [move] + main_line(node["children"][move])


def _stops_after_one(node: Node) -> list[Point]:
    """That is only the first move. The line goes on from the child that it leads to."""
    return main_line(node)[:1]


def _backwards(node: Node) -> list[Point]:
    """The moves are right, but the last comes first."""
    return main_line(node)[::-1]


def _follows_win_rates(node: Node) -> list[Point]:
    """You follow the best win rate, which may be one lucky playout. The main line follows the most
    visits."""
    children = node["children"]
    if not children:
        return []
    move = max(children, key=lambda move: children[move]["wins"] / children[move]["visits"])
    return [move, *_follows_win_rates(children[move])]


def _never_stops(node: Node) -> list[Point]:
    """A node with no children has no favourite, so that is where the line must end."""
    line = []
    while node:
        line.append(favorite(node))
        node = node["children"][line[-1]]
    return line


def _takes_the_move_for_a_node(node: Node) -> list[Point]:
    """It looks as if a move is being used as a node. `favorite` gives a move, and the child that
    it leads to is `node["children"][move]`."""
    if not node["children"]:
        return []
    move: Any = favorite(node)
    return [move, *_takes_the_move_for_a_node(move)]


def _looks_in_the_node_itself(node: Any) -> list[Point]:
    """You look a move up in the node itself, whose only keys are `"visits"`, `"wins"` and
    `"children"`."""
    if not node["children"]:
        return []
    return [favorite(node), *_looks_in_the_node_itself(node[favorite(node)])]


def _trees() -> list[tuple[Node]]:
    def node(visits: int, wins: int, children: dict[Point, Node] | None = None) -> Node:
        return {"visits": visits, "wins": wins, "children": children or {}}

    small = node(5, 3, {(0, 0): node(1, 1), (1, 1): node(3, 2)})
    middle = node(7, 3, {(2, 1): small, (0, 2): node(1, 0)})
    large = node(11, 5, {(1, 0): node(2, 2), (1, 2): middle, (2, 2): node(1, 0)})
    losing = node(7, 4, {(0, 1): node(2, 2), go.PASS: node(4, 1)})  # most visits, fewest wins
    trees = [node(2, 1, {(1, 1): node(1, 1)}), node(1, 0), small, middle, large, losing]
    return [(one,) for one in trees]


def _node(visits: int, children: Any = ()) -> dict[str, Any]:
    return {"visits": visits, "wins": 1, "children": dict(children)}


def _walks_down(node: Node) -> list[Point]:
    line = []
    while node["children"]:
        move, node = max(node["children"].items(), key=lambda item: item[1]["visits"])
        line.append(move)
    return line


def _has_one_main_line(node: Node) -> bool:
    """Whether the counts add up, and no two children tie for the most visits."""
    children = node["children"].values()
    visits = [child["visits"] for child in children]
    is_clear = visits.count(max(visits, default=0)) <= 1
    adds_up = node["wins"] <= node["visits"] and sum(visits) < node["visits"]
    return is_clear and adds_up and all(map(_has_one_main_line, children))


def _first_wrong_step(yours: list[Any], node: Node) -> str:
    right = main_line(node)
    for index, (move, best) in enumerate(zip(yours, right)):
        if move != best:
            return (
                f"Item {index} of your list is `{answers.as_text(move)}`, where the most visited "
                f"move, `{best!r}`, belongs."
            )
    if len(yours) < len(right):
        return f"Your list stops too soon: the line goes on with `{right[len(yours)]!r}`."
    if yours[len(right)] == ():
        return "Your list has another list inside it. The task is one flat list of moves."
    extra = answers.as_text(yours[len(right)])
    return f"Your list goes on with `{extra}`, after it has reached a node with no children."


MAIN_LINE = Write(
    id="14-main-line",
    title="Read the search's mind",
    solution=main_line,
    answer=answers.Answer(
        "a list of moves", lambda moves: list(map(answers.plain, answers.items(moves)))
    ),
    cases=_trees,
    mistakes=[
        _stops_after_one,
        _backwards,
        _follows_win_rates,
        _never_stops,
        _takes_the_move_for_a_node,
        _looks_in_the_node_itself,
    ],
    also_right=[_walks_down],
    allows=_has_one_main_line,
    difference=_first_wrong_step,
    hints=[
        "What is the base case? And if you knew the main line of the favourite child, what "
        "would you add to it?",
        '`favorite(node)` gives a move, and `node["children"][move]` is the node that it leads '
        "to. The main line is that move, and then the main line of that node.",
        "Return `[]` if there are no children. Otherwise, with `move = favorite(node)`, return "
        '`[move] + main_line(node["children"][move])`.',
    ],
    why="The end of a main line rests on very few playouts, so trust only its first moves.",
    examples=[
        (_node(1), []),
        (
            _node(6, {(0, 0): _node(1), (1, 2): _node(4, {(2, 2): _node(2), (0, 1): _node(1)})}),
            [(1, 2), (2, 2)],
        ),
    ],
)


def my_bot(game: Game) -> Point:
    # The playouts showed that the middle is the place to start.
    if not game.position.stones(go.BLACK):
        rows, cols = game.position.array().shape
        if game.is_legal((rows // 2, cols // 2)):
            return (rows // 2, cols // 2)
    return greedy_bot(game)


class Borrowed(Enum):
    """Stands for the move of a bot that is only one of the lesson's under a new name."""

    MOVE = "whatever the lesson's bot plays"

    def __repr__(self) -> str:
        return self.value


def _has_no_idea_of_its_own(bot: Any) -> bool:
    """Whether it is one of the lesson's bots, or only calls one, and none has been edited."""
    code = code_of(bot)
    helpers = [one for one in [*source.earlier_helpers(bot), *source.trees(bot)] if one is not bot]
    if not code or not all(is_given(helper.__code__) for helper in helpers):
        return False
    given_bots = {helper.__name__ for helper in helpers if helper.__name__.endswith("_bot")}
    names, attributes, _ = source.names_used(code)
    return is_given(code) or (len(names) == 1 and names <= given_bots and not attributes)


def _ask_for_a_move(bot: Any, game: Game) -> Any:
    return Borrowed.MOVE if _has_no_idea_of_its_own(bot) else bot(game)


def _why_not_qualified(move: Point, game: Game) -> str | None:
    if move is Borrowed.MOVE:
        return "That is just one of the lesson's bots. Give yours at least one idea of its own."
    try:
        trial = after(game, move)
    except ValueError as error:
        return f"That move is not legal. {error}"
    if trial.resigned:
        return "Your bot resigns, but this game is not lost."
    point = trial.moves[-1].point
    if point != go.PASS and plain.is_eye(game.position, point, game.to_play):
        return "Your bot fills one of its own eyes."
    if captures(game) and point not in captures(game):
        return "Your bot misses the capture that decides this game."
    if point == go.PASS and bots.sensible_moves(game):
        return "Your bot passes while there is still plenty to play for."
    return None


def _fills_its_eyes(game: Game) -> Point:
    """Your bot fills its own eye, and could then be captured. With only eyes left, it should
    pass."""
    return greedy_bot(game) if bots.sensible_moves(game) else game.legal_moves()[0]


def _always_passes(game: Game) -> Point:
    """Your bot always passes. It should do that only when there is no sensible move."""
    return go.PASS


def _qualifying_games() -> list[tuple[Game]]:
    race = ".XOOXXO./XXOOXXOO/.XO.XXO./XXXXOOOO/XXX..OOO/XXX..OOO"  # the first to capture wins
    diagrams = ["..../..../..../....", ".X.XO.O./XXXXOOOO", race, race[::-1]]
    return [(game,) for diagram in diagrams for game in _both_ways(diagram)]


def _read_move(move: Any) -> Point:
    if isinstance(move, set | list) and any(isinstance(item, tuple) for item in move):
        raise ValueError("that is a collection of moves, and a bot must choose one")
    return move if isinstance(move, str | Borrowed) else answers.pair(move)


def _captures_or_takes_the_first_move(game: Game) -> Point:
    return [*sorted(captures(game)), *bots.sensible_moves(game), go.PASS][0]


READY_MADE_BOTS = [
    bots.random_bot,
    bots.greedy_bot,
    bots.monte_carlo_bot,
    bots.tree_search_bot,
    bots.strong_bot,
    bots.analyze,
]


MY_BOT = Write(
    id="14-my-bot",
    title="Enter the tournament",
    solution=my_bot,
    answer=answers.Answer("a point or `go.PASS`", _read_move),
    cases=_qualifying_games,
    fault=_why_not_qualified,
    mistakes=[_fills_its_eyes, _always_passes],
    run=_ask_for_a_move,
    also_right=[_captures_or_takes_the_first_move],
    allows=is_playable,
    without=READY_MADE_BOTS,
    hints=[
        "Which of the lesson's bots could you beat, and how? What one piece of advice would "
        "have helped it?",
        "Test for the case in which you know what to do, and leave every other case to one of "
        "the lesson's bots.",
        "With `found = captures(game)`, return `min(found)` if there are any. Otherwise return "
        "`random_bot(game)`.",
    ],
    why="It qualifies. The next cell shows how good it is.",
    examples=[
        (as_game("...../...../....."), (1, 2)),
        (as_game(".X.XO.O./XXXXOOOO"), "pass"),
        (as_game("OOX/.X./..."), (1, 0)),
    ],
)

PROMISE = Prediction(
    id="14-promise",
    question="A node has had 100 visits. Its child P has won 54 playouts of 90, which is 60%. Its "
    'child Q has won 4 of 10, which is 40%. Which gets the next playout, `"P"` or `"Q"`?',
    answer=lambda: "P" if tree.ucb1(54, 90, 100) > tree.ucb1(4, 10, 100) else "Q",
    reason="P's promise is 0.60 plus a bonus of 0.16, which makes 0.76. Q's is 0.40 plus 0.48, "
    "which makes 0.88. Ten playouts are too few to give up on a move.",
    expected="Q",
)


def _chances_of_wins() -> list[float]:
    """The percentage of even ten-game matches in which the first player wins 0, 1 ... 10 games."""
    return [100 * math.comb(10, wins) / 2**10 for wins in range(11)]


def _draw_chances() -> Drawing:
    alt = "A bar chart of the first bot's wins. Five is commonest, but three and seven are common."
    figure, (panel,) = draw.panels(1, size=(5, 2.2), alt=alt)
    hatches = ["//" if abs(wins - 5) >= 2 else "" for wins in range(11)]
    bars = panel.bar(range(11), _chances_of_wins(), color=draw.style.FAINT, hatch=hatches)
    panel.bar_label(bars, fmt="%.0f")
    panel.set(xticks=range(11), xlabel="games won by the first bot", ylabel="matches in 100")
    panel.margins(y=0.15)
    return figure


TWINS = Prediction(
    id="14-twins",
    question="Two copies of the very same bot play a match of ten games. Out of 100 such matches, "
    "in about how many does one copy or the other win seven games or more?",
    answer=lambda: round(2 * sum(_chances_of_wins()[7:])),
    within=7,
    reason="Seven to three looks like a clear win, yet luck alone gives such a result about one "
    "time in three. Those matches are the striped bars.",
    picture=_draw_chances,
    expected=34,
)

EXERCISES = [
    CAPTURES,
    REAL_EYE,
    BAIT,
    LEAD_BUG,
    DEPTH,
    MAIN_LINE,
    MY_BOT,
]
PREDICTIONS = [PROMISE, TWINS]
