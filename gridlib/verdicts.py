"""What a saved notebook holds of a verdict: its status, and fingerprints of the code it judged.

The checker writes these into an output's metadata, and `gridlib progress` reads them back.
"""

import ast
import hashlib
import warnings
from collections.abc import Iterable, Mapping
from functools import lru_cache
from importlib.resources.abc import Traversable
from pathlib import PureWindowsPath
from typing import Any

# Saved notebooks hold these three, so they never change.
PASSED, TRIED, NOT_STARTED = "passed", "tried", "not started"
NOT_CHECKED = "not checked since"  # never saved: the answer has been edited since its verdict
STATUSES = NOT_STARTED, NOT_CHECKED, TRIED, PASSED  # worst to best
HEADINGS = {PASSED: "✓ Passed.", TRIED: "✗ Not yet.", NOT_STARTED: "○ Not started."}

MAX_CODE_BYTES = 1_000_000


def is_out_of_date(
    result: Mapping[str, Any], cell: str, code_cells: Iterable[str], folder: Traversable
) -> bool:
    """Whether the code that a saved verdict judged has been edited since.

    `cell` is the text of the cell that shows the verdict, `code_cells` the texts of all the
    notebook's code cells, and `folder` where the notebook is. Nothing is run. A verdict that
    records no code stands, and so does one whose file was not handed in.
    """
    match result.get("judged"):
        case {"lines": int(count), "cell": own, "helpers": list(helpers), "files": dict(files)}:
            present = {fingerprint([one]) for text in code_cells for one in statements(text)}
            return (
                fingerprint(statements(cell)[:count]) != own
                or not present.issuperset(map(str, helpers))
                or any(_file_differs(folder, name, saved) for name, saved in files.items())
            )
    return False


@lru_cache(maxsize=1000)
def statements(code: str | bytes) -> list[ast.stmt]:
    """The top-level statements of a cell or a file, or none if it is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            try:
                return ast.parse(code).body
            except SyntaxError:  # IPython is slow to import, and only a cell with magics needs it
                from IPython.core.inputtransformer2 import TransformerManager

                is_a_cell = isinstance(code, str)
                text = TransformerManager().transform_cell(str(code)) if is_a_cell else ""
                return ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def fingerprint(code: Iterable[ast.stmt]) -> str:
    """A short hash that ignores comments, docstrings, layout and the version of Python."""
    words = [
        (type(node).__name__, [(name, _summary(value)) for name, value in _fields(node)])
        for statement in code
        for node in _without_docstrings(statement)
    ]
    return hashlib.sha256(ascii(words).encode()).hexdigest()[:12]


def _file_differs(folder: Traversable, name: str, saved: object) -> bool:
    path = PureWindowsPath(name)  # it knows both kinds of slash
    if path.anchor or ".." in path.parts or not folder.joinpath(name).is_file():
        return False
    with folder.joinpath(name).open("rb") as file:
        return fingerprint(statements(file.read(MAX_CODE_BYTES))) != saved


def _without_docstrings(statement: ast.stmt) -> list[ast.AST]:
    nodes: list[ast.AST] = [] if _is_docstring(statement) else [statement]
    for node in nodes:
        nodes += [inner for inner in ast.iter_child_nodes(node) if not _is_docstring(inner)]
    return nodes


def _is_docstring(node: object) -> bool:
    value = node.value if isinstance(node, ast.Expr) else None
    return isinstance(value, ast.Constant) and isinstance(value.value, str)


def _fields(node: ast.AST) -> list[tuple[str, Any]]:
    """Newer versions of Python add fields, which are empty in code that older ones can read."""
    return [(name, value) for name, value in ast.iter_fields(node) if value not in (None, [])]


def _summary(value: Any) -> Any:
    if isinstance(value, list):
        return [_summary(item) for item in value if not _is_docstring(item)]
    if isinstance(value, ast.AST):
        return "node"
    return hex(value) if type(value) is int else value  # `repr` refuses a very long number
