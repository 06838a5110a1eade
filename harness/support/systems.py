"""What Windows and macOS do differently from Linux."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable
from time import sleep  # Bound before a game's clock takes its place.
from typing import TextIO, TypeVar

_Result = TypeVar("_Result")

WINDOWS = sys.platform == "win32"
CAN_FORK = hasattr(os, "fork") and sys.platform != "darwin"
"""macOS has `fork`, but its system frameworks, which SDL uses, may abort in the copy."""
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0)
"""Seconds between tries at a file in use: two in all, which outlasts a virus scanner's look."""
_ESCAPES = 0x0004
"""ENABLE_VIRTUAL_TERMINAL_PROCESSING, in a console's mode."""


def when_free(action: Callable[..., _Result], *args: object, **options: object) -> _Result:
    """Call `action` with these arguments. On Windows, try again for a while if a file is in use.

    Windows will not delete or replace a file that any process has open, nor open one meanwhile.
    """
    for pause in _PAUSES if WINDOWS else ():
        try:
            return action(*args, **options)
        except PermissionError:
            sleep(pause)
    return action(*args, **options)


def command_line(words: Iterable[str]) -> str:
    """`words` as a line to paste into this system's shell. cmd.exe knows no single quotes."""
    if not WINDOWS:
        return shlex.join(words)
    return " ".join(word if re.fullmatch(r"[\w./\\:=+-]+", word) else f'"{word}"' for word in words)


def shown_path(path: str | os.PathLike[str]) -> str:
    """`path` from the working folder, or whole if Windows has it on another drive."""
    try:
        return os.path.relpath(path)
    except ValueError:
        return os.path.abspath(path)


def obeys_escapes(terminal: TextIO) -> bool:
    """Whether a terminal shows colour codes as colour. Windows's own console must be asked to."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.WinDLL("kernel32"), ctypes.c_ulong()
        console = ctypes.c_void_p(msvcrt.get_osfhandle(terminal.fileno()))
        is_console = kernel.GetConsoleMode(console, ctypes.byref(mode))
        return bool(is_console and kernel.SetConsoleMode(console, mode.value | _ESCAPES))
    return True


def cores() -> int:
    """How many processors this process may use."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return count or 1


def is_installed(path: str | os.PathLike[str]) -> bool:
    """Whether `path` is among a Python's installed packages, which Debian keeps by another name."""
    return "site-packages" in (name := os.fspath(path)) or "dist-packages" in name
