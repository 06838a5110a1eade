"""Fit a game's design size to a screen, and convert points between the two.

A game is laid out in design units, and the screen is measured in device pixels. The stage is the
part of the screen that the design covers. A policy says how to fit one to the other:

- "fit": as large as fits, keeping its shape, with bars around it.
- "fill": covering the screen, keeping its shape, and cropped.
- "stretch": covering the screen, with each axis scaled by itself.
- "integer": the largest whole multiple that fits, and at least 1, with bars around it.
- "expand": as "fit", but the game draws in the margins instead of leaving bars.
- "expand-then-stretch" and `Bounded`: margins up to a limit.
- "screen": no design size; one unit is one pt or dp.

This module needs only the standard library, so a game can ship with it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

Size: TypeAlias = tuple[int, int]
Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[int, int, int, int]
"""x, y, width and height in whole pixels."""
Design: TypeAlias = Size | Sequence[Size]
"""One design size, or several to choose from by the screen's shape."""


class Rect(NamedTuple):
    """A rectangle that may have fractional sides. It unpacks as (x, y, width, height)."""

    x: float
    y: float
    width: float
    height: float

    @property
    def left(self) -> float:
        return self.x

    @property
    def top(self) -> float:
        return self.y

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def size(self) -> Point:
        return self.width, self.height

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, point: Point) -> bool:
        """Whether `point` is inside. The right and bottom edges are outside, as in pygame."""
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def overlaps(self, other: Rect) -> bool:
        """Whether the two share any area. Rectangles that only touch do not."""
        return (
            self.x < other.right
            and other.x < self.right
            and self.y < other.bottom
            and other.y < self.bottom
        )


class Edges(NamedTuple):
    """A distance for each of the four sides of a rectangle."""

    top: float
    right: float
    bottom: float
    left: float


@dataclass(frozen=True)
class Bounded:
    """A policy that shows at least `min` design units, and never stretches.

    `min` is the stage, and takes the place of a design size. The game draws margins around it, up
    to `max`. A screen whose shape needs more than `max` gets a viewport that is not `supported`.
    """

    min: Size
    max: Size

    def __post_init__(self) -> None:
        _require_within(whole_size(self.min, "min"), whole_size(self.max, "max"))


@dataclass(frozen=True)
class ExpandThenStretch:
    """A policy that adds margins to match the screen's shape, up to `max`, then stretches.

    `max` is in design units. By default it is about 11% more than the design's long side, and 20%
    more than its short side.
    """

    max: Size | None = None


Policy: TypeAlias = str | Bounded | ExpandThenStretch


