import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlib import FormatError, go
from gridlib.go.sgf import files, syntax


def read(source):
    return go.parse_sgf(source)[0]


def moves(game):
    name = game.position.name
    return " ".join(" BW"[c] + ("-" if p == go.PASS else name(p)) for c, p in game.moves)


@pytest.mark.parametrize(
    ("text", "played", "note"),
    [
        ("(;SZ[9];B[tt];W[])", "B- W-", ""),
        ("(;SZ[21];B[tt])", "BU2", ""),
        ("(;SZ[5:3];B[ea];W[tt])", "BE3 W-", ""),
        ("(;B[dd];B[pp];W[dp])", "BD16 BQ4 WD4", ""),
        ("(;SZ[9];B[];W[];B[aa])", "B- W- BA9", ""),
        ("(;SZ[3]AW[ba][ab];B[aa];B[aa])", "BA3 BA3", ""),
        ("(;SZ[3]AW[aa][ca][bb]AB[ab];B[ba];W[aa])", "BB3 WA3", ""),
        ("(;SZ[9](;B[aa](;W[bb])(;W[cc]))(;B[dd]))", "BA9 WB8", ""),
        ("Hello (;-) it is here:\r\n( ; SZ [9]\r\n\t;B [c\nc] )\r\nBye", "BC7", ""),
        ("(;SiZe[9];Black[cc];w[dd])", "BC7 WD6", ""),
        ("(;;SZ[9];;B[cc];)", "BC7", ""),
        ("(;SZ[9]B[cc])", "BC7", ""),
        ("(;SZ[9]C[;B[aa\\] (;\\\\];B[cc])", "BC7", ""),
        ("(SZ[9];B[cc])", "BC7", "missing ;"),
        ("(;SZ[9](B[cc]))", "BC7", "missing ;"),
        ("(;SZ[9];B[cc]W[dd])", "BC7 WD6", "missing ;"),
        ("(;SZ[9],KM[0];B[cc] nice! ;W[dd])", "BC7 WD6", "Stray text"),
        ("(;SZ[9];B[cc]C[Kuro [3k]: hi\nShiro [2d]: gg];W[dd])", "BC7 WD6", "no backslash"),
        ("(;SZ[9];B[cc](;W[dd]);W[ee])", "BC7 WD6", "another variation"),
        ("(;SZ[9];B[cc]);W[dd])", "BC7", "moves after"),
        ("(;SZ[];B[cc])", "BC17", "taken to be 19"),
    ],
)
def test_the_main_line(text, played, note):
    record = read(text)
    assert moves(record.replay()) == played
    assert len(record.notes) == bool(note)
    assert note in "".join(record.notes)


def test_a_bracket_left_unescaped_stays_in_the_text():
    record = read("(;PB[[SGC]Kuro]PW[Shiro [2d]]C[Kuro [3k]: see [1] and [2] :-(];B[cc])")
    assert (record.black, record.white) == ("[SGC]Kuro", "Shiro [2d]")
    assert record.root.comment == "Kuro [3k]: see [1] and [2] :-("


@pytest.mark.parametrize(
    ("text", "fault", "played"),
    [
        ("(;SZ[9];B[cc];W[cc];B[dd])", "White's move 2 .* C7 is occupied", "BC7"),
        ("(;SZ[9];B[cc];C[Hm];W[rs])", r"move 2 .* \[rs\] is off the 9x9 board", "BC7"),
        ("(;SZ[9];B[cc];W[aa][bb])", "move 2", "BC7"),
        ("(;SZ[9];B[cc];AB[aa:zz];W[dd])", r"set-up after move 1 .* \[zz\]", "BC7"),
        ("(;SZ[19];B[pd];W[d", "cut short after move 1", "BQ16"),
        ("(;SZ[19];B[pd];W", "cut short after move 1", "BQ16"),
        ("(;SZ[19](;B[pd](;W[dd]C[Oh\\", "cut short after move 2", "BQ16 WD16"),
        ("(;AB[pd]PL[B]\n", "cut short before the first move", ""),
    ],
)
def test_a_fault_is_named_and_what_comes_before_it_can_be_viewed(text, fault, played):
    record = read(text)
    with pytest.raises(FormatError, match=fault) as error:
        record.replay()
    assert record.fault() == str(error.value)
    assert moves(record.game_at(record.line()[-1])) == played
    assert moves(record.replay(len(played.split()))) == played


