"""The class tournament: a knockout between the bots of lesson 14, which keeps to a timetable.

Each bot plays in a kernel of its own, and only its moves come out of it.
"""

import ast
import math
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from gridlib import go, learner
from gridlib.bots.plain import random_bot, result
from gridlib.bots.tournaments import RULES
from gridlib.course import listing, notebooks
from gridlib.course.hand_ins import HandIn
from gridlib.course.kernels import Kernel, Pool
from gridlib.course.marking import without_impostors
from gridlib.course.syllabus import Syllabus, checks, code_cells
from gridlib.verdicts import statements

EXERCISE = "14-my-bot"
SIZE, KOMI = 5, 2.5  # as in the lesson
MAX_MOVES = 4 * SIZE * SIZE  # bots that fill their eyes may never finish
MAX_PAIRS = 3  # a match is up to this many pairs of games, one with each colour
MIN_CLOCK = 1.0  # seconds for all of a bot's moves in one game, however late we are
SETUP_SECONDS = 12.0  # for all of the code that makes a bot
DEFINITION_SECONDS = 8.0  # for one import or definition
EXPERIMENT_SECONDS = 4.0  # for a learner's other statements together. Few are needed by the bot.


@dataclass
class Entrant:
    """A learner's bot, and the code that makes it."""

    hand_in: HandIn
    notebook: PurePosixPath = PurePosixPath()
    bot: str = ""  # its name in the notebook
    code: list[tuple[str, bool]] = field(default_factory=list)  # statements, and if each is needed
    fault: str = ""  # why it is not in the draw
    trial_lead: float = 0  # over a random player, which decides its place in the draw

    @property
    def name(self) -> str:
        return self.hand_in.learner


class Played(NamedTuple):
    game: go.Game
    black: str
    white: str
    margin: float  # Black's lead. A forfeit or a resignation loses the whole board.
    remarks: list[str]


class Match(NamedTuple):
    winner: Entrant
    loser: Entrant
    games: list[Played]

    def __str__(self) -> str:
        if not self.games:
            return (
                f"{self.winner.name} went through past {self.loser.name}: no time was left to play"
            )
        wins, lead = _score(self.games, self.winner.name)
        losses = len(self.games) - wins
        tie_break = "" if wins > losses else ", on points" if lead else ", as the higher seed"
        remarks = dict.fromkeys(remark for played in self.games for remark in played.remarks)
        said = f"{self.winner.name} beat {self.loser.name}, {wins:g} to {losses:g}{tie_break}"
        return f"{said} ({'; '.join(remarks)})" if remarks else said


class Timetable:
    """Shares the time that is left among the rounds that are left."""

    def __init__(self, minutes: float, jobs: int) -> None:
        self.end, self.jobs = time.monotonic() + 0.9 * 60 * minutes, jobs  # a tenth is in reserve

    def seconds_for_a_match(self, entrants: int, with_trials: bool = False) -> float:
        """A trial takes half a match's time, since it has only one kernel to start."""
        turns = math.ceil(entrants / self.jobs) / 2 if with_trials else 0
        while entrants > 1:
            matches = _matches_among(entrants)
            turns += math.ceil(matches / self.jobs)
            entrants -= matches
        return (self.end - time.monotonic()) / max(1, turns)


def enter(hand_in: HandIn, syllabus: Syllabus) -> Entrant:
    """Find a learner's bot. Of the lesson's own cells, only the definitions will be run."""
    hand_in = without_impostors(hand_in)
    notes = list(hand_in.notes)
    found = [(name, code_cells(one)) for name, one in hand_in.notebooks(notes)]
    written = {
        name: sum(not syllabus.is_untouched(cell) for cell in cells)
        for name, cells in found
        if EXERCISE in syllabus.set_in(cells)
    }
    if not any(written.values()):
        return Entrant(hand_in, fault="; ".join(["no bot was handed in", *notes]))
    name = max(written, key=written.__getitem__)  # of several copies, the one most worked on
    entrant = Entrant(hand_in, name, syllabus.expressions[EXERCISE])
    for cell in dict(found)[name]:
        entrant.bot = dict(checks(cell)).get(EXERCISE, entrant.bot)
        for statement in statements(notebooks.source(cell)):
            is_needed = _is_a_definition(statement)
            if is_needed or not syllabus.is_untouched(cell):
                entrant.code.append((ast.unparse(statement), is_needed))
    return entrant


def trials(entrants: list[Entrant], pool: Pool, timetable: Timetable) -> list[Entrant]:
    """Each bot plays a random player once. Gives those that made no fault, the best first."""
    entrants = [entrant for entrant in entrants if not entrant.fault]
    seconds = timetable.seconds_for_a_match(len(entrants), with_trials=True) / 2
    pool.map(partial(_trial, pool=pool, seconds=seconds), entrants, "Trial games")
    qualified = [entrant for entrant in entrants if not entrant.fault]
    random.shuffle(qualified)  # so that ties are not settled by the alphabet
    return sorted(qualified, key=lambda entrant: -entrant.trial_lead)


def rounds(
    seeds: list[Entrant], pool: Pool, timetable: Timetable
) -> Iterator[tuple[str, list[Match]]]:
    """Play a round at a time. The best seed meets the worst, and the best get any byes."""
    while len(seeds) > 1:
        count = _matches_among(len(seeds))
        byes, playing = seeds[: -2 * count], seeds[-2 * count :]
        pairs = list(zip(playing[:count], reversed(playing)))
        seconds = timetable.seconds_for_a_match(len(seeds))
        end = timetable.end if len(seeds) > 2 else math.inf  # the final is always played
        play = partial(_match, pool=pool, seconds=seconds, latest_start=end)
        matches = pool.map(play, pairs, _round_name(len(seeds)))
        yield _round_name(len(seeds)), matches
        seeds = byes + [match.winner for match in matches]


