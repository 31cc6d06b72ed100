"""What must hold of each notebook as it is committed, without running it."""

import re
from importlib import import_module

import nbformat
import pytest

from tests.notebooks.every_notebook import checks
from tools.running import LESSONS, NOTEBOOKS, ROOT, read, tidy

CORE_PATH = ["00", "01", "02", "07", "08", "09", "17", "18"]

notebooks = pytest.mark.parametrize("file", NOTEBOOKS, ids=lambda path: path.stem)
lessons = pytest.mark.parametrize("file", LESSONS, ids=lambda path: path.stem)


def prose(file):
    return [cell.source for cell in read(file).cells if cell.cell_type == "markdown"]


def outputs(file):
    return [output for cell in read(file).cells for output in cell.get("outputs", [])]


@notebooks
def test_is_small_valid_and_tidy(file):
    notebook = read(file)
    nbformat.validate(notebook)
    assert file.stat().st_size < 600_000
    assert tidy(notebook) == notebook
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))


@notebooks
def test_has_a_test_module_that_runs_it(file):
    name = file.stem[:2] if file in LESSONS else file.stem.replace("-", "_")
    assert "TestRunAll" in (ROOT / f"tests/notebooks/test_{name}.py").read_text(encoding="utf-8")


@notebooks
def test_outputs_hold_no_error_path_or_address(file):
    for output in outputs(file):
        assert output.output_type != "error"
        text = output.get("text") or output.data.get("text/plain", "")
        assert not re.search(r"/(tmp|home|root|Users)/|site-packages| at 0x|[A-Z]:\\", text)
        assert str(ROOT) not in text


@notebooks
def test_every_picture_has_alternative_text_and_survives_untrusted(file):
    for data in (output.get("data", {}) for output in outputs(file)):
        rich = data.get("text/html", "")
        assert not re.search(r"<(script|style|svg)|<img (?!alt=\"[^\"])", rich)
        assert not {"image/svg+xml", "image/gif"} & set(data)
        if "image/png" in data:
            assert re.match(r"\w[^(]* \w+", data["text/plain"]), "use draw.show(figure, alt)"
        else:
            assert not re.match(r"\w*(Box|Board|Lab|Viewer)\(", data.get("text/plain", ""))


@notebooks
def test_links_lead_somewhere(file):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", "\n".join(prose(file))):
        # Only the notebooks are copied to a learner's folder.
        assert file.parent / target in NOTEBOOKS


@lessons
def test_opens_with_its_title_and_ends_with_its_neighbors(file):
    first, *_, last = prose(file)
    assert first.startswith(f"# {file.name[:2]} · ")
    assert "minutes" in first
    place = LESSONS.index(file)
    for neighbor in LESSONS[max(place - 1, 0) : place + 2]:
        assert neighbor == file or f"({neighbor.name})" in last


@lessons
def test_holds_its_exercises_and_predictions_in_order(file):
    notebook, content = (
        read(file),
        import_module(f"gridlib.exercises.lessons.lesson{file.name[:2]}"),
    )
    names = [exercise.id for exercise in content.EXERCISES]
    assert [name for name, _, _ in checks(notebook)] == names
    for _, cell, _ in checks(notebook):
        assert "): ..." not in cell.source, "give a stub's body a line of its own"
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    asked = re.findall(r'^predict\("(.+?)", \.\.\.\)$', code, re.M)
    assert asked == [prediction.id for prediction in content.PREDICTIONS]
    assert "# hint(" not in code, "a check folds its own hints"


@lessons
def test_the_learner_works_all_the_way_through(file):
    limit, words = 400 if file.name[:2] in CORE_PATH else 600, 0
    for cell in read(file).cells:
        if cell.cell_type == "markdown":
            words += len(cell.source.split())
            assert words <= limit, f"{words} words without a task, up to: {cell.source[-80:]}"
        elif re.search(r"^(check|predict)\(", cell.source, re.M):
            words = 0


@notebooks
def test_no_two_boards_are_kept_under_one_name(file):
    def names(path):
        code = (cell.source for cell in read(path).cells if cell.cell_type == "code")
        return re.findall(r'keep="(.+?)"', "\n".join(code))

    everywhere = [name for path in NOTEBOOKS for name in names(path)]
    assert [name for name in names(file) if everywhere.count(name) > 1] == []
