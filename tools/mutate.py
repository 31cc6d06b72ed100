"""Plant bugs in the model solutions, and see which of them the tests and the checker notice.

    python start.py -m tools.mutate [LESSON ...]

A bug that only the checker notices calls for another row in the exercise's `examples`. One that the
checker passes is either no bug, or calls for another case in the exercise.
"""

import ast
import linecache
import re
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

from gridlib.exercises.answers import on_board
from gridlib.exercises.calling import Result, call, fault
from gridlib.exercises.catalog import all_exercises
from gridlib.exercises.edits import Edit
from gridlib.exercises.kinds import Case, Write
from gridlib.exercises.repairs import edited_versions

SECONDS = 0.2  # a planted bug may loop for ever
HARMLESS = {"is", "&", "|", "{", "("}  # when an edit brings one in


def literal_trials(exercise: Write) -> Iterator[tuple[Case, Result]]:
    """Each row's case, with its literal result in the checker's standard form."""
    for *case, result in exercise.examples:
        yield tuple(case), Result(on_board(exercise.answer, case).read(result))


def breaks_a_row(exercise: Write, function: Any) -> bool:
    """Whether the function differs from any literal result."""
    trials = literal_trials(exercise)
    return any(not call(exercise, function, case, seconds=SECONDS).is_like(r) for case, r in trials)


def as_typed(exercise: Write) -> Any:
    """The solution as a learner would paste it: with its helpers, and with no annotations."""
    text, file = exercise.solution_text, f"<{exercise.id}>"
    linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
    names = dict(exercise.solution.__globals__)
    exec(compile(text, file, "exec"), names)
    return names[exercise.solution.__name__]


def is_likely_a_bug(edit: Edit) -> bool:
    """Whether the edit changes an operator, a number or a name, or takes a line out.

    The others reorder or wrap code, which is so often harmless that they would bury the rest.
    """
    old, new = (Counter(re.findall(r"\w+|\S", code)) for code in (ast.unparse(edit.old), edit.new))
    is_small = not (edit.advice or edit.also or HARMLESS & set(new - old))
    return edit.advice.startswith("take out") or (is_small and old != new)


def planted_bugs(exercise: Write) -> Iterator[tuple[Edit, bool, bool]]:
    """Each bug, with whether the rows notice it and whether the checker does."""
    trials = [(case, call(exercise, exercise.solution, case)) for case in exercise.cases()]
    for edit, mutant in edited_versions(exercise, as_typed(exercise)):
        if is_likely_a_bug(edit):
            refused = any(
                fault(exercise, case, call(exercise, mutant, case, seconds=SECONDS), right)
                for case, right in trials
            )
            yield edit, breaks_a_row(exercise, mutant), refused


def main(lessons: list[str]) -> None:
    names = {
        (True, True): "noticed by both",
        (False, True): "missed by the rows",
        (True, False): "missed by the checker",
        (False, False): "noticed by neither",
    }
    totals: Counter[str] = Counter()
    for name, exercise in all_exercises().items():
        has_one_answer = isinstance(exercise, Write) and not exercise.fault
        if has_one_answer and name[:2] in (lessons or [name[:2]]):
            for edit, by_rows, by_checker in planted_bugs(exercise):
                totals[names[by_rows, by_checker]] += 1
                if not (by_rows and by_checker):
                    print(f"{name}: {names[by_rows, by_checker]}: {edit.cure}", flush=True)
    print(dict(totals))


if __name__ == "__main__":
    main(sys.argv[1:])
