"""The modes that a desktop's monitor can switch to, for a game that takes the full screen."""

from harness.viewport import Size

_COMMON = (
    (640, 480),
    (800, 600),
    (1024, 768),
    (1280, 720),
    (1280, 800),
    (1280, 1024),
    (1366, 768),
    (1440, 900),
    (1600, 900),
    (1680, 1050),
    (1920, 1080),
    (1920, 1200),
    (2560, 1440),
    (3840, 2160),
)


def offered(screen: Size) -> list[Size]:
    """The screen's own mode, then the common ones that fit in it, largest first."""
    return sorted({screen, *(mode for mode in _COMMON if holds(screen, mode))}, reverse=True)


def closest(wanted: Size, screen: Size) -> Size:
    """SDL's choice: the narrowest mode that holds `wanted`, or else the screen's own."""
    return min((mode for mode in offered(screen) if holds(mode, wanted)), default=screen)


def holds(outer: Size, inner: Size) -> bool:
    """Whether the size `inner` fits within `outer`."""
    return inner[0] <= outer[0] and inner[1] <= outer[1]
