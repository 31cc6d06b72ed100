"""Run a learner's cells with nbclient, within limits of time and memory. This is no sandbox."""

import asyncio
import json
import logging
import os
import re
import shutil
import site
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import psutil
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import v4
from tqdm import tqdm

import gridlib
from gridlib.paths import lessons_folder

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_MEMORY = 1_000_000_000  # bytes, for a kernel and the programs that it starts
START_SECONDS = 180
INTERRUPT_SECONDS = 2  # how long an interrupted cell has to stop, before its kernel is ended
WATCH_SECONDS = 0.1
CELL_FILE = re.compile(r"\(\d+\.py, ")  # a SyntaxError names the file that IPython made up
EXAMINER = "__import__('sys').modules['gridlib.course.examiner']"

_silent = logging.Logger(__name__, logging.CRITICAL)  # we report a kernel's troubles ourselves


class Trouble(NamedTuple):
    """Why a cell did not finish."""

    sentence: str
    is_too_slow: bool = False
    is_fatal: bool = False  # the kernel is gone, and a new one will be given the cells before it


@dataclass
class Pool:
    """What the kernels of one command share."""

    cache: Path
    jobs: int  # how many pieces of work run at once
    exercise_files: Sequence[Path] = ()  # the teacher's additions
    cancelled: threading.Event = field(default_factory=threading.Event)

    def map(self, work: Callable[[Job], Result], jobs: list[Job], label: str) -> list[Result]:
        """Do the jobs side by side, under a progress bar. Ctrl+C ends every kernel."""
        with ThreadPoolExecutor(self.jobs) as threads:
            futures = [threads.submit(work, job) for job in jobs]
            try:
                for future in tqdm(as_completed(futures), label, total=len(jobs)):
                    future.result()
            except BaseException:
                self.cancelled.set()
                threads.shutdown(cancel_futures=True)
                raise
        return [future.result() for future in futures]

    @contextmanager
    def folder(self) -> Iterator[Path]:
        """An empty folder, which is deleted afterwards. No one else's work is beside it."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            folder = Path(name, "work").resolve()
            folder.mkdir()
            yield folder

    @contextmanager
    def kernel(self, folder: Path, exercises: Sequence[str] = ()) -> Iterator["Kernel"]:
        """A kernel that works in a scratch folder, and judges answers to these exercises."""
        with self.folder() as home:
            kernel = Kernel(self, home, folder, list(exercises))
            try:
                yield kernel
            finally:
                kernel.stop()


@contextmanager
def pool(jobs: int | None = None, exercise_files: Sequence[Path] = ()) -> Iterator[Pool]:
    """A Pool that uses every core, unless `jobs` says how many."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with tempfile.TemporaryDirectory(prefix="gridlib-", ignore_cleanup_errors=True) as cache:
        yield Pool(Path(cache), jobs or cores or 1, exercise_files)


class _Client(NotebookClient):
    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> None:
        """Keep no output: none is believed, and there may be no end to it."""
        if msg["msg_type"] == "status":
            super().process_message(msg, cell, cell_index)


