"""The tools under a Go board: the players' names, move numbers, and getting games in and out."""

from functools import partial

import ipywidgets

from gridlib.widgets.base import row
from gridlib.widgets.go.model.contents import as_python
from gridlib.widgets.go.model.games import matchup
from gridlib.widgets.go.model.state import Model
from gridlib.widgets.go.view import Goban, reveal, section
from gridlib.widgets.transfer import CopyButton, Download, Upload

MAX_LISTED = 500  # games of one file. All of them are saved.
ENCODINGS = {
    "Unicode (UTF-8)": "utf-8",
    "Western European": "cp1252",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Chinese, simplified": "gb18030",
    "Chinese, traditional": "cp950",
    "Japanese (Shift JIS)": "cp932",
    "Japanese (EUC)": "euc_jp",
    "Korean": "cp949",
}


class Tools:
    """`box` holds them all. A small board makes them only when they are asked for."""

    def __init__(self, board: Goban, model: Model) -> None:
        self.board, self.model, games = board, model, model.games
        self.names = {}
        for key, side in ("PB", "Black"), ("PW", "White"):
            box = ipywidgets.Text(description=side, placeholder="name", continuous_update=False)
            self.names[key] = board.on_value(box, partial(self._name, key)).add_class("go-name")
        self.numbers = ipywidgets.ToggleButton(description="Number the moves")
        board.on_value(self.numbers, partial(setattr, model, "numbers_moves"))
        self.paste = ipywidgets.Textarea(
            placeholder="Paste a diagram of . X and O, or SGF text", rows=1, continuous_update=False
        ).add_class("go-paste")
        self.load_button = board.button("Load", lambda: model.open(games.paste, self.paste.value))
        self.games = ipywidgets.Dropdown(description="Game").add_class("go-wide")
        board.on_value(self.games, partial(model.open, games.open))
        self.encoding = ipywidgets.Dropdown(description="Read as")
        board.on_value(self.encoding, lambda name: model.open(games.load, *games.file, name))
        self.save_button = Download(board, games.save, label="Save SGF")
        files = row(
            Upload(board, partial(model.open, games.load), label="Open SGF"),
            self.save_button,
            Download(board, board.picture, label="Save picture"),
            CopyButton(board, lambda: as_python(model.game.position), label="Copy as Python"),
            self.games,
            self.encoding,
        )
        named = row(*self.names.values(), self.numbers)
        self.box = section(files, named, row(self.paste, self.load_button)).add_class("go-tools")

    def _name(self, key: str, name: str) -> None:
        self.model.tree.root.set_text(key, name.strip())

    def refresh(self) -> None:
        """Bring every tool up to date with the model."""
        board, games, tree = self.board, self.model.games, self.model.tree
        for key, box in self.names.items():
            board.set_quietly(box, value=tree.info(key))
        board.set_quietly(self.numbers, value=self.model.numbers_moves)
        reveal(self.save_button, tree.board.shape)
        index = games.index
        reveal(self.games, len(games.records) > 1)
        if len(games.records) > 1:
            listed = enumerate(games.records[:MAX_LISTED])
            board.offer(self.games, [(f"{i + 1}. {matchup(r)}"[:80], i) for i, r in listed], index)
        used = None if index is None else games.encoding or games.records[index].encoding
        reveal(self.encoding, used)
        if used:
            others = [] if used in ENCODINGS.values() else [(used, used)]
            board.offer(self.encoding, [*others, *ENCODINGS.items()], used)
