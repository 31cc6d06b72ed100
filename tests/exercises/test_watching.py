import networkx as nx
import numpy as np
import pytest

from gridlib import go, widgets
from gridlib.exercises import watching
from gridlib.exercises.answers import as_text
from gridlib.exercises.calling import call, fault
from gridlib.exercises.catalog import all_exercises
from gridlib.exercises.kinds import Write
from gridlib.exercises.lessons import lesson06, lesson15

WRITES = {name: e for name, e in all_exercises().items() if isinstance(e, Write)}
LESSONS = {name: getattr(lesson06, name) for name in ["join", "LIVE", "DEAD"]}
LESSONS["update"] = lesson15.update


def contents(value):
    if isinstance(value, go.Game):
        return (
            value.position,
            value.to_play,
            value.komi,
            value.ko,
            value.prisoners,
            len(value.moves),
        )
    if isinstance(value, go.Position):
        return {point: value[point] for point in value.graph}, contents(value.graph)
    if isinstance(value, nx.Graph):
        return set(value), set(map(frozenset, value.edges))
    return (value.tolist(), value.dtype) if hasattr(value, "dtype") else value


@pytest.mark.parametrize("name", WRITES)
def test_the_pasted_code_needs_no_imports_and_makes_the_case(name, monkeypatch):
    exercise, watched = WRITES[name], []
    monkeypatch.setattr(widgets, "watch", lambda *call, **_: watched.append(call))
    cases = list(exercise.cases())
    for case in cases[:: 1 + len(cases) // 8] + cases[-1:]:
        code = watching.code(exercise, exercise.solution, case)
        exec(code, LESSONS | {exercise.solution.__name__: exercise.solution})
        function, *arguments = watched.pop()
        assert function is exercise.solution
        if not exercise.watched:
            given = watching.calls_made(exercise, case)[0] if exercise.run else case
            assert list(map(contents, arguments)) == list(map(contents, given)), as_text(case)


@pytest.mark.parametrize(
    ("name", "mistake", "line", "ending"),
    [
        ("02-fade-frame", 4, ".imshow(np.zeros((30, 40))))", "TypeError"),
        ("02-button", 4, "ipywidgets.IntSlider(10), 'Step', 1)", "TypeError"),
        ("02-stepper", 0, ", 5, print)", ""),
        ("06-is-live", 0, "join(DEAD, LIVE, DEAD, DEAD), 1, 0)", ""),
        ("09-asserts", 0, "lesson09.play_with_bug_1)", ""),
        ("15-quit", 3, "Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(174, 174)))", "attribute"),
        (
            "15-redo",
            0,
            "trial, pygame.event.Event(pygame.KEYDOWN, key=114, mod=0))",
            "no move to redo",
        ),
        ("15-redo", 1, "trial, pygame.event.Event(pygame.KEYDOWN, key=112, mod=0))", ""),
    ],
)
def test_arguments_with_no_literal_are_written_out_too(name, mistake, line, ending):
    exercise = WRITES[name]
    wrong = exercise.mistakes[mistake]
    case = next(
        case
        for case in exercise.cases()
        if fault(
            exercise, case, call(exercise, wrong, case), call(exercise, exercise.solution, case)
        )
    )
    code, names = watching.code(exercise, wrong, case), LESSONS | {wrong.__name__: wrong}
    exec(code.replace("\nwatch(", "\nstepper = watch("), names)
    assert code.endswith(line) and len(names["stepper"].steps) > 1
    assert ending in names["stepper"].ending and bool(ending) == bool(names["stepper"].ending)


def test_a_square_is_written_in_its_lessons_words():
    exercise = WRITES["06-mirror-bug"]
    code = watching.code(exercise, exercise.solution, ({(1, 0)},))
    assert code.endswith(", join(DEAD, LIVE, DEAD, DEAD))")


def test_a_failed_check_gives_code_that_watches_the_learners_function(hand_in):
    output = hand_in("08-largest", "mine = lambda position, color: 0\ncheck('08-largest', mine)")
    code = output["text"].partition("new cell:\n")[2]
    names = {"mine": hand_in.notebook.names["mine"]}
    exec(code.replace("\nwatch(", "\nstepper = watch("), names)
    assert names["stepper"].steps[0].variables["position"] == go.Position.from_diagram(
        ".../.X./..."
    )


def offered(exercise, function):
    """The stepper that the offered code makes for the exercise's first case."""
    code, names = watching.code(exercise, function, next(iter(exercise.cases()))), {}
    exec(code.replace("\nwatch(", "\nstepper = watch("), {function.__name__: function}, names)
    names["stepper"].slider.value = len(names["stepper"].steps)
    return names["stepper"]


def test_an_endless_generator_shows_the_values_that_were_compared():
    def countdown(cells):
        n = 2
        while True:
            yield n
            n -= 1

    stepper = offered(WRITES["02-populations"], countdown)
    assert stepper._view.scene["caption"] == "Its first 6 values: [2, 1, 0, -1, -2, -3]."
    assert stepper.ending == ""


def test_a_frame_function_shows_the_shades_that_it_painted():
    def paint(n, frames, image):
        image.set_data(np.pad([[0.7, 0.3]], ((2, 27), (3, 35))))

    scene = offered(WRITES["02-fade-frame"], paint)._view.scene
    shades = {mark.texts[0]: mark.fill for mark in scene["under"] if mark.outline and mark.texts}
    assert shades == {"0.7": "#606060", "0.3": "#b8b8b8"}
    assert max(scene["bounds"]) < 8  # of the image's 40 by 30
