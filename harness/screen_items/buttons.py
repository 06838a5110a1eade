"""The button that holds a label, and what on a screen might be a button."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.protocol.drawn import Drawn, Item
from harness.screen_items.labels import Label, in_reading_order, labels, line_box, whole
from harness.screen_items.rects import area, holds, margins, union
from harness.viewport import Rect

_PANEL_SHARE = 0.3
"""The share of the stage above which a thing is a panel or a backdrop."""
_ROOMIEST = 7
"""How many times as tall as its label's line a button may be. A card with a caption is about 6."""
_ROOMIEST_ROW = 3.5
"""The same for a row right across the stage. A taller one is a band of the scenery."""
_ROOMIEST_FOR_ICON = 3
"""How many times as wide or as tall as its icon a button may be."""
_WIDEST_OVERFLOW = 2.5
"""How many times as wide as its button a text may be. Under a wider one it is an ornament."""
_OFF_CENTRE = 0.15
"""How far a text that is centred may be from its button's middle, as a share of the button."""
_RIM = 0.25
"""The widest border, shadow or glow around a button, as a share of its height."""
_LONGEST_END = 0.6
"""How far a button's end may reach past its face, as a share of its height: a half circle."""
_VEILED = 0.1
"""The least veil that says a thing is out of reach."""
_ROUNDING = 2
"""In device pixels."""
_SMALLEST_SHARE = 0.02
"""The least side of a thing worth tapping, as a share of the stage's shorter side."""
_MOST_ALIKE = 64
"""More things of one size than a chessboard has squares are tiles or particles."""


class Button(NamedTuple):
    """Something that may answer to a tap."""

    label: Label | None
    """None if it has neither text nor the name of a file."""
    face: Item | None
    """The shape or image that is drawn as the button. None for bare text."""
    bounds: Rect
    """Where a tap must answer: the face, or the ink of bare text."""
    outer: Rect
    """`bounds` with any border, shadow and clear margin, where a tap may answer or not."""


def button_of(drawn: Drawn, label: Label) -> Button:
    """The shape or image that holds `label` and no other text.

    An image that nothing holds is its own button. A text may be wider than its button.
    """
    return _button(drawn, label, labels(drawn))


def _button(drawn: Drawn, label: Label, read: Sequence[Label]) -> Button:
    around = {
        order: item
        for order, item in enumerate(drawn.items)
        if item.bounds.contains(label.bounds.center) and _can_hold(drawn, item, order, label)
    }
    own = label.item if label.item.kind == "image" else None
    face = min(_holders(drawn, label, read, around), key=lambda i: area(i.bounds), default=own)
    if face is None or _is_highlight(drawn, face, label, read):
        return Button(label, None, label.bounds, label.bounds)
    # All that shows of the side of a raised button is a sliver, which is not around the label.
    under = [item for item in drawn.items[: label.order] if item.kind == "shape"]
    rims = [whole(item) for item in around.values() if _is_rim(item.bounds, face.bounds)]
    rims += [whole(item) for item in under if _is_rim(whole(item), face.bounds)]
    rims += [whole(i) for i in under if _is_end(i, face) and not _has_other_text(i, label, read)]
    return Button(label, face, face.bounds, union([whole(face), *rims]))


def _is_highlight(drawn: Drawn, face: Item, label: Label, read: Sequence[Label]) -> bool:
    """Whether `face` is an outline that only marks the chosen row of a menu of bare text."""
    if face.kind != "shape" or face.filled or label.item.kind != "text":
        return False
    frame = face.bounds
    reach = Rect(frame.x, frame.y - frame.height, frame.width, 3 * frame.height)
    alike = (one for one in read if one != label and abs(one.item.size - label.item.size) < 1)
    rows = [one for one in alike if reach.contains(one.bounds.center)]
    faces = [i for i in drawn.items if i.kind != "text" and i.bounds.height <= 2 * frame.height]
    return bool(rows) and not any(_has_text(item, rows) for item in faces)


