"""Steps: the input to give a game on the way to a screen. Points are in design units."""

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
    """The step that `tap` makes."""

    place: Place


@dataclass(frozen=True)
class Drag:
    """The step that `drag` makes."""

    start: Place
    end: Place
    frames: int


@dataclass(frozen=True)
class Key:
    """The step that `key` makes."""

    key: str | int
    frames: int


@dataclass(frozen=True)
class Type:
    """The step that `text` makes."""

    text: str


@dataclass(frozen=True)
class Wait:
    """The step that `wait` makes."""

    frames: int


@dataclass(frozen=True)
class Resize:
    """The step that `resize` makes. `size` is pixels, shares of the screen, or None for all."""

    size: Size | tuple[float, float] | None


@dataclass(frozen=True)
class Rotate:
    """The step that `rotate` makes."""


Step: TypeAlias = Tap | Drag | Key | Type | Wait | Resize | Rotate


def tap(place: str | Sequence[float] | float, y: float | None = None) -> Tap:
    """A step that taps a target's centre, `tap("play")`, or a point, `tap(240, 330)`.

    A point is in design units, and may be given as a pair. The tap is by touch or by mouse,
    whichever the device has.
    """
    return Tap(_place(place if y is None else (place, y)))


def drag(start: str | Sequence[float], end: str | Sequence[float], frames: int = 8) -> Drag:
    """A step that presses at `start`, moves to `end` over `frames` frames, and lets go.

    Each end is a target's name, or an (x, y) point in design units.
    """
    return Drag(_place(start), _place(end), _frames(frames, least=1))


def key(key: str | int, frames: int = 3) -> Key:
    """A step that holds a key down for `frames` frames, and lets go.

    Give a name or a pygame constant: `key("return")`, `key("ctrl+s")` or `key(pygame.K_UP)`.
    """
    return Key(key, _frames(frames, least=1))


def text(text: str) -> Type:
    """A step that types `text`, one character a frame."""
    return Type(str(text))


def wait(frames: int = 1) -> Wait:
    """A step that lets `frames` frames pass with no input."""
    return Wait(_frames(frames, least=0))


def resize(width: Sequence[float] | float | None = None, height: float | None = None) -> Resize:
    """A step that changes the size of the screen.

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
    """A step that turns the device from portrait to landscape, or back."""
    return Rotate()


def step_list(steps: Any) -> tuple[Step, ...]:
    """`steps` as a tuple. Raises ValueError unless it is a list or tuple of steps.

    A generator is refused because it would serve only one cell.
    """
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
