"""Random use of every control of the lab, with sgfmill reading what it saves."""

import random
from collections import Counter

import ipywidgets
import pytest
from sgfmill import sgf

from gridlib import go
from gridlib.go.sgf.properties import is_set_up, walk
from gridlib.go.tree_files import tree_from_record
from gridlib.widgets import GoLab, keeping
from gridlib.widgets.go import computer
from tests.widgets.go.user import bring_back, choose, click, comment, is_visible, press

RECORD = b"(;SZ[4]DT[2001]XY[odd];B[bb]C[first](;W[cc]TR[aa];B[cb])(;W[ca]C[second];AE[bb];B[dd]))"
FINISHED = b"(;SZ[4]RE[W+R];B[aa];W[bb])(;SZ[3]RE[B+1.5];B[bb];W[aa];B[];W[]TB[aa]TW[])"
DOUBTFUL = "(;SZ[4]PB[柯洁];B[ab])".encode("gb2312")  # it brings out the Read as menu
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


class Learner:
    """Does anything at all with a lab, and notes what must still be within reach."""

    def __init__(self, seed):
        self.rng, self.keep, self.uses = random.Random(seed), "lab" if seed % 4 else None, Counter()
        self.drawn = set()  # the positions that were set up by hand, pasted or assigned
        self.wanted = set()  # moves, remarks, and those positions once they have been replaced
        self.lab = None
        self.run_cell()

    def run_cell(self):
        if self.keep or not self.lab:
            size = self.rng.choice([4, 4, 3, 7])  # sometimes the cell has been edited
            self.lab = GoLab(size, opponent=lambda game: go.PASS, keep=self.keep)

    def restart(self):
        if self.keep:
            keeping._retire_all()
            self.lab.close()
            self.run_cell()

    def use_a_control(self):
        """The least used of those in view, so that each has its turn."""
        found = list(controls(self.lab))
        control = min(self.rng.sample(found, len(found)), key=lambda it: self.uses[it.description])
        self.uses[control.description] += 1
        use(control, self.rng)

    def draw(self):
        choose(self.lab, "edit")
        click(self.lab, *self.rng.choices(self.lab.position.board.points, k=3))
        self.drawn.add(self.lab.position)

    def replace(self):
        lab, rng = self.lab, self.rng
        drawn = go.Position.from_array([rng.choices([0, 1, 2], k=4), [1, 0, 0, 0]])
        self.drawn.add(drawn)
        match rng.choice(["file", "paste", "position", "game"]):
            case "file":
                lab.load("games.sgf", rng.choice([RECORD, FINISHED, DOUBTFUL]))
            case "paste":
                lab.tools.paste.value = rng.choice([RECORD.decode(), drawn.diagram()])
                lab.tools.load_button.click()
            case "position":
                lab.position = drawn
            case "game":
                lab.game = go.Game(4)

    def bring_one_back(self):
        if count := len(self.lab.keeper.earlier):
            bring_back(self.lab, self.rng.randrange(count))

    def set_ups(self):
        """The drawn positions that are anywhere in the board's games."""
        trees = map(tree_from_record, go.parse_sgf(self.lab.save()[1]))
        nodes = [(tree, node) for tree in trees for node in walk(tree.root) if is_set_up(node)]
        found = {tree.replay_to(node).game.position for tree, node in nodes}
        return {position for position in found & self.drawn if any(position.colors)}

    def moves_and_remarks(self):
        """The bot only passes, which is nobody's work."""
        given = read((RECORD + FINISHED).decode() + DOUBTFUL.decode("gb2312"))
        found = set(read(self.lab.save()[1])) - set(given)
        return {
            (line, text) for line, text in found if (b"remark" in text if text else line[-1][1])
        }

    def act(self):
        rng = self.rng
        if rng.random() < 0.7:  # first make something, which the next action could lose
            self.draw() if rng.random() < 0.4 else add_something(self.lab, rng)
        self.wanted |= self.moves_and_remarks()
        actions = [self.use_a_control, self.replace, self.bring_one_back]
        (action,) = rng.choices([*actions, self.run_cell, self.restart], [14, 3, 2, 1, 1])
        # Redo, and an Undo after the first, only move among the edits of one set-up.
        is_among_edits, before = self.lab.model.edits.can_redo(self.lab.model.tree), self.set_ups()
        action()
        self.lab.wait()
        assert self.lab.status.kind != "error", self.lab.status.text
        if not is_among_edits:
            self.wanted |= before - self.set_ups()

    def reachable(self):
        """All that the board and its list give back, on a new day."""
        self.restart()
        found = self.moves_and_remarks() | self.set_ups()
        for entry in self.lab.keeper.earlier.latest_first():
            self.lab.keeper._list._handle_custom_msg({"open": entry.key}, [])
            found |= self.moves_and_remarks() | self.set_ups()
        return found


@pytest.mark.parametrize("seed", range(6))
def test_everything_that_was_made_can_still_be_reached(seed, folder):
    learner = Learner(seed)
    for _ in range(90):
        learner.act()
    assert {"New game", "Board", "Clear", "Delete", "Undo"} <= set(+learner.uses)
    assert len(learner.wanted) > 10 and learner.wanted - learner.reachable() == set()
