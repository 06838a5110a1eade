"""Makes a list of calls to pygame, and tells all that a game could notice.

As a program, it answers each list that it is sent, with a pygame that nothing watches.
"""

import os
import pickle
import re
import sys
import warnings
from types import SimpleNamespace

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame
import pygame.freetype
import pygame.gfxdraw

SURFACES = 6


class Own(pygame.Surface):
    """A game's subclass, which cannot be hashed and has a `get_size` of its own."""

    __hash__ = None

    def get_size(self):
        raise AssertionError("only the game may call this")


def start():
    keyed, whole = pygame.Surface((9, 7), 0, 8), pygame.Surface((24, 20), 0, 32)
    keyed.set_colorkey(0)
    alpha = pygame.Surface((12, 10), pygame.SRCALPHA)
    surfaces = [whole, alpha, keyed, whole.subsurface(2, 3, 10, 10), Own((8, 8), 0, 32)]
    for number, surface in enumerate(surfaces):
        surface.fill((200, 50 * number, 30, 140), (1, 1, 5, 4))
    return [*surfaces, pygame.Surface((0, 0), pygame.SRCALPHA)]


def told(value):
    if isinstance(value, pygame.Surface):
        state = value.get_flags(), value.get_alpha(), value.get_colorkey(), len(value.get_locks())
        pixels = pygame.image.tobytes(value, "RGBA")
        return type(value).__name__, value.size, pixels, state, repr(value.get_clip())
    return [told(part) for part in value] if isinstance(value, tuple | list) else repr(value)


def run(calls, between=lambda number, surfaces: None):
    """Each call is a dotted name, arguments and options, in which "#2" is the third surface."""
    surfaces, story = start(), []
    fonts = SimpleNamespace(font=pygame.font.Font(None, 14), free=pygame.freetype.Font(None, 9))

    def real(value):
        if isinstance(value, list):
            return [tuple(map(real, entry)) for entry in value]
        if isinstance(value, dict):
            return iter(real(value["each"]))
        return surfaces[int(value[1])] if isinstance(value, str) and value[:1] == "#" else value

    for number, (name, args, options) in enumerate(calls):
        owner, function = name.split(".")
        owner = (
            real(owner) if owner[0] == "#" else getattr(fonts, owner, None) or vars(pygame)[owner]
        )
        method = getattr(owner, function)  # Bound before the observer is switched.
        between(number, surfaces)
        with warnings.catch_warnings(action="ignore"):
            try:
                result = method(*map(real, args), **{k: real(v) for k, v in options.items()})
            except Exception as error:
                # Python itself names the class or not, by whether the method was bound first.
                result = type(error).__name__, re.sub(r"^\w+\.", "", str(error))
        story.append((name, told(result)))
        if type(result) is pygame.Surface and max(result.size) < 100:
            surfaces[1 + number % 2] = result
    return [*story, told(surfaces)]


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.font.init()
    pygame.freetype.init()
    pygame.display.set_mode((1, 1))
    while sys.stdin.buffer.peek(1):
        pickle.dump(run(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.flush()
