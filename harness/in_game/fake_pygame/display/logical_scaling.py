"""Converts pointer positions between a window and the smaller or larger picture scaled into it.

The arithmetic is SDL's, in single precision, so that the results round the same way.
"""

import math
from dataclasses import dataclass

from harness.in_game.fake_pygame.tracked_numbers import derived
from harness.protocol.conditions import single_precision
from harness.protocol.inputs import Pixel
from harness.viewport import Box, Point, Size


def _single(number: float) -> float:
    single: float = derived(single_precision, number)
    return single


@dataclass(frozen=True)
class LogicalScaling:
    """How SDL scales a logical size into a window: the area that it covers, and the factor."""

    window: Size
    stage: Box
    scale: float

    @staticmethod
    def of(size: Size, window: Size, whole: bool = False) -> "LogicalScaling":
        """Fit the logical `size` into `window`. `whole` allows only whole-number scales."""
        wanted, real = _single(size[0] / size[1]), _single(window[0] / window[1])
        same_shape = abs(wanted - real) < 0.0001
        axis = 0 if wanted > real or (same_shape and not whole) else 1
        scale = max(window[axis] // size[axis], 1) if whole else _single(window[axis] / size[axis])
        area = [max(math.floor(_single(side * scale)), 1) for side in size]
        if not whole and not same_shape:
            area[axis] = window[axis]
        x, y = (int((outer - inner) / 2) for outer, inner in zip(window, area, strict=True))
        return LogicalScaling(window, (x, y, area[0], area[1]), scale)

    def event_position(self, at: Pixel) -> Pixel:
        """A mouse event's `pos` for a window pixel. In a bar, it lies outside the picture."""
        x, y = (self._shrunk(at[axis] - self.stage[axis]) for axis in (0, 1))
        return x, y

    def polled_position(self, at: Pixel) -> Pixel:
        """What `mouse.get_pos` gives under `SCALED`: rounded twice, and kept in the picture."""
        left, top, width, height = (math.floor(side / self.scale) for side in self.stage)
        x, y = self._shrunk(at[0]) - left, self._shrunk(at[1]) - top
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)

    def finger_position(self, at: Point) -> Point:
        """A finger event's `x` and `y`, from 0 to 1, for a point in the window."""
        x, y = ((at[axis] - self.stage[axis]) / self.stage[axis + 2] for axis in (0, 1))
        return min(max(x, 0.0), 1.0), min(max(y, 0.0), 1.0)

    def to_window(self, at: Point) -> Pixel:
        """The window pixel for a logical position."""
        x, y = (math.ceil(self.stage[axis] + at[axis] * self.scale) for axis in (0, 1))
        return x, y

    def _shrunk(self, length: float) -> int:
        return math.trunc(_single(length / self.scale))
