import numpy as np
import pytest

from gridlib import go
from gridlib.exercises import report
from gridlib.exercises.catalog import find
from gridlib.exercises.judge import judge
from gridlib.exercises.lessons import lesson18, refereeing
from gridlib.verdicts import NOT_STARTED, PASSED, TRIED
from tests.notebooks.every_notebook import TestRunAll, checks, in_kernel, statuses  # noqa: F401
from tests.programs import edited, folder, lines_of_code, model, shows_a_widget  # noqa: F401

# ruff: noqa: F811

RULES = model("18-game")
WITH_KO, WITH_UNDO = model("18-game", "18-ko"), model("18-game", "18-undo")
TERMINAL = model("18-game", "18-text", "18-read-move", "18-terminal")
BUTTONS = model("18-buttons")
# The two optional stages as a learner joins them, with one list for the ko and another for undo.
KO_AND_UNDO = f"""{WITH_KO}

class Game(Game):
    past = ()

    def play(self, point):
        before = self.board, self.to_play, self.prisoners.copy(), self.seen.copy(), self.past
        super().play(point)
        self.seen.append(self.board.tolist())
        self.past = before

    def undo(self):
        if not self.past:
            raise ValueError("Nothing to take back.")
        self.board, self.to_play, self.prisoners, self.seen, self.past = self.past
"""

# A program that shares nothing with the model: no graph, simple ko, and an end to the game.
ANOTHER = """
from collections import Counter
import numpy as np

class Illegal(ValueError):
    pass

def flood(board, start):
    group, free = [start], False
    for r, c in group:
        for p in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= min(p) and max(p) < len(board):
                free = free or board[p] == 0
                if board[p] == board[start] and p not in group:
                    group.append(p)
    return [] if free else group

class Game:
    def __init__(self, size=19):
        self.board, self.prisoners = np.zeros((size, size)), Counter()
        self.moves, self.passes, self.ko = 0, 0, None

    @property
    def to_play(self):
        return 1 + self.moves % 2

    def play(self, point):
        if self.passes == 2:
            raise Illegal("over")
        if point is None:
            self.passes, self.ko = self.passes + 1, None
        else:
            if min(point) < 0 or max(point) >= len(self.board) or self.board[point]:
                raise Illegal("no")
            if point == self.ko:
                raise Illegal("ko")
            board = self.board.copy()
            board[point] = self.to_play
            enemies = map(tuple, np.argwhere(board == 3 - self.to_play))
            dead = {p for enemy in enemies for p in flood(board, enemy)}
            alone = flood(board, point) == [point]
            for p in dead:
                board[p] = 0
            if flood(board, point):
                raise Illegal("suicide")
            self.ko = min(dead) if alone and len(dead) == 1 else None
            self.board, self.passes = board, 0
            self.prisoners[self.to_play] += len(dead)
        self.moves += 1
"""


def test_the_stages_copied_in_order_pass_and_end_on_the_true_position(kernel):
    for name, _, line in checks(kernel.notebook):
        if name != "18-lift":
            file, text = line.split('"')[3], "\n\n\n" + model(name)
            save = f"with open({file!r}, 'a', encoding='utf-8') as file: file.write({text!r})"
            assert statuses(kernel.run(f"{save}\n{line}")) == [(name, PASSED)]
    cells = [cell for cell in kernel.notebook.cells if "= load(" in cell.source]
    watched, clicked, replayed = (kernel.run(cell.source) for cell in cells)
    assert shows_a_widget(watched) and shows_a_widget(clicked)
    assert "".join(output.get("text", "") for output in replayed).splitlines() == [
        "Prisoners taken by Black: 3",
        "Prisoners taken by White: 5",
        "It is the true position: True",
    ]
    counted = kernel.run("print(np.bincount(game.board.ravel()))")
    assert counted[0].text == "[158 101 102]\n"


def test_the_model_files_run_without_gridlib(folder):
    folder.save("my_go.py", TERMINAL)
    folder.save("go_buttons.py", BUTTONS, "print(len(make_board(3).children))")
    shown = folder.run_without_gridlib("my_go.py", typed="b9\na9\na9\n\na8\npass\npass\n")
    assert "9 . X . . . . . . .\n8 X . . . . . . . ." in shown
    assert "already a stone" in shown and shown.endswith("The game is over.\n")
    assert folder.run_without_gridlib("go_buttons.py") == "5\n"


