"""The part of `mark` and `tournament` that runs inside a learner's kernel. kernels.py calls it."""

import builtins
import copy
import inspect
import json
import os
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from IPython import get_ipython

import gridlib.exercises
from gridlib import go
from gridlib.bots.tournaments import RULES, play_answer
from gridlib.exercises import catalog, commands, report
from gridlib.exercises.borrowing import imported_solutions
from gridlib.exercises.judge import judge
from gridlib.verdicts import PASSED


@dataclass
class State:
    messages: str = ""  # the file through which we answer
    names: dict[str, Any] = field(default_factory=dict)  # the notebook's variables
    names_before: dict[str, Any] = field(default_factory=dict)  # as the last cell left them
    unpassed: dict[str, Any] = field(default_factory=dict)  # the teacher's exercises, by id
    judged_in_this_cell: set[str] = field(default_factory=set)
    originals: list[tuple[Any, str, Any]] = field(default_factory=list)  # owner, name and value


_state = State()


def begin(folder: str, messages: str, exercises: list[str]) -> None:
    """Load the teacher's exercises and take the place of `check`, before any cell has run."""
    shell: Any = get_ipython()
    os.chdir(folder)
    shell.starting_dir = folder
    shell.ask_exit = _ignore
    sys.stdout = sys.stderr = open(os.devnull, "w", errors="replace")  # noqa: SIM115
    _state.messages, _state.names = messages, shell.user_ns
    _state.unpassed = {id: copy.copy(catalog.find(id)) for id in exercises}
    for module in gridlib.exercises, commands:
        vars(module).update(check=_check, require=_check)
        vars(module).update(hint=_ignore, solution=_solution, predict=_ignore)
    _state.originals = _our_functions() if exercises else []


def after_cell(answers: list[tuple[str, str, bool]]) -> None:
    """Judge the answers for which the cell did not call our `check`.

    Each is an exercise, the expression that gives its answer, and whether that counts even if
    this cell gave no name in it a new value.
    """
    before, _state.names_before = _state.names_before, dict(_state.names)
    new = {name for name, value in _state.names.items() if before.get(name, before) is not value}
    try:
        for exercise, expression, always in answers:
            code = compile(expression, "<answer>", "eval")
            is_due = always or new.intersection(code.co_names)
            if is_due and exercise not in _state.judged_in_this_cell:
                try:
                    answer = eval(code, _state.names)
                except Exception:  # there is no answer
                    continue
                _check(exercise, answer)
    finally:
        _state.judged_in_this_cell.clear()


def move(bot: str, size: int, komi: float, moves: list[go.Point]) -> None:
    """Send the bot's move in the game so far, or raise the reason why it has none."""
    game = go.Game(size, RULES, komi)
    for point in moves:
        game.play(point)
    if fault := play_answer(game, eval(bot, _state.names)(game.copy())):
        raise ValueError(str(fault))
    point = go.RESIGN if game.resigned else game.moves[-1].point
    _send(point if isinstance(point, str) else game.position.name(point))


def _check(exercise_id: str, answer: Any) -> None:
    if exercise_id not in _state.unpassed:
        return
    for owner, name, original in _state.originals:
        if vars(owner).get(name) is not original:
            setattr(owner, name, original)
    _state.judged_in_this_cell.add(exercise_id)
    exercise = _state.unpassed[exercise_id]
    verdict = judge(exercise, answer)
    for used in verdict.solutions_used | imported_solutions(_state.names):
        _solution(used)
    case = verdict.case
    if verdict.arguments is not None and verdict.expected and verdict.yours:
        with suppress(Exception):  # a result that cannot be written out must not cost the verdict
            task = verdict.task or exercise
            case = report.case_text(task, verdict.arguments, verdict.expected, verdict.yours)
    sentence = f"{verdict.sentence}\nA case that goes wrong:\n{case}" if case else verdict.sentence
    was_stopped = bool(verdict.yours and verdict.yours.was_stopped)
    _send([exercise_id, verdict.status, sentence, was_stopped])
    if verdict.status == PASSED:
        del _state.unpassed[exercise_id]


def _solution(exercise_id: str) -> None:
    _send(str(exercise_id))


def _our_functions() -> list[tuple[Any, str, Any]]:
    """A cell may assign to `life.step` or `builtins.min`, and so change what is expected."""
    ours = [m for name, m in list(sys.modules.items()) if name.startswith(("gridlib", "added_"))]
    classes = {value for module in ours for value in vars(module).values() if _is_our_class(value)}
    return [
        (owner, name, value)
        for owner in [builtins, *ours, *classes]
        for name, value in vars(owner).items()
        if callable(value) or inspect.ismodule(value)
    ]


def _is_our_class(value: Any) -> bool:
    return isinstance(value, type) and value.__module__.startswith("gridlib")


def _send(message: Any) -> None:
    with open(_state.messages, "a", encoding="utf-8") as file:
        file.write(json.dumps(message) + "\n")


def _ignore(*arguments: Any, **options: Any) -> None:
    pass
