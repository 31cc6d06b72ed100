"""The exercises of lesson 02, Animating Life."""

import contextlib
import functools
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

import gridlib.exercises.lessons.pressing as pressing
import ipywidgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage

from gridlib import draw, life
from gridlib.exercises import answers, cases
from gridlib.exercises.examples import as_cells
from gridlib.exercises.kinds import Build, Prediction, Write
from gridlib.exercises.watching import literal
from gridlib.learner import Stopped
from gridlib.life import Cells, generations, to_grid

DIES_AT_ONCE = {(1, 1)}  # it dies at once, so thousands of its generations cost little


def _first_six_values(function: Any, cells: Cells) -> Any:
    made = function(cells)
    if isinstance(made, set | frozenset) or not isinstance(made, Iterable):
        return made
    made = iter(made)
    first = list(islice(made, 6))
    if cells == DIES_AT_ONCE and len(first) == 6:
        _require_no_end(made)
    return first


def _require_no_end(rest: Iterator[Any]) -> None:
    """Stop a generator that turns out to have an end, within a tenth of a second."""
    deadline, count = time.process_time() + 0.1, 6
    with contextlib.suppress(RecursionError):  # a recursive one has no end of its own
        for _ in rest:
            count += 1
            if time.process_time() > deadline:
                return
        raise Stopped(
            f"Your values end after {count:,} generations, but they should go on without end. "
            "Use `yield` in a loop with no limit, such as `while True:`."
        )


def _each_pattern() -> list[tuple[Cells]]:
    return [(cells,) for cells in [*cases.patterns(), DIES_AT_ONCE]]


def populations(cells: Cells) -> Iterator[int]:
    for now in generations(cells):
        yield len(now)


def _skips_the_start(cells: Cells) -> Iterator[int]:
    """Your numbers start one generation late. The first is the population of `cells` itself."""
    return populations(life.step(cells))


def _never_moves_on(cells: Cells) -> Iterator[int]:
    """The number never changes. Are you measuring the starting `cells` every time?"""
    return (len(cells) for _ in generations(cells))


def _returns_one_number(cells: Cells) -> int:
    """`return` ends a function at its first number. A generator should pause there, and carry on
    later."""
    return len(cells)


def _yields_once(cells: Cells) -> Iterator[int]:
    """Your generator ends after one number. What would bring it round to the `yield` again?"""
    yield len(cells)


def _ends_at_zero(cells: Cells) -> Iterator[int]:
    """Your generator ends when the cells have died. Time goes on: it should yield 0 for ever."""
    for now in generations(cells):
        if not now:
            break
        yield len(now)


ROW, PLUS = as_cells("OOO"), {(0, 0), (1, 0), (2, 0), (1, -1), (1, 1)}


def _populations_by_stepping(cells: Cells) -> Iterator[int]:
    while True:
        yield len(cells)
        cells = life.step(cells)


def _first_wrong_population(yours: Any, cells: Cells) -> str | None:
    for n, (mine, right) in enumerate(zip(yours, populations(cells))):
        if mine != right:
            return f"Generation {n} has a population of {right}, but for it you yield {mine}."
    return None


POPULATIONS = Write(
    id="02-populations",
    title="A generator of your own",
    solution=populations,
    answer=answers.Answer(
        "a generator of numbers", lambda v: [*map(answers.whole, answers.items(v))]
    ),
    run=_first_six_values,
    cases=_each_pattern,
    mistakes=[_skips_the_start, _never_moves_on, _returns_one_number, _yields_once, _ends_at_zero],
    also_right=[_populations_by_stepping],
    without=[life.populations],
    allows=cases.is_pattern,
    difference=_first_wrong_population,
    hints=[
        "`generations` already hands out every generation, for ever. What do you want to hand out "
        "in place of each one?",
        "A generator may loop over another one, and yield something that it works out from each "
        "value.",
        "Loop with `for now in generations(cells):`, and `yield len(now)` inside the loop.",
    ],
    why="Your generator has no end, but it works out each number only when it is asked.",
    examples=[
        (ROW, [3, 3, 3, 3, 3, 3]),
        (as_cells("OO/O."), [3, 4, 4, 4, 4, 4]),
        (as_cells("O../.O./..O"), [3, 1, 0, 0, 0, 0]),
    ],
)


