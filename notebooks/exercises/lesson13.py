"""The exercises of lesson 13, Game records."""

import re
from string import ascii_lowercase as LETTERS
from typing import Any

from gridlib import draw, go
from gridlib.exercises import answers
from gridlib.exercises.examples import as_game
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.go import Game, Point, Position

# What the lesson has built by the time it reaches its exercises.
MOVE = r";([BW])\[([a-z]*)\]"
COLORS = {"B": go.BLACK, "W": go.WHITE}


def to_point(letters: str) -> Point:
    return (LETTERS.index(letters[1]), LETTERS.index(letters[0])) if letters else go.PASS


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value


TEXT = answers.Answer("a string", _text)


def to_letters(point: Point) -> str:
    if point == go.PASS:
        return ""
    row, col = point
    return LETTERS[col] + LETTERS[row]


def _row_first(point: Point) -> str:
    """The letters have changed places. A point is `(row, col)`, but SGF puts the column first."""
    return to_letters(point)[::-1]


def _skips_i(point: Point) -> str:
    """The names beside a board skip the letter I, but SGF uses every letter."""
    return to_letters(point if point == go.PASS else tuple(n + (n >= 8) for n in point))


def _spells_pass(point: Point) -> str:
    """In SGF a pass has no letters at all: return the empty string."""
    return to_letters(point) or go.PASS


def _unpacks_a_pass(point: Point) -> str:
    """`go.PASS` is the string `"pass"`, and has no row or column. Test for it first."""
    row, col = point
    return LETTERS[col] + LETTERS[row]


def _indexes_a_pass(point: Any) -> str:
    """`go.PASS` is the string `"pass"`, so `point[0]` is a letter. Test for a pass first."""
    return LETTERS[point[1]] + LETTERS[point[0]]


TO_LETTERS = Write(
    id="13-letters",
    title="Write a point",
    solution=to_letters,
    answer=TEXT,
    cases=lambda: [(p,) for p in [(0, 0), (1, 2), (4, 0), (3, 8), (9, 14), (18, 17), go.PASS]],
    mistakes=[_row_first, _skips_i, _spells_pass, _unpacks_a_pass, _indexes_a_pass],
    hints=[
        "`LETTERS[2]` is `'c'`, and `+` joins two strings.",
        "Deal with `go.PASS` first. Then unpack the point with `row, col = point`.",
    ],
    why="With this and a loop, you could write SGF files yourself.",
    examples=[((1, 2), "cb"), ((8, 18), "si"), ("pass", "")],
)


def board_size(text: str) -> int:
    found = re.findall(r"SZ\[([0-9]*)\]", text)
    if not found:
        return 19
    return int(found[0])


def _first_digit(text: str) -> int:
    """Only the first digit is read. `found[0]` is already the whole size, as a string."""
    found = re.findall(r"SZ\[([0-9]*)\]", text)
    if not found:
        return 19
    return int(found[0][0])


def _needs_two_digits(text: str) -> int:
    """A size may have one digit or two. Give the whole string to `int`."""
    found = re.findall(r"SZ\[([0-9]*)\]", text)
    return int(found[0][0] + found[0][1]) if found else 19


SIZE_BUG = Write(
    id="13-size-bug",
    title="Find the bug in the size",
    solution=board_size,
    starter=_first_digit,
    answer=answers.NUMBER,
    cases=lambda: [
        ("(;SZ[5];B[cb])",),
        ("(;SZ[13])",),
        ("(;B[dd])",),
        ("(;FF[4]SZ[9]HA[2])",),
        ("(;SZ[19])",),
        ("(;HA[3]SZ[21]KM[7];W[dd])",),
        ("(;KM[7]SZ[10])",),
        ("(;HA[2])",),
    ],
    mistakes=[_first_digit, _needs_two_digits],
    hints=[
        "Print `found` for `'(;SZ[13])'`. What is `found[0]`, and what is `found[0][0]`?",
        "With only one pair of round brackets, `findall` gives strings, and not tuples.",
    ],
    why="Our one example had a size of one digit, so it hid the bug. Always try a second.",
    examples=[("(;SZ[7])", 7), ("(;GM[1]SZ[13])", 13), ("(;B[aa])", 19)],
)


def position_after(text: str, n: int) -> Position:
    game = go.Game(5)
    for player, letters in re.findall(MOVE, text)[:n]:
        game.play(to_point(letters), COLORS[player])
    return game.position


def by_hand() -> str:
    my_record = "(;SZ[5];B[ba];W[aa](;B[ab])(;B[cc];W[ab]))"
    return my_record


