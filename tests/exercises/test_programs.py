"""Answers that are files: what is read, and what is said when a file cannot be used."""

import os
import sys

import pytest

from gridlib.exercises import check, load, require
from gridlib.verdicts import NOT_STARTED, PASSED, TRIED
from tests.programs import edited, folder, model  # noqa: F401

# ruff: noqa: F811

RIGHT = model("17-neighbors")
WRONG = edited(RIGHT, "!= (0, 0)", "!= (0, 1)")


def said(folder, name="my_life.py"):
    verdict = folder.verdict("17-neighbors", name)
    return verdict.status, verdict.sentence


def test_each_check_reads_what_was_last_saved(folder):
    for text, status in [(WRONG, TRIED), (RIGHT, PASSED), (WRONG, TRIED)]:
        folder.save("my_life.py", text)
        os.utime("my_life.py", (0, 0))  # the same size and time, which fools Python's own cache
        assert said(folder)[0] == status


def test_a_file_that_it_imports_is_read_afresh_too(folder):
    folder.save("my_life.py", "from around import neighbors")
    for text, status in [(WRONG, TRIED), (RIGHT, PASSED)]:
        folder.save("around.py", text)
        verdict = folder.verdict("17-neighbors", "my_life.py")
        assert verdict.status == status
    assert [file.name for file in verdict.files] == ["around.py", "my_life.py"]


def test_a_check_writes_nothing(folder):
    folder.save("my_life.py", WRONG)
    before = (folder.path / "my_life.py").read_bytes()
    said(folder)
    assert [file.read_bytes() for file in folder.path.iterdir()] == [before]


@pytest.mark.parametrize("other", ["untitled.py", "My_Life.py.txt", "my-life.py", "my_life"])
def test_a_misnamed_file_is_pointed_out(folder, other):
    folder.save(other, RIGHT)
    status, sentence = said(folder)
    assert status == NOT_STARTED and f"`{other}`" in sentence


def test_the_learners_other_files_are_not_taken_for_a_missing_one(folder):
    folder.save("my_life.gif", "")
    folder.save("test_my_life.py", "")
    assert said(folder) == (NOT_STARTED, "There is no file `my_life.py` beside this notebook yet.")


@pytest.mark.parametrize(
    "text, status, words",
    [
        ("", NOT_STARTED, "has no `neighbors` yet"),
        ("def neighbors(cell):\n    ...", NOT_STARTED, "no code in it yet"),
        (edited(RIGHT, "def neighbors", "def neighbours"), TRIED, "Is `neighbours` a misspelling"),
        ("def step():\n    def neighbors(cell):\n        return 1", TRIED, "indentation"),
        ("x = 1\ndef neighbors(cell)\n    pass", TRIED, "line 2 of `my_life.py`: expected ':'"),
        ("def neighbors(cell):\npass", TRIED, "line 2 of `my_life.py`: expected an indented"),
        ("def neighbors(cell):\n    pass\nreturn 1", TRIED, "line 3 of `my_life.py`: 'return'"),
        ("%run other.py", TRIED, "line 1 of"),
        ("from gridlib.life import neighbors", TRIED, "imports `gridlib` on line 1"),
        (RIGHT + "\ndef never():\n    import gridlib.draw as d", TRIED, "imports `gridlib`"),
        ("neighbors = __import__('gridlib.life').life.neighbors", TRIED, "imports `gridlib`"),
        (RIGHT + "\nwhile True:\n    input('Move: ')", TRIED, "as soon as it is imported"),
        (RIGHT + "\nraise SystemExit", TRIED, "as soon as it is imported"),
        (RIGHT + "\ncheck('17-neighbors', 'my_life.py')", TRIED, "Nothing is called `check`"),
        (RIGHT + "\nimport nompy", TRIED, "stopped with an error as it was imported"),
        (RIGHT + "\n#" + "-" * 1_000_000, TRIED, "too big"),
        (RIGHT + "\nprint('hello')\nif __name__ == '__main__':\n    input()", PASSED, "Right"),
    ],
    ids=range(17),
)
def test_a_file_that_cannot_be_used_gets_a_sentence(folder, text, status, words):
    folder.save("my_life.py", text)
    found, sentence = said(folder)
    assert found == status and words in sentence


def test_an_endless_loop_at_import_is_stopped(folder, monkeypatch):
    monkeypatch.setattr("gridlib.exercises.program_files.MAX_IMPORT_SECONDS", 0.2)
    folder.save("my_life.py", RIGHT, "while True:\n    neighbors((0, 0))")
    assert '`if __name__ == "__main__":`' in said(folder)[1]


def test_gridlib_is_found_behind_another_file(folder):
    folder.save("my_life.py", "from ours import neighbors")
    folder.save("ours.py", "\n".join(["import my_life", "from gridlib.life import neighbors"]))
    assert "`ours.py` imports `gridlib` on line 2" in said(folder)[1]


@pytest.mark.parametrize(
    "encoding, newline, words",
    [
        ("utf-8-sig", "\r\n", "Right"),
        ("utf-8", "\r", "Right"),
        ("cp1252", "\r\n", "not saved as UTF-8"),
        ("utf-16", "\r\n", "not saved as UTF-8"),
    ],
)
def test_a_file_from_another_editor(folder, encoding, newline, words):
    (folder.path / "my_life.py").write_text(f"{RIGHT}\n# Zoë\n", encoding, newline=newline)
    assert words in said(folder)[1]


def test_a_file_named_like_a_library_does_not_replace_it(folder):
    real = sys.modules["random"]
    folder.save("random.py", RIGHT)
    assert said(folder, "random.py")[0] == PASSED
    assert sys.modules["random"] is real


def test_a_function_is_not_a_file(folder):
    assert said(folder, print) == (
        TRIED,
        'Give the name of your file, in quotes, such as `"my_program.py"`.',
    )


def test_a_wrong_function_is_shown_and_can_be_watched(folder, shown):
    folder.save("my_life.py", WRONG)
    check("17-neighbors", "my_life.py")
    text = shown[0]["text"]
    assert "cell: (5, 2)" in text and 'watch(load("my_life.py").neighbors, (5, 2))' in text
    exec(text.partition("new cell:\n")[2], {})


def test_check_and_require_take_a_file(folder, shown):
    folder.save("my_life.py", RIGHT)
    check("17-neighbors", folder.path / "my_life.py")
    require("17-neighbors", "my_life.py")
    assert [output["status"] for output in shown] == [PASSED]
    with pytest.raises(AssertionError, match="has no `step`"):
        require("17-step", "my_life.py")


def test_load_gives_the_module_or_says_why_not(folder, shown):
    assert load("my_life.py") is None
    folder.save("my_life.py", RIGHT)
    assert load("my_life.py", "step") is None
    assert len(load("my_life.py", "neighbors").neighbors((0, 0))) == 8
    assert ["no file" in shown[0]["text"], "no `step`" in shown[1]["text"]] == [True, True]


@pytest.mark.parametrize(
    "body, words",
    [("...", "Write `around` and save the file"), ("return nearby", "defines or imports itself")],
)
@pytest.mark.parametrize("file", ["my_life.py", "other.py"])
def test_advice_on_a_file_never_sends_the_learner_to_a_cell_above(folder, file, body, words):
    helper = f"def around(cell):\n    {body}"
    folder.save(file, helper)
    first = helper if file == "my_life.py" else "from other import around"
    folder.save("my_life.py", first, "def neighbors(cell):\n    return around(cell)")
    text = folder.text("17-neighbors", "my_life.py")
    assert words in text
    assert not any(advice in text for advice in ["its cell", "cell that", "above"])
