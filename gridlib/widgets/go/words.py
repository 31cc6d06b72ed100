"""What a Go board says about a game: the last move, the players and the score."""

from collections.abc import Mapping
from html import escape

from gridlib import go
from gridlib.draw.words import counted
from gridlib.go.tree import Tree
from gridlib.widgets.go.own_functions import PLAYERS

LOSSES = {"R": "resigned", "T": "ran out of time", "F": "forfeited"}
TERMS = {
    "komi": "Komi is the extra points that White gets, because Black had the first move.",
    "handicap": "Handicap gives White back the points that Black's extra stones stand on.",
}


def last_move(game: go.Game) -> str:
    """The latest move as a sentence, such as "Black played D4 and captured 2 stones."."""
    if game.resigned:
        loser, winner = (go.COLOR_NAMES[c] for c in (game.resigned, go.opponent(game.resigned)))
        return f"{loser} {LOSSES.get(str(game.result)[2:], 'lost')}, so {winner} wins."
    if not game.moves:
        return "No move has been played."
    color, point = game.moves[-1]
    if point == go.PASS:
        return f"{go.COLOR_NAMES[color]} passed."
    return f"{go.COLOR_NAMES[color]} played {game.position.name(point)}."


def move_and_capture(game: go.Game, prisoners_before: Mapping[int, int]) -> str:
    """The move that was just made as a sentence, with the stones that it took off."""
    sentence, color = last_move(game), game.moves[-1].color if game.moves else go.BLACK
    taken, lost = (game.prisoners[c] - prisoners_before[c] for c in (color, go.opponent(color)))
    if taken:
        return f"{sentence[:-1]} and captured {counted(taken, 'stone')}."
    return f"{sentence[:-1]} and lost {counted(lost, 'stone')} by suicide." if lost else sentence


def winner(tree: Tree, score: go.Score) -> str:
    """Who wins, or who leads if the game is not over."""
    game, leader = tree.game, go.COLOR_NAMES[go.BLACK if score.margin > 0 else go.WHITE]
    is_final = game.is_over and not game.resigned
    sentence = f"{leader} {'wins' if is_final else 'leads'} by {abs(score.margin):g}"
    if score.margin == 0:
        sentence = "It is a draw" if is_final else "Level so far"
    differs = tree.stated_result and tree.stated_result.removesuffix(".0") != str(score)
    return f"{sentence} on this count" if differs else sentence


def cards(game: go.Game, names: Mapping[int, str], state: str) -> str:
    """A card for each player, as HTML: name, prisoners, and `state` if it is their turn."""
    found = []
    for color in PLAYERS:
        side, turn = go.COLOR_NAMES[color], state if color == game.to_play else ""
        name = escape(names.get(color) or side)
        found.append(
            f'<div class="go-player go-{side.lower()}{" go-turn" if turn else ""}" role="group" '
            f'aria-label="{side}"><b title="{name}">{name}</b>'
            f'<div class="go-facts"><div class="go-state">{turn}</div>'
            f"<div>{counted(game.prisoners[color], 'prisoner')}</div></div></div>"
        )
    return f'<div class="go-players">{"".join(found)}</div>'


def score_table(tree: Tree, dead: frozenset[go.Point] | None) -> str:
    """The sum as HTML, with a column for each player. There is none until `dead` is known."""
    if dead is None:
        return '<p class="go-counting">Counting…</p>'
    score = tree.game.score(dead)

    def line(label: str, numbers: list[float | None]) -> str:
        cells = "".join("<td></td>" if n is None else f"<td>{n:g}</td>" for n in numbers)
        return f'<tr><th scope="row">{label.capitalize()}</th>{cells}</tr>'

    labels = score.items[go.BLACK] | score.items[go.WHITE]
    body = "".join(line(label, [score.items[c].get(label) for c in PLAYERS]) for label in labels)
    return (
        f'<table class="go-score"><caption>{winner(tree, score)}</caption>'
        '<thead><tr><td></td><th scope="col">Black</th><th scope="col">White</th></tr></thead>'
        f"<tbody>{body}</tbody>"
        f"<tfoot>{line('total', [score.points[color] for color in PLAYERS])}</tfoot></table>"
        + "".join(f'<p class="go-note">{TERMS[label]}</p>' for label in labels if label in TERMS)
    )


def hint(game: go.Game, move: go.Point) -> str:
    """The computer's suggestion as a sentence."""
    if move == go.PASS:
        return "Hint: pass. The computer sees nothing left to gain, though it may be wrong."
    return (
        f"Hint: {game.position.name(move)}. That is the computer's estimate, and it may be wrong."
    )
