"""Imports run one way, and the rules of both games load without any drawing."""

import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import pytest

import gridlib

PACKAGE = Path(gridlib.__file__).parent
# A part may import only from the layers below its own.
LAYERS = [
    {"errors", "paths", "storage", "background", "verdicts", "FormatError"},
    {"learner", "decoding", "pasting"},
    {"life", "go"},
    {"draw", "bots"},
    {"widgets", "window", "exercises"},
    {"course"},
    {"cli"},
    {"__main__"},
]
LAYER = {part: number for number, parts in enumerate(LAYERS) for part in parts}


def imported_names(file):
    """What a file imports from gridlib, inside functions and for type checkers too."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name for name in names if name.startswith("gridlib."))


def imported_parts(file):
    return (name.split(".")[1] for name in imported_names(file))


def test_no_modules_import_each_other_in_a_circle():
    def module(file):
        return ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)

    files = {module(file).removesuffix(".__init__"): file for file in PACKAGE.rglob("*.py")}
    del files["gridlib"]  # it only registers pictures, which are imported when first shown
    imports = {
        name: {one if one in files else one.rpartition(".")[0] for one in imported_names(file)}
        for name, file in files.items()
    }
    order = list(graphlib.TopologicalSorter(imports).static_order())  # or CycleError
    assert order.index("gridlib.life.counter") < order.index("gridlib.life")


def test_imports_run_one_way():
    for file in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        part = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for other in set(imported_parts(file)) - {part}:
            assert LAYER[other] < LAYER[part], f"{file.name} imports {other}"


@pytest.mark.parametrize("parts", ["life, go", "bots"])
def test_nothing_heavy_is_loaded(parts):
    code = f"import sys; from gridlib import {parts}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"matplotlib", "ipywidgets", "anywidget", "IPython", "numba", "pygame", "tqdm"}
    assert "numpy" in loaded
    assert not heavy & set(loaded)
