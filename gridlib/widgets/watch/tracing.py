"""Running a function, and recording a step for each statement and each turn of a comprehension."""

import ast
import dis
import inspect
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from types import CodeType, FrameType, GeneratorType
from typing import Any

import numpy as np
from matplotlib.image import AxesImage

from gridlib import learner
from gridlib.learner.console import Screen, console
from gridlib.learner.stopping import is_learners_frame
from gridlib.widgets.watch.copies import UNCHANGING, Snapshot, take_snapshot
from gridlib.widgets.watch.source import Source, file_lines, item_code

MAX_STEPS = 5000
MAX_COPYING = 3  # seconds
MAX_BYTES = 200_000_000
TOO_LONG = (
    f"It was still running after {MAX_STEPS:,} steps, so these are only the first. "
    "A loop may have no way to end, or the example may be too large to watch."
)
STILL_YIELDING = "The generator goes on yielding values, so these are only its first steps."
TOO_LARGE = "Its values are too large to copy any further, so these are only the first steps."
COMPREHENSIONS = ("<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>")
# Values that no variable holds. No variable can have these names, either.
RESULT, YIELDED, KEPT, COUNTED = "the result", "just yielded", "kept so far", "counted so far"
VALUES = "its values"

Snapshots = dict[str, Snapshot]


@dataclass(frozen=True, slots=True, repr=False)
class Step:
    """A moment of the run: the number of the `line` that has just run, and the `variables` now."""

    line: int
    event: str  # call, line, true, false, keep, skip, yield, return, raise or values
    source: Source | None
    calls: tuple[str, ...]  # the functions that are running, outermost first
    snapshots: Snapshots
    before: Snapshots  # at the same call's previous step
    outer: Snapshots  # the callers' variables, but for those passed on as arguments
    printed: str
    detail: Any = None  # the comprehension, the `if` or the loop, or the exception's name

    @property
    def variables(self) -> dict[str, Any]:
        """A copy of each of the running function's variables, by name."""
        return {name: each.value for name, each in self.snapshots.items() if name.isidentifier()}

    def __repr__(self) -> str:
        return f"Step(line={self.line}, variables={self.variables})"


@dataclass(eq=False)
class Call:
    """What is known of one running frame."""

    frame: FrameType
    source: Source
    host: "Call | None" = None  # for a comprehension's frame, the function that it is part of
    calls: tuple[str, ...] = ()
    outer: Snapshots = field(default_factory=dict)
    snapshots: Snapshots = field(default_factory=dict)  # the latest
    shown: Snapshots = field(default_factory=dict)  # those of its latest step
    line: int = 0  # where the statement that is running begins
    raising: bool = False
    unnamed: dict[str, Any] = field(default_factory=dict)  # until the statement ends
    kept: dict[Any, Any] = field(default_factory=dict)  # by each comprehension, so far
    considering: list[Any] = field(default_factory=list)  # comprehensions in mid-turn

    @property
    def function(self) -> "Call":
        return self.host.function if self.host else self

    def values(self) -> dict[str, Any]:
        values = self.host.values() if self.host else {}
        for name, value in self.frame.f_locals.items():
            if name.isidentifier():
                values[name] = value
                values |= _parts(name, value)
        return values | self.function.unnamed


def _parts(name: str, value: Any) -> dict[str, Any]:
    """What an image or a learner's object holds, such as `self.board`, if its repr will not do."""
    if isinstance(value, AxesImage):
        return {f"{name}.get_array()": np.asarray(value.get_array())}
    kind = type(value)
    if not kind.__dictoffset__ or isinstance(value, UNCHANGING):
        return {}
    file = getattr(sys.modules.get(kind.__module__), "__file__", None) or "a cell"
    is_wanted = name == "self" or kind.__repr__ is object.__repr__ or "board" in vars(value)
    if is_wanted and learner.is_learners(file):
        return {f"{name}.{attribute}": part for attribute, part in vars(value).items()}
    return {}


