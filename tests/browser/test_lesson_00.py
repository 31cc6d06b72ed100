"""Lesson 00's first minutes, in a small window, as a newcomer takes them."""

import re

from playwright.sync_api import expect

WHOLE = 0.99  # of a board; its edges can fall between pixels


def run(notebook, words, place):
    """Scroll the code with these words to a place in the window, click it and press Shift+Enter."""
    index = next(i for i, cell in enumerate(notebook.cells()) if words in cell["source"])
    # Some releases of JupyterLab build only the cells that are near the window.
    notebook.page.evaluate("n => jupyterapp.shell.currentWidget.content.scrollToItem(n)", index)
    editor = notebook.cell(index).locator(".cm-content")
    editor.evaluate("(editor, block) => editor.scrollIntoView({ block })", place)
    editor.click()
    notebook.page.keyboard.press("Shift+Enter")
    notebook.value("None")  # the kernel answers once the cell has run
    return notebook.output(index)


def test_after_shift_enter_the_board_is_in_view(notebook):
    notebook.page.set_viewport_size({"width": 1024, "height": 768})
    notebook.open("00-start-here.ipynb")
    expect(run(notebook, "All is ready", "nearest")).to_contain_text("All is ready.")
    run(notebook, "start = go.Position", "center")
    for place in ["start", "center", "end"]:
        life = run(notebook, 'LifeBoard("r-pentomino"', place).locator(".gl-board")
        expect(life.get_by_role("application")).to_be_in_viewport(ratio=WHOLE)
        expect(life.get_by_role("button", name=re.compile(r"\bPlay\b"))).to_be_in_viewport()
        go = run(notebook, "GoBoard(start", place).locator(".gl-board")
        expect(go.locator(".go-wood")).to_be_in_viewport(ratio=WHOLE)
