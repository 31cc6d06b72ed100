"""The causes of Python's common errors, in a beginner's words.

Each sentence says only what the error proves. What is merely likely is put as a question.
"""

import ast
import difflib
import inspect
import linecache
import re
import reprlib
from collections.abc import Iterable, Mapping
from types import CodeType, FrameType
from typing import Any

from gridlib.learner import classes
from gridlib.learner.given import nodes_around

IMPORTS = {
    "np": "import numpy as np",
    "nx": "import networkx as nx",
    **{name: f"import {name}" for name in ("math", "random", "itertools", "collections")},
    **{name: f"from collections import {name}" for name in ("Counter", "defaultdict", "deque")},
    **{name: f"from itertools import {name}" for name in ("islice", "product")},
    **{name: f"from gridlib import {name}" for name in ("life", "go", "draw")},
}

# Advice on a missing method, by the type of the value and a pattern for the method's name.
METHODS = [
    ("dict", "add|update|union|discard|remove", "`{}` makes an empty dict; write `set()`."),
    ("dict|Counter", "append|add", "Put something in with `[key] = value`."),
    ("frozenset", "add|append|update|pop|remove|discard", "It cannot change; a `set(...)` can."),
    ("set", "append|push|insert", "A set grows with `.add(item)`."),
    ("set", "extend", "To add many items to a set, use `.update(items)`."),
    ("list", "add|push", "A list grows with `.append(item)`."),
    ("list", "update|union", "To add many items to a list, use `.extend(items)`."),
    ("list|set|frozenset", "items|keys|values|get", "That belongs to a dict or a Counter."),
    ("list|set|frozenset|tuple|str", "len|length|size", "Measure it with `len(...)`."),
    ("list", "split|strip|lower|upper", "That belongs to one text. Use it on each item in turn."),
    ("set|frozenset", "count|contains", "Ask with `item in ...`, or measure with `len(...)`."),
    ("tuple", "x|y|row|col", "Take a pair apart first, as in `x, y = cell`."),
    ("tuple", "append|add", "A tuple cannot change; a list or a set can."),
    ("function|.*method", ".*", "Are the brackets that call it missing?"),
    ("generator", ".*", "Loop over it, or take its next value with `next(...)`."),
]

NOTHING = (
    "A value here is `None`. That is what a function with no `return` gives back, and so do "
    "methods such as `append`, `add` and `sort`, which change a collection where it is."
)

