"""What a tree of nodes means: who played, the rules and komi, and the game at any node."""

import re
from contextlib import suppress

from gridlib.errors import FormatError
from gridlib.go.board import handicap_points, make_board
from gridlib.go.game import Game
from gridlib.go.position import BLACK, Position
from gridlib.go.sgf.node import MOVES, Node, letters
from gridlib.go.sgf.properties import SET_UP, after_set_up
from gridlib.go.sgf.replay import Replayed, apply_result, empty_game, replay

RULE_NAMES = {
    "japanese": "jap|jp|kor|日|韩|韓|한국|일본",
    "chinese": "chin|cn|中",
    "aga": "aga|bga|french",
    "nz": "nz|new.?zealand",
    "tromp-taylor": "tromp|tt",
}


class Record:
    """One game from an SGF file, with its variations and comments.

    `notes` lists what was repaired or assumed. If one of them doubts the encoding, `encoding` is
    its name. A record with a fault still opens: `fault()` names it, `line()` is the part before
    it, and `replay()` raises it. `black`, `white`, `result`, `date` and `title` are text, as
    written. Without SZ, KM and RU, a game has 19 lines, no komi and Japanese rules.
    """

    encoding: str | None = None

    def __init__(self, root: Node, notes: list[str], cut_at: Node | None = None) -> None:
        self.root, self.shape, self.notes, self._cut_at = root, root.shape, notes, cut_at
        line = root.onward()
        # The game's details belong in the root, but some programs put them further down.
        self._holders = {name: node for node in reversed(line) for name in node.properties}
        self.black, self.white = self.info("PB"), self.info("PW")
        self.result, self.date = self.info("RE"), self.info("DT") or self.info("RD")
        self.title = self.info("GN") or self.info("EV") or self.info("TE")
        self.rules = self._read_rules()
        self.handicap = self._read_handicap(line)
        self.komi = self._read_komi()
        if cut_at:
            notes.append(_cut_short(cut_at))
        if "SZ" in self._holders and not self.info("SZ"):
            notes.append("The board size is blank. It was taken to be 19.")
        if root.properties.keys() & {*SET_UP, *MOVES}:
            self.game_at(root)  # with a fault here, there would be nothing to show

    def info(self, name: str) -> str:
        """A detail of the game by its SGF name, such as "BR" for Black's rank, or ""."""
        return self._holders.get(name, self.root).text(name).replace("\n", " ").strip()

    def replay(self, moves: int | None = None) -> Game:
        """The game at the end of the main line, or after that many moves of it.

        A game that RE says was won by resignation, on time or by forfeit is over at its last node.
        """
        line = [node for node in self.root.onward() if moves is None or node.number <= moves]
        game, _, fault = self._follow(line or [self.root])
        if fault and len(game.moves) != moves:
            raise FormatError(fault)
        if moves not in (None, len(game.moves)):
            raise ValueError(f"{self!r} has no move {moves}.")
        if not fault:
            apply_result((line or [self.root])[-1], game)
        return game

    def game_at(self, node: Node) -> Game:
        """A new Game, played from the root down to `node`."""
        game, line, fault = self._follow(node.path())
        if node not in line[-1:]:
            raise FormatError(fault)
        if not fault:
            apply_result(node, game)
        return game

    def line(self, node: Node | None = None) -> list[Node]:
        """The nodes of the main line, or of the line through `node`, as far as any fault."""
        return list(self._follow((node or self.root).onward()[-1].path()).line)

    def fault(self, node: Node | None = None) -> str | None:
        """Why that line stops early, if it does."""
        return self._follow((node or self.root).onward()[-1].path()).fault

    def __repr__(self) -> str:
        players = f"{self.black or 'Black'} v {self.white or 'White'}"
        return f"<Record: {players}, {self.root.onward()[-1].number} moves>"

    def _follow(self, line: list[Node]) -> Replayed:
        game = empty_game(make_board(self.shape), self.rules, self.komi, self.handicap)
        replayed = replay(line, game)
        if line[-1] is self._cut_at and not replayed.fault:
            return replayed._replace(fault=_cut_short(line[-1]))
        return replayed

    def _read_rules(self) -> str:
        written = self.info("RU")
        for name, spellings in RULE_NAMES.items():
            if re.match(spellings, written, re.IGNORECASE):
                return name
        nearest = "chinese" if re.search("(?i)^ing|goe|chin|area", written) else "japanese"
        if written:
            self.notes.append(f"The rules {written[:40]!r} are counted as {nearest}.")
        return nearest

    def _read_handicap(self, line: list[Node]) -> int:
        """Handicap stones may be set up, played as moves, or only implied by HA."""
        written = re.match(r"[0-9]{1,3}", self.info("HA") or self.info("HD"))
        stated = int(written[0]) if written else 0
        opening = []  # what happens before White's first stone
        for node in line:
            if node.text("W").strip() not in ("", "tt"):
                break
            opening.append(node)
        position = Position.empty(self.shape)
        with suppress(FormatError):  # a faulty set-up is reported when the game is replayed
            for node in opening:
                position = after_set_up(node, position)
        placed = position.colors.count(BLACK)
        played = sum(node.color == BLACK for node in opening)
        white_replies = len(opening) < len(line)
        if not written and white_replies and not played and 2 <= placed <= 9:
            return 0 if "AW" in self._holders else placed
        if stated < 2 or placed or played >= stated:
            return stated
        if white_replies and not played:
            try:
                points = handicap_points(self.shape, stated)
            except ValueError:
                pass
            else:
                self.root.properties["AB"] = [letters(point) for point in points]
                self.notes.append(f"The {stated} handicap stones were put on their usual points.")
                return stated
        self.notes.append(f"The record gives a handicap of {stated}, but not that many stones.")
        return played if played > 1 else 0

    def _read_komi(self) -> float:
        # Some Korean and Japanese servers write KO, which elsewhere is a property with no value.
        written = self.info("KM") or self.root.text("KO").strip()
        number = re.search(r"[-+]?(?:[0-9]{1,6}(?:[.,][0-9]*)?|\.[0-9]+)", written)
        komi = as_written = float(number[0].replace(",", ".")) if number else 0.0
        if re.search("[半반½]", written):
            komi += 0.5
        is_ours = self.info("AP").startswith("gridlib:")
        server = re.search("(?i)foxwq|yuanyu", self.info("AP"))
        if written.isdigit() and komi % 25 == 0 and (200 < komi < 1000 or server):
            komi /= 100  # in hundredths
            if 2 < komi < 4:  # and in Chinese "stones", which are worth two points
                komi *= 2
        elif komi in (2.75, 3.25, 3.75) and not is_ours:  # in stones
            komi *= 2
        if komi != as_written or not re.fullmatch(r"([-+]?[0-9]*\.?[0-9]+)?", written[:30]):
            self.notes.append(f"The komi is written as {written[:20]!r}, and was read as {komi:g}.")
            if number:
                self._holders.get("KM", self.root).set_text("KM", str(komi))
        return komi


def _after(moves: int) -> str:
    return f"after move {moves}" if moves else "before the first move"


def _cut_short(last: Node) -> str:
    return f"The file is cut short {_after(last.number)}: it stops without its closing bracket."
