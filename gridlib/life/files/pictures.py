"""Reading pictures: plaintext and Life 1.05 files, and rows of cells as people paste them."""

import re
from textwrap import dedent

from gridlib.errors import FormatError
from gridlib.life.cells import Cells, check_population
from gridlib.life.files.source import PAIR, Source
from gridlib.pasting import is_caption, plain_marks

LETTERS = "Oo*Xx"  # live cells, which one picture may mix
LIVE = LETTERS + "#@1█▓■▪◼●•🟥🟧🟨🟩🟦🟪🟫🔴🟢🔵⬛⚫"
DEAD = ".·_-0░□▫◻○⬜⚪"
BLOCK = re.compile(r"(?i)\s*#P(?![a-z]|-[a-z])")  # Life 1.05 places each block with #P x y
ADVICE = "Draw with O for a live cell and . for a dead one."

Rows = dict[int, str]  # by line number


def read_picture(source: Source) -> Cells:
    """The live cells in rows of marks. The first row's first mark is (0, 0), unless #P moves it."""
    has_blocks = any(
        BLOCK.match(line) or re.match(r"(?i)\s*#Life\s*1", line) for line in source.lines
    )
    source.size = None if has_blocks else (0, 0)
    rows = _take_rows(source, has_blocks)
    live, dead = _live_and_dead(source, rows)
    check_population(sum(row.count(mark) for row in rows.values() for mark in live))
    if not has_blocks and not source.lines[0].startswith("!"):
        _check_line_breaks(rows)
    if dead:
        rows = {number: "".join(row.split()) for number, row in rows.items()}
    else:
        rows = _spaces_as_cells(source, rows)
    live_mark = re.compile(f"[{re.escape(live or 'O')}]")
    cells: Cells = set()
    left, y, started = 0, 0, False
    for number, line in enumerate(source.lines, 1):
        if number in rows:
            cells.update((left + found.start(), y) for found in live_mark.finditer(rows[number]))
            y += 1
        elif BLOCK.match(line):
            if not (corner := PAIR.fullmatch(line.strip()[2:].strip() or "0 0")):
                source.fail(number, "#P should be followed by two whole numbers")
            left, y = int(corner[1]), int(corner[2])
        elif started and not has_blocks and not line.strip():
            y += 1  # an empty row is a dead row, except in Life 1.05
        started = started or number in rows or line.lstrip().startswith("!")
    return cells


def _take_rows(source: Source, has_blocks: bool) -> Rows:
    """Hand the comments and captions to `source`, and return the other lines that hold anything."""
    lines = {number: line for number, line in enumerate(source.lines, 1) if line.strip()}
    rows = {number: line for number, line in lines.items() if line.lstrip()[0] not in "#!"}
    drawn = {number: row for number, row in rows.items() if not is_caption(row)}
    if not has_blocks:
        drawn |= _rows_of_hashes(source, lines, drawn)
    if drawn:
        first, last = min(drawn), max(drawn)
        rows = {n: row for n, row in sorted((rows | drawn).items()) if first <= n <= last}
    if not rows:
        raise FormatError("There is no pattern here: the text is empty, or is all comments.")
    for number, line in lines.items():
        if number not in rows:
            text = line.strip()
            source.comment(text if text[0] in "#!" else f"#C {text}")
    rows = {number: plain_marks(row) for number, row in rows.items()}
    if all(re.fullmatch(r"\s*\S( ?[,;] ?\S)+[,;]?\s*", row) for row in rows.values()):
        rows = {number: re.sub("[,;]", " ", row) for number, row in rows.items()}
    return rows


def _rows_of_hashes(source: Source, lines: Rows, others: Rows) -> Rows:
    """The lines that start with # because that is their first cell, and are not comments."""
    hashes = {number: line for number, line in lines.items() if line.lstrip()[0] == "#"}
    rows = {
        number: line
        for number, line in hashes.items()
        if not re.search(r"^\s*#[A-Za-z](\s|$)|(?![OoXx]{2})[^\W\d_]{2}", line)
    }
    has_comments = len(rows) < len(hashes)
    if rows and any(mark in row for row in others.values() for mark in LETTERS):
        return {} if has_comments else {n: row for n, row in rows.items() if row.strip() != "#"}
    widths = {len(row.strip()) for row in (rows | others).values()}
    if rows and has_comments and (len(widths) > 1 or widths == {1}):
        source.fail(min(rows), "this could be a comment, or a row of live cells", advice=ADVICE)
    return rows


