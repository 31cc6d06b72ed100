"""The shapes in a picture of Life. They are measured in cells, so they suit a panel of any size."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import BoxStyle, PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from gridlib.draw import style
from gridlib.draw.life.states import Look, State, state_name
from gridlib.draw.words import literal

Place = tuple[float, float]


def square(half: float) -> Path:
    return BoxStyle.Round(pad=0, rounding_size=half - 0.31)(-half, -half, 2 * half, 2 * half, 1)


def ring(outer: float, inner: float) -> Path:
    # The inner square runs the other way round, which makes it a hole.
    hole = square(inner).transformed(Affine2D().scale(-1, 1))
    return Path.make_compound_path(square(outer), hole)


def cross(near: float, far: float, width: float) -> Path:
    """Four diagonal arms, each from `near` the centre to `far` from it."""
    arm = Affine2D().scale(far - near, width).translate(near, -width / 2)
    turns = (arm + Affine2D().rotate_deg(angle) for angle in (45, 135, 225, 315))
    return Path.make_compound_path(*(Path.unit_rectangle().transformed(turn) for turn in turns))


SQUARE = square(0.44)
DISC = Path.circle(radius=0.35)
CROSS = cross(0, 0.3, 0.09)
OPEN_CROSS = cross(0.3, 0.52, 0.08)  # leaves room for a number
RING = ring(0.5, 0.41)
HALO = ring(0.5, 0.35)


def shape_of(look: Look) -> Path:
    """The shape of a cell in some state."""
    return SQUARE if look.shape == "square" else Path([*look.outline, (0, 0)], closed=True)


@lru_cache(maxsize=256)
def lettering(text: str) -> Path:
    """The outline of a short text, centred, and the right way up where y runs downward."""
    font = FontProperties(family="DejaVu Sans", weight="bold")
    path = TextPath((0, 0), literal(text), size=10, prop=font)
    box = path.get_extents()
    return path.transformed(Affine2D().translate(-box.x0 - box.width / 2, -3.6).scale(1, -1))


def text_size(texts: Iterable[str]) -> float:
    """The one scale at which each of the texts fits in a cell."""
    widths = [lettering(text).get_extents().width for text in set(texts) if literal(text).strip()]
    return 0.76 / max([16, *widths])


def stamp(ax: Axes, shape: Path, places: Iterable[Place], color: str, halo: bool = False) -> None:
    """Draw a copy of the shape at each place. A `halo` sets it off from whatever is under it."""
    copies = [Path(np.add(shape.vertices, place), shape.codes) for place in sorted(places)]
    if copies:
        path = Path.make_compound_path(*copies)
        patch = PathPatch(path, facecolor=color, linewidth=0, snap=False, in_layout=False)
        if halo:
            patch.set_path_effects([withStroke(linewidth=2, foreground=style.PAPER)])
        ax.add_artist(patch)


def write(ax: Axes, texts: Mapping[Any, str], color: str, size: float, halo: bool = False) -> None:
    """Write each text in its cell."""
    for text in sorted(set(texts.values())):
        if literal(text).strip():
            shape = lettering(text).transformed(Affine2D().scale(size))
            stamp(ax, shape, (at for at in texts if texts[at] == text), color, halo)


def changes_key(ax: Axes, below: float, squeeze: bool) -> None:
    """Say under the picture what the shapes of survivors, deaths and births mean."""
    samples = [
        _sample("s", style.INK, 8),
        (_sample("s", style.DYING, 8), _sample("x", style.PAPER, 5.5)),
        _sample("o", style.BORN, 7.5),
    ]
    _key(ax, samples, ["survives", "dies", "is born"], below, squeeze)


def states_key(
    under: Axes | Figure, looks: Mapping[State, Look], below: float = 0.2, squeeze: bool = False
) -> None:
    """Say under one panel, or under a whole figure, which shape stands for which state."""
    upright = Affine2D().scale(1, -1)  # a marker's y runs upward
    samples = [_sample(shape_of(k).transformed(upright), k.color, 8) for k in looks.values()]
    _key(under, samples, [state_name(state) for state in looks], below, squeeze)


def _sample(marker: str | Path, color: str, size: float) -> Line2D:
    return Line2D([], [], marker=marker, color=color, markersize=size, linestyle="")


def _key(
    under: Axes | Figure, samples: list[Any], names: list[str], below: float, squeeze: bool
) -> None:
    """With `squeeze`, the key keeps within its panel: a wider one would crush the layout."""
    scale = 1.0
    if squeeze and isinstance(under, Axes):
        inches = under.get_position(original=True).width * under.figure.bbox.width
        scale = min(1, inches / under.figure.dpi / 2)
    legend = under.legend(
        samples,
        [""] * len(names),  # matplotlib would hide a name that starts with _
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        borderaxespad=below,
        ncols=4 if max(map(len, names)) <= 8 else 2,
        frameon=False,
        markerscale=scale,
        fontsize=8.5 * scale,
        labelcolor=style.INK,
        handlelength=1,
        handletextpad=0.4,
        columnspacing=1,
    )
    for text, name in zip(legend.get_texts(), names):
        text.set_text(literal(name))
