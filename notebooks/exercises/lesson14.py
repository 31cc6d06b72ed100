"""The exercises of lesson 14, A computer opponent."""

import math
import numbers
import random
from typing import Any

from gridlib import bots, draw, go
from gridlib.bots import plain, tree
from gridlib.draw.figure import Drawing
from gridlib.exercises import answers, cases
from gridlib.exercises.examples import as_game, as_position
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.go import BLACK, WHITE, Game, Point, Position

Node = dict[str, Any]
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
    return bots.greedy_bot(game, seed=0)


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
    """Those are the stones that would be captured. Collect the moves that capture them."""
    return {stone for move in game.legal_moves() for stone in game.copy().play(move)}


def _counts_old_prisoners(game: Game) -> set[Point]:
    """Stones captured earlier are prisoners too. Compare their number before and after."""
    return {move for move in game.legal_moves() if after(game, move).prisoners[game.to_play]}


def _only_for_black(game: Game) -> set[Point]:
    """That works for Black, but here it is White's turn. Use `game.to_play`."""
    return captures(game) if game.to_play == go.BLACK else set()


def _any_of_blacks_prisoners(game: Game) -> set[Point]:
    """It looks as if you count Black's prisoners, whoever is to play. Use `game.to_play`."""
    return {move for move in game.legal_moves() if after(game, move).prisoners[go.BLACK]}


def _forgets_ko(game: Game) -> set[Point]:
    """That stone is in atari, but taking it back at once is ko. Keep to `game.legal_moves()`."""
    return captures(Game.from_position(game.position, game.to_play))