def fade_frame(n: int, frames: list[Cells], image: AxesImage) -> None:
    grid = 0.7 * to_grid(frames[n], 40, 30)
    if n > 0:
        grid = grid + 0.3 * to_grid(frames[n - 1], 40, 30)
    image.set_data(grid)


def _leaves_the_image(n: int, frames: list[Cells], image: AxesImage) -> None:
    """The image is still blank. Working out an array, or returning it, does not give it to the
    image."""
    to_grid(frames[n], 40, 30)


def _fades_from_the_end(n: int, frames: list[Cells], image: AxesImage) -> None:
    """Frame 0 shows a ghost of the last frame. When `n` is 0, `n - 1` is -1, which counts from the
    end."""
    image.set_data(0.7 * to_grid(frames[n], 40, 30) + 0.3 * to_grid(frames[n - 1], 40, 30))


def _does_not_fade(n: int, frames: list[Cells], image: AxesImage) -> None:
    """That is the plain frame, at full strength, with nothing of the frame before."""
    image.set_data(to_grid(frames[n], 40, 30))


def _leaves_no_trail(n: int, frames: list[Cells], image: AxesImage) -> None:
    """The frame before is missing, so a cell that has just died leaves no trace."""
    image.set_data(0.7 * to_grid(frames[n], 40, 30))


def _starts_at_full_strength(n: int, frames: list[Cells], image: AxesImage) -> None:
    """Only frame 0 is wrong. Its cells are newborn, so they too should be 0.7."""
    paint = fade_frame if n > 0 else _does_not_fade
    paint(n, frames, image)


@functools.cache
def _shared_axes() -> Axes:
    """One panel for every trial, since a new one is slow to make."""
    return Figure().add_subplot()


def _painted_shades(
    function: Any, n: int, frames: list[Cells], _: str
) -> dict[tuple[int, int], float]:
    """The shade of each cell that a frame function paints on a blank image."""
    image = _shared_axes().imshow(np.zeros((30, 40)))
    try:
        function(n, frames, image)
    finally:
        for old in list(_shared_axes().images):
            old.remove()
    grid = np.asarray(image.get_array(), dtype=float)
    if grid.shape != (30, 40):
        raise Stopped("Your array should be 40 wide and 30 high, as `to_grid(cells, 40, 30)` is.")
    return {(int(x), int(y)): round(float(grid[y, x]), 4) for y, x in np.argwhere(grid)}


def _short_films() -> Iterator[tuple[int, list[Cells], str]]:
    starts = [{(0, 1), (1, 1), (2, 1)}, life.shift(life.pattern("glider").cells, 36, 26)]
    for length, start in zip([2, 5], starts):
        frames = list(islice(generations(start), length))
        for n in [*range(1, length), 0]:
            yield n, frames, pressing.Placeholder("blank, 40 wide and 30 high")


def _scales_a_set(n: int, frames: list[Cells], image: AxesImage) -> None:
    """Python stopped with the error below. Are you scaling a frame itself? `frames[n]` is a set,
    and only an array can be scaled."""
    image.set_data(0.7 * frames[n])  # type: ignore[operator]


BLANK_IMAGE = "Figure().add_subplot().imshow(np.zeros((30, 40)))"
TWO_FRAMES = [{(1, 0), (2, 0)}, {(2, 0), (39, 29)}]


def _fades_cell_by_cell(n: int, frames: list[Cells], image: AxesImage) -> None:
    shades = np.zeros((30, 40))
    for strength, cells in [(0.7, frames[n]), (0.3, frames[n - 1] if n else set())]:
        for x, y in cells:
            if x in range(40) and y in range(30):
                shades[y, x] += strength
    image.set_data(shades)


