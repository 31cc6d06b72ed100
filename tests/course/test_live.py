"""The browser edition is built here. To run it takes a Pyodide, and tools/live.py."""

import hashlib
import json
import os
import subprocess
import sys
import zipfile
from urllib.parse import parse_qs, urlsplit

import pytest

from gridlib.cli import main
from gridlib.course import live
from gridlib.course.lessons import clean_lessons
from gridlib.paths import NOTEBOOKS
from tools.browser.jupyterlite import offline_browser, serving

LESSONS = clean_lessons(NOTEBOOKS)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "l'école" / "cours de Go"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRIDLIB_LESSONS", str(NOTEBOOKS))
        assert main(["site", str(folder), "--live"]) == 0
    return folder


@pytest.fixture
def pyodide(tmp_path):
    """Enough of a distribution to be copied."""
    folder = tmp_path / "pyodide"
    folder.mkdir()
    names = "ipython jedi matplotlib micropip networkx numpy pillow tqdm typing-extensions"
    entries = {}
    for name in [*names.split(), "prompt-toolkit", "not-needed"]:
        depends = ["prompt_toolkit"] if name == "ipython" else []
        digest = hashlib.sha256(name.encode()).hexdigest()
        entries[name] = {"file_name": f"{name}.whl", "sha256": digest, "depends": depends}
        (folder / f"{name}.whl").write_text(name)
    (folder / "not-needed.whl").unlink()
    (folder / "pyodide-lock.json").write_text(json.dumps({"packages": entries}))
    for name in "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip":
        (folder / name).write_text("// Pyodide")
    return folder


def listing(folder):
    return json.loads((folder / "live/extensions/gridlib/packages.json").read_bytes())


def wheels(folder):
    entries = listing(folder)["packages"].values()
    return {folder / "live/extensions/gridlib" / entry["file_name"]: entry for entry in entries}


def test_the_same_notebooks_are_served(site):
    assert {path.name: path.read_bytes() for path in (site / "live/files").iterdir()} == LESSONS
    assert not any(b"%pip" in data for data in LESSONS.values())


def test_the_wheels_are_small_pure_and_as_listed(site):
    for path, entry in wheels(site).items():
        assert hashlib.sha256(path.read_bytes()).hexdigest() == entry["sha256"]
        names = zipfile.ZipFile(path).namelist()
        assert not [name for name in names if name.endswith((".so", ".pyd", ".pyc", "url.json"))]
        assert path.stat().st_size < 1_200_000
        assert entry["name"] != "ipywidgets" or any("LICEN" in name for name in names)


def test_the_wheels_work_by_themselves_and_make_the_same_wheel_again(site, tmp_path):
    for path in wheels(site):
        zipfile.ZipFile(path).extractall(tmp_path)
    script = """if True:
        import anywidget, chardet, comm, gridlib, ipywidgets, pathlib, psygnal, sgfmill
        from gridlib import go, life
        from gridlib.course import lessons, live, progress_map
        for module in anywidget, chardet, comm, gridlib, ipywidgets, psygnal, sgfmill:
            assert pathlib.Path.cwd() in pathlib.Path(module.__file__).resolve().parents, module
        assert go.parse_sgf("(;PB[柯洁];B[aa])".encode()) and len(life.pattern("acorn").cells) == 7
        progress_map()
        from gridlib.exercises import check
        check("01-shift", lambda cells, dx, dy: {(x + dx, y + dy) for x, y in cells})
        print(live._write_wheels(pathlib.Path(), lessons.clean_lessons())["life-and-go"]["sha256"])
    """
    environment = {k: v for k, v in os.environ.items() if k != "GRIDLIB_LESSONS"}
    command = [sys.executable, "-X", "utf8", "-c", script]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert b"Liberties and capture" in done.stdout and b"Passed" in done.stdout
    assert done.stdout.split()[-1].decode() == listing(site)["packages"]["life-and-go"]["sha256"]


def test_the_merge_needs_only_the_standard_library(site):
    (wheel,) = [path for path, entry in wheels(site).items() if entry["name"] == "life-and-go"]
    script = f"import sys; sys.path.append({str(wheel)!a}); import gridlib.course.updating"
    subprocess.run([sys.executable, "-I", "-S", "-c", script], check=True)


def test_a_local_pyodide_changes_only_the_address(site, pyodide, tmp_path):
    earlier = tmp_path / "site/live/extensions/gridlib/old.whl"
    earlier.parent.mkdir(parents=True)
    earlier.touch()
    live.build(tmp_path / "site/live", LESSONS, pyodide)
    default, local = listing(site), listing(tmp_path / "site")
    assert (
        default.pop("pyodide").startswith("https://") and local.pop("pyodide") == "../../pyodide/"
    )
    assert default == local
    for name in "jupyter-lite.json", "lab/index.html":
        assert (site / "live" / name).read_bytes() == (tmp_path / "site/live" / name).read_bytes()
    assert (tmp_path / "site/live/pyodide/pyodide.mjs").read_text() == "// Pyodide"
    assert os.listdir(tmp_path / "site") == ["live"] and not earlier.exists()


