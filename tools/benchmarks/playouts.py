"""Compiled heavy playouts against light playouts in plain Python, and the time of dead_stones.

The peer is written for speed: one flat list, groups that keep their liberties as sets, and a list
of empty points. It plays any legal move that fills no eye; the compiled playouts do more per move.
"""

import random
import time
from statistics import fmean

import numpy as np
from numba import njit

from gridlib import bots, go
from gridlib.bots import plain
from gridlib.bots.compiled import bridge
from gridlib.bots.compiled.board import CAPACITY, Board, copy_board
from gridlib.bots.compiled.playout import play_out
from gridlib.bots.loading import load

EDGE = 3


def light_playout(size, rng):
    """Play from the empty board. Returns the moves, and the last board as rows."""
    stride = size + 1
    empties = [(row + 1) * stride + col + 1 for row in range(size) for col in range(size)]
    colors = [EDGE] * ((size + 2) * stride + 1)
    for point in empties:
        colors[point] = 0
    groups = [None] * len(colors)  # for each stone, its group's (stones, liberties)
    color, ko, passes, moves, chance = 1, 0, 0, [], rng.random
    while passes < 2 and len(moves) < 3 * len(colors):
        enemy, untried, move = 3 - color, len(empties), 0
        while untried and not move:
            slot = int(chance() * untried)
            untried -= 1
            point = empties[slot]
            empties[slot], empties[untried] = empties[untried], point
            around = (point - stride, point - 1, point + 1, point + stride)
            is_legal, is_eye = False, True
            for other in around:
                there = colors[other]
                if not there:
                    is_legal, is_eye = True, False
                    break
                if there == color:
                    is_legal = is_legal or len(groups[other][1]) > 1
                elif there == enemy:
                    is_legal, is_eye = is_legal or len(groups[other][1]) == 1, False
            if is_eye:
                above, below = around[0], around[3]
                corners = [
                    colors[above - 1],
                    colors[above + 1],
                    colors[below - 1],
                    colors[below + 1],
                ]
                is_eye = corners.count(enemy) + (EDGE in corners) < 2
            if is_legal and not is_eye and point != ko:
                move = point
        passes, ko = 0 if move else passes + 1, 0
        if move:
            empties[untried] = empties[-1]
            empties.pop()
            before, colors[move] = len(empties), color
            mine = groups[move] = ([move], set())
            for other in around:
                there, group = colors[other], groups[other]
                if not there:
                    mine[1].add(other)
                elif there == enemy:
                    group[1].discard(move)
                    if not group[1]:
                        capture(group[0], colors, groups, stride, color)
                        empties += group[0]
                elif there == color and group is not mine:
                    if len(group[0]) > len(mine[0]):
                        mine, group = group, mine
                    mine[0].extend(group[0])
                    mine[1].update(group[1])
                    for stone in group[0]:
                        groups[stone] = mine
            mine[1].discard(move)
            if len(empties) - before == len(mine[0]) == len(mine[1]) == 1:
                ko = empties[-1]
        moves.append(move)
        color = enemy
    return moves, [colors[row * stride + 1 : (row + 1) * stride] for row in range(1, size + 1)]


def capture(stones, colors, groups, stride, captor):
    for stone in stones:
        colors[stone] = 0
        for other in (stone - stride, stone - 1, stone + 1, stone + stride):
            if colors[other] == captor:
                groups[other][1].add(stone)


def replay(size, moves):
    """The position after these moves on a padded board, by the graph rules."""
    game = go.Game(size, rules="japanese")
    for move in moves:
        game.play(divmod(int(move) - size - 2, size + 1) if move else go.PASS)
    return game.position


@njit(error_model="numpy")
def heavy_playouts(start: Board, board: Board, playouts: int, ownership: np.ndarray) -> None:
    """The strong bot's playouts, without its search."""
    for _ in range(playouts):
        copy_board(start, board)
        play_out(board, ownership)


def check(size, rng):
    """Both kinds of playout are legal games, and end where the graph rules say."""
    for _ in range(5):
        moves, rows = light_playout(size, rng)
        assert replay(size, moves) == go.Position.from_array(rows)
        start, board, _ = bridge.new_boards(go.Position.empty(size), go.BLACK, rng)
        heavy_playouts(start, board, 1, np.zeros(CAPACITY, np.int64))
        end = replay(size, board["moves"][: board["move_count"]])
        assert all(board["color"][bridge.index(end, point)] == end[point] for point in end.graph)


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def rates(size, rng):
    """Playouts a CPU second: the best of five turns each, so that all meet the same load."""
    game, n = go.Game(size), 500_000 // size**2 // 100 * 100
    start, board, _ = bridge.new_boards(game.position, go.BLACK, rng)
    work = [
        (n // 50, lambda: [plain.play_out(game, rng) for _ in range(n // 50)]),
        (n // 10, lambda: [light_playout(size, rng) for _ in range(n // 10)]),
        (n, lambda: heavy_playouts(start, board, n, np.zeros(CAPACITY, np.int64))),
        (n, lambda: bots.analyze(game, playouts=n, seed=0)),
    ]
    turns = [[count / seconds(run) for count, run in work] for _ in range(5)]
    return [max(column) for column in zip(*turns)]


def main():
    load()
    rng = random.Random(0)
    print("| Playouts a second | On `Game` | Light, Python | Heavy, compiled | Ratio | In search |")
    print("|---|---|---|---|---|---|")
    for size in (9, 13, 19):
        check(size, rng)
        on_game, light, heavy, searching = rates(size, rng)
        print(
            f"| {size}x{size} | {on_game:,.0f} | {light:,.0f} | {heavy:,.0f} "
            f"| {heavy / light:.1f}x | {searching:,.0f} |"
        )
    # Stones scattered by a playout that stops at move 0, 100, 200 or 300.
    positions = [replay(19, light_playout(19, rng)[0][:stop]) for stop in (0, 100, 200, 300)]
    times = [seconds(lambda p=position: bots.dead_stones(p)) for position in positions]
    print(f"\n`dead_stones` on 19x19: {fmean(times):.2f} CPU seconds, {max(times):.2f} at most.")


if __name__ == "__main__":
    main()
