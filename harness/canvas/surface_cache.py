"""Rendered text and scaled images, kept from one frame to the next."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

import pygame

FontFile: TypeAlias = str | Path | None

_GENERATION_PIXELS = 16_000_000
"""How much one generation holds. There are two, so the cache stays near 128 MB at most."""


class SurfaceCache:
    """Keeps the surfaces that were used lately, and drops the rest as it fills."""

    def __init__(self) -> None:
        self._young: dict[Hashable, pygame.Surface] = {}
        self._old: dict[Hashable, pygame.Surface] = {}
        self._pixels = 0
        # Not shared between canvases: a font dies with pygame.quit().
        self._font = lru_cache(maxsize=64)(_open_font)

    def get(self, make: Callable[..., pygame.Surface], args: tuple[Any, ...]) -> pygame.Surface:
        """The result of `make(*args)`, from the cache if it is there."""
        key = make, args
        surface = self._young.get(key)
        if surface is None:
            surface = self._old.get(key) or make(*args)
            if self._pixels > _GENERATION_PIXELS:
                self._old, self._young, self._pixels = self._young, {}, 0
            self._young[key] = surface
            # Small surfaces count for more than their pixels, which bounds their number too.
            self._pixels += max(surface.get_width() * surface.get_height(), 2_000)
        return surface

    def render(self, text: str, font: FontFile, pixels: int, color: Any) -> pygame.Surface:
        """A new surface with `text` on it, at a font size of `pixels`."""
        return self._font(font, pixels).render(text, True, color)


def reshape(
    image: pygame.Surface, size: tuple[int, int], angle: float, smooth: bool
) -> pygame.Surface:
    """`image` at `size`, then turned `angle` degrees clockwise."""
    if smooth or angle:
        # Smoothing needs full colour, and turning needs somewhere clear for the new corners.
        clear = pygame.Surface(image.get_size(), pygame.SRCALPHA)
        clear.blit(image, (0, 0))
        image = clear
    image = (pygame.transform.smoothscale if smooth else pygame.transform.scale)(image, size)
    if not angle:
        return image
    if smooth:
        return pygame.transform.rotozoom(image, -angle, 1)
    return pygame.transform.rotate(image, -angle)


def _open_font(file: FontFile, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    # Font(None, size) shrinks the size to 69%. By its path, the bundled font is true to size.
    bundled = Path(pygame.__file__).with_name(pygame.font.get_default_font())
    return pygame.font.Font(file or bundled, pixels)
