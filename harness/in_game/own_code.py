"""Telling the game's own source files from those of libraries."""

import os
import sys
from functools import cache

from harness.in_game.isolation import child_processes
from harness.support.systems import is_installed


@cache
def own_file(file: str) -> str:
    """The path in the user's project of a `file` that the game runs. Empty if it is a library's."""
    overlay = child_processes.overlay
    if not (overlay and file.startswith(os.path.join(overlay.copy, ""))):
        return ""
    inside = file.removeprefix(overlay.copy)
    return "" if is_installed(inside) else overlay.root + inside


def loaded_files() -> list[str]:
    """The game's own files that have been imported, or are being run, as `own_file` gives them."""
    files = [getattr(module, "__dict__", {}).get("__file__") for module in [*sys.modules.values()]]
    frame = sys._getframe()
    while frame.f_back:
        frame = frame.f_back
        files.append(frame.f_code.co_filename)
    sources = (file for file in files if isinstance(file, str) and file.endswith((".py", ".pyw")))
    return sorted({own_file(file) for file in sources} - {""})
