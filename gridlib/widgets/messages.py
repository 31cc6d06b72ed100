"""How a board's model reaches the learner without knowing any widget."""

from typing import Protocol


class Messages(Protocol):
    """Where a model's messages go. A Panel is one."""

    def say(self, text: str = "", kind: str = "info") -> None: ...
    def announce(self, text: str) -> None: ...
    def show_printed(self, text: str = "") -> None: ...
