import contextlib
import gzip
from dataclasses import replace
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlib import FormatError, life
from gridlib.life.files import macrocell
from gridlib.life.files import readers as files
from tests.life.strategies import ALL_RULES, PLANE_RULES, patterns, worlds

GLIDER = life.from_picture(".O.\n..O\nOOO")
ROW = {(0, 0), (1, 0), (2, 0)}
GLIDERS = {
    "rle": "#N Glider\n#O Zoë\n#C It glides.\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n",
    "cells": "!Name: Glider\n!Author: Zoë\n!It glides.\n!Rule: B36/S23\n.O.\n..O\nOOO\n",
    "1.05": "#Life 1.05\n#D Name: Glider\n#D Author: Zoë\n#D It glides.\n#R 23/36\n"
    "#P 1 0\n*\n.*\n#P 0 2\n***\n",
    "1.06": "#Life 1.06\n#N Glider\n#O Zoë\n#D It glides.\n#R 23/36\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "macrocell": "[M2] (test)\n#R B36/S23\n#N Glider\n#O Zoë\n#C It glides.\n"
    "$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
}
SAVED_AS = {
    "text": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "converted twice": lambda text: text.replace("\n", "\r\r\n"),
    "no last line end": str.rstrip,
    "indented": lambda text: "\n  \t" + text.replace("\n", " \n  \t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").replace("\xa0glides", " glides"),
    "fenced": lambda text: f"```text\n{text}```\n",
    "forum": lambda text: f"[code]{text}[/code]",
    "dos": lambda text: text + "\x1a",
    "upload": lambda text: memoryview(text.encode()),
    "gzip": lambda text: gzip.compress(text.encode()),
} | {
    encoding: lambda text, encoding=encoding: text.encode(encoding)
    for encoding in ["utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
}


@pytest.mark.parametrize("form", GLIDERS)
def test_every_format_however_it_was_saved(form):
    for how, save in SAVED_AS.items():
        found = life.parse(save(GLIDERS[form]))
        assert (found.cells, str(found.rule)) == (GLIDER, "B36/S23"), how
        assert (found.name, found.author, found.comments) == ("Glider", "Zoë", ("It glides.",)), how


@pytest.mark.parametrize("form", GLIDERS)
def test_letter_case_does_not_matter(form):
    for text in (GLIDERS[form].upper(), GLIDERS[form].lower()):
        found = life.parse(text)
        assert (found.cells, str(found.rule)) == (GLIDER, "B36/S23")
        assert found.name.title() == "Glider"


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("o3$o!", {(0, 0), (0, 3)}),
        ("x=3,y=1,rule=23/3\n3o!", ROW),
        ("   x = 3, y = 1\n3o!", ROW),
        ("\ufeffx = 3, y = 1\n3o!", ROW),
        ("y = 1 x = 3,\nrule = Conway's Life\n3o!", ROW),
        ("x = 3, y = 1, rule = B3/S23, fps = 5 # a row\n3o!", ROW),
        ("x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", GLIDER),
        ("x = 3, y = 3, rule = B3/S23 bo$2bo$\n3o!", GLIDER),
        ("#N Glider #C Small! x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", GLIDER),
        ("Look what I found!\n\nx = 3, y = 1\n3o! 2o\nYours, bob", ROW),
        ("x = 3, y = 3\nbo$\n#C half way!\n2bo$3o!", GLIDER),
        ("x = 3, y = 3\n.A$2.A$3A!", GLIDER),
        ("x = 3, y = 1\nxyo!", ROW),
        ("#CXRLE Pos=-7,5 Gen=3\nx = 1, y = 1\no!", {(-7, 5)}),
        ("#R -1 -1\n#r 23/3\nx = 3, y = 1\n3o!", ROW),
        ("500o!", {(x, 0) for x in range(500)}),
        ("1\n 2 b\to\n!", {(12, 0)}),
        ("1 2\nbo\n!", {(12, 0)}),
        ("o\no\no\n!", ROW),
        ("x = 0, y = 0\n!", set()),
        ("#Life 1.06\n10 20", {(10, 20)}),
        ("10\t20\n-1, +2", {(10, 20), (-1, 2)}),
        ("#Life 1.05\n#N\n#P -1 -1\n.*\n\n#P\n*", {(0, -1), (0, 0)}),
        ("!Name: ragged\r.*\r\r*..*\r", {(1, 0), (0, 2), (3, 2)}),
        (". O .\n. . O\nO O O", GLIDER),
        (" O\n  O\nOOO", GLIDER),
        ("!Rules of thumb: none\n!Rule: as on the wiki\nOOO", ROW),
        ("#Random find\n#Position unknown\nOOO", ROW),
        ("!Name: glider\nbo$2bo$3o!", GLIDER),
        ("!Name: glider\n!\n\n!By us\nbo$2bo$\n3o\n!", GLIDER),
        ("x = 3, y = 3\n!Name: glider\nbo$2bo$3o!", GLIDER),
        ("!A row\n3o", ROW),
        ("#R-pentomino\n#R2D2\n3o!", ROW),
        ("#P-pentomino\n#O-pentomino\nOOO", ROW),
        ("[M2] (golly 3.3)\n#R B3/S23\n#G 2\n", set()),
        ("[M2]\n#R LifeHistory\n1 2 3 5 4\n2 0 0 0 1", {(1, 1), (0, 2)}),
        ("[M2]\n1 0 1 1 0\n2 0 0 0 1", {(1, 1), (0, 2)}),
    ],
)
def test_odd_but_sound_files(text, cells):
    found = life.parse(text)
    assert (found.cells, str(found.rule)) == (cells, "B3/S23")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("x = 3, y = 1\n3o", "cut short"),
        ("3o$1", "cut short"),
        ("x = 3, y = 1\n3o!\nx = 1, y = 1, rule = B2/S\no!", "second pattern, from line 3"),
        ("3o!\nx = 1, y = 1\no!", "second pattern"),
        ("x = 2, y = 1\n3o!", "larger than its header"),
        (b"#C \xe9\n3o!", "encoding="),
        ("x = 3, y = 1, rule = LifeHistory\nACE$BD!", "states 1, 3 and 5"),
        ("3o!\n2o$o!", "cells after the '!', from line 2"),
    ],
)
def test_doubts_become_notes(text, note):
    found = life.parse(text)
    assert (found.cells, str(found.rule)) == (ROW, "B3/S23")
    assert note in " ".join(found.notes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3?!", r"Line 1, character 2: '\?'"),
        ("#C x\r\nx = 3, y = 2\r\n3o$\r\n  o-o!", "Line 4, character 4: '-'"),
        ("x = 3, y = 1\n.AB!", "Line 2, character 3: state 2 is a third state"),
        ("x = 3, y = 1\n3B!", "third state"),
        ("x = 3, y = 1, rule = WireWorld\nABC!", "'WireWorld'"),
        ("x = 3, y = 1, rule = LifeHistory\n2AF!", "character 3: state 6 is a boundary"),
        ("[M2]\n#R LifeHistory\n1 0 6 0 0", "Line 3: state 6"),
        ("x = 3, y = 1, rule = LifeSuper\n3A!", "'LifeSuper'"),
        ("[M2]\n#RWireWorld\n*$", "'WireWorld'"),
        ("x = 3, y = 1, rule = B3/S23 V\n3o!", "von Neumann"),
        ("x = 3, y = 1, rule = B2-a/S12\n3o!", "non-totalistic"),
        ("x = 3, y = 1, rule = B01/S2\n3o!", "B01/S2.*box or a torus"),
        ("x = 3, y = 1, rule = B3/S23:K9*,9\n3o!", "Klein bottle"),
        ("x = 3, y = 1, rule = B3/S23:T9+1,9\n3o!", "shifted"),
        ("x = 3, y = 1, rule = B3/S23:T0,9\n3o!", "endless"),
        ("x = 3, y = 1, rule = B3/S23:P2,2\n3o!", "outside its 2 by 2 box"),
        ("x = 3, y = 1, rule = B3/S233o!", "'B3/S233o!' is not known"),
        ("x = 3, y = 1, rule = B0/S2:T999999,999999\n3o!", "past the limit"),
        ("x = three, y = 1\n3o!", "Line 1: the header"),
        ("x = 3, y = 1\n", "cut short"),
        ("x = 3, y = 1\n99999999999o!", "limit of 2,000,000"),
        ("9" * 5000 + "o!", "limit of 400 digits"),
        (".O.\n.0.", "Line 2, character 2: '0'"),
        ("#Life 1.05\n#P 1\n*", "Line 2: #P"),
        ("#Life 1.06\n1 2\n3 4.5", "Line 3: expected two whole numbers"),
        ("[M2]\n*$\n4 1 2 0 0", "Line 3: a quarter is not an earlier square"),
        ("[M2]\n*$\n5 1 0 0 0", "Line 3: a quarter is not an earlier square of level 4"),
        ("[M2]\n*$\n.*$", "cut short"),
        ("[M2]\n*********$", "Line 2"),
        ("[M2]\n1 0 2 0 0", "third state"),
        ("[M2]\n99999 0 0 0 0", "limit"),
        ("", "no pattern here"),
        ("#N Glider", "no pattern here"),
        ("Dear Sir", "Line 1, character 1: 'D'"),
        ("<!DOCTYPE html><p>3o!", "web page"),
        ("(;GM[1]SZ[9])", "SGF"),
        (b"PK\x03\x04...", "zip archive"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (gzip.compress(b"3o!")[:-6], "damaged or cut short"),
    ],
    ids=lambda value: ascii(value)[:30] if isinstance(value, str) else "bytes",
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        life.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "[M2]\n#RB36/S23\n*$",
        "[M2]\n#RHighLife\n*$",
        "#Life 1.05\n#R23/36\n*",
        "#rb36s23\no!",
        "x = 1, y = 1, rule = B36/S23History:T9,9\nC!",
    ],
)
def test_other_ways_to_name_a_rule(text):
    found = life.parse(text)
    assert (str(found.rule), found.population) == ("B36/S23", 1)


