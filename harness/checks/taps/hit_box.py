"""Finding a place where a target really answers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product

from harness.checks.taps.judge import OTHER, Judge
from harness.engine.gestures import pixel
from harness.protocol.inputs import Pixel
from harness.targets import PlacedTarget
from harness.viewport import Point, Rect, Size

_NEARBY = sorted(
    product((0, -0.75, 0.75, -1.5, 1.5), repeat=2), key=lambda s: abs(s[0]) + abs(s[1])
)
"""Where a lost hit box is looked for first, nearest first, in widths and heights of its target."""
_MOST_SPOTS, _MOST_COSTLY_SPOTS = 2500, 150
"""Taps in a search of the whole screen; and where each of them takes frames."""


def find_answer(
    judge: Judge, placed: PlacedTarget, guesses: Iterable[Point], size: Size
) -> Pixel | None:
    """A pixel where `placed` answers: one of `guesses`, or near it, or anywhere on the screen."""
    box, screen = placed.bounds, Rect(0, 0, *size)
    nearby = [(box.center[0] + x * box.width, box.center[1] + y * box.height) for x, y in _NEARBY]
    likely = list(filter(screen.contains, map(pixel, [*guesses, *nearby])))
    most = _MOST_COSTLY_SPOTS if judge.costly else _MOST_SPOTS
    spots = chain(
        likely[:1], may_activate(judge, likely[1:]), may_activate(judge, _grid(box, size, most))
    )
    return next((at for at in spots if answers(judge, placed, at)), None)


def answers(judge: Judge, placed: PlacedTarget, at: Pixel) -> bool:
    """Whether a tap at `at` activates `placed`."""
    return placed.name in judge.answer(at, placed.name)


def does_something_else(
    judge: Judge, placed: PlacedTarget, box: Rect, slack: float, size: Size
) -> bool:
    """Whether taps within `box`, and none just outside it, do what no target is known to do."""

    def unknown(point: Point) -> bool:
        at = pixel(point)
        return Rect(0, 0, *size).contains(at) and judge.answer(at, placed.name) == (OTHER,)

    def sides(by: float) -> list[Point]:
        (x, y), (across, down) = box.center, (max(side / 2 + by, 0) for side in box.size)
        return [(x - across, y), (x + across, y), (x, y - down), (x, y + down)]

    return all(map(unknown, [box.center, *sides(-slack)])) and not any(map(unknown, sides(slack)))


def _grid(box: Rect, size: Size, most: int) -> list[Pixel]:
    least = (size[0] * size[1] / most) ** 0.5
    across, down = (max(1, round(max(side / 2, least))) for side in box.size)
    return list(product(range(across // 2, size[0], across), range(down // 2, size[1], down)))


def may_activate(judge: Judge, points: Sequence[Pixel]) -> Iterator[Pixel]:
    """Those of `points` that may activate something."""
    if len(points) <= 2:
        yield from points
    elif not judge.quiet(points):
        yield from may_activate(judge, points[: len(points) // 2])
        yield from may_activate(judge, points[len(points) // 2 :])
