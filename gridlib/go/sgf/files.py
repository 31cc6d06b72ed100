"""Read and write game records."""

import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from gridlib.decoding import Decoded
from gridlib.errors import FormatError, did_you_mean
from gridlib.go.board import Shape
from gridlib.go.game import Game
from gridlib.go.sgf import syntax
from gridlib.go.sgf.decoding import decode_record
from gridlib.go.sgf.node import Node
from gridlib.go.sgf.properties import sgf_shape, spell_rules
from gridlib.go.sgf.record import Record
from gridlib.go.sgf.replay import APPLICATION, game_to_nodes
from gridlib.paths import DATA

MAX_BYTES = 20_000_000


def read_sgf(path: str | PathLike[str], encoding: str | None = None) -> Record:
    """The first game of Go in an SGF file. `encoding` overrules the file's CA, and any guess."""
    with Path(path).expanduser().open("rb") as file:
        return _records(file.read(MAX_BYTES + 1), encoding, only_first=True)[0]


def parse_sgf(source: str | bytes, encoding: str | None = None) -> list[Record]:
    """Every game of Go in some SGF text, or in the bytes of a file. A note names any left out.

    >>> [record] = parse_sgf("(;SZ[9]PB[greedy];B[ee];W[cc])")
    >>> record.black, record.replay().moves[-1]
    ('greedy', Move(color=2, point=(2, 2)))
    """
    if not isinstance(source, str | bytes | bytearray | memoryview):
        raise TypeError(f"parse_sgf takes text or bytes, not {source!r}. For a path, use read_sgf.")
    return _records(source, encoding, only_first=False)


def _records(source: str | bytes, encoding: str | None, only_first: bool) -> list[Record]:
    if len(source) > MAX_BYTES:
        raise FormatError(f"The file is past the limit of {MAX_BYTES // 10**6} MB for a record.")
    if isinstance(source, str):
        decoded = Decoded(source.encode(errors="replace").decode(), "utf-8", [])
    else:
        decoded = decode_record(bytes(source), encoding)
    records: list[Record] = []
    faults: list[tuple[int, str]] = []
    for number, (nodes, repairs, is_cut) in enumerate(_games(decoded), start=1):
        try:
            shape = _shape(nodes[0].onward())
            for node in nodes:
                node.shape = shape
            records.append(Record(nodes[0], decoded.notes + repairs, nodes[-1] if is_cut else None))
        except FormatError as fault:
            faults.append((number, str(fault)))
        if only_first and records:
            break
    if not records:
        raise FormatError(faults[0][1])
    left_out = [f"Game {number} of the file was left out: {fault}" for number, fault in faults[:3]]
    if len(faults) > 3:
        left_out.append(f"In all, {len(faults):,} games were left out.")
    for record in records:
        record.notes += left_out
        record.encoding = decoded.encoding if decoded.notes else None
    return records


def _games(decoded: Decoded) -> Iterator[tuple[list[Node], list[str], bool]]:
    """What `syntax.parse` finds. If it refuses the text, a doubtful encoding may be the cause."""
    try:
        yield from syntax.parse(decoded.text)
    except FormatError as error:
        raise FormatError(" ".join([str(error), *decoded.notes])) from None


def _shape(line: list[Node]) -> Shape:
    game = line[0].text("GM").strip()
    if game and game.lstrip("0").lower() not in ("1", "go"):
        raise FormatError(f"This is a record of another game, GM[{game[:20]}]. Go is GM[1].")
    sizes = next((node.properties["SZ"] for node in line if "SZ" in node.properties), [""])
    size = sizes[0].strip() or "19"
    if match := re.fullmatch(r"([0-9]{1,4})(?:\s*[:xX]\s*([0-9]{1,4}))?", size):
        cols, rows = int(match[1]), int(match[2] or match[1])
        if 1 <= rows <= 52 and 1 <= cols <= 52:
            return rows, cols
    raise FormatError(f"SZ[{size[:20]}] is not a board size. SGF's limit is 1 to 52 lines.")


def to_sgf(game: Game | Record, **details: str) -> str:
    """A game or a record as SGF text, to be saved as UTF-8. `details` go into its first node.

    >>> game = Game(size=9)
    >>> _ = game.play("E5")
    >>> print(to_sgf(game, PB="greedy"))
    (;FF[4]GM[1]CA[UTF-8]SZ[9]AP[gridlib:1]RU[Chinese]KM[7.5]PB[greedy]
    ;B[ee])
    <BLANKLINE>
    """
    if not isinstance(game, Game | Record):
        raise TypeError("to_sgf takes a Game or a Record. Try Game.from_position(position).")
    if isinstance(game, Record):
        return write_sgf(game.root, details)
    if game.position.shape != sgf_shape(game.position.board):
        raise ValueError("SGF can only hold a rectangular board of up to 52 lines.")
    root = game_to_nodes(game)
    about = {"AP": [APPLICATION], "RU": [spell_rules(game.rules.name)], "KM": [str(game.komi)]}
    if game.handicap or any(game.positions[0].colors):
        about["HA"] = [str(game.handicap)]
    if game.resigned:  # after two passes, the result depends on which stones are dead
        about["RE"] = [str(game.result)]
    root.properties = about | root.properties
    return write_sgf(root, details)


def write_sgf(root: Node, details: dict[str, str]) -> str:
    """A tree of nodes as SGF text, with `details` in its first node. The tree is not changed."""
    rows, cols = root.shape
    size = f"{cols}" if rows == cols else f"{cols}:{rows}"
    fixed = {"FF": ["4"], "GM": ["1"], "CA": ["UTF-8"], "SZ": [size]}
    header = Node(fixed | root.properties | fixed, None, root.shape)  # first, and not overridden
    for name, text in details.items():
        header.set_text(name, str(text))
    return syntax.write(root, str(header))


def famous_games() -> list[str]:
    """The names that `famous_game` knows."""
    return sorted(path.stem for path in (DATA / "games").glob("*.sgf"))


def famous_game(name: str) -> Record:
    """One of the records that come with the course."""
    names = famous_games()
    if name not in names:
        advice = did_you_mean(name, names, f"Choose from {', '.join(names)}.")
        raise ValueError(f"There is no game {name!r}. {advice}")
    return read_sgf(DATA / "games" / f"{name}.sgf", "utf-8")
