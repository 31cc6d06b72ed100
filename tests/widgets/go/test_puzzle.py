from gridlib import go
from gridlib.widgets import PuzzleBoard
from tests.widgets.go.user import click, is_visible, press


def test_every_puzzle_is_solved_by_clicking_its_solution():
    board = PuzzleBoard()
    for puzzle in go.puzzles():
        assert board.task.text == puzzle.task and not board.explanation.text
        click(board, *(point for color, point in puzzle.solution if color == puzzle.to_play))
        assert board.status.kind == "success" and board.explanation.text
        press(board, "n")
    assert board.solved == {puzzle.name for puzzle in go.puzzles()}
    assert all(label.endswith("✓") for label, _ in board.menu.options)


def test_a_wrong_move_is_refuted_move_by_move_and_can_be_retried():
    board = PuzzleBoard("first-ladder")
    attempt = board.model.attempt
    click(board, min(set(attempt.game.legal_moves()) - attempt.right_moves))
    assert board.status.kind == "warning" and is_visible(board.slider)
    assert {"1", "2"} <= set(board.scene.labels.values())
    board.slider.value = 0
    assert board.scene.position == board.puzzle.position and not board.scene.labels
    press(board, "t")
    assert board.model.attempt.status == "playing" and not is_visible(board.slider)
    assert board.solved == set()


def test_hints_come_one_at_a_time_and_end_with_the_move():
    board = PuzzleBoard("last-liberty")
    for count, hint in enumerate(board.puzzle.hints, start=1):
        press(board, "h")
        assert board.hints.text.endswith(hint) and board.hints.text.count("Hint ") == count
    assert not board.scene.labels
    press(board, "h")
    assert set(board.scene.labels) == board.model.attempt.right_moves
