"""Opening pygame's default font and icon without asking importlib where they are.

That takes a new process 2 ms, and a fifth of a millisecond for each font after that.
"""

import io
import os
from typing import Any

import pygame
import pygame.pkgdata

_FILES = ("freesansbold.ttf", "pygame_icon.bmp", "pygame_icon_mac.bmp")
_FOLDER = os.path.dirname(pygame.__file__)
_get_resource: Any = pygame.pkgdata.getResource


def install() -> None:
    vars(pygame.pkgdata)["getResource"] = get_resource


def get_resource(identifier: Any, *args: Any, **options: Any) -> Any:
    if args or options or identifier not in _FILES:
        return _get_resource(identifier, *args, **options)
    return io.BufferedReader(io.FileIO(os.path.join(_FOLDER, identifier)))