def _live_and_dead(source: Source, rows: Rows) -> tuple[str, str]:
    """The marks that this picture uses for live cells, and its one mark for dead ones, if any."""
    text = "".join(rows.values())
    live = "".join(mark for mark in LIVE if mark in text)
    dead = next((mark for mark in DEAD if mark in text), "")
    if dead in ("⬜", "⚪") and live in ("⬛", "⚫"):
        dead = _background(rows)
        live = "".join(set("⬛⚫⬜⚪") & set(text) - {dead})
    elif not dead and len(live) == 2 and live[1] in "⬛⚫":
        live, dead = live[0], live[1]  # a colour on black
    elif not dead and set(live) & set("Xx") and set(live) & set("Oo"):
        raise FormatError(f"The picture has X and O, and either could be the dead cells. {ADVICE}")
    live = "".join(mark for mark in live if mark in LETTERS) or live[:1]
    if dead == "0" and live not in ("", "1"):
        dead = ""  # among letters, a zero may be a mistyped O
    strange = re.compile(rf"[^\s{re.escape(live + dead)}]")
    for number, row in rows.items():
        if found := strange.search(row):
            cause = f"{found[0]!r} is neither {live[:1] or 'O'} (live) nor {dead or '.'} (dead)"
            source.fail(number, cause, found.start())
    if live == "█" and all(row[::2] == row[1::2] for row in map(str.rstrip, rows.values())):
        raise FormatError(f"Each ██ could be one cell or two. {ADVICE}")
    return live, dead


def _background(rows: Rows) -> str:
    """Black emoji are live on a light page and dead on a dark one. Only a margin tells which."""
    grid = ["".join(row.split()) for row in rows.values()]
    rim = set(grid[0] + grid[-1] + "".join(row[0] + row[-1] for row in grid))
    if len(rim) > 1 or max(len(grid), len(grid[0])) < 4:
        raise FormatError(
            "Either the black or the white cells could be the live ones. "
            f"Put a margin of dead cells all round the picture, or use other marks. {ADVICE}"
        )
    return rim.pop()


def _check_line_breaks(rows: Rows) -> None:
    """Refuse a picture whose line breaks seem to have been lost or doubled on the way."""
    numbers, words = list(rows), next(iter(rows.values())).split()
    if len(rows) == 1 and len(words) > 1 and min(map(len, words)) > 1 and "." in "".join(words):
        raise FormatError("This could be one row or several. Put each row on a line of its own.")
    is_spaced = len(rows) > 2 and all(b - a == 2 for a, b in zip(numbers, numbers[1:]))
    if is_spaced and len({len(row.strip()) for row in rows.values()}) == 1:
        raise FormatError(
            "Every other line is empty, and could be a dead row or only spacing. "
            "Delete those lines, or fill them with dots."
        )


def _spaces_as_cells(source: Source, rows: Rows) -> Rows:
    """The rows of a picture that has no mark for a dead cell, with one character for each cell."""
    lines = dedent("\n".join(row.rstrip() for row in rows.values())).split("\n")
    if any("\t" in line for line in lines):  # from a spreadsheet
        lines = ["".join(cell.strip() or " " for cell in line.split("\t")) for line in lines]
    elif any(" " in line.strip() for line in lines) and not any(
        line[1::2].strip() for line in lines
    ):
        raise FormatError(f"The spaces could be dead cells, or only gaps between cells. {ADVICE}")
    elif min(rows) == 1 and len(lines) > 1 and all(line.startswith("  ") for line in lines[1:]):
        raise FormatError(f"The first row may have lost the spaces in front of it. {ADVICE}")
    if any(" " in line for line in lines):
        source.notes.append("The picture has no dots, so its spaces were read as dead cells.")
    return dict(zip(rows, lines))
