"""Lists of what is drawn, written by hand."""

from harness.protocol.drawn import Drawn, Item
from harness.viewport import Rect

STAGE = Rect(0, 0, 320, 480)


def text(name, x, y, colour=(255, 255, 255), **more):
    """20 pixels high and 10 a letter, with its ink just inside that."""
    box = Rect(x, y, 10 * len(name), 20)
    ink = Rect(x + 1, y + 3, box.width - 2, 14)
    made = Item("text", name, ink, colour, size=20, whole=ink, clipped=ink, parts=(ink,))
    return made._replace(line_box=box, **more)


def shape(*rect, colour=(40, 90, 190), **more):
    return Item("shape", "", Rect(*rect), colour, **more)


def image(name, *rect):
    return Item("image", name, Rect(*rect))


def screen(*items, **more):
    return Drawn(STAGE, STAGE, (shape(*STAGE, colour=(0, 0, 60)), *items), **more)
