"""The marks that show variables on a board. One unit is one square, or one stone, across.

No mark is translucent or fills its point, so what lies under it keeps its own colour.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matplotlib.colors import to_rgb

from gridlib.draw import style
from gridlib.draw.go.layout import XY
from gridlib.draw.life.states import LOOKS

MAX_TEXT = 6  # characters on one point
COLORS = [style.BLUE, "#c44e00", "#007a58", "#a23b9b", "#4b50c8", "#7a5c00", "#00798c"]
SHAPES = {look.shape: [*look.outline, look.outline[0]] for look in LOOKS}

Look = tuple[str, str]  # a shape and a colour


class Mark(NamedTuple):
    """An outline at each of `places`, with `texts` on them. With no outline, `edge` rims those."""

    outline: Sequence[XY]
    places: Sequence[XY] = ((0, 0),)
    fill: str = "none"
    edge: str = "none"
    width: float = 0.035  # of the edge
    texts: Sequence[str] = ()
    size: float = 0  # of the texts
    ink: str = style.PAPER


def shape(name: str, across: float, down: float = 0) -> list[XY]:
    return [(round(x * across, 3), round(y * (down or across), 3)) for x, y in SHAPES[name]]


def writing(texts: Mapping[XY, str], size: float, ink: str, rim: str = "none") -> Mark:
    return Mark((), [*texts], "none", rim, size / 4, [*texts.values()], size, ink)


def solid(texts: Mapping[XY, str], look: Look, scale: float) -> Mark:
    """A shape at each place, with its text fitted into it. With no shape, the text has a rim."""
    name, color = look
    short = [
        text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1] + "…" for text in texts.values()
    ]
    size = min(0.5, scale * min(0.7, 1.05 / max([1, *map(len, short)])))
    if not name:
        return writing(dict(zip(texts, short)), size, color, style.PAPER)
    red, green, _ = to_rgb(color)
    ink = style.INK if red + 2 * green > 1.7 else style.PAPER
    return Mark(shape(name, scale), [*texts], color, style.PAPER, 0.035, short, size, ink)


def hollow(outline: Sequence[XY], places: Sequence[XY], color: str, width: float) -> list[Mark]:
    """An outline or a line, with a pale border that shows on a black stone."""
    border = Mark(outline, places, edge=style.PAPER, width=width + 0.05)
    return [border, Mark(outline, places, edge=color, width=width)]


def name_tag(name: str, place: XY, color: str, bounds: Sequence[float], tags: list[Mark]) -> Mark:
    """A marker's name, above it or below, clear of the other tags. It is one size on any board."""
    (x, y), (left, top, right, bottom) = place, bounds
    size = max(min((right - left) / 28, (bottom - top) / 15), (bottom - top) / 26)
    half, high = size * (0.33 * len(name) + 0.25), 0.6 * size
    x = min(max(x, left + half), right - half)
    taken = [t.places[0][1] for t in tags if abs(t.places[0][0] - x) < half + t.outline[0][0]]
    rows = [y + side * (0.42 + high + 2.1 * high * n) for n in range(4) for side in (-1, 1)]
    free = (row for row in rows if all(abs(other - row) > 2 * high for other in taken))
    y = next((row for row in free if top + high < row < bottom - high), y)
    plate = shape("square", half / 0.44, high / 0.44)
    return Mark(plate, [(x, y)], color, style.PAPER, size / 12, [name], size)
