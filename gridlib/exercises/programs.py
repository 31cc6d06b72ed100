"""Exercises whose answer is a Python file of the learner's own, beside the notebook."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any

from gridlib import learner
from gridlib.exercises import answers, program_files, program_slips, source, watching
from gridlib.exercises.answers import Answer
from gridlib.exercises.calling import RAISED, Result
from gridlib.exercises.judge import Verdict, judge
from gridlib.exercises.kinds import Exercise, Write
from gridlib.exercises.program_files import Unusable
from gridlib.learner.explaining import why
from gridlib.verdicts import NOT_STARTED, TRIED

EMPTY_FUNCTION = "`{}` has no code in it yet. Write it, save the file, and run this cell again."


@dataclass(frozen=True, kw_only=True)
class Program(Exercise):
    """The learner hands in a file's name, and `examine` gives the Verdict on its module."""

    examine: Callable[[ModuleType], Verdict]
    needs: str = ""  # a name that the file must define first, such as "step" or "Game.play"
    model: str  # the solution, as the learner would type it into the file
    without: Sequence[str] = ("gridlib",)  # packages that the file must not import
    task: Write | None = None  # the function to write, if that is all that is asked
    answer: Answer = answers.VALUE

    @property
    def solution_text(self) -> str:
        return self.model

    def judge(self, answer: Any) -> Verdict:
        files = []
        try:
            files = [path := program_files.locate(answer)]
            files = program_files.with_imports(path)
            module = program_files.read(path, self.without)
            if self.needs and source.is_stub(program_files.look_up(module, self.needs)):
                raise Unusable(EMPTY_FUNCTION.format(self.needs), NOT_STARTED)
            verdict = self.examine(module)
            if verdict.status == TRIED and not verdict.edit:
                seen = program_slips.of_definition(program_files.parse(path), self.needs)
                slip = next((one for one in seen if one not in verdict.sentence), "")
                verdict = replace(verdict, sentence=f"{verdict.sentence} {slip}".strip())
        except Unusable as fault:
            verdict = Verdict(fault.status, fault.sentence, yours=fault.result, case=fault.line)
        return replace(verdict, files=tuple(files))


def in_a_file(task: Write, *lines: str, **options: Any) -> Program:
    """The same task, for a function in a file. The solution needs these `lines` above it."""
    name = task.solution.__name__

    def examine(module: ModuleType) -> Verdict:
        function = getattr(module, name)
        verdict = judge(task, function)
        case = tuple((verdict.arguments or {}).values())
        watch = watching.code(task, function, case, load_code(module)) if case else ""
        return replace(verdict, task=task, watch=watch)

    return Program(
        id=task.id,
        title=task.title,
        hints=task.hints,
        why=task.why,
        solution=task.solution,
        model=typed(*lines, task.solution_text),
        needs=name,
        examine=examine,
        task=task,
        **options,
    )


def stopped(ran: learner.Outcome) -> Verdict:
    """The verdict on a file that was run as a program, and ended with an error."""
    assert ran.error
    sentence = f"Run as a program, your file stopped. {why(ran.error) or RAISED}"
    return Verdict(TRIED, sentence, yours=Result(error=ran.error, printed=ran.printed))


def typed(*parts: Any) -> str:
    """Lines of text, functions and classes, set out as they would be in a learner's file."""
    return "\n\n\n".join(part if isinstance(part, str) else source.plain(part) for part in parts)


def load_code(module: ModuleType) -> str:
    """The code with which a learner gets this module in the notebook."""
    return f'load("{program_files.name_of(module)}")'
