"""Knowing which surfaces hold wrong pixels, because drawing on them has been skipped.

Whatever is drawn or made from a stale surface is stale too. A surface is fresh again once something
solid has covered all of it that was stale.
"""

import sys
import weakref
from collections.abc import Callable
from functools import cache, partial
from types import FrameType
from typing import Any

import pygame
from pygame import Rect, Surface

from harness.in_game.observers.drawing.patching import Function, followed_in, put, put_behind
from harness.in_game.observers.drawing.sheets import address

_READING_METHODS = "get_at get_at_mapped get_bounding_rect get_buffer get_view"
_READING_FUNCTIONS = {
    pygame.image: "save save_extended tobytes tostring",
    pygame.mask: "from_surface from_threshold",
    pygame.pixelcopy: "surface_to_array",
    pygame.transform: "average_color average_surfaces threshold",
}
_COPYING_METHODS = "copy __copy__ __deepcopy__ convert convert_alpha premul_alpha"

_parent, _whole, _mask_of = Surface.get_abs_parent, Surface.get_rect, pygame.mask.from_surface
_on_read: Callable[[], None] | None = None
stale: dict[int, Rect] = {}
"""By the address of a surface that is no subsurface: around its wrong pixels."""
_alive: dict[int, object] = {}


_NativeArray = pygame.PixelArray


class _StandsForNative(type):
    def __instancecheck__(cls, thing: object) -> bool:
        return type.__instancecheck__(_NativeArray if cls is PixelArray else cls, thing)


class PixelArray(_NativeArray, metaclass=_StandsForNative):
    """Reports a read, and gives one of pygame's own arrays, since pygame tests for that type."""

    __slots__ = ()
    __module__ = _NativeArray.__module__

    def __new__(cls, *args: Any, **options: Any) -> Any:
        if _on_read and is_stale(args):
            _on_read()
        return _NativeArray.__new__(_NativeArray if cls is PixelArray else cls, *args, **options)


def watch_reading_functions() -> None:
    """Wrap pygame's functions that read pixels. Call it before a game can import them by name."""
    for module, names in _READING_FUNCTIONS.items():
        for name in names.split():
            put(module, name, _reporting(getattr(module, name)))
    pygame.PixelArray = pygame.pixelarray.PixelArray = PixelArray  # type: ignore[misc]


def track(on_read: Callable[[], None]) -> None:
    """Follow stale pixels from now on. `on_read` is called when the game is about to read any."""
    global _on_read
    _on_read = on_read
    _watch_surfaces()


@cache
def _watch_surfaces() -> None:
    for name in _READING_METHODS.split():
        put(Surface, name, _reporting_method(getattr(Surface, name)))
    put_behind("pygame.surface.Surface.set_colorkey", _keying)
    copies = (f"pygame.surface.Surface.{name}" for name in _COPYING_METHODS.split())
    for name in (*copies, *followed_in(pygame.transform)):
        put_behind(name, _passing_on)


def is_stale(thing: object) -> bool:
    """Whether `thing` is a surface with wrong pixels, or a sequence that holds one."""
    if isinstance(thing, Surface):
        return address(_parent(thing)) in stale
    return isinstance(thing, (list, tuple)) and any(map(is_stale, thing))


def any_stale() -> bool:
    """Whether any surface that the game still has holds wrong pixels."""
    return bool(stale)


def any_but(surface: Surface) -> bool:
    """Whether some surface other than this one is stale."""
    return len(stale) > (address(surface) in stale)


def spoil(surface: Surface, area: Rect | None = None) -> None:
    """Note that `area` of a surface, or else all of it, has wrong pixels."""
    root = _parent(surface)
    area = area if area and root is surface else _whole(root)
    if known := stale.get(key := address(root)):
        known.union_ip(area)
    else:
        stale[key] = area.copy()
        _alive[key] = weakref.ref(root, partial(stale.pop, key))


def cover(surface: Surface, area: Rect, by: Surface | None = None) -> None:
    """Note that `area` of a surface has really been filled, or has had `by` laid over it."""
    wrong = stale.get(address(surface))
    if wrong and area.contains(wrong) and (by is None or _hides_all(by)):
        del stale[address(surface)]


def _hides_all(surface: Surface) -> bool:
    if surface.get_alpha() not in (None, 255):
        return False
    may_be_clear = surface.get_masks()[3] or surface.get_colorkey()
    return not may_be_clear or _mask_of(surface, 254).count() == surface.width * surface.height


def _reporting(read: Function) -> Function:
    def reporting(*args: Any, **options: Any) -> Any:
        is_wrong = stale and is_stale((*args, *options.values()))
        if _on_read and is_wrong and not _is_ours(sys._getframe(1)):
            _on_read()
        return read(*args, **options)

    return reporting


def _reporting_method(read: Function) -> Function:
    """As `_reporting`, for what reads only its own surface. A game may do so for each pixel."""

    def reporting(surface: Surface, /, *args: Any, **options: Any) -> Any:
        if _on_read and address(_parent(surface)) in stale and not _is_ours(sys._getframe(1)):
            _on_read()
        return read(surface, *args, **options)

    return reporting


def _is_ours(caller: FrameType) -> bool:
    return bool(caller.f_globals["__name__"].startswith("harness.in_game."))


def _keying(native: Function) -> Function:
    def set_colorkey(surface: Surface, /, *args: Any) -> Any:
        if _on_read and is_stale(surface):
            _on_read()  # Its pixels now decide what shows through it.
        return native(surface, *args)

    return set_colorkey


def _passing_on(native: Function) -> Function:
    def make(*args: Any, **options: Any) -> Any:
        made = native(*args, **options)
        if stale and is_stale(args[0] if args else options.get("surface")):
            spoil(made)
        return made

    return make
