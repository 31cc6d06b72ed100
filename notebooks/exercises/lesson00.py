"""The exercises of lesson 00, Start here."""

from gridlib import draw, go, life
from gridlib.exercises import answers
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.exercises.moves import move_exercise
from gridlib.life import Cells


def cells_around() -> int:
    around = 3 * 3 - 1
    return around


AROUND = Build(
    id="00-first-check",
    title="A first check",
    solution=cells_around,
    answer=answers.NUMBER,
    fault=lambda n: None if n == cells_around() else "Count the blank squares in this picture.",
    picture=lambda _: draw.cells({(1, 1)}, title="count the blank squares"),
    mistakes=[
        (4, "Four touch it along a side. Now add those that touch it at a corner."),
        (9, "Nine would include the square itself."),
    ],
    hints=["Picture the square in the middle of a 3×3 block.", "Count the block, less its middle."],
    why="In Life, those eight are a cell's neighbours. In Go, only the four at the sides count.",
    examples=[8],
)


def block() -> Cells:
    steady = life.from_picture("""
        OO
        OO
    """)
    return steady


BLINKS = "That one blinks, and the task is a pattern that keeps still. Try bunching the cells up."


def _why_not_steady(cells: Cells) -> str | None:
    if life.step(cells) == cells:
        return None
    if life.step(life.step(cells)) == cells:
        return BLINKS
    return "That changes: the picture shows how."


STEADY = Build(
    id="00-steady",
    title="Keep still",
    solution=block,
    starter=set(),
    answer=answers.CELLS,
    fault=_why_not_steady,
    picture=lambda cells: draw.filmstrip([cells, life.step(cells)]),
    mistakes=[("OOO", BLINKS)],
    hints=[
        "Four cells are enough. Try shapes on the Life board, and press Step.",
        "Put the four as close together as they will go.",
    ],
    why="Each live cell has enough company to survive, and no dead cell has exactly three.",
    examples=[".O.\nO.O\n.O."],
)


def capturing_move() -> str:
    move = "C2"
    return move


CAPTURE = move_exercise(
    id="00-capture",
    title="Capture a stone",
    solution=capturing_move,
    diagram="...../..X../.XOX./...../.....",
    fault=lambda game: None if game.prisoners[go.BLACK] else "The white stone is still there.",
    mistakes=[
        ("B2", "B2 is diagonal to the white stone. Only the points along its lines count."),
        ("D2", "D2 is diagonal to the white stone. Only the points along its lines count."),
    ],
    hints=[
        "Follow the four lines out of the white stone. Which leads to an empty point?",
        "Read the point's letter from the bottom of the board, and its number from the side.",
    ],
    why="A stone is captured when the last empty point beside it is filled.",
    examples=["C2"],
)


def count_live(rows: list[str]) -> int:
    total = 0
    for row in rows:
        total += row.count("O")
    return total


def _keeps_the_last_row(rows: list[str]) -> int:
    """Only the last row is counted. Each row's count should be added to `total`."""
    total = 0
    for row in rows:
        total = row.count("O")
    return total


def _stops_at_the_first_row(rows: list[str]) -> int:
    """Only the first row is counted. Is the `return` inside the loop?"""
    return rows[0].count("O")


def _counts_rows(rows: list[str]) -> int:
    """That is the number of rows. Each row should add its own number of live cells."""
    return len(rows)


def _counts_zeros(rows: list[str]) -> int:
    """Your total is 0, the same whatever goes in. Are you counting the capital letter `"O"`, not
    a zero, and adding each count to `total`?"""
    return sum(row.count("0") for row in rows)


COUNT_BUG = Write(
    id="00-count-bug",
    title="Find the bug",
    solution=count_live,
    starter=_keeps_the_last_row,
    answer=answers.NUMBER,
    cases=lambda: [(rows.split(),) for rows in ["O.", "O. OO", ".O. ..O OOO", ".. ..", "OO .. .."]],
    mistakes=[_keeps_the_last_row, _stops_at_the_first_row, _counts_rows, _counts_zeros],
    hints=[
        "Print `total` inside the loop, and try it on two rows.",
        "What happens to the first row's count when the loop reaches the second?",
    ],
    examples=[(["O.", "OO"], 3), ([".O.", "..O", "OOO", "..."], 5), ([".."], 0)],
)


def ends(moves: list[str]) -> tuple[str, str]:
    return (moves[0], moves[-1])


def _starts_at_one(moves: list[str]) -> tuple[str, str]:
    """Indices start at 0, so `moves[1]` is the second item, not the first."""
    return moves[1], moves[-1]