def test_the_rules_fit_on_a_page():
    assert lines_of_code(RULES) < 50


def test_the_referee_agrees_with_results_worked_out_by_hand():
    def ending(size, names):
        found = refereeing.rulings(*refereeing.script(size, names))
        refused = [number for number, ruling in enumerate(found, 1) if ruling.refusal]
        return "/".join(found[-1].after.position.diagram().replace(" ", "").split()), refused

    assert ending(3, "B3 pass A2 A3 C1") == (".X./X../..O", [4])
    assert ending(3, "C3 B3 B2 A2 A3 B3 B3 C1") == ("X.X/OX./..O", [6, 7])
    assert ending(3, "undo B3 A3 A2 undo -1,0") == ("OX./.../...", [1, 6])


def test_no_case_depends_on_a_choice_of_rules():
    def refusals(scripts):
        return {ruling.refusal for one in scripts for ruling in refereeing.rulings(*one)}

    always = {"", refereeing.OFF_BOARD, refereeing.TAKEN, refereeing.SUICIDE}
    assert refusals(lesson18.game_scripts()) == always
    assert refusals(lesson18.ko_scripts()) == always | {refereeing.KO}
    assert refusals(lesson18.undo_scripts()) == always | {refereeing.NO_MOVE}


@pytest.mark.parametrize(
    "name, text",
    [
        ("18-game", ANOTHER),
        ("18-ko", ANOTHER),
        ("18-game", WITH_KO),
        ("18-ko", WITH_UNDO),
        ("18-terminal", edited(TERMINAL, "except ValueError", "except Exception")),
        ("18-undo", KO_AND_UNDO),
        ("18-undo", edited(WITH_UNDO, "after.tolist() in seen", "False")),
    ],
    ids=range(7),
)
def test_other_right_games_pass(folder, name, text):
    folder.save("my_go.py", text)
    verdict = folder.verdict(name, "my_go.py")
    assert verdict.status == PASSED, verdict.sentence


