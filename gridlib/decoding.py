"""The bytes of a pattern file or a game record as text, with a note if the text is in doubt."""

import codecs
from typing import NamedTuple

# Programs name an encoding, and then use the superset of it that Windows has.
SUPERSETS = {
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
}
ENCODING_ADVICE = "If the text looks wrong, open the file again with encoding= and the right name."


class Decoded(NamedTuple):
    text: str
    encoding: str
    notes: list[str]  # one, if characters are damaged or a legacy encoding may have misread them


def decode(data: bytes, encoding: str | None = None, declared: str | None = None) -> Decoded:
    """Read bytes in the caller's `encoding`, or else the one that the file `declared`, or guess.

    >>> decode(b"Zo\\xeb", "latin-1")
    Decoded(text='Zoë', encoding='iso8859-1', notes=[])
    """
    try:
        name = codecs.lookup(encoding or declared or _guess(data)).name
        name = name if encoding else SUPERSETS.get(name, name)
        text = data.decode(name, "replace")
    except (LookupError, UnicodeError):
        raise ValueError(f"{encoding!r} is not a text encoding, such as 'utf-8'.") from None
    notes = []
    if text.count("\ufffd") > data.decode(name, "ignore").count("\ufffd"):
        notes = [
            f"Read as {name}, some characters are damaged, and shown as \ufffd. {ENCODING_ADVICE}"
        ]
    elif not (encoding or text.isascii() or name.startswith("utf")):
        notes = [f"The file was read as {name}. {ENCODING_ADVICE}"]
    return Decoded(text.removeprefix("\ufeff"), name, notes)


def _guess(data: bytes) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    return chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1)["encoding"] or "utf-8"
