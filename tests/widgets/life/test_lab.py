import gzip
import threading
from functools import partial

import pytest

from gridlib import background, life
from gridlib.widgets import LifeLab
from gridlib.widgets.life.lab_model import read_generation
from tests.widgets.life.user import click, control, controls, deliver, frame, press, send, shown

GLIDER = life.pattern("glider").cells


def upload(lab, name, data):
    deliver(control(lab, "Upload"), {"name": name, "size": len(data), "start": 0}, [data])


def paste(lab, text):
    control(lab, "Paste").value = text
    click(lab, "Load")


def download(lab):
    button, sent = control(lab, "Download"), []
    button.send = lambda file, buffers: sent.append((file["name"], buffers[0]))
    deliver(button, {"view": 1})
    return sent[0]


def jump(lab, target):
    control(lab, "Generation").value = target
    click(lab, "Jump")
    assert lab._model.worker.wait(60)


def curve(lab):
    return next(widget.curve for widget in controls(lab) if hasattr(widget, "curve"))


def test_the_rule_menu_and_box_agree_and_a_bad_rule_changes_nothing():
    lab = LifeLab(GLIDER)
    menu, box = control(lab, "Rule"), control(lab, "or type")
    menu.value = "Seeds"
    click(lab, "Step")
    assert box.value == "B2/S" and lab.cells == life.step(GLIDER, "B2/S")
    box.value = "23/36"
    assert (menu.value, box.value) == ("HighLife", "B36/S23")
    for bad, words in [("B2a/S12", "non-totalistic"), ("B0/S", "edges"), ("", "not known")]:
        box.value = bad
        assert words in lab.status.text and (menu.value, box.value) == ("HighLife", bad)


def test_a_rule_undone_with_back_stays_undone():
    lab = LifeLab(GLIDER)
    control(lab, "Rule").value = "Seeds"
    upload(lab, "maze.rle", b"x = 1, y = 1, rule = B3/S12345\no!")
    for name, rule in [("acorn", "B2/S"), ("block", "B3/S23")]:
        click(lab, "Back")
        control(lab, "Pattern").value = name
        assert str(lab.pattern.rule) == rule
        click(lab, "Back")


@pytest.mark.parametrize(
    "box, bad, good, words",
    [
        ("or type", "B39/S23", "B3/S23", "The rule is still B3/S23."),
        ("width", 5000, 9, "The world is still a 9 by 9 torus."),
        ("height", 0, 12, "The world is still a 9 by 9 torus."),
    ],
)
def test_a_refusal_of_what_was_typed_stays_until_it_is_put_right(box, bad, good, words):
    lab = LifeLab(GLIDER, edges=life.Edges(9, 9))
    control(lab, box).value = bad
    for act in [
        *(
            partial(click, lab, name)
            for name in ["Jump", "Random", "Play", "Pause", "Back", "Clear"]
        ),
        partial(jump, lab, "5"),
        partial(paste, lab, "OOO"),
        partial(setattr, control(lab, "Pattern"), "value", "block"),
        partial(setattr, lab, "cells", GLIDER),
    ]:
        act()
        lab._model.worker.wait(60)
        assert words in lab.status.text and lab.status.kind == "warning"
    control(lab, box).value = good
    assert lab.status.kind == "info"


def test_a_refused_rule_that_needs_edges_is_taken_once_there_are_some():
    lab = LifeLab(GLIDER)
    control(lab, "or type").value = "B0/S8"
    control(lab, "Edges").value = "Torus"
    assert str(lab.pattern.rule) == "B0/S8" and lab.status.kind == "info"
    control(lab, "Edges").value = "Plane"
    assert "endless" in lab.status.text and control(lab, "Edges").value == "Torus"
    click(lab, "Step")
    assert lab.status.kind == "info"


def test_a_warning_about_a_crop_outlasts_the_click_that_sends_it():
    lab = LifeLab(GLIDER, edges=life.Edges(9, 9))
    control(lab, "width").value = 2
    click(lab, "Play", "Pause")
    assert "did not fit" in lab.status.text and lab.status.kind == "warning"