def record(
    function: Callable[..., Any], arguments: Any, options: Any, values_to_read: int | None
) -> tuple[list[Step], str]:
    """The steps of a call, and a sentence if it did not come to an end by itself."""
    tracer = Tracer(inspect.unwrap(function))
    yielded: list[Any] = []
    yield_steps: list[int] = []

    def call() -> tuple[str, Any]:
        with console() as tracer.screen:
            result = function(*arguments, **options)
            if not isinstance(result, GeneratorType if values_to_read is None else Iterator):
                return RESULT, result
            for value in islice(result, values_to_read):  # a generator runs only when it is read
                yielded.append(value)
                yield_steps.append(len(tracer.steps))
            return VALUES, yielded

    sys._getframe().f_trace_opcodes = True  # Python 3.12 wants to be asked before tracing begins
    outcome = learner.run(call, observer=tracer.observe)
    steps, error = tracer.steps, outcome.error
    name, value = outcome.value or (RESULT, None)
    if not steps:  # it is not written in Python
        calls = (getattr(function, "__name__", "It"),)
        result = {} if error else {RESULT: take_snapshot(value, None, 0)}
        event = "call" if error else "return"
        steps.append(Step(0, event, None, calls, result, {}, {}, tracer.screen.text))
    if name == VALUES and not tracer.limit_reached:
        read = {VALUES: take_snapshot(yielded, None, len(steps))}
        has_ended = len(yielded) != values_to_read
        steps.append(replace(steps[-1], event="values", snapshots=read, detail=has_ended))
    is_yielding = len(yielded) > 5 and yield_steps[-1] > len(steps) / 2
    if is_yielding and (tracer.limit_reached or isinstance(error, learner.TooSlow)):
        return steps, STILL_YIELDING
    is_recorded = tracer.raised is error and tracer.failure is steps[-1]
    if error and not tracer.limit_reached and not is_recorded:
        steps.append(_last_step(tracer, error))
    return steps, tracer.limit_reached or (learner.explain(error) if error else "")


def _last_step(tracer: "Tracer", error: BaseException) -> Step:
    """The step for an error that tracing missed, or after which a `finally` has run."""
    step = tracer.failure if tracer.failure and tracer.raised is error else tracer.steps[-1]
    where = learner.learners_frame(error)
    is_here = where and step.source and where.name == step.source.name
    line = where.lineno if where and where.lineno and is_here else step.line
    name = "" if isinstance(error, learner.Stopped) else type(error).__name__
    return replace(step, line=line, event="raise", detail=name, printed=tracer.screen.text)


