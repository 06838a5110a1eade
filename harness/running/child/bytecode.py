"""Keeping stale bytecode from standing in for a game's source."""

import os
import sys
from pathlib import Path
from typing import Any


def compile_afresh(root: Path) -> None:
    """Python trusts old bytecode after an edit that keeps a file's size, in the same second."""
    bootstrap = vars(sys.modules["_frozen_importlib_external"])
    usual, inside = bootstrap["cache_from_source"], f"{root}{os.sep}"

    def cache_from_source(path: str, *args: Any, **options: Any) -> Any:
        if os.fspath(path).startswith(inside) and "site-packages" not in os.fspath(path):
            raise NotImplementedError  # The import system's own word for "no cache".
        return usual(path, *args, **options)

    bootstrap["cache_from_source"] = cache_from_source
