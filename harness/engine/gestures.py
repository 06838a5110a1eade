"""The gestures that experiments make, and the controls that take as long but do less."""

import math
from collections.abc import Callable

from harness.in_game.steps import gestures
from harness.protocol import inputs
from harness.protocol.experiments import Gesture
from harness.protocol.inputs import Parts, Pixel, TimedInput
from harness.viewport import Point

_HOVER_FRAMES = 2
"""A game that reads the mouse's place before its events sees it a frame late."""
_SLIDE_FRAMES = 8
"""How long a drag takes. It is slow enough that no list takes it for a fling."""


def pixel(point: Point) -> Pixel:
    """The pixel that holds `point`."""
    return math.floor(point[0]), math.floor(point[1])


def tap(at: Pixel, touch: bool) -> Gesture:
    """A tap with a finger if `touch`, or else a click with a mouse that has come to rest there."""
    press, lift = TimedInput(inputs.PointerDown(at), inputs.HELD_FRAMES), inputs.PointerUp()
    return *(() if touch else (arrival(at),)), press, TimedInput(lift)


def arrival(at: Pixel) -> TimedInput:
    """The mouse coming to `at`, as long before a press as a game needs to notice it there."""
    return TimedInput(inputs.PointerMove(at), _HOVER_FRAMES)


def drag(start: Pixel, end: Pixel, touch: bool) -> Gesture:
    """Press at `start`, slide to `end` and let go."""
    return tuple(gestures.drag(start, end, _SLIDE_FRAMES, touch))


def wheel(at: Pixel, notches: int) -> Gesture:
    """Bring the mouse to `at` and turn its wheel. Positive `notches` are away from the player."""
    turn = TimedInput(inputs.WheelTurn(at, y=notches), _SLIDE_FRAMES)
    return TimedInput(inputs.PointerMove(at)), turn, TimedInput(None)


def key(name: int | str) -> Gesture:
    """Press and release a key, such as "escape"."""
    return TimedInput(inputs.KeyDown(name), inputs.HELD_FRAMES), TimedInput(inputs.KeyUp(name))


def text(typed: str) -> Gesture:
    """Type some characters, one in each frame."""
    return (*(TimedInput(inputs.Character(one)) for one in typed), TimedInput(None))


def after(frames: int, gesture: Gesture) -> Gesture:
    """Let `frames` pass, and then make `gesture`."""
    return TimedInput(None, frames), *gesture


def only(parts: Parts, gesture: Gesture) -> Gesture:
    """`gesture` with only `parts` of its input sent. It takes just as many frames."""
    return tuple(timed._replace(input=inputs.only(parts, timed.input)) for timed in gesture)


def moved(gesture: Gesture, to: Callable[[Pixel], Pixel]) -> Gesture:
    """`gesture` at the places that `to` gives for its own."""
    return tuple(inputs.moved(timed, to) for timed in gesture)


def is_hover(gesture: Gesture) -> bool:
    """Whether `gesture` moves the pointer, and does nothing else."""
    return {type(timed.input) for timed in gesture if timed.input} == {inputs.PointerMove}
