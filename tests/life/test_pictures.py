"""Pictures as people paste them. `from_picture` and `parse` give the same cells, or both refuse."""

import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlib import FormatError, life

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
ROWS = [".O.", "..O", "OOO"]
GRID = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])
READERS = [life.from_picture, lambda text: life.parse(text).cells]

MARKS = [
    "O.",
    "o.",
    "*.",
    "X.",
    "#.",
    "@.",
    "10",
    "1.",
    "#-",
    "X_",
    "■□",
    "●○",
    "█░",
    "🟩⬜",
    "🟩⬛",
]
WRAPPINGS = {
    "bare": "\n".join,
    "windows": lambda rows: "\ufeff" + "\r\n".join(rows) + "\r\n",
    "slashes": "/".join,
    "spaced": lambda rows: "\n".join(" ".join(row) for row in rows),
    "commas": lambda rows: "\n".join(",".join(row) for row in rows),
    "tabs": lambda rows: "\n".join("\t".join(row) for row in rows),
    "first indent lost": "\n    ".join,
    "fence": lambda rows: "Look at this!\n```text\n" + "\n".join(rows) + "\n```\nNice, no?",
    "tight fence": lambda rows: "```" + "\n".join(rows) + "```",
    "forum": lambda rows: "[code]" + "\n".join(rows) + "[/code]",
    "backticks": lambda rows: "\n".join(f"`{row}`" for row in rows),
    "reply": lambda rows: "\n".join(f"> > {row}" for row in rows),
    "captions": lambda rows: "boat? No, a glider!\n\n" + "\n".join(rows) + "\nIt moves.",
    "cells file": lambda rows: "!Name: Glider\n!\n" + "\n".join(rows),
    "quoted rows": lambda rows: "\n".join(f'"{row}",' for row in rows),
    "curly quotes": lambda rows: "\n".join(f"“{row}”" for row in rows),
    "repr": lambda rows: repr("\n".join(rows)),
    "list": lambda rows: f"rows = {rows}",
    "lists": lambda rows: str([list(row) for row in rows]),
    "call": lambda rows: 'life.from_picture("""\n    ' + "\n    ".join(rows) + '\n""")',
}


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_any_marks_in_any_wrapping(wrapping):
    for marks in MARKS:
        rows = [row.translate(str.maketrans("O.", marks)) for row in ROWS]
        for read in READERS:
            assert read(WRAPPINGS[wrapping](rows)) == GLIDER, marks


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("...\n###\n...", {(0, 1), (1, 1), (2, 1)}),
        ("# Blinker\n...\n###\n...", {(0, 1), (1, 1), (2, 1)}),
        ("##\n##", {(0, 0), (1, 0), (0, 1), (1, 1)}),
        ("#####\n# Glider\n#####\n.O.\n..O\nOOO", GLIDER),
        ("…\nOOO", {(0, 1), (1, 1), (2, 1)}),
        (".\\*.\n..\\*\n\\*\\*\\*", GLIDER),
        (" O\n  O\nOOO", GLIDER),
        (" #\n  #\n###", GLIDER),
        ("\n     O\n      O\n    OOO\n", GLIDER),
        ("\tO\t\n\t\tO\nO\tO\tO", GLIDER),
        ("```OO\nO.```", {(0, 0), (1, 0), (0, 1)}),
        ("⬛⬛⬛⬛\n⬛⬜⬜⬛\n⬛⬛⬛⬛", {(1, 1), (2, 1)}),
        ("⬜⬜⬜⬜\n⬜⬛\ufe0f⬛⬜\n⬜⬜⬜⬜", {(1, 1), (2, 1)}),
        ("000\n000", set()),
        *[(show(GRID.astype(kind)), GLIDER) for show in (str, repr) for kind in "?Bfl"],
        (f">>> print(grid)\n{GRID}", GLIDER),
        (f"Out[3]: {GRID.tolist()}", GLIDER),
        (
            "import numpy as np\nx = np.array([\n [0, 1, 0],  # top\n [0, 0, 1],\n [1, 1, 1],\n])",
            GLIDER,
        ),
        ("[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]", GLIDER),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_other_pictures(text, cells):
    assert [read(text) for read in READERS] == [cells, cells]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("O O\nO O", "dead cells, or only gaps"),
        ("O\n      O\n    OOO", "lost the spaces"),
        ("OXO\nOOX\nXXX", "either could be"),
        ("⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛", "black or the white"),
        ("  ██\n    ██\n██████", "one cell or two"),
        (".O. ..O OOO", "one row or several"),
        (".O.\n\n..O\n\nOOO", "Every other line"),
        ("#####\n#.O.#\n#####", "Line 1, character 1: '#'"),
        ("# Glider\n#\n.#.\n..#\n###", "Line 2: this could be a comment"),
        ("O0\nOO", "Line 1, character 2: '0'"),
        ("Glider: .O.\n..O\nOOO", "Line 1, character 1: 'G'"),
        (".O.\nand then\n.O.", "Line 2"),
        ("```\nOO\n```\n```\nO.\n```", "several blocks"),
        ("[[0 2]\n [1 0]]", "'2'"),
        (str(np.eye(50, dtype=int)), "NumPy has left out"),
        ("[[0, 1, 0], [0, 0, 1]", "one whole list"),
        ("[0, 1, 0, 0, 0, 1, 1, 1, 1]", "one whole list"),
        (str(np.stack([GRID, GRID])), "one whole list"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_is_ambiguous_is_refused(text, cause):
    for read in READERS:
        with pytest.raises(FormatError, match=cause):
            read(text)


def test_pairs_are_coordinates_only_where_that_is_clear():
    assert life.parse(str(GLIDER)).cells == GLIDER
    assert life.parse("[(0, 1), (1, 1)]").cells == {(0, 1), (1, 1)}
    assert life.parse("#Life 1.06\n0 1\n1 1").cells == {(0, 1), (1, 1)}
    with pytest.raises(FormatError, match="coordinates of cells, or rows"):
        life.parse("0 1\n1 1")


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"OO..#1X \t\n\n/,[]'⬛⬜", "```", "> ", "Words"])).map("".join))
def test_the_two_readers_never_disagree(text):
    with contextlib.suppress(FormatError):
        cells = life.from_picture(text)
        assert "1" in text or life.parse(text).cells == cells  # numbers may be coordinates