def test_an_encoding_can_be_named(tmp_path):
    (tmp_path / "a.rle").write_bytes("#O Zoë\n3o!".encode("mac_roman"))
    found = life.read(tmp_path / "a.rle", encoding="mac_roman")
    assert (found.author, found.cells, found.notes) == ("Zoë", ROW, ())


def test_a_name_is_read_however_late_in_the_file_it_comes():
    assert life.parse(("#C Plain words.\n" * 20_000 + "#O Zoë\n3o!").encode()).author == "Zoë"


def test_limits():
    too_much = files.MAX_BYTES + 1
    for data, cause in [
        (b"b" * too_much, "^The pattern is larger than the limit of 25,000,000 bytes"),
        (gzip.compress(b"b" * too_much, 1), "^Unpacked"),
        (b"\n" * 3_000_000, "lines"),
        (b"ob" * 2_000_001 + b"!", "live cells"),
        (b"O." * 2_000_001, "live cells"),
        (b"1999999o$2o!", "live cells"),
    ]:
        with pytest.raises(FormatError, match=cause):
            life.parse(data)


def test_a_file_is_known_by_its_content_and_errors_name_it(tmp_path):
    path = tmp_path / "row.cells"
    path.write_bytes(gzip.compress(b"3o!"))
    assert (life.read(path).cells, life.read(str(path)).name) == (ROW, "row")
    path.write_bytes(b"3?!")
    with pytest.raises(FormatError, match="^row.cells: Line 1"):
        life.read(path)


