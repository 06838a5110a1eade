"""Which parts of a picture are in place, and whether the others have a reason not to be.

Patches of the reference are looked for where they belong. If too few are there, the picture is
split into layers that were each placed as one. It is misplaced when a main layer is in the wrong
place, and no real part of it is in the right one.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from harness.findings import Finding
from harness.grid import Grid
from harness.pictures.mistakes import Mistake, mistakes, same_stage, wrong_stage
from harness.pictures.patches import (
    MATCH,
    REACH,
    Floats,
    Patches,
    Placement,
    Plane,
    errors,
    on_picture,
    refine,
    scatter,
)
from harness.pictures.search import FEWEST, Layer, find_layers, guesses
from harness.viewport import Policy, Rect, Viewport, has_bars

LEAST_OFFSET = 2.3
"""Design units. With the next, set below the promised 3 units and 2% to allow for measuring."""
LEAST_ZOOM = 0.0125
SLIGHT_ZOOM = 0.1
"""Text that is hinted at another size can be this much wider or narrower."""
ROUNDING = 1.5
"""Device pixels by which an edge of the stage may seem to be out."""


@dataclass(frozen=True)
class Evidence:
    """A picture, and what to look for in it."""

    grid: Grid
    intended: Viewport
    policy: Policy
    patches: Patches
    reference: Plane
    picture: Plane

    @property
    def cells(self) -> Floats:
        return np.array(self.grid.picture.stage[2:], np.float64)

    @property
    def home(self) -> Placement:
        return self.placement(Rect(*self.intended.stage))

    def placement(self, stage: Rect) -> Placement:
        box = self.grid.picture.rect_to_device(self.grid.viewport.rect_to_design(stage))
        return Placement.of(box.size / self.cells, np.array(box[:2]))

    def stage(self, placement: Placement) -> Rect:
        box = *placement.offset.tolist(), *(placement.scale * self.cells).tolist()
        return self.grid.on_device(box)

    def errors(self, placement: Placement) -> Floats:
        return errors(self.patches, self.picture, placement)

    def layer(self, placement: Placement) -> Layer:
        error = self.errors(placement)
        return Layer(placement, self.patches.only(error < MATCH), error[error < MATCH])


def judge(evidence: Evidence, max_distortion: float) -> list[Finding] | None:
    """The findings, none if the picture is in place, or None if the patches do not say."""
    patches, picture, home = evidence.patches, evidence.picture, evidence.home
    if len(patches) < FEWEST:
        return None
    near = evidence.layer(refine(patches, picture, home))
    most = (near.patches.telling.sum(axis=0) >= 0.6 * patches.telling.sum(axis=0)).all()
    if most and _in_place(near, evidence):
        return []

    right = evidence.intended.stage
    usual = [m for m in mistakes(evidence.intended, evidence.policy) if m.stage != right]
    tried = [near.placement, *(evidence.placement(mistake.stage) for mistake in usual)]
    layers = list(
        find_layers(patches, picture, home, tried + guesses(evidence.reference, picture, home))
    )
    at_home = evidence.errors(home)
    unexplained = np.ones(len(patches), np.bool_)
    for layer in layers:
        stage = evidence.stage(layer.placement)
        mistake = next((m for m in usual if same_stage(stage, m.stage, evidence.intended)), None)
        error = evidence.errors(layer.placement)
        found = unexplained & (error < MATCH)
        # Stripes and grids are found at home as well, which says nothing either way.
        stayed = unexplained & (at_home < MATCH) & (error > 3 * at_home + 0.1)
        moved = found & (at_home > 2 * error)
        possible = unexplained & on_picture(patches, picture, layer.placement)
        if _in_place(layer, evidence):
            if (found & (error < MATCH / 3)).sum() >= 0.1 * unexplained.sum():
                return []
        elif _is_backdrop(layer, mistake, layers, evidence) or _is_anchored(layer, evidence):
            unexplained &= ~found
        elif stayed.sum() >= max(FEWEST, 0.25 * moved.sum()):
            return []
        elif moved.sum() >= FEWEST and found.sum() >= max(
            0.4 * possible.sum(), 0.1 * unexplained.sum()
        ):
            return wrong_stage(stage, mistake, evidence.intended, max_distortion)
    return None


def _in_place(layer: Layer, evidence: Evidence) -> bool:
    placement, patches, home = layer.placement, layer.patches, evidence.home
    if len(patches) < FEWEST:
        return False
    pixels = evidence.grid.stage[2:] / evidence.cells
    units = evidence.grid.design / evidence.cells
    shifts = placement.apply(patches.centres) - home.apply(patches.centres)
    shift = abs(shifts.mean(axis=0))
    # Text that is a little wider drifts from where it starts; an offset moves all of it.
    throughout = np.maximum(shifts.min(axis=0), -shifts.max(axis=0)) > shift / 2
    if (throughout & (shift * units >= LEAST_OFFSET) & (shift * pixels > ROUNDING)).any():
        return False

    zoom = placement.scale / home.scale - 1
    if abs(zoom).max() >= SLIGHT_ZOOM:
        return False
    span = np.ptp(patches.centres, axis=0)
    # Each edge of the stage may be a pixel out, and point sampling moves features by up to another.
    rounding = 2 / np.array(evidence.grid.stage[2:]) + 1 / (span * pixels + 1)
    wide = span >= np.array(evidence.grid.shown[2:]) / 4
    zoomed = wide & (abs(zoom) >= np.maximum(LEAST_ZOOM, rounding))
    if not zoomed.any():
        return True
    unzoomed = Placement.of(home.scale, home.offset + shifts.mean(axis=0))
    if errors(patches, evidence.picture, unzoomed).mean() < 1.15 * layer.errors.mean():
        return True
    # Hinting changes widths alone, and unevenly, so no one scale fits it closely.
    even = abs(zoom[0] - zoom[1]) < abs(zoom).max() / 2
    close = np.quantile(layer.errors, 0.75) < 0.02
    return not (even or zoomed[1] or close or scatter(patches, evidence.picture, placement) < 0.2)


def _is_backdrop(
    layer: Layer, mistake: Mistake | None, layers: Sequence[Layer], evidence: Evidence
) -> bool:
    """Whether this follows another policy, while a further layer has the scale of the scene's."""
    if not (mistake and mistake.layered):
        return False
    limit = min(0.03, _zoom(layer, evidence) / 2)
    return limit > 0.003 and any(
        _zoom(other, evidence) < limit and np.count_nonzero(other.errors < MATCH / 2) >= FEWEST
        for other in layers
    )


def _zoom(layer: Layer, evidence: Evidence) -> float:
    return float(abs(layer.placement.scale / evidence.home.scale - 1).max())


def _is_anchored(layer: Layer, evidence: Evidence) -> bool:
    """Whether this is a piece at one side of the stage that went with that side of the screen."""
    home, centres = evidence.home, layer.patches.centres
    if has_bars(evidence.policy) or _zoom(layer, evidence) > 0.03:
        return False
    shift = (layer.placement.apply(centres) - home.apply(centres)).mean(axis=0)
    at_side = (centres.max(axis=0) < evidence.cells / 3) | (
        centres.min(axis=0) > evidence.cells / 1.5
    )
    return bool((at_side & (abs(shift) > 2 * REACH)).any())
