"""A verdict, a hint, a solution or a prediction as HTML and as plain text.

The HTML has only inline styles, which an untrusted notebook keeps, and sets no background or text
colour, so it suits both themes.
"""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from gridlib import go
from gridlib.draw import style
from gridlib.draw.figure import DPI, Animation, img_tag, png
from gridlib.exercises import guesses, pictures, watching
from gridlib.exercises.answers import as_text, items
from gridlib.exercises.calling import Result
from gridlib.exercises.diagnosis import is_a_color
from gridlib.exercises.judge import Verdict
from gridlib.exercises.kinds import Exercise, Prediction, Write
from gridlib.go.game import position_of
from gridlib.learner.explaining import details
from gridlib.verdicts import HEADINGS, NOT_STARTED, PASSED

Part = tuple[str, str]  # the same thing as HTML and as plain text


def verdict(exercise: Exercise, found: Verdict, answer: Any = None) -> dict[str, str]:
    heading = HEADINGS[found.status]
    if found.status == NOT_STARTED:
        task = "Change the code" if isinstance(exercise, Write) else "Give your answer"
        advice = found.sentence or f"{task} above, then run the cell again."
        return _box(style.GRAY, [_words(advice, heading), _help(exercise)])
    if found.status == PASSED:
        praise = _words(f"{found.sentence} {exercise.why}".strip(), heading)
        return _box(style.GREEN, [praise, _solution_fold(exercise)])
    parts = [_words(found.sentence, heading), *_evidence(found.task or exercise, found)]
    code, case = found.watch, tuple((found.arguments or {}).values())
    if case and isinstance(exercise, Write):
        code = watching.code(exercise, answer, case)
    if code:
        parts += [_words("To watch it run on this case, paste this into a new cell:"), _code(code)]
    return _box(style.RED, [*parts, _help(exercise, found.edit)])


def prediction(asked: Prediction, guess: Any) -> dict[str, str]:
    answer = asked.answer()
    if isinstance(guess, Iterator):  # it can be read only once
        guess = items(guess)
    question = _words(asked.question, "Predict.")
    reveal = [_words(f"The answer is {guesses.in_words(answer)}. {asked.reason}")]
    if asked.picture:
        reveal.append(_picture(asked.picture()))
    right = None if guess is ... else guesses.is_right(asked, guess, answer)
    if right is None:
        advice = f"Put your guess in place of the `...`, as {guesses.wanted(answer)}, and run this."
        if guess is not ...:
            advice = f"That guess could not be read. Give {guesses.wanted(answer)}."
        return _box(style.GRAY, [question, _words(advice), _fold("Show the answer", reveal)])
    said = f"You said {guesses.in_words(guess)}."
    if right:
        return _box(style.GREEN, [question, _words(said, "✓ Well predicted."), *reveal])
    return _box(style.BLUE, [question, _words(said, "A surprise, then."), *reveal])


def hints(exercise: Exercise, count: int) -> dict[str, str]:
    total = len(exercise.hints)
    given = enumerate(exercise.hints[:count], 1)
    parts = [_words(hint, f"Hint {number} of {total}.") for number, hint in given]
    last = f'That is every hint. `solution("{exercise.id}")` shows an answer.'
    more = "Run this cell again for another." if count < total else last
    return _box(style.BLUE, [*parts, _words(more)])


def solution(exercise: Exercise) -> dict[str, str]:
    parts = [_words(exercise.why, "One solution."), _code(exercise.solution_text)]
    return _box(style.BLUE, parts)


def note(sentence: str) -> dict[str, str]:
    return _box(style.GRAY, [_words(sentence)])


