"""The course with Python in the browser: a JupyterLite site, built without the network."""

import hashlib
import importlib.metadata
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_path

from gridlib.course import editions, notebooks
from gridlib.paths import DATA, course_exercise_folders

STATIC = Path(__file__).with_name("static")
OUR_FOLDER = "extensions/gridlib"  # all that we add to JupyterLite
KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = [KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
FROM_PYODIDE = ["matplotlib", "networkx", "numpy", "pillow", "tqdm", "typing-extensions"]
# The site itself serves these, as they are installed here. Each is listed with what it needs.
FROM_THIS_PYTHON = {
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
    "chardet": [],
    "comm": [],
    "iniconfig": [],
    "ipywidgets": [],
    "pluggy": [],
    "psygnal": [],
    "pytest": ["iniconfig", "packaging", "pluggy", "pygments"],
    "sgfmill": [],
}
FOR_THE_KERNEL = ["comm", "ipython", "jedi", "micropip"]  # fetched together, not one by one
PYODIDE_CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
NO_JUPYTERLITE = (
    "--live needs JupyterLite. In the course's folder, run `python start.py site FOLDER --live`; "
    'or run `pip install "jupyterlite-pyodide-kernel==0.8.*"`'
)


def build(folder: Path, lessons: dict[str, bytes], pyodide: Path | None = None) -> None:
    """Make `folder` a JupyterLite site with these lessons, and a copy of `pyodide` if given."""
    if not find_spec("jupyterlite_pyodide_kernel"):
        raise ValueError(NO_JUPYTERLITE)
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    if folder.exists() and not (folder / OUR_FOLDER).is_dir():
        raise ValueError(f"{folder} is not from an earlier site; move it, or name another folder")
    if pyodide:
        _check_pyodide(pyodide)
    folder.parent.mkdir(parents=True, exist_ok=True)
    # The earlier site stays until the new one is whole.
    with tempfile.TemporaryDirectory(dir=folder.parent.resolve(), prefix=".live-") as work:
        site = build_jupyterlite(Path(work), lessons, EXTENSIONS)
        shutil.copytree(STATIC, site / OUR_FOLDER, ignore=shutil.ignore_patterns("__pycache__"))
        if pyodide:
            shutil.copytree(pyodide, site / "pyodide")
        address = "../../pyodide/" if pyodide else f"{PYODIDE_CDN_URL}/"
        listing = {"pyodide": address, "packages": _write_wheels(site / OUR_FOLDER, lessons)}
        (site / OUR_FOLDER / "packages.json").write_text(json.dumps(listing), encoding="utf-8")
        stamps = {name: editions.stamp(notebooks.parse(data)) for name, data in lessons.items()}
        (site / OUR_FOLDER / "editions.json").write_text(json.dumps(stamps), encoding="utf-8")
        _configure(site / "jupyter-lite.json")
        if folder.exists():
            folder.rename(Path(work, "earlier"))
        site.rename(folder)


def build_jupyterlite(work: Path, files: dict[str, bytes], extensions: list[str]) -> Path:
    """Run JupyterLite's own build in an empty folder, and return the site that it makes."""
    (work / "files").mkdir()
    for name, data in files.items():
        (work / "files" / name).write_bytes(data)
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--apps=lab", "--no-sourcemaps"]
    command += ["--ignore-sys-prefix"]  # or it takes every extension that is installed
    command += [f"--LiteBuildConfig.federated_extensions={_extension(e)}" for e in extensions]
    done = subprocess.run(command, cwd=work, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise ValueError(f"JupyterLite's build failed:\n{done.stderr[-2000:]}")
    return work / "_output"


def _extension(name: str) -> Path:
    for folder in jupyter_path("labextensions"):
        if Path(folder, name).is_dir():
            return Path(folder, name)
    raise ValueError(f"the JupyterLab extension {name} is not installed")


def _check_pyodide(folder: Path) -> None:
    """Refuse a folder unless it holds Pyodide, and every wheel that a lesson will fetch from it."""
    try:
        for name in PYODIDE_CORE:
            (folder / name).stat()
        packages = json.loads((folder / "pyodide-lock.json").read_bytes())["packages"]
        needed = [*FROM_PYODIDE, *FOR_THE_KERNEL]
        for name in needed:  # which grows, until it holds what those need in their turn
            depends = packages[name]["depends"] if name in packages else []
            needed += {re.sub(r"[_.]", "-", other).lower() for other in depends} - {*needed}
        from_there = sorted(set(needed).difference(FROM_THIS_PYTHON))
        missing = [name for name in from_there if not _has_wheel(folder, packages.get(name))]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise ValueError(f"{folder} is not an unpacked Pyodide 314: {error}") from None
    if missing:
        raise ValueError(
            f"the Pyodide in {folder} lacks whole wheels of {', '.join(missing)}. It must be the "
            "full distribution: npm's package and pyodide-core have no wheels"
        )


def _has_wheel(folder: Path, entry: dict[str, Any] | None) -> bool:
    if entry is None or not (wheel := folder / entry["file_name"]).is_file():
        return False
    return hashlib.sha256(wheel.read_bytes()).hexdigest() == entry["sha256"]


def _configure(path: Path) -> None:
    contents = json.loads(path.read_bytes())
    config = contents["jupyter-config-data"]
    config["federated_extensions"] += [{"name": "gridlib", "load": "page.js", "extension": "."}]
    config.setdefault("litePluginSettings", {})[f"{KERNEL}:kernel"] = {
        "pyodideUrl": f"./{OUR_FOLDER}/loader.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": FOR_THE_KERNEL},
    }
    config["settingsOverrides"] = {
        "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
        "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
    }
    # To reopen every earlier lesson would start a Python for each.
    config |= {"enableMemoryStorage": True, "workspacesStorageDrivers": ["memoryStorageDriver"]}
    config |= {"appName": "Life and Go", "exposeAppInBrowser": True}
    path.write_text(json.dumps(contents, indent=1), encoding="utf-8")


def _write_wheels(folder: Path, lessons: dict[str, bytes]) -> dict[str, Any]:
    """Write a wheel for each package that Pyodide lacks. Returns entries for its lock file."""
    course = _files(STATIC.parents[1], "gridlib") | _files(DATA, "gridlib/_data")
    course = {name: data for name, data in course.items() if "/_notebooks/" not in name}
    for exercises in reversed(course_exercise_folders()):  # a teacher's file replaces ours
        course |= _files(exercises, "gridlib/_notebooks/exercises")
    for name, data in lessons.items():  # `progress_map` needs their text, and not their pictures
        lesson = notebooks.parse(data)
        cells = [cell | {"outputs": []} if "outputs" in cell else cell for cell in lesson["cells"]]
        course[f"gridlib/_notebooks/{name}"] = notebooks.dump(lesson | {"cells": cells})
    everything = [*FROM_PYODIDE, *FROM_THIS_PYTHON]
    entries = [_write_wheel(folder, "life-and-go", course, "gridlib", everything)]
    for name, needs in FROM_THIS_PYTHON.items():
        installed = Path(str(importlib.metadata.distribution(name).locate_file("")))
        files = _files(installed / name, name)
        if name == "pytest":  # the only one that is more than a folder of its own name
            files |= _files(installed / "_pytest", "_pytest")
            files["py.py"] = (installed / "py.py").read_bytes()
        entries.append(_write_wheel(folder, name, files, name, needs))
    return {entry["name"]: entry for entry in entries}


def _files(folder: Path, name: str) -> dict[str, bytes]:
    """A package's files, less hidden and compiled ones. chardet and psygnal work without those."""
    files = {}
    for path in folder.rglob("*"):
        inside = f"{name}/{path.relative_to(folder).as_posix()}"
        is_compiled = path.suffix in (".pyc", ".so", ".pyd", ".nbi", ".nbc")
        if path.is_file() and not is_compiled and "/." not in inside:
            files[inside] = path.read_bytes()
    return files


def _write_wheel(
    folder: Path, name: str, files: dict[str, bytes], module: str, needs: list[str]
) -> dict[str, Any]:
    installed = importlib.metadata.distribution(name)
    stem = f"{name.replace('-', '_')}-{installed.version}"
    files = files | {f"{stem}.dist-info/METADATA": str(installed.read_text("METADATA")).encode()}
    for path in installed.files or []:
        if re.search(r"\.dist-info/(licenses/|LICEN|COPYING)", path.as_posix()):
            files[f"{stem}.dist-info/{path.name}"] = path.read_binary()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as wheel:
        for inside in sorted(files):
            wheel.writestr(zipfile.ZipInfo(inside), files[inside], zipfile.ZIP_DEFLATED)
    digest = hashlib.sha256(packed.getvalue()).hexdigest()
    file_name = f"{stem}-0{digest[:8]}-py3-none-any.whl"  # so that no browser keeps an old one
    (folder / file_name).write_bytes(packed.getvalue())
    entry = {"name": name, "version": installed.version, "file_name": file_name, "sha256": digest}
    return entry | {"imports": [module], "depends": needs, "install_dir": "site"}
