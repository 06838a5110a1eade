"""Quicker ways to what pygame does, with the same pixels, results and errors.

Every cell starts afresh, so the game's own caches of images and fonts are always empty. These
shortcuts win that time back, in places that the game cannot reach.
"""

from harness.in_game.shortcuts import decoded_assets, own_files, whole_fill


def install() -> None:
    """Patch pygame, for good. Do so first, so that all else stands in front of these."""
    decoded_assets.install()
    own_files.install()
    whole_fill.install()
