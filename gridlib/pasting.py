"""What comes with a picture that is copied from a chat, a wiki or Python, and how to take it off.

The readers of both games start here.
"""

import re
import unicodedata

from gridlib.errors import FormatError

INVISIBLE = "\ufeff\u200b\u200e\u2060\xad\ufe0e\ufe0f"
# The word after ``` names a language, unless it could be a row of the picture.
FENCE = re.compile(
    r"(?im)(?:```|^[ \t]*~~~)(?:(?![bowx]+$)[a-z]+[ \t]*$)?|\[/?(?:code|go)\]|</?pre>"
)
# Python's text, up to the first bracket or quotation mark of a value: grid = np.array(
BEFORE_VALUE = re.compile(
    r"""\s*(?:Out ?\[\d+\]:\s*)?(?:[\w.]+\s*=\s*)?(?:[\w.]+\(\s*)*+r?(?=[\[({"'])"""
)
PYTHON_TOKEN = re.compile(
    r"""(?P<ignored> [\s,;]+ | \#.* | dtype\s*=\s*[\w.'"<|]+ )
      | (?P<open> [\[({] ) | (?P<close> [\])}] )
      | (?P<quote> \"{3} | '{3} | ["'] ) (?P<string> (?s:.*?) ) (?P=quote)
      | (?P<number> -?[0-9]+ | True | False | true | false ) (?: \.0* )? (?![\w.])
      | (?P<other> .+ )""",
    re.VERBOSE,
)
CURLY_QUOTES = str.maketrans("“”‘’", "\"\"''")


def plain_text(text: str) -> str:
    """The text without invisible characters or the > of a quoted reply, and with \\n line ends."""
    for character in INVISIBLE:
        text = text.replace(character, "")
    for line_end in ("\r\r\n", "\r\n", "\r", "\u2028"):
        text = text.replace(line_end, "\n")
    return re.sub(r"(?m)^[ \t]*(?:> ?)+", "", text) if ">" in text else text


def unwrap(text: str) -> str:
    """The picture itself, out of a code fence and out of Python's quotes and brackets.

    >>> print(unwrap("Try this: ```grid = np.array([[0, 1, 0], [1, 1, 1]])```"))
    010
    111
    """
    parts = FENCE.split(text)
    if len(parts) > 4:
        raise FormatError("The text has several blocks of code. Paste one picture at a time.")
    if len(parts) == 3 and not re.search(r"(?m)^[#!].*\Z", parts[0]):  # not within a comment
        text = "\n" * parts[0].count("\n") + parts[1]  # the lines keep their numbers
    else:
        text = "".join(parts)
    if "`" in text:
        text = re.sub(r"(?m)^(?![#!]).*", lambda line: line[0].replace("`", ""), text)
    start = 0
    for line in text.split("\n", 20)[:20]:
        rest = text[start:].translate(CURLY_QUOTES) if re.search("[“‘]", line) else text[start:]
        if line.strip() and (found := BEFORE_VALUE.match(rest)):
            return _python_rows(rest[found.end() :], found[0].count("(")) or text
        if line.strip() and not is_caption(line):
            break
        start += len(line) + 1
    return text


def is_caption(line: str) -> bool:
    """Whether a line is words about a picture, with no row of the picture among them.

    >>> [is_caption(line) for line in ["Black to play.", "boat:", "Glider: .O.", "OOP"]]
    [True, True, False, False]
    """
    letters = set(filter(str.isalpha, line[:200].lower())) - set("bowx")
    has_words = len(letters) >= 3 or (bool(letters) and line.rstrip().endswith(":"))
    row = r"(?<![^\s:])[.XOxo*#01](?: ?[.XOxo*#01])+(?!\S)|\$|[■-◿⚪⚫⬛⬜█]{2}"
    return has_words and not re.search(row, line[:200])


def plain_marks(row: str) -> str:
    """Undo what typing did to a row: … for three dots, wide letters, and Markdown's \\*."""
    return re.sub(r"\\(?=[*$#_.+|-])", "", unicodedata.normalize("NFKC", row))


def _python_rows(code: str, open_calls: int) -> str | None:
    """A line for each row of a 2-D list or array, or for each string. None for any other text."""
    outline, strings = "", []  # an outline such as [[nn][nn]] has a letter for each value
    lists: list[tuple[str, list[str]]] = [("", [])]  # each opening bracket, and the values after it
    for token in PYTHON_TOKEN.finditer(code):
        if token["open"]:
            outline += "["
            lists.append((token["open"], []))
        elif token["close"]:
            outline += "]"
        elif token["quote"]:
            outline += "s"
            strings.append(token["string"].replace("\\\n", "").replace("\\n", "\n"))
            lists[-1][1].append(strings[-1].strip() or ".")
        elif token["number"]:
            outline += "n"
            lists[-1][1].append({"t": "1", "f": "0"}.get(token[0][0].lower(), token["number"]))
        elif token["other"]:
            outline += "?"
            break
    if outline.count("]") == outline.count("[") + open_calls:
        if re.fullmatch(r"\[?(\[[ns]+\]){2,}\]*|\[\[[ns]+\]+", outline):
            return "\n".join(_row(bracket, values) for bracket, values in lists if values)
        is_stack = sum("\n" in string.strip() for string in strings) > 1
        is_flat = outline.startswith("[ss") and all(len(string) == 1 for string in strings)
        if re.fullmatch(r"\[?s+\]*", outline) and not (is_stack or is_flat):
            return "\n".join(string.removesuffix("\n") for string in strings)
    if not re.match(r"\[+[ns]|\[\[", outline):
        return None
    if "..." in code and "n" in outline:
        raise FormatError(
            "NumPy has left out part of this array, at the '...'. Print array.tolist() instead."
        )
    raise FormatError(
        "This is not one whole list of rows, such as [[0, 1], [1, 0]] or ['.O', 'O.']. "
        "Paste the list alone, from its first bracket to its last."
    )


def _row(bracket: str, values: list[str]) -> str:
    if bracket == "(" and len(values) == 2 and values[0].lstrip("-").isdecimal():
        return f"({values[0]}, {values[1]})"  # a cell or a point, and not a row of two
    return ("" if all(len(value) == 1 for value in values) else " ").join(values)