def _holders(
    drawn: Drawn, label: Label, read: Sequence[Label], around: dict[int, Item]
) -> list[Item]:
    """Those of the items `around` a label that show there, and hold it and no other text."""
    others = [other for other in read if not _is_part(other, label)]
    floor = _floor(drawn, label)
    alone = [
        item
        for order, item in around.items()
        if order >= floor and not _has_text(item, others) and _stands_out(drawn, order)
    ]
    fitting = [item for item in alone if holds(item.bounds, label.bounds, _ROUNDING)]
    return fitting or [item for item in alone if _overflows(drawn, label.item, item)]


def _has_text(item: Item, read: Sequence[Label]) -> bool:
    return any(item.bounds.contains(label.bounds.center) for label in read)


def _floor(drawn: Drawn, label: Label) -> int:
    """Where in the list is the last solid thing under all of a label. It hides the earlier ones."""
    for order in reversed(range(label.order)):
        item = drawn.items[order]
        solid = item.kind == "shape" and item.filled and item.opacity == 1
        if solid and holds(item.bounds, label.bounds) and not _is_paper(item, label):
            return order
    return 0


def _is_paper(item: Item, label: Label) -> bool:
    """Whether `item` is the background that the font rendered with a text."""
    return item.kind == "shape" and max(map(abs, margins(item.bounds, line_box(label.item)))) <= 1


def _is_part(other: Label, label: Label) -> bool:
    """Whether `other` is `label` itself, one of its lines, or the text that it is a run of."""
    return other in (label, *label.runs) or label in other.runs


def _could_be_face(drawn: Drawn, item: Item) -> bool:
    is_backdrop = area(item.bounds) > _PANEL_SHARE * area(drawn.stage)
    return item.kind != "text" and item.form != "line" and not is_backdrop


def _is_band(drawn: Drawn, item: Item) -> bool:
    return item.bounds.width >= drawn.stage.width - _ROUNDING


def _can_hold(drawn: Drawn, item: Item, order: int, label: Label) -> bool:
    if not _could_be_face(drawn, item):
        return False
    if order >= label.order and item.filled:
        return False  # A veil or a sprite over it. An outline may be drawn last.
    box, outer = line_box(label.item), item.bounds
    if label.item.kind == "image":
        return max(outer.width / box.width, outer.height / box.height) <= _ROOMIEST_FOR_ICON
    if item.kind == "image" and not _is_aligned(box, outer):
        return False  # A cloud, say, that is passing behind it.
    if _is_band(drawn, item):
        return box.height < outer.height <= _ROOMIEST_ROW * box.height
    return outer.height <= _ROOMIEST * box.height and not _is_paper(item, label)


def _is_aligned(box: Rect, face: Rect) -> bool:
    """Whether `box` is in the middle of `face`, across or down."""
    offsets = (abs(a - b) for a, b in zip(box.center, face.center, strict=True))
    return any(off <= _OFF_CENTRE * side for off, side in zip(offsets, face.size, strict=True))


def _stands_out(drawn: Drawn, order: int) -> bool:
    """A patch in the colour of what is behind it only erases something."""
    item = drawn.items[order]
    if item.kind != "shape" or item.colour is None:
        return True
    under = (i for i in reversed(drawn.items[:order]) if i.filled and holds(i.bounds, item.bounds))
    behind = next(under, None)
    return behind is None or behind.colour != item.colour or behind.veiled != item.veiled


def _overflows(drawn: Drawn, text: Item, item: Item) -> bool:
    """Whether `text` is laid out on `item`, centred or from its left, and is too wide for it."""
    ink, box = whole(text), item.bounds
    if text.kind != "text" or ink.height > box.height or ink.width > _WIDEST_OVERFLOW * box.width:
        return False
    across, down = (abs(a - b) for a, b in zip(ink.center, box.center, strict=True))
    from_left = 0 <= ink.x - box.x <= text.size and box.width > 2 * box.height
    placed = across <= _OFF_CENTRE * box.width or from_left
    return placed and down <= _OFF_CENTRE * box.height and not _is_tile(drawn, item)


