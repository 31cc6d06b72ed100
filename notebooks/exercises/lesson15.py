"""The exercises of lesson 15, The same game in a window."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from typing import Any

from PIL import Image

from gridlib import draw, go, learner
from gridlib.draw import gif, style
from gridlib.draw.figure import Animation
from gridlib.exercises import answers, cases
from gridlib.exercises.examples import as_game
from gridlib.exercises.kinds import Prediction, Write
from gridlib.exercises.watching import literal
from gridlib.go import Game, Point

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
with suppress(ImportError):  # listing the course's exercises must work without PyGame
    import pygame
    from pygame import Surface
    from pygame.event import Event

# These do what the lesson's own do, as far as the checks can see.
SIZE, SPACING, MARGIN = 9, 36, 30


def to_pixel(row: int, col: int) -> tuple[int, int]:
    return MARGIN + col * SPACING, MARGIN + row * SPACING


def to_point(x: int, y: int) -> Point | None:
    row, col = round((y - MARGIN) / SPACING), round((x - MARGIN) / SPACING)
    return (row, col) if 0 <= row < SIZE and 0 <= col < SIZE else None


def update(game: Game, event: Event) -> str | None:
    key = event.key if event.type == pygame.KEYDOWN else None
    point = to_point(*event.pos) if is_left_click(event) else None
    if key not in (pygame.K_p, pygame.K_u) and not point:
        return None
    try:
        game.undo() if key == pygame.K_u else game.play(point or go.PASS)
    except go.IllegalMove:
        return "refused"
    return "accepted"


def events() -> dict[str, Event]:
    """Events by name. A case names its events in words, so that a failure can be read.

    Like those of a real keyboard, the keys' events hold more than the lesson's `press` gives them.
    """
    return {
        "left button down": Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(174, 174)),
        "right button down": Event(pygame.MOUSEBUTTONDOWN, button=3, pos=(174, 174)),
        "middle button down": Event(pygame.MOUSEBUTTONDOWN, button=2, pos=(174, 174)),
        "left button up": Event(pygame.MOUSEBUTTONUP, button=1, pos=(174, 174)),
        "mouse moved": Event(pygame.MOUSEMOTION, pos=(66, 66), rel=(1, 0), buttons=(1, 0, 0)),
        "R released": Event(pygame.KEYUP, key=pygame.K_r, mod=0),
        **{f"{key} pressed": Event(pygame.KEYDOWN, key=ord(key.lower()), mod=0) for key in "PURX"},
        "Escape pressed": Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0),
        "Escape released": Event(pygame.KEYUP, key=pygame.K_ESCAPE, mod=0),
        "close button": Event(pygame.QUIT),
    }


def _event_code(_: object, name: str) -> str:
    details = "".join(f", {key}={value}" for key, value in events()[name].dict.items())
    return f"pygame.event.Event({_type_name(name)}{details})"


def is_left_click(event: Event) -> bool:
    return event.type == pygame.MOUSEBUTTONDOWN and event.button == 1


def _played(moves: str) -> Game:
    game = Game(SIZE)
    for move in moves.split():
        game.play(move)
    return game


KO = "D5 E5 E6 F6 E4 F4 C3 G5 F5"


Rectangle = tuple[int, int, int, int]


def is_on_button(pixel: tuple[int, int], button: Rectangle) -> bool:
    x, y = pixel
    left, top, width, height = button
    return left <= x < left + width and top <= y < top + height


def _takes_sizes_for_edges(pixel: tuple[int, int], button: Rectangle) -> bool:
    """Pixels inside the button are missed. Are `width` and `height` the places where it ends?"""
    x, y = pixel
    left, top, width, height = button
    return left <= x < width and top <= y < height


def _mends_only_x(pixel: tuple[int, int], button: Rectangle) -> bool:
    """The test of `x` is right now, but the test of `y` is not."""
    left, top, width, height = button
    return is_on_button(pixel, (left, top, width, height - top))


def _reaches_upwards(pixel: tuple[int, int], button: Rectangle) -> bool:
    """Your button reaches up from `top`. On a screen, y grows downwards."""
    left, top, width, height = button
    return is_on_button(pixel, (left, top - height, width, height))


def _one_pixel_too_big(pixel: tuple[int, int], button: Rectangle) -> bool:
    """Your button is one pixel too big. One that starts at 200 and is 60 wide ends at 259."""
    left, top, width, height = button
    return is_on_button(pixel, (left, top, width + 1, height + 1))


def _pixels_at_button_edges() -> list[tuple[tuple[int, int], Rectangle]]:
    """The middle of each button, and the pixels on both sides of each of its edges."""
    return [
        ((left + across, top + down), (left, top, width, height))
        for left, top, width, height in [(200, 350, 60, 20), (10, 5, 30, 40), (0, 0, 60, 20)]
        for across in (width // 2, -1, 0, width - 1, width)
        for down in (height // 2, -1, 0, height - 1, height)
    ]


def _asks_a_rect(pixel: tuple[int, int], button: Rectangle) -> bool:
    return pygame.Rect(button).collidepoint(pixel)


def _describe_pixel(yours: bool, pixel: tuple[int, int], button: Rectangle) -> str:
    left, top, width, height = button
    return (
        f"This button covers x from {left} to {left + width - 1} and y from {top} to "
        f"{top + height - 1}, so `{pixel}` is {'off' if yours else 'on'} it, but you say `{yours}`."
    )


BUTTON_BUG = Write(
    id="15-button-bug",
    title="Find the bug in the button",
    solution=is_on_button,
    starter=_takes_sizes_for_edges,
    answer=answers.TRUTH,
    cases=_pixels_at_button_edges,
    mistakes=[_takes_sizes_for_edges, _mends_only_x, _reaches_upwards, _one_pixel_too_big],
    also_right=[_asks_a_rect],
    allows=lambda pixel, button: min(button[2:]) > 0,
    difference=_describe_pixel,
    hints=[
        "Put in the example's numbers. Which x could pass the test `200 <= x < 60`?",
        "`width` and `height` are the button's size. It ends that far beyond where it begins.",
        "Compare `x` with `left + width`, and `y` with `top + height`.",
    ],
    why="PyGame has this test built in, as `pygame.Rect(button).collidepoint(pixel)`.",
    examples=[
        ((200, 350), (200, 350, 60, 20), True),
        ((259, 369), (200, 350, 60, 20), True),
        ((260, 360), (200, 350, 60, 20), False),
        ((230, 370), (200, 350, 60, 20), False),
        ((199, 360), (200, 350, 60, 20), False),
        ((230, 349), (200, 350, 60, 20), False),
    ],
)


def wants_to_quit(event: Event) -> bool:
    if event.type == pygame.KEYDOWN:
        return event.key == pygame.K_ESCAPE
    return event.type == pygame.QUIT


def _only_the_close_button(event: Event) -> bool:
    """The close button works, but Escape does not. What type of event is a key being pressed, and
    where does it say which key?"""
    return event.type == pygame.QUIT


def _only_escape(event: Event) -> bool:
    """Escape works, but the close button does not. Its event has the type `pygame.QUIT`."""
    return wants_to_quit(event) and event.type != pygame.QUIT


def _never_quits(event: Event) -> bool:
    """Nothing ever closes the window. Do you compare the event itself with PyGame's constants? It
    is the event's `type` and `key` that hold them."""
    return False


