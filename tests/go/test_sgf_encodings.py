import pytest

from gridlib import go

NAMES = [
    ("utf-8", "柯洁", "이세돌"),
    ("gb2312", "柯洁", "白棋应该在这里补一手"),
    ("gbk", "芈昱廷", "黑棋先手，白棋应该在这里补一手"),
    ("big5", "周俊勳", "許皓鋐"),
    ("shift_jis", "井山 裕太", "能"),
    ("shift_jis", "ヒカル", "アキラ"),
    ("euc_jp", "井山裕太", "藤沢里菜"),
    ("iso2022_jp", "井山裕太", "山下敬吾"),
    ("euc_kr", "이세돌", "박정환"),
    ("latin-1", "José", "Jürgen Müller"),
    ("cp1252", "O’Neil", "Åsa"),
    ("cp1251", "Иван", "Светлана"),
    *((wide, "柯洁", "Åsa") for wide in ["utf-8-sig", "utf-16", "utf-32"]),
    *((wide, "Kuro", "Shiro") for wide in ["utf-16-le", "utf-16-be", "utf-32-be"]),
]


def read(data, encoding=None):
    [record] = go.parse_sgf(data, encoding)
    return record


@pytest.mark.parametrize(("encoding", "black", "white"), NAMES)
@pytest.mark.parametrize("declared", ["CA[{}]", "", "CA[hex]"])
def test_names_are_readable_in_a_declared_or_a_guessed_encoding(encoding, black, white, declared):
    text = f"(;PB[{black}]{declared.format(encoding)}PW[{white}]{';B[];W[]' * 100})"
    record = read(text.encode(encoding))
    assert (record.black, record.white, len(record.replay().moves)) == (black, white, 200)
    is_legacy = not encoding.startswith("utf")
    assert (bool(record.notes), record.encoding is not None) == (is_legacy, is_legacy)


@pytest.mark.parametrize("declared", ["", "ISO-8859-1", "UTF-8", "Big5", "GBK", "Shift_JIS"])
@pytest.mark.parametrize(
    ("encoding", "name"), [("latin-1", "2ª"), ("shift_jis", "能"), ("utf-8", "古"), ("big5", "許")]
)
def test_a_wrong_encoding_loses_no_move_and_the_remedy_works(declared, encoding, name):
    data = f"(;CA[{declared}]SZ[9]RO[{name}];B[aa];W[bb]C[{name}])".encode(encoding)
    record = read(data)
    assert len(record.replay().moves) == 2
    if record.info("RO") != name:
        assert record.encoding in record.notes[0] and "encoding=" in record.notes[0]
    again = read(data, encoding)
    assert (again.info("RO"), again.notes, again.encoding) == (name, [], None)


def test_the_declaration_is_obeyed_unless_an_editor_has_put_a_mark_before_it():
    record = read("(;CA[ISO-8859-1]SZ[9]RO[2ª];B[aa];W[bb])".encode("latin-1"))
    assert (record.info("RO"), record.encoding) == ("2ª", "cp1252")
    assert read("(;CA[ISO-8859-1]PB[é])".encode()).black == "Ã©"
    assert read("(;CA[ISO-8859-1]PB[é])".encode("utf-8-sig")).black == "é"
    assert read(b"(;CA[Shift_JIS]PB[Kuro])").notes == []


def test_read_sgf_takes_an_encoding(tmp_path):
    (tmp_path / "a.sgf").write_bytes("(;PB[辜梓豪])".encode("gbk"))
    assert go.read_sgf(tmp_path / "a.sgf", encoding="gbk").black == "辜梓豪"
    for wrong in ("klingon", "hex"):
        with pytest.raises(ValueError, match=f"'{wrong}' is not a text encoding"):
            go.read_sgf(tmp_path / "a.sgf", encoding=wrong)


@pytest.mark.parametrize(("encoding", "name"), [("ISO-8859-7", "Νίκος"), ("GB2312", "时越")])
def test_a_declaration_settles_what_could_not_be_guessed(encoding, name):
    assert go.parse_sgf(f"(;CA[{encoding}]PB[{name}])".encode(encoding))[0].black == name


def test_a_long_comment_in_another_alphabet_is_guessed():
    comment = "Ο μαύρος παίζει πρώτος και προσπαθεί να αιχμαλωτίσει τις λευκές πέτρες. " * 4
    assert go.parse_sgf(f"(;C[{comment}])".encode("cp1253"))[0].root.comment == comment


def test_a_short_record_in_utf_16_with_no_mark_is_read_in_the_right_order():
    assert read("(;GM[1]SZ[19]PB[Zoe];B[aa];W[bb])".encode("utf-16-le")).black == "Zoe"


def test_a_name_cut_in_the_middle_of_a_character():
    [record] = go.parse_sgf(
        b"(;CA[UTF-8]PB[" + "东方明珠".encode()[:-1] + "]PW[古力];B[aa])".encode()
    )
    assert (record.black, record.white) == ("东方明\ufffd", "古力")
    assert "damaged" in record.notes[0]


def test_a_backslash_escaped_inside_a_character():
    data = "(;CA[Shift_JIS]PB[能];B[aa])".encode("shift_jis").replace(b"\\", b"\\\\")
    [record] = go.parse_sgf(data)
    assert (record.black, len(record.replay().moves)) == ("能", 1)