def _first_wrong_shade(yours: dict[Any, float], n: int, frames: list[Cells], image: str) -> str:
    right = _painted_shades(fade_frame, n, frames, image)
    cell = min(cell for cell in {*yours, *right} if yours.get(cell) != right.get(cell))
    shade = right.get(cell, 0)
    fate = {0: "is dead", 0.3: "has just died", 0.7: "is newborn", 1: "has survived"}[shade]
    return (
        f"The cell `{cell}` {fate}, so its shade should be {shade:g}, not {yours.get(cell, 0):g}."
    )


FADE_FRAME = Write(
    id="02-fade-frame",
    title="A frame function",
    solution=fade_frame,
    answer=answers.Answer("a shade for each cell", dict, "counts"),
    run=_painted_shades,
    watched=lambda _, n, frames, image: f"{n}, {literal(frames)}, {BLANK_IMAGE}",
    cases=_short_films,
    mistakes=[
        _leaves_the_image,
        _fades_from_the_end,
        _does_not_fade,
        _starts_at_full_strength,
        _scales_a_set,
        _leaves_no_trail,
    ],
    also_right=[_fades_cell_by_cell],
    allows=lambda n, frames, image: n in range(len(frames)),
    difference=_first_wrong_shade,
    hints=[
        "How did `paint_frame` get from a frame number to the image? And which two frames do you "
        "need here?",
        "Turn each frame into a grid, scale the grids, and add them. Frame 0 is a special case, "
        "so the second part belongs under an `if`.",
        "Start with `grid = 0.7 * to_grid(frames[n], 40, 30)`. If `n > 0`, add 0.3 times the grid "
        "of `frames[n - 1]`. Finish with `image.set_data(grid)`, whatever `n` is.",
    ],
    why="Your function needs nothing from its last call, so frames can be shown in any order.",
    examples=[
        (0, TWO_FRAMES, "blank", {(1, 0): 0.7, (2, 0): 0.7}),
        (1, TWO_FRAMES, "blank", {(1, 0): 0.3, (2, 0): 1, (39, 29): 0.7}),
        (2, [{(5, 5)}, *TWO_FRAMES], "blank", {(1, 0): 0.3, (2, 0): 1, (39, 29): 0.7}),
    ],
)


def make_button(slider: Any, label: str, amount: int) -> ipywidgets.Button:
    button = ipywidgets.Button(description=label)

    def clicked(button: ipywidgets.Button) -> None:
        slider.value += amount

    button.on_click(clicked)
    return button


def _is_not_wired(slider: Any, label: str, amount: int) -> ipywidgets.Button:
    """A click does nothing. Has the button been given its callback? And does the callback change
    the slider's value?"""
    return ipywidgets.Button(description=label)


def _jumps_to_the_amount(slider: Any, label: str, amount: int) -> ipywidgets.Button:
    """A click sets the slider to `amount`. It should add `amount` to the value that is there."""
    button = ipywidgets.Button(description=label)
    button.on_click(lambda _: setattr(slider, "value", amount))
    return button


def _always_adds_one(slider: Any, label: str, amount: int) -> ipywidgets.Button:
    """Your button always adds 1. It should add `amount`, which may be negative."""
    return make_button(slider, label, 1)


def _has_no_label(slider: Any, label: str, amount: int) -> ipywidgets.Button:
    """Your button is blank: `label` never reaches its description."""
    return make_button(slider, "", amount)


def _lacks_the_keyword(slider: Any, label: str, amount: int) -> ipywidgets.Button:
    """Python stopped with the error below. Is the label given to the button with its keyword in
    front? And does your callback add to the slider's value, and not to the slider?"""
    return ipywidgets.Button(label)


def _adds_to_the_widget(slider: Any, label: str, amount: int) -> ipywidgets.Button:
    """A variable is used before it has a value. Does your callback add to a plain name, such as
    `slider`? That is the whole widget, and its number is inside it."""

    def clicked(button: ipywidgets.Button) -> None:
        slider += amount  # type: ignore  # noqa: F823, F841

    button = ipywidgets.Button(description=label)
    button.on_click(clicked)
    return button


