from itertools import islice

import ipywidgets
import pytest
from gridlib.exercises.lessons.lesson02 import make_button
from PIL import Image

from gridlib import life
from gridlib.exercises.catalog import find
from gridlib.exercises.judge import PASSED, TRIED, judge
from tests.notebooks.every_notebook import TestRunAll, in_kernel  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401


@in_kernel
def test_its_functions_are_the_packages(lesson):
    assert lesson.frames == list(islice(life.generations(lesson.soup), 24))
    assert (
        lesson.to_grid(lesson.soup, 40, 30).tolist() == life.to_grid(lesson.soup, 40, 30).tolist()
    )


@in_kernel
def test_the_films_are_saved_and_the_curve_grows(lesson):
    for name in "lesson-02.gif", "lesson-02-curve.gif":
        with Image.open(name) as film:
            assert film.n_frames == 24
    lesson.paint_both(2)
    assert list(lesson.curve.get_ydata()) == [len(cells) for cells in lesson.frames[:3]]


@in_kernel
def test_the_first_button_counts_and_the_closures_share_a_bowl(lesson):
    lesson.add_one.click()
    lesson.add_one.click()
    assert lesson.tally.value == 2
    for add in lesson.add_black, lesson.add_white, lesson.add_black:
        add()
    assert lesson.bowl == ["black", "white", "black"]


@in_kernel
def test_the_slider_scrubs_and_the_button_rewinds(lesson):
    first = bytes(lesson.screen.value)
    lesson.scrubber.value = 7
    assert bytes(lesson.screen.value) != first
    lesson.rewind.click()
    assert bytes(lesson.screen.value) == first


@in_kernel
def test_the_ready_made_scrubber_holds_every_frame_and_fetches_nothing(lesson):
    assert lesson.page.count("data:image/png") == 24
    assert "stylesheet" not in lesson.page


def on_a_slider(link, play_too=True):
    """A stepper that keeps its number in a slider, as many would write it."""

    def make_stepper(last, show):
        slider, play = ipywidgets.IntSlider(max=last), ipywidgets.Play(max=last)
        link((play, "value"), (slider, "value"))
        slider.observe(lambda change: show(change["new"]), "value")
        show(0)
        buttons = [make_button(slider, "Back", -1), make_button(slider, "Step", 1)]
        return ipywidgets.VBox([ipywidgets.HBox(buttons + [play] * play_too), slider])

    return make_stepper


@pytest.mark.parametrize("link", [ipywidgets.link, ipywidgets.jslink])
def test_another_right_stepper_passes_and_leaves_no_widget_behind(link, anywhere):
    before = set(ipywidgets.widgets.widget._instances)
    assert judge(find("02-stepper"), on_a_slider(link)).status == PASSED
    assert set(ipywidgets.widgets.widget._instances) <= before


def button_with(callback):
    def make_button(slider, label, amount):
        button = ipywidgets.Button(description=label)
        button.on_click(callback)
        return button

    return make_button


@pytest.mark.parametrize(
    "name, answer, words",
    [
        ("02-stepper", on_a_slider(ipywidgets.jsdlink), ""),  # Play ignores the buttons
        ("02-stepper", on_a_slider(ipywidgets.link, play_too=False), "no `ipywidgets.Play`"),
        ("02-stepper", lambda last, show: ipywidgets.HBox(), 'description="Back"'),
        ("02-button", button_with(None), "no brackets"),
        ("02-button", button_with(lambda: 1), "exactly one parameter"),
        ("02-button", button_with(lambda button: 1 / 0), "divides by zero"),
        ("02-fade-frame", lambda n, frames, image: image.set_data([[0]]), "40 wide"),
    ],
)
def test_a_wrong_widget_or_frame_is_told_why(name, answer, words):
    verdict = judge(find(name), answer)
    assert verdict.status == TRIED
    assert words in verdict.sentence
