"""Priors: the wins and losses that a move starts with, which real playouts soon outweigh."""

from gridlib.bots.compiled.board import (
    EMPTY,
    PASS,
    Board,
    compiled,
    copy_board,
    groups_beside,
    inlined,
    play,
)
from gridlib.bots.compiled.shapes import is_good_shape, surroundings
from gridlib.bots.compiled.tactics import dies_in_ladder, distance, is_self_atari


@inlined
def line_number(board: Board, point: int) -> int:
    """1 on the edge of the board, 2 on the next line in, and so on."""
    row, col = point // board.stride, point % board.stride
    return min(row, col, board.rows + 1 - row, board.stride - col)


@compiled
def is_lonely(board: Board, point: int) -> bool:
    """Is there no stone in the 5x5 square around this point?"""
    for near in surroundings(board, point):
        if board.group[near] != 0:
            return False
        if board.color[near] == EMPTY:
            for far in surroundings(board, near):
                if board.group[far] != 0:
                    return False
    return True


@compiled
def prior(board: Board, scratch: Board, point: int) -> tuple[int, int]:
    """The (wins, losses) that a move starts with. Ladders are read out on `scratch`."""
    wins = losses = 5
    if point == PASS:
        return wins, losses + 30
    if is_good_shape(board, point):
        wins += 10
    if board.last != PASS and distance(board, point, board.last) <= 3:
        wins += 16 - 4 * distance(board, point, board.last)
    if is_lonely(board, point):
        if line_number(board, point) <= 2:
            losses += 30
        else:
            wins += 10
    if is_self_atari(board, point):
        return wins, losses + 20
    for group in groups_beside(board, point):
        if group == 0 or board.liberties[group] > 2:
            continue
        is_mine, in_atari = board.color[group] == board.to_play, board.liberties[group] == 1
        worth = 15 if board.stones[group] == 1 else 30
        if in_atari and not is_mine:  # a capture
            wins += worth
        elif in_atari:  # an escape, unless it runs into a ladder
            copy_board(board, scratch)
            play(scratch, point)
            if dies_in_ladder(scratch, point):
                losses += 30
            else:
                wins += worth
        elif not is_mine:  # an atari
            wins += 5
    return wins, losses
