"""backdrop-short: a backdrop, a veil or the ground reaches the edges at another size only."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

import numpy as np

from harness.checks.layout.shape import region
from harness.checks.sight import Sight
from harness.checks.text.suspect import SIDES, Side, Suspect
from harness.devices import USUAL_SCREENS
from harness.imaging.grid import Pixels
from harness.imaging.pixels import distance
from harness.protocol.drawn import Item
from harness.results.findings import Finding
from harness.screen_items.difference import without_numbers
from harness.screen_items.labels import whole
from harness.screen_items.rects import ROUNDING, area, clip, fits, holds, margins, shared, union
from harness.viewport import Rect

_VISIBLE = 8
"""In levels of 255: a step in colour that shows as an edge. A smooth gradient's steps are less."""
_THINNEST_GROUND = 0.04
"""As a share of the stage's height. A thinner band is a rule, or a bar that shows progress."""
_FIX = "Scale or tile it to the size of the screen, and do so again when that changes."


def backdrops(sight: Sight) -> dict[Hashable, Suspect | None]:
    """Each picture or sheet of colour, with a flaw if it is a backdrop or a veil that falls short.

    It is sound if it fills the screen, or the stage where there are bars. The copies of a tiled or
    scrolling backdrop count as one.
    """
    found: dict[Hashable, Suspect | None] = {}
    is_lowest = True
    for key, item, box in _sheets(sight.drawn.items, sight.view.to_fill):
        if holds(box, sight.view.to_fill, ROUNDING):
            found[key] = None
            continue
        if (is_lowest or item.opacity < 1) and (flaw := _flaw(sight, item, box)):
            found[key] = flaw
        is_lowest = False
    return found


def ground_strips(sight: Sight) -> dict[Hashable, Suspect | None]:
    """Each band along the bottom, with a flaw if it ends where a smaller screen would.

    It is sound if it reaches both corners. One that ends anywhere else may be a cliff, and one with
    things on it a toolbar. One that ends with a sheet behind it is a part of that page.
    """
    room, stage = sight.view.to_fill, sight.drawn.stage
    widths = [w for w, _ in USUAL_SCREENS] if sight.view.policy == "screen" else [stage.width]
    low = [i for i in sight.drawn.items if i.bounds.top > stage.center[1] and i.opacity == 1]
    on_floor = [i for i in low if whole(i).bottom >= min(room.bottom, stage.bottom) - ROUNDING]
    pages = [box for _, _, box in _sheets(sight.drawn.items, room) if box.top <= stage.center[1]]
    found: dict[Hashable, Suspect | None] = {}
    for key, item, box in _sheets(on_floor, room):
        row = Rect(room.x, box.y, room.width, room.bottom - box.y)
        is_across = box.width >= room.width - ROUNDING
        ends_with_stage = is_across and abs(box.bottom - stage.bottom) <= ROUNDING
        if holds(box, row, ROUNDING):
            found[key] = None
        elif (
            box.height >= _THINNEST_GROUND * stage.height
            and (ends_with_stage or any(abs(box.width - width) <= ROUNDING for width in widths))
            and not any(fits(clip(page, row), box, ROUNDING) for page in pages)
            and not any(holds(row, i.bounds) and _stands_out(i, item, box) for i in low)
            and (flaw := _short(sight, item, box, row, "the ground", is_sure=True))
        ):
            found[key] = flaw
    return found


def _stands_out(item: Item, ground: Item, box: Rect) -> bool:
    """Whether `item`, on or beside the `ground` in `box`, is no tile or stripe of that."""
    return _look(item) != _look(ground) and item.bounds.width < box.width - ROUNDING


def _look(item: Item) -> Hashable:
    return item.kind, without_numbers(item.name), item.colour, item.opacity < 1


def _sheets(drawn: Iterable[Item], room: Rect) -> Iterator[tuple[Hashable, Item, Rect]]:
    """Each look of picture or colour, its first item, and the part of `room` that those cover."""
    alike = defaultdict[Hashable, list[Item]](list)
    for item in _with_gradients_joined(drawn):
        if item.kind != "text" and item.form == "rect" and item.filled and not item.turned:
            alike[_look(item)] += [item] if shared(whole(item), room) else []
    for key, items in alike.items():
        largest = max((area(whole(item)) for item in items), default=0)
        boxes = [clip(whole(item), room) for item in items if 2 * area(whole(item)) > largest]
        # Otherwise they are scattered sprites.
        if boxes and 2 * sum(map(area, boxes)) >= area(box := union(boxes)):
            yield key, items[0], box


