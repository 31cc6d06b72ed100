"""The static edition, built from the committed lessons and read in Chromium."""

import os
import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from nbformat import v4
from playwright.sync_api import sync_playwright

from gridlib.cli import main
from gridlib.course.notebooks import exercises
from gridlib.course.site import build
from gridlib.exercises.catalog import all_exercises
from gridlib.paths import NOTEBOOKS

LESSONS = sorted(NOTEBOOKS.glob("[0-9][0-9]-*.ipynb"))
LESSONS += [NOTEBOOKS / "life-lab.ipynb", NOTEBOOKS / "go-lab.ipynb"]
PAGES = ["index.html", *(f"{path.stem}.html" for path in LESSONS)]

LOOK = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  return {
    links: all("a").map((a) => a.getAttribute("href")),
    ids: all("[id]").map((element) => element.id),
    before: all("a[rel=prev]").map((a) => a.getAttribute("href")),
    after: all("a[rel=next]").map((a) => a.getAttribute("href")),
    pictures: all("img").map((img) => [img.alt, img.naturalWidth]),
    folds: all("details").map((fold) => fold.open),
    outputs: all(".output_area :is(p, img)").map((element) => element.alt ?? element.textContent),
    text: document.body.innerText,
    scripts: all("script").length,
    overflow: document.documentElement.scrollWidth - innerWidth,
  };
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "édition à lire"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRIDLIB_LESSONS", str(NOTEBOOKS))
        assert main(["site", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def page(chromium):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-sandbox"])
        yield browser.new_page(viewport={"width": 420, "height": 800}, offline=True)
        browser.close()


@pytest.fixture(scope="module")
def seen(site, page):
    """What a phone shows of each page, and all that it asks for."""
    found, requests = {}, []
    page.on("request", lambda request: requests.append(request.url))
    for name in PAGES:
        page.goto((site / name).as_uri())
        found[name] = page.evaluate(LOOK) | {"requests": requests[:]}
        requests.clear()
    return found


def test_previous_and_next_run_through_the_course(seen):
    assert seen["index.html"]["links"][-len(PAGES) : -1] == PAGES[1:]
    for one, other in zip(PAGES, PAGES[1:]):
        assert set(seen[one]["after"]) == {other} and set(seen[other]["before"]) == {one}


def test_no_link_is_dead(seen):
    for name in PAGES:
        for link in map(urlsplit, seen[name]["links"]):
            if link.scheme not in ("http", "https"):
                ids = seen[unquote(link.path) or name]["ids"]
                assert not link.fragment or {link.fragment, unquote(link.fragment)} & set(ids)


def test_nothing_is_fetched_and_nothing_runs(seen):
    for name in PAGES:
        assert {urlsplit(url).scheme for url in seen[name]["requests"]} <= {"file", "data"}
        assert seen[name]["scripts"] == 0


def test_every_picture_is_there_with_its_alt_text(seen):
    for name, path in zip(PAGES[1:], LESSONS):
        cells = nbformat.read(path, 4).cells
        outputs = [out.get("data", {}) for cell in cells for out in cell.get("outputs", [])]
        saved = [out for out in outputs if "image/png" in out or "<img" in out.get("text/html", "")]
        assert len(seen[name]["pictures"]) >= len(saved) > 0
        for alt, width in seen[name]["pictures"]:
            assert width > 0 and len(alt) > 10 and not re.match("No description|<|VBox", alt), name


def test_the_pages_fit_a_phone(seen):
    assert {name for name in PAGES if seen[name]["overflow"] > 0} == set()


def test_every_hint_and_solution_is_folded_away(seen):
    folds = [is_open for name in PAGES for is_open in seen[name]["folds"]]
    assert not any(folds)
    set_in_lessons = [id for path in LESSONS for id in exercises(nbformat.read(path, 4))]
    assert len(folds) >= sum(len(all_exercises()[id].hints) + 1 for id in set_in_lessons) > 85
    assert not any("○ Not started" in seen[name]["text"] for name in PAGES)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_solution_unfolds_and_can_be_read_in_both_schemes(site, page, scheme):
    def brightness(element, what):
        color = element.evaluate(f"element => getComputedStyle(element).{what}")
        return sum(map(int, re.findall(r"\d+", color)[:3])) / 3

    page.emulate_media(color_scheme=scheme)
    page.goto((site / PAGES[2]).as_uri())
    fold = page.locator("details", has_text="Solution").first
    code, first = fold.locator("pre"), exercises(nbformat.read(LESSONS[1], 4))[0]
    assert not code.is_visible()
    fold.locator("summary").click()
    assert code.inner_text().strip() == all_exercises()[first].solution_text
    paper = brightness(page.locator("body"), "backgroundColor")
    assert (paper > 128) == (scheme == "light")
    for words in page.locator("main p").first, code.locator("span[class]").first, code:
        assert abs(brightness(words, "color") - paper) > 100


def test_predictions_animations_and_drawing_code_are_kept(site, page):
    page.goto((site / PAGES[2]).as_uri())
    cells = nbformat.read(LESSONS[1], 4).cells
    for start, selector in [
        ("predict(", "summary:text-is('Show the answer')"),
        ("watch(", ".code_cell:has-text('watch(') img[src^='data:image/gif']"),
    ]:
        calls = [cell for cell in cells if re.search(f"^{re.escape(start)}", cell.source, re.M)]
        assert page.locator(selector).count() >= len(calls) > 0
    drawing = page.locator(".celltag_drawing").first
    assert drawing.locator("img").first.is_visible()
    assert not drawing.locator(".highlight").is_visible()
    assert page.get_by_text("Run this lesson").count() == 0


def test_no_output_tells_the_reader_to_run_anything(seen):
    for name in PAGES[1:]:
        assert seen[name]["outputs"] and "its boards are pictures" in seen[name]["text"]
        for text in seen[name]["outputs"]:
            assert not re.search(r"(?i)\brun (this|the cell)|your guess in", text), name


@pytest.mark.parametrize("number", [1, 9])
def test_a_printed_page_is_a_handout(site, page, number):
    page.goto((site / PAGES[number + 1]).as_uri())
    pictures, films = page.locator("img:visible").count(), page.locator(".film:visible").count()
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    page.emulate_media(media="print", color_scheme="dark")
    try:
        text = page.locator("body").inner_text()
        assert not re.search(
            r"Hint \d|Solution|Show the answer|The answer is|code that draws", text
        )
        assert page.locator("img:visible:not(.stills *)").count() == pictures - films > 3
        stills = page.locator(".stills:visible").first.locator("img").all()
        frames = int(re.search(r"of the (\d+)", stills[0].get_attribute("alt"))[1])
        assert len({still.get_attribute("src") for still in stills}) == min(frames, 4) > 1
        assert page.evaluate("getComputedStyle(document.body).color") == "rgb(34, 39, 46)"
        lesson = nbformat.read(LESSONS[number], 4)
        tasks = [c for c in lesson.cells if re.search(r"^(check|predict)\(", c.source, re.M)]
        heights = [space.bounding_box()["height"] for space in page.locator(".writing").all()]
        assert len(heights) == len(tasks) and min(heights) > 50 and max(heights) > 200
    finally:
        page.emulate_media(media="screen")


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDLIB_LESSONS", str(tmp_path))
    text = "# A <b> & c\n\n[on](01-b.ipynb#Top), [off](../docs/go.md), `$` and `2$`"
    notebook = v4.new_notebook(cells=[v4.new_markdown_cell(text)])
    for name in "00-a", "01-b", "01-b-fresh", "Untitled":
        nbformat.write(notebook, tmp_path / f"{name}.ipynb")
    return tmp_path


def test_links_titles_and_a_learners_extra_notebooks(source):
    build(source / "site")
    text = (source / "site/00-a.html").read_text(encoding="utf-8")
    assert '<a href="01-b.html#Top">on</a>, off, <code>$</code> and <code>2$</code>' in text
    assert "<title>A &lt;b&gt; &amp; c" in text
    assert {path.stem for path in (source / "site").glob("*.html")} == {"index", "00-a", "01-b"}


def test_it_replaces_its_own_pages_and_no_one_elses(source):
    contents = build(source / "site")
    assert build(source / "site") == contents
    contents.write_bytes(b"my home page")
    with pytest.raises(ValueError, match="index.html is not from an earlier site"):
        build(source / "site")
    assert contents.read_bytes() == b"my home page"


def test_a_damaged_lesson_is_named(source):
    (source / "01-b.ipynb").write_bytes(b"{")
    with pytest.raises(ValueError, match="01-b.ipynb is not published: damaged"):
        build(source / "site")


def test_a_failed_write_does_not_spoil_the_folder(source, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "fsync", full)
        build(source / "site")
    assert list((source / "site").iterdir()) == []
    assert b"</html>" in build(source / "site").read_bytes()


def test_the_page_of_a_withdrawn_lesson_goes_and_a_teachers_copy_of_it_stays(source):
    build(source / "site")
    (source / "site/mine.html").write_bytes((source / "site/01-b.html").read_bytes())
    (source / "01-b.ipynb").unlink()
    build(source / "site")
    assert {path.stem for path in (source / "site").glob("*.html")} == {"index", "00-a", "mine"}


def test_a_check_of_an_unknown_exercise_is_named(source):
    nbformat.write(
        v4.new_notebook(cells=[v4.new_code_cell('check("41-x", ...)')]), source / "41-c.ipynb"
    )
    with pytest.raises(ValueError, match="41-c.ipynb checks 41-x, which no file in exercises/"):
        build(source / "site")
