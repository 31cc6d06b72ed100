"""From a game or a record to a tree of variations, and from a tree to SGF with nothing left out."""

from gridlib.go.board import Board, make_board
from gridlib.go.game import Game
from gridlib.go.position import WHITE
from gridlib.go.rules import rule_set
from gridlib.go.sgf.files import write_sgf
from gridlib.go.sgf.properties import COUNTED, PLAYERS, copy_tree, spell_rules
from gridlib.go.sgf.record import Record
from gridlib.go.sgf.replay import APPLICATION, game_to_nodes
from gridlib.go.tree import Tree


def tree_from_game(game: Game) -> Tree:
    """A tree with one line: the game's moves, the undone ones included."""
    whole = game.copy()
    while whole.future:
        whole.redo()
    root = game_to_nodes(whole)
    if whole.moves and (whole.moves[0].color == WHITE or game.handicap > 1):
        root.set_text("PL", PLAYERS[whole.moves[0].color])
    tree = Tree(root, game.position.board, game.rules, game.komi, game.handicap)
    tree.seek(len(game.moves))
    if game.resigned:
        tree.concede(game.resigned, str(game.result)[2:])
    elif game.is_over:
        tree.end_line(COUNTED)
    else:
        tree.allow_next_move()
    return tree


def tree_from_record(record: Record, board: Board | None = None) -> Tree:
    """A tree of its own with all that a record holds. `board` is for a game on a graph."""
    root, rules = copy_tree(record.root), rule_set(record.rules)
    tree = Tree(root, board or make_board(record.shape), rules, record.komi, record.handicap)
    tree.is_record = bool(record.result)  # without a result, the game may be waiting to go on
    return tree


def tree_to_sgf(tree: Tree, result: str | None = None) -> str:
    """The whole tree as SGF. What an opened file said is left alone unless it was changed."""
    record, details = Record(tree.root, []), {}
    is_ours = record.info("AP") == APPLICATION
    if is_ours or record.rules != tree.rules.name:
        details["RU"] = spell_rules(tree.rules.name)
    if is_ours or record.komi != tree.komi:
        details["KM"] = str(tree.komi)
        if tree.komi % 0.5:  # in another program's file, 3.75 would mean 7.5
            details["AP"] = APPLICATION
    if record.handicap != tree.handicap or (is_ours and tree.handicap):
        details["HA"] = str(tree.handicap)
    if not tree.is_record and (result := result or tree.result()):
        details["RE"] = result
    return write_sgf(tree.root, details)
