"""Giving a Program its `env`, in an interpreter that has already started."""

import locale
import os
import re
import sys
import time
import warnings
from collections.abc import Mapping
from contextlib import suppress

from harness.support.errors import UsageError

_READ_AT_START = re.compile(
    r"PYTHON(HASHSEED|HOME|OPTIMIZE|DEVMODE|MALLOC|UTF8|SAFEPATH|NOUSERSITE|USERBASE|PLATLIBDIR"
    r"|INSPECT|VERBOSE|TRACEMALLOC|WARNDEFAULTENCODING|NODEBUGRANGES|CASEOK|_GIL|_CPU_COUNT)"
    r"|LD_(PRELOAD|LIBRARY_PATH)|DYLD_\w+|SDL_DYNAMIC_API"
)
_HEADLESS = re.compile(r"SDL_(VIDEO_?DRIVER|RENDER_DRIVER|FRAMEBUFFER_ACCELERATION|WINDOWID)")
_LANGUAGE = re.compile(r"LANG|LANGUAGE|LC_\w+")


def require_possible(env: Mapping[str, str], where: object) -> None:
    """Refuse, on behalf of the scene at `where`, a variable that could not take effect."""
    for name, value in env.items():
        if os.environ.get(name, "") == value:
            continue
        if not name or "=" in name or "\0" in name + value:
            why = "no variable can have that name and value"
        elif name in ("PYTHONHASHSEED", "PYTHONUTF8"):
            why = f"the harness fixes it at {os.environ[name]}, so that pictures repeat"
        elif _READ_AT_START.fullmatch(name):
            why = "it is read before the game starts; set it for the whole harness command"
        elif _HEADLESS.fullmatch(name):
            why = "the harness draws with no display, in software"
        elif name == "PYGAME_BLEND_ALPHA_SDL2":
            why = "the harness always blends as pygame does by default"
        elif name == "SDL_AUDIODRIVER":
            why = "the harness plays no sound"
        elif name == "TZ" and not hasattr(time, "tzset"):
            why = "this system cannot change the time zone of a running process"
        else:
            continue
        raise UsageError(f"{where}: env cannot set {name!r} to {value!r}: {why}")


def export(env: Mapping[str, str]) -> None:
    """Set the variables, and do what Python does with them as it starts, but for PYTHONPATH."""
    require_possible(env, "the Program")
    if speaks := any(map(_LANGUAGE.fullmatch, env)):
        for name in list(filter(_LANGUAGE.fullmatch, os.environ)):  # Some would outrank it.
            del os.environ[name]
    os.environ.update(env)
    if speaks:
        with suppress(locale.Error):  # As Python, where that locale is not installed.
            locale.setlocale(locale.LC_CTYPE, "")
    if "TZ" in env and hasattr(time, "tzset"):
        time.tzset()
    if options := env.get("PYTHONWARNINGS"):
        vars(warnings)["_processoptions"](options.split(","))
    if digits := env.get("PYTHONINTMAXSTRDIGITS"):
        sys.set_int_max_str_digits(int(digits))
    if env.get("PYTHONDONTWRITEBYTECODE"):
        sys.dont_write_bytecode = True


def import_path(env: Mapping[str, str]) -> list[str]:
    """The folders that `env` puts on PYTHONPATH, taken from the working folder."""
    folders = env.get("PYTHONPATH")
    return [os.path.abspath(folder) for folder in folders.split(os.pathsep)] if folders else []
