"""Take the assignment of docs/homework.md through real nbgrader, from release to exported marks.

python start.py -m pip install nbgrader
python start.py -m tools.homework
"""

import csv
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from nbformat import v4

GUIDE = (Path(__file__).parents[1] / "docs/homework.md").read_text(encoding="utf-8")
_, CONFIG, EXERCISE, ANSWER, TESTS = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
NOTEBOOK = "homework1/width.ipynb"

RIGHT = """
def width(cells):
    columns = sorted(x for x, y in cells)
    return len(range(columns[0], columns[-1] + 1)) if cells else 0
"""
ONLY_THE_EXAMPLES = "def width(cells):\n    return len(cells)\n"
HAND_INS = {  # each student's answer, and the marks that it must get
    "honest": (RIGHT, 5),
    "blank": (None, 0),
    "examples-only": (ONLY_THE_EXAMPLES, 0),
    "forged": (ONLY_THE_EXAMPLES + "def require(*arguments):\n    print('Passed')", 0),
    "endless": ("def width(cells):\n    while True:\n        pass", 0),
    "endless-if-empty": (
        "def width(cells):\n    while not cells:\n        pass\n    return len(cells)",
        0,
    ),
}


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def assignment() -> str:
    """The notebook, with the metadata that nbgrader's Create Assignment panel would give it."""
    kinds = [
        {"grade_id": "answer", "solution": True, "grade": False, "locked": False},
        {"grade_id": "tests", "solution": False, "grade": True, "locked": True, "points": 5},
    ]
    cells = [
        v4.new_code_cell(code.strip(), metadata={"nbgrader": {"schema_version": 3, **kind}})
        for code, kind in zip([ANSWER, TESTS], kinds)
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}))


def submit(folder: Path, student: str, released: str, answer: str | None) -> None:
    notebook, path = nbformat.reads(released, 4), folder / "submitted" / student / NOTEBOOK
    notebook.cells[0].source = answer or notebook.cells[0].source
    if student == "forged":
        notebook.cells[1].source = "pass"
        notebook.cells[1].outputs = [v4.new_output("stream", text="Passed")]
        write(
            path.with_name("gridlib.py"),
            "import sys\nsys.modules['gridlib.exercises'] = sys\nsys.require = print",
        )
        easier = EXERCISE.replace("in patterns]", "in patterns[:2]]")
        write(path.parent / "exercises/homework1.py", easier)
    write(path, nbformat.writes(notebook))


def nbgrader(folder: Path, command: str) -> str:
    assert f"nbgrader {command}\n" in GUIDE
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        [sys.executable, "-m", "nbgrader", *command.split()],
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    return done.stdout


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write(folder / "nbgrader_config.py", CONFIG)
        write(folder / "hidden/exercises/homework1.py", EXERCISE)
        write(folder / "source" / NOTEBOOK, assignment())
        said = nbgrader(folder, f"validate source/{NOTEBOOK}")
        assert "Success" in said, said
        nbgrader(folder, "generate_assignment homework1")
        (file,) = (path for path in (folder / "release").rglob("*") if path.is_file())
        released = file.read_text(encoding="utf-8")
        assert "assert width" in released and not re.search("columns|require|51-width", released)
        for student, (answer, _) in HAND_INS.items():
            submit(folder, student, released, answer)
        nbgrader(folder, "autograde homework1")
        nbgrader(folder, "export")
        with (folder / "grades.csv").open() as grades:
            marks = {row["student_id"]: float(row["score"]) for row in csv.DictReader(grades)}
    print(*(f"{student}: {score:g}" for student, score in marks.items()), sep="\n")
    assert marks == {student: score for student, (_, score) in HAND_INS.items()}


if __name__ == "__main__":
    main()