PLACED = "self.board, count = place(self.board, point, self.to_play)"
TURN = "        self.to_play = opponent(self.to_play)"
COUNTED = "self.prisoners[self.to_play] += count"
ON_BOARD = "point not in grid_graph(len(board))"
WRONG_GAMES = {
    "`__init__`, with two underscores": [
        "def __init__(self, size)",
        "def __init__(self, size): pass\n    def init(self, size)",
    ],
    "no attribute `to_play`": ["self.to_play = BLACK", "to_play = BLACK"],
    "should be Black's turn": ["self.to_play = BLACK", "self.to_play = WHITE"],
    "`prisoners` should be a dict": ["{BLACK: 0, WHITE: 0}", "{'black': 0, 'white': 0}"],
    "share something": [
        "        self.prisoners = {BLACK: 0, WHITE: 0}\n",
        "    prisoners = {BLACK: 0, WHITE: 0}\n",
    ],
    "your games share": [
        "self.to_play = BLACK",
        "global SIZE\n        self.to_play, SIZE = BLACK, size",
        ON_BOARD,
        "point not in grid_graph(SIZE)",
    ],
    "leaves your board as it was": [PLACED, PLACED.replace("self.board,", "board,", 1)],
    "wrong colour": [PLACED, PLACED.replace("self.to_play", "opponent(self.to_play)")],
    "lands on another point": ["after[point] = color", "after[point[::-1]] = color"],
    "After Black's pass it should be White's turn": [TURN, "    " + TURN],
    "A pass stops": ["if point is not None:", "row, col = point\n        if True:"],
    "may always pass": ["if point is not None:", "if True:"],
    "negative index": [ON_BOARD, "max(point) >= len(board)"],
    "Yours raises `IndexError`": [ON_BOARD, "min(point) < 0"],
    "already has a stone on it, but your game allows": ["board[point] != EMPTY", "False"],
    "ignores it quietly": [
        PLACED,
        f"try:\n                {PLACED}\n            except ValueError:\n                return",
    ],
    "would be suicide, but your game allows": ["if surrounded(after, color):", "if False:"],
    "its `board` is no longer as before": ["after = board.copy()", "after = board"],
    "once its captures are off": [
        "    captured = surrounded(",
        "    if surrounded(after, color): raise ValueError()\n    captured = surrounded(",
    ],
    "takes off only 1": ["for stone in captured:", "for stone in sorted(captured)[:1]:"],
    "still has a liberty": [
        "= surrounded(after, opponent(color))",
        "= set().union(*groups(after, opponent(color)))",
    ],
    "not added to the prisoners": [COUNTED, "pass"],
    "wrong player": [COUNTED, "self.prisoners[3 - self.to_play] += count"],
    "earlier prisoners are lost": [COUNTED, "self.prisoners[self.to_play] = count"],
    "captures 2, and your prisoners change": [COUNTED, COUNTED.replace("count", "bool(count)")],
    "imports `sgfmill`": ["import numpy as np", "import numpy as np, sgfmill"],
}
WRONG = [("18-game", RULES, words, changes) for words, changes in WRONG_GAMES.items()] + [
    (
        "18-game",
        ANOTHER,
        "refuses it",
        ["self.board, self.passes = board, 0", "self.board = board"],
    ),
    ("18-game", ANOTHER, "brings back no earlier board", ["alone and len(dead)", "len(dead)"]),
    ("18-ko", RULES, "takes the ko straight back, but your game allows it", []),
    ("18-ko", ANOTHER, "refuses it", ["self.passes + 1, None", "self.passes + 1, self.ko"]),
    (
        "18-ko",
        ANOTHER,
        "left a trace",
        ['raise Illegal("ko")', 'self.ko = None; raise Illegal("")'],
    ),
    ("18-undo", WITH_UNDO, "copy of the dict", [".prisoners.copy()", ".prisoners"]),
    ("18-undo", WITH_UNDO, "Yours raises `IndexError`", ["if not self.history:", "if False:"]),
    (
        "18-undo",
        WITH_UNDO,
        "After the undo",
        ["    self.history.append(before)", "    if point: self.history.append(before)"],
    ),
    ("18-terminal", TERMINAL, "between these two", ["else:\n                passes = 0", ""]),
    ("18-terminal", TERMINAL, "asks for another move", ["passes < 2", "passes <= 2"]),
    ("18-terminal", TERMINAL, "ends your whole game", ["except ValueError", "except KeyError"]),
    ("18-terminal", TERMINAL, "not been printed", ["print(to_text(", "(to_text("]),
    ("18-terminal", TERMINAL, "even Ctrl+C", ["except ValueError as error:", "except:"]),
    ("18-terminal", TERMINAL, "another move", ["s < 2", "s < 3", "t ValueError", "t Exception"]),
    ("18-terminal", TERMINAL, "cannot tell", ["print(error)", "pass"]),
    ("18-terminal", TERMINAL, "Is each move", ["game.play(point)", "pass"]),
    ("18-terminal", TERMINAL, "is never true", ['"__main__"', '"main"']),
    ("18-terminal", TERMINAL, "does not start a game", [lesson18.START, ""]),
    ("18-terminal", TERMINAL, "the size of this board", ["len(game.board))", "9)"]),
    (
        "18-terminal",
        TERMINAL,
        "turns a name into a move",
        ["read_move(input", "(input", ", len(game.board))", ")"],
    ),
    ("18-terminal", TERMINAL, "does the count last", ["player = [", "passes = 0; player = ["]),
    (
        "18-terminal",
        TERMINAL,
        "leave the count alone",
        ["print(error)", "print(error); passes = 0"],
    ),
    (
        "18-game",
        RULES,
        "both of the things",
        [PLACED, PLACED.replace(", count", ""), COUNTED, "pass"],
    ),
    ("18-groups", RULES, "counts every entry", ["len(board)", "board.size"]),
    (
        "18-graph",
        RULES,
        "`nx.grid_graph` needs a collection",
        ["grid_2d_graph(size, ", "grid_graph("],
    ),
    (
        "18-place",
        RULES,
        "two things",
        ['raise ValueError("That would be suicide.")', 'return "ValueError"'],
    ),
    ("18-ko", WITH_KO, "`in` cannot look", ["append(self.board.tolist())", "append(self.board)"]),
    ("18-ko", WITH_KO, "remember each board", ["self.seen.append(self.board.tolist())", "pass"]),
    ("18-undo", KO_AND_UNDO, "only after an earlier undo", ["self.seen.copy()", "self.seen"]),
    ("18-undo", KO_AND_UNDO, "takes the ko straight back", ["self.seen.copy()", "[]"]),
    ("18-new-game", RULES, "Its `def` needs `self`", ["__init__(self, size)", "__init__(size)"]),
    ("18-game", RULES, "`play` is a method", ["play(self, point)", "play(point)"]),
    ("18-new-game", RULES, "has no method `__init__`", ["__init__", "_init_"]),
    ("18-new-game", RULES, "takes no parameters", ["class Game:", "class Game(size):"]),
    ("18-new-game", RULES, "begin with `def`", ["class Game:", "def Game(size):"]),
    ("18-new-game", RULES, "unquoted", ["{BLACK: 0, WHITE: 0}", '{"BLACK": 0, "WHITE": 0}']),
    ("18-ko", WITH_KO + "\n\n" + model("18-new-game") + "\n    play = print", "defined twice", []),
    ("18-place", RULES, "raise", ['raise ValueError("', 'return ValueError("']),
    ("18-terminal", TERMINAL, "is the class itself", ["game.play(point)", "Game.play(point)"]),
    ("18-terminal", TERMINAL, "An object is needed", ["(Game(9))", "(Game)"]),
    (
        "18-terminal",
        TERMINAL,
        "Is a pass",
        ["game.play(point)", "point and game.play(point)"],
    ),
    (
        "18-terminal",
        TERMINAL + "\n\ndef area(): pass",
        "`area` is defined below the `if`",
        ['print("The game is over.")', "area()"],
    ),
    ("18-game", TERMINAL, "as soon as it is imported", ['if __name__ == "__main__"', "if True"]),
]


