"""How SDL translates the pointer for a logical size, in its own single-precision arithmetic."""

import math
import struct
from dataclasses import dataclass

from harness.viewport import Box, Point, Size

Pixel = tuple[int, int]


def _single(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


@dataclass(frozen=True)
class Logical:
    window: Size
    stage: Box
    scale: float

    @staticmethod
    def of(size: Size, window: Size, whole: bool = False) -> "Logical":
        """`whole` allows only whole-number scales."""
        wanted, real = _single(size[0] / size[1]), _single(window[0] / window[1])
        same_shape = abs(wanted - real) < 0.0001
        axis = 0 if wanted > real or (same_shape and not whole) else 1
        scale = max(window[axis] // size[axis], 1) if whole else _single(window[axis] / size[axis])
        area = [max(math.floor(_single(side * scale)), 1) for side in size]
        if not whole and not same_shape:
            area[axis] = window[axis]
        x, y = (int((outer - inner) / 2) for outer, inner in zip(window, area, strict=True))
        return Logical(window, (x, y, area[0], area[1]), scale)

    def event_position(self, at: Pixel) -> Pixel:
        """Outside the game when the pointer is in a bar."""
        x, y = (int(self._shrunk(at[axis] - self.stage[axis])) for axis in (0, 1))
        return x, y

    def polled_position(self, at: Pixel) -> Pixel:
        """pygame's own sum for `SCALED`: it rounds twice, and stops at the game's edge."""
        left, top, width, height = (math.floor(side / self.scale) for side in self.stage)
        x, y = int(self._shrunk(at[0])) - left, int(self._shrunk(at[1])) - top
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)

    def finger_position(self, at: Point) -> Point:
        x, y = ((at[axis] - self.stage[axis]) / self.stage[axis + 2] for axis in (0, 1))
        return min(max(x, 0.0), 1.0), min(max(y, 0.0), 1.0)

    def to_window(self, at: Point) -> Pixel:
        x, y = (math.ceil(self.stage[axis] + at[axis] * self.scale) for axis in (0, 1))
        return x, y

    def _shrunk(self, length: float) -> float:
        return _single(length / self.scale)
