"""Reasons for a layer of a correct picture not to be where the design has it."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from harness.imaging.placement.evidence import Evidence
from harness.imaging.placement.mistakes import Mistake
from harness.imaging.placement.patches import MATCH, REACH, Placement, errors
from harness.imaging.placement.search import FEWEST, Layer
from harness.viewport import has_bars


def is_backdrop(
    layer: Layer, mistake: Mistake | None, layers: Sequence[Layer], evidence: Evidence
) -> bool:
    """Whether this follows another policy, while a further layer has the scale of the scene's."""
    # Art that is not of the design's shape covers the margins at a scale that no policy gives.
    zoom = layer.placement.scale / evidence.home.scale
    covers = not has_bars(evidence.policy) and zoom.min() > 0.99 and zoom.max() > 1.03
    if not (covers or (mistake and mistake.layered)):
        return False
    limit = min(0.03, evidence.zoom(layer) / 2)
    return limit > 0.003 and any(
        evidence.zoom(other) < limit
        and (np.count_nonzero(other.errors < MATCH / 2) >= FEWEST or _is_pinned(other, evidence))
        for other in layers
    )


def _is_pinned(layer: Layer, evidence: Evidence) -> bool:
    """Whether this moved by just the width of a margin, which a loose match by chance does not."""
    shift, margin = abs(evidence.shifts(layer).mean(axis=0)), abs(evidence.home.offset)
    moved = shift > REACH
    return bool(moved.any() and (abs(shift - margin)[moved] < REACH / 2).all())


def is_anchored(layer: Layer, earlier: Sequence[Layer], evidence: Evidence) -> bool:
    """Whether this went with the sides of the screen. `earlier` layers are known to have."""
    return not has_bars(evidence.policy) and (
        _is_one_piece(layer, evidence)
        or any(_is_with(layer, other) for other in earlier)
        or _is_several_pieces(layer, evidence)
    )


def _is_one_piece(layer: Layer, evidence: Evidence) -> bool:
    """Whether this is a piece at one side of the stage that went with that side of the screen."""
    if evidence.zoom(layer) > 0.03:
        return False
    places = layer.patches.centres / evidence.cells
    at_side = (places.max(axis=0) < 1 / 3) | (places.min(axis=0) > 2 / 3)
    return bool((at_side & (abs(evidence.shifts(layer).mean(axis=0)) > 2 * REACH)).any())


def _is_with(layer: Layer, other: Layer) -> bool:
    """Whether these are only the looser matches of `other`."""
    centres = layer.patches.centres
    gaps = layer.placement.apply(centres) - other.placement.apply(centres)
    return bool(abs(gaps).max() < REACH / 2)


def _is_several_pieces(layer: Layer, evidence: Evidence) -> bool:
    """Whether pieces that each stayed, or went with their own side, fit as well as this layer."""
    if abs(evidence.home.offset).max() < REACH:
        return False
    home, places = evidence.home, layer.patches.centres / evidence.cells
    sides = (places > 2 / 3).astype(np.intp) - (places < 1 / 3)
    best = np.full(len(places), np.inf)
    steps = list(product((-1, 0, 1), repeat=2))
    for towards, rounding in product(steps, steps):
        placement = Placement.of(home.scale, home.offset * np.add(towards, 1) + rounding)
        free = (np.equal(towards, 0) | (sides == towards)).all(axis=1)
        best[free] = np.minimum(best, errors(layer.patches, evidence.picture, placement))[free]
    return bool(best.mean() <= layer.errors.mean() + 0.02)
