"""Start JupyterLab on the course."""

import os
import sysconfig
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server_terminals.terminalmanager import TerminalManager
from jupyterlab.labapp import LabApp

from gridlib.course import lessons, workbook
from gridlib.paths import lessons_folder

# The address and the token are left to JupyterLab: loopback only, and a new token each time.
SETTINGS = {
    "--ServerApp.kernel_spec_manager_class": "gridlib.course.lab.CourseKernels",
    "--ServerApp.kernel_websocket_connection_class": "gridlib.course.lab.NoDelayConnection",
    "--TerminalsExtensionApp.terminal_manager_class": "gridlib.course.lab.CourseTerminals",
    # Each of these would otherwise reach for the network.
    "--LabApp.news_url": "None",
    "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager": "readonly",
}
# A shell's start-up files often put another Python first, as conda's and pyenv's do.
SHELL = ["powershell.exe", "-NoProfile"] if os.name == "nt" else ["bash", "--norc"]
NEWS = "@jupyterlab/apputils-extension:announcements"
FOLDER_OPTIONS = {"--notebook-dir", "--ServerApp.root_dir"}


class CourseKernels(KernelSpecManager):
    """Makes "Python 3" the Python that has gridlib, whatever else goes by that name."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name == NATIVE_KERNEL_NAME:
            from ipykernel.kernelspec import RESOURCES, get_kernel_dict  # may load a debugger

            return KernelSpec(resource_dir=RESOURCES, **get_kernel_dict())
        return super().get_kernel_spec(kernel_name)


class CourseTerminals(TerminalManager):
    """Opens a terminal in the workbook, where the learner's own programs are."""

    def create(self, **options: Any) -> Any:
        return super().create(**{"cwd": self.extra_env["JUPYTER_SERVER_ROOT"], **options})


class NoDelayConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once. TCP holds a small one back for up to 40 ms, which is a frame."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def without_news(_: object, page_config: dict[str, Any]) -> dict[str, Any]:
    """Turn off the plugin that asks about news, which it does even when there is no feed."""
    return page_config | {"disabledExtensions": [*page_config["disabledExtensions"], NEWS]}


def split_arguments(arguments: list[str]) -> tuple[Path, list[str]]:
    """Tell the folder from JupyterLab's options and their values.

    >>> folder, options = split_arguments(["--port", "9000", "--no-browser", "course"])
    >>> folder.name, options
    ('course', ['--port', '9000', '--no-browser'])
    """
    folders, options = [], []
    for before, word in zip(["", *arguments], arguments):
        is_value = (
            before[:1] == "-" and "=" not in before and before.lstrip("-") not in LabApp.flags
        )
        if word.partition("=")[0] in FOLDER_OPTIONS:
            raise ValueError(f"name the folder without {word}, like this: gridlib lab FOLDER")
        if word.startswith("-") or is_value:
            options.append(word)
        else:
            folders.append(word)
    if len(folders) > 1:
        raise ValueError(
            f'name one folder; if its name has spaces, quote it: "{" ".join(folders)}"'
        )
    return Path(folders[0]).expanduser() if folders else workbook.default_folder(), options


def launch(folder: Path, options: list[str]) -> None:
    """Serve the lessons in a folder until JupyterLab is stopped."""
    folder = folder.resolve()
    if not workbook.is_source(folder):
        for line in workbook.prepare(folder):
            print(line)
        if old := workbook.out_of_date(folder):
            print(
                f"This workbook is out of date in {len(old)} of its lessons. To get the new text "
                f'and keep your answers, run: gridlib update "{folder}"\n'
                "(If you began with `python start.py`, write that in place of `gridlib`.)"
            )
    print(f"Your lessons are in {folder}")
    print("Leave this window open while you work. Ctrl+C stops JupyterLab.", flush=True)

    # As activating the environment would, so that the terminal has our `python` and `gridlib`.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    # Kernels start in the workbook, from where a relative path would lead elsewhere.
    if os.environ.get("GRIDLIB_LESSONS"):
        os.environ["GRIDLIB_LESSONS"] = str(lessons_folder())

    names = [path.name for path in lessons.lesson_files(lessons_folder())]
    first = next((name for name in names if (folder / name).exists()), "")
    settings = SETTINGS | {"--LabApp.default_url": f"/lab/tree/{quote(first)}"}
    given = {option.partition("=")[0] for option in options}
    ours = [f"{name}={value}" for name, value in settings.items() if name not in given]
    LabApp.serverapp_config["tornado_settings"] = {"page_config_hook": without_news}
    LabApp.serverapp_config["terminado_settings"] = {"shell_command": SHELL}
    LabApp.launch_instance([f"--ServerApp.root_dir={folder}", *ours, *options])
