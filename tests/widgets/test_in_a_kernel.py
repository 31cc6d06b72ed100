"""What needs a real kernel: boards' outputs, the freeing of old boards, and subshells."""

import copy
import re
from functools import partial
from queue import Empty

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel

from gridlib.course.saving import WIDGET_VIEW, before_save

SETUP = """
import gc, sys, time, types, weakref
from ipywidgets import VBox
from ipywidgets.widgets.widget import _instances
from gridlib import life
from gridlib.widgets import *
from gridlib.widgets.base import Panel

def boards():
    return sum(isinstance(widget, Panel) for widget in list(_instances.values()))
"""


class Kernel:
    def __init__(self, client):
        self.client = client

    def send(self, kind, content, metadata=None, **header):
        message = self.client.session.msg(kind, content, metadata=metadata)
        message["header"].update(header)
        self.client.shell_channel.send(message)
        return message["header"]["msg_id"]

    def start(self, code, cell=None):
        content = {"code": code, "silent": False, "store_history": True}
        return self.send("execute_request", content, cell and {"cellId": cell})

    def outputs(self, request):
        """Yield a request's outputs as they come."""
        while True:
            message = self.client.get_iopub_msg(timeout=90)
            if message["parent_header"].get("msg_id") != request:
                continue
            if message["content"].get("execution_state") == "idle":
                return
            if message["msg_type"] in ("stream", "display_data", "execute_result", "error"):
                output = nbformat.v4.output_from_msg(message)
                assert "ename" not in output and output.get("name") != "stderr", output
                yield output

    def run(self, code, cell=None):
        return list(self.outputs(self.start(code, cell)))

    def value(self, expression):
        return eval(self.run(f"print(repr({expression}))")[0].text)


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    manager, client = start_new_kernel(cwd=tmp_path_factory.mktemp("kernel"), startup_timeout=120)
    kernel = Kernel(client)
    kernel.run(SETUP)
    yield kernel
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.mark.parametrize(
    "make", ["LifeLab('glider', keep='k')", "GoLab()", "watch(life.step, set())"]
)
def test_old_boards_are_freed_when_their_cell_is_run_again(kernel, make):
    before = kernel.value("boards()")
    for _ in range(6):
        kernel.run(f"board = {make}\nboard", make)
    kernel.run("time.sleep(1.5)")  # a board's last picture holds it while it is drawn
    kernel.run("board = None", make)
    assert kernel.value("boards()") - before <= 3  # IPython's _, __ and ___


def test_a_board_that_is_still_held_or_shown_goes_on_working(kernel):
    kernel.run("board = LifeBoard('glider')\nboard", "a")
    kernel.run("old, number = board, max(Out)\ndisplay(LifeBoard('block'))", "b")
    kernel.run("board = LifeBoard('acorn')\ndisplay(VBox([LifeBoard('blinker')]))", "a")
    kernel.run("try: LifeBoard(speed=0)\nexcept ValueError: pass", "a")
    canvas = kernel.value("old.children[1].model_id")
    key = {"method": "custom", "content": {"type": "key", "key": "n", "id": 1}}
    list(kernel.outputs(kernel.send("comm_msg", {"comm_id": canvas, "data": key})))
    assert kernel.value("(old.generation, old.population, Out[number] is old)") == (1, 5, True)
    assert WIDGET_VIEW in kernel.run("old", "c")[-1].data
    live = "{w.population for w in _instances.values() if isinstance(w, LifeBoard)}"
    assert kernel.value(live) >= {3, 4, 5, 7}


def test_every_key_is_a_mime_type_and_saving_leaves_one_picture(kernel):
    outputs = kernel.run("LifeBoard('glider')")
    assert all(re.fullmatch(r"\w+/[\w.+-]+", key) for output in outputs for key in output.data)
    as_in_1_1_0 = copy.deepcopy(outputs)
    as_in_1_1_0[0].update(data={"gridlib": "1"}, metadata={})
    as_in_1_1_0[1].update(data=outputs[1].data | {"gridlib": "1"}, metadata={})
    for saved in (outputs, as_in_1_1_0):
        before_save({"type": "notebook", "content": {"cells": [{"outputs": saved}]}})
        assert [(sorted(output.data), output.metadata) for output in saved] == [
            (["image/png", "text/html", "text/plain"], {})
        ]


def test_in_colab_the_output_names_the_widget_manager(kernel):
    kernel.run(
        "sys.modules['google.colab.output'] = types.SimpleNamespace("
        "enable_custom_widget_manager=list, _widgets=types.SimpleNamespace(_installed_url='u'))"
    )
    for make in ["LifeBoard()", "watch(life.step, set())", "Pictured(VBox(), old.still())"]:
        metadata = kernel.run(f"old = LifeBoard()\n{make}")[-1].metadata
        assert metadata[WIDGET_VIEW] == {"colab": {"custom_widget_manager": {"url": "u"}}}
    kernel.run("del sys.modules['google.colab.output']")


def test_a_board_that_plays_in_a_subshell_leaves_a_cells_figure_alone(kernel):
    control = kernel.client.control_channel
    control.send(kernel.client.session.msg("create_subshell_request", {}))
    try:
        subshell = control.get_msg(timeout=20)["content"]["subshell_id"]
    except Empty:
        pytest.skip("this ipykernel has no subshells")
    kernel.run("from matplotlib import pyplot\nboard = LifeBoard('glider')")
    canvas = kernel.value("board.children[1].model_id")
    key = {"method": "custom", "content": {"type": "key", "key": "n", "id": 1}}
    step = partial(kernel.send, "comm_msg", {"comm_id": canvas, "data": key}, subshell_id=subshell)
    list(kernel.outputs(step()))  # ipykernel now sends this board's messages to the subshell
    wait = "while board.generation < 3: time.sleep(0.01)"
    code = f"pyplot.plot([1, 2])\nprint(flush=True)\n{wait}\npyplot.show()"
    outputs = kernel.outputs(kernel.start(code))
    next(outputs)
    step()
    step()
    assert ["image/png" in output.data for output in outputs] == [True]
