"""Decoding a large picture once in a run, however often a game asks for that.

Games load pictures on every launch, on every load of a level, and often on every frame.
"""

import io
import os
import struct
from typing import Any

import pygame
from pygame import SRCALPHA, Surface

from harness.in_game.observers.drawing.patching import Function, put
from harness.in_game.shortcuts.kept_results import kept, key_of

_LEAST_PIXELS = 128 * 128
"""A smaller picture is made about as quickly as it is looked up."""
_FORMAT = struct.Struct("<8I")
"""Ahead of a picture's pixels: its width, height, flags, depth and four masks."""

_buffer: Function = Surface.get_buffer


def install() -> None:
    """Patch pygame, for good. Do so first, so that all else stands in front of this."""
    put(pygame.image, "load", loading(pygame.image.load))


def loading(native: Function) -> Function:
    """The function `native`, which loads an image, with its results kept by the file's content."""

    def load(*args: Any, **options: Any) -> Any:
        is_plain = len(args) == 1 and not options and isinstance(args[0], str | os.PathLike)
        if not (is_plain and kept.is_open and (content := _content(args[0]))):
            return native(*args, **options)
        key = key_of(content, os.path.splitext(args[0])[1])
        return _found(key) or _keep(key, native(*args))

    return load


def _content(path: Any) -> bytes:
    try:
        with io.FileIO(path) as file:
            return file.readall()
    except (OSError, ValueError):
        return b""  # pygame has its own words for that.


def _found(key: bytes) -> Surface | None:
    if (found := kept.find(key)) is None:
        return None
    width, height, flags, depth, *masks = _FORMAT.unpack(found[0].read(_FORMAT.size))
    picture = Surface((width, height), flags, depth, masks)
    found[0].readinto(_buffer(picture))
    return picture


def _keep(key: bytes, picture: Surface) -> Surface:
    if is_worth_keeping(picture):
        kept.keep(key, _FORMAT.pack(*format_of(picture)), _buffer(picture))
    return picture


def is_worth_keeping(picture: Surface) -> bool:
    """Whether `picture` is large, and a new surface of its format and pixels would be the same."""
    if picture.width * picture.height < _LEAST_PIXELS:
        return False
    usual_flags, usual_alpha = (SRCALPHA, 255) if picture.get_masks()[3] else (0, None)
    usual_pitch = (picture.width * picture.get_bytesize() + 3) // 4 * 4
    return (
        picture.get_bitsize() >= 24
        and (picture.get_flags(), picture.get_pitch()) == (usual_flags, usual_pitch)
        and (picture.get_alpha(), picture.get_colorkey()) == (usual_alpha, None)
    )


def format_of(picture: Surface) -> tuple[int, ...]:
    masks = (mask & 0xFFFFFFFF for mask in picture.get_masks())
    return *picture.size, picture.get_flags(), picture.get_bitsize(), *masks
