"""The puzzle board, which answers your moves."""

import os
import textwrap
from collections.abc import Iterable

import ipywidgets

from gridlib import go
from gridlib.draw.figure import Drawing
from gridlib.widgets.base import group, row
from gridlib.widgets.go.solving import Solving
from gridlib.widgets.go.view import GoPanel, Text, reveal
from gridlib.widgets.go.writing import as_python
from gridlib.widgets.keeping import Keeper, save_all
from gridlib.widgets.transfer import CopyButton

Named = go.Puzzle | str | os.PathLike[str]
HELP = "Arrow keys move, Enter plays, H gives a hint, U undoes, T tries again and N moves on."


class PuzzleBoard(GoPanel):
    """One puzzle, a list of them, or by default all of the course's. `solved` holds their names.

    With `keep`, a name, the board remembers which are solved, and shares that with every other
    kept puzzle board in the folder.

    >>> board = PuzzleBoard("last-liberty")
    >>> board.click(board.puzzle.solution[0].point)
    >>> board.solved
    {'last-liberty'}
    """

    def __init__(
        self, puzzles: Named | Iterable[Named] | None = None, *, keep: str | None = None
    ) -> None:
        if puzzles is None:
            puzzles = go.puzzles()
        elif isinstance(puzzles, go.Puzzle | str | os.PathLike):
            puzzles = [puzzles]
        chosen = [one if isinstance(one, go.Puzzle) else go.puzzle(one) for one in puzzles]
        if not chosen:
            raise ValueError("The list of puzzles is empty.")
        super().__init__()
        model = self.model = Solving(chosen, self)
        keys = {"h": model.hint, "u": model.undo, "t": model.retry, "n": model.next}
        self.set_shortcuts(keys | {"p": lambda: model.play(go.PASS)}, HELP)
        self.menu = self.on_value(ipywidgets.Dropdown(description="Puzzle"), model.choose)
        self.heading, self.about, self.task = Text("go-heading"), Text("go-note"), Text()
        self.hints, self.explanation = Text("go-note"), Text()
        self.hint_button = self.button("Hint", model.hint, icon="lightbulb", tooltip="Hint (H)")
        self.undo_button = self.button("Undo", model.undo, icon="undo", tooltip="Undo (U)")
        self.retry_button = self.button("Try again", model.retry, tooltip="Try again (T)")
        self.next_button = self.button("Next puzzle", model.next, tooltip="Next puzzle (N)")
        self.slider = self.on_value(ipywidgets.IntSlider(description="Replay"), model.replay)
        for control in (self.menu, self.next_button):
            reveal(control, len(chosen) > 1)
        self.panel.children = [
            *(row(self.menu, self.next_button), self.heading, self.about, self.task),
            row(self.hint_button, group(self.undo_button, self.retry_button)),
            *(self.hints, self.slider, self.explanation),
        ]
        # What is solved stays solved when puzzles are added, so every list has the same start.
        self.keeper = Keeper(
            self, "puzzles", keep, "", model.write, model.restore, model.make_entry
        )
        if keep:
            save_all()
            model.add_other_boards_ticks()
        copy = CopyButton(self, lambda: as_python(self.scene.position), label="Copy as Python")
        self.children = [self.table, row(copy), self.keeper]
        self.refresh()

    @property
    def puzzles(self) -> list[go.Puzzle]:
        return self.model.puzzles

    @property
    def puzzle(self) -> go.Puzzle:
        """The puzzle that is showing."""
        return self.model.puzzle

    @property
    def solved(self) -> set[str]:
        """The names of the puzzles that have been solved."""
        return self.model.solved

    def click(self, point: go.Point) -> None:
        """Play a move. An illegal one raises `go.IllegalMove`."""
        self._act(self.model.play, point)

    def undo(self) -> None:
        """Take back your last move, with the moves that answered it."""
        self._act(self.model.undo)

    def hint(self) -> None:
        """Give the next hint. After the last, show the moves that work."""
        self._act(self.model.hint)

    def clicked(self, point: go.Point) -> None:
        self.model.play(point)

    def still(self) -> Drawing:
        return self.scene.still(textwrap.fill(self.puzzle.task, 34))

    def refresh(self) -> None:
        model, puzzle, status = self.model, self.puzzle, self.model.attempt.status
        self.paint(model.scene())
        reveal(self.slider, status == "failed")
        if status == "failed":
            # One trait at a time. Given a new end and a new value together, the browser sends
            # the old value back, as if the player had dragged it there.
            self.set_quietly(self.slider, max=max(model.refutation, self.slider.max))
            self.set_quietly(self.slider, value=model.replayed)
            self.set_quietly(self.slider, max=model.refutation)

        ticks = [one.name in self.solved for one in self.puzzles]
        titles = [f"{i + 1}. {one.title}{' ✓' * ticks[i]}" for i, one in enumerate(self.puzzles)]
        self.offer(self.menu, [(title, i) for i, title in enumerate(titles)], model.index)
        self.heading.write(puzzle.title)
        progress = f" · {sum(ticks)} of {len(ticks)} solved" if len(ticks) > 1 else ""
        self.about.write(f"Grade {puzzle.grade} of 5{progress}")
        self.task.write(puzzle.task)
        given = enumerate(puzzle.hints[: model.hints_given], start=1)
        self.hints.write("\n".join(f"Hint {number}: {hint}" for number, hint in given))
        self.explanation.write(" ".join(puzzle.explanation.split()) if status == "solved" else "")
        has_more_hints = model.hints_given < len(puzzle.hints)
        self.hint_button.description = "Hint" if has_more_hints else "Show me"
        self.hint_button.disabled = status != "playing"
        if status == "solved":
            self.next_button.add_class("gl-primary")
        else:
            self.next_button.remove_class("gl-primary")
