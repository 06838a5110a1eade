"""Sparing a game the work that it does again on each frame, with the same result."""

from functools import cache

from harness.in_game.shortcuts.kept_fonts import keep_fonts
from harness.in_game.shortcuts.kept_scaling import keep_scaling
from harness.in_game.shortcuts.kept_text import keep_text


@cache
def spare_repeated_work() -> None:
    """Patch pygame, for the rest of this process's life. Do so before any pixels are skipped."""
    keep_fonts()
    keep_text()
    keep_scaling()
