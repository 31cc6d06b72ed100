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
    hints=[
        "If you draw the square in the middle of a 3×3 block, which of the others touch it?",
        "All of them do. Count the block, less its middle.",
    ],
    why="In Life, those eight are a cell's neighbours. In Go, only the four at the sides count.",
    examples=[8],
)


def block() -> Cells:
    steady = life.from_picture("""
        OO
        OO
    """)
    return steady


SAID_OF_A_BLINKER = (
    "That one blinks, and the task is a pattern that keeps still. Try bunching the cells up."
)


def _why_not_steady(cells: Cells) -> str | None:
    if life.step(cells) == cells:
        return None
    if life.step(life.step(cells)) == cells:
        return SAID_OF_A_BLINKER
    return "That changes: the picture shows how."


STEADY = Build(
    id="00-steady",
    title="Keep still",
    solution=block,
    starter=set(),
    answer=answers.CELLS,
    fault=_why_not_steady,
    picture=lambda cells: draw.filmstrip([cells, life.step(cells)]),
    mistakes=[("OOO", SAID_OF_A_BLINKER)],
    hints=[
        "How many live neighbours does a cell need, to stay alive? Can every one of your cells "
        "have that many?",
        "Four cells are enough. Put them as close together as they will go.",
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
    """Only the last row is counted. What becomes of the counts of the rows before it?"""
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


def _counts_the_joined_rows(rows: list[str]) -> int:
    return len([letter for letter in "".join(rows) if letter == "O"])


def _is_row(row: str) -> bool:
    return set(row) <= {".", "O"}


COUNT_BUG = Write(
    id="00-count-bug",
    title="Find the bug",
    solution=count_live,
    starter=_keeps_the_last_row,
    answer=answers.NUMBER,
    cases=lambda: [(rows.split(),) for rows in ["O.", "O. OO", ".O. ..O OOO", ".. ..", "OO .. .."]],
    mistakes=[_keeps_the_last_row, _stops_at_the_first_row, _counts_rows, _counts_zeros],
    also_right=[_counts_the_joined_rows],
    allows=lambda rows: all(map(_is_row, rows)),
    hints=[
        "What happens to the first row's count when the loop reaches the second? Print `total` "
        "inside the loop, and try it on two rows.",
        "`=` replaces whatever `total` held. Each row's count should be added to it.",
        'Write `total += row.count("O")`.',
    ],
    examples=[(["O.", "OO"], 3), ([".O.", "..O", "OOO", "..."], 5), ([".."], 0)],
)


def ends(moves: list[str]) -> tuple[str, str]:
    return (moves[0], moves[-1])


def _starts_at_one(moves: list[str]) -> tuple[str, str]:
    """Your first item is really the second. Indices start at 0."""
    return moves[1], moves[-1]


def _stops_one_short(moves: list[str]) -> tuple[str, str]:
    """Your last item is really the last but one."""
    return moves[0], moves[-2]


def _last_first(moves: list[str]) -> tuple[str, str]:
    """Those are the right two, but the first item should come first."""
    return moves[-1], moves[0]


def _returns_nothing(moves: list[str]) -> None:
    """Your function gave back `None`. Is there a `return`? `print` would only show the tuple."""
    _ = (moves[0], moves[-1])


def _ends_by_length(moves: list[str]) -> tuple[str, str]:
    return moves[0], moves[len(moves) - 1]


def _which_end(yours: tuple[object, ...], moves: list[str]) -> str | None:
    if len(yours) != 2:
        return f"Your tuple should hold two items, and it holds {len(yours)}."
    end, item = ("first", yours[0]) if yours[0] != moves[0] else ("last", yours[1])
    if isinstance(item, str) and item in moves:
        return f"Your {end} item, `{item!r}`, stands at index {moves.index(item)} of this list."
    return None


ENDS = Write(
    id="00-ends",
    title="Both ends",
    solution=ends,
    answer=answers.Answer("a tuple of two items", lambda v: tuple(answers.items(v))),
    cases=lambda: [(m.split(),) for m in ["C3 D4 E5", "B2 A1", "D4 G7 A1 C3 B2", "E5"]],
    mistakes=[_starts_at_one, _stops_one_short, _last_first, _returns_nothing],
    also_right=[_ends_by_length],
    allows=lambda moves: len(moves) > 0,
    difference=_which_end,
    hints=[
        "Which index gives the first item of a list? Which gives the last, however long the list "
        "is?",
        "Index the list twice, once from each end, and make a tuple of the two results.",
        "Return `(moves[0], moves[-1])`.",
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
    """Every index is that of the first `"O"`. `row.index` always finds the first, wherever the loop
    has got to."""
    return [row.index(letter) for letter in row if letter == "O"]


def _finds_nothing(row: str) -> list[int]:
    """Nothing is ever found. Is your test about the letter, and is that compared with a capital
    `"O"`?"""
    return []


def _lacks_enumerate(row: str) -> list[int]:
    """Does your loop have two names, but no `enumerate`? A string gives only its letters, and
    `enumerate(row)` gives pairs."""
    return [index for index, letter in row if letter == "O"]  # type: ignore


def _live_places_by_index(row: str) -> list[int]:
    return [index for index in range(len(row)) if row[index] == "O"]


def _first_wrong_place(yours: list[int], row: str) -> str | None:
    for place in yours:
        if place not in live_places(row):
            return f'Your list holds {answers.as_text(place)}, which is not the index of an `"O"`.'
    if missing := set(live_places(row)) - set(yours):
        return f'There is an `"O"` at index {min(missing)}, but you leave it out.'
    return "An index is in your list more than once."


LIVE_PLACES = Write(
    id="00-live-places",
    title="Where are the live cells?",
    solution=live_places,
    answer=answers.Answer(
        "a list of indices", lambda v: sorted(map(answers.whole, answers.items(v)))
    ),
    cases=lambda: [(row,) for row in [".O", "O", ".OO.O", "...", "OOO.", "O........OO."]],
    mistakes=[_counts_from_one, _finds_the_first_again, _finds_nothing, _lacks_enumerate],
    also_right=[_live_places_by_index],
    allows=_is_row,
    difference=_first_wrong_place,
    hints=[
        "At each letter you need to know two things. Which do you test, and which do you keep?",
        "Start with an empty list. `enumerate` gives you each index with its letter, and you keep "
        "the index when the letter is right.",
        'Loop with `for index, letter in enumerate(row):`, and append `index` if `letter == "O"`. '
        "Return the list after the loop has ended.",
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
    """That counts the places that are the same, and the task is those that differ."""
    return len(before) - count_changes(before, after)


def _compares_every_pair(before: str, after: str) -> int:
    """A loop inside a loop compares every letter with every other. Each should meet only the letter
    in the same place."""
    return sum(old != new for old in before for new in after)


def _compares_whole_strings(before: str, after: str) -> int:
    """If the strings differ anywhere, you count every place. Does your `if` compare the whole
    strings? It should compare the two letters that `zip` gives."""
    return len(before) if before != after else 0


def _counts_changes_by_index(before: str, after: str) -> int:
    return len(before) - sum(before[i] == after[i] for i in range(len(before)))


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
    also_right=[_counts_changes_by_index],
    allows=lambda before, after: len(before) == len(after),
    hints=[
        "By hand, you would put a finger on each string and move them along together. What does "
        "that in Python?",
        "Keep a count that starts at 0. `zip` gives the two letters at each place, for you to "
        "compare.",
        "Loop with `for old, new in zip(before, after):`, and add 1 to your count whenever `old "
        "!= new`.",
    ],
    examples=[("OO..", "O.O.", 2), ("O.O", "O.O", 0), ("O..", "...", 1)],
)


def walk(square: int, steps: int, size: int) -> int:
    return (square + steps) % size


def _never_goes_round(square: int, steps: int, size: int) -> int:
    """That walks off the end of the ring, and never comes round to square 0 again."""
    return square + steps


def _lacks_brackets(square: int, steps: int, size: int) -> int:
    """Only the steps go round the ring, and not the whole sum. Python works out `%` before `+`."""
    return square + steps % size


def _walks_back_onto_the_ring(square: int, steps: int, size: int) -> int:
    square += steps
    while square not in range(size):
        square += size if square < 0 else -size
    return square


def _off_the_ring(yours: float, square: int, steps: int, size: int) -> str | None:
    if yours in range(size):
        way = "past the last square" if steps > 0 else "back past square 0"
        goes_round = square + steps not in range(size)
        return f"This walk goes {way}, and should go on from there." if goes_round else None
    laps = " A long walk goes round more than once." if abs(steps) > size else ""
    return f"There is no square {yours:g} on a ring of {size}, whose last is {size - 1}.{laps}"


WALK = Write(
    id="00-walk",
    title="Walk round a ring",
    solution=walk,
    answer=answers.NUMBER,
    cases=lambda: [
        (1, 2, 10),
        (8, 3, 10),
        (0, -1, 10),
        (4, 1, 5),
        (2, 17, 5),
        (3, -20, 7),
        (3, 0, 7),
    ],
    mistakes=[_never_goes_round, _lacks_brackets],
    also_right=[_walks_back_onto_the_ring],
    allows=lambda square, steps, size: square in range(size),
    difference=_off_the_ring,
    hints=[
        "Which square would you reach on a straight road?",
        "On a ring of 10, square 11 is really square 1, and square 23 is square 3. Those are "
        "remainders.",
        "Return `(square + steps) % size`.",
    ],
    why="The same trick can join the edges of a Life board.",
    examples=[(8, 3, 10, 1), (0, -1, 10, 9), (2, 9, 4, 3)],
)


def longest_first(words: list[str]) -> list[str]:
    return sorted(words, key=len, reverse=True)


def _shortest_first(words: list[str]) -> list[str]:
    """That puts the shortest first, and the task is the longest first."""
    return sorted(words, key=len)


def _by_the_alphabet(words: list[str]) -> list[str]:
    """Those are in backwards alphabetical order. The words' letters are being compared, and not
    their lengths."""
    return sorted(words, reverse=True)


def _calls_the_key(words: list[str]) -> list[str]:
    """Python stopped with the error below. Is `sorted` given a function, with `key=` in front and
    no brackets after it? `sorted` does the calling."""
    return sorted(words, key=len(words), reverse=True)  # type: ignore[call-overload]


def _picks_the_longest_each_time(words: list[str]) -> list[str]:
    left, chosen = list(words), []
    while left:
        chosen.append(max(left, key=len))
        left.remove(chosen[-1])
    return chosen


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
    also_right=[_picks_the_longest_each_time],
    allows=lambda words: len(set(map(len, words))) == len(words),
    hints=[
        "What should be compared, in place of the words themselves? And which way round?",
        "`sorted` can take `key=` and `reverse=` in the same call.",
        "Return `sorted(words, key=len, reverse=True)`.",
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
    """`round` sometimes rounds a half up, which goes one letter too far."""
    return row[round(len(row) / 2)]


def _trims_both_ends(row: str) -> str:
    while len(row) > 1:
        row = row[1:-1]
    return row


MIDDLE_BUG = Write(
    id="00-middle-bug",
    title="Read an error",
    solution=middle,
    starter=_divides_to_a_float,
    answer=answers.VALUE,
    cases=lambda: [(word,) for word in ["cat", "stone", "a", "gliders", "neighbors"]],
    mistakes=[_divides_to_a_float, _rounds],
    also_right=[_trims_both_ends],
    allows=lambda row: len(row) % 2 == 1,
    hints=[
        "The last line says that an index is a `float`. What is the index on the arrow's line, "
        "and where was it made?",
        "`5 / 2` is 2.5, and even `4 / 2` is the float 2.0. There is another kind of division.",
        "Write `len(row) // 2`.",
    ],
    why="The arrow shows where Python noticed the trouble. The cause is often a little earlier.",
    examples=[("stone", "o"), ("cat", "a"), ("gliders", "d")],
)

OPTIONAL = [CHANGES, WALK, LONGEST_FIRST, MIDDLE_BUG]
EXERCISES = [AROUND, CAPTURE, COUNT_BUG, ENDS, LIVE_PLACES, STEADY, *OPTIONAL]


FOUR_IN_A_ROW = life.from_picture("OOOO")

ROW_OF_FOUR = Prediction(
    id="00-row-of-four",
    question="A row of four live cells soon stops changing. How many live cells are there then?",
    answer=lambda: len(life.advance(FOUR_IN_A_ROW, 10)),
    reason="The row thickens, and then opens into a ring that never changes, called the beehive.",
    picture=lambda: draw.filmstrip([life.advance(FOUR_IN_A_ROW, n) for n in range(4)]),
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


def _lines_after_three_runs() -> int:
    lines = 19
    for _ in range(3):
        lines = lines + 1
    return lines


KERNEL = Prediction(
    id="00-kernel",
    question="You run a cell that says `lines = 19`. The next cell says `lines = lines + 1`, and "
    "you run that one three times. What is `lines` now?",
    answer=_lines_after_three_runs,
    reason="The page shows one addition, but the kernel has done three. It knows only what you "
    "have run, in the order that you ran it. So a change to a cell counts only once you run it.",
    expected=22,
)

PREDICTIONS = [ROW_OF_FOUR, CORNER, KERNEL]
