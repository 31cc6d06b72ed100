"""The `gridlib` command. Each subcommand imports what it needs only when it is run."""

import argparse
import io
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridlib.course import tables, workbook
from gridlib.course.progress import read_folder
from gridlib.errors import did_you_mean


def lab(options: Namespace) -> None:
    """Open the course in JupyterLab."""
    from gridlib.course.lab import launch, split_arguments

    launch(*split_arguments(options.others))


def update(options: Namespace) -> None:
    """Bring your lessons to the installed edition, and keep your work."""
    for line in workbook.update(options.folder):
        print(line, flush=True)


def fresh(options: Namespace) -> None:
    """Put a clean copy of one lesson beside your own."""
    print(f"The clean copy is {workbook.fresh_copy(options.lesson, _opened(options.folder))}")


def progress(options: Namespace) -> None:
    """Show which exercises are passed, tried or not started, from saved notebooks."""
    from gridlib.course.syllabus import named_by
    from gridlib.exercises.catalog import all_exercises

    _check_csv_name(options.output)
    titles = {exercise.id: exercise.title for exercise in all_exercises().values()}
    learners, notes = read_folder(_opened(options.folder), options.per_file)
    # A teacher's exercises, and those that have left the course, are known only by their verdicts.
    others = {id for learner in learners.values() for id in learner.statuses}.difference(titles)
    titles |= dict.fromkeys(sorted(others), "")
    if named := {id for word in options.only for id in named_by(word, titles)}:
        titles = {id: title for id, title in titles.items() if id in named}
    if options.by_exercise:
        rows = tables.by_exercise(learners, titles, every=bool(named))
    else:
        rows = tables.by_learner(learners, titles)
    if options.output:
        tables.save_csv(options.output, rows)
    elif options.csv:
        sys.stdout.buffer.write(tables.as_csv(rows).encode("utf-8", "backslashreplace"))
    elif options.by_exercise:
        print(tables.align(rows))
    else:
        print(tables.as_table(learners, titles), end="")
    sys.stdout.flush()
    for note in notes:
        print(tables.printable(note), file=sys.stderr)


def mark(options: Namespace) -> None:
    """Run each hand-in afresh, and mark it by your own copy of the exercises."""
    from gridlib.course import classroom

    _check_csv_name(options.output)
    classroom.mark(
        options.folder,
        only=options.only,
        output=options.output,
        feedback=options.feedback,
        exercises=options.exercises,
        seconds=options.seconds,
        jobs=options.jobs,
        per_file=options.per_file,
    )


def tournament(options: Namespace) -> None:
    """Hold a knockout between the bots that a class wrote in lesson 14."""
    from gridlib.course import classroom

    classroom.tournament(
        options.folder,
        output=options.output,
        minutes=options.minutes,
        jobs=options.jobs,
        per_file=options.per_file,
    )


def site(options: Namespace) -> None:
    """Build the course as web pages, to read or, with --live, to run in a browser."""
    from gridlib.course.site import build

    contents = build(options.folder, live=options.live, pyodide=options.pyodide).resolve()
    if options.live:
        print(f"Put {contents.parent} on a web server. To try it, run this in that folder:")
        print("python -m http.server --bind 127.0.0.1")
    else:
        print(f"Open {contents} in a browser.")


def gtp(options: Namespace) -> None:
    """Let another Go program play our bot, by the Go Text Protocol."""
    from gridlib.bots.gtp import serve

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")  # comments may hold any bytes
    serve(sys.stdin, sys.stdout, playouts=options.playouts, seed=options.seed, rules=options.rules)


def window(options: Namespace) -> None:
    """Play Go in a window of its own."""
    from gridlib import bots, go
    from gridlib.window import NoScreen, run

    human = go.WHITE if options.white else go.BLACK
    bot = bots.LEVELS.get(options.opponent)
    try:
        run(options.size, bot, human=human, rules=options.rules, komi=options.komi)
    except NoScreen as error:
        raise ValueError(error) from error


COMMANDS = {
    c.__name__: c for c in (lab, update, fresh, progress, mark, tournament, site, gtp, window)
}


def main(arguments: list[str] | None = None) -> int:
    """Run a subcommand and return its exit status."""
    arguments = (sys.argv[1:] if arguments is None else arguments) or ["--help"]
    name = arguments[0]
    parser = _parser(name)
    if name not in COMMANDS and (advice := did_you_mean(name, COMMANDS)) and name[:1] != "-":
        parser.error(f"there is no command {name!r}. {advice}")
    if name == "lab":  # which leaves to JupyterLab all that it does not know
        options, others = parser.parse_known_args(arguments)
        options.others = others
    else:
        options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has every letter
    try:
        COMMANDS[options.command](options)
        return 0
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except ValueError as error:
        cause = str(error)
    print(f"gridlib {options.command}: {cause}", file=sys.stderr)
    return 1


