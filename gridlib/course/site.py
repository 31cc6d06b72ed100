"""The course as plain web pages, made by nbconvert from the lessons' saved outputs."""

import html
import re
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import nbformat
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

from gridlib.course import notebooks
from gridlib.course.lessons import FIRST_LESSON, clean_lessons, ignored_notebooks
from gridlib.course.live import build as build_live
from gridlib.course.reading import for_readers
from gridlib.exercises import catalog
from gridlib.exercises.report import markup
from gridlib.storage import check_folder, write_safely

HERE = Path(__file__).parent
SIGNATURE = "Made by gridlib site"  # in every file that we write, and may therefore write again
LINK = re.compile(r'<a href="(?!\w+:|#)([^"#]*)(#[^"]*)?"[^>]*>(.*?)</a>', re.DOTALL)

WELCOME = """# Life and Go

How a set and a `Counter` run Conway's Life, and how a graph's connected components capture
stones in Go. {core_path}

These pages are for reading and printing. The boards are still pictures here, and each exercise has
its hints and a solution folded away below it. To click the boards and have your answers checked,
{how_to_run}"""
CORE_PATH = "The core path is lessons 00, 01, 02, 07, 08, 09, 17 and 18."
INSTALL = "run `python start.py` in a copy of the course."
RUN = """choose **Run this lesson** on any page. There is nothing to install: Python runs in your
browser, after a download of about 50 MB. Your work is saved only in that browser."""


def build(folder: Path, *, live: bool = False, pyodide: Path | None = None) -> Path:
    """Write a page for each lesson, and return the contents page.

    `live` adds the edition that runs in a browser, with the Pyodide in `pyodide` if that is given.
    """
    if pyodide and not live:
        raise ValueError("--pyodide is only for a site with --live")
    check_folder(folder)
    unpublished: list[str] = []
    lessons = clean_lessons(notes=unpublished)
    if unpublished:  # a site without the lesson would have dead links, so the earlier site stays
        raise ValueError(" ".join(unpublished))
    known = catalog.read(catalog.course_files())
    files = {"site.css": _stylesheet(), **_pages(lessons, known, live)}

    for path in (folder / name for name in files):
        if path.exists() and path.stat().st_size and not _is_ours(path):
            raise ValueError(f"{path} is not from an earlier site; move it, or name another folder")
    earlier = _pages_listed(folder / "index.html")
    if live:
        build_live(folder / "live", lessons, pyodide)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        write_safely(folder / name, text)
    for name in earlier.difference(files):  # the pages of lessons that have been withdrawn
        if (folder / name).is_file() and _is_ours(folder / name):
            (folder / name).unlink()
    for note in [*ignored_notebooks(), *known.problems]:
        print(note, file=sys.stderr)
    return folder / "index.html"


def _is_ours(path: Path) -> bool:
    return SIGNATURE.encode() in path.read_bytes()


def _pages_listed(contents: Path) -> set[str]:
    text = contents.read_text(encoding="utf-8", errors="replace") if contents.exists() else ""
    return {Path(unquote(link[1])).name for link in LINK.finditer(text)}


def _pages(files: dict[str, bytes], known: catalog.Catalog, live: bool) -> dict[str, str]:
    """The HTML of the contents and of each lesson, by the name of its file."""
    lessons = {f"{Path(name).stem}.html": _read(name, data, known) for name, data in files.items()}
    titles = {page: notebooks.title(lesson) or page for page, lesson in lessons.items()}
    runs = {page: f"live/lab/index.html?path={quote(name)}" for page, name in zip(lessons, files)}
    core_path = CORE_PATH if FIRST_LESSON in files else ""
    welcome = WELCOME.format(core_path=core_path, how_to_run=RUN if live else INSTALL)
    lessons = {"index.html": _contents(lessons, titles, welcome), **lessons}
    titles = {"index.html": "Contents", **titles}

    exporter = HTMLExporter(
        template_name="basic",
        template_file="site.html.j2",
        extra_template_paths=[str(HERE)],
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        anchor_link_text="#",
    )
    names, pages = list(lessons), {}
    for before, page, after in zip([None, *names], names, [*names[1:], None]):
        site = {"titles": titles, "page": page, "before": before, "after": after}
        site["run"] = runs.get(page, next(iter(runs.values()))) if live else None
        resources = {"site": site, "signature": SIGNATURE}
        text, _ = exporter.from_notebook_node(for_readers(lessons[page], known), resources)
        pages[page] = _link_to_pages(text, names)
    return pages


def _read(name: str, data: bytes, known: catalog.Catalog) -> Any:
    try:
        lesson = nbformat.reads(data.decode(), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{name} is not a readable notebook") from error
    if unknown := [id for id in notebooks.exercises(lesson) if id not in known.exercises]:
        cause = f"{name} checks {', '.join(unknown)}, which no file in exercises/ beside it holds."
        raise ValueError(" ".join([cause, *known.problems]))
    return lesson


def _contents(lessons: dict[str, Any], titles: dict[str, str], welcome: str) -> Any:
    """A notebook that lists the lessons, each with the names of its sections."""
    entries = []
    for page, lesson in lessons.items():
        sections = re.findall(r"^## (?!Recap|Exercise)(.+)", notebooks.prose(lesson), re.MULTILINE)
        link = f'<a href="{quote(page)}">{html.escape(titles[page])}</a>'
        entries.append(f"<li>{link}<p>{markup(' · '.join(sections))}</p></li>")
    text = f"{welcome}\n\n<ul class='contents'>{''.join(entries)}</ul>"
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])


def _link_to_pages(text: str, pages: Collection[str]) -> str:
    """Point links between lessons at their pages. A link to any other file keeps only its words."""

    def replace(link: re.Match[str]) -> str:
        page = re.sub(r"\.ipynb$", ".html", link[1]).removeprefix("./")
        return link[0].replace(link[1], page, 1) if unquote(page) in pages else link[3]

    return LINK.sub(replace, text)


def _stylesheet() -> str:
    def colors(media: str, style: str) -> str:
        rules = "\n".join(HtmlFormatter(style=style).get_token_style_defs(".highlight"))
        return f"@media {media} {{\n{rules}\n}}"

    ours = (HERE / "site.css").read_text(encoding="utf-8")
    light = colors("print, (prefers-color-scheme: light)", "default")
    dark = colors("screen and (prefers-color-scheme: dark)", "github-dark")
    return "\n".join([f"/* {SIGNATURE} */", ours, light, dark])
