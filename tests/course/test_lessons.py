"""A lesson has one source, and copying it never costs a learner their work."""

import json

import nbformat
import pytest

from gridlib import paths, verdicts
from gridlib.cli import main
from gridlib.course import editions, lessons, workbook
from tests.course.editing import code, files, verdict, write

NAMES = ["00-start-here.ipynb", "03-zoo.ipynb", "go-lab.ipynb"]
PICTURE = nbformat.v4.new_output("stream", text="a picture")
CLEAN = [code("a", "draw()", PICTURE), code("b", 'check("03-speed", ...)')]
STUB, BUG = 'check("03-speed", ...)', 'check("03-speed", 5)'


def run_as(text):
    """The verdict that a stub with this text is saved with."""
    output, statements = verdict("03-speed", "not started"), verdicts.statements(text)
    judged = {"lines": 1, "cell": verdicts.fingerprint(statements), "helpers": [], "files": {}}
    output.metadata["gridlib"]["judged"] = judged
    return output


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """Three lessons, as a wheel holds them."""
    folder = tmp_path / "package" / "notebooks"
    for name in NAMES:
        write(folder / name, CLEAN)
    monkeypatch.delenv("GRIDLIB_LESSONS", raising=False)
    monkeypatch.setattr(workbook, "WORKBOOK", folder.with_name("workbook"))
    for module in paths, workbook:
        monkeypatch.setattr(module, "NOTEBOOKS", folder)
    monkeypatch.setattr(workbook, "IN_CHECKOUT", False)
    return folder


@pytest.fixture
def clean(shipped):
    return (shipped / NAMES[0]).read_bytes()


def sources(path):
    return [cell.source for cell in nbformat.read(path, 4).cells]


def test_only_missing_lessons_are_copied(clean, tmp_path):
    folder = tmp_path / "mes leçons" / "été"
    assert list(workbook.prepare(folder)) == ["Added every lesson."]
    (folder / NAMES[0]).write_bytes(b"mine")
    (folder / NAMES[1]).unlink()
    assert list(workbook.prepare(folder)) == ["Added 03-zoo.ipynb."]
    assert [(folder / name).read_bytes() for name in NAMES] == [b"mine", clean, clean]


ANSWERS = {
    "passed": code("b", 'check("03-speed", 4)', verdict("03-speed", "passed")),
    "tried": code("b", 'check("03-speed", 3)', verdict("03-speed", "tried")),
    "a guess": code("b", 'predict("03-speed", 4)'),
    "outputs cleared": code("b", 'check("03-speed", 4)  # hmm...'),
    "never run": code("b", 'check("03-speed", "..O..")', run_as(STUB)),
    "a bug mended, and never run": code("new", 'check("03-speed", 4)', run_as(BUG)),
}
AUTHORS_EDITS = {
    "a new stub": code("b", 'speed = ...\ncheck("03-speed", speed)', run_as(STUB)),
    "a new bug to hunt": code("b", BUG, run_as(BUG)),
    "a comment": code("b", f"# Mend this.\n{BUG}", run_as(BUG)),
}


@pytest.fixture
def released(shipped, tmp_path, monkeypatch):
    monkeypatch.setattr(editions, "RELEASED", tmp_path / "editions.json")
    editions.write_history(editions.RELEASED, {NAMES[1]: [editions.edition_of({"cells": CLEAN})]})
    return shipped / NAMES[1]


@pytest.mark.parametrize("cell", ANSWERS.values(), ids=ANSWERS)
def test_a_source_with_answers_is_named_and_not_published(released, tmp_path, capsys, cell):
    write(released, [CLEAN[0], cell])
    assert main(["update", str(tmp_path / "ana")]) == 0
    assert set(files(tmp_path / "ana")) == {editions.RECORD, NAMES[0], NAMES[2]}
    assert main(["fresh", "3", str(tmp_path / "ana")]) == 1
    assert main(["site", str(tmp_path / "site")]) == 1
    said = capsys.readouterr()
    cause = "03-zoo.ipynb is not published: it holds someone's answers (03-speed)"
    assert (said.out.count(cause), said.err.count(cause)) == (1, 2)
    assert "up to date" not in said.out and not (tmp_path / "site").exists()


