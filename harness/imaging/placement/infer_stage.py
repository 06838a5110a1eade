"""Finds a game's stage by searching its frame for its design-size picture."""

import numpy as np

from harness.imaging.grid import Pixels
from harness.imaging.pixels import resized
from harness.imaging.placement.mistakes import mistakes, same_stage
from harness.imaging.placement.patches import Placement, on_picture, pick_patches, planes
from harness.imaging.placement.search import FEWEST, find_layers, guesses, is_main
from harness.viewport import Rect, Viewport


def infer_stage(frame: Pixels, reference: Pixels) -> Rect | None:
    """Where `reference` lies in `frame`, in whole device pixels; None if it is not to be found."""
    fit = Viewport.of(reference.shape[::-1], frame.shape[::-1], "fit")
    usual = [Rect(*fit.stage), *(mistake.stage for mistake in mistakes(fit, "fit"))]
    unscaled = Rect(0, 0, *fit.design)
    # A small stage shows too little detail at the scale that fits, so look closer too.
    stage = _search(frame, reference, usual) or _search(frame, reference, [unscaled, *usual])
    if stage is None:
        return None
    stage = found_near(frame, reference, stage) or stage
    x, y, right, bottom = map(round, (stage.x, stage.y, stage.right, stage.bottom))
    measured = Rect(x, y, right - x, bottom - y)
    near = [known for known in usual if same_stage(stage, known, fit)]
    return min(near, key=lambda known: abs(np.subtract(known, stage)).sum(), default=measured)


def found_near(frame: Pixels, reference: Pixels, stage: Rect) -> Rect | None:
    """The measured stage of `reference` if it is within a pixel or two of `stage`, or None."""
    return _search(frame, reference, [stage])


def _search(frame: Pixels, reference: Pixels, stages: list[Rect]) -> Rect | None:
    """Look with both pictures at the size that they would share if the first stage were right."""
    screen, design = np.array(frame.shape[::-1]), np.array(reference.shape[::-1])
    scale = stages[0].size / design
    size = np.maximum(1, screen / np.maximum(scale, 1)).round().astype(int)
    cells = np.maximum(1, design * np.minimum(scale, 1)).round().astype(int)
    wanted, picture = planes(resized(reference, tuple(cells)), resized(frame, tuple(size)))
    patches = pick_patches(wanted, np.ones(wanted.shape, np.bool_))
    shrink = size / screen
    tried = [Placement.of(shrink * stage.size / cells, shrink * stage[:2]) for stage in stages]
    if len(patches) < FEWEST:
        return None
    if len(stages) > 1:
        tried += guesses(wanted, picture, tried[0])
    layer = next(find_layers(patches, picture, tried[0], tried[1:]), None)
    if layer is None:
        return None
    possible = on_picture(patches, picture, layer.placement).sum()
    if not is_main(len(layer.patches), possible, len(patches)):
        return None
    corner, extent = layer.placement.offset / shrink, layer.placement.scale * cells / shrink
    return Rect(*corner.tolist(), *extent.tolist())
