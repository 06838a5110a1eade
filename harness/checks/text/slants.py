"""The true shape of text at a slant, whose upright box has large empty corners."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from harness.checks.layout.shape import region
from harness.checks.text.suspect import Suspect
from harness.protocol.drawn import Drawn, Item
from harness.screen_items import Label, labels
from harness.screen_items.labels import line_box, whole
from harness.screen_items.rects import ROUNDING, shared
from harness.viewport import Point, Rect, Viewport


def ink_boxes(text: Item) -> Sequence[Rect]:
    """Upright rectangles that hold the ink that shows. Along a slant, they are a row of squares."""
    if not text.turned:
        return text.parts
    (length, height), (x, y), (cos, sin) = _own_size(text), whole(text).center, _axis(text.slant)
    side = min(length, height) / (abs(cos) + abs(sin))
    reach = max(length - height, 0) / 2
    steps = max(math.ceil(2 * reach / side), 1)
    places = (reach * step / steps for step in range(-steps, steps + 1))
    squares = (_around((x + along * cos, y + along * sin), side, side) for along in places)
    return [box for square in squares for part in text.parts if (box := shared(square, part))]


def when_levelled(
    rule: Callable[[Drawn, Sequence[Label]], Iterable[Suspect]],
    drawn: Drawn,
    read: Sequence[Label],
    viewport: Viewport,
) -> Iterator[Suspect]:
    """What a `rule` for level text finds among the things that share a slant with one of `read`.

    So a label is held to the tilted button or card that it is on, and a sticker to nothing.
    """
    by_order = {label.order: label for label in read}
    for slant in dict.fromkeys(label.item.slant for label in read if label.item.turned):
        orders = [at for at, one in enumerate(drawn.items) if one.slant == slant and _is_uncut(one)]
        level = drawn._replace(items=tuple(_levelled(drawn.items[at]) for at in orders))
        for found in rule(level, [one for one in labels(level) if orders[one.order] in by_order]):
            real = tuple(by_order[orders[label.order]] for label in found.labels)
            regions = tuple(region(whole(label.item), viewport) for label in real)
            yield Suspect(replace(found.finding, regions=regions), real)


def _axis(slant: float) -> Point:
    return math.cos(math.radians(slant)), math.sin(math.radians(slant))


def _around(middle: Point, width: float, height: float) -> Rect:
    return Rect(middle[0] - width / 2, middle[1] - height / 2, width, height)


def _own_size(item: Item) -> Point:
    """The length and the height that a thing would have if it were level."""
    height = sum(whole(item).size) / sum(map(abs, _axis(item.slant))) / (item.aspect + 1)
    return item.aspect * height, height


def _is_uncut(item: Item) -> bool:
    """Whether its box is that of all of it. An edge that cuts one hides its true size."""
    (length, height), (cos, sin) = _own_size(item), _axis(item.slant)
    return not item.cuts and abs(length * cos + height * abs(sin) - whole(item).width) <= ROUNDING


def _levelled(item: Item) -> Item:
    """`item` as it lies once the whole screen has been turned to make it level."""
    (length, height), (cos, sin) = _own_size(item), _axis(item.slant)

    def placed(box: Rect) -> Rect:
        (x, y), taller = box.center, (sum(box.size) - sum(whole(item).size)) / (cos + abs(sin))
        return _around((x * cos + y * sin, y * cos - x * sin), length, height + taller)

    box = placed(whole(item))
    level = item._replace(slant=0, bounds=box, whole=box)
    if item.kind != "text":
        return level
    return level._replace(clipped=box, parts=(box,), line_box=placed(line_box(item)))