def _any_key(event: Event) -> bool:
    """Every key closes the window, and only Escape should."""
    return event.type in (pygame.QUIT, pygame.KEYDOWN)


def _key_before_type(event: Event) -> bool:
    """Your function asks for the `key` of an event that has none. Only a key's event has one, so
    which test must come first?"""
    return event.type == pygame.QUIT or event.key == pygame.K_ESCAPE


def _looks_up_type_and_key(event: Event) -> bool:
    quitting = [(pygame.QUIT, None), (pygame.KEYDOWN, pygame.K_ESCAPE)]
    return (event.type, getattr(event, "key", None)) in quitting


def _type_name(name: str) -> str:
    return f"pygame.{pygame.event.event_name(events()[name].type).upper()}"


def _describe_quitting(yours: bool, name: str) -> str:
    should = "should not" if yours else "should"
    return (
        f'The event "{name}", whose type is `{_type_name(name)}`, {should} close the window, but '
        f"you say `{yours}`."
    )


QUIT = Write(
    id="15-quit",
    title="Know when to stop",
    solution=wants_to_quit,
    answer=answers.TRUTH,
    cases=lambda: [(name,) for name in events()],
    run=lambda function, name: function(events()[name]),
    watched=_event_code,
    mistakes=[_only_the_close_button, _only_escape, _any_key, _key_before_type, _never_quits],
    also_right=[_looks_up_type_and_key],
    allows=lambda name: name in events(),
    difference=_describe_quitting,
    hints=[
        "Look at the table of events. Which two types matter here? For which of them is the type "
        "not enough?",
        "Test the type first, as `update` does. Look at the event's `key` only when you know "
        "that a key was pressed.",
        "If `event.type == pygame.KEYDOWN`, return `event.key == pygame.K_ESCAPE`. Otherwise "
        "return `event.type == pygame.QUIT`.",
    ],
    why="To use it, change the test in `main` to `if wants_to_quit(event):`.",
    examples=[
        ("close button", True),
        ("Escape pressed", True),
        ("Escape released", False),
        ("P pressed", False),
        ("left button down", False),
    ],
)


