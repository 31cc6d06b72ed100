"""Go in a desktop window: `update` turns events into moves, and `draw` paints the game.

The rules are all in `go.Game`. Lesson 15 builds a smaller window on the same plan.
"""

import io
import os
import subprocess
import sys
import threading
import wave
from dataclasses import dataclass, field
from functools import cache, partial
from numbers import Integral
from typing import Any

import numpy as np

from gridlib import bots, go, learner
from gridlib.background import Worker
from gridlib.bots.dead import removed_stones
from gridlib.bots.levels import ask
from gridlib.bots.loading import has_numba
from gridlib.bots.tournaments import play_answer
from gridlib.draw import style

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
import pygame

__all__ = ["NoScreen", "run"]

SIDE, BAR = 580, 96  # pixels: the board is square, with a bar of text below it
MAX_SIZE = 25  # columns have no letters beyond this
MAX_SECONDS = 30  # for a move by a learner's bot
MAX_SCREEN_SECONDS = 10  # for a screen to answer
PAINT = {go.BLACK: ("#101114", "#5b6069"), go.WHITE: ("#cfd0cb", "#ffffff")}  # rim, highlight


class NoScreen(RuntimeError):
    """There is no screen to open a window on."""


@dataclass
class Table:
    """The game, and all else that the window remembers."""

    game: go.Game
    opponent: bots.Bot | None = None
    human: int = go.BLACK
    message: str = ""
    dead: set[go.Point] = field(default_factory=set)
    pointer: go.Point | None = None  # the point under the mouse
    answers: list[Any] = field(default_factory=list)  # the bot's move, or the dead stones

    def __post_init__(self) -> None:
        self.lock = threading.RLock()
        self.worker = Worker(self.lock)

    @property
    def thinking(self) -> bool:
        with self.lock:
            return self.worker.is_busy or bool(self.answers)

    @property
    def bots_turn(self) -> bool:
        return self.opponent is not None and self.game.to_play != self.human

    @property
    def counting(self) -> bool:
        return self.game.is_over and not self.game.resigned

    @property
    def size(self) -> int:
        return len(self.game.position.array())


def run(
    size: int = 9,
    opponent: bots.Bot | None = None,
    *,
    human: int = go.BLACK,
    rules: str = "chinese",
    komi: float | None = None,
) -> go.Game:
    """Play until the window is closed, and return the game. `opponent` is a bot, or no one."""
    if not isinstance(size, Integral) or not 2 <= size <= MAX_SIZE:
        raise ValueError(f"The window's board has from 2 to {MAX_SIZE} lines, not {size!r}.")
    if opponent is not None and not callable(opponent):
        raise TypeError(f"The opponent is a bot, such as bots.greedy_bot, not {opponent!r}.")
    go.opponent(human)  # refuses anything but a player
    table = Table(go.Game(size, rules, komi), opponent, human)
    try:
        screen, sounds = open_screen(), make_sounds()
        start_thinking(table)
        while True:
            for event in [pygame.event.wait(50), *pygame.event.get()]:
                if event.type == pygame.QUIT:
                    return table.game
                if sound := sounds.get(update(table, event)):
                    sound.play()
            if sound := sounds.get(apply_answer(table)):
                sound.play()
            draw(screen, table)
            pygame.display.flip()
    finally:
        stop_thinking(table)
        pygame.quit()


def open_screen() -> pygame.Surface:
    advice = "Play in the Go lab notebook instead, or run this on a computer with a desktop."
    try:
        # A stale DISPLAY can accept a call and never answer. Only a process can be given up on.
        if os.environ.get("DISPLAY") and not pygame.display.get_init():
            probe = [sys.executable, "-c", "import pygame; pygame.display.init()"]
            subprocess.run(probe, capture_output=True, timeout=MAX_SCREEN_SECONDS)
        pygame.display.init()
        screen = pygame.display.set_mode((SIDE, SIDE + BAR))
    except subprocess.TimeoutExpired:
        raise NoScreen(f"There is no screen: DISPLAY does not answer. {advice}") from None
    except pygame.error as error:
        raise NoScreen(f"There is no screen to open a window on ({error}). {advice}") from None
    # With no screen SDL may fall back on an invisible one, where nobody could close the window.
    driver = pygame.display.get_driver()
    if driver in ("dummy", "offscreen", "evdev") and os.environ.get("SDL_VIDEODRIVER") != driver:
        raise NoScreen(f"There is no screen to open a window on. {advice}")
    pygame.display.set_caption("Go")
    pygame.font.init()
    return screen


