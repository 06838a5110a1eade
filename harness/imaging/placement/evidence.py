"""A picture, the patches to look for in it, and where they belong."""

from dataclasses import dataclass

import numpy as np

from harness.imaging.grid import Grid
from harness.imaging.placement.patches import MATCH, Floats, Patches, Placement, Plane, errors
from harness.imaging.placement.search import FoundLayer
from harness.viewport import Policy, Rect, Viewport


@dataclass(frozen=True)
class Evidence:
    """All that placement is judged on: both pictures, the patches, and the intended stage."""

    grid: Grid
    intended: Viewport
    policy: Policy
    patches: Patches
    reference: Plane
    picture: Plane

    @property
    def cells(self) -> Floats:
        """The stage's width and height in picture pixels."""
        return np.array(self.grid.picture.stage[2:], np.float64)

    @property
    def home(self) -> Placement:
        """The placement that the policy asks for."""
        return self.placement(Rect(*self.intended.stage))

    def placement(self, stage: Rect) -> Placement:
        """The placement that puts the reference on `stage`, which is in device pixels."""
        box = self.grid.picture.rect_to_device(self.grid.viewport.rect_to_design(stage))
        return Placement.of(box.size / self.cells, np.array(box[:2]))

    def stage(self, placement: Placement) -> Rect:
        """Where `placement` puts the reference, in device pixels."""
        box = *placement.offset.tolist(), *(placement.scale * self.cells).tolist()
        return self.grid.on_device(box)

    def errors(self, placement: Placement) -> Floats:
        """Each patch's error under `placement`: 0 for a match, about 1 for none."""
        return errors(self.patches, self.picture, placement)

    def layer(self, placement: Placement) -> FoundLayer:
        """The patches that are found under `placement`."""
        error = self.errors(placement)
        return FoundLayer(placement, self.patches.only(error < MATCH), error[error < MATCH])

    def shifts(self, layer: FoundLayer) -> Floats:
        """How far each patch is from home, in picture pixels."""
        centres = layer.patches.centres
        return layer.placement.apply(centres) - self.home.apply(centres)

    def zoom(self, layer: FoundLayer) -> float:
        """The share by which the layer's scale differs from home's, on the worse axis."""
        return float(abs(layer.placement.scale / self.home.scale - 1).max())