def steer(point: Point, key: int, size: int) -> Point:
    row, col = point
    if key == pygame.K_UP and row > 0:
        row -= 1
    elif key == pygame.K_DOWN and row < size - 1:
        row += 1
    elif key == pygame.K_LEFT and col > 0:
        col -= 1
    elif key == pygame.K_RIGHT and col < size - 1:
        col += 1
    return row, col


def _walks_off(point: Point, key: int, size: int) -> Point:
    """The cursor leaves the board. Rows and columns run from 0 to `size - 1`."""
    row, col = steer((1, 1), key, 3)
    return point[0] + row - 1, point[1] + col - 1


def _one_line_too_far(point: Point, key: int, size: int) -> Point:
    """The cursor goes one line too far. The last row or column is `size - 1`."""
    return steer(point, key, size + 1)


def _x_before_y(point: Point, key: int, size: int) -> Point:
    """Rows and columns have changed places. Up and down change the row, which comes first."""
    return steer(point[::-1], key, size)[::-1]


def _moves_and_then_clamps(point: Point, key: int, size: int) -> list[int]:
    row = point[0] + (key == pygame.K_DOWN) - (key == pygame.K_UP)
    col = point[1] + (key == pygame.K_RIGHT) - (key == pygame.K_LEFT)
    return [min(max(n, 0), size - 1) for n in (row, col)]


class KeyName(str):
    """The name of a key, shown as the learner must write it, so that it is not taken for text."""

    def __repr__(self) -> str:
        return f"pygame.{self}"


def _describe_steering(yours: Point, point: Point, key: str, size: int) -> str:
    if key == "K_SPACE":
        return f"The space bar is no arrow, but it moves your cursor to `{yours}`."
    direction = key.removeprefix("K_").lower()
    if steer(point, getattr(pygame, key), size) == point:
        return f"From `{point}` there is no room to go {direction}, but you go to `{yours}`."
    if yours == point:
        return f"From `{point}` there is room to go {direction}, but your cursor stays there."
    return f"From `{point}` your cursor goes to `{yours}`, which is not one line {direction}."


