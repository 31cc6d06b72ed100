"""Diagrams as people paste them: the same position, or a message."""

import contextlib
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlib import FormatError, go

ARRAY = [[1, 0, 0, 0, 0], [0, 0, 0, 2, 0], [0, 0, 0, 0, 0], [0, 1, 2, 0, 0], [0, 0, 0, 0, 2]]
POSITION = go.Position.from_array(ARRAY)
ROWS = ["X....", "...O.", ".....", ".XO..", "....O"]

MARKS = [".XO", ".xo", "+XO", "-XO", "_XO", ".BW", ".bw", ".#O", "·●○", "➕⚫⚪", "┼●○", "012"]
WRAPPINGS = {
    "bare": "\n".join,
    "slashes": " / ".join,
    "double spacing": "\r\n\r\n".join,
    "commas": lambda rows: "\n".join(",".join(row) for row in rows),
    "tabs": lambda rows: "\n".join("\t".join(row) for row in rows),
    "fence": lambda rows: "Is it alive?\n```go\n" + "\n".join(rows) + "\n```\nThanks!",
    "reply": lambda rows: "\n".join(f"> {' '.join(row)}" for row in rows),
    "captions": lambda rows: "Black to play and/or live:\n" + "\n".join(rows) + "\n\nGood luck.",
    "quoted rows": lambda rows: "\n".join(f'"{row}"' for row in rows),
    "repr": lambda rows: repr("\n".join(rows)),
    "list": str,
    "lists": lambda rows: str([list(row) for row in rows]),
    "call": lambda rows: 'go.Position.from_diagram("""\n    ' + "\n    ".join(rows) + '\n""")',
}
GNU_GO = """=
   A B C D E
 5 X . . . . 5
 4 . . . O . 4
 3 . . + . . 3
 2 . X O . . 2     WHITE (O) has captured 0 stones
 1 . . . . O 1     BLACK (X) has captured 10 stones
   A B C D E
"""
SENSEIS = """$$Wc Where next?
$$ +-----------+
$$ | B . . . . |
$$ | . a . 1 . |
$$ | . . , . C |
$$ | . 2 Q . . |
$$ | . . x . O |
$$ +-----------+
$$ [a|Tengen]"""
COPIED = {
    "GNU Go": GNU_GO,
    "GNU Go, with the first indent lost": GNU_GO[1:].strip(),
    "Sensei's Library": SENSEIS,
    "a Go forum": "[go]" + SENSEIS.replace("$", "\\$") + "[/go]",
    "only $$": "\n".join(f"$$ {' '.join(row)}" for row in ROWS),
    "$$ and a short title": "$$ Ko\n" + "\n".join(f"$$ {' '.join(row)}" for row in ROWS),
    "GNU Go's own game": """
    White (O) has captured 0 pieces

    A B C D E        Last move: White E1
  5 X . . . . 5
  4 . . . O . 4
  3 . . + . . 3
  2 . X O . . 2
  1 . . . .(O)1
    A B C D E

black(5):""",
    "KataGo": """= MoveNum: 5 HASH: 00FF00FF00FF00FF
   A B C D E
 5 X . . . .
 4 . . . O3.
 3 . . . . .
 2 . X2O . .
 1 . . . . O1
Next player: Black
Rules: {"ko":"POSITIONAL","komi":7.5}
B stones captured: 0""",
    "Leela Zero": """Passes: 0            Black (X) Prisoners: 0
Black (X) to move    White (O) Prisoners: 0

   a b c d e
 5 X . . . .  5
 4 . . .(O).  4
 3 . . + . .  3
 2 . X O . .  2
 1 . . . . O  1
   a b c d e

Hash: 1a2b Ko-Hash: 3c4d
Black time: 00:30:00""",
    "numbers and a border": "    A B C D E\n  +-----------+\n"
    + "".join(f"{5 - i} | {' '.join(row)} |\n" for i, row in enumerate(ROWS))
    + "  +-----------+",
    "letters below": "".join(f"{5 - i} {row}\n" for i, row in enumerate(ROWS)) + "  ABCDE",
    "indices": "  0 1 2 3 4\n" + "".join(f"{i} {' '.join(row)}\n" for i, row in enumerate(ROWS)),
    "a box": "┌─────┐\n" + "".join(f"│{row}│\n" for row in ROWS) + "└─────┘",
    "drawn lines": "●─┬─┬─┬─┐\n├─┼─┼─○─┤\n├─┼─┼─┼─┤\n├─●─○─┼─┤\n└─┴─┴─┴─○",
    "typed lines": "\n| | | | |\n".join("-".join(row.replace(".", "+")) for row in ROWS),
    "a star point": "X....\n…O.\n..,..\n.XO..\n....O",
    "commas after the rows": ",\n".join(ROWS),
    "a printed array": str(POSITION.array()),
    "an array's repr": repr(POSITION.array().astype("float32")),
    "a list of lists": f"board = {ARRAY}",
}


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_any_marks_in_any_wrapping(wrapping):
    for marks in MARKS:
        rows = [row.translate(str.maketrans(".XO", marks)) for row in ROWS]
        assert go.Position.from_diagram(WRAPPINGS[wrapping](rows)) == POSITION, marks


