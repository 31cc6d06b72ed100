"""Using a Go board without a browser, through the messages that its scripts send."""


def send(board, /, **message):
    board.view._handle_custom_msg(message, [])


def click(board, *points):
    for point in points:
        send(board, point=board.scene.position.board.number(point), board=board.view.board["id"])


def press(board, *keys):
    for key in keys:
        send(board, key=key)


def comment(board, text):
    branches = board.controls.branches
    branches._handle_custom_msg({"comment": text, "node": branches.shown["comment"]["node"]}, [])


def slide(board, number):
    board.controls.branches._handle_custom_msg({"seek": number}, [])


def slider(board):
    return board.controls.branches.shown["move"], board.controls.branches.shown["last"]


def choose(board, mode):
    board.controls.modes.value = mode


def push(board, label):
    """Press the button that has this label."""
    waiting = [board]
    while getattr(part := waiting.pop(), "description", None) != label:
        waiting += getattr(part, "children", ())
    part.click()


def bring_back(board, place=0):
    """Click an entry of the Earlier work list, by default the latest."""
    entry = board.keeper.earlier.latest_first()[place]
    board.keeper._list._handle_custom_msg({"open": entry.key}, [])


def named(board, points):
    return {board.scene.position.name(point) for point in points}


def moves(board):
    return " ".join(p if p == "pass" else board.position.name(p) for _, p in board.game.moves)


def is_visible(widget):
    return widget.layout.display != "none"
