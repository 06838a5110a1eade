"""What a person did and saw, from one launch of the game."""

from typing import NamedTuple

from harness.declare.steps import Step
from harness.devices import Device
from harness.imaging.grid import Pixels
from harness.imaging.pixels import resized, to_image
from harness.protocol.drawn import Drawn
from harness.runner import Game, Stopped
from harness.screen_items import Look, look_of
from harness.screen_items.colours import GRID, Colours


class Moment(NamedTuple):
    """The screen at one moment."""

    frame: int
    """Counted from the launch."""
    drawn: Drawn
    look: Look


class Action(NamedTuple):
    """One tap, drag, key or the like."""

    step: Step
    """In points and frames, just as it was done."""
    frame: int
    """When it began."""
    before: Moment


class MarkedScreen(NamedTuple):
    """A screen that is to become a scene."""

    seen: Moment
    crash: Stopped | None = None
    """What the game did next, if that is why it is marked."""


class Take(NamedTuple):
    """Everything from one launch, in the order that it happened."""

    device: Device
    actions: list[Action]
    marks: list[MarkedScreen]


def moment_of(game: Game, pixels: Pixels) -> Moment:
    """What a game that is being played shows now. `pixels` are its frame."""
    drawn, colours = game.drawn(), Colours(to_image(resized(pixels, (GRID, GRID))).tobytes())
    return Moment(game.view.frames, drawn, look_of(drawn, colours=colours))