class Tracer:
    """Turns Python's trace events into steps."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.code = getattr(function, "__code__", None)
        self.globals = getattr(function, "__globals__", None)
        self.steps: list[Step] = []
        self.screen = Screen()
        self.limit_reached = ""  # why no more is being recorded
        self.raised: BaseException | None = None  # the latest exception, and its step
        self.failure: Step | None = None
        self._calls: dict[FrameType, Call] = {}
        self._sources: dict[tuple[str, CodeType], Source] = {}
        self._seconds, self._bytes = 0.0, 0

    def observe(self, frame: FrameType, event: str, value: Any) -> bool:
        """The observer for `learner.run`."""
        call = self._calls.get(frame)
        if self.limit_reached:
            if event in ("line", "opcode"):
                raise learner.Stopped(self.limit_reached)
        elif call is None:
            return event == "call" and self._follows(frame) and self._enter(frame)
        elif event == "opcode":
            if turn := call.source.turns.get(frame.f_lasti):
                self._turn(call, *turn)
        elif event == "line":
            self._line(call, frame.f_lineno)
        elif event == "exception":
            self._raise(call, value[1])
        elif event == "return":
            self._leave(call, value)
        return True

    def _follows(self, frame: FrameType) -> bool:
        """Whether this is the learner's code, or from the same module as the watched function."""
        code, at_home = frame.f_code, frame.f_globals is self.globals
        # Libraries make up functions with no file, such as a dataclass's `__eq__`.
        if not at_home and not ("__name__" in frame.f_globals and is_learners_frame(frame)):
            return False
        named = getattr(frame.f_globals.get(code.co_name), "__code__", None)
        return code in (self.code, named) or bool(file_lines(code))

    def _enter(self, frame: FrameType) -> bool:
        code, back = frame.f_code, frame.f_back
        while back and back not in self._calls:
            back = back.f_back
        caller = self._calls[back] if back else None
        if (key := (code.co_filename, code)) not in self._sources:
            self._sources[key] = Source(code)
        call = self._calls[frame] = Call(frame, self._sources[key])
        frame.f_trace_opcodes = bool(call.source.turns)
        if caller and code.co_name in COMPREHENSIONS:
            call.host = caller
            return True
        call.calls = (*(caller.function.calls if caller else ()), code.co_name)
        if caller:
            values, snapshots = caller.values(), self._take_snapshots(caller)
            names = {id(value): name for name, value in values.items() if type(value) is not int}
            given = {own: names[id(v)] for own, v in call.values().items() if id(v) in names}
            call.snapshots = {own: snapshots[name] for own, name in given.items()}
            rest = {name: each for name, each in snapshots.items() if name not in given.values()}
            call.outer = caller.function.outer | rest
        self._step(call, "call", code.co_firstlineno)
        return True

    def _line(self, call: Call, line: int) -> None:
        call.raising = False
        call.frame.f_trace_opcodes = bool(call.source.turns)  # Python 3.13 forgets on a yield
        span, statement = call.source.span(line), call.source.statements.get(call.line)
        has_several_events = len(span) > 1 or line in call.source.comprehension_lines
        if call.host or (span.start == call.line and has_several_events):
            return  # the statement goes on
        if call.line:
            self._finish(call, statement, line)
        call.line = span.start

    def _finish(self, call: Call, statement: Any, next_line: int = 0) -> None:
        event, call.unnamed, call.kept, call.considering = "line", {}, {}, []
        if isinstance(statement, ast.If | ast.While | ast.For):
            first, last = statement.body[0].lineno, statement.body[-1].end_lineno or 0
            if first not in call.source.span(call.line):
                event = "true" if first <= next_line <= last else "false"
        self._step(call, event, call.line, statement)

    def _turn(self, call: Call, action: str, node: Any) -> None:
        if action == "repeat":
            self._line(call, call.frame.f_lineno)
        elif action == "start":
            call.kept.pop(node, None)
        elif action == "consider":
            if node not in call.kept:
                back = call.frame.f_back
                empty = {ast.SetComp: set, ast.DictComp: dict}.get(type(node), list)
                counted = back and back.f_code is Counter.update.__code__
                call.kept[node] = Counter() if counted else empty()
            call.considering.append(node)
        elif action == "keep":
            code, items = item_code(node), []
            with suppress(Exception):  # then the item is not shown, and the run is undisturbed
                items = [eval(code, call.frame.f_globals, call.values())] if code else []
            self._end_turn(call, "keep", items)
        elif call.considering[-1:] == [node]:
            self._end_turn(call, "skip", [])

    def _end_turn(self, call: Call, event: str, items: list[Any]) -> None:
        node = call.considering.pop()
        kept = call.kept[node]
        try:
            (kept.extend if isinstance(kept, list) else kept.update)(items)
        except TypeError:  # a list for a set, say: the real one is about to raise this too
            return
        if event == "yield" or item_code(node):
            call.function.unnamed[COUNTED if isinstance(kept, Counter) else KEPT] = kept
        self._step(call, event, node.lineno, node, {YIELDED: items[0]} if event == "yield" else {})

    def _raise(self, call: Call, error: BaseException) -> None:
        call.raising = True
        if isinstance(error, StopIteration | GeneratorExit):  # the ordinary end of a generator
            return
        if error is not self.raised:
            function, line = call.function, call.frame.f_lineno
            # The line may have done half its work. Outside a comprehension, leave that out.
            snapshots = self._take_snapshots(call) if call.considering else function.shown
            self.raised = error
            self.failure = self._add(call, "raise", line, snapshots, type(error).__name__)
        call.line, call.considering = 0, []

    def _leave(self, call: Call, value: Any) -> None:
        frame = call.frame
        instruction = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        if instruction in ("YIELD_VALUE", "RESUME") and not call.raising:
            if call.considering:
                self._end_turn(call, "yield", [value])
            elif not call.host:
                self._step(call, "yield", frame.f_lineno, None, {YIELDED: value})
                call.line = 0
            return
        if instruction.startswith("RETURN") and not call.host:
            statement, call.unnamed = call.source.statements.get(call.line), {}
            is_return = isinstance(statement, ast.Return) or call.source.name == "<lambda>"
            if statement and not is_return:
                self._finish(call, statement)
            self._step(call, "return", call.line or frame.f_lineno, None, {RESULT: value})
        del self._calls[frame]

    def _take_snapshots(self, call: Call, more: dict[str, Any] | None = None) -> Snapshots:
        with learner.off_the_clock():
            started, step, last = time.process_time(), len(self.steps), call.function.snapshots
            values = call.values() | (more or {})
            snapshots = {name: take_snapshot(v, last.get(name), step) for name, v in values.items()}
            self._bytes += sum(sys.getsizeof(s.new) for s in snapshots.values() if s.step == step)
            self._seconds += time.process_time() - started
        call.function.snapshots = snapshots
        return snapshots

    def _step(
        self, call: Call, event: str, line: int, detail: Any = None, more: Any = None
    ) -> None:
        self._add(call, event, line, self._take_snapshots(call, more), detail)

    def _add(self, call: Call, event: str, line: int, snapshots: Snapshots, detail: Any) -> Step:
        own, printed = call.function, self.screen.text
        before, own.shown = own.shown, snapshots
        step = Step(
            line, event, own.source, own.calls, snapshots, before, own.outer, printed, detail
        )
        if len(self.steps) == MAX_STEPS:
            self.limit_reached = TOO_LONG
            return step
        self.steps.append(step)
        if self._seconds > MAX_COPYING or self._bytes > MAX_BYTES:
            self.limit_reached = TOO_LARGE
        return step
