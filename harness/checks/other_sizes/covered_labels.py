"""text-covered: a label that is whole at another size must not be partly covered at this one."""

from collections.abc import Hashable, Iterator

from harness.checks.sight import Sight
from harness.checks.text.recording import readable, unmasked
from harness.checks.text.slants import ink_boxes
from harness.checks.text.suspect import (
    SIDES,
    Suspect,
    font_doubt,
    has_words,
    least_noticed,
    suspect,
)
from harness.protocol.drawn import Drawn, Item
from harness.screen_items import Label, plain_words
from harness.screen_items.labels import whole
from harness.screen_items.rects import ROUNDING, area, margins, shared
from harness.viewport import Rect, Viewport

COVER_FIX = "Work out the place and size of both from the room that the screen has."
_DIALOG_FIX = "If that is a dialog, dim what lies behind it, or allow this."


def covered_labels(sight: Sight) -> dict[Hashable, Suspect | None]:
    """Each label by its words, with a flaw if something that was drawn later hides a part of it.

    A label that has lost too little to notice is left out: it is neither flawed nor whole.
    """
    viewport, drawn = sight.view.screen.viewport, sight.drawn
    labels, touched, flaws = set[Hashable](), set[Hashable](), dict[Hashable, Suspect | None]()
    for label in filter(has_words, readable(unmasked(drawn, viewport, sight.view.masks))):
        if label.item.in_world:
            continue
        labels.add(key := plain_words(label.name))
        for cover, under in _covers(drawn, label):
            touched.add(key)
            if min(under.size) > least_noticed(label.item) and key not in flaws:
                by_dialog = is_dialog(cover, drawn.stage)
                flaws[key] = _covered(label, under, by_dialog, viewport)
    return dict.fromkeys(labels - touched) | flaws


def _covers(drawn: Drawn, label: Label) -> Iterator[tuple[Item, Rect]]:
    """Each solid thing that was drawn over `label`, and the part of its ink under that."""
    item = label.item
    ink = item.clipped or item.bounds
    for cover in () if item.parts == (ink,) else drawn.items[label.order :]:
        is_solid = cover.kind != "text" and cover.filled and not cover.dimmed
        if is_solid and (under := shared(ink, whole(cover))):
            showing = sum(area(piece) for part in item.parts if (piece := shared(part, under)))
            if 2 * showing < area(under):
                inked = ink_boxes(item._replace(parts=(under,)))
                yield from ((cover, part) for part in inked)


def is_dialog(cover: Item, stage: Rect) -> bool:
    """Whether `cover` is in the middle of the stage, where it may be meant to hide things."""
    middles = zip(whole(cover).center, stage.center, strict=True)
    return all(abs(one - other) <= ROUNDING for one, other in middles)


def _covered(label: Label, under: Rect, by_dialog: bool, viewport: Viewport) -> Suspect:
    """A row that a list's header or footer covers is no fault, if it can be scrolled clear."""
    lost = f"{under.width:.0f}x{under.height:.0f} px"
    left_over = dict(zip(SIDES, margins(whole(label.item), under), strict=True))
    opposite = dict(zip(SIDES, (*SIDES[2:], *SIDES[:2]), strict=True))
    found = suspect(
        "text-covered",
        [label],
        f"is partly covered, over {lost}",
        "partly covered",
        COVER_FIX,
        viewport,
        found=lost,
        doubt=_DIALOG_FIX if by_dialog else font_doubt(label.item, under.width),
    )
    return found._replace(covered=True, cut_at=opposite[max(SIDES, key=left_over.__getitem__)])
