"""Reading a text diagram of a Go board, as people type it or copy it from elsewhere.

The frame comes off first: captions, coordinates and borders. What it says about the board's size
is held against the rows inside it, so that a diagram which has lost a part is refused.
"""

import re
from string import ascii_uppercase

from gridlib.errors import FormatError
from gridlib.go.board import COLUMNS, MAX_POINTS
from gridlib.pasting import is_caption, plain_marks, plain_text, unwrap

EMPTY_MARKS = ".+,_·・∙⋅十➕🟫🟨🟧┌┬┐├┼┤└┴┘┏┯┓┠╋┨┗┷┛"
STONE_MARKS = [("Xx", "Oo"), ("Bb", "Ww"), ("●", "○◯"), ("⚫", "⚪"), ("#", "Oo"), ("@", "Oo")]
BORDER = re.compile(r"[+|┌└╔╚]?[ ]*(?:[-─═=][ ]*){2,}[+|┐┘╗╝]?")
SIDES = "|│║"
ADVICE = "Use . for an empty point, X for Black and the letter O for White."
SEVERAL = "The text seems to hold more than one diagram. Paste one at a time, with no gap in it."


def read_diagram(text: str) -> list[list[int]]:
    """The rows of a diagram, as 0 (empty), 1 (Black) and 2 (White).

    >>> read_diagram("  A B C \\n 2 X + . \\n 1 . .(O)")
    [[1, 0, 0], [0, 0, 2]]
    """
    if not isinstance(text, str):
        raise TypeError(f"A diagram is one string, not a {type(text).__name__}. Join its rows.")
    if len(text) > 8 * MAX_POINTS:
        raise FormatError(f"The diagram is past the limit of {MAX_POINTS:,} points.")
    lines = [plain_marks(line).rstrip() for line in unwrap(plain_text(text)).split("\n")]
    if any(line.lstrip().startswith("$$") for line in lines):
        rows = _senseis_rows([line.strip()[2:] for line in lines if line.lstrip()[:2] == "$$"])
    else:
        rows = _plain_rows(lines)
    if not rows or not rows[0]:
        raise FormatError("The diagram is empty. It needs rows of . X and O.")
    colors = _colors("".join(rows))
    for number, row in enumerate(rows, start=1):
        if strange := row.lstrip("".join(colors)):
            raise FormatError(f"Row {number} of the diagram has {strange[0]!r}. {ADVICE}")
        if len(row) != len(rows[0]):
            raise FormatError(
                f"Row {number} of the diagram has {len(row)} points, but row 1 has {len(rows[0])}."
            )
    return [[colors[mark] for mark in row] for row in rows]


def _colors(marks: str) -> dict[str, int]:
    """What each mark means. A diagram keeps to one pair of marks for its stones."""
    if not marks.strip("012"):
        return {"0": 0, "1": 1, "2": 2}
    black, white = max(STONE_MARKS, key=lambda pair: sum(map(marks.count, "".join(pair))))
    return dict.fromkeys(EMPTY_MARKS, 0) | dict.fromkeys(black, 1) | dict.fromkeys(white, 2)


