"""The tests that every notebook's test module imports, and `in_kernel` for its own."""

import re

from gridlib.exercises.catalog import find
from gridlib.exercises.programs import Program
from tools.running import read, tags


def in_kernel(test):
    """Run `test(lesson)` inside the notebook's kernel, where `lesson.step` is its `step`."""

    def run(kernel):
        kernel.run(
            f"__import__('importlib').import_module({test.__module__!r}).{test.__name__}.test("
            "__import__('types').SimpleNamespace(**globals()))"
        )

    run.test = test
    return run


def texts(cell):
    outputs = cell.get("outputs", [])
    return [output.get("text") or output["data"].get("text/plain") for output in outputs]


def as_read(cell):
    """All that a cell's outputs say, folds included. Pixels differ between machines."""
    pixels = re.compile(r' (src|width|height)="[^"]*"')
    return [
        (
            output.get("text"),
            output.get("metadata", {}).get("gridlib"),
            {
                kind: None if kind.startswith("image/") else pixels.sub("", str(data))
                for kind, data in output.get("data", {}).items()
            },
        )
        for output in cell.get("outputs", [])
    ]


def statuses(outputs):
    saved = [output.get("metadata", {}).get("gridlib", {}) for output in outputs]
    return [(facts["exercise"], facts["status"]) for facts in saved if "status" in facts]


def checks(notebook):
    """Each exercise's id, cell and `check(...)` line."""
    for cell in notebook.cells:
        if "exercise" in tags(cell) and (
            line := re.search(r'^check\("(.+?)".*', cell.source, re.M)
        ):
            yield line[1], cell, line[0]


class TestRunAll:
    def test_saved_outputs_are_current(self, kernel, path):
        for fresh, saved in zip(kernel.notebook.cells, read(path).cells, strict=True):
            if "varies" not in tags(saved):  # timings, and facts about the machine
                assert as_read(fresh) == as_read(saved), "run python start.py -m tools.refresh"

    def test_nothing_warns(self, kernel):
        for cell in kernel.notebook.cells:
            for output in cell.get("outputs", []):
                assert "Warning" not in output.get("text", "")

    def test_stubs_are_not_started_and_solutions_pass_when_pasted(self, kernel):
        for name, cell, line in checks(kernel.notebook):
            assert statuses(cell.outputs) == [(name, "not started")]
            if isinstance(find(name), Program):  # its lesson's tests put the solution in a file
                continue
            pasted = f"{find(name).solution_text}\n{line}"
            outputs = kernel.run(f"exec({pasted!r}, dict(globals()))")
            assert statuses(outputs) == [(name, "passed")]
