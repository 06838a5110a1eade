"""What a window shows: the pixels that the game presented, whatever it has drawn since."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import pygame

from harness.in_game.fake_pygame.display import surfaces
from harness.in_game.observers import drawing


class PresentedPixels:
    """One window's pixels on the screen. They start black, as a new or resized window's do.

    Copying every frame would slow the many games that flip each one whole, so until it is asked
    to keep them this takes the game's own surface for the picture.
    """

    def __init__(self) -> None:
        self.copy: pygame.Surface | None = None
        self.items = drawing.ShownItems()
        """The texts, images and shapes that those pixels show."""
        self.known = True
        """False if the pixels of the last flip were not kept, and may have been drawn over."""

    def flip(self, drawn: pygame.Surface, keep: bool) -> None:
        """Show all of `drawn`. Its pixels are copied only if `keep` is true."""
        if not keep:
            self.flip_unkept()
            return
        self.known = True
        if self.copy is None or self.copy.size != drawn.size:
            self.copy = surfaces.blank(drawn.size)
        surfaces.copy_areas(drawn, self.copy, [drawn.get_rect()])

    def flip_unkept(self) -> None:
        """A whole frame is shown, and its pixels are not copied."""
        self.known, self.copy = False, None

    def update(self, drawn: pygame.Surface, areas: Iterable[pygame.Rect]) -> None:
        """Show only these `areas` of `drawn`."""
        if self.known:
            surfaces.copy_areas(drawn, self.picture(drawn), areas)

    def picture(self, drawn: pygame.Surface) -> pygame.Surface:
        """What the window shows; if that is not `known`, the surface `drawn` stands in."""
        if not self.known:
            return drawn
        if self.copy is None:
            self.copy = surfaces.blank(drawn.size)
            surfaces.paint_unpainted(self.copy)
        return self.copy


def updated_areas(arguments: Sequence[Any], window: pygame.Rect) -> list[pygame.Rect] | None:
    """The parts of `window` that `display.update(*arguments)` shows, or None for all of it."""
    if not arguments:
        return None
    rects = [] if arguments[0] is None else _rects(arguments)
    areas = [rect.clip(window) for rect in rects if min(rect.size) > 0]
    return None if window in areas else areas


def _rects(arguments: Sequence[Any]) -> list[pygame.Rect]:
    with suppress(TypeError):
        return [pygame.Rect(arguments)]
    try:
        (items,) = map(iter, arguments)
    except (TypeError, ValueError):
        raise ValueError("update requires a rectstyle or an iterable of rectstyles") from None
    given = [item for item in items if item is not None]
    try:
        return [pygame.Rect(item) for item in given]
    except TypeError:
        raise ValueError("update_rects requires a single list of rects") from None
