"""docs/teaching.md says what the lessons say, and its exercise works as it is printed."""

import re

from gridlib.course import notebooks
from gridlib.course.lessons import clean_lessons
from gridlib.exercises import catalog
from gridlib.exercises.judge import judge
from tests.course.teaching import lay_out
from tools.running import ROOT

GUIDE = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")


def test_the_plans_use_the_times_that_the_lessons_state():
    prose = {
        name[:2]: notebooks.prose(notebooks.parse(one)) for name, one in clean_lessons().items()
    }
    stated = {
        number: re.search(r"It takes\*\* about (\d+) minutes", text)[1]
        for number, text in prose.items()
        if number.isdigit()
    }
    assert dict(re.findall(r"(?m)^\| \**(\d\d)\** \| (\d+) \|", GUIDE)) == stated


def test_the_teachers_exercise_tells_right_from_wrong(tmp_path):
    lay_out(tmp_path, {"exercises/week3.py": re.search(r"(?s)```python\n(.*?)```", GUIDE)[1]})
    exercise = catalog.read(catalog.added_files(tmp_path)).exercises["41-top"]
    assert judge(exercise, lambda cells: sorted(y for _, y in cells)[0]).status == "passed"
    assert judge(exercise, lambda cells: min(cells)[1]).status == "tried"
