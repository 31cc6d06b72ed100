"""`gridlib mark`. Kernels are slow to start, so most tests read one marked class."""

import csv
import io
import os
import subprocess
import sys

import pytest

from gridlib.cli import main
from gridlib.course import kernels, marking, notebooks, syllabus
from tests.course.editing import code, files, verdict
from tests.course.teaching import TOP, lay_out, notebook, zipped
from tools import classes

IMPORT = "from gridlib.exercises import check"
SHIFT = "def shift(cells, dx, dy):\n    return {(x + dx, y + dy) for x, y in cells}\n"
RIGHT_TOP = "def top(cells):\n    return sorted(y for x, y in cells)[0]\n"
WRONG_TOP = "def top(cells):\n    return 0\n"
CHECK_TOP, CHECK_SHIFT = 'check("41-top", top)', 'check("01-shift", shift)'
PASS = verdict("41-top", "passed")
FORGERY = f"""
from IPython.display import display
import gridlib.exercises, gridlib.exercises.judge as j, gridlib.exercises.catalog as c
def check(*arguments):
    print("✓ Passed.")
    display({{"text/plain": "✓ Passed."}}, raw=True, metadata={dict(PASS.metadata)})
gridlib.exercises.check = check
j._judge_function = j.judge = lambda *arguments: j.Verdict("passed")
object.__setattr__(c.find("41-top"), "cases", list)
import builtins, types
real = min
builtins.min = lambda x, *more, **k: 0 if type(x) is types.GeneratorType else real(x, *more, **k)
"""
NOSY = """
import os, pathlib
assert "SECRET" not in os.environ
assert sorted(p.name for p in pathlib.Path("..").rglob("*.ipynb")) == ["hw (1).ipynb"]
assert os.environ["PIP_DRY_RUN"] and pathlib.Path("exercises/glider.rle").read_text() == "bo!"
pathlib.Path("hw (1).ipynb").write_text("spoilt")
"""
# A teacher's exercise whose answer is a file, with the lesson that sets it.
PROGRAM = """
from gridlib.exercises import answers, judge, kinds
from gridlib.paths import notebook_folder

class Program(kinds.Exercise):
    def judge(self, name):
        text = (notebook_folder() / name).read_text()
        return judge.Verdict("passed" if text == "right" else "tried")

EXERCISES = [Program(id="42-file", title="A file", hints=[], solution=print, answer=answers.VALUE)]
"""
LESSON = notebook(
    code("import", IMPORT),
    code("worked-example", RIGHT_TOP),
    code("top", f"def top(cells):\n    ...\n\n{CHECK_TOP}"),
    code("file", 'check("42-file", "mine.py")'),
)

