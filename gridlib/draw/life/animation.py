"""Life as a GIF. Frames go straight from arrays to Pillow, which keeps them quick and small."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.font_manager import findfont
from matplotlib.path import Path
from PIL import Image, ImageColor, ImageDraw, ImageFont

from gridlib.draw import style
from gridlib.draw.figure import Animation, gif
from gridlib.draw.life.states import (
    LOOKS,
    Look,
    State,
    States,
    as_frames,
    cells_by_state,
    choose_looks,
    describe_states,
    is_plain,
    state_name,
)
from gridlib.draw.life.window import Cell, Window, choose_window, raster, shades
from gridlib.draw.limits import MAX_FRAMES
from gridlib.draw.words import counted

MAX_WIDTH, MAX_HEIGHT, MIN_WIDTH, CAPTION, KEY_ROW = 560, 340, 240, 24, 18  # pixels

# Every pixel is one of eight shades, from paper (0) to ink (7). The first shade is the grid's.
PAPER, GRID, INK = 0, 1, 7
SHADES = np.linspace(ImageColor.getrgb(style.PAPER), ImageColor.getrgb(style.INK), INK + 1)
PALETTE = SHADES.astype(np.uint8).tobytes()
# Cells with states have a colour each, which follows the shades in the palette.
COLORS = {look: INK + 1 + i for i, look in enumerate(LOOKS)}
STATES_PALETTE = PALETTE + b"".join(bytes(ImageColor.getrgb(look.color)) for look in LOOKS)


def animate(
    frames: Iterable[Any],
    *,
    window: Iterable[int] | None = None,
    edges: Any = None,
    fps: float = 8,
    generations: Iterable[int] | None = None,
    alt: str | None = None,
) -> Animation:
    """A looping animation of sets of cells, or of dicts from cell to state.

    It plays in a notebook, and `.save` writes a GIF. The caption counts 0, 1, 2, ... unless
    `generations` gives each frame's number.
    """
    sets, edges = as_frames(frames, MAX_FRAMES, edges)
    numbers = list(range(len(sets)) if generations is None else islice(generations, len(sets)))
    if len(numbers) < len(sets):
        raise ValueError(f"give one generation for each of the {len(sets)} frames")
    view = choose_window(sets, window, edges)
    font = ImageFont.truetype(findfont("DejaVu Sans"), 12)
    looks = choose_looks(state for frame in sets for state in frame.values())
    key = None if is_plain(looks) else _key(looks, font)

    def image(generation: int, frame: States) -> Image.Image:
        pixels = _grid(frame.keys(), view) if key is None else _states_grid(frame, looks, view)
        return _captioned(pixels, generation, len(frame), font, key)

    if alt is None:
        first, last = describe_states(sets[0], looks), describe_states(sets[-1], looks)
        alt = (
            f"An animation of Life in {counted(len(sets), 'frame')}. "
            f"It starts with {first} and ends with {last}."
        )
    return gif(map(image, numbers, sets), fps=fps, alt=alt)


def _grid(live: Iterable[Cell], view: Window) -> np.ndarray:
    """One frame's pixels, in a thin border."""
    side = min(24, MAX_WIDTH // view.width, MAX_HEIGHT // view.height)  # of a cell, in pixels
    if side < 5:
        longest = MAX_WIDTH if view.width * MAX_HEIGHT > view.height * MAX_WIDTH else MAX_HEIGHT
        side = side or 2  # when cells are smaller than a pixel, each dot stands for several
        image, _ = shades(live, view, longest // side)
        pixels = np.kron(np.rint(image * INK), np.ones((side, side)))
        return np.pad(pixels, 1, constant_values=GRID).astype(np.uint8)
    square = np.zeros((side, side), np.uint8)
    if side < 12:
        square[1:, 1:] = INK
    else:  # stand clear of the grid lines, with softened corners
        square[2:-1, 2:-1] = INK
        square[np.ix_([2, -2], [2, -2])] = INK // 2
    image, _ = shades(live, view, MAX_WIDTH)
    pixels = np.pad(np.kron(image > 0, square), (0, 1))
    pixels[::side] = pixels[:, ::side] = GRID
    return pixels


def _states_grid(states: States, looks: Mapping[State, Look], view: Window) -> np.ndarray:
    """The same for cells with states. It may be taller, so that shapes stay large enough to see."""
    longest = max(view.width, view.height)
    side = min(24, MAX_WIDTH // view.width, max(MAX_HEIGHT // view.height, 7))
    side = min(side, MAX_WIDTH // longest) or 2
    block = -(-longest * side // MAX_WIDTH)  # how many cells across one dot stands for
    pixels = np.kron(raster((), view, block), np.zeros((side, side))).astype(np.uint8)
    for state, cells in cells_by_state(states).items():
        covered = np.kron(raster(cells, view, block) > 0, _tile(looks[state], side))
        pixels[covered] = COLORS[looks[state]]
    if side < 5:
        return np.pad(pixels, 1, constant_values=GRID)
    pixels = np.pad(pixels, (0, 1))
    pixels[::side] = pixels[:, ::side] = GRID
    return pixels


@cache
def _tile(look: Look, side: int) -> np.ndarray:
    """Which pixels of a cell the shape covers. The first row and column are the grid's."""
    if side < 5:
        return np.ones((side, side), bool)
    middles = (np.arange(side) - side / 2) / (side - 1)
    inside = Path(look.outline).contains_points([(x, y) for y in middles for x in middles])
    return inside.reshape(side, side)


def _key(looks: Mapping[State, Look], font: ImageFont.FreeTypeFont) -> Image.Image:
    """Each state's shape beside its name, in as many rows as it takes."""
    names = [state_name(state) for state in looks]
    width = 28 + round(max(map(font.getlength, names)))
    columns = max(1, min(len(names), MIN_WIDTH // width))
    key = Image.new("L", (columns * width, -(-len(names) // columns) * KEY_ROW), PAPER)
    for i, (name, look) in enumerate(zip(names, looks.values())):
        x, y = i % columns * width, i // columns * KEY_ROW
        key.paste(Image.fromarray(_tile(look, 13) * np.uint8(COLORS[look])), (x, y))
        ImageDraw.Draw(key).text((x + 17, y + 11), name, INK - 1, font, "ls")
    return key


def _captioned(
    pixels: np.ndarray,
    generation: int,
    population: int,
    font: ImageFont.FreeTypeFont,
    key: Image.Image | None,
) -> Image.Image:
    """The grid, with the generation and the population under it, and then the key if any."""
    height, width = pixels.shape
    bottom = height + 4 + CAPTION
    frame = Image.new("L", (max(width + 8, MIN_WIDTH), bottom + (key.height if key else 0)), PAPER)
    if key:
        frame.paste(key, ((frame.width - key.width) // 2, bottom))
    frame.paste(Image.fromarray(pixels), ((frame.width - width) // 2, 4))
    margin = min((frame.width - width) // 2, (frame.width - 190) // 2)
    pen, line = ImageDraw.Draw(frame), bottom - 7
    pen.text((margin, line), f"generation {generation:,}", INK - 1, font, "ls")
    pen.text((frame.width - margin, line), counted(population, "cell"), INK - 1, font, "rs")
    frame.putpalette(STATES_PALETTE if key else PALETTE)
    return frame
