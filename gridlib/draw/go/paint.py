"""The strokes that pictures of Go are made of. Sizes are in stones, so they suit any panel."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_rgb
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, AffineDeltaTransform

from gridlib import go
from gridlib.draw import style
from gridlib.draw.figure import MAX_ROW, Drawing
from gridlib.draw.go.layout import XY, Caption, Layout
from gridlib.draw.words import literal

LINE = "#4a3617"
STONE = {go.BLACK: "#15171a", go.WHITE: "#ffffff"}
SHADES = {go.BLACK: ("#0c0d0f", "#5d636b"), go.WHITE: ("#d2d0c8", "#ffffff")}  # rim, highlight
CIRCLE = Path.unit_circle()
SQUARE = Path([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)], closed=True)
CROSS = Path.make_compound_path(
    *(SQUARE.transformed(Affine2D().scale(1, 0.11).rotate_deg(turn)) for turn in (45, -45))
)
SYMBOLS = {
    "triangle": Path([(0, -0.32), (0.28, 0.17), (-0.28, 0.17), (0, -0.32)], closed=True),
    "square": SQUARE.transformed(Affine2D().scale(0.23)),
    "circle": Path.circle(radius=0.25),
    "cross": CROSS.transformed(Affine2D().scale(0.29)),
}


def frame(ax: Axes | None, board: Layout, coordinates: bool, title: str | None, alt: str) -> Axes:
    """Axes that show a board, in a new drawing unless `ax` is given."""
    left, top, right, bottom = board.bounds(coordinates)
    width, height = right - left, bottom - top
    heading = 0.25 * len(str(title).splitlines()) if title else 0
    legible = board.pixels / 96 if coordinates else 0  # inches for one stone
    if ax is None:
        usual = np.interp(max(width, height), [6, 10, 20, 40], [0.37, 0.31, 0.25, 0.17])
        inches = min(float(usual), 7 / max(width, height))
        inches = max(legible, min(inches, MAX_ROW / width)) if legible else inches
        ax = Drawing(width * inches, height * inches + heading, alt).add_subplot()
    if isinstance(ax.figure, Drawing):
        ax.figure.alt = ax.figure.alt or alt
        if legible:
            ax.figure.make_room(width * legible + 0.1, height * legible + heading + 0.1)
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    ax.set_axis_off()
    if title:
        ax.set_title(title, fontsize=10, color=style.INK, pad=4, parse_math=False)
    return ax


def stamp(ax: Axes, shapes: Sequence[Path], places: Sequence[XY], color: Any, **look: Any) -> None:
    """Fill one shape at every place, or each shape at its own. Later strokes cover earlier ones."""
    if len(places):
        collection = PathCollection(
            shapes,
            offsets=places,
            offset_transform=ax.transData,
            transform=AffineDeltaTransform(ax.transData),  # type: ignore[arg-type]
            facecolors=color,
            **{"linewidths": 0, "zorder": 2, "snap": False, **look},
        )
        ax.add_collection(collection, autolim=False)


def scaled(shape: Path, size: float) -> Path:
    return shape.transformed(Affine2D().scale(size))


def discs(ax: Axes, places: Sequence[XY], radius: float, color: Any, **look: Any) -> None:
    stamp(ax, [scaled(CIRCLE, radius)], places, color, **look)


def rings(ax: Axes, places: Sequence[XY], radius: float, width: float, color: Any) -> None:
    hole = CIRCLE.transformed(Affine2D().scale(radius - width / 2, width / 2 - radius))
    stamp(ax, [Path.make_compound_path(scaled(CIRCLE, radius + width / 2), hole)], places, color)


def lines(ax: Axes, strokes: Iterable[list[XY]], color: str, width: float, **look: Any) -> None:
    collection = LineCollection(list(strokes), colors=color, linewidths=width, zorder=2, **look)
    ax.add_collection(collection, autolim=False)


@lru_cache(maxsize=1024)
def lettering(text: str, size: float, widest: float, weight: str) -> Path:
    """The outline of some text, centred, and shrunk if it is too wide."""
    font = FontProperties(family="DejaVu Sans", weight=weight)
    outline = TextPath((0, 0), literal(text), size=1, prop=font)
    drawn = np.asarray(outline.vertices)[np.asarray(outline.codes) != Path.CLOSEPOLY]
    (left, low), (right, high) = drawn.min(axis=0), drawn.max(axis=0)
    size = min(size, widest / (right - left))
    centred = Affine2D().translate(-(left + right) / 2, -(low + high) / 2)
    return outline.transformed(centred.scale(size, -size))


def write(
    ax: Axes,
    captions: Iterable[Caption],
    color: str,
    size: float,
    widest: float = 0.74,
    weight: str = "bold",
    **look: Any,
) -> None:
    captions = [caption for caption in captions if literal(caption[2]).strip()]
    shapes = [lettering(text, size, widest, weight) for _, _, text in captions]
    stamp(ax, shapes, [(x, y) for x, y, _ in captions], color, **look)


def stones(ax: Axes, places: Sequence[XY], color: int) -> None:
    """Stones lit from the top left: a shadow, then ever smaller and paler discs."""
    if not places:
        return
    centres = np.array(places)
    discs(ax, (centres + (0.03, 0.045)).tolist(), 0.475, "#000000", alpha=0.25)
    discs(ax, places, 0.48, "#0c0d0f" if color == go.BLACK else "#6f6a5e")
    rim, highlight = (np.array(to_rgb(shade)) for shade in SHADES[color])
    for t in np.linspace(0, 0.92, 9):
        light = t**1.6 if color == go.BLACK else min(1, 1.7 * t)
        shade = tuple(rim + light * (highlight - rim))
        discs(ax, (centres - 0.17 * t).tolist(), 0.458 * (1 - t), [shade])


def wrap_letters(ax: Axes, board: Layout, background: str, color: str) -> None:
    """The letters that pair the two ends of each edge that wraps around."""
    places = [(x, y) for x, y, _ in board.tags]
    discs(ax, places, 0.25, background, edgecolors=color, linewidths=0.5)
    write(ax, board.tags, color, 0.38, 0.4, "normal")


def symbol(ax: Axes, place: XY, name: str, under: int) -> None:
    """A symbol from a game record, in a blue that shows on what is `under` it."""
    if name not in SYMBOLS:
        raise ValueError(f"a symbol is one of {', '.join(SYMBOLS)}, not {name!r}")
    ink = "#8fd3ff" if under == go.BLACK else "#005a9e"
    fill = ink if name == "cross" else style.PAPER if under == go.EMPTY else "none"
    stamp(ax, [SYMBOLS[name]], [place], fill, edgecolors=ink, linewidths=1.4)


def branches(ax: Axes, captions: Sequence[Caption]) -> None:
    """The names of variations, each in a dashed ring where its stone would go."""
    places = [(x, y) for x, y, _ in captions]
    discs(ax, places, 0.36, "#e4f5e9", edgecolors="#00664b", linewidths=0.9, linestyles="--")
    write(ax, captions, "#00543e", 0.42, 0.56)


def coordinates(ax: Axes, board: Layout, color: str, background: str) -> None:
    """A board's coordinates or names. A pale rim keeps them clear of any line that they cross."""
    if board.dotted:
        rim = {"edgecolors": background, "linewidths": 1.6, "joinstyle": "round"}
        write(ax, board.coordinates, background, board.text_size, np.inf, "normal", **rim)
    write(ax, board.coordinates, color, board.text_size, np.inf, "normal")


def group_color(index: int) -> tuple[str, str]:
    """The colour of a group, and a colour for text that can be read on it."""
    color = style.SERIES[index % len(style.SERIES)]
    return color, style.PAPER if color in (style.BLUE, style.RED, style.GREEN) else style.INK


def group_edges(board: Layout, group: Collection[Any]) -> list[list[XY]]:
    """The strokes of the edges inside a group."""
    inside = (found for (a, b), found in board.strokes.items() if a in group and b in group)
    return [stroke for strokes in inside for stroke in strokes]


def marks(ax: Axes, places: Sequence[XY], radius: float) -> None:
    """Rings with a pale border, which show on wood and on stones of either colour."""
    rings(ax, places, radius, 0.15, style.PAPER)
    rings(ax, places, radius, 0.095, style.MARK)
