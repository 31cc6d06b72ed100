"""The tools under a Go board: the players' names, move numbers, and getting games in and out."""

from functools import partial

import ipywidgets

from gridlib.widgets.base import row
from gridlib.widgets.go.contents import Contents
from gridlib.widgets.go.view import GoPanel, reveal, section
from gridlib.widgets.go.writing import as_python
from gridlib.widgets.transfer import CopyButton, Download, Upload


class Tools:
    """`box` holds them all. A small board makes them only when they are asked for."""

    def __init__(self, board: GoPanel, contents: Contents) -> None:
        model = contents.model
        self.board, self.model = board, model
        self.names = {}
        for key, side in ("PB", "Black"), ("PW", "White"):
            box = ipywidgets.Text(description=side, placeholder="name", continuous_update=False)
            self.names[key] = board.on_value(box, partial(self._name, key)).add_class("go-name")
        self.numbers = ipywidgets.ToggleButton(description="Number the moves")
        board.on_value(self.numbers, partial(setattr, model, "numbers_moves"))
        self.paste = ipywidgets.Textarea(
            placeholder="Paste a diagram, or SGF text", rows=1, continuous_update=False
        ).add_class("gl-paste")
        self.load_button = board.button("Load", lambda: contents.paste(self.paste.value))
        self.save_button = Download(board, self._save, label="Save SGF")
        files = row(
            Upload(board, contents.open_file, label="Open SGF"),
            self.save_button,
            Download(board, board.picture, label="Save picture"),
            CopyButton(board, lambda: as_python(model.game.position), label="Copy as Python"),
        )
        named = row(*self.names.values(), self.numbers)
        self.box = section(files, named, row(self.paste, self.load_button)).add_class("go-tools")

    def _save(self) -> tuple[str, str]:
        if self.model.computer.task == "dead" and not self.model.tree.is_record:
            self.board.say("Saved without a result, since the dead stones are not found yet.")
        return self.model.games.save()

    def _name(self, key: str, name: str) -> None:
        self.model.tree.root.set_text(key, name.strip())

    def refresh(self) -> None:
        """Bring every tool up to date with the model."""
        board, tree = self.board, self.model.tree
        for key, box in self.names.items():
            board.set_quietly(box, value=tree.info(key))
        board.set_quietly(self.numbers, value=self.model.numbers_moves)
        reveal(self.save_button, tree.board.shape)
