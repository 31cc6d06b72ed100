"""The Go board: play, try variations, set up a position, count, and look at the groups."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython

from gridlib import bots, go
from gridlib.errors import did_you_mean
from gridlib.go.board import Board
from gridlib.go.tree import Tree
from gridlib.widgets.base import row
from gridlib.widgets.go.computer import Computer
from gridlib.widgets.go.contents import Contents
from gridlib.widgets.go.controls import Controls
from gridlib.widgets.go.display import compose
from gridlib.widgets.go.game_view import GameView
from gridlib.widgets.go.games import Games
from gridlib.widgets.go.kept import identify_start, make_entry
from gridlib.widgets.go.model import Model
from gridlib.widgets.go.overlays import ESTIMATES, OVERLAYS, Overlays
from gridlib.widgets.go.own_functions import Groups, Play, require_function
from gridlib.widgets.go.tools import Tools
from gridlib.widgets.go.view import GoPanel, reveal
from gridlib.widgets.keeping import Keeper

HELP = "Arrow keys move, Enter plays, P passes, U undoes, R redoes and V changes the variation."


class GoBoard(GoPanel):
    """A board to click on. It starts from a size, a networkx graph, a Position or a copy of a Game.

    `overlay` is "groups", "liberties", "atari", "graph", "candidates" or "ownership", and `groups`
    is your own function for the first four to use. `play` is your own function for making a move.
    `opponent` is a bot or the name of a level; you then play `human`. `edit` and `counting` choose
    the first mode, and `propose=False` leaves all the marking of dead stones to you. `keep` is a
    name under which the board remembers everything.

    >>> board = GoBoard(5)
    >>> board.click("C3")
    >>> board.position["C3"] == go.BLACK
    True
    """

    _graphs: Collection[Board] = ()  # those that the board's menus offer
    _is_viewer = False
    _game_view: tuple[Tree, GameView] | None = None
    _is_stale = False  # a cell has changed `game`, and the board shows that when the cell ends
    tools: Tools | None = None

    def __init__(
        self,
        start: Any = 9,
        *,
        overlay: str | None = None,
        groups: Groups | None = None,
        edit: bool = False,
        opponent: bots.Bot | str | None = None,
        human: int = go.BLACK,
        counting: bool = False,
        propose: bool = True,
        play: Play | None = None,
        keep: str | None = None,
    ) -> None:
        overlays = [name for name in (OVERLAYS | ESTIMATES).values() if name]
        if overlay and overlay not in overlays:
            advice = did_you_mean(overlay, overlays, f"Choose from {', '.join(overlays)}.")
            raise ValueError(f"There is no overlay {overlay!r}. {advice}")
        require_function("play", play)
        games = start if isinstance(start, Games) else Games.from_start(start)
        super().__init__()
        computer = Computer(self.lock, opponent, human)
        model = self.model = Model(games, self, computer, Overlays(groups))
        model.overlay = overlay or ("groups" if groups else "")
        model.own_play, model.proposes_dead = play, propose
        model.is_viewer = self._is_viewer
        model.choose_mode_for_game()
        model.mode = "edit" if edit else "count" if counting else model.mode
        self._start = model.game.copy()
        contents = self.contents = Contents(model, self._graphs)
        self.controls = Controls(self, contents, bool(opponent))
        self.toolbar = row(*self._add_controls(), *self.controls.file_menus)
        describe = partial(make_entry, known_boards=contents.known_boards)
        start = identify_start(model.tree)
        self.keeper = Keeper(self, "go", keep, start, contents.write, contents.restore, describe)
        model.put_aside = self.keeper.put_aside
        self._arrange()
        self.refresh(may_think=False)  # the computer does not work for a board that nobody sees

    def _add_controls(self) -> list[ipywidgets.Widget]:
        """Set the keys, and make this kind of board's own controls."""
        model = self.model
        keys: dict[str, Callable[[], object]] = {
            "p": partial(model.play, go.PASS),
            "u": model.undo,
            "r": model.redo,
            "h": model.ask_for_hint,
            "v": partial(model.move_cursor, Tree.switch, 1),
            "b": partial(model.move_cursor, Tree.go_to_main_line),
        }
        jumps = {key: act for key, act in self.controls.tree_keys.items() if "Arrow" not in key}
        self.set_shortcuts(keys | jumps, HELP)
        return self._new_game_controls()

    def _new_game_controls(self) -> list[ipywidgets.Widget]:
        shape = self._start.position.shape
        first = "{} × {}".format(*shape) if shape else "This graph"
        first = "As given" if any(self._start.position.colors) else first
        sizes = {f"{n} × {n}": (n, n) for n in (9, 13, 19) if f"{n} × {n}" != first}
        self.sizes = ipywidgets.Dropdown(options={first: ()} | sizes, description="Board")
        self.on_value(self.sizes, lambda _: self._new_game())
        return [self.sizes, self.button("New game", self._new_game), self._more_button()]

    def _new_game(self) -> None:
        old, size = self._start, self.sizes.value
        game = go.Game(size, old.rules, None if old.handicap else old.komi) if size else old
        self.contents.replace(Games.from_start(game))

    def _more_button(self) -> ipywidgets.Widget:
        tooltip = "Comments, marks, names and files"
        self.more = ipywidgets.ToggleButton(description="More", tooltip=tooltip)
        return self.on_value(self.more, self._show_tools)

    def _show_tools(self, is_shown: bool) -> None:
        self.tools = self.tools or Tools(self, self.contents)
        self.controls.is_full = is_shown or self.model.is_viewer
        reveal(self.tools.box, is_shown)
        self._arrange()

    def _arrange(self) -> None:
        tools = [self.tools.box] if self.tools else []
        self.children = [self.table, self.toolbar, self.keeper, *tools]

    # For cells.

    @property
    def game(self) -> go.Game:
        """The game on the board. Assigning a Game, a Position or a size starts from that."""
        tree = self.model.tree
        if not self._game_view or self._game_view[0] is not tree:
            self._game_view = (
                tree,
                GameView(tree, self._changing_game, partial(self._dead_in, tree)),
            )
        return self._game_view[1]

    @game.setter
    def game(self, start: Any) -> None:
        self._act(self.contents.set_game, start)

    @property
    def position(self) -> go.Position:
        """The position on the board."""
        return self.model.game.position

    @position.setter
    def position(self, position: go.Position) -> None:
        self._act(self.contents.set_position, position)

    @property
    def dead(self) -> set[go.Point]:
        """The dead stones, for `board.game.score(board.dead)`. In a count it waits for them."""
        model = self.model
        with self.lock:
            is_counting = model.mode == "count" or (model.game.is_over and not model.game.resigned)
            if is_counting and model.dead is None:
                self._act(model.find_dead)
            return set(model.dead or ())

    @dead.setter
    def dead(self, stones: Collection[go.Point]) -> None:
        self._act(self.model.mark_dead, stones)

    @property
    def comment(self) -> str:
        """The comment on the move that is showing."""
        return self.model.tree.node.comment

    @comment.setter
    def comment(self, text: str) -> None:
        self._act(self.model.tree.node.set_comment, text)

    @property
    def mode(self) -> str:
        """What a click does: "play", "edit", "count" or "mark"."""
        return self.model.mode

    @property
    def overlay(self) -> str:
        """The name of the overlay that is showing, or ""."""
        return self.model.overlay

    def click(self, point: go.Point) -> None:
        """Do what a click on this point does. An illegal move raises `go.IllegalMove`."""
        self._act(self.model.click, point)

    def pass_turn(self) -> None:
        """Pass."""
        self._act(self.model.play, go.PASS)

    def undo(self) -> None:
        """Take back a move or an edit. Against a bot, go back to your own turn."""
        self._act(self.model.undo)

    def redo(self) -> None:
        """Do again what was undone."""
        self._act(self.model.redo)

    def load(self, name: str, data: bytes, encoding: str | None = None) -> None:
        """Open the bytes of an SGF file. One that cannot be read leaves the game as it was."""
        self._act(self.contents.open_file, name, data, encoding)

    def save(self) -> tuple[str, str]:
        """A file name and the SGF of the whole tree, with all else that its file held."""
        with self.lock:
            return self.model.games.save()

    def wait(self, seconds: float = 120) -> None:
        """Wait until the computer has finished thinking."""
        self.after_cell()
        if not self.model.computer.wait(seconds):
            raise TimeoutError(f"The computer is still thinking after {seconds:g} seconds.")

    def _dead_in(self, tree: Tree) -> set[go.Point]:
        """A cell may still hold a game that has left the board."""
        return self.dead if tree is self.model.tree else set(tree.dead or ())

    @contextmanager
    def _changing_game(self) -> Iterator[None]:
        """Around a change to `game`. No bot answers yet, as the cell may play the next move too."""
        with self.lock:
            yield
            self.model.computer.forget()
            self.model.choose_mode_for_game()
            if get_ipython() is None:  # there is no end of a cell to wait for
                self.refresh(may_think=False)
                self.changed()
            self._is_stale = True

    def after_cell(self) -> None:
        if self._is_stale:
            self.guarded(self.say)()

    def clicked(self, point: go.Point) -> None:
        self.model.click(point)

    def refresh(self, may_think: bool = True) -> None:
        self.model.settle(self.guarded(self.model.receive), may_think)
        scene, note = compose(self.model)
        self.model.refused, self._is_stale = None, False
        self.paint(scene)  # first, since the stone matters most
        self.controls.refresh(note)
        if self.tools:
            self.tools.refresh()
        self._refresh_own_controls()

    def _refresh_own_controls(self) -> None:
        board, sizes = self.model.tree.board, dict(self.sizes.options)
        is_given = board == self._start.position.board and self.sizes.value != board.shape
        is_listed = board.shape in sizes.values()
        self.set_quietly(self.sizes, value=board.shape if is_listed and not is_given else ())

    def drop_history(self) -> None:
        self.model.computer.forget()

    def close(self) -> None:
        if hasattr(self, "model"):
            self.drop_history()
        super().close()
