"""The part of the plane that a Life board shows, and the frame that the browser paints.

The sums are done here, in fractions, so a glider 10**18 cells from home is as sharp as any other.
"""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from gridlib import life
from gridlib.draw.life.states import cells_by_state, state_name
from gridlib.life import Box, Cell
from gridlib.widgets.life.world import Moment

SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 26, 34, 44)  # of a cell, in pixels
COMFORTABLE = SIZES.index(20)
LEGIBLE = SIZES.index(13)  # the least at which a cell has room for its count
MIN_ZOOM = -1000  # enough for the largest macrocell file
MAX_WIDTH = 800  # pixels
SPARE = 120  # pixels painted past each side, so that a drag has something to pull into view


class View:
    """The point (x, y) at the middle of the canvas, and a zoom.

    From 0 up the zoom is an index into SIZES. Below 0, a pixel is 2**-zoom cells wide.
    """

    def __init__(self, height: int) -> None:
        self.x, self.y, self.zoom = Fraction(0), Fraction(0), COMFORTABLE
        self.width, self.height = MAX_WIDTH, height
        self.fitted: Box | None = None  # what was last fitted, until the learner moves the view
        self.follows = False  # whether the live cells are kept in view

    @property
    def size(self) -> int:
        return SIZES[max(self.zoom, 0)]

    @property
    def level(self) -> int:
        return max(-self.zoom, 0)

    @property
    def scale(self) -> Fraction:
        """Pixels to a cell."""
        return Fraction(self.size, 2**self.level)

    def window(self, spare: int = 0) -> Box:
        """The cells on the canvas, or within `spare` pixels of it."""
        dx, dy = ((side // 2 + spare) / self.scale for side in (self.width, self.height))
        left, top, right, bottom = map(
            math.floor, (self.x - dx, self.y - dy, self.x + dx, self.y + dy)
        )
        return left, top, right, bottom

    def shows(self, box: Box) -> bool:
        """Whether all of a box is in plain sight."""
        left, top, right, bottom = self.window()
        return left < box[0] and top < box[1] and box[2] < right and box[3] < bottom

    def middle(self) -> Cell:
        return math.floor(self.x), math.floor(self.y)

    def pan(self, dx: float, dy: float) -> None:
        """Drag the plane by so many pixels."""
        self.x -= round(dx) / self.scale
        self.y -= round(dy) / self.scale
        self.fitted, self.follows = None, False

    def zoom_by(self, steps: int, dx: float = 0, dy: float = 0) -> None:
        """Zoom in or out about the pixel (dx, dy) from the middle, which stays where it is."""
        self.pan(-dx, -dy)
        self.zoom = max(MIN_ZOOM, min(self.zoom + steps, len(SIZES) - 1))
        self.pan(dx, dy)

    def fit(self, box: Box) -> None:
        """Show all of a box, as large as is comfortable."""
        left, top, right, bottom = self.fitted = box
        self.x, self.y = Fraction(left + right + 1, 2), Fraction(top + bottom + 1, 2)
        self.zoom = COMFORTABLE
        while self.zoom > MIN_ZOOM and not self.shows(box):
            self.zoom -= 1

    def fit_world(self, now: Moment) -> None:
        """Bring all of a finite world into view, or else all the live cells."""
        if now.edges:
            self.fit((0, 0, now.edges.width - 1, now.edges.height - 1))
        else:
            left, top, right, bottom = now.box if now.population else (0, 0, 0, 0)
            room = min(max(right - left, bottom - top) // 3, 12)  # to see what a gun fires
            self.fit((left - room, top - room, right + room, bottom + room))

    def keep_in_view(self, now: Moment) -> None:
        """If live cells have left the view, find them again, with room to grow."""
        if now.population and not self.shows(now.box):
            zoom = self.zoom
            self.fit(now.box)
            self.zoom = min(self.zoom, zoom)

    def is_too_far_out(self) -> bool:
        """Whether the cells are specks, as a jump leaves them.

        A learner's own zoom is let be, unless it is too far out to draw.
        """
        return bool(self.level or (self.fitted and self.size < 6))

    def resize(self, width: int) -> None:
        self.width = width
        if self.fitted:
            self.fit(self.fitted)

    def state(self) -> dict[str, Any]:
        """The view as it is kept. A fitted one does not depend on the width of the window."""
        if self.fitted:
            return {"fitted": self.fitted}
        return {"x": str(self.x), "y": str(self.y), "zoom": self.zoom}

    def restore(self, state: dict[str, Any]) -> None:
        if "fitted" in state:
            left, top, right, bottom = map(int, state["fitted"])
            self.fit((left, top, right, bottom))
        else:
            self.x, self.y, self.zoom = Fraction(state["x"]), Fraction(state["y"]), 0
            self.zoom_by(int(state["zoom"]))


def frame(now: Moment, view: View, counts: bool) -> dict[str, Any]:
    """What to paint: a bitmap of the squares in view, one for each state, and where they go."""
    level, size = view.level, view.size
    left, top, right, bottom = (side >> level for side in view.window(SPARE))
    window = left << level, top << level, (right + 1 << level) - 1, (bottom + 1 << level) - 1
    columns, rows = right - left + 1, bottom - top + 1

    def bitmap(part: Moment) -> bytes:
        bits = np.zeros(rows * columns, bool)
        bits[[(y - top) * columns + x - left for x, y in part.blocks(window, level)]] = True
        return np.packbits(bits).tobytes()

    def pixel(x: int, y: int) -> list[int]:
        """Where a cell's corner is, from the middle of the canvas. Far off is all the same."""
        along = (x - view.x) * view.scale, (y - view.y) * view.scale
        return [max(-10_000, min(math.floor(distance), 10_000)) for distance in along]

    painted: dict[str, Any] = {
        "bitmap": bitmap(now),
        "columns": columns,
        "size": size,
        "level": level,
        "corner": pixel(*window[:2]),
        "origin": [str(window[0]), str(window[1])],  # too long, perhaps, for JavaScript's numbers
        "walls": now.edges and pixel(0, 0) + pixel(now.edges.width, now.edges.height),
        "wrap": bool(now.edges and now.edges.wrap),
        "counts": [],
    }
    groups = cells_by_state(now.states or {})
    painted["layers"] = [
        {
            "bitmap": bitmap(Moment(frozenset(groups.get(state, ())), now.rule)),
            "name": state_name(state),
            "total": f"{len(groups.get(state, ())):,}",
            **look._asdict(),
        }
        for state, look in now.looks.items()
    ]
    if counts and view.zoom >= LEGIBLE:
        # On a torus, the neighbours of a cell in view may be far out of it.
        near = now.cells() if now.edges else set(now.blocks(window))
        numbers = dict.fromkeys(near, 0) | life.neighbor_counts(near, now.edges)
        painted["counts"] = [
            [x - left, y - top, n]
            for (x, y), n in numbers.items()
            if left < x < right and top < y < bottom
        ]
    return painted
