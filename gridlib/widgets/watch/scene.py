"""One step of a film, as a scene for the painters: stones, marks, a caption and a key."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

from gridlib.draw import style
from gridlib.draw.go.layout import XY
from gridlib.widgets.watch import marks
from gridlib.widgets.watch.boards import Bounds, PointBoard
from gridlib.widgets.watch.captions import caption, summary
from gridlib.widgets.watch.film import Film
from gridlib.widgets.watch.layers import Layer
from gridlib.widgets.watch.marks import Look, Mark
from gridlib.widgets.watch.tracing import Step

MAX_CALLS_NAMED = 4
CHANGED, LIVE_CELL = "#ffe500", ("square", "#4d535b")
CORNERS = [(0.37, 0.33), (-0.37, 0.33), (0.37, -0.33), (-0.37, -0.33)]
# An earlier kind takes the middle of a point, and a later one makes way for it.
ORDER = ["stones", "shades", "graph", "numbers", "states", "groups", "set", "marker", "list"]
SAMPLE_TEXTS = {"numbers": "1", "list": "0", "groups": "a"}


@dataclass
class Scene:
    """All that is shown for one step."""

    index: int
    calls: str
    caption: str
    failed: bool
    rows: list[int]  # of the listing, which have just run
    printed: str
    key: list[dict[str, Any]] = field(default_factory=list)
    bounds: Bounds | None = None
    stones: str = ""  # a digit for each point of a Go board
    changed: list[XY] = field(default_factory=list)
    under: list[Mark] = field(default_factory=list)  # the stones
    over: list[Mark] = field(default_factory=list)


def scene_of(film: Film, index: int, hidden: Collection[str] = ()) -> Scene:
    step = film.steps[index]
    source, calls = step.source, " › ".join(step.calls[-MAX_CALLS_NAMED:])
    if len(step.calls) > MAX_CALLS_NAMED:
        calls = f"… › {calls} ({len(step.calls)} calls deep)"
    lines = {(source.file_text, line) for line in source.span(step.line)} if source else set()
    rows = [row for row, line in enumerate(film.listing) if line in lines]
    scene = Scene(index, calls, caption(film, step), step.event == "raise", rows, step.printed)
    picture, changed = film.picture(step, hidden), set()
    for name, layer in picture.items():
        new, gone = film.changes(step, name, layer)
        if layer.kind != "marker":
            changed.update(new + gone if layer.kind == "stones" else new)
    places: dict[Any, XY] = {}
    if view := film.board.view(changed.union(*(layer.texts for layer in picture.values()))):
        scene.bounds, places, background = view
        scene.changed = sorted(places[point] for point in changed if point in places)
        glow = ("disc", 1.35) if isinstance(film.board, PointBoard) else ("square", 1.14)
        scene.under = [Mark(marks.shape(*glow), scene.changed, CHANGED), *background]
        _add_marks(scene, film, picture, places, scene.bounds)
    scene.key = _key(film, step, picture, hidden, places)
    return scene


def _add_marks(
    scene: Scene, film: Film, picture: dict[str, Layer], places: dict[Any, XY], bounds: Bounds
) -> None:
    board, middles, corners, tags = film.board, set[XY](), cycle(CORNERS), list[Mark]()
    boldness = max(1, (bounds[2] - bounds[0]) / 11)  # more where the points are small
    width = 0.06 * boldness
    for name in sorted(picture, key=lambda n: (n != film.reached, ORDER.index(picture[n].kind))):
        layer, look = picture[name], film.look(name, picture[name].kind)
        spots = sorted(places[point] for point in layer.texts if point in places)
        has_text = any(layer.texts.values())
        if layer.kind == "stones" and isinstance(board, PointBoard):
            scene.stones = "".join(layer.texts.get(p, "0") for p in board.start.board.points)
        elif look is None:
            scene.under += _solid(layer, places, LIVE_CELL, 1)
            middles.update(spots if layer.kind == "shades" else ())
        elif layer.kind == "marker":
            scene.over += marks.hollow(marks.shape(look[0], 1.16), spots, look[1], 1.5 * width)
            tags += [marks.name_tag(name, spot, look[1], bounds, tags) for spot in spots]
        elif layer.kind == "graph":
            routes = board.layout.strokes if isinstance(board, PointBoard) else {}
            for a, b in (edge for edge in layer.edges if places.keys() >= set(edge)):
                for line in routes.get((a, b)) or routes.get((b, a)) or [[places[a], places[b]]]:
                    scene.over[:0] = marks.hollow(line, [(0, 0)], look[1], width)
            scene.over += _solid(layer, places, look, 0.3)
        elif middles.isdisjoint(spots) and not (layer.kind == "list" and middles):
            scale = min((0.64 if has_text else 0.5) * boldness, 0.85 if board.is_bare else 0.7)
            scene.over += _solid(layer, places, look, scale if look[0] else 1.1)
            middles.update(spots)
        elif has_text:
            look = look[0] or "square", look[1]
            scene.over += _solid(layer, places, look, 0.46, next(corners))
        else:
            scene.over += marks.hollow(marks.shape(look[0], 0.9), spots, look[1], width)
    scene.over += tags


def _solid(
    layer: Layer, places: dict[Any, XY], look: Look, scale: float, shift: XY = (0, 0)
) -> list[Mark]:
    """A mark for each look that the layer's points have."""
    groups: dict[Look, dict[XY, str]] = {}
    for point in sorted(layer.texts.keys() & places, key=places.__getitem__):
        (x, y), text = places[point], layer.texts[point]
        texts = groups.setdefault(layer.looks.get(point, look), {})
        texts[x + shift[0], y + shift[1]] = text[:1] if layer.kind == "states" else text
    return [marks.solid(texts, look, scale) for look, texts in groups.items()]


def _key(
    film: Film, step: Step, shown: Collection[str], hidden: Collection[str], places: dict[Any, XY]
) -> list[dict[str, Any]]:
    """An entry for each variable: its name, its value in words, and a sample of its mark."""
    own, entries = film.own(step), []
    for name, snapshot in (own | film.outer(step)).items():
        layer, text, sample = film.layer(name, snapshot), summary(film, name, snapshot), []
        if layer:
            plain = ("disc", style.INK) if layer.kind == "stones" else LIVE_CELL
            look = film.look(name, layer.kind) or plain
            letter = "1" if name == film.reached else SAMPLE_TEXTS.get(layer.kind, "")
            sample = [marks.solid({(0, 0): letter}, look, 1)._replace(size=0.7)]
            if layer.kind == "marker":
                sample = marks.hollow(marks.shape(look[0], 0.9), [(0, 0)], look[1], 0.15)
            text += ", numbered in order" if name == film.reached else ""
            if name in shown and (lost := len(layer.texts.keys() - places)):
                text += f" ({lost:,} off the board)"
        is_new = name in own and snapshot is not step.before.get(name)
        flags = {
            "outer": name not in own,
            "unseen": layer and name not in shown,
            "changed": is_new and step.event != "call",
            "wide": layer and layer.kind == "list",
        }
        entry = {"name": name, "text": text, "sample": sample, "hidden": name in hidden}
        entries.append(entry | {"flags": [flag for flag in flags if flags[flag]]})
    return entries
