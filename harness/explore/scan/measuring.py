"""The box around a point in which taps all do the same thing."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import TypeAlias

from harness.checks.taps.plan import pixel
from harness.protocol.inputs import Pixel
from harness.viewport import Rect, Size

Answers: TypeAlias = Callable[[Pixel], bool]

_STRIDES = 100
"""Along the screen's longer side. Bisecting from its edge could land on a twin of the button."""
_CAREFUL_STRIDES = 12


def hit_box(answers: Answers, at: Pixel, guesses: Iterable[Rect], size: Size) -> Rect:
    """On a screen of `size`. Each answer is costly, so a right guess is worth having."""
    for guess in guesses:
        if fills(answers, guess):
            return guess
    (x, y), stride = at, max(4, max(size) // _STRIDES)
    top = y - _reach(lambda n: answers((x, y - n)), stride)
    bottom = y + _reach(lambda n: answers((x, y + n)), stride)
    # Through the middle, where a round button is widest; and then its height again, from there.
    y, across = (top + bottom) // 2, max(stride, (bottom - top) // 3)
    left = x - _reach(lambda n: answers((x - n, y)), across)
    right = x + _reach(lambda n: answers((x + n, y)), across)
    x = (left + right) // 2
    top -= _reach(lambda n: answers((x, top - n)), 1)
    bottom += _reach(lambda n: answers((x, bottom + n)), 1)
    return Rect(left, top, right + 1 - left, bottom + 1 - top)


def is_round(answers: Answers, box: Rect) -> bool:
    """Whether `box` holds a circle: its diagonal is cut short just where a circle's would be."""
    (x, y), radius = box.center, box.width / 2
    inside, outside = (pixel((x + share * radius, y + share * radius)) for share in (0.62, 0.78))
    return abs(box.width - box.height) <= 2 and not answers(outside) and answers(inside)


def fills(answers: Answers, box: Rect) -> bool:
    """Whether the answer holds up to each edge of `box`, give or take a pixel, and no further."""
    (x, y), (left, top) = pixel(box.center), pixel(box[:2])
    right, bottom = pixel((box.right - 1, box.bottom - 1))

    def sides(out: int) -> list[Pixel]:
        return [(left - out, y), (x, bottom + out), (right + out, y), (x, top - out)]

    return all(answers(a) and not answers(b) for a, b in zip(sides(-1), sides(2), strict=True))


def _reach(answers: Callable[[int], bool], stride: int) -> int:
    """How many pixels away it still answers."""
    reach = strides = 0
    while answers(reach + stride):
        reach, strides = reach + stride, strides + 1
        stride *= 1 + (strides >= _CAREFUL_STRIDES or stride < 4)
    return reach + bisect_left(range(reach + 1, reach + stride), True, key=lambda n: not answers(n))
