"""A teacher's own exercise, and hand-ins as they arrive."""

import io
import zipfile

import nbformat
from nbformat import v4

TOP = """
from gridlib.exercises import answers
from gridlib.exercises.kinds import Write

def top(cells):
    return min(y for x, y in cells)

EXERCISES = [
    Write(
        id="41-top",
        title="The top row",
        solution=top,
        answer=answers.NUMBER,
        cases=lambda: [({(0, 1)},), ({(5, 3), (2, -4)},)],
        hints=["Which number of a cell is its row?"],
    )
]
"""


def notebook(*cells):
    """A notebook's text. A cell that is only text is a code cell."""
    cells = [v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return nbformat.writes(v4.new_notebook(cells=cells))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def lay_out(folder, files):
    """Write files by name. A name that ends in a slash is an empty folder."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            (folder / name).mkdir()
        else:
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
