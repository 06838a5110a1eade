"""Which pixels of a picture differ from its golden."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from harness.imaging.compare.curve_specks import ragged_edges
from harness.imaging.grid import Grid, Mask, Picture, Pixels
from harness.imaging.mapping import gather, regridded, scale_forward, spread
from harness.imaging.pixels import RGB, bands, distance
from harness.protocol.curves import Curve

EDGE_DECIMALS = 6
"""Decimal places of a pixel kept in a mask's edge: far coarser than floating-point error."""


@dataclass(frozen=True)
class Difference:
    """The result of comparing a picture with its golden."""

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
    forgive: Sequence[Curve],
) -> Difference:
    """Find the pixels of `actual` that are more than `tolerance` levels from `expected`.

    `actual` is `frame` mapped back. Pixels under `masks`, which are in design units, and specks on
    the curves in `forgive` do not count.
    """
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
    ragged = ragged_edges(before, after, differs, tolerance, forgive, grid)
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
    return slice(
        max(0, math.floor(round(start, EDGE_DECIMALS))),
        max(0, math.ceil(round(end, EDGE_DECIMALS))),
    )
