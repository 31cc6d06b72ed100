import networkx as nx

from gridlib import go
from gridlib.exercises.lessons import lesson08
from tests.notebooks.every_notebook import TestRunAll, in_kernel  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401
from tools.running import LESSONS, read


@in_kernel
def test_its_functions_are_the_packages(lesson):
    for position, color in lesson08.each_color():
        groups = go.groups(position, color)
        assert sorted(lesson.groups(position, color), key=min) == groups
        assert [lesson.group_at(position, min(group)) for group in groups] == groups


@in_kernel
def test_its_grid_and_its_array_groups_are_the_packages(lesson):
    for position, color in lesson08.each_color():
        assert nx.utils.graphs_equal(
            lesson.grid_graph(*position.shape), nx.grid_2d_graph(*position.shape)
        )
        found = lesson.array_groups(position.array(), color)
        assert sorted(found, key=min) == go.groups(position, color)
    assert (len(lesson.small), lesson.small.size()) == (6, 7)


@in_kernel
def test_the_pictured_orders_are_those_of_the_stack_and_the_queue(lesson):
    arms, middle = lesson.arms, (3, 3)
    depth_first = nx.dfs_preorder_nodes(arms, middle, sort_neighbors=lambda n: reversed(list(n)))
    assert lesson.visiting_order(arms, middle) == list(depth_first)
    assert lesson08.visiting_order(arms, middle) == list(nx.bfs_tree(arms, middle))


@in_kernel
def test_the_numbers_in_its_prose(lesson):
    position = lesson.position
    assert [len(group) for group in go.groups(position, go.BLACK)] == [1, 1, 1, 3, 4, 2]
    assert len(go.groups(position, go.WHITE)) == 2
    assert lesson.count_groups(position, go.BLACK) == 3
    assert lesson08.friends(position, position.point("C3")) == {(4, 1), (4, 3)}
    assert lesson08.group_of(position, (6, 6)) == {(6, 5), (6, 6)}
    assert lesson08.joined_by(position, position.point("B5"), go.BLACK) == [{(1, 1)}, {(2, 2)}]


@in_kernel
def test_the_watched_group_has_branches_and_one_loop(lesson):
    group = lesson.looped.graph.subgraph(go.group_at(lesson.looped, "C2"))
    assert len(nx.cycle_basis(group)) == 1
    assert sum(degree == 1 for _, degree in group.degree) == 3


@in_kernel
def test_the_flood_pops_each_stone_of_a_square_once(lesson):
    square = nx.grid_2d_graph(4, 4)
    steps = lesson.watch(lesson.flood, square, (0, 0)).steps
    pop_line = lesson.flood.__code__.co_firstlineno + 4
    assert (square.size(), sum(step.line == pop_line for step in steps)) == (24, 16)


@in_kernel
def test_cleaning_the_scan_leaves_its_three_letters(lesson):
    assert len(lesson.blobs(lesson.scan)) > 10
    assert len(lesson.blobs(lesson08.without_specks(lesson.scan))) == 3


def test_the_board_to_count_is_the_predictions():
    sources = ["".join(cell.source.split()) for cell in read(LESSONS[8]).cells]
    assert any("".join(lesson08.TO_COUNT.diagram().split()) in source for source in sources)


def test_no_move_leaves_fewer_groups_than_the_exercise_asks():
    start = go.Position.from_diagram(".XXO./X.XO./XX.X./.OX../.O..X")
    moves = go.Game.from_position(start).legal_moves()
    assert min(len(go.groups(start.with_stones({p: go.BLACK}), go.BLACK)) for p in moves) == 2