class Kernel:
    """A kernel with examiner.py in it. If it dies, the next cell finds a new one in its place."""

    def __init__(self, pool: Pool, home: Path, folder: Path, exercises: list[str]) -> None:
        self.pool, self.home, self.folder, self.exercises = pool, home, folder, exercises
        self.finished: list[tuple[str, float]] = []  # the cells to run again, with their limits
        self._client: _Client | None = None
        self._processes: list[psutil.Process] = []  # the kernel itself
        self._reply: dict[str, Any] = {}
        self._messages = home / "messages.jsonl"

    def run(self, code: str, seconds: float) -> Trouble | None:
        """Run one of the learner's cells."""
        self.start()
        trouble = self._execute(code, seconds, is_learners=True)
        if not (trouble and (trouble.is_fatal or trouble.is_too_slow)):
            self.finished.append((code, seconds))
        return trouble

    def call(self, function: str, *arguments: Any, seconds: float) -> Trouble | None:
        """Call a function of examiner.py, with arguments that can be written as literals."""
        self.start()
        return self._execute(f"{EXAMINER}.{function}(*{arguments!a})", seconds)

    def messages(self) -> list[Any]:
        """What examiner.py has sent since we last asked. A file outlasts a kernel's death."""
        found = []
        with suppress(FileNotFoundError):
            for line in self._messages.read_bytes().splitlines():
                with suppress(ValueError):  # the last may be cut short
                    found.append(json.loads(line))
            self._messages.unlink()
        return found

    def start(self) -> None:
        """Unless a kernel is running, start one and bring it to where the last had got."""
        while not self._client:
            self._launch()
            for place, (code, seconds) in enumerate(self.finished):
                trouble = self._execute(code, seconds, is_learners=True)
                if trouble and trouble.is_fatal:
                    del self.finished[place]
                    break

    def stop(self) -> None:
        """End the kernel, and whatever it has started."""
        client, self._client = self._client, None
        if client and client.km and client.km.has_kernel:
            run_sync(cast(AsyncKernelManager, client.km).shutdown_kernel)(now=True)
        if client and client.kc:
            client.kc.stop_channels()

    def _launch(self, attempts: int = 3) -> None:
        self._give_the_teachers_exercises()
        empty = tempfile.mkdtemp(dir=self.home)  # so no file of the learner's can pose as ours
        manager = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),  # which leaves only this Python
            connection_file=str(Path(empty, "kernel.json")),
            log=_silent,
        )
        client = self._client = _Client(
            v4.new_notebook(cells=[v4.new_code_cell()]),
            manager,
            allow_errors=True,
            record_timing=False,
            startup_timeout=START_SECONDS,
            on_cell_executed=self._keep_reply,
            log=_silent,
        )
        unheard = subprocess.DEVNULL
        try:
            client.start_new_kernel(
                cwd=empty, env=self._environment(), stdout=unheard, stderr=unheard
            )
            client.start_new_kernel_client()
        except RuntimeError as error:  # another program may have taken one of its ports
            self.stop()
            if attempts == 1:
                raise ValueError(f"a kernel could not be started: {error}") from error
            return self._launch(attempts - 1)
        # On Windows, a virtual environment's python.exe only starts the real one.
        self._processes = _family(cast(Any, manager.provisioner).pid)
        begin = f"begin(*{(str(self.folder), str(self._messages), self.exercises)!a})"
        code = f"__import__('gridlib.course.examiner'); {EXAMINER}.{begin}"
        if trouble := self._execute(code, START_SECONDS):
            # A file of the learner's can cause this, so it must not stop the rest of the class.
            raise ChildProcessError(f"the exercises could not be loaded: {trouble.sentence}")

    def _give_the_teachers_exercises(self) -> None:
        """Each time, since a cell may have written over them."""
        exercises = self.folder / "exercises"
        if exercises.is_symlink() or exercises.is_file():
            exercises.unlink()
        exercises.mkdir(parents=True, exist_ok=True)
        for theirs in exercises.glob("*.py"):
            theirs.unlink()
        for folder in {file.parent for file in self.pool.exercise_files}:
            shutil.copytree(folder, exercises, dirs_exist_ok=True, copy_function=shutil.copyfile)

    def _environment(self) -> dict[str, str]:
        """Only what Python needs. The teacher's own variables may hold passwords."""
        windows = {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
        homes = ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"]
        caches = ["XDG_CACHE_HOME", "MPLCONFIGDIR"]  # shared, since they take long to fill
        return {
            **windows,
            **dict.fromkeys(homes, str(self.home)),
            **dict.fromkeys(caches, str(self.pool.cache)),
            **dict.fromkeys(["SDL_VIDEODRIVER", "SDL_AUDIODRIVER"], "dummy"),
            **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "PYTHONUTF8"], "1"),
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
            **dict.fromkeys(["PIP_NO_INDEX", "PIP_DRY_RUN"], "1"),  # `%pip` would alter our Python
            "PYTHONHASHSEED": "0",  # the same marks each time
            "PYTHONUSERBASE": site.getuserbase(),
            "PYTHONPATH": os.pathsep.join([*sys.path[1:], str(Path(gridlib.__file__).parents[1])]),
            "GRIDLIB_LESSONS": str(lessons_folder()),
        }

    def _keep_reply(self, execute_reply: dict[str, Any], **_: Any) -> None:
        self._reply = execute_reply["content"]

    def _execute(self, code: str, seconds: float, is_learners: bool = False) -> Trouble | None:
        if self.pool.cancelled.is_set():
            raise InterruptedError
        self._reply = {}
        trouble = run_sync(self._watch)(code, seconds, is_learners)
        if trouble and trouble.is_fatal:
            self.stop()
        if not trouble and self._reply.get("status") == "error":
            error = f"{self._reply.get('ename')}: {str(self._reply.get('evalue'))[:200]}"
            return Trouble(CELL_FILE.sub("(", error).removesuffix(": "))
        return trouble

    async def _watch(self, code: str, seconds: float, is_learners: bool) -> Trouble | None:
        """Run a cell, and interrupt it or end its kernel when it passes a limit."""
        assert self._client
        manager: Any = self._client.km
        cell = v4.new_code_cell()
        cell.source = code
        execution = self._client.async_execute_cell(cell, 0, store_history=is_learners)
        running, started = asyncio.ensure_future(execution), time.monotonic()
        memory_before = _memory(self._processes)
        trouble = None
        while not (await asyncio.wait([running], timeout=WATCH_SECONDS))[0]:
            overdue = time.monotonic() - started - seconds
            if _memory(_family(manager.provisioner.pid)) > MAX_MEMORY:
                limit = f"{MAX_MEMORY / 10**9:g} GB"
                trouble = Trouble(f"stopped for using over {limit} of memory", is_fatal=True)
            elif overdue > 0 and not trouble:
                trouble = Trouble(f"stopped after {round(seconds, 1):g} seconds", is_too_slow=True)
                await manager.interrupt_kernel()
            elif self.pool.cancelled.is_set() or overdue > INTERRUPT_SECONDS:
                trouble = (trouble or Trouble("cancelled"))._replace(is_fatal=True)
            if trouble and trouble.is_fatal:
                await manager.provisioner.kill()  # nbclient notices within a second
        try:
            running.result()
        except DeadKernelError:
            return (trouble or Trouble("the kernel died"))._replace(is_fatal=True)
        # If this cell were left to keep it, a later one would pass the limit and get the blame.
        if is_learners and _memory(self._processes) - memory_before > MAX_MEMORY / 2:
            limit = f"{MAX_MEMORY / 2 / 10**9:g} GB"
            return Trouble(f"undone for keeping over {limit} of memory", is_fatal=True)
        return trouble


def _family(process_id: int) -> list[psutil.Process]:
    """A process and all that it has started. The search is too slow to make for every cell."""
    try:
        parent = psutil.Process(process_id)
        return [parent, *parent.children(recursive=True)]
    except psutil.Error:
        return []


def _memory(processes: list[psutil.Process]) -> int:
    try:
        return sum(one.memory_info().rss for one in processes)
    except psutil.Error:  # one of them has just ended
        return 0
