"""Which pixels of a picture differ from its golden."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from harness.grid import Grid, Mask, Picture, Pixels
from harness.pictures.mapping import gather, regridded, scale_forward, spread
from harness.pixels import RGB, bands, distance

MOST_FORGIVEN = 50
"""Pixels of ragged edge that one cell may have."""


@dataclass(frozen=True)
class Difference:
    mask: Mask
    """The picture pixels that differ, after tolerance, masks and forgiveness."""
    count: int
    forgiven: int
    """Pixels of ragged edge left out of `mask`."""
    identical: bool
    """Whether no pixel differs at all, even before tolerance and masks."""


def compare(
    expected: Picture,
    actual: Picture,
    frame: Pixels,
    *,
    tolerance: int,
    masks: Sequence[Sequence[float]],
    forgive: bool,
) -> Difference:
    """`actual` is `frame` mapped back, and `masks` are in design units."""
    grid = actual.grid
    same_grid, expected = expected.grid == grid, regridded(expected, grid)
    # Averaging would dilute a faint seam, and an exact golden says what each device pixel was.
    on_device = expected.exact and not actual.exact
    if on_device:
        before, after = scale_forward(expected), frame & RGB
    else:
        before, after = expected.pixels, actual.pixels

    differs = np.zeros(after.shape, np.bool_)
    identical = same_grid and expected.exact == actual.exact
    for band in bands(*after.shape):
        if not np.array_equal(before[band], after[band]):
            identical = False
            differs[band] = distance(before[band], after[band]) > tolerance
    if identical:
        return Difference(differs, 0, 0, identical=True)

    if masks:
        hidden = covered(grid, masks)
        differs &= ~(spread(hidden, grid) if on_device else hidden)
    ragged = _ragged_edges(before, after, differs, tolerance) if forgive else []
    for pixel in ragged:
        differs[pixel] = False
    mask = gather(differs, grid) if on_device else differs
    return Difference(mask, int(np.count_nonzero(mask)), len(ragged), identical=False)


def covered(grid: Grid, rects: Sequence[Sequence[float]]) -> Mask:
    """The picture pixels that any of `rects`, in design units, reaches into."""
    mask = np.zeros(grid.size[::-1], np.bool_)
    for rect in rects:
        box = grid.picture.rect_to_device(rect)
        mask[_whole(box.top, box.bottom), _whole(box.left, box.right)] = True
    return mask


def _whole(start: float, end: float) -> slice:
    # Rounded first, so that floating-point dust never widens a mask by a pixel.
    return slice(max(0, math.floor(round(start, 6))), max(0, math.ceil(round(end, 6))))


def _ragged_edges(
    before: Pixels, after: Pixels, differs: Mask, tolerance: int
) -> list[tuple[int, int]]:
    """Specks of one or two pixels where each picture has the other's colour next door."""
    if np.count_nonzero(differs) > MOST_FORGIVEN:
        return []  # Too many specks, or something else as well: it fails either way.
    pixels = {divmod(int(index), differs.shape[1]) for index in np.flatnonzero(differs)}

    def touching(pixel: tuple[int, int]) -> set[tuple[int, int]]:
        return pixels.intersection(product(*(range(at - 1, at + 2) for at in pixel)))

    def borrowed(pixel: tuple[int, int]) -> bool:
        y, x = pixel
        around = np.s_[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2]
        return all(
            distance(one[around], np.full_like(one[around], other[pixel])).min() <= tolerance
            for one, other in ((before, after), (after, before))
        )

    return [
        pixel
        for pixel in sorted(pixels)
        if all(len(touching(part)) <= 2 and borrowed(part) for part in touching(pixel))
    ]
