"""Find what is on uploaded surfaces in the frame that OpenGL made of them.

A shader can put a texture anywhere, or nowhere. So the usual places are tried, and nothing is
listed from a surface unless the frame's own pixels show it there.
"""

import math
from collections.abc import Iterator, Sequence

from pygame import Rect, Surface

from harness.in_game.observers.drawing import layers, sheets
from harness.in_game.observers.drawing.find_label_textures import find_label_marks
from harness.in_game.observers.drawing.marks import Mark
from harness.in_game.observers.drawing.match_pixels import Comparison, Shift
from harness.targets import Affine
from harness.viewport import Size, Viewport

_WITNESSES = 12
"""How many of a surface's marks are looked for, to choose its place."""
_BEND = 0.06
"""How far a curved screen or a shake may move a mark, as a share of the surface's longer side."""
_UNWATCHED = "unseen", "unwatched"


def find_marks(
    uploads: Sequence[Surface],
    labels: Sequence[Surface],
    frame: Surface,
    viewport: Rect,
    text_only: bool,
) -> tuple[list[Mark], bool]:
    """The marks of `uploads` and `labels` that `frame` shows, and whether it shows no more.

    `viewport` is OpenGL's, as the frame ended.
    """
    found: list[Mark] = []
    for upload in reversed(uploads):
        content, comparison = sheets.content_of(upload), Comparison(upload, frame)
        if _is_one_label(content):
            continue
        places = list(dict.fromkeys(_places(upload.size, frame.size, viewport)))
        if plain := next(filter(comparison.is_plain_copy, places), None):
            return [mark.warped(plain) for mark in content.marks(text_only)], True
        shown = _shown(content, comparison, places, text_only)
        found[:0] = [mark for mark in shown if not _is_among(mark, found)]
    apart = find_label_marks(labels, frame)
    return found + [mark for mark in apart if not _is_among(mark, found)], False


def _is_one_label(content: layers.LogLayer) -> bool:
    """Whether it is just what a font rendered, which no game spreads over its window."""
    origins = [mark.origin for mark in content.marks(True)]
    return [(origin.kind, origin.size) for origin in origins] == [("text", content.size)]


def _places(size: Size, window: Size, viewport: Rect) -> Iterator[Affine]:
    """Where games put a surface, likeliest first. Each may be upside down."""
    fitted = (Viewport.of(size, window, policy).stage for policy in ("fit", "integer", "fill"))
    for x, y, width, height in (viewport, (0, 0, *window), *fitted, (0, 0, *size)):
        if width > 0 and height > 0:
            upright = layers.scaling(size, (width, height)).then(Affine(tx=x, ty=y))
            yield upright
            yield layers.flipping(size, False, True).then(upright)


def _shown(
    content: layers.LogLayer, comparison: Comparison, places: list[Affine], text_only: bool
) -> Iterator[Mark]:
    """The marks of a surface that a shader has changed, or that is only a part of the frame.

    Each text must be found for itself. The rest go with the nearest thing that was found.
    """
    texts = [mark for mark in content.marks(True) if mark.origin.kind == "text"]
    witnesses = texts or _largest(content.marks(False))
    reach = _BEND * max(content.size)
    place = _best_place(witnesses[:_WITNESSES], comparison, places, reach)
    if place is None:
        # That the surface went unwatched may be why nothing was found.
        yield from (mark for mark in content.marks(True) if mark.origin[:2] == _UNWATCHED)
        return
    found = ((mark, comparison.find(mark.seen, place, reach)) for mark in witnesses)
    shifts = {mark: shift for mark, shift in found if shift}
    by_place = {(mark.origin, *mark.seen): shift for mark, shift in shifts.items()}
    for mark in content.marks(text_only):
        if mark.origin.kind == "text":
            shift = by_place.get((mark.origin, *mark.seen))
        else:
            shift = _nearest(mark, shifts)
        if shift:
            moved = mark.warped(place.then(Affine(tx=shift.x, ty=shift.y)))
            moved.colour = None
            yield moved


def _largest(marks: Sequence[Mark]) -> list[Mark]:
    things = [mark for mark in marks if mark.origin.kind in ("image", "shape")]
    return sorted(things, key=lambda mark: -mark.box.w * mark.box.h)[:_WITNESSES]


def _best_place(
    witnesses: Sequence[Mark], comparison: Comparison, places: list[Affine], reach: float
) -> Affine | None:
    """The place that shows the witnesses best. None if it does not show half of them."""

    def likeness(place: Affine, within: float) -> float:
        found = [
            shift for mark in witnesses if (shift := comparison.find(mark.seen, place, within))
        ]
        return sum(shift.likeness for shift in found) if 2 * len(found) >= len(witnesses) else 0

    for within in (0, reach):
        scores = {place: likeness(place, within) for place in places}
        if scores[best := max(scores, key=scores.__getitem__)]:
            return best
    return None


def _nearest(mark: Mark, shifts: dict[Mark, Shift]) -> Shift | None:
    near = min(shifts, key=lambda at: math.dist(at.box.center, mark.box.center), default=None)
    return None if near is None else shifts[near]


def _is_among(mark: Mark, newer: Sequence[Mark]) -> bool:
    """Whether a text lies where a later upload has one: the same, or what has replaced it."""
    return mark.origin.kind == "text" and any(
        other.origin.kind == "text" and other.box.collidepoint(mark.box.center) for other in newer
    )
