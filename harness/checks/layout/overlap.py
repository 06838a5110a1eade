"""target-overlap: one tap must not land on two targets."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from harness.checks.layout.shape import Shape, overlap, region
from harness.results.findings import Finding
from harness.support import limits
from harness.viewport import Viewport

_TOUCHING = 0.5
"""Device pixels of overlap that hold no whole pixel to tap."""
_FIX = "Move them apart, or make one smaller, so that a tap can mean only one of them."
_SOURCE = "pygame-harness"


def overlapping(shapes: Sequence[Shape], viewport: Viewport) -> Iterator[Finding]:
    """A target-overlap finding for each pair of differently named shapes that overlap."""
    listed = 0
    for one, other in neighbours(shapes, _TOUCHING):
        # Shapes with one name are parts of one target.
        if one.name == other.name or not (depth := overlap(one, other, _TOUCHING)):
            continue
        if listed == limits.TARGETS:  # A heap of targets has millions of pairs.
            yield Finding(
                "target-overlap",
                "error",
                f"more than {listed:,} pairs of targets overlap; the rest are not listed.",
                fix=_FIX,
                kind="overlapping",
                required="no overlap",
                found=f"over {listed:,} pairs",
                source=_SOURCE,
            )
            return
        listed += 1
        one, other = sorted((one, other), key=lambda shape: shape.name)
        yield Finding(
            "target-overlap",
            "error",
            f'"{one.name}" and "{other.name}" overlap by {depth:.0f} px.',
            fix=_FIX,
            targets=(one.name, other.name),
            kind="overlapping",
            regions=(region(one.bounds, viewport), region(other.bounds, viewport)),
            required="no overlap",
            found=f"{depth:.0f} px",
            source=_SOURCE,
        )


def neighbours(shapes: Sequence[Shape], allowed: float) -> Iterator[tuple[Shape, Shape]]:
    """The pairs whose bounds overlap by more than `allowed`, by a sweep along the sparser axis."""
    if len(shapes) < 2:
        return
    (_, axis, order, ends) = min(_sweep(shapes, 0, allowed), _sweep(shapes, 1, allowed))
    spans = [_span(shapes[index], 1 - axis, allowed) for index in order]
    for first, (start, stop) in enumerate(spans):
        for second in range(first + 1, ends[first]):
            if spans[second][0] < stop and start < spans[second][1]:
                yield shapes[order[first]], shapes[order[second]]


def _sweep(
    shapes: Sequence[Shape], axis: int, allowed: float
) -> tuple[int, int, list[int], list[int]]:
    """The work, the axis, the shapes in order along it, and where each one's neighbours end."""
    spans = sorted((*_span(shape, axis, allowed), index) for index, shape in enumerate(shapes))
    starts = [start for start, _, _ in spans]
    ends = [bisect_left(starts, stop) for _, stop, _ in spans]
    return sum(ends), axis, [index for _, _, index in spans], ends


def _span(shape: Shape, axis: int, allowed: float) -> tuple[float, float]:
    start = shape.bounds[axis]
    return start, start + shape.bounds[axis + 2] - allowed