# By the exception's name and a pattern for Python's message. The first that fits is used, and the
# pattern's groups fill the sentence's gaps.
MESSAGES = [
    ("TypeError|AttributeError", "NoneType", NOTHING),
    ("TypeError", "'(function|\\w*method)'", "A function is used here as if it were its result. "
     "Call it, with round brackets."),
    ("TypeError", "unhashable type: 'list'", "A list cannot go in a set, be looked up in one, or "
     "be a key of a dict or a Counter. Is it a pair, which should be a tuple? Or is it a whole "
     "list, whose items should go in one at a time?"),
    ("TypeError", "unhashable type: 'set'", "A `set` cannot go in a set, be looked up in one, or "
     "be a dict's key. Did you mean one of its items, or to add them all, with `update`?"),
    ("TypeError", "unhashable type: '(.+?)'", "A `{0}` can change, so it cannot go in a set, be "
     "looked up in one, or be a dict's key. Keep such things in a list, or, to add the items "
     "inside it, use `update`."),
    ("TypeError", "'Position' object does not support item", "A position never changes. "
     "`position.with_stones({{point: color}})` gives a new one with that stone."),
    ("TypeError", "'Position' object is not iterable|type 'Position'", "A position is not a "
     "collection. Its points are `position.graph`, and its stones are `position.stones(color)`."),
    ("TypeError", "'(.+?)' object does.* support item", "A `{0}` cannot be changed with "
     "`[...] =`. Build a new one from the parts that you want."),
    ("TypeError", "'(.+?)' object is not callable", "Round brackets call a function, but this is "
     "a `{0}`. Should they be square, or not there? Has a variable taken a function's name?"),
    ("TypeError", "'(set|frozenset|generator|dict_.+)' object is not subscriptable", "A `{0}` has "
     "no numbered places, so `[...]` cannot pick from it. Loop over it, or make a `list` of it."),
    ("TypeError", "'(.+?)' object is not subscriptable", "`[...]` picks from a collection, but "
     "this is a single `{0}`."),
    ("TypeError", "cannot unpack non-iterable (.+?) ", "A single `{0}` cannot be split between "
     "several names. Is it one part of a pair, where the whole pair was meant?"),
    ("TypeError", "'(.+?)' (?:object )?is not (?:a container or )?iterable", "A collection is "
     "needed here, but this is a single `{0}`."),
    ("TypeError", "type '(.+?)' has no len", "`len` measures a collection, and a `{0}` has no "
     "length."),
    ("TypeError", r"(\w+)\(\) missing \d+ required .*?: (.+)", "`{0}` was called without {1}."),
    ("TypeError", r"(\w+)(?:\.__init__)?(?:\(\) takes| expected) .*argument", "`{0}` was given "
     "the wrong number of arguments. Do some belong together, in brackets of their own, as the "
     "pair `(x, y)` does?"),
    ("TypeError", "indices must be integers.* not '?(\\w+)|'(.+?)' object cannot be interpreted",
     "A whole number is needed here, but this is a `{0}`."),
    ("TypeError", r'concatenate tuple \(not "int"', "`+` cannot add a number to a tuple. Is it a "
     "whole pair, where one of its numbers was meant?"),
    ("TypeError", r'concatenate (\w+) \(not "(.+?)"', "`+` cannot join a `{0}` and a `{1}`. "
     "Make them the same kind first, as `str(3)` makes a number into text."),
    ("TypeError", r"for (\S+?): '(set)' and '(set)'", "Sets have no `{0}`. Join two with `|`."),
    ("TypeError", r"for \^: .*'float'", "`^` works on the bits of whole numbers. A power is `**`."),
    ("TypeError", r"for unary (.): '(.+?)'", "`{0}` works on one number, but this is a `{1}`."),
    ("TypeError", r"(?:for |^')(\S+?)[:'] .*?'(.+?)' and '(.+?)'", "`{0}` does not work between "
     "a `{1}` and a `{2}`."),
    ("TypeError", r"define __round__|for abs\(|real number, not", "A function that takes one "
     "number was given something else. Use it on each number separately."),
    ("TypeError", "as a data type", "An array's shape is one pair, in brackets of its own: "
     "`np.zeros((rows, cols))`."),
    ("NetworkXError", "Frozen", "A board's graph is shared, so it cannot change. Use a `.copy()`."),
    ("NetworkXError|NodeNotFound", "not in|not a node", "The graph was asked about something that "
     "is not one of its nodes. Is it one node where a collection is needed, or the reverse?"),
    ("ValueError", "invalid literal for int", "`int` was given text that is not a whole number."),
    ("ValueError", "read-only", "This array cannot be changed. Work on a `.copy()` of it."),
    ("ValueError", "negative shift", "`<<` and `>>` cannot shift by a negative number."),
    ("IndexError", "boolean index did not match", "A mask must have the same shape as the array "
     "that it picks from. Print each one's `.shape`."),
    ("IndexError", "too many indices", "This array is given more indexes than it has dimensions."),
    ("TypeError", "unexpected keyword argument '(.+?)'|'(.+?)' is an invalid keyword", "This "
     "function has no parameter called `{0}`."),
    ("TypeError", "expected str instance, (.+?) found", "`join` joins only text, and was given a "
     "`{0}`."),
    ("TypeError", "can't multiply sequence", "`*` repeats a list, a tuple or a text, and only a "
     "whole number of times. It does not multiply the items."),
    ("TypeError", "must derive from BaseException", "`raise` needs an error, such as "
     "`ValueError(...)`, and not only its message."),
    ("ValueError", "truth value of an array", "Comparing an array gives an answer for every "
     "entry, but `if`, `and` or `or` needs just one. Look at one entry, `array[row, col]`, or "
     "use the comparison as a mask, `array[array == 1]`. Join masks with `&` or `|`, each in its "
     "own brackets: `(a == 1) & (b == 2)`."),
    ("ValueError", r"values to unpack \(expected (\d+)", "A value is split between {0} names "
     "here, but it does not have {0} parts. Is it a whole collection, where one item was meant?"),
    ("ValueError", r"(max|min)\(\) .*empty", "`{0}` was given an empty collection. What should "
     "the answer be then? Deal with that case first."),
    ("ValueError", r"x not in list|is not in list", "That item is not in the list."),
    ("ValueError", "broadcast", "These arrays have different shapes, so their entries do not "
     "pair up. Print each one's `.shape`."),
    ("RuntimeError", "changed (size )?during iteration", "A collection was changed while a loop "
     "was going through it. Put the results in a new one, or loop over a copy."),
    ("IndexError|KeyError", "pop from", "`pop` was used on a collection that is empty."),
    ("IndexError", "out of bounds for axis", "An index is past the end. Indexes start at 0, so the "
     "last is one less than the length. In a grid, the row comes first, and that is `y`."),
    ("IndexError", "out of (range|bounds)", "An index is past the end. Indexes start at 0, so the "
     "last is one less than the length."),
    ("IndexError", "only integers", "An array's indexes must be whole numbers, as in "
     "`array[row, col]`. `/` never gives one; `//` and `round` do."),
    ("KeyError", "(.+)", "`{0}` was looked up, but it is not there. Is it the right thing to look "
     "up? If so, should it have been put there first, or be skipped when it is missing?"),
    ("UnboundLocalError", r"'(\w+)'", "`{0}` is used before this function has given it a value. "
     "A name that is assigned anywhere in a function is the function's own, and hides any "
     "outside it. Give it a value first, or give the variable another name."),
    ("TraitError", r"'(\w+)' trait of an? (\w+) .* a unicode string", "The `{0}` of a `{1}` must "
     "be text. `str(...)` makes text of any value."),
    ("ZeroDivisionError", "", "This divides by zero. Should that number be able to be zero?"),
    ("StopIteration", "", "`next` was asked for a value, but there were none left."),
]  # fmt: skip


