import os
import threading
import time

import matplotlib
import pytest
from hypothesis import HealthCheck, settings

from gridlib.learner import stopping
from tools.programs import program

# The same examples on every run, and no test that fails because the machine is busy.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

matplotlib.use("agg")  # on a desktop, pyplot would otherwise make a window for each figure


# Without an outside program a test skips, except in CI.
stop = pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def gnugo():
    return program("gnugo", stop)


@pytest.fixture(scope="session")
def bgolly():
    return program("bgolly", stop)


@pytest.fixture(scope="session")
def chromium():
    return program("chromium", stop)


@pytest.fixture
def no_threads(monkeypatch):
    """Python as a browser runs it, where no thread can start."""

    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    while stopping._has_watchdog:  # left by an earlier test, for a tenth of a second
        time.sleep(0.02)


@pytest.fixture(params=["threads", "no threads"])
def anywhere(request):
    """Runs a test twice: as usual, and where no thread can start."""
    if request.param == "no threads":
        request.getfixturevalue("no_threads")
