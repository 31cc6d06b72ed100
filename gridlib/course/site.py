"""The course as plain web pages, made by nbconvert from the lessons' saved outputs."""

import html
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import nbformat
from nbconvert import HTMLExporter
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from gridlib.course import notebooks
from gridlib.course.lessons import clean_lessons
from gridlib.course.live import build as build_live
from gridlib.course.saving import strip_widgets
from gridlib.exercises.catalog import find
from gridlib.exercises.report import markup
from gridlib.storage import check_folder, write_safely

HERE = Path(__file__).parent
SIGNATURE = "Made by gridlib site"  # in every file that we write, and may therefore write again
LINK = re.compile(r'<a href="(?!\w+:|#)([^"#]*)(#[^"]*)?"[^>]*>(.*?)</a>', re.DOTALL)

WELCOME = """# Life and Go

How a set and a `Counter` run Conway's Life, and how a graph's connected components capture
stones in Go. The core path is lessons 00, 01, 02, 07, 08 and 09.

These pages are for reading. The boards are still pictures here, and each exercise has its hints
and a solution folded away below it. To click the boards and have your answers checked, """
INSTALL = "run `python start.py` in a copy of the course."
RUN = """choose **Run this lesson** on any page. There is nothing to install: Python runs in your
browser, after a download of about 50 MB. Your work is saved only in that browser."""


def build(
    folder: Path, source: Path | None = None, *, live: bool = False, pyodide: Path | None = None
) -> Path:
    """Write a page for each clean lesson, or each in `source`, and return the contents page.

    `live` adds the edition that runs in a browser, with the Pyodide in `pyodide` if that is given.
    """
    if pyodide and not live:
        raise ValueError("--pyodide is only for a site with --live")
    check_folder(folder)
    notes: list[str] = []
    found = clean_lessons(source, notes)
    if notes:  # a site without the lesson would have dead links, so the earlier site stays
        raise ValueError("; ".join(notes))
    lessons = {f"{Path(name).stem}.html": _read(name, data) for name, data in found.items()}
    titles = {page: notebooks.title(lesson) or page for page, lesson in lessons.items()}
    runs = {page: f"live/lab/index.html?path={quote(name)}" for page, name in zip(lessons, found)}
    lessons = {"index.html": _contents(lessons, titles, RUN if live else INSTALL), **lessons}
    titles = {"index.html": "Contents", **titles}

    exporter = HTMLExporter(
        template_name="basic",
        template_file="site.html.j2",
        extra_template_paths=[str(HERE)],
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        anchor_link_text="#",
    )
    files = {"site.css": _stylesheet()}
    pages = list(lessons)
    for before, page, after in zip([None, *pages], pages, [*pages[1:], None]):
        site = {"titles": titles, "page": page, "before": before, "after": after}
        site["run"] = runs.get(page, next(iter(runs.values()))) if live else None
        text, _ = exporter.from_notebook_node(
            _for_readers(lessons[page]), {"site": site, "signature": SIGNATURE}
        )
        files[page] = _relink(text, pages)

    for path in (folder / name for name in files):
        if path.exists() and path.stat().st_size and SIGNATURE.encode() not in path.read_bytes():
            raise ValueError(f"{path} is not from an earlier site; move it, or name another folder")
    if live:
        build_live(folder / "live", found, pyodide)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        write_safely(folder / name, text)
    return folder / "index.html"


def _read(name: str, data: bytes) -> Any:
    try:
        return nbformat.reads(data.decode("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{name} is not a readable notebook") from error


def _contents(lessons: dict[str, Any], titles: dict[str, str], advice: str) -> Any:
    """A notebook that lists the lessons, each with the names of its sections."""
    entries = []
    for page, lesson in lessons.items():
        sections = re.findall(r"^## (?!Recap|Exercise)(.+)", notebooks.prose(lesson), re.MULTILINE)
        link = f'<a href="{html.escape(page)}">{html.escape(titles[page])}</a>'
        entries.append(f"<li>{link}<p>{markup(' · '.join(sections))}</p></li>")
    text = f"{WELCOME}{advice}\n\n<ul class='contents'>{''.join(entries)}</ul>"
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])


def _for_readers(notebook: Any) -> Any:
    """Swap what needs a kernel for what does not: widgets for pictures, verdicts for folds."""
    strip_widgets(notebook)
    notebook.cells = [c for c in notebook.cells if "help" not in c.metadata.get("tags", [])]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.metadata["folds"] = "".join(map(_folds, notebooks.CHECK_CALL.findall(cell.source)))
            cell.outputs = [
                o for o in cell.outputs if not notebooks.saved_results({"outputs": [o]})
            ]
    return notebook


def _folds(exercise_id: str) -> str:
    exercise = find(exercise_id)
    parts = {f"Hint {n}": f"<p>{markup(hint)}</p>" for n, hint in enumerate(exercise.hints, 1)}
    code = highlight(exercise.solution_text, PythonLexer(), HtmlFormatter())
    parts["Solution"] = code + (f"<p>{markup(exercise.why)}</p>" if exercise.why else "")
    return "".join(f"<details><summary>{name}</summary>{parts[name]}</details>" for name in parts)


def _relink(text: str, pages: Collection[str]) -> str:
    """Point links between lessons at their pages. A link to any other file keeps only its words."""

    def replace(link: re.Match[str]) -> str:
        page = re.sub(r"\.ipynb$", ".html", link[1]).removeprefix("./")
        return link[0].replace(link[1], page, 1) if unquote(page) in pages else link[3]

    return LINK.sub(replace, text)


def _stylesheet() -> str:
    def colors(scheme: str, style: str) -> str:
        rules = "\n".join(HtmlFormatter(style=style).get_token_style_defs(".highlight"))
        return f"@media (prefers-color-scheme: {scheme}) {{\n{rules}\n}}"

    ours = (HERE / "site.css").read_text(encoding="utf-8")
    parts = [f"/* {SIGNATURE} */", ours, colors("light", "default"), colors("dark", "github-dark")]
    return "\n".join(parts)
