"""Heavy playouts: games finished at random, except that each move tries to answer the last."""

import numpy as np

from gridlib.bots.compiled.board import (
    BLACK,
    EDGE,
    EMPTY,
    PASS,
    WHITE,
    Board,
    compiled,
    groups_beside,
    inlined,
    move_to_slot,
    neighbors,
    play,
    random_below,
)
from gridlib.bots.compiled.shapes import is_good_shape, surroundings
from gridlib.bots.compiled.tactics import (
    counter_capture,
    empty_neighbors,
    is_safe,
    is_sensible,
    two_liberties,
)


@inlined
def answer_atari(board: Board) -> int:
    """Save the largest group that the last move put in atari, or else capture that move."""
    move, most = PASS, 0
    for group in groups_beside(board, board.last):
        in_atari = (board.color[group] == board.to_play) & (board.liberties[group] == 1)
        if in_atari and board.stones[group] > most:
            rescue = counter_capture(board, group)
            if rescue == PASS and is_safe(board, board.liberty_sum[group]):
                rescue = board.liberty_sum[group]
            if rescue != PASS:
                move, most = rescue, board.stones[group]
    group = board.group[board.last]
    if move == PASS and board.liberties[group] == 1 and board.liberty_sum[group] != board.ko:
        return board.liberty_sum[group]
    return move


@compiled
def vital_point(board: Board, start: int) -> int:
    """The middle of the small eye space that holds `start`: the one point beside all the rest."""
    middle = start
    for neighbor in neighbors(board, start):
        if board.color[neighbor] == EMPTY and empty_neighbors(board, neighbor) > 1:
            middle = neighbor
    for neighbor in neighbors(board, middle):
        if board.color[neighbor] == EMPTY and empty_neighbors(board, neighbor) > 1:
            return PASS
    return middle if empty_neighbors(board, middle) > 1 else PASS


@inlined
def fight_for_liberties(board: Board) -> int:
    """Where a group at or beside the last move has two liberties, take the one it would run to."""
    move, choices = PASS, 0
    for group in groups_beside(board, board.last) + (board.group[board.last],):
        if (group != 0) & (board.liberties[group] == 2):
            point, _ = two_liberties(board, group)
            if empty_neighbors(board, point) >= 2:
                choices += 1
                if random_below(board, choices) == 0:
                    move = point
    return move


@inlined
def shape_move(board: Board) -> int:
    """One of the good shapes around the last move, each with the same chance, or PASS."""
    move, choices = PASS, 0
    for point in surroundings(board, board.last):
        if board.color[point] == EMPTY and is_good_shape(board, point) and is_safe(board, point):
            choices += 1
            if random_below(board, choices) == 0:
                move = point
    return move


@inlined
def random_move(board: Board) -> int:
    """Any sensible move, each with the same chance, or PASS if there is none."""
    for untried in range(board.empty_count, 0, -1):
        point = board.empties[random_below(board, untried)]
        if is_sensible(board, point):
            return point
        move_to_slot(board, point, untried - 1)
    return PASS


@compiled
def choose_move(board: Board) -> int:
    """The most urgent answer to the last move. Each rule is sometimes skipped, for variety."""
    move = PASS
    if board.last != PASS:
        if random_below(board, 100) < 90:
            move = answer_atari(board)
        if move == PASS and board.last_capture != PASS:
            move = vital_point(board, board.last_capture)
        if move == PASS and random_below(board, 100) < 50:
            move = fight_for_liberties(board)
        if move == PASS and random_below(board, 100) < 95:
            move = shape_move(board)
    return move if move != PASS else random_move(board)


@inlined
def owner(board: Board, point: int) -> int:
    """+1 for Black's stone or eye, -1 for White's, 0 for a point that both touch."""
    color = board.color[point]
    if color == EMPTY:
        for neighbor in neighbors(board, point):
            if board.color[neighbor] != EDGE:
                color |= board.color[neighbor]
    return int(color == BLACK) - int(color == WHITE)


@compiled
def play_out(board: Board, ownership: np.ndarray) -> int:
    """Finish the game, add each point's owner to `ownership`, and give Black's lead in area."""
    passes = 0
    while passes < 2 and board.move_count < 3 * board.length:  # a triple ko would never end
        move = choose_move(board)
        play(board, move)
        passes = passes + 1 if move == PASS else 0
    lead = 0
    for point in range(board.length):
        sign = owner(board, point)
        ownership[point] += sign
        lead += sign
    return lead
