"""The box around a point in which taps all do the same thing."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import TypeAlias

from harness.viewport import Point, Rect

Answers: TypeAlias = Callable[[Point], bool]

_STRIDES = 50
"""Along the screen's longer side. Bisecting from its edge could land on a twin of the button."""
_CAREFUL_STRIDES = 6
_AROUND_THE_RIM = (0.62, 0.78)
"""Shares of the radius, across and down at once. A circle ends between them, at 0.71."""


def hit_box(answers: Answers, at: Point, guesses: Iterable[Rect], screen: Rect) -> Rect:
    """The rectangle around `at` that `answers`. Each tap is costly, so `guesses` go first."""
    for guess in guesses:
        if _fills(answers, guess):
            return guess
    (x, y), stride = map(int, at), max(4, int(max(screen.size)) // _STRIDES)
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
    inside, outside = ((x + share * radius, y + share * radius) for share in _AROUND_THE_RIM)
    return abs(box.width - box.height) <= 2 and not answers(outside) and answers(inside)


def _fills(answers: Answers, box: Rect) -> bool:
    """Whether the answer holds up to each edge of `box`, give or take a pixel, and no further."""
    (x, y), (left, top), right, bottom = box.center, box[:2], box.right - 1, box.bottom - 1

    def sides(out: int) -> list[Point]:
        return [(left - out, y), (x, bottom + out), (right + out, y), (x, top - out)]

    return all(answers(a) and not answers(b) for a, b in zip(sides(-1), sides(2), strict=True))


def _reach(answers: Callable[[int], bool], stride: int) -> int:
    """How many pixels away it still answers."""
    reach = strides = 0
    while answers(reach + stride):
        reach, strides = reach + stride, strides + 1
        stride *= 1 + (strides >= _CAREFUL_STRIDES or stride < 4)
    return reach + bisect_left(range(reach + 1, reach + stride), True, key=lambda n: not answers(n))
