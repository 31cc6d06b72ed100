"""The canvas of a Life board: the frames that it is sent, and the picture that stands in."""

import anywidget
import traitlets

from gridlib import life
from gridlib.draw import cells as draw_cells
from gridlib.draw.figure import Drawing
from gridlib.draw.life.states import describe_states
from gridlib.draw.life.window import describe
from gridlib.draw.words import counted
from gridlib.widgets.base import script, source
from gridlib.widgets.life.model import MAX_FRAMES, Model
from gridlib.widgets.life.own_step import name_of
from gridlib.widgets.life.view import frame
from gridlib.widgets.life.world import Moment

LABEL = (
    "Life board. Arrow keys move the cursor and Enter changes its cell. "
    "P plays or pauses, N steps, B goes back and F fits the pattern in view."
)
RULE_NAMES = {life.Rule.parse(rule): name for name, rule in life.RULES.items()}


class Canvas(anywidget.AnyWidget):
    """Paints `frame` and sends what the learner does: see canvas.js."""

    _esm = script("life/static/paint.js", "life/static/canvas.js")
    _css = source("life/static/life.css")
    frame = traitlets.Dict().tag(sync=True)
    stamp: traitlets.List = traitlets.List().tag(sync=True)  # the shape that follows the pointer
    wanted: traitlets.List = traitlets.List().tag(sync=True)  # the keys to send
    answers = None  # the id of the last message, which the next frame answers

    def paint(self, model: Model) -> None:
        """Send the browser a frame."""
        now = model.now
        world = f"{RULE_NAMES.get(now.rule, '')} {now.rule}".strip()
        if model.own_step:
            world = f"Your {name_of(model.own_step)}"
        self.frame = frame(now, model.view, model.shows_counts) | {
            "answers": self.answers,
            "height": model.view.height,
            "label": LABEL,
            "cursor": [str(number) for number in model.cursor],
            "generation": f"{now.generation:,}",
            "population": f"{now.population:,}",
            "world": f"{world} · {now.edges or 'endless plane'}",
            "tool": model.tool,
            "brush": list(now.looks).index(model.brush) if now.looks else None,
            "interval": model.is_playing and 1000 / min(model.speed, MAX_FRAMES),
        }


def still(now: Moment, counts: bool) -> Drawing:
    """A picture to stand in for the board."""
    level = 0
    if not isinstance(now.live, frozenset):
        left, top, right, bottom = now.box
        level = (max(right - left, bottom - top) // 256).bit_length()
    cells = set(now.blocks(now.box, level))
    left, top, right, bottom = life.bounding_box(cells)
    dx, dy = max(2, (22 - right + left) // 2), max(2, (9 - bottom + top) // 2)
    is_small = not now.edges and max(right - left, bottom - top) < 58
    words = counted(now.population, "live cell") if level else describe(cells)
    if now.states:
        words = describe_states(now.states, now.looks)
    when = f" at generation {now.generation:,}" if now.generation else ""
    drawing = draw_cells(
        now.states or cells,
        looks=now.looks if now.states else None,
        counts=counts and right - left < 40 and bottom - top < 24,
        window=(left - dx, top - dy, right + dx, bottom + dy) if is_small else None,
        edges=now.edges,
        title=f"Generation {now.generation:,}",
        alt=f"A Life board with {words}{when}. Run the cell to draw on it and play.",
    )
    assert drawing is not None
    return drawing
