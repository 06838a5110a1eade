"""Where to tap, starting from where each target is on the screen."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from harness.engine.gestures import pixel
from harness.engine.screen import spread_over
from harness.protocol.inputs import Pixel
from harness.screen_items.rects import margins
from harness.targets import PlacedTarget
from harness.viewport import Rect, Viewport

INSIDE = 2
"""Design units inside an edge: interface libraries leave out a shadow this wide."""
OUTSIDE = 1
"""Design units outside an edge: a game may count the far edge as inside."""
ROUNDING = 1.5
"""Device pixels: one by which the game may round its stage, and half of the tapped one."""
CORNER_RADIUS = 0.3
"""The share of its shorter side by which a hit area's corners may be rounded."""
GENEROUS = 3
"""How many times its own height above or below bare text a tap may still be the text's."""
EMPTY_PLACES = 6
"""How many places that are near no target are tapped."""
_FLUSH = 0.5
"""Two edges that are less than half a pixel or unit apart are the same edge."""
_ACROSS = 0.25
"""The share of the stage between bare text and an edge that must not answer for it."""
_EXACT_PIXEL = 0.4
"""Design units to allow for rounding where a game does none: as on a phone, at 2.5 times."""
_SIDES = ((-1, "left"), (1, "right"), (-1, "top"), (1, "bottom"))


class Probe(NamedTuple):
    """One tap, and what must come of it."""

    at: Pixel
    target: PlacedTarget | None
    """The target that must answer, or None where none may."""
    where: str
    beside: tuple[Pixel, ...] = ()
    """For a corner, where its edges would begin if it were rounded."""
    opposite: Pixel | None = None
    """For a pixel at the screen's edge, the target's other edge. Both are dead under a shadow."""
    beside_target: str = ""
    """The target that it lies just outside."""


class Plan(NamedTuple):
    """All the probes of one screen."""

    viewport: Viewport
    targets: Sequence[PlacedTarget]
    hits: list[Probe]
    """For each target in turn: the centre, the corners, and any pixels at the screen's edge."""
    places: dict[str, list[Pixel]]
    """For each target that can be reached, its centre and two opposite corners, or what it has."""
    misses: list[Probe]
    empty: list[Pixel]
    """Those of `misses` that are nowhere near a target, the furthest first."""
    disabled: list[Probe]
    """On the targets that must do nothing."""


def plan_probes(
    targets: Sequence[PlacedTarget], viewport: Viewport, has_bars: bool, exact: bool = False
) -> Plan:
    """The probes for `targets`. `exact` says that a pixel is a unit, and the stage the window."""
    stage = Rect(*(viewport.stage if has_bars else viewport.area))
    screen = stage if exact else Rect(0, 0, *viewport.screen)
    every = [_Zone(placed, stage, exact) for placed in targets]
    zones = [zone for zone in every if zone.placed.enabled]

    def is_its_own(probe: Probe, zone: _Zone) -> bool:
        others = (other for other in zones if other.name != zone.name)
        taken = (z.holds if zone.placed.enabled else z.reaches for z in others)
        inside = screen.contains(probe.at) and (stage.contains(probe.at) or not has_bars)
        return inside and not any(takes(probe.at) for takes in taken)

    hits = [p for z in zones for p in (*z.hits(), *z.last_pixels(screen)) if is_its_own(p, z)]
    disabled = [p for z in every if z not in zones for p in z.hits() if is_its_own(p, z)]
    plan = Plan(viewport, targets, hits, _places(hits), [], [], disabled)
    if any(_fills_design(zone.placed, viewport) for zone in zones):
        return plan  # "Tap anywhere" includes the bars.
    misses, empty = _misses(every, viewport, stage)
    return plan._replace(misses=misses, empty=empty)


def _fills_design(placed: PlacedTarget, viewport: Viewport) -> bool:
    design = Rect(0, 0, *viewport.design)
    return max(margins(design, viewport.rect_to_design(placed.bounds))) < _FLUSH


