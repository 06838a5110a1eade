"""The settings that SDL and pygame take from environment variables, which a game may set."""

import os
import re
from typing import NamedTuple


class PointerHints(NamedTuple):
    """SDL's mouse and touch settings, with its defaults. It reads them once, as video starts."""

    touch_moves_mouse: bool = True
    mouse_touches: bool = False
    click_milliseconds: int = 500
    click_pixels: int = 32
    """A press within this time and distance of the last one adds to its `clicks`."""

    @staticmethod
    def read() -> "PointerHints":
        """The settings that the environment gives now."""
        usual = PointerHints()
        return PointerHints(
            _switch("SDL_TOUCH_MOUSE_EVENTS", usual.touch_moves_mouse),
            _switch("SDL_MOUSE_TOUCH_EVENTS", usual.mouse_touches),
            _number("SDL_MOUSE_DOUBLE_CLICK_TIME", usual.click_milliseconds),
            _number("SDL_MOUSE_DOUBLE_CLICK_RADIUS", usual.click_pixels),
        )


def forces_scale() -> bool:
    """Whether `set_mode` is to act as if `SCALED` were given. Any value will do, even "0"."""
    return "PYGAME_FORCE_SCALE" in os.environ


def allows_fractions() -> bool:
    """Whether a `SCALED` window may take a scale that is not a whole number."""
    return _switch("SDL_HINT_RENDER_SCALE_QUALITY", False)


def _switch(name: str, default: bool) -> bool:
    value = os.environ.get(name)
    return not value.startswith("0") and value.lower() != "false" if value else default


def _number(name: str, default: int) -> int:
    """As C's `atoi` reads it: the digits that it starts with, or else zero."""
    value = os.environ.get(name)
    digits = re.match(r"\s*[-+]?\d+", value or "")
    return int(digits[0]) if digits else 0 if value else default
