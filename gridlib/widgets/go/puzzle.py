"""The puzzle board, which answers your moves."""

import os
import textwrap
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import ipywidgets

from gridlib import go
from gridlib.draw.figure import Drawing
from gridlib.widgets.base import group, row
from gridlib.widgets.go.model.contents import as_python
from gridlib.widgets.go.scene import Scene
from gridlib.widgets.go.view import Goban, Text, reveal
from gridlib.widgets.keeping import Keeper
from gridlib.widgets.transfer import CopyButton

Named = go.Puzzle | str | os.PathLike[str]
HELP = "Arrow keys move, Enter plays, H gives a hint, U undoes, T tries again and N moves on."
KINDS = {"playing": "info", "solved": "success", "failed": "warning"}


class PuzzleBoard(Goban):
    """One puzzle, a list of them, or by default all of the course's. `solved` holds their names.

    With `keep`, a name, the board remembers which are solved.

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
        self.puzzles = [one if isinstance(one, go.Puzzle) else go.puzzle(one) for one in puzzles]
        if not self.puzzles:
            raise ValueError("The list of puzzles is empty.")
        keys = {"h": self.hint, "u": self.undo, "t": self.retry, "n": self.next}
        super().__init__()
        self.set_shortcuts(keys | {"p": lambda: self.click(go.PASS)}, HELP)
        self.solved: set[str] = set()
        self.menu = self.on_value(ipywidgets.Dropdown(description="Puzzle"), self.choose)
        self.heading, self.about, self.task = Text("go-heading"), Text("go-note"), Text()
        self.hints, self.explanation = Text("go-note"), Text()
        self.hint_button = self.button("Hint", self.hint, icon="lightbulb", tooltip="Hint (H)")
        self.undo_button = self.button("Undo", self.undo, icon="undo", tooltip="Undo (U)")
        self.retry_button = self.button("Try again", self.retry, tooltip="Try again (T)")
        self.next_button = self.button("Next puzzle", self.next, tooltip="Next puzzle (N)")
        self.slider = self.on_value(ipywidgets.IntSlider(description="Replay"), self._replay)
        for control in (self.menu, self.next_button):
            reveal(control, len(self.puzzles) > 1)
        self.panel.children = [
            *(row(self.menu, self.next_button), self.heading, self.about, self.task),
            row(self.hint_button, group(self.undo_button, self.retry_button)),
            *(self.hints, self.slider, self.explanation),
        ]
        self.choose(0)
        # What is solved stays solved when puzzles are added, so every list has the same start.
        self.keeper = Keeper(self, "puzzles", keep, "", self._write, self._restore)
        copy = CopyButton(self, lambda: as_python(self.scene.position), label="Copy as Python")
        self.children = [self.table, row(copy, self.keeper)]

    @property
    def puzzle(self) -> go.Puzzle:
        return self.puzzles[self._index]

    def still(self) -> Drawing:
        return self.scene.still(textwrap.fill(self.puzzle.task, 34))

    def choose(self, index: int) -> None:
        """Show the puzzle at this place in the list."""
        self._index, self._hints_given = index % len(self.puzzles), 0
        self.retry()
        self.announce(f"{self.puzzle.title}. {self.puzzle.task}")

    def next(self) -> None:
        self.choose(self._index + 1)

    def retry(self) -> None:
        self.attempt, self._answers = self.puzzle.attempt(), 0
        self._redraw()

    def undo(self) -> None:
        self.attempt.undo()
        self._answers = 0
        self._redraw()

    def click(self, point: go.Point) -> None:
        with self.lock:
            self._answers = len(self.attempt.play(point))
            if self.attempt.status == "solved":
                self.solved.add(self.puzzle.name)
            self._redraw()

    def clicked(self, point: go.Point) -> None:
        try:
            self.click(point)
        except go.IllegalMove:
            self.paint(replace(self.scene, refused=point))
            raise

    def _write(self) -> dict[str, Any]:
        return {"solved": sorted(self.solved), "puzzle": self.puzzle.name}

    def _restore(self, state: dict[str, Any]) -> None:
        names, shown = [puzzle.name for puzzle in self.puzzles], state["puzzle"]
        self.solved = set(map(str, state["solved"]))
        self.choose(names.index(shown) if shown in names else 0)

    def hint(self) -> None:
        """Give the next hint. After the last, show the moves that work."""
        if self.attempt.status != "playing":
            self._redraw()
        elif self._hints_given < len(self.puzzle.hints):
            self._hints_given += 1
            self._redraw()
            self.announce(self.puzzle.hints[self._hints_given - 1])
        else:
            moves = self.attempt.right_moves
            self.scene.labels = dict.fromkeys(moves, "✓")
            self.paint(self.scene)
            self.say(f"Play {' or '.join(sorted(map(self.puzzle.position.name, moves)))}.")

    def _replay(self, shown: int) -> None:
        """Show a wrong move and its refutation, numbered, as far as the slider says."""
        game = self.attempt.game.copy()
        for _ in range(self._answers + 1 - shown):
            game.undo()
        scene = Scene.of(game)
        numbered = enumerate(game.moves[len(game.moves) - shown :], start=1)
        scene.labels = {point: str(n) for n, (_, point) in numbered if point != go.PASS}
        scene.marks = [p for p in self.puzzle.marked if game.position[p] == self.puzzle.position[p]]
        scene.ghost, scene.last, scene.ko = go.EMPTY, None, None
        self.paint(scene)
        self.say(self.attempt.message, "warning")

    def _slide_to_end(self, end: int) -> None:
        """Move the slider, one trait at a time.

        Given a new end and a new value together, the browser sends the old value back as if the
        player had dragged it there.
        """
        self.set_quietly(self.slider, max=max(end, self.slider.max))
        self.set_quietly(self.slider, value=end)
        self.set_quietly(self.slider, max=end)

    def _redraw(self) -> None:
        puzzle, attempt, status = self.puzzle, self.attempt, self.attempt.status
        if status == "failed":
            self._replay(self._answers + 1)
            self._slide_to_end(self._answers + 1)
        else:
            scene = Scene.of(attempt.game)
            scene.marks = attempt.marked
            scene.ghost = puzzle.to_play if status == "playing" else go.EMPTY
            self.paint(scene)
        self.say(attempt.message, KINDS[status])
        reveal(self.slider, status == "failed")

        titles = [
            (f"{i + 1}. {one.title}{' ✓' * (one.name in self.solved)}", i)
            for i, one in enumerate(self.puzzles)
        ]
        self.set_quietly(self.menu, options=titles, value=self._index)
        self.heading.write(puzzle.title)
        count = sum(one.name in self.solved for one in self.puzzles)
        done = f" · {count} of {len(titles)} solved" if len(titles) > 1 else ""
        self.about.write(f"Grade {puzzle.grade} of 5{done}")
        self.task.write(puzzle.task)
        given = enumerate(puzzle.hints[: self._hints_given], start=1)
        self.hints.write("\n".join(f"Hint {n}: {hint}" for n, hint in given))
        self.explanation.write(" ".join(puzzle.explanation.split()) if status == "solved" else "")
        self.hint_button.description = (
            "Hint" if self._hints_given < len(puzzle.hints) else "Show me"
        )
        self.hint_button.disabled = status != "playing"
        if status == "solved":
            self.next_button.add_class("gl-primary")
        else:
            self.next_button.remove_class("gl-primary")
        self.changed()
