"""The list of what is drawn: each text, image and shape on the screen. Standard library only."""

import pickle
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from harness.protocol.trails import Trail
from harness.targets import PlacedTarget
from harness.viewport import Rect

Kind: TypeAlias = Literal["text", "image", "shape"]
Form: TypeAlias = Literal["rect", "rounded", "round", "polygon", "line"]
Colour: TypeAlias = tuple[int, int, int]

Cut: TypeAlias = Literal["screen", "stage", "panel", "clip"]
"""What took ink off a text: the edge of the screen, of the stage or of a smaller surface, or else
a crop that the game asked for, by `set_clip`, a blit's `area` or drawing from a subsurface."""

Unseen: TypeAlias = Literal["glyph-images", "raw-pixels", "opengl", "unwatched", "too-many"]
WHY_UNSEEN: dict[Unseen, str] = {
    "glyph-images": "some text seems to be made of one image for each letter",
    "raw-pixels": "part of the picture was written pixel by pixel",
    "opengl": "the game draws with OpenGL",
    "unwatched": "part of the picture was drawn in a way that was not watched",
    "too-many": "too many things are drawn to list them all",
}


class Item(NamedTuple):
    """One thing that can be seen. All lengths are in device pixels."""

    kind: Kind
    name: str
    """The text as it was rendered, or an image's file name without its folder. Else empty."""
    bounds: Rect
    """Around what is neither clipped nor covered. For text and images, that is the ink."""
    colour: Colour | None = None
    """Of a text or a shape, before any dimming. None where it is not known."""
    opacity: float = 1
    """Its own alpha, with that of the surfaces that carried it, from 0 to 1."""
    veiled: float = 0
    """How much of it is lost under see-through things that were drawn later, from 0 to 1."""
    slant: float = 0
    """In degrees clockwise, from -90 to 90. It is 0 for what is level, or runs straight down."""

    # Shapes only.
    form: Form = "rect"
    filled: bool = True

    # Text only, but for `whole`.
    size: float = 0
    """The height of the font's em."""
    whole: Rect | None = None
    """Around a text's ink, had nothing clipped or covered it.

    Of a shape or an image: all of it, covered or not, with any clear margins.
    """
    clipped: Rect | None = None
    """Around the ink that clipping left, covered or not."""
    line_box: Rect | None = None
    """The rectangle that the font rendered, with the room around the ink."""
    parts: tuple[Rect, ...] = ()
    """The ink that shows: a rectangle for each line, or several where a line is partly covered."""
    cuts: frozenset[Cut] = frozenset()
    missing: str = ""
    """The characters that its font lacks, once each."""
    stand_in: bool = False
    """Whether its font is the harness's substitute for a system font, which a player would have."""
    by_canvas: bool = False
    """Whether a canvas's `pen.text` wrote it."""
    in_world: bool = False
    """Whether it did so through a camera, in a world that goes on past the screen."""
    stretch: float = 1
    """How much it has been scaled across, over how much it has been scaled down."""

    aspect: float = 1
    """Of any item that has a slant: its own length over its own height."""
    trail: Trail = ()
    """The game's calls that drew it, of any kind of item. Only a `traced` scene has these."""

    @property
    def turned(self) -> bool:
        """Whether it is at a slant, so that its bounds are larger than it is."""
        return bool(self.slant)

    @property
    def dimmed(self) -> float:
        """From 0 at full strength to 1 when gone, by its own alpha and by veils together."""
        return 1 - self.opacity * (1 - self.veiled)


class Drawn(NamedTuple):
    """What one frame shows."""

    screen: Rect
    stage: Rect
    items: tuple[Item, ...] = ()
    """In paint order: the last is on top."""
    unseen: frozenset[Unseen] = frozenset()
    """Why the list may lack something that is on the screen."""
    targets: tuple[PlacedTarget, ...] | None = None
    """What the game's canvases named with `pen.target`. None if no canvas's drawing shows."""
    lost: tuple[Item, ...] = ()
    """Texts that are drawn, but wholly covered or off the screen. An experiment lists none."""


class PackedDrawn:
    """Crosses between processes as its `Drawn`, which is then put together only once.

    Most samples of a screen's experiments have the same few lists.
    """

    def __init__(self, drawn: Drawn) -> None:
        self.drawn, self._packed = drawn, pickle.dumps(drawn)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpacked, (self._packed,)


@lru_cache(maxsize=64)
def _unpacked(packed: bytes) -> Drawn:
    drawn: Drawn = pickle.loads(packed)
    return drawn
