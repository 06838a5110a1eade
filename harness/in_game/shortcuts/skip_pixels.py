"""Leaving out the painting of the window, in frames that nobody looks at.

Painting is nearly all that a frame costs. Each skipped call still returns or raises what it would
have, and is still listed. A game that reads the pixels which this leaves stale could tell the
difference, so such a read ends the attempt. A call of an unusual form is not skipped.
"""

import math
import mmap
import weakref
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import pygame
from pygame import Rect, Surface

from harness.in_game.observers.drawing.patching import Function, put, put_behind
from harness.in_game.observers.drawing.sheets import address
from harness.in_game.observers.drawing.watchers import watch_blits
from harness.in_game.shortcuts import stale_pixels
from harness.in_game.shortcuts.stale_pixels import cover, is_stale, spoil, stale

_MOST_OF_WINDOW = 0.25
"""A picture that is scaled to this share of the window is taken to be on its way there."""

_MOST_SMALL, _SMALL = 32, 24 * 24
"""To skip a sprite of so few pixels saves nothing. After so many, the rest of a group is drawn."""

_LEAST_CANVAS = 100_000
"""Pixels. Drawing on a smaller surface takes about as long as to skip it."""
_BLENDS = (
    0,
    *(getattr(pygame, f"BLEND_RGB{a}_{how}") for a in ("", "A") for how in ("ADD", "MULT")),
)
"""The usual flags of a blit, which suit every format."""
_NOWHERE = (0, 0, 0, 0)

_from_buffer = pygame.image.frombuffer
_parent, _clip, _size = Surface.get_abs_parent, Surface.get_clip, Surface.get_size
_is_locked = Surface.get_locked
_skips = False
_large = math.inf
"""The pixels from which a solid picture that is drawn on the window is left unpainted too."""
_unpainted: dict[int, object] = {}
"""By address: the window, and the opaque surfaces that the game draws on and then shows whole."""
_repainted: weakref.WeakValueDictionary[int, Surface] = weakref.WeakValueDictionary()
"""By address: the surfaces that one call has drawn all over in this frame."""
_repainted_before: set[int] = set()


def install(on_read: Callable[[], None]) -> None:
    """Be ready to skip. `on_read` is called when the game is about to read wrong pixels."""
    stale_pixels.track(on_read)
    _patch()


@cache
def _patch() -> None:
    watch_blits.paint = _blit(watch_blits.paint)
    put(Surface, "blits", _many(Surface.blits, flagged=False))
    put(Surface, "fblits", _many(Surface.fblits, flagged=True))
    put_behind("pygame.surface.Surface.fill", _fill)
    put_behind("pygame.draw.rect", _rect)
    for name in ("scale", "smoothscale"):
        put_behind(f"pygame.transform.{name}", _scale)


def skip_on(window: Surface) -> None:
    """Skip drawing on `window`, and on the large pictures that go there, except as `paint` says."""
    global _large, _skips
    _large, _skips = _MOST_OF_WINDOW * window.width * window.height, True
    _leave_repainted_unpainted()
    _leave_unpainted(window)


def skip_on_repainted(skips: bool) -> None:
    """Begin a frame. If it `skips`, that is on the surfaces which the last two frames repainted."""
    global _repainted_before, _skips
    _leave_repainted_unpainted()
    _repainted_before, _skips = set(_repainted), skips
    _repainted.clear()


def _leave_repainted_unpainted() -> None:
    _unpainted.clear()
    for key, surface in _repainted.items():
        # The game may hold an array of the pixels of a surface that is locked, or made of one.
        is_shared = _is_locked(surface) or Surface.get_flags(surface) & pygame.PREALLOC
        if key in _repainted_before and _is_solid(surface) and not is_shared:
            _leave_unpainted(surface)


def paint(on: bool) -> None:
    """Say whether the coming frames are to be painted after all."""
    global _skips
    _skips = not on


def _note_cover(surface: Surface, drawn: Rect) -> None:
    if drawn.w * drawn.h >= _LEAST_CANVAS and drawn.size == _size(surface):
        _repainted[address(surface)] = surface


def _leave_unpainted(surface: Surface) -> None:
    if (key := address(surface)) not in _unpainted and _parent(surface) is surface:
        _unpainted[key] = weakref.ref(surface, lambda _: _unpainted.pop(key, None))


def _is_unpainted(surface: object) -> bool:
    return _skips and isinstance(surface, Surface) and address(_parent(surface)) in _unpainted