STEER = Write(
    id="15-steer",
    title="Steer with the arrows",
    solution=steer,
    answer=answers.Answer("a (row, col) point", answers.pair),
    cases=lambda: [
        (point, KeyName(key), size)
        for size in (3, 9)
        for point in [(1, 1), (0, 2), (size - 1, 0), (size - 1, size - 1), (1, 0), (0, 1)]
        for key in ["K_UP", "K_DOWN", "K_LEFT", "K_RIGHT", "K_SPACE"]
    ],
    run=lambda function, point, key, size: function(point, getattr(pygame, key), size),
    watched=lambda _, *case: ", ".join(map(repr, case)),
    mistakes=[_walks_off, _one_line_too_far, _x_before_y],
    also_right=[_moves_and_then_clamps],
    allows=lambda point, key, size: 0 <= min(point) and max(point) < size and hasattr(pygame, key),
    difference=_describe_steering,
    hints=[
        "Which of the two numbers does the up arrow change, and which way? When must it do "
        "nothing?",
        "Each arrow changes one number by 1, unless that would take it below 0 or above `size - "
        "1`.",
        "After `row, col = point`, write `if key == pygame.K_UP and row > 0: row -= 1`, and "
        "likewise for the other three. Then return the pair.",
    ],
    why="The cursor belongs to the window, and the game never hears of it.",
    examples=[
        ((0, 3), "K_LEFT", 9, (0, 2)),
        ((0, 1), "K_LEFT", 9, (0, 0)),
        ((2, 0), "K_LEFT", 9, (2, 0)),
        ((0, 3), "K_UP", 9, (0, 3)),
        ((1, 3), "K_UP", 9, (0, 3)),
        ((3, 1), "K_DOWN", 5, (4, 1)),
        ((4, 1), "K_DOWN", 5, (4, 1)),
        ((1, 3), "K_RIGHT", 5, (1, 4)),
        ((1, 4), "K_RIGHT", 5, (1, 4)),
        ((2, 2), "K_SPACE", 5, (2, 2)),
    ],
)


def ghost(game: Game, pixel: tuple[int, int]) -> Point | None:
    point = to_point(*pixel)
    if point is not None and game.is_legal(point):
        return point
    return None


def _any_point(game: Game, pixel: tuple[int, int]) -> Point | None:
    """The ghost appears where no stone may go. Has the game been asked about the move?"""
    return to_point(*pixel)


def _any_empty_point(game: Game, pixel: tuple[int, int]) -> Point | None:
    """The ghost appears on every empty point, but the rules forbid some, such as a suicide."""
    point = to_point(*pixel)
    return point if point and game.position[point] == go.EMPTY else None


KO_IN_A_CORNER = "O.O....../XO......./" + "........./" * 7

EMPTY = "........./" * 9


def _looks_among_the_legal_moves(game: Game, pixel: tuple[int, int]) -> Point | None:
    return next((point for point in game.legal_moves() if point == to_point(*pixel)), None)


def _describe_ghost(yours: Point | None, game: Game, pixel: tuple[int, int]) -> str:
    nearest = to_point(*pixel)
    if nearest is None:
        return f"The pixel `{pixel}` is off the board, but you return `{yours}`."
    allowed = "may" if game.is_legal(nearest) else "may not"
    return (
        f"The point nearest to `{pixel}` is `{nearest}`, where the player {allowed} play, but you "
        f"return `{yours}`."
    )


