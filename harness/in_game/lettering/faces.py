"""Knowing a font by the content of its file, so that an edited font is never taken for the old."""

import os
from functools import lru_cache
from types import ModuleType
from typing import Any

import pygame
from xxhash import xxh3_64_hexdigest

_DEFAULT = os.path.join(os.path.dirname(pygame.__file__), "freesansbold.ttf")


def identify_faces(base: Any, *modules: ModuleType) -> Any:
    """Replace the font class `base` in `modules` with a subclass, and return that.

    Each of its fonts has `_unseen`, a dictionary of what shapes its text and has no getter. That
    starts with the digest of its file.
    """

    class Font(base):  # type: ignore[misc]
        __slots__ = ("_unseen",)
        __module__, __qualname__ = base.__module__, base.__qualname__

        def __init__(self, /, *args: Any, **options: Any) -> None:
            base.__init__(self, *args, **options)
            file = args[0] if args else options.get("filename", options.get("file"))
            object.__setattr__(self, "_unseen", {"file": _digest(file)})

    for module in modules:
        vars(module).update({name: Font for name, value in vars(module).items() if value is base})
    return Font


def _digest(file: Any) -> str:
    """A digest of the path or open file that a font has just been read from."""
    if hasattr(file, "read"):
        position = file.tell()
        file.seek(0)
        content = file.read()
        file.seek(position)
        return xxh3_64_hexdigest(content)
    try:
        status = os.stat(path := file or _DEFAULT)
    except OSError:  # pygame also finds its own font by its bare name.
        status = os.stat(path := _DEFAULT)
    return _digest_of_version(path, status.st_ino, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=256)
def _digest_of_version(path: Any, inode: int, size: int, modified: int) -> str:
    with open(path, "rb") as file:
        return xxh3_64_hexdigest(file.read())
