"""The areas of one screen in design units, and anchors on them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from harness.targets import Affine
from harness.viewport import Box, Edges, Point, Rect, Viewport

Area: TypeAlias = Literal["stage", "visible", "safe"]
Offset: TypeAlias = tuple[float | str, float | str]
"""Design units, or a share of the area such as "-10%"."""

Placement: TypeAlias = Callable[["Layout"], Affine]
"""A pen's units to design units. It is kept as a function so that targets can follow a resize."""

_NO_INSETS = Edges(0, 0, 0, 0)
_ANCHORS = {
    "topleft": (0, 0),
    "midtop": (0.5, 0),
    "topright": (1, 0),
    "midleft": (0, 0.5),
    "center": (0.5, 0.5),
    "midright": (1, 0.5),
    "bottomleft": (0, 1),
    "midbottom": (0.5, 1),
    "bottomright": (1, 1),
}


@dataclass(frozen=True)
class Layout:
    """One screen's `stage`, `visible` and `safe` areas in design units. Read `pen.layout`."""

    viewport: Viewport
    has_bars: bool = False
    insets: Edges = _NO_INSETS
    """The space that the system keeps at each edge, in device pixels."""

    @cached_property
    def to_device(self) -> Affine:
        """The map from design units to device pixels."""
        return Affine.of(self.viewport)

    @cached_property
    def bars(self) -> list[Box]:
        """The policy's bars, if it has any, and what `within` leaves out. In device pixels."""
        return (self.viewport.bars if self.has_bars else []) + self.viewport.outside

    @cached_property
    def stage(self) -> Rect:
        """The design area, with its top left corner at (0, 0)."""
        return Rect(0, 0, *self.viewport.design)

    @cached_property
    def visible(self) -> Rect:
        """What can be drawn on and seen: the whole screen, less any bars."""
        return self._without_bars(self.viewport.visible)

    @cached_property
    def safe(self) -> Rect:
        """The part of `visible` that is clear of the device's insets."""
        (width, height), (top, right, bottom, left) = self.viewport.screen, self.insets
        pixels = left, top, width - left - right, height - top - bottom
        safe = self.viewport.rect_to_design(pixels)
        return _clipped(safe, self.visible) if self.viewport.part else self._without_bars(safe)

    def anchor(self, name: str, offset: Offset = (0, 0), to: Area = "safe") -> Point:
        """The point `name` of the area `to`, moved by `offset`, in design units.

        `name` is one of a pygame.Rect's nine points, such as "topleft", "midtop" or "center". Each
        part of `offset` is in design units, or is a share of the area such as "-10%".
        """
        if to not in ("stage", "visible", "safe"):
            raise ValueError(f"unknown area {to!r}; choose from stage, visible, safe")
        x, y, width, height = getattr(self, to)
        across, down = anchor_fractions(name)
        return (
            x + across * width + _units(offset[0], width),
            y + down * height + _units(offset[1], height),
        )

    def _without_bars(self, rect: Rect) -> Rect:
        return _clipped(rect, self.stage) if self.has_bars else rect


def _clipped(rect: Rect, limit: Rect) -> Rect:
    left, top = max(rect.left, limit.left), max(rect.top, limit.top)
    right, bottom = min(rect.right, limit.right), min(rect.bottom, limit.bottom)
    return Rect(left, top, right - left, bottom - top)


def anchor_fractions(anchor: str) -> Point:
    """How far across and down a rectangle an anchor lies, from 0 to 1."""
    if anchor not in _ANCHORS:
        raise ValueError(f"unknown anchor {anchor!r}; choose from {', '.join(_ANCHORS)}")
    return _ANCHORS[anchor]


def _units(offset: float | str, whole: float) -> float:
    if not isinstance(offset, str):
        return offset
    if not offset.endswith("%"):
        raise ValueError(f'an offset is a number or a share such as "10%", not {offset!r}')
    return float(offset[:-1]) * whole / 100
