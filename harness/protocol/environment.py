"""The environment of a game's process, and the marks and errors of the fake pygame."""

USER = "player"
HOST = "localhost"
"""A name that every machine can look up with no network."""

_LOCALE_CATEGORIES = (
    "ALL ADDRESS COLLATE CTYPE IDENTIFICATION MEASUREMENT MESSAGES MONETARY NAME NUMERIC PAPER "
    "TELEPHONE TIME"
)

ENVIRONMENT: dict[str, str | None] = {
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "SDL_RENDER_DRIVER": "software",
    "SDL_FRAMEBUFFER_ACCELERATION": "0",
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "PYTHONHASHSEED": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "TZ": "UTC",
    "LANG": "en_US.UTF-8",
    "LANGUAGE": None,
    **dict.fromkeys(f"LC_{category}" for category in _LOCALE_CATEGORIES.split()),
    **dict.fromkeys(("USER", "USERNAME", "LOGNAME"), USER),
    **dict.fromkeys(("HOSTNAME", "COMPUTERNAME"), HOST),
    "PYGAME_BLEND_ALPHA_SDL2": None,
    "PYGAME_DISPLAY": None,
    "PYGAME_FORCE_SCALE": None,
    "SDL_HINT_RENDER_SCALE_QUALITY": None,
    "SDL_MOUSE_DOUBLE_CLICK_RADIUS": None,
    "SDL_MOUSE_DOUBLE_CLICK_TIME": None,
    "SDL_MOUSE_TOUCH_EVENTS": None,
    "SDL_RENDER_LOGICAL_SIZE_MODE": None,
    "SDL_RENDER_SCALE_QUALITY": None,
    "SDL_TOUCH_MOUSE_EVENTS": None,
    "SDL_WINDOWID": None,
}
"""Variables for the child process. None means unset."""

UNPAINTED = 0xA5
"""The spare byte of a window's pixel until the game draws over it."""


class Unsupported(Exception):
    """The game asked for something that cannot be shown headless."""