GHOST = Write(
    id="15-ghost",
    title="Show a ghost stone",
    solution=ghost,
    answer=answers.or_none(answers.Answer("a (row, col) point", answers.pair)),
    cases=lambda: list(
        product(
            map(_played, ["", "B9 E5 A8", KO, "pass pass"]),
            [(70, 100), (28, 33), (176, 170), (3, 170), (170, 345)],
        )
    ),
    mistakes=[_any_point, _any_empty_point],
    also_right=[_looks_among_the_legal_moves],
    allows=lambda game, pixel: cases.is_reachable(game.position) and min(pixel) >= 0,
    difference=_describe_ghost,
    hints=[
        "There are two reasons to show no ghost. What are they, and which function can tell you "
        "about each?",
        "Find the nearest point first. Ask the game about it only if there is one.",
        "After `point = to_point(*pixel)`, return it if `point is not None and "
        "game.is_legal(point)`. Otherwise return `None`.",
    ],
    why="The window asks the game, so the ghost is right under any rules.",
    examples=[
        (as_game(EMPTY), (70, 100), (2, 1)),
        (as_game(EMPTY), (3, 170), None),
        (as_game(KO_IN_A_CORNER, moves="B9"), (30, 30), None),  # ko
    ],
)


def update_with_redo(game: Game, event: Event) -> str | None:
    if event.type != pygame.KEYDOWN or event.key != pygame.K_r:
        return update(game, event)
    try:
        game.redo()
    except go.IllegalMove:
        return "refused"
    return "accepted"


def _crashes_at_the_end(game: Game, event: Event) -> str | None:
    """With nothing to redo, the error escapes, and it would close the window."""
    if event == events()["R pressed"]:
        game.redo()
        return "accepted"
    return update(game, event)


def _never_notices_r(game: Game, event: Event) -> str | None:
    """R is ignored, like any unknown key. Do you test the event's `type` and its `key`? To compare
    whole events does not work, because real ones carry more details."""
    return update(game, event)


def _drops_the_outcome(game: Game, event: Event) -> str | None:
    """The other events give back `None`, so they would make no sound. What becomes of `update`'s
    answer?"""
    outcome = update_with_redo(game, event)
    return outcome if event == events()["R pressed"] else None


def _asks_every_event_for_a_key(game: Game, event: Event) -> str | None:
    """Your function asks for the `key` of an event that has none. Only a key's event has one, so
    which test must come first?"""
    if event.key == pygame.K_r:
        return update_with_redo(game, events()["R pressed"])
    return update(game, event)


def _outcomes(function: Callable[..., Any], game: Game, names: list[str]) -> list[Any]:
    game = game.copy()
    outcomes = [function(game, events()[name]) for name in names]
    return [*outcomes, f"moves played: {len(game.moves)}"]


def _first_wrong_event(function: Callable[..., Any], game: Game, names: list[str]) -> str:
    lines = [f"trial = {literal(game)}"]
    for name in names:
        event = _event_code(function, name)
        yours = learner.run(_outcomes, function, game, [name], seconds=1)
        if name == "R pressed" or yours.value != _outcomes(update_with_redo, game, [name]):
            break
        lines.append(f"update(trial, {event})")
        update(game, events()[name])
    return "\n".join([*lines, f"trial, {event}"])


def _lets_update_go_first(game: Game, event: Event) -> str | None:
    outcome = update(game, event)
    if (event.type, event.dict.get("key")) == (pygame.KEYDOWN, pygame.K_r):
        outcome = "refused"
        with suppress(go.IllegalMove):
            game.redo()
            outcome = "accepted"
    return outcome


def _first_wrong_outcome(yours: tuple[Any, ...], game: Game, names: list[str]) -> str:
    *outcomes, played = _outcomes(update_with_redo, game, names)
    for place, (name, right) in enumerate(zip(names, outcomes)):
        if yours[place] != right:
            when = f'After "{names[place - 1]}", the' if place else "The"
            return f'{when} event "{name}" should give `{right!r}`, and gives `{yours[place]!r}`.'
    return (
        f'You return the right words, but the game ends with "{yours[-1]}", and should end with '
        f'"{played}". Does each event act on the game exactly once?'
    )


