"""A view of a world that is larger than the stage."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.canvas.geometry import bounds, similarity
from harness.canvas.layout import Layout
from harness.targets import Affine
from harness.viewport import Point


class _Shake(NamedTuple):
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
        """Scroll and shake for `dt` seconds."""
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
        """Start shaking by up to `units` design units. An eased shake dies away."""
        self._shake = _Shake(units, seconds, eased)

    def transform(self, layout: Layout, speed: float = 1, scale: float = 1) -> Affine:
        """World units to design units, for a layer with a parallax `speed` or `scale`.

        Layers of every speed line up when the camera's position equals its pivot.
        """
        px, py = pivot = self.pivot or layout.stage.center
        x, y = self._clamped(layout, pivot)
        dx, dy = self._shake.offset
        centred = Affine(tx=-px - (x - px) * speed, ty=-py - (y - py) * speed)
        return centred.then(similarity((px + dx, py + dy), self.zoom * scale, self.angle))

    def _clamped(self, layout: Layout, pivot: Point) -> Point:
        if self.world is None:
            return self.position
        (x, y), (left, top, width, height) = self.position, self.world
        reach = bounds(layout.visible, similarity(pivot, self.zoom, self.angle).inverse())
        return (
            _clamp(x, left - reach.left, left + width - reach.right),
            _clamp(y, top - reach.top, top + height - reach.bottom),
        )


def _clamp(value: float, least: float, most: float) -> float:
    """Where the limits cross, as they do in a world smaller than the view, their middle."""
    return min(max(value, least), most) if least <= most else (least + most) / 2
