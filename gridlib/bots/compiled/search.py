"""Tree search with RAVE: descend, play out, update.

RAVE (Gelly and Silver's rapid action value estimation) lets one playout speak about many moves:
if Black won after playing a point at any time, that point is probably good for Black now. This
hearsay guides the search at first, and fades as a move collects playouts of its own.
"""

import numpy as np

from gridlib.bots.compiled.board import (
    BLACK,
    PASS,
    Board,
    compiled,
    copy_board,
    entry_point,
    inlined,
    opponent,
    play,
)
from gridlib.bots.compiled.playout import play_out
from gridlib.bots.compiled.priors import prior
from gridlib.bots.compiled.tactics import is_sensible

# The tree is an array of these. Node 0 is the root, and a node's children lie side by side.
# Wins are those of the player who made the node's move.
NODE = np.dtype(
    [(name, "i8") for name in ("move", "first_child", "children")]
    + [(name, "f4") for name in ("visits", "wins", "prior_visits", "prior_wins")]
    + [(name, "f4") for name in ("rave_visits", "rave_wins")]
)
EXPAND_AFTER = 6  # visits to a node before it gets children
RAVE_FADE = 2000  # visits at which a move's own results weigh as much as any amount of hearsay
MARGIN_SHARE = 0.04  # of a result; so that a bot sure of winning still plays for points
MAX_DEPTH = 200


@compiled
def expand(
    tree: np.ndarray, node: int, used: int, board: Board, scratch: Board, allowed: np.ndarray
) -> int:
    """Give a node a child for each sensible, allowed move. Returns the nodes now in use."""
    tree[node].first_child = used
    for slot in range(board.empty_count + 1):
        move = board.empties[slot] if slot < board.empty_count else PASS
        if move == PASS or (allowed[move] and is_sensible(board, move)):
            wins, losses = prior(board, scratch, move)
            child = tree[used]
            child.move, child.prior_wins, child.prior_visits = move, wins, wins + losses
            used += 1
    tree[node].children = used - tree[node].first_child
    return used


@compiled
def best_child(tree: np.ndarray, node: int) -> int:
    """The child with the best blend of its own win rate and its RAVE win rate."""
    best, best_value = 0, -1.0
    for index in range(tree[node].first_child, tree[node].first_child + tree[node].children):
        child = tree[index]
        visits = child.visits + child.prior_visits
        hearsay = RAVE_FADE / (RAVE_FADE + child.rave_visits)
        wins = child.wins + child.prior_wins + hearsay * child.rave_wins
        value = wins / (visits + hearsay * child.rave_visits)
        if value > best_value:
            best, best_value = index, value
    return best


@inlined
def result_for_black(margin: float) -> float:
    """Nearly 1 for a win and nearly 0 for a loss, and a little more for a better margin."""
    won = 0.5 if margin == 0 else 1.0 if margin > 0 else 0.0
    return (1 - MARGIN_SHARE) * won + MARGIN_SHARE * (0.5 + 0.5 * margin / (abs(margin) + 10))


@compiled
def update(
    tree: np.ndarray, path: np.ndarray, depth: int, board: Board, result: float, first: np.ndarray
) -> None:
    """Credit a playout's result to the nodes on its path, and to their children's RAVE counts."""
    for point in range(board.length):
        first[point] = 0  # who played there first, counting from the node in hand
    color = board.to_play
    for turn in range(board.move_count - 1, -1, -1):
        color = opponent(color)
        first[board.moves[turn]] = color
        if turn > depth:
            continue
        won = result if color == BLACK else 1 - result
        node = tree[path[turn]]
        node.visits += 1
        node.wins += 1 - won
        for index in range(node.first_child, node.first_child + node.children):
            child = tree[index]
            played = (first[child.move] == color) & (child.move != PASS)
            child.rave_visits += played
            child.rave_wins += played * won


@entry_point
def search(
    tree: np.ndarray,
    used: int,
    boards: np.ndarray,
    legal: np.ndarray,
    komi: float,
    playouts: int,
    ownership: np.ndarray,
) -> int:
    """Grow the tree by some playouts. Returns the nodes now in use.

    `boards` holds the position and two boards to work on. `legal` marks the points allowed at
    the root, which is how superko gets in: deeper down, only simple ko is known.
    """
    start, board, scratch = boards[0], boards[1], boards[2]
    path, first = np.empty(MAX_DEPTH + 1, np.int64), np.empty(start.length, np.int64)
    anywhere = np.ones(start.length, np.bool_)
    for _ in range(playouts):
        copy_board(start, board)
        node = depth = path[0] = 0
        while depth < min(MAX_DEPTH, start.length):
            if tree[node].children == 0:
                is_ripe = depth == 0 or tree[node].visits >= EXPAND_AFTER
                if not is_ripe or used + start.length > len(tree):
                    break
                used = expand(tree, node, used, board, scratch, anywhere if depth else legal)
            node = best_child(tree, node)
            play(board, tree[node].move)
            depth += 1
            path[depth] = node
        result = result_for_black(play_out(board, ownership) - komi)
        update(tree, path, depth, board, result, first)
    return used
