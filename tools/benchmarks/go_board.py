"""From a click to its stone on a 19 by 19 board, in real JupyterLab in Chromium.

The peer is the least that any widget can take: a plain ipywidgets Button that changes its own
label. Each time runs, in the browser, from the click to the first frame after the page changes.
"""

import random
import statistics
import tempfile
import time
from functools import partial

from gridlib import go
from gridlib.go.tree_files import tree_from_game, tree_to_sgf
from gridlib.widgets import GoLab
from tools.browser.go_mouse import Wood
from tools.browser.jupyterlab import Notebook, browser_at, running_lab
from tools.programs import program

START, CLICKS = 120, 30  # the clicks are the next moves of a real game
CASES = {
    "No overlay": "GoBoard(start)",
    "The same, kept": "GoBoard(start, keep='benchmark')",
    "Kept, with 200 entries of earlier work": "with_earlier_work(GoBoard(start, keep='entries'))",
    "Liberties": "GoBoard(start, overlay='liberties')",
    "The graph": "GoBoard(start, overlay='graph')",
    "No overlay, in a record of 700 nodes": "opened(GoLab())",
    "The graph, in that record": "opened(GoLab(overlay='graph'))",
}
CELL = """
import ipywidgets
from gridlib import go
from gridlib.widgets import GoBoard, GoLab

def opened(lab):
    lab.load("record.sgf", {record!r})
    return lab

def with_earlier_work(board):
    for moves in range(1, 201):
        board.game = go.famous_game("alphago-lee-2").replay(moves)
    board.game = start
    board.keeper.save()
    assert len(board.keeper.earlier) == 200
    return board

start = go.famous_game("alphago-lee-2").replay({start})
board, button = {board}, ipywidgets.Button(description="0")
button.add_class("peer")
button.on_click(lambda _: setattr(button, "description", str(int(button.description) + 1)))
display(button, board)
"""
STOPWATCH = """([selector, text]) => {
    window.elapsed = new Promise(resolve => {
        let start;
        addEventListener("click", event => (start = event.timeStamp), {capture: true, once: true});
        const observer = new MutationObserver(() => {
            if (document.querySelector(selector)?.textContent.trim() !== text) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(document.body, {childList: true, characterData: true, subtree: true});
    });
}"""


def timed(page, click, selector, text=""):
    page.wait_for_timeout(150)  # let the last click's messages drain, as between a player's moves
    page.evaluate(STOPWATCH, [selector, text])
    click()
    return page.evaluate("window.elapsed")


def record(nodes, moves):
    """SGF of the first moves of a real game, with random variations up to so many nodes."""
    tree = tree_from_game(go.famous_game("alphago-lee-2").replay(moves))
    rng, main, size = random.Random(0), tree.root.onward(), moves + 1
    while size < nodes:
        tree.go_to(rng.choice(main[:-1]))
        for point in rng.sample(sorted(tree.game.position.stones(go.EMPTY)), 10):
            if tree.game.is_legal(point):
                tree.play(point)
                size += 1
    return tree_to_sgf(tree).encode()


def steps():
    """The kernel's time for a step through a tree, with all that the lab then draws."""
    times = {}
    for nodes in (700, 7000):
        lab = GoLab()
        lab.load("record.sgf", record(nodes, 200))
        started = time.process_time()
        for step in ([lab.undo] * 100 + [lab.redo] * 100) * 3:
            step()
        times[nodes] = (time.process_time() - started) / 600 * 1000
        lab.close()
    small, large = times.values()
    print(f"A step takes {small:.2f} ms in 700 nodes and {large:.2f} ms in 7,000: ", end="")
    print(f"{large / small:.2f} times as long.")


def main():
    steps()
    final = go.famous_game("alphago-lee-2").replay(START + CLICKS)
    points = [final.position.name(point) for _, point in final.moves[START:]]
    print("| Board | Click to stone, median | 90th percentile | Button, median | Ratio |")
    print("|---|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        running_lab(home) as server,
        browser_at(program("chromium")) as browser,
    ):
        for label, board in CASES.items():
            cell = CELL.format(record=record(700, START), start=START, board=board)
            notebook = Notebook(server, browser).run(cell)
            page, wood, stones, buttons = notebook.page, Wood(notebook.board(), 19), [], []
            for presses, point in enumerate(points, start=1):
                selector = f'.go-stone[data-point="{point}"]'
                stones.append(timed(page, partial(page.mouse.click, *wood.pixel(point)), selector))
                buttons.append(timed(page, page.locator(".peer").click, ".peer", str(presses)))
            assert notebook.value("board.position") == repr(final.position)
            ours, peer = statistics.median(stones), statistics.median(buttons)
            slow = statistics.quantiles(stones, n=10)[-1]
            print(f"| {label} | {ours:.0f} | {slow:.0f} | {peer:.0f} | {ours / peer:.2f} |")
            notebook.close()


if __name__ == "__main__":
    main()
