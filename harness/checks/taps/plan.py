"""Where to tap, starting from where each target is on the device's screen."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from harness.protocol.inputs import Pixel
from harness.targets import PlacedTarget
from harness.viewport import Point, Rect, Viewport

INSIDE = 2
"""Design units inside an edge: interface libraries leave out a shadow this wide."""
OUTSIDE = 1
"""Design units outside an edge: a game may count the far edge as inside."""
ROUNDING = 1.5
"""Device pixels: one by which the game may round its stage, and half of the tapped one."""
CORNER_RADIUS = 0.3
"""The share of its shorter side by which a hit area's corners may be rounded."""
EMPTY_PLACES = 6


class Probe(NamedTuple):
    at: Pixel
    target: PlacedTarget | None
    """The target that must answer, or None where none may."""
    where: str
    beside: tuple[Pixel, ...] = ()
    """For a corner, where its edges would begin if it were rounded."""


class Plan(NamedTuple):
    viewport: Viewport
    targets: Sequence[PlacedTarget]
    hits: list[Probe]
    """For each target in turn: the centre, then the corners."""
    misses: list[Probe]
    empty: list[Pixel]
    """Those of `misses` that are nowhere near a target, the furthest first."""

    @property
    def centres(self) -> list[Probe]:
        return [probe for probe in self.hits if probe.where == "centre"]


def plan_probes(targets: Sequence[PlacedTarget], viewport: Viewport, has_bars: bool) -> Plan:
    screen = Rect(0, 0, *viewport.screen)
    stage = Rect(*viewport.stage) if has_bars else screen
    zones = [_Zone(placed) for placed in targets]

    def clear(at: Pixel) -> bool:
        return screen.contains(at) and not any(zone.reaches(at) for zone in zones)

    def only_its_own(probe: Probe, name: str) -> bool:
        inside = screen.contains(probe.at) and stage.contains(probe.at)
        return inside and not any(z.holds(probe.at) for z in zones if z.name != name)

    hits = [probe for z in zones for probe in z.hits() if only_its_own(probe, z.name)]
    design = Rect(0, 0, *viewport.design)
    if any(_covers(viewport.rect_to_design(placed.bounds), design) for placed in targets):
        return Plan(viewport, targets, hits, [], [])  # "Tap anywhere" includes the bars.
    near = [probe for zone in zones for probe in (*zone.edges(), *zone.bars(viewport))]
    spots = [at for at in _spread(stage) if clear(at)]
    spots.sort(key=lambda at: -min((zone.distance(at) for zone in zones), default=0))
    empty = spots[:: max(1, len(spots) // EMPTY_PLACES)][:EMPTY_PLACES]
    misses = {probe.at: probe for probe in near if clear(probe.at)}
    misses |= {at: Probe(at, None, "in an empty place") for at in empty}
    return Plan(viewport, targets, hits, list(misses.values()), empty)


def pixel(point: Point) -> Pixel:
    return math.floor(point[0]), math.floor(point[1])


def _covers(box: Rect, area: Rect) -> bool:
    gaps = (
        box.left - area.left,
        box.top - area.top,
        area.right - box.right,
        area.bottom - box.bottom,
    )
    return max(gaps) < 0.5


def _spread(area: Rect) -> Iterator[Pixel]:
    for x, y in product((0.06, 0.35, 0.65, 0.94), (0.06, 0.28, 0.5, 0.72, 0.94)):
        yield pixel((area.x + x * area.width, area.y + y * area.height))


class _Zone:
    """A target and the doubtful band around its edge, in the target's own units."""

    def __init__(self, placed: PlacedTarget) -> None:
        self.placed, self.name, self._shape = placed, placed.name, placed.target
        self._from_device = placed.to_device.inverse()
        self._pixel = 1 / min(placed.to_device.scale)
        self._band = self._shape.slop + OUTSIDE + (ROUNDING - 0.5) * self._pixel
        self._centre = placed.center
        self._furthest = 2 + sum(self._shape.rect.size, 4 * self._band) * max(
            placed.to_device.scale
        )

    def distance(self, at: Pixel) -> float:
        return self._shape.distance(self._from_device.apply((at[0] + 0.5, at[1] + 0.5)))

    def holds(self, at: Pixel) -> bool:
        return self._nearby(at) and self.distance(at) < self._pixel / 2

    def reaches(self, at: Pixel) -> bool:
        return self._nearby(at) and self.distance(at) < self._band

    def _nearby(self, at: Pixel) -> bool:
        """A quick test, as every probe is held against every target."""
        return abs(at[0] - self._centre[0]) + abs(at[1] - self._centre[1]) < self._furthest

    def hits(self) -> Iterator[Probe]:
        rect = self._shape.rect
        yield Probe(self._at(0, 0), self.placed, "centre")
        inset = INSIDE + ROUNDING * self._pixel
        x, y = (max(side / 2 - inset, 0) for side in rect.size)
        radius = max(CORNER_RADIUS * min(rect.size) - inset, 0)
        if self._shape.circle:
            x = y = x * math.sqrt(0.5)
        for (down, row), (across, column) in product(_SIDES[2:], _SIDES[:2]):
            starts = (across * (x - radius), down * y), (across * x, down * (y - radius))
            beside = tuple(self._at(*start) for start in starts if not self._shape.circle)
            yield Probe(self._at(across * x, down * y), self.placed, f"{row} {column}", beside)

    def edges(self) -> Iterator[Probe]:
        x, y = (side / 2 + self._band + self._pixel for side in self._shape.rect.size)
        places = {"left of": (-x, 0), "right of": (x, 0), "above": (0, -y), "below": (0, y)}
        for side, offset in places.items():
            yield Probe(self._at(*offset), None, f'just {side} "{self.name}"')

    def bars(self, viewport: Viewport) -> Iterator[Probe]:
        x, y = self.placed.center
        for bar in viewport.bars:
            middle = Rect(*bar).center
            spans = bar[2] == viewport.screen[0]
            side = ("top", "bottom")[bar[1] > 0] if spans else ("left", "right")[bar[0] > 0]
            at = (x, middle[1]) if spans else (middle[0], y)
            yield Probe(pixel(at), None, f"in the {side} bar")

    def _at(self, across: float, down: float) -> Pixel:
        x, y = self._shape.rect.center
        return pixel(self.placed.to_device.apply((x + across, y + down)))


_SIDES = ((-1, "left"), (1, "right"), (-1, "top"), (1, "bottom"))
