"""The global names that a cell defines and uses, found without running it."""

import re
import symtable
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
        table = symtable.symtable(code, "cell", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Names(set(), set())
    defined = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    return Names(defined, _globals_used(table))


def _globals_used(scope: symtable.SymbolTable) -> set[str]:
    own = {s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()}
    return own.union(*map(_globals_used, scope.get_children()))
