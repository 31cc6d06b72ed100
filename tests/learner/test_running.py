import builtins
import itertools
import re
import statistics
import sys
import threading
import time
from collections import deque
from functools import partial

import pytest

from gridlib import background, life
from gridlib.learner import Stopped, TooBig, TooSlow, explain, memory, off_the_clock, run
from gridlib.learner.explaining import learners_frame


def spin(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        sum(range(2000))
    return "done"


def plain():
    while True:
        pass


def hiding():
    while True:
        try:
            while True:
                pass
        except:  # noqa: E722
            pass


def hiding_twice_and_keeping_the_errors():
    errors = []
    while True:
        try:
            while True:
                try:
                    plain()
                except BaseException as error:
                    errors.append(error)
        except BaseException as error:
            errors.append(error)


def hiding_in_finally():
    while True:
        try:
            plain()
        finally:
            continue  # noqa: B012


def giving_up_quietly():
    try:
        plain()
    except:  # noqa: E722
        return "an answer"


def hiding_around_a_library():
    while True:
        try:  # noqa: SIM105
            list(life.generations({(0, 0), (0, 1), (0, 2)}))
        except:  # noqa: E722
            pass


def comprehension():
    return {0 for _ in itertools.count()}


def sleeping():
    while True:
        time.sleep(0.01)


@pytest.mark.parametrize(
    "endless",
    [
        plain,
        hiding,
        hiding_twice_and_keeping_the_errors,
        hiding_in_finally,
        giving_up_quietly,
        hiding_around_a_library,
        comprehension,
        sleeping,
    ],
)
def test_endless_code_is_stopped_and_its_line_is_named(anywhere, endless):
    tracer = sys.gettrace()
    outcome = run(endless, seconds=0.05)
    assert outcome.value is None and isinstance(outcome.error, TooSlow)
    assert "still running after 0.05 seconds" in explain(outcome.error)
    assert re.search(r"\n(In \w+,|On) line \d", explain(outcome.error))
    assert sys.gettrace() is tracer
    assert run(sum, [1, 2]).value == 3


def asking():
    while True:
        try:
            return int(input("How many? "))
        except:  # noqa: E722
            print("Try again")


@pytest.mark.parametrize(
    "function, words",
    [(asking, "`input()`"), (lambda: exit(), "`exit()`"), (lambda: sys.exit(1), "`exit()`")],
)
def test_input_and_exit_get_a_sentence(anywhere, function, words):
    before = builtins.input, builtins.exit, sys.stdout
    error = run(function).error
    assert type(error) is Stopped and words in explain(error)
    assert (builtins.input, builtins.exit, sys.stdout) == before
    assert not sys.stdin.closed


def test_an_error_comes_back_with_the_learners_line(anywhere):
    def divide(n):
        print("dividing by", n)
        return 1 / n

    outcome = run(divide, 0)
    assert outcome.printed == "dividing by 0\n"
    assert explain(outcome.error).endswith("return 1 / n")


def test_only_the_end_of_endless_printing_is_kept():
    printed = run(lambda: [print(n) for n in range(9999)]).printed
    assert len(printed) == 2000 and printed.startswith("…") and printed.endswith("9998\n")


def test_another_thread_prints_as_usual(capsys):
    def function():
        other = threading.Thread(target=print, args=["from a cell"])
        other.start()
        other.join()
        print("from the learner")

    assert run(function).printed == "from the learner\n"
    assert capsys.readouterr().out == "from a cell\n"


@pytest.mark.parametrize("has_thread_clock", [True, False])
def test_time_used_by_background_work_is_not_charged(monkeypatch, has_thread_clock):
    if not has_thread_clock:
        monkeypatch.delattr(time, "pthread_getcpuclockid", raising=False)
    worker = background.Worker()

    def wait_for_work():
        worker.start(lambda: spin(1.4), lambda _: None)
        return worker.wait()

    monkeypatch.setattr("gridlib.learner.stopping.WAITING_FACTOR", 100)
    assert run(wait_for_work, seconds=1).value is True


def test_our_own_work_can_be_off_the_clock(anywhere):
    def function():
        with off_the_clock():
            spin(0.4)
        return spin(0.01)

    assert run(function, seconds=0.2).value == "done"


def test_code_is_not_traced_where_a_thread_can_watch():
    assert run(sys.gettrace).value is sys.gettrace()


def test_an_observer_sees_lines_and_can_stop_a_loop_that_hides():
    lines = []

    def observer(frame, event, value):
        if event == "line":
            lines.append(frame.f_lineno - hiding.__code__.co_firstlineno)
            if len(lines) == 4:
                raise Stopped("Enough.")
        return frame.f_code is hiding.__code__

    assert str(run(hiding, observer=observer).error) == "Enough."
    assert lines == [1, 2, 3, 4]


def test_interrupt_still_stops_the_cell():
    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(interrupted)


def doubling():
    todo = [(0, 0)]
    while todo:
        todo += todo


def copying():
    todo = [(0, 0)]
    while todo:
        todo = todo + todo


def hoarding():
    todo = [[0]]
    for _ in todo:
        try:  # noqa: SIM105
            todo.append([0] * 10_000)
        except:  # noqa: E722
            pass


@pytest.mark.parametrize(
    "greedy, cause",
    [(doubling, "adds `todo` to itself"), (copying, "doubles"), (hoarding, "keeps adding to it")],
)
@pytest.mark.parametrize("is_capped", [True, False])
def test_greedy_code_is_stopped_explained_and_freed(
    anywhere, monkeypatch, greedy, cause, is_capped
):
    monkeypatch.setattr(memory, "MAX_BYTES", 150_000_000)
    if not is_capped:  # as on Windows and macOS
        monkeypatch.setattr(memory.Allowance, "set_cap", lambda self: None)
    before = memory.in_use()
    outcome = run(greedy, seconds=20)
    assert isinstance(outcome.error, TooBig)
    assert cause in explain(outcome.error) and "MB of memory" in explain(outcome.error)
    assert memory.in_use() - before < 60_000_000  # though the outcome is still held


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is told to refuse memory")
def test_one_huge_request_is_refused_and_the_cap_is_lifted_afterwards():
    assert isinstance(run(bytearray, 600_000_000).error, TooBig)
    assert run(lambda: len(bytes(200_000_000))).value == 200_000_000
    assert len(bytes(600_000_000)) == 600_000_000


def test_the_debugger_is_named(anywhere):
    assert "debugger" in explain(run(lambda: __import__("pdb").set_trace()).error)


def one_line():
    while True: pass  # fmt: skip  # noqa: E701


@pytest.mark.parametrize("observer", [None, lambda *_: False])
def test_a_loop_on_one_line_is_stopped(anywhere, observer):
    assert isinstance(run(one_line, seconds=0.05, observer=observer).error, TooSlow)


class InCallback(partial):
    """Does its work as it is freed. Python discards an error that is raised there."""

    __del__ = partial.__call__


slow_when_freed = partial(InCallback, statistics.mean, range(10**9))


def looping_after_a_callback():
    todo = [0]
    for _ in todo:
        todo.append(bool(slow_when_freed()))


def in_a_library_after_a_callback():
    blinker = {(0, 0), (0, 1), (0, 2)}
    return deque(life.generations(slow_when_freed() and blinker), maxlen=0)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("endless", [looping_after_a_callback, in_a_library_after_a_callback])
def test_a_stop_that_python_discards_still_stops_the_code_and_names_a_line(anywhere, endless):
    error = run(endless, seconds=0.05).error
    assert isinstance(error, TooSlow)
    assert learners_frame(error).name == endless.__name__
