import csv
import io
import json
import subprocess
import sys

import nbformat
import pytest
from nbformat import v4

from gridlib import verdicts
from gridlib.cli import main
from gridlib.course import notebooks, progress, progress_map, tables
from gridlib.exercises import commands
from gridlib.exercises.catalog import all_exercises
from tests.course.editing import code, give, prose, publish
from tests.course.teaching import TOP

TITLES = {"01-one": "First", "01-two": "Second", "01-three": "Third", "02-four": "Fourth"}


def result(exercise, status=None, shown=False):
    facts = {"exercise": exercise, "solution_shown": shown} | ({"status": status} if status else {})
    return v4.new_output("display_data", {"text/plain": "✓ é"}, metadata={"gridlib": facts})


def save(path, *outputs, source=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [v4.new_markdown_cell("Leçon"), v4.new_code_cell(source, outputs=list(outputs))]
    nbformat.write(v4.new_notebook(cells=cells), path)
    return path


def read(folder, **options):
    learners, notes = progress.read_folder(folder, **options)
    return {name: one.statuses for name, one in learners.items()}, notes


def test_it_reads_what_the_checker_writes(tmp_path, monkeypatch, capsys):
    outputs = []

    def display(data, raw, metadata):
        outputs.append(v4.new_output("display_data", data, metadata=metadata))

    monkeypatch.setattr(commands, "display", display)
    monkeypatch.setattr(commands, "_solutions_shown", set())
    monkeypatch.setattr(commands.recording, "judged", lambda files: None)  # here there is no cell
    exercises = all_exercises()
    commands.check("01-shift", lambda cells, dx, dy: {(x + dx, y + dy) for x, y in cells})
    commands.check("03-lifespan", lambda cells: 1 / 0)
    commands.solution("03-lifespan")
    commands.check("03-crash", ...)
    save(tmp_path / "Zoë/03.ipynb", *outputs)
    assert main(["progress", str(tmp_path), "--output", str(tmp_path / "class.csv")]) == 0
    data = (tmp_path / "class.csv").read_bytes()
    assert main(["progress", str(tmp_path), "--csv"]) == 0
    assert data == capsys.readouterr().out.split("\n", 1)[1].encode("utf-8-sig")
    _, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert [row[:2] for row in rows] == [["Zoë", name] for name in exercises]
    assert {row[1]: row[3:] for row in rows if row[3:] != ["not started", "no"]} == {
        "01-shift": ["passed", "no"],
        "03-lifespan": ["tried", "yes"],
    }


def test_one_learners_table(tmp_path):
    results = result("01-one", "passed"), result("01-two", "tried"), result("01-two", shown=True)
    save(tmp_path / "ana/01.ipynb", *results)
    learners, _ = progress.read_folder(tmp_path / "ana")
    assert tables.as_table(learners, TITLES).splitlines() == [
        "Lesson 01",
        "  passed   01-one                    First",
        "  tried*   01-two                    Second",
        "  -        01-three                  Third",
        "",
        "- not started    ? edited, not checked since    * the solution was shown",
        "",
        "Lessons not started: 02",
        "",
        "learner  passed  tried  not checked since  not started  solutions shown",
        "ana      1       1      0                  2            1",
    ]


def test_a_class_table_lines_up_and_includes_an_empty_hand_in(tmp_path):
    save(tmp_path / "柯洁/week 1/01.IPYNB", result("01-two", "passed"))
    (tmp_path / "ben").mkdir()
    learners, _ = progress.read_folder(tmp_path)
    assert tables.as_table(learners, TITLES).splitlines()[:3] == [
        "Lesson 01  one  two     three",
        "ben        -    -       -",
        "柯洁       -    passed  -",
    ]


def test_the_best_of_a_learners_copies_counts_and_checkpoints_do_not(tmp_path):
    save(tmp_path / "ana/01-fresh.ipynb", result("01-one", "tried"), result("01-two", "passed"))
    save(tmp_path / "ana/01.ipynb", result("01-one", "passed"), result("01-two", "not started"))
    for hidden in "ana/.ipynb_checkpoints/01.ipynb", "__MACOSX/ana/01.ipynb", "ana/._01.ipynb":
        save(tmp_path / hidden, result("01-three", "passed"))
    assert read(tmp_path) == ({"ana": {"01-one": "passed", "01-two": "passed"}}, [])


def test_an_attempt_that_broke_before_its_check_was_tried(tmp_path):
    error = v4.new_output("error", ename="SyntaxError", evalue="", traceback=[])
    path = save(tmp_path / "ana.ipynb", error, source='def f(:\n\ncheck("01-one", f)')
    assert read(path) == ({"ana": {"01-one": "tried"}}, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_notebook_that_an_editor_saved_again(tmp_path, encoding, newline):
    path = save(tmp_path / "01.ipynb", result("01-one", "passed"))
    text = path.read_text(encoding="utf-8").replace("\n", newline)
    path.write_bytes(text.encode(encoding, "replace"))
    assert read(path) == ({"01": {"01-one": "passed"}}, [])


def cell(**fields):
    return json.dumps({"cells": [{"cell_type": "code", **fields}]}).encode()


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"", "empty"),
        (b'{\n"cells": [', "cut short at line 2"),
        (b"\x89PNG\xff\x00\x01", "damaged"),
        (b"[]", "not laid out as a notebook"),
        (b'{"cells": [3]}', "not laid out as a notebook"),
        pytest.param(b"[" * 200_000, "", id="nested"),
        (cell(outputs=[result("01-two", "excellent")]), "a saved result is damaged"),
        (cell(outputs=[result("01-two", "passed", shown="no")]), "a saved result is damaged"),
        (cell(id=["a"]), "not laid out as a notebook"),
    ],
)
def test_a_damaged_notebook_is_named_and_the_rest_are_read(tmp_path, content, cause):
    save(tmp_path / "ana/good.ipynb", result("01-one", "passed"))
    (tmp_path / "ana/bad.ipynb").write_bytes(content)
    learners, (note,) = read(tmp_path)
    assert learners == {"ana": {"01-one": "passed"}}
    assert "bad.ipynb: skipped" in note and cause in note


