"""text-overlap: one text must not be written over another."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product

from harness.checks.text.slants import ink_boxes
from harness.checks.text.suspect import Suspect, font_doubt, has_words, suspect
from harness.protocol.drawn import Drawn, Item
from harness.screen_items import Label
from harness.screen_items.labels import line_box, whole
from harness.screen_items.rects import holds, shared
from harness.viewport import Rect, Viewport

_ACROSS = 0.3
"""In ems of the smaller text: half a letter. Less is kerning, or the lean of italics."""
_DOWN = 0.4
"""The share of the lower ink's height. Less is a descender among the next line's ascenders."""
_MUCH_LARGER = 1.4
"""The ratio of sizes from which a text may be tucked in beside another's tall letters."""
_TALL_LETTERS = 0.25
"""The share of a line's ink, above and below, that may hold only ascenders and descenders."""
_SOLID = 0.8
"""The least opacity of both texts. A fainter one is fading, or is a watermark."""
_MOST_PAIRS = 50
"""Pairs that are listed. A heap of texts has thousands."""
_BLANK = re.compile(r"\S\s{2,}\S|_|\.{4,}|[\[(<]\s[\])>]")
"""Room that a text leaves for another: a run of spaces, a line to write on, a box to tick."""


def overlapping_texts(
    drawn: Drawn,
    read: Sequence[Label],
    viewport: Viewport,
    shows: Callable[[Item, Rect], bool] = lambda text, within: True,
    crossing: bool = False,
) -> Iterator[Suspect]:
    """Each pair of texts whose ink collides. `shows` says if a text is seen in a rectangle.

    The two have the same slant, if any. With `crossing`, they are the pairs that have not.
    """
    solid = [label for label in read if label.item.opacity >= _SOLID]
    collisions = (
        (under, over, ink)
        for under, over in _neighbours(list(filter(has_words, solid)))
        if (under.item.slant != over.item.slant) == crossing
        and (ink := _collision(under.item, over.item))
        and not _is_meant(under, over)
        and not _is_screened(drawn, under, over, ink)
        and shows(over.item, over.bounds)
        and shows(under.item, _clear_of(under.item, over.bounds))
    )
    for under, over, ink in islice(collisions, _MOST_PAIRS):
        found = f"{ink.width:.0f}x{ink.height:.0f} px"
        yield suspect(
            "text-overlap",
            [under, over],
            f"are written over each other, by {found}",
            "on other text",
            "Move them apart, or place the second from the width of the first.",
            viewport,
            found=found,
            doubt=font_doubt(under.item, ink.width) or font_doubt(over.item, ink.width),
        )


def _neighbours(read: Sequence[Label]) -> Iterator[tuple[Label, Label]]:
    """The pairs whose bounds overlap, each in paint order."""
    above: list[Label] = []
    for label in sorted(read, key=lambda label: label.bounds.top):
        above = [other for other in above if other.bounds.bottom > label.bounds.top]
        for other in above:
            if other.bounds.overlaps(label.bounds):
                yield (other, label) if other.order < label.order else (label, other)
        above.append(label)


def _collision(one: Item, other: Item) -> Rect | None:
    """Where a line of each is well inside a line of the other."""
    small, large = sorted((one, other), key=lambda item: item.size)
    trim = _TALL_LETTERS if large.size >= _MUCH_LARGER * small.size else 0
    for line, (x, y, width, height) in product(ink_boxes(small), ink_boxes(large)):
        ink = shared(line, Rect(x, y + trim * height, width, (1 - 2 * trim) * height))
        least = _DOWN * max(min(line.height, height), small.size / 2)
        if ink and ink.width > _ACROSS * small.size and ink.height > least:
            return ink
    return None


def _clear_of(text: Item, cover: Rect) -> Rect:
    """The longer end of a text that is clear of `cover`. All of it, if neither holds a letter."""
    x, y, _, height = box = text.bounds
    gap = _ACROSS * text.size / 2
    left, right = cover.left - gap, cover.right + gap
    ends = Rect(x, y, left - x, height), Rect(right, y, box.right - right, height)
    end = max(ends, key=lambda end: end.width)
    return end if end.width > 2 * gap else box


def _is_meant(under: Label, over: Label) -> bool:
    """Whether one is the other's shadow or highlight, crosses it out, or fills a blank in it."""
    short, long = sorted((under, over), key=lambda label: len(label.name))
    words, within = ("".join(label.name.casefold().split()) for label in (short, long))
    if words == within or len(long.name) == 1 or over.name in ("X", "x"):
        return True
    if words in within and _in_line(short.item, long.item):
        return True
    return any(_fills_blank(*pair) for pair in ((under.item, over.item), (over.item, under.item)))


def _in_line(part: Item, text: Item) -> bool:
    """Whether `part` is in the font of `text` and lies within it, give or take a shadow."""
    slack = _ACROSS * text.size
    return abs(part.size - text.size) < 1 and holds(line_box(text), whole(part), slack)


def _fills_blank(guest: Item, host: Item) -> bool:
    inside = whole(host).left <= whole(guest).left and whole(guest).right <= whole(host).right
    return inside and bool(_BLANK.search(host.name))


def _is_screened(drawn: Drawn, under: Label, over: Label, ink: Rect) -> bool:
    """Whether a veil, a panel or a picture was drawn between the two, as under a tooltip."""
    if under.item.colour is None and over.item.colour is not None and not under.runs:
        return True  # It was blended with something, or its pixels were written to.
    if under.item.veiled > over.item.veiled + (1 - _SOLID) / 2:
        return True
    between = drawn.items[under.order + 1 : over.order]
    return any(
        item.kind != "text" and item.filled and item.form != "line" and holds(item.bounds, ink)
        for item in between
    )
