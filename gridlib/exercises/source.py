"""Reading functions: a solution's text, whether a stub has been touched, the names it uses."""

import ast
import contextlib
import difflib
import dis
import functools
import inspect
import linecache
import re
import textwrap
import traceback
import warnings
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any

from IPython import get_ipython

from gridlib.learner.given import is_a_cell, text_of
from gridlib.learner.stopping import is_learners, is_learners_frame
from gridlib.verdicts import statements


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


def trees(function: Any) -> dict[Any, ast.FunctionDef]:
    """The function, and the helpers that it calls in the same cell, each with its `def`."""
    if not tree_of(function):
        return {}
    helpers = [f for f in _reached(function) if file_of(f) == file_of(function)]
    return {inspect.unwrap(helper): tree for helper in helpers if (tree := tree_of(helper))}


def calls(function: Any) -> set[str]:
    """The last name of each function or method that is called in a function's `trees`."""
    nodes = (node for tree in trees(function).values() for node in ast.walk(tree))
    return {ast.unparse(n.func).rpartition(".")[2] for n in nodes if isinstance(n, ast.Call)}


def earlier_helpers(function: Any) -> list[Any]:
    """The functions that one calls, however indirectly, apart from those in its own cell."""
    own = file_of(function)
    return [f for f in _reached(function)[1:] if file_of(f) != own or not is_a_cell(own)]


def is_learners_function(function: Any) -> bool:
    """Whether this is a function of the learner's or the lesson's, and not of a library."""
    return bool(file_of(function)) and is_learners(file_of(function))


def is_stub(function: Any) -> bool:
    """Whether the body is nothing but `...`, `pass`, `return ...` or a docstring."""
    if tree := tree_of(function):
        return _working_lines(tree) in ([], _working_lines(ast.parse("return ...")))
    code = getattr(function, "__code__", None)  # a lambda, or code whose text Python did not keep
    steps = [step for step in dis.get_instructions(code) if step.arg is not None] if code else []
    return len(steps) == 2 and steps[1].argval in (None, ...)  # after RESUME, just a constant


def same_code(one: Any, other: Any) -> bool:
    """Whether two functions take the same steps, whatever their comments and layout."""
    if not (tree_of(one) and tree_of(other)):
        return False
    first, second = (_working_lines(ast.parse(plain(f)).body[0]) for f in (one, other))
    return first == second


def misnamed(exercise_id: str, answer: Any) -> tuple[str, str] | None:
    """A name that the running cell defines in vain, and the like name that it gives to `check`."""
    frame = running_cell()
    cell = statements(text_of(frame.f_code.co_filename)) if frame else []
    given = next(_names_checked(cell, exercise_id), None)
    if not frame or not given:
        return None
    made = {name for statement in cell for name in names(statement, "STORE")}
    if given in made and answer is not ... and not is_stub(answer):
        return None
    # A name that another function uses is a helper's.
    used = {name for one in cell for name in names(one, "LOAD") - names(one, "STORE")}
    used -= {name for one in cell if isinstance(one, ast.Expr) for name in names(one, "LOAD")}
    used |= {name for call in cell for name in _names_checked([call], None)}
    unused = [
        name
        for name in made - used - {given}
        if callable(frame.f_globals.get(name)) == callable(answer)
        if not (callable(answer) and is_stub(frame.f_globals.get(name)))
    ]
    if not (is_stub(answer) or answer is ... or exercise_id in text_of(file_of(answer))):
        # Beside an answer that has a cell of its own, `shift2` is an experiment and no slip.
        unused = [
            name for name in unused if not re.fullmatch(rf"{given}[_\d]\w*|\w+_{given}", name)
        ]
    lowered = {name.lower(): name for name in sorted(unused)}
    near = difflib.get_close_matches(given.lower(), lowered, n=1, cutoff=0.7)
    return (lowered[near[0]], given) if near else None


def _names_checked(cell: list[ast.stmt], exercise_id: str | None) -> Iterator[str]:
    """The `name` in each call like `check(id, name)`, for one exercise or for any."""
    for node in (node for statement in cell for node in ast.walk(statement)):
        match node:
            case ast.Call(ast.Name("check" | "require"), [ast.Constant(found), ast.Name(name)]):
                if exercise_id in (found, None):
                    yield name


def unused_parameters(tree: ast.FunctionDef) -> set[int]:
    """The places of the parameters that a function never reads."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return {place for place, parameter in enumerate(tree.args.args) if parameter.arg not in used}


@functools.lru_cache(maxsize=1000)
def names_used(code: CodeType) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """The globals, attributes and modules that some code names, in inner functions too.

    An attribute that is assigned or deleted is given with an `=` after it.
    """
    steps = list(_instructions_in(code))

    def named(*opnames: str) -> frozenset[str]:
        return frozenset(step.argval for step in steps if step.opname in opnames)

    changed = {f"{name}=" for name in named("STORE_ATTR", "DELETE_ATTR")}
    attributes = named("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR", "IMPORT_FROM") | changed
    return named("LOAD_GLOBAL", "LOAD_NAME"), attributes, named("IMPORT_NAME")


def closure(function: Any) -> dict[str, Any]:
    """The variables that a function shares with the one that it was defined in."""
    found = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        with contextlib.suppress(ValueError):  # it has no value yet
            found[name] = cell.cell_contents
    return found


def outside_values(function: Any) -> dict[str, Any]:
    """What a function reads from outside itself, by name."""
    if not file_of(function):
        return {}
    function = inspect.unwrap(function)
    known = sorted(names_used(function.__code__)[0] & function.__globals__.keys())
    return {name: function.__globals__[name] for name in known} | closure(function)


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
            if is_learners_function(value) and value not in found:
                found.append(value)
    return found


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


def file_of(function: Any) -> str:
    """The file in which a function was defined, or the name that Python gave its cell, or ""."""
    function = inspect.unwrap(function) if callable(function) else None
    return function.__code__.co_filename if inspect.isfunction(function) else ""


def _working_lines(tree: Any) -> list[str]:
    """The lines of a `def` that do something."""
    return [
        ast.dump(line)
        for line in tree.body
        if not isinstance(line, ast.Pass)
        if not (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
    ]


def _instructions_in(outermost: CodeType) -> Iterator[dis.Instruction]:
    codes = [outermost]
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
        yield from dis.get_instructions(code)