@pytest.mark.parametrize("name, text, words, changes", WRONG, ids=[row[2] for row in WRONG])
def test_a_wrong_program_gets_its_cause(folder, name, text, words, changes):
    folder.save("my_go.py", edited(text, *changes))
    verdict = folder.verdict(name, "my_go.py")
    assert verdict.status == TRIED and words in verdict.sentence


@pytest.mark.parametrize(
    "name, text, changes, moves",
    [
        ("18-game", RULES, [COUNTED, "pass"], "B3 A3 A2"),
        (
            "18-ko",
            ANOTHER,
            ['raise Illegal("ko")', 'self.ko = None; raise Illegal("")'],
            "B3 (refused)",
        ),
    ],
    ids=range(2),
)
def test_a_failing_game_is_shown_and_can_be_watched(folder, name, text, changes, moves):
    folder.save("my_go.py", edited(text, *changes))
    verdict = folder.verdict(name, "my_go.py")
    assert moves in verdict.case and "expected: " in verdict.picture.alt
    names = {}
    exec(verdict.watch, names)
    assert np.count_nonzero(names["game"].board) >= 2


@pytest.mark.parametrize(
    "changes, status, words",
    [
        (['"·●○"', '["", "X", "O"]'], PASSED, "Every click"),
        (["○", "●"], TRIED, "do not show the board"),
        (["game.play(point)", "game.play(point and (row, size - 1))"], TRIED, "its own point"),
        (["game.play(point)", "game.play(point and point[::-1])"], TRIED, "its own point"),
        (
            ["[game.board[point]]", "[game.board[point] or 2 * (button.description == '○')]"],
            TRIED,
            "do not show",
        ),
        (["make_callback(None)", "make_callback('pass')"], TRIED, "Pass plays `'pass'`"),
        (["game.board[", "old[", "buttons =", "old = game.board\n    buttons ="], TRIED, "afresh"),
        (["except ValueError", "except KeyError"], TRIED, "catches the error"),
        (["message.value = str(error)", "pass"], TRIED, "why the move is refused"),
        (['f"{player} to play."', '"Go"'], TRIED, "whose turn"),
        (["[pass_button, message]", "[message]"], TRIED, 'description="Pass"'),
        (["return ipywidgets.VBox", "ipywidgets.VBox"], TRIED, "returning the `VBox`"),
        (["str(error)", "error"], TRIED, "The `value` of a `Label` must be text"),
    ],
    ids=range(13),
)
def test_the_buttons_are_really_clicked(folder, changes, status, words):
    folder.save("my_go.py", RULES)
    folder.save("go_buttons.py", edited(BUTTONS, *changes))
    verdict = folder.verdict("18-buttons", "go_buttons.py")
    assert verdict.status == status and words in verdict.sentence