def _games_with_captures() -> list[tuple[Game]]:
    diagrams = ["OX./.../...", ".X./XO./.X.", "OX./O../X..", "OX.O/...X/XO..", "O../.X./..."]
    games = [game for diagram in diagrams for game in _both_ways(diagram)]
    ko = after(_both_ways("O.O./XO../....")[0], "B3")
    games += [ko, after(ko, "D1"), after(after(ko, "D1"), "A1")]
    games += [Game.from_position(position) for position in cases.positions()[-6:]]
    return [(game,) for game in games]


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
    ],
    hints=[
        "Try each of `game.legal_moves()` on a copy, with `after(game, move)`.",
        "A move captured something if `prisoners[game.to_play]` is larger after it than before.",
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
    """Now it is always White's lead. Change the sign only when `game.to_play` is White."""
    return -_always_blacks_lead(game, move, playouts)


def _never_behind(game: Game, move: Point, playouts: int) -> float:
    """A loss is being counted as a lead. When the player is behind, the answer is negative."""
    return abs(average_lead(game, move, playouts))


def _lead_without_luck(function: Any, game: Game, move: Point, playouts: int) -> Any:
    """A toss-up's lead as its true average, 2.5 either way, if luck could have made it."""
    lead = function(game, move, playouts)
    near = isinstance(lead, numbers.Real) and abs(abs(float(lead)) - 2.5) < 0.78
    return math.copysign(2.5, lead) if playouts == MANY and near else lead


LAST_POINT = ".X.X.O.O./XXXXXOOOO"  # whoever takes E2 has 10 points to 8, or 9 to 9

LEAD_BUG = Write(
    id="14-lead-bug",
    title="Find the bug in the lead",
    solution=average_lead,
    starter=_always_blacks_lead,
    answer=answers.NUMBER,
    cases=lambda: _decided_games() + _toss_ups(komi=0.5),
    run=_lead_without_luck,
    mistakes=[_always_blacks_lead, _the_opponents_lead, _always_whites_lead, _never_behind],
    hints=[
        "A bot is Black in half of its games, and White in the rest. Whose lead is `margin`?",
        "If `game.to_play` is `go.WHITE`, a margin of -3 means that the player leads by 3.",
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
    """All the neighbours are the right colour, but one of them is in atari. That means that
    the `len` of its group's liberties is 1."""
    return is_eye(position, point, color)


def _one_safe_group_will_do(position: Position, point: Point, color: int) -> bool:
    """One safe neighbour is not enough. Every group beside the point needs a second liberty."""
    safe = [len(go.liberties(position, stone)) > 1 for stone in position.graph[point]]
    return is_eye(position, point, color) and any(safe)


def _ignores_the_color(position: Position, point: Point, color: int) -> bool:
    """That is an eye, but it is the other player's. Compare the neighbours with `color`."""
    return is_real_eye(position, point, go.BLACK) or is_real_eye(position, point, go.WHITE)


def _counts_one_stones_liberties(position: Position, point: Point, color: int) -> bool:
    """Liberties belong to a whole group, not to one stone. Use `go.group_at` first."""
    safe = [len(go.liberties(position, {stone})) > 1 for stone in position.graph[point]]
    return is_eye(position, point, color) and all(safe)


def _forgets_the_walls(position: Position, point: Point, color: int) -> bool:
    """No neighbour is in atari, but they must also all be stones of `color`. Ask `is_eye` first."""
    groups = [go.group_at(position, other) for other in position.graph[point]]
    return all(len(go.liberties(position, group)) > 1 for group in groups)


def _any_atari_spoils(position: Position, point: Point, color: int) -> bool:
    """A group in atari elsewhere does not spoil this eye. Look only at the point's neighbours."""
    return is_eye(position, point, color) and not plain.stones_in_atari(position, color)


def _possible_eyes() -> list[tuple[Position, Point, int]]:
    diagrams = [".X./XX./...", ".XO/XO./X..", ".XO/XXO/OO.", ".XX/XX./XO.", ".X./.X./..."]
    diagrams += [".X./O../...", ".X../X.X./.X..", ".OXO./OX.XO/.OXX./.....", ".X../XX.O/...X"]
    positions = [game.position for diagram in diagrams for game in _both_ways(diagram)]
    return [
        (position, point, color)
        for position in positions
        for point in sorted(position.stones(go.EMPTY))
        if sum(position[other] == go.EMPTY for other in position.graph[point]) == 0
        or point == (0, 0)
        for color in (go.BLACK, go.WHITE)
    ]


REAL_EYE = Write(
    id="14-real-eye",
    title="Tell a false eye",
    solution=is_real_eye,
    answer=answers.TRUTH,
    cases=_possible_eyes,
    mistakes=[
        _trusts_every_eye,
        _one_safe_group_will_do,
        _ignores_the_color,
        _counts_one_stones_liberties,
        _forgets_the_walls,
        _any_atari_spoils,
    ],
    hints=[
        "Start with `is_eye`. If that says no, so do you.",
        "Then, for each stone in `position.graph[point]`, count the liberties of its group.",
        "The eye itself is one liberty, so each group needs at least two.",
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
        "The greedy bot takes any capture, whatever else is happening on the board.",
        "Put one white stone in atari. Somewhere else, put two black stones in atari.",
    ],
    why="One move of looking ahead cannot see the reply. A snapback fools it in the same way.",
    examples=["XO.../XO.../...../...XO"],
)


def main_line(node: Node) -> list[Point]:
    if not node["children"]:
        return []
    move = favorite(node)
    return [move] + main_line(node["children"][move])


def _stops_after_one(node: Node) -> list[Point]:
    """That is only the first move. Add the main line of the child that it leads to."""
    return main_line(node)[:1]


def _backwards(node: Node) -> list[Point]:
    """The moves are right, but the last comes first. Put this node's move before the rest."""
    return main_line(node)[::-1]


def _follows_win_rates(node: Node) -> list[Point]:
    """You follow the best win rate, which may be one lucky playout. Follow the most visits."""
    children = node["children"]
    if not children:
        return []
    move = max(children, key=lambda move: children[move]["wins"] / children[move]["visits"])
    return [move, *_follows_win_rates(children[move])]


def _never_stops(node: Node) -> list[Point]:
    """A node with no children has no favourite. Test for that first, and return `[]`."""
    move = favorite(node)
    return [move, *_never_stops(node["children"][move])]


def _takes_the_move_for_a_node(node: Node) -> list[Point]:
    """It looks as if a move is being used as a node. `favorite` gives a move, and the child that
    it leads to is `node["children"][move]`."""
    if not node["children"]:
        return []
    move: Any = favorite(node)
    return [move, *_takes_the_move_for_a_node(move)]


def _trees() -> list[tuple[Node]]:
    def node(visits: int, wins: int, children: dict[Point, Node] | None = None) -> Node:
        return {"visits": visits, "wins": wins, "children": children or {}}

    small = node(5, 3, {(0, 0): node(1, 1), (1, 1): node(3, 2)})
    middle = node(7, 3, {(2, 1): small, (0, 2): node(1, 0)})
    large = node(11, 5, {(1, 0): node(2, 2), (1, 2): middle, (2, 2): node(1, 0)})
    return [(node(2, 1, {(1, 1): node(1, 1)}),), (node(1, 0),), (small,), (middle,), (large,)]


def _node(visits: int, children: Any = ()) -> dict[str, Any]:
    return {"visits": visits, "wins": 1, "children": dict(children)}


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
    ],
    hints=[
        'Begin with the case that stops: if `node["children"]` is empty, return `[]`.',
        "Otherwise the first move is `favorite(node)`, and the rest is that child's main line.",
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


def _why_not_qualified(move: Point, game: Game) -> str | None:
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
    """Your bot fills its own eye, and could be captured. Choose among `sensible_moves(game)`."""
    return greedy_bot(game) if bots.sensible_moves(game) else game.legal_moves()[0]


def _always_passes(game: Game) -> Point:
    """Your bot always passes. Return `go.PASS` only when there is no sensible move."""
    return go.PASS


def _qualifying_games() -> list[tuple[Game]]:
    race = ".XOOXXO./XXOOXXOO/.XO.XXO./XXXXOOOO/XXX..OOO/XXX..OOO"  # the first to capture wins
    diagrams = ["..../..../..../....", ".X.XO.O./XXXXOOOO", race, race[::-1]]
    return [(game,) for diagram in diagrams for game in _both_ways(diagram)]


def _read_move(move: Any) -> Point:
    return move if isinstance(move, str) else answers.pair(move)


MY_BOT = Write(
    id="14-my-bot",
    title="Enter the tournament",
    solution=my_bot,
    answer=answers.Answer("a point or `go.PASS`", _read_move),
    cases=_qualifying_games,
    fault=_why_not_qualified,
    mistakes=[_fills_its_eyes, _always_passes],
    hints=[
        "Start from a bot that works, and give it one new idea.",
        "If `captures(game)` is not empty, return one of them. Otherwise ask another bot.",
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
    MAIN_LINE,
    MY_BOT,
]
PREDICTIONS = [PROMISE, TWINS]
