"""A device's figures, and how they change when it is turned or shows a window."""

from __future__ import annotations

import math
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from harness.devices.screen import Screen
from harness.support import limits
from harness.viewport import Box, Design, Policy, Rect, Size, Viewport

Orientation: TypeAlias = Literal["portrait", "landscape"]
Pointer: TypeAlias = Literal["touch", "mouse", "none"]
_Pixels = Annotated[int, Meta(gt=0)]
_Length = Annotated[float, Meta(ge=0, le=limits.SCREEN_SIDE)]
Insets: TypeAlias = tuple[_Length, _Length, _Length, _Length]
"""Top, right, bottom and left, in pt or dp."""
USUAL_SCREENS: tuple[Size, Size] = (1280, 720), (1920, 1080)
"""The monitors that most games are written on. They stand in where there is no design size."""


def usual_screens(orientation: Orientation) -> list[Size]:
    """`USUAL_SCREENS`, the smaller first, turned to `orientation`."""
    return [(w, h) if orientation == "landscape" else (h, w) for w, h in USUAL_SCREENS]


def orientation_of(size: Size) -> Orientation:
    """Landscape if `size` is wider than it is tall, and otherwise portrait."""
    return "landscape" if size[0] > size[1] else "portrait"


class Device(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A phone, tablet or monitor in one orientation. A figure of None is unknown, not zero."""

    id: str = ""
    name: str = ""
    kind: str = "custom"
    platform: str = ""
    size: tuple[_Pixels, _Pixels]
    """Width and height in pixels."""
    scale: Annotated[float, Meta(ge=0.1, le=20)] | None = None
    """Pixels for each pt or dp."""
    ppi: Annotated[float, Meta(gt=0, le=10_000)] | None = None
    """Pixels for each inch."""
    insets: Insets | None = None
    """The space that the system keeps at the top, right, bottom and left, in pt or dp."""
    turned_insets: Insets | None = None
    """The insets in the other orientation."""
    cutout: Box | None = None
    """The notch or camera hole: x, y, width and height in pixels."""
    corner_radius: _Length | None = None
    """Of the screen's rounded corners, in pt or dp."""
    pointer: Pointer = "touch"
    rotates: bool = False
    source: str = ""
    """Where the figures come from."""
    density: Annotated[float, Meta(ge=1, le=20)] = 1
    """The panel's pixels for each of those in `size`. Only `in_points` makes it more than 1."""

    def __post_init__(self) -> None:
        limits.require_screen(self.size, "size")
        for name, size in (("insets", self.size), ("turned_insets", self.size[::-1])):
            if min(self._less_insets(size, getattr(self, name)).size) <= 0:
                raise ValueError(f"the {name} leave no safe area")
        if (cutout := self.cutout) and (
            min(cutout[2:]) <= 0 or not Rect(*cutout).overlaps(Rect(0, 0, *self.size))
        ):
            raise ValueError("cutout must be [x, y, width, height] in pixels, on the screen")

    @property
    def orientation(self) -> Orientation:
        return orientation_of(self.size)

    @property
    def is_desktop(self) -> bool:
        """Whether a game gets a window of its own size here, and a monitor with several modes."""
        if self.kind == "desktop" or self.platform.lower() in ("desktop", "macos", "windows"):
            return True
        return self.kind == "custom" and self.pointer == "mouse"

    @property
    def has_gamepad(self) -> bool:
        """Whether every game finds a gamepad here, as on a handheld."""
        return self.kind == "handheld"

    def is_but_for_pointer(self, other: Device) -> bool:
        """Whether the two are the same device, or would be if they had one kind of pointer."""
        return replace(self, pointer=other.pointer) == other and self.is_desktop == other.is_desktop

    def in_points(self) -> Device:
        """The device as SDL shows it to a game: a Mac in points, and any other as it is."""
        scale = self.scale or 1
        if self.platform.lower() != "macos" or scale <= 1:
            return self

        def points(pixels: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(math.ceil(side / scale) for side in pixels)

        return replace(
            self,
            size=points(self.size),
            scale=1,
            ppi=self.ppi and self.ppi / scale,
            cutout=self.cutout and points(self.cutout),
            density=scale,
        )

    @property
    def safe_area(self) -> Rect:
        """The screen less its insets, in whole pixels."""
        return self._less_insets(self.size, self.insets)

    def _less_insets(self, size: Size, insets: Insets | None) -> Rect:
        # Android's insets are whole pixels quoted in dp to two places: 50.29 dp is 132 px.
        top, right, bottom, left = (
            math.ceil(inset * (self.scale or 1) - 0.1) for inset in insets or (0, 0, 0, 0)
        )
        return Rect(left, top, size[0] - left - right, size[1] - top - bottom)

    def with_pixels_shrunk(self, times: float) -> Device:
        """This device as the size rules see it, if its picture is `times` larger than life."""
        if times == 1:
            return self
        scale, ppi = self.scale and self.scale * times, self.ppi and self.ppi * times
        return replace(self, scale=scale, ppi=ppi, insets=None, turned_insets=None)

    def turned(self) -> Device:
        """This device after a quarter turn. A cutout at the top in portrait goes to the left."""
        (width, height), cutout = self.size, None
        if self.cutout:
            x, y, w, h = self.cutout
            cutout = (y, width - x - w, h, w) if width <= height else (height - y - h, x, h, w)
        return replace(
            self,
            size=(height, width),
            insets=self.turned_insets,
            turned_insets=self.insets,
            cutout=cutout,
        )

    def held(self, orientation: Orientation) -> Device:
        """This device turned to `orientation`, or as it is if it does not rotate."""
        return self.turned() if self.rotates and self.orientation != orientation else self

    def window(self, size: Size) -> Device:
        """This device showing a window of `size`, whose insets and outline are unknown."""
        if size == self.size:
            return self
        if size == self.size[::-1]:
            return self.turned()
        unknown = dict.fromkeys(("insets", "turned_insets", "cutout", "corner_radius"))
        return replace(self, size=size, **unknown)

    def screen(self, design: Design | None, policy: Policy) -> Screen:
        """The Screen that a scene with this `design` and `policy` sees on this device."""
        scale = self.scale or 1
        return Screen(
            self.size, scale, self.safe_area, Viewport.of(design, self.size, policy, scale)
        )
