"""Inputs that many exercises try, the smallest first so that a failure is easy to study."""

import random

from gridlib import go, life

_PICTURES = ["O", "OO", "OOO", "OO\nO.", "OO\nOO", ".O.\nOOO", "O.O\n.O.\nO.O", ".O.\n..O\nOOO"]

_CROWDS = ["OOO\nO.O\nOOO", "OOO\nOOO\nOOO", "OOO\nO.O\nOO.", "OOO\nOOO\nOO."]  # 8 and 7 neighbours

_DIAGRAMS = [
    ".../.X./...",
    "X../.../...",
    ".../XX./...",
    ".../XO./...",
    "X../.X./...",
    "X.X/.../O.O",
    "XX./X../...",
    "OX./.../..O",
    ".O./O../...",
    ".OX/OX./...",
    ".X./XOX/...",
    "XOX./..../.OO.",
    ".XX./XOOX/.X..",
    "XXX./X.XO/XXXO",
    "..X../.XOX./XOO../.XO../.....",
    "XXXXX/....X/XXX.X/X...X/XXXXX",  # a group that a flood must follow round
]


def patterns() -> list[life.Cells]:
    """Small patterns, the empty one, one on negative coordinates, soups, crowds and a far one."""
    small = [life.from_picture(picture) for picture in _PICTURES]
    soups = [life.soup(size + 2, size, 0.45, seed=size) for size in range(3, 13)]
    crowds = [life.from_picture(picture) for picture in _CROWDS]
    far = life.shift(small[-1], 120, 150)
    return [*small, set(), life.shift(small[-1], -4, -7), *soups, *crowds, far]


def positions() -> list[go.Position]:
    """Small positions, an empty one, and some from random games on oblong boards."""
    small = [go.Position.from_diagram(diagram) for diagram in _DIAGRAMS]
    shapes = [(3, 4), (4, 3), (4, 4), (4, 5), (5, 5), (6, 5), (5, 7), (7, 7)]
    return [*small, go.Position.empty(3), *map(_half_played, shapes)]


def is_pattern(cells: object) -> bool:
    """Whether this is a set of (x, y) pairs of whole numbers."""
    return isinstance(cells, set | frozenset) and all(
        isinstance(cell, tuple) and list(map(type, cell)) == [int, int] for cell in cells
    )


def is_reachable(position: go.Position) -> bool:
    """Whether play could reach this position, which is so if every group has a liberty."""
    groups = (group for color in (go.BLACK, go.WHITE) for group in go.groups(position, color))
    return all(go.liberties(position, group) for group in groups)


def _half_played(shape: tuple[int, int]) -> go.Position:
    rows, cols = shape
    game, chance = go.Game(shape), random.Random(rows * 100 + cols)
    for _ in range(rows * cols * 3 // 4):
        game.play(chance.choice(sorted(game.legal_moves())))
    return game.position
