"""Arithmetic on points and rectangles, in whichever space they are given."""

import math
from collections.abc import Sequence

from harness.targets import Affine
from harness.viewport import Point, Rect

HALF = 0.500001
"""`floor(x + HALF)` rounds halves up, even those that a CPU's sine leaves a hair short."""


def similarity(
    to: Sequence[float], scale: float = 1, angle: float = 0, about: Point = (0, 0)
) -> Affine:
    """Scale and turn `angle` degrees clockwise about a point, and then move that point `to`."""
    if not scale > 0:
        raise ValueError(f"a scale or zoom must be above zero, not {scale!r}")
    cos, sin, (x, y) = scale, 0.0, about
    if angle:
        turn = math.radians(angle % 360)
        cos, sin = math.cos(turn) * scale, math.sin(turn) * scale
    return Affine(cos, -sin, sin, cos, to[0] - cos * x + sin * y, to[1] - sin * x - cos * y)


def corners(rect: Sequence[float]) -> list[Point]:
    """The four corners of `rect`, clockwise from the top left."""
    x, y, width, height = rect
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def bounds(rect: Sequence[float], transform: Affine) -> Rect:
    """The upright rectangle that holds `rect` after `transform`."""
    xs, ys = zip(*map(transform.apply, corners(rect)), strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def outline(rect: Sequence[float], radius: float) -> list[Point]:
    """A rounded rectangle as a polygon, for transforms that pygame's own shapes cannot follow."""
    if radius <= 0:
        return corners(rect)
    x, y, width, height = rect
    radius = min(radius, width / 2, height / 2)
    centres = corners((x + radius, y + radius, width - 2 * radius, height - 2 * radius))
    return [
        (cx - radius * math.cos(turn), cy - radius * math.sin(turn))
        for quarter, (cx, cy) in enumerate(centres)
        for turn in ((quarter + step / 12) * math.pi / 2 for step in range(13))
    ]
