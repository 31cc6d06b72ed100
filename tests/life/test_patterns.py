"""Every pattern does what its file says, and analysis sees it."""

from itertools import islice

import pytest

from gridlib import life

STILL = {"block": 4, "beehive": 6, "loaf": 7, "boat": 5, "ship": 6, "tub": 4, "pond": 8}
STILL |= {"long-boat": 7, "barge": 6, "mango": 8, "ship-tie": 12, "eater": 7}
PERIODS = {"blinker": 2, "toad": 2, "beacon": 2, "clock": 2, "pulsar": 3, "figure-eight": 8}
PERIODS |= {"pentadecathlon": 15, "queen-bee-shuttle": 30}
SHIPS = dict.fromkeys(["lwss", "mwss", "hwss"], (4, "c/2 orthogonal"))
SHIPS |= {"glider": (4, "c/4 diagonal"), "loafer": (7, "c/7 orthogonal")}
SHIPS |= {"copperhead": (10, "c/10 orthogonal")}
LIFESPANS = {"pi-heptomino": 173, "r-pentomino": 1103, "acorn": 5206, "rabbits": 17_331}
GUNS = {"gosper-gun": 30, "simkin-gun": 120}


def cells_of(name):
    return life.pattern(name).cells


def test_every_pattern_is_tested_here_and_credited():
    others = ["diehard", "switch-engine", "replicator"]
    assert life.pattern_names() == sorted([*STILL, *PERIODS, *SHIPS, *LIFESPANS, *GUNS, *others])
    for found in map(life.pattern, life.pattern_names()):
        assert found.name and found.author and found.comments and not found.notes


def test_names_are_forgiving_and_a_misspelling_gets_a_suggestion():
    assert cells_of("Gosper Gun") == cells_of("gosper glider gun") == cells_of("gosper_gun")
    with pytest.raises(ValueError, match="Did you mean 'glider'"):
        life.pattern("gilder")


@pytest.mark.parametrize("name", STILL)
def test_still_lifes(name):
    assert (str(life.classify(cells_of(name))), len(cells_of(name))) == ("still life", STILL[name])


@pytest.mark.parametrize("name", PERIODS)
def test_oscillators(name):
    assert str(life.classify(cells_of(name))) == f"oscillator of period {PERIODS[name]}"


@pytest.mark.parametrize("name", SHIPS)
def test_spaceships(name):
    found = life.classify(cells_of(name))
    assert (found.kind, found.start, found.period, found.speed) == ("spaceship", 0, *SHIPS[name])


@pytest.mark.parametrize("name", LIFESPANS)
def test_methuselahs_settle_when_they_are_said_to(name):
    counts = life.populations(life.advance(cells_of(name), LIFESPANS[name] - 1), 15)
    assert counts[0] != counts[6] and counts[1:10] == counts[7:]
    assert f"{LIFESPANS[name]:,} generations" in life.pattern(name).comments[0]


@pytest.mark.parametrize("name", GUNS)
def test_guns(name):
    gun = cells_of(name)
    later = life.advance(gun, 5 * GUNS[name])
    assert gun < later and life.census(later - gun) == {"glider": 5}
    assert str(life.classify(gun, limit=50)) == "not settled by generation 50"


def test_diehard():
    assert str(life.classify(cells_of("diehard"))) == "dies at generation 130"


def test_the_eater_eats():
    eater = life.shift(cells_of("eater"), 6, 6)
    assert life.advance(cells_of("glider") | eater, 40) == eater


def test_the_switch_engine_lays_eight_blocks_a_period():
    before, after = (life.advance(cells_of("switch-engine"), n) for n in (1500, 1500 + 288))
    assert life.census(after) - life.census(before) == {"block": 8}


def test_the_replicator_replicates():
    found = life.pattern("replicator")
    twins = life.shift(found.cells, -2, -2) | life.shift(found.cells, 2, 2)
    assert life.advance(found.cells, 12, found.rule) == twins


def test_behaviour_that_starts_late_and_other_speeds():
    assert str(life.classify(life.from_picture("OO\nO."))) == "still life, from generation 1"
    assert life.classify(life.from_picture(".OO.\nO..O"), "Seeds").speed == "c orthogonal"
    assert life.Behavior("spaceship", 0, 6, (-1, 2)).speed == "(2,1)c/6 oblique"
    assert life.Behavior("spaceship", 0, 5, (0, 2)).speed == "2c/5 orthogonal"


@pytest.mark.parametrize("name", [*STILL, *PERIODS, *SHIPS])
def test_an_object_is_named_in_every_phase_and_orientation(name):
    cells = cells_of(name)
    for phase in islice(life.generations(cells), life.classify(cells).period):
        turned = life.shift(life.rotate(life.flip(phase)), -50, 9)
        assert life.identify(turned) == name.replace("-", " ")
        if name != "queen-bee-shuttle":  # its blocks are left alone for longer than split watches
            assert life.split(turned) == [turned]


def test_the_ash_of_the_r_pentomino():
    ash = life.advance(cells_of("r-pentomino"), 1103)
    expected = {"block": 8, "glider": 6, "blinker": 4, "beehive": 4, "loaf": 1, "boat": 1}
    assert life.census(ash) == expected | {"ship": 1}
    assert sorted(cell for part in life.split(ash) for cell in part) == sorted(ash)


def test_near_objects_are_apart_unless_they_need_each_other():
    assert life.census(life.from_picture("OO.OO\nOO.OO")) == {"block": 2}
    assert life.census(life.from_picture("OO..\nO..O\n..OO")) == {"still life of 6 cells": 1}
    assert life.census(set()) == {}


def test_a_name_holds_only_under_a_rule_where_the_object_works():
    assert life.identify(cells_of("glider"), "HighLife") == "glider"
    assert life.identify(cells_of("block"), "Seeds") == "unsettled object"


def test_a_census_ends_where_two_objects_give_birth_to_the_same_cell():
    cells = {(11, 2), (13, 0), (13, 1), (15, 0), (17, 0), (18, 1), (19, 1)}
    assert life.census(cells, "HighLife", life.Edges(20, 3)).total() >= 1


@pytest.mark.parametrize("rule", ["HighLife", "Seeds", "B36/S125", "B1/S1", "B3678/S34678"])
def test_split_objects_run_alone_as_they_do_together(rule):
    for seed in range(20):
        edges = life.Edges(20, 1 + seed % 5, wrap=seed % 3 > 0)
        cells = life.soup(edges.width, edges.height, 0.15, seed)
        parts = life.split(cells, rule, edges)
        assert sorted(cell for part in parts for cell in part) == sorted(cells)
        alone = [life.advance(part, 15, rule, edges) for part in parts]
        assert set().union(*alone) == life.advance(cells, 15, rule, edges)
