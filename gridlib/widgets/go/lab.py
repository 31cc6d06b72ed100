"""The Go lab: the Go board with every tool out, and menus for the size, the rules and the komi."""

from contextlib import suppress
from typing import Any

import ipywidgets
import networkx as nx

from gridlib import go
from gridlib.go.board import handicap_points, make_board
from gridlib.widgets.go.board import GoBoard
from gridlib.widgets.go.tools import Tools
from gridlib.widgets.go.view import reveal

LINES = range(2, 26)
GRAPHS = {
    "Torus": make_board(nx.grid_2d_graph(7, 7, periodic=True)),
    "Honeycomb": make_board(nx.hexagonal_lattice_graph(5, 6)),
}
RULE_LABELS = {"aga": "AGA", "nz": "New Zealand"}


class GoLab(GoBoard):
    """A GoBoard with menus for size, rules, komi, handicap and opponent, and all its tools out."""

    _graphs = GRAPHS.values()

    def _new_game(self) -> None:
        self._start_on(self.rows.value, self.cols.value, self.handicap.value)

    def _new_game_controls(self) -> list[ipywidgets.Widget]:
        model, on_value = self.model, self.on_value
        self.tools = Tools(self, self.contents)
        self.controls.has_computer = self.controls.is_full = True
        self._named = dict(GRAPHS)
        self.rows = ipywidgets.Dropdown(description="Board")
        on_value(self.rows, lambda rows: self._start_on(rows, rows, self.handicap.value))
        self.cols = on_value(ipywidgets.Dropdown(description="by"), lambda _: self._new_game())
        self.handicap = on_value(
            ipywidgets.Dropdown(description="Handicap"), lambda _: self._new_game()
        )
        # The game goes on under new rules or komi, so one ending can be counted many ways.
        self.rules = ipywidgets.Dropdown(description="Rules")
        on_value(self.rules, lambda rules: model.set_rules_and_komi(rules, None))
        self.komi = ipywidgets.FloatText(description="Komi", step=0.5, layout={"width": "108px"})
        on_value(self.komi, lambda komi: model.set_rules_and_komi(model.tree.rules, komi))
        new = self.button("New game", self._new_game)
        return [new, self.rows, self.cols, self.rules, self.komi, self.handicap]

    def _start_on(self, rows: int | str, cols: Any, handicap: int) -> None:
        old = self.model.game
        size = self._named[rows].graph if isinstance(rows, str) else (rows, cols)
        if handicap not in _handicaps(make_board(size).shape):
            self.say(f"This board has no places for {handicap} handicap stones.", "warning")
            handicap = 0
        komi = old.komi if handicap == old.handicap else None
        self.contents.set_game(go.Game(size, old.rules, komi, handicap))

    def _refresh_own_controls(self) -> None:
        game, board = self.model.game, self.model.tree.board
        if not board.shape and board not in self._named.values():
            self._named["Your graph"] = board
        rows, cols = board.shape or (next(n for n in self._named if self._named[n] == board), 9)
        lines = sorted({*LINES, *(board.shape or ())})
        self.offer(self.rows, [(str(n), n) for n in [*lines, *self._named]], rows)
        self.offer(self.cols, [(str(n), n) for n in lines], cols)
        rule_sets = dict.fromkeys([*go.RULE_SETS.values(), game.rules])
        names = [(RULE_LABELS.get(rules.name, rules.name.title()), rules) for rules in rule_sets]
        self.offer(self.rules, names, game.rules)
        stones = sorted({*_handicaps(board.shape), game.handicap})
        self.offer(self.handicap, [(str(n or "None"), n) for n in stones], game.handicap)
        self.set_quietly(self.komi, value=game.komi)
        reveal(self.cols, board.shape)
        reveal(self.handicap, len(stones) > 1)


def _handicaps(shape: tuple[int, int] | None) -> list[int]:
    """The numbers of handicap stones that a board has places for."""
    found = [0]
    for stones in range(2, 10):
        with suppress(ValueError):
            found.append(len(handicap_points(shape, stones)))
    return found
