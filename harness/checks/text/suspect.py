"""What a text rule gives: a finding that holds if its texts turn out to stand still."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from harness.checks.layout.shape import region
from harness.protocol.drawn import Item
from harness.results.findings import Finding
from harness.screen_items import Label
from harness.screen_items.labels import whole
from harness.screen_items.rects import ROUNDING
from harness.support.wording import quoted
from harness.viewport import Viewport

Side: TypeAlias = Literal["left", "top", "right", "bottom"]
SIDES: tuple[Side, ...] = "left", "top", "right", "bottom"
"""In the order of `margins`."""
INWARDS = dict(zip(SIDES, ((1, 0), (0, 1), (-1, 0), (0, -1)), strict=True))
"""The way that a text must move to come into view, by the side on which it is cut."""
OUT_OF_SIGHT = 0.5
"""How dimmed a text may be and still be read. Under a dialog's veil it is more."""
_NOTICED = 0.15
"""In ems: the least ink whose loss shows. It is a letter's stem, or most of a descender."""
STAND_IN_EXCESS = 0.3
"""The share of a text's width that may be due to the stand-in font. It is bold and wide."""
STAND_IN_DOUBT = (
    "It is drawn in the harness's stand-in for a system font, so players may see otherwise. To "
    "check it, put that font's file in the `fonts` setting."
)


class Suspect(NamedTuple):
    """A fault in one frame, and the texts that it concerns."""

    finding: Finding
    labels: tuple[Label, ...]
    cut_at: Side | None = None
    """The edge that hides part of it. It is no fault if scrolling brings that into view."""
    covered: bool = False
    """Whether something lies over it. It is no fault if that is only passing by."""


def suspect(
    code: str,
    labels: Sequence[Label],
    says: str,
    kind: str,
    fix: str,
    viewport: Viewport,
    *,
    found: str = "",
    doubt: str = "",
) -> Suspect:
    """An error that names `labels` and goes on with `says`. With a `doubt`, only a warning."""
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
    if doubt:
        finding = replace(finding, severity="warning", fix=doubt)
    return Suspect(finding, tuple(labels))


def font_doubt(item: Item, pixels: float) -> str:
    """A doubt, if a text might be `pixels` narrower in the system font that the game asked for."""
    narrower = item.stand_in and pixels <= STAND_IN_EXCESS * whole(item).width
    return STAND_IN_DOUBT if narrower else ""


def least_noticed(item: Item) -> float:
    """How many pixels of a text may be lost, or stick out, before that shows."""
    return max(_NOTICED * item.size, ROUNDING)


def has_words(label: Label) -> bool:
    """Whether there is anything to read. A row of dashes or stars is an ornament."""
    return any(character.isalnum() for character in label.name)
