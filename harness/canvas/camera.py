"""A view of a world that is larger than the stage."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.canvas.geometry import bounds, similarity
from harness.canvas.layout import Layout, Placement
from harness.targets import Affine
from harness.viewport import Point


class _Shake(NamedTuple):
    """A shake's size and length, and how much of it has passed."""

    units: float = 0
    seconds: float = 0
    eased: bool = False
    elapsed: float = 0

    @property
    def offset(self) -> Point:
        if self.elapsed >= self.seconds:
            return 0, 0
        reach = self.units * ((1 - self.elapsed / self.seconds) ** 2 if self.eased else 1)
        # Two unrelated rates, so that the path does not read as a circle.
        return reach * math.sin(self.elapsed * 47), reach * math.cos(self.elapsed * 61)


@dataclass
class Camera:
    """A view that scrolls, zooms, turns and shakes over a world larger than the stage.

    Draw through it with `pen.through(camera)`, and call `update` once a frame.
    """

    position: Point = (0, 0)
    """The point of the world that appears at the pivot."""
    zoom: float = 1
    angle: float = 0
    """Degrees that the world is turned, clockwise."""
    velocity: Point = (0, 0)
    """World units that `update` scrolls in a second."""
    world: Sequence[float] | None = None
    """A rectangle that the view stays inside."""
    pivot: Point | None = None
    """What to zoom and spin about, in design units. By default, the middle of the stage."""
    _shake: _Shake = field(default=_Shake(), init=False, repr=False)

    def update(self, dt: float) -> None:
        """Advance by `dt` seconds: scroll at `velocity`, and carry on with any shake."""
        (x, y), (across, down) = self.position, self.velocity
        self.position = x + across * dt, y + down * dt
        self._shake = self._shake._replace(elapsed=self._shake.elapsed + dt)

    def follow(self, point: Sequence[float], slack: Point = (0, 0)) -> None:
        """Move just enough to bring `point` within `slack` of the camera's position."""
        (x, y), (px, py) = self.position, point
        self.position = (
            _clamp(x, px - slack[0], px + slack[0]),
            _clamp(y, py - slack[1], py + slack[1]),
        )

    def shake(self, units: float = 10, seconds: float = 3, eased: bool = True) -> None:
        """Shake by up to `units` design units for `seconds`. An `eased` shake dies away."""
        self._shake = _Shake(units, seconds, eased)

    def shot(self, speed: float = 1, scale: float = 1) -> Placement:
        """The camera as it is now: a function from a layout to the map from world to design units.

        `speed` multiplies the scrolling and `scale` the zoom, for parallax. Layers of every speed
        line up when the camera's position equals its pivot.
        """
        position, zoom, angle = (self.position[0], self.position[1]), self.zoom, self.angle
        world, fixed_pivot, (dx, dy) = self.world, self.pivot, self._shake.offset

        def placement(layout: Layout) -> Affine:
            (x, y), (px, py) = position, fixed_pivot or layout.stage.center
            if world is not None:
                left, top, width, height = world
                reach = bounds(layout.visible, similarity((px, py), zoom, angle).inverse())
                x = _clamp(x, left - reach.left, left + width - reach.right)
                y = _clamp(y, top - reach.top, top + height - reach.bottom)
            focus = px + (x - px) * speed, py + (y - py) * speed
            return similarity((px + dx, py + dy), zoom * scale, angle, focus)

        return placement


def _clamp(value: float, least: float, most: float) -> float:
    """`value` kept within the limits; their middle if they cross, as in a very small world."""
    return min(max(value, least), most) if least <= most else (least + most) / 2
