"""Earlier work: all that was made on a board and then replaced. There is no widget in this file."""

import base64
import hashlib
import io
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from PIL import Image, ImageDraw

from gridlib.draw import style
from gridlib.draw.life.states import Outline

THUMBNAIL_SIDE = 112  # pixels, which is twice the size at which it is shown


@dataclass(frozen=True)
class Entry:
    """One piece of work, as the list shows it."""

    state: Any  # what the board's `restore` takes
    key: str  # a `digest` of what was made. Entries with one key are twins.
    words: str
    picture: str = ""  # from `thumbnail`
    is_made: bool = True  # false for an untouched start, which need not be listed
    seconds: float = 0  # when it was put aside, as `time.time()` counts


class EarlierWork:
    """The entries of one board. None leaves until it is deleted, or a twin takes its place."""

    def __init__(self) -> None:
        self._entries: dict[str, Entry] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, key: str) -> Entry:
        return self._entries[key]

    def latest_first(self) -> list[Entry]:
        return sorted(self._entries.values(), key=lambda entry: entry.seconds, reverse=True)

    def add(self, entry: Entry) -> Entry:
        """List an entry, and return it. One with no date becomes the latest."""
        if not entry.seconds:
            # A coarse clock, or one that was set back, must not change the order.
            latest = max((other.seconds for other in self._entries.values()), default=0)
            entry = replace(entry, seconds=max(time.time(), latest + 0.001))
        twin = self._entries.get(entry.key, entry)
        self._entries[entry.key] = max(entry, twin, key=lambda entry: entry.seconds)
        return self._entries[entry.key]

    def delete(self, key: str) -> None:
        self._entries.pop(key, None)


def digest(text: str) -> str:
    """Twelve characters that identify a text."""
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:12]


def thumbnail(shapes: Iterable[tuple[float, float, str, Outline]], paper: str = style.PAPER) -> str:
    """A small square PNG, in base 64, of shapes given as (x, y, colour, outline).

    An outline is a polygon around (0, 0), about one unit wide. y runs down the picture.
    """
    shapes = list(shapes)
    xs, ys = [x for x, _, _, _ in shapes] or [0], [y for _, y, _, _ in shapes] or [0]
    scale = THUMBNAIL_SIDE / max(max(xs) - min(xs) + 1.6, max(ys) - min(ys) + 1.6, 7)
    left, top = ((min(along) + max(along) - THUMBNAIL_SIDE / scale) / 2 for along in (xs, ys))
    image = Image.new("P", (THUMBNAIL_SIDE, THUMBNAIL_SIDE), paper)
    pen = ImageDraw.Draw(image)
    for x, y, color, outline in shapes:
        corners = [((x + dx - left) * scale, (y + dy - top) * scale) for dx, dy in outline]
        pen.polygon(corners, color)
    file = io.BytesIO()
    image.save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()
