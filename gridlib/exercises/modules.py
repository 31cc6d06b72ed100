"""Run a Python file as a module, from what is on disk now."""

import linecache
import sys
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType


def load(path: Path, name: str) -> ModuleType:
    """A new module, where `import` would give back the one that it made the first time."""
    text = text_of(path)
    # Tracebacks and `watch` must show the text that ran, even if the file is saved again.
    linecache.cache[str(path)] = (len(text), None, text.splitlines(keepends=True), str(path))
    module = sys.modules[name] = ModuleType(name)  # a dataclass looks itself up there
    module.__file__ = str(path)
    exec(compile(text, str(path), "exec", dont_inherit=True), vars(module))
    return module


def text_of(path: Path) -> str:
    """A Python file's text, decoded as Python itself would decode it."""
    return decode_source(path.read_bytes())
