"""A label that is in view at another size must not be cut off, or wholly hidden, at this one.

On one screen alone, a menu that runs off the edge looks like a list that scrolls, and a label of
which nothing shows may be parked. A screen that has room for all of it takes that doubt away.
"""

from collections.abc import Hashable, Iterator
from itertools import pairwise

from harness.checks.other_sizes.covered_labels import COVER_FIX, is_dialog
from harness.checks.sight import Sight
from harness.checks.text.edge_cuts import EdgeCut, cut_label, edge_cut, lines_up, with_lost_ends
from harness.checks.text.recording import readable, unmasked
from harness.checks.text.suspect import SIDES, Suspect, font_doubt, has_words, suspect
from harness.protocol.drawn import Drawn, Item
from harness.screen_items import Label
from harness.screen_items.labels import line_box, whole
from harness.screen_items.rects import area, margins
from harness.viewport import Viewport

_WIDEST_PITCH = 5
"""In ems: how far apart the rows of a menu may be. Roomy buttons are about 4."""
_WORLD_FIX = "Anchor it by that side. If it is a part of a world that scrolls, allow this."


def labels_in_view(sight: Sight) -> dict[Hashable, Suspect | None]:
    """Each label by its words, with a flaw if an edge cuts it or nothing of it shows.

    It is sound only if no other in its row or column has a flaw, since that list may go on.
    """
    drawn, viewport = sight.drawn, sight.view.screen.viewport
    shown = list(with_lost_ends(_judged(drawn, sight), drawn))
    flaws: list[Suspect] = [
        cut_label(label, cut, viewport, _font_doubt(label, cut))
        for label in shown
        if (cut := edge_cut(label.item, drawn, viewport))
    ]
    lost = _judged(drawn._replace(items=drawn.lost), sight)
    flaws += filter(None, (_lost(label, drawn, viewport) for label in lost))

    def is_sound(label: Label) -> bool:
        return not label.item.cuts and not any(
            lines_up(flaw.labels[0].item, label.item, down=flaw.cut_at in ("top", "bottom"))
            for flaw in flaws
        )

    found: dict[Hashable, Suspect | None] = {one.name: None for one in shown if is_sound(one)}
    return found | {flaw.labels[0].name: flaw for flaw in flaws}


def _judged(drawn: Drawn, sight: Sight) -> Iterator[Label]:
    read = readable(unmasked(drawn, sight.view.screen.viewport, sight.view.masks))
    return (label for label in read if has_words(label) and not label.item.in_world)


def _font_doubt(label: Label, cut: EdgeCut) -> str:
    """Another font may be far narrower than the stand-in, but hardly lower."""
    is_slight = not cut.is_down or 2 * cut.depth < whole(label.item).height
    return font_doubt(label.item, cut.depth) if is_slight else ""


def _ends_a_menu(lost: Item, drawn: Drawn) -> bool:
    """Whether a text is one of a close column of like ones, some of which show."""
    texts = (item for item in (*drawn.items, *drawn.lost) if item.kind == "text")
    column = [item for item in texts if lines_up(item, lost, down=True)]
    rows = sorted(line_box(item).y for item in column)
    is_close = all(below - above <= _WIDEST_PITCH * lost.size for above, below in pairwise(rows))
    return is_close and any(item.parts for item in column)


def _lost(label: Label, drawn: Drawn, viewport: Viewport) -> Suspect | None:
    """The flaw of a label of which nothing shows. A list would bring it from the nearest side."""
    ink = whole(label.item)
    room, side = min(zip(margins(drawn.screen, ink), SIDES, strict=True))
    if not drawn.screen.overlaps(ink):
        cut = EdgeCut(-room, side, "screen")
        doubt = _font_doubt(label, cut) if _ends_a_menu(label.item, drawn) else _WORLD_FIX
        return cut_label(label, cut, viewport, doubt)
    solid = (i for i in reversed(drawn.items) if i.kind != "text" and i.filled and not i.dimmed)
    over = [item for item in solid if whole(item).contains(ink.center)]
    # What takes up most of the stage is another page, over all that the last one left there.
    pages = [item for item in over if 2 * area(whole(item)) > area(drawn.stage)]
    panels = [item for item in over if item not in pages]
    if not panels or any(is_dialog(item, drawn.stage) for item in panels):
        return None
    found = suspect("text-covered", [label], "is wholly covered", "covered", COVER_FIX, viewport)
    return found._replace(covered=True, cut_at=side)