def _button_with_a_partial(slider: Any, label: str, amount: int) -> ipywidgets.Button:
    def move(widget: Any, by: int, button: ipywidgets.Button) -> None:
        widget.value = widget.value + by

    button = ipywidgets.Button()
    button.description = label
    button.on_click(functools.partial(move, slider, amount))
    return button


def _first_wrong_click(yours: str, slider: str, label: str, amount: int) -> str:
    said, _, notes = yours.rpartition("; ")
    if said != f"labelled {label}":
        return f"The button's description should be what `label` holds, which here is `{label!r}`."
    start, first, second, dragged, third = (int(note.split()[-1]) for note in notes.split(", "))
    if start != 10:
        return "The slider moves as soon as the button is made, before anyone has clicked."
    if first != start + amount:
        return f"A click should take the slider from {start} to {start + amount}, not to {first}."
    before, after = (first, second) if second != first + amount else (dragged, third)
    return (
        f"The first click is right, but a later one takes the slider from {before} to {after}. "
        "Does each click look at where the slider is then?"
    )


BUTTON = Write(
    id="02-button",
    title="A button that moves a slider",
    solution=make_button,
    answer=answers.VALUE,
    run=pressing.try_button,
    watched=lambda _, slider, label, amount: f"ipywidgets.IntSlider(10), {label!r}, {amount}",
    cases=lambda: [
        (pressing.Placeholder("at 10, with max=50"), label, amount)
        for label, amount in [("Step", 1), ("Back", -1), ("Leap", 5)]
    ],
    mistakes=[
        _is_not_wired,
        _jumps_to_the_amount,
        _always_adds_one,
        _has_no_label,
        _lacks_the_keyword,
        _adds_to_the_widget,
    ],
    also_right=[_button_with_a_partial],
    allows=lambda slider, label, amount: label != "" and isinstance(amount, int),
    difference=_first_wrong_click,
    hints=[
        "A callback is given only the button. So how can it know which slider to move, and by how "
        "much?",
        "It can be a closure, as `collect` was. Define it inside `make_button`, where it can see "
        "`slider` and `amount`. The rest is how `add_one` was made.",
        "Make the button with `description=label`. Write `def clicked(button):`, with "
        "`slider.value += amount` in it. After that `def`, and level with it, call "
        "`button.on_click(clicked)` and return `button`.",
    ],
    why="Each button has a callback of its own, which remembers its slider and its amount.",
    examples=[
        ("at 10", "Back", -1, "labelled Back; slider 10, click 9, click 8, drag to 30, click 29"),
        ("at 10", "On", 3, "labelled On; slider 10, click 13, click 16, drag to 30, click 33"),
    ],
)


def every_other(cells: Cells, count: int) -> list[Cells]:
    chosen = []
    clock = generations(cells)
    for _ in range(count):
        chosen.append(next(clock))
        next(clock)  # skip a generation
    return chosen


def _starts_again(cells: Cells, count: int) -> list[Cells]:
    """Every frame is generation 0. Each call of `generations` starts again from the beginning."""
    chosen = []
    for _ in range(count):
        clock = generations(cells)
        chosen.append(next(clock))
        next(clock)  # skip a generation
    return chosen


def _skips_nothing(cells: Cells, count: int) -> list[Cells]:
    """The film moves now, but it shows every generation. None is skipped."""
    return list(islice(generations(cells), count))


def _starts_again_and_skips(cells: Cells, count: int) -> list[Cells]:
    """Now every frame is generation 1. Is a new generator still made on each turn of the loop?"""
    return [life.step(cells) for _ in range(count)]


def _skips_first(cells: Cells, count: int) -> list[Cells]:
    """Those are generations 1, 3, 5 and so on. The first frame should be generation 0."""
    return every_other(life.step(cells), count)


DIAGONAL = as_cells("O../.O./..O")


