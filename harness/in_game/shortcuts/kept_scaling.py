"""Scaling a picture smoothly only once, though the game asks for that on each frame."""

from typing import Any

import pygame
from pygame import Surface

from harness.in_game.observers.drawing.patching import Function, put_behind
from harness.in_game.shortcuts.kept_pictures import format_of, is_worth_keeping
from harness.in_game.shortcuts.kept_results import key_of

_MOST_KEPT, _MOST_PIXELS = 32, 1024 * 1024
"""So that no more than 128 MB is held. A larger result is seldom of a picture that stays."""

_buffer, _copy = Surface.get_buffer, Surface.copy


def keep_scaling() -> None:
    """Patch `pygame.transform.smoothscale`, for the rest of this process's life."""
    put_behind("pygame.transform.smoothscale", keeping)


def keeping(native: Function) -> Function:
    """The function `native`, with its latest results kept by the pixels that it was given."""
    kept: dict[bytes, Surface | None] = {}

    def smoothscale(*args: Any, **options: Any) -> Any:
        if options or [*map(type, args)] != [Surface, tuple] or not is_worth_keeping(args[0]):
            return native(*args, **options)
        (source, size), backend = args, pygame.transform.get_smoothscale_backend()
        key = key_of(_buffer(source), format_of(source), size, backend)
        if found := kept.get(key):
            return _copy(found)
        made = native(source, size)
        # A picture that is met only once, such as a whole frame, is not worth a copy.
        is_wanted = key in kept and made.width * made.height <= _MOST_PIXELS
        kept[key] = _copy(made) if is_wanted else None
        if len(kept) > _MOST_KEPT:
            del kept[next(iter(kept))]
        return made

    return smoothscale
