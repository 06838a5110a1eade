"""One layer of a game: a design space, a policy, and the targets drawn on it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeAlias, get_args

import pygame

from harness.canvas import pointer, watching
from harness.canvas.camera import Camera
from harness.canvas.layout import Layout, Placement
from harness.canvas.pen import Pen, Sheet
from harness.canvas.sampling import Buffer
from harness.canvas.surface_cache import SurfaceCache
from harness.targets import Affine, PlacedTarget, Target
from harness.viewport import (
    Design,
    Edges,
    Point,
    Policy,
    Rect,
    Size,
    Viewport,
    has_bars,
    rect_within,
)

if TYPE_CHECKING:
    from pygame.typing import ColorLike  # Upstream pygame lacks it.

Sampling: TypeAlias = Literal["point", "linear", "crisp"]


class ScreenInfo(Protocol):
    """A screen's scale and safe area, which a surface cannot tell. A Scene's `screen` is one."""

    @property
    def scale(self) -> float:
        """Pixels for each pt or dp."""

    @property
    def safe_area(self) -> Sequence[float]:
        """x, y, width and height in device pixels."""


class _Surroundings(NamedTuple):
    """The screen, as a `within` function is given it."""

    size: Size
    scale: float
    safe_area: Rect


class Canvas:
    """Draws a game in design units on a screen of any size, and says which target a tap hits.

        canvas = Canvas((480, 800), "fit")
        with canvas.frame(window) as pen:
            pen.rect("gold", (90, 300, 300, 62))
            pen.target("play", (90, 300, 300, 62))
        pressed = canvas.hit(event)

    Args:
        design: The size that the game is designed at, or several to choose from by shape.
        policy: How to fit the design to the screen: see `harness.viewport`.
        within: Where the policy applies, if not on the whole screen: "safe", or a function from
            the screen (`size`, `scale`, `safe_area`) to (x, y, width, height) in pixels.
        sampling: "point" and "linear" draw at design size and then scale, with hard or smooth
            pixels. "crisp" draws at the screen's own size.
        background: The colour that each frame starts with. With None, the canvas is a clear layer
            over what is on the screen already, and paints no bars.
        bars: The colour of the bars around the stage, and of all that `within` leaves out.
    """

    def __init__(
        self,
        design: Design | None = None,
        policy: Policy = "fit",
        *,
        within: str | Callable[[Any], Sequence[float]] | None = None,
        sampling: Sampling = "point",
        background: ColorLike | None = "black",
        bars: ColorLike = "black",
    ) -> None:
        if sampling not in get_args(Sampling):
            raise ValueError(f"unknown sampling {sampling!r}; choose from point, linear, crisp")
        self.background, self.bars = background, bars
        self._design, self._policy, self._sampling = design, policy, sampling
        self._within = within
        if not (within is None or callable(within)):
            rect_within(within, _Surroundings((1, 1), 1, Rect(0, 0, 1, 1)))  # Refuses a bad one.
        self._stock = SurfaceCache()
        self._targets: list[tuple[Target, Placement]] = []
        self._buffer: tuple[object, Buffer] | None = None
        self._scale: float = 1
        # A stand-in until the first frame, which also refuses a bad design or policy right away.
        self.layout = Layout(Viewport.of(design, (1, 1), policy), has_bars(policy))

    @contextmanager
    def frame(self, surface: pygame.Surface, screen: ScreenInfo | None = None) -> Iterator[Pen]:
        """Give a Pen for one frame, which is on `surface` once the `with` block ends.

        The canvas follows the surface's size. `screen` gives the safe area, and the scale that the
        "screen" policy needs.
        """
        if screen is not None or surface.get_size() != self.layout.viewport.screen:
            self.resize(surface.get_size(), screen)
        if self.background is not None:
            for bar in self.layout.bars:
                surface.fill(self.bars, bar)
        buffer = None if self._sampling == "crisp" else self._buffer_for(surface)
        paper, from_design = (
            (buffer.surface, buffer.from_design) if buffer else self._without_bars(surface)
        )
        if self.background is not None:
            paper.fill(self.background)
        elif buffer:
            paper.fill((0, 0, 0, 0))
        watching.in_use = True
        sheet = Sheet(paper, self.layout, from_design, self._stock, watching.observer)
        yield Pen(sheet)
        self._targets = sheet.targets
        if buffer:
            buffer.show(surface)
        if watching.observer is not None:
            layout = sheet.layout
            placed = [
                PlacedTarget(target, placement(layout).then(layout.to_device), "canvas")
                for target, placement in sheet.targets
            ]
            area = layout.viewport.stage if layout.has_bars else layout.viewport.area
            watching.observer.declare(surface, self, area, placed)

    def hit(self, event: pygame.event.Event) -> str | None:
        """The name of the target that `event` presses, by click or finger, or None.

        The targets are those of the last frame; where they overlap, the last drawn wins. Pass every
        event, so that the canvas also learns of resizes.
        """
        point = self.point(event)
        if point is None or not pointer.is_press(event):
            return None
        near = []
        for target, placement in reversed(self._targets):
            distance = target.distance(placement(self.layout).inverse().apply(point))
            if distance < 0:
                return target.name
            if distance <= target.slop:
                near.append((distance, target.name))
        return min(near)[1] if near else None

    def point(self, event: pygame.event.Event, camera: Camera | None = None) -> Point | None:
        """Where a mouse or finger event is, in design units or in `camera`'s world.

        None in a bar, for other events, and for the mouse event that SDL adds to each touch.
        """
        if size := pointer.new_size(event):
            self.resize(size)
        viewport = self.layout.viewport
        device = pointer.device_point(event, viewport.screen)
        if device is None:
            return None
        point = viewport.to_design(device)
        if viewport.part and not Rect(*viewport.part).contains(device):
            return None
        if self.layout.has_bars and not self.layout.stage.contains(point):
            return None
        return camera.shot()(self.layout).inverse().apply(point) if camera else point

    def resize(self, size: Size, screen: ScreenInfo | None = None) -> None:
        """Lay out for a screen of `size` pixels. `frame`, `hit` and `point` do this for you.

        Without `screen`, the insets and scale stay as they were.
        """
        before = self.layout
        scale = self._scale if screen is None else screen.scale
        insets = before.insets if screen is None else _insets(size, screen.safe_area)
        if (size, scale, insets) == (before.viewport.screen, self._scale, before.insets):
            return
        top, right, bottom, left = insets
        safe_area = Rect(left, top, size[0] - left - right, size[1] - top - bottom)
        surroundings = _Surroundings(size, scale, safe_area)
        part = None if self._within is None else rect_within(self._within, surroundings)
        viewport = Viewport.of(self._design, size, self._policy, scale, part)
        self.layout, self._scale = Layout(viewport, before.has_bars, insets), scale
        if viewport.design != before.viewport.design and self._policy != "screen":
            self._targets = []  # They belong to the other design space.

    def _buffer_for(self, surface: pygame.Surface) -> Buffer:
        """The buffer to draw on. It is made anew only when the screen or its format changes."""
        clear = self.background is None
        purpose = self.layout.viewport, surface.get_bitsize(), surface.get_masks(), clear
        if self._buffer is None or self._buffer[0] != purpose:
            self._buffer = purpose, Buffer(self.layout, surface, self._sampling == "linear", clear)
        return self._buffer[1]

    def _without_bars(self, surface: pygame.Surface) -> tuple[pygame.Surface, Affine]:
        """`surface` less its bars, and the map from design units to that."""
        part = surface.get_rect().clip(self.layout.viewport.area)
        if self.layout.has_bars:
            part = part.clip(self.layout.viewport.stage)
        return surface.subsurface(part), self.layout.to_device.then(Affine(tx=-part.x, ty=-part.y))


def _insets(size: Size, safe_area: Sequence[float]) -> Edges:
    x, y, width, height = safe_area
    return Edges(y, size[0] - x - width, size[1] - y - height, x)
