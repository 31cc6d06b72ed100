"""The manual's examples are run as tests. Each page gets an empty folder, as a reader would."""

import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