def test_whatever_else_is_not_counted_is_named(tmp_path, monkeypatch):
    save(tmp_path / "ana/b.ipynb", source="#" * 2000)
    (tmp_path / "ben.zip").touch()
    monkeypatch.setattr(notebooks, "MAX_BYTES", 2000)
    packed, large = read(tmp_path)[1]
    assert "ben.zip: skipped: it is damaged" in packed and "over the limit" in large


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-2", "@SUM(A1)", "\t=1", " =1", "＝1", "007", "1e5", "May 3", "TRUE"]
)
def test_a_name_stays_text_in_a_spreadsheet(name):
    learners = {name: progress.Progress(), 'May "x";=1': progress.Progress()}
    text = tables.as_csv(tables.by_learner(learners, TITLES))
    rows = list(csv.reader(io.StringIO(text)))
    assert (rows[1][0], rows[-1][0]) == ("'" + name, 'May "x";=1')


STUB = 'def f():\n    # your code here\n    ...\n\ncheck("01-one", f)'
ANSWER = 'def f():\n    return life.step\n\ncheck("01-one", f)'
IMPORTS = code("imports", "from gridlib import life")


def undefined(name):
    return v4.new_output("error", ename="NameError", evalue=f"name '{name}' is not defined")


@pytest.mark.parametrize(
    "saved, status, note",
    [
        (code("a", STUB), "not started", ""),
        (code("a", STUB, undefined("check")), "not started", ""),
        (
            code("a", STUB.replace("# your", "# my"), result("01-one", "not started")),
            "not started",
            "",
        ),
        (code("a", ANSWER), "not checked since", "outputs were cleared"),
        (code("a", ANSWER, result("01-one", "not started")), "not checked since", ""),
        (code("a", ANSWER, undefined("check")), "not checked since", ""),
        (code("a", ANSWER, undefined("life")), "not checked since", ""),
        (code("a", ANSWER, undefined("lief")), "tried", ""),
        (code("a", ANSWER, result("01-one", "passed")), "passed", ""),
        (prose("a", ANSWER), "not checked since", "01-one is not in a code cell"),
        (prose("b", f"Write:\n```\n{ANSWER}\n```"), "not started", ""),
        (code("b", 'predict("01-one", 4)', undefined("x")), "not started", ""),
    ],
)
def test_an_unchecked_answer_is_told_from_a_stub(tmp_path, monkeypatch, saved, status, note):
    publish(tmp_path, monkeypatch, [IMPORTS, code("a", STUB)])
    folder = give(tmp_path, [IMPORTS, saved])
    publish(tmp_path, monkeypatch, [prose("rewritten")])
    learners, notes = progress.read_folder(folder)
    assert learners["ana"].status("01-one") == status
    assert note in notes[0] if note else notes == []


