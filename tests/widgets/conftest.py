from weakref import WeakSet

import pytest

from gridlib.widgets import keeping


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty folder to work in, for boards that are kept."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(keeping, "_keepers", WeakSet())
    return tmp_path
