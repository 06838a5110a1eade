"""From the labels on a device's screen to those that a baseline records."""

from collections.abc import Iterable, Sequence

from harness.checks.cell_run import CellRun
from harness.checks.layout.shape import region
from harness.checks.text.suspect import OUT_OF_SIGHT
from harness.checks.verdict import Verdict
from harness.protocol.drawn import Drawn
from harness.results.labels import RecordedLabel, ScreenText
from harness.screen_items import Label, labels
from harness.screen_items.labels import whole
from harness.viewport import Rect, Viewport


def note_labels(run: CellRun) -> Verdict:
    """A snapshot's labels, to be recorded with it. No rule judges them; they name what changes."""
    if not run.offers_or_records:
        return Verdict()
    view, viewport = run.game.view, run.game.view.screen.viewport
    read = unmasked(run.game.drawn(), viewport, view.masks)
    return Verdict(text=ScreenText(tuple(recorded(label, viewport) for label in read)))


def unmasked(drawn: Drawn, viewport: Viewport, masks: Sequence[Sequence[float]]) -> list[Label]:
    """The texts in reading order, less those under `masks`, which may differ on every run."""
    return [
        label
        for label in labels(drawn)
        if not any(viewport.rect_to_design(label.bounds).overlaps(Rect(*mask)) for mask in masks)
    ]


def readable(read: Iterable[Label]) -> list[Label]:
    """Those of `read` that are not dimmed into the background."""
    return [label for label in read if label.item.dimmed <= OUT_OF_SIGHT]


def recorded(label: Label, viewport: Viewport) -> RecordedLabel:
    """`label` in design units."""
    item = label.item
    colour = f"#{bytes(item.colour).hex()}" if item.colour else ""
    size = round(item.size / viewport.scale[1], 1)
    return RecordedLabel(label.name, region(whole(item), viewport), size, colour)
