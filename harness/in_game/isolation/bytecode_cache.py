"""Redirects the bytecode that Python would write beside real source files."""

import contextlib
import os
import site
import sys
from typing import Any

from harness.in_game.isolation.copy_plan import is_as_planned
from harness.in_game.isolation.interception import Function, intercept, real_files
from harness.in_game.isolation.paths import mirrored, within
from harness.support.systems import is_installed


def redirect(scratch: str) -> tuple[str, str]:
    """Send bytecode to two folders, and give them: the game's, for one run, and the libraries'.

    `sys.pycache_prefix` would also hide the bytecode that the libraries already have.
    """
    passing = os.path.join(scratch, "bytecode")  # Resets spare it.
    lasting = _libraries_cache() or passing

    def cache(original: Function, path: Any, *args: Any, **options: Any) -> str:
        usual: str = original(path, *args, **options)
        source = os.path.abspath(path)
        with real_files:
            # Bytecode is checked only to the second: too coarse for a module that the game writes.
            if os.path.exists(usual) or (within(source, scratch) and not is_as_planned(source)):
                return usual
        installed = is_installed(source) and not within(source, scratch)
        return mirrored(os.path.abspath(usual), lasting if installed else passing)

    intercept(sys.modules["_frozen_importlib_external"], "cache_from_source", cache)
    return passing, lasting


def _libraries_cache() -> str | None:
    """One folder among the installed packages, as some installers leave compiling to first use."""
    packages = os.path.realpath(site.getsitepackages()[-1])
    folder = os.path.join(packages, "__pycache__", "harness")
    if os.path.isdir(packages) and not sys.dont_write_bytecode:
        with contextlib.suppress(OSError):
            os.makedirs(folder, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None