NO_SIZE = "The board is not 5 by 5. Put `SZ[5]` in the first node."
NOT_LETTERS = "SGF does not use names such as B5. A point is two small letters, the column first."
NO_SEMICOLON = "A `;` is missing. Every node starts with one, even just after a round bracket."
NO_TURNS = "Black plays first, and then the players take turns, in every line."
NO_CAPTURE = "Black captures nothing in the main line, which takes the first branch at each fork."
NO_FORK = "The record never forks. Put each of the two branches in round brackets of its own."
NO_ESCAPE = "Stones are captured in every line. One variation must have no capture."


def _leaves(record: go.Record) -> list[go.Node]:
    """The end of each line, the main line first."""
    leaves, to_visit = [], [record.root]
    while to_visit:
        node = to_visit.pop()
        to_visit += reversed(node.children)
        leaves += [] if node.children else [node]
    return leaves


def _why_not_the_record(text: str) -> str | None:
    if re.search(r";\s*[BW]\[[A-Za-z]\d+\]", text):
        return NOT_LETTERS
    if re.search(r"\(\s*[A-Z]+\[", re.sub(r"\[[^]]*\]", "[]", text)):
        return NO_SEMICOLON
    try:
        record = go.parse_sgf(text)[0]
    except ValueError as error:
        return str(error)
    if record.shape != (5, 5):
        return NO_SIZE
    for problem in [*map(record.fault, _leaves(record)), *record.notes]:
        if problem:
            return f"The reader reports: {problem}"
    games = [record.game_at(leaf) for leaf in _leaves(record)]
    turns = (go.BLACK, go.WHITE)
    if len(games) == 1 and games[0].prisoners[go.BLACK]:
        return NO_FORK
    if any(move.color != turns[n % 2] for game in games for n, move in enumerate(game.moves)):
        return NO_TURNS
    if not games[0].prisoners[go.BLACK]:
        return NO_CAPTURE
    return NO_ESCAPE if all(any(game.prisoners.values()) for game in games) else None


def _each_ending(text: str) -> Any:
    try:
        record = go.parse_sgf(text)[0]
    except ValueError:
        return None
    games = [record.game_at(record.line(leaf)[-1]) for leaf in _leaves(record)[:3]]
    drawing, axes = draw.panels(len(games), alt="How each line of your record ends.")
    for ax, game, title in zip(axes, games, ["main line", "variation", "variation"]):
        draw.position(game.position, title=title, ax=ax)
    return drawing


BY_HAND = Build(
    id="13-by-hand",
    title="Write a record by hand",
    solution=by_hand,
    starter="(;SZ[5])",
    answer=TEXT,
    fault=_why_not_the_record,
    picture=_each_ending,
    mistakes=[
        ("(;B[ba];W[aa](;B[ab])(;B[cc]))", NO_SIZE),
        ("(;SZ[5];B[B5];W[A5](;B[A4])(;B[C3]))", NOT_LETTERS),
        ("(;SZ[5];B[ba];W[aa](B[ab])(B[cc]))", NO_SEMICOLON),
        ("(;SZ[5];B[ba];W[aa];B[ab](;B[cc]))", NO_FORK),
        ("(;SZ[5];W[aa];B[ba](;B[ab])(;B[cc]))", NO_TURNS),
        ("(;SZ[5];B[ba];W[aa](;B[cc])(;B[ab]))", NO_CAPTURE),
        ("(;SZ[5];B[ba];W[aa];B[ab](;W[cc]))", NO_FORK),
        ("(;SZ[5];B[ba];W[aa];B[ab](;W[cc])(;W[dd]))", NO_ESCAPE),
    ],
    hints=[
        "The quickest capture takes three moves: a stone in the corner has only two liberties.",
        "Write the shared moves, then both branches: `(;SZ[5];B[..];W[..](...)(...))`.",
    ],
    why="See it on a board with `RecordViewer(go.parse_sgf(my_record)[0])`.",
    examples=["(;SZ[5];B[de];W[ee](;B[ed])(;B[aa]))"],
)


def captures(game: Game) -> dict[int, int]:
    found = {}
    for n, move in enumerate(game.moves, start=1):
        before = game.positions[n - 1].stones(go.opponent(move.color))
        after = game.positions[n].stones(go.opponent(move.color))
        if len(after) < len(before):
            found[n] = len(before) - len(after)
    return found


def _games() -> list[tuple[Game]]:
    records = [
        "SZ[3];B[ba];W[aa];B[ab]",
        "SZ[3];B[bb];W[aa]",
        "SZ[3];B[aa];W[ba];B[cc];W[ab]",
        "SZ[3];B[bb];W[];B[aa]",
        "SZ[4];B[ab];W[aa];B[bb];W[ba];B[ca];W[dd];B[dc];W[];B[cd]",
    ]
    games = [go.parse_sgf(f"(;{text})")[0].replay() for text in records]
    return [(game,) for game in [*games, go.famous_game("alphago-lee-4").replay()]]