def make_sounds() -> dict[str | None, "pygame.mixer.Sound"]:
    """A click for an accepted move and a low hum for a refused one; none without a device."""
    try:
        pygame.mixer.init()
    except (pygame.error, NotImplementedError):
        return {}
    return {"accepted": tone(880, 0.06), "refused": tone(150, 0.25)}


def tone(pitch: float, seconds: float, rate: int = 22_050) -> "pygame.mixer.Sound":
    time = np.arange(round(seconds * rate)) / rate
    samples = 14_000 * np.sin(2 * np.pi * pitch * time) * (1 - time / seconds) ** 2
    file = io.BytesIO()  # as a WAV file, which the mixer converts to suit any device
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, rate, 0, "NONE", ""))
        wav.writeframes(samples.astype(np.int16).tobytes())
    return pygame.mixer.Sound(file=io.BytesIO(file.getvalue()))


def update(table: Table, event: pygame.event.Event) -> str | None:
    """Act on one event. Returns "accepted", "refused", or None if it was not a move."""
    try:
        if event.type == pygame.MOUSEMOTION:
            table.pointer = to_point(event.pos, table.size)
        elif event.type == pygame.WINDOWLEAVE:
            table.pointer = None
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_u:
            undo(table)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_p:
            return play(table, go.PASS)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            point = to_point(event.pos, table.size)
            may_mark = table.counting and table.game.rules.removes_dead_stones
            if point and may_mark and table.game.position[point] != go.EMPTY:
                if table.thinking:
                    raise go.IllegalMove("Wait a moment, until the dead stones are found.")
                table.dead ^= go.group_at(table.game.position, point)
            elif point:
                return play(table, point)
    except go.IllegalMove as error:
        table.message = str(error)
        return "refused"
    return None


def play(table: Table, move: go.Point) -> str:
    if table.game.is_over:
        raise go.IllegalMove("The game is over. Press U to go back.")
    if table.bots_turn:
        raise go.IllegalMove("It is the bot's turn.")
    table.game.play(move)
    start_thinking(table)
    return "accepted"


def undo(table: Table) -> None:
    """Go back to the last turn that was not the bot's."""
    game = table.game
    if table.opponent and all(move.color != table.human for move in game.moves):
        raise go.IllegalMove("You have no move to undo.")
    game.undo()
    while table.bots_turn:
        game.undo()
    start_thinking(table)


def start_thinking(table: Table) -> None:
    """After any change, start on the bot's move or the dead stones, in the background."""
    game, bot = table.game.copy(), table.opponent
    table.message, table.dead = "", set()
    stop_thinking(table)
    with table.lock:
        if table.counting:
            table.worker.start(partial(removed_stones, game), table.answers.append)
        elif bot and table.bots_turn and not game.is_over:
            table.worker.start(partial(ask, bot, game, MAX_SECONDS), table.answers.append)


def stop_thinking(table: Table) -> None:
    with table.lock:
        table.worker.cancel()
        table.answers.clear()


def apply_answer(table: Table) -> str | None:
    """Act on the worker's answer, if it is ready. Returns what `update` does."""
    table.worker.wait(0)  # with no threads, this is when the work is done
    if not table.answers:
        return None
    answer = table.answers.pop()
    if isinstance(answer, Exception):
        table.message = learner.explain(answer)
        return None
    if table.counting:
        table.dead, table.message = answer, ""
        return None
    print(answer.printed, end="")
    if fault := answer.error or play_answer(table.game, answer.value):
        table.opponent = None
        table.message = f"The bot has stopped, so it is over to you. {learner.explain(fault)}"
        return "refused"
    start_thinking(table)
    return "accepted"


def spacing(size: int) -> int:
    return int(SIDE / (size + 1.3))


def to_pixel(point: tuple[float, float], size: int) -> tuple[int, int]:
    y, x = (round(SIDE / 2 + (n - (size - 1) / 2) * spacing(size)) for n in point)
    return x, y


def to_point(pixel: tuple[int, int], size: int) -> tuple[int, int] | None:
    col, row = (round((n - SIDE / 2) / spacing(size) + (size - 1) / 2) for n in pixel)
    return (row, col) if 0 <= row < size and 0 <= col < size else None