def cause(error: BaseException, frame: FrameType | None) -> str:
    """Why the error happened, or "" if it is no common one. `frame` is the learner's last."""
    if isinstance(error, NameError) and error.name and type(error) is NameError and frame:
        return f"Nothing is called `{error.name}` here. {_advice_on_name(error.name, frame)}"
    if sentence := classes.cause(error, frame):
        return sentence
    if isinstance(error, AttributeError) and error.name and error.obj is not None:
        return _missing_attribute(error.obj, error.name)
    if frame and (sentence := _hidden_operation(error, frame)):
        return sentence
    for kinds, pattern, sentence in MESSAGES:
        found = re.search(pattern, str(error)[:200])
        if found and re.fullmatch(kinds, type(error).__name__):
            return with_articles(sentence.format(*filter(None, found.groups())))
    return ""


def _hidden_operation(error: BaseException, frame: FrameType) -> str:
    """Python may complain of an `if` or a `[...]` that is inside what the learner wrote."""
    found = re.search(r"truth value of an array|'(int|float)' object is not subscr", str(error))
    if not found:
        return ""
    match _operation_that_failed(nodes_around(frame), frame):
        case ast.Compare(ops=[ast.In() | ast.NotIn()]) if not found[1]:
            return (
                "`in` cannot look for an array, or among arrays, since `==` gives a whole mask for "
                "them. Is one of these still an array, where its `tolist()` is needed?"
            )
        case ast.Call(function) if found[1]:
            return f"`{ast.unparse(function)}` needs a collection, and got a single `{found[1]}`."
    return ""


def is_named_by(error: BaseException, value: object) -> bool:
    """Whether an error is about a value of this type."""
    kind = re.escape(type(value).__name__)
    pattern = rf"""['"](\w+\.)*{kind}['"]|iterable {kind} |^{kind} indices"""
    return isinstance(error, TypeError | AttributeError) and bool(re.search(pattern, str(error)))


