"""Opening pattern files: unpack, decode, tell the format from the content, and read."""

import gzip
import io
import re
import zlib
from pathlib import Path

from gridlib.decoding import decode
from gridlib.errors import FormatError, did_you_mean
from gridlib.life.cells import MAX_CELLS, Cells, shift
from gridlib.life.files.formats import reader_for
from gridlib.life.files.pictures import read_picture
from gridlib.life.files.source import Source
from gridlib.life.patterns import Pattern
from gridlib.life.rules import Edges, world
from gridlib.pasting import FENCE, plain_text, unwrap
from gridlib.paths import DATA

MAX_BYTES = 25_000_000  # of a file, and again once it is unpacked
MAX_LINES = MAX_CELLS + 10_000

_NOT_PATTERNS = {
    r"PK\x03\x04": "a zip archive. Unpack it and open one of the files inside",
    r"(?i)\s*<(!doctype|html|\?xml)": "a web page. Copy the pattern's text out of it",
    r"\{\\rtf": "a rich text document. Save it as plain text",
    r"\s*\(\s*;": "a game of Go in SGF, not a Life pattern",
    r"(?i)\s*#MCell": "an MCell file. Save it as RLE with Golly",
    r"(?s).{0,1000}?[\0-\x08]": "not text, so it is not a pattern file",
}


def read(path: str | Path, encoding: str | None = None) -> Pattern:
    """Open an RLE, plaintext, Life 1.05, Life 1.06 or macrocell file, gzipped or not."""
    path = Path(path).expanduser()
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        found = parse(data, encoding)
    except FormatError as error:
        raise FormatError(f"{path.name}: {error}") from None
    found.name = found.name or Path(path.name.removesuffix(".gz")).stem
    return found


def parse(text: str | bytes, encoding: str | None = None) -> Pattern:
    """Read a pattern from pasted text, or from the bytes of a file. `encoding` saves a guess.

    >>> sorted(parse("x = 3, y = 2, rule = B3/S23 \\n 2bo$o!").cells)
    [(0, 1), (2, 0)]
    """
    if not isinstance(text, str | bytes | bytearray | memoryview):
        raise TypeError(f"parse takes text or bytes, not {text!r:.40}. For a path, use read.")
    _check_size(text, "The pattern")
    notes: list[str] = []
    if not isinstance(text, str):
        text, _, notes = decode(_unpack(bytes(text)), encoding)
    source = Source(_lines(text), notes)
    cells = reader_for(source)(source)
    rule, edges = source.read_rule(), _edges(source.rule.partition(":")[2])
    if edges:
        cells = _place(cells, edges, source)
    try:
        world((), rule, edges)
    except ValueError as error:
        raise FormatError(f"{error} In a file, a small torus is {rule}:T100,100.") from None
    about = source.name, source.author, tuple(source.comments)
    return Pattern(cells, rule, *about, edges, tuple(notes), names_rule=bool(source.rule))


def from_picture(text: str) -> Cells:
    """The live cells of a picture: "O" is live and "." is dead. `parse` reads pictures alike.

    >>> sorted(from_picture(".O. \\n O.O"))
    [(0, 1), (1, 0), (2, 1)]
    """
    if not isinstance(text, str):
        raise TypeError(f"A picture is one string, not a {type(text).__name__}. Join its rows.")
    _check_size(text, "The picture")
    return read_picture(Source(_lines(text), [])) if text.strip() else set()


def _check_size(data: str | bytes, what: str) -> None:
    if len(data) > MAX_BYTES:
        raise FormatError(f"{what} is larger than the limit of {MAX_BYTES:,} bytes.")


def _unpack(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise FormatError(f"The gzip file is damaged or cut short ({error}).") from None
    _check_size(data, "Unpacked, the pattern")
    return data


def _lines(text: str) -> list[str]:
    """The pattern's own lines, without what saving or pasting has put round them."""
    text = plain_text(text.rstrip("\0\x1a"))  # padding, and the end-of-file mark of MS-DOS
    for sign, what in _NOT_PATTERNS.items():
        if re.match(sign, text[:2000]):
            raise FormatError(f"This is {what}.")
    if text.count("\n") > MAX_LINES:
        raise FormatError(f"The pattern is longer than the limit of {MAX_LINES:,} lines.")
    # An RLE header says where the pattern starts, and the words round it are kept as comments.
    has_header = re.search(r"(?im)^[ \t]*x ?= ?[0-9]", text)
    text = FENCE.sub("", text) if has_header else unwrap(text)
    if "\n" not in text.strip():  # pasted into a box of one line
        text = re.sub(r" (?=#[NOC] |x ?= ?[0-9])", "\n", text, count=1000)
        if not re.search(r"[=!$]|#[A-Za-z]", text):
            text = text.replace("/", "\n")
    return text.split("\n")


def _edges(grid: str) -> Edges | None:
    """The edges that follow a rule in Golly's notation: T30,20 is a torus and P30,20 a box."""
    grid = "".join(grid.upper().split())
    if re.fullmatch(r"([PT]0(,0)?)?", grid):
        return None
    if found := re.fullmatch(r"([PT])([1-9][0-9]{0,17})(?:,([1-9][0-9]{0,17}))?", grid):
        return Edges(int(found[2]), int(found[3] or found[2]), wrap=found[1] == "T")
    exotic = {"K": "a Klein bottle", "C": "a cross-surface", "S": "a sphere"}
    exotic |= {"T": "a shifted or endless torus", "P": "an endless strip"}
    raise FormatError(
        f"The grid :{grid[:40]} is {exotic.get(grid[0], 'not known')}. Only the plane, a box"
        " (such as :P30,20) and a torus (:T30,20) can be run."
    )


def _place(cells: Cells, edges: Edges, source: Source) -> Cells:
    """Golly puts (0, 0) in the middle of a finite world, and centres RLE that has no position."""
    dx, dy = edges.width // 2, edges.height // 2
    if source.size:
        width, height = source.size
        fits = 0 < width <= edges.width and 0 < height <= edges.height
        dx, dy = (dx - width // 2, dy - height // 2) if fits else (0, 0)
    cells = shift(cells, dx, dy)
    if not all(0 <= x < edges.width and 0 <= y < edges.height for x, y in cells):
        raise FormatError(f"The pattern has cells outside its {edges}.")
    return cells


def pattern_names() -> list[str]:
    """The names that `pattern` knows."""
    return sorted(path.stem for path in (DATA / "patterns").glob("*.rle"))


def pattern(name: str) -> Pattern:
    """One of the patterns that come with the course.

    >>> pattern("acorn").author
    'Charles Corderman, 1971'
    """
    key, names = "-".join(str(name).lower().replace("_", " ").split()), pattern_names()
    if key in names:
        return read(DATA / "patterns" / f"{key}.rle", "utf-8")
    for known in map(pattern, names):
        if known.name.lower() == str(name).lower():
            return known
    advice = did_you_mean(key, names, "pattern_names() lists them all.")
    raise ValueError(f"There is no pattern called {name!r}. {advice}")
