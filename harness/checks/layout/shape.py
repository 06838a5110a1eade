"""A target's true shape in device pixels: a rectangle or a circle, however turned or stretched."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from harness.targets import PlacedTarget
from harness.viewport import Box, Point, Rect, Viewport

_EVERY_TWO_DEGREES = [
    (math.cos(step * math.pi / 90), math.sin(step * math.pi / 90)) for step in range(90)
]


class Shape(NamedTuple):
    """A target on the screen as a centre and two half-axes, in device pixels."""

    placed: PlacedTarget
    center: Point
    across: Point
    """From the centre to the middle of the target's own right edge."""
    down: Point
    bounds: Rect

    @staticmethod
    def of(placed: PlacedTarget) -> Shape:
        """The shape of a target where it has been placed."""
        (a, b, c, d, _, _), (_, _, width, height) = placed.to_device, placed.target.rect
        (x, y), across = placed.center, (a * width / 2, c * width / 2)
        down = b * height / 2, d * height / 2
        wide = _reach(placed, across[0], down[0])
        tall = _reach(placed, across[1], down[1])
        return Shape(placed, (x, y), across, down, Rect(x - wide, y - tall, 2 * wide, 2 * tall))

    @property
    def name(self) -> str:
        return self.placed.target.name

    def reach(self, x: float, y: float) -> float:
        """How far the shape extends from its centre, along the unit vector (x, y)."""
        (ax, ay), (dx, dy) = self.across, self.down
        return _reach(self.placed, ax * x + ay * y, dx * x + dy * y)


def _reach(placed: PlacedTarget, across: float, down: float) -> float:
    return math.hypot(across, down) if placed.target.circle else abs(across) + abs(down)


def overlap(one: Shape, other: Shape, allowed: float) -> float:
    """How far one shape must move to clear the other, or 0 if that is `allowed` or less.

    Two convex shapes are apart exactly when their shadows on some line are.
    """
    gap_x, gap_y = other.center[0] - one.center[0], other.center[1] - one.center[1]
    least = math.inf
    for x, y in _separating_axes(one, other):
        if length := math.hypot(x, y):
            x, y = x / length, y / length
            least = min(least, one.reach(x, y) + other.reach(x, y) - abs(gap_x * x + gap_y * y))
            if least <= allowed:
                return 0
    return least if least < math.inf else 0


def _separating_axes(one: Shape, other: Shape) -> Iterator[Point]:
    """The directions along which a gap between the two shapes could show."""
    for shape, facing in ((one, other), (other, one)):
        (ax, ay), (dx, dy) = shape.across, shape.down
        if not shape.placed.target.circle:
            yield from ((-ay, ax), (-dy, dx))
            continue
        for x, y in [facing.center] if facing.placed.target.circle else facing.placed.outline:
            # The normal of the circle, stretched or not, where it faces this point.
            x, y = x - shape.center[0], y - shape.center[1]
            along, below = dy * x - dx * y, ax * y - ay * x
            yield dy * along - ay * below, ax * below - dx * along
    if one.placed.target.circle and other.placed.target.circle:
        yield from _EVERY_TWO_DEGREES  # There is no formula for two different ellipses.


def region(bounds: Rect, viewport: Viewport) -> Box:
    """`bounds`, which is in device pixels, in whole design units for a finding's regions."""
    x, y, width, height = viewport.rect_to_design(bounds)
    return round(x), round(y), max(round(width), 1), max(round(height), 1)
