import io
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from PIL import Image, ImageColor

from gridlib import draw, life
from gridlib.draw.figure import png
from gridlib.draw.life.states import LOOKS, as_states, choose_looks
from tests.draw.test_life_still import colors_at

EIGHT = {(x, 0): x + 1 for x in range(8)}
DRAWERS = [draw.cells, lambda c: draw.filmstrip([c]), lambda c: draw.animate([c])]


def test_each_state_is_painted_in_its_color():
    assert colors_at(draw.cells(EIGHT), EIGHT) == [look.color for look in LOOKS]


def test_states_differ_in_outline_in_a_still_and_in_an_animation():
    spots = [(x / 10, y / 10) for x in range(-4, 5) for y in range(-4, 5)]
    colors = colors_at(draw.cells(EIGHT), [(x + dx, dy) for x in range(8) for dx, dy in spots])
    still = np.reshape(colors, (8, -1)) != draw.style.PAPER
    image = Image.open(io.BytesIO(draw.animate([EIGHT], window=(0, 0, 9, 0)).data))
    row = np.asarray(image.convert("L"))[5:28] < 220
    moving = [row[:, 5 + 24 * x : 28 + 24 * x] for x in range(8)]
    for masks in (still, moving):
        assert all((a != b).mean() > 0.1 for a, b in combinations(masks, 2))


def test_states_differ_in_lightness_for_cells_too_small_for_a_shape():
    grays = sorted(ImageColor.getcolor(look.color, "L") for look in LOOKS)
    assert all(darker + 10 <= lighter for darker, lighter in pairwise([*grays, 255]))


@pytest.mark.parametrize("far", [90, 300, 10**20])
def test_states_are_seen_however_large_the_picture(far):
    cells = {(0, 0): 2, (far, far): 3}
    image = Image.open(io.BytesIO(draw.animate([cells]).data)).convert("RGB")
    grid = image.crop((0, 0, image.width, image.height - 40))
    assert {ImageColor.getrgb(LOOKS[i].color) for i in (1, 2)} <= {c for _, c in grid.getcolors()}
    assert max(grid.size) < 600
    assert png(draw.cells(cells)) != png(draw.cells({(0, 0): 3, (far, far): 2}))


def test_zero_false_and_none_are_dead():
    cells = {(0, 0): 0, (1, 0): False, (2, 0): None, (np.int64(3), 0): np.int8(2)}
    assert repr(as_states(cells)) == "{(3, 0): 2}"
    assert as_states(dict.fromkeys([(0, 0)])) == {(0, 0): 1}
    assert png(draw.cells({(0, 0): True, (5, 5): False})) == png(draw.cells({(0, 0)}))


def test_a_state_keeps_its_look_in_frames_that_lack_the_others():
    strip = draw.filmstrip([{(0, 0): "dying", (1, 0): "on"}, {(0, 0): "on"}, {}])
    assert colors_at(strip, [(1, 0)], panel=0) == colors_at(strip, [(0, 0)], panel=1)
    assert [text.get_text() for text in strip.legends[0].get_texts()] == ["dying", "on"]
    assert "generation 1, 1 cell in state on; generation 2, 0 live cells." in strip.alt


def test_color_words_get_their_color_and_earlier_looks_stay():
    looks = choose_looks(["Red", "blue", "ash"])
    assert [look.color_name for look in looks.values()] == ["red", "black", "blue"]
    later = choose_looks([1, "red"], looks)
    assert looks.items() <= later.items() and len(set(later.values())) == 5


def test_alternative_text_says_which_cells_have_which_state():
    cells = {(0, 0): 1, (1, 0): 2, (2, 0): 2}
    words = (
        "1 cell in state 1 (black square) at (0, 0); "
        "2 cells in state 2 (orange disc) at (1, 0), (2, 0)"
    )
    assert draw.cells(cells).alt == f"A Life grid: {words}."
    assert f"starts with {words} and ends with no live cells" in draw.animate([cells, {}]).alt


def test_a_counter_is_drawn_by_its_counts():
    counts = life.neighbor_counts({(0, 0), (1, 0), (2, 0)})
    assert "2 cells in state 3 (blue triangle) at (1, -1), (1, 1)" in draw.cells(counts).alt
    assert draw.cells(Counter()).alt == "A Life grid: no live cells."


@pytest.mark.parametrize("drawer", DRAWERS)
def test_what_cannot_be_drawn_is_refused_by_name(drawer):
    with pytest.raises(ValueError, match="eight states.* have 9: 1, 2"):
        drawer({**EIGHT, (9, 9): "ninth"})
    with pytest.raises(TypeError, match=r"\(0, 0\) has \[1\]"):
        drawer({(0, 0): [1]})
    with pytest.raises(TypeError, match="'red'"):
        drawer({"red": {(0, 0)}})


def test_the_limit_is_on_all_the_frames_together():
    with pytest.raises(ValueError, match="eight states"):
        draw.animate([{(0, 0): age} for age in range(1, 10)])


def test_changes_do_not_hide_states():
    for cells, changes in [(EIGHT, True), ({(0, 0)}, EIGHT)]:
        with pytest.raises(ValueError, match="cannot show states"):
            draw.cells(cells, changes=changes)


def test_a_state_name_is_only_text():
    drawing = draw.cells({(0, 0): "_a", (1, 0): "$^$"})
    assert png(drawing) and drawing.axes[0].get_legend().get_texts()[1].get_text() == "_a"


def test_gif_points_to_animate_when_it_is_given_cells():
    with pytest.raises(TypeError, match="draw.animate"):
        draw.gif([{(0, 0): 1}, {(0, 0): 2}])