def _numbers_from_zero(game: Game) -> dict[int, int]:
    """Your move numbers are one too small. Move `n` leads to `positions[n]`."""
    return {n - 1: taken for n, taken in captures(game).items()}


def _keeps_zeros(game: Game) -> dict[int, int]:
    """Leave out the moves that captured nothing."""
    return dict.fromkeys(range(1, len(game.moves) + 1), 0) | captures(game)


def _only_black(game: Game) -> dict[int, int]:
    """White's captures are missing. Count the stones of whoever did not move."""
    return {n: taken for n, taken in captures(game).items() if game.moves[n - 1].color == go.BLACK}


def _pass_captures(game: Game) -> dict[int, int]:
    """A pass looks like a capture, as it adds no stone. Count only the opponent's stones."""
    passes = [n for n, move in enumerate(game.moves, start=1) if move.point == go.PASS]
    return captures(game) | dict.fromkeys(passes, 1)


CAPTURES = Write(
    id="13-captures",
    title="Find the captures",
    solution=captures,
    answer=answers.Answer("a dict from move numbers to counts", lambda v: answers.plain(dict(v))),
    cases=_games,
    mistakes=[_numbers_from_zero, _keeps_zeros, _only_black, _pass_captures],
    hints=[
        "Compare `game.positions[n - 1]` with `game.positions[n]`, for each move number `n`.",
        "`game.moves[n - 1].color` made the move. Count the other colour's stones in both.",
    ],
    why="Try it on `game`: in 211 moves, only seven captured anything.",
    examples=[
        (as_game(".../.../...", moves="B3 A3 A2"), {3: 1}),
        (as_game("XX./O../...", moves="pass B2 pass C3"), {4: 2}),
        (as_game("OX.O/....", moves="A1 pass C2"), {1: 1}),
        (as_game(".../...", moves="A1 pass"), {}),
    ],
)


def count_endings(text: str) -> int:
    count, to_visit = 0, [go.parse_sgf(text)[0].root]
    while to_visit:
        node = to_visit.pop()
        if not node.children:
            count += 1
        to_visit.extend(node.children)
    return count


def _counts_brackets(text: str) -> int:
    """Not every bracket is an ending: a branch that forks again is none. Walk the tree."""
    return text.count("(")


def _counts_inner_brackets(text: str) -> int:
    """Brackets can mislead: a branch may fork again, and a comment may hold one. Walk the tree."""
    return max(1, text.count("(") - 1)


def _main_line_only(text: str) -> int:
    """You find the forks of the main line, but a variation can fork too. Visit every child."""
    return 1 + sum(len(node.children[1:]) for node in go.parse_sgf(text)[0].line())


def _counts_nodes(text: str) -> int:
    """That is the number of nodes. Count only those whose `children` is empty."""
    return text.count(";")


def _forgets_the_list(text: str) -> int:
    """`go.parse_sgf` returns a list of records. Take the first one, with `[0]`."""
    records: Any = go.parse_sgf(text)
    return len(records.root.children)


ENDINGS = Write(
    id="13-endings",
    title="Count the endings",
    solution=count_endings,
    answer=answers.NUMBER,
    cases=lambda: [
        ("(;B[aa];W[bb])",),
        ("(;B[aa](;W[bb])(;W[cc]))",),
        ("(;B[aa](;W[bb])(;W[cc];B[dd])(;W[ee]))",),
        ("(;B[aa](;W[bb])(;W[cc](;B[dd])(;B[ee])))",),
        ("(;B[aa](;W[bb](;B[cc])(;B[dd]))(;W[cc]C[Sad :(]))",),
        (r"(;B[aa]C[A poor start (see [1\]).];W[bb])",),
        ("(;SZ[9])",),
    ],
    mistakes=[
        _counts_brackets,
        _counts_inner_brackets,
        _main_line_only,
        _counts_nodes,
        _forgets_the_list,
    ],
    hints=[
        "The root is `go.parse_sgf(text)[0].root`.",
        "Copy the loop that printed the tree. In place of printing, count the childless nodes.",
    ],
    why="The computer opponent of lesson 14 grows a tree like this one for every move it makes.",
    examples=[
        ("(;SZ[9])", 1),
        ("(;B[aa](;W[bb](;B[cc])(;B[dd]))(;W[cc]C[(]))", 3),
    ],
)


def write_sgf(game: Any) -> str:
    text = f"(;SZ[{game.position.shape[0]}]"
    for move in game.moves:
        player = "B" if move.color == go.BLACK else "W"
        text += f";{player}[{to_letters(move.point)}]"
    return text + ")"


