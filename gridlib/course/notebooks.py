"""Notebooks as plain JSON: reading one, and finding the exercises and verdicts in its cells."""

import json
import re
from pathlib import Path
from typing import Any

Notebook = dict[str, Any]
Cell = dict[str, Any]

MAX_BYTES = 200_000_000
CHECK_CALL = re.compile(r"""^check\(\s*["']([\w-]+)["']""", re.MULTILINE)
COPY_SUFFIX = re.compile(r"(-fresh(-\d+)?|-Copy\d+)+$")  # from `gridlib fresh` and from Duplicate


def read_bytes(path: Path) -> bytes:
    """A notebook's file, unless it is too large to be one."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"it is over the limit of {MAX_BYTES // 10**6} MB")
    return path.read_bytes()


def parse(data: bytes, errors: str = "strict") -> Notebook:
    """The notebook in a file's bytes. `errors` is as for `bytes.decode`."""
    try:
        text = data.decode(json.detect_encoding(data), errors)
        if not text.strip():
            raise ValueError("the file is empty")
        notebook = json.loads(text, strict=False)
        for cell in notebook["cells"]:  # what cannot be read is found now, not half way through
            if not isinstance(cell.get("id", ""), str):
                raise TypeError
            source(cell)
            saved_results(cell)
    except UnicodeDecodeError as error:
        raise ValueError("it is not UTF-8; save it as UTF-8 in a text editor") from error
    except json.JSONDecodeError as error:
        raise ValueError(f"damaged or cut short at line {error.lineno}") from error
    except (KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("it is JSON, but not laid out as a notebook") from error
    return notebook


def dump(notebook: Notebook) -> bytes:
    """A notebook's file, laid out as Jupyter writes it."""
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")  # half an emoji becomes a JSON escape again


def source(cell: Cell) -> str:
    """A cell's text, with plain line ends."""
    return "\n".join("".join(cell.get("source") or []).splitlines())


def saved_results(cell: Cell) -> list[dict[str, Any]]:
    """What `check`, `hint` and `solution` left in the metadata of a cell's outputs."""
    marks = [(output.get("metadata") or {}).get("gridlib") for output in cell.get("outputs") or []]
    return [mark for mark in marks if isinstance(mark, dict) and "exercise" in mark]


def shows_work(result: dict[str, Any]) -> bool:
    """Is this saved result a verdict on someone's answer, or a solution that they asked for?"""
    if "status" in result:
        return result["status"] in ("passed", "tried")
    return bool(result.get("solution_shown"))


def title(notebook: Notebook) -> str:
    """The first top-level heading, or nothing."""
    found = re.search(r"^# (.+)", prose(notebook), re.MULTILINE)
    return found[1].strip() if found else ""


def prose(notebook: Notebook) -> str:
    """The text of the markdown cells."""
    return "\n\n".join(source(c) for c in notebook["cells"] if c["cell_type"] == "markdown")


def exercises(notebook: Notebook) -> list[str]:
    """The ids of the exercises that a notebook checks, in order."""
    code = "\n".join(source(cell) for cell in notebook["cells"] if cell["cell_type"] == "code")
    return list(dict.fromkeys(CHECK_CALL.findall(code)))
