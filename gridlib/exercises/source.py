"""Reading functions: a solution's text, whether a stub has been touched, the names it uses."""

import ast
import contextlib
import difflib
import dis
import functools
import inspect
import linecache
import textwrap
import traceback
import warnings
from collections.abc import Callable, Iterator
from itertools import takewhile
from types import CodeType, FrameType
from typing import Any

from IPython import get_ipython

from gridlib.learner.stopping import is_learners, is_learners_frame


def plain(function: Callable[..., Any]) -> str:
    """The function's source without type annotations, which the lessons do not use."""
    text = textwrap.dedent(inspect.getsource(function)).encode()  # ast counts columns in bytes
    lines = text.splitlines(keepends=True)

    def start(node: Any) -> int:
        return sum(map(len, lines[: node.lineno - 1])) + node.col_offset

    def end(node: Any) -> int:
        return sum(map(len, lines[: node.end_lineno - 1])) + node.end_col_offset

    edits = []
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.AnnAssign):
            edits.append((end(node.target), end(node.annotation), b""))
        elif isinstance(node, ast.FunctionDef) and node.returns:
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            header = f"def {node.name}({ast.unparse(node.args)})"
            edits.append((start(node), end(node.returns), header.encode()))
    for first, last, new in sorted(edits, reverse=True):
        text = text[:first] + new + text[last:]
    return text.decode().rstrip()


def body(function: Callable[[], Any]) -> str:
    """The lines of a function that ends in `return name`, without that line or the `def`."""
    return textwrap.dedent("\n".join(plain(function).splitlines()[1:-1]))


def tree_of(function: Any) -> ast.FunctionDef | None:
    """The function's `def`, with the line numbers of its cell, if its source can be found."""
    try:
        lines, first = inspect.getsourcelines(function)
        tree = ast.parse(textwrap.dedent("".join(lines))).body[0]
    except (OSError, TypeError, SyntaxError):
        return None
    if not isinstance(tree, ast.FunctionDef) or tree.name != function.__name__:
        return None  # a lambda, or a class
    return ast.increment_lineno(tree, first - 1)


def trees(function: Any) -> list[ast.FunctionDef]:
    """The function's `def`, and those of the helpers that it calls in the same cell."""
    if not tree_of(function):
        return []
    helpers = [f for f in _reached(function) if _cell(f) == _cell(function)]
    return [tree for tree in map(tree_of, helpers) if tree]


def earlier_helpers(function: Any) -> list[Any]:
    """The functions from the notebook's other cells that a function calls, however indirectly."""
    return [helper for helper in _reached(function) if _cell(helper) != _cell(function)]


def is_in_notebook(function: Any) -> bool:
    """Whether this is a function of the learner's or the lesson's, and not of a library."""
    return bool(_cell(function)) and is_learners(_cell(function))


def is_stub(function: Any) -> bool:
    """Whether the body is nothing but `...`, `pass`, `return ...` or a docstring."""
    if tree := tree_of(function):
        return _statements(tree) in ([], _statements(ast.parse("return ...")))
    return any(same_code(function, stub) for stub in (lambda: None, lambda: ...))


def same_code(one: Any, other: Any) -> bool:
    """Whether two functions take the same steps, whatever their comments and layout."""
    if not (inspect.isfunction(one) and inspect.isfunction(other)):
        return False
    if tree_of(one) and tree_of(other):
        first, second = (_statements(ast.parse(plain(f)).body[0]) for f in (one, other))
        return first == second
    return _steps(one.__code__) == _steps(other.__code__)


def misnamed(function: Any, untouched: bool) -> str | None:
    """A like name in this cell, where the function itself is a stub or is left from before."""
    if not inspect.isfunction(function) or not (untouched or _cell(function) != _this_cell()):
        return None
    written = [
        name
        for name, other in function.__globals__.items()
        if other is not function and _cell(other) == _this_cell() and not is_stub(other)
        if not any(other is helper for helper in _reached(function))
    ]
    return next(iter(difflib.get_close_matches(function.__name__, written, cutoff=0.7)), None)


