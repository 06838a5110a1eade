"""Things to do to a game on the way to a screen. Points are in design units."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

from harness.support import limits
from harness.viewport import Point, Size, whole_size

Place: TypeAlias = str | Point
"""A target's name, or a point."""


@dataclass(frozen=True)
class Tap:
    place: Place


@dataclass(frozen=True)
class Drag:
    start: Place
    end: Place
    frames: int


@dataclass(frozen=True)
class Key:
    key: str | int
    frames: int


@dataclass(frozen=True)
class Type:
    text: str


@dataclass(frozen=True)
class Wait:
    frames: int


@dataclass(frozen=True)
class Resize:
    size: Size | tuple[float, float] | None


@dataclass(frozen=True)
class Rotate:
    pass


Step: TypeAlias = Tap | Drag | Key | Type | Wait | Resize | Rotate


def tap(place: str | Sequence[float] | float, y: float | None = None) -> Tap:
    """Tap a target, `tap("play")`, or a point, `tap((240, 330))`."""
    return Tap(_place(place if y is None else (place, y)))


def drag(start: str | Sequence[float], end: str | Sequence[float], frames: int = 8) -> Drag:
    """Press at `start`, move to `end` over `frames` frames, and let go."""
    return Drag(_place(start), _place(end), _frames(frames, least=1))


def key(key: str | int, frames: int = 3) -> Key:
    """Hold a key for `frames` frames: `key("return")`, `key("ctrl+s")` or `key(pygame.K_UP)`."""
    return Key(key, _frames(frames, least=1))


def text(text: str) -> Type:
    """Type `text`, one character a frame."""
    return Type(str(text))


def wait(frames: int = 1) -> Wait:
    return Wait(_frames(frames, least=0))


def resize(width: Sequence[float] | float | None = None, height: float | None = None) -> Resize:
    """Change the screen's size.

    `resize(800, 600)` is in pixels. Numbers up to 1 are shares of the device's screen, so
    `resize(0.5, 1)` is a split view. `resize()` goes back to the whole screen.
    """
    if width is None:
        return Resize(None)
    size = tuple(width) if isinstance(width, Sequence) else (width, height or 0)
    if len(size) == 2 and all(0 < side <= 1 for side in size):
        return Resize((size[0], size[1]))
    pixels = whole_size(size, "the size for resize()")
    limits.require_screen(pixels, "resize() to")
    return Resize(pixels)


def rotate() -> Rotate:
    """Turn the device a quarter turn."""
    return Rotate()


def step_list(steps: Any) -> tuple[Step, ...]:
    """`steps`, checked. A generator would serve only one cell."""
    if not (isinstance(steps, list | tuple) and all(isinstance(step, Step) for step in steps)):
        raise ValueError(f'steps must be a list such as [tap("play"), wait(10)], not {steps!r}')
    return tuple(steps)


def _place(place: Any) -> Place:
    if isinstance(place, str):
        return place
    with suppress(TypeError, ValueError):
        x, y = place  # A pygame.Vector2 is no Sequence.
        if math.isfinite(x) and math.isfinite(y):
            return float(x), float(y)
    raise ValueError(f"expected a target's name or an (x, y) point, not {place!r}")


def _frames(count: int, least: int) -> int:
    if not isinstance(count, int) or not least <= count <= limits.FRAMES:
        raise ValueError(
            f"frames must be a whole number from {least} to the limit of {limits.FRAMES:,}, "
            f"not {count!r}"
        )
    return count
