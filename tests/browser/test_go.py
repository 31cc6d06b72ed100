import re

import nbformat
import networkx as nx
from playwright.sync_api import expect

from gridlib import go
from tools.browser.go_mouse import Wood
from tools.browser.jupyterlab import wait_until

IMPORTS = "import networkx as nx\nfrom gridlib import go\nfrom gridlib.widgets import *\n"
MARKUP = "<img src=x onerror=document.title='broken'> $x^2$ **bold**"


def test_mouse_and_keyboard_on_two_boards(notebook):
    notebook.run(IMPORTS + "board = GoBoard(); board", "GoBoard(nx.grid_2d_graph(4, 4, True))", "1")
    wood, keys = Wood(notebook.board(0), 9), notebook.page.keyboard
    notebook.page.mouse.move(*wood.pixel("E5"))
    expect(wood.svg.locator(".go-ghost.go-black")).to_have_count(1)
    wood.play("A2", "A1", "B1")
    expect(wood.stone("A1")).to_have_count(0)
    expect(wood.message).to_have_text("Black played B1 and captured 1 stone.")
    wood.click("A1")
    expect(wood.message).to_contain_text("suicide")
    expect(wood.svg.locator(".go-refused")).to_have_count(1)
    wood.button("Undo").click()
    expect(wood.stone("A1")).to_have_attribute("data-color", "white")
    keys.press("r")  # shortcuts work from the board's buttons too
    expect(wood.stone("B1")).to_have_count(1)

    # To JupyterLab these keys would delete, cut, add or convert cells.
    sources = [(cell["cell_type"], cell["source"]) for cell in notebook.cells()]
    wood.board.locator(".go-wood").focus()
    for key in ["d", "d", "x", "a", "m", "ArrowUp", "ArrowUp", "ArrowRight"]:
        keys.press(key)
    expect(wood.board.locator(".go-view .gl-spoken")).to_have_text("B3, empty")
    keys.press("Enter")
    expect(wood.board.locator(".gl-status .gl-spoken")).to_contain_text("White played B3.")
    keys.press("p")
    expect(wood.message).to_have_text("Black passed.")
    assert [(cell["cell_type"], cell["source"]) for cell in notebook.cells()] == sources

    # On a torus the corner has four neighbours, two of them across the edges.
    torus = Wood(notebook.board(1), nx.grid_2d_graph(4, 4, True))
    torus.play((0, 1), (0, 0), (1, 0), (2, 2), (0, 3), (2, 1), (3, 0))
    expect(torus.stone((0, 0))).to_have_count(0)
    assert notebook.value("len(board.game.moves)") == "5"
    keys.press("Shift+Enter")
    notebook.page.wait_for_function("jupyterapp.shell.currentWidget.content.activeCellIndex === 2")


def test_counting_and_a_puzzle(notebook):
    notebook.run(
        IMPORTS + "position = go.Position.from_diagram('.X.O./OX.O./.X.O./.X.O./.X.O.')\n"
        "GoBoard(position, propose=False)",
        "PuzzleBoard('first-ladder')",
    )
    wood = Wood(notebook.board(0), 5)
    wood.button("Count").click()
    expect(wood.board.locator("caption")).to_have_text("White leads by 13.5")
    wood.click("A4")
    expect(wood.board.locator("caption")).to_have_text("White leads by 7.5")
    expect(wood.stone("A4")).to_have_class(re.compile("go-dead"))
    expect(wood.svg.locator(".go-square.go-black")).to_have_count(4)
    expect(wood.svg.locator(".go-cross")).to_have_count(1)

    puzzle = go.puzzle("first-ladder")
    wood = Wood(notebook.board(1), puzzle.position.shape)
    attempt = puzzle.attempt()
    wood.click(min(set(attempt.game.legal_moves()) - attempt.right_moves))
    expect(wood.message).to_contain_text("does not work")
    wood.button("Try again").click()
    expect(wood.message).to_have_text("Your move.")
    wood.play(*(point for color, point in puzzle.solution if color == puzzle.to_play))
    expect(wood.message).to_contain_text("Solved")