def _never_closes(game: Game) -> str:
    """The record needs a closing round bracket, after the last move."""
    return write_sgf(game).removesuffix(")")


def _no_semicolons(game: Game) -> str:
    """Each move is a node of its own, so each needs a `;` before it."""
    return "(;" + write_sgf(game)[2:].replace(";", "")


def _always_five(game: Game) -> str:
    """Not every board is 5 by 5. Take the size from `game.position.shape[0]`."""
    return re.sub(r"SZ\[\d+\]", "SZ[5]", write_sgf(game))


def _colors_as_numbers(game: Game) -> str:
    """`move.color` is a number. Write `B` for `go.BLACK`, and `W` for `go.WHITE`."""
    return write_sgf(game).replace(";B", ";1").replace(";W", ";2")


WRITE = Write(
    id="13-write",
    title="Write a whole record",
    solution=write_sgf,
    helpers=[to_letters],
    # SGF allows spaces and line breaks between nodes.
    answer=answers.Answer("a string", lambda value: "".join(_text(value).split())),
    cases=lambda: [
        (go.parse_sgf(f"(;{text})")[0].replay(),)
        for text in [
            "SZ[5];B[cb]",
            "SZ[5];B[cb];W[dd];B[ab]",
            "SZ[3]",
            "SZ[3];B[ba];W[aa];B[ab];W[]",
            "SZ[13];B[ik];B[dd];W[ma]",
        ]
    ],
    mistakes=[_never_closes, _no_semicolons, _always_five, _colors_as_numbers],
    without=["to_sgf"],
    hints=[
        "Start a string with `(;SZ[`, the size and `]`. Then add to it in a loop over the moves.",
        "Each move adds `;B[` or `;W[`, then `to_letters(move.point)`, and then `]`.",
    ],
    why="That is a real SGF file. Try it on a game of your own, below.",
    examples=[
        (as_game(".../.../...", moves="B3 pass A1"), "(;SZ[3];B[ba];W[];B[ac])"),
        (as_game("../.."), "(;SZ[2])"),
    ],
)


def _six_moves() -> Position:
    return position_after("(;SZ[5];B[ba];W[aa];B[cc];W[];B[ab];W[ee])", 6)


STONES_LEFT = Prediction(
    id="13-stones-left",
    question="That record has six moves. How many stones are on the board at the end?",
    answer=lambda: 25 - len(_six_moves().stones(go.EMPTY)),
    reason="`W[]` is a pass, so five stones are played. Then `B[ab]` takes the last liberty of "
    "White's stone in the corner.",
    picture=lambda: draw.position(_six_moves()),
    expected=4,
)

FORKED = """(;SZ[5];B[cb];W[ca];B[ba]
    (;W[dc];B[da]C[Black captures.])
    (;W[da]C[White runs.];B[db]))"""

FORKED_MOVES = Prediction(
    id="13-forked",
    question="How many moves will `re.findall(MOVE, forked)` find?",
    answer=lambda: len(re.findall(MOVE, FORKED)),
    reason="Each line of play has five, but a regular expression does not see how brackets nest. "
    "It runs both branches together, so our `replay` would try to play on `da` twice.",
    expected=7,
)


def _average_liberties(position: Position) -> float:
    groups = go.groups(position, go.BLACK) + go.groups(position, go.WHITE)
    return sum(len(go.liberties(position, group)) for group in groups) / len(groups)


def _liberties_plot() -> Any:
    positions = go.famous_game("alphago-lee-2").replay().positions
    numbers = range(1, len(positions), 10)
    alt = "The average group has three or four liberties all through the game."
    drawing, (ax,) = draw.panels(1, size=(4.5, 2.4), alt=alt)
    ax.plot(numbers, [_average_liberties(positions[n]) for n in numbers], color=draw.style.INK)
    ax.set(xlabel="move", ylabel="average liberties", ylim=(0, 6))
    return drawing


LIBERTIES = Prediction(
    id="13-liberties",
    question="After move 1, the only group has four liberties. After move 200, about how many "
    "does the average group have?",
    answer=lambda: round(_average_liberties(go.famous_game("alphago-lee-2").replay(200).position)),
    within=0.7,
    reason="The groups grow, but the board around them fills up just as fast. So the average "
    "hardly changes from the opening to the end.",
    picture=_liberties_plot,
    expected=3,
)

EXERCISES = [
    TO_LETTERS,
    SIZE_BUG,
    ENDINGS,
    BY_HAND,
    CAPTURES,
    WRITE,
]
PREDICTIONS = [STONES_LEFT, FORKED_MOVES, LIBERTIES]
