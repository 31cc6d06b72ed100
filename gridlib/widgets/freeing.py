"""Freeing the boards that are left behind when a cell is run again.

ipywidgets holds every widget, and IPython every result, until the kernel stops. So after a re-run
we make them let go for a moment, and collect the garbage. A board that nothing else holds is
freed, and closes itself. One that a variable still holds goes on working.
"""

import gc
import weakref
from collections.abc import Iterator
from typing import Any

import ipywidgets
from IPython import get_ipython
from ipywidgets.widgets.widget import _instances

Board = Any  # a Panel, whose module imports this one

# Each board, with the cells whose latest run made or showed it. An old board has none left.
_cells: weakref.WeakKeyDictionary[Board, set[str]] = weakref.WeakKeyDictionary()
_in_this_cell: weakref.WeakSet[Board] = weakref.WeakSet()


def track(board: Board) -> None:
    """Note that the running cell has made or shown a board."""
    _in_this_cell.add(board)
    if (shell := get_ipython()) and _after_cell not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("pre_run_cell", _before_cell)
        shell.events.register("post_run_cell", _after_cell)


def parts(widget: ipywidgets.Widget) -> list[ipywidgets.Widget]:
    """The widgets inside one, outermost first: children, layouts, styles and other attributes."""
    found = [widget]
    for part in found:
        found += [inner for inner in dict.fromkeys(_held_by(part)) if inner not in found]
    return found[1:]


def _held_by(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    held = [*getattr(widget, "children", ()), *widget.trait_values(sync=True).values()]
    for part in [*held, *vars(widget).values()]:
        if isinstance(part, ipywidgets.Widget) and not hasattr(part, "after_cell"):  # no board
            yield part


def _before_cell(_: object) -> None:
    _in_this_cell.clear()  # these came from a callback, and no cell will replace them


def _after_cell(result: Any) -> None:
    if result and _note_run(result.info):
        _collect_old_boards(get_ipython())


def _note_run(info: Any) -> bool:
    """Record what a cell made and showed. Returns whether that has left any board old."""
    cell, has_left_one = info.cell_id or info.raw_cell, False
    for board in _in_this_cell:
        if board.children:  # or else its arguments were refused, and it is half built
            _cells.setdefault(board, set()).add(cell)
        else:
            board.close()
    for board, cells in list(_cells.items()):
        if board.comm:
            board.after_cell()
        # Where cells have no ids, the same text may be another cell, whose board is still in view.
        is_replaced = info.cell_id or not board._view_count
        if cell in cells and board not in _in_this_cell and is_replaced:
            cells.remove(cell)
            if not cells:
                board.drop_history()
                has_left_one = True
    _in_this_cell.clear()
    return has_left_one


def _collect_old_boards(shell: Any) -> None:
    widgets, results = _let_go(shell)
    gc.collect()
    for widget in widgets:
        if widget.comm:
            _instances[widget.model_id] = widget
            widget.comm.on_msg(widget._handle_msg)
    for number, board in results.items():
        shell.history_manager.output_hist[number] = shell.user_ns[f"_{number}"] = board


def _let_go(shell: Any) -> tuple[weakref.WeakSet, weakref.WeakValueDictionary]:
    """Take the old boards from ipywidgets and from `Out`. Returns weak references to both."""
    old = {id(board): board for board, cells in _cells.items() if not cells}
    widgets = weakref.WeakSet(part for board in old.values() for part in [board, *parts(board)])
    for widget in widgets:
        if widget.comm:
            _instances.pop(widget.model_id, None)
            widget.comm.on_msg(None)
    out = shell.history_manager.output_hist
    numbers = [number for number, result in out.items() if id(result) in old]
    for number in numbers:
        for names in (shell.user_ns, shell.user_ns_hidden):
            names.pop(f"_{number}", None)
    return widgets, weakref.WeakValueDictionary({number: out.pop(number) for number in numbers})
