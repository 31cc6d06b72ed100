"""The examples in the manual's page on exercises, saved and run as the page says."""

import dataclasses
import re

from gridlib.exercises import answers, check, predict
from gridlib.exercises.kinds import Build, Prediction, Write
from tests.exercises.pretend import Notebook
from tools.running import ROOT

PAGE = (ROOT / "docs" / "exercises.md").read_text(encoding="utf-8")
WEEK_3, STUB, WEEK_4, GAPS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[:4]


def test_the_examples_do_what_the_page_says(tmp_path, monkeypatch, shown):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "exercises").mkdir()
    (tmp_path / "exercises" / "week3.py").write_text(WEEK_3)
    (tmp_path / "exercises" / "week4.py").write_text(WEEK_4)
    notebook = Notebook(None)
    for body in "...", "return life.step(cells) - cells", "return cells - life.step(cells)":
        notebook.run(STUB.replace("...", body))
    notebook.run(GAPS)
    check("42-doomed", [(0, 0), (5, 0), (9, 0)])
    check("42-doomed", "OOO")
    predict("42-pair", "none")
    words = ["Not started", "Those are the births", "Passed", "Not started", "Put your guess"]
    words += ["Passed", "still alive", "Well predicted"]
    assert [
        word for word, output in zip(words, shown, strict=True) if word in output["text"]
    ] == words


def test_every_field_and_kind_of_answer_is_on_the_page():
    fields = [
        field.name for kind in (Write, Build, Prediction) for field in dataclasses.fields(kind)
    ]
    kinds = [name for name, value in vars(answers).items() if isinstance(value, answers.Answer)]
    assert [name for name in fields + kinds if f"| `{name}` |" not in PAGE] == []
