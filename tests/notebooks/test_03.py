from itertools import islice

import pytest
from scipy import stats

from gridlib import life
from gridlib.exercises import cases
from gridlib.exercises.judge import judge
from gridlib.exercises.lessons import lesson03
from tests.notebooks.drawings import drawn
from tests.notebooks.every_notebook import TestRunAll, in_kernel  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401


@in_kernel
def test_its_functions_are_the_packages(lesson):
    for cells in cases.patterns():
        assert lesson.shape(cells) == life.normalize(cells)
        assert lesson.decode(life.to_rle(cells).split("B3/S23")[1]) == life.normalize(cells)
    for name in {*lesson.guide.values(), "loafer", "pentadecathlon"}:
        behavior = life.classify(lesson.zoo[name])
        assert lesson.motion(lesson.zoo[name]) == (behavior.period, *behavior.shift)
    for shape, name in lesson.guide.items():
        assert life.identify(shape) == name.replace("-", " ")
    assert lesson.census(lesson.ash) == life.census(lesson.ash)
    assert lesson.crash(7, 2) == lesson03.crash(7, 2)


@in_kernel
def test_the_animations_show_what_the_prose_says(lesson):
    assert lesson.period(lesson.ash) == 2
    (parade,) = drawn(lesson, "four oscillators", "parade")
    assert lesson.period(parade) == 6  # so they do not collide, and the film loops
    (race,) = drawn(lesson, "three spaceships", "race")
    finish = life.split(life.advance(race, 42))
    order = sorted(finish, key=lambda part: -life.bounding_box(part)[2])
    assert [life.identify(part) for part in order] == ["lwss", "glider", "loafer"]


@in_kernel
def test_the_numbers_in_its_prose(lesson):
    zoo = lesson.zoo
    speeds = [lesson03.speed(zoo[name]) for name in ("glider", "lwss", "loafer")]
    assert speeds == [1 / 4, 1 / 2, 1 / 7]
    assert life.populations(zoo["gosper-gun"], 90)[::30] == [36, 41, 46, 51]
    (small,) = drawn(lesson, "three methuselahs", "small")
    assert small == {key: zoo[name] for key, name in lesson03.METHUSELAHS.items()}
    assert max(map(len, small.values())) == 7
    assert life.populations(zoo["diehard"], 130).index(0) == 130
    late = life.populations(life.advance(zoo["r-pentomino"], 1102), 50)
    assert late[0] != 116 and set(late[1:]) == {116}
    acorn = life.generations(life.advance(zoo["acorn"], 5205))
    assert [len(cells) for cells in islice(acorn, 4)] == [635, 633, 633, 633]
    totals = lesson.survey(range(20))
    assert (totals["block"], totals["tub"]) == (lesson03.BLOCKS.answer(), 4)
    assert totals == lesson03.survey()  # which the prediction's chart shows
    assert totals["block"] + totals["blinker"] > totals.total() / 2
    assert lesson.period(lesson03.BLINKER_AND_PULSAR) == lesson03.TOGETHER.answer()
    assert len(set(lesson.orientations(zoo["glider"]))) == 8
    assert len(set(lesson.orientations(zoo["boat"]))) == lesson03.BOAT.answer()
    assert len(lesson03.still_names(zoo)) > len(lesson.still_lifes) == 8
    examples = [zoo["blinker"], life.from_picture("OO\nO."), {(0, 0)}]
    assert list(map(lesson03.settles_at, examples)) == [0, 1, 1]


def test_a_zero_for_a_live_cell_is_named_and_no_dollar_can_be_taken_for_mathematics():
    sentence = judge(lesson03.FACE, "20b202$03b0$b30!").sentence
    assert "the digit `0`" in sentence
    assert "$" not in "".join(sentence.split("`")[::2])


@in_kernel
def test_the_board_catches_every_glider_and_spares_the_gun(lesson):
    names = dict(vars(lesson))
    exec(lesson03.REMOVE_ALL.solution_text, names)
    cells = lesson.zoo["gosper-gun"]
    for _ in range(60):
        cells = names["remove_all"](life.step(cells), "glider")
    assert cells == lesson.zoo["gosper-gun"]


@in_kernel
def test_the_experiment_shows_what_the_prose_says(lesson):
    medium, (low, high) = lesson.medium, lesson.interval(lesson.medium)
    assert medium == lesson03.experiment(0.3, range(36))
    assert (low, high) == lesson03.interval(medium)
    assert (high - low) / 4 == pytest.approx(stats.sem(medium))
    assert lesson03.spread(medium) == pytest.approx(stats.tstd(medium))
    assert lesson03.spread(medium) / lesson.mean(medium) == pytest.approx(2 / 3, abs=0.05)
    assert (round(lesson.stdev(medium)), round(lesson.stdev(lesson.means))) == (41, 7)
    assert lesson.stdev(lesson.means) == pytest.approx(stats.sem(medium), rel=0.1)
    assert sum(low <= value <= high for value in medium) < len(medium) / 2
    assert lesson03.clearly_differ(lesson.thin, medium)
    assert lesson03.clearly_differ(lesson.thin, lesson.thick)
    assert not lesson03.clearly_differ(medium, lesson.thick)
    assert lesson.interval([1] * 12 + [0] * 8)[0] < 0.5 < lesson03.win_rate()[0]


def test_two_standard_errors_hold_a_true_win_rate_about_95_times_in_100():
    chance = 0
    for wins in range(201):
        low, high = lesson03.interval([1] * wins + [0] * (200 - wins))
        chance += stats.binom.pmf(wins, 200, 0.6) * (low <= 0.6 <= high)
    assert 0.94 < chance < 0.96
