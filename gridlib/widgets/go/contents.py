"""Everything that replaces what is on a Go board. The old contents go under Earlier work first."""

from collections.abc import Iterable
from typing import Any

from gridlib import go
from gridlib.draw.words import counted
from gridlib.go.board import Board, make_board
from gridlib.go.diagrams import read_diagram
from gridlib.go.sgf.syntax import is_sgf
from gridlib.go.tree import Tree
from gridlib.widgets.go.computer import COMPILED
from gridlib.widgets.go.games import MAX_POINTS, Games
from gridlib.widgets.go.model import MODES, Model
from gridlib.widgets.go.overlays import ESTIMATES, OVERLAYS
from gridlib.widgets.go.writing import State


class Contents:
    """Make it while the model has the settings that its cell gave. `graphs` are on a menu."""

    def __init__(self, model: Model, graphs: Iterable[Board]) -> None:
        self.model, self.say = model, model.messages.say
        self.known_boards = [model.tree.board, *graphs]
        self._given = self._settings()

    def replace(self, games: Games) -> None:
        self.model.put_aside()
        self.model.games = games
        self.model.choose_mode_for_game()
        self.model.messages.announce("A new game.")

    def set_game(self, start: Any) -> None:
        """Start from a Game, a Position, a size or a graph. Its stones count as work."""
        games = Games.from_start(start)
        colors, handicap = games.tree.game.position.colors, games.tree.handicap
        if games.tree.root.children or len(colors) - colors.count(go.EMPTY) > handicap:
            games.count_as_made()
        self.replace(games)

    def set_position(self, position: go.Position) -> None:
        game = self.model.game
        self.set_game(go.Game.from_position(position, go.BLACK, game.rules, game.komi))

    def paste(self, text: str) -> None:
        """Open SGF text or a diagram."""
        if not text.strip():
            raise ValueError("Paste a diagram, or the text of an SGF file, in the box.")
        if is_sgf(text):
            return self.open_file("The pasted text", text)
        rows = read_diagram(text)
        make_board((len(rows), len(rows[0])), MAX_POINTS)  # refuses a huge one at once
        self.set_position(go.Position.from_array(rows))
        turn = "Black is to play, unless you change that under Edit."
        self.say(f"The pasted position is {len(rows)} × {len(rows[0])}. {turn}", "success")

    def open_file(self, name: str, contents: str | bytes, encoding: str | None = None) -> None:
        """Open an SGF file at the end of its first game."""
        try:
            games = Games.from_file(contents, name, encoding)
        except ValueError as error:
            raise ValueError(
                f"{name} was not opened, and your game is as it was. {error}"
            ) from None
        games.tree.step(len(games.tree.line))
        self.replace(games)
        self.choose_game(0)

    def choose_game(self, index: int) -> None:
        """Show one of the opened file's games."""
        model = self.model
        model.games.choose(index)
        model.tree.is_record |= model.is_viewer
        model.computer.choose("", model.computer.human)  # or a bot would add a move to it
        model.mode = "play"
        model.choose_mode_for_game()
        moves = counted(model.tree.line[-1].number, "move")
        goes_on = "" if model.tree.is_record else " It has no result, so you can carry it on."
        self.tell_notes(f"Opened {model.games.titles[index]}, {moves}.{goes_on}", "success")

    def tell_notes(self, opening: str, kind: str) -> None:
        """Say what was repaired in the game's file, or is faulty, after an opening sentence."""
        games = self.model.games
        notes = "\n".join(filter(None, [games.notes[games.index], games.tree.fault]))
        self.say(f"{opening}\n{notes}".strip(), "warning" if notes else kind)

    def clear(self) -> None:
        """Take every stone off, as one edit."""
        model = self.model
        model.put_aside()
        empty = model.game.position.with_stones(dict.fromkeys(model.tree.board.points, go.EMPTY))
        model.edits.change(model.tree, empty, model.game.to_play)
        self.say("The board is clear. Undo brings the stones back.")

    def delete_move(self) -> None:
        tree = self.model.tree
        self.model.put_aside()
        whose = "The players' own move" if tree.is_on_record else "That move"
        result = ", and their result" if tree.is_on_record and tree.stated_result else ""
        self.model.move_cursor(Tree.delete)
        self.say(f"{whose} is deleted, with all that followed it{result}.")

    # Keeping.

    def write(self) -> State:
        return self.model.games.write() | {"settings": self._settings(), "given": self._given}

    def restore(self, state: State) -> None:
        """Put what `write` gave on the board, but for settings that the cell has since changed."""
        model, games = self.model, Games.from_state(state, self.known_boards)
        kept = {
            name: state["settings"][name] if state["given"][name] == given else given
            for name, given in self._given.items()
        }
        if kept["mode"] not in MODES or kept["human"] not in (go.BLACK, go.WHITE):
            raise ValueError("Its settings are not those of a Go board.")
        games.tree.is_record |= model.is_viewer and "record" not in state["game"]
        model.games, model.mode, model.numbers_moves = games, kept["mode"], bool(kept["numbers"])
        is_known = kept["overlay"] in (OVERLAYS | ESTIMATES).values()
        model.set_overlay(kept["overlay"] if is_known else "")
        is_known = kept["opponent"] in [*model.computer.levels(model.game.position), *COMPILED]
        model.computer.choose(kept["opponent"] if is_known else "", kept["human"])

    def _settings(self) -> State:
        model = self.model
        return {
            "mode": model.mode,
            "overlay": model.overlay,
            "numbers": model.numbers_moves,
            "opponent": model.computer.level,
            "human": int(model.computer.human),
        }
