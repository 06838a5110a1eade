"""A mark: one text, image or shape as it lies on one surface, in that surface's pixels."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from operator import methodcaller
from typing import Literal, NamedTuple, TypeAlias

from pygame import Rect

from harness.protocol.drawn import Colour, Form, Kind
from harness.protocol.trails import Trail
from harness.targets import Affine, PlacedTarget

Alpha: TypeAlias = Callable[[float, float], float]
"""How solid something is at a point, from 0 to 1."""
Edge: TypeAlias = Literal["panel", "clip"]

UNMOVED = Affine()


class MarkOrigin(NamedTuple):
    """What a mark is, wherever it goes. An "unseen" mark is named for why it cannot be read."""

    kind: Kind | Literal["unseen", "targets"]
    name: str
    size: tuple[int, int]
    """In the pixels in which it was made."""
    form: Form = "rect"
    filled: bool = True
    font_size: float = 0
    rotation: int = 0
    """In degrees anticlockwise, of a text that `pygame.freetype` has turned within its box."""
    missing: str = ""
    stand_in: bool = False
    by_canvas: bool = False
    in_world: bool = False
    targets: tuple[PlacedTarget, ...] = ()
    """What a canvas has named. Such a mark lies over all that the canvas drew."""


@dataclass(slots=True, eq=False)
class Mark:
    """Its rectangles and lists are shared with its copies: replace them, never change them."""

    origin: MarkOrigin
    box: Rect
    """Around what clipping has left."""
    pieces: list[Rect]
    """The parts of `box` that nothing covers."""
    colour: Colour | None = None
    opacity: float = 1
    clear: float = 1
    """The share of it that comes through the veils above it."""
    to_here: Affine = UNMOVED
    """From the pixels in which it was made to this surface's."""
    solid: Alpha | None = None
    """In the pixels in which it was made. None if it is solid all over."""
    ink: Rect | None = None
    """Of an image or a text, in the pixels in which it was made: all but its clear margins."""
    whole: Rect | None = None
    """Text only: around its ink before any clipping."""
    cuts: tuple[tuple[Edge, Rect], ...] = ()
    """Text only: the rectangles that took some of its ink."""
    trail: Trail = ()

    @staticmethod
    def of(origin: MarkOrigin, colour: Colour | None = None) -> Mark:
        """A mark where it was made, and all of it."""
        box = Rect((0, 0), origin.size)
        return Mark(origin, box, [box], colour)

    def moved(self, x: int, y: int) -> Mark:
        a, b, c, d, tx, ty = self.to_here
        return self._copy(methodcaller("move", x, y), Affine(a, b, c, d, tx + x, ty + y))

    def warped(self, warp: Affine) -> Mark:
        return self._copy(lambda rect: bounds(rect, warp), self.to_here.then(warp))

    def _copy(self, place: Callable[[Rect], Rect], to_here: Affine) -> Mark:
        box = place(self.box)
        pieces = [box] if self.pieces == [self.box] else [place(piece) for piece in self.pieces]
        mark = Mark(
            self.origin, box, pieces, self.colour, self.opacity, self.clear, to_here, self.solid
        )
        mark.ink, mark.trail = self.ink, self.trail
        if self.whole is not None:
            mark.whole = place(self.whole)
            mark.cuts = tuple((edge, place(rect)) for edge, rect in self.cuts)
        return mark

    def clip(self, limit: Rect, edge: Edge) -> None:
        """Keep only what is inside `limit`. That may leave no pieces."""
        if limit.contains(self.box):
            return
        self.box = self.box.clip(limit)
        self.pieces = [part for piece in self.pieces if (part := piece.clip(limit))]
        if self.whole is not None:
            self.cuts += ((edge, limit),)

    @property
    def seen(self) -> Rect:
        """Around the pieces, of which there must be one."""
        return self.pieces[0].unionall(self.pieces)


def edges(rect: Rect, warp: Affine) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of `rect` after `warp`."""
    a, b, c, d, tx, ty = warp
    across, down = rect.w / 2, rect.h / 2
    u, v = rect.x + across, rect.y + down
    x, y = a * u + b * v + tx, c * u + d * v + ty
    across, down = abs(a) * across + abs(b) * down, abs(c) * across + abs(d) * down
    return x - across, y - down, x + across, y + down


def bounds(rect: Rect, warp: Affine) -> Rect:
    """The upright rectangle around `rect` after `warp`, never less than a pixel each way."""
    left, top, right, bottom = map(round, edges(rect, warp))
    return Rect(left, top, right - left or 1, bottom - top or 1)