def test_a_fault_in_a_variation_spares_the_main_line():
    record = read("(;SZ[9];B[cc](;W[dd];B[ee])(;W[aa];B[aa])(;W[bb];B[")
    _, occupied, cut = record.line()[1].children
    assert (record.fault(), moves(record.replay())) == (None, "BC7 WD6 BE5")
    assert record.line(occupied)[-1] is occupied
    assert "move 3" in record.fault(occupied)
    assert "cut short" in record.fault(cut)
    assert "cut short" in record.notes[0]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "not an SGF"),
        ("print(moves[0])", "not an SGF"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not an SGF"),
        ("(;GM[2]SZ[8];B[aa])", "another game"),
        ("(;GM[0])", "another game"),
        ("(;SZ[53])", "1 to 52"),
        ("(;SZ[0])", "1 to 52"),
        ("(;SZ[big])", "not a board size"),
        ("(;SZ[9]AB[zz])", "off the 9x9 board"),
    ],
)
def test_refusals(source, cause):
    with pytest.raises(FormatError, match=cause):
        go.parse_sgf(source)


@pytest.mark.parametrize(
    ("properties", "komi", "noted"),
    [
        ("", 0, False),
        ("KM[]", 0, False),
        ("KM[6.50]", 6.5, False),
        ("KM[-3]", -3, False),
        ("KM[50]", 50, False),
        ("KM[375.0]", 375, False),
        ("KM[375]", 7.5, True),
        ("KM[650]AP[CGoban:3]", 6.5, True),
        ("KM[350]", 7, True),
        ("KM[50]AP[GNU Go:3.8]AP[foxwq]", 0.5, True),
        ("KM[3.75]", 7.5, True),
        ("KM[6,5]", 6.5, True),
        ("KO[黒6目半]", 6.5, True),
        ("KM[nan]", 0, True),
    ],
)
def test_komi(properties, komi, noted):
    record = read(f"(;{properties})")
    assert (record.komi, record.replay().komi, bool(record.notes)) == (komi, komi, noted)
    assert read(go.to_sgf(record)).komi == komi


@pytest.mark.parametrize(
    ("text", "noted"),
    [
        ("HA[2]AB[gc][cg];W[ee]", False),
        ("HA[2];AB[gc][cg];W[ee]", False),
        ("HA[2];AB[gc];AB[cg];W[ee]", False),
        ("HA[2];B[gc];B[cg];W[ee]", False),
        ("HA[2];B[gc];W[];B[cg];W[ee]", False),
        ("AB[gc][cg];W[ee]", False),
        ("HD[2]AB[gc][cg];W[ee]", False),
        ("HA[2];W[ee]", True),
    ],
)
def test_every_form_of_handicap(text, noted):
    record = read(f"(;SZ[9]RU[Chinese]{text})")
    assert (record.handicap, bool(record.notes)) == (2, noted)
    for game in (record.replay(), read(go.to_sgf(record)).replay()):
        assert game.position.stones(go.BLACK) == {(2, 6), (6, 2)}
        assert (game.to_play, game.score().items[go.WHITE]["handicap"]) == (go.BLACK, 2)


def test_a_handicap_that_was_never_placed_is_not_counted():
    record = read("(;HA[3];B[dd];W[pp])")
    assert (record.handicap, len(record.notes)) == (0, 1)


@pytest.mark.parametrize(
    ("written", "rules"),
    [("", "japanese"), ("Korean", "japanese"), ("GOE", "chinese"), ("New Zealand", "nz")],
)
def test_rules(written, rules):
    assert read(f"(;RU[{written}])").replay().rules.name == rules


