"""The Go board: play, try variations, set up a position, count, and look at the groups."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython

from gridlib import bots, go
from gridlib.errors import did_you_mean
from gridlib.go.board import Board
from gridlib.go.tree import Tree
from gridlib.widgets.base import row
from gridlib.widgets.go.controls import Controls
from gridlib.widgets.go.model.computer import Computer
from gridlib.widgets.go.model.contents import Contents
from gridlib.widgets.go.model.display import compose
from gridlib.widgets.go.model.games import Games, as_tree
from gridlib.widgets.go.model.learners import Groups, Play
from gridlib.widgets.go.model.overlays import OVERLAYS, Overlays
from gridlib.widgets.go.model.state import ESTIMATES, Model
from gridlib.widgets.go.tools import Tools
from gridlib.widgets.go.view import Goban, reveal
from gridlib.widgets.keeping import Keeper

HELP = "Arrow keys move, Enter plays, P passes, U undoes, R redoes and V changes the variation."


class GoBoard(Goban):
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

    _shell: Any = None
    _graphs: Collection[Board] = ()  # those that the board's menus offer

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
        games = Games(as_tree(start))
        super().__init__()
        computer = Computer(self.lock, opponent, human)
        model = self.model = Model(games, self, computer, Overlays(groups), play)
        model.overlay, model.proposes = overlay or ("groups" if groups else ""), propose
        model.choose_mode_for_game()
        model.mode = "edit" if edit else "count" if counting else model.mode
        self._start = model.game.copy()
        self.controls = Controls(self, model, bool(opponent))
        self.tools: Tools | None = None
        self.back_button = self.button("Bring back the last game", model.bring_back, icon="history")
        self.toolbar = row(*self._add_controls(), self.back_button)

        contents = Contents(model, self._graphs)
        self.keeper = Keeper(self, "go", keep, contents.start(), contents.write, contents.restore)
        self.children = self._arrange()
        model.settle(self._deliver)
        self.refresh()
        self._shell = get_ipython()
        if self._shell:
            self._shell.events.register("post_run_cell", self._after_cell)

    def _add_controls(self) -> list[ipywidgets.Widget]:
        """Set the keys, and make this kind of board's own controls."""
        model = self.model
        keys: dict[str, Callable[[], object]] = {
            "p": partial(model.play, go.PASS),
            "u": model.undo,
            "r": model.redo,
            "h": model.ask_for_hint,
            "v": partial(model.travel, Tree.switch, 1),
            "b": partial(model.travel, Tree.go_to_main_line),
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
        self.on_value(self.sizes, lambda _: self.new_game())
        return [self.sizes, self.button("New game", self.new_game), self._more_button()]

    def _more_button(self) -> ipywidgets.Widget:
        tooltip = "Comments, marks, names and files"
        self.more = ipywidgets.ToggleButton(description="More", tooltip=tooltip)
        return self.on_value(self.more, self._show_tools)

    def _show_tools(self, is_shown: bool) -> None:
        self.tools = self.tools or Tools(self, self.model)
        self.controls.is_full = is_shown or self.model.is_browsing
        reveal(self.tools.box, is_shown)
        self.children = self._arrange()

    def _arrange(self) -> list[ipywidgets.Widget]:
        return [self.table, self.toolbar, *([self.tools.box] if self.tools else []), self.keeper]

    @property
    def game(self) -> go.Game:
        """The game on the board. Assigning a Game, a Position or a size starts from that."""
        return self.model.game

    @game.setter
    def game(self, start: Any) -> None:
        self.act(self.model.start, as_tree(start))

    @property
    def position(self) -> go.Position:
        """The position on the board."""
        return self.game.position

    @position.setter
    def position(self, position: go.Position) -> None:
        self.game = go.Game.from_position(position, go.BLACK, self.game.rules, self.game.komi)

    @property
    def dead(self) -> set[go.Point]:
        """The stones that are marked dead, for `board.game.score(board.dead)`."""
        with self.lock:
            self._after_cell()
            return set(self.model.dead)

    @dead.setter
    def dead(self, stones: Collection[go.Point]) -> None:
        self.act(self.model.mark_dead, stones)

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
        self.act(self.model.click, point)

    def pass_turn(self) -> None:
        """Pass."""
        self.act(self.model.play, go.PASS)

    def undo(self) -> None:
        """Take back a move or an edit. Against a bot, go back to your own turn."""
        self.act(self.model.undo)

    def redo(self) -> None:
        """Do again what was undone."""
        self.act(self.model.redo)

    def seek(self, number: int) -> None:
        """Show the position after this many moves of the current line."""
        self.act(self.model.travel, Tree.seek, number)

    def new_game(self) -> None:
        """Start again on the board that the menu shows, and put this game aside."""
        old, size = self._start, self.sizes.value
        self.game = go.Game(size, old.rules, None if old.handicap else old.komi) if size else old

    def bring_back(self) -> None:
        """Return to the last game that was put aside."""
        self.act(self.model.bring_back)

    def wait(self, seconds: float = 120) -> None:
        """Wait until the computer has finished thinking."""
        if not self.model.computer.wait(seconds):
            raise TimeoutError(f"The computer is still thinking after {seconds:g} seconds.")

    def act(self, action: Callable[..., object], *arguments: Any) -> None:
        """Change the model from Python, and show the result. Errors are raised, not shown."""
        with self.lock:
            try:
                self._change(action, *arguments)
            finally:
                self.refresh()
                self.changed()

    def guarded(self, action: Callable[..., object]) -> Callable[..., None]:
        return super().guarded(partial(self._change, action))

    def _change(self, action: Callable[..., object], *arguments: Any) -> None:
        self.model.is_seen = True
        self.model.catch_up()
        try:
            action(*arguments)
        finally:
            self.model.settle(self._deliver)

    def _deliver(self, task: str, answer: Any) -> None:
        self.guarded(self.model.receive)(task, answer)

    def _after_cell(self, _: object = None) -> None:
        """Show whatever a cell has done to `board.game`."""
        if self.model.tree.is_behind:
            self.guarded(self.say)()

    def clicked(self, point: go.Point) -> None:
        self.model.click(point)

    def refresh(self) -> None:
        scene, note = compose(self.model)
        self.paint(scene)  # first, since the stone matters most
        self.controls.refresh(note)
        if self.tools:
            self.tools.refresh()
        reveal(self.back_button, self.model.games.earlier)
        self._refresh_own_controls()

    def _refresh_own_controls(self) -> None:
        board, sizes = self.model.tree.board, dict(self.sizes.options)
        is_given = board == self._start.position.board and self.sizes.value != board.shape
        is_listed = board.shape in sizes.values()
        self.set_quietly(self.sizes, value=board.shape if is_listed and not is_given else ())

    def close(self) -> None:
        if self._shell:
            self._shell.events.unregister("post_run_cell", self._after_cell)
            self._shell = None
        if hasattr(self, "model"):
            self.model.computer.forget()
        super().close()
