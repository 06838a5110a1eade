"""Phrases that findings, reports and commands share."""

from collections.abc import Sequence

_LONGEST_QUOTE = 40
"""The most characters of a text that a headline quotes."""
_MOST_NAMED = 3
"""Names that a headline lists, so that it fits a line."""


def quoted(text: str) -> str:
    """A text in quotation marks, on one line, and cut short if it is long."""
    words = " ".join(text.split())
    return f'"{words}"' if len(words) <= _LONGEST_QUOTE else f'"{words[: _LONGEST_QUOTE - 3]}..."'


def listed(names: Sequence[str]) -> str:
    """The first few of `names`, such as `"a", "b", "c" and 2 more`."""
    words = [quoted(name) for name in names[:_MOST_NAMED]]
    if len(names) > _MOST_NAMED:
        words.append(f"{len(names) - _MOST_NAMED} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def count(number: int, noun: str) -> str:
    """A number with its noun, such as "1 pixel" or "1,200 pixels"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def direction(right: float, down: float) -> str:
    """A move in whole design units, such as "3 left and 1 down"."""
    ways = (round(right), "right", "left"), (round(down), "down", "up")
    return " and ".join(f"{abs(by)} {ahead if by > 0 else back}" for by, ahead, back in ways if by)


def in_pixels(stage: Sequence[float]) -> str:
    """A box in device pixels, such as "640x360 px at (0, 60)"."""
    x, y, width, height = map(round, stage)
    return f"{width}x{height} px at ({x}, {y})"
