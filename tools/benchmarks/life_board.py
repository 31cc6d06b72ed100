"""Frames a second on a 128-square soup: the Life board, beside a matplotlib image in ipywidgets.

Both play in one real JupyterLab, and the browser counts the new pictures it shows. That is wall
time, so run it on a quiet machine. Each is checked against the Counter afterwards.
"""

import ast
import statistics
import tempfile

from playwright.sync_api import expect

from gridlib import life
from tools.browser.jupyterlab import Notebook, browser_at, running_lab
from tools.programs import program

SECONDS, ROUNDS, CLICKS = 4, 3, 20
SETUP = """
from gridlib import life
from gridlib.widgets import LifeBoard, LifeLab
soup, torus = life.soup(128, 128, seed=1), life.Edges(128, 128)

def with_earlier_work(board, entries):
    for seed in range(entries):
        board.cells = life.soup(32, 32, seed=seed)
    board.cells = soup
    return board
"""
LONG_LIST = "Life board, plane, kept, with 200 entries of earlier work"
BOARDS = {
    "Life board, plane": "LifeBoard(soup, speed=30)",
    "Life board, plane, kept": "LifeBoard(soup, speed=30, keep='benchmark')",
    LONG_LIST: "with_earlier_work(LifeBoard(soup, speed=30, keep='long-list'), 200)",
    "Life board, torus": "LifeBoard(soup, edges=torus, speed=30)",
    "Life board, a learner's step": "LifeBoard(soup, step=life.step, speed=30)",
    "Life lab, with its plot": "LifeLab(soup, speed=30)",
}
# matplotlib at its best: one figure, kept, with only the image's data replaced for each frame.
MATPLOTLIB = """
import io
import ipywidgets
from matplotlib.figure import Figure

class Player:
    cells, generation = soup, 0

player, figure = Player(), Figure(figsize=(4, 4), dpi=100)
ax = figure.add_axes((0, 0, 1, 1), xticks=[], yticks=[])
picture = ax.imshow(life.to_grid(soup, 128, 128), cmap="binary", interpolation="nearest")
image, button = ipywidgets.Image(), ipywidgets.Button(description="Next")

def advance(_):
    player.cells = life.advance(player.cells, 1, edges=torus)
    player.generation += 1
    picture.set_data(life.to_grid(player.cells, 128, 128))
    file = io.BytesIO()
    figure.savefig(file, format="png")
    image.value = file.getvalue()

button.on_click(advance)
ipywidgets.VBox([button, image])
"""
COUNT_FRAMES = """async (readout, seconds) => {
    let frames = 0;
    new MutationObserver(() => frames++).observe(readout, { childList: true });
    await new Promise((done) => setTimeout(done, 1000 * seconds));
    return frames / seconds;
}"""
COUNT_IMAGES = """async (button, seconds) => {
    let [frames, playing] = [0, true];
    button.parentNode.querySelector("img").onload = () => playing && (frames++, button.click());
    button.click();
    await new Promise((done) => setTimeout(done, 1000 * seconds));
    playing = false;
    return frames / seconds;
}"""
TIME_PAUSE = """(button) => new Promise((done) => {
    const start = performance.now();
    const observer = new MutationObserver(() => done(performance.now() - start));
    observer.observe(button, { childList: true });
    button.click();
})"""

# Steps at a brisk hand's pace, so that the writes and the saved pictures fall among the clicks.
TIME_STEPS = """async (button, clicks) => {
    const readout = button.closest(".gl-board").querySelector(".gl-generation");
    let total = 0;
    for (let i = 0; i < clicks; i++) {
        await new Promise((done) => setTimeout(done, 50 + ((i * 170) % 600)));
        const start = performance.now();
        await new Promise((done) => {
            new MutationObserver(done).observe(readout, { childList: true });
            button.click();
        });
        total += performance.now() - start;
    }
    return total / clicks;
}"""


def check(notebook, edges):
    generation, cells = ast.literal_eval(notebook.value("player.generation, player.cells"))
    expected = life.soup(128, 128, seed=1)
    for _ in range(generation):
        expected = life.step(expected, edges=edges)
    assert generation > 0 and cells == expected


def play_board(notebook, source):
    board = notebook.run(SETUP, f"player = {source}\nplayer").board()
    rates, pauses, steps = [], [], []
    for _ in range(ROUNDS):
        board.get_by_role("button", name="Reset").click()
        expect(board.locator(".gl-generation")).to_have_text("0")
        steps.append(board.get_by_role("button", name="Step").evaluate(TIME_STEPS, CLICKS))
        board.get_by_role("button", name="Reset").click()
        expect(board.locator(".gl-generation")).to_have_text("0")
        board.get_by_role("button", name="Play").click()
        rates.append(board.locator(".gl-generation").evaluate(COUNT_FRAMES, SECONDS))
        pauses.append(board.get_by_role("button", name="Pause").evaluate(TIME_PAUSE))
    check(notebook, life.Edges(128, 128) if "torus" in source else None)
    return [statistics.median(figures) for figures in (rates, pauses, steps)]


def play_matplotlib(notebook):
    button = notebook.run(SETUP, MATPLOTLIB).page.get_by_role("button", name="Next", exact=True)
    rates = []
    for _ in range(ROUNDS):
        notebook.value("vars(player).clear()")  # back to the soup
        rates.append(button.evaluate(COUNT_IMAGES, SECONDS))
    check(notebook, life.Edges(128, 128))
    return [statistics.median(rates)]


def main():
    chromium = program("chromium")
    with (
        tempfile.TemporaryDirectory() as home,
        running_lab(home) as server,
        browser_at(chromium) as browser,
    ):
        results = {}
        for name, source in {**BOARDS, "matplotlib redraw, torus": None}.items():
            notebook = Notebook(server, browser)
            results[name] = play_board(notebook, source) if source else play_matplotlib(notebook)
            notebook.close()
    (peer,) = results["matplotlib redraw, torus"]
    print("| 128-square soup | Frames a second | Against matplotlib | Pause (ms) | Step (ms) |")
    print("|---|--:|--:|--:|--:|")
    for name, (rate, *waits) in results.items():
        pause, step = [f"{wait:.0f}" for wait in waits] or ["", ""]
        print(f"| {name} | {rate:.1f} | {rate / peer:.1f}x | {pause} | {step} |")
    kept, unkept = results["Life board, plane, kept"], results["Life board, plane"]
    frame, click = unkept[0] / kept[0], kept[2] / unkept[2]
    print(
        f"\nKept against unkept: {frame:.2f}x a frame's time, {click:.2f}x a step's. Target: 1.1."
    )
    frame, click = kept[0] / results[LONG_LIST][0], results[LONG_LIST][2] / kept[2]
    print(f"200 entries against none: {frame:.2f}x a frame's time, {click:.2f}x a step's.")
    print(f"\nThe median of {ROUNDS} runs, each the soup's first {SECONDS} seconds. Target: 15.")


if __name__ == "__main__":
    main()
