"""The record viewer: a Go board that opens a record, and whose arrow keys step through it."""

import os
from functools import partial
from pathlib import Path

import ipywidgets

from gridlib import go
from gridlib.go.sgf.files import MAX_BYTES
from gridlib.go.tree import Tree
from gridlib.widgets.base import group
from gridlib.widgets.go.board import GoBoard
from gridlib.widgets.go.games import Games

HELP = (
    "Left and right step through the game, up and down change the variation, Home and End jump. "
    "To try a move, hold Shift with the arrow keys, then press Enter. B goes back to the main line."
)
WELCOME = "Click the board to try a move. The arrow keys then step through the game."


class RecordViewer(GoBoard):
    """Shows a Record, an SGF file or one of `go.famous_games()`, starting after `move` moves.

    A move that you try becomes a variation on the board. The Record itself is never changed.

    >>> RecordViewer("alphago-lee-2", move=37).game.moves[-1]
    Move(color=1, point=(9, 14))
    """

    _is_viewer = True

    def __init__(
        self, record: go.Record | str | os.PathLike[str], move: int = 0, *, keep: str | None = None
    ) -> None:
        if isinstance(record, str) and record in go.famous_games():
            record = go.famous_game(record)
        if isinstance(record, go.Record):
            games = Games.from_records([record])
        else:
            with Path(record).expanduser().open("rb") as file:
                games = Games.from_file(file.read(MAX_BYTES + 1), Path(record).name)
        last = games.tree.line[-1].number
        if not -last - 1 <= move <= last:
            raise ValueError(f"The record has {last} moves to show, so there is no move {move}.")
        games.tree.seek(move % (last + 1), after_set_ups=False)
        games.tree.is_record = True
        super().__init__(games, keep=keep)
        self.contents.tell_notes(WELCOME, "info")

    def _add_controls(self) -> list[ipywidgets.Widget]:
        model, controls, keys = self.model, self.controls, self.controls.tree_keys
        controls.is_full = True
        others = {
            "p": partial(model.play, go.PASS),
            "b": partial(model.move_cursor, Tree.go_to_main_line),
        }
        self.set_shortcuts(keys | others, HELP)
        steps = group(
            self.button("Start", keys["Home"], tooltip="The start (Home)"),
            self.button("Back", keys["ArrowLeft"], tooltip="Back (left arrow)"),
            self.button("Next", keys["ArrowRight"], tooltip="Next (right arrow)"),
            self.button("End", keys["End"], tooltip="The end (End)"),
        )
        controls.moves.children = [steps]
        return [self._more_button()]

    def _refresh_own_controls(self) -> None:
        pass
