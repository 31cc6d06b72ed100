"""The state of a puzzle board, and what each action does to it. There is no widget in here."""

from contextlib import suppress

from gridlib import go
from gridlib.draw.words import counted
from gridlib.paths import notebook_folder
from gridlib.widgets.earlier import Entry, digest
from gridlib.widgets.go.kept import position_thumbnail
from gridlib.widgets.go.scene import Scene
from gridlib.widgets.go.writing import State
from gridlib.widgets.messages import Messages
from gridlib.widgets.store import FOLDER, read_record

KINDS = {"playing": "info", "solved": "success", "failed": "warning"}


class Solving:
    """A list of puzzles, the names of those that are solved, and an attempt at one of them."""

    refused: go.Point = None  # the point of the illegal click that was just made
    refutation = 0  # how many moves there are from a wrong one onwards
    replayed = 0  # how many of those are showing

    def __init__(self, puzzles: list[go.Puzzle], messages: Messages) -> None:
        self.puzzles, self.messages = puzzles, messages
        self.solved: set[str] = set()
        self._ever_ticked: set[str] = set()  # so that other boards cannot undo Start again
        self.choose(0)

    @property
    def puzzle(self) -> go.Puzzle:
        return self.puzzles[self.index]

    def choose(self, index: int) -> None:
        """Show the puzzle at this place in the list."""
        self.index, self.hints_given = index % len(self.puzzles), 0
        self.retry()
        self.messages.announce(f"{self.puzzle.title}. {self.puzzle.task}")

    def next(self) -> None:
        self.choose(self.index + 1)

    def retry(self) -> None:
        self.attempt = self.puzzle.attempt()
        self._tell_verdict()

    def undo(self) -> None:
        self.attempt.undo()
        self._tell_verdict()

    def play(self, point: go.Point) -> None:
        try:
            answers = self.attempt.play(point)
        except go.IllegalMove:
            self.refused = point if point in self.puzzle.position.graph else None
            raise
        if self.attempt.status == "solved":
            self.solved.add(self.puzzle.name)
        self._tell_verdict(len(answers) + 1)

    def hint(self) -> None:
        """Give the next hint. After the last, show the moves that work."""
        self._tell_verdict(self.refutation)
        if self.attempt.status != "playing":
            return
        if self.hints_given < len(self.puzzle.hints):
            self.hints_given += 1
            self.messages.announce(self.puzzle.hints[self.hints_given - 1])
        else:
            self.shows_answer = True
            names = sorted(map(self.puzzle.position.name, self.attempt.right_moves))
            self.messages.say(f"Play {' or '.join(names)}.")

    def replay(self, moves: int) -> None:
        """Show only so many moves of the refutation."""
        self._tell_verdict(self.refutation)
        self.replayed = moves

    def _tell_verdict(self, refutation: int = 0) -> None:
        self.refutation = self.replayed = refutation
        self.refused, self.shows_answer = None, False
        self.messages.say(self.attempt.message, KINDS[self.attempt.status])

    def scene(self) -> Scene:
        """The attempt. A wrong move and its refutation are numbered."""
        attempt, puzzle = self.attempt, self.puzzle
        if attempt.status != "failed":
            scene = Scene.of(attempt.game)
            scene.marks, scene.refused = attempt.marked, self.refused
            scene.ghost = puzzle.to_play if attempt.status == "playing" else go.EMPTY
            scene.labels = dict.fromkeys(attempt.right_moves if self.shows_answer else (), "✓")
            return scene
        game = attempt.game.copy()
        for _ in range(self.refutation - self.replayed):
            game.undo()
        numbered = enumerate(game.moves[len(game.moves) - self.replayed :], start=1)
        return Scene(
            game.position,
            labels={point: str(number) for number, (_, point) in numbered if point != go.PASS},
            marks=[p for p in puzzle.marked if game.position[p] == puzzle.position[p]],
        )

    # Keeping.

    def write(self) -> State:
        ticked = sorted(self._ever_ticked | self.solved)
        return {"solved": sorted(self.solved), "puzzle": self.puzzle.name, "ever_ticked": ticked}

    def restore(self, state: State) -> None:
        names, shown = [puzzle.name for puzzle in self.puzzles], state["puzzle"]
        solved = set(map(str, state["solved"]))
        self._ever_ticked |= self.solved.union(map(str, state.get("ever_ticked", ())))
        self.solved = solved
        self.choose(names.index(shown) if shown in names else 0)

    def make_entry(self, state: State) -> Entry:
        solved = sorted(state["solved"])
        shown = next((one for one in self.puzzles if one.name == state["puzzle"]), self.puzzles[0])
        words = f"{counted(len(solved), 'puzzle')} solved"
        picture = position_thumbnail(shown.position)
        return Entry(state, digest(repr(solved)), words, picture, is_made=bool(solved))

    def add_other_boards_ticks(self) -> None:
        """Tick the puzzles that were solved on any other kept board in this folder."""
        for path in (notebook_folder() / FOLDER).glob("puzzles-*.board.json"):
            with suppress(OSError, ValueError, LookupError, TypeError):  # its own board says so
                solved = read_record(path.read_bytes())["state"]["solved"]
                self.solved |= set(map(str, solved)) - self._ever_ticked
