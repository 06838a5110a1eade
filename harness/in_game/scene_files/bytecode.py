"""Compiling a game's source once a run, with no stale bytecode standing in for it."""

import io
import os
import pkgutil  # noqa: F401  # `runpy.run_path` would import it again in each cell.
import runpy
import sys
import sysconfig
import warnings
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from xxhash import xxh3_128_hexdigest

from harness.support.systems import is_installed


def compile_afresh(folder: Path) -> None:
    """Keep the bytecode of all but installed code under `folder`, named after its source.

    Python trusts old bytecode after an edit that keeps a file's size, in the same second.
    """
    bootstrap = vars(sys.modules["_frozen_importlib_external"])
    usual, cache = bootstrap["cache_from_source"], folder / "compiled"
    trusted = tuple(
        f"{place}{os.sep}" for place in (sysconfig.get_path("stdlib"), Path(__file__).parents[2])
    )

    def cache_from_source(path: str, *args: Any, **options: Any) -> Any:
        source = os.path.abspath(path)
        if source.startswith(trusted) or is_installed(source):
            return usual(path, *args, **options)
        try:
            with io.open_code(source) as file:
                return f"{cache / xxh3_128_hexdigest(os.fsencode(source) + file.read())}.pyc"
        except OSError:
            return usual(path, *args, **options)

    bootstrap["cache_from_source"] = cache_from_source
    vars(runpy)["compile"] = _compile_script
    # Only the launch that compiles a file would print them, and every launch must print the same.
    warnings.simplefilter("ignore", SyntaxWarning)


def _compile_script(_source: bytes, path: str, _mode: str) -> CodeType | None:
    """A script's code, kept as a module's is. A long one takes longer to compile than to start."""
    return SourceFileLoader("__main__", path).get_code("__main__")