REDO = Write(
    id="15-redo",
    title="Add a key",
    solution=update_with_redo,
    answer=answers.VALUE,
    cases=lambda: [
        (_played(moves), names)
        for moves in ["C3", "C3 G7"]
        for names in [
            ["R pressed"],
            ["P pressed"],
            ["U pressed", "R pressed"],
            ["U pressed", "R released", "mouse moved", "X pressed"],
            ["left button down", "left button down", "U pressed", "P pressed", "R pressed"],
        ]
    ],
    run=_outcomes,
    watched=_first_wrong_event,
    mistakes=[
        _crashes_at_the_end,
        _drops_the_outcome,
        _asks_every_event_for_a_key,
        _never_notices_r,
    ],
    also_right=[_lets_update_go_first],
    allows=lambda game, names: set(names) <= set(events()),
    difference=_first_wrong_outcome,
    hints=[
        "Which one event must you deal with yourself? What can deal with all the others?",
        "Test the event's type and then its key. For R, do what `update` does for U, which "
        "includes catching a refusal.",
        'For R, put `game.redo()` under `try`, and return `"refused"` under `except '
        "go.IllegalMove`. For the rest, `return update(game, event)`.",
    ],
    why="A new feature took no new rule, and no change to the loop.",
    examples=[
        (go.Game(9), ["R pressed"], ["refused", "moves played: 0"]),
        (
            as_game(EMPTY, moves="C3"),
            ["U pressed", "R released", "R pressed", "P pressed"],
            ["accepted", None, "accepted", "accepted", "moves played: 2"],
        ),
    ],
)


def _rubbed_out() -> Surface:
    """The lesson's two discs, with the white one painted over."""
    scrap = Surface((240, 90))
    scrap.fill(style.WOOD)
    pygame.draw.line(scrap, "black", (20, 45), (220, 45))
    for color, x in ("black", 100), ("white", 140), (style.WOOD, 140):
        pygame.draw.circle(scrap, color, (x, 45), 30)
    return scrap


def _color_in_the_overlap() -> str:
    colors = {"black": "black", "white": "white", "wood": style.WOOD}
    seen = _rubbed_out().get_at((120, 45))
    return next(name for name, color in colors.items() if pygame.Color(color) == seen)


def _show_rubbed_out() -> Animation:
    image = Image.frombytes("RGB", (240, 90), pygame.image.tobytes(_rubbed_out(), "RGB"))
    return gif([image], alt="The black disc has a bite out of it, and the line has a gap.")


RUB_OUT = Prediction(
    id="15-rub-out",
    question="We rub it out by drawing the same circle again, in `style.WOOD`. What colour is the "
    'place where the two stones overlapped: `"black"`, `"white"` or `"wood"`?',
    answer=_color_in_the_overlap,
    reason="A surface remembers only the colour of each pixel, and not what used to be underneath. "
    "So the black stone and the line are both spoilt. That is why a game paints its whole picture "
    "afresh whenever anything changes.",
    picture=_show_rubbed_out,
    expected="wood",
)


def _refused_clicks() -> int:
    game = Game(SIZE)
    pixels = [to_pixel(*game.position.point(name)) for name in ["B9", "A9", "A9", "A8", "A9"]]
    clicks = [Event(pygame.MOUSEBUTTONDOWN, button=1, pos=pixel) for pixel in pixels]
    return [update(game, click) for click in clicks].count("refused")


CLICKS = Prediction(
    id="15-clicks",
    question="In a new game, the clicks land on B9, A9, A9, A8 and A9. How many are refused?",
    answer=_refused_clicks,
    reason="The second click on A9 finds White's stone there, so it is still Black's turn. Black's "
    "A8 captures that stone, and then White's A9 would be suicide. `update` knows none of these "
    "rules: they all come from the game.",
    picture=lambda: draw.position(_played("B9 A9 A8").position, marks=["A9"]),
    expected=2,
)

EXERCISES = [
    BUTTON_BUG,
    STEER,
    QUIT,
    GHOST,
    REDO,
]
PREDICTIONS = [RUB_OUT, CLICKS]
