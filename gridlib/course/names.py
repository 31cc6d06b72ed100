"""The global names that a cell defines and uses, found without running it."""

import ast
import dis
import re
import warnings
from types import CodeType
from typing import NamedTuple

from gridlib.course.notebooks import Cell, source

# What IPython adds to Python: `%timeit -n 5 ` before a statement, or a line such as `!ls`.
MAGIC = re.compile(r"^( *)(?:%%?\w+(?: +-\w+(?: +\d+)?)* *|!.*)", re.MULTILINE)


class Names(NamedTuple):
    defined: set[str]
    used: set[str]


def names_in(cell: Cell) -> Names:
    """The names in a code cell. Prose has none, and nor has code with a syntax error."""
    code = MAGIC.sub(r"\1", source(cell)) if cell.get("cell_type") == "code" else ""
    try:
        with warnings.catch_warnings(action="ignore"):
            compiled = compile(code, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Names(set(), set())
    return Names(_operands(compiled, "STORE_NAME", "STORE_GLOBAL"), _globals_used(compiled))


def _globals_used(code: CodeType) -> set[str]:
    inner = [one for one in code.co_consts if isinstance(one, CodeType)]
    return _operands(code, "LOAD_NAME", "LOAD_GLOBAL").union(*map(_globals_used, inner))


def _operands(code: CodeType, *operations: str) -> set[str]:
    """From Python 3.12, `symtable` would take a comprehension's variable for one of the cell's."""
    return {one.argval for one in dis.get_instructions(code) if one.opname in operations}
