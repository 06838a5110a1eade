"""`harness vendor`."""

from argparse import Namespace
from pathlib import Path

from harness.support.vendoring import vendor


def run(arguments: Namespace) -> int:
    """Copy the viewport and the canvas into a game, and say where."""
    print(f"Wrote {vendor(Path(arguments.folder))}. Commit it, and ship it with the game.")
    return 0