@pytest.mark.parametrize("source", COPIED)
def test_diagrams_from_elsewhere(source):
    assert go.Position.from_diagram(COPIED[source]) == POSITION


@pytest.mark.parametrize("size", [2, 9, 19])
def test_what_gnu_go_really_shows(gnugo, size):
    game = go.Game(size)
    commands = [f"boardsize {size}"]
    for turn in range(size):
        point = game.legal_moves()[turn * 37 % len(game.legal_moves())]
        commands.append(f"play {'bw'[turn % 2]} {game.position.name(point)}")
        game.play(point)
    shown = subprocess.run(
        [gnugo, "--mode", "gtp"],
        input="\n".join([*commands, "showboard\n"]),
        capture_output=True,
        text=True,
    )
    assert go.Position.from_diagram(shown.stdout) == game.position


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("$$ +------\n$$ | . X .\n$$ | . O .", "only part of a board"),
        ("$$ . x .\n$$ . o .", "a stone or a label"),
        (f"{SENSEIS}\n\n{SENSEIS}", "more than one"),
        (GNU_GO + GNU_GO, "more than one"),
        ("X.\n.O\n\nX.\nOO", "more than one"),
        (GNU_GO[: GNU_GO.index(" 2 .")], "from 5 to 3"),
        (GNU_GO[GNU_GO.index(" 3 .") :], "top rows"),
        (GNU_GO.replace(" 3 . . + . . 3\n", ""), "no row left out"),
        ("  A B C\n2 . X\n1 O .", "names 3 columns"),
        ("X.. .O. ...", "one row or several"),
        (" X\nO", "empty points, or only gaps"),
        ("X,,O\n,,X,", "commas could be"),
        ("X B .\nX O .", "Row 1 .*'B'"),
        (". * .\n. O .", "Row 1 .*'\\*'"),
        (". 1 .\n. X .", "Row 1 .*'1'"),
        ("[[0, 1], [-1, 0]]", "Row"),
        ("{(0, 1), (2, 2)}", "Row 1"),
        ("[0, 1, 2, 0]", "one whole list"),
        ("X.\nthen later\n.O", "Row 2"),
        ("." * 3_000_000, "limit"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_is_ambiguous_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        go.Position.from_diagram(text)


SCRAPS = [*"\n /|+-,.XO019[]'$A²", "$$", "```", "A B", ""]


@settings(max_examples=400)
@given(
    st.sampled_from([*COPIED.values(), ""]),
    st.lists(st.tuples(st.integers(0, 150), st.integers(0, 40), st.sampled_from(SCRAPS))),
)
def test_only_format_error_comes_out(text, edits):
    for at, length, scrap in edits:
        text = text[:at] + scrap + text[at + length :]
    with contextlib.suppress(FormatError):
        position = go.Position.from_diagram(text)
        assert go.Position.from_diagram(position.diagram()) == position
