"""Arithmetic on rectangles."""

from collections.abc import Iterable

from harness.viewport import Rect


def union(rects: Iterable[Rect]) -> Rect:
    """The rectangle around one or more others."""
    lefts, tops, rights, bottoms = zip(*((r.x, r.y, r.right, r.bottom) for r in rects), strict=True)
    left, top = min(lefts), min(tops)
    return Rect(left, top, max(rights) - left, max(bottoms) - top)


def holds(outer: Rect, inner: Rect, slack: float = 0) -> bool:
    """Whether `inner` sticks out of `outer` by no more than `slack`."""
    return min(margins(outer, inner)) >= -slack


def margins(outer: Rect, inner: Rect) -> tuple[float, float, float, float]:
    """The room left, above, right and below `inner`. It is negative where that sticks out."""
    left, top = inner.x - outer.x, inner.y - outer.y
    return left, top, outer.right - inner.right, outer.bottom - inner.bottom


def area(rect: Rect) -> float:
    return rect.width * rect.height
