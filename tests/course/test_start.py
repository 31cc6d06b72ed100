"""start.py and environment.yml, the two ways in."""

import ast
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]

# A project that installs without the network, and whose commands print their arguments.
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import zipfile
def build_editable(folder, *_, **__):
    with zipfile.ZipFile(folder + "/toy-1-py3-none-any.whl", "w") as wheel:
        for module in "gridlib", "pytest":
            wheel.writestr(f"{module}.py", f"import sys; print('{module}', *sys.argv[1:]); exit(7)")
        about = "Metadata-Version: 2.1\\nName: toy\\nVersion: 1\\nProvides-Extra: test\\n"
        wheel.writestr("toy-1.dist-info/METADATA", about)
        wheel.writestr("toy-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("toy-1.dist-info/RECORD", "")
    return "toy-1-py3-none-any.whl"
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "mon cours d'été"
    folder.mkdir()
    shutil.copy(ROOT / "start.py", folder)
    (folder / "pyproject.toml").write_text(PYPROJECT, encoding="utf-8")
    (folder / "backend.py").write_text(BACKEND, encoding="utf-8")
    return folder


def test_it_really_installs_once_and_hands_over(project):
    def run(*arguments):
        command = [sys.executable, project / "start.py", *arguments]
        env = {**os.environ, "PIP_NO_INDEX": "1", "PYTHONPATH": ""}
        done = subprocess.run(command, cwd=project.parent, env=env, capture_output=True)
        assert done.returncode == 7, done.stderr
        return done.stdout.decode().strip(), b"Installing the course" in done.stderr

    assert run("test", "-k", "ko") == ("pytest -n 2 --dist loadfile -k ko", True)
    assert run() == ("gridlib lab", False)
    assert run("--port", "9000") == ("gridlib lab --port 9000", False)
    assert run("progress", "--csv") == ("gridlib progress --csv", False)
    assert run("-m", "pytest", "08") == ("pytest 08", False)


def set_up(project, extra="", failing=None, interrupted=None):
    """Run set_up with its commands pretended, and return those that change something."""
    spec = importlib.util.spec_from_file_location("start", project / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    venv, steps = project / ".venv", []

    def succeeds(_python, flag, name, *rest):
        if flag == "-c":
            return (venv / "works").exists()
        steps.append(f"pip {rest[-1]}" if name == "pip" else name)
        if name == interrupted:
            raise KeyboardInterrupt
        if name == "venv" and name != failing:
            shutil.rmtree(venv, ignore_errors=True)
            venv.mkdir()
            (venv / "works").touch()
        return name != failing

    start.succeeds = succeeds
    start.set_up(extra)
    return steps


EVERYTHING = ["venv", "ensurepip", "pip ."]


def test_the_test_extra_is_installed_when_first_needed(project):
    assert set_up(project) == EVERYTHING
    assert set_up(project, "[test]") == ["pip .[test]"]
    assert set_up(project, "[test]") == set_up(project) == []


def test_the_live_extra_is_installed_unless_the_tests_have_brought_it(project):
    assert set_up(project, "[live]") == ["venv", "ensurepip", "pip .[live]"]
    assert set_up(project, "[test]") == ["pip .[test]"]
    assert set_up(project, "[live]") == []


def test_a_changed_pyproject_is_installed_again(project):
    set_up(project)
    (project / "pyproject.toml").write_text("# new", encoding="utf-8")
    assert set_up(project) == ["pip ."]


def test_a_moved_folder_is_set_up_afresh(project, capsys):
    set_up(project)
    assert "cannot be used" not in capsys.readouterr().err
    assert set_up(project.rename(project.with_name("moved"))) == EVERYTHING
    assert "has been moved" in capsys.readouterr().err


def test_an_environment_whose_python_has_gone_is_set_up_afresh(project):
    set_up(project)
    (project / ".venv/works").unlink()
    assert set_up(project) == EVERYTHING


@pytest.mark.parametrize("step", ["venv", "ensurepip", "pip"])
def test_an_interrupted_install_is_started_over(project, step):
    with pytest.raises(KeyboardInterrupt):
        set_up(project, interrupted=step)
    assert set_up(project) == EVERYTHING


def test_an_environment_that_the_learner_made_is_used_and_not_emptied(project):
    (project / ".venv").mkdir()
    (project / ".venv/works").touch()
    assert set_up(project) == ["ensurepip", "pip ."]


@pytest.mark.parametrize(
    "step, remedy", [("venv", "apt install"), ("ensurepip", "apt install"), ("pip", "network")]
)
def test_a_failure_names_its_remedy_and_the_next_run_finishes(project, step, remedy):
    with pytest.raises(SystemExit, match=remedy):
        set_up(project, failing=step)
    assert set_up(project)[-2:] == ["ensurepip", "pip ."]


def test_failing_to_add_the_tests_leaves_the_course_working(project):
    set_up(project)
    with pytest.raises(SystemExit):
        set_up(project, "[test]", failing="pip")
    assert set_up(project) == []


def test_an_old_python_is_told_the_remedy(project):
    pretend = (
        "import runpy, sys; sys.version_info = (3, 8); runpy.run_path('start.py', {}, '__main__')"
    )
    done = subprocess.run([sys.executable, "-c", pretend], cwd=project, capture_output=True)
    assert done.returncode == 1
    assert b"needs Python 3.11 or later, and this is Python 3.8" in done.stderr
    assert not (project / ".venv").exists()


def test_python_2_can_read_it_far_enough_to_say_so():
    text = (ROOT / "start.py").read_text(encoding="ascii")
    tree = ast.parse(text, feature_version=(3, 7))
    for node in ast.walk(tree):
        assert not isinstance(node, ast.JoinedStr | ast.AnnAssign | ast.ImportFrom)
        assert not getattr(node, "annotation", None) and not getattr(node, "returns", None)
        assert not any(isinstance(item, ast.Starred) for item in getattr(node, "elts", []))


def test_environment_yml_asks_for_what_pyproject_does():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    *from_conda, from_pip = environment["dependencies"]
    # conda-forge's plain matplotlib and nbconvert also bring Qt and pandoc.
    asked = [re.sub(r"-(base|core)\b", "", name) for name in from_conda] + from_pip["pip"]
    needed = [name.partition(";")[0] for name in project["dependencies"]]  # conda has no markers
    needed.append("python" + project["requires-python"])
    assert sorted(asked) == sorted([*needed, "pip", "--editable ."])
    assert environment["channels"] == ["conda-forge", "nodefaults"]
