"""Turn a surface's log into the marks that can be seen on it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from pygame import Mask, Rect

from harness.in_game.observers.drawing import covering
from harness.in_game.observers.drawing.layers import LogLayer, unseen
from harness.in_game.observers.drawing.marks import Mark
from harness.viewport import Size

MOST_MARKS = 6_000
"""How many marks a surface keeps. Three times the sprites of a very busy frame."""
_MOST_LOST = 200
"""How many lost texts a surface keeps. A counter that erases itself leaves one in each frame."""
_CROWD, _SPRITE = 200, 64 * 64
"""Among more marks than this, a see-through thing of fewer pixels is tried only against text.
Trying each sprite against every other takes time that grows with the square of their number."""


class DrawPlace(NamedTuple):
    """The part of a surface that was drawn on: all of it, or a subsurface."""

    x: int
    y: int
    edge: Rect
    """The surface or subsurface, in the pixels of the whole surface."""
    clip: Rect | None = None
    """What the game has narrowed that to, in the same pixels."""

    def within(self, layer: LogLayer, x: float, y: float) -> Rect:
        """The pixels that `layer` reaches when it is drawn here at (x, y)."""
        limit = self.edge if self.clip is None else self.clip
        return limit.clip((int(x) + self.x, int(y) + self.y), layer.size)

    def cropped(self, area: Rect) -> "DrawPlace":
        """Narrowed to `area`, which is in the subsurface's own pixels."""
        limit = self.edge if self.clip is None else self.clip
        return DrawPlace(self.x, self.y, self.edge, limit.clip(area.move(self.x, self.y)))


Entry: TypeAlias = tuple[LogLayer, float, float, DrawPlace]
"""A layer, and where it was drawn. A plain tuple, because every blit makes one."""


@lru_cache(maxsize=1024)
def all_of(size: Size) -> DrawPlace:
    """The place that is the whole of a surface of `size`."""
    return DrawPlace(0, 0, Rect((0, 0), size))


def without_buried(log: Sequence[Entry]) -> list[Entry]:
    """The log less the entries that later opaque ones cover, alone or together as tiles do."""
    rects = [place.within(layer, x, y) for layer, x, y, place in log]
    covered, kept = Mask(Rect(0, 0, 1, 1).unionall(rects).size), []
    for entry, rect in zip(reversed(log), reversed(rects), strict=True):
        block = _block(rect.size)
        if covered.overlap_area(block, rect.topleft) < rect.w * rect.h:
            kept.append(entry)
            if entry[0].opaque:
                covered.draw(block, rect.topleft)
    return kept[::-1]


def without_repeats(log: Sequence[Entry]) -> list[Entry]:
    """The log less the entries that are made again later, but for veils, which add up."""
    later, kept = set[tuple[object, ...]](), []
    for entry in reversed(log):
        layer, x, y, place = entry
        if (key := (layer, x, y, place.x, place.y, *(place.clip or ()))) not in later or _veils(
            layer
        ):
            kept.append(entry)
        later.add(key)
    return kept[::-1]


def _veils(layer: LogLayer) -> bool:
    alpha = layer.alpha(layer.size[0] / 2, layer.size[1] / 2)
    return not layer.opaque and 0 < alpha < covering.HIDES


@lru_cache(maxsize=128)
def _block(size: Size) -> Mask:
    return Mask(size, fill=True)


def replay(log: Sequence[Entry], text_only: bool) -> list[Mark]:
    """The marks that show after all that the log holds has been drawn, in paint order."""
    if len(log) == 1 and log[0][1:] == (0, 0, all_of(log[0][0].size)) and log[0][0].depth:
        return list(log[0][0].marks(text_only))  # A whole picture, which fits its surface.
    pile = _Pile()
    for layer, x, y, place in log:
        marks = layer.marks(text_only)
        if not marks and not pile.marks:
            continue
        within, x, y = place.within(layer, x, y), int(x) + place.x, int(y) + place.y
        pile.cover(layer, x, y, within)
        for mark in _placed(marks, x, y, within, place):
            pile.add(mark)
    return _capped([mark for mark in pile.marks if mark.pieces])