def _stops_one_short(moves: list[str]) -> tuple[str, str]:
    """`moves[-2]` is the last item but one. The last is `moves[-1]`."""
    return moves[0], moves[-2]


def _last_first(moves: list[str]) -> tuple[str, str]:
    """Those are the right two, but the first item should come first."""
    return moves[-1], moves[0]


def _returns_nothing(moves: list[str]) -> None:
    """Your function gave back `None`. Put `return` in front of the tuple: `print` would only
    show it."""
    _ = (moves[0], moves[-1])


ENDS = Write(
    id="00-ends",
    title="Both ends",
    solution=ends,
    answer=answers.Answer("a tuple of two items", lambda v: tuple(answers.items(v))),
    cases=lambda: [(m.split(),) for m in ["C3 D4 E5", "B2 A1", "D4 G7 A1 C3 B2", "E5"]],
    mistakes=[_starts_at_one, _stops_one_short, _last_first, _returns_nothing],
    hints=[
        "The first item is `moves[0]`. Which negative index gives the last?",
        "Put the two in round brackets, with a comma between them, and `return` that.",
    ],
    why="A tuple is how a function gives back two things at once.",
    examples=[(["C3", "D4", "E5", "A1"], ("C3", "A1")), (["B2"], ("B2", "B2"))],
)


def live_places(row: str) -> list[int]:
    places = []
    for index, letter in enumerate(row):
        if letter == "O":
            places.append(index)
    return places


def _counts_from_one(row: str) -> list[int]:
    """Each index is one too high. The first letter is at index 0."""
    return [place + 1 for place in live_places(row)]


def _finds_the_first_again(row: str) -> list[int]:
    """`row.index` always finds the first `"O"`. Use the index that `enumerate` gives you."""
    return [row.index(letter) for letter in row if letter == "O"]


def _finds_nothing(row: str) -> list[int]:
    """Nothing is ever found. `enumerate` gives the index first and the letter second, and a live
    cell is the capital letter `"O"`, not a zero."""
    return []


def _lacks_enumerate(row: str) -> list[int]:
    """Does your loop have two names, but no `enumerate`? A string gives only its letters, and
    `enumerate(row)` gives pairs."""
    return [index for index, letter in row if letter == "O"]  # type: ignore


LIVE_PLACES = Write(
    id="00-live-places",
    title="Where are the live cells?",
    solution=live_places,
    answer=answers.Answer(
        "a list of indices", lambda v: sorted(map(answers.whole, answers.items(v)))
    ),
    cases=lambda: [(row,) for row in [".O", "O", ".OO.O", "...", "OOO.", "O........OO."]],
    mistakes=[_counts_from_one, _finds_the_first_again, _finds_nothing, _lacks_enumerate],
    hints=[
        "Start with an empty list, and loop with `for index, letter in enumerate(row):`.",
        'If the letter is `"O"`, append the index. Return the list after the loop has ended.',
    ],
    examples=[(".OO.O", [1, 2, 4]), ("O.", [0]), ("..", [])],
)


def count_changes(before: str, after: str) -> int:
    changes = 0
    for old, new in zip(before, after):
        if old != new:
            changes += 1
    return changes


def _counts_matches(before: str, after: str) -> int:
    """That counts the places that are the same. `!=` asks whether two things differ."""
    return len(before) - count_changes(before, after)


def _compares_every_pair(before: str, after: str) -> int:
    """A loop inside a loop compares every letter with every other. Use one loop, over `zip`."""
    return sum(old != new for old in before for new in after)


def _compares_whole_strings(before: str, after: str) -> int:
    """If the strings differ anywhere, you count every place. Does your `if` compare the whole
    strings? It should compare the two letters that `zip` gives."""
    return len(before) if before != after else 0


CHANGES = Write(
    id="00-changes",
    title="Spot the differences",
    solution=count_changes,
    answer=answers.NUMBER,
    cases=lambda: [
        tuple(pair.split())
        for pair in ["O .", "O O", ". O", "O. .O", "OO.. O.O.", "O.O.O O.O..", "...OOO OOO..."]
    ],
    mistakes=[_counts_matches, _compares_every_pair, _compares_whole_strings],
    hints=[
        "`for old, new in zip(before, after):` gives the two letters at each place.",
        "Start a count at 0, and add 1 to it whenever `old != new`.",
    ],
    examples=[("OO..", "O.O.", 2), ("O.O", "O.O", 0), ("O..", "...", 1)],
)


def walk(square: int, steps: int, size: int) -> int:
    return (square + steps) % size


def _never_goes_round(square: int, steps: int, size: int) -> int:
    """That walks off the end of the ring. Take the remainder, with `% size`."""
    return square + steps


