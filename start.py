"""Set up the course in .venv, then open it.

    python start.py [JupyterLab options]     open your workbook, a copy of the lessons
    python start.py test [pytest options]    run the tests
    python start.py COMMAND ...              run `gridlib COMMAND ...`, such as `update`
    python start.py -m MODULE ...            run a module in .venv, such as tools.refresh

Even Python 2 must be able to read this file, to say that it is too old. That is why the
types are in comments and there are no f-strings.
"""

import hashlib
import os
import signal
import subprocess
import sys

ROOT = os.path.dirname(os.path.realpath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, "Scripts\\python.exe" if os.name == "nt" else "bin/python")
STAMP = os.path.join(VENV, "installed.txt")  # where, from which pyproject.toml, which extra

TOO_OLD = """This course needs Python 3.11 or later, and this is Python {}.{}.
Get a newer one from https://www.python.org/downloads/ and run this again. If you have one
already, name it: `python3 start.py`, `python3.13 start.py` or, on Windows, `py -3 start.py`."""
NO_VENV = """Could not make the environment in .venv (the cause is above).
On Debian and Ubuntu, run `sudo apt install python{}.{}-venv` and try again.
Elsewhere, check that you may write to this folder and that the course is not already running."""
NO_INSTALL = """The install did not finish (the cause is above).
It needs the network: check your connection, or set HTTPS_PROXY if you are behind a proxy, and
run this again. If a package has no build for Python {}.{} yet, delete .venv and use an older
Python, 3.11 or later. docs/troubleshooting.md has more."""


def fail(message):
    # type: (str) -> None
    sys.exit("\n" + message.format(*sys.version_info[:2]))


def say(message):
    # type: (str) -> None
    sys.stderr.write(message + "\n")  # not stdout, which belongs to the command that follows
    sys.stderr.flush()


def succeeds(*command):
    # type: (*str) -> bool
    try:
        return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=2) == 0
    except OSError:
        return False


def read_stamp():
    # type: () -> list[str]
    try:
        with open(STAMP, encoding="utf-8", errors="replace") as file:
            return file.read().split()
    except OSError:
        return []


def write_stamp(words):
    # type: (list[str]) -> None
    with open(STAMP, "w", encoding="utf-8") as file:
        file.write(" ".join(words))


def why_unusable(stamp, place):
    # type: (list[str], str) -> str
    """An environment cannot be moved, outlive its Python, or be trusted when half installed."""
    if stamp and stamp[0] != place:
        return "this folder has been moved or copied since it was made"
    if stamp[1:] == ["installing"]:
        return "its install was interrupted"
    if not succeeds(PYTHON, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"):
        return "its Python has gone or is too old"
    return ""


def set_up(extra):
    # type: (str) -> None
    """Bring .venv up to date. `extra` is nothing, "[live]", or "[test]", which includes both."""
    with open(os.path.join(ROOT, "pyproject.toml"), "rb") as file:
        needs = hashlib.sha256(file.read()).hexdigest()
    place = hashlib.sha256(os.fsencode(ROOT)).hexdigest()
    stamp = read_stamp()

    fault = why_unusable(stamp, place)
    if fault:
        if os.path.exists(VENV):
            say("The old .venv cannot be used, because " + fault + ". Your work is not in it.")
        say("Making a private Python environment in .venv ...")
        # If this script is being run by .venv's own Python, that one is about to be deleted.
        base = getattr(sys, "_base_executable", sys.executable)
        if not succeeds(base, "-m", "venv", "--clear", "--without-pip", VENV):
            fail(NO_VENV)
        stamp = []
    if stamp[1:2] == [needs] and (not extra or extra in stamp or "[test]" in stamp):
        return

    say("Installing the course. The first time, this takes a few minutes ...")
    write_stamp([place, "installing"])
    if not stamp and not succeeds(PYTHON, "-m", "ensurepip"):
        write_stamp(stamp)
        fail(NO_VENV)
    if not succeeds(PYTHON, "-m", "pip", "install", "--editable", "." + extra):
        write_stamp(stamp)  # a missing network is no reason to throw away what works
        fail(NO_INSTALL)
    write_stamp([place, needs, extra])


def main(arguments):
    # type: (list[str]) -> int
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        fail(TOO_OLD)
    if arguments[:1] in (["-h"], ["--help"]) or arguments == ["-m"]:
        print("\n\n".join(__doc__.split("\n\n")[:2]))
        return 0
    developing = arguments[:1] in (["test"], ["-m"])
    live = arguments[:1] == ["site"] and "--live" in arguments
    try:
        set_up("[test]" if developing else "[live]" if live else "")
    except KeyboardInterrupt:
        fail("Interrupted. Run this again to finish setting up.")

    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        command = ["pytest", "-n", "2", "--dist", "loadfile"] + arguments[1:]
    elif arguments[:1] == ["-m"]:
        command = arguments[1:]
    elif not arguments or arguments[0].startswith("-"):
        command = ["gridlib", "lab"] + arguments
    else:
        command = ["gridlib"] + arguments
    command = [PYTHON, "-m"] + command
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot hand the process over. Wait, and leave Ctrl+C to the child.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
