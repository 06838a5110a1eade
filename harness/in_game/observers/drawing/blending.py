"""Drawing that changes the colours under it, and covers nothing: blend flags and raw writes."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from harness.in_game.observers.drawing.layers import LogLayer, Wrapper, texts_of
from harness.in_game.observers.drawing.marks import Mark

ORDINARY = (0, pygame.BLEND_PREMULTIPLIED, pygame.BLEND_ALPHA_SDL2)
"""The flags with which a blit lays one picture over another."""

_fill = pygame.Surface.fill
_LIGHTENS = (
    pygame.BLEND_RGB_ADD,
    pygame.BLEND_RGB_MAX,
    pygame.BLEND_RGBA_ADD,
    pygame.BLEND_RGBA_MAX,
)


class Blended(Wrapper):
    """A layer drawn with one of pygame's blend `flags`.

    On a surface that is `clear` this is how games tint and fade a sprite or a text. On any other
    it is how they darken or flash the scene, which is a veil.
    """

    covers = True

    def __init__(self, inner: LogLayer, flags: int, clear: bool) -> None:
        super().__init__(inner)
        self._flags, self._clear = flags, clear

    def marks(self, text_only: bool) -> Sequence[Mark]:
        """Text shows however it is blended, if in no known colour, and so does added light."""
        marks = self.inner.marks(text_only)
        adds = self._flags in _LIGHTENS and self._plain_colour() is None
        copies = [mark.moved(0, 0) for mark in (marks if adds else texts_of(marks))]
        for mark in copies:
            mark.colour = None
        return copies

    def affect(self, mark: Mark, within: Rect, x: int, y: int) -> None:
        colour = self._plain_colour()
        if colour is None or not within.contains(mark.seen):
            mark.colour = None
        elif self._clear:
            after = self._blend((*(mark.colour or (0, 0, 0)), round(mark.opacity * 255)), colour)
            mark.colour = mark.colour and (after.r, after.g, after.b)
            mark.opacity = after.a / 255
        else:
            dark, light = self._blend((0, 0, 0), colour), self._blend((255, 255, 255), colour)
            mark.clear *= max(light[channel] - dark[channel] for channel in range(3)) / 255

    def _plain_colour(self) -> tuple[int, ...] | None:
        """The layer's colour, if it is one all over."""
        marks = self.inner.marks(False)
        if len(marks) != 1 or marks[0].colour is None:
            return None
        kind, _, _, form, filled, *_ = marks[0].origin
        is_fill = (kind, form, filled) == ("shape", "rect", True)
        whole = is_fill and marks[0].pieces == [Rect((0, 0), self.size)]
        return (*marks[0].colour, round(marks[0].opacity * 255)) if whole else None

    def _blend(self, under: Sequence[int], over: Sequence[int]) -> pygame.Color:
        pixel = pygame.Surface((1, 1), pygame.SRCALPHA)
        _fill(pixel, under)
        _fill(pixel, over, None, self._flags)
        return pixel.get_at((0, 0))


class Recoloured(Wrapper):
    """A layer under which everything stays where it is, in colours that are no longer known."""

    covers = True

    def affect(self, mark: Mark, within: Rect, x: int, y: int) -> None:
        mark.colour = None
