"""Play a learner's Go program beside a referee, and explain the first place where they differ."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from gridlib import draw, go, learner
from gridlib.exercises import answers, program_files
from gridlib.exercises.calling import RAISED, Result
from gridlib.exercises.judge import Verdict
from gridlib.exercises.programs import load_code
from gridlib.go import BLACK, COLOR_NAMES, EMPTY, WHITE, Point, Position
from gridlib.learner.explaining import why
from gridlib.verdicts import PASSED, TRIED

UNDO = "undo"
Move = Any  # a (row, col) pair, None to pass, or UNDO
Moves = tuple[Move, ...]
Script = tuple[int, Moves]  # a board's size, and the moves to try on it, legal or not

MAX_GAME_SECONDS = 10
MAX_MOVES_SHOWN = 40

OFF_BOARD, TAKEN, SUICIDE = "is off the board", "already has a stone on it", "would be suicide"
KO, NO_MOVE = "takes the ko straight back", "has nothing to take back"
# Simple ko and superko disagree about these, and a game may end at two passes. No case has them.
DISPUTED = "is allowed by some rules only"


class State(NamedTuple):
    position: Position
    to_play: int
    prisoners: dict[int, int]


class Ruling(NamedTuple):
    """What the referee makes of one move."""

    move: Move
    before: State
    after: State
    refusal: str = ""


class Dispute(NamedTuple):
    """Where a learner's game first leaves the referee's: after so many moves, for this reason."""

    moves: int
    sentence: str
    yours: State | None = None
    error: BaseException | None = None


def start(size: int) -> State:
    return State(Position.empty(size), BLACK, {BLACK: 0, WHITE: 0})


def script(size: int, names: str) -> Script:
    """Moves from their names, such as "C3 pass undo". A point off the board is written "-1,0"."""

    def move(name: str) -> Move:
        if "," in name:
            return tuple(map(int, name.split(",")))
        if name in (UNDO, go.PASS):
            return UNDO if name == UNDO else None
        return Position.empty(size).point(name)

    return size, tuple(map(move, names.split()))


@cache
def random_script(size: int, length: int, *, ko: bool = False, undo: bool = False) -> Script:
    """A seeded game that tries illegal moves too, but none on which rule sets disagree."""
    chance, history = random.Random(size * 1000 + length), [start(size)]
    choices = [*start(size).position.graph, None, *[UNDO] * (size * undo)]
    moves: list[Move] = []
    for move in chance.choices(choices, k=20 * length):
        ruling = rule(history, move)
        is_dull = ruling.refusal == TAKEN and chance.random() < 0.95
        if not (is_dull or ruling.refusal == DISPUTED or (ruling.refusal == KO and not ko)):
            moves.append(move)
            history = _history_after(history, ruling)
        if len(moves) == length:
            break
    return size, tuple(moves)


@cache
def rulings(size: int, moves: Moves) -> list[Ruling]:
    history, found = [start(size)], []
    for move in moves:
        found.append(rule(history, move))
        history = _history_after(history, found[-1])
    return found


def _history_after(history: list[State], ruling: Ruling) -> list[State]:
    if ruling.refusal:
        return history
    return history[:-1] if ruling.move == UNDO else [*history, ruling.after]


def rule(history: list[State], move: Move) -> Ruling:
    """The ruling on a move, in a game that has been through these states."""
    now, earlier = history[-1], [state.position for state in history[:-1]]
    position, color, prisoners = now

    def refused(reason: str) -> Ruling:
        return Ruling(move, now, now, reason)

    if move == UNDO:
        return Ruling(move, now, history[-2]) if earlier else refused(NO_MOVE)
    if move is None:
        passed = Ruling(move, now, now._replace(to_play=go.opponent(color)))
        return refused(DISPUTED) if earlier[-1:] == [position] else passed
    if move not in position.graph:
        return refused(OFF_BOARD)
    if position[move] != EMPTY:
        return refused(TAKEN)
    game = go.Game.from_position(position, color)
    if not game.is_legal(move):
        return refused(SUICIDE)
    taken = prisoners[color] + len(game.play(move))
    if game.position in earlier:
        return refused(KO if game.position == earlier[-1] else DISPUTED)
    return Ruling(move, now, State(game.position, game.to_play, prisoners | {color: taken}))


def state_of(game: Any) -> State:
    """What a learner's game holds now. Raises Stopped, with a sentence, if it cannot be read."""
    if game is None:
        raise learner.Stopped("`Game(size)` gives `None`. Does it begin with `def`, for `class`?")
    for name in ("board", "to_play", "prisoners"):
        if not hasattr(game, name):
            raise learner.Stopped(
                f"Your game has no attribute `{name}`. Does `__init__`, with two underscores on "
                f"each side, give a value to `self.{name}`?"
            )
    if isinstance(game.board, tuple) and list(map(np.ndim, game.board)) == [2, 0]:
        raise learner.Stopped(
            "Your game's `board` holds both of the things that `place` returns, the new board and "
            "the number of captures. Each needs a name of its own."
        )
    wanted = "`board` should be an array of 0, 1 and 2"
    try:
        position = Position.from_array(answers.GRID.read(game.board))
        wanted = "`to_play` should be `BLACK` or `WHITE`, which are 1 and 2"
        to_play = {BLACK: BLACK, WHITE: WHITE}[game.to_play]
        wanted = "`prisoners` should be a dict from `BLACK` and `WHITE`, unquoted, to numbers"
        taken = dict.fromkeys([BLACK, WHITE], 0) | dict(game.prisoners.items())
        if not set(taken) <= {EMPTY, BLACK, WHITE}:
            raise KeyError
        return State(position, to_play, {c: answers.whole(taken[c]) for c in (BLACK, WHITE)})
    except (TypeError, ValueError, LookupError, AttributeError):
        yours = answers.as_text(getattr(game, wanted.split("`")[1]))
        raise learner.Stopped(f"Your game's {wanted}. Yours is `{yours}`.") from None


