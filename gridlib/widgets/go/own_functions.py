"""Calling a learner's `groups` and `play` for a Go board, and reading what they return."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from gridlib import go, learner
from gridlib.widgets.messages import Fault

Groups = Callable[[go.Position, int], Any]
Play = Callable[[go.Position, go.Point, int], Any]
PLAYERS = (go.BLACK, go.WHITE)


class _Unreadable(Exception):
    """A result is not of the kind that was asked for."""


def require_function(name: str, function: object) -> None:
    """Refuse an argument that should have been a function."""
    if function is not None and not callable(function):
        raise TypeError(
            f"{name}= takes the function itself, as in {name}=my_{name}: don't call it."
        )


def call_groups(
    groups: Groups, position: go.Position, show: Callable[[str], object]
) -> list[set[go.Point]]:
    """The groups of both colours, as the learner's function finds them."""

    def find() -> list[set[go.Point]] | None:
        found = []
        for color in PLAYERS:
            if (answer := groups(position, color)) is None:
                return None
            for group in _items(position, answer, "It returned"):
                found.append(_points(position, group, "One of its groups is"))
        return [group for group in found if group]

    return _result("groups", "sets of points", learner.run(find), show)


def call_play(
    play: Play, position: go.Position, point: go.Point, color: int, show: Callable[[str], object]
) -> tuple[go.Position, set[go.Point]]:
    """The position after a move and the captured stones, as the learner's function has them."""

    def move() -> tuple[go.Position, set[go.Point]] | None:
        match answer := play(position, point, color):
            case None:
                return None
            case [go.Position() as after, captured] if after.board == position.board:
                return after, _points(position, captured, "Its captured stones are")
            case [go.Position(), _]:
                raise _Unreadable("Its position is on another board.")
            case go.Position():
                raise _Unreadable("It returned only the position.")
        raise _Unreadable(f"It returned {answer!r:.60}.")

    outcome = learner.run(move)
    if _is_refusal(outcome.error):
        show(outcome.printed)
        raise go.IllegalMove(f"Your play refused {position.name(point)}. {outcome.error}")
    return _result("play", "a position and the captured stones", outcome, show)


def _is_refusal(error: BaseException | None) -> bool:
    """Whether `play` raised this on purpose."""
    frame = learner.learners_frame(error) if type(error) is ValueError else None
    is_raised = frame is not None and "raise " in (frame.line or "")
    return isinstance(error, go.IllegalMove) or is_raised


def _result(name: str, wanted: str, outcome: learner.Outcome, show: Callable[[str], object]) -> Any:
    show(outcome.printed)
    yours, error = f"Your {name} function", outcome.error
    if isinstance(error, _Unreadable):
        raise Fault(f"{yours} should return {wanted}. {error}")
    if error:
        is_too_slow = isinstance(error, learner.TooSlow)
        raise Fault(f"{yours} stopped. {learner.explain(error)}", "error", is_too_slow)
    if outcome.value is None:
        advice = "Once it does, run its cell and then this one again."
        raise Fault(f"{yours} returns nothing yet. {advice}", "info")
    return outcome.value


def _items(position: go.Position, value: Any, lead: str) -> list[Any]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise _Unreadable(f"{lead} {value!r:.60}.")
    found = list(islice(value, 4 * len(position.colors) + 1))
    if len(found) > 4 * len(position.colors):
        raise _Unreadable("It gave far more than the board can hold.")
    return found


def _points(position: go.Position, value: Any, lead: str) -> set[go.Point]:
    points = _items(position, value, lead)
    try:
        return {position.point(point) for point in points}
    except ValueError as error:
        raise _Unreadable(f"In {value!r:.60}, {error}") from None
