"""text-unsafe: text must not lie where the screen has no pixels."""

from collections.abc import Iterator, Sequence

from harness.checks.layout.position import cut_off_by_corner
from harness.checks.text.slants import ink_boxes
from harness.checks.text.suspect import Suspect, font_doubt, has_words, suspect
from harness.devices import Device
from harness.devices.screen import Screen
from harness.protocol.drawn import Item
from harness.screen_items import Label
from harness.screen_items.rects import shared
from harness.viewport import Rect

_HIDDEN = 0.25
"""In ems: how deep ink must reach. A cutout is rounder than its box, and so is a letter."""
_FIX = "Anchor it to the safe area (screen.safe_design, in design units), or move it inwards."


def hidden_by_hardware(read: Sequence[Label], device: Device, screen: Screen) -> Iterator[Suspect]:
    """The texts that are partly under the cutout, or past a rounded corner."""
    for label in filter(has_words, read):
        item = label.item
        depth, place = max(_hazards(item, device, screen), default=(0, ""))
        if depth > _HIDDEN * item.size and not item.cuts & {"clip", "panel"}:
            found = f"{depth:.0f} px {place}"
            yield suspect(
                "text-unsafe",
                [label],
                f"reaches {found}",
                "hidden by the screen's shape",
                _FIX,
                screen.viewport,
                found=found,
                doubt=font_doubt(item, depth) if _clear_if_narrower(item, device, screen) else "",
            )


def _hazards(item: Item, device: Device, screen: Screen) -> Iterator[tuple[float, str]]:
    """How deep each part of a text's ink is under the cutout and past each corner, in pixels."""
    radius = min((device.corner_radius or 0) * screen.scale, min(screen.size) / 2)
    for part in ink_boxes(item):
        if device.cutout and (under := shared(part, Rect(*device.cutout))):
            yield min(under.size), "under the cutout"
        for x in (part.left, part.right) if radius else ():
            for y in (part.top, part.bottom):
                yield cut_off_by_corner((x, y), radius, screen), "past a rounded corner"


def _clear_if_narrower(item: Item, device: Device, screen: Screen) -> bool:
    """Whether only the right-hand end of a text is hidden, which another font would draw in."""
    halves = tuple(part._replace(width=part.width / 2) for part in item.parts)
    hazards = _hazards(item._replace(parts=halves), device, screen)
    return all(depth <= _HIDDEN * item.size for depth, _ in hazards)