def test_a_macrocell_too_big_to_list_still_runs():
    blinkers = "[M2]\n$$$..***$\n" + "".join(f"{k + 3} {k} {k} {k} {k}\n" for k in range(1, 41))
    found = life.parse(blinkers)
    assert found.population == life.population(found.cells, 1001) == 3 * 4**40
    universe = found.hashlife()
    universe.advance(1)
    assert universe.cells((0, 0, 7, 7)) == {(3, 3), (3, 4), (3, 5)}
    assert (2, 4) in found.cells and (3, 3) not in found.cells
    for listing in (list, life.step, life.to_rle):
        with pytest.raises(FormatError, match="limit of 2,000,000"):
            listing(found.cells)
    with pytest.raises(FormatError, match="limit of 2,000,000"):
        life.parse(blinkers.replace("\n", "\n#R B3/S23:T9,9\n", 1))


@settings(max_examples=50)
@given(patterns(), PLANE_RULES)
def test_rle_keeps_everything(cells, rule):
    pattern = life.Pattern(cells, rule, "A name", "Someone", ("x = 1, y = 1", "Rule: B2/S", "3o!"))
    text = life.to_rle(pattern)
    assert life.parse(text) == pattern
    assert max(len(line) for line in text.splitlines()[7:] or [""]) <= 70


