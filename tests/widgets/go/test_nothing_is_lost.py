"""Random use of every control of the lab, with sgfmill reading what it saves."""

import random

import ipywidgets
import pytest
from sgfmill import sgf

from gridlib import go
from gridlib.widgets import GoLab, keeping
from gridlib.widgets.go import computer
from tests.widgets.go.user import bring_back, choose, click, comment, is_visible, press

RECORD = b"(;SZ[4]DT[2001]XY[odd];B[bb]C[first](;W[cc]TR[aa];B[cb])(;W[ca]C[second];AE[bb];B[dd]))"
FINISHED = b"(;SZ[4]RE[W+R];B[aa];W[bb])(;SZ[3]RE[B+1.5];B[bb];W[aa];B[];W[]TB[aa]TW[])"
SHORT_MENUS = {"Board": 4, "by": 4, "Show": 5, "Opponent": 2}  # the rest of these is slow


@pytest.fixture(autouse=True)
def quick_computer(monkeypatch):
    monkeypatch.setattr(computer, "removed_stones", lambda game: set())
    monkeypatch.setattr(computer, "hint", lambda game: go.PASS)


def read(text):
    """For each move or comment, as sgfmill reads it: the moves that lead to it, and its comment."""
    found = []
    games = sgf.sgf_grammar.parse_sgf_collection(text.encode())
    waiting = [(game, ()) for game in games]
    while waiting:
        branch, line = waiting.pop()
        for node in branch.sequence:
            move = [(color, node[color][0].decode()) for color in "BW" if color in node]
            line += tuple(move)
            found += [(line, None)] if move else []
            found += [(line, node["C"][0])] if "C" in node else []
        waiting += [(child, line) for child in branch.children]
    return found


def controls(widget):
    """Every button and menu that can be seen and used."""
    if is_visible(widget) and not getattr(widget, "disabled", False):
        if isinstance(widget, ipywidgets.Button | ipywidgets.ToggleButton) or hasattr(
            widget, "options"
        ):
            yield widget
        for child in getattr(widget, "children", ()):
            yield from controls(child)


def use(control, rng):
    if isinstance(control, ipywidgets.Button):
        control.click()
    elif isinstance(control, ipywidgets.ToggleButton):
        control.value = not control.value
    else:
        control.index = rng.randrange(SHORT_MENUS.get(control.description, len(control.options)))


def add_something(lab, rng):
    """Do something that replaces nothing."""
    point = rng.choice(lab.position.board.points)
    action = rng.choices(
        ["play", "key", "edit", "count", "mark", "comment", "rules", "button", "cell"],
        [10, 8, 2, 1, 1, 1, 1, 1, 1],
    )[0]
    if action in ("play", "edit", "count", "mark"):
        choose(lab, action)
        click(lab, point)
    elif action == "key":
        press(lab, rng.choice([*"uuurrppvb", "Home", "End"]))
    elif action == "comment" and not lab.model.tree.node.comment:
        comment(lab, f"remark ]\\ é {rng.random()}")
    elif action == "rules":
        lab.rules.index = rng.randrange(5)
    elif action == "button":
        getattr(lab.controls, f"{rng.choice(['promote', 'resign', 'resume'])}_button").click()
    elif action == "cell" and lab.game.is_legal(point):
        lab.game.play(point)
    lab.wait()
    assert lab.status.kind != "error", lab.status.text


@pytest.mark.parametrize("seed", range(6))
def test_no_move_or_comment_leaves_the_tree_and_the_game_is_what_the_tree_says(seed):
    rng, lab = random.Random(seed), GoLab(4, propose=False)
    if seed % 3:
        lab.load("game.sgf", [RECORD, FINISHED][seed % 3 - 1])
    before = read(lab.save()[1])
    for _ in range(150):
        add_something(lab, rng)
        now, tree = read(lab.save()[1]), lab.model.tree
        assert all(now.count(item) >= before.count(item) for item in before)
        played = tuple(
            ("BW"[color - 1], "" if point == go.PASS else "abcd"[point[1]] + "abcd"[point[0]])
            for color, point in lab.game.moves
        )
        assert not played or any(line[-len(played) :] == played for line, _ in now)
        afresh = tree.replay_to(tree.node).game
        assert (afresh.position, afresh.moves) == (lab.position, lab.game.moves)
        assert (afresh.to_play, afresh.prisoners) == (lab.game.to_play, lab.game.prisoners)
        before = now


@pytest.mark.parametrize("seed", range(4))
def test_a_kept_lab_carries_on_from_any_state(seed, folder):
    def state(lab):
        game, settings = lab.game, (lab.mode, lab.overlay, lab.game.rules, lab.game.komi)
        return lab.save(), game.position, game.moves, game.result, lab.dead, settings

    rng, lab = random.Random(seed), GoLab(4, keep="lab")
    if seed % 2:
        lab.load("game.sgf", FINISHED)
    for _ in range(5):
        for _ in range(25):
            add_something(lab, rng)
        before = state(lab)
        lab = GoLab(4, keep="lab")
        assert state(lab) == before


def replace(lab, rng):
    """Put something else on the board. Returns the position if it is one that was drawn."""
    drawn = go.Position.from_array([rng.choices([0, 1, 2], k=4), [1, 0, 0, 0]])
    match rng.choice(["file", "paste", "position", "game"]):
        case "file":
            lab.load("games.sgf", rng.choice([RECORD, FINISHED]))
        case "paste":
            lab.tools.paste.value = rng.choice([RECORD.decode(), drawn.diagram()])
            lab.tools.load_button.click()
        case "position":
            lab.position = drawn
        case "game":
            lab.game = go.Game(4)
    if lab.position == drawn:
        lab.game.play(go.PASS)  # or Edit would change the drawing itself
        return drawn


def own_work(lab):
    """The stones that were played and the remarks. The bot only passes, which is nobody's work."""
    found = set(read(lab.save()[1])) - {*read(RECORD.decode()), *read(FINISHED.decode())}
    return {(line, text) for line, text in found if (b"remark" in text if text else line[-1][1])}


@pytest.mark.parametrize("seed", range(6))
def test_everything_that_was_made_can_still_be_reached(seed, folder):
    def run_cell():
        size = rng.choice([4, 4, 4, 3])  # sometimes the cell has been edited
        return GoLab(size, opponent=lambda game: go.PASS, keep=keep)

    rng, keep = random.Random(seed), "lab" if seed % 4 else None
    lab, made = run_cell(), set()
    for _ in range(130):
        (action,) = rng.choices(["add", "control", "replace", "earlier", "again"], [9, 6, 2, 1, 1])
        if action == "add":
            add_something(lab, rng)
        elif action == "control":
            use(rng.choice(list(controls(lab))), rng)
        elif action == "replace":
            made |= {replace(lab, rng)} - {None}
        elif action == "earlier" and lab.keeper.earlier:
            bring_back(lab, rng.randrange(len(lab.keeper.earlier)))
        elif action == "again" and keep:
            if rng.random() < 0.5:  # the kernel shuts down
                keeping._retire_all()
                lab.close()
            lab = run_cell()
        lab.wait()
        assert lab.status.kind != "error", lab.status.text
        made |= own_work(lab)

    lab, reached = run_cell() if keep else lab, set()
    for entry in [None, *lab.keeper.earlier.latest_first()]:
        if entry:
            lab.keeper._list._handle_custom_msg({"open": entry.key}, [])
        reached |= own_work(lab) | {go.parse_sgf(lab.save()[1])[0].replay(0).position}
    assert len(made) > 5 and made - reached == set()