@dataclass(frozen=True)
class Viewport:
    """Where a design lies on one screen, with conversions between design units and pixels.

    Make one with `Viewport.of`. Use the same one for drawing and for input, so that they agree.
    """

    design: Size
    """The size of the design in use, in design units."""
    screen: Size
    """The size of the screen, in device pixels."""
    origin: Point
    """Where design (0, 0) lies, in device pixels."""
    scale: Point
    """Device pixels for each design unit, across and down."""
    stage: Box
    """Where the design area lies, in whole device pixels."""
    supported: bool = True
    """False if the screen's shape is beyond what `Bounded` or `ExpandThenStretch` allows."""
    part: Box | None = None
    """The part of the screen that the policy applies in, if it was given one. Read `area`."""

    @staticmethod
    def of(
        design: Design | None,
        screen: Size,
        policy: Policy = "fit",
        scale: float = 1,
        within: Sequence[float] | None = None,
    ) -> Viewport:
        """The viewport that `policy` gives for `design` on a screen of `screen` pixels.

        Given several design sizes, it takes the one closest to the screen's shape. `design` may be
        None for `Bounded` and "screen". Only "screen" uses `scale`, the pixels for each pt or dp.
        The policy applies `within` (x, y, width, height) of the screen, or else in all of it.
        Raises ValueError for a bad size or rectangle, or an unknown policy.
        """
        screen = whole_size(screen, "screen")
        if within is not None:
            part = _part_of(screen, within)
            inner = Viewport.of(design, part[2:], policy, scale)
            return replace(inner.within(Viewport.onto(part[2:], screen, part)), part=part)
        if policy == "screen":
            points = max(1, round(screen[0] / scale)), max(1, round(screen[1] / scale))
            return Viewport(points, screen, (0, 0), (scale, scale), (0, 0, *screen))
        if isinstance(policy, Bounded):
            return _bounded(policy, screen)
        if design is None:
            raise ValueError(f"policy {policy!r} needs a design size, such as (480, 800)")
        chosen = min(design_sizes(design), key=lambda size: _shape_gap(size, screen))
        if isinstance(policy, ExpandThenStretch):
            return _expand_then_stretch(chosen, screen, policy.max)
        if policy not in _NAMED:
            raise ValueError(f"unknown policy {policy!r}; choose from {', '.join(POLICIES)}")
        return _NAMED[policy](chosen, screen)

    @staticmethod
    def onto(design: Size, screen: Size, stage: Box) -> Viewport:
        """The viewport that scales `design` to fill exactly `stage`, a box in device pixels."""
        x, y, width, height = stage
        return Viewport(design, screen, (x, y), (width / design[0], height / design[1]), stage)

    def within(self, outer: Viewport) -> Viewport:
        """This viewport, where its screen is a window that `outer` puts on a larger screen."""

        def placed(box: Box) -> Box:
            x, y, width, height = _whole_box(outer.rect_to_device(box))
            return x, y, max(width, 1), max(height, 1)

        stage, part = placed(self.stage), self.part and placed(self.part)
        scale = self.scale[0] * outer.scale[0], self.scale[1] * outer.scale[1]
        origin = outer.to_device(self.origin)
        return Viewport(self.design, outer.screen, origin, scale, stage, self.supported, part)

    def to_design(self, point: Sequence[float]) -> Point:
        """Convert a point from device pixels, such as a mouse position, to design units."""
        x, y = point
        return (x - self.origin[0]) / self.scale[0], (y - self.origin[1]) / self.scale[1]

    def to_device(self, point: Sequence[float]) -> Point:
        """Convert a point from design units to device pixels."""
        x, y = point
        return self.origin[0] + x * self.scale[0], self.origin[1] + y * self.scale[1]

    def rect_to_design(self, rect: Sequence[float]) -> Rect:
        """Convert (x, y, width, height) from device pixels to design units."""
        x, y, width, height = rect
        return Rect(*self.to_design((x, y)), width / self.scale[0], height / self.scale[1])

    def rect_to_device(self, rect: Sequence[float]) -> Rect:
        """Convert (x, y, width, height) from design units to device pixels."""
        x, y, width, height = rect
        return Rect(*self.to_device((x, y)), width * self.scale[0], height * self.scale[1])

    @property
    def area(self) -> Box:
        """Where the policy applies, in device pixels: the whole screen, unless `within` a part."""
        return self.part or (0, 0, *self.screen)

    @property
    def visible(self) -> Rect:
        """The `area` in design units. Left and top are negative beside a bar or margin."""
        return self.rect_to_design(self.area)

    @property
    def margins(self) -> Edges:
        """Design units between the stage and each edge of the `area`; negative where cropped."""
        seen, (width, height) = self.visible, self.design
        return Edges(-seen.top, seen.right - width, seen.bottom - height, -seen.left)

    @property
    def bars(self) -> list[Box]:
        """The parts of the `area` outside the stage, in device pixels."""
        return _around(self.stage, self.area)

    @property
    def outside(self) -> list[Box]:
        """The parts of the screen outside the `area`, such as a status bar, in device pixels."""
        return _around(self.area, (0, 0, *self.screen))


def rect_within(within: str | Callable[[Any], Sequence[float]], screen: Any) -> Box:
    """The pixels that a `within` names: the `safe_area` of `screen`, or what a function gives.

    Raises ValueError unless that is a rectangle.
    """
    if callable(within):
        return _whole_box(within(screen))
    if within != "safe":
        raise ValueError(
            'within must be "safe", or a function from the screen to (x, y, width, height) in '
            f"pixels, not {within!r}"
        )
    return _whole_box(screen.safe_area)


def _whole_box(rect: Any) -> Box:
    """`rect` with each edge on a whole pixel."""
    try:
        x, y, width, height = rect
        return round(x), round(y), round(x + width) - round(x), round(y + height) - round(y)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"within must give (x, y, width, height), not {rect!r}") from None


def _part_of(screen: Size, rect: Sequence[float]) -> Box:
    x, y, width, height = part = _whole_box(rect)
    if not (0 <= x < x + width <= screen[0] and 0 <= y < y + height <= screen[1]):
        raise ValueError(
            f"within gives {part}, which is not a part of a {screen[0]}x{screen[1]} screen: it "
            "must be (x, y, width, height) in pixels"
        )
    return part


def _around(inner: Box, outer: Box) -> list[Box]:
    """The strips of `outer` that `inner` leaves: above, below, left and right."""
    (x, y, w, h), (left, above, width, height) = inner, outer
    top, bottom = max(y, above), min(y + h, above + height)
    sides = [
        (left, above, width, top - above),
        (left, bottom, width, above + height - bottom),
        (left, top, x - left, bottom - top),
        (x + w, top, left + width - x - w, bottom - top),
    ]
    return [side for side in sides if side[2] > 0 and side[3] > 0]


