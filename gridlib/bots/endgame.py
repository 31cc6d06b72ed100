"""Quick playouts of a finished game, on any graph, in which both sides defend what they have.

They need nothing compiled. A set of points is one integer, with a bit for each point's number, so
that joining two groups' liberties is a single `|`.
"""

import random
from collections import Counter
from copy import copy

from gridlib.go import BLACK, EMPTY, WHITE, Position

NO_POINT = -1


def _diagonals(adjacent: tuple[tuple[int, ...], ...], point: int) -> list[int]:
    """The other points that touch two of this one's neighbours."""
    reached = Counter(other for neighbor in adjacent[point] for other in adjacent[neighbor])
    return [other for other, ways in reached.items() if ways > 1 and other != point]


class Playout:
    """A position that is played on in place. Simple ko holds, and there is no suicide."""

    def __init__(self, position: Position) -> None:
        self.adjacent = position.board.adjacent
        points = range(len(self.adjacent))
        self.diagonals = [_diagonals(self.adjacent, point) for point in points]
        self.colors = [EMPTY for _ in points]
        self.group = list(points)  # for each stone, the one stone that stands for its group
        self.stones: list[tuple[int, ...]] = [() for _ in points]  # by group
        self.liberties = [0 for _ in points]  # by group
        self.empty = [point for point in points if position.colors[point] == EMPTY]
        self.ko = self.last_capture = NO_POINT
        for point, color in enumerate(position.colors):
            if color != EMPTY:
                self._add_stone(point, color)

    def copy(self) -> "Playout":
        other = copy(self)
        other.colors, other.group, other.empty = self.colors[:], self.group[:], self.empty[:]
        other.stones, other.liberties = self.stones[:], self.liberties[:]
        return other

    def finish(self, color: int, rng: random.Random) -> int:
        """Play from `color`'s turn until both pass. Returns the number of moves."""
        last, passes, moves = NO_POINT, 0, 0
        while passes < 2 and moves < 3 * len(self.colors):  # a triple ko would never end
            move = NO_POINT if last == NO_POINT else self._reply(last, color, rng)
            last = self._random_move(color, rng) if move == NO_POINT else move
            self.play(last, color)
            passes = passes + 1 if last == NO_POINT else 0
            color, moves = BLACK + WHITE - color, moves + 1
        return moves

    def play(self, point: int, color: int) -> None:
        """Play a legal move, or pass with NO_POINT."""
        self.ko = self.last_capture = NO_POINT
        if point == NO_POINT:
            return
        self.empty.remove(point)
        self._add_stone(point, color)
        colors, group, liberties, captured = self.colors, self.group, self.liberties, 0
        for neighbor in self.adjacent[point]:
            if not liberties[group[neighbor]] and EMPTY != colors[neighbor] != color:
                captured += self._remove(group[neighbor])
                self.last_capture = neighbor
        if captured == 1 == len(self.stones[group[point]]) == liberties[group[point]].bit_count():
            self.ko = self.last_capture

    def _add_stone(self, point: int, color: int) -> None:
        colors, group, stones, liberties = self.colors, self.group, self.stones, self.liberties
        colors[point], group[point], stones[point] = color, point, (point,)
        mine, free, taken = point, 0, ~(1 << point)
        for neighbor in self.adjacent[point]:
            other = group[neighbor]
            if colors[neighbor] == EMPTY:
                free |= 1 << neighbor
            elif colors[neighbor] != color:
                liberties[other] &= taken
            elif other != mine:
                free |= liberties[other]
                if len(stones[other]) >= len(stones[mine]):
                    mine, other = other, mine
                stones[mine] += stones[other]
                for stone in stones[other]:
                    group[stone] = mine
        liberties[mine] = free & taken

    def _remove(self, group: int) -> int:
        stones = self.stones[group]
        for stone in stones:
            self.colors[stone] = EMPTY
            for neighbor in self.adjacent[stone]:
                self.liberties[self.group[neighbor]] |= 1 << stone
        self.empty += stones
        return len(stones)

    def _liberties_after(self, point: int, color: int) -> int:
        """How many liberties a stone here would have: 0 if it is illegal, and 2 if it captures."""
        colors, group, liberties = self.colors, self.group, self.liberties
        free = bit = 1 << point
        for neighbor in self.adjacent[point]:
            if colors[neighbor] == EMPTY:
                free |= 1 << neighbor
            elif colors[neighbor] == color:
                free |= liberties[group[neighbor]]
            elif liberties[group[neighbor]] == bit:
                return 0 if point == self.ko else 2
        return free.bit_count() - 1

    def _is_eye(self, point: int, color: int) -> bool:
        """Friends on all sides, none in atari, and too few enemies on the diagonals to cut them."""
        beside = self.adjacent[point]
        for neighbor in beside:
            if self.colors[neighbor] != color or self.liberties[self.group[neighbor]] == 1 << point:
                return False
        corners = [self.colors[corner] for corner in self.diagonals[point]]
        enemies = corners.count(BLACK + WHITE - color)
        return not enemies or len(corners) - enemies >= len(beside) - 1

    def _random_move(self, color: int, rng: random.Random) -> int:
        """Any move that neither fills an eye nor throws stones away."""
        empty = self.empty
        for untried in range(len(empty), 0, -1):
            index = int(rng.random() * untried)
            point = empty[index]
            if not self._is_eye(point, color):
                left = self._liberties_after(point, color)
                if left > 1 or (left == 1 and self._is_fair_sacrifice(point, color)):
                    return point
            empty[index], empty[untried - 1] = empty[untried - 1], point
        return NO_POINT

    def _is_fair_sacrifice(self, point: int, color: int) -> bool:
        """Is this self-atari a single stone, or a clump that fills an eye space and leaves one eye?

        Refusing all other self-ataris is what keeps both sides of a seki alive.
        """
        clump, free, enemies = {point}, 1 << point, []
        for neighbor in self.adjacent[point]:
            if self.colors[neighbor] == EMPTY:
                free |= 1 << neighbor
            elif self.colors[neighbor] == color:
                clump.update(self.stones[self.group[neighbor]][:6])
                free |= self.liberties[self.group[neighbor]]
            else:
                enemies.append(self.liberties[self.group[neighbor]])
        if len(clump) == 1:
            return True
        if len(clump) > 5 or free not in enemies:  # the enemy must have no other liberty
            return False
        # The shapes that make only one eye have a stone beside all the others, or a loop.
        links = [len(clump.intersection(self.adjacent[stone])) for stone in clump]
        return max(links) == len(clump) - 1 or sum(links) >= 2 * len(clump)

    def _reply(self, last: int, color: int, rng: random.Random) -> int:
        """The most urgent answer to the last move. Each rule is sometimes skipped, for variety."""
        if rng.random() < 0.9 and (move := self._answer_atari(last, color)) != NO_POINT:
            return move
        if self.last_capture != NO_POINT and (move := self._vital_point()) != NO_POINT:
            return move
        choices = self._fights_for_liberties(last) if rng.random() < 0.5 else []
        if not choices and rng.random() < 0.5:
            beside = [point for point in self.adjacent[last] if self.colors[point] == EMPTY]
            choices = [point for point in beside if self._liberties_after(point, color) > 1]
        return rng.choice(choices) if choices else NO_POINT

    def _answer_atari(self, last: int, color: int) -> int:
        """Save a group that the last move put in atari, or else capture that move."""
        for stone in self.adjacent[last]:
            is_in_atari = self.colors[stone] == color and self._last_liberty(stone) != NO_POINT
            if is_in_atari and (move := self._rescue(stone, color)) != NO_POINT:
                return move
        return self._last_liberty(last)

    def _last_liberty(self, stone: int) -> int:
        """Where this stone's group can be captured now, or NO_POINT."""
        free = self.liberties[self.group[stone]]
        point = free.bit_length() - 1
        return point if free.bit_count() == 1 and point != self.ko else NO_POINT

    def _rescue(self, stone: int, color: int) -> int:
        """A move that gets this stone's group out of atari, by a capture or by running."""
        for friend in self.stones[self.group[stone]]:
            for other in self.adjacent[friend]:
                if EMPTY != self.colors[other] != color and self._last_liberty(other) != NO_POINT:
                    return self._last_liberty(other)
        way_out = self._last_liberty(stone)
        return way_out if self._liberties_after(way_out, color) > 1 else NO_POINT

    def _fights_for_liberties(self, last: int) -> list[int]:
        """For each group at or beside the last move with two liberties, the one it would run to."""
        points = []
        for stone in (*self.adjacent[last], last):
            free = self.liberties[self.group[stone]]
            if self.colors[stone] != EMPTY and free.bit_count() == 2:
                highest, lowest = free.bit_length() - 1, (free & -free).bit_length() - 1
                points.append(max(highest, lowest, key=self._room))
        return [point for point in points if self._room(point) >= 2]

    def _room(self, point: int) -> int:
        """How many empty points are beside this one."""
        return [self.colors[neighbor] for neighbor in self.adjacent[point]].count(EMPTY)

    def _vital_point(self) -> int:
        """The middle of the small eye space that a capture has just left."""
        start = self.last_capture
        near = [start, *(p for p in self.adjacent[start] if self.colors[p] == EMPTY)]
        middle = max(near, key=self._room)
        arms = [p for p in self.adjacent[middle] if self.colors[p] == EMPTY]
        return middle if len(arms) > 1 and all(self._room(p) == 1 for p in arms) else NO_POINT
