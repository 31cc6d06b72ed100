"""What a kernel in the browser runs before the first cell."""


def _prepare() -> None:
    import importlib
    import os
    import tempfile
    from typing import Any

    from IPython import get_ipython

    shell = get_ipython()
    uses = {"pygame": "A window", "numba": "Compiled code"}

    def explain(shell: Any, kind: type, error: ModuleNotFoundError, *_: Any, **__: Any) -> None:
        if use := uses.get(error.name or ""):
            advice = "Install the course on a computer to run this."
            text = f"{use} needs {error.name}, which cannot run in a browser. {advice}"
            shell._showtraceback(kind, error, [text])
        else:
            shell.showtraceback()

    def note_folder() -> None:
        """JupyterLite moves to the notebook's folder only after the shell has started."""
        shell.starting_dir = os.getcwd()
        shell.events.unregister("pre_execute", note_folder)

    shell.set_custom_exc((ModuleNotFoundError,), explain)
    shell.events.register("pre_execute", note_folder)
    # Python finds a new module when its folder's date changes, and here folders have no dates.
    shell.events.register("pre_execute", importlib.invalidate_caches)
    # A private window or plain http may give Python no lasting files. Boards must then say so.
    if not os.path.isdir("/drive"):
        os.chdir(tempfile.mkdtemp())
        os.chmod(".", 0o555)


if __name__ == "__main__":
    _prepare()
    del _prepare  # the learner's names are all their own
