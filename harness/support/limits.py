"""Sizes beyond any real use. Input past one of them is refused before any work is done."""

SCREEN_SIDE = 16_384
"""Pixels along one side of a screen or a design."""
SCREEN_PIXELS = 64_000_000
"""Pixels in all of a screen or a design. An 8K screen has 33 million."""
FRAMES = 100_000
"""Frames in one step, or before the first: 28 minutes at 60 a second."""
CELLS = 100_000
TARGETS = 2_000
ARCHIVE_BYTES = 4 * 2**30
ARCHIVE_FILES = 500_000
GAME_FILES = 100_000


def require_screen(size: tuple[int, int], name: str) -> None:
    """Raise ValueError, calling it `name`, if `size` is too large for a screen."""
    if max(size) > SCREEN_SIDE or size[0] * size[1] > SCREEN_PIXELS:
        raise ValueError(
            f"{name} {size[0]}x{size[1]} is past the limit of {SCREEN_SIDE:,} pixels a side "
            f"and {SCREEN_PIXELS:,} in all"
        )
