import base64
import threading
from pathlib import Path

import ipywidgets
import pytest

from gridlib import draw, life, widgets
from gridlib.course import saving
from gridlib.widgets import Pictured
from gridlib.widgets.base import Panel
from gridlib.widgets.transfer import Download, Upload
from tests.widgets.life.user import deliver


class Plain(Panel):
    def still(self):
        return draw.cells({(0, 0)}, alt="One <cell>")


@pytest.mark.parametrize("make", [Plain, lambda: Pictured(ipywidgets.Button(), Plain().still())])
def test_the_outermost_widget_carries_a_picture_and_its_text(make):
    forms, metadata = make()._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in forms
    assert base64.b64decode(forms["image/png"]).startswith(b"\x89PNG")
    assert forms["text/plain"] == "One <cell>" and saving.MARK in metadata
    assert all("/" in key for key in forms)


def test_our_refusals_are_warnings_and_a_learners_value_error_has_its_line():
    board = Plain()
    board.guarded(life.pattern)("glyder")
    assert board.status.kind == "warning" and board.status.text.startswith("There is no pattern")
    board.guarded(lambda: int("x"))()
    assert board.status.kind == "error" and 'int("x")' in board.status.text


def test_every_script_survives_a_stalled_page():
    scripts = [path.read_text("utf-8") for path in Path(widgets.__file__).parent.rglob("*.js")]
    entries = [text.partition("export default")[2] for text in scripts if "export default" in text]
    assert len(entries) > 5 and all("whenAlive(" in entry for entry in entries)


def test_an_error_in_a_callback_is_shown_with_its_line_until_the_next_click():
    def divide():
        return 1 / 0

    board = Plain()
    board.button("Go", divide).click()
    assert board.status.kind == "error"
    assert "ZeroDivisionError" in board.status.text and "return 1 / 0" in board.status.text
    board.button("Fine", list).click()
    assert board.status.text == ""


def test_a_callback_holds_the_lock():
    board, got = Plain(), []

    def try_from_another_thread():
        thread = threading.Thread(target=lambda: got.append(board.lock.acquire(blocking=False)))
        thread.start()
        thread.join()

    board.guarded(try_from_another_thread)()
    assert got == [False]


def test_a_quiet_change_calls_nothing():
    board, seen = Plain(), []
    slider = board.on_value(ipywidgets.IntSlider(), seen.append)
    board.set_quietly(slider, value=3)
    slider.value = 4
    assert seen == [4]


def test_the_same_announcement_twice_is_a_change_both_times():
    board, heard = Plain(), []
    board.status.observe(lambda change: heard.append(change.new.strip()), "spoken")
    for _ in range(3):
        board.announce("Live")
    assert heard == ["Live"] * 3


def test_an_upload_is_joined_from_its_pieces_even_after_one_that_broke_off():
    board, files = Plain(), []
    upload = Upload(board, lambda *file: files.append(file), limit=10)
    deliver(upload, {"name": "lost", "size": 9, "start": 0}, [b"xxxxxx"])
    deliver(upload, {"name": "a", "size": 5, "start": 0}, [b"abc"])
    deliver(upload, {"name": "a", "size": 5, "start": 3}, [b"de"])
    deliver(upload, {"name": "empty", "size": 0, "start": 0}, [b""])
    deliver(upload, {"name": "big", "size": 11})
    assert files == [("a", b"abcde"), ("empty", b"")]
    assert board.status.text == "big has 11 bytes, and the limit is 10."


@pytest.mark.parametrize("contents", ["柯洁", "柯洁".encode()])
def test_a_download_goes_as_bytes_to_the_view_that_asked(contents):
    download, sent = Download(Plain(), lambda: ("a.sgf", contents)), []
    download.send = lambda *message: sent.append(message)
    deliver(download, {"view": 7})
    assert sent == [({"name": "a.sgf", "view": 7}, ["柯洁".encode()])]