def test_set_up_in_any_node():
    assert len(read("(;SZ[5]AB[aa:bc])").replay().position.stones(go.BLACK)) == 6
    game = read("(;SZ[3]AB[bb:aa];W[cc];AE[aa][cc]AW[bb]PL[W];AB[ca]W[ac])").replay()
    assert game.position == go.Position.from_diagram(".XX/XO./O..")
    assert (moves(game), game.prisoners) == ("WC1 WA1", {1: 0, 2: 0})


@pytest.mark.parametrize(
    ("text", "to_play"),
    [("AB[aa]", 1), ("AB[aa]PL[W]", 2), ("AB[aa][bb]HA[2]", 2), ("AB[aa]AW[bb];W[cc]", 2)],
)
def test_who_plays_first(text, to_play):
    assert read(f"(;{text})").replay(0).to_play == to_play


def test_comments_labels_and_marks():
    text = "(;SZ[9];B[aa]C[<b>a\\]\\\n b\r\nc]LB[bb:A][zz:B][cc:x\\:y]TR[dd:de]CR[zz])"
    node = read(text).line()[1]
    assert (node.number, node.comment) == (1, "<b>a] b\nc")
    assert (node.labels, node.marks) == ({(1, 1): "A", (2, 2): "x:y"}, {(3, 3), (4, 3)})


def test_collections(tmp_path):
    path = tmp_path / "two.sgf"
    path.write_text("(;PB[Kuro];B[aa])\nnext:\n(;PB[Shiro]SZ[9])", encoding="utf-8")
    assert [record.black for record in go.parse_sgf(path.read_bytes())] == ["Kuro", "Shiro"]
    assert go.read_sgf(str(path)).black == "Kuro"


def test_nesting_once_a_move_needs_no_recursion():
    record = read("(;SZ[9]" + "(;B[]" * 5000 + ")" * 5001)
    assert len(read(go.to_sgf(record)).replay().moves) == 5000


def test_limits(monkeypatch):
    with pytest.raises(FormatError, match="limit of 20 MB"):
        go.parse_sgf(bytes(files.MAX_BYTES + 1))
    for text in ("(;" * 10**5, "(;" + "(" * 10**6, "(" + ";" * 10**6 + ")"):
        with pytest.raises(FormatError, match="limit of 50,000 nodes"):
            go.parse_sgf(text)
    monkeypatch.setattr(syntax, "MAX_TOKENS", 1000)
    with pytest.raises(FormatError, match="limit of 1,000 tokens"):
        go.parse_sgf("(;B[aa])" * 201)
    monkeypatch.setattr(syntax, "_mend", None)  # the refusal comes before any game is read
    with pytest.raises(FormatError, match="limit of 1,000 tokens"):
        go.parse_sgf("(;C[x]" + "(;B[aa])" * 200 + ")")


def exercise(source):
    """Use a file in every way. Only FormatError may come out, and what opens can be saved."""
    try:
        records = go.parse_sgf(source)
    except FormatError:
        return
    for record in records:
        for node in record.line():
            assert isinstance(node.comment, str) and node.labels.keys() | node.marks <= set(
                record.game_at(node).position.graph
            )
        with contextlib.suppress(FormatError):
            record.replay()
        written = go.to_sgf(record)
        assert go.to_sgf(read(written.encode())) == written


PIECES = [
    *"()();;;[[]]\\: \n-1é能\0\ud800",
    "(;",
    "aa",
    "tt",
    "[]",
    "[aa]",
    "[bb:aa]",
    "[2]",
    "[W]",
]
PIECES += ["B", "W", "b", "AB", "AE", "SZ", "HA", "KM", "KO", "PL", "C", "CA", "GM", "LB", "TR"]
SAMPLE = "(;CA[UTF-8]SZ[5]HA[2]KM[6.5]PB[能]AB[aa:bb];W[cc]C[a\\]b](;B[dd]LB[aa:A])(;AE[aa];B[]))"


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_fuzz_with_pieces_of_sgf(pieces):
    exercise("(;SZ[5]" + "".join(pieces))