def test_a_class_is_summed_up_by_exercise_with_the_hardest_first(tmp_path, capsys):
    save(tmp_path / "ana/1.ipynb", result("01-shift", "passed"), result("01-step", "tried", True))
    save(tmp_path / "ben/1.ipynb", result("01-shift", "tried"), result("01-step", "tried"))
    save(tmp_path / "ben/before-update/1.ipynb", result("01-births", "tried"))
    (tmp_path / "cy").mkdir()
    summary = (
        "exercise  passed  tried  not checked since  not started  solutions shown\n"
        "01-step   0       2      0                  1            1\n"
        "01-shift  1       1      0                  1            0\n"
    )
    assert main(["progress", str(tmp_path), "--by-exercise"]) == 0
    assert capsys.readouterr().out == summary
    assert main(["progress", str(tmp_path)]) == 0
    assert summary in capsys.readouterr().out


def test_only_some_exercises_are_counted_and_lateness_is_named(tmp_path, capsys):
    results = result("01-shift", "passed"), result("09-liberties", "tried")
    save(tmp_path / "ana_LATE_1_2_hw.ipynb", *results)
    assert main(["progress", str(tmp_path), "--by-exercise", "--only", "09-play", "01-shift"]) == 0
    said = capsys.readouterr()
    assert [line.split()[:5] for line in said.out.splitlines()[1:]] == [
        ["01-shift", "1", "0", "0", "0"],
        ["09-play", "0", "0", "0", "1"],
    ]
    assert said.err == "ana: handed in late\n"


def test_the_map_names_a_lesson_that_has_no_heading(tmp_path, monkeypatch):
    publish(tmp_path, monkeypatch, [code("one", 'check("01-one", ...)')])
    monkeypatch.chdir(give(tmp_path, [code("one", 'check("01-one", ...)')]))
    save(tmp_path / "ana/scratch.ipynb", result("01-one", "passed"))
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda data, raw: shown.append(data))
    progress_map()
    assert shown[0]["text/plain"].startswith("01-lesson: ✓")
    assert "--per-file" not in shown[0]["text/plain"]


def test_an_earlier_file_of_marks_is_kept_and_named(tmp_path, capsys):
    save(tmp_path / "ana/1.ipynb", result("01-shift", "passed"))
    marks = tmp_path / "marks.csv"
    for earlier, name in (b"essay,17", "marks-old.csv"), (b"essay,18", "marks-old-2.csv"):
        marks.write_bytes(earlier)
        assert main(["progress", str(tmp_path), "--output", str(marks)]) == 0
        assert (tmp_path / name).read_bytes() == earlier and name in capsys.readouterr().out
        assert b'"01-shift"' in marks.read_bytes()


def test_the_map_links_each_lesson_and_marks_each_exercise(tmp_path, monkeypatch):
    stubs = [code(word, f'check("01-{word}", ...)') for word in ("one", "two", "three")]
    publish(tmp_path, monkeypatch, [prose("title", "# 01 <b> & c"), *stubs])
    passed = code("one", 'check("01-one", 1)', result("01-one", "passed"))
    monkeypatch.chdir(give(tmp_path, [passed, code("two", 'check("01-two", 2)'), stubs[2]]))
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda data, raw: shown.append(data))
    progress_map()
    assert shown[0]["text/plain"].startswith("01 <b> & c: ✓ ? ○ (1 of 3)")
    assert '<a href="01-lesson.ipynb">01 &lt;b&gt; &amp; c</a>' in shown[0]["text/html"]
    assert "reads your saved notebooks" in shown[0]["text/html"]


