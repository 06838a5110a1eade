"""A picture, the patches to look for in it, and where they belong."""

from dataclasses import dataclass

import numpy as np

from harness.imaging.grid import Grid
from harness.imaging.placement.patches import MATCH, Floats, Patches, Placement, Plane, errors
from harness.imaging.placement.search import Layer
from harness.viewport import Policy, Rect, Viewport


@dataclass(frozen=True)
class Evidence:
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

    def shifts(self, layer: Layer) -> Floats:
        """How far each patch is from home, in picture pixels."""
        centres = layer.patches.centres
        return layer.placement.apply(centres) - self.home.apply(centres)

    def zoom(self, layer: Layer) -> float:
        return float(abs(layer.placement.scale / self.home.scale - 1).max())
