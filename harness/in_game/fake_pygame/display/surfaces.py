"""Surfaces for windows. Each pixel's spare fourth byte marks whether the game has painted it."""

import ctypes
from collections.abc import Iterable
from typing import Any
from weakref import WeakSet

import pygame

from harness.in_game.observers import drawing
from harness.protocol.environment import UNPAINTED
from harness.viewport import Size, Viewport

_XRGB = (0xFF0000, 0xFF00, 0xFF, 0)
_fill = pygame.Surface.fill
"""As pygame has it, so that the drawing observer is not told."""


def blank(size: Size) -> pygame.Surface:
    """A black XRGB surface."""
    return pygame.Surface(size, 0, 32, _XRGB)


def paint_unpainted(surface: pygame.Surface) -> None:
    """Fill `surface` with black that is marked as unpainted."""
    _fill(surface, UNPAINTED << 24)


def set_spare_byte(surface: pygame.Surface, value: int) -> None:
    """Set the fourth byte of every pixel to `value`, keeping the colours."""
    with_alpha = _with_alpha(surface)
    with_alpha.fill((255, 255, 255, value), special_flags=pygame.BLEND_RGBA_MIN)
    with_alpha.fill((0, 0, 0, value), special_flags=pygame.BLEND_RGBA_MAX)


def copy_areas(source: pygame.Surface, to: pygame.Surface, areas: Iterable[pygame.Rect]) -> None:
    """Copy all four bytes of each pixel, whatever colour key or alpha the game has set."""
    plain = _with_alpha(source)
    plain.set_alpha(None)
    _with_alpha(to).blits([(plain, area, area) for area in areas], False)


def _with_alpha(surface: pygame.Surface) -> pygame.Surface:
    """The same memory, with the spare byte as alpha."""
    pixels: Any = surface.get_buffer()
    return pygame.image.frombuffer(pixels, surface.get_size(), "BGRA")


def averaged(surface: pygame.Surface, size: Size) -> pygame.Surface:
    """`surface` shrunk to `size`, so that every pixel counts, and alike on every processor."""
    from PIL import Image

    # Any mode with four plain bands will do: the spare byte must not be taken for alpha.
    large = Image.frombytes("CMYK", surface.size, surface.get_buffer().raw)
    small = blank(size)
    small.get_buffer().write(large.resize(size, Image.Resampling.BOX).tobytes())
    return small


def show(window: pygame.Surface, shown: Viewport, screen: pygame.Surface, bars: Any) -> None:
    """Scale `window` to its place on `screen`, unsmoothed, and fill the rest with colour `bars`."""
    for bar in shown.bars:
        screen.fill(bars, bar)
    stage = pygame.Rect(shown.stage)
    if screen.get_rect().contains(stage):
        pygame.transform.scale(window, stage.size, screen.subsurface(stage))
    else:
        screen.blit(pygame.transform.scale(window, stage.size, blank(stage.size)), stage)


class WindowSurface(pygame.Surface):
    """A window's surface. It stays the same object through resizes, as pygame's own does."""

    window_flags = 0
    _parts: WeakSet[pygame.Surface] | None = None

    def __init__(self, size: Size) -> None:
        self.renew(size)

    def renew(self, size: Size) -> None:
        """Replace the pixels with unpainted ones of this size."""
        # pygame leaves subsurfaces pointing at freed memory here. Ours go on drawing, unseen.
        for part in self._parts or ():
            pygame.Surface.__init__(part, part.get_size(), 0, 32, _XRGB)
        self._parts = WeakSet()
        super().__init__(size, 0, 32, _XRGB)
        paint_unpainted(self)
        drawing.forget(self)

    def close(self) -> None:
        """Free the pixels. Any further use raises `pygame.error`, as after a window closes."""
        self.renew((1, 1))
        # pygame marks a closed surface by clearing its first field, the pointer to SDL's surface.
        ctypes.c_void_p.from_address(id(self) + object.__basicsize__).value = None

    def subsurface(self, *args: Any) -> Any:
        part: Any = super().subsurface(*args)
        if self._parts is not None:
            self._parts.add(part)
            part._parts = self._parts
        return part

    def set_colorkey(self, *args: Any) -> None:
        # Copies are of this class too. A keyed blit compares all four bytes, so drop the mark.
        if self.get_masks() == _XRGB and self.get_pitch() == self.get_width() * 4 > 0:
            set_spare_byte(self, 0)
        super().set_colorkey(*args)

    def get_flags(self) -> int:
        reported = pygame.FULLSCREEN | pygame.RESIZABLE | pygame.NOFRAME | pygame.OPENGL
        return super().get_flags() | self.window_flags & reported