@pytest.mark.parametrize(
    "changes, words",
    [
        (["record.split()", "record.split()[:-1]"], "`replay` ends somewhere else"),
        (["    return game", "    return game.board"], "returning the game"),
        ([COUNTED, "pass"], "not added to the prisoners"),
    ],
)
def test_a_wrong_replay_says_which_part_is_at_fault(folder, changes, words):
    folder.save("my_go.py", edited(f"{TERMINAL}\n{model('18-replay')}", *changes))
    assert words in folder.verdict("18-replay", "my_go.py").sentence


@pytest.mark.parametrize(
    "changes, status, words",
    [
        (["target < 0 or target > self.top", "target not in range(self.top + 1)"], PASSED, ""),
        (["self.floor = 0", "floor = 0"], TRIED, "no attribute `floor`"),
        (["self.top = top", "pass"], TRIED, "`top`"),
        (["self.top = top", "Lift.top = top"], TRIED, "raises no `ValueError`"),
        (["> self.top", ">= self.top"], TRIED, "floor 4 is in the building"),
        (["target = self.floor +", "target = self.floor = self.floor +"], TRIED, "Test before"),
        (["self.floor = target", "self.floor = floors"], TRIED, "should now be on floor 4"),
    ],
)
def test_the_lift(changes, status, words):
    names = {}
    exec(edited(model("18-lift"), *changes), names)
    verdict = judge(find("18-lift"), names["Lift"])
    assert verdict.status == status and words in verdict.sentence


def test_an_unreached_stage_is_not_started(folder):
    folder.save("my_go.py", RULES)
    assert folder.verdict("18-undo", "my_go.py").status == NOT_STARTED


@in_kernel
def test_what_the_prose_says_of_its_pictures(lesson):
    assert sorted(lesson18.groups(lesson.board, go.WHITE), key=min) == [{(3, 2), (3, 3)}, {(4, 0)}]
    assert lesson18.place(lesson.board, (3, 4), go.BLACK)[1] == 2
    score = go.Game.from_position(lesson._ended).score()
    assert score.territory == lesson._territory


STAGES_TO_REPLAY = ["graph", "groups", "surrounded", "place", "game", "text", "read-move", "replay"]


@pytest.mark.parametrize(
    "name, changes, words",
    [
        ("18-read-move", ["int(name[1:])", "int(name[1])"], "Only one digit"),
        ("18-read-move", ['== "PASS"', '== "pass"'], "takes the word pass for a point"),
        ("18-read-move", ["len(name) < 2 or ", ""], "too short"),
        (
            "18-replay",
            ["size))\n    return game", "size))\n        return game"],
            "the loop",
        ),
        ("18-replay", ["record.split()", "record"], "one character at a time"),
        ("18-replay", ["play(read_move(name, size))", "play(name)"], "turns a name into a move"),
        ("18-replay", ["read_move(name, size)", "read_move(name, 19)"], "the size of this board"),
    ],
)
def test_a_slip_in_one_function_gets_its_own_cause(folder, name, changes, words):
    folder.save("my_go.py", edited(model(*(f"18-{stage}" for stage in STAGES_TO_REPLAY)), *changes))
    assert words in folder.verdict(name, "my_go.py").sentence


def test_empty_text_is_not_cured_by_taking_the_tests_out(folder):
    folder.save("my_go.py", edited(TERMINAL, "len(name) < 2 or ", ""))
    verdict = folder.verdict("18-read-move", "my_go.py")
    assert (verdict.sentence, verdict.edit) == (lesson18.TOO_SHORT, "")
    assert "expected: a raised ValueError" in folder.text("18-read-move", "my_go.py")


def test_a_wrong_graph_is_told_its_first_wrong_node_and_is_drawn(folder):
    folder.save("my_go.py", edited(model("18-graph"), "(size, size)", "(size, size + 1)"))
    shown = report.verdict(find("18-graph"), folder.verdict("18-graph", "my_go.py"))
    assert "`(0, 2)` is a node" in shown["text/plain"]
    assert "Your graph has 6 nodes and 7 edges" in shown["text/html"]
