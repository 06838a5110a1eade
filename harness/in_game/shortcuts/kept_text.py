"""Rendering and measuring a text only once, though the game asks on each frame."""

from typing import Any

import pygame
from pygame import Color, Surface

from harness.in_game.lettering.font_module import font_state
from harness.in_game.observers.drawing import sheets
from harness.in_game.observers.drawing.patching import Function
from harness.in_game.observers.drawing.watchers.watch_text import stand_in_fonts

_MOST_KEPT = 256
"""A screen seldom shows more texts."""
_copy = Surface.copy


def keep_text() -> None:
    """Patch `pygame.font.Font`, for the rest of this process's life."""
    font: Any = next(one for one in pygame.font.Font.__mro__ if "render" in vars(one))
    font.render, font.size = _keeping(font.render), _keeping(font.size)


def _keeping(native: Function) -> Function:
    kept: dict[object, Any] = {}

    def method(font: Any, /, *args: Any, **options: Any) -> Any:
        unseen, *style = font_state(font)
        plain = [tuple(arg) if type(arg) in (Color, list) else arg for arg in args]
        key = repr(unseen), *style, font in stand_in_fonts, *plain, *options.items()
        try:
            answer = kept[key]
        except TypeError:  # An argument may be changed by the game later.
            return native(font, *args, **options)
        except KeyError:
            answer = None
        if answer is None:
            if len(kept) == _MOST_KEPT:
                kept.clear()
            answer = kept[key] = native(font, *args, **options)
        if not isinstance(answer, Surface):
            return answer
        sheets.begin(made := _copy(answer), sheets.content_of(answer), exact=True)
        return made

    return method