def test_a_game_against_a_bot_through_to_the_score(notebook):
    notebook.run(
        IMPORTS + "def wall(game):\n"
        "    return next((p for p in ['D1', 'D2', 'D3', 'D4', 'D5'] if game.is_legal(p)), 'pass')\n"
        "board = GoBoard(go.Game(5, komi=0.5), opponent=wall, propose=False); board"
    )
    wood = Wood(notebook.board(), 5)
    for row in "12345":
        wood.play(f"C{row}")
        expect(wood.stone(f"D{row}")).to_have_attribute("data-color", "white")
    wood.button("Pass").click()
    expect(wood.board.locator("caption")).to_have_text("Black wins by 4.5")
    assert notebook.value("len(board.game.moves), board.game.future") == "(12, [])"


def test_the_lab_opens_and_saves_records(notebook):
    notebook.page.set_viewport_size({"width": 1280, "height": 800})
    notebook.run(IMPORTS + "lab = GoLab(); lab")
    wood = Wood(notebook.board(), 9)
    wood.play("E5")

    def upload(text):
        file = {"name": "game.sgf", "mimeType": "text/plain", "buffer": text.encode()}
        wood.board.locator("input[type=file]").set_input_files(file)

    upload("no record at all")
    expect(wood.message).to_contain_text("your game is as it was")
    assert notebook.value("lab.game.moves") == "[Move(color=1, point=(4, 4))]"

    upload(f"(;SZ[19]GN[{MARKUP}]PB[{MARKUP}]PW[柯洁];B[pd]C[{MARKUP}]LB[aa:<b>];W[dp])")
    wood = Wood(wood.board, 19)
    expect(wood.stone("D4")).to_have_count(1)
    expect(wood.board.locator(".go-player b").first).to_have_text(MARKUP)
    assert notebook.value("len(lab.game.moves)") == "2"
    room = notebook.page.locator(".jp-NotebookPanel-notebook").bounding_box()
    board, panel = wood.svg.bounding_box(), wood.board.locator(".go-panel").first.bounding_box()
    assert wood.board.locator(".go-layout").bounding_box()["height"] < room["height"]
    assert board["x"] + board["width"] < panel["x"] < room["x"] + room["width"] - panel["width"]

    wood.button("Undo").click()
    expect(wood.board.locator(".go-comment")).to_have_value(MARKUP)
    expect(wood.board.locator(".go-heading")).to_have_text(MARKUP)
    expect(wood.board.locator(".go-label")).to_have_text("<b>")
    expect(wood.board.locator("img[src=x]")).to_have_count(0)
    assert go.read_sgf(save(wood)).white == "柯洁"


def save(wood):
    with wood.page.expect_download() as download:
        wood.button("Save SGF").click()
    return download.value.path()


def test_a_fork_is_drawn_and_followed_by_mouse_and_keys(notebook):
    notebook.page.set_viewport_size({"width": 1024, "height": 768})
    notebook.run(IMPORTS + "board = GoBoard(19); board")
    wood, keys = Wood(notebook.board(), 19), notebook.page.keyboard
    tree = wood.board.locator(".go-tree")
    wood.play("D4", "Q16")
    keys.press("u")
    expect(wood.stone("Q16")).to_have_count(0)
    expect(tree).to_be_hidden()
    wood.play("C3")
    keys.press("v")
    expect(wood.stone("Q16")).to_have_count(1)
    tree.locator('[data-name="1. Black D4"]').click()
    expect(wood.svg.locator(".go-branch")).to_have_count(2)
    keys.press("ArrowDown")
    expect(wood.stone("C3")).to_have_count(1)
    wood.button("Delete").click()
    expect(wood.stone("C3")).to_have_count(0)
    wood.svg.evaluate("svg => svg.scrollIntoView()")
    expect(wood.svg).to_be_in_viewport(ratio=0.99)
    expect(wood.message).to_be_in_viewport(ratio=0.99)
    wood.button("Undo delete").click()
    expect(wood.stone("C3")).to_have_count(1)
    wood.board.get_by_role("slider", name="Move").press("Home")
    expect(wood.stone("D4")).to_have_count(0)


