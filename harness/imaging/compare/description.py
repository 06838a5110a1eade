"""A difference in words: how much, where, and what kind of change."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from harness.imaging.compare.change_kinds import find_move, is_recoloured, name_change
from harness.imaging.compare.difference import Difference
from harness.imaging.compare.regions import find_regions
from harness.imaging.grid import Grid, Picture, area
from harness.imaging.mapping import regridded, rounded_alike
from harness.imaging.pixels import bounds
from harness.results.evidence import Edit
from harness.results.findings import Finding
from harness.screen_items.rects import holds
from harness.support.wording import count, direction, in_pixels, listed
from harness.viewport import Box, Rect

MOST_REGIONS = 20
"""Regions that a finding lists, largest first, so that results stay small."""
MOST_EXAMINED = 3
"""Regions whose kind of change is worked out, which is slow."""
RIM = 4
"""Unchanged pixels around a change that are examined with it."""

STAGE_CHANGED = "the stage changed"
"""The kind of a difference in which everything may have moved."""
WHOLE_STAGE = 0.9
"""The share of the stage, each way, that a change "across the stage" spans: nearly all."""
_EVERYWHERE = "across the stage"


def describe(
    expected: Picture,
    actual: Picture,
    difference: Difference,
    targets: Sequence[tuple[str, Rect]],
) -> Finding:
    """The finding for a difference of at least one pixel. Targets are in design units."""
    boxes, total = find_regions(difference.mask, MOST_REGIONS)
    regions = tuple(_in_design(box, actual.grid) for box in boxes)
    touched = [(name, rect) for name, rect in targets if _touches(rect, regions)]
    names = tuple(name for name, _ in touched)
    size = f"{count(difference.count, 'pixel')} in {count(total, 'region')}"
    if not rounded_alike(expected.grid, actual.grid):
        was, now = (in_pixels(picture.grid.stage) for picture in (expected, actual))
        what = f"{size}; the stage was {was}, and is now {now}"
        return Finding("picture-changed", "error", what, names, STAGE_CHANGED, regions)
    edit, change = _change(regridded(expected, actual.grid), actual, difference, boxes)

    place, where = _whereabouts(difference, actual.grid, touched, regions[0], total)
    verb = "was " if change in ("recoloured", "blurred", "sharpened") else ""
    what = f"{size}, {where.strip()}; it {verb}{change}"
    kind = f"{change} {place}".strip()
    edits = (edit if touched and place != _EVERYWHERE else replace(edit, exact=place),)
    return Finding("picture-changed", "error", what, names, kind, regions, edits=edits)


def _whereabouts(
    difference: Difference,
    grid: Grid,
    touched: Sequence[tuple[str, Rect]],
    largest: Box,
    total: int,
) -> tuple[str, str]:
    """Where `total` regions lie: in words that hold on every device, and with coordinates."""
    # The stage's outermost line may hold a pixel of the margin, by the game's own rounding.
    on_stage = difference.mask[area(grid.shown)][1:-1, 1:-1]
    _, _, across, down = bounds(on_stage) if on_stage.any() else (0, 0, 0, 0)
    if across > WHOLE_STAGE * on_stage.shape[1] and down > WHOLE_STAGE * on_stage.shape[0]:
        place = where = _EVERYWHERE
    elif touched:
        place = f"around {listed([name for name, _ in touched])}"
        where = f"{place} at ({round(touched[0][1].x)}, {round(touched[0][1].y)})"
    else:
        x, y, width, height = largest
        outside = not across and not holds(Rect(0, 0, *grid.design), Rect(*largest))
        place = "outside the stage" if outside else ""
        where = f"{'the largest ' if total > 1 else ''}{width}x{height} at ({x}, {y}) {place}"
    return place, where


def _change(
    expected: Picture, actual: Picture, difference: Difference, boxes: list[Box]
) -> tuple[Edit, str]:
    """The kind of change, as data and in a few words, such as "recoloured" or "moved 3 left"."""

    def patch(box: Box) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        x, y, width, height = box
        left, top = max(x - RIM, 0), max(y - RIM, 0)
        index = area((left, top, x + width + RIM - left, y + height + RIM - top))
        return expected.pixels[index], actual.pixels[index], difference.mask[index]

    def moved(box: Box) -> tuple[Edit, str] | None:
        right, down, alone = find_move(*patch(box)) or (0, 0, True)
        across, along = actual.grid.picture.scale
        if not (way := direction(right / across, down / along)):
            return None
        alone |= min(across, along) < 1  # A shrunk picture keeps other pixels of what moved.
        edit = Edit("moved", figures=(round(right / across), round(down / along)))
        return edit, f"moved {way}{'' if alone else ' and changed'}"

    def named(how: str) -> tuple[Edit, str]:
        return Edit(how), how

    if all(is_recoloured(*patch(box)) for box in boxes[:MOST_EXAMINED]):
        return named("recoloured")
    # One move leaves several regions, such as a button's two edges and its label.
    if move := moved(bounds(difference.mask)):
        return move
    changes = {
        (len(boxes) > 1 and moved(box)) or named(name_change(*patch(box)))
        for box in boxes[:MOST_EXAMINED]
    }
    return changes.pop() if len(changes) == 1 else named("changed")


def _in_design(box: Box, grid: Grid) -> Box:
    rect = grid.picture.rect_to_design(box)
    x, y = math.floor(rect.x), math.floor(rect.y)
    return x, y, math.ceil(rect.right) - x, math.ceil(rect.bottom) - y


def _touches(target: Rect, regions: Sequence[Box]) -> bool:
    x, y, width, height = np.add(target, (-1, -1, 2, 2))
    return any(Rect(x, y, width, height).overlaps(Rect(*region)) for region in regions)
