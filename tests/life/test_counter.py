import subprocess
import sys
from itertools import islice

import numpy as np
import pytest
from hypothesis import given

from gridlib import FormatError, life
from tests.life.strategies import patterns

GLIDER = {(1, 1), (2, 2), (2, 3), (3, 1), (3, 2)}


def test_the_gliders_counts_and_next_generation():
    counts = life.neighbor_counts(GLIDER)
    assert (len(counts), counts.total(), counts[1, 3], counts[1, 4]) == (22, 40, 2, 1)
    assert (1, 5) not in counts
    assert life.step(GLIDER) == {(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)}


def test_any_container_will_do_and_a_repeated_cell_counts_once():
    assert life.step([*GLIDER, *GLIDER]) == life.step(iter(GLIDER)) == life.step(GLIDER)


def test_generations_start_with_the_start_and_cannot_be_spoilt():
    history = life.generations(GLIDER)
    first = next(history)
    assert first == GLIDER
    first.clear()
    assert next(islice(history, 3, None)) == life.shift(GLIDER, 1, 1)


def test_a_lone_cell_survives_under_s0():
    assert life.step({(4, 4)}, "B3/S0") == life.advance({(4, 4)}, 10**9, "B3/S0") == {(4, 4)}


def test_b0_fills_a_finite_world_and_is_refused_on_the_plane():
    assert len(life.step(set(), "B0/S", life.Edges(3, 2, wrap=False))) == 6
    for run in (life.step, life.HashLife, life.classify, lambda c, r: life.advance(c, 0, r)):
        with pytest.raises(ValueError, match="B0/S.*box or a torus"):
            run(GLIDER, "B0/S")


def test_a_glider_laps_a_torus_and_crashes_in_a_box():
    assert life.advance(GLIDER, 4 * 42, edges=life.Edges(6, 7, wrap=True)) == GLIDER
    assert life.identify(life.advance(GLIDER, 99, edges=life.Edges(6, 6, wrap=False))) == "block"


def test_a_cell_outside_a_box_is_named():
    with pytest.raises(ValueError, match=r"\(2, 3\) lies outside the 4 by 3 box"):
        life.step(GLIDER, edges=life.Edges(4, 3, wrap=False))


@pytest.mark.parametrize(
    "text",
    [
        "B3/S23",
        "b3/s23",
        "b3s23",
        "S23/B3",
        "s23b3",
        "23/3",
        "32/3",
        " B3 / S23 ",
        "B3_S23",
        "B3/23",
        "23/3/2",
        "B3/S23/C2",
        "Life",
        "LIFE",
        "Conway's Life",
        "Conway's Game of Life",
        "conway",
        "Conway’s life",
        "B3/S23M",
    ],
)
def test_spellings_of_life(text):
    assert str(life.Rule.parse(text)) == "B3/S23"


def test_named_rules_and_empty_halves():
    for name, text in life.RULES.items():
        assert str(life.Rule.parse(name.upper())) == text
    assert {str(life.Rule.parse(text)) for text in ("B2/S", "/2", "B2", "S/B2", "B2/")} == {"B2/S"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("345/2/4", "Generations"),
        ("B2/S/C3", "Generations"),
        ("B2-a/S12", "non-totalistic"),
        ("B3/S23-a4i", "non-totalistic"),
        ("B2/S34H", "hexagonal"),
        ("B2/S013V", "von Neumann"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("LifeHistory", "more than two states"),
        ("W110", "Wolfram"),
        ("WireWorld", "not known"),
        ("B9/S23", "not known"),
        ("", "not known"),
    ],
)
def test_rules_that_cannot_be_run_are_named(text, cause):
    with pytest.raises(FormatError, match=cause) as error:
        life.Rule.parse(text)
    assert repr(text) in str(error.value)


@given(patterns())
def test_life_is_the_same_in_a_mirror_and_on_its_side(cells):
    assert life.flip(life.flip(cells)) == cells
    assert life.rotate(life.rotate(life.rotate(life.rotate(cells)))) == cells
    for turn in (life.flip, life.rotate):
        assert life.normalize(life.step(turn(cells))) == life.normalize(turn(life.step(cells)))


def test_pictures():
    assert life.picture(life.rotate(life.from_picture("OOO\nO.."))) == "OO\n.O\n.O"
    assert life.picture(set()) == ""
    with pytest.raises(FormatError, match="Line 2, character 2: '0'"):
        life.from_picture("O.\n.0")
    with pytest.raises(ValueError, match="limited"):
        life.picture({(0, 0), (10**7, 10**7)})


def test_a_soup_is_seeded_and_as_dense_as_asked():
    assert life.soup(100, 50, 0.2, seed=1) == life.soup(100, 50, 0.2, seed=1)
    assert 900 < len(life.soup(100, 50, 0.2, seed=1)) < 1100


def test_importing_life_loads_no_heavy_library():
    code = "import sys; from gridlib import life; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "networkx", "tqdm", "IPython", "numba"} & set(loaded)


@pytest.mark.parametrize("rows", [[list(cell) for cell in GLIDER], np.array(list(GLIDER))])
def test_cells_may_be_the_rows_of_a_list_or_an_array(rows):
    assert life.step(rows) == life.step(GLIDER)
    assert life.advance(rows, 400) == life.shift(GLIDER, 100, 100)
