"""Using a Life board without a browser: by its controls' labels and its canvas's messages."""

import html
import re

import numpy as np

from gridlib.widgets.keeping import EarlierList, Keeper


def controls(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from controls(child)


def control(board, label):
    (found,) = (
        widget
        for widget in controls(board)
        if label == getattr(widget, "description", getattr(widget, "label", None))
    )
    return found


def click(board, *labels):
    for label in labels:
        control(board, label).click()


def deliver(widget, message, buffers=()):
    widget._handle_custom_msg(message, list(buffers))


def send(board, kind, **message):
    deliver(board.children[1], {"type": kind, "id": 1, **message})


def press(board, *keys):
    for key in keys:
        send(board, "key", key=key)


def frame(board):
    return board.children[1].frame


def shown(board, layer=None):
    """The cells in the frame that the browser was last sent, or in one of its states."""
    painted = frame(board)
    left, top = map(int, painted["origin"])
    bitmap = (painted if layer is None else painted["layers"][layer])["bitmap"]
    bits = np.flatnonzero(np.unpackbits(np.frombuffer(bitmap, np.uint8)))
    places = (divmod(int(bit), painted["columns"]) for bit in bits)
    return {(left + (x << painted["level"]), top + (y << painted["level"])) for y, x in places}


def note(board):
    """What the board says about being kept."""
    (keeper,) = (widget for widget in controls(board) if isinstance(widget, Keeper))
    return html.unescape(re.sub("</?b>", "", keeper.children[1].value))


def earlier_list(board):
    (found,) = (widget for widget in controls(board) if isinstance(widget, EarlierList))
    return found


def earlier(board):
    """The entries under Earlier work, as the browser gets them, the latest first."""
    deliver(earlier_list(board), {"wanted": 10_000})
    return earlier_list(board).listing["entries"]


def bring_back(board, index=0):
    deliver(earlier_list(board), {"open": earlier(board)[index]["key"]})


def delete(board, index=0):
    deliver(earlier_list(board), {"delete": earlier(board)[index]["key"]})