def _slices_with_a_stride(cells: Cells, count: int) -> list[Cells]:
    return list(islice(generations(cells), 0, 2 * count, 2))


EVERY_OTHER_BUG = Write(
    id="02-every-other-bug",
    title="Find the bug",
    solution=every_other,
    starter=_starts_again,
    answer=answers.FRAMES,
    cases=lambda: [(cells, count) for cells in cases.patterns()[:8] for count in (2, 4, 1)],
    mistakes=[_starts_again, _skips_nothing, _starts_again_and_skips, _skips_first],
    also_right=[_slices_with_a_stride],
    allows=lambda cells, count: cases.is_pattern(cells) and count > 0,
    hints=[
        "Which generation does a brand-new generator give first? How many generators does this "
        "function make?",
        "It needs only one, which keeps its place from one turn of the loop to the next.",
        "Move the line that makes `clock` to just above the `for`.",
    ],
    why="A generator keeps its place only for as long as you keep the generator.",
    examples=[(DIAGONAL, 2, [DIAGONAL, set()]), (ROW, 3, [ROW, ROW, ROW])],
)

Show = Callable[[int], None]


def make_stepper(last: int, show: Show) -> ipywidgets.HBox:
    play = ipywidgets.Play(max=last, interval=200)

    def moved(change: Any) -> None:
        show(change.new)

    play.observe(moved, names="value")
    back = make_button(play, "Back", -1)
    step = make_button(play, "Step", 1)
    show(0)
    return ipywidgets.HBox([back, step, play])


def _starts_blank(last: int, show: Show) -> ipywidgets.HBox:
    """Nothing is shown until the first press. An observer is called only when the value changes, so
    it never hears of frame 0."""
    box = make_stepper(last, lambda _: None)
    box.children[-1].observe(lambda change: show(change.new), names="value")
    return box


def _observes_nothing(last: int, show: Show) -> ipywidgets.HBox:
    """Frame 0 is shown, and then nothing changes. Is anything told when the frame number
    changes?"""
    show(0)
    return make_stepper(last, lambda _: None)


def _ignores_last(last: int, show: Show) -> ipywidgets.HBox:
    """Your stepper does not stop at frame `last`. Does the `Play` know where the film ends?"""
    return make_stepper(100, show)


def _play_is_not_connected(last: int, show: Show) -> ipywidgets.HBox:
    """The buttons work, but Play shows nothing. Do all three share one number, or has the `Play` a
    value that nothing observes?"""
    back, step, _ = make_stepper(last, show).children
    return ipywidgets.HBox([back, step, ipywidgets.Play(max=last)])


def _buttons_are_not_connected(last: int, show: Show) -> ipywidgets.HBox:
    """Play works, but Back and Step show nothing. Are they moving some other widget, such as the
    old `scrubber`?"""
    play = make_stepper(last, show).children[-1]
    slider = ipywidgets.IntSlider(max=last)
    return ipywidgets.HBox([make_button(slider, "Back", -1), make_button(slider, "Step", 1), play])


def _stepper_with_a_slider(last: int, show: Show) -> ipywidgets.VBox:
    slider, play = ipywidgets.IntSlider(max=last), ipywidgets.Play(max=last)
    ipywidgets.link((play, "value"), (slider, "value"))
    slider.observe(lambda change: show(change["new"]), "value")
    show(0)
    buttons = [make_button(slider, "Back", -1), make_button(slider, "Step", 1)]
    return ipywidgets.VBox([ipywidgets.HBox([*buttons, play]), slider])


def _first_wrong_press(yours: str, last: int, presses: str) -> str:
    right = pressing.try_stepper(make_stepper, last, presses).split(", ")
    notes = [(one.split(" → "), other.split(" → ")) for one, other in zip(yours.split(", "), right)]
    (press, shown), (_, wanted) = next(pair for pair in notes if pair[0] != pair[1])
    when = "At the start" if press == "start" else f"After {press}"
    return f"{when}, frame {wanted} should be on show, but `show` was last given {shown}."