def status(table: Table) -> list[str]:
    """The state of the game, the prisoners or the sums, and a message or the keys."""
    game, names = table.game, go.COLOR_NAMES
    prisoners = ", ".join(f"{names[color]} has taken {n}" for color, n in game.prisoners.items())
    if game.resigned:
        winner = names[go.opponent(game.resigned)]
        return [f"{names[game.resigned]} resigns. {winner} wins.", prisoners, "U: undo"]
    if table.counting and table.thinking:
        return ["Looking for dead stones...", prisoners, table.message or "U: undo"]
    if table.counting:
        score = game.score(table.dead)
        black, white = score.points[go.BLACK], score.points[go.WHITE]
        winner = "Black" if black > white else "White"
        result = f"{winner} wins by {abs(score.margin):g}" if score.margin else "A draw"
        keys = "Dead stones are a guess: click a group to change it.   U: undo"
        if not game.rules.removes_dead_stones:
            keys = "Under these rules every stone on the board counts.   U: undo"
        return [
            result,
            f"Black {black:g}, White {white:g} (including {game.komi:g} komi)",
            table.message or keys,
        ]
    turn = f"{names[game.to_play]} {'is thinking...' if table.bots_turn else 'to play'}"
    if game.moves and game.moves[-1].point == go.PASS:
        turn = f"{names[game.moves[-1].color]} passed. {turn}"
    keys = "Click: play     P: pass     U: undo"
    if table.bots_turn and len(game.moves) < 2 and has_numba() and not bots.is_compiled():
        keys = "The stronger bots can take half a minute over their very first move."
    return [turn, prisoners, table.message or keys]


@cache
def disc(rim: str, highlight: str, width: int, alpha: int = 255) -> pygame.Surface:
    """A shaded disc, drawn four times too large and then shrunk, which smooths its edge."""
    large = pygame.Surface((4 * width, 4 * width), pygame.SRCALPHA)
    large.fill((*pygame.Color(rim)[:3], 0))
    for share in np.linspace(0, 1, 40, endpoint=False).tolist():
        center = 2 * width * (1 - 0.35 * share)
        color = pygame.Color(rim).lerp(highlight, share)
        pygame.draw.circle(large, color, (center, center), 2 * width * (1 - share))
    small = pygame.transform.smoothscale(large, (width, width))
    small.set_alpha(alpha)
    return small


def draw(screen: pygame.Surface, table: Table) -> None:
    """Paint everything afresh."""
    game, position, size = table.game, table.game.position, table.size
    gap = spacing(size)

    def stamp(image: pygame.Surface, point: tuple[float, float]) -> None:
        screen.blit(image, image.get_rect(center=to_pixel(point, size)))

    screen.fill(style.WOOD)
    font = pygame.font.Font(None, min(24, 8 + gap // 3))
    for i in range(size):
        for start, end in ((i, 0), (i, size - 1)), ((0, i), (size - 1, i)):
            pygame.draw.line(screen, style.INK, to_pixel(start, size), to_pixel(end, size))
        stamp(font.render(position.name((0, i))[0], True, style.INK), (size - 0.2, i))
        stamp(font.render(position.name((i, 0))[1:], True, style.INK), (i, -0.8))
    for point in go.star_points(size):
        stamp(disc(style.INK, style.INK, 7), point)
    for color in PAINT:
        for point in position.stones(color):
            stamp(disc(*PAINT[color], gap - 1, 110 if point in table.dead else 255), point)
    if table.counting and not table.thinking:
        for color, points in game.score(table.dead).territory.items():
            square = pygame.Surface((gap // 3, gap // 3))
            square.fill(style.INK if color == go.BLACK else style.PAPER)
            for point in points:
                stamp(square, point)
    elif game.moves and game.moves[-1].point != go.PASS:
        stamp(disc(style.MARK, style.MARK, gap // 4 | 1), game.moves[-1].point)
    if table.pointer and not table.bots_turn and game.is_legal(table.pointer):
        stamp(disc(*PAINT[game.to_play], gap - 1, 110), table.pointer)

    screen.fill(style.INK, (0, SIDE, SIDE, BAR))
    inks = [style.PAPER, style.FAINT, style.YELLOW if table.message else style.FAINT]
    for text, ink, height, top in zip(status(table), inks, (30, 22, 21), (8, 35, 57)):
        lines = pygame.font.Font(None, height).render(text, True, ink, wraplength=SIDE - 28)
        screen.blit(lines, (14, SIDE + top))
