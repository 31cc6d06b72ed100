"""`gridlib update` brings the new text, and loses nothing of the learner's."""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from gridlib.cli import main
from gridlib.course import editions, updating, workbook
from gridlib.course.merging import HEADING
from gridlib.paths import NOTEBOOKS
from tests.course.editing import NAME, code, files, give, prose, publish, verdict, write

END = HEADING["source"]
F, MY_F = 'def f(): ...\ncheck("01-f", f)', 'def f(): return 1\ncheck("01-f", f)'
G, MY_G = 'g = ...\ncheck("01-g", g)', 'g = 2\ncheck("01-g", g)'
GUESS, MY_GUESS = 'predict("01-p", ...)', 'predict("01-p", 40)'
NEW_F = 'def f():\n    """Give one."""\ncheck("01-f", f)'
WIDER_F = 'start = 5\ndef f(): ...\ncheck("01-f", f)'
HELP, MY_HELP = '# hint("01-f")', 'hint("01-f")'
CHECK_F = 'check("01-f", f)'


def cells(**sources):
    return [code(id, text) for id, text in sources.items()]


def updated(folder):
    """The lesson's cells after an update, which a second update must leave alone."""
    assert main(["update", str(folder)]) == 0
    after = files(folder)
    assert workbook.out_of_date(folder) == []
    assert main(["update", str(folder)]) == 0
    assert files(folder) == after
    notebook = json.loads(after[NAME])
    assert len({cell["id"] for cell in notebook["cells"]}) == len(notebook["cells"])
    nbformat.validate(notebook)
    return nbformat.read(folder / NAME, 4).cells


# The old edition, what the learner made of it, the new edition, and the result.
CASES = {
    "answers follow their exercises": (
        cells(a="old", f=F, g=G, p=GUESS),
        cells(a="old", f=MY_F, g=MY_G, p=MY_GUESS),
        cells(q=GUESS, x=G, y="new", z=F),
        [MY_GUESS, MY_G, "new", MY_F],
    ),
    "a dropped exercise": (cells(f=F, g=G), cells(f=MY_F, g=G), cells(g=G), [G, END, MY_F]),
    "a reworded stub": (cells(f=F), cells(f=MY_F), cells(x=NEW_F), [MY_F]),
    "a reworded stub, unanswered": (cells(f=F), cells(f=F), cells(f=NEW_F), [NEW_F]),
    "a stub that defines more": (cells(f=F), cells(f=MY_F), cells(f=WIDER_F), [WIDER_F, MY_F]),
    "a second try": (
        cells(f=F),
        cells(f=F, mine=MY_F),
        cells(a="new", x=NEW_F),
        ["new", NEW_F, MY_F],
    ),
    "an answer split in two": (
        [code("f", F, tags=["exercise"])],
        [code("f", "def f(): return 1", tags=["exercise"]), code("mine", CHECK_F)],
        cells(x=NEW_F, a="new"),
        ["def f(): return 1", NEW_F, CHECK_F, "new"],
    ),
    "a helper above an answer": (
        cells(a="a", f=F),
        cells(a="a", mine="helper", f=MY_F),
        cells(f=F, a="a"),
        ["helper", MY_F, "a"],
    ),
    "an answer turned into markdown": (
        cells(f=F),
        [prose("f", MY_F)],
        cells(a="new", x=F),
        ["new", MY_F],
    ),
    "help cells go, unless they were used": (
        cells(f=F, h=HELP, g=G, i='# hint("01-g")'),
        cells(f=MY_F, h=MY_HELP, g=G, i='# hint("01-g")', mine="note"),
        cells(g=G, f=F),
        [G, "note", MY_F, MY_HELP],
    ),
    "added cells stay with a neighbour": (
        cells(a="a", b="b", c="c", d="d", e="e"),
        cells(a="a", m="1", n="2", b="b", o="3", c="c", p="4", d="d", q="5", e="e"),
        cells(e="e reworded", x="a"),
        ["5", "e reworded", "a", "1", "2", END, "3", "4"],
    ),
    "changed cells": (
        cells(a="a", b="b", c="c"),
        cells(a="my a", b="my b", c="my c"),
        cells(b="our b", x="a"),
        ["our b", "my a", END, "my b", "my c"],
    ),
    "a copy of one of our cells": (
        cells(a="a", b="b"),
        cells(a="a", b="b", mine="b"),
        cells(a="a"),
        ["a", END, "b"],
    ),
    "an editor changed every id": (
        cells(a="a", b="b", f=F),
        cells(x="a", m="note", y="b", z=MY_F),
        cells(f=F, c="new", a="a"),
        [MY_F, "new", "a", "note"],
    ),
    "only a cell is new": (cells(a="a"), cells(a="my a"), cells(a="a", b="b"), ["my a", "b"]),
    "another notebook by the same name": (
        cells(a="a"),
        cells(m="1"),
        cells(b="b"),
        ["b", END, "1"],
    ),
}