def _plain_rows(lines: list[str]) -> list[str]:
    """One mark for each point of a diagram, from any source but Sensei's Library."""
    indents = {len(line) - len(line.lstrip()) for line in lines if line}
    if len(indents) > 1 and re.fullmatch(r"[XOxo\s]+", "".join(lines)):
        raise FormatError(f"The diagram's spaces could be empty points, or only gaps. {ADVICE}")
    lines = [part for line in lines for part in ([line] if is_caption(line) else line.split("/"))]
    lines = [re.sub(r"^=\d*( |$)", "", line).strip() for line in lines]  # GTP replies start with =
    lines, columns = _without_column_names(lines)
    lines = _one_block([line for line in lines if not line or line.strip(SIDES + " ")])
    if (
        len(lines) == 1
        and re.fullmatch(r"[^\s\d]{2,}( [^\s\d]{2,})+", lines[0])
        and "." in lines[0]
    ):
        raise FormatError("This could be one row or several. Put each row on a line of its own.")
    if all(re.fullmatch(r"[012\s,;]+", line) for line in lines):
        return [re.sub(r"[\s,;]", "", line) for line in lines]
    text = "".join(lines)
    if set(text).isdisjoint(EMPTY_MARKS.replace(",", "") + SIDES):
        lines = [line.replace("-", ".") for line in lines]
    rows = _without_border(_without_row_numbers(lines))
    # Brackets mark the last move, and the board's lines may be drawn between its points.
    between = r"[\s─━]|[(\[](?![0-9])|(?<![0-9])[)\]]" + ("" if "." in text else "|-")
    rows = _without_commas([re.sub(between, "", row) for row in rows])
    if rows and columns and len(rows[0]) != columns:
        raise FormatError(f"The diagram names {columns} columns, but row 1 has {len(rows[0])}.")
    return rows


def _without_column_names(lines: list[str]) -> tuple[list[str], int]:
    """Take off A B C or 0 1 2, above and below. Also gives how many they name, or 0."""
    is_array = not re.search(r"[^012\s,;]", "".join(line for line in lines if not is_caption(line)))
    headings = {i: n for i, line in enumerate(lines) if not is_array and (n := _columns(line))}
    if not headings:
        return lines, 0
    first, last = min(headings), max(headings)
    numbered = [i for i, line in enumerate(lines) if _is_numbered_row(line) and i not in headings]
    if len(headings) > 2 or (first < last and any(not first < i < last for i in numbered)):
        raise FormatError(SEVERAL)
    if first < last:
        return lines[first + 1 : last], headings[first]
    if not numbered:
        return lines[:first] + lines[first + 1 :], headings[first]
    if numbered[-1] < first and len(numbered) < headings[first]:
        raise FormatError("The diagram seems to have lost its top rows. Copy all of it.")
    above = [line for line in lines[: numbered[0]] if BORDER.fullmatch(line)]
    below = [line for line in lines[numbered[-1] :] if BORDER.fullmatch(line)]
    inside = lines[numbered[0] : numbered[-1] + 1]
    if any(re.match(r"[.+XO] ?[.+XO]", line) for line in lines):
        inside = lines[:first] + lines[first + 1 :]  # a row without a number is not a caption
    return above[-1:] + inside + below[:1], headings[first]


def _columns(line: str) -> int:
    """How many columns a line names, or 0. GNU Go writes its last move further along the line."""
    names = re.split(r"\s{4}", line.upper())[0].split()
    letters = "".join(names)
    if len(letters) > 1 and (COLUMNS.startswith(letters) or ascii_uppercase.startswith(letters)):
        return len(letters)
    counts = ([str(n + start) for n in range(len(names))] for start in (0, 1))
    return len(names) if len(names) > 1 and names in counts else 0


def _is_numbered_row(line: str) -> bool:
    return bool(re.match(r"\d{1,3}(?!\d)\s*[^\d\s]", line)) and not is_caption(line)


def _one_block(lines: list[str]) -> list[str]:
    """The lines of the diagram, without the captions round it or any empty lines."""
    drawn = [i for i, line in enumerate(lines) if line and not is_caption(line)]
    drawn = drawn or [i for i, line in enumerate(lines) if line]
    gaps = {after - before for before, after in zip(drawn, drawn[1:])}
    if len(gaps) > 1 and not any(map(is_caption, lines[drawn[0] : drawn[-1]])):
        raise FormatError(SEVERAL)
    return [line for line in lines[drawn[0] : drawn[-1] + 1] if line] if drawn else []