def _lacks_brackets(square: int, steps: int, size: int) -> int:
    """Python works out `%` before `+`. Put brackets round the sum."""
    return square + steps % size


WALK = Write(
    id="00-walk",
    title="Walk round a ring",
    solution=walk,
    answer=answers.NUMBER,
    cases=lambda: [(1, 2, 10), (8, 3, 10), (0, -1, 10), (4, 1, 5), (2, 17, 5), (3, -20, 7)],
    mistakes=[_never_goes_round, _lacks_brackets],
    hints=[
        "On a straight road, you would reach `square + steps`.",
        "On a ring of 10, square 11 is square 1, and `11 % 10` is 1.",
    ],
    why="The same trick can join the edges of a Life board.",
    examples=[(8, 3, 10, 1), (0, -1, 10, 9), (2, 9, 4, 3)],
)


def longest_first(words: list[str]) -> list[str]:
    return sorted(words, key=len, reverse=True)


def _shortest_first(words: list[str]) -> list[str]:
    """That puts the shortest first. A second keyword argument turns the order round."""
    return sorted(words, key=len)


def _by_the_alphabet(words: list[str]) -> list[str]:
    """Those are in backwards alphabetical order. Use `key=` to compare their lengths."""
    return sorted(words, reverse=True)


def _calls_the_key(words: list[str]) -> list[str]:
    """Python stopped with the error below. Did you write exactly `key=len`? It needs `key=` in
    front, and no brackets after it, because `sorted` does the calling."""
    return sorted(words, key=len(words), reverse=True)  # type: ignore[call-overload]


LONGEST_FIRST = Write(
    id="00-longest-first",
    title="Longest first",
    solution=longest_first,
    answer=answers.Answer("a list of words", answers.items),
    cases=lambda: [
        (words.split(),)
        for words in ["go cell", "go stone life", "toad beehive ko glider", "stone go", "grid"]
    ],
    mistakes=[_shortest_first, _by_the_alphabet, _calls_the_key],
    hints=[
        "`sorted` can take `key=` and `reverse=` in the same call.",
        "The function that measures a word is `len`. Write it with no brackets after it.",
    ],
    examples=[
        (["go", "stone", "life"], ["stone", "life", "go"]),
        (["zoo", "acorn"], ["acorn", "zoo"]),
    ],
)


def middle(row: str) -> str:
    half = len(row) // 2
    return row[half]


def _divides_to_a_float(row: str) -> str:
    """An index must be a whole number, but `/` gives a `float`. Which division gives one?"""
    half = len(row) / 2
    return row[half]  # type: ignore[index]


def _rounds(row: str) -> str:
    """`round` sometimes rounds a half up, which goes one letter too far. Always round down."""
    return row[round(len(row) / 2)]


MIDDLE_BUG = Write(
    id="00-middle-bug",
    title="Read an error",
    solution=middle,
    starter=_divides_to_a_float,
    answer=answers.VALUE,
    cases=lambda: [(word,) for word in ["cat", "stone", "a", "gliders", "neighbors"]],
    mistakes=[_divides_to_a_float, _rounds],
    hints=[
        "The last line says that an index is a `float`. On the arrow's line, the index is `half`.",
        "`half` was made on the line before. `5 / 2` is 2.5, but `5 // 2` is 2.",
    ],
    why="The arrow shows where Python noticed the trouble. The cause is often a little earlier.",
    examples=[("stone", "o"), ("cat", "a"), ("gliders", "d")],
)

WARM_UP = [ENDS, LIVE_PLACES, CHANGES, WALK, LONGEST_FIRST, MIDDLE_BUG]
EXERCISES = [AROUND, CAPTURE, COUNT_BUG, *WARM_UP, STEADY]


FOUR = life.from_picture("OOOO")

ROW_OF_FOUR = Prediction(
    id="00-row-of-four",
    question="A row of four live cells soon stops changing. How many live cells are there then?",
    answer=lambda: len(life.advance(FOUR, 10)),
    reason="The row thickens, and then opens into a ring that never changes, called the beehive.",
    picture=lambda: draw.filmstrip([life.advance(FOUR, n) for n in range(4)]),
    expected=6,
)

CORNERED = go.Position.from_diagram(".../X../OX.")

CORNER = Prediction(
    id="00-corner",
    question="A lone white stone stands in the very corner of the board. "
    "How many black stones does it take to capture it?",
    answer=lambda: len(CORNERED.graph[CORNERED.point("A1")]),
    reason="Only two lines lead out of a corner. The edge of the board is no way out.",
    picture=lambda: draw.position(CORNERED, title="both ways out are filled"),
    expected=2,
)

PREDICTIONS = [ROW_OF_FOUR, CORNER]