def whole_size(value: object, name: str) -> Size:
    """`value` as two positive whole numbers, or a ValueError that names it."""
    try:
        width, height = value  # type: ignore[misc]
        size = int(width), int(height)  # type: ignore[has-type]
        if size == (width, height) and min(size) > 0:  # type: ignore[has-type]
            return size
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{name} must be two positive whole numbers, not {value!r}")


def design_sizes(design: Design) -> list[Size]:
    """`design` as a list of sizes, whether it is one or several. A bad one is a ValueError."""
    several = isinstance(design, list | tuple) and design and isinstance(design[0], list | tuple)
    return [whole_size(size, "design") for size in (design if several else [design])]


def _shape_gap(design: Size, screen: Size) -> float:
    """How unlike the two shapes are: 1 for the same aspect ratio, and more otherwise."""
    ratio = (design[0] * screen[1]) / (design[1] * screen[0])
    return max(ratio, 1 / ratio)


def _require_within(least: Size, most: Size) -> None:
    if most[0] < least[0] or most[1] < least[1]:
        raise ValueError(f"the maximum area {most} is smaller than the stage {least}")


def _centred(design: Size, screen: Size, width: int, height: int) -> Viewport:
    width, height = max(width, 1), max(height, 1)
    stage = (screen[0] - width) // 2, (screen[1] - height) // 2, width, height
    return Viewport.onto(design, screen, stage)


def _is_wider(screen: Size, design: Size) -> bool:
    return screen[0] * design[1] > screen[1] * design[0]


def _match_width(design: Size, screen: Size) -> Viewport:
    # Integer arithmetic: int(800 * (1179 / 480)) is 1964, where SDL has 1965.
    return _centred(design, screen, screen[0], design[1] * screen[0] // design[0])


def _match_height(design: Size, screen: Size) -> Viewport:
    return _centred(design, screen, design[0] * screen[1] // design[1], screen[1])


def _fit(design: Size, screen: Size) -> Viewport:
    return (_match_height if _is_wider(screen, design) else _match_width)(design, screen)


def _fill(design: Size, screen: Size) -> Viewport:
    return (_match_width if _is_wider(screen, design) else _match_height)(design, screen)


def _stretch(design: Size, screen: Size) -> Viewport:
    return _centred(design, screen, *screen)


def _integer(design: Size, screen: Size) -> Viewport:
    times = max(1, min(screen[0] // design[0], screen[1] // design[1]))
    return _centred(design, screen, design[0] * times, design[1] * times)


def _showing(design: Size, screen: Size, area: Point, supported: bool) -> Viewport:
    """Spread `area` design units over the screen, with the stage in the middle."""
    scale = screen[0] / area[0], screen[1] / area[1]
    x, y = (area[0] - design[0]) / 2 * scale[0], (area[1] - design[1]) / 2 * scale[1]
    left, top = round(x), round(y)
    width, height = round(screen[0] - x) - left, round(screen[1] - y) - top
    stage = left, top, max(width, 1), max(height, 1)
    return Viewport(design, screen, (x, y), scale, stage, supported)


def _bounded(bounds: Bounded, screen: Size) -> Viewport:
    least, most = whole_size(bounds.min, "min"), bounds.max
    width, height = screen
    for across in (width, most[0], least[0]):
        down = across * height / width
        if least[0] <= across <= most[0] and least[1] <= down <= most[1]:
            return _showing(least, screen, (across, down), supported=True)
    scale = min(width / least[0], height / least[1])
    return _showing(least, screen, (width / scale, height / scale), supported=False)


def _expand_then_stretch(design: Size, screen: Size, most: Size | None = None) -> Viewport:
    if most is None:
        long, short = round(max(design) * 1420 / 1280), round(min(design) * 960 / 800)
        most = (long, short) if design[0] >= design[1] else (short, long)
    _require_within(design, whole_size(most, "max"))
    grown, kept = (0, 1) if _is_wider(screen, design) else (1, 0)
    wanted = screen[grown] * design[kept] // screen[kept]
    area = list(design)
    area[grown] = min(wanted + wanted % 2, most[grown])
    return _showing(design, screen, (area[0], area[1]), supported=wanted <= most[grown])


_NAMED: dict[str, Callable[[Size, Size], Viewport]] = {
    "fit": _fit,
    "fill": _fill,
    "stretch": _stretch,
    "integer": _integer,
    "expand": _fit,  # The same geometry; the game draws in the margins.
    "expand-then-stretch": _expand_then_stretch,
}
POLICIES = (*_NAMED, "screen")
"""The policies that have a name. `Bounded` has parameters, so it is always an object."""


def has_bars(policy: Policy) -> bool:
    """Whether the space around the stage is bars, rather than margins that the game draws in."""
    return policy in ("fit", "integer")