@pytest.mark.parametrize("old, mine, new, result", CASES.values(), ids=CASES)
def test_where_the_learners_cells_go(tmp_path, monkeypatch, old, mine, new, result):
    publish(tmp_path, monkeypatch, old)
    folder = give(tmp_path, mine)
    before = (folder / NAME).read_bytes()
    publish(tmp_path, monkeypatch, new)
    assert workbook.out_of_date(folder) == [NAME]
    assert [cell.source for cell in updated(folder)] == result
    assert files(folder / "before-update") == {"01-lesson-old.ipynb": before}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A workbook with an answer in it, after a new edition has been installed."""
    publish(tmp_path, monkeypatch, cells(a="old", f=F, g=G))
    passed = code("f", MY_F, verdict("01-f", "passed"))
    folder = give(tmp_path, [code("a", "old"), passed, code("g", MY_G + " # é 柯")])
    publish(tmp_path, monkeypatch, cells(b="new", x=F), [NAME, "02-new.ipynb"])
    return folder


RESULT = ["new", MY_F, END, MY_G + " # é 柯"]


def test_it_keeps_verdicts_adds_lessons_and_says_so(folder, capsys):
    capsys.readouterr()
    assert updated(folder)[1].outputs == [verdict("01-f", "passed")]
    said = capsys.readouterr().out
    assert "Added 02-new.ipynb" in said and "1 in place, 1 at the end" in said
    assert "01-lesson-old.ipynb" in said


def test_an_untouched_lesson_is_replaced_and_a_current_one_is_not(tmp_path, monkeypatch):
    publish(tmp_path, monkeypatch, cells(a="a", b="b"))
    folder = give(tmp_path, [code("a", "a"), nbformat.v4.new_code_cell("")])
    assert [cell.source for cell in updated(folder)] == ["a", ""]
    publish(tmp_path, monkeypatch, cells(c="c"))
    updated(folder)
    assert (folder / NAME).read_bytes() == (tmp_path / "published" / NAME).read_bytes()


def test_work_at_the_end_goes_back_when_its_exercise_does(folder, tmp_path, monkeypatch):
    updated(folder)
    publish(tmp_path, monkeypatch, cells(y=G, c="newer"))
    assert [cell.source for cell in updated(folder)] == [RESULT[-1], "newer", END, MY_F]


def test_an_old_file_saved_over_the_new_one_is_noticed(folder):
    old = (folder / NAME).read_bytes()
    updated(folder)
    (folder / NAME).write_bytes(old)
    assert [cell.source for cell in updated(folder)] == RESULT


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_that_an_editor_saved_again(folder, encoding):
    text = (folder / NAME).read_text(encoding="utf-8").replace("\\n", "\\r\\n")
    (folder / NAME).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert [cell.source.replace("\r", "") for cell in updated(folder)] == RESULT


@pytest.mark.parametrize(
    "content, cause",
    [(b"<<<<<<< HEAD", "damaged"), (b'{"cells": [3]}', "not laid out"), (b'["\xe9"]', "not UTF-8")],
)
def test_a_damaged_lesson_is_named_and_left(folder, capsys, content, cause):
    (folder / "02-new.ipynb").write_bytes(content)
    assert main(["update", str(folder)]) == 1
    error = capsys.readouterr().err
    assert "02-new.ipynb" in error and cause in error
    assert (folder / "02-new.ipynb").read_bytes() == content
    assert [cell.source for cell in nbformat.read(folder / NAME, 4).cells] == RESULT


DIES = """
import os, sys
from gridlib.cli import main
writes = iter(range(int(sys.argv[2])))
os.fsync = lambda _: next(writes, None) is None and os._exit(9)
main(["update", sys.argv[1]])
"""


@pytest.mark.parametrize("writes", range(4))
def test_a_kill_during_any_write_loses_nothing(folder, writes):
    before = (folder / NAME).read_bytes()
    assert subprocess.run([sys.executable, "-c", DIES, folder, str(writes)]).returncode == 9
    assert before in files(folder).values()
    assert [cell.source for cell in updated(folder)] == RESULT
    assert nbformat.read(folder / "02-new.ipynb", 4).cells[0].source == "new"


def test_a_full_disk_leaves_the_lesson_as_it_was(folder, monkeypatch, capsys):
    def full(_):
        raise OSError(28, "No space left on device")

    write(folder / "02-new.ipynb", cells(m="mine"))
    before = files(folder)
    monkeypatch.setattr(os, "fsync", full)
    assert main(["update", str(folder)]) == 1
    assert files(folder) == before and "No space" in capsys.readouterr().err


def test_cells_of_release_1_0_0_are_known_without_a_record(tmp_path, monkeypatch):
    name = "01-life-in-two-expressions.ipynb"
    stub = 'def births(cells):\n    # your code here\n    ...\n\n\ncheck("01-births", births)'
    answer = 'def shift(cells, dx, dy):\n    return cells\n\n\ncheck("01-shift", shift)'
    help = '# hint("01-shift")\n# solution("01-shift")'
    write(
        tmp_path / "ana" / name, cells(**{"7418cccf": answer, "174a0378": help, "9cb1114a": stub})
    )
    publish(tmp_path, monkeypatch, cells(a="new", b='check("01-shift", ...)'), [name, NAME])
    updated(tmp_path / "ana")
    after = nbformat.read(tmp_path / "ana" / name, 4).cells
    assert [cell.source for cell in after] == ["new", answer]


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb"))[::3], ids=lambda path: path.stem)
def test_a_real_lesson_scribbled_on_and_then_rewritten(tmp_path, monkeypatch, path):
    rng = random.Random(path.name)
    lesson = nbformat.read(path, 4).cells
    for cell in lesson:
        cell.update({"outputs": []} if cell.cell_type == "code" else {})
    mine, new = [], []
    for n, cell in enumerate(lesson):
        changed = cell | {"source": f"{cell.source}\n# mine {n}"}
        mine += rng.choice([[cell], [cell], [changed], [cell, code(f"m{n}", f"# mine {n}")], []])
        reworded = cell | {"source": f"{cell.source}\n# ours {n}"}
        new += rng.choice([[cell], [cell | {"id": f"n{n}"}], [reworded], [prose(f"n{n}")], []])
    rng.shuffle(new)
    publish(tmp_path, monkeypatch, lesson)
    folder = give(tmp_path, [nbformat.from_dict(cell) for cell in mine])
    publish(tmp_path, monkeypatch, [nbformat.from_dict(cell) for cell in new])
    after = [cell.source for cell in updated(folder)]
    work = sorted(cell["source"] for cell in mine if "# mine" in cell["source"])
    assert sorted(text for text in after if "# mine" in text) == work != []
    ours = [cell["source"] for cell in new]
    assert {text for text in after if "# mine" not in text} <= {*ours, END}
    for text in ours:
        assert text in after or any(own.startswith(text.split("\n# ours")[0]) for own in work)


def test_a_damaged_record_costs_no_work(folder):
    (folder / editions.RECORD).write_bytes(b"[1")
    assert {MY_F, RESULT[-1], "new"} <= {cell.source for cell in updated(folder)}


def said_by_update(folder, capsys):
    capsys.readouterr()
    assert main(["update", str(folder)]) == 0
    return capsys.readouterr().out


def test_the_learners_own_files_are_never_touched(folder, tmp_path):
    own = {"my_life.py": b"mine", "test_my_life.py": b"", "my_go.py": b"\xff", "kept/a.json": b"{}"}
    for name, data in own.items():
        for place, contents in (folder, data), (tmp_path / "published", b"the teacher's"):
            (place / name).parent.mkdir(exist_ok=True)
            (place / name).write_bytes(contents)
    updated(folder)
    assert main(["fresh", "1", str(folder)]) == 0
    assert own.items() <= files(folder).items()


def test_a_stamp_tells_our_old_text_from_the_learners_where_there_is_no_record(folder):
    (folder / editions.RECORD).unlink()
    downloaded = nbformat.read(folder / NAME, 4)
    downloaded.metadata[editions.STAMP] = editions.stamp({"cells": cells(a="old", f=F, g=G)})
    nbformat.write(downloaded, folder / NAME)
    assert [cell.source for cell in updated(folder)] == RESULT


def save_in_place(path, data):
    path.write_bytes(data)


def save_by_renaming(path, data):
    path.with_suffix(".tmp").write_bytes(data)
    shutil.move(path.with_suffix(".tmp"), path)


@pytest.mark.parametrize(
    "owner, step, save",
    [
        (updating, "merge", save_in_place),
        (updating, "merge", save_by_renaming),
        (shutil, "copymode", save_in_place),  # the new file is written, but not yet in place
        (shutil, "copymode", save_by_renaming),
        (Path, "replace", save_in_place),  # after the last look at the old file
    ],
)
def test_a_save_during_the_update_is_kept(folder, monkeypatch, capsys, owner, step, save):
    list(workbook.prepare(folder))
    latest = (folder / NAME).read_bytes().replace(b"return 1", b"return 100")
    real, saves = getattr(owner, step), [latest]

    def saving_first(*arguments):
        if saves:
            save(folder / NAME, saves.pop())
        return real(*arguments)

    monkeypatch.setattr(owner, step, saving_first)
    assert main(["update", str(folder)]) == 1
    assert f"{NAME} (it was saved during the update" in capsys.readouterr().err
    assert (folder / NAME).read_bytes() == latest
    assert "return 100" in updated(folder)[1].source
    assert list(files(folder / "before-update").values()) == [latest]


def test_a_drive_without_links_gets_a_backup_too(folder, monkeypatch):
    def refuse(*_):
        raise OSError(1, "Operation not permitted")

    before = (folder / NAME).read_bytes()
    monkeypatch.setattr(Path, "hardlink_to", refuse)
    assert [cell.source for cell in updated(folder)] == RESULT
    assert list(files(folder / "before-update").values()) == [before]


OTHER_NAMES = [
    "my life.ipynb",
    "01-lesson (Zoë's conflicted copy 2026-05-01).ipynb",
    "01-lesson.sync-conflict-20260501-101500-ABCDEFG.ipynb",
    "01-lesson-DESKTOP-7.ipynb",
    "01-lesson.ipynb.conflict1",
    "week 1/01-lesson.ipynb",
]


@pytest.fixture
def two_lessons(tmp_path, monkeypatch):
    """A workbook with an answer and a scratch notebook, after a new edition of its first lesson."""
    publish(tmp_path, monkeypatch, cells(y="y", z="z"), ["02-other.ipynb"])
    publish(tmp_path, monkeypatch, cells(a="a", b="old", f=F))
    folder = give(tmp_path, cells(a="a", b="old", f=MY_F))
    write(folder / "scratch.ipynb", cells(m="a", n="mine"))
    publish(tmp_path, monkeypatch, cells(a="a", b="new", f=F))
    (folder / "week 1").mkdir()
    return folder


@pytest.mark.parametrize("name", OTHER_NAMES)
def test_a_renamed_lesson_is_named_and_gets_no_blank_twin(two_lessons, capsys, name):
    (two_lessons / NAME).rename(two_lessons / name)
    before = files(two_lessons)
    sentence = f"{Path(name)} is your copy of {NAME}."
    assert [line.startswith(sentence) for line in workbook.prepare(two_lessons)] == [True]
    said = said_by_update(two_lessons, capsys)
    assert sentence in said and "up to date" not in said and "scratch" not in said
    assert files(two_lessons) == before
    (two_lessons / name).rename(two_lessons / NAME)
    assert [cell.source for cell in updated(two_lessons)] == ["a", "new", MY_F]


@pytest.mark.parametrize("name, length", [*((n, None) for n in OTHER_NAMES), (OTHER_NAMES[1], 50)])
def test_a_second_copy_is_named_and_left(two_lessons, capsys, name, length):
    copy = (two_lessons / NAME).read_bytes()[:length]
    (two_lessons / name).write_bytes(copy)
    said = said_by_update(two_lessons, capsys)
    assert f"{Path(name)} is another copy of {NAME}" in said and "up to date" not in said
    assert (two_lessons / name).read_bytes() == copy
    assert nbformat.read(two_lessons / NAME, 4).cells[1].source == "new"


def test_backups_and_checkpoints_are_not_named(two_lessons, capsys):
    write(two_lessons / ".ipynb_checkpoints" / NAME, cells(a="a", b="old", f=F))
    updated(two_lessons)
    assert said_by_update(two_lessons, capsys) == f"{two_lessons.resolve()} is up to date.\n"


def test_a_dropped_lesson_is_named_and_kept(two_lessons, tmp_path, capsys):
    before = (two_lessons / NAME).read_bytes()
    (tmp_path / "published" / NAME).unlink()
    assert f"{NAME} is no longer in the course" in said_by_update(two_lessons, capsys)
    assert (two_lessons / NAME).read_bytes() == before


def test_a_lesson_that_the_teacher_renames_is_traced(two_lessons, tmp_path, capsys):
    (tmp_path / "published" / NAME).rename(tmp_path / "published/05-moved.ipynb")
    assert f"{NAME} is your copy of 05-moved.ipynb" in said_by_update(two_lessons, capsys)


USES_G = 'def f(): return [g for _ in "ab"]\ncheck("01-f", f)'
# The old edition, what the learner made of it, the new edition, and the advice.
ADVICE = {
    "a stage that an answer needs": (
        cells(a="g = 2", f=F),
        cells(a="g = 2", f=USES_G),
        cells(g=G, f=F),
        ["New to do: 01-g.", "uses `g`, which you now write yourself, in 01-g."],
    ),
    "a renamed variable": (
        cells(a="glider = 1", b="size = 2"),
        cells(a="glider = 1", m="%timeit -n 3 print(glider, size)", b="size = 2"),
        cells(a="ship = 1", b="size = 2"),
        ["`%timeit -n 3 print(glider, size)` uses `glider`, which the lesson no longer defines."],
    ),
    "an import that has gone": (
        cells(a="import numpy as g", f=F),
        cells(a="import numpy as g", f=USES_G),
        cells(f=F),
        ["uses `g`, which the lesson no longer defines."],
    ),
    "a definition that has moved down": (
        cells(a="g = 1", f=F),
        cells(a="g = 1", f=USES_G),
        cells(f=F, a="g = 1"),
        ["uses `g`, which is now defined further down."],
    ),
    "a local of the same name": (
        cells(a="g = 1", f=F),
        cells(a="g = 1", f='def f(g): return g\ncheck("01-f", f)'),
        cells(f=F),
        [],
    ),
    "a dropped exercise": (cells(f=F, g=G), cells(f=MY_F, g=G), cells(g=G), ["this lesson: 01-f."]),
    "a stub that defines more": (cells(f=F), cells(f=MY_F), cells(f=WIDER_F), ["stub of 01-f"]),
    "a reworded stub": (cells(f=F), cells(f=MY_F), cells(f=NEW_F), []),
}


@pytest.mark.parametrize("old, mine, new, advice", ADVICE.values(), ids=ADVICE)
def test_it_says_what_the_learner_must_do(tmp_path, monkeypatch, capsys, old, mine, new, advice):
    publish(tmp_path, monkeypatch, old)
    folder = give(tmp_path, mine)
    publish(tmp_path, monkeypatch, new)
    lines = said_by_update(folder, capsys).splitlines()[1:-1]
    assert len(lines) == len(advice) and all(map(str.__contains__, lines, advice)), lines