def _without_row_numbers(lines: list[str]) -> list[str]:
    """Take the numbers off both ends of the rows, and check that none is missing."""
    if not all(re.match(r"\d", line) or BORDER.fullmatch(line) for line in lines):
        return lines
    numbers, rows = [], []
    for line in lines:
        if found := re.fullmatch(r"(\d{1,3})(.*)", line):
            numbers.append(int(found[1]))
            line = re.split(rf"(?<![XO\d]){found[1]}(?:$|\s\s)", found[2])[0]
            line = re.sub(r"(?<=[XO])\d+", "", line).strip()  # KataGo numbers the last moves
        rows.append(line)
    if not any(re.search(r"[^\d\s,;-]", row) for row in rows):
        return lines  # an array, with no row numbers
    order = sorted(numbers)
    is_whole = order in (list(range(len(order))), list(range(1, len(order) + 1)))
    if not is_whole or numbers not in (order, order[::-1]):
        raise FormatError(
            f"The diagram's rows are numbered from {numbers[0]} to {numbers[-1]}, and there are "
            f"{len(numbers)}. Copy one whole board, with no row left out."
        )
    return rows


def _without_border(lines: list[str]) -> list[str]:
    """Take off a border. One that is open on a side means that the board goes on there."""
    rows = [line for line in lines if not BORDER.fullmatch(line)]
    if not rows:
        return []
    top, bottom = (bool(BORDER.fullmatch(line)) for line in (lines[0], lines[-1]))
    left, right = rows[0].startswith(tuple(SIDES)), rows[0].endswith(tuple(SIDES))
    if any(BORDER.fullmatch(line) for line in lines[lines.index(rows[0]) :][: len(rows)]):
        raise FormatError(SEVERAL)
    if top != bottom or left != right:
        raise FormatError(
            "The diagram's border is open, so it shows only part of a board. Draw the rest, "
            "or delete the border to use this part as a small board."
        )
    return [row.strip(SIDES) for row in rows]


def _without_commas(rows: list[str]) -> list[str]:
    """Commas may come between the points or after the rows. A few elsewhere are star points."""
    if all(re.fullmatch(r"[^,;]([,;][^,;])+[,;]?", row) for row in rows):
        return [row[::2] for row in rows]
    if len(rows) > 1 and all(row.endswith(",") for row in rows[:-1]):
        rows = [row.removesuffix(",") for row in rows]
    if 3 * sum(row.count(",") for row in rows) > sum(map(len, rows)):
        raise FormatError(f"The commas could be star points, or only come between points. {ADVICE}")
    return rows


def _senseis_rows(lines: list[str]) -> list[str]:
    """Rows of . X O from the lines of a Sensei's Library diagram, each without its $$.

    Marked and numbered stones are stones, as drawn. Other marks and letters are empty points.
    """
    options = re.match(r"([BW]?)c?\d*(?:m\d+)?(?=\s|$)", lines[0])
    words = lines[0].split()
    is_title = is_caption(lines[0]) or not re.search(r"[-.|]|^( [XO])+$", lines[0])
    is_title = is_title or (len(words) > 1 and any(re.search("[a-z]{2}", word) for word in words))
    if is_title or (options and options[0]):
        lines = lines[1:]
    if any(re.match(r"[BW]c?\d*(m\d+)?( \w\w|$)", line) for line in lines):
        raise FormatError(SEVERAL)
    lines = [line.strip() for line in lines if line.strip()[:1] not in "[{"]  # links and arrows
    rows = ["".join(row.split()) for row in _without_border(lines)]
    marks = "".join(rows)
    if set(marks) & set("xo") and not set(marks) & set("XO"):
        raise FormatError(f"After $$, a small x or o could be a stone or a label. {ADVICE}")
    odd, even = "OX" if options and options[1] == "W" else "XO"
    meanings = {"X": "XB#YZ", "O": "OW@QP", ".": "CSTM" + ascii_uppercase.lower()}
    meanings[odd] += "13579"
    meanings[even] += "24680"
    table = {ord(mark): plain for plain, some in meanings.items() for mark in some}
    if "_" in marks:
        raise FormatError(f"After $$, a _ is a gap in the board, and not a point. {ADVICE}")
    return [row.translate(table) for row in rows]
