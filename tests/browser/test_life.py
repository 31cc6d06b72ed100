"""The Life board and lab in a real JupyterLab. A notebook is slow to open, so tests are long."""

import re

import nbformat
from playwright.sync_api import expect

from gridlib import draw, life
from gridlib.draw.figure import bundle

IMPORTS = "from gridlib.widgets import LifeBoard, LifeLab\n"


def click(board, label):
    board.get_by_role("button", name=re.compile(rf"\b{label}\b")).click()


def expect_readout(board, generation, population):
    expect(board.locator(".gl-generation")).to_have_text(f"{generation:,}")
    expect(board.locator(".gl-population")).to_have_text(f"{population:,}")


def spot(board, x, y):
    """Where on the page a cell is, on a board that started empty: (0, 0) is in the middle."""
    canvas = board.get_by_role("application")
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    return box["x"] + box["width"] / 2 + 20 * x, box["y"] + box["height"] / 2 + 20 * y


def drag(board, start, end):
    mouse = board.page.mouse
    mouse.move(*spot(board, *start))
    mouse.down()
    mouse.move(*spot(board, *end), steps=2)
    mouse.up()


def expect_painted(board, cells, shade="dark"):
    """Wait until just these cells near the middle are painted, reading the canvas's own pixels."""
    board.page.mouse.move(0, 0)
    board.page.wait_for_function(
        """([canvas, cells, shade]) => {
            const found = [];
            for (let x = -6; x <= 6; x++) for (let y = -6; y <= 6; y++) {
                const at = [canvas.width / 2 + 20 * x, canvas.height / 2 + 20 * y];
                const [, green, , alpha] = canvas.getContext("2d").getImageData(...at, 1, 1).data;
                const inked = shade === "dark" ? green < 90 : green > 200;
                if (alpha === 255 && inked) found.push([x, y]);
            }
            return JSON.stringify(found) === JSON.stringify(cells);
        }""",
        arg=[board.get_by_role("application").element_handle(), sorted(map(list, cells)), shade],
    )


def test_drawing_stepping_and_playing_leave_a_second_board_alone(notebook):
    notebook.run(IMPORTS + "a = LifeBoard()\na", "b = LifeBoard('block')\nb")
    page, board = notebook.page, notebook.board(0)
    assert board.evaluate("board => board.parentNode.scrollWidth <= board.parentNode.clientWidth")

    for x in (-1, 0, 1):
        page.mouse.click(*spot(board, x, 0))
    click(board, "Step")
    expect_readout(board, 1, 3)
    expect_painted(board, {(0, -1), (0, 0), (0, 1)})
    assert notebook.value("sorted(a.cells)") == "[(0, -1), (0, 0), (0, 1)]"

    drag(board, (-5, 4), (5, 4))  # a quick drag leaves no gaps
    expect_readout(board, 0, 14)
    drag(board, (-5, 4), (4, 4))  # and one that starts on a live cell erases
    expect_painted(board, {(0, -1), (0, 0), (0, 1), (5, 4)})
    click(board, "Pan")
    expect(board.get_by_role("application")).to_have_css("cursor", "grab")
    drag(board, (0, 0), (-2, 1))
    expect_painted(board, {(-2, 0), (-2, 1), (-2, 2), (3, 5)})

    click(board, "Play")
    notebook.wait_for("a.generation > 4")
    click(board, "Pause")
    expect(board.locator(".gl-spoken")).to_contain_text("Paused")
    generation = int(notebook.value("a.generation"))
    expect(board.locator(".gl-spoken")).to_contain_text(f"Generation {generation},")
    click(board, "Back")
    expect_readout(board, generation - 1, 3)

    notebook.value("setattr(a, 'cells', {(2, -1)})")
    expect_painted(board, {(0, 0)})
    try:
        notebook.theme("Dark")
        expect_painted(board, {(0, 0)}, "light")
    finally:
        notebook.theme("Light")
    expect_readout(notebook.board(1), 0, 4)


