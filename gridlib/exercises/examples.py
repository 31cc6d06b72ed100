"""Short ways to write the patterns, positions and games in an exercise's literal examples."""

from gridlib import go, life


def as_cells(picture: str) -> life.Cells:
    """The live cells of a picture whose rows are split by `/`."""
    return life.from_picture(picture.replace("/", "\n"))


def as_position(diagram: str) -> go.Position:
    """The position of a diagram whose rows are split by `/`."""
    return go.Position.from_diagram(diagram)


def as_game(diagram: str, to_play: int = go.BLACK, moves: str = "", komi: float = 0.5) -> go.Game:
    """A game that starts from a diagram, after some moves such as "C3 pass"."""
    game = go.Game.from_position(as_position(diagram), to_play, komi=komi)
    for move in moves.split():
        game.play(move)
    return game