@pytest.mark.parametrize("menu, choice", [("Rule", "HighLife"), ("Edges", "Torus")])
def test_no_warning_is_left_from_a_change_to_a_world_too_big_to_list(menu, choice):
    lab = LifeLab("gosper-gun")
    jump(lab, "10^9")
    control(lab, menu).value = choice
    assert control(lab, menu).value == {"Rule": "HighLife", "Edges": "Plane"}[menu]
    click(lab, "Reset")
    assert lab.status.kind == "info"


@pytest.mark.parametrize(
    "text", ["...\nOOO\n...", "...\n###\n...", "0 0 0\n1 1 1\n0 0 0", "```\nOOO\n```", "3o!"]
)
def test_pasted_text_that_names_no_rule_leaves_the_rule_and_edges(text):
    lab = LifeLab(rule="HighLife", edges=life.Edges(9, 7))
    paste(lab, text)
    assert lab.cells == {(3, 3), (4, 3), (5, 3)} and lab.status.text == "The pattern: 3 cells."
    assert (str(lab.pattern.rule), lab.pattern.edges) == ("B36/S23", life.Edges(9, 7))
    paste(lab, "O" * 10)
    assert "does not fit in the 9 by 7 torus" in lab.status.text and lab.population == 3


def test_a_files_encoding_is_named_if_it_may_have_been_misread():
    data = "#C Découvert à Besançon, après un été entier.\nx = 1, y = 1\no!".encode("cp1252")
    lab = LifeLab()
    upload(lab, "old.rle", data)
    for board in (lab, LifeLab(life.parse(data))):
        assert "1252" in board.status.text and board.status.kind == "warning"


def test_with_no_threads_an_endless_jump_gives_up(no_threads, monkeypatch):
    monkeypatch.setattr(background, "MAX_FOREGROUND_SECONDS", 0.1)
    lab = LifeLab("r-pentomino", rule="Gnarl")
    jump(lab, "1e9")
    assert "given up" in lab.status.text and lab.generation == 0 and control(lab, "Jump")


def test_edges_center_the_pattern_and_a_crop_can_be_undone():
    lab = LifeLab("gosper-gun")
    gun = lab.cells
    control(lab, "Edges").value = "Torus"
    assert lab.pattern.edges == life.Edges(96, 40, True) and life.normalize(lab.cells) == gun
    control(lab, "width").value = 20
    assert lab.status.text.startswith(f"{36 - lab.population} cells did not fit")
    click(lab, "Back")
    assert lab.population == 36 and control(lab, "width").value == 96
    control(lab, "height").value = 0
    assert "from 1 to 2,048" in lab.status.text and lab.pattern.edges.height == 40


def test_a_stamp_is_turned_mirrored_and_added():
    lab = LifeLab({(50, 50)})
    control(lab, "Stamp").value = "acorn"
    click(lab, "Rotate")
    press(lab, "m")
    send(lab, "stamp", cell=["0", "0"])
    stamped = lab.cells - {(50, 50)}
    assert life.normalize(stamped) == life.flip(life.rotate(life.pattern("acorn").cells))
    assert life.bounding_box(stamped) == (-1, -3, 1, 3) and (50, 50) in lab.cells


def test_a_file_keeps_its_rule_edges_and_credit_through_upload_and_download():
    text = b"#N Tiny <b>one\n#O A. Finder\n#C A note.\nx = 3, y = 1, rule = B36/S23:T8,6\n3o!"
    lab = LifeLab(GLIDER)
    upload(lab, "tiny.rle.gz", gzip.compress(text))
    assert lab.status.text == (
        "Tiny <b>one (A. Finder): A note. It has its own world: B36/S23, 8 by 6 torus."
    )
    assert control(lab, "Edges").value == "Torus"
    name, data = download(lab)
    assert name == "tiny-b-one.rle" and life.parse(data) == life.parse(text)
    click(lab, "Random")
    assert life.parse(download(lab)[1]).author == ""


