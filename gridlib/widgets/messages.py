"""How a board's model reaches the learner without knowing any widget."""

from typing import Protocol


class Fault(Exception):
    """A learner's function gave nothing that the board can use. `kind` is how loudly to say so."""

    def __init__(self, text: str, kind: str = "warning", is_too_slow: bool = False) -> None:
        super().__init__(text)
        self.kind, self.is_too_slow = kind, is_too_slow


class Messages(Protocol):
    """Where a model's messages go. A Panel is one."""

    def say(self, text: str = "", kind: str = "info") -> None: ...
    def announce(self, text: str) -> None: ...
    def show_printed(self, text: str = "") -> None: ...