def _with_gradients_joined(items: Iterable[Item]) -> list[Item]:
    """`items`, with one nameless image in place of each run of stripes that make a rectangle."""
    joined: list[Item] = []
    for item in items:
        if joined and _is_next_stripe(joined[-1], item):
            box = union([whole(joined[-1]), whole(item)])
            joined[-1] = Item("image", "", box, opacity=min(item.opacity, joined[-1].opacity))
        else:
            joined.append(item)
    return joined


def _is_next_stripe(last: Item, item: Item) -> bool:
    if item.kind != "shape" or last.kind == "text" or last.name:
        return False
    left, top, right, bottom = margins(one := whole(last), box := whole(item))
    below = left == right == 0 and abs(box.y - one.bottom) <= 1 and box.height < box.width
    beside = top == bottom == 0 and abs(box.x - one.right) <= 1 and box.width < box.height
    return below or beside


def _flaw(sight: Sight, item: Item, box: Rect) -> Suspect | None:
    room, is_veil = sight.view.to_fill, item.opacity < 1
    left, top, right, bottom = depths = margins(room, box)
    is_centred = max(abs(left - right), abs(top - bottom)) <= ROUNDING
    if not is_centred and sum(depth <= ROUNDING for depth in depths) < 2:
        return None  # A backdrop is in the middle, in a corner, or right across.
    # Even strips around a plain page, or in a game that lays itself out, may be bars by design.
    may_be_bars = is_centred and (item.kind == "shape" or sight.view.policy == "screen")
    role = "a veil" if is_veil else "the backdrop"
    return _short(sight, item, box, room, role, is_sure=is_veil or not may_be_bars)


def _short(
    sight: Sight, item: Item, box: Rect, room: Rect, role: str, is_sure: bool
) -> Suspect | None:
    """The flaw of an `item` that covers only `box` of `room`, if a strip shows beside it."""
    depths, is_veil = margins(room, box), item.opacity < 1
    # Beside one that has missed a resize is whatever an earlier screen left there.
    missed_a_resize = whole(item) == Rect(0, 0, *(sight.view.opened_size or (0, 0)))
    must_be_bare = room == sight.view.to_fill and not (is_veil or missed_a_resize)
    if not (strips := dict(_visible_strips(sight.pixels, room, box, must_be_bare))):
        return None
    name = f'{role} "{item.name}"' if item.name and not is_veil else role
    found = " and ".join(f"{depths[SIDES.index(side)]:.0f} px at the {side}" for side in strips)
    finding = Finding(
        "backdrop-short",
        "error" if is_sure else "warning",
        f"{name} leaves a strip of {found}.",
        kind=f"{name} leaves a strip",
        regions=tuple(region(strip, sight.view.screen.viewport) for strip in strips.values()),
        found=found,
        fix=_FIX,
    )
    return Suspect(finding, ())


def _visible_strips(
    pixels: Pixels, room: Rect, box: Rect, must_be_bare: bool
) -> Iterator[tuple[Side, Rect]]:
    """The strips of `room` beside `box` whose edge shows. Those beside a backdrop are bare."""
    left, top, right, bottom = margins(room, box)
    strips = (
        Rect(room.x, box.y, left, box.height),
        Rect(box.x, room.y, box.width, top),
        Rect(box.right, box.y, right, box.height),
        Rect(box.x, box.bottom, box.width, bottom),
    )
    inside = _part(pixels, box)
    for turns, (side, strip) in enumerate(zip(SIDES, strips, strict=True)):
        if min(strip.size) <= ROUNDING or not inside.size:
            continue
        # Each is turned to lie on the left, so that its last column meets the box's first.
        outside, edge = np.rot90(_part(pixels, strip), turns), np.rot90(inside, turns)[:, 0]
        shows = np.median(distance(outside[:, -1].copy(), edge.copy())) >= _VISIBLE
        is_bare = 2 * np.count_nonzero(outside == outside[0, 0]) > outside.size
        if shows and (is_bare or not must_be_bare):
            yield side, strip


def _part(pixels: Pixels, box: Rect) -> Pixels:
    return pixels[round(box.top) : round(box.bottom), round(box.left) : round(box.right)]