def culprit(error: BaseException, frame: FrameType, number: int) -> str:
    """Which variable on the failing line holds the wrong kind of value, and how it came to."""
    nodes = nodes_around(frame)
    loops = [node for node in nodes if isinstance(node, ast.For | ast.comprehension)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    values = frame.f_locals if frame.f_locals is not frame.f_globals else {}
    read = {one.id for one in names if one.lineno == number and isinstance(one.ctx, ast.Load)}
    if failed := _operation_that_failed(nodes, frame):
        read = {one.id for one in ast.iter_child_nodes(failed) if isinstance(one, ast.Name)}
    suspects = [name for name in read & set(values) if is_named_by(error, values[name])]
    for loop in loops:
        if loop.iter.lineno == number and "'int' object is not iterable" in str(error):
            looped = ast.unparse(loop.iter)
            is_given = looped in frame.f_code.co_varnames[: frame.f_code.co_argcount]
            if re.fullmatch(r"len\(\w+\)|\d+", looped) or (is_given and looped in suspects):
                return "To count up to a number, use `range`."
    if suspects in ([], ["self"]) or "indices" in str(error):  # that is not about the index
        return ""
    name = min(suspects, key=[one.id for one in names].index)
    is_short = values[name] is None or type(values[name]) in (int, float, str)
    shown = f", and it is `{reprlib.repr(values[name])}`" if is_short and values[name] else ""
    if name.lower() == type(values[name]).__name__.lower():  # "a Game is in `game`" adds nothing
        return ""
    sentence = f"That value is in `{name}`{shown}."
    for node in nodes:
        match node:
            case (
                ast.Assign([ast.Tuple() as target], source)
                | ast.For(ast.Tuple() as target, source)
                | ast.comprehension(ast.Tuple() as target, source)
            ) if target.lineno >= frame.f_code.co_firstlineno and target.lineno <= number:
                parts = set(map(ast.unparse, target.elts))
                is_split = parts.issuperset(suspects) and not isinstance(source, ast.Tuple)
                if is_split and (origin := _split(node, target, source, values)):
                    return f"{sentence} {origin}"
    return sentence if len(suspects) == 1 else ""


def _operation_that_failed(nodes: list[Any], frame: FrameType) -> ast.AST | None:
    """Python knows the lines and columns of each instruction, and each takes two bytes."""
    place = list(frame.f_code.co_positions())[frame.f_lasti // 2]
    kinds = ast.Call | ast.BinOp | ast.Subscript | ast.Attribute | ast.Compare
    for node in (node for node in nodes if isinstance(node, kinds)):
        if (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset) == place:
            return node
    return None


def _split(node: ast.AST, target: ast.Tuple, source: ast.expr, values: Mapping[str, object]) -> str:
    """What may be amiss where one value is split between several names."""
    code, line = ast.unparse(source), target.lineno
    if isinstance(values.get(code), Mapping):
        return f"It comes from `{code}` on line {line}, and a dict hands out only its keys."
    if isinstance(node, ast.Assign) and isinstance(source, ast.Call):
        return (
            f"It gets that value on line {line}. Does `{code}` give those things, in that order? "
            "If it gives a dict, the names get only its keys."
        )
    return ""


def _advice_on_name(name: str, frame: FrameType) -> str:
    # A variable such as `last` or `mine` is seldom a slip for `list` or `min`, unless it is called.
    is_called = f"{name}(" in linecache.getline(frame.f_code.co_filename, frame.f_lineno or 0)
    built_in = [other for other in frame.f_builtins if is_called or not other.islower()]
    known = {*built_in, *frame.f_globals, *frame.f_locals}
    if name in _comprehension_names(frame.f_code):
        return "It exists only inside its comprehension. Of two `for`s, the outer one comes first."
    is_in_a_file = "__file__" in frame.f_globals
    if advice := classes.advice_on_name(name, frame):
        return advice
    if is_in_a_file and "gridlib" in IMPORTS.get(name, ""):
        return "It belongs to the course's `gridlib`. Can your own program do without this line?"
    if name in IMPORTS:
        return f"It needs `{IMPORTS[name]}` first."
    for prefix, module in frame.f_globals.items():
        if inspect.ismodule(module) and name in getattr(module, "__all__", ()):
            return _did_you_mean(name, known, 0.85) or f"Did you mean `{prefix}.{name}`?"
    if re.fullmatch(r"[A-Z]\d*", name):  # such as O or C3
        return "If it is meant as text, it needs quotes round it."
    typos = [other for other in known if abs(len(other) - len(name)) <= 3]
    if is_in_a_file:
        text = "".join(linecache.getlines(frame.f_code.co_filename))
        if re.search(rf"^(def {name}\(|class {name}\b|{name} *=)", text, re.MULTILINE):
            return "The file defines it further down, but runs from the top and is not there yet."
        return _did_you_mean(name, typos) or "A file knows only what it defines or imports itself."
    return _did_you_mean(name, typos) or "Give it a value first, or run the cell that does."


def _comprehension_names(code: CodeType) -> set[str]:
    """Of the names that Python did not find, those that a comprehension here would have known."""
    inner = [one for one in code.co_consts if isinstance(one, CodeType)]
    codes = [one for one in inner if re.fullmatch(r"<\w+comp>|<genexpr>", one.co_name)]
    # From Python 3.12, most comprehensions keep their names among the function's own.
    return {name for one in [code, *codes] for name in one.co_varnames + one.co_cellvars}


def _missing_attribute(value: object, name: str) -> str:
    kind = type(value).__name__
    if inspect.ismodule(value):
        return f"`{value.__name__}` has no `{name}`. {_did_you_mean(name, dir(value))}".strip()
    fitting = (
        advice
        for kinds, names, advice in METHODS
        if re.fullmatch(kinds, kind) and re.fullmatch(names, name)
    )
    advice = next(fitting, "") or _did_you_mean(name, dir(value))
    return with_articles(f"This is a `{kind}`, which has no `{name}`. {advice}".strip())


def _did_you_mean(name: str, choices: Iterable[str], cutoff: float = 0.7) -> str:
    """Stricter than the advice on a pattern's name, since Python knows hundreds of names."""
    public = {choice.lower(): choice for choice in sorted(choices) if choice[:1] not in "_."}
    nearest = difflib.get_close_matches(name.lower(), public, n=1, cutoff=cutoff)
    return f"Did you mean `{public[nearest[0]]}`?" if nearest else ""


def with_articles(sentence: str) -> str:
    return re.sub(r"\b([Aa]) (?=`[AEIOaeio])", r"\1n ", sentence)