def test_exercises_that_are_not_the_courses_are_reported_and_nothing_is_imported(
    tmp_path, monkeypatch, capsys
):
    saved = result("41-top", "passed"), result("01-retired", "tried"), result("=1+1", "tried")
    save(tmp_path / "ana/week.ipynb", *saved)
    save(tmp_path / "ben/week.ipynb", source='top = ...\ncheck("41-top", top)')
    (tmp_path / "ana/exercises").mkdir()
    (tmp_path / "ana/exercises/week.py").write_text("open('imported', 'w').close()")
    monkeypatch.chdir(tmp_path / "ana")
    assert main(["progress", "..", "--csv"]) == 0
    rows = {(r[0], r[1]): r[3] for r in csv.reader(io.StringIO(capsys.readouterr().out))}
    assert (rows["ana", "41-top"], rows["ben", "41-top"]) == ("passed", "not started")
    assert rows["ana", "01-retired"] == rows["ana", "'=1+1"] == "tried"
    assert main(["progress", "."]) == 0
    assert "Lesson 41\n  passed   41-top\n" in capsys.readouterr().out
    assert not (tmp_path / "ana/imported").exists()


@pytest.mark.parametrize("prefix", ["ana/", "ana_12_345_"])
@pytest.mark.parametrize(
    "cell, file, status",
    [
        ("f = 1  # a comment", "x = 1", "passed"),
        ("f = 2", "x = 1", "not checked since"),
        ("f = 1", "x = 2", "not checked since"),
    ],
)
def test_an_answer_edited_after_its_verdict(tmp_path, prefix, cell, file, status):
    passed = result("01-one", "passed")
    passed.metadata["gridlib"]["judged"] = {
        "lines": 1,
        "cell": verdicts.fingerprint(verdicts.statements("f = 1")),
        "helpers": [],
        "files": {"mine.py": verdicts.fingerprint(verdicts.statements("x = 1"))},
    }
    save(tmp_path / f"{prefix}01.ipynb", passed, source=f'{cell}\ncheck("01-one", f)')
    (tmp_path / f"{prefix}mine.py").write_text(file)
    assert read(tmp_path) == ({"ana": {"01-one": status}}, [])


def test_the_map_shows_a_teachers_exercises_and_a_moved_lesson(tmp_path, monkeypatch):
    publish(tmp_path, monkeypatch, [prose("title", "# 01"), code("a", 'check("01-one", ...)')])
    folder = give(tmp_path, [code("a", 'check("01-one", 1)', result("01-one", "passed"))])
    (folder / "done").mkdir()
    (folder / "01-lesson.ipynb").rename(folder / "done/01-lesson.ipynb")
    save(folder / "week 2.ipynb", result("41-top", "tried"), source='check("41-top", top)')
    (folder / "exercises").mkdir()
    (folder / "exercises/week2.py").write_text(TOP)
    (folder / "exercises/week3.py").write_text(TOP.replace("41-top", "42-top"))
    (folder / "exercises/week4.py").write_text("1 / 0")
    monkeypatch.chdir(folder)
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda data, raw: shown.append(data))
    progress_map()
    lines = shown[0]["text/plain"].splitlines()
    assert lines[:3] == ["01: ✓ (1 of 1)", "week 2: ✗ (0 of 1)", "More exercises: ○ (0 of 1)"]
    assert "week4.py" in lines[-1]
    assert 'href="done/01-lesson.ipynb"' in shown[0]["text/html"]
    assert 'href="week%202.ipynb"' in shown[0]["text/html"]


def test_the_map_and_the_commands_load_nothing_heavy():
    program = "import sys, gridlib.course, gridlib.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numpy", "nbformat", "IPython", "jupyter_server"} & set(loaded)
