"""Whether the picture lies where its policy puts it.

Patches of the reference are looked for where they belong. If too few are there, the picture is
split into layers that were each placed as one. It is misplaced when a main layer is in the wrong
place, and no real part of it is in the right one.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from harness.findings import Finding
from harness.grid import Grid, Mask, Picture, Pixels, area
from harness.pictures.comparison import covered
from harness.pictures.mistakes import (
    ONE_VIEWPORT,
    Mistake,
    misplaced,
    mistakes,
    same_stage,
    wrong_stage,
)
from harness.pictures.patches import (
    MATCH,
    REACH,
    TILES,
    Floats,
    Patches,
    Placement,
    Plane,
    errors,
    on_picture,
    pick_patches,
    planes,
    refine,
)
from harness.pictures.search import FEWEST, Layer, find_layers, guesses
from harness.pictures.strips import covered_sides, like
from harness.pixels import distance, hex_colour, resized
from harness.viewport import Policy, Rect, Viewport, has_bars

LEAST_OFFSET = 2.3
"""Design units. With the next, set below the promised 3 units and 2% to allow for measuring."""
LEAST_ZOOM = 0.015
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


def check_placement(
    actual: Picture,
    reference: Pixels,
    *,
    policy: Policy,
    masks: Sequence[Sequence[float]],
    max_distortion: float,
) -> list[Finding] | None:
    """What is wrong with the picture's place, or None if it cannot be judged.

    `reference` is the same scene on a screen of design size. `masks` are in design units.
    """
    grid = actual.grid
    x, y, width, height = grid.picture.stage
    left, top, across, down = grid.shown
    seen = area((left - x, top - y, across, down))
    reference = resized(reference, (width, height))
    shown, expected = actual.pixels[area(grid.shown)], reference[seen]
    if not masks and np.array_equal(shown, expected):
        return None if _plain(expected) else []

    hidden = covered(grid, masks)[area(grid.shown)]
    usable = np.zeros(reference.shape, np.bool_)
    usable[seen] = ~covered(grid, [_widened(mask, grid) for mask in masks])[area(grid.shown)]
    wanted, picture = planes(reference, actual.pixels)
    stage = grid.stage if policy == "screen" else Viewport.of(*grid[:2], policy).stage
    intended = Viewport.onto(grid.design, grid.screen, stage)
    evidence = Evidence(grid, intended, policy, pick_patches(wanted, usable), picture)
    patches = evidence.patches.only(on_picture(evidence.patches, picture, evidence.home))
    evidence = Evidence(grid, intended, policy, patches, picture)

    if _plain(actual.pixels) and _differs(shown, expected, hidden):
        what = f"the frame is blank: all of it is {hex_colour(int(shown[0, 0]))}"
        return [misplaced("blank", what, "Check that the game draws at this size, on the screen.")]
    verdict = _judge(evidence, wanted, max_distortion) if len(patches) >= FEWEST else None
    if verdict:
        return verdict
    if cropped := _cropped(actual, expected, hidden, policy):
        return [cropped]
    if verdict is None and len(patches) > TILES / 4 and _unlike(shown, expected, hidden):
        what = "nothing on the stage is where it is at design size"
        fix = f"{ONE_VIEWPORT} Mask whatever is meant to differ between screens."
        return [misplaced("unlike the design", what, fix)]
    return verdict


def _judge(evidence: Evidence, reference: Plane, max_distortion: float) -> list[Finding] | None:
    patches, picture, home = evidence.patches, evidence.picture, evidence.home
    near = evidence.layer(refine(patches, picture, home))
    most = (near.patches.telling.sum(axis=0) >= 0.6 * patches.telling.sum(axis=0)).all()
    if most and _in_place(near, evidence):
        return []

    usual = list(mistakes(evidence.intended, evidence.policy))
    tried = [near.placement, *(evidence.placement(mistake.stage) for mistake in usual)]
    layers = list(find_layers(patches, picture, home, tried + guesses(reference, picture, home)))
    at_home = evidence.errors(home)
    left, verdict = np.ones(len(patches), np.bool_), None
    for layer in layers:
        stage = evidence.stage(layer.placement)
        mistake = next((m for m in usual if same_stage(stage, m.stage, evidence.intended)), None)
        error = evidence.errors(layer.placement)
        found = left & (error < MATCH)
        # Stripes and grids are found at home as well, which says nothing either way.
        stayed = left & (at_home < MATCH) & (error > 3 * at_home + 0.1)
        moved = found & (at_home > 2 * error)
        possible = left & on_picture(patches, picture, layer.placement)
        if _in_place(layer, evidence):
            if found.sum() >= 0.1 * left.sum():
                return []
        elif _is_backdrop(layer, mistake, layers, evidence) or _is_anchored(layer, evidence):
            left &= ~found
        elif stayed.sum() >= max(FEWEST, 0.25 * moved.sum()):
            return []
        elif moved.sum() >= FEWEST and found.sum() >= max(0.4 * possible.sum(), 0.1 * left.sum()):
            return wrong_stage(stage, mistake, evidence.intended, max_distortion)
    return verdict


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
    wide = np.ptp(patches.centres, axis=0) >= np.array(evidence.grid.shown[2:]) / 4
    zoomed = wide & (abs(zoom) >= LEAST_ZOOM) & (abs(zoom) * evidence.grid.stage[2:] > 2.2)
    if not zoomed.any():
        return True
    unzoomed = Placement.of(home.scale, home.offset + shifts.mean(axis=0))
    if errors(patches, evidence.picture, unzoomed).mean() < 1.5 * layer.errors.mean():
        return True
    # Hinting changes widths alone, and unevenly, so no one scale fits it closely.
    even = abs(zoom[0] - zoom[1]) < abs(zoom).max() / 2
    return not (even or zoomed[1] or np.quantile(layer.errors, 0.75) < 0.02)


def _is_backdrop(
    layer: Layer, mistake: Mistake | None, layers: Sequence[Layer], evidence: Evidence
) -> bool:
    """Whether this follows another policy, while a further layer has the scale of the scene's."""
    if not (mistake and mistake.layered):
        return False
    return any(
        abs(other.placement.scale / evidence.home.scale - 1).max() < 0.03
        and np.count_nonzero(other.errors < MATCH / 2) >= FEWEST
        for other in layers
        if other is not layer
    )


