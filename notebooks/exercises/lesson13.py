"""The exercises of lesson 13, Game records."""

import re
from collections.abc import Mapping
from string import ascii_lowercase as LETTERS
from typing import Any

from gridlib import draw, go
from gridlib.exercises import answers, cases
from gridlib.exercises.examples import as_game
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.go import Game, Point, Position
from gridlib.go.sgf import node as sgf_node

# What the lesson has built by the time it reaches its exercises.
MOVE = r";([BW])\[([a-z]*)\]"
COLORS = {"B": go.BLACK, "W": go.WHITE}


def to_point(letters: str) -> Point:
    return (LETTERS.index(letters[1]), LETTERS.index(letters[0])) if letters else go.PASS


def _read_text(value: Any) -> str:
    if isinstance(value, tuple | list) and all(isinstance(part, str) for part in value):
        raise ValueError("its pieces are still separate, and need joining into one string")
    if not isinstance(value, str):
        raise TypeError
    return value


def is_a_record(text: str) -> bool:
    """Whether this is one game of SGF that needs no mending, and whose main line can be played."""
    (record,) = go.parse_sgf(text)
    return not (record.notes or record.fault())


def is_a_real_game(game: Game) -> bool:
    """Whether the game began on an empty square board, and every position is a possible one."""
    is_empty = game.positions[0] == Position.empty(len(game.position.array()))
    return is_empty and all(map(cases.is_reachable, game.positions))


TEXT = answers.Answer("a string", _read_text)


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
    """In SGF a pass has no letters at all."""
    return to_letters(point) or go.PASS


def _unpacks_a_pass(point: Point) -> str:
    """`go.PASS` is the string `"pass"`, and has no row or column to unpack."""
    row, col = point
    return LETTERS[col] + LETTERS[row]


def _indexes_a_pass(point: Any) -> str:
    """`go.PASS` is the string `"pass"`, so `point[0]` is a letter, and not a row."""
    return LETTERS[point[1]] + LETTERS[point[0]]


def _looks_for_a_number(point: Any) -> Any:
    """`LETTERS.index` goes from a letter to its place. Here you have the place, and need the
    letter."""
    return "" if point == go.PASS else LETTERS.index(point[1]) + LETTERS.index(point[0])


def _searches_for_the_letters(point: Point) -> str:
    spellings = ["", *(one + other for one in LETTERS for other in LETTERS)]
    return next(letters for letters in spellings if to_point(letters) == point)


def _read_it_back(yours: str, point: Point) -> str:
    if point == go.PASS:
        return f'A pass has no letters at all, but you give `"{yours}"`.'
    if not re.fullmatch("[a-z]{2}", yours):
        return f'A point is just two small letters, but you give `"{yours}"`.'
    return f'`to_point` would read your `"{yours}"` as `{to_point(yours)}`, and not as `{point}`.'


