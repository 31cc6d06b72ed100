"""Text to trees of nodes, and back. We mend what real files get wrong, and sgfmill parses."""

import re
from collections.abc import Iterator

from sgfmill import sgf_grammar

from gridlib.errors import FormatError
from gridlib.go.sgf.node import MOVES, Node

MAX_LINE = 50_000  # nodes from the root to a leaf, and so also the deepest nesting
MAX_TOKENS = 1_500_000  # an ordinary move is three: a semicolon, a name and a value

START = re.compile(r"\(\s*(?:;[\s;]*(?:[()]|[A-Za-z]\w*\s*\[)|[A-Z]{1,2}\[)")
# What may follow the ] that ends a value. Any other ] is part of a name, as in C[White [3k]: hi].
FOLLOWS = r"""
      [\s;(]* (?: [\[)] | [A-Z][A-Za-z]*\s*\[ )  # what the standard allows
    | [^\w\[\]]* \w+\[                           # a property, after stray punctuation
    | [^\[\]]* (?: ;\s*[A-Z]+\s*\[ | \Z )        # a node or the end, after stray words
"""
TOKEN = re.compile(
    rf"""(?P<delimiter> [;()] )
       | (?P<name> \w+ ) \s* (?=\[)
       | \[ (?P<value> [^\\\]]* (?: (?: \\. | \](?!{FOLLOWS}) ) [^\\\]]* )* ) \]
       | (?P<unfinished> \[.* | \w+\s*\Z )
       | (?P<junk> \w+ | [^\w;()\[\s]+ )""",
    re.VERBOSE | re.DOTALL,
)


def is_sgf(text: str) -> bool:
    """Whether pasted text holds a game record. If not, it may be a diagram."""
    return bool(START.search(text))


def parse(text: str) -> Iterator[tuple[list[Node], list[str], bool]]:
    """For each game: its nodes with the root first, notes on repairs, and if it is cut short."""
    # Counting the tokens takes a fraction of the time that reading them would.
    if len(text) > MAX_TOKENS and TOKEN.subn("", text, count=MAX_TOKENS + 1)[1] > MAX_TOKENS:
        raise FormatError(
            f"The file is past the limit of {MAX_TOKENS:,} tokens (about three a move)."
        )
    start = START.search(text)
    if not start:
        raise FormatError("This is not an SGF game record: those begin with (; and a property.")
    while start:
        mended, notes, end, cut = _mend(text, start.start())
        start = START.search(text, end)
        if re.search(r"\b[BW]\[\w*\]", text[end : start.start() if start else None]):
            notes.append("There are moves after the ) that ends the game. They were left out.")
        yield _tree(sgf_grammar.parse_sgf_game(mended.encode(errors="replace"))), notes, cut


def _mend(text: str, start: int) -> tuple[str, list[str], int, bool]:
    """One game as correct SGF, the repairs made, where it ended, and whether it was cut short."""
    out: list[str] = []
    notes: dict[str, None] = {}  # a set that keeps its order
    opened: list[tuple[int, str]] = []  # for each (, the line's length there and what closes it
    length, name, has_move = 0, "", False
    for token in TOKEN.finditer(text, start):
        kind, piece = token.lastgroup, token[token.lastgroup or 0]
        if kind == "name":
            name = piece.upper() if piece.islower() else re.sub("[a-z]", "", piece)  # AddBlack: AB
            if not sgf_grammar.is_valid_property_identifier(name):
                name, kind = "", "junk"
        if kind == "junk" or (kind == "value" and not name):
            notes["Stray text between the properties was left out."] = None
        elif kind == "value":
            if "]" in piece and not sgf_grammar.is_valid_property_value(piece.encode()):
                notes["A ] inside a name or a comment had no backslash before it."] = None
                piece = re.sub(r"(?s)(\\.)|\]", lambda match: match[1] or r"\]", piece)
            out.append(f"[{piece}]")
        elif kind == "unfinished":
            if out[-1] == name:
                out.pop()
        elif piece == "(":
            if out and out[-1] == "(":
                out.append(";")
                length += 1
            opened.append((length, ")"))
            out.append("(")
            name = ""
        elif piece == ")":
            length, closing = opened.pop()
            if out[-1] == "(":
                out.append(";")
            out.extend(closing)
            name = ""
            if not opened:
                return "".join(out), list(notes), token.end(), False
        else:
            if out[-1] == ")":
                notes["Moves that follow a variation were read as another variation."] = None
                opened[-1] = (opened[-1][0], opened[-1][1] + ")")
                out.append("(")
            if kind == "name" and (out[-1] == "(" or (has_move and name in MOVES)):
                notes["A missing ; was put back."] = None
                piece = ";"
            if piece == ";":
                out.append(";")
                length, has_move = length + 1, False
            if kind == "name":
                out.append(name)
                has_move = has_move or name in MOVES
            else:
                name = ""
        if length > MAX_LINE:
            raise FormatError(f"A line of play is past the limit of {MAX_LINE:,} nodes.")
    if out[-1] == "(":
        out.append(";")
    out.extend(closing for _, closing in opened)
    return "".join(out), list(notes), len(text), True


def _tree(parsed: sgf_grammar.Coarse_game_tree) -> list[Node]:
    """Its nodes, in the file's order. Some servers nest once a move, so there is no recursion."""
    nodes: list[Node] = []
    waiting: list[tuple[sgf_grammar.Coarse_game_tree, Node | None]] = [(parsed, None)]
    while waiting:
        branch, parent = waiting.pop()
        for raw in branch.sequence:
            properties = {name: [value.decode() for value in raw[name]] for name in raw}
            parent = Node(properties, parent, (19, 19))  # until SZ has been read
            nodes.append(parent)
        waiting += [(child, parent) for child in reversed(branch.children)]
    return nodes


def write(root: Node, header: str) -> str:
    """The text of a tree, with `header` in place of its root."""
    out = ["("]
    waiting: list[Node | str] = [")\n", root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            out.append(node)
            continue
        out.append(header if node is root else str(node))
        if node.children and (node.number % 10 == 0 or "C" in node.properties):
            out.append("\n")
        for child in reversed(node.children):
            waiting += [")", child, "("] if len(node.children) > 1 else [child]
    return "".join(out)
