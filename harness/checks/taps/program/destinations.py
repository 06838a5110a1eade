"""Knowing a screen again in a later version of the game, though it is reworded or laid out anew."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Sequence

from harness.protocol.drawn import Drawn, Item
from harness.protocol.trials import Glimpse
from harness.results.outcomes import Destination
from harness.screen_items.rects import area
from harness.screen_items.screens import heading, in_front

_MOST_KEPT = 8
"""Of a screen's texts, and of its art: enough to know it by, and little for a manifest."""
_LONGEST_LABEL = 40
_SIDE = 12
"""Cells along each side of the layout's grid."""
_SAME_WORDS, _LIKE_WORDS, _LIKE_ART, _LIKE_LAYOUT = 0.8, 0.4, 0.6, 0.7
"""Shares in common. A title and a button, of which one is reworded, have a half."""


def destination_of(glimpse: Glimpse) -> Destination:
    """What is recorded of the screen in `glimpse`."""
    drawn = glimpse.drawn
    read = sorted(in_front(drawn), key=lambda label: -round(label.item.size))
    names = dict.fromkeys(filter(None, (heading(drawn), *(label.name for label in read))))
    labels = tuple(name[:_LONGEST_LABEL] for name in names)[:_MOST_KEPT]
    things = sorted((i for i in drawn.items if i.kind != "text"), key=lambda i: -area(i.bounds))
    art = [*dict.fromkeys(filter(None, map(_art, things)))] or _palette(glimpse.rgb)
    return Destination(labels, tuple(art[:_MOST_KEPT]), f"{_layout(drawn):x}")


def is_same_place(now: Destination, was: Destination, others: Sequence[Destination]) -> bool:
    """Whether `now` is the screen that `was` recorded.

    `others` are the screens that it is known not to be: the one that was tapped, and those that
    its other targets led to.
    """
    if _is_unchanged(now, was):
        return True
    if any(_is_unchanged(now, other) for other in others):
        return False
    art, layout = _has_art(now, was), _has_layout(now, was)
    if not (now.labels or was.labels):
        return art or layout or _has_own_ground(now, was, others)
    words = _shared(_words(now), _words(was))
    as_wordy = abs(len(now.labels) - len(was.labels)) <= 1
    own_art = art and as_wordy and not any(_has_art(now, other) for other in others)
    # Many games have one art and one layout for all their screens. A rewording keeps the count.
    reworded = art and layout and len(now.labels) == len(was.labels)
    rearranged = words >= _LIKE_WORDS and (art or layout)
    return words >= _SAME_WORDS or own_art or reworded or rearranged


def _is_unchanged(now: Destination, was: Destination) -> bool:
    return set(now.labels) == set(was.labels) and bool(now.labels or now.art == was.art)


def _has_art(now: Destination, was: Destination) -> bool:
    """The same backdrop will do, whatever has been put in front of it."""
    backdrop = now.art[:1] == was.art[:1] != () and min(len(now.art), len(was.art)) == 1
    return backdrop or _shared(now.art, was.art) >= _LIKE_ART


def _has_own_ground(now: Destination, was: Destination, others: Sequence[Destination]) -> bool:
    """Where nothing is listed, as under OpenGL: whether only these share their commonest colour."""
    ground, bare = now.art[:1], now.layout == was.layout == "0"
    return bare and ground == was.art[:1] and all(other.art[:1] != ground for other in others)


def _has_layout(now: Destination, was: Destination) -> bool:
    one, other = (int(each.layout or "0", 16) for each in (now, was))
    total = one.bit_count() + other.bit_count()
    return bool(total) and 2 * (one & other).bit_count() >= _LIKE_LAYOUT * total


def _shared(these: Collection[Hashable], those: Collection[Hashable]) -> float:
    return 2 * len({*these} & {*those}) / (len(these) + len(those) or 1)


def _words(place: Destination) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", " ".join(place.labels).casefold()))


def _art(item: Item) -> str:
    if item.kind == "image":
        return re.sub(r"\d+", "#", item.name)  # A sprite's frames are one thing.
    return _colour(item.colour) if item.colour else ""


def _palette(rgb: bytes) -> list[str]:
    cells = Counter(_colour(rgb[start : start + 3]) for start in range(0, len(rgb), 3))
    return [colour for colour, _ in cells.most_common()]


def _colour(levels: Sequence[int]) -> str:
    """As #rgb, which is coarse enough to outlast a touching up."""
    return "#" + "".join(f"{level >> 4:x}" for level in levels)


def _layout(drawn: Drawn) -> int:
    """A bit for each cell that has the middle of a text; or with no text, of an image or a shape.

    Scenery would fill the grid, and many screens share theirs.
    """
    stage = drawn.stage

    def cell(at: float, axis: int) -> int:
        return min(max(int(_SIDE * (at - stage[axis]) / stage.size[axis]), 0), _SIDE - 1)

    boxes = [label.bounds for label in in_front(drawn)] or [item.bounds for item in drawn.items]
    return sum({1 << _SIDE * cell(box.center[1], 1) + cell(box.center[0], 0) for box in boxes})
