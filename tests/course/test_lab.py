"""`gridlib lab` from a wheel, outside the checkout, as a real server."""

import json
import os
import re
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import pytest
from hatchling.builders.wheel import WheelBuilder

from gridlib.course.lessons import FIRST_LESSON
from gridlib.course.saving import WIDGET_VIEW
from gridlib.paths import DATA, NOTEBOOKS


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder with the wheel unpacked in it, which is all that installing does."""
    folder = tmp_path_factory.mktemp("installed")
    (wheel,) = WheelBuilder(str(NOTEBOOKS.parent)).build(directory=folder, versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture(scope="module")
def lab(installed, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    folder = home / "mes leçons d'été"
    folder.mkdir()
    (folder / "go-lab.ipynb").write_bytes(b"my work")
    rival = home / "rival/kernels/python3/kernel.json"
    rival.parent.mkdir(parents=True)
    rival.write_text('{"argv": ["elsewhere"], "display_name": "Other"}', encoding="utf-8")
    env = {**os.environ, "PYTHONPATH": str(installed), "JUPYTER_PATH": str(home / "rival")}
    env |= {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    env.pop("JUPYTER_TOKEN", None)
    env.pop("GRIDLIB_LESSONS", None)
    command = [sys.executable, "-m", "gridlib", "lab", "--no-browser", folder.name, "--allow-root"]
    with (home / "log").open("wb") as log:
        server = subprocess.Popen(command, cwd=home, env=env, stdout=log, stderr=log)
    try:
        while b"To access the server" not in (home / "log").read_bytes():
            assert server.poll() is None, (home / "log").read_bytes()
            time.sleep(0.1)
        (about,) = (home / "RUNTIME").glob("jpserver-*.json")
        yield SimpleNamespace(folder=folder, env=env, **json.loads(about.read_bytes()))
    finally:
        server.terminate()
        server.wait()


def ask(lab, path, body=None, token=True):
    headers = {"Authorization": f"token {lab.token}"} if token else {}
    data = json.dumps(body).encode() if body else None
    request = Request(lab.url + path, data, headers, method="PUT" if body else "GET")
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return SimpleNamespace(url=response.url, text=response.read().decode())


def test_the_wheel_holds_all_the_data_and_every_file_of_the_package(installed):
    def files(folder):
        paths = (path.relative_to(folder) for path in folder.rglob("*.*"))
        return {path for path in paths if not re.search(r"__pycache__|(^|/)\.", path.as_posix())}

    assert files(installed / "gridlib/_data") == files(DATA)
    assert files(installed / "gridlib/_notebooks/exercises") == files(NOTEBOOKS / "exercises")
    assert files(installed / "gridlib") >= files(DATA.parent / "gridlib")


def test_the_wheel_reads_its_own_data(lab, installed):
    code = (
        "from gridlib.exercises import require; require('00-first-check', 8);"
        "from gridlib import go, life, paths; print(paths.DATA);"
        "print(len(life.pattern('acorn').cells), len(go.puzzles()) > 0, len(go.famous_games()) > 0)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=lab.folder, env=lab.env)
    assert printed.decode().splitlines() == [str(installed / "gridlib/_data"), "7 True True"]


def test_it_serves_every_lesson_and_keeps_the_learners_file(lab):
    served = {item["name"] for item in json.loads(ask(lab, "api/contents").text)["content"]}
    assert served >= {path.name for path in NOTEBOOKS.glob("*.ipynb")}
    assert "exercises" not in served
    assert (lab.folder / FIRST_LESSON).read_bytes() == (NOTEBOOKS / FIRST_LESSON).read_bytes()
    assert (lab.folder / "go-lab.ipynb").read_bytes() == b"my work"


def test_it_opens_on_the_first_lesson(lab):
    assert ask(lab, "").url.rstrip("?").endswith(f"/lab/tree/{FIRST_LESSON}")


def test_it_keeps_the_loopback_address_and_the_token(lab):
    assert lab.hostname in ("localhost", "127.0.0.1")
    with pytest.raises(HTTPError, match="403") as refusal:
        ask(lab, "api/contents", token=False)
    refusal.value.close()


def test_the_kernel_is_this_python_although_another_has_its_name(lab):
    spec = json.loads(ask(lab, "api/kernelspecs").text)["kernelspecs"]["python3"]["spec"]
    assert Path(spec["argv"][0]) == Path(sys.executable)


def test_news_and_the_extension_shop_are_off(lab):
    page = ask(lab, "lab").text
    assert '"news": {"disabled": true}' in page
    assert re.search(r'"disabledExtensions": \[[^]]*apputils-extension:announcements', page)
    assert '"can_install": false' in page


def test_saving_keeps_our_widgets_picture_and_leaves_other_widgets_alone(lab):
    picture = {"image/png": "AAAA", "text/plain": "A board"}
    theirs = {WIDGET_VIEW: {"model_id": "1"}, **picture}
    outputs = [
        nbformat.v4.new_output("display_data", d) for d in (theirs | {"gridlib": "1"}, theirs)
    ]
    cells = [nbformat.v4.new_markdown_cell("Hi"), nbformat.v4.new_code_cell(outputs=outputs)]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"widgets": {"state": {}}})
    ask(lab, "api/contents/new.ipynb", {"type": "notebook", "content": notebook})
    saved = nbformat.read(lab.folder / "new.ipynb", 4)
    assert [output.data for output in saved.cells[1].outputs] == [picture, theirs]
    assert saved.metadata.widgets == {"state": {}}


def test_it_says_that_a_lesson_is_out_of_date(lab):
    assert b"out of date in 1 of its lessons" in (lab.folder.parent / "log").read_bytes()


@pytest.mark.parametrize("kind", ["standard", "editable"])
def test_installing_enables_the_server_extension(tmp_path, kind):
    (wheel,) = WheelBuilder(str(NOTEBOOKS.parent)).build(directory=tmp_path, versions=[kind])
    with zipfile.ZipFile(wheel) as archive:
        (name,) = [name for name in archive.namelist() if "/data/etc/jupyter/" in name]
        settings = json.loads(archive.read(name))
    assert name.endswith(".data/data/etc/jupyter/jupyter_server_config.d/gridlib.json")
    assert settings == {"ServerApp": {"jpserver_extensions": {"gridlib.course.saving": True}}}
