"""Whether a game could notice a gamepad. It cannot if none of its code has a name for one."""

import os
import sys
import sysconfig
from functools import cache

from harness.support.systems import is_installed

_NAMES = (b"JOY", b"CONTROLLER", b"oystick", b"_sdl2")
"""Every event, module and class of pygame's that tells of a gamepad has one of these."""
_NOT_THE_GAMES = ("harness", "pygame", "numpy")
_STANDARD_LIBRARY = os.path.join(sysconfig.get_path("stdlib"), "")


def names_gamepad(modules: slice = slice(None)) -> bool:
    """Whether the game or a library of its has such a name, in that part of `sys.modules`."""
    loaded = [*sys.modules.items()][modules]
    files = (
        getattr(module, "__dict__", {}).get("__file__")
        for name, module in loaded
        if name.partition(".")[0] not in _NOT_THE_GAMES
    )
    return any(_names_gamepad(file) for file in files if isinstance(file, str))


def has_come_to_name_gamepad(earlier_modules: int) -> bool:
    """Whether only what has been imported since there were so many modules has such a name."""
    grown = len(sys.modules) > earlier_modules and names_gamepad(slice(earlier_modules, None))
    return grown and not names_gamepad(slice(earlier_modules))


@cache
def _names_gamepad(file: str) -> bool:
    if file.startswith(_STANDARD_LIBRARY) and not is_installed(file):
        return False
    try:
        with open(file, "rb") as code:
            content = code.read()
    except OSError:  # It may be in an archive.
        return True
    return any(name in content for name in _NAMES)
