"""Every signature in the first column of one of the manual's tables is the code's own."""

import ast
import inspect
import re
from pathlib import Path

import pytest

from gridlib import bots, draw, exercises, go, life, widgets

PACKAGES = [bots, draw, exercises, go, life, widgets]
PAGES = sorted((Path(__file__).parents[1] / "docs").glob("*.md"))
NAMES = {name: value for package in PACKAGES for name, value in vars(package).items()}


def documented(page):
    first_columns = re.findall(r"^\|(.*?)\|", page.read_text(encoding="utf-8"), re.MULTILINE)
    return re.findall(r"`([\w.]+\(.*?\))`", " ".join(first_columns))


def callables(name):
    """The public functions, classes and methods that go by a name."""
    owners = [*PACKAGES]
    for package in PACKAGES:
        public = [getattr(package, exported) for exported in package.__all__]
        owners += [value for value in public if inspect.isclass(value)]
    found = [getattr(owner, name, None) for owner in owners]
    return [value for value in found if callable(value)]


def real_parameters(function):
    listed = inspect.signature(function).parameters.values()
    return [(p.name, p.kind, p.default) for p in listed if p.name != "self"]


def is_true(signature):
    """Whether something public has this signature. A closing `...` stands for the rest."""
    name, _, listed = signature[:-1].partition("(")
    listed = listed.replace("=...", "=Ellipsis")  # a default, and not the rest
    is_cut = listed.endswith("...")
    written = ast.parse(f"lambda {listed.removesuffix('...')}: None", mode="eval")
    said = real_parameters(eval(compile(written, signature, "eval"), NAMES))
    real = [real_parameters(function) for function in callables(name.rpartition(".")[2])]
    return said in [parameters[: len(said)] if is_cut else parameters for parameters in real]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual_gives_true_signatures(page):
    assert [signature for signature in documented(page) if not is_true(signature)] == []


def test_the_signatures_are_found():
    drawing = next(page for page in PAGES if page.name == "drawing.md")
    assert 'draw.gif(frames, *, fps=8, alt="")' in documented(drawing)


@pytest.mark.parametrize(
    "signature",
    [
        'draw.gif(images, *, fps=8, alt="")',
        'draw.gif(frames, fps=8, alt="")',
        'draw.gif(frames, *, fps=2, alt="")',
        "draw.gif(frames)",
        "draw.gif(images, ...)",
        "draw.jpeg(figure)",
    ],
)
def test_a_false_signature_is_noticed(signature):
    assert not is_true(signature)