def as_sgf(played: Played) -> str:
    """A game as a record that a board can replay."""
    game, side = played.game, "B" if played.margin > 0 else "W"
    outcome = game.result if game.resigned else f"{side}+{abs(played.margin):g}"
    return go.to_sgf(game, PB=played.black, PW=played.white, RE=str(outcome))


def _round_name(entrants: int) -> str:
    names = {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}
    return names.get(entrants, f"Round of {entrants}")


def _matches_among(entrants: int) -> int:
    """As many as will leave a power of two."""
    return entrants - 2 ** ((entrants - 1).bit_length() - 1)


def _is_a_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


class Player:
    """An entrant at the board."""

    def __init__(self, entrant: Entrant, kernel: Kernel) -> None:
        self.name, self.bot, self.kernel = entrant.name, entrant.bot, kernel
        self.used = 0.0  # seconds, in this game

    def play(self, game: go.Game, clock: float) -> str:
        """Make the bot's move, or a random one if its time is up. Gives its fault, if any."""
        seconds = min(learner.MAX_SECONDS, clock - self.used)
        if seconds > 0:
            moves, started = [move.point for move in game.moves], time.monotonic()
            trouble = self.kernel.call("move", self.bot, SIZE, KOMI, moves, seconds=seconds)
            self.used += time.monotonic() - started
            reply = self.kernel.messages()
            if not trouble:
                try:
                    game.play(reply[-1])
                    return ""
                except (ValueError, TypeError, IndexError):
                    return "it made no legal move"
            if not trouble.is_too_slow or seconds == learner.MAX_SECONDS:
                return trouble.sentence
        game.play(random_bot(game))
        return ""


@contextmanager
def _seated(entrant: Entrant, pool: Pool) -> Iterator[Player]:
    """Run an entrant's code. What is too slow the first time is left out from then on."""
    with pool.folder() as scratch:
        entrant.hand_in.copied_to(scratch)
        with pool.kernel(scratch / entrant.notebook.parent) as kernel:
            kernel.start()
            end, spare = time.monotonic() + SETUP_SECONDS, EXPERIMENT_SECONDS
            for code, is_needed in entrant.code:
                started = time.monotonic()
                if is_needed and started < end:
                    kernel.run(code, DEFINITION_SECONDS)
                elif started < end - EXPERIMENT_SECONDS:
                    kernel.run(code, max(0.2, spare / 2))
                    spare -= time.monotonic() - started
            entrant.code = [(code, True) for code, _ in kernel.finished]
            yield Player(entrant, kernel)


def _trial(entrant: Entrant, pool: Pool, seconds: float) -> None:
    end = time.monotonic() + seconds
    game = go.Game(SIZE, RULES, KOMI)
    try:
        with _seated(entrant, pool) as player:
            clock = max(learner.MAX_SECONDS, end - time.monotonic())
            while not (entrant.fault or _is_finished(game)):
                if game.to_play == go.BLACK:
                    entrant.fault = player.play(game, clock)
                else:
                    game.play(random_bot(game))
    except (OSError, ValueError) as error:
        entrant.fault = listing.cause(error)
    entrant.trial_lead = _margin(game)


def _match(pair: tuple[Entrant, Entrant], pool: Pool, seconds: float, latest_start: float) -> Match:
    """Play pairs of games until one bot is ahead, or there is no time for more."""
    if time.monotonic() > latest_start:
        return Match(*pair, games=[])
    end = time.monotonic() + seconds
    games: list[Played] = []
    with _seated(pair[0], pool) as first, _seated(pair[1], pool) as second:
        needed = 0.0
        for _ in range(MAX_PAIRS):
            clock = max(MIN_CLOCK, (end - time.monotonic()) / 4)
            if games and (clock <= max(needed, MIN_CLOCK)):
                break
            for black, white in (first, second), (second, first):
                games.append(_game(black, white, clock))
                needed = max(needed, black.used, white.used)
            if 2 * _score(games, first.name)[0] != len(games):
                break
    wins, lead = _score(games, first.name)
    winner, loser = pair if (2 * wins, lead) >= (len(games), 0) else pair[::-1]
    return Match(winner, loser, games)


def _game(black: Player, white: Player, clock: float) -> Played:
    game, remarks = go.Game(SIZE, RULES, KOMI), []
    black.used = white.used = 0
    while not _is_finished(game):
        player = black if game.to_play == go.BLACK else white
        if fault := player.play(game, clock):
            remarks.append(f"{player.name} forfeited a game: {fault}")
            game.concede(game.to_play, "F")
    for player in black, white:
        if player.used >= clock:
            remarks.append(f"{player.name} ran out of time, and chance finished its game")
    return Played(game, black.name, white.name, _margin(game), remarks)


def _is_finished(game: go.Game) -> bool:
    return game.is_over or len(game.moves) >= MAX_MOVES


def _margin(game: go.Game) -> float:
    if game.resigned:
        return (SIZE * SIZE + KOMI) * (1 if game.resigned == go.WHITE else -1)
    return game.score().margin


def _score(games: list[Played], name: str) -> tuple[float, float]:
    """A player's wins, and their lead in points over all the games."""
    leads = [played.margin if played.black == name else -played.margin for played in games]
    return sum(result(lead, go.BLACK) for lead in leads), sum(leads)
