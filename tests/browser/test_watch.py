from pathlib import Path

from playwright.sync_api import expect

from tests.widgets.watch import lessons

LESSONS = Path(lessons.__file__).read_text(encoding="utf-8") + "from gridlib.widgets import watch"
MARKUP = "<img src=x onerror=alert(1)>"


def test_buttons_keys_legend_and_play(notebook):
    notebook.page.set_viewport_size({"width": 1024, "height": 900})
    notebook.run(LESSONS, "watch(play, FIGHT, 'D2', go.BLACK)")
    board, keys = notebook.board(), notebook.page.keyboard
    caption, heights = board.locator(".gl-watch-caption"), set()
    expect(caption).to_contain_text("play is called")
    heights.add(board.bounding_box()["height"])
    board.get_by_role("button", name="Forward").click()
    expect(board.locator(".gl-watch-now")).to_contain_text("placed = position.with_stones")
    expect(board.locator('.go-stone[data-point="D2"]')).to_have_attribute("data-color", "black")
    spoken = board.locator(".gl-watch-view [aria-live]")
    expect(spoken).to_contain_text("Step 2 of 43. placed now has a black stone on D2.")

    tag = board.locator(".gl-watch-marks text", has_text="point")
    expect(tag).to_have_count(1)
    board.locator("button[name=point]").click()
    expect(tag).to_have_count(0)

    # To JupyterLab these keys would delete, cut or leave the cell.
    cells = [cell["source"] for cell in notebook.cells()]
    for key in ["d", "d", "x", "ArrowDown", "End", "ArrowLeft"]:
        keys.press(key)
    expect(spoken).to_contain_text("Step 42 of 43")
    heights.add(board.bounding_box()["height"])
    keys.press("p")
    expect(caption).to_contain_text("play returns")
    expect(board.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert [cell["source"] for cell in notebook.cells()] == cells
    assert heights == {board.bounding_box()["height"]}
    for part in (board, board.locator(".gl-watch-code")):
        assert part.evaluate("part => part.scrollWidth <= part.clientWidth")

    notebook.save_and_reopen()
    notebook.page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(1)")
    expect(notebook.page.locator('img[alt^="An animation of 43 steps"]')).to_be_visible()


def test_the_focus_survives_a_variables_going_and_text_stays_text(notebook):
    notebook.run(LESSONS, f"watch(lambda text: print(text) or neighbors((0, 0)), {MARKUP!r})")
    board, keys = notebook.board(), notebook.page.keyboard
    board.get_by_role("button", name="Forward").click()
    expect(board.locator(".gl-watch-printed")).to_have_text(MARKUP)
    expect(board.locator("img")).to_have_count(0)
    board.locator("button[name=cell]").click()
    keys.press("Home")
    expect(board.locator("button[name=cell]")).to_have_count(0)
    keys.press("ArrowRight")
    expect(board.locator(".gl-watch-caption")).to_contain_text("neighbors is called")


def test_it_grows_with_jupyterlabs_fonts_and_finds_source_under_a_magic(notebook):
    timed = "%%time\ndef first(position, point):\n    return surrounded(position, position[point])"
    notebook.run(LESSONS, timed, "watch(first, FIGHT, (1, 2))")
    board = notebook.board()
    code, stage = board.locator(".gl-watch-code"), board.locator(".gl-watch-stage")
    expect(code).to_contain_text("def first(position, point):")
    expect(stage.locator("text", has_text="row")).to_have_count(1)
    board.get_by_role("button", name="Step over").click()
    expect(board.locator(".gl-watch-caption")).to_have_text("first returns set().")
    expect(code).to_have_css("font-size", "13px")
    width = stage.bounding_box()["width"]
    notebook.command("application:toggle-presentation-mode")
    expect(code).to_have_css("font-size", "16px")
    assert stage.bounding_box()["width"] > width
