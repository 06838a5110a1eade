"""Taps to try on a running game, and what came of them. Scenes and Programs share both."""

import math
from typing import NamedTuple

from harness.protocol.inputs import Parts, Pixel
from harness.viewport import Box, Point, Size, Viewport

SETTLE_FRAMES = 3
"""How long a game is given to show the effect of an input."""
SOUND = "played a sound"
FILE = "wrote a file"
"""Two of a game's deeds. The others begin with "opened", "ran" or "tried to reach"."""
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
        """Where a device pixel lies in the picture, counted from the stage's corner."""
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
    """How to shrink the pictures. With none, no picture is taken."""
    quick: bool = False
    """Whether each tap takes a single frame."""
    frames: int | None = None
    """Cuts the trial short. Only its last frame is then pictured."""


class TrialResult(NamedTuple):
    """What a game did during a `Trial`."""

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