STEPPER = Write(
    id="02-stepper",
    title="Back, Step and Play",
    solution=make_stepper,
    helpers=[make_button],
    answer=answers.VALUE,
    run=pressing.try_stepper,
    watched=lambda _, last, presses: f"{last}, print",
    cases=lambda: [
        (last, pressing.Presses(presses))
        for last, presses in [
            (5, "Step"),
            (5, "Step, Step, Back"),
            (5, "Back, Step"),
            (2, "Step, Step, Step, Back"),
            (9, "Play for two ticks"),
            (9, "Step, Play for two ticks, Back, Play for two ticks, Step"),
            (4, "Play to the end, Step, Back"),
            (120, "Play to the end"),
        ]
    ],
    mistakes=[
        _starts_blank,
        _observes_nothing,
        _ignores_last,
        _play_is_not_connected,
        _buttons_are_not_connected,
    ],
    also_right=[_stepper_with_a_slider],
    allows=lambda last, presses: last > 0,
    difference=_first_wrong_press,
    hints=[
        "In the scrubber, which widget held the frame number, and which callback did the drawing? "
        "What holds the number here?",
        "The `Play` takes the scrubber's place. Observe it with a closure that calls `show`, and "
        "let both buttons move its value.",
        "Make `play = ipywidgets.Play(max=last)`. Define `moved(change)` to call "
        '`show(change.new)`, and write `play.observe(moved, names="value")`. One of the buttons '
        'is `make_button(play, "Back", -1)`.',
    ],
    why="The frame number is kept in one place, so the three controls can never disagree.",
    examples=[
        (1, "Back, Step, Step, Back", "start → 0, Back → 0, Step → 1, Step → 1, Back → 0"),
        (7, "Step, Play for two ticks", "start → 0, Step → 1, Play for two ticks → 3"),
        (7, "Play to the end", "start → 0, Play to the end → 7"),
    ],
)


def _wraps_negatives(cells: Cells, width: int, height: int) -> np.ndarray:
    """`to_grid` with no test for the left and the top of the window."""
    grid = np.zeros((height, width), dtype=int)
    for x, y in cells:
        if x < width and y < height:
            grid[y, x] = 1
    return grid


def lifespan(cells: Cells, limit: int) -> int | None:
    for n, now in enumerate(generations(cells)):
        if not now:
            return n
        if n == limit:
            break
    return None


def _stops_one_short(cells: Cells, limit: int) -> int | None:
    """That is the last generation with a live cell. The task asks for the first with none."""
    n = lifespan(cells, limit)
    return None if n is None else n - 1


def _gives_up_early(cells: Cells, limit: int) -> int | None:
    """You stop one generation too soon. Generation `limit` itself should be looked at."""
    return lifespan(cells, limit - 1) if limit else None


def _never_sees_the_end(cells: Cells, limit: int) -> int | None:
    """Your answer is always `None`. Is your test for an empty generation ever true? And does the
    pattern move on, at each turn of the loop?"""
    return lifespan({(0, 0), (1, 0), (2, 0)}, limit)  # as if the cells never died


def _lifespan_from_a_list(cells: Cells, limit: int) -> int | None:
    sizes = [len(now) for now in islice(generations(cells), limit + 1)]
    return sizes.index(0) if 0 in sizes else None


def _what_is_there(yours: float | None, cells: Cells, limit: int) -> str:
    right = lifespan(cells, limit)
    if right is None:
        return f"Generations 0 to {limit} all have live cells, so the answer is `None`."
    if yours is None:
        return f"Generation {right} is empty, and is within the limit, but you do not find it."
    if yours > right:
        return f"Generation {right} is empty already. The task asks for the first that is."
    return f"Generation {yours:g} is not the first empty one. The start is generation 0."


