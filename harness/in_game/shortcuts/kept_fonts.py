"""Opening a font only once, though the game asks for it anew for each text of each frame."""

import os
import sys
from collections.abc import Hashable
from typing import Any

import pygame

from harness.in_game.lettering.font_module import font_state
from harness.in_game.main_thread import on_main_thread
from harness.in_game.observers.drawing.watchers.watch_text import stand_in_fonts

_MOST_KEPT = 24
"""Each holds its file open, which every fork must rewind."""

_kept: list[tuple[Hashable, Any, object]] = []
"""The latest fonts that were opened: each with its `_key` before it, and its `_state` after it."""


def keep_fonts() -> None:
    """Have `pygame.font.Font` give again a font that the game has dropped, from now on."""
    kind: Any = pygame.font.Font
    make, open_file = kind.__new__, kind.__init__
    if make is object.__new__:  # An older pygame-ce gives Python no way to make a bare font.
        return

    given: list[Any] = []
    """A font that `new` has given again, until Python has called `start` on it."""

    def new(wanted: type, /, *args: Any, **options: Any) -> Any:
        key = _key(*args) if wanted is kind and len(args) == 2 and not options else None
        if key and (font := _dropped(key)):
            given.append(font)
            return font
        return make(wanted)

    def start(font: Any, /, *args: Any, **options: Any) -> None:
        if font in given:
            given.remove(font)
            return
        open_file(font, *args, **options)
        if type(font) is kind and len(args) == 2 and (key := _key(*args)):
            _kept[:] = [*_kept[1 - _MOST_KEPT :], (key, font, _state(font))]

    kind.__new__, kind.__init__ = staticmethod(new), start


def _key(file: Any, size: Any) -> Hashable:
    """Equal for two requests that open the same file, unchanged, at the same size."""
    if (
        type(size) is not int
        or not on_main_thread()
        or not isinstance(file, str | os.PathLike | None)
    ):
        return None
    if file is None:
        return (size,)
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    return size, status.st_ino, status.st_size, status.st_mtime_ns


def _state(font: Any) -> object:
    return repr(font_state(font))


def _dropped(key: Hashable) -> Any:
    """A font for `key` that nothing else refers to, and that is as it was when opened. Or None."""
    unused = None, object()
    for kept in _kept:
        if kept[0] == key and sys.getrefcount(kept[1]) == sys.getrefcount(unused[1]):
            try:
                kept[1].bold = kept[1].italic = False  # `SysFont` sets those afterwards.
            except pygame.error:  # The game has closed the font module since.
                continue
            if _state(kept[1]) == kept[2]:
                stand_in_fonts.discard(kept[1])
                return kept[1]
    return None
