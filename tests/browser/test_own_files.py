"""Lessons 17 and 18, done as they say: in JupyterLab's editor and its terminal."""

import os

import pytest
from playwright.sync_api import expect

from tests.programs import model
from tools.browser.jupyterlab import wait_until


def choose(page, *labels):
    page.locator(".lm-MenuBar-itemLabel", has_text=labels[0]).click()
    for label in labels[1:]:
        page.locator(".lm-Menu").last.get_by_text(label, exact=True).click()


@pytest.mark.skipif(os.name == "nt", reason="the command is typed for bash")
def test_a_file_is_made_checked_and_run_in_the_terminal(notebook, server):
    page = notebook.run("from gridlib.exercises import check", 'check("18-graph", "my_go.py")').page
    expect(notebook.output(1)).to_contain_text("There is no file my_go.py")

    choose(page, "File", "New", "Python File")
    page.locator(".lm-DockPanel .lm-TabBar-tab", has_text="untitled.py").click(button="right")
    page.get_by_text("Rename Python File").click()
    page.locator(".jp-Dialog input").fill("my_go.py")
    page.keyboard.press("Enter")
    expect(page.locator(".lm-DockPanel .lm-TabBar-tab", has_text="my_go.py")).to_be_visible()
    page.locator(".jp-FileEditor .cm-content").click()
    page.keyboard.insert_text(model("18-graph") + "\nprint(len(grid_graph(3)))\n")
    page.keyboard.press("Control+s")
    wait_until(lambda: (server.folder / "my_go.py").stat().st_size, "the file to be saved")

    notebook.command("docmanager:open", path=notebook.path.name)
    expect(notebook.run_all().output(1)).to_contain_text("Passed")

    choose(page, "File", "New", "Terminal")
    page.wait_for_function(
        "jupyterapp.shell.currentWidget.content.session?.connectionStatus == 'connected'"
    )
    page.locator(".jp-Terminal .xterm-screen").click()
    page.keyboard.type("python my_go.py > out.part 2>&1; mv out.part out.txt\n")
    wait_until((server.folder / "out.txt").exists, "the program to run")
    assert (server.folder / "out.txt").read_text() == "9\n"
