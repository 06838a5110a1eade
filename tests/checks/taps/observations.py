"""Screens of 320x480 and trials on them, made up with no game."""

from harness.protocol.drawn import Drawn, Item
from harness.protocol.trials import Glimpse, TrialResult
from harness.screen_items.colours import GRID
from harness.viewport import Rect

NAVY, BLUE, GOLD, BLACK = (20, 30, 70), (40, 90, 190), (240, 180, 60), (0, 0, 0)


def box(x, y, width, height, colour=BLUE):
    return Item("shape", "", Rect(x, y, width, height), colour)


def text(name, y, size=20, x=160):
    ink = Rect(x - 5 * len(name), y - 8, 10 * len(name), 16)
    return Item("text", name, ink, (255, 255, 255), size=size, whole=ink, parts=(ink,))


def page(title, *buttons, colour=NAVY, top=160, x=160, lit=None):
    items = [box(0, 0, 320, 480, colour), text(title, top - 80, 32, x)]
    for row, name in enumerate(buttons):
        y = top + 70 * row
        items += [box(x - 70, y, 140, 50, GOLD if name == lit else BLUE), text(name, y + 25, x=x)]
    return items


def menu(title="Coins 10", lit=None):
    return page(title, "Play", "Settings", lit=lit)


MENU = menu()


def glimpse(items, pixel=NAVY, scale=1):
    """`pixel` is the colour of the first cell of the grid, which no item explains."""
    screen = Rect(0, 0, 320 * scale, 480 * scale)
    boxes = (Rect(*(side * scale for side in item.bounds)) for item in items)
    scaled = (
        item._replace(bounds=rect, whole=rect, size=item.size * scale)
        for item, rect in zip(items, boxes, strict=True)
    )
    return Glimpse(Drawn(screen, screen, tuple(scaled)), bytes(pixel + NAVY * (GRID * GRID - 1)))


def run(last, held=None, output="", deeds=(), quit=False, pixel=NAVY, scale=1):
    """A tap that shows `held` while it is down, and `last` from then on."""
    glimpses = [glimpse(items, pixel, scale) for items in (held or last, last, last)]
    glimpses = tuple(glimpses[:1] if quit else glimpses)
    digests = tuple(map(hash, glimpses))
    return TrialResult((), 0, digests, glimpses, output, tuple(deeds), quit)