def test_a_tall_tree_scrolls_and_a_record_is_legible_in_a_narrow_window(notebook):
    notebook.page.set_viewport_size({"width": 1024, "height": 768})
    notebook.run(
        IMPORTS + "RecordViewer('alphago-lee-2', move=37)",
        "board = GoBoard(9)\n"
        "for point in list(board.position.graph)[:30]:\n"
        "    board.game.play(point)\n"
        "    board.game.undo()\n"
        "board",
    )
    viewer = notebook.board(0)
    size = "text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    wait_until(lambda: viewer.locator(".go-coordinate").first.evaluate(size) >= 10, "large text")
    expect(viewer.locator(".go-turn .go-state")).to_have_text("to play")
    expect(viewer.locator(".go-turn .go-state")).to_be_in_viewport(ratio=1)

    tree = notebook.board(1).locator(".go-tree")
    tree.scroll_into_view_if_needed()
    tree.locator('[data-name="1. Black E9"]').click()  # the fifth row
    expect(Wood(notebook.board(1), 9).stone("E9")).to_have_count(1)
    expect(tree.locator('[data-name="Start"]')).to_be_in_viewport()
    tree.hover()
    notebook.page.mouse.wheel(0, 2000)
    tree.locator('[data-name="1. Black C6"]').click()  # the thirtieth
    expect(Wood(notebook.board(1), 9).stone("C6")).to_have_count(1)
    notebook.page.keyboard.press("ArrowDown")
    expect(tree.locator('[data-name="1. Black A9"]')).to_be_in_viewport()


def test_an_annotated_and_counted_game_is_saved_and_reopened(notebook):
    notebook.run(
        IMPORTS + "position = go.Position.from_diagram('.X.O./OX.O./.X.O./.X.O./.X.O.')\n"
        "GoLab(position, propose=False)",
        "GoLab()",
    )
    wood = Wood(notebook.board(0), 5)
    wood.play("C3")
    wood.board.locator(".go-comment").press_sequentially("dd x [good]")
    wood.board.get_by_label("Black", exact=True).last.fill("柯洁")
    wood.button("Mark").click()
    wood.click("C3")
    expect(wood.svg.locator(".go-symbol[data-symbol=triangle]")).to_have_count(1)
    wood.button("Play").click()
    wood.button("Pass").click()
    expect(wood.message).to_have_text("White passed.")
    wood.button("Pass").click()
    expect(wood.board.locator("caption")).to_have_text("White wins by 12.5")
    wood.click("A4")
    expect(wood.board.locator("caption")).to_have_text("White wins by 6.5")
    path = save(wood)
    assert go.read_sgf(path).result == "W+6.5"

    wood = Wood(notebook.board(1), 5)
    wood.board.locator("input[type=file]").set_input_files(path)
    expect(wood.board.locator("caption")).to_have_text("White wins by 6.5")
    expect(wood.stone("A4")).to_have_class(re.compile("go-dead"))
    expect(wood.board.locator(".go-player b").first).to_have_text("柯洁")
    wood.board.locator('[data-name="1. Black C3"]').click()
    expect(wood.board.locator(".go-comment")).to_have_value("dd x [good]")
    expect(wood.svg.locator(".go-symbol[data-symbol=triangle]")).to_have_count(1)


def test_a_game_and_a_solved_puzzle_outlast_the_server(notebook):
    notebook.run(IMPORTS + "GoBoard(5, keep='mine')", "PuzzleBoard(keep='mine')")
    Wood(notebook.board(0), 5).play("C3", "B2")
    puzzle = go.puzzles()[0]
    wood = Wood(notebook.board(1), puzzle.position.shape)
    wood.play(puzzle.solution[0].point)
    expect(wood.board).to_contain_text("1 of 30 solved")
    notebook.wait_for_picture("B2")
    notebook.save_and_reopen(restart=True)
    expect(notebook.output(0).locator("img")).to_have_attribute("alt", re.compile("B2"))
    expect(notebook.output(0)).to_contain_text("carry on")
    notebook.run_all()
    wood = Wood(notebook.board(0), 5)
    expect(wood.stone("B2")).to_have_attribute("data-color", "white")
    wood.play("D4")
    wood.button("New game").click()
    expect(wood.stone("D4")).to_have_count(0)
    wood.button("Bring back: 5 × 5, 3 moves").click()
    expect(wood.stone("D4")).to_have_count(1)
    expect(notebook.board(1)).to_contain_text("1 of 30 solved")


def test_the_board_comes_up_after_the_page_stalls(notebook):
    notebook.create([nbformat.v4.new_code_cell(IMPORTS + "GoLab(5)")])
    notebook.stall_at_script("go-wood")
    notebook.run_all()
    wood = Wood(notebook.board(), 5)
    wood.play("C3")
    expect(wood.board.locator(".go-twig")).to_have_count(2)