def _misses(
    every: Sequence["_Zone"], viewport: Viewport, stage: Rect
) -> tuple[list[Probe], list[Pixel]]:
    """The probes that nothing may answer, and the places of those that are near no target."""
    area, zones = Rect(*viewport.area), [zone for zone in every if zone.placed.enabled]

    def is_clear(at: Pixel, but: _Zone | None = None) -> bool:
        return area.contains(at) and not any(z.reaches(at) for z in every if z is not but)

    near = [p for z in zones for p in z.outside(viewport) if is_clear(p.at, z if z.bare else None)]
    spots = [at for at in spread_over(stage) if is_clear(at)]
    spots.sort(key=lambda at: -min((zone.distance(at) for zone in zones), default=0))
    empty = spots[:: max(1, len(spots) // EMPTY_PLACES)][:EMPTY_PLACES]
    misses = {probe.at: probe for probe in near}
    misses |= {at: Probe(at, None, "in an empty place") for at in empty}
    return list(misses.values()), empty


def _places(hits: Sequence[Probe]) -> dict[str, list[Pixel]]:
    places: dict[str, dict[str, Pixel]] = {}
    for probe in hits:
        if probe.target and not probe.opposite:
            places.setdefault(probe.target.name, {}).setdefault(probe.where, probe.at)
    return {
        name: [at[where] for where in ("centre", "top left", "bottom right") if where in at]
        or list(at.values())
        for name, at in places.items()
    }


class _Zone:
    """A target and the doubtful band around its edge, in the target's own units."""

    def __init__(self, placed: PlacedTarget, stage: Rect, exact: bool) -> None:
        self.placed, self.name, self._shape = placed, placed.name, placed.target
        self.bare, self._stage, self._bounds = placed.origin == "bare", stage, placed.bounds
        self._from_device = placed.to_device.inverse()
        self._pixel = (_EXACT_PIXEL if exact else 1) / min(placed.to_device.scale)
        self._band = self._shape.slop + OUTSIDE + (ROUNDING - 0.5) * self._pixel
        self._centre = placed.center
        reach = sum(self._shape.rect.size, 4 * self._band)
        self._furthest = 2 + reach * max(placed.to_device.scale)

    def distance(self, at: Pixel) -> float:
        return self._shape.distance(self._from_device.apply((at[0] + 0.5, at[1] + 0.5)))

    def holds(self, at: Pixel) -> bool:
        return self._nearby(at) and self.distance(at) < self._pixel / 2

    def reaches(self, at: Pixel) -> bool:
        """Whether the target may answer there."""
        if self.bare and abs(at[1] - self._centre[1]) < (GENEROUS + 0.5) * self._bounds.height:
            return self._stage.contains(at)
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
        cut_x, cut_y = (radius, radius) if self.placed.has_corners else (x, y)
        if self._shape.circle:
            x = y = x * math.sqrt(0.5)
        for (down, row), (across, column) in product(_SIDES[2:], _SIDES[:2]):
            starts = (across * (x - cut_x), down * y), (across * x, down * (y - cut_y))
            beside = tuple(self._at(*start) for start in starts if not self._shape.circle)
            yield Probe(self._at(across * x, down * y), self.placed, f"{row} {column}", beside)

    def last_pixels(self, screen: Rect) -> Iterator[Probe]:
        """On each outermost row or column of the screen that the target is drawn on."""
        if self._shape.circle or self.bare or self.placed.to_device.b:
            return
        box, (x, y) = self._bounds, pixel(self._centre)
        across, down = self.placed.to_device.scale
        left, top = pixel((screen.left, screen.top))
        right, bottom = pixel((screen.right - 1, screen.bottom - 1))
        probes = (
            ((left, y), "first column", (box.right - across, y)),
            ((x, top), "first row", (x, box.bottom - down)),
            ((right, y), "last column", (box.left + across, y)),
            ((x, bottom), "last row", (x, box.top + down)),
        )
        for (at, where, opposite), room in zip(probes, margins(screen, box), strict=True):
            if room < _FLUSH:
                yield Probe(at, self.placed, where, opposite=pixel(opposite))

    def outside(self, viewport: Viewport) -> Iterator[Probe]:
        yield from self._far_edges() if self.bare else self._edges()
        x, y = self._centre
        for bar in viewport.bars:
            middle, spans = Rect(*bar).center, bar[2] == viewport.area[2]
            first = middle[spans] < self._stage.center[spans]
            side = (("right", "left"), ("bottom", "top"))[spans][first]
            at = (x, middle[1]) if spans else (middle[0], y)
            yield Probe(pixel(at), None, f"in the {side} bar")

    def _edges(self) -> Iterator[Probe]:
        x, y = (side / 2 + self._band + self._pixel for side in self._shape.rect.size)
        places = {"left of": (-x, 0), "right of": (x, 0), "above": (0, -y), "below": (0, y)}
        for side, offset in places.items():
            yield Probe(self._at(*offset), None, f'just {side} "{self.name}"', (), None, self.name)

    def _far_edges(self) -> Iterator[Probe]:
        """Level with bare text, at whichever edge of the stage is further from it."""
        stage, (x, y), inset = self._stage, self._centre, 1 + max(self.placed.to_device.scale)
        left, top, right, bottom = margins(stage, self._bounds)
        where = f'across the screen from "{self.name}"'
        if max(left, right) > _ACROSS * stage.width:
            yield Probe(
                pixel((stage.left + inset if left > right else stage.right - inset, y)), None, where
            )
        if max(top, bottom) > max(_ACROSS * stage.height, GENEROUS * self._bounds.height):
            yield Probe(
                pixel((x, stage.top + inset if top > bottom else stage.bottom - inset)), None, where
            )

    def _at(self, across: float, down: float) -> Pixel:
        x, y = self._shape.rect.center
        return pixel(self.placed.to_device.apply((x + across, y + down)))
