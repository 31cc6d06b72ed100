import inspect
import random

import nbformat

from gridlib import bots, go, learner
from gridlib.bots import plain, tree
from gridlib.course import knockout
from gridlib.exercises import cases
from gridlib.exercises.judge import judge
from gridlib.exercises.lessons import lesson14
from gridlib.widgets.go import computer
from tests.notebooks.every_notebook import TestRunAll, in_kernel  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401
from tools.running import fresh_kernel, read


@in_kernel
def test_its_functions_are_the_packages(lesson):
    for position in cases.positions():
        game = go.Game.from_position(position)
        false_eyes = {
            point
            for point in game.legal_moves()
            if lesson.is_eye(position, point, go.BLACK)
            and not lesson14.is_real_eye(position, point, go.BLACK)
        }
        moves = set(bots.sensible_moves(game)) - false_eyes or {go.PASS}
        assert set(lesson.sensible_moves(game)) == moves
        assert lesson.random_bot(game) in moves
        if not false_eyes:
            ours, theirs = (
                lesson.after(game, b(game)) for b in (lesson.greedy_bot, bots.greedy_bot)
            )
            assert ours.prisoners == theirs.prisoners
            assert lesson.stones_in_atari(ours.position, go.BLACK) == plain.stones_in_atari(
                theirs.position, go.BLACK
            )
    assert lesson.promise({"wins": 3, "visits": 7}, {"visits": 40}) == tree.ucb1(3, 7, 40)


@in_kernel
def test_both_searches_see_through_the_trap(lesson):
    random.seed(0)
    good, bad = map(lesson.trap.position.point, ["B2", "E2"])
    assert lesson.monte_carlo_bot(lesson.trap, 400) == bad
    assert lesson.favorite(lesson.trees[600]) == good
    assert bots.tree_search_bot(lesson.trap, 600, seed=0) == good


@in_kernel
def test_the_claims_in_its_prose(lesson):
    good, bad = map(lesson.trap.position.point, ["B2", "E2"])
    assert max(lesson.flat, key=lesson.flat.get) == bad
    assert max(lesson.replies, key=lesson.replies.get) == good
    early, late = lesson.trees[30], lesson.trees[600]
    assert lesson.favorite(early) == bad
    assert lesson.favorite(late["children"][bad]) == good
    assert late["children"][good]["visits"] > 0.75 * 600
    corners = [lesson.finer[row, col] for row in (0, 4) for col in (0, 4)]
    assert max(corners) <= sorted(lesson.finer.values())[6]
    assert max(lesson.finer, key=lesson.finer.get) == (2, 2)
    first, second, third = lesson.results.standings
    assert [first.name, second.name, third.name] == ["tree", "greedy", "random"]
    assert third.high < second.low and first.low < second.high
    assert (lesson.home, lesson.count_inside(lesson.home)) == (lesson14.HOME, 5)
    assert lesson14.captures(lesson.corner) == {(1, 0)}
    assert lesson14.main_line(late)[0] == good == (1, 1)
    real = [lesson14.is_real_eye(lesson.eyes, point, go.BLACK) for point in [(0, 0), (3, 4)]]
    assert real == [True, False]
    children = [{"wins": 54, "visits": 90}, {"wins": 4, "visits": 10}]
    assert [round(lesson.promise(c, {"visits": 100}), 2) for c in children] == [0.76, 0.88]


@in_kernel
def test_the_watched_round_is_short_and_goes_as_the_prose_says(lesson):
    random.seed(1)
    steps = lesson.watch_round(lesson.search(lesson.trap, 7), lesson.trap).steps
    assert len(steps) < 100
    calls = [step for step in steps if step.event == "call"]
    moves = [step.variables["move"] for step in calls if step.calls[-1] == "after"]
    assert list(map(lesson.trap.position.name, moves)) == ["E2", "B2"]
    assert steps[-1].variables["won"] == go.BLACK
    assert repr(steps[-1].variables["node"]) == "wins 5, visits 9"


@in_kernel
def test_its_bots_play_well_enough_to_qualify_but_are_not_the_learners(lesson):
    random.seed(0)
    for bot in (lesson.greedy_bot, lesson.monte_carlo_bot, lesson.tree_search_bot):
        assert not any(
            lesson14.MY_BOT.fault(bot(game), game) for (game,) in lesson14.MY_BOT.cases()
        )
        assert "one idea of its own" in judge(lesson14.MY_BOT, bot).sentence


def test_it_states_the_real_limits(path):
    prose = " ".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    tournament_seconds = inspect.signature(bots.tournament).parameters["seconds"].default
    assert tournament_seconds == learner.MAX_SECONDS == 3 and "**three seconds**" in prose
    assert f"waits up to **{computer.MAX_SECONDS} seconds**" in prose
    assert f"{knockout.SIZE}×{knockout.SIZE} board, with komi {knockout.KOMI} and" in prose


@in_kernel
def test_run_all_compiles_nothing(lesson):
    assert not bots.is_compiled()


def test_its_boards_play_without_numba(path):
    boards = [cell for cell in read(path).cells if 'opponent="' in cell.source]
    hide = nbformat.v4.new_code_cell("import sys; sys.modules['numba'] = None")
    with fresh_kernel(nbformat.v4.new_notebook(cells=[hide, *boards])) as kernel:
        kernel.run("board = _; board.click('E5'); board.wait(); assert len(board.game.moves) == 2")
