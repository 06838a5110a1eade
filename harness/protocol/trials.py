"""Taps to try on a running game, and what came of them. Scenes and Programs share both."""

import math
from typing import Literal, NamedTuple, TypeAlias

from harness.viewport import Box, Point, Size, Viewport

Pixel: TypeAlias = tuple[int, int]
Parts: TypeAlias = Literal["both", "finger", "mouse", "hover", "nothing"]
"""What to send of each tap: all of it, one half of a touch, the pointer's motion, or nothing."""

HELD_FRAMES = 3
"""Some games poll the buttons, and not on every frame."""
SETTLE_FRAMES = 3
PICTURES = 3
"""Of one tap: the last frame held, the first after release, and the very last."""


class Lens(NamedTuple):
    """Shrinks a screen to design space, so that its pictures line up with other screens'."""

    viewport: Viewport
    margins: bool

    @property
    def stage(self) -> Size:
        """The stage's size in the picture. Large designs are reduced."""
        width, height = self.viewport.design
        units = math.ceil(max(width, height) / 800)
        return max(width // units, 1), max(height // units, 1)

    @property
    def box(self) -> Box:
        """The picture, counted from the stage's corner."""
        if not self.margins:
            return 0, 0, *self.stage
        left, top = map(round, self.to_stage((0, 0)))
        right, bottom = map(round, self.to_stage(self.viewport.screen))
        return left, top, max(right - left, 1), max(bottom - top, 1)

    def to_stage(self, pixel: Point) -> Point:
        (x, y), (width, height) = self.viewport.to_design(pixel), self.viewport.design
        return x * self.stage[0] / width, y * self.stage[1] / height


class Trial(NamedTuple):
    """Taps in turn, from the game's present state, which they leave as it was."""

    points: tuple[Pixel, ...]
    parts: Parts = "both"
    settle: int = SETTLE_FRAMES
    """Frames to run after the last tap."""
    still: bool = False
    """Whether a Scene gets only the events, with no updates between them."""
    park: Pixel | None = None
    """Where the pointer goes at the end, so that the last frame does not depend on the tap's."""
    lens: Lens | None = None
    """Takes the pictures."""
    quick: bool = False
    """Whether each tap takes a single frame."""
    frames: int | None = None
    """Cuts the trial short. Only its last frame is then pictured."""


class TrialResult(NamedTuple):
    names: tuple[str, ...]
    """What a Scene's handler returned."""
    digests: tuple[int, ...]
    """Of each of a Program's frames."""
    pictures: tuple[bytes, ...]
    """XRGB, through the trial's lens. There are fewer if the game quit."""
    output: str
    quit: bool

    @property
    def trace(self) -> object:
        """Equal for two runs that nobody watching could tell apart."""
        return self.digests, self.output, self.quit
