"""Turn a surface's marks into the list of what is drawn, in device pixels."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import cast, get_args

import pygame

from harness.in_game.observers.drawing.marks import UNMOVED, Mark, bounds, edges
from harness.protocol.drawn import Cut, Drawn, Item, Kind, Unseen
from harness.targets import Affine, PlacedTarget
from harness.viewport import Rect

_KINDS = get_args(Kind)
_ROUNDING = 2
"""In device pixels: how far a game's own sum for the stage may be from ours."""
_LEAST_SLANT = 0.6
"""In degrees."""
_INK_HEIGHT = 0.75
"""In ems: about that of a line of text."""
_WORD = 4
"""How many narrow images in a row, three of them different, look like letters."""


def listed(
    marks: Sequence[Mark], to_screen: Affine, screen: pygame.Rect, stage: pygame.Rect
) -> Drawn:
    """The list of those `marks` that reach the `screen`, to which `to_screen` maps them."""
    shown = list(_on_screen(marks, to_screen, screen))
    unseen = {cast(Unseen, mark.origin.name) for mark in shown if mark.origin.kind == "unseen"}
    if _has_glyph_images(shown):
        unseen.add("glyph-images")
    items = tuple(_item(mark, screen, stage) for mark in shown if mark.origin.kind in _KINDS)
    return Drawn(Rect(*screen), Rect(*stage), items, frozenset(unseen), _targets(shown))


def lost(
    marks: Sequence[Mark], to_screen: Affine, screen: pygame.Rect, stage: pygame.Rect
) -> tuple[Item, ...]:
    """The items for texts of which nothing shows, where `to_screen` would have put them."""
    return tuple(_item(mark.warped(to_screen), screen, stage)._replace(parts=()) for mark in marks)


def _targets(marks: Sequence[Mark]) -> tuple[PlacedTarget, ...] | None:
    """What each canvas named when it last drew."""
    latest = {(m.origin.name, *m.box): m for m in marks if m.origin.kind == "targets"}
    moved = (
        placed._replace(to_device=placed.to_device.then(mark.to_here))
        for mark in latest.values()
        for placed in mark.origin.targets
    )
    return tuple(moved) if latest else None


def _on_screen(marks: Sequence[Mark], to_screen: Affine, screen: pygame.Rect) -> Iterator[Mark]:
    for mark in marks:
        if to_screen != UNMOVED or not screen.contains(mark.box):
            mark = mark.warped(to_screen)
            mark.clip(screen, "panel")
        if mark.pieces:
            yield mark


def _item(mark: Mark, screen: pygame.Rect, stage: pygame.Rect) -> Item:
    origin, (slant, aspect) = mark.origin, _slant(mark)
    kind, name, size, form, filled = origin[:5]
    seen, veiled = mark.seen, 1 - mark.clear
    if mark.ink is not None:
        seen = seen.clip(bounds(mark.ink, mark.to_here)) or seen
    look = cast(Kind, kind), name, Rect(*seen), mark.colour, mark.opacity, veiled, slant
    if mark.whole is None or mark.ink is None:
        return Item(*look, form, filled, 0, Rect(*mark.box), aspect=aspect, trail=mark.trail)
    # Not rounded, so that a label has the same place in design units on every device.
    left, top, right, bottom = edges(mark.ink, mark.to_here)
    across, down = mark.to_here.scale
    return Item(
        *look,
        size=origin.font_size * down,
        whole=Rect(left, top, right - left, bottom - top),
        clipped=Rect(*mark.box),
        line_box=Rect(*bounds(pygame.Rect((0, 0), size), mark.to_here)),
        parts=tuple(Rect(*piece) for piece in mark.pieces),
        cuts=frozenset(_cut(edge, limit, screen, stage) for edge, limit in mark.cuts),
        missing=origin.missing,
        stand_in=origin.stand_in,
        by_canvas=origin.by_canvas,
        in_world=origin.in_world,
        stretch=across / down if across and down else 1,
        aspect=aspect,
        trail=mark.trail,
    )


def _slant(mark: Mark) -> tuple[float, float]:
    """A mark's `Item.slant` and `Item.aspect`."""
    origin, (a, _, c, *_) = mark.origin, mark.to_here
    if not (c or origin.rotation):
        return 0, 1
    slant = round((math.degrees(math.atan2(c, a)) - origin.rotation + 90) % 180 - 90, 1)
    if not _LEAST_SLANT <= abs(slant) <= 90 - _LEAST_SLANT:
        return 0, 1
    length: float
    height: float
    length, height = mark.ink.size if mark.whole and mark.ink else origin.size
    if origin.rotation:
        turn, sides, height = (
            math.radians(origin.rotation),
            length + height,
            _INK_HEIGHT * origin.font_size,
        )
        length = max(sides / (abs(math.cos(turn)) + abs(math.sin(turn))) - height, 1)
    across, down = mark.to_here.scale
    return slant, length * across / (height * down or 1)


def _cut(edge: Cut, limit: pygame.Rect, screen: pygame.Rect, stage: pygame.Rect) -> Cut:
    """A surface or a clip that holds the whole screen or stage is the edge of that."""
    limit = limit.inflate(2 * _ROUNDING, 2 * _ROUNDING)
    return "screen" if limit.contains(screen) else "stage" if limit.contains(stage) else edge


def _is_like_a_letter(mark: Mark) -> bool:
    """A see-through image that is narrow, or square with a gap beside it, as no tile has."""
    if mark.origin.kind != "image" or mark.ink is None:
        return False
    spaced = bounds(mark.ink, mark.to_here).clip(mark.box).w < mark.box.w
    return mark.box.w < mark.box.h or (spaced and mark.box.w <= mark.box.h + 1)


def _has_glyph_images(marks: Sequence[Mark]) -> bool:
    """Whether images like letters were drawn one after another along a line."""
    run: list[object] = []
    for before, mark in pairwise(marks):
        left, box = before.box, mark.box
        if (
            _is_like_a_letter(mark)
            and left.bottom == box.bottom
            and -box.h / 4 <= box.x - left.right <= box.h / 2
        ):
            run.append((mark.origin.name, round(mark.to_here.tx - box.x), box.w))
            if len(run) >= _WORD - 1 and len(set(run)) >= 3:
                return True
        else:
            run.clear()
    return False
