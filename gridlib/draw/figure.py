"""Figures and animations that show themselves in a notebook, with alternative text.

They appear as an `img` tag: that is the one form which carries alternative text in JupyterLab
and survives in a notebook that is not yet trusted.
"""

import base64
import html
import io
import math
import os
from collections.abc import Iterable, Sized
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from gridlib.draw import style
from gridlib.draw.limits import MAX_FRAMES, take
from gridlib.storage import write_safely

DPI = 144  # a figure is shown at 96 pixels an inch; the rest keeps it sharp on a dense screen
MAX_AXES = 400
MAX_ROW = 6.1  # inches: JupyterLab shrinks a wider picture in a window of 1024 pixels


class Drawing(Figure):
    """A matplotlib figure made without pyplot, so it is safe in a callback and is shown once."""

    def __init__(self, width: float, height: float, alt: str = "") -> None:
        super().__init__(figsize=(width, height), layout="constrained", facecolor=style.PAPER)
        FigureCanvasAgg(self)
        self.alt = alt

    def make_room(self, width: float, height: float) -> None:
        """Make each panel at least this many inches, with no more in a row than a screen shows."""
        grid = self.axes[0].get_gridspec()
        if grid is None or any(ax.get_gridspec() is not grid for ax in self.axes):
            return  # its owner has arranged the axes
        size = np.maximum(self.get_size_inches() / (grid.ncols, grid.nrows), (width, height))
        columns = min(grid.ncols, max(1, int(MAX_ROW / width)))
        cells = {ax: spec.num1 for ax in self.axes if (spec := ax.get_subplotspec())}
        grid = self.add_gridspec(max(cells.values()) // columns + 1, columns)
        for ax, cell in cells.items():
            ax.set_subplotspec(grid[cell])
        self.set_size_inches(*size * (grid.ncols, grid.nrows))

    def _ipython_display_(self) -> None:
        display(bundle(self, self.alt), raw=True)


@dataclass(frozen=True)
class Animation:
    """A looping GIF."""

    data: bytes = field(repr=False)
    alt: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the GIF to a file."""
        if os.path.splitext(path)[1].lower() not in (".gif", ""):
            raise ValueError(f"A film is a GIF, so end its name with .gif: {os.fspath(path)}")
        write_safely(path, self.data)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/html": img_tag(self.data, self.alt), "text/plain": self.alt}


def panels(
    count: int = 1,
    *,
    columns: int | None = None,
    size: tuple[float, float] = (2.6, 2.6),
    alt: str = "",
) -> tuple[Drawing, list[Axes]]:
    """A drawing and its `count` panels, each `size` inches, to pass as `ax=`."""
    columns = columns or count
    if not 0 < count <= MAX_AXES or columns < 1:
        raise ValueError(f"a drawing has 1 to {MAX_AXES} panels, in one column or more")
    rows = math.ceil(count / columns)
    drawing = Drawing(columns * size[0], rows * size[1], alt)
    return drawing, [drawing.add_subplot(rows, columns, i + 1) for i in range(count)]


def show(figure: Figure | str | os.PathLike[str], alt: str) -> None:
    """Show a pyplot figure (and close it), or a GIF file, with alternative text."""
    if isinstance(figure, Figure):
        from matplotlib import pyplot

        pyplot.close(figure)
        display(bundle(figure, alt), raw=True)
    else:
        display(Animation(Path(figure).read_bytes(), alt))


def gif(frames: Iterable[Image.Image], *, fps: float = 8, alt: str = "") -> Animation:
    """An animation of Pillow images, all of one size."""
    if fps <= 0:
        raise ValueError(f"fps must be more than 0, not {fps}")
    images = list(frames) if isinstance(frames, Sized) else take(frames, MAX_FRAMES, "frames")
    if not images:
        raise ValueError("an animation needs at least one frame")
    if not all(isinstance(image, Image.Image) for image in images):
        raise TypeError("gif takes Pillow images. For sets or dicts of cells, use draw.animate.")
    file = io.BytesIO()
    images[0].save(
        file, "GIF", save_all=True, append_images=images[1:], duration=1000 / fps, loop=0
    )
    return Animation(file.getvalue(), alt)


def png(figure: Figure) -> bytes:
    """The figure as a PNG with a small palette, a third of the usual size."""
    raw, small = io.BytesIO(), io.BytesIO()
    figure.savefig(
        raw,
        format="png",
        dpi=DPI,
        bbox_inches="tight",
        pad_inches=0.06,
        facecolor=style.PAPER,
        pil_kwargs={"compress_level": 0},
    )
    image = Image.open(raw).convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE)
    image.save(small, "PNG")
    return small.getvalue()


def img_tag(data: bytes, alt: str, scale: float = 1) -> str:
    """HTML for a PNG or a GIF, held in the tag itself."""
    image = Image.open(io.BytesIO(data))
    source = f"data:{image.get_format_mimetype()};base64,{base64.b64encode(data).decode()}"
    return f'<img alt="{html.escape(alt)}" width="{round(image.width * scale)}" src="{source}">'


def bundle(figure: Figure, alt: str) -> dict[str, str]:
    """The forms in which a notebook stores a figure."""
    data = png(figure)
    return {
        "text/html": img_tag(data, alt, 96 / DPI),
        "image/png": base64.b64encode(data).decode(),
        "text/plain": alt,
    }
