"""A position, drawn as stones on a wooden board."""

from collections.abc import Iterable, Mapping
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from gridlib import go
from gridlib.draw import style
from gridlib.draw.go import paint
from gridlib.draw.go.layout import Layout, layout, letter
from gridlib.draw.limits import take
from gridlib.go.board import MAX_POINTS


def position(
    position: go.Position,
    *,
    labels: Mapping[Any, object] | None = None,
    symbols: Mapping[Any, str] | None = None,
    branches: Mapping[Any, object] | None = None,
    marks: Iterable[Any] = (),
    groups: Iterable[Iterable[Any]] | None = None,
    territory: Mapping[int, Iterable[Any]] | None = None,
    dead: Iterable[Any] = (),
    last: Any = None,
    heat: Mapping[Any, float] | None = None,
    coordinates: bool = True,
    title: str | None = None,
    alt: str | None = None,
    ax: Axes | None = None,
) -> Any:
    """Draw a position, and return the drawing (or nothing, when it is drawn on `ax`).

    `labels` writes on points and `marks` rings them. Each of `groups` gets a colour and a letter.
    `territory` maps a colour to its points, `dead` stones are crossed out, and `last` is the last
    move. `heat` runs from -1 (a large white square) to +1 (a large black one). `symbols` puts
    a "triangle", "square", "circle" or "cross" on points, and `branches` names the variations.
    """
    require_position(position)
    board = layout(position)
    texts = {position.point(point): str(text) for point, text in (labels or {}).items()}
    shapes = {position.point(point): name for point, name in (symbols or {}).items()}
    forks = {position.point(point): str(text) for point, text in (branches or {}).items()}
    ringed, crossed = points(position, marks), points(position, dead)
    sets = [points(position, group) for group in take(groups or (), MAX_POINTS, "groups")]
    owned = {color: points(position, found) for color, found in (territory or {}).items()}
    last = None if last is None or last in (go.PASS, go.RESIGN) else position.point(last)
    if alt is None:
        notes = {f"Group {letter(i)}": group for i, group in enumerate(sets[:12])}
        notes |= {f"{go.COLOR_NAMES[color]}'s territory": found for color, found in owned.items()}
        notes |= {"Ringed": ringed, "Dead": crossed, "Last move": set() if last is None else {last}}
        for point, name in shapes.items():
            notes.setdefault(f"Marked with a {name}", set()).add(point)
        notes |= {f"Variation {text}": {point} for point, text in forks.items()}
        alt = describe(position, title, notes, texts)
        alt += " Squares show who is likely to own each point." if heat else ""

    axes = paint.frame(ax, board, coordinates, title, alt)
    empty_board(axes, board, coordinates)
    for color in (go.BLACK, go.WHITE):
        stones = position.stones(color)
        paint.stones(axes, [board.xy[point] for point in stones - crossed], color)
        faded = [board.xy[point] for point in stones & crossed]
        paint.discs(axes, faded, 0.47, paint.STONE[color], alpha=0.5)
    paint.stamp(axes, [paint.scaled(paint.CROSS, 0.42)], [board.xy[p] for p in crossed], style.MARK)

    shares = {position.point(point): share for point, share in (heat or {}).items()}
    for color, found in owned.items():
        shares |= dict.fromkeys(found, 0.6 if color == go.BLACK else -0.6)
    ownership_squares(axes, board, shares)
    for index, group in enumerate(sets):
        lettered_group(axes, board, group, index, texts)
    grouped = set().union(*sets)
    # Two full-sized characters would touch the lines, which then read as minus signs.
    size = 0.42 if any(len(texts[p]) > 1 for p in texts if position[p] == go.EMPTY) else 0.52
    for color, ink in ((go.EMPTY, style.INK), (go.BLACK, style.PAPER), (go.WHITE, style.INK)):
        here = [point for point in texts if position[point] == color and point not in grouped]
        if color == go.EMPTY:  # hide the lines behind the text
            paint.discs(axes, [board.xy[point] for point in here], 0.36, style.WOOD)
        paint.write(axes, [(*board.xy[point], texts[point]) for point in here], ink, size)
    paint.branches(axes, [(*board.xy[point], text) for point, text in forks.items()])
    for point, name in shapes.items():
        paint.symbol(axes, board.xy[point], name, position[point])
    busy = {*texts, *grouped, *shapes, *forks}
    if last is not None and last not in ringed:
        last_move(axes, position, last, 0.4 if last in busy else 0.24)
    taken = {point for point in ringed if position[point] != go.EMPTY or point in busy}
    paint.marks(axes, [board.xy[point] for point in taken], 0.43)
    paint.marks(axes, [board.xy[point] for point in ringed - taken], 0.27)
    return axes.figure if ax is None else None


