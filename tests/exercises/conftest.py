from collections import Counter
from functools import partial

import pytest

from gridlib import learner
from gridlib.exercises import commands, diagnosis, pictures, repairs
from tests.exercises.pretend import Notebook


@pytest.fixture
def shown(monkeypatch):
    """What the commands display: the text, the HTML and the saved facts of each output."""
    outputs = []

    def display(bundle, raw, metadata=None):
        outputs.append({"text": bundle["text/plain"], "html": bundle["text/html"]})
        outputs[-1].update(metadata["gridlib"] if metadata else {})

    monkeypatch.setattr(commands, "display", display)
    monkeypatch.setattr(commands, "_hints_given", Counter())
    monkeypatch.setattr(commands, "_solutions_shown", set())
    return outputs


@pytest.fixture
def hand_in(shown, monkeypatch):
    """Type an answer into its lesson, and get the verdict. Nothing is drawn, to save time."""
    monkeypatch.setattr(pictures, "evidence", lambda *_: None)
    monkeypatch.setattr(learner, "run", partial(learner.run, seconds=0.5))
    monkeypatch.setattr(diagnosis, "MAX_SURVEY_SECONDS", 0.5)
    monkeypatch.setattr(diagnosis, "MAX_REPAIR_SECONDS", 4)  # the machine may be slow
    monkeypatch.setattr(repairs, "FIRST_CASE_SECONDS", 0.05)

    def hand_in(exercise, code, **variables):
        hand_in.notebook = Notebook(exercise[:2])
        hand_in.notebook.names.update(variables)
        hand_in.notebook.hand_in(exercise, code)
        return shown[-1] | {"said": shown[-1]["text"].splitlines()[0]}

    return hand_in
