"""Keeping stale bytecode from standing in for a game's source."""

import io
import os
import sys
import sysconfig
from pathlib import Path
from typing import Any

from xxhash import xxh3_128_hexdigest

_INSTALLED = ("site-packages", "dist-packages")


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
        if source.startswith(trusted) or any(name in source for name in _INSTALLED):
            return usual(path, *args, **options)
        try:
            with io.open_code(source) as file:
                return f"{cache / xxh3_128_hexdigest(os.fsencode(source) + file.read())}.pyc"
        except OSError:
            return usual(path, *args, **options)

    bootstrap["cache_from_source"] = cache_from_source
