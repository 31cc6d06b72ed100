"""Small edits to a function's syntax tree, each of which would undo a common slip.

The checker tries them on a wrong answer. If one makes it pass, the slip is the cause.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, pairwise, permutations
from typing import Any

from gridlib.exercises import expressions
from gridlib.exercises.expressions import code, replaced

LOOPS = (ast.For, ast.While)
BLOCKS = (*LOOPS, ast.If)
EXITS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
QUOTABLE = (ast.Call, ast.Compare, ast.BinOp, ast.Tuple, ast.Subscript, ast.Attribute)
QUOTABLE_LINES = (ast.Assign, ast.AugAssign, ast.Return)
CHANGING_METHODS = ("add", "append", "extend", "update", "sort", "reverse", "remove", "discard")


@dataclass(frozen=True)
class Edit:
    """Replace the node `old` with the code `new`."""

    old: Any
    new: str
    # What is amiss, without the cure. `{it}` stands for the old code, and `{line}` for its line.
    slip: str
    advice: str = ""  # what to do, where to quote the old and the new would take several lines
    is_certain: bool = False  # the slip is there to see, whether or not the edit is enough
    is_telling: bool = False  # the slip says more than Python's own error would
    needs_trouble: bool = False  # it is to be tried only on code that gave no result
    also: "Edit | None" = None  # the same change, made in a second place

    def applied(self, tree: ast.AST) -> ast.AST:
        """A copy of the tree, with this edit made. Raises SyntaxError if it makes no sense."""
        new: Any = ast.parse(self.new).body
        tree = replaced(tree, self.old, new[0].value if isinstance(self.old, ast.expr) else new)
        return self.also.applied(tree) if self.also else tree

    @property
    def cause(self) -> str:
        """The slip, and where it is. A single word is quoted with the code around it."""
        quoted = _first_line(getattr(self.old, "around", self.old))
        slip = self.slip.replace("In {it} on", "On") if quoted == code(self.old) else self.slip
        sentence = slip.replace("{it}", f"`{quoted}`").replace("{line}", str(self.old.lineno))
        return f"{sentence} The same slip is made twice." if self.also else sentence

    @property
    def cure(self) -> str:
        """What to do, to follow "if you"."""
        words = self.advice
        if not words:
            old = getattr(self.old, "around", self.old)
            new = replace(self, also=None).applied(ast.Module([old], []))
            words = f"change `{code(old)}` to `{code(new)}` on line {old.lineno}"
        return f"{words}, and {self.also.cure}" if self.also else words


def edits(function: ast.FunctionDef, wanted: list[str]) -> Iterator[Edit]:
    """Every edit to try, the most telling first. `wanted` are the parameters in the task."""
    nodes = _nodes(function)
    parameters = [parameter.arg for parameter in function.args.args]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    variables = sorted({name.id for name in names if isinstance(name.ctx, ast.Store)})
    values = _values(nodes)
    for node in [function, *nodes]:
        yield from (replace(edit, is_telling=True) for edit in _slips(node))
    if parameters != wanted and sorted(parameters) == sorted(wanted):
        yield _in_order(function, ", ".join(wanted))
    for unused in (name for name in parameters if name not in {name.id for name in names}):
        slip = f"Your function never uses its parameter `{unused}`, which line {{line}} needs."
        yield from (Edit(node, unused, slip) for node in values)
    if "color" in parameters:
        for node in (node for node in values if code(node) in ("go.BLACK", "go.WHITE")):
            slip = "{it} on line {line} is the same player, whatever `color` is."
            yield from (Edit(node, player, slip) for player in ("color", "go.opponent(color)"))
    # Taking a part out comes first, or it would be "mended" by making it never count.
    for node in nodes:
        yield from _needless_line(node)
        yield from _needless_test(node)
    for node in [function, *nodes]:
        yield from _misplaced(node)
        yield from _wrong_statement(node)
    for name in [*variables, "False", "True", "0"]:
        slip = "The function can reach its end without meeting a `return`, and then gives `None`."
        ended = f"{code(function)}\n    return {name}"
        yield Edit(function, ended, slip, f"end it with `return {name}`")
    small = [Edit(node, *change) for node in nodes for change in expressions.shorter(node)]
    small += [Edit(node, *change) for node in nodes for change in expressions.altered(node)]
    small = [edit for edit in small if edit.new != code(edit.old) and not _adds_zero(edit)]
    yield from small
    yield from _other_names(nodes, parameters, variables)
    for node in nodes:
        yield from _other_unpacking(node)
        yield from _keys_for_values(node)
    # Code for x is often copied for y, slip and all.
    alike = [(edit, _kind_of_change(edit)) for edit in small]
    for (one, shape), (other, other_shape) in combinations(alike, 2):
        if shape == other_shape and one.old is not other.old:
            yield replace(one, also=other)
    wrappable = [node for node in values if not isinstance(node, ast.Constant)]
    wrappable += [node for node in nodes if isinstance(node, ast.Call | ast.BinOp)]
    # Wrapped up, a test could pass only by never being false, as `while [cells]:` does.
    tests = [getattr(node, "test", None) for node in nodes]
    indexes = [node.slice for node in nodes if isinstance(node, ast.Subscript)]
    wrappable = [one for one in wrappable if not (one in tests and one in names)]
    for form, slip in [*expressions.WRAPPINGS, *expressions.CONVERSIONS]:
        for node in wrappable:
            if form.startswith("abs") and node in indexes:  # a negative index has another cause
                continue
            yield Edit(
                node,
                form.format(f"({code(node)})"),
                slip.replace("{0}", f"`{code(node)}`"),
                is_telling=True,
                needs_trouble=(form, slip) in expressions.CONVERSIONS,
            )
    yield from (Edit(node, *change) for node in nodes for change in expressions.other_ranges(node))


def certain_slips(function: ast.FunctionDef) -> list[str]:
    """The slips that are there to see, whether or not one edit is enough to mend them."""
    nodes = [function, *_nodes(function)]
    return [edit.cause for node in nodes for edit in _slips(node) if edit.is_certain]


def _nodes(function: ast.FunctionDef) -> list[Any]:
    """Every node of the body. Each name and constant learns the code around it."""
    nodes = [node for statement in function.body for node in ast.walk(statement)]
    for node in nodes:
        for inner in ast.iter_child_nodes(node):
            if isinstance(inner, ast.Name | ast.Constant) and isinstance(
                node, (*QUOTABLE, *QUOTABLE_LINES)
            ):
                inner.around = node  # type: ignore[union-attr]
    return nodes


def _values(nodes: list[Any]) -> list[Any]:
    """The names, attributes, items and constants that are read, but not called."""
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    values = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Load)]
    values += [node for node in nodes if isinstance(node, ast.Constant)]
    return [node for node in values if node not in called]


def _slips(node: Any) -> Iterator[Edit]:
    """Code that hardly ever means what its writer meant."""
    match node:
        case ast.FunctionDef():
            yield from _lost_arguments(node)
        case ast.BoolOp(_, [ast.Compare(left, [op], _), other, *_]):
            bare = other.values[0] if isinstance(other, ast.BoolOp) else other
            if re.fullmatch(r"\d+|'.*'|(\w+\.)?[A-Z_]+", code(bare)):
                slip = f"In `{code(node)}`, the `{code(bare)}` is not compared with anything."
                yield Edit(bare, code(ast.Compare(left, [op], [bare])), slip, is_certain=True)
        case ast.Compare(left, [ast.Eq()], [ast.BoolOp(ast.Or(), choices)]):
            slip = "{it} compares with only one of the values in the brackets."
            yield Edit(node, f"{code(left)} in {code(ast.Tuple(choices))}", slip, is_certain=True)
        case ast.BoolOp(_, [ast.Name() as bare, ast.Compare(_, [op], [right]), *_]):
            slip = f"In `{code(node)}`, the first `{bare.id}` is not compared with anything."
            yield Edit(bare, code(ast.Compare(bare, [op], [right])), slip)
        case ast.Return(ast.Call(ast.Attribute(items, "sort") as method, [], options)):
            slip = f"`{code(method)}` changes a list, and gives back `None`."
            call = ast.Call(ast.Name("sorted"), [items], options)
            yield Edit(node.value, code(call), slip, is_certain=True)
        case ast.Return(ast.Call(ast.Attribute(items, name) as method)) if name in CHANGING_METHODS:
            slip = f"`{name}` on line {{line}} changes a collection, and gives back `None`."
            in_two = (
                f"result = {code(items)}\n{code(replaced(node.value, items, ast.Name('result')))}"
            )
            advice = f"call `{name}` on a line of its own, and return the collection afterwards"
            yield Edit(node, f"{in_two}\nreturn result", slip, advice, is_certain=True)
        case ast.Assign(_, ast.Call(ast.Attribute(_, name) as method)) if name in CHANGING_METHODS:
            slip = f"`{code(method)}` changes a collection and gives back `None`, which line "
            yield Edit(node, code(node.value), slip + "{line} then keeps.", is_certain=True)
        case ast.Attribute(array, "size"):
            slip = "{it} on line {line} counts every entry of the array, and not just its rows."
            yield Edit(node, f"len({code(array)})", slip)
        case ast.Constant("0" | "o"):
            yield Edit(node, "'O'", f"{{it}} on line {{line}} has {node.value!r}, not a capital O.")
        case ast.Constant(str(text)) if re.search(r"\{[a-z_].*\}", text):
            slip = "The text on line {line} is no f-string, so its curly brackets do nothing."
            yield Edit(node, f"f{text!r}", slip)
        case ast.Compare(_, _, [ast.Dict([]) | ast.List([]) as empty]):
            kind = type(empty).__name__.lower()
            slip = f"On line {{line}}, `{code(empty)}` is an empty {kind}, and not an empty set."
            yield Edit(empty, "set()", slip)
        case ast.Assign([target], ast.UnaryOp(ast.UAdd(), value)):
            slip = "On line {line}, `=+` replaces the variable's value, and adds nothing to it."
            yield Edit(node, f"{code(target)} += {code(value)}", slip, is_certain=True)
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            slip = "{it} on line {line} only compares the two, and assigns nothing."
            yield Edit(node, f"{code(left)} = {code(right)}", slip, is_certain=True)
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            slip = "`print` on line {line} shows a value, but does not hand it back."
            for word in ("return", "yield"):
                yield Edit(node, f"{word} {code(value)}", slip)
        case ast.Expr(ast.Call(made)) if code(made).endswith(("Error", "IllegalMove")):
            slip = "Line {line} makes an error, but does not raise it, so the function goes on."
            yield Edit(node, f"raise {code(node)}", slip, is_certain=True)
        case ast.Expr(ast.Attribute()):
            slip = "{it} on line {line} is only named. Without brackets, nothing is called."
            yield Edit(node, f"{code(node)}()", slip, is_certain=True)
        case ast.Expr(ast.Call() | ast.BinOp() | ast.Name() | ast.SetComp() | ast.ListComp()):
            slip = "Line {line} works out a value, and then throws it away."
            names = [name.id for name in ast.walk(node) if isinstance(name, ast.Name)]
            for start in ["return", *(f"{name} =" for name in dict.fromkeys(names))]:
                yield Edit(node, f"{start} {code(node)}", slip)
        case ast.Call(ast.Name("set" | "list" | "deque" as kind), [ast.Name(item)]):
            slip = "{it} on line {line} takes its argument apart, and keeps the parts."
            whole = {"set": f"{{{item}}}", "list": f"[{item}]", "deque": f"deque([{item}])"}
            yield Edit(node, whole[kind], slip)
        case ast.Call(ast.Name("Counter"), [ast.SetComp(item, loops) as items]):
            slip = "The curly brackets on line {line} make a set, which drops every repeat before "
            slip += "the Counter sees it."
            yield Edit(items, code(ast.ListComp(item, loops)), slip, is_certain=True)
        case ast.For(ast.Tuple(), ast.Tuple([ast.Name(), ast.Name()]) as both):
            slip = (
                "The loop on line {line} takes the whole of each of {it} in turn. It does not go "
            )
            yield Edit(both, f"zip{code(both)}", slip + "through them side by side.")
        case ast.For(body=[*_, ast.Return() as last]) if not _holds(node, ast.Continue):
            slip = f"`{code(last)}` is inside the loop, so the loop ends on its first turn."
            yield replace(_moved_out(node, last, slip), is_certain=True)
        case ast.For(body=[*_, ast.If(body=[*_, ast.Return()], orelse=[ast.Return() as last])]) if (
            not _holds(node, ast.Continue)
        ):
            slip = (
                f"Both the `if` and its `else` return, so the loop on line {node.lineno} ends on "
                "its first turn, and never looks at the rest."
            )
            yield replace(_moved_out(node, last, slip), is_certain=True)


def _keys_for_values(node: Any) -> Iterator[Edit]:
    """A loop over a dict, whose variable is taken for what is stored under it."""
    for loop in [node] if isinstance(node, ast.For) else getattr(node, "generators", []):
        key, whole = code(loop.target), code(loop.iter)
        slip = f"On line {{line}}, `{key}` is only a key of `{whole}`, and not what is kept there."
        for use in _values(list(ast.walk(node))):
            if isinstance(use, ast.Name) and use.id == key:
                yield Edit(use, f"{whole}[{key}]", slip, is_telling=True)


def _lost_arguments(function: ast.FunctionDef) -> Iterator[Edit]:
    """A parameter that is set to some fixed value before it has been read."""
    parameters = {parameter.arg for parameter in function.args.args}
    for line in function.body:
        used = [node.id for node in ast.walk(line) if isinstance(node, ast.Name)]
        match line:
            case ast.Assign([ast.Name(name)]) if [*filter(parameters.__contains__, used)] == [name]:
                slip = f"Line {{line}} replaces `{name}`, so what the function was given is lost."
                yield Edit(line, "pass", slip, f"take out line {line.lineno}", is_certain=True)
            case _ if parameters & set(used):
                return


def _moved_out(block: Any, line: ast.stmt, slip: str, side: str = "after") -> Edit:
    """If this leaves an `if` or a loop empty, the edit does not compile, and is never offered."""
    parts = [code(replaced(block, line, [])), code(line)]
    advice = f"move `{_first_line(line)}` to {side} the block that begins on line {block.lineno}"
    if any(getattr(node, "orelse", None) == [line] for node in ast.walk(block)):
        advice += ", and take out the `else:`"
    return Edit(block, "\n".join(parts if side == "after" else parts[::-1]), slip, advice)


def _misplaced(node: Any) -> Iterator[Edit]:
    """Lines that are indented wrongly, or out of order."""
    if isinstance(node, BLOCKS):
        when = "only when that test allows" if isinstance(node, ast.If) else "on every turn"
        for inner in [inner for inner in ast.walk(node) if isinstance(inner, ast.stmt)][1:]:
            part = "the `else` of " if inner in node.orelse else ""
            where = f"{_placed(inner)} is inside {part}`{_first_line(node)}`"
            slip = (
                f"{where}, so it runs {when}." if inner in node.body else f"{where}. Should it be?"
            )
            if isinstance(inner, ast.Return) or inner.end_lineno == node.end_lineno:
                yield _moved_out(node, inner, slip)
            if isinstance(inner, ast.Assign):
                yield _moved_out(node, inner, slip, "before")
    for first, second in pairwise(
        node.body if isinstance(node, (*BLOCKS, ast.FunctionDef)) else []
    ):
        swapped = replaced(replaced(node, second, []), first, [second, first])
        slip = f"The steps on lines {first.lineno} and {second.lineno} are in the wrong order."
        advice = f"put `{_first_line(second)}` before `{_first_line(first)}`"
        if not isinstance(second, EXITS):  # or the other line would never run
            yield Edit(node, code(swapped), slip, advice)
        for line, block in [(second, first), (first, second)]:
            if isinstance(block, BLOCKS):
                end = block.body[-1 if line is second else 0]
                if isinstance(end if line is second else line, EXITS):  # nothing runs after it
                    continue
                both = [end, line] if line is second else [line, end]
                moved = replaced(replaced(node, line, []), end, both)
                when = "whatever that test says" if isinstance(block, ast.If) else "only once"
                slip = f"{_placed(line)} is outside `{_first_line(block)}`, so it runs {when}."
                advice = f"move `{_first_line(line)}` into the block of line {block.lineno}"
                yield Edit(node, code(moved), slip, advice)


def _wrong_statement(node: Any) -> Iterator[Edit]:
    """One kind of statement where another was meant."""
    match node:
        case ast.Assign([target], value):
            slip = "{it} on line {line} throws away what had been gathered so far."
            for sign in ("+=", "|="):
                yield Edit(node, f"{code(target)} {sign} {code(value)}", slip)
        case ast.AugAssign(target, op, value):
            for sign in ("+=", "-=", "="):
                slip = "{it} on line {line} does not change the variable in the way that you need."
                yield Edit(node, f"{code(target)} {sign} {code(value)}", slip)
            slip = (
                "{it} on line {line} changes a collection in place, while it is in use elsewhere."
            )
            yield Edit(node, f"{code(target)} = {code(ast.BinOp(target, op, value))}", slip)
        case ast.Return(ast.expr() as value):
            slip = "`return` on line {line} ends the function, so it gives only one value."
            yield Edit(node, f"yield {code(value)}", slip)
            if isinstance(value, ast.BoolOp | ast.BinOp):
                parts = [part for part in ast.iter_child_nodes(value) if isinstance(part, ast.expr)]
                slip = "{it} on line {line} makes one value out of two, where both are needed."
                yield Edit(value, code(ast.Tuple(parts)), slip)
        case ast.Expr(ast.Yield(ast.expr() as value)):
            slip = "`yield` on line {line} makes this a generator, but one value is asked for."
            yield Edit(node, f"return {code(value)}", slip)
        case ast.Break():
            yield Edit(node, "continue", "`break` on line {line} ends the loop before it is done.")
        case ast.If(test, body, [ast.If() as second]):
            apart = f"{code(ast.If(test, body, []))}\n{code(second)}"
            slip = f"The `elif` on line {second.lineno} is skipped when the test above it is true."
            yield Edit(node, apart, slip, f"make the `elif` on line {second.lineno} an `if`")
        case ast.If(_, _, []):
            slip = "The block under {it} on line {line} runs at most once, and once is not enough."
            looping = "while" + code(node).removeprefix("if")
            yield Edit(node, looping, slip, f"make the `if` on line {node.lineno} a `while`")
    if isinstance(node, ast.If | ast.IfExp) and not isinstance(
        node.test, ast.Compare | ast.UnaryOp
    ):
        yield Edit(node.test, f"not ({code(node.test)})", expressions.BACKWARDS)


def _needless_line(node: Any) -> Iterator[Edit]:
    for inner in getattr(node, "body", []) if isinstance(node, BLOCKS) else []:
        if isinstance(inner, ast.Expr | ast.Assign | ast.AugAssign | ast.Break | ast.Return):
            slip = f"{_placed(inner)} spoils the result. What is it there for?"
            advice = f"take out `{_first_line(inner)}`"
            yield Edit(node, code(replaced(node, inner, [])), slip, advice)


def _needless_test(node: Any) -> Iterator[Edit]:
    if isinstance(node, ast.If):
        if node.orelse:
            slip = "What the `else` of {it} on line {line} does spoils the result."
            advice = "take out that `else:` and its block"
            yield Edit(node, code(ast.If(node.test, node.body, [])), slip, advice)
        else:
            slip = "The test {it} on line {line} shuts out some cases that should get through."
            advice = f"take out `{_first_line(node)}`, and always do what is under it"
            yield Edit(node, "\n".join(map(code, node.body)), slip, advice)
            slip = "What is done under {it} on line {line} spoils the result. Is it needed?"
            yield Edit(node, "pass", slip, f"take out `{_first_line(node)}` and its block")


def _other_unpacking(node: Any) -> Iterator[Edit]:
    if isinstance(node, ast.Tuple) and isinstance(node.ctx, ast.Store) and len(node.elts) < 5:
        old, *others = (", ".join(map(code, order)) for order in permutations(node.elts))
        slip = f"The names `{old}` on line {{line}} are not in the order in which the values come."
        for new in others:
            advice = f"change `{old}` to `{new}` on line {node.lineno}"
            yield Edit(node, new, slip, advice, is_telling=True)


def _in_order(function: ast.FunctionDef, order: str) -> Edit:
    slip = "The parameters in your `def` line are not in the order that the task gives."
    header = code(function).replace(f"({code(function.args)})", f"({order})", 1)
    return Edit(function, header, slip, f"put its parameters in the order `{order}`")


def _other_names(nodes: list[Any], parameters: list[str], variables: list[str]) -> Iterator[Edit]:
    looped_over = [node.iter for node in nodes if isinstance(node, ast.For | ast.comprehension)]
    for name in [*parameters, *variables]:
        for node in _values(nodes):
            old = code(node)
            if node in looped_over:
                slip = f"The loop on line {{line}} goes through `{old}`, the wrong collection."
            elif isinstance(node, ast.Constant):
                slip = f"In {{it}} on line {{line}}, `{old}` is fixed, but it should vary."
            elif old in parameters and name not in parameters and old not in variables:
                slip = (
                    f"In {{it}} on line {{line}}, `{old}` is still just what the function was "
                    "given. Which other variable did you mean?"
                )
            else:
                slip = f"In {{it}} on line {{line}}, `{old}` is not the value that is needed."
            if old != name:
                yield Edit(node, name, slip)


def _adds_zero(edit: Edit) -> bool:
    """Nobody would write `x - 0`."""
    return edit.new == "0" and isinstance(getattr(edit.old, "around", None), ast.BinOp)


def _kind_of_change(edit: Edit) -> str:
    """The old code and the new, with their names blanked out."""
    if edit.slip == expressions.OFF_BY_ONE:
        return edit.slip
    return re.sub(r"\b[A-Za-z_]\w*\b(?!\()", "_", f"{code(edit.old)} {edit.new}")


def _holds(node: ast.AST, kind: type) -> bool:
    return any(isinstance(inner, kind) for inner in ast.walk(node))


def _placed(statement: ast.stmt) -> str:
    return f"`{_first_line(statement)}` on line {statement.lineno}"


def _first_line(node: ast.AST) -> str:
    return code(node).splitlines()[0]
