"""The window, driven by posted events on SDL's dummy drivers."""

import os
import socket
import subprocess
import sys
import threading

import numpy as np
import pygame
import pytest

from gridlib import bots, go, window
from gridlib.draw import style


@pytest.fixture(autouse=True)
def dummy_drivers(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(bots.dead, "dead_stones", lambda position: set())  # spares compiling it
    pygame.display.init()
    yield
    pygame.quit()


def event(text, size=5, button=1):
    """A key such as "p", or a click on a point such as "C3"."""
    if len(text) == 1:
        return pygame.event.Event(pygame.KEYDOWN, key=ord(text))
    pixel = window.to_pixel(go.Position.empty(size).point(text), size)
    return pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=button, pos=pixel)


def run(script, size=5, **options):
    for text in script.split():
        pygame.event.post(event(text, size))
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    return window.run(size, **options)


def send(table, script):
    """The sound of each event, waiting for the bot after each."""
    sounds = []
    for text in script.split():
        sounds.append(window.update(table, event(text, table.size)))
        while table.thinking:
            assert table.worker.wait(30)
            window.apply_answer(table)
    return sounds


def names(game):
    return " ".join(p if p == go.PASS else game.position.name(p) for _, p in game.moves)


def picture(table):
    screen = window.open_screen()
    window.draw(screen, table)
    return screen


def test_clicks_play_p_passes_and_u_undoes():
    game = run("B1 A1 A2 A2 E5 u p C3")
    assert names(game) == "B1 A1 A2 pass C3"
    assert game.prisoners == {go.BLACK: 1, go.WHITE: 0}
    assert not pygame.display.get_init()


def test_each_move_plays_its_sound(monkeypatch):
    heard = []

    class Sound(str):
        def play(self):
            heard.append(self)

    sounds = {name: Sound(name) for name in window.make_sounds()}
    monkeypatch.setattr(window, "make_sounds", lambda: sounds)
    run("C3 C3 p x")
    assert heard == ["accepted", "refused", "accepted"]


def test_the_two_sounds_have_their_pitches():
    for name, pitch in ("accepted", 880), ("refused", 150):
        sound = window.make_sounds()[name]
        samples = pygame.sndarray.array(sound)[:, 0]
        loudest = np.abs(np.fft.rfft(samples)).argmax() / sound.get_length()
        assert loudest == pytest.approx(pitch, rel=0.05)


