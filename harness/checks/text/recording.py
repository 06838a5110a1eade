"""From the labels on a device's screen to those that a baseline records."""

from collections.abc import Sequence

from harness.checks.layout.shape import region
from harness.protocol.drawn import Drawn
from harness.results.labels import RecordedLabel
from harness.screen_items import Label, labels
from harness.screen_items.labels import whole
from harness.viewport import Rect, Viewport


def unmasked(drawn: Drawn, viewport: Viewport, masks: Sequence[Sequence[float]]) -> list[Label]:
    """The texts in reading order, less those under `masks`, which may differ on every run."""
    return [
        label
        for label in labels(drawn)
        if not any(viewport.rect_to_design(label.bounds).overlaps(Rect(*mask)) for mask in masks)
    ]


def recorded(label: Label, viewport: Viewport) -> RecordedLabel:
    """`label` in design units."""
    item = label.item
    colour = f"#{bytes(item.colour).hex()}" if item.colour else ""
    size = round(item.size / viewport.scale[1], 1)
    return RecordedLabel(label.name, region(whole(item), viewport), size, colour)