def _is_anchored(layer: Layer, evidence: Evidence) -> bool:
    """Whether this is a piece at one side of the stage that went with that side of the screen."""
    home, centres = evidence.home, layer.patches.centres
    if has_bars(evidence.policy) or abs(layer.placement.scale / home.scale - 1).max() > 0.03:
        return False
    shift = (layer.placement.apply(centres) - home.apply(centres)).mean(axis=0)
    at_side = (centres.max(axis=0) < evidence.cells / 3) | (
        centres.min(axis=0) > evidence.cells / 1.5
    )
    return bool((at_side & (abs(shift) > 2 * REACH)).any())


def _cropped(actual: Picture, expected: Pixels, hidden: Mask, policy: Policy) -> Finding | None:
    scale = actual.grid.picture.scale
    across, down = (max(2, round(3 * cells)) for cells in scale)
    sides = dict(covered_sides(actual, expected, hidden, (across, down), has_bars(policy)))
    if not sides:
        return None
    amounts = " and ".join(
        f"{round(lines / scale[side in ('top', 'bottom')])} at the {side}"
        for side, lines in sides.items()
    )
    what = f"the picture is cropped: a plain strip covers the stage, {amounts}, in design units"
    return misplaced("cropped", what, f"Check the clip rectangle and the bars. {ONE_VIEWPORT}")


def _widened(mask: Sequence[float], grid: Grid) -> Floats:
    """A mask, and every place where a patch would reach into it."""
    across, down = (REACH + 1) / np.array(grid.picture.scale)
    return np.array(mask) + np.array((-across, -down, 2 * across, 2 * down))


def _plain(pixels: Pixels) -> bool:
    colour = int(pixels[0, 0])
    return all(like(part, colour).all() for part in (pixels[::16, ::16], pixels))


def _differs(shown: Pixels, expected: Pixels, hidden: Mask) -> bool:
    return bool(((distance(shown, expected) > 12) & ~hidden).any())


def _unlike(shown: Pixels, expected: Pixels, hidden: Mask) -> bool:
    """Whether the two differ even from a distance, where a drift of a few pixels cannot show."""
    one, other = (
        resized(pixels, (16, 16)) for pixels in (np.where(hidden, expected, shown), expected)
    )
    return bool((distance(one, other) > 12).mean() > 0.25)
