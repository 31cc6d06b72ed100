"""Make a lesson fit to be read on a web page or on paper, where nothing can be run."""

import base64
import io
import re
from typing import Any

from PIL import Image
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from gridlib.course import notebooks
from gridlib.course.saving import strip_widgets
from gridlib.exercises import catalog
from gridlib.exercises.report import markup

PREDICT_CALL = re.compile(r"""^predict\(\s*["']([\w-]+)["'].*\)$""", re.MULTILINE)
# In a saved output, a plain paragraph or a sentence of alternative text that needs a kernel.
RUN_IT = r"\b[Rr]un (?:this|the cells?)\b"
INSTRUCTION = re.compile(
    rf'<p\b[^>]*>(?!<b>)(?:(?!</?p\b).)*?{RUN_IT}.*?</p>|(?<=\.) {RUN_IT}[^."<>]*\.(?=")'
)
MAX_WRITING_LINES = 12
GIF = re.compile(r'<img\b[^>]*\bsrc="data:image/gif;base64,([^"]+)"[^>]*>')
STILLS = 4  # printed in place of an animation


def for_readers(notebook: Any, known: catalog.Catalog) -> Any:
    """Swap what needs a kernel for what does not: widgets for pictures, verdicts for folds."""
    strip_widgets(notebook)
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        cell.outputs = [o for o in cell.outputs if not notebooks.saved_results({"outputs": [o]})]
        for data in (output.get("data", {}) for output in cell.outputs):
            if "text/html" in data:
                data["text/html"] = GIF.sub(_with_stills, INSTRUCTION.sub("", data["text/html"]))
        exercises = [known.exercises[id] for id in notebooks.CHECK_CALL.findall(cell.source)]
        # A pen needs more lines than the model solution does.
        lines = sum(2 + len(one.solution_text.splitlines()) * 3 // 2 for one in exercises)
        lines += 2 * len(PREDICT_CALL.findall(cell.source))
        cell.metadata["page"] = {
            "folds": "".join(map(_folds, exercises)),
            "writing_lines": min(lines, MAX_WRITING_LINES),
            "is_only_a_question": bool(
                cell.outputs and PREDICT_CALL.fullmatch(cell.source.strip())
            ),
        }
    return notebook


def _folds(exercise: Any) -> str:
    parts = {f"Hint {n}": f"<p>{markup(hint)}</p>" for n, hint in enumerate(exercise.hints, 1)}
    code = highlight(exercise.solution_text, PythonLexer(), HtmlFormatter())
    parts["Solution"] = code + (f"<p>{markup(exercise.why)}</p>" if exercise.why else "")
    return "".join(f"<details><summary>{name}</summary>{parts[name]}</details>" for name in parts)


def _with_stills(tag: re.Match[str]) -> str:
    """An animation for the screen, and some of its frames, from first to last, for paper."""
    film = Image.open(io.BytesIO(base64.b64decode(tag[1])))
    count = getattr(film, "n_frames", 1)
    stills = []
    for number in sorted({n * (count - 1) // (STILLS - 1) for n in range(STILLS)}):
        film.seek(number)
        film.convert("RGB").quantize().save(png := io.BytesIO(), "PNG")
        source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
        stills.append(f'<img alt="Frame {number + 1} of the {count} in a film" src="{source}">')
    return f'<span class="film">{tag[0]}</span><span class="stills">{"".join(stills)}</span>'
