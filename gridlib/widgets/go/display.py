"""What a Go board shows for a model: the scene on the wood, and a note about it."""

from gridlib import go
from gridlib.draw.words import counted
from gridlib.go.sgf import properties
from gridlib.go.territory import surrounded
from gridlib.go.tree import Tree
from gridlib.widgets.go import words
from gridlib.widgets.go.model import Model
from gridlib.widgets.go.overlays import OVERLAYS
from gridlib.widgets.go.scene import Scene

MIN_VISITS = 30  # a win rate from fewer games than this is mostly noise
COMPILING = "The computer's code is being compiled. The first time, that can take half a minute."
WAITING = {"analysis": "Estimating…", "hint": "Thinking…"}
UNWALLED = "That region touches both colours. If a wall has a gap, choose Play and close it."
NOT_COUNTED = (
    "Japanese rules do not count a false eye that must be filled, nor the eyes of a seki, "
    "where neither side can capture the other."
)


def compose(model: Model) -> tuple[Scene, str]:
    """The scene, and a note that says how to read it and what a click does."""
    scene, notes = Scene.of(model.game), []
    scene.refused = model.refused
    if model.own_play:
        scene.ko = None  # whether there is a ko rule is up to the learner's function
    if model.is_bots_turn and "move" not in model.computer.answers:
        scene.ghost = go.EMPTY
    if model.mode == "count":
        notes.append(_add_count(model, scene))
    else:
        notes.append(_add_record(model, scene))
        if model.overlay and model.overlay in OVERLAYS.values():
            notes.append(model.overlays.add(model.overlay, scene))
    if model.mode == "edit":
        notes.append(_add_editing(model, scene))
    elif model.mode == "mark":
        scene.ghost = go.EMPTY
        notes.append("Click to put a mark down, and again to take it off. It belongs to this move.")
    notes.append(_explain_variation(model.tree, model.mode))
    notes.append(_add_computer(model, scene))
    return scene, "\n".join(filter(None, notes))


def _add_record(model: Model, scene: Scene) -> str:
    """Add the move numbers, and the node's own marks and branches."""
    tree, node = model.tree, model.tree.node
    if model.numbers_moves:
        first = node.number - len(model.game.moves) + 1
        for number, (color, point) in enumerate(model.game.moves, start=first):
            if point != go.PASS and scene.position[point] == color:
                scene.labels[point] = str(number)
    scene.labels |= {p: text[:8] for p, text in properties.read_labels(node, tree.board).items()}
    scene.symbols = properties.read_symbols(node, tree.board)
    if len(node.children) < 2 or model.mode != "play":
        return ""
    for number, child in reversed(list(enumerate(node.children, start=1))):
        move = tree.move_at(child)
        if move and move.point != go.PASS and scene.position[move.point] == go.EMPTY:
            scene.branches[move.point] = str(number)
    return "The game branches here. Click a number to follow that line."


def _add_editing(model: Model, scene: Scene) -> str:
    scene.ghost, position = model.brush, scene.position
    groups = [group for color in words.PLAYERS for group in go.groups(position, color)]
    if captured := [group for group in groups if not go.liberties(position, group)]:
        scene.marks = set().union(*captured)
        return "The ringed stones have no liberty, which could not happen in a game."
    return "Click to put a stone down, and again to take it off. Then choose Play."


def _add_count(model: Model, scene: Scene) -> str:
    """Add the territory and the dead stones, and explain the count to a beginner."""
    game, dead = model.game, model.dead
    scene.ghost, scene.last, scene.ko = go.EMPTY, None, None
    if dead is None:
        return "First the computer looks for dead stones: those that could not escape capture."
    territory = game.score(dead).territory
    scene.dead = dead
    scene.squares = dict.fromkeys(territory[go.BLACK] - dead, 0.62)
    scene.squares |= dict.fromkeys(territory[go.WHITE] - dead, -0.62)
    sentences = [
        "Small squares are territory: empty points that one colour has completely walled in.",
        _explain_dead(model, dead),
        *_explain_nobodys(game.position, dead, territory[go.BLACK] | territory[go.WHITE]),
    ]
    return "\n".join(sentences)


def _explain_dead(model: Model, dead: frozenset[go.Point]) -> str:
    if not model.game.rules.removes_dead_stones:
        return "Under Tromp-Taylor rules every stone on the board counts."
    is_estimate = isinstance(model.computer.answers.get("dead"), set)
    if not dead:
        finding = "The computer estimates that no stone is" if is_estimate else "No stone is marked"
        return f"{finding} dead. If a group could not escape capture, click it to cross it out."
    whose = "The computer estimates that the crossed" if is_estimate else "Crossed"
    return (
        f"{whose} stones are dead: they could not escape capture, so they count as captured. "
        "If you disagree, click a group to cross it out or to bring it back."
    )


def _explain_nobodys(
    position: go.Position, dead: frozenset[go.Point], owned: set[go.Point]
) -> list[str]:
    """A sentence for each reason why some empty points count for nobody."""
    cleared = position.with_stones(dict.fromkeys(dead, go.EMPTY))
    walled_in = surrounded(cleared, go.BLACK) | surrounded(cleared, go.WHITE)
    unwalled = UNWALLED if any(cleared.colors) else "There is no wall yet."
    reasons = {unwalled: cleared.stones(go.EMPTY) - walled_in, NOT_COUNTED: walled_in - owned}
    sentences = []
    for reason, points in reasons.items():
        if points:
            name = position.name(min(points, key=position.board.number))
            many = f"{len(points)} points, such as {name}, are"
            sentences.append(f"{many if len(points) > 1 else f'{name} is'} nobody's. {reason}")
    return sentences


def _explain_variation(tree: Tree, mode: str) -> str:
    """On a record, say that what is added leaves the real game as it was."""
    result = f" and their result, {tree.stated_result[:40]}," if tree.stated_result else ""
    if tree.has_real_moves and tree.fork():
        return f"This line is only a variation. The players' own moves{result} stay as they were."
    if result and mode == "count":
        return f"The record's result is {tree.stated_result[:40]}, and a count here leaves it so."
    return ""


def _add_computer(model: Model, scene: Scene) -> str:
    """Add the hint and the chosen estimate."""
    computer, side, notes = model.computer, go.COLOR_NAMES[model.game.to_play], []
    if computer.task:
        return (
            COMPILING if computer.is_compiling(scene.position) else WAITING.get(computer.task, "")
        )
    answers = {task: it for task, it in computer.answers.items() if not isinstance(it, Exception)}
    found = answers.get("analysis")
    if found and model.overlay == "ownership" and model.mode != "count":
        scene.squares = {  # a stone that keeps its point needs no square
            point: share
            for point, share in found.ownership.items()
            if abs(share) > 0.15 and scene.position[point] != (go.BLACK if share > 0 else go.WHITE)
        }
        notes.append(
            "An estimate: the larger a square, the more often its colour won that point in "
            f"simulated games. {side} won {found.win_rate:.0%} of them."
        )
    if found and model.overlay == "candidates":
        best = [one for one in found.candidates[:6] if one.visits >= MIN_VISITS]
        scene.labels = {point: f"{rate:.0%}" for point, _, rate in best}
        scene.marks = [point for point, _, _ in best[:1]]
        games = counted(sum(visits for _, visits, _ in found.candidates), "simulated game")
        notes.append(
            f"An estimate from {games}: how often {side} won after each move. "
            "The ring is on the one that the search tried most."
        )
    if "hint" in answers:
        scene.marks = [*scene.marks, *{answers["hint"]} - {go.PASS}]
        notes.append(words.hint(model.game, answers["hint"]))
    return " ".join(notes)
