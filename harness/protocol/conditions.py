"""All that a game made of the place of one tap, as sums and tests that can be tried on another."""

import struct
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

Operand: TypeAlias = float | tuple[int]
"""A number, or in a tuple the index of an earlier result. The first results are the offsets."""
Step: TypeAlias = tuple[Callable[..., Any], tuple[Operand, ...]]


class Conditions(NamedTuple):
    """What must be so of another place, for a tap there to go through the game in the same way."""

    steps: tuple[Step, ...]
    """Each calculation that was made with the place, in order."""
    seen: dict[int, float]
    """By index: the results that the game looked at. No other result has had any effect."""

    def hold_at(self, *offsets: int) -> bool:
        """Whether the game would see the same results with each place so far right and down."""
        results: list[Any] = [*offsets]
        for function, operands in self.steps:
            values = [results[one[0]] if isinstance(one, tuple) else one for one in operands]
            try:
                result = function(*values)
            except (ArithmeticError, TypeError, ValueError):
                return False
            if self.seen.get(len(results), result) != result:
                return False
            results.append(result)
        return True


def is_in_rect(x: float, y: float, left: int, top: int, width: int, height: int) -> bool:
    """What pygame's `Rect.collidepoint` says."""
    return left <= int(x) < left + width and top <= int(y) < top + height


def is_in_range(number: float, start: int, stop: int, step: int) -> bool:
    """What `number in range(start, stop, step)` says."""
    return number in range(start, stop, step)


def single_precision(number: float) -> float:
    """`number` as C's `float` holds it."""
    return float(struct.unpack("f", struct.pack("f", number))[0])