def examine_games(module: ModuleType, scripts: Sequence[Script]) -> Verdict:
    """The verdict on a module's `Game`, from the first script on which it goes wrong."""
    for size, moves in scripts:
        if dispute := first_dispute(module.Game, size, moves, company=True):
            return _explained(module, size, moves[: dispute.moves], dispute)
    tried = sum(len(moves) for _, moves in scripts)
    games = f"{len(scripts)} games"
    return Verdict(
        PASSED, f"Right in {games}, with {tried} moves." if tried else f"Right in {games}."
    )


def first_dispute(make: Any, size: int, moves: Moves, company: bool = False) -> Dispute | None:
    """Play the moves. With `company`, another game is begun too, and must make no difference."""
    played: list[Move] = []
    expected = rulings(size, moves)

    def play() -> Dispute | None:
        game = make(size)
        if company:
            other = make(size + 1)
            if moves:
                with suppress(Exception):  # a fault in `play` is found below, and explained
                    other.play((size, size))
        if sentence := _new_game_fault(start(size), yours := state_of(game)):
            return Dispute(0, sentence, yours)
        for ruling in expected:
            played.append(ruling.move)
            error = _try(game, ruling.move)
            if sentence := _move_fault(ruling, yours := state_of(game), error):
                return Dispute(len(played), sentence, yours, error)
        return None

    outcome = learner.run(play, seconds=MAX_GAME_SECONDS + len(moves) / 5)
    if outcome.error:
        return Dispute(len(played), why(outcome.error) or RAISED, None, outcome.error)
    return outcome.value


def _try(game: Any, move: Move) -> Exception | None:
    try:
        game.undo() if move == UNDO else game.play(move)
    except Exception as error:
        return error
    return None


SHARED = (
    "This goes wrong only when another game has been made too, so your games share something. "
    "Whatever belongs to one game should be made in `__init__`, as an attribute of `self`."
)
TRACE = (
    "{} It goes wrong only after a refused move, which has left a trace in something that your "
    "game remembers. Test first, and change afterwards."
)
LEFT_OVER = (
    "{} It goes wrong only after an earlier undo. Does `undo` put back everything that your game "
    "remembers, such as its earlier boards, just as it was?"
)


def _explained(module: ModuleType, size: int, moves: Moves, dispute: Dispute) -> Verdict:
    """Look for a cause that lies before the move that went wrong, by leaving things out."""

    def alone(moves: Moves) -> Dispute | None:
        return first_dispute(program_files.read(program_files.path_of(module)).Game, size, moves)

    if isinstance(dispute.error, learner.Stopped):
        return failed_game(module, size, moves, dispute)
    if not alone(moves):
        return failed_game(module, size, moves, dispute._replace(sentence=SHARED), watch=False)
    legal = tuple(ruling.move for ruling in rulings(size, moves)[:-1] if not ruling.refusal)
    has_refusals = legal != moves[:-1]
    earlier, cause = (legal, TRACE) if has_refusals else (_not_undone(legal), LEFT_OVER)
    if (shorter := earlier + moves[-1:]) == moves:
        return failed_game(module, size, moves, dispute)
    if simpler := alone(shorter):
        return _explained(module, size, shorter[: simpler.moves], simpler)
    sentence = cause.format(dispute.sentence)
    return failed_game(module, size, moves, dispute._replace(sentence=sentence))


