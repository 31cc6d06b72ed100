"""A record is a tree of nodes, and each node is a dict of properties such as B[pd] or C[Oops]."""

import string
from contextlib import suppress

from sgfmill import sgf_grammar

from gridlib.errors import FormatError
from gridlib.go.board import PASS, Point, Shape
from gridlib.go.game import Move
from gridlib.go.position import BLACK, WHITE

LETTERS = string.ascii_lowercase + string.ascii_uppercase  # SGF's columns and rows
MOVES = {"B": BLACK, "W": WHITE}
CUSTOM_MOVE = "XM"  # our own: a move by a learner's function, as colour, point and prisoners


class Node:
    """One step of a record. Its first child carries the line on, and the others are variations."""

    __slots__ = ("children", "number", "parent", "properties", "shape")

    def __init__(self, properties: dict[str, list[str]], parent: "Node | None", shape: Shape):
        self.properties = properties  # the values as the file has them, backslashes and all
        self.parent, self.shape = parent, shape
        self.children: list[Node] = []
        self.number: int = (parent.number if parent else 0) + self.is_move  # of moves
        if parent:
            parent.children.append(self)

    def text(self, name: str) -> str:
        """A property as plain text, or "" if the node has none."""
        return "\n".join(map(unescape, dict.fromkeys(self.properties.get(name, []))))

    def set_text(self, name: str, text: str) -> None:
        """Give the node a property: `node.set_text("C", "A comment")`."""
        if not sgf_grammar.is_valid_property_identifier(name):
            raise ValueError(f"An SGF property is named in capital letters, like PB, not {name!r}.")
        self.properties[name] = [sgf_grammar.escape_text(text.encode(errors="replace")).decode()]

    def set_comment(self, text: str) -> None:
        """Replace the comment. With no text, the node has none."""
        if text:
            self.set_text("C", text)
        else:
            self.properties.pop("C", None)

    @property
    def comment(self) -> str:
        return self.text("C")

    @property
    def color(self) -> int | None:
        """Who moves here, if anybody does."""
        return BLACK if "B" in self.properties else WHITE if "W" in self.properties else None

    @property
    def is_move(self) -> bool:
        """Whether a move is made here, by the rules or by a learner's function."""
        return self.color is not None or len(self.properties.get(CUSTOM_MOVE, ())) == 3

    @property
    def move(self) -> Move | None:
        """The node's move, if it has one. FormatError if that is not on the board."""
        if self.color is None:
            return None
        value = "][".join(self.properties["B" if self.color == BLACK else "W"]).strip()
        if value.lower() in ("", PASS) or (value == "tt" and min(self.shape) <= 19):
            return Move(self.color, PASS)
        return Move(self.color, self.point(value))

    @property
    def labels(self) -> dict[Point, str]:
        """Text to write on points, to which the comment may refer."""
        labels = {}
        for value in self.properties.get("LB", []):
            where, _, label = value.partition(":")
            with suppress(FormatError):
                labels[self.point(where)] = unescape(label)
        return labels

    @property
    def marks(self) -> set[Point]:
        """The points marked with a triangle, circle, square or cross."""
        marks: set[Point] = set()
        for name in ("TR", "CR", "SQ", "MA"):
            with suppress(FormatError):
                for rows, cols in self.rectangles(name):
                    marks.update((row, col) for row in rows for col in cols)
        return marks

    def point(self, value: str) -> Point:
        """The (row, col) that two letters stand for. The column comes first."""
        letters = "".join(value.split())
        if len(letters) == 2:
            col, row = map(LETTERS.find, letters)
            if 0 <= row < self.shape[0] and 0 <= col < self.shape[1]:
                return row, col
        raise FormatError(f"[{value[:20]}] is off the {self.shape[1]}x{self.shape[0]} board.")

    def rectangles(self, name: str) -> list[tuple[range, range]]:
        """The rows and columns of each value in a list of points: [aa] is one, [aa:bc] is six."""
        found = []
        for value in filter(str.strip, self.properties.get(name, [])):
            rows, cols = zip(*map(self.point, value.split(":", 1)))
            found.append((range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)))
        return found

    def onward(self) -> list["Node"]:
        """This node, its first child, that one's first child, and so on."""
        nodes = [self]
        while nodes[-1].children:
            nodes.append(nodes[-1].children[0])
        return nodes

    def path(self) -> list["Node"]:
        """The nodes from the root to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def __repr__(self) -> str:
        return f"<Node {str(self)[:60]}>"

    def __str__(self) -> str:
        pieces = (f"{name}[{']['.join(values)}]" for name, values in self.properties.items())
        return ";" + "".join(pieces)


def unescape(value: str) -> str:
    return sgf_grammar.text_value(value.encode()).decode()


def letters(point: Point) -> str:
    """A point as SGF writes it."""
    return "" if point == PASS else LETTERS[point[1]] + LETTERS[point[0]]
