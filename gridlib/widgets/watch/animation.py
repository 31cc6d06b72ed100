"""A film as a small GIF, for a notebook that is not running."""

import math
import textwrap
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from matplotlib.font_manager import findfont
from matplotlib.path import Path
from PIL import Image, ImageDraw, ImageFont

from gridlib import draw
from gridlib.draw import style
from gridlib.draw.figure import Animation, Drawing
from gridlib.draw.go import paint
from gridlib.draw.go.board import empty_board
from gridlib.draw.go.layout import XY
from gridlib.draw.words import counted, literal
from gridlib.widgets.watch.boards import PointBoard
from gridlib.widgets.watch.film import Film
from gridlib.widgets.watch.marks import Mark, shape
from gridlib.widgets.watch.scene import Scene, scene_of

MAX_FRAMES = 7
WIDTH, BOARD, WORDS = 560, (400, 230), 56  # pixels


def animation(film: Film, ending: str) -> Animation:
    """Some of the steps at which the picture changes, evenly spread, and the last."""
    last, hidden = len(film.steps) - 1, film.hidden_at_first
    spread = {last * n // (MAX_FRAMES - 1) for n in range(1, MAX_FRAMES - 1)}
    near = {film.next_change(index, 1, hidden, last // MAX_FRAMES) for index in spread}
    scenes = [scene_of(film, index, hidden) for index in sorted(near | {0, last})]
    height = WORDS + (BOARD[1] if scenes[0].bounds else 0)
    figure = Drawing(WIDTH / 72, height / 72)
    figure.set(dpi=72, layout_engine="none")
    ax = figure.add_axes((0, 0, 1, 1))
    if isinstance(film.board, PointBoard):
        empty_board(ax, film.board.layout, coordinates=True)
    strip = Image.new("RGB", (WIDTH, height * len(scenes)))
    for index, scene in enumerate(scenes):
        strip.paste(_frame(ax, film, scene), (0, height * index))
    # With one palette for all frames, the GIF stores only what each one changes.
    strip = strip.quantize(40, Image.Quantize.FASTOCTREE)
    frames = [strip.crop((0, top, WIDTH, top + height)) for top in range(0, strip.height, height)]
    alt = f"An animation of {counted(last + 1, 'step')}. First, {scenes[0].caption}"
    alt += f" At the end, {scenes[-1].caption} {ending}"
    return draw.gif(frames + frames[-1:], fps=0.7, alt=alt.strip())


def _frame(ax: Any, film: Film, scene: Scene) -> Image.Image:
    """The board, with the key beside it, above the line that has just run and its caption."""
    figure, board, marks = ax.figure, film.board, list(scene.under)
    left, top, right, bottom = scene.bounds or (0, 0, 1, 1)
    pixel = max((right - left) / BOARD[0], (bottom - top) / BOARD[1])
    ax.set(xlim=(left, left + WIDTH * pixel), ylim=(top + figure.bbox.height * pixel, top))
    if isinstance(board, PointBoard):
        stones = dict(zip(board.start.board.points, scene.stones))
        for color, fill in paint.STONE.items():
            places = [board.layout.xy[point] for point in stones if stones[point] == str(color)]
            marks.append(Mark(shape("disc", 1.07), places, fill, paint.LINE, 0.02))
    parts = [part for mark in marks + scene.over for part in _parts(mark, 1, pixel)]
    drawn = [each for each in scene.key if each["sample"] and "unseen" not in each["flags"]][:10]
    for row, entry in enumerate(drawn):
        place = right + 18 * pixel, top + (20 + 21 * row) * pixel
        for mark in entry["sample"]:
            parts += _parts(mark._replace(places=[place]), 16 * pixel, pixel)
    if parts:
        shapes, spots, fills, edges, widths = zip(*parts)
        paint.stamp(ax, shapes, spots, fills, edgecolors=edges, linewidths=widths)
    for artist in [figure.patch, *ax.patches, *ax.collections]:
        figure.draw_artist(artist)
    if parts:
        ax.collections[-1].remove()
    pixels = figure.canvas.buffer_rgba()
    frame = Image.frombytes("RGBA", pixels.shape[1::-1], pixels)
    listing = list(film.listing.values())
    code = textwrap.shorten(" ".join(listing[row] for row in scene.rows), 84, placeholder=" …")
    words = textwrap.fill(f"{scene.index + 1}. {scene.caption}", 84, max_lines=2)
    write = partial(ImageDraw.Draw(frame).text, font=_font())  # matplotlib's text is slow
    write((4, frame.height - WORDS + 4), code, style.BLUE)
    write((4, frame.height - WORDS + 21), words, style.INK)
    for row, entry in enumerate(drawn):
        write(((right - left) / pixel + 32, 13 + 21 * row), entry["name"], style.INK)
    return frame


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(findfont("DejaVu Sans"), 12, layout_engine=ImageFont.Layout.BASIC)


def _parts(mark: Mark, scale: float, pixel: float) -> Iterator[tuple[Path, XY, str, str, float]]:
    """Each shape and text of a mark, with its place, its fill, its edge and the edge's width."""
    width = mark.width * scale / pixel
    if mark.outline:
        outline = paint.scaled(Path(mark.outline), scale)
        yield from ((outline, place, mark.fill, mark.edge, width) for place in mark.places)
    for place, text in zip(mark.places, mark.texts):
        if literal(text).strip():
            letters = paint.lettering(text, round(mark.size * scale, 3), math.inf, "bold")
            if not mark.outline:
                yield letters, place, "none", mark.edge, width
            yield letters, place, mark.ink, "none", 0
