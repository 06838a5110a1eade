"""Filling a large surface by copying a band of it, which on ARM is three times as quick."""

from typing import Any

from pygame import RLEACCELOK, Surface

from harness.in_game.observers.drawing.patching import Function, put

_BAND_ROWS = 16
"""Few enough to stay in the processor's cache."""
_LEAST_PIXELS = 200_000
"""Below about this, making the band costs what it saves."""
_fill: Function = Surface.fill
_fblits = Surface.fblits


def install() -> None:
    """Patch pygame, for good. Do so first, so that all else stands in front of this."""
    put(Surface, "fill", fill)


def fill(surface: Surface, /, *args: Any, **options: Any) -> Any:
    if len(args) != 1 or options or not _can_take_bands(surface):
        return _fill(surface, *args, **options)
    fill_in_bands(surface, args[0])
    return Surface.get_clip(surface)


def fill_in_bands(surface: Surface, colour: Any) -> None:
    """Fill a 32-bit surface that has no alpha. The drawing observer is not told."""
    width, height = Surface.get_size(surface)
    band = Surface((width, _BAND_ROWS), 0, 32, Surface.get_masks(surface))
    _fill(band, colour)
    _fblits(surface, [(band, (0, top)) for top in range(0, height, _BAND_ROWS)])


def _can_take_bands(surface: Surface) -> bool:
    width, height = Surface.get_size(surface)
    return (
        width * height >= _LEAST_PIXELS
        and Surface.get_clip(surface).size == (width, height)
        and Surface.get_bitsize(surface) == 32
        and not Surface.get_masks(surface)[3]
        and not Surface.get_flags(surface) & RLEACCELOK
        and not Surface.get_locked(surface)
        and Surface.get_parent(surface) is None
    )
