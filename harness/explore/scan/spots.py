"""Places in a picture that are worth a tap."""

from itertools import product

import numpy as np
from scipy import ndimage

from harness.imaging.grid import Pixels
from harness.imaging.pixels import distance
from harness.protocol.inputs import Pixel
from harness.viewport import Size

COLUMN = 40
"""Points of the lattice that lie down its middle, and come first."""
_MOST_SHAPES = 40
_LATTICE = 14


def shapes(picture: Pixels) -> list[Pixel]:
    """The middle of each word, icon or panel: the boldest first, which stand out on a backdrop."""
    contrast = np.maximum(
        distance(picture[1:, 1:], picture[1:, :-1]), distance(picture[1:, 1:], picture[:-1, 1:])
    )
    gap = max(2, max(picture.shape) // 160)
    found: list[Pixel] = []
    for least in (110, 50, 12):
        joined = ndimage.maximum_filter(contrast > least, size=(gap, 2 * gap))
        boxes = ndimage.find_objects(ndimage.label(joined)[0])
        for rows, columns in sorted(boxes, key=lambda box: -joined[box].size):
            x, y = (columns.start + columns.stop) // 2, (rows.start + rows.stop) // 2
            large = min(joined[rows, columns].shape) >= 2.5 * gap
            if large and all(max(abs(x - a), abs(y - b)) > 2 * gap for a, b in found):
                found.append((x, y))
    return found[:_MOST_SHAPES]


def lattice(size: Size) -> list[Pixel]:
    """Even cover, closer in the middle column, where menus are."""
    width, height = size
    steps = [(step + 0.5) / _LATTICE for step in range(_LATTICE)]
    column = [(width // 2, int((step + 0.5) / COLUMN * height)) for step in range(COLUMN)]
    return column + [(int(x * width), int(y * height)) for y, x in product(steps, steps)]
