"""Listens in, inside the game's process, for the sizes and rectangles that the game works with.

These are only hints: a rectangle may be in any of the game's coordinate spaces, or no button.
"""

import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from itertools import islice
from math import isfinite
from types import FrameType
from typing import Any, NamedTuple

from harness.support import limits
from harness.viewport import Rect, Size

WINDOW, CANVAS, TESTED, LABELLED, HELD = "window", "canvas", "tested", "labelled", "held"
"""The kinds of hint."""

_MOST_TESTED = 200

_windows: list[Size] = []
_scaled: Counter[Size] = Counter()
_tested: dict[tuple[float, ...], dict[str, Any]] = {}
"""The rectangles that a point was tested against, and the variables of the code that did so."""


class Hint(NamedTuple):
    """A size or a rectangle that the game works with."""

    kind: str
    name: str
    """The game's own word for it, if it has one."""
    box: Rect


def install() -> None:
    """Start noting the sizes of the game's windows, and of the surfaces that it scales."""
    import pygame
    from pygame._sdl2.video import Renderer

    def set_mode(_: object, size: Any = (0, 0), *__: object, **___: object) -> None:
        _windows.append(size)

    def window(
        _: object, self: Any, title: str = "", size: Any = (640, 480), *__: Any, **___: Any
    ) -> None:
        _windows.append(size)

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


def sizes() -> list[Hint]:
    """The first window that the game asked for, and what it scales to the screen on each frame."""
    hints = [(WINDOW, size) for size in _windows[:1]]
    hints += [(CANVAS, size) for size, times in _scaled.most_common(3) if times > 1]
    return [Hint(kind, "", Rect(0, 0, *size)) for kind, size in hints if min(size) > 0]


def rectangles() -> list[Hint]:
    """Every hint so far. From the first call on, rectangles that test a point are noted too."""
    from harness.explore.scan.heap_rects import find_rects

    sys.setprofile(None)
    seen = [(TESTED, "", box) for box in _tested]
    for box, name, labelled in find_rects(sys._getframe(1), _tested.values()):
        seen.append((LABELLED if labelled else HELD, name, box))
    sys.setprofile(_on_call)
    hints = (
        Hint(kind, name, Rect(*box))
        for kind, name, box in seen
        if len(box) == 4 and all(map(isfinite, box)) and min(box[2:]) > 0
    )
    return list(islice(dict.fromkeys([*sizes(), *hints]), limits.TARGETS))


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
    if event == "c_call" and function.__name__ == "collidepoint" and len(_tested) < _MOST_TESTED:
        shape = function.__self__
        box = shape.as_rect() if hasattr(shape, "as_rect") else shape  # A Circle is no sequence.
        with suppress(TypeError):
            _tested.setdefault(tuple(box), dict(frame.f_locals))
