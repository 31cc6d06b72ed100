"""Slips in how a learner's file is laid out, which a notebook has no way to make."""

import ast
from collections.abc import Iterator

from gridlib.exercises import slips

Definition = ast.FunctionDef | ast.ClassDef


def of_definition(file: ast.Module, dotted_name: str) -> Iterator[str]:
    """What is surely amiss with a function or a class, such as `Game` in "Game.play"."""
    name = dotted_name.partition(".")[0]
    found = [node for node in file.body if isinstance(node, Definition) and node.name == name]
    yield from _defined_twice(found)
    for last in found[-1:]:
        parts = last.body if isinstance(last, ast.ClassDef) else [last]
        functions = [part for part in parts if isinstance(part, ast.FunctionDef)]
        yield from _defined_twice([one for one in functions if not one.decorator_list])
        for function in functions:
            yield from slips.certain(function)


def _defined_twice(definitions: list[Definition] | list[ast.FunctionDef]) -> Iterator[str]:
    lines: dict[str, int] = {}
    for one in definitions:
        if one.name in lines:
            yield (
                f"`{one.name}` is defined twice, on lines {lines[one.name]} and {one.lineno}, "
                "and only the second counts."
            )
        lines[one.name] = one.lineno


def start_of(file: ast.Module) -> ast.If | None:
    """The file's `if __name__ == "__main__":`, wherever it stands."""
    tests = (node for node in ast.walk(file) if isinstance(node, ast.If))
    return next((test for test in tests if "__name__" in ast.unparse(test.test)), None)


def of_start(file: ast.Module) -> str:
    """What is amiss with `if __name__ == "__main__":` or its place, or "" if nothing is."""
    start = start_of(file)
    if start is None:
        return ""
    match start.test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            pass
        case ast.Compare(
            ast.Name("__name__") | ast.Constant("__name__"), [ast.Eq()], [ast.Constant()]
        ):
            return (
                f"The test on line {start.lineno} is never true. It should be "
                '`__name__ == "__main__"`, with two underscores on each side of both words, and '
                "quotes round only the second."
            )
    definitions = {node.name: node for node in file.body[::-1] if isinstance(node, Definition)}
    for one in file.body:
        if isinstance(one, Definition) and start in ast.walk(one):
            return f"The `if` on line {start.lineno} is indented, so it is part of `{one.name}`."
    for needed in _reached_from(start, definitions):
        if needed.lineno > start.lineno:
            return (
                f"`{needed.name}` is defined below the `if` on line {start.lineno}, so it does not "
                "exist yet when the program starts. That `if` belongs at the end of the file."
            )
    return ""


def of_input(file: ast.Module) -> str:
    """Say so if a bare `except:` guards an `input`, since nothing could then stop the asking."""
    for block in (node for node in ast.walk(file) if isinstance(node, ast.Try)):
        names = [node for line in block.body for node in ast.walk(line)]
        asks = any(isinstance(name, ast.Name) and name.id == "input" for name in names)
        if asks and block.handlers and block.handlers[-1].type is None:
            return (
                f"The `except:` on line {block.handlers[-1].lineno} catches everything, even "
                "Ctrl+C, so a player could never give up. Which kind of error should it name?"
            )
    return ""


def of_missing_name(file: ast.Module, name: str | None) -> str:
    """Say so if a name that an import could not find is made under the file's starting `if`."""
    start = start_of(file)
    names = [node for node in ast.walk(start) if isinstance(node, ast.Name)] if start else []
    if start and any(one.id == name and isinstance(one.ctx, ast.Store) for one in names):
        return (
            f"`{name}` gets its value under the `if` on line {start.lineno}, which an import "
            "skips. Should the line that uses it be indented under that `if` too?"
        )
    return ""


def _reached_from(start: ast.AST, definitions: dict[str, Definition]) -> list[Definition]:
    """The functions and classes that some code uses, however indirectly."""
    reached: list[Definition] = []
    waiting = [start]
    while waiting:
        nodes = list(ast.walk(waiting.pop()))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        for name in sorted(({name.id for name in names} - own) & set(definitions)):
            if definitions[name] not in reached:
                reached.append(definitions[name])
                waiting.append(definitions[name])
    return reached