def _not_undone(moves: Moves) -> Moves:
    standing: Moves = ()
    for move in moves:
        standing = standing[:-1] if move == UNDO else (*standing, move)
    return standing


def _new_game_fault(right: State, yours: State) -> str:
    if yours.position != right.position:
        return "A new game's board should be empty, with `size` rows and `size` columns."
    if yours.to_play != right.to_play:
        return "In a new game it should be Black's turn."
    return "" if yours == right else "In a new game, neither player has any prisoners."


def _move_fault(ruling: Ruling, yours: State, error: Exception | None) -> str:
    """What is wrong with a game's answer to one move, or "" if nothing is."""
    move = _in_words(ruling)
    line = learner.learners_frame(error) if error else None
    is_refusal = isinstance(error, ValueError) and "raise" in str(line and line.line)
    if ruling.refusal:
        return _refusal_fault(ruling, yours, error)
    if error and not is_refusal:
        if ruling.move is None:
            return (
                f"A pass stops your `play` with an error. Is `None` used as a point? {why(error)}"
            )
        return why(error) or RAISED
    if error:
        return f"{move} is allowed, but your game refuses it. {_why_allowed(ruling)}".strip()
    if yours == ruling.after:
        return ""
    if ruling.move == UNDO:
        return _undo_fault(ruling, yours)
    if yours.position != ruling.after.position:
        return board_fault(ruling, yours.position)
    if yours.to_play != ruling.after.to_play:
        other = COLOR_NAMES[ruling.after.to_play]
        return f"After {move} it should be {other}'s turn, but your `to_play` has not changed."
    return _prisoners_fault(ruling, yours.prisoners)


def _undo_fault(ruling: Ruling, yours: State) -> str:
    changed = _differences(yours, ruling.after)
    fact = f"After the undo, your game's {changed} not as before that move."
    if yours == ruling.after._replace(prisoners=ruling.before.prisoners):
        return f"{fact} Is a copy of the dict remembered? The dict itself goes on changing."
    return fact


def _refusal_fault(ruling: Ruling, yours: State, error: Exception | None) -> str:
    fact = f"{_in_words(ruling)} {ruling.refusal}"
    if isinstance(error, ValueError):
        if yours == ruling.before:
            return ""
        changed = _differences(yours, ruling.before)
        return (
            f"{fact}, and your game refuses it. But its {changed} no longer as before, and a "
            "refused move must change nothing."
        )
    if error:
        return f"{fact}, so it should raise `ValueError`. Yours raises `{type(error).__name__}`."
    if yours == ruling.before:
        return f"{fact}. Your game ignores it quietly, where it should raise `ValueError`."
    negative = " An array takes a negative index to count back from the end."
    reason = negative if ruling.refusal == OFF_BOARD and min(ruling.move) < 0 else ""
    if ruling.refusal == KO:
        reason = " Does `play` remember each board, and look for the new one among them?"
    return f"{fact}, but your game allows it.{reason}"


def _why_allowed(ruling: Ruling) -> str:
    if ruling.move is None:
        return "A player may always pass."
    if ruling.move == UNDO:
        return "There is still a move to take back."
    placed = ruling.before.position.with_stones({ruling.move: ruling.before.to_play})
    if not go.liberties(placed, go.group_at(placed, ruling.move)):
        return "It has a liberty once its captures are off, and it brings back no earlier board."
    if all(placed[point] != EMPTY for point in placed.graph[ruling.move]):
        return (
            "The new stone shares the liberties of its group, and it brings back no earlier board."
        )
    return "The point is empty, the stone has a liberty, and it brings back no earlier board."


def board_fault(ruling: Ruling, yours: Position) -> str:
    before, after, color = ruling.before.position, ruling.after.position, ruling.before.to_play
    move, enemy = _in_words(ruling), go.opponent(color)
    if ruling.move is None or yours.shape != after.shape:
        return f"{move} has changed your board in a way that it should not."
    if yours == before:
        return f"{move} leaves your board as it was. Is the new board kept in `self.board`?"
    if yours[ruling.move] == enemy:
        return f"{move} puts down a stone of the wrong colour. Does the turn change too early?"
    if yours[ruling.move] == EMPTY and yours[ruling.move[::-1]] != before[ruling.move[::-1]]:
        return f"{move} lands on another point. A point is `(row, col)`, with the row first."
    if after.stones(color) - yours.stones(color):
        return f"{move} takes off the player's own stones. The opponent's should come off first."
    captured = before.stones(enemy) - after.stones(enemy)
    if before.stones(enemy) - yours.stones(enemy) - captured:
        return f"{move} takes off stones whose group still has a liberty."
    if left := captured & yours.stones(enemy):
        stones = "a stone" if len(captured) == 1 else f"{len(captured)} stones"
        taken = "nothing" if left == captured else f"only {len(captured - left)}"
        return f"{move} should capture {stones}, but your game takes off {taken}."
    return f"After {move}, your board has a stone that was never played."