def _is_tile(drawn: Drawn, item: Item) -> bool:
    """Whether another thing of its size touches it at the side."""
    x, y, width, height = whole(item)
    beside = Rect(x - width, y, width, height), Rect(x + width, y, width, height)
    return any(
        max(map(abs, margins(whole(other), place))) <= _ROUNDING
        for other in drawn.items
        for place in beside
    )


def _is_rim(outer: Rect, face: Rect) -> bool:
    return max(map(abs, margins(outer, face))) <= _RIM * face.height


def _is_end(item: Item, face: Item) -> bool:
    """Whether `item` lengthens `face`: a round cap in its colour, or a plate that it lies on."""
    box = whole(item)
    left, top, right, bottom = margins(box, face.bounds)
    height = face.bounds.height
    if max(left, right) > _LONGEST_END * height or max(top, bottom) > _RIM * height:
        return False
    is_cap = item.form == "round" and item.colour == face.colour and box.overlaps(face.bounds)
    return is_cap or (holds(box, face.bounds, _ROUNDING) and abs(left - right) <= _ROUNDING)


def _has_other_text(item: Item, label: Label, read: Sequence[Label]) -> bool:
    return _has_text(item, [other for other in read if not _is_part(other, label)])


def candidates(drawn: Drawn) -> list[Button]:
    """All that might be a button, the likeliest first.

    That is: labels on buttons, then images, then bare text, then what has no name, each in reading
    order. What lies under a veil comes after all that does not.
    """
    read = labels(drawn)
    worded = [_button(drawn, label, read) for label in read]
    found = [button for button in worded if button.face]
    # The icons in a title bar are buttons of their own.
    taken = [b.outer for b in found if b.face and not _is_band(drawn, b.face)]
    things = in_reading_order(_wordless(drawn, read))
    pictured = _untaken(drawn, read, [thing for thing in things if thing.name], taken)
    nameless = _untaken(drawn, read, [thing for thing in things if not thing.name], taken)
    bare = [button for button in worded if not button.face]
    return sorted([*found, *pictured, *bare, *nameless], key=_is_veiled)


def _untaken(
    drawn: Drawn, read: Sequence[Label], things: Sequence[Label], taken: list[Rect]
) -> list[Button]:
    """A button for each thing that is not part of one already. Each is added to `taken`."""
    buttons = []
    for thing in things:
        if not any(holds(rect, thing.bounds) or _is_rim(thing.bounds, rect) for rect in taken):
            alone = Button(None, thing.item, thing.bounds, whole(thing.item))
            buttons.append(_button(drawn, thing, read) if thing.name else alone)
            taken.append(buttons[-1].outer)
    return buttons


def _wordless(drawn: Drawn, read: Sequence[Label]) -> Iterator[Label]:
    """The images and shapes of a button's size that have no text on them."""
    alike = Counter(_shape_of(item) for item in drawn.items)
    least = _SMALLEST_SHARE * min(drawn.stage.size)
    for order, item in enumerate(drawn.items):
        scenery = _is_band(drawn, item) or alike[_shape_of(item)] > _MOST_ALIKE
        if scenery or not _could_be_face(drawn, item) or min(item.bounds.size) < least:
            continue
        on_stage = drawn.stage.overlaps(item.bounds)
        if on_stage and not _has_text(item, read) and _stands_out(drawn, order):
            yield Label(item, order)


def _shape_of(item: Item) -> tuple[int, int]:
    """Its size, near enough that tiles which were scaled and rounded mostly agree."""
    width, height = whole(item).size
    return round(width / _ROUNDING), round(height / _ROUNDING)


def _is_veiled(button: Button) -> bool:
    item = button.face if button.label is None else button.label.item
    return item is not None and item.veiled > _VEILED
