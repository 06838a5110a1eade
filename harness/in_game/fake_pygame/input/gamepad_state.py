"""What an Xbox 360 pad reports while some controls are held, as a joystick and as a controller."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from harness.declare.pad_controls import BUTTONS

LEAST, MOST = -32768, 32767
"""The ends of an axis."""
_AXES = (
    ("stick-left", "stick-right"),
    ("stick-up", "stick-down"),
    (None, "lt"),
    ("right-stick-left", "right-stick-right"),
    ("right-stick-up", "right-stick-down"),
    (None, "rt"),
)
"""The controls that take each joystick axis to its ends. A trigger rests at the low one."""
_HAT_BITS = {"up": 1, "right": 2, "down": 4, "left": 8}

_CONTROLLER_BUTTONS = {
    "a": "b0",
    "b": "b1",
    "x": "b2",
    "y": "b3",
    "back": "b6",
    "guide": "b10",
    "start": "b7",
    "leftstick": "b8",
    "rightstick": "b9",
    "leftshoulder": "b4",
    "rightshoulder": "b5",
    "dpup": "h0.1",
    "dpdown": "h0.4",
    "dpleft": "h0.8",
    "dpright": "h0.2",
}
_CONTROLLER_AXES = {
    "leftx": "a0",
    "lefty": "a1",
    "rightx": "a3",
    "righty": "a4",
    "lefttrigger": "a2",
    "righttrigger": "a5",
}
MAPPING = _CONTROLLER_BUTTONS | _CONTROLLER_AXES
"""SDL's name for each part of a controller, in the order of its numbers, and where it is read."""


class PadState(NamedTuple):
    """The values of a pad, by SDL's numbers. A controller has no hat: its D-pad is four buttons."""

    buttons: tuple[int, ...]
    axes: tuple[int, ...]
    hat: int = 0

    @property
    def hat_position(self) -> tuple[int, int]:
        """The hat as pygame gives it: right and up are positive."""
        up, right, down, left = (bool(self.hat & bit) for bit in _HAT_BITS.values())
        return right - left, up - down


def as_joystick(held: Collection[str]) -> PadState:
    """The joystick's values while the controls `held` are down."""

    def axis(low: str | None, high: str) -> int:
        return MOST if high in held else LEAST if low is None or low in held else 0

    return PadState(
        tuple(int(button in held) for button in (*BUTTONS, "guide")),
        tuple(axis(*ends) for ends in _AXES),
        sum(bit for way, bit in _HAT_BITS.items() if way in held),
    )


def as_controller(joystick: PadState, mapping: Mapping[str, str]) -> PadState:
    """The controller's values, read from `joystick` through `mapping`, which a game may change."""

    def read(part: str) -> int:
        match re.findall(r"^[abh]|\d+", mapping.get(part, "")):
            case ["b", number] if int(number) < len(joystick.buttons):
                return MOST * joystick.buttons[int(number)]
            case ["h", "0", bit]:
                return MOST * bool(joystick.hat & int(bit))
            case ["a", number] if int(number) < len(joystick.axes):
                value = joystick.axes[int(number)]
                return (value - LEAST) // 2 if part.endswith("trigger") else value
        return 0

    buttons = tuple(int(read(part) > 0) for part in _CONTROLLER_BUTTONS)
    return PadState(buttons, tuple(map(read, _CONTROLLER_AXES)))