def test_the_keyboard_alone_works_the_board_and_harms_no_cell(notebook):
    faulty = "def step(cells):\n    return cells['<b>']\n\nLifeBoard('glider', step=step)"
    notebook.run(IMPORTS + "LifeBoard()", faulty)
    keyboard, board = notebook.page.keyboard, notebook.board(0)
    before = [(cell["cell_type"], cell["source"]) for cell in notebook.cells()]

    board.get_by_label("Pattern", exact=True).focus()
    keyboard.press("Tab")
    expect(board.locator(".gl-spoken")).to_have_text("0, 0: dead, 0 neighbours")
    for key in ["Enter", "ArrowDown", "Space", "ArrowDown", "Enter", "n"]:
        keyboard.press(key)
    expect_painted(board, {(-1, 1), (0, 1), (1, 1)})
    expect(board.locator(".gl-spoken")).to_have_text("Generation 1, 3 live cells.")
    keyboard.type("xddamM1b")  # to JupyterLab: cut, delete, insert, merge and more
    expect_readout(board, 0, 3)
    board.get_by_role("button", name="Step").press("Enter")
    expect_readout(board, 1, 3)
    board.get_by_role("slider").press("ArrowRight")
    expect(board.locator(".gl-spoken")).to_have_text("20 generations a second")
    expect(board.get_by_role("slider")).to_have_attribute("aria-label", "Speed")
    assert [(cell["cell_type"], cell["source"]) for cell in notebook.cells()] == before

    board.get_by_role("application").press("Shift+Enter")
    expect(notebook.page.locator(".jp-InputPrompt").first).to_have_text("[3]:")

    second = notebook.board(1)
    click(second, "Play")
    expect(second.get_by_role("status")).to_contain_text("line 2:  return cells['<b>']")
    expect(second.get_by_role("status")).to_be_in_viewport()
    expect(second.get_by_role("button", name="Play")).to_be_visible()


def test_the_lab_loads_stamps_jumps_and_is_a_picture_when_reopened(notebook):
    notebook.run(IMPORTS + "lab = LifeLab()\nlab")
    page, lab = notebook.page, notebook.board()
    message = lab.get_by_role("status")

    def upload(name, data):
        file = {"name": name, "mimeType": "text/plain", "buffer": data}
        lab.locator("input[type=file]").set_input_files(file)

    lab.get_by_label("Stamp").select_option("blinker")
    click(lab, "Rotate")
    expect(lab.locator(".gl-spoken")).to_contain_text("Turned")
    page.mouse.click(*spot(lab, 2, 2))
    upload("bad.rle", b"x = 3, y = 1\n3?!")
    expect(message).to_contain_text("bad.rle was not loaded")
    expect_painted(lab, {(2, 1), (2, 2), (2, 3)})

    lab.get_by_label("Paste").fill("OO\nOO")
    click(lab, "Load")
    expect_readout(lab, 0, 4)
    gun = life.pattern("gosper-gun")
    upload("gun.rle", life.to_rle(gun).encode() + b" " * 11_000_000)  # too big for one message
    expect_readout(lab, 0, 36)
    with page.expect_download() as download:
        click(lab, "Download")
    assert life.read(download.value.path()).cells == gun.cells

    lab.get_by_label("Generation", exact=True).fill("10^9")
    page.keyboard.press("Enter")
    expect_readout(lab, 10**9, 166_666_713)
    click(lab, "Reset")
    lab.get_by_label("Rule").select_option("Seeds")
    click(lab, "Jump")
    click(lab, "Stop")
    expect(message).to_contain_text("Stopped")
    lab.get_by_label("or type").fill("B0/S")
    page.keyboard.press("Enter")
    expect(message).to_contain_text("The rule is still B2/S.")

    click(lab, "Jump")  # clearing the board away must not leave this running
    notebook.wait_for("lab._model.worker.is_busy")
    notebook.run_all()
    notebook.wait_for("not Out[1]._model.worker.is_busy")

    notebook.save_and_reopen()
    expect(notebook.output(0).get_by_alt_text("A Life board")).to_be_visible()
    expect(notebook.output(0)).not_to_contain_text("model not found")