@settings(max_examples=30)
@given(patterns(), st.sampled_from([0, 31, -32, 10**12, -(2**300)]), st.booleans())
def test_a_macrocell_keeps_everything_whether_or_not_it_is_listed(cells, far, is_listed):
    pattern = life.Pattern(cells | life.shift(cells, far, far), "HighLife", "A name", "Someone")
    with mock.patch.object(macrocell, "MAX_CELLS", 10**6 if is_listed else 0):
        found = life.parse(life.to_macrocell(pattern))
    assert replace(found, cells=set(found.cells)) == pattern


def test_a_macrocell_from_release_1_1_0_opens_where_it_was():
    assert life.parse("[M2] (gridlib)\n#R B3/S23\n***$\n4 0 0 0 1\n").cells == ROW


@settings(max_examples=50)
@given(worlds(), ALL_RULES)
def test_both_writers_keep_a_finite_world(world, rule):
    pattern = life.Pattern(world[0], rule, "A name", "Someone", ("Two", "lines"), world[1])
    assert life.parse(life.to_rle(pattern)) == life.parse(life.to_plaintext(pattern)) == pattern


def test_a_line_break_in_a_name_does_not_become_cells():
    pattern = life.Pattern(ROW, name="one\rOOOO\n9o!")
    assert life.parse(life.to_rle(pattern)).cells == ROW
    assert life.parse(life.to_plaintext(pattern)).cells == ROW


@given(st.data())
def test_spaces_and_line_breaks_anywhere_in_a_body(data):
    body = "12bo$2b10o3$3o!"
    gaps = data.draw(st.lists(st.sampled_from(["", " ", "\n", "\r\n"]), min_size=15, max_size=15))
    header = data.draw(st.sampled_from(["", "x = 13, y = 5\n", "x=13,y=5,rule=23/3\n"]))
    spaced = "".join(gap + mark for gap, mark in zip(gaps, body))
    assert life.parse(header + spaced).cells == life.parse(body).cells


SCRAPS = [*"\n\r $!#=,:-.*09bAOx²٣İ\0", "#P ", "#R ", "rule=", ":T", "[M2]", "9" * 30, "\ud800"]
EDITS = st.lists(st.tuples(st.integers(0, 120), st.integers(0, 9), st.sampled_from(SCRAPS)))


@settings(max_examples=400)
@given(st.sampled_from([*GLIDERS.values(), ""]), EDITS, st.binary(max_size=20))
def test_only_format_error_comes_out(text, edits, noise):
    for at, length, scrap in edits:
        text = text[:at] + scrap + text[at + length :]
    data = text.encode(errors="replace")
    for damaged in (text, noise + data, gzip.compress(data, mtime=0)[:20] + noise):
        with contextlib.suppress(FormatError):
            assert all(type(x) is type(y) is int for x, y in life.parse(damaged).cells)