def unused_parameters(tree: ast.FunctionDef) -> set[int]:
    """The places of the parameters that a function never reads."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return {place for place, parameter in enumerate(tree.args.args) if parameter.arg not in used}


def borrowed_names(function: Any, exercise_id: str) -> Iterator[str]:
    """What a function, and then its helpers, take from the lesson or from a library.

    An alias hides nothing: `nx.connected_components` gives `nx`, `networkx` and the attribute.
    """
    for helper in _reached(function):
        for step in _instructions(helper):
            if step.opname in ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_NAME", "IMPORT_FROM"):
                yield from step.argval.split(".")[:2]
        for name, value in [("", helper), *outside_values(helper).items()]:
            value = value.func if isinstance(value, functools.partial) else value
            if (callable(value) or inspect.ismodule(value)) and not _is_own(value, exercise_id):
                yield name if inspect.ismodule(value) else getattr(value, "__name__", "")
                yield from getattr(inspect.getmodule(value), "__name__", "").split(".")[:2]


def outside_values(function: Any) -> dict[str, Any]:
    """What a function reads from outside itself, by name."""
    function = inspect.unwrap(function)
    if not inspect.isfunction(function):
        return {}
    names = {step.argval for step in _instructions(function) if step.opname == "LOAD_GLOBAL"}
    found = {name: function.__globals__[name] for name in names & function.__globals__.keys()}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        with contextlib.suppress(ValueError):  # it has no value yet
            found[name] = cell.cell_contents
    return found


def outside_variables(function: Any) -> list[str]:
    """The notebook's variables that a function reads, apart from CONSTANTS and functions."""
    return sorted(
        name
        for name, value in outside_values(function).items()
        if not (name.isupper() or callable(value) or inspect.ismodule(value))
    )


def _reached(function: Any) -> list[Any]:
    """The function, and the notebook's functions that it calls, however indirectly."""
    found = [function]
    for caller in found:
        for value in outside_values(caller).values():
            if is_in_notebook(value) and value not in found:
                found.append(value)
    return found


def _is_own(function: Any, exercise_id: str) -> bool:
    """Whether the learner wrote it: in this cell, or afresh on reaching the exercise."""
    if not is_in_notebook(function):
        return False
    history = inspect.unwrap(function).__globals__.get("In", [])  # every cell that has been run
    before = list(takewhile(lambda text: exercise_id not in text, history))
    header, text = f"def {function.__name__}(", "".join(linecache.getlines(_cell(function)))
    # The cell just before the first check may be the learner's, if the lesson has defined it too.
    lessons = [cell.strip() for cell in before[:-1] if header in cell]
    return _cell(function) == _this_cell() or bool(lessons and text.strip() not in lessons)


def running_cell() -> FrameType | None:
    """The frame of the cell, or the script, that is being run."""
    frames = [frame for frame, _ in traceback.walk_stack(inspect.currentframe())]
    cells = (f for f in frames if f.f_code.co_name == "<module>" and is_learners_frame(f))
    return next((f for f in cells if linecache.getlines(f.f_code.co_filename)), None)


def cells_run() -> list[str]:
    """The text of every cell that has been run, the running one last."""
    history = getattr(get_ipython(), "history_manager", None)
    return list(history.input_hist_parsed) if history else []


@functools.lru_cache(maxsize=5000)
def names(statement: ast.stmt, action: str) -> set[str]:
    """The notebook's names that a top-level statement does "LOAD" or "STORE"."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.Module([statement], [])
            code = compile(module, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError:  # such as a `return` outside a function
        return set()
    steps = _instructions_in(code) if action == "LOAD" else dis.get_instructions(code)
    return {step.argval for step in steps if step.opname in (f"{action}_NAME", f"{action}_GLOBAL")}


def _cell(function: Any) -> str:
    """The file name that Python gave to the cell in which a function was defined, or ""."""
    function = inspect.unwrap(function) if callable(function) else None
    return function.__code__.co_filename if inspect.isfunction(function) else ""


def _this_cell() -> str | None:
    """The file name of the cell that called `check`."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(inspect.currentframe()))
    return next(filter(is_learners, files), None)


def _statements(tree: Any) -> list[str]:
    """The lines of a `def` that do something."""
    return [
        ast.dump(line)
        for line in tree.body
        if not isinstance(line, ast.Pass)
        if not (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
    ]


def _instructions(function: Any) -> Iterator[dis.Instruction]:
    """Those of a function, and of the comprehensions and functions inside it."""
    return _instructions_in(inspect.unwrap(function).__code__) if _cell(function) else iter(())


def _instructions_in(outermost: CodeType) -> Iterator[dis.Instruction]:
    codes = [outermost]
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
        yield from dis.get_instructions(code)


def _steps(code: CodeType) -> list[Any]:
    """The constants, names and operators in order.

    Opcodes will not do: `life.step(cells)` compiles one way where `life` was imported in the same
    file, and another way in a later cell.
    """
    steps: list[Any] = []
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            steps.append(_steps(step.argval))
        elif step.opcode in dis.hasjrel or "UNARY" in step.opname:
            steps.append(step.opname)
        elif step.opname not in ("NOP", "PUSH_NULL", "EXTENDED_ARG") and step.arg is not None:
            steps.append(repr(step.argval))
    return steps
