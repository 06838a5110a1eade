"""An experiment, which is input to try on a running game, and the trace of what the game did."""

from typing import Literal, NamedTuple, TypeAlias

from harness.protocol.conditions import Conditions
from harness.protocol.deeds import Deed
from harness.protocol.drawn import Drawn
from harness.protocol.inputs import Pixel, TimedInput
from harness.viewport import Rect, Size

Gesture: TypeAlias = tuple[TimedInput, ...]
"""The inputs of one tap, drag or key press, frame by frame."""

SETTLE_FRAMES = 3
"""How many frames a game is given to show that it has read an input."""
COLOUR_GRID = 32
"""Cells along each side of a sample's grid of colours."""
PATIENCE_FRAMES = 120
"""How long a gesture that stays on its screen is followed: two seconds at the usual frame rate."""


class Experiment(NamedTuple):
    """Gestures to make in turn, in a copy of the game that is then thrown away."""

    gestures: tuple[Gesture, ...]
    park: Pixel | None = None
    """Where the pointer goes after each gesture, so that its last place leaves no hover behind."""
    follow: int = 0
    """For how many frames to follow the last gesture. With 0, each gets only `SETTLE_FRAMES`."""
    to_rest: bool = False
    """Whether following ends when the game has rested on another screen, be that sooner or later.

    Otherwise it lasts for exactly `follow` frames.
    """
    lists_text_at: tuple[int, ...] = ()
    """With no gestures: the frames, up to `follow`, of which the text alone is to be listed."""
    traces_code: bool = False
    """Whether to note which lines of the game run during each gesture."""
    notes_tests: bool = False
    """Whether that tracing also notes the rectangles that the game tests a point against."""
    tracks_place: bool = False
    """Whether that tracing also finds the `Conditions` of the places of the one gesture."""
    paints: Literal["nothing", "samples", "all"] = "samples"
    """The least that is painted of the window. With "nothing", samples are of the list alone.

    With "samples", the frames between two late samples are left out. Few games need "all".
    """
    skips_standstill: bool = False
    """Whether the frames that follow a proof that the game stands still are left out."""
    in_window: bool = False
    """Whether all lengths, here and in the trace, are in the pixels of the game's own window."""
    masks: tuple[Rect, ...] = ()
    """Places on the screen to leave out of every sample."""
    seed: int | None = None
    """A new seed for the game's random numbers, to show which of its results are chance."""
    freezes_time: bool = False
    """Whether a Scene gets only the events, with no updates between them."""

    @property
    def skips_pixels(self) -> bool:
        """Whether any frame goes unpainted."""
        return self.paints == "nothing" or (
            self.paints == "samples" and self.follow > SETTLE_FRAMES
        )

    watches_errors: bool = False
    """Whether to look for an error that the game catches in silence, slow as that is."""


SourceLine: TypeAlias = tuple[str, int]
"""The file and the number of a line of the game's source, or of a library's."""


class Sample(NamedTuple):
    """The game at one frame of an experiment."""

    frame: int
    """Frames since the gesture ended. It is 0 for the last frame in which input was held."""
    digest: int
    """Equal for two samples that look the same: of the pixels if they are painted, or the list."""
    drawn: Drawn | None = None
    """What is drawn. It is listed only in an experiment that follows its gesture."""
    design: Size = (1, 1)
    """The size, in design units, of the stage in `drawn`."""
    colours: bytes = b""
    """The stage as a coarse grid of RGB values, if it is listed and painted."""
    deeds: tuple[Deed, ...] = ()
    """What the game has done outside itself since the sample before."""
    code: frozenset[SourceLine] = frozenset()
    """The lines that ran during this gesture, if the experiment traces code."""
    words: int = 0
    """A digest of the text alone."""
    waited: int = 0
    """Frames for which the game left its input unread, as a splash screen may."""
    tested: frozenset[Rect] = frozenset()
    """What `collidepoint` was called on during this gesture, in whatever units the game uses."""
    window: Size | None = None
    """The size of what the game draws on, if it is listed and that does not follow the screen."""


class DoubtfulQuit(NamedTuple):
    """A note that the game has quit, or else has ended on an error that it caught in silence."""


class SawScreen(NamedTuple):
    """A note that the game may have learnt the size of the screen, or of a gamepad."""


class Trace(NamedTuple):
    """All that a game did during one experiment."""

    samples: tuple[Sample, ...] = ()
    """For a followed gesture: one while it is held, and then one at each of several later frames.

    Otherwise there is one after each gesture. There are fewer if the game quit.
    """
    output: str = ""
    quit: bool = False
    last_deeds: tuple[Deed, ...] = ()
    """What the game did after its last sample, on its way to quitting."""
    names: tuple[str, ...] = ()
    """What a Scene's handler returned."""
    saw_screen: bool = False
    conditions: Conditions | None = None
    painted: bool = False
    """Whether its samples are of pixels. They are if the game reads any, whatever was asked for."""