def require_position(value: object) -> None:
    if not isinstance(value, go.Position):
        advice = " (use game.position)" if isinstance(value, go.Game) else ""
        raise TypeError(f"this draws a go.Position, not a {type(value).__name__}{advice}")


def points(position: go.Position, named: Iterable[Any]) -> set[Any]:
    """A set of points, from points or their names. One name alone is not spelt out as letters."""
    listed = [named] if isinstance(named, str) else take(named, MAX_POINTS, "points")
    return {position.point(point) for point in listed}


def empty_board(ax: Axes, board: Layout, coordinates: bool) -> None:
    left, top, right, bottom = board.bounds(coordinates)
    corner, width, height = (left + 0.15, top + 0.15), right - left - 0.3, bottom - top - 0.3
    ax.add_patch(FancyBboxPatch(corner, width, height, "round,pad=0.14", fc=style.WOOD, lw=0))
    paint.lines(ax, paint.group_edges(board, board.xy), paint.LINE, 0.6, capstyle="projecting")
    paint.discs(ax, board.stars, 0.1, paint.LINE)
    if board.dotted:
        paint.discs(ax, list(board.xy.values()), board.dot, paint.LINE)
    paint.wrap_letters(ax, board, "#f6e3bb", paint.LINE)
    if coordinates:
        paint.coordinates(ax, board, paint.LINE, style.WOOD)


def last_move(ax: Axes, position: go.Position, point: Any, radius: float = 0.24) -> None:
    color = style.PAPER if position[point] == go.BLACK else style.INK
    paint.rings(ax, [layout(position).xy[point]], radius, 0.06, color)


def ownership_squares(ax: Axes, board: Layout, shares: Mapping[Any, float]) -> None:
    """A square on each point: black for a positive share, white for a negative, sized by it."""
    for color, sign in ((go.BLACK, 1), (go.WHITE, -1)):
        sizes = {point: min(1, sign * share) for point, share in shares.items() if sign * share > 0}
        shapes = [paint.scaled(paint.SQUARE, 0.28 * size) for size in sizes.values()]
        places = [board.xy[point] for point in sizes]
        paint.stamp(ax, shapes, places, paint.STONE[color], edgecolors=style.GRAY, linewidths=0.4)


def lettered_group(
    ax: Axes, board: Layout, group: set[Any], index: int, texts: Mapping[Any, str]
) -> None:
    """A group as lettered discs, joined along its edges. A label takes the letter's place."""
    color, ink = paint.group_color(index)
    paint.lines(ax, paint.group_edges(board, group), color, 2.6)
    paint.discs(ax, [board.xy[point] for point in group], 0.3, color)
    captions = [(*board.xy[point], texts.get(point, letter(index))) for point in group]
    paint.write(ax, captions, ink, 0.44, 0.48)


def describe(
    position: go.Position,
    title: str | None,
    notes: Mapping[str, Iterable[Any]],
    labels: Mapping[Any, str],
    subject: str = "A Go board",
) -> str:
    """A position in words, for someone who cannot see the picture."""

    def point_names(found: Iterable[Any]) -> str:
        names = sorted((position.name(p) for p in found), key=lambda n: (n[:1], len(n), n))
        return ", ".join(names) if len(names) <= 16 else f"{len(names)} points"

    size = "{} by {}".format(*position.shape) if position.shape else len(position.graph)
    stones = {go.COLOR_NAMES[color]: position.stones(color) for color in (go.BLACK, go.WHITE)}
    sentences = [str(title).replace("\n", " ").rstrip(".")] if title else []
    sentences += [f"{subject} of {size} points" + ("" if any(stones.values()) else ", empty")]
    sentences += [
        f"{what}: {point_names(found)}" for what, found in (stones | {**notes}).items() if found
    ]
    if 0 < len(labels) <= 16:
        written = (f"{text} at {position.name(point)}" for point, text in labels.items())
        sentences += ["Labels: " + ", ".join(written)]
    return ". ".join(sentences) + "."
