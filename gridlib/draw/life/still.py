"""Still pictures of Life: one generation, several side by side, and the population over time."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.ticker import FuncFormatter, MaxNLocator

from gridlib import life
from gridlib.draw import style
from gridlib.draw.figure import Drawing, panels
from gridlib.draw.life import shapes
from gridlib.draw.life.states import (
    Look,
    State,
    States,
    as_frames,
    as_states,
    cells_by_state,
    choose_looks,
    count_states,
    describe_states,
    is_plain,
)
from gridlib.draw.life.window import Cell, Window, as_cells, choose_window, shades
from gridlib.draw.limits import take
from gridlib.life.rules import rule_and_edges

MAX_SQUARES = 64  # across a window; past this the cells are pixels, and there are no grid lines
MAX_SHAPES = 128  # the same for cells with states, which need their shapes
MAX_PANELS = 60
MAX_COUNTS = 1_000_000


class Layer(NamedTuple):
    """Cells that are all drawn alike."""

    cells: set[Cell]
    shape: Path
    color: str


def cells(
    cells: Any,
    *,
    counts: bool | Mapping[Cell, int] = False,
    changes: bool | Iterable[Cell] = False,
    marks: Iterable[Cell] = (),
    labels: Mapping[Cell, object] | None = None,
    window: Iterable[int] | None = None,
    edges: Any = None,
    rule: Any = None,
    axes: bool = False,
    title: str | None = None,
    alt: str | None = None,
    ax: Axes | None = None,
    looks: Mapping[State, Look] | None = None,
) -> Drawing | None:
    """Draw a set of live cells, a Pattern, or a dict from cell to state (eight states at most).

    `counts` writes each cell's number of live neighbours (True, or your own mapping), `changes`
    shows births and deaths (True, or your own next generation), `marks` are cells to ring and
    `labels` is text for some cells. `window` is (left, top, right, bottom); `axes` numbers x and y.
    `looks` fixes how some states are drawn, so that a picture can match a board.
    """
    states = as_states(cells)
    live, looks = set(states), choose_looks(states.values(), looks)
    plain = is_plain(looks)
    rule, edges = rule_and_edges(cells, rule, edges)
    if isinstance(changes, bool):
        following = set(life.step(live, rule, edges)) if changes else live
    else:
        later = as_states(changes)
        following, plain = set(later), plain and is_plain(later.values())
    if changes is not False and not plain:
        raise ValueError(
            "changes= marks the births and deaths in a set of cells, and cannot show states too."
            " Pass set(cells), or draw both generations with draw.filmstrip."
        )
    if isinstance(counts, bool):
        counts = _neighbor_counts(live, edges) if counts else {}
    texts = {cell: str(text) for cell, text in {**counts, **(labels or {})}.items()}
    rings = as_cells(marks)
    view = choose_window([live, following, rings], window, edges, also=as_cells(texts.keys()))

    if alt is None:
        alt = f"{title}: " if title else "A Life grid: "
        alt += describe_states(states, looks) + "."
        if counts and _shows_shapes(view, plain):
            alt += " Numbers show how many live neighbours each cell has."
        if changes is not False:
            alt += f" Next, {len(live - following)} will die and {len(following - live)} be born."
        alt += f" Outlined: {', '.join(map(str, sorted(rings)[:10]))}." if rings else ""
    drawing = None
    if ax is None:
        roomy = any(len(text) > 2 for text in texts.values())
        drawing = Drawing(*_inches(view, 0.62 if roomy else 0.36 if texts else 0.3, 5.6, 3.4), alt)
        drawing.set_layout_engine("none")  # the grid fills it; title and key are added around it
        ax = drawing.add_axes((0, 0, 1, 1))
    if plain:
        layers = [
            Layer(live & following, shapes.SQUARE, style.INK),
            Layer(live - following, shapes.SQUARE, style.DYING),
            Layer(following - live, shapes.DISC, style.BORN),
        ]
    else:
        layers = _state_layers(states, looks)
    _paint(ax, view, layers, plain, crossed=live - following, texts=texts, rings=rings, axes=axes)
    _draw_edges(ax, view, edges)
    if changes is not False:
        shapes.changes_key(ax, below=3.2 if axes else 0.2, squeeze=drawing is None)
    elif not plain:
        shapes.states_key(ax, looks, below=3.2 if axes else 0.2, squeeze=drawing is None)
    if title:
        ax.set_title(title, fontsize=10, color=style.INK, parse_math=False)
    return drawing


def filmstrip(
    frames: Iterable[Any],
    *,
    titles: Iterable[object] | None = None,
    window: Iterable[int] | None = None,
    edges: Any = None,
    columns: int | None = None,
    alt: str | None = None,
) -> Drawing:
    """Draw sets of cells, or dicts from cell to state, side by side through the same window."""
    sets, edges = as_frames(frames, MAX_PANELS, edges)
    looks = choose_looks(state for frame in sets for state in frame.values())
    plain = is_plain(looks)
    names = [f"generation {i}" for i in range(len(sets))]
    if titles is not None:
        names = [str(title) for title in islice(titles, len(sets) + 1)]
    if len(names) != len(sets):
        raise ValueError(f"give one title for each of the {len(sets)} frames")
    view = choose_window(sets, window, edges)
    if columns is None:
        most = 6 if view.width <= 16 else 4 if view.width < 2 * view.height else 2
        columns = math.ceil(len(sets) / math.ceil(len(sets) / most))
    width, height = _inches(view, 0.22, min(7.4 / columns, 3.6), 2.6)
    if alt is None:
        sizes = (f"{name}, {count_states(frame, looks)}" for name, frame in zip(names, sets))
        alt = f"Life grids side by side: {'; '.join(sizes)}."
    size = (max(width, 0.075 * max(map(len, names))) + 0.08, height + 0.3)
    drawing, all_axes = panels(len(sets), columns=columns, size=size, alt=alt)
    for ax, name, frame in zip(all_axes, names, sets):
        _paint(ax, view, _state_layers(frame, looks), plain)
        _draw_edges(ax, view, edges)
        ax.set_title(name, fontsize=9, color=style.INK, parse_math=False, pad=4)
    if not plain:
        shapes.states_key(drawing, looks)
    return drawing


def population(
    counts: Iterable[int] | Mapping[str, Iterable[int]],
    *,
    generations: Sequence[int] | None = None,
    log: bool = False,
    title: str | None = None,
    alt: str | None = None,
    ax: Axes | None = None,
) -> Drawing | None:
    """Plot the number of live cells in each generation; a dict of such lists gives a line each."""
    named = counts if isinstance(counts, Mapping) else {"": counts}
    lines = {name: take(line, MAX_COUNTS, "counts") for name, line in named.items()}
    if not lines or not all(lines.values()):
        raise ValueError(f"a population plot needs from 1 to {MAX_COUNTS:,} counts")
    numbers = None if generations is None else take(generations, MAX_COUNTS, "generations")
    if numbers is not None and any(len(line) != len(numbers) for line in lines.values()):
        raise ValueError("give one generation for each count")
    if alt is None:
        alt = "A plot of live cells against generation. " + " ".join(
            f"{name or 'The population'} starts at {line[0]:,}, "
            f"peaks at {max(line):,} and ends at {line[-1]:,}."
            for name, line in lines.items()
        )
    drawing = None
    if ax is None:
        drawing, (ax,) = panels(size=(5.6, 2.5), alt=alt)
    for i, (name, line) in enumerate(lines.items()):
        x = np.array(range(len(line)) if numbers is None else numbers, float)
        y = np.array(line, float)
        color, dashes = style.SERIES[i % len(style.SERIES)], ("-", "--", ":", "-.")[i % 4]
        ax.plot(x, y, color=color, linestyle=dashes, linewidth=1.4, label=name)
        if len(lines) == 1 and not log:
            ax.fill_between(x, y, color=color, alpha=0.1, linewidth=0)
    if log:
        ax.set_yscale("log")
    else:
        ax.set_ylim(bottom=0)
    for axis in [ax.xaxis] if log else [ax.xaxis, ax.yaxis]:
        axis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(FuncFormatter(lambda n, _: f"{n:,.0f}" if n < 1e7 else f"{n:.2g}"))
    ax.margins(x=0)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(style.GRAY)
    ax.grid(axis="y", color=style.FAINT, linewidth=0.6)
    ax.tick_params(labelsize=8.5, color=style.GRAY, labelcolor=style.INK)
    ax.set_xlabel("generation", fontsize=9, color=style.INK)
    ax.set_ylabel("live cells", fontsize=9, color=style.INK)
    if isinstance(counts, Mapping):
        # Matplotlib would hide a name that starts with _, and typeset one that has $ signs.
        earlier = [line for line in ax.lines[: -len(lines)] if str(line.get_label())[:1] != "_"]
        shown = [*earlier, *ax.lines[-len(lines) :]]
        place: Any = {"loc": "upper left", "bbox_to_anchor": (1, 1)}
        legend = ax.legend(shown, [""] * len(shown), frameon=False, fontsize=8.5, **place)
        for text, name in zip(legend.get_texts(), [*map(Line2D.get_label, earlier), *lines]):
            text.set(text=str(name), parse_math=False)
    if title:
        ax.set_title(title, fontsize=10, color=style.INK, parse_math=False)
    return drawing


def _neighbor_counts(live: set[Cell], edges: Any) -> dict[Cell, int]:
    counts = life.neighbor_counts(live, edges)
    return dict.fromkeys(live, 0) | counts


def _inches(view: Window, cell: float, widest: float, tallest: float) -> tuple[float, float]:
    """The size of a picture whose cells are `cell` inches wide, or smaller if they must be."""
    cell = min(cell, widest / view.width, tallest / view.height)
    return max(cell * view.width, 0.8), max(cell * view.height, 0.8)


def _state_layers(states: States, looks: Mapping[State, Look]) -> list[Layer]:
    groups = cells_by_state(states)
    return [
        Layer(groups[state], shapes.shape_of(look), look.color)
        for state, look in looks.items()
        if state in groups
    ]


def _shows_shapes(view: Window, plain: bool) -> bool:
    """Are the cells large enough for shapes and text? If not, they are drawn as pixels."""
    return max(view.width, view.height) <= (MAX_SQUARES if plain else MAX_SHAPES)


def _draw_edges(ax: Axes, view: Window, edges: Any) -> None:
    """A wall round a box, or a dashed line where the world wraps round."""
    if edges is not None and view == choose_window([], None, edges):
        for side in ax.spines.values():
            side.set(color=style.BLUE, linewidth=1.6, linestyle="--" if edges.wrap else "-")


def _paint(
    ax: Axes,
    view: Window,
    layers: list[Layer],
    plain: bool,
    *,
    crossed: Iterable[Cell] = (),
    texts: Mapping[Cell, str] | None = None,
    rings: Iterable[Cell] = (),
    axes: bool = False,
) -> None:
    """Paint the grid and the layers, then the crosses, texts and rings on top."""
    crossed, texts = set(crossed), texts or {}
    # Data coordinates are the cells' own, until they are too large for a float to tell apart.
    x0, y0 = (0, 0) if max(map(abs, view)) < 10**9 else view[:2]
    left, top = view.left - x0 - 0.5, view.top - y0 - 0.5
    right, bottom = left + view.width, top + view.height

    def seen(some: Iterable[Cell]) -> list[Cell]:
        return [(x - x0, y - y0) for x, y in some if view.holds((x, y))]

    longest = max(view.width, view.height)
    if _shows_shapes(view, plain):
        if longest <= MAX_SQUARES:
            thickness = 0.7 if longest < 25 else 0.4
            grid: Any = {"color": style.FAINT, "linewidth": thickness, "zorder": 0}
            ax.vlines(left + np.arange(1, view.width), top, bottom, **grid)
            ax.hlines(top + np.arange(1, view.height), left, right, **grid)
        for layer in layers:
            shapes.stamp(ax, layer.shape, seen(layer.cells), layer.color)
        shapes.stamp(ax, shapes.CROSS, seen(crossed - texts.keys()), style.PAPER)
        shapes.stamp(ax, shapes.OPEN_CROSS, seen(crossed & texts.keys()), style.PAPER)
        size = shapes.text_size(texts.values())
        filled = {cell for layer in layers for cell in layer.cells & texts.keys()}
        for some, color, halo in (
            (filled, style.PAPER if plain else style.INK, not plain),
            (texts.keys() - filled, style.GRAY, False),
        ):
            placed = {(x, y): texts[x + x0, y + y0] for x, y in seen(some)}
            shapes.write(ax, placed, color, size, halo)
        shapes.stamp(ax, shapes.HALO, seen(rings), style.PAPER)
        shapes.stamp(ax, shapes.RING, seen(rings), style.MARK)
    else:
        pixels = 400 if sum(len(layer.cells) for layer in layers) > 200 else 160
        for some, _, color in layers:
            if some:
                image, block = shades(some, view, pixels)
                rows, columns = image.shape
                ax.imshow(
                    np.ma.masked_equal(image if plain else np.ceil(image), 0),
                    cmap=LinearSegmentedColormap.from_list("", [style.PAPER, color]),
                    clim=(0, 1),
                    extent=(left, left + columns * block, top + rows * block, top),
                    interpolation="nearest",
                )
        for x, y in seen(rings):
            ax.plot(float(x), float(y), "s", color=style.MARK, fillstyle="none", markersize=9)
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_color(style.FAINT)
    if axes:
        for axis, side, origin in (ax.xaxis, view.width, x0), (ax.yaxis, view.height, y0):
            ticks = 20 if longest <= 14 else max(2, (8 if longest < 999 else 4) * side // longest)
            axis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10]))
            axis.set_major_formatter(FuncFormatter(lambda n, _, at=origin: f"{at + round(n):,}"))
        ax.tick_params(length=0, labelsize=8.5, labelcolor=style.GRAY)
        ax.set_xlabel("x", fontsize=9, color=style.INK, labelpad=2)
        ax.set_ylabel("y", fontsize=9, color=style.INK, rotation=0, va="center", labelpad=6)
