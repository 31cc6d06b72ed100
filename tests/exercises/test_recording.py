"""A verdict records the code that it judged, and an edit to that code is noticed."""

import nbformat
import pytest

from gridlib import verdicts
from tools.running import fresh_kernel

CELLS = [
    "from gridlib.exercises import check\nSTEP = 1\nunused = 5",
    "def moved(cell, dx, dy):\n    return cell[0] + dx * STEP, cell[1] + dy",
    "%precision 3\ndef shift(cells, dx, dy):\n    return {moved(c, dx, dy) for c in cells}\n"
    'check("01-shift", shift)',
]


@pytest.fixture(scope="module")
def saved():
    with fresh_kernel(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("")])) as kernel:
        kernel.run("def moved(cell, dx, dy):\n    return 'an earlier try'")
        outputs = [kernel.run(text) for text in CELLS]
    return outputs[-1][-1]["metadata"]["gridlib"]


@pytest.mark.parametrize(
    "old, new, is_noticed",
    [
        ("unused = 5", "unused = 6", False),
        ("dy):\n    return {", 'dy):\n    "Move."\n\n    # all of them\n    return {', False),
        ("shift)", "shift)\nprint(shift(set(), 1, 1))", False),
        ("moved(c, dx, dy)", "moved(c, dy, dx)", True),
        ("cell[1] + dy", "cell[1] - dy", True),
        ("STEP = 1", "STEP = 2", True),
        ("check(", "shift = print\ncheck(", True),
        ("in cells}", "in cells", True),
    ],
)
def test_only_an_edit_to_what_was_judged_is_noticed(saved, tmp_path, old, new, is_noticed):
    cells = [text.replace(old, new) for text in CELLS]
    assert cells != CELLS
    assert saved["status"] == "passed"
    assert verdicts.is_out_of_date(saved, cells[-1], cells, tmp_path) is is_noticed


def test_a_verdict_from_an_earlier_release_stands(tmp_path):
    assert not verdicts.is_out_of_date({"status": "passed"}, "x = 1", ["x = 1"], tmp_path)


def test_a_fingerprint_is_the_same_in_every_version_of_python():
    code = "def f(a, b=0):\n    return f'{a!r:>{b}} x', [n for n in a if n is not None]"
    assert verdicts.fingerprint(verdicts.statements(code)) == "e00a42c3ce4a"