def test_it_runs_without_an_audio_device(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    assert window.make_sounds() == {}
    assert names(run("C3 C3 D3")) == "C3 D3"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_with_no_screen_the_command_says_so(tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run(
        [sys.executable, "-m", "gridlib", "window"],
        env=env | {"XDG_RUNTIME_DIR": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode != 0
    assert "no screen" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_driver_that_cannot_start_is_no_screen(monkeypatch):
    pygame.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    with pytest.raises(window.NoScreen, match="Go lab"):
        window.run()


@pytest.mark.parametrize("size", [1, 26, (5, 7), "9"])
def test_a_board_that_does_not_fit_is_refused(size):
    with pytest.raises(ValueError, match="from 2 to 25 lines"):
        window.run(size)


def test_an_opponent_must_be_a_function():
    with pytest.raises(TypeError, match="is a bot"):
        window.run(9, "greedy")


@pytest.mark.parametrize("size", [2, 9, 19, 25])
def test_a_click_near_a_point_means_that_point(size):
    near = window.spacing(size) // 2 - 1
    for point in go.Position.empty(size).graph:
        x, y = window.to_pixel(point, size)
        assert window.to_point((x + near, y - near), size) == point
    assert window.to_point((0, 0), size) is None
    assert window.to_point((window.SIDE // 2, window.SIDE + 1), size) is None


def test_other_buttons_and_keys_do_nothing():
    table = window.Table(go.Game(5))
    assert window.update(table, event("C3", button=3)) is None
    assert window.update(table, event("x")) is None
    assert table.game.moves == []


def test_the_bar_gives_turn_prisoners_and_the_reason_for_a_refusal():
    table = window.Table(go.Game(5))
    assert send(table, "u B1 A1 A2 A1") == ["refused", *["accepted"] * 3, "refused"]
    turn, prisoners, message = window.status(table)
    assert (turn, prisoners) == ("White to play", "Black has taken 1, White has taken 0")
    assert "suicide" in message
    send(table, "p")
    assert window.status(table)[::2] == [
        "White passed. Black to play",
        "Click: play     P: pass     U: undo",
    ]


def test_two_passes_bring_the_score_and_the_player_overrules_the_estimate(monkeypatch):
    monkeypatch.setattr(bots.dead, "dead_stones", lambda position: {position.point("A3")})
    position = go.Position.from_diagram("..XO./..XO./O.XO./..XO./..XO.")
    table = window.Table(go.Game.from_position(position, komi=0.5))
    send(table, "p p")
    assert window.status(table)[:2] == [
        "Black wins by 4.5",
        "Black 15, White 10.5 (including 0.5 komi)",
    ]
    assert picture(table).get_at(window.to_pixel((0, 0), 5)) == pygame.Color(style.INK)
    assert send(table, "A3 B3") == [None, "refused"]
    assert window.status(table)[0] == "White wins by 6.5"
    send(table, "u")
    assert (names(table.game), table.dead) == ("pass", set())


def test_no_count_is_shown_or_changed_until_the_dead_stones_are_found():
    table = window.Table(go.Game.from_position(go.Position.from_diagram("X.O/X.O/X.O")))
    send(table, "p p")
    table.answers.append(set())  # found, but not yet applied
    click = pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=window.to_pixel((0, 0), 3))
    assert (window.update(table, click), table.dead) == ("refused", set())
    assert "komi" not in " ".join(window.status(table))


def test_the_loop_plays_the_bots_move(monkeypatch):
    def draw_then_close(screen, table, draw=window.draw):
        draw(screen, table)
        if table.game.moves:
            pygame.event.post(pygame.event.Event(pygame.QUIT))

    monkeypatch.setattr(window, "draw", draw_then_close)
    assert names(window.run(5, lambda game: "B2", human=go.WHITE)) == "B2"


def test_undo_takes_back_the_bots_answer_too(anywhere):
    table = window.Table(go.Game(5), lambda game: game.legal_moves()[0])
    assert send(table, "u C3 D3 u")[0] == "refused"
    assert names(table.game) == "C3 A5"


def test_a_stale_move_never_lands():
    go_on = threading.Event()
    table = window.Table(go.Game(5), lambda game: go_on.wait(30) and "A1")
    window.update(table, event("C3"))
    assert window.status(table)[0] == "White is thinking..."
    assert window.update(table, event("D3")) == "refused"
    window.update(table, event("u"))
    go_on.set()
    table.opponent = lambda game: "B1"
    send(table, "D3")  # which waits its turn behind the stale work
    assert window.apply_answer(table) is None
    assert names(table.game) == "D3 B1"


@pytest.mark.parametrize(
    "bot, words",
    [(lambda game: 1 / 0, "ZeroDivisionError"), (lambda game: "C3", "occupied"), (print, "None")],
)
def test_a_broken_bot_is_explained_and_the_game_goes_on(bot, words):
    table = window.Table(go.Game(5), bot)
    send(table, "C3")
    assert words in window.status(table)[2]
    send(table, "D3")
    assert names(table.game) == "C3 D3"


def test_a_bot_may_resign():
    table = window.Table(go.Game(5), lambda game: go.RESIGN)
    send(table, "C3")
    assert window.status(table)[0] == "White resigns. Black wins."
    send(table, "u")
    assert table.game.moves == [] and not table.game.is_over


def test_stones_and_star_points_are_drawn_with_smooth_edges():
    table = window.Table(go.Game(9))
    send(table, "D4 F6 p")
    screen = picture(table)

    def brightness(name, dx=0, dy=0):
        x, y = window.to_pixel(table.game.position.point(name), 9)
        return screen.get_at((x + dx, y + dy)).g

    assert brightness("D4", 5, 5) < 90 < brightness("B2", 5, 5) < 210 < brightness("F6", 5, 5)
    assert brightness("C3", 1, 1) < 90 < brightness("B2", 1, 1)
    alphas = pygame.surfarray.array_alpha(window.disc(*window.PAINT[go.BLACK], 55))
    assert len(np.unique(alphas)) > 10


def test_tromp_taylor_rules_take_no_stone_off(monkeypatch):
    monkeypatch.setattr(bots.dead, "dead_stones", lambda position: {position.point("A3")})
    position = go.Position.from_diagram("..XO./..XO./O.XO./..XO./..XO.")
    table = window.Table(go.Game.from_position(position, rules="tromp-taylor", komi=0.5))
    assert send(table, "p p A3")[2] == "refused"
    assert window.status(table)[0] == "White wins by 6.5"


def test_a_looping_bot_is_stopped_and_its_print_is_shown(anywhere, monkeypatch, capsys):
    def ponder(game):
        print("Hm")
        while True:
            pass

    monkeypatch.setattr(window, "MAX_SECONDS", 0.1)
    table = window.Table(go.Game(5), ponder)
    send(table, "C3")
    assert "still running" in table.message and "In ponder, line" in table.message
    assert capsys.readouterr().out == "Hm\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 has DISPLAY")
def test_a_display_that_never_answers_is_no_screen(monkeypatch):
    pygame.quit()
    monkeypatch.setattr(window, "MAX_SCREEN_SECONDS", 2)
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("DISPLAY", f"127.0.0.1:{silent.getsockname()[1] - 6000}")
        with pytest.raises(window.NoScreen, match="no screen"):
            window.run()
