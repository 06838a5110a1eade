"""Where a device pixel is for the game: through the window's placing, and then SDL's scaling."""

import math
from typing import NamedTuple

from harness.in_game.fake_pygame.display.window_manager import WindowManager
from harness.protocol.inputs import Pixel
from harness.viewport import Point


class PointerPlace(NamedTuple):
    """One place on the screen, as each part of pygame reports it."""

    event: Pixel = (0, 0)
    polled: Pixel = (0, 0)
    window: Pixel = (0, 0)
    finger: Point = (0.0, 0.0)
    inside: bool = True


def place_on_screen(manager: WindowManager, at: Pixel) -> PointerPlace:
    """The place under a device pixel. One outside the window is moved to its edge."""
    window = manager.front
    x, y = at[0] + 0.5, at[1] + 0.5
    size = manager.screen.size
    if window:
        (x, y), size = manager.window_place(window).to_design((x, y)), window.size
    inside = 0 <= x < size[0] and 0 <= y < size[1]
    x, y = min(max(x, 0), size[0] - 0.01), min(max(y, 0), size[1] - 0.01)
    return place_in_window(manager, (x, y), size)._replace(inside=inside)


def place_in_window(manager: WindowManager, point: Point, size: Pixel) -> PointerPlace:
    """The place at a `point` of the front window, which has `size`."""
    window = manager.front
    logical = manager.logical(window) if window else None
    pixel = math.floor(point[0]), math.floor(point[1])
    if window is None or logical is None:
        return PointerPlace(pixel, pixel, pixel, (point[0] / size[0], point[1] / size[1]))
    manager.felt_device = True  # Movement is told in the pixels of the scaled window.
    polled = logical.polled_position(pixel) if window.scaled else pixel
    return PointerPlace(
        logical.event_position(pixel), polled, pixel, logical.finger_position(point)
    )