def lost_texts(log: Sequence[Entry], shown: Sequence[Mark]) -> list[Mark]:
    """The latest texts in `log` whose words are not among those `shown`, each where it was put.

    What the game crops, by a clip or by a smaller surface, is left out: that is its own choice.
    A single letter past the edge is kept for its place, as the same letter may show elsewhere.
    """
    words, lost = {mark.origin.name for mark in shown}, dict[object, Mark]()
    for layer, x, y, place in log:
        if place.clip is not None:
            continue
        is_page = layer.size[0] >= place.edge.w and layer.size[1] >= place.edge.h
        inner = [m for m in layer.lost_texts() if is_page or m.box.colliderect((0, 0), layer.size)]
        x, y = int(x) + place.x, int(y) + place.y
        for mark in (*inner, *layer.marks(text_only=True)):
            if mark.whole is None:
                continue
            name, box = mark.origin.name, mark.box.move(x, y)
            if len(name) == 1 and (mark in inner or not box.colliderect(place.edge)):
                lost[name, *box] = mark.moved(x, y)
            elif name not in words:
                lost[name] = mark.moved(x, y)
    return list(lost.values())[-_MOST_LOST:]


def _placed(
    marks: Sequence[Mark], x: int, y: int, within: Rect, place: DrawPlace
) -> Iterator[Mark]:
    """Copies of a layer's marks, moved to (x, y) and clipped."""
    reached = within.move(-x, -y).colliderect
    for mark in marks:
        if reached(mark.box):
            mark = mark.moved(x, y)
            if place.clip is not None:
                mark.clip(place.clip, "clip")
            mark.clip(place.edge, "panel")
            if _shows(mark):
                yield mark


def _shows(mark: Mark) -> bool:
    return bool(mark.pieces) and mark.opacity * mark.clear > 1 - covering.HIDES


class _Pile:
    """Marks in paint order. One that is gone stays in the lists, with no pieces."""

    def __init__(self) -> None:
        self.marks: list[Mark] = []
        self._boxes: list[Rect] = []
        self._texts: list[int] = []
        self._text_boxes: list[Rect] = []
        self._latest: dict[object, Mark] = {}

    def cover(self, layer: LogLayer, x: int, y: int, within: Rect) -> None:
        if len(self.marks) > _CROWD and within.w * within.h < _SPRITE and not layer.opaque:
            hits = [self._texts[hit] for hit in within.collidelistall(self._text_boxes)]
        else:
            hits = within.collidelistall(self._boxes)
        if not hits or not layer.covers:
            return
        for index in hits:
            if (mark := self.marks[index]).pieces:
                layer.affect(mark, within, x, y)
                if not _shows(mark):
                    mark.pieces = []

    def add(self, mark: Mark) -> None:
        """The same thing in the same place is one mark, drawn again in whole or in part."""
        key = mark.origin, mark.colour, mark.to_here
        before = self._latest.get(key)
        if before is not None and before.pieces:
            if mark.box.contains(before.box):
                before.pieces = []
            elif before.box.contains(mark.box):
                covering.hide(before, mark.box)
                pieces = before.pieces + mark.pieces
                before.pieces = pieces if len(pieces) < covering.MOST_PIECES else [before.box]
                return
        self._latest[key] = mark
        if mark.whole is not None:
            self._texts.append(len(self.marks))
            self._text_boxes.append(mark.box)
        self.marks.append(mark)
        self._boxes.append(mark.box)


def _capped(marks: list[Mark]) -> list[Mark]:
    """The newest marks, and text before the rest, with a note if any had to go."""
    if len(marks) <= MOST_MARKS:
        return marks
    kept = set(sorted(marks, key=lambda mark: mark.whole is not None)[-MOST_MARKS // 2 :])
    lost = [mark.box for mark in marks if mark not in kept]
    area = lost[0].unionall(lost)
    note = unseen(area.size, "too-many").marks(False)[0].moved(*area.topleft)
    return [note, *(mark for mark in marks if mark in kept)]
