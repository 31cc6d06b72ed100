"""The panel beside a Go board. Each control calls the model, and `refresh` redraws them from it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from gridlib import go
from gridlib.go.sgf.properties import SYMBOLS
from gridlib.go.tree import Tree
from gridlib.widgets.base import group, row
from gridlib.widgets.go import words
from gridlib.widgets.go.branches import Branches, find
from gridlib.widgets.go.computer import label
from gridlib.widgets.go.contents import Contents
from gridlib.widgets.go.model import MODES
from gridlib.widgets.go.overlays import ESTIMATES, OVERLAYS
from gridlib.widgets.go.view import GoPanel, Text, reveal, section

MODE_BUTTONS = [(mode.capitalize(), mode) for mode in MODES]
SIDES = {"Black": go.BLACK, "White": go.WHITE}
MARKERS = dict(zip("△□○✕A", [*SYMBOLS, "letter"]))
MAX_LISTED = 500  # games of one file. All of them are kept and saved.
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


class Controls:
    """The controls of one board. `is_full` shows the tree, the comment and Mark from the start."""

    def __init__(self, board: GoPanel, contents: Contents, has_computer: bool) -> None:
        model = contents.model
        self.board, self.contents, self.model = board, contents, model
        self.has_computer, self.is_full = has_computer, False
        button, on_value, move_cursor = board.button, board.on_value, model.move_cursor
        self.tree_keys: dict[str, Callable[[], object]] = {
            "ArrowLeft": partial(move_cursor, Tree.step, -1),
            "ArrowRight": partial(move_cursor, Tree.step, 1),
            "ArrowUp": partial(move_cursor, Tree.switch, -1),
            "ArrowDown": partial(move_cursor, Tree.switch, 1),
            "PageUp": partial(move_cursor, Tree.step, -10),
            "PageDown": partial(move_cursor, Tree.step, 10),
            "Home": lambda: move_cursor(Tree.step, -model.tree.depth),
            "End": lambda: move_cursor(Tree.step, len(model.tree.line)),
        }
        self.heading, self.details = Text("go-heading"), Text("go-note")
        self.cards, self.score, self.note = ipywidgets.HTML(), ipywidgets.HTML(), Text("go-note")
        self.pass_button = button("Pass", partial(model.play, go.PASS), tooltip="Pass (P)")
        self.undo_button = button("Undo", model.undo, icon="undo", tooltip="Undo (U)")
        self.redo_button = button("Redo", model.redo, icon="redo", tooltip="Redo (R)")
        self.resume_button = button("Resume", model.resume, tooltip="Play on after the resignation")
        self.moves = row(
            self.pass_button, self.resume_button, group(self.undo_button, self.redo_button)
        )
        self.menu = on_value(ipywidgets.Dropdown(description="Show"), model.set_overlay)
        self.modes = on_value(ipywidgets.ToggleButtons(options=MODE_BUTTONS[:3]), model.set_mode)
        self.markers = ipywidgets.ToggleButtons(options=MARKERS, tooltips=list(MARKERS.values()))
        on_value(self.markers, partial(setattr, model, "marker"))
        board.panel.children = [
            *(self.heading, self.details, self.cards, self.moves, *self._branches()),
            *(self.menu, self._computer(), self.modes, self._editing(), self.markers, self.score),
        ]
        board.wood.children += (self.note,)
        self.games = on_value(ipywidgets.Dropdown(description="Game"), contents.choose_game)
        self.encoding = on_value(ipywidgets.Dropdown(description="Read as"), self._read_as)
        self.file_menus = [self.games.add_class("go-wide"), self.encoding]

    def _read_as(self, encoding: str) -> None:
        if source := self.model.games.source:
            self.contents.open_file(*source, encoding)

    def _branches(self) -> list[ipywidgets.Widget]:
        button, move_cursor = self.board.button, self.model.move_cursor
        self.branches = Branches()
        self.board.listen(self.branches, self._receive)
        self.main_button = button(
            "Main line",
            partial(move_cursor, Tree.go_to_main_line),
            tooltip="Back to the main line (B)",
        )
        self.promote_button = button(
            "Make main", self.model.promote, tooltip="Make this line the main one"
        )
        self.delete_button = button(
            "Delete", self.contents.delete_move, tooltip="Delete this move and all that follow it"
        )
        self.restore_button = button("Undo delete", partial(move_cursor, Tree.restore))
        self.pruning = row(
            group(self.main_button, self.promote_button, self.delete_button), self.restore_button
        )
        return [self.branches, self.pruning]

    def _computer(self) -> ipywidgets.Widget:
        board, model, computer = self.board, self.model, self.model.computer
        self.level = ipywidgets.Dropdown(description="Opponent")
        board.on_value(self.level, lambda level: computer.choose(level, computer.human))
        self.human = ipywidgets.Dropdown(options=SIDES, description="You")
        board.on_value(self.human, lambda human: computer.choose(computer.level, human))
        self.human.layout.flex = "1 0 104px"
        self.hint_button = board.button("Hint", model.ask_for_hint, tooltip="Hint (H)")
        self.resign_button = board.button("Resign", model.resign)
        self.move_button = board.button("Computer's move", model.invite_bot, icon="play")
        buttons = row(self.human, self.hint_button, self.resign_button, self.move_button)
        self.opponent = section(self.level, buttons)
        return self.opponent

    def _editing(self) -> ipywidgets.Widget:
        board, model = self.board, self.model
        self.brush = ipywidgets.ToggleButtons(options=SIDES | {"Erase": go.EMPTY})
        board.on_value(self.brush, partial(setattr, model, "brush"))
        self.turn = board.on_value(
            ipywidgets.Dropdown(options=SIDES, description="To play"), model.set_turn
        )
        self.clear_button = board.button("Clear", self.contents.clear)
        self.editing = section(self.brush, row(self.turn, self.clear_button))
        return self.editing

    def _receive(self, message: dict[str, Any]) -> None:
        tree = self.model.tree
        match message:
            case {"comment": text, "node": key} if node := find(tree, key):
                node.set_comment(text)
            case {"go": key} if node := find(tree, key):
                self.board.say()
                self.model.move_cursor(Tree.go_to, node)
            case {"seek": number}:
                self.board.say()
                self.model.move_cursor(Tree.seek, number)
            case {"look": [column, row]}:
                self.branches.look_at(column, row)
            case {"key": key}:
                self.board.say()
                self.tree_keys[key]()

    def refresh(self, note: str) -> None:
        """Bring every control up to date with the model."""
        board, model, game, mode = self.board, self.model, self.model.game, self.model.mode
        self._refresh_record()
        self._refresh_computer()
        self._refresh_file_menus()
        self.note.write(note)
        self.pass_button.disabled = mode != "play" or (game.is_over and not model.is_viewer)
        self.undo_button.disabled = not model.can_undo
        self.redo_button.disabled = not model.can_redo
        has_mark = self.is_full or mode == "mark"
        board.offer(self.modes, MODE_BUTTONS if has_mark else MODE_BUTTONS[:3], mode)
        if mode == "edit":
            board.set_quietly(self.turn, value=game.to_play)
        if mode == "count":
            self.score.value = words.score_table(model.tree, model.dead)
        for control, is_shown in [
            (self.pass_button, not game.resigned),
            (self.resume_button, game.resigned),
            (self.menu, mode != "count"),
            (self.editing, mode == "edit"),
            (self.markers, mode == "mark"),
            (self.score, mode == "count"),
        ]:
            reveal(control, is_shown)

    def _refresh_record(self) -> None:
        model, tree, computer = self.model, self.model.tree, self.model.computer
        self.heading.write((tree.info("GN") or tree.info("EV") or tree.info("TE"))[:200])
        facts = [tree.info("DT") or tree.info("RD"), tree.stated_result]
        if any(facts) or model.is_viewer:
            handicap = f"handicap {tree.handicap}" if tree.handicap > 1 else ""
            facts[1:1] = f"komi {tree.komi:g}", handicap
        self.details.write(" · ".join(fact[:40] for fact in facts if fact))
        names = (
            {computer.human: "You", computer.color: label(computer.level)} if computer.color else {}
        )
        for color, name, rank in (go.BLACK, "PB", "BR"), (go.WHITE, "PW", "WR"):
            if tree.info(name):
                names[color] = f"{tree.info(name)} {tree.info(rank)}".strip()
        state = "" if model.game.is_over else "thinking…" if computer.task == "move" else "to play"
        self.cards.value = words.cards(model.game, names, state)
        self.branches.show(tree, self.is_full)
        has_strayed, has_tree = tree.fork() is not None, "tree" in self.branches.shown
        reveal(self.pruning, has_tree or tree.deleted)
        reveal(self.restore_button, tree.deleted)
        self.main_button.disabled = self.promote_button.disabled = not has_strayed
        self.delete_button.disabled = tree.depth == 0

    def _refresh_file_menus(self) -> None:
        games = self.model.games
        reveal(self.games, len(games.file) > 1)
        if len(games.file) > 1:
            listed = [(f"{i + 1}. {title}", i) for i, title in enumerate(games.titles[:MAX_LISTED])]
            self.board.offer(self.games, listed, games.index)
        reveal(self.encoding, games.encoding)
        if used := games.encoding:
            others = [] if used in ENCODINGS.values() else [(used, used)]
            self.board.offer(self.encoding, [*others, *ENCODINGS.items()], used)

    def _refresh_computer(self) -> None:
        model, computer, position = self.model, self.model.computer, self.model.game.position
        has_estimates = self.has_computer or model.overlay in ESTIMATES.values()
        overlays = OVERLAYS | ESTIMATES if has_estimates else OVERLAYS
        self.board.offer(self.menu, list(overlays.items()), model.overlay)
        reveal(self.opponent, self.has_computer or computer.level)
        if self.has_computer or computer.level:
            levels = [(label(level), level) for level in ["", *computer.levels(position)]]
            self.board.offer(self.level, levels, computer.level)
        self.board.set_quietly(self.human, value=computer.human)
        is_playing = model.mode == "play" and not model.game.is_over
        self.hint_button.disabled = not is_playing or model.is_bots_turn
        self.resign_button.disabled = not is_playing
        reveal(self.human, computer.level)
        reveal(self.move_button, is_playing and model.is_bots_turn and computer.task != "move")
