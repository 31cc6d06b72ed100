import ast
import os
import re
import socket
import subprocess
import sys

import nbformat
import numpy as np
import pygame
import pytest

from gridlib import go, window
from gridlib.exercises.lessons import lesson15, lesson18
from tests.notebooks.every_notebook import TestRunAll, in_kernel, texts  # noqa: F401
from tests.test_window import event
from tools.running import fresh_kernel, read


@in_kernel
def test_its_window_plays_as_the_packages_does(lesson):
    game, table = go.Game(9), window.Table(go.Game(9))
    for text in "u B9 A9 A9 A8 A9 p E5 u u G3 x".split():  # noqa: SIM905
        window.update(table, event(text, 9))
        lesson.update(game, lesson.press(ord(text)) if len(text) == 1 else lesson.click(text))
        assert game.moves == table.game.moves
    assert len(game.moves) == 4


@in_kernel
def test_the_checks_use_its_functions(lesson):
    assert (lesson.SIZE, lesson.SPACING, lesson.MARGIN) == (9, lesson15.SPACING, lesson15.MARGIN)
    for pixel in [(x, y) for x in range(0, 380, 7) for y in range(0, 380, 11)]:
        assert lesson.to_point(*pixel) == lesson15.to_point(*pixel)
    ours, theirs = go.Game(9), go.Game(9)
    for one in [*lesson15.events().values(), *lesson.script]:
        assert lesson.update(ours, one) == lesson15.update(theirs, one)


@in_kernel
def test_the_claims_in_its_prose(lesson):
    game = go.Game(9)
    assert lesson.rehearse(game, lesson.script) == ["accepted", None, *["accepted"] * 3]
    outcomes = lesson.rehearse(go.Game(9), map(lesson.click, ["B9", "A9", "A9", "A8", "A9"]))
    assert [i for i, outcome in enumerate(outcomes) if outcome == "refused"] == [2, 4]
    assert lesson.finished.is_over and lesson.finished.position == game.position
    assert not pygame.display.get_init()
    assert os.environ.get("SDL_VIDEODRIVER") != "dummy"  # or the real window would be invisible


def test_the_table_of_changes_puts_the_learners_own_game_in_the_window(path, monkeypatch):
    cells = read(path).cells
    wanted = re.compile(r"def (stone_image|to_pixel|caption|update|tone|make_sounds|main)\(")
    code = "\n".join(c.source for c in cells if c.cell_type == "code" and wanted.search(c.source))
    kept = [
        one
        for one in ast.parse(code).body
        if isinstance(one, ast.FunctionDef) or re.match(r"\(?[A-Z]{4}", ast.unparse(one))
    ]
    code = ast.unparse(kept).replace("go.star_points(SIZE)", "[]")
    (table,) = (cell.source for cell in cells if "| Ours | Yours |" in cell.source)
    for ours, yours in re.findall(r"^\| (`.+) \| (`.+) \|$", table, re.M):
        for old, new in zip(ours.split("`")[1::2], yours.split("`")[1::2], strict=True):
            code = code.replace(old, new)
    program = {"np": np, "pygame": pygame}
    exec(f"{code}\ndef caption(game): return str(game.to_play)", program)
    for variable in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):
        monkeypatch.setenv(variable, "dummy")
    pygame.display.init()
    for point in [(0, 1), (0, 0), (0, 0), (1, 0)]:  # the third is refused, and the last captures
        pixel = program["to_pixel"](*point)
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=pixel))
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_p))
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    game = program["main"](lesson18.Game(9))
    assert (game.prisoners, game.to_play) == ({1: 1, 2: 0}, 1)
    page = pygame.Surface((400, 400))
    program["draw"](page, game)
    assert max(page.get_at((72, 36))[:3]) < 10 and page.get_at((36, 36)) == pygame.Color(
        "burlywood"
    )


TOLD_THERE_IS_A_SCREEN = """
import faulthandler
faulthandler.dump_traceback_later(90, exit=True, file=sys.__stderr__)  # a hang fails the test
with patch.dict(os.environ, {settings}), patch.object(window, "MAX_SCREEN_SECONDS", 3):
    exec({cell!r}, dict(globals()))
faulthandler.cancel_dump_traceback_later()
assert not pygame.display.get_init()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 has DISPLAY")
@pytest.mark.parametrize("screen", ["missing", "refusing", "silent", "invisible"])
def test_told_of_a_screen_that_is_not_there_it_says_so(kernel, screen, tmp_path):
    (cell,) = (c.source for c in kernel.notebook.cells if "I_HAVE_A_SCREEN = False" in c.source)
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if screen == "silent":
            server.listen()
        stale = f"127.0.0.1:{server.getsockname()[1] - 6000}"
        settings = {
            "DISPLAY": stale if screen in ("refusing", "silent") else "",
            "SDL_VIDEODRIVER": "dummy" if screen == "invisible" else "",
            "WAYLAND_DISPLAY": "none",
            "XDG_RUNTIME_DIR": str(tmp_path),
        }
        told = cell.replace("I_HAVE_A_SCREEN = False", "I_HAVE_A_SCREEN = True")
        outputs = kernel.run(TOLD_THERE_IS_A_SCREEN.format(settings=settings, cell=told))
    assert "There is no screen" in "".join(output.text for output in outputs)


@pytest.mark.parametrize("lack", ["sys.modules['pygame'] = None", "sys.platform = 'emscripten'"])
def test_without_pygame_or_in_a_browser_run_all_says_so(path, lack):
    notebook = read(path)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(f"import sys; {lack}"))
    with fresh_kernel(notebook) as kernel:
        _, first, *rest = (texts(c) for c in kernel.notebook.cells if c.cell_type == "code")
    assert first[0].startswith("This lesson needs PyGame, which cannot run here")
    assert {tuple(said) for said in rest} == {("Skipped, because PyGame cannot run here.\n",)}


def test_its_exercises_can_be_listed_without_pygame():
    code = "import sys; sys.modules['pygame'] = None; import gridlib.exercises.lessons.lesson15"
    subprocess.run([sys.executable, "-c", code], check=True)
