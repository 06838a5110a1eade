"""Phrases that findings about pictures share."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    """A count with its noun, such as "1 pixel" or "1,200 pixels"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def direction(right: float, down: float) -> str:
    """A move in whole design units, such as "3 left and 1 down"."""
    ways = (round(right), "right", "left"), (round(down), "down", "up")
    return " and ".join(f"{abs(by)} {ahead if by > 0 else back}" for by, ahead, back in ways if by)


def in_pixels(stage: Sequence[float]) -> str:
    """A box in device pixels, such as "640x360 px at (0, 60)"."""
    x, y, width, height = map(round, stage)
    return f"{width}x{height} px at ({x}, {y})"
