"""Copying lessons never costs a learner their work."""

import nbformat
import pytest

from gridlib.cli import main
from gridlib.course import lessons, workbook
from tests.course.editing import code, verdict, write

NAMES = ["00-start-here.ipynb", "03-zoo.ipynb", "go-lab.ipynb"]
PICTURE = nbformat.v4.new_output("stream", text="a picture")
CLEAN = [code("a", "draw()", PICTURE), code("b", 'check("03-speed", ...)')]
MINE = [CLEAN[0], code("b", 'check("03-speed", 4)', verdict("03-speed", "passed")), code("note")]


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """Three lessons, as a wheel holds them."""
    folder = tmp_path / "package" / "notebooks"
    for name in NAMES:
        write(folder / name, CLEAN)
    monkeypatch.delenv("GRIDLIB_LESSONS", raising=False)
    monkeypatch.setattr(workbook, "WORKBOOK", folder.with_name("workbook"))
    for module in lessons, workbook:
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