def _parser(chosen: str) -> ArgumentParser:
    about = "A course on Conway's Life and the game of Go."
    top = ArgumentParser("gridlib", description=about, epilog="`gridlib COMMAND --help` says more.")
    commands = top.add_subparsers(
        title="commands", dest="command", metavar="COMMAND", required=True
    )
    parsers = {
        name: commands.add_parser(name, help=command.__doc__, description=command.__doc__)
        for name, command in COMMANDS.items()
    }
    parsers["lab"].usage = "%(prog)s [FOLDER] [JupyterLab options]"
    parsers["lab"].epilog = (
        "FOLDER is your workbook; missing lessons are added to it. "
        "JupyterLab's options, such as --no-browser and --port 9000, are passed on."
    )
    parsers["fresh"].add_argument("lesson", metavar="LESSON", help="a number, life-lab or go-lab")
    default = workbook.default_folder()
    for name, help in [
        ("update", "your workbook"),
        ("fresh", "your workbook"),
        ("progress", "your workbook, or a class's hand-ins as a folder or a ZIP"),
    ]:
        add = parsers[name].add_argument
        add("folder", metavar="FOLDER", nargs="?", type=_path, default=default, help=help)
    add = parsers["progress"].add_argument
    add("--csv", action="store_true", help="print CSV instead of a table")
    add("--output", metavar="FILE.csv", type=_path, help="save CSV to a file")
    add("--by-exercise", action="store_true", help="only count the learners in each exercise")
    _add_class_options(parsers["progress"], parsers["mark"], parsers["tournament"])
    add = parsers["site"].add_argument
    add("folder", metavar="FOLDER", type=_path, help="for the pages")
    add("--live", action="store_true", help="add an edition that runs in the browser")
    add("--pyodide", metavar="FOLDER", type=_path, help="serve this Pyodide with it")
    if chosen in ("gtp", "window"):  # listing their choices loads NumPy and networkx
        _add_go_options(parsers["gtp"], parsers["window"])
    return top


def _add_class_options(
    progress: ArgumentParser, mark: ArgumentParser, tournament: ArgumentParser
) -> None:
    for parser in mark, tournament:
        parser.add_argument("folder", metavar="FOLDER_OR_ZIP", type=_path, help="the hand-ins")
        parser.epilog = "This runs the learners' code as you. It is no sandbox."
    for parser in progress, mark:
        parser.add_argument(
            "--only",
            metavar="LESSON_OR_ID",
            nargs="+",
            action="extend",
            default=[],
            help="such as 09",
        )
    add = mark.add_argument
    add("--output", metavar="FILE.csv", type=_path, default="marks.csv", help="for the marks")
    add("--feedback", metavar="FOLDER", type=_path, help="for each learner's verdicts")
    add("--exercises", metavar="FOLDER", type=_path, help="your own, if not in ./exercises")
    add("--seconds", metavar="N", type=_positive, default=30, help="allowed for one cell (30)")
    add = tournament.add_argument
    add("--output", metavar="FOLDER", type=_path, default="tournament", help="for the results")
    add("--minutes", metavar="N", type=_positive, default=15, help="to finish within (15)")
    for parser in mark, tournament:
        parser.add_argument("--jobs", metavar="N", type=_positive, help="cores to use (all)")
    for parser in progress, mark, tournament:
        parser.add_argument("--per-file", action="store_true", help="each notebook is one learner")


def _add_go_options(gtp: ArgumentParser, window: ArgumentParser) -> None:
    from gridlib import bots, go

    gtp.add_argument("--playouts", type=_positive, metavar="N", help="playouts for each move")
    gtp.add_argument("--seed", type=int, metavar="N", help="play the same way every time")
    window.add_argument("--size", type=int, default=9, help="lines on the board (9)")
    window.add_argument("--opponent", type=str.lower, choices=bots.LEVELS, help="a bot to play")
    window.add_argument("--white", action="store_true", help="let the bot play Black")
    window.add_argument("--komi", type=float, help="points added to White's score")
    for parser in gtp, window:
        parser.add_argument("--rules", type=str.lower, choices=go.RULE_SETS, default="chinese")


def _opened(folder: Path) -> Path:
    """The folder. A checkout's own workbook is made by the first command that needs it."""
    if folder == workbook.WORKBOOK and not folder.exists():
        for line in workbook.prepare(folder):
            print(line, file=sys.stderr)
    return folder


def _check_csv_name(path: Path | None) -> None:
    if path and path.suffix.lower() != ".csv":
        raise ValueError(f"the name after --output must end in .csv, and {path} does not")


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)