def test_a_drawing_outlives_a_stalled_page_and_a_restart_of_the_server(notebook):
    page, sent = notebook.page, []
    page.set_viewport_size({"width": 1024, "height": 768})
    page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
    sources = [IMPORTS + "LifeBoard(keep='drawing')", "LifeBoard('glider')"]
    notebook.create([nbformat.v4.new_code_cell(source) for source in sources])
    notebook.stall_at_script("gl-life-readout")
    board = notebook.run_all().board()
    expect_readout(board, 0, 0)
    assert any('"request_state"' in str(data) for data in sent)  # so the stall did harm

    canvas = board.get_by_role("application").element_handle()
    drag(board, (-1, 0), (1, 0))
    page.keyboard.press("n")
    notebook.wait_for_picture("3 live cells at (0, -1), (0, 0), (0, 1)")
    assert canvas.evaluate("canvas => canvas === document.activeElement")
    board.evaluate("board => board.scrollIntoView()")
    for part in (board.get_by_role("button", name="Play"), board.get_by_role("status")):
        expect(part).to_be_in_viewport(ratio=0.99)
    click(notebook.board(1), "Step")
    notebook.wait_for_picture("5 live cells")

    notebook.save_and_reopen(restart=True)
    assert [len(cell["outputs"]) for cell in notebook.cells()] == [1, 1]
    expect(notebook.output(0).get_by_alt_text("(0, -1), (0, 0), (0, 1)")).to_be_visible()
    expect(notebook.output(0)).to_contain_text("To carry on, run the cells")
    expect(notebook.output(1)).to_contain_text("It was not kept")

    board = notebook.run_all().board()
    expect_readout(board, 1, 3)
    click(board, "Start again")
    expect_readout(board, 0, 0)
    click(board, "Bring back: 3 cells")
    expect_readout(board, 0, 3)
    board.get_by_role("application").scroll_into_view_if_needed()
    expect_painted(board, {(-1, 0), (0, 0), (1, 0)})

    page.evaluate("navigator.clipboard.writeText = () => Promise.reject(), 0")
    click(board, "Copy code")
    code = "cells = {\n    (-1, 0), (0, 0), (1, 0),\n}\n"
    expect(board.get_by_label("Text to copy")).to_have_value(code)


def test_the_lab_comes_into_view_and_its_states_and_earlier_work_can_be_clicked(notebook):
    page = notebook.page
    page.set_viewport_size({"width": 1366, "height": 768})
    source = IMPORTS + "lab = LifeLab(states=[1, '<b>'])\nlab"
    notebook.create(
        [nbformat.v4.new_code_cell(source), nbformat.v4.new_markdown_cell("a\n\n" * 50)]
    )
    page.locator(".cm-content").first.press("Shift+Enter")
    lab = page.locator(".gl-board")
    expect(lab.get_by_role("button", name="Upload")).to_be_attached()
    expect_readout(lab, 0, 0)
    expect(lab.get_by_role("button", name="Play")).to_be_in_viewport(ratio=0.99)

    drag(lab, (-1, 0), (0, 0))
    lab.get_by_role("button", name="<b>").click()
    expect(lab.get_by_role("button", name="<b>")).to_have_attribute("aria-pressed", "true")
    drag(lab, (0, 0), (1, 0))  # it starts on a cell of another state, so it paints
    notebook.wait_for("lab.cells == {(-1, 0): 1, (0, 0): '<b>', (1, 0): '<b>'}")
    expect_painted(lab, {(-1, 0)})  # only state 1 is dark

    notebook.value("[setattr(lab, 'cells', {(x, 0)}) for x in range(14)]")
    click(lab, "Earlier work")
    entries = lab.get_by_role("listitem")
    expect(entries).to_have_count(12)
    click(lab, "Show more")
    expect(entries).to_have_count(14)
    click(entries.first, "Delete")
    click(entries.first, "Delete for good")
    expect(entries).to_have_count(13)
    click(entries.last, "3 cells, 2 states")
    expect_readout(lab, 0, 3)
    page.keyboard.type("x")  # the focus is still on the board, so no cell is cut
    assert len(notebook.cells()) == 2


def test_an_untrusted_notebook_shows_stills_and_animations(notebook):
    glider = life.pattern("glider").cells
    still, animation = draw.cells(glider), draw.animate([glider, life.step(glider)])
    cells = [
        nbformat.v4.new_code_cell("", outputs=[nbformat.v4.new_output("display_data", forms)])
        for forms in (bundle(still, still.alt), animation._repr_mimebundle_())
    ]
    notebook.create(cells)
    for index, alt in enumerate([still.alt, animation.alt]):
        image = notebook.output(index).get_by_alt_text(alt)
        expect(image).to_be_visible()
        expect(image).not_to_have_js_property("naturalWidth", 0)
    expect(notebook.page.locator(".jp-OutputArea-output.jp-mod-trusted")).to_have_count(0)
