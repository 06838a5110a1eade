"""Which picture pixel each device pixel belongs to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

from harness.viewport import Box, Rect, Size, Viewport

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Pixels: TypeAlias = "NDArray[np.uint32]"
"""Rows of 0x00RRGGBB. One number a pixel makes whole pictures quick to compare and copy."""
Mask: TypeAlias = "NDArray[np.bool_]"
N = TypeVar("N", int, "NDArray[np.int64]")


class Axis(NamedTuple):
    """One direction of a grid: the design's length, the screen's, and where the stage lies."""

    design: int
    screen: int
    start: int
    length: int
    """`start` and `length` are the stage's, in device pixels."""

    @property
    def cells(self) -> int:
        """Picture pixels across the stage. Below scale 1, the device's own pixels are kept."""
        return min(self.design, self.length)

    def cell(self, pixel: N) -> N:
        """The picture pixel, counted from the stage's corner, that holds a device pixel."""
        offset = pixel - self.start
        # Inside the stage, this is the source that pygame.transform.scale reads.
        step = (self.cells << 16) // self.length
        inside = (step // 2 + offset * step) >> 16
        outside = (2 * offset + 1) * self.cells // (2 * self.length)
        cell: N = outside + (inside - outside) * ((offset >= 0) & (offset < self.length))
        return cell

    @property
    def origin(self) -> int:
        """The picture pixel at which the stage starts."""
        return -self.cell(0)

    @property
    def size(self) -> int:
        """Picture pixels across the whole screen."""
        return self.cell(self.screen - 1) + 1 + self.origin


class Grid(NamedTuple):
    """A whole screen, bars and margins included, as a picture in design space."""

    design: Size
    screen: Size
    stage: Box

    @staticmethod
    def of(viewport: Viewport) -> Grid:
        """The grid of a viewport's design, screen and stage."""
        return Grid(viewport.design, viewport.screen, viewport.stage)

    @property
    def viewport(self) -> Viewport:
        """Maps design units to device pixels."""
        return Viewport.onto(*self)

    @property
    def x(self) -> Axis:
        return Axis(self.design[0], self.screen[0], self.stage[0], self.stage[2])

    @property
    def y(self) -> Axis:
        return Axis(self.design[1], self.screen[1], self.stage[1], self.stage[3])

    @property
    def size(self) -> Size:
        """The picture's size."""
        return self.x.size, self.y.size

    @property
    def picture(self) -> Viewport:
        """Maps design units to picture pixels: `to_device` here means "to the picture"."""
        stage = self.x.origin, self.y.origin, self.x.cells, self.y.cells
        return Viewport.onto(self.design, self.size, stage)

    @property
    def shown(self) -> Box:
        """The part of the picture that the stage covers."""
        (x, y, width, height), size = self.picture.stage, self.size
        left, top = max(x, 0), max(y, 0)
        return left, top, min(x + width, size[0]) - left, min(y + height, size[1]) - top

    def on_device(self, box: Sequence[float]) -> Rect:
        """Where a part of the picture lies, in device pixels."""
        return self.viewport.rect_to_device(self.picture.rect_to_design(box))


class Picture(NamedTuple):
    """A device frame, mapped back to design space."""

    pixels: Pixels
    grid: Grid
    exact: bool
    """Whether scaling `pixels` forward gives the very frame again."""


def area(box: Box) -> tuple[slice, slice]:
    """`box` as an index into rows of pixels."""
    x, y, width, height = box
    return slice(y, y + height), slice(x, x + width)
