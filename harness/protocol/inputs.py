"""The input that a game can be sent, and the timing of a tap. Positions are in device pixels.

Steps, experiments and live play all come down to these values. `send_input` delivers them.
"""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeAlias

Pixel: TypeAlias = tuple[int, int]
TouchParts: TypeAlias = Literal["both", "finger", "mouse"]
"""Which events of a touch to send: SDL reports it both as a finger and as a mouse."""
Parts: TypeAlias = TouchParts | Literal["hover", "nothing"]
"""How much of some input to send: that much of each touch, the pointer's motion alone, or none."""
OtherButton: TypeAlias = Literal["middle", "right"]
"""The buttons of a mouse that a finger has no match for."""

HELD_FRAMES = 3
"""How long a tap stays down. Some games poll the buttons, and not on every frame."""
INPUT_WAIT_FRAMES = 600
"""How long to wait for a game that is busy, with a splash screen say, to read its input."""


class PointerMove(NamedTuple):
    """The mouse, or a finger that is down, goes to `at`."""

    at: Pixel
    finger: int = 0


class PointerDown(NamedTuple):
    """The left button, or a finger, goes down at `at`."""

    at: Pixel
    parts: TouchParts = "both"
    finger: int = 0
    """Tells apart presses that overlap. It is not the id that the game sees."""


class PointerUp(NamedTuple):
    """The button or the finger is lifted."""

    finger: int = 0


class ButtonDown(NamedTuple):
    """The mouse goes to `at`, and its middle or right button goes down."""

    at: Pixel
    button: OtherButton


class ButtonUp(NamedTuple):
    """That button comes up."""

    button: OtherButton


class WheelTurn(NamedTuple):
    """The mouse goes to `at`, and its wheel turns: `x` notches right, and `y` away."""

    at: Pixel
    x: int = 0
    y: int = 0
    unscaled: bool = False
    """Whether to send it as to a `SCALED` window at its own size, where no place needs scaling."""


class PadDown(NamedTuple):
    """A gamepad's controls go down, named as for the step `pad`."""

    controls: str


class PadUp(NamedTuple):
    """They come back to rest."""

    controls: str


class KeyDown(NamedTuple):
    """A key goes down: a pygame constant, or a name such as "ctrl+s"."""

    key: int | str


class KeyUp(NamedTuple):
    """A key comes up."""

    key: int | str


class Character(NamedTuple):
    """One character is typed."""

    text: str


PointerInput: TypeAlias = PointerMove | PointerDown | PointerUp | WheelTurn
Input: TypeAlias = (
    PointerInput | ButtonDown | ButtonUp | PadDown | PadUp | KeyDown | KeyUp | Character
)


class TimedInput(NamedTuple):
    """An input, or None for a pause, and the frames that pass before the next."""

    input: Input | None
    frames: int = 1
    """With 0, the next input comes in the same frame."""
    awaited: bool = True
    """Whether a step counts those frames from the one in which the game reads the input."""


def timed_press(at: Pixel, touch: bool, finger: int = 0) -> list[TimedInput]:
    """The start of a tap or a drag. A mouse arrives a frame before it presses; a finger lands."""
    press = TimedInput(PointerDown(at, finger=finger), HELD_FRAMES)
    return [press] if touch else [TimedInput(PointerMove(at, finger)), press]


def timed_tap(at: Pixel, touch: bool) -> list[TimedInput]:
    """A whole tap, up to the first frame after its release."""
    return [*timed_press(at, touch), TimedInput(PointerUp())]


def moved(timed: TimedInput, to: Callable[[Pixel], Pixel]) -> TimedInput:
    """`timed` at the place that `to` gives for its own, if it has a place."""
    if isinstance(timed.input, PointerMove | PointerDown | ButtonDown | WheelTurn):
        return timed._replace(input=timed.input._replace(at=to(timed.input.at)))
    return timed


def places_of(inputs: Iterable[TimedInput]) -> list[Pixel]:
    """Each place that the pointer visits during `inputs`, once, in order."""
    return [*dict.fromkeys(at for timed in inputs if (at := getattr(timed.input, "at", None)))]


def only(parts: Parts, input: Input | None) -> Input | None:
    """What is left of `input` when only `parts` of it are sent."""
    if parts == "nothing":
        return None
    if parts == "both":
        return input
    if parts == "hover" and isinstance(input, WheelTurn):
        return WheelTurn(input.at)
    if isinstance(input, PointerDown):
        return PointerMove(input.at) if parts == "hover" else input._replace(parts=parts)
    return input if parts != "hover" or isinstance(input, PointerMove) else None