def markup(sentence: str) -> str:
    """A sentence as HTML, with `backticks` as code and all else as text."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(sentence))


def _help(exercise: Exercise, edit: str = "") -> Part:
    """Each hint's fold holds the next one's, so they come one at a time."""
    fold, hints = _solution_fold(exercise), [*exercise.hints, *filter(None, [edit])]
    for number, hint in reversed(list(enumerate(hints, 1))):
        fold = _fold(f"Hint {number} of {len(hints)}", [_words(hint), fold])
    return fold


def _solution_fold(exercise: Exercise) -> Part:
    # Opening a fold leaves no trace, so the solution stays behind the command that records it.
    code = f'from gridlib.exercises import solution\nsolution("{exercise.id}")'
    return _fold("The model solution", [_words("To see it, run this in a new cell:"), _code(code)])


def _evidence(exercise: Exercise, found: Verdict) -> list[Part]:
    yours, parts = found.yours or Result(), []
    if yours.error and details(yours.error):
        parts.append(_code(details(yours.error)))
    if isinstance(exercise, Write) and found.arguments is not None and found.expected:
        case = case_text(exercise, found.arguments, found.expected, yours)
        parts += [_words("The smallest case that goes wrong:"), _code(case)]
    if found.case:
        parts.append(_code(found.case))
    with suppress(ArithmeticError, ValueError):  # a wrong answer may be far too large to draw
        if drawing := found.picture or pictures.evidence(exercise, found):
            parts.append(_picture(drawing))
    if yours.printed:
        parts += [_words("Your code printed:"), _code(yours.printed.rstrip())]
    return parts


def case_text(exercise: Write, arguments: dict[str, Any], expected: Result, yours: Result) -> str:
    """The arguments and the two results, one to a line."""
    lines = {name: as_text(value) for name, value in arguments.items()}
    latest = [v[-1] if isinstance(v, list | tuple) and v else v for v in arguments.values()]
    boards = [board for board in map(position_of, latest) if board is not None]
    cases = list(exercise.cases()) if boards else []
    for (name, value), column in zip(arguments.items(), zip(*cases)):
        if is_a_color(column):
            lines[name] += f" ({go.COLOR_NAMES[value]})"
        elif isinstance(value, tuple) and boards[0].shape and value in boards[0].graph:
            lines[name] += f", which is {boards[0].name(value)}"
        elif isinstance(value, go.Game) and value.moves:
            lines[name] += f", after {_last_moves(value)}"
    right, mine, which = expected.value, yours.value, ""
    right, mine = _as_typed(exercise, right), _as_typed(exercise, mine)
    if exercise.answer.drawn_as == "frames":
        first = pictures.first_difference(right, mine)
        if first is not None:
            right, mine, which = right[first], mine[first], f", frame {first}"
    lines[("one right answer" if exercise.fault else "expected") + which] = as_text(right)
    if not yours.trouble:
        lines["yours" + which] = as_text(mine)
    width = max(map(len, lines))
    return "\n".join(f"{name:>{width}}: {text}" for name, text in lines.items())


def _last_moves(game: go.Game, count: int = 8) -> str:
    points = [move.point for move in game.moves[-count:]]
    names = [game.position.name(p) if p in game.position.graph else str(p) for p in points]
    return ("… " if len(game.moves) > count else "") + " ".join(names)


def _as_typed(exercise: Exercise, value: Any) -> Any:
    """Rows and groups are compared as tuples and frozensets, but a learner writes lists."""
    if value is not None and exercise.answer.drawn_as == "grid":
        return [list(row) for row in value]
    if value is not None and exercise.answer.drawn_as == "groups":
        return sorted(value, key=as_text)
    if value is not None and exercise.answer.drawn_as == "graph":
        nodes, edges = value
        return {"nodes": nodes, "edges": {tuple(sorted(edge, key=as_text)) for edge in edges}}
    return value


def _words(sentence: str, heading: str = "") -> Part:
    bold = f"<b>{heading}</b> " if heading else ""
    return f'<p style="margin: 4px 0">{bold}{markup(sentence)}</p>', f"{heading} {sentence}".strip()


def _code(text: str) -> Part:
    return f'<pre style="margin: 6px 0; white-space: pre-wrap">{html.escape(text)}</pre>', text


def _picture(drawing: Any) -> Part:
    if isinstance(drawing, Animation):
        return img_tag(drawing.data, drawing.alt), ""
    return img_tag(png(drawing), drawing.alt, 96 / DPI), ""


def _fold(summary: str, parts: list[Part]) -> Part:
    """A closed fold. Plain text cannot fold, so it gets none of this."""
    title = f'<summary style="cursor: pointer; margin: 4px 0">{summary}</summary>'
    return f"<details>{title}{''.join(rich for rich, _ in parts)}</details>", ""


def _box(color: str, parts: list[Part]) -> dict[str, str]:
    inside = "".join(rich for rich, _ in parts)
    border = f"border-left: 4px solid {color}; padding: 2px 12px"
    return {  # without the class, whatever stood between two dollar signs would be set as a formula
        "text/html": f'<div class="mathjax_ignore" style="{border}">{inside}</div>',
        "text/plain": "\n".join(text for _, text in parts if text),
    }