def test_a_link_opens_the_lesson_and_its_saved_work_can_be_downloaded(site, chromium):
    name = list(LESSONS)[1]
    board = {"application/vnd.jupyter.widget-view+json": {}, "text/plain": "Zoë"}
    save = """async outputs => {
        const content = {cells: [{outputs}]}, {contents} = jupyterapp.serviceManager;
        await contents.save("kept", {type: "directory"});
        await contents.save("kept/é.ipynb", {type: "notebook", format: "json", content});
    }"""
    # As when Ctrl+S meets the autosave. Writing is slowed so that the second begins in the first.
    overlapping_saves = """async () => {
        const {context} = jupyterapp.shell.currentWidget, {contents} = jupyterapp.serviceManager;
        const pause = ms => new Promise(resolve => setTimeout(resolve, ms)), write = contents.save;
        await pause(1000);
        let second;
        contents.save = async (...what) => {
            const written = await write(...what);
            second ??= context.save();
            await pause(500);
            return written;
        };
        const both = context.save().then(() => second).then(() => "saved");
        return Promise.race([both, pause(30000).then(() => "File Changed")]);
    }"""
    with serving(site.parents[1]) as host, offline_browser() as browser:
        page = browser.new_page()  # which cannot reach Pyodide, so no kernel starts
        page.set_default_timeout(90_000)
        page.goto(f"{host}/l'école/cours de Go/{name.replace('.ipynb', '.html')}")
        page.get_by_role("link", name="Run this lesson").click()
        page.locator(".jp-Notebook h1").wait_for()
        assert "only in this browser" in page.locator("#gridlib-notice").inner_text()
        page.wait_for_url(lambda url: parse_qs(urlsplit(url).query) == {"path": [name]})
        page.evaluate(save, [{"data": board, "metadata": {"gridlib_board": "1"}}])
        assert page.evaluate(overlapping_saves) == "saved"
        with page.expect_download() as download:
            page.get_by_role("button", name="Download my work").dispatch_event("click")
        work = zipfile.ZipFile(download.value.path())
        assert work.testzip() is None and set(work.namelist()) == {*LESSONS, "kept/é.ipynb"}
        assert work.read("go-lab.ipynb") == LESSONS["go-lab.ipynb"]
        saved = json.loads(work.read("kept/é.ipynb"))
        assert saved == {"cells": [{"outputs": [{"data": {"text/plain": "Zoë"}, "metadata": {}}]}]}


@pytest.mark.parametrize(
    "spoil, cause",
    [
        (lambda folder: (folder / "pyodide.mjs").unlink(), "not an unpacked Pyodide"),
        (lambda folder: (folder / "pyodide-lock.json").write_text("[]"), "not an unpacked Pyodide"),
        (
            lambda folder: (folder / "pyodide-lock.json").write_text('{"packages": {}}'),
            "lacks whole wheels of ipython, jedi",
        ),
        (lambda folder: (folder / "python_stdlib.zip").unlink(), "python_stdlib.zip"),
        (lambda folder: [path.unlink() for path in folder.glob("*.whl")], "npm's package"),
        (lambda folder: (folder / "prompt-toolkit.whl").unlink(), "wheels of prompt-toolkit\\."),
        (lambda folder: (folder / "numpy.whl").write_text("num"), "wheels of numpy\\."),
    ],
)
def test_a_wrong_pyodide_is_refused_before_anything_is_written(pyodide, tmp_path, spoil, cause):
    spoil(pyodide)
    with pytest.raises(ValueError, match=cause):
        live.build(tmp_path / "site/live", LESSONS, pyodide)
    assert not (tmp_path / "site").exists()


def test_someone_elses_folder_is_left_alone(tmp_path):
    (tmp_path / "concert.mp3").touch()
    with pytest.raises(ValueError, match="not from an earlier site"):
        live.build(tmp_path, LESSONS)
    assert os.listdir(tmp_path) == ["concert.mp3"]


def test_pyodide_needs_live(pyodide, tmp_path, capsys):
    assert main(["site", str(tmp_path / "site"), "--pyodide", str(pyodide)]) == 1
    assert "only for a site with --live" in capsys.readouterr().err


def test_without_the_extra_it_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlite_pyodide_kernel", None)
    with pytest.raises(ValueError, match="pip install"):
        live.build(tmp_path / "live", LESSONS)
