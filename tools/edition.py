"""At a release, record the lessons' cells in data/editions.json: `python -m tools.edition`.

`gridlib update` tells our cells from a learner's by these hashes, in a workbook that has no record
of its own. Editing a lesson needs no such step.
"""

import sys

from gridlib.course import editions, notebooks
from gridlib.course.lessons import clean_lessons
from gridlib.paths import NOTEBOOKS


def main() -> None:
    notes: list[str] = []
    lessons = clean_lessons(NOTEBOOKS, notes)
    if notes:
        sys.exit("\n".join(notes))
    history = editions.read_history(editions.RELEASED)
    for name, data in lessons.items():
        edition = editions.edition_of(notebooks.parse(data))
        if edition not in history.setdefault(name, []):
            history[name].append(edition)
    editions.write_history(editions.RELEASED, history)


if __name__ == "__main__":
    main()
