"""What a Go board holds: one game, and any others that came in the same file."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from gridlib import go
from gridlib.decoding import ENCODING_ADVICE
from gridlib.draw.go.layout import layout
from gridlib.errors import FormatError
from gridlib.go.board import Board, make_board
from gridlib.go.sgf.properties import sgf_shape
from gridlib.go.tree import Tree
from gridlib.go.tree_files import tree_from_game, tree_from_record, tree_to_sgf
from gridlib.widgets.go.editing import Edits
from gridlib.widgets.go.kept import players
from gridlib.widgets.go.writing import State, read_game, write_game

MAX_POINTS = 52 * 52  # the largest board that SGF can hold; stones are then ten pixels across
MENU_ADVICE = "If the text looks wrong, choose another encoding in the Read as menu."


class Games:
    """`tree` is the game on the board. `file` lists all the games, with None in its place.

    To put other contents on a board, make another Games.
    """

    source: tuple[str, bytes] | None = None  # a file's name and bytes, if its encoding is in doubt
    encoding: str | None = None  # the one that it was read in

    def __init__(self, tree: Tree, is_made: bool = False) -> None:
        self.tree, self.edits = tree, Edits()
        self.file: list[State | None] = [None]
        self.titles, self.notes = [""], [""]  # for each game
        self._untouched = None if is_made else tree_to_sgf(tree)

    @classmethod
    def from_start(cls, start: Any) -> "Games":
        """From a Game, a Position, a size or a graph."""
        if isinstance(start, go.Position):
            start = go.Game.from_position(start)
        size = start.position.shape or start.position.graph if isinstance(start, go.Game) else start
        make_board(size, MAX_POINTS)  # refuses a huge board before spending seconds on it
        game = start if isinstance(start, go.Game) else go.Game(start)
        layout(game.position)  # refuses a graph that cannot be drawn
        return cls(tree_from_game(game))

    @classmethod
    def from_records(cls, records: list[go.Record]) -> "Games":
        """The games of one file, with the first on the board."""
        games = cls(tree_from_record(records[0]))
        games.file += [{"sgf": go.to_sgf(record)} for record in records[1:]]
        games.titles = [players(record.black, record.white) for record in records]
        games.notes = ["\n".join(record.notes) for record in records]
        return games

    @classmethod
    def from_file(cls, contents: str | bytes, name: str, encoding: str | None = None) -> "Games":
        """From the text or the bytes of an SGF file."""
        try:
            records = go.parse_sgf(contents, encoding)
        except FormatError as error:
            advice = "If it is in an unusual encoding, save it again as UTF-8."
            raise FormatError(str(error).replace(ENCODING_ADVICE, advice)) from None
        games = cls.from_records(records)
        games.notes = [note.replace(ENCODING_ADVICE, MENU_ADVICE) for note in games.notes]
        if isinstance(contents, bytes) and (used := encoding or records[0].encoding):
            games.source, games.encoding = (name, contents), used
        return games

    @classmethod
    def from_state(cls, state: State, known_boards: Iterable[Board]) -> "Games":
        """From what `write` gave."""
        games = cls(read_game(state["game"], known_boards), state.get("made", True))
        if "file" in state:  # version 1 kept only one game of a file
            games.file = list(state["file"])
            games.titles = list(state["titles"])
            games.notes = [note.replace(MENU_ADVICE, "") for note in state["notes"]]
        return games

    @property
    def index(self) -> int:
        """Which of the file's games is on the board."""
        return self.file.index(None)

    @property
    def is_made(self) -> bool:
        """Whether anything here is the player's own work. Looking at a game is not."""
        return self._untouched is None or self._untouched != tree_to_sgf(self.tree)

    def count_as_made(self) -> None:
        """Take these games for the player's work, though nothing has been done to them here."""
        self._untouched = None

    @contextmanager
    def not_counted_as_work(self) -> Iterator[None]:
        """For a change that leaves nothing worth listing on a board that was untouched."""
        was_made = self.is_made
        yield
        self._untouched = None if was_made else tree_to_sgf(self.tree)

    def choose(self, index: int) -> None:
        """Put another of the file's games on the board, as it was left, or else at its end."""
        if not (game := self.file[index]):
            return
        if "cursor" in game:
            tree = read_game(game)
        else:
            tree = tree_from_record(go.parse_sgf(game["sgf"])[0])
            tree.step(len(tree.line))
        with self.not_counted_as_work():
            self.file[self.index] = write_game(self.tree)
            self.file[index], self.tree = None, tree

    def write(self) -> State:
        """All the games, as JSON's values."""
        game = write_game(self.tree)
        return {
            "game": game,
            "made": game["sgf"] != self._untouched,
            "file": list(self.file),
            "titles": self.titles,
            "notes": self.notes,
        }

    def save(self) -> tuple[str, str]:
        """A file name, and the SGF of all the games."""
        tree = self.tree
        if tree.board.shape != sgf_shape(tree.board):
            raise ValueError(
                "SGF can only hold a rectangular board of up to 52 lines. "
                "Copy it as Python instead."
            )
        name = re.sub(r"\W+", "-", f"{tree.info('PB')} {tree.info('PW')}").strip("-")[:60]
        text = "".join(game["sgf"] if game else tree_to_sgf(tree) for game in self.file)
        return f"{name or 'game'}.sgf", text