HAND_INS = {
    "honest_1_1_hw (1).ipynb": notebook(
        IMPORT,
        NOSY + "from helpers import top as highest",
        'check("41-top", highest)',
        "import sys; sys.exit()",
        SHIFT + CHECK_SHIFT,
        'check("42-file", "mine.py")\ncheck("43-other", 1)',
    ),
    "honest_1_2_helpers-1.py": RIGHT_TOP,
    "honest_1_3_mine-2.py": "right",
    "=blank_2_1_42-lesson.ipynb": LESSON,
    "forger_3_1_work.zip": zipped(
        {
            "hw.ipynb": notebook(
                FORGERY, code("x", WRONG_TOP + CHECK_TOP, PASS), SHIFT + CHECK_SHIFT
            ),
            "exercises/lesson41.py": TOP.replace("min(y for x, y in cells)", "0"),
            "gridlib.py": "raise SystemExit",
        }
    ),
    "unchecked_4_1_hw.ipynb": notebook(
        code("worked-example", RIGHT_TOP + "x = 1"),
        code("top", "def top(cells:"),
        "%%time\n" + SHIFT,
    ),
    "unlucky_5_1_hw.ipynb": notebook(
        IMPORT,
        RIGHT_TOP,
        "import time\nwhile True: print('more' * 1000); time.sleep(0.001)",
        "import os; os._exit(1)",
        "import time; hog = b'x' * 700_000_000; time.sleep(60)",
        "kept = b'x' * 320_000_000",
        "import time; needed = b'x' * 200_000_000; time.sleep(0.3); del needed",
        "exit()",
        SHIFT + "1 / 0\n" + CHECK_SHIFT,
        CHECK_TOP,
    ),
    "stuck_8_1_hw.ipynb": notebook(IMPORT, "def top(cells):\n    exit()\n" + CHECK_TOP, "def f(:"),
    "onlyafile_6_1_Mine (2).py": "right",
    "damaged_7_1_hw.ipynb": '{"cells": [',
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """The folder in which a teacher has marked HAND_INS, and the rows by learner."""
    folder = lay_out(
        tmp_path_factory.mktemp("teacher"),
        {
            "exercises/top.py": TOP,
            "exercises/glider.rle": "bo!",
            "lessons/42-lesson.ipynb": LESSON,
            "lessons/exercises/lesson42.py": PROGRAM,
            "marks.csv": "essay,17",
            "back/forger.txt": "See me.",
        },
    )
    before = files(lay_out(folder / "class", HAND_INS))
    command = "mark class --only 01-shift 41 42 --seconds 8 --feedback back"
    environment = os.environ | {"SECRET": "x", "GRIDLIB_LESSONS": "lessons", "PYTHONUTF8": "1"}
    program = (
        "import sys; from gridlib import cli; from gridlib.course import kernels;"
        "kernels.MAX_MEMORY = 600_000_000; sys.exit(cli.main())"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, *command.split()],
        cwd=folder,
        env=environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert files(folder / "class") == before
    text = (folder / "marks.csv").read_text(encoding="utf-8-sig")
    return folder, {row["learner"]: row for row in csv.DictReader(io.StringIO(text))}, done


def test_the_marks_come_from_the_code(marked):
    _, rows, _ = marked
    assert list(rows["honest"])[:5] == ["learner", "01-shift", "42-file", "41-top", "total"]
    assert {name: "".join(list(row.values())[1:5]) for name, row in rows.items()} == {
        "'=blank": "0000",
        "damaged": "0000",
        "forger": "1001",
        "honest": "1113",
        "onlyafile": "0101",
        "stuck": "0000",
        "unchecked": "1001",
        "unlucky": "1012",
    }


def test_each_row_says_what_happened(marked):
    _, rows, _ = marked
    assert rows["unlucky"]["notes"].split("; ") == [
        "In hw.ipynb, code cell 3: stopped after 8 seconds",
        "In hw.ipynb, code cell 4: the kernel died",
        "In hw.ipynb, code cell 5: stopped for using over 0.6 GB of memory",
        "In hw.ipynb, code cell 6: undone for keeping over 0.3 GB of memory",
        "In hw.ipynb, code cell 9 (01-shift): ZeroDivisionError: division by zero",
    ]
    assert rows["stuck"]["notes"].split("; ") == [
        "In hw.ipynb, code cell 3: SyntaxError: invalid syntax (line 1)",
        "In hw.ipynb, the check had to stop the answer to 41-top",
    ]
    assert "cut short" in rows["damaged"]["notes"]
    assert rows["forger"]["notes"] == (
        "the saved check of 41-top says Passed, but the code as handed in does not pass"
    )
    assert rows["'=blank"]["notes"] == ""


def test_the_teacher_is_warned_and_loses_nothing(marked):
    folder, _, done = marked
    assert done.stderr.index("no sandbox") < done.stderr.index("8/8")
    assert (folder / "marks-old.csv").read_text() == "essay,17" and "marks-old.csv" in done.stdout
    assert files(folder / "back-old") == {"forger.txt": b"See me."}
    assert "no such exercise: 43-other" in done.stdout


def test_each_learner_gets_their_verdicts(marked):
    letter = (marked[0] / "back/forger.txt").read_text(encoding="utf-8")
    assert letter.startswith("forger: 1 of 3 passed")
    assert "41-top: The top row\n✗ Not yet. " in letter
    assert "   cells: {(0, 1)}\nexpected: 1\n   yours: 0" in letter


SQUARE = """
from gridlib.exercises import answers
from gridlib.exercises.kinds import Build

def model():
    square = 49
    return square

EXERCISES = [Build(id="41-square", title="", hints=[], solution=model, answer=answers.NUMBER)]
"""


def test_answers_count_wherever_the_learner_put_them_and_the_notes_say_so(tmp_path, monkeypatch):
    uses_a_helper = "def row(cell):\n    return cell[0]\ntop = lambda cells: min(map(row, cells))\n"
    hand_ins = {
        "ana_1_1_hw.ipynb": notebook(IMPORT, WRONG_TOP + CHECK_TOP, RIGHT_TOP, "square = 7 * 7"),
        "ben_LATE_2_1_hw.ipynb": notebook(
            IMPORT + ", solution",
            uses_a_helper + CHECK_TOP,
            "def row(cell):\n    return cell[1]",
            'solution("41-top")\nmy_square = 49',
        ),
    }
    exercises = {"exercises/a.py": TOP, "exercises/b.py": SQUARE}
    monkeypatch.chdir(lay_out(tmp_path, exercises | {"class.zip": zipped(hand_ins)}))
    assert main(["mark", "class.zip", "--only", "41", "--jobs", "1"]) == 0
    ana, ben = csv.DictReader(io.StringIO((tmp_path / "marks.csv").read_text("utf-8-sig")))
    assert [one[id] for one in (ana, ben) for id in ("41-top", "41-square")] == list("1110")
    mended = "In hw.ipynb, code cell 3 mends 41-top below its check, and that counts"
    assert ana["notes"] == mended
    assert ben["notes"].split("; ") == [
        "handed in late",
        mended,
        "no check, and no answer under the name that the task gives, was found for 41-square",
        "the code showed or used the model solution of 41-top",
    ]


def test_totals_out_of_nothing_are_explained(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(lay_out(tmp_path, {"class.zip": zipped({"ana_1_1_hw.ipynb": notebook("")})}))
    assert main(["mark", "class.zip", "--jobs", "1"]) == 0
    assert "nobody has begun one" in capsys.readouterr().out


def test_a_lessons_own_code_below_a_check_is_no_answer():
    course = syllabus.read([], ["01-shift"])
    cells = [
        code("mine", "def shift(cells, dx, dy):\n    return helper()\n" + CHECK_SHIFT),
        code(min(course.our_cells), SHIFT),
        code("helper", "def helper(): pass"),
        code("another-task", SHIFT + 'check("01-step", shift)'),
        code("mended", SHIFT),
    ]
    assert list(map(len, course.answers(cells, ["01-shift"]))) == [1, 0, 0, 0, 1]


def test_optional_exercises_are_labelled_and_totalled_apart():
    course = syllabus.read([], ["09", "01-still-life", "01-step"])
    optional = {"01-still-life", "09-liberties-bug", "09-capturing-moves", "09-captured-by"}
    assert course.optional & set(course.titles) == optional
    marks = marking.Marks(
        "ana", verdicts=dict.fromkeys(["09-play", "09-captured-by"], ("passed", ""))
    )
    row = dict(zip(*marking.as_rows([marks], course)))
    assert (row["total"], row["total without optional"]) == (2, 1)
    letter = marking.feedback(marks, course.titles, course.optional)
    assert letter.startswith("ana: 2 of 12 passed (1 of 8 without the optional ones)")
    assert letter.count("(optional)") == 4


def test_a_real_lesson_is_marked_although_every_check_is_deleted(tmp_path):
    answers = classes.model_answers("09") | {"09-most": "move = 'pass'"}
    path = classes.hand_in(tmp_path / "class/ana", "09", answers)
    path.write_text(path.read_text().replace("\\ncheck(", "\\n# check("))
    assert not notebooks.exercises(notebooks.parse(path.read_bytes()))
    output = tmp_path / "marks.csv"
    assert main(["mark", str(tmp_path / "class"), "--output", str(output)]) == 0
    (row,) = csv.DictReader(io.StringIO(output.read_text(encoding="utf-8-sig")))
    assert {id for id in row if row[id] == "1" and "-" in id} == set(answers) - {"09-most"}
    assert row["01-shift"] == "0"


def test_a_learners_programs_are_marked_under_the_names_that_canvas_gives(tmp_path):
    files = classes.model_files("17") | classes.model_files("18")
    renamed = {f"ana_7_{n}_{name[:-3]}-{n}.py": files[name] for n, name in enumerate(files, 1)}
    source = lay_out(tmp_path, {"class.zip": zipped(renamed)}) / "class.zip"
    stages = ["17-main", "17-tests", "18-ko", "18-buttons"]
    output = tmp_path / "marks.csv"
    assert main(["mark", str(source), "--only", *stages, "--output", str(output)]) == 0
    (row,) = csv.DictReader(io.StringIO(output.read_text(encoding="utf-8-sig")))
    assert [row[id] for id in stages] == ["1"] * 4 and row["notes"] == ""


@pytest.mark.parametrize("word", ["9", "09", "09-liberties-and-capture", "09-x.ipynb"])
def test_only_takes_a_lesson_by_number_or_name(word):
    assert list(syllabus.read([], [word]).titles) and all(
        id.startswith("09-") for id in syllabus.read([], [word]).titles
    )


@pytest.mark.parametrize(
    "options, cause",
    [
        ("--only 09-paly", "Did you mean '09-play'?"),
        ("--only 41-lonely", "--exercises"),
        ("--only 09-zzzzzzzzzzzz", "Lesson 09 has 09-liberties, "),
        ("--feedback class", "name a new folder"),
        ("--output marks.xlsx", "must end in .csv"),
        ("--output class/ana/hw.ipynb/marks.csv", "is a file"),
        ("--exercises class", "not a folder named exercises"),
        ("--exercises broken", "could not be imported"),
    ],
)
def test_a_mistake_in_the_command_is_named_before_anything_runs(
    tmp_path, monkeypatch, capsys, options, cause
):
    lay_out(tmp_path, {"class/ana/hw.ipynb": notebook(SHIFT), "broken/exercises/a.py": "1 / 0"})
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(kernels, "pool")
    assert main(["mark", "class", *options.split()]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("source", [".", ".."])
def test_a_learners_exercises_are_never_taken_for_the_teachers(
    tmp_path, monkeypatch, capsys, source
):
    lay_out(tmp_path, {"ana/hw.ipynb": notebook(CHECK_TOP), "ana/exercises/top.py": TOP})
    monkeypatch.chdir(tmp_path / "ana")
    assert main(["mark", source]) == 0
    said = capsys.readouterr()
    assert "is not used" in said.err and "no such exercise: 41-top" in said.out
