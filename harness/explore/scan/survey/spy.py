"""Listens in, inside the game's process, for the sizes that it works with and the code it runs."""

import sys
from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from harness.in_game.experiments.code_tracer import CodeTracer
from harness.protocol.experiments import SourceLine
from harness.viewport import Size

_windows: list[Size] = []
_flags: list[int] = []
_scaled: Counter[Size] = Counter()
_tracer = CodeTracer(libraries=False)


class Sizes(NamedTuple):
    """The sizes that a game works with. Any of them may be its design size."""

    windows: list[Size]
    """The first window that it asked for."""
    canvases: list[Size]
    """What it draws on and then scales to the screen, on each frame."""
    scaled_window: Size | None
    """The size of its window, if that is `SCALED`."""


def install() -> None:
    """Start noting the sizes of the game's windows, and of the surfaces that it scales."""
    import pygame
    from pygame._sdl2.video import Renderer

    from harness.in_game.observers import drawing

    def set_mode(_: object, size: Any = (0, 0), flags: int = 0, *__: Any, **___: Any) -> None:
        _windows.append(size)
        _flags.append(flags)

    def window(
        _: object, self: Any, title: str = "", size: Any = (640, 480), *__: Any, **___: Any
    ) -> None:
        _windows.append(size)

    def scale(scaled: Any, surface: Any, *_: object, **__: object) -> None:
        (width, height), (across, down) = scaled.size, pygame.display.get_desktop_sizes()[0]
        if (2 * width > across or 2 * height > down) and drawing.was_drawn_on(surface):
            _scaled[surface.size] += 1

    def present(_: object, renderer: Any) -> None:
        _scaled[renderer.logical_size] += 1

    _after(pygame.display, "set_mode", set_mode)
    _after(pygame.Window, "__init__", window)
    _after(Renderer, "present", present)
    for name in ("scale", "smoothscale", "scale_by", "smoothscale_by"):
        _after(pygame.transform, name, scale)


def sizes() -> Sizes:
    """What has been noted so far."""
    import pygame

    windows = [(int(width), int(height)) for width, height in _windows]
    canvases = [size for size, times in _scaled.most_common(3) if times > 1]
    is_scaled = _flags and _flags[-1] & pygame.SCALED
    return Sizes(windows[:1], canvases, windows[-1] if is_scaled else None)


def trace_lines() -> None:
    """Start noting which lines of the game's own code run."""
    _tracer.start()


def lines() -> frozenset[SourceLine]:
    """The lines that have run since `trace_lines`."""
    return _tracer.stop()


def _after(owner: object, name: str, note: Callable[..., None]) -> None:
    function = getattr(owner, name)

    @wraps(function)
    def noted(*args: Any, **keywords: Any) -> Any:
        result = function(*args, **keywords)
        if sys.modules["pygame"].display.get_init():
            note(result, *args, **keywords)
        return result

    setattr(owner, name, noted)