LIFESPAN = Write(
    id="02-lifespan",
    title="How long does it last?",
    solution=lifespan,
    answer=answers.or_none(answers.NUMBER),
    cases=lambda: [
        *[(cells, limit) for cells in cases.patterns()[:11] for limit in (5, 1, 2, 0)],
        *[(life.pattern("diehard").cells, limit) for limit in (129, 130, 200)],
    ],
    mistakes=[_stops_one_short, _gives_up_early, _never_sees_the_end],
    also_right=[_lifespan_from_a_list],
    allows=lambda cells, limit: cases.is_pattern(cells) and limit >= 0,
    difference=_what_is_there,
    hints=[
        "There are two reasons to stop looking. What are they, and what do you return for each?",
        "Go through the generations with their numbers. An empty one ends the search at once, and "
        "you give up only after looking at generation `limit`.",
        "Loop with `for n in range(limit + 1):`. Return `n` if `len(cells) == 0`, and otherwise "
        "step `cells`. After the loop, return `None`.",
    ],
    why='Try `lifespan(life.pattern("diehard").cells, 1000)`: seven cells that take a while.',
    examples=[
        (set(), 0, 0),
        (as_cells("O"), 5, 1),
        (as_cells("O../.O./..O"), 2, 2),
        (as_cells("O../.O./..O"), 1, None),
        (ROW, 9, None),
    ],
)


def trails(cells: Cells) -> Iterator[Cells]:
    visited: Cells = set()
    for now in generations(cells):
        visited = visited | now  # a new set, so that earlier frames keep what they had
        yield visited


def _yields_one_set(cells: Cells) -> Iterator[Cells]:
    """Every frame is the very same set, which you go on changing after you have yielded it. `|=`,
    `add` and `update` all change a set, and do not make a new one."""
    visited: Cells = set()
    for now in generations(cells):
        visited |= now
        yield visited


def _leaves_no_trail_behind(cells: Cells) -> Iterator[Cells]:
    """Those are the plain generations. Nothing is remembered from one turn of the loop to the
    next."""
    return generations(cells)


def _steps_the_trail(cells: Cells) -> Iterator[Cells]:
    """You are stepping the trail itself, so dead cells act as live ones. The trail and the current
    generation are two different sets."""
    while True:
        yield cells
        cells = cells | life.step(cells)


def _yields_copies(cells: Cells) -> Iterator[Cells]:
    visited = set(cells)
    while True:
        yield visited.copy()
        cells = life.step(cells)
        visited.update(cells)


def _first_wrong_trail(yours: Any, cells: Cells) -> str | None:
    for n, (mine, right) in enumerate(zip(yours, trails(cells))):
        if missing := right - mine:
            return f"By generation {n}, `{min(missing)}` has been alive, but your set lacks it."
        if extra := mine - right:
            return f"By generation {n}, `{min(extra)}` has never been alive, but your set has it."
    return None


TRAILS = Write(
    id="02-trails",
    title="A long exposure",
    solution=trails,
    answer=answers.FRAMES,
    run=_first_six_values,
    cases=_each_pattern,
    mistakes=[_yields_one_set, _leaves_no_trail_behind, _steps_the_trail],
    also_right=[_yields_copies],
    allows=cases.is_pattern,
    difference=_first_wrong_trail,
    hints=[
        "If you had the trail so far, and the next generation, how would you get the next trail?",
        "Keep a set of the cells visited so far, made before the loop. Join each generation to "
        "it, in a way that makes a new set.",
        "For each generation `now`, set `visited = visited | now`, and then yield it.",
    ],
    why="See it move: `draw.animate(islice(trails(soup), 60))`.",
    examples=[(ROW, [ROW, PLUS, PLUS, PLUS, PLUS, PLUS]), ({(3, 4)}, [{(3, 4)}] * 6)],
)


def r_pentomino() -> Cells:
    five = life.from_picture("""
        .OO
        OO.
        .O.
    """)
    return five


SAID_OF_A_GLIDER = "That is a glider: it travels, but it never grows."


def _why_too_quiet(cells: Cells) -> str | None:
    if len(cells) != 5:
        return f"The task is for exactly five cells, and that has {len(cells)}."
    later = life.advance(cells, 100)
    if later != cells and life.normalize(later) == life.normalize(cells):
        return SAID_OF_A_GLIDER
    return None if len(later) >= 50 else f"That has {len(later)} cells at generation 100."


