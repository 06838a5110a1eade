"""Finding where a target really answers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from harness.checks.taps.judge import OTHER, Judge
from harness.checks.taps.plan import pixel
from harness.protocol.inputs import Pixel
from harness.targets import PlacedTarget
from harness.viewport import Point, Rect, Size

_NEARBY = sorted(
    product((0, -0.75, 0.75, -1.5, 1.5), repeat=2), key=lambda s: abs(s[0]) + abs(s[1])
)
_MOST_SPOTS = 2500


def find_answer(
    judge: Judge, placed: PlacedTarget, guesses: Iterable[Point], size: Size
) -> Pixel | None:
    """A pixel where `placed` answers: one of `guesses`, or near it, or anywhere on the screen."""
    box, screen = placed.bounds, Rect(0, 0, *size)
    nearby = [(box.center[0] + x * box.width, box.center[1] + y * box.height) for x, y in _NEARBY]
    likely = dict.fromkeys(map(pixel, [*guesses, *nearby[: 5 if judge.costly else None]]))
    for at in filter(screen.contains, likely):
        if answers(judge, placed, at):
            return at
    if judge.costly:
        return None
    return next((at for at in loud(judge, _grid(box, size)) if answers(judge, placed, at)), None)


def answers(judge: Judge, placed: PlacedTarget, at: Pixel) -> bool:
    return placed.name in judge.answer(at, placed.name)


def measure(judge: Judge, placed: PlacedTarget, inside: Pixel, size: Size, guess: Rect) -> Rect:
    """The hit box around `inside`, by bisection. A good `guess` saves most of the taps."""

    def edge(axis: int, beyond: int, likely: float) -> int:
        hit, first = inside[axis], [round(likely) - 2, round(likely) + 1]
        while abs(beyond - hit) > 1:
            between = (at for at in first if min(hit, beyond) < at < max(hit, beyond))
            middle = next(between, (hit + beyond) // 2)
            at = (middle, inside[1]) if axis == 0 else (inside[0], middle)
            hit, beyond = (middle, beyond) if answers(judge, placed, at) else (hit, middle)
        return hit

    left, top = edge(0, -1, guess.left), edge(1, -1, guess.top)
    right, bottom = edge(0, size[0], guess.right), edge(1, size[1], guess.bottom)
    return Rect(left, top, right + 1 - left, bottom + 1 - top)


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


def _grid(box: Rect, size: Size) -> list[Pixel]:
    least = (size[0] * size[1] / _MOST_SPOTS) ** 0.5
    across, down = (max(1, round(max(side / 2, least))) for side in box.size)
    return list(product(range(across // 2, size[0], across), range(down // 2, size[1], down)))


def loud(judge: Judge, points: Sequence[Pixel]) -> Iterator[Pixel]:
    """Those of `points` that may activate something."""
    if len(points) <= 2:
        yield from points
    elif not judge.quiet(points):
        yield from loud(judge, points[: len(points) // 2])
        yield from loud(judge, points[len(points) // 2 :])