def _prisoners_fault(ruling: Ruling, yours: dict[int, int]) -> str:
    before, after, color = ruling.before.prisoners, ruling.after.prisoners, ruling.before.to_play
    captured, enemy = after[color] - before[color], go.opponent(color)
    if yours == before:
        return "The captured stones come off the board, but they are not added to the prisoners."
    if captured and yours == before | {enemy: before[enemy] + captured}:
        return "The prisoners go to the wrong player. They belong to the one who took them."
    if before[color] and yours == before | {color: captured}:
        return "The player's earlier prisoners are lost. Each move's captures should add to them."
    return f"{_in_words(ruling)} captures {captured}, and your prisoners change by another number."


def _differences(one: State, other: State) -> str:
    """Such as "`board` and `to_play` are"."""
    names = [name for name, a, b in zip(["board", *State._fields[1:]], one, other) if a != b]
    return " and ".join(f"`{name}`" for name in names) + (" is" if len(names) == 1 else " are")


def _in_words(ruling: Ruling) -> str:
    if ruling.move == UNDO:
        return "The undo"
    move = "pass" if ruling.move is None else f"move at {_name(ruling)}"
    return f"{COLOR_NAMES[ruling.before.to_play]}'s {move}"


def _name(ruling: Ruling) -> str:
    position, move = ruling.before.position, ruling.move
    return position.name(move) if move in position.graph else str(move or go.PASS)


def failed_game(
    module: ModuleType, size: int, moves: Moves, dispute: Dispute, watch: bool = True
) -> Verdict:
    """A verdict that shows the moves, both results, and how to watch the last move."""
    played = rulings(size, moves)
    names = [_name(ruling) + " (refused)" * bool(ruling.refusal) for ruling in played]
    if len(names) > MAX_MOVES_SHOWN:
        names = ["…", *names[-MAX_MOVES_SHOWN:]]
    lines = {"size": str(size), "moves": " ".join(names) or "none"}
    states = {"expected": played[-1].after if played else start(size), "yours": dispute.yours}
    for title, state in states.items():
        if state and dispute.yours:
            lines[title] = f"to_play {state.to_play}, prisoners {state.prisoners}"
    return Verdict(
        TRIED,
        dispute.sentence.strip(),
        yours=Result(error=dispute.error),
        case="\n".join(f"{title:>8}: {text}" for title, text in lines.items()),
        picture=_picture(played[-1], dispute.yours) if played else None,
        watch="\n".join(_watch_lines(module, size, played)) if played and watch else "",
    )


def draw_move(before: Position, move: Move, expected: Position, yours: Position | None) -> Any:
    """The board with the move ringed, and then both results with their differences ringed."""
    boards = {"before": before, "expected": expected}
    wrong: set[Point] = set()
    if yours and yours.shape == expected.shape:
        boards["yours"] = yours
        wrong = {point for point in expected.graph if expected[point] != yours[point]}
    alt = "; ".join(f"{title}: {answers.as_text(board)}" for title, board in boards.items())
    drawing, panels = draw.panels(len(boards), size=(2.4, 2.4), alt=alt)
    for ax, (title, board) in zip(panels, boards.items()):
        marks = {move} & set(before.graph) if title == "before" else wrong
        draw.position(board, marks=marks, title=title, ax=ax)
    drawing.alt = alt
    return drawing


def _picture(last: Ruling, yours: State | None) -> Any:
    mine = yours.position if yours else None
    return draw_move(last.before.position, last.move, last.after.position, mine)


def _watch_lines(module: ModuleType, size: int, played: list[Ruling]) -> Iterator[str]:
    *earlier, last = played
    yield "from gridlib.exercises import load\nfrom gridlib.widgets import watch\n"
    yield f"game = {load_code(module)}.Game({size})"
    if any(ruling.refusal or ruling.move == UNDO for ruling in earlier):
        for ruling in earlier:
            call = "game.undo()" if ruling.move == UNDO else f"game.play({ruling.move})"
            refused = f"try:\n    {call}\nexcept ValueError:\n    pass"
            yield refused if ruling.refusal else call
    elif earlier:
        yield f"for point in {[ruling.move for ruling in earlier]}:\n    game.play(point)"
    yield "watch(game.undo)" if last.move == UNDO else f"watch(game.play, {last.move})"