TO_LETTERS = Write(
    id="13-letters",
    title="Write a point",
    solution=to_letters,
    answer=TEXT,
    cases=lambda: [(p,) for p in [(0, 0), (1, 2), (4, 0), (3, 8), (9, 14), (18, 17), go.PASS]],
    mistakes=[
        _row_first,
        _skips_i,
        _spells_pass,
        _unpacks_a_pass,
        _indexes_a_pass,
        _looks_for_a_number,
    ],
    also_right=[_searches_for_the_letters],
    allows=lambda point: point == go.PASS or point in Position.empty(19).graph,
    without=[sgf_node.letters],
    difference=_read_it_back,
    hints=[
        "`to_point` goes from a letter to its place in `LETTERS`. How do you go from a place to "
        "its letter? And which comes first in SGF?",
        "Deal with `go.PASS` first, since it is no pair. For a point, look up the letter of its "
        "column and the letter of its row.",
        'Return `""` if `point == go.PASS`. Otherwise unpack `row, col = point`, and return '
        "`LETTERS[col] + LETTERS[row]`.",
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
    """Only the first digit of the size is read. What kind of thing is `found[0]`?"""
    found = re.findall(r"SZ\[([0-9]*)\]", text)
    if not found:
        return 19
    return int(found[0][0])


def _needs_two_digits(text: str) -> int:
    """You look for a second digit, but a size may have only one."""
    found = re.findall(r"SZ\[([0-9]*)\]", text)
    return int(found[0][0] + found[0][1]) if found else 19


def _cuts_the_text(text: str) -> int:
    _, has_size, rest = text.partition("SZ[")
    return int(rest.partition("]")[0]) if has_size else 19


def _describe_size(yours: float, text: str) -> str:
    if "SZ" not in text:
        return f"This record has no `SZ`, so its size is 19, but you give {yours:g}."
    return f"This record says `SZ[{board_size(text)}]`, but you give {yours:g}."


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
        ("(;FF[4]SZ[9]KM[6])",),
        ("(;SZ[19])",),
        ("(;GM[1]SZ[21]KM[7];W[dd])",),
        ("(;KM[7]SZ[10])",),
        ("(;KM[7])",),
    ],
    mistakes=[_first_digit, _needs_two_digits],
    also_right=[_cuts_the_text],
    allows=is_a_record,
    without=[go.parse_sgf],
    difference=_describe_size,
    hints=[
        "Print `found` for `'(;SZ[13])'`. What is `found[0]`, and what is `found[0][0]`?",
        "With only one pair of round brackets, `findall` gives strings, and not tuples.",
        "Return `int(found[0])`.",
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
        "What is the quickest capture that Black can make? At which move could the game have "
        "gone another way?",
        "A white stone in the corner has only two liberties, so three moves are enough. Let the "
        "last of them be the fork.",
        "Write the shared moves, and then both branches: `(;SZ[5];B[..];W[aa](;B[..])(;B[..]))`.",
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
        "SZ[3];B[ba];W[aa];W[cc];B[ab];B[cb];B[bc]",  # two turns in a row
    ]
    games = [go.parse_sgf(f"(;{text})")[0].replay() for text in records]
    return [(game,) for game in [*games, go.famous_game("alphago-lee-4").replay()]]


def _numbers_from_zero(game: Game) -> dict[int, int]:
    """Your move numbers are one too small. Move `n` leads to `positions[n]`."""
    return {n - 1: taken for n, taken in captures(game).items()}


def _one_position_behind(game: Game) -> dict[int, int]:
    """Your moves and positions are out of step. A list starts at 0, so `game.moves[n]` is move
    `n + 1`, and it leads to `positions[n + 1]`."""
    lost = {}
    for n, move in enumerate(game.moves):
        before, after = (game.positions[i].stones(go.opponent(move.color)) for i in (n - 1, n))
        lost[n] = len(before) - len(after)
    return {n: count for n, count in lost.items() if count > 0}


def _keeps_zeros(game: Game) -> dict[int, int]:
    """Your dict has every move in it. The task is only those that captured something."""
    return dict.fromkeys(range(1, len(game.moves) + 1), 0) | captures(game)


def _only_black(game: Game) -> dict[int, int]:
    """White's captures are missing. Whose stones do you count when White has moved?"""
    return {n: taken for n, taken in captures(game).items() if game.moves[n - 1].color == go.BLACK}


def _pass_captures(game: Game) -> dict[int, int]:
    """A pass is being taken for a capture. It adds no stone, but it takes none off either."""
    passes = [n for n, move in enumerate(game.moves, start=1) if move.point == go.PASS]
    return captures(game) | dict.fromkeys(passes, 1)


def _plays_on_the_same_game(game: Game) -> dict[int, int]:
    """You play the moves again on `game` itself, where they have all been played already."""
    return {n: len(game.play(move.point)) for n, move in enumerate(game.moves, start=1)}


def _plays_the_game_again(game: Game) -> dict[int, int]:
    again = Game.from_position(game.positions[0])
    taken = [len(again.play(move.point, move.color)) for move in game.moves]
    return {number: count for number, count in enumerate(taken, start=1) if count}


def _first_wrong_move(yours: dict[Any, Any], game: Game) -> str:
    right = captures(game)
    for number in range(1, len(game.moves) + 1):
        if yours.get(number) != right.get(number):
            truth = f"Move {number} captured {right.get(number, 'nothing')}"
            if number not in yours:
                return f"{truth}, but your dict has no key {number}."
            return f"{truth}, but your dict has `{number}: {answers.as_text(yours[number])}`."
    extra = min(yours.keys() - right.keys(), key=str)
    return f"`{extra}` is a key of your dict, but it is not the number of a move. They start at 1."


def _read_captures(value: Any) -> dict[Any, Any]:
    if not isinstance(value, Mapping):
        value = dict(map(answers.pair, answers.items(value)))
    return answers.plain(value)


CAPTURES = Write(
    id="13-captures",
    title="Find the captures",
    solution=captures,
    answer=answers.Answer("a dict from move numbers to counts", _read_captures),
    cases=_games,
    mistakes=[
        _numbers_from_zero,
        _one_position_behind,
        _keeps_zeros,
        _only_black,
        _pass_captures,
        _plays_on_the_same_game,
    ],
    also_right=[_plays_the_game_again],
    allows=is_a_real_game,
    difference=_first_wrong_move,
    hints=[
        "Which two positions stand just before and just after move `n`? How does a capture show "
        "in them?",
        "A move captured as many stones as the other player lost. So count that player's stones "
        "in both positions.",
        "For `n` from 1, the other player is `go.opponent(game.moves[n - 1].color)`. Take the "
        "number of their stones in `game.positions[n]` from the number in `game.positions[n - "
        "1]`.",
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
    """You seem to count brackets, but not every bracket is an ending. A branch that forks again is
    none."""
    return text.count("(")


def _counts_inner_brackets(text: str) -> int:
    """You seem to count brackets, which can mislead. A branch may fork again, and a comment may
    hold one."""
    return max(1, text.count("(") - 1)


def _main_line_only(text: str) -> int:
    """You find the forks of the main line, but a variation can fork too."""
    return 1 + sum(len(node.children[1:]) for node in go.parse_sgf(text)[0].line())


def _counts_nodes(text: str) -> int:
    """That is the number of all the nodes. Only some of them are leaves."""
    return text.count(";")


def _forgets_the_list(text: str) -> int:
    """`go.parse_sgf` returns a list of records, and a list has no `root`."""
    records: Any = go.parse_sgf(text)
    return len(records.root.children)


def _forgets_the_root(text: str) -> int:
    """You start from the whole record, but a record is not a node. Where does its tree begin?"""
    record: Any = go.parse_sgf(text)[0]
    return len(record.children)


def _one_for_each_fork(text: str) -> int:
    """You add one ending for each fork, but a fork may have more than two branches."""
    nodes = [go.parse_sgf(text)[0].root]
    for node in nodes:
        nodes += node.children
    return 1 + sum(len(node.children) > 1 for node in nodes)


def _counts_the_extra_branches(text: str) -> int:
    nodes = [go.parse_sgf(text)[0].root]
    for node in nodes:
        nodes += node.children
    return 1 + sum(len(node.children[1:]) for node in nodes)


def _list_the_leaves(yours: float, text: str) -> str:
    leaves = ", ".join(f"`{leaf}`" for leaf in _leaves(go.parse_sgf(text)[0]))
    return f"You count {yours:g}. The nodes of this record that have no children are: {leaves}."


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
        ("(;B[aa] (;W[bb]) (;W[cc]) (;W[dd]))",),
    ],
    mistakes=[
        _counts_brackets,
        _counts_inner_brackets,
        _main_line_only,
        _counts_nodes,
        _forgets_the_list,
        _forgets_the_root,
        _one_for_each_fork,
    ],
    also_right=[_counts_the_extra_branches],
    allows=is_a_record,
    difference=_list_the_leaves,
    hints=[
        "How do you get from the text to its root? And how can you tell that a node is a leaf?",
        "Visit every node, as `print_tree` does. In place of printing, count the nodes whose "
        "list of children is empty.",
        "Begin with `to_visit = [go.parse_sgf(text)[0].root]`. In the loop, add 1 to your count "
        "`if not node.children`.",
    ],
    why="The computer opponent of lesson 14 grows a tree like this one for every move it makes.",
    examples=[
        ("(;SZ[9])", 1),
        ("(;B[aa](;W[bb](;B[cc])(;B[dd]))(;W[cc]C[(]))", 3),
    ],
)


def write_sgf(game: Any) -> str:
    players = {go.BLACK: "B", go.WHITE: "W"}
    sgf = f"(;SZ[{game.position.shape[0]}]"
    for move in game.moves:
        player = players[move.color]
        sgf += f";{player}[{to_letters(move.point)}]"
    return sgf + ")"


def _never_closes(game: Game) -> str:
    """The record needs a closing round bracket, after the last move."""
    return write_sgf(game).removesuffix(")")


def _no_semicolons(game: Game) -> str:
    """Each move is a node of its own, so each needs a `;` before it."""
    return "(;" + write_sgf(game)[2:].replace(";", "")


def _always_five(game: Game) -> str:
    """Your record always says `SZ[5]`, but not every board is 5 by 5."""
    return re.sub(r"SZ\[\d+\]", "SZ[5]", write_sgf(game))


def _colors_as_numbers(game: Game) -> str:
    """`move.color` is a number, and SGF wants a letter, `B` or `W`."""
    return write_sgf(game).replace(";B", ";1").replace(";W", ";2")


def _looks_up_backwards(game: Game) -> str:
    """A colour is looked up in a dict that does not have it as a key. The lesson's `COLORS` goes
    from a letter to a colour, and here you need the other way."""
    colors: dict[Any, int] = {"B": go.BLACK, "W": go.WHITE}
    for move in game.moves:
        colors[move.color]
    return write_sgf(game)


def _takes_turns(game: Game) -> str:
    """You take it that the players alternate, but a player may have two turns in a row."""
    nodes = [f";{'BW'[n % 2]}[{to_letters(move.point)}]" for n, move in enumerate(game.moves)]
    return f"(;SZ[{len(game.position.array())}]{''.join(nodes)})"


def _joins_lines(game: Game) -> str:
    nodes = [f"{go.COLOR_NAMES[color][0]}[{to_letters(point)}]" for color, point in game.moves]
    return "(;" + "\n;".join([f"SZ[{len(game.position.array())}]", *nodes]) + ")"


def _read_record(value: Any) -> str:
    """SGF allows spaces and line breaks between its parts, but not inside a value."""
    return re.sub(r"(\[[^][]*\])|\s", r"\1", _read_text(value))


def _first_wrong_character(yours: str, game: Game) -> str:
    right = write_sgf(game)
    same = max(n for n in range(len(right) + 1) if yours.startswith(right[:n]))
    if same == len(right):
        return f"Your record is right, but then it goes on with `{yours[same : same + 12]}`."
    place = f"After `{right[:same][-12:]}`, your record" if same else "At its start, your record"
    found = f"has `{yours[same : same + 6]}`" if yours[same:] else "stops"
    return f"{place} {found}, where `{right[same : same + 6]}` belongs."


WRITE = Write(
    id="13-write",
    title="Write a whole record",
    solution=write_sgf,
    helpers=[to_letters],
    answer=answers.Answer("a string", _read_record),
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
    mistakes=[
        _never_closes,
        _no_semicolons,
        _always_five,
        _colors_as_numbers,
        _looks_up_backwards,
        _takes_turns,
    ],
    without=[go.to_sgf],
    also_right=[_joins_lines],
    allows=is_a_real_game,
    difference=_first_wrong_character,
    hints=[
        "Look at the example. Which parts are there just once, and which part is there for "
        "every move?",
        "Start a string with the first node. Add to it in a loop over `game.moves`, choosing "
        "`B` or `W` by each move's colour, and close the bracket afterwards.",
        'In the loop, set `player` to `"B"` or `"W"`, and then write `sgf += '
        'f";{player}[{to_letters(move.point)}]"`.',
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
