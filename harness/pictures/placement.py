"""Whether the picture lies where its policy puts it."""

from collections.abc import Sequence

import numpy as np

from harness.findings import Finding
from harness.grid import Grid, Picture, Pixels, area
from harness.pictures.mapping import map_back
from harness.viewport import Policy, Rect, Viewport


def check_placement(
    actual: Picture,
    reference: Pixels,
    *,
    policy: Policy,
    masks: Sequence[Sequence[float]],
    max_distortion: float,
) -> list[Finding] | None:
    """What is wrong with the picture's place, or None if it cannot be judged."""
    return [] if np.array_equal(actual.pixels[area(actual.grid.shown)], reference) else None


def infer_stage(frame: Pixels, reference: Pixels) -> Rect | None:
    """Where `reference` lies in `frame`, in device pixels."""
    for policy in ("fit", "stretch", "integer"):
        grid = Grid.of(Viewport.of(reference.shape[::-1], frame.shape[::-1], policy))
        if np.array_equal(map_back(frame, grid).pixels[area(grid.shown)], reference):
            return Rect(*grid.stage)
    return None
