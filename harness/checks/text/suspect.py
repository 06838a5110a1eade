"""What a text rule gives: a finding that holds if its texts turn out to stand still."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from harness.checks.layout.shape import region
from harness.imaging.wording import quoted
from harness.protocol.drawn import Item
from harness.results.findings import Finding
from harness.screen_items import Label
from harness.screen_items.labels import whole
from harness.viewport import Rect, Viewport

_STAND_IN_EXCESS = 0.3
"""The share of a text's width that may be due to the stand-in font. It is bold and wide."""
_STAND_IN_FIX = (
    "It is drawn in the harness's stand-in for a system font, so players may see otherwise. To "
    "check it, put that font's file in the `fonts` setting."
)


class Suspect(NamedTuple):
    """A fault in one frame, and the texts that it concerns."""

    finding: Finding
    labels: tuple[Label, ...]


def suspect(
    code: str,
    labels: Sequence[Label],
    says: str,
    kind: str,
    fix: str,
    viewport: Viewport,
    *,
    found: str = "",
    doubtful: bool = False,
) -> Suspect:
    """An error that names `labels` and goes on with `says`. A warning if the font is `doubtful`."""
    finding = Finding(
        code,
        "error",
        f"{' and '.join(quoted(label.name) for label in labels)} {says}.",
        tuple(label.name for label in labels),
        kind,
        tuple(region(whole(label.item), viewport) for label in labels),
        found=found,
        fix=fix,
    )
    if doubtful:
        finding = replace(finding, severity="warning", fix=_STAND_IN_FIX)
    return Suspect(finding, tuple(labels))


def font_may_explain(item: Item, pixels: float) -> bool:
    """Whether a text might be `pixels` narrower in the system font that the game asked for."""
    return item.stand_in and pixels <= _STAND_IN_EXCESS * whole(item).width


def shared(one: Rect, other: Rect) -> Rect | None:
    """Where two rectangles overlap, if they do."""
    x, y = max(one.x, other.x), max(one.y, other.y)
    width, height = min(one.right, other.right) - x, min(one.bottom, other.bottom) - y
    return Rect(x, y, width, height) if width > 0 and height > 0 else None


def has_words(label: Label) -> bool:
    """Whether there is anything to read. A row of dashes or stars is an ornament."""
    return any(character.isalnum() for character in label.name)
