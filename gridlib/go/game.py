"""A game is a list of positions, and the rules about which may come next."""

import copy
import math
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from gridlib.go.board import PASS, RESIGN, Point, Size, handicap_points
from gridlib.go.capture import place
from gridlib.go.position import BLACK, COLOR_NAMES, EMPTY, WHITE, Position, check_position, opponent
from gridlib.go.rules import Rules, rule_set
from gridlib.go.scoring import Score, count


class IllegalMove(ValueError):
    """The rules refuse a move. The message says why, and the game is as it was."""


class Move(NamedTuple):
    color: int
    point: Point  # or PASS


class Turn(NamedTuple):
    """All that is true after a move. Undo is no more than dropping the last of these."""

    position: Position
    to_play: int
    prisoners: tuple[int, int] = (0, 0)  # taken by Black, taken by White
    passes: int = 0  # in a row


class Game:
    """A game on a board of `size` lines, or (rows, cols), or on any networkx graph.

    >>> game = Game(size=3)
    >>> [game.play(move) for move in ["A2", "A3", "B3"]]
    [set(), set(), {(0, 0)}]
    >>> print(game.position)
    . X .
    X . .
    . . .
    """

    def __init__(
        self,
        size: Size = 19,
        rules: str | Rules = "chinese",
        komi: float | None = None,
        handicap: int = 0,
    ) -> None:
        position = Position.empty(size)
        if handicap not in (0, 1):  # a handicap of 1 is the first move, with next to no komi
            stones = handicap_points(position.shape, handicap)
            position = position.with_stones(dict.fromkeys(stones, BLACK))
        self._start(position, WHITE if handicap > 1 else BLACK, rules, komi, handicap)

    @classmethod
    def from_position(
        cls,
        position: Position,
        to_play: int = BLACK,
        rules: str | Rules = "chinese",
        komi: float | None = None,
        handicap: int = 0,
    ) -> "Game":
        """A game that starts from `position`, in which `handicap` stones are already placed."""
        check_position(position)
        game = cls.__new__(cls)
        game._start(position, to_play, rules, komi, handicap)
        return game

    def _start(
        self, position: Position, to_play: int, rules: str | Rules, komi: float | None, stones: int
    ) -> None:
        opponent(to_play)  # refuses anything but a player
        self.rules, self.handicap = rule_set(rules), stones
        usual_komi = self.rules.handicap_komi if stones else self.rules.komi
        self.komi = usual_komi if komi is None else float(komi)
        if not math.isfinite(self.komi):
            raise ValueError(f"Komi is a number of points, such as 6.5, not {komi!r}.")
        self.moves: list[Move] = []
        self.resigned: int | None = None  # the player who gave up
        self._reason = "R"  # why, as SGF spells it
        self._turns: list[Turn] = []  # one more than there are moves
        self._undone: list[tuple[Move, Turn]] = []
        self._seen: dict[Hashable, int] = {}  # for superko: the move number where each first stood
        self._push(Turn(position, to_play))

    @property
    def position(self) -> Position:
        return self._turns[-1].position

    @property
    def positions(self) -> list[Position]:
        """The position at the start and after each move."""
        return [turn.position for turn in self._turns]

    @property
    def to_play(self) -> int:
        return self._turns[-1].to_play

    @property
    def prisoners(self) -> dict[int, int]:
        """How many stones each player has captured."""
        return dict(zip((BLACK, WHITE), self._turns[-1].prisoners))

    @property
    def future(self) -> list[Move]:
        """The moves that `redo` would bring back, the next one first."""
        return [move for move, _ in reversed(self._undone) if move.point != RESIGN]

    @property
    def is_over(self) -> bool:
        return self._turns[-1].passes >= 2 or self.resigned is not None

    @property
    def result(self) -> str | None:
        """Such as "W+R" or "B+3.5", taking all stones as alive. None until the game is over."""
        if self.resigned:
            return f"{'W' if self.resigned == BLACK else 'B'}+{self._reason}"
        return str(self.score()) if self.is_over else None

    @property
    def ko(self) -> Point | None:
        """The point where the player may not take straight back, if there is one."""
        if len(self._turns) < 2:
            return None
        before, now = self._turns[-2].position, self.position
        for number, (was, color) in enumerate(zip(before.colors, now.colors)):
            if was and not color and place(now, number, self.to_play)[0] == before:
                return now.board.points[number]
        return None

    def play(self, move: Point, color: int | None = None, *, strict: bool = True) -> set[Point]:
        """Play a point, PASS or RESIGN, and return the points whose stones were taken off.

        `color` plays out of turn. `strict=False` is for game records, which say what happened
        whatever the rules allow: then only an occupied point is refused.
        """
        played, turn, taken = self._try(move, color or self._turns[-1].to_play, strict)
        self._undone.clear()
        self._reason = "R"
        self._commit(played, turn)
        return {turn.position.board.points[number] for number in taken} if taken else set()

    def concede(self, color: int, reason: str) -> None:
        """End the game as lost by `color`: by resignation ("R"), on time ("T") or forfeit ("F")."""
        self.play(RESIGN, color, strict=False)
        self._reason = reason

    def record_custom_move(self, move: Move, position: Position, prisoners: int) -> None:
        """Add a move whose outcome a learner's function worked out, right or wrong."""
        taken = self.prisoners
        taken[move.color] += prisoners
        self._undone.clear()
        self._commit(move, Turn(position, opponent(move.color), (taken[BLACK], taken[WHITE])))

    def is_legal(self, move: Point) -> bool:
        """Whether `play` would accept this move."""
        try:
            self._try(move, self.to_play, strict=True)
        except ValueError:
            return False
        return True

    def legal_moves(self) -> list[Point]:
        """The points where the player may play, in reading order. A pass is not listed."""
        points, colors = self.position.board.points, self.position.colors
        return [p for p, color in zip(points, colors) if color == EMPTY and self.is_legal(p)]

    def undo(self) -> None:
        """Take back the last move, or a resignation. All is as it was, the ko too."""
        if self.resigned:
            self._undone.append((Move(self.resigned, RESIGN), self._turns[-1]))
            self.resigned = None
        elif self.moves:
            self._undone.append((self.moves.pop(), self._pop()))
        else:
            raise IllegalMove("There is no move to undo.")

    def redo(self) -> None:
        """Play again what was last undone."""
        if not self._undone:
            raise IllegalMove("There is no move to redo.")
        self._commit(*self._undone.pop())

    def resume(self) -> None:
        """Carry on after the end, to settle which stones are dead. Whoever is next moves first."""
        if self.is_over:
            self.resigned = None
            self._turns[-1] = self._turns[-1]._replace(passes=0)

    def set_up(self, position: Position, to_play: int | None = None) -> None:
        """Swap the current position for another, as a record may. This is not a move."""
        check_position(position)
        if position.board != self.position.board:
            raise ValueError("That position is on another board. Use Game.from_position.")
        opponent(to_play or self.to_play)
        turn = self._pop()
        self._undone.clear()
        self._push(turn._replace(position=position, to_play=to_play or turn.to_play))

    def copy(self) -> "Game":
        """A game that can be played on without touching this one."""
        game = copy.copy(self)
        game.moves, game._turns = self.moves.copy(), self._turns.copy()
        game._undone, game._seen = self._undone.copy(), self._seen.copy()
        return game

    def score(self, dead: Iterable[Point] = ()) -> Score:
        """Count the board as it stands, with the `dead` stones taken off."""
        passes = {color: self.moves.count(Move(color, PASS)) for color in (BLACK, WHITE)}
        if self.to_play == WHITE:  # where pass stones count, White passes last
            passes[WHITE] += 1
        return count(
            self.position, dead, self.rules, self.komi, self.handicap, self.prisoners, passes
        )

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"{COLOR_NAMES[self.to_play]} to play"
        return f"<Game, {self.rules.name} rules, after move {len(self.moves)}: {state}>"

    def _try(self, move: Point, color: int, strict: bool) -> tuple[Move, Turn, list[int]]:
        """What a move would lead to, or IllegalMove. Nothing is changed."""
        before, _, (by_black, by_white), passes = self._turns[-1]
        other = opponent(color)
        if strict and (passes >= 2 or self.resigned):
            raise IllegalMove("The game is over. Resume it or undo a move to play on.")
        if isinstance(move, str) and move.strip().lower() in (PASS, RESIGN):
            turn = Turn(before, other, (by_black, by_white), passes + 1)
            return Move(color, move.strip().lower()), turn, []

        board = before.board
        try:
            number = board.number(move)
        except ValueError as error:
            raise IllegalMove(str(error)) from None
        if before.colors[number] != EMPTY:
            raise IllegalMove(f"{board.name(move)} is occupied: there is already a stone there.")
        after, captured, lost = place(before, number, color)
        if strict and lost and not self.rules.suicide:
            stones = "stone" if len(lost) == 1 else f"group of {len(lost)}"
            raise IllegalMove(
                f"{board.name(move)} would be suicide: it captures nothing, "
                f"and leaves {COLOR_NAMES[color]}'s own {stones} with no liberty."
            )
        if strict and self._key(after, other) in self._seen:
            self._refuse_repetition(board.name(move), after, other)

        if color == WHITE:
            prisoners = (by_black + len(lost), by_white + len(captured))
        else:
            prisoners = (by_black + len(captured), by_white + len(lost))
        return Move(color, board.points[number]), Turn(after, other, prisoners), captured or lost

    def _refuse_repetition(self, name: str, after: Position, to_play: int) -> None:
        if self.moves and after == self._turns[-2].position != self.position:
            raise IllegalMove(
                f"{name} would take the ko straight back, and the game could go round for ever. "
                "Play somewhere else first."
            )
        if self.rules.ko != "simple":
            number = self._seen[self._key(after, to_play)]
            when = f"after move {number}" if number else "at the start"
            raise IllegalMove(
                f"{name} would repeat the position {when}, "
                f"which {self.rules.name} rules forbid ({self.rules.ko} superko)."
            )

    def _key(self, position: Position, to_play: int) -> Hashable:
        """What counts as "the same again" under these rules."""
        return (position.colors, to_play) if self.rules.ko == "situational" else position.colors

    def _commit(self, move: Move, turn: Turn) -> None:
        self.resigned = move.color if move.point == RESIGN else None
        if not self.resigned:
            self.moves.append(move)
            self._push(turn)

    def _push(self, turn: Turn) -> None:
        self._seen.setdefault(self._key(turn.position, turn.to_play), len(self._turns))
        self._turns.append(turn)

    def _pop(self) -> Turn:
        turn = self._turns.pop()
        key = self._key(turn.position, turn.to_play)
        if self._seen[key] == len(self._turns):
            del self._seen[key]
        return turn


def position_of(value: object) -> Position | None:
    """The value itself if it is a position, a game's current position, or else None."""
    position = value.position if isinstance(value, Game) else value
    return position if isinstance(position, Position) else None