def _blit(native: Function) -> Function:
    def blit(target: Surface, /, *args: Any, **options: Any) -> Any:
        try:
            if _skips and not options and (key := address(root := _parent(target))) in _unpainted:
                source, dest = args[0], args[1]
                width, height = size = _size_of_part(source, *args[2:])
                drawn = _clip(target).clip(dest.topleft if type(dest) is Rect else dest, size)
                if drawn and not (_is_locked(source) or _is_locked(target)):
                    if width * height >= _LEAST_CANVAS:
                        _note_cover(target, drawn)
                    if width * height >= _large and _is_solid(source):
                        _leave_unpainted(source)
                    if root is target and key in stale:
                        stale[key].union_ip(drawn)
                    else:
                        spoil(target, drawn)
                    return drawn
        except (IndexError, TypeError, ValueError, pygame.error):
            pass
        drawn = native(target, *args, **options)
        if drawn.w * drawn.h >= _LEAST_CANVAS:
            _note_cover(target, drawn)
        if not stale:
            return drawn
        if is_stale(args[0] if args else options["source"]):
            spoil(target, drawn)
        elif not (_skips or options or any(args[3:])) and args[2:3] in ((), (None,)):
            cover(target, drawn, by=args[0])
        return drawn

    return blit


def _many(native: Function, flagged: bool) -> Function:
    """`blits`, or `fblits` if `flagged`, which begins by making each as a single blit."""

    def spoiling(target: Surface, blits: Iterator[Any]) -> Iterator[Any]:
        for one in blits:
            if is_stale(one[0]):
                spoil(target)
            yield one

    def many(target: Surface, /, blit_sequence: Any, *more: Any, **options: Any) -> Any:
        if not (_skips or stale):
            return native(target, blit_sequence, *more, **options)
        blits, flags = iter(blit_sequence), (None, *more) if flagged and more else ()
        first, small = [], 0
        for one in blits:
            first.append(drawn := watch_blits.blit(target, *one, *flags))
            if (small := small + (drawn.w * drawn.h < _SMALL)) == _MOST_SMALL:
                break
        is_safe = not stale_pixels.any_but(target)
        rest = native(target, blits if is_safe else spoiling(target, blits), *more, **options)
        return None if rest is None else first + rest

    return many


def _size_of_part(source: Surface, area: Any = None, special_flags: Any = 0) -> tuple[int, int]:
    """The size of the `area` that a blit takes. Raises ValueError unless it lies in `source`."""
    if type(special_flags) is not int or special_flags not in _BLENDS:
        raise ValueError(special_flags)
    if area is None:
        return _size(source)
    part = Rect(area)
    if min(part.size) <= 0 or not Surface.get_rect(source).contains(part):
        raise ValueError(area)
    return part.size


def _fill(native: Function) -> Function:
    def fill(surface: Surface, /, *args: Any, **options: Any) -> Any:
        is_plain = len(args) in (1, 2) and not options
        if is_plain and _is_unpainted(surface):
            native(surface, args[0], _NOWHERE)  # It raises for a bad colour.
            whole = len(args) == 1 or args[1] is None
            if drawn := _inside(surface, Surface.get_rect(surface) if whole else args[1]):
                spoil(surface, drawn)
                _note_cover(surface, drawn)
                return drawn
        drawn = native(surface, *args, **options)
        if is_plain:
            cover(surface, drawn.clip(_clip(surface)))
            _note_cover(surface, drawn)
        return drawn

    return fill


def _rect(native: Function) -> Function:
    def rect(*args: Any, **options: Any) -> Any:
        if len(args) > 2 and _is_unpainted(args[0]) and (drawn := _inside(args[0], args[2])):
            native(*args[:2], _NOWHERE, *args[3:], **options)  # It raises for a bad argument.
            numbers = (*args[3:], *options.values())
            if 0 <= min(numbers, default=0) <= max(numbers, default=0) < min(drawn.size) // 2:
                spoil(args[0], drawn)
                return drawn
        return native(*args, **options)

    return rect


def _inside(surface: Surface, area: Any) -> Rect | None:
    """`area` as a rectangle, if it is one that has some size and is not clipped."""
    try:
        box = Rect(area)
    except TypeError:
        return None
    return box if min(box.size) > 0 and _clip(surface).contains(box) else None


def _scale(native: Function) -> Function:
    def scale(*args: Any, **options: Any) -> Any:
        if not (_skips or stale) or len(args) not in (2, 3) or options or not _is_solid(args[0]):
            return native(*args, **options)
        width, height = size = int(args[1][0]), int(args[1][1])
        onto = args[2] if args[2:] else None
        is_large = width > 0 and width * height >= _large
        may_skip = (
            _skips and is_large if onto is None else _is_unpainted(onto) and _size(onto) == size
        )
        if isinstance(onto, Surface):
            _note_cover(onto, Surface.get_rect(onto))
        if not may_skip:
            made = native(*args)
            if not is_stale(args[0]):
                cover(made, Surface.get_rect(made))
            return made
        if is_large:
            _leave_unpainted(args[0])
        # Memory that is never touched costs nothing, and a new Surface would be cleared.
        spoil(made := onto or _from_buffer(mmap.mmap(-1, 4 * width * height), size, "RGBX"))
        return made

    return scale


def _is_solid(surface: object) -> bool:
    if not isinstance(surface, Surface) or surface.get_bitsize() != 32:
        return False
    keyed = surface.get_masks()[3] or surface.get_colorkey()
    return not keyed and surface.get_alpha() in (None, 255)
