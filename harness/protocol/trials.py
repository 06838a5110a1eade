"""Taps to try on a running game, and what came of them. Scenes and Programs share both."""

from typing import Literal, NamedTuple, TypeAlias

from harness.protocol.drawn import Drawn
from harness.protocol.inputs import HELD_FRAMES, Parts, Pixel
from harness.viewport import Rect, Size

SETTLE_FRAMES = 3
"""How long a game is given to show the effect of an input."""
SOUND = "played a sound"
FILE = "wrote a file"
"""Two of a game's deeds. The others begin with "opened", "ran" or "tried to reach"."""
GLIMPSES = 3
"""Of one tap: the last frame held, the first after release, and the very last."""

HitTest: TypeAlias = tuple[int, ...]
"""One call by which a game tests a point against a rectangle: when in a tap, and from where."""


class Trial(NamedTuple):
    """Taps in turn, from the game's present state, which they leave as it was."""

    points: tuple[Pixel, ...]
    parts: Parts = "both"
    held: int = HELD_FRAMES
    """The frames for which each tap stays down. With 0, the whole tap takes one frame."""
    hovers_first: bool = False
    """Whether a finger too arrives a frame before it presses, as only a mouse can."""
    drag: Pixel | None = None
    """Where the pointer goes while it is down."""
    wheel: int = 0
    """Notches by which to turn the wheel at each point, instead of tapping."""
    settle: int = SETTLE_FRAMES
    """Frames to run after the last tap."""
    still: bool = False
    """Whether a Scene gets only the events, with no updates between them."""
    park: Pixel | None = None
    """Where the pointer goes at the end, so that the last frame does not depend on the tap's."""
    in_window: bool = False
    """Whether all lengths, here and in the result, are in the pixels of the game's own picture."""
    watch: Literal["digests", "glimpses", "words", "ending"] = "digests"
    """A digest of each frame; those and `GLIMPSES`; one of each frame's text; the last's text."""
    pixels: bool = True
    """If false, large drawing on the window is skipped, and digests are of the list instead."""
    masks: tuple[Rect, ...] = ()
    """Places to leave out of digests and glimpses."""
    mutes_under: Size | None = None
    """Hit tests on a rectangle that is narrower or lower than this all fail, and are noted."""


class Glimpse(NamedTuple):
    """One frame of a trial."""

    drawn: Drawn
    rgb: bytes = b""
    """The stage as a coarse grid of colours. Empty unless the trial has `pixels`."""


class TrialFrame(NamedTuple):
    """What is kept of one frame. A list of these is a note."""

    digest: int | None
    glimpse: Glimpse | None
    deeds: tuple[str, ...]
    """Since the last note."""
    muted: tuple[tuple[int, HitTest], ...]
    """Each hit test that would have passed, after the index of its tap."""
    revealed: bool
    """Whether the game has been told the screen's size."""


class TrialResult(NamedTuple):
    """What a game did during a `Trial`."""

    names: tuple[str, ...] = ()
    """What a Scene's handler returned. The rest is of a Program."""
    before: int | None = None
    """The digest of the frame that the trial began on."""
    digests: tuple[int, ...] = ()
    glimpses: tuple[Glimpse, ...] = ()
    """There are fewer if the game quit."""
    output: str = ""
    deeds: tuple[str, ...] = ()
    quit: bool = False
    muted: tuple[tuple[int, HitTest], ...] = ()
    revealed: bool = False

    @staticmethod
    def of(frames: list[TrialFrame], output: str, quit: bool) -> "TrialResult":
        """The result of a Program's trial. The first of `frames` is from before any input."""
        return TrialResult(
            before=frames[0].digest if frames else None,
            digests=tuple(frame.digest for frame in frames[1:] if frame.digest is not None),
            glimpses=tuple(frame.glimpse for frame in frames if frame.glimpse),
            output=output,
            deeds=tuple(deed for frame in frames for deed in frame.deeds),
            quit=quit,
            muted=tuple(test for frame in frames for test in frame.muted),
            revealed=any(frame.revealed for frame in frames),
        )
