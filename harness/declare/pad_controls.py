"""The names of a gamepad's controls, as the step `pad` takes them. The layout is an Xbox pad's."""

from harness.support.errors import unknown

BUTTONS = ("a", "b", "x", "y", "lb", "rb", "back", "start", "ls", "rs")
"""In the order of their joystick numbers, which pygame's manual gives for an Xbox 360 pad.

Its last button, the guide, is the system's.
"""
DIRECTIONS = ("up", "down", "left", "right")
"""By themselves, they name the D-pad."""
TRIGGERS = ("lt", "rt")
STICKS = ("stick", "right-stick")
CONTROLS = (
    *BUTTONS,
    *DIRECTIONS,
    *TRIGGERS,
    *(f"{stick}-{way}" for stick in STICKS for way in DIRECTIONS),
)


def pad_controls(names: object) -> list[str]:
    """The controls in "a" or "lb+stick-left". Raises ValueError for one that a pad lacks."""
    if not isinstance(names, str):
        raise ValueError(f'expected a gamepad control\'s name, such as "a", not {names!r}')
    controls = [name.strip().lower() for name in names.split("+")]
    for control in controls:
        if control not in CONTROLS:
            said = unknown("gamepad control", control, CONTROLS)
            choices = f"; choose from {', '.join(CONTROLS)}"
            raise ValueError(said if said.endswith("?") else said + choices)
    return controls
