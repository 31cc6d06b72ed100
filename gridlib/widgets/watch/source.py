"""What the source and the bytecode say about a function that is being traced."""

import ast
import dis
import linecache
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType
from typing import Any

from IPython import get_ipython

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
MAY_CHANGE_THINGS = ast.Call | ast.NamedExpr | ast.Starred | ast.Await | Comprehension
ADDS = ("LIST_APPEND", "SET_ADD", "MAP_ADD")


class Source:
    """One function's lines, its statements, and the turning points of its comprehensions."""

    def __init__(self, code: CodeType) -> None:
        lines = file_lines(code)
        self.name, self.file_text = code.co_name, "".join(lines)
        first = code.co_firstlineno
        last = max([first, *(end for _, end, _, _ in code.co_positions() if end)])
        text = textwrap.dedent("".join(lines[first - 1 : last]))
        self.lines = dict(enumerate(text.split("\n")[: last - first + 1], first)) if text else {}
        self.statements, comprehensions = _parse(self.file_text)
        self.turns = _turning_points(code, comprehensions)
        self.comprehension_lines = {node.lineno for node in comprehensions.values()}

    def span(self, line: int) -> range:
        """The lines of the statement on this line. Of a loop or an `if`, only the heading."""
        statement = self.statements.get(line)
        return _heading(statement) if statement else range(line, line + 1)


def file_lines(code: CodeType) -> list[str]:
    """The lines of the file or cell that some code came from, or none if they are lost."""
    if lines := linecache.getlines(code.co_filename):
        return lines
    # Under a magic such as %%time, code has no file. Look for it in the cells that have run.
    shell = get_ipython()
    for cell in reversed(shell.history_manager.input_hist_raw if shell else []):
        if "%" in cell and code.co_name.strip("<>") in cell:
            for text in _magic_bodies(cell):
                with suppress(SyntaxError, ValueError):
                    if _defines(compile(shell.transform_cell(text), "", "exec"), code):
                        return text.splitlines(keepends=True)
    return []


def _magic_bodies(cell: str) -> Iterator[str]:
    """The code that follows each magic in a cell: the rest of the cell, or of the line."""
    for magic in re.finditer(r"^ *%(?:%.*\n\s*([\s\S]*)|\w+ +(.*))", cell, re.MULTILINE):
        yield magic[1] or magic[2] or ""


def _defines(outer: CodeType, code: CodeType) -> bool:
    inner = (constant for constant in outer.co_consts if isinstance(constant, CodeType))
    return any(each == code or _defines(each, code) for each in inner)


def _heading(statement: Any) -> range:
    if isinstance(statement, ast.If | ast.While):
        last = statement.test.end_lineno
    elif isinstance(statement, ast.For):
        last = statement.iter.end_lineno
    else:
        last = statement.lineno if hasattr(statement, "body") else statement.end_lineno
    return range(statement.lineno, (last or statement.lineno) + 1)


@lru_cache(maxsize=32)
def _parse(text: str) -> tuple[dict[int, ast.stmt], dict[Any, Comprehension]]:
    """The statement on each line, and the comprehension of each `for`, by its target's place."""
    try:
        nodes = list(ast.walk(ast.parse(text)))
    except SyntaxError:  # the file has been edited since it ran
        nodes = []
    statements = [node for node in nodes if isinstance(node, ast.stmt)]
    return {line: node for node in reversed(statements) for line in _heading(node)}, {
        (loop.target.lineno, loop.target.col_offset): node
        for node in nodes
        if isinstance(node, Comprehension)
        for loop in node.generators
    }


def _turning_points(code: CodeType, comprehensions: dict[Any, Any]) -> dict[int, tuple[str, Any]]:
    """The offsets at which a comprehension does "start", "fetch", "consider" and "keep".

    Line events cannot tell these apart, and differ between versions of Python, which from 3.12
    gives only generator expressions a frame of their own. These instructions are in all versions.
    """
    instructions, start = [], None
    for instruction in dis.get_instructions(code):  # a long jump begins at its EXTENDED_ARG
        start = instruction.offset if start is None else start
        if instruction.opname != "EXTENDED_ARG":
            instructions.append((start, instruction))
            start = None
    # Python 3.11 has no line event for a jump to itself, which is all of `while True: pass`.
    turns: dict[int, tuple[str, Any]] = {
        offset: ("repeat", None)
        for offset, this in instructions
        if this.opname == "JUMP_BACKWARD" and this.argval == offset
    }
    for (before, _), (offset, this), (after, following) in zip(
        instructions, instructions[1:], instructions[2:]
    ):
        place = following.positions and (following.positions.lineno, following.positions.col_offset)
        if this.opname == "FOR_ITER" and (node := comprehensions.get(place)):
            targets = [(loop.target.lineno, loop.target.col_offset) for loop in node.generators]
            if place == targets[0]:
                turns[before] = "start", node
            if place == targets[-1]:
                turns[offset], turns[after] = ("fetch", node), ("consider", node)
        elif (
            this.opname in ADDS
            and following.opname == "JUMP_BACKWARD"
            and following.argval in turns
        ):
            turns[offset] = "keep", turns[following.argval][1]
    return turns


@lru_cache(maxsize=256)
def item_code(node: Comprehension) -> CodeType | None:
    """Code for the item that a comprehension keeps, if working it out again can do no harm."""
    item = (
        ast.Tuple([node.key, node.value], ast.Load())
        if isinstance(node, ast.DictComp)
        else node.elt
    )
    if any(isinstance(part, MAY_CHANGE_THINGS) for part in ast.walk(item)):
        return None
    return compile(ast.unparse(item), "<frozen element>", "eval")


def loop_variables(node: Comprehension | ast.For) -> list[str]:
    """The names that the (last) `for` sets."""
    target = node.target if isinstance(node, ast.For) else node.generators[-1].target
    return [part.id for part in ast.walk(target) if isinstance(part, ast.Name)]
