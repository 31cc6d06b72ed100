"""A variable that a lesson leaves lying about can hide a slip: the learner gets no NameError."""

import ast

from gridlib.course.names import names_in
from gridlib.exercises.catalog import find
from gridlib.exercises.kinds import Write
from tests.notebooks.every_notebook import checks
from tools.running import read, tags

# What folded cells define for the cells below them, whose text says so or shows it in use.
SHARED = {"illustration", "button_picture", "bare_wood", "plt", "draw_scan"}
SHARED |= {"show_moves", "draw_eye_graph", "watch_round", "outline", "draw_life"}


def variables_of(code):
    names = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)} - {"_"}


class TestLeftoverNames:
    def test_a_folded_cell_says_what_it_is_and_leaves_no_variables(self, path):
        for cell in read(path).cells:
            if "drawing" in tags(cell):
                assert cell.source.startswith("# Draw ")
                assert names_in(cell).defined <= SHARED

    def test_no_cell_leaves_a_name_that_an_answer_is_likely_to_use(self, path, kernel):
        (printed,) = kernel.run("print(*globals())")
        for name, _, _ in checks(read(path)):
            if isinstance(exercise := find(name), Write):
                assert not variables_of(exercise.solution_text) & set(printed.text.split()), name