FIVE_CELLS = Build(
    id="02-five-cells",
    title="Make five cells explode",
    solution=r_pentomino,
    starter=set(),
    answer=answers.CELLS,
    fault=_why_too_quiet,
    picture=lambda cells: draw.population([len(now) for now in islice(generations(cells), 101)]),
    mistakes=[(".O.\n..O\nOOO", SAID_OF_A_GLIDER)],
    hints=[
        "Scattered cells soon die. Which shapes of five cells are joined side to side? There are "
        "only twelve.",
        "Start from a plus sign, and move the tip of one arm into a corner beside it.",
    ],
    why="The most famous answer is the R-pentomino, which settles only at generation 1,103.",
    examples=[".O.\nOOO\n..O"],
)

OPTIONAL = [FIVE_CELLS, LIFESPAN, TRAILS]
EXERCISES = [
    POPULATIONS,
    EVERY_OTHER_BUG,
    FADE_FRAME,
    BUTTON,
    STEPPER,
    *OPTIONAL,
]


def _generation_after_a_slice() -> int:
    clock = enumerate(generations({(0, 0)}))
    list(islice(clock, 5))
    return next(clock)[0]


BOOKMARK = Prediction(
    id="02-bookmark",
    question="You run `clock = generations(soup)`, then `list(islice(clock, 5))`, and then "
    "`next(clock)`. What is the number of the generation that `next` gives you?",
    answer=_generation_after_a_slice,
    reason="`islice` took generations 0 to 4. A generator is like a bookmark: it carries on from "
    "where it stopped, and cannot go back. To see the same frames twice, keep them in a list.",
    expected=5,
)

GHOST = Prediction(
    id="02-ghost",
    question="Take the `if` out of `to_grid`, and give it the cell `(-1, 0)`, which is just to the "
    "left of a window 10 wide. In which column, counting from 0, does a 1 appear?",
    answer=lambda: int(_wraps_negatives({(-1, 0)}, 10, 3)[0].argmax()),
    reason="A negative index counts from the end, and raises no error. Without the `if`, a glider "
    "that left on one side would come back as a ghost on the other.",
    expected=9,
)


def _tally_after_calling_the_callback() -> int:
    with pressing.off_the_page():
        tally, button = ipywidgets.IntText(value=0), ipywidgets.Button()

        def add_one_clicked(button: ipywidgets.Button) -> Any:
            tally.value += 1

        button.on_click(add_one_clicked(button))
        for _ in range(3):
            with contextlib.suppress(Stopped):  # the button holds None, so a click fails
                pressing.click(button)
    return tally.value


BRACKETS = Prediction(
    id="02-brackets",
    question="Suppose that the last line had been `add_one.on_click(add_one_clicked(add_one))`. "
    "What number would be in the box after three clicks on the button?",
    answer=_tally_after_calling_the_callback,
    reason="The brackets call the function once, straight away. The button is given only its "
    "result, which is `None`, so the clicks do nothing. Always hand over the bare name.",
    expected=1,
)


def _bowl_after_three_calls() -> list[str]:
    def make_collector(basket: list[str], item: str) -> Callable[[], None]:
        return lambda: basket.append(item)

    bowl: list[str] = []
    add_black = make_collector(bowl, "black")
    add_white = make_collector(bowl, "white")
    add_black()
    add_white()
    add_black()
    return bowl


CLOSURE = Prediction(
    id="02-closure",
    question="After the cell above, you call `add_black()`, then `add_white()`, and then "
    '`add_black()` again. How many times is `"black"` in `bowl`?',
    answer=lambda: _bowl_after_three_calls().count("black"),
    reason='The bowl is `["black", "white", "black"]`. Making a closure adds nothing, but each '
    "call of it does. The two share one list, and each remembers its own `item`.",
    expected=2,
)

PREDICTIONS = [BOOKMARK, GHOST, BRACKETS, CLOSURE]
