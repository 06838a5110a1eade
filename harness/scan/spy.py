"""Listens in, inside the game's process, for the sizes and rectangles that the game works with.

These are only hints: a rectangle may be in any of the game's coordinate spaces, or no button.
"""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import wraps
from types import FrameType
from typing import Any

from harness.screen import Screen
from harness.targets import Target
from harness.viewport import Size

WINDOW, CANVAS, BOX = "window:", "canvas:", "box:"
"""How the name of each kind of hint starts."""

_MOST_BOXES = 200
_LABELS = ("text", "label", "title", "text_input", "caption", "msg", "name", "id", "action")
_FILLER = {"", "self", "rect", "button", "btn", "b", "r", "box", "hitbox", "image", "img", "item"}

_windows: list[Size] = []
_scaled: Counter[Size] = Counter()
_boxes: dict[tuple[float, ...], str] = {}


def install() -> None:
    import pygame
    from pygame._sdl2.video import Renderer

    def set_mode(_: object, size: Any = (0, 0), *__: object, **___: object) -> None:
        _windows.append(size)

    def window(_: object, self: Any, *__: object, **___: object) -> None:
        _windows.append(self._pane.windowed_size)

    def scale(scaled: Any, surface: Any, *_: object, **__: object) -> None:
        (width, height), (across, down) = scaled.size, pygame.display.get_desktop_sizes()[0]
        if 2 * width > across or 2 * height > down:
            _scaled[surface.size] += 1

    def present(_: object, renderer: Any) -> None:
        _scaled[renderer.logical_size] += 1

    _after(pygame.display, "set_mode", set_mode)
    _after(pygame.Window, "__init__", window)
    _after(Renderer, "present", present)
    for name in ("scale", "smoothscale", "scale_by", "smoothscale_by"):
        _after(pygame.transform, name, scale)


def seen(screen: Screen) -> Iterator[Target]:
    """The hints so far. Rectangles are listened for from the first call on, as that is slow."""
    sys.setprofile(_on_call)
    # A picture that is scaled only once is a backdrop.
    canvases = [size for size, times in _scaled.most_common(3) if times > 1]
    hints = [
        *((WINDOW, (0, 0, *map(int, size))) for size in _windows[:1]),
        *((CANVAS, (0, 0, *size)) for size in canvases),
        *((BOX + name, box) for box, name in _boxes.items()),
    ]
    return (Target(name, box) for name, box in hints if min(box[2:]) > 0)


def _after(owner: object, name: str, note: Callable[..., None]) -> None:
    function = getattr(owner, name)

    @wraps(function)
    def noted(*args: Any, **keywords: Any) -> Any:
        result = function(*args, **keywords)
        if sys.modules["pygame"].display.get_init():
            note(result, *args, **keywords)
        return result

    setattr(owner, name, noted)


def _on_call(frame: FrameType, event: str, function: Any) -> None:
    if event == "c_call" and function.__name__ == "collidepoint" and len(_boxes) < _MOST_BOXES:
        rect = function.__self__
        if (box := tuple(rect)) not in _boxes and len(box) == 4:
            _boxes[box] = next(filter(None, map(_slug, _names(frame, rect))), "")


def _names(frame: FrameType, rect: object) -> Iterator[str]:
    """What the game calls `rect`: its owner's label, or a variable or key that holds either."""
    scopes = [caller.f_locals for caller in (frame, frame.f_back) if caller] + [frame.f_globals]
    things = [value for scope in scopes for value in scope.values()]
    near = [value for value in frame.f_locals.values() if _attributes(value)]
    owners = [one for one in near if any(part is rect for part in _attributes(one).values())]
    for owner in owners or [frame.f_locals.get("self")]:
        fields = _attributes(owner)
        labels = (fields.get(prefix + label) for label in _LABELS for prefix in ("", "_"))
        if not any(part is rect and _slug(name) for name, part in fields.items()):
            yield from (label for label in labels if isinstance(label, str))
    holders = [*scopes, *map(_attributes, things)]
    holders += [part for holder in holders for part in holder.values() if type(part) is dict]
    for wanted in (rect, *owners):
        # A loop's variable is usually the newest, so a dictionary's key comes before it.
        for holder in reversed(holders):
            yield from (str(name) for name, value in holder.items() if value is wanted)


def _attributes(thing: object) -> dict[str, Any]:
    try:
        fields = object.__getattribute__(thing, "__dict__")  # Runs none of the game's own code.
    except AttributeError:
        return {}
    return fields if type(fields) is dict and not isinstance(thing, type(sys)) else {}


def _slug(name: str) -> str:
    words = re.split(r"[\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower())
    return "_".join(word for word in words if word not in _FILLER)[:30]