@pytest.mark.parametrize("cell", AUTHORS_EDITS.values(), ids=AUTHORS_EDITS)
def test_an_authors_edit_is_published_as_it_stands(released, cell):
    write(released, [CLEAN[0], cell])
    assert lessons.clean_lessons()[NAMES[1]] == released.read_bytes()


@pytest.mark.parametrize(
    "name", ["homework", "03-zoo (Zoë's conflicted copy)", "03-zoo.sync-conflict-7", "03-zoo-Copy1"]
)
def test_another_notebook_in_the_source_is_named_and_left_out(shipped, tmp_path, name):
    write(shipped / f"{name}.ipynb", CLEAN)
    note, _ = workbook.prepare(tmp_path / "ana")
    assert f"{name}.ipynb is not taken for a lesson" in note
    assert set(files(tmp_path / "ana")) == {editions.RECORD, *NAMES}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le"])
def test_a_source_from_another_editor_gets_ids_and_updates(shipped, tmp_path, encoding):
    def publish(*texts):
        cells = [{"cell_type": "markdown", "metadata": {}, "source": text} for text in texts]
        lesson = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 0}
        (shipped / NAMES[1]).write_text(json.dumps(lesson), encoding=encoding)
        assert main(["update", str(path.parent)]) == 0

    path = tmp_path / "ana" / NAMES[1]
    publish("é", "twice", "twice", "old")
    mine = nbformat.read(path, 4).cells
    write(path, [mine[0], code("note"), *mine[1:]])
    publish("new", "é", "twice", "twice")
    assert sources(path) == ["new", "é", "note", "twice", "twice"]


@pytest.mark.parametrize("name", ["3", "03", "03-zoo", "03-Zoo.ipynb", "notebooks/03-zoo.ipynb"])
def test_a_fresh_copy_goes_beside_the_old_ones(clean, tmp_path, name):
    for old in "03-zoo.ipynb", "03-zoo-fresh.ipynb":
        (tmp_path / old).write_bytes(b"mine")
    assert main(["fresh", name, str(tmp_path)]) == 0
    assert {path.name: path.read_bytes() for path in tmp_path.glob("*.ipynb")} == {
        "03-zoo.ipynb": b"mine",
        "03-zoo-fresh.ipynb": b"mine",
        "03-zoo-fresh-2.ipynb": clean,
    }


def test_inside_a_workbook_the_default_folder_is_that_workbook(shipped, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["update"]) == 0
    monkeypatch.chdir(tmp_path / "life-and-go")
    assert main(["fresh", "3"]) == 0
    assert (tmp_path / "life-and-go/03-zoo-fresh.ipynb").exists()


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("updat", "Did you mean 'update'?"),
        ("zzz", "invalid choice"),
        ("progress --cvs", "--cvs"),
        ("gtp --playouts 0", "1 or more"),
        ("window --opponent expert", "greedy"),
    ],
)
def test_a_mistake_in_the_options_has_status_2(capsys, arguments, cause):
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["fresh", "99", "."], "choose from 00, 03, go-lab"),
        (["fresh", "3", "nowhere"], "there is no folder nowhere"),
        (["lab", "file"], "file is a file"),
        (["lab", "file/inside"], "file is a file"),
        (["site", "file/inside"], "file is a file"),
        (["lab", "my", "course"], 'quote it: "my course"'),
        (["lab", "--notebook-dir=x"], "gridlib lab FOLDER"),
        (["update", "package/notebooks"], "published lessons"),
        (["site", "file"], "file is a file"),
        (["progress", "nowhere"], "there is no folder nowhere"),
        (["progress", "--output", "01.ipynb"], "must end in .csv"),
        (["window", "--size", "99"], "99"),
    ],
)
def test_an_error_is_one_line(shipped, tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"gridlib {arguments[0]}: ") and cause in line
