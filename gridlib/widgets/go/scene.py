"""What is painted on a clickable Go board, and the same in the form that the browser reads."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from gridlib import draw, go
from gridlib.draw.figure import Drawing
from gridlib.draw.go.layout import layout, letter
from gridlib.draw.go.paint import group_color


@dataclass
class Scene:
    """A position, and all that is shown on top of it."""

    position: go.Position
    ghost: int = go.EMPTY  # the colour of the stone that follows the pointer
    last: go.Point = None
    ko: go.Point = None
    refused: go.Point = None
    labels: dict[go.Point, str] = field(default_factory=dict)
    marks: Collection[go.Point] = ()
    dead: Collection[go.Point] = ()
    squares: dict[go.Point, float] = field(default_factory=dict)  # -1 White's to +1 Black's
    groups: dict[int, set[go.Point]] = field(default_factory=dict)  # the key picks the letter
    liberties: list[tuple[set[go.Point], set[go.Point]]] = field(default_factory=list)  # on hover
    graph: bool = False
    symbols: dict[go.Point, str] = field(default_factory=dict)  # triangle, square, circle or cross
    branches: dict[go.Point, str] = field(default_factory=dict)  # where variations go on

    @classmethod
    def of(cls, game: go.Game) -> "Scene":
        """A game as it stands, ready for the next move."""
        last = game.moves[-1].point if game.moves else go.PASS
        return cls(
            game.position,
            ghost=go.EMPTY if game.is_over else game.to_play,
            last=None if last == go.PASS or game.position[last] == go.EMPTY else last,
            ko=None if game.is_over else game.ko,
        )

    def still(self, title: str | None = None) -> Drawing:
        """The scene as a picture."""
        groups = [self.groups[key] for key in sorted(self.groups)]
        if self.graph:
            return draw.graph(self.position, groups=groups, marks=self.marks, title=title)
        return draw.position(
            self.position,
            labels=self.labels,
            symbols=self.symbols,
            branches=self.branches,
            marks=self.marks,
            groups=groups,
            dead=self.dead,
            last=self.last,
            heat=self.squares,
            title=title,
        )

    def for_browser(self) -> dict[str, Any]:
        """The scene with each point given by its number, as paint.js wants it."""
        number = self.position.board.numbers

        def numbers(points: Iterable[go.Point]) -> list[int]:
            return sorted(number[point] for point in points if point is not None)

        owners = {point: key for key, group in self.groups.items() for point in group}
        edges: dict[int, list[int]] = {key: [] for key in self.groups}
        for edge, (a, b) in enumerate(layout(self.position).strokes if owners else ()):
            if a in owners and owners[a] == owners.get(b):
                edges[owners[a]].append(edge)
        groups = [
            {
                "points": numbers(group),
                "edges": edges[key],
                "letter": letter(key),
                **dict(zip(("color", "ink"), group_color(key))),
            }
            for key, group in self.groups.items()
        ]
        return {
            "stones": "".join(map(str, self.position.colors)),
            "ghost": int(self.ghost),
            "last": numbers([self.last]),
            "ko": numbers([self.ko]),
            "refused": numbers([self.refused]),
            "labels": [[number[point], text] for point, text in self.labels.items()],
            "symbols": [[number[point], name] for point, name in self.symbols.items()],
            "branches": [[number[point], text] for point, text in self.branches.items()],
            "marks": numbers(self.marks),
            "dead": numbers(self.dead),
            "squares": [[number[p], round(float(x), 2)] for p, x in self.squares.items() if x],
            "groups": groups,
            "liberties": [[numbers(group), numbers(free)] for group, free in self.liberties],
            "graph": self.graph,
        }


def geometry(position: go.Position) -> dict[str, Any]:
    """The empty board under a position, as paint.js wants it."""
    board, shape = position.board, layout(position)
    size = "{} by {}".format(*board.shape) if board.shape else f"{len(board.points)} points"
    left, top, right, bottom = shape.bounds()
    room = 0.2 if max(board.shape or [0]) > 13 else 0  # small stones have large coordinates
    return {
        "about": f"Go board, {size}.",
        "bounds": (left - room, top, right, bottom + room),
        "xy": [shape.xy[point] for point in board.points],
        "names": [board.name(point) for point in board.points],
        "edges": list(shape.strokes.values()),
        "ends": [[board.numbers[a], board.numbers[b]] for a, b in shape.strokes],
        "tags": shape.tags,
        "coordinates": shape.coordinates,
        "stars": shape.stars,
        "dotted": shape.dotted,
        "dot": shape.dot,
        "textSize": shape.text_size,
        "pixels": shape.pixels,  # of the smallest stone at which the names can be read
    }
