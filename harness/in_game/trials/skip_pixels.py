"""Leaving out the painting of a device-sized window, for a trial that reads only the list.

Filling, scaling to and blitting on a phone's screen is nearly all that a frame costs. Each skipped
call still returns what it would have, and is still listed.
"""

import mmap
from typing import Any

import pygame
from pygame import Rect, Surface

from harness.in_game.fake_pygame.display.window_manager import WindowManager
from harness.in_game.observers.drawing.patching import Function, follow, put
from harness.in_game.observers.drawing.watch_blits import note_blit
from harness.in_game.observers.drawing.watch_shapes import note_fill
from harness.in_game.observers.drawing.watch_surfaces import note_scaled

_LARGE = 40_000
"""Pixels. To paint fewer is as quick as to work out what that would return."""
_TILES = 2_000
"""Fills in a row on one surface. More than this are a level's tiles, and cover no text."""
_MOST_OF_WINDOW = 0.25
"""A picture that is scaled to this share of the window is taken to be on its way there."""


def skip_pixels(windows: WindowManager, text_only: bool) -> None:
    """Skip large drawing on the front window, for the rest of this process's life.

    If `text_only` is to be read, the tiles of a level that is being built go unlisted too.
    """
    front = windows.front
    if front is None or front.gl or (window := front.surface) is None:
        return  # An OpenGL game uploads what it has painted.
    put(Surface, "blit", _blit(Surface.blit, window))
    native = _native(Surface.fill)
    put(Surface, "fill", _fill(native, window))
    follow(Surface, "fill", note_fill, draws=True)
    if text_only:
        put(Surface, "fill", _fill_tiles_unlisted(Surface.fill, native, window))
    for name in ("scale", "smoothscale"):
        put(pygame.transform, name, _scale(_native(getattr(pygame.transform, name)), window))
        follow(pygame.transform, name, note_scaled)


def _native(watched: Any) -> Function:
    """pygame's own function, from behind the drawing observer's."""
    native: Function = watched.__wrapped__
    return native


def _blit(watched: Function, window: Surface) -> Function:
    def blit(self: Surface, /, *args: Any, **options: Any) -> Any:
        if len(args) != 2 or options or self.get_abs_parent() is not window:
            return watched(self, *args, **options)
        source, dest = args
        if not isinstance(source, Surface) or source.width * source.height < _LARGE:
            return watched(self, source, dest)
        note_blit(self, source, dest)
        return Rect(dest[0], dest[1], *source.size).clip(self.get_clip())

    return blit


def _fill(native: Function, window: Surface) -> Function:
    def fill(self: Surface, /, *args: Any, **options: Any) -> Any:
        if len(args) not in (1, 2) or options or self.get_abs_parent() is not window:
            return native(self, *args, **options)
        colour, area = (*args, None)[:2]
        native(self, colour, (0, 0, 0, 0))  # It raises for a bad colour.
        return self.get_clip() if area is None else Rect(area).clip(self.get_clip())

    return fill


def _fill_tiles_unlisted(watched: Function, native: Function, window: Surface) -> Function:
    latest, run = None, 0

    def fill(self: Surface, /, *args: Any, **options: Any) -> Any:
        nonlocal latest, run
        latest, run = self, run + 1 if self is latest and len(args) == 2 else 0
        is_tile = run >= _TILES and self is not window
        return (native if is_tile else watched)(self, *args, **options)

    return fill


def _scale(native: Function, window: Surface) -> Function:
    from_buffer = _native(pygame.image.frombuffer)
    least = _MOST_OF_WINDOW * window.width * window.height

    def scale(*args: Any, **options: Any) -> Any:
        if len(args) not in (2, 3) or options or not _is_solid(args[0]):
            return native(*args, **options)
        width, height = size = int(args[1][0]), int(args[1][1])
        if width < 0 or width * height < least:
            return native(*args)
        if args[2:]:
            onto_window = args[2] and args[2].size == size and args[2].get_abs_parent() is window
            return args[2] if onto_window else native(*args)
        # Memory that is never touched costs nothing, and a new Surface would be cleared.
        return from_buffer(mmap.mmap(-1, 4 * width * height), size, "RGBX")

    return scale


def _is_solid(surface: object) -> bool:
    if not isinstance(surface, Surface) or surface.get_bitsize() != 32:
        return False
    keyed = surface.get_masks()[3] or surface.get_colorkey()
    return not keyed and surface.get_alpha() in (None, 255)
