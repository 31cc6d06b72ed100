"""The server extension, which saves each of gridlib's widgets as its picture.

A widget lives in the kernel that made it. A saved reference to one shows "model not found"
under the next kernel; without the reference, JupyterLab shows the picture stored beside it.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
MARK = "gridlib_board"  # in an output's metadata, with the id of its board


def strip_widgets(notebook: dict[str, Any]) -> None:
    """Remove every widget's reference and state, in place, as publishing a notebook needs."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        use_latest_pictures(cell.get("outputs", []))
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def use_latest_pictures(outputs: list[dict[str, Any]]) -> None:
    """Give each board the picture that it last sent, and drop the unseen output that brought it."""
    latest = {}
    for output in list(outputs):
        data, metadata = output.get("data", {}), output.get("metadata", {})
        # In notebooks that 1.1.0 saved without this hook, the mark is among the data.
        if board := metadata.pop(MARK, None) or data.pop("gridlib", None):
            if "picture" in metadata or not data:
                latest[board] = metadata.get("picture", {})
                outputs[:] = [other for other in outputs if other is not output]
            else:
                data.update(latest.get(board, {}))
                data.pop(WIDGET_VIEW, None)
                metadata.pop(WIDGET_VIEW, None)


def before_save(model: dict[str, Any], **_: Any) -> None:
    """The server's pre-save hook. It changes the file only, and in it only gridlib's outputs."""
    if model.get("type") == "notebook" and model.get("content"):
        for cell in model["content"].get("cells", []):
            use_latest_pictures(cell.get("outputs", []))


def _load_jupyter_server_extension(server: Any) -> None:
    """Jupyter calls this, because installing the package puts extension.json in its settings."""
    server.contents_manager.register_pre_save_hook(before_save)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
