"""How well a text stands out from what is behind it, by WCAG's ratio of luminances."""

import numpy as np
from numpy.typing import NDArray

from harness.imaging.grid import Pixels
from harness.protocol.drawn import Item

_SURROUND = 0.1
"""In ems: how far around the ink to look, which takes in an outline or a shadow."""
_SAMPLES_PER_EM = 24
"""Enough to land on every stroke. A larger text is sampled, so that it costs no more."""
_SPECKS = 2
"""The percentage of the lightest and the darkest pixels that is left out, such as stars."""
_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)


def best_contrast(pixels: Pixels, item: Item) -> float:
    """The ratio of the lightest to the darkest in and around a text.

    So an outline, a shadow or a busy background counts in its favour. Its own colour counts too,
    as the thin strokes of a small text never reach that.
    """
    around = np.sort(_around(pixels, item), axis=None)
    specks = around.size * _SPECKS // 100
    shades = [around[specks], around[-1 - specks]]
    if (own := _own(item)) is not None and not item.dimmed:
        shades.append(own)
    return _ratio(*shades)


def plain_contrast(pixels: Pixels, item: Item) -> float | None:
    """The ratio of a text's colour to the usual shade around it. None if that colour is unknown."""
    own, around = _own(item), _around(pixels, item)
    rim = np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]])
    return None if own is None else _ratio(own, float(np.median(rim)))


def _around(pixels: Pixels, item: Item) -> NDArray[np.float64]:
    """The luminances in and around a text's ink."""
    box, margin = item.bounds, max(_SURROUND * item.size, 1)
    step = max(int(item.size / _SAMPLES_PER_EM), 1)
    rows = slice(max(round(box.top - margin), 0), round(box.bottom + margin), step)
    columns = slice(max(round(box.left - margin), 0), round(box.right + margin), step)
    return _luminance(pixels[rows, columns])


def _own(item: Item) -> float | None:
    if item.colour is None:
        return None
    return float(_luminance(np.array([int.from_bytes(bytes(item.colour), "big")], np.uint32))[0])


def _luminance(pixels: Pixels) -> NDArray[np.float64]:
    red, green, blue = (_LINEAR[pixels >> shift & 255] for shift in (16, 8, 0))
    luminance: NDArray[np.float64] = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return luminance


def _ratio(*luminances: float) -> float:
    return float((max(luminances) + 0.05) / (min(luminances) + 0.05))
