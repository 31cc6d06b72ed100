"""A pattern file while it is being read, and the comment lines that all formats share."""

import re
from dataclasses import dataclass, field
from typing import NoReturn

from gridlib.errors import FormatError
from gridlib.life.cells import Cell
from gridlib.life.rules import Rule

NUMBER = r"([-+]?[0-9]{1,400})"
PAIR = re.compile(rf"{NUMBER}[\s,]+{NUMBER}")
NO_SPACES = {code: None for code in range(0x3001) if chr(code).isspace()}
HEADER = re.compile(r"(?i)(x|y|rule)\s*=")
# A tag stands apart from the words of its line: "#R-pentomino" is a comment. A rule need not.
TAG = re.compile(
    r"""(?ix) \# ( (?: CXRLE | RULE | [CDG] ) (?![a-z]) | [NOP] (?!-?[a-z]) | Life (?=\s*1\.0)
                 | R (?= [\s:=] | $ | [-+]?\d+\s+[-+]?\d+$ | [bs]?\d*/\S*$ | [bs]\d+[bs]\S*$ ) )"""
)


@dataclass
class Source:
    """The lines of a file, and what its comments and header have said so far."""

    lines: list[str]
    notes: list[str]
    name: str = ""
    author: str = ""
    rule: str = ""
    comments: list[str] = field(default_factory=list)
    corner: Cell | None = None  # from a #CXRLE line
    size: Cell | None = None  # as the header gives it, for cells that have no position
    has_history: bool = False  # LifeHistory's extra states only mark cells: the odd ones are alive

    def comment(self, line: str) -> None:
        """Take in a line that starts with # or !."""
        tag, text = "C", line[1:].strip()
        if found := TAG.match(line):
            tag, text = found[1].upper(), line[found.end() :].strip()
        keys = r"name|author|rule(?=:\s*\S+$)" if line[0] == "!" else "name|author"
        if tag in "CD" and (found := re.match(rf"(?i)({keys}):", text)):
            tag, text = found[1].upper(), text[found.end() :].strip()
        if tag in ("N", "NAME") and not self.name:
            self.name = text
        elif tag in ("O", "AUTHOR") and not self.author:
            self.author = text
        elif tag in ("R", "RULE") and not PAIR.fullmatch(text):
            self.rule = text.lstrip(":= ")
        elif tag == "CXRLE" and (found := re.search(rf"(?i)pos\s*=\s*{PAIR.pattern}", text)):
            self.corner = int(found[1]), int(found[2])
        elif tag not in ("CXRLE", "LIFE", "P", "R", "G") and text:
            self.comments.append(text)

    def data(self) -> list[tuple[int, str]]:
        """Take in the comments, and return the other lines that hold anything, with numbers."""
        rest = []
        for number, line in enumerate(map(str.strip, self.lines), 1):
            if line.startswith(("#", "!")):
                self.comment(line)
            elif line:
                rest.append((number, line))
        return rest

    def read_rule(self) -> Rule:
        """The rule. Read it first: its refusal explains strange cells better than they do."""
        name = self.rule.partition(":")[0].strip() or "Life"
        if not (history := re.fullmatch(r"(?i)(.+?)\s*History", name)):
            return Rule.parse(name)
        rule = Rule.parse(history[1])
        if not self.has_history:
            self.notes.append(f"{name} was read as {rule}: states 1, 3 and 5 are live cells.")
        self.has_history = True
        return rule

    def fail_on_state(self, state: int, number: int, column: int | None = None) -> NoReturn:
        """Raise an error for a cell that is neither live nor dead."""
        cause = "a third state, and Life has two"
        if self.has_history and state == 6:
            cause = "a boundary that kills its neighbours, which Life cannot show"
        self.fail(number, f"state {state} is {cause}", column)

    def fail(
        self, number: int, cause: str, column: int | None = None, advice: str = ""
    ) -> NoReturn:
        """Raise an error that says where the fault is."""
        where = f"Line {number}" + ("" if column is None else f", character {column + 1}")
        raise FormatError(f"{where}: {cause}. {advice}".strip())
