import io

import pytest
from PIL import Image

from gridlib import draw
from gridlib.draw.figure import bundle


def test_alternative_text_stays_text():
    drawing, _ = draw.panels(1)
    tag = bundle(drawing, '"><script>')["text/html"]
    assert tag.startswith('<img alt="&quot;&gt;&lt;script&gt;"')


def test_a_gif_saves_every_frame(tmp_path):
    draw.gif([Image.new("L", (4, 4), shade) for shade in (0, 90, 200)]).save(tmp_path / "a.gif")
    assert Image.open(io.BytesIO((tmp_path / "a.gif").read_bytes())).n_frames == 3


def test_a_gif_needs_a_frame():
    with pytest.raises(ValueError, match="at least one frame"):
        draw.gif([])


def test_a_film_is_not_saved_under_another_formats_name(tmp_path):
    with pytest.raises(ValueError, match=r"end its name with \.gif"):
        draw.gif([Image.new("L", (4, 4))]).save(tmp_path / "film.mp4")
    assert not list(tmp_path.iterdir())