@settings(max_examples=300)
@given(
    st.sampled_from(["utf-8", "shift_jis", "gbk", "utf-16", "iso2022_jp"]),
    st.lists(st.tuples(st.integers(0, 99), st.integers(0, 3), st.binary(max_size=3)), max_size=4),
)
def test_fuzz_with_damaged_bytes(encoding, edits):
    data = bytearray(SAMPLE.encode(encoding))
    for start, length, new in edits:
        data[start : start + length] = new
    exercise(bytes(data))


def test_a_file_cut_anywhere_says_so():
    for length in range(len("(;CA["), len(SAMPLE)):
        assert any("cut short" in note for note in read(SAMPLE[:length]).notes), length


@pytest.mark.parametrize("bad", ["(;GM[2]SZ[8])", "(;SZ[99])", "(;SZ[9]AB[zz])", "(;SZ[9]B[zz])"])
def test_a_bad_game_in_a_collection_spares_the_others(bad, tmp_path):
    first, last = go.parse_sgf(f"(;SZ[9];B[aa]){bad}(;SZ[9];B[bb])")
    assert (moves(first.replay()), moves(last.replay())) == ("BA9", "BB8")
    assert first.notes == last.notes and first.notes[0].startswith("Game 2 of the file was left")
    (tmp_path / "a.sgf").write_text(bad * 5 + "(;SZ[9];B[bb])")
    record = go.read_sgf(tmp_path / "a.sgf")
    assert (moves(record.replay()), record.notes[3]) == ("BB8", "In all, 5 games were left out.")


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("(;AB[aa]AW[bb];B[cc])(;AB[gg]AW[hh];W[cc])", [1, 2]),
        ("(;AB[aa]AW[bb];W[cc])(;AB[gg];C[Hm];B[cc])(;AB[gg])(;AB[gg]PL[W])", [2, 1, 1, 2]),
        ("AB[aa](;C[One];B[cc])(;C[Two];W[cc])", [1, 2]),
        (";B[aa](;AB[bb];B[cc])(;AB[bb];W[cc])(;AB[bb])", [1, 2, 2]),
    ],
)
def test_each_branch_has_its_own_side_to_play(text, sides):
    record = read(f"(;SZ[9]{text})")
    fork = next(node for node in record.line() if len(node.children) > 1)
    assert [record.game_at(branch).to_play for branch in fork.children] == sides


@pytest.mark.parametrize(
    ("stones", "handicap"),
    [("AB[aa:cc][ee]", 0), ("AB[aa:ab][ee]", 3), ("AB[aa][aa]", 0), ("AB[aa:ac];AE[ab]", 2)],
)
def test_an_unstated_handicap_is_counted_in_stones(stones, handicap):
    assert read(f"(;SZ[9]RU[Chinese]{stones};W[ff])").handicap == handicap


@pytest.mark.parametrize(
    ("written", "result"),
    [("W+R", "W+R"), ("b+resign", "B+R"), ("W+Time", "W+T"), ("B+F", "B+F"), ("B+3.5", None)],
)
def test_a_game_lost_without_a_count_is_over_at_the_end_of_its_main_line(written, result):
    record = read(f"(;SZ[9]RE[{written}];B[ee](;W[cc];C[The end])(;W[dd]))")
    game = record.replay()
    assert (game.is_over, game.result) == (result is not None, result)
    assert record.game_at(record.line()[-1]).result == read(go.to_sgf(game)).replay().result
    assert record.game_at(record.line()[-1]).result == result
    assert not record.replay(1).is_over
    assert not record.game_at(record.line()[1].children[1]).is_over
    game.resume()
    game.play(go.RESIGN)
    assert game.result == "W+R"


@pytest.mark.parametrize("komi", [2.75, 3.25, 3.75, 375, 650, -0.25])
def test_our_own_komi_is_read_as_written(komi):
    record = read(go.to_sgf(go.Game(9, komi=komi)))
    assert (record.komi, read(go.to_sgf(record)).komi, record.notes) == (komi, komi, [])