@pytest.mark.parametrize(
    "data", [b"", b"x = 3, y = 1\n3?!", b"\x89PNG\r\n\0", b"x=1,y=1,rule=B0/S\no!"]
)
def test_a_bad_upload_leaves_everything_as_it_was(data):
    lab = LifeLab(GLIDER)
    click(lab, "Step")
    before = dict(frame(lab))
    upload(lab, "bad.rle", data)
    assert lab.status.text.startswith("bad.rle was not loaded") and frame(lab) == before


def test_pasted_text_loads_and_becomes_a_stamp():
    lab = LifeLab()
    control(lab, "Paste").value = "3o"
    click(lab, "Load")
    assert lab.population == 3 and "cut short" in lab.status.text
    control(lab, "Stamp").value = "last opened"
    send(lab, "stamp", cell=["9", "9"])
    assert lab.cells > {(8, 9), (9, 9), (10, 9)}


def test_a_macrocell_too_big_to_list_is_shown_and_stepped():
    block = "$$$...**$...**$"
    lines = ["[M2]", block, *(f"{level} " + f"{level - 3} " * 4 for level in range(4, 21))]
    lab = LifeLab()
    upload(lab, "blocks.mc", "\n".join(lines).encode())
    click(lab, "Step")
    assert (lab.generation, lab.population) == (1, 4**18) and shown(lab)
    assert f"{4**18:,} live cells" in lab.still().alt


def test_a_gun_jumps_to_a_billion_goes_on_and_comes_back(anywhere):
    lab = LifeLab("gosper-gun")
    jump(lab, "1,000,000,000")
    assert (lab.generation, lab.population) == (10**9, 166_666_713)
    assert 100 < len(shown(lab)) < 1000
    press(lab, *"n" * 30)
    assert lab.population == lab.pattern.population == 166_666_713 + 5
    press(lab, "Enter")
    assert "2,000,000" in lab.status.text and lab.generation == 10**9 + 30
    jump(lab, "30")
    assert (lab.generation, lab.population) == (30, 41)


@pytest.mark.parametrize(
    "come_back",
    [
        lambda lab: click(lab, "Reset"),
        lambda lab: click(lab, "Back"),
        lambda lab: setattr(lab, "cells", "gosper-gun"),
    ],
)
@pytest.mark.parametrize("generation", ["1000", "10^9"])
def test_coming_back_from_a_jump_brings_the_cells_close_again(come_back, generation):
    lab = LifeLab("gosper-gun")
    size = frame(lab)["size"]
    jump(lab, generation)
    come_back(lab)
    assert (frame(lab)["size"], shown(lab)) == (size, lab.cells)


def test_a_torus_jumps_too(anywhere):
    lab = LifeLab(GLIDER, edges=life.Edges(8, 8))
    jump(lab, "10^18")  # a lap takes 32 generations
    assert (lab.generation, lab.cells) == (10**18, GLIDER)


@pytest.mark.parametrize(
    "stop",
    [lambda lab: click(lab, "Stop"), lambda lab: send(lab, "leave"), lambda lab: press(lab, "r")],
)
def test_a_jump_that_would_never_end_can_be_stopped(stop):
    lab = LifeLab("r-pentomino", rule="Gnarl")
    before = lab.cells
    control(lab, "Generation").value = "1e9"
    with lab.lock:
        others = set(threading.enumerate())
        click(lab, "Jump")
        (thread,) = set(threading.enumerate()) - others
    stop(lab)
    thread.join(60)
    assert not thread.is_alive() and (lab.generation, lab.cells) == (0, before)
    assert control(lab, "Jump")


@pytest.mark.parametrize(
    "text", ["", "-1", "1.5", "1,5", "soon", "10^101", "9^999", "1e-3", "1.25e1"]
)
def test_what_is_no_generation_is_refused(text):
    with pytest.raises(ValueError, match="whole number"):
        read_generation(text)


def test_the_plot_follows_steps_and_back():
    lab = LifeLab("r-pentomino")
    press(lab, *"nnnnb")
    counts = [life.population(life.pattern("r-pentomino"), n) for n in range(4)]
    assert [round(height * max(counts)) for height in curve(lab)["heights"]] == counts
    assert (curve(lab)["first"], curve(lab)["last"]) == ("0", "3")
    click(lab, "Clear")
    assert curve(lab)["heights"] == [0]
