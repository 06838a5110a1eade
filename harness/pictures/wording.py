"""Phrases that findings about pictures share."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def direction(right: float, down: float) -> str:
    """A move in whole design units, such as "3 left and 1 down"."""
    ways = (round(right), "right", "left"), (round(down), "down", "up")
    return " and ".join(f"{abs(by)} {ahead if by > 0 else back}" for by, ahead, back in ways if by)
