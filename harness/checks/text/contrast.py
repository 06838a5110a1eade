"""How well a text stands out from what is behind it, by WCAG's ratio of luminances."""

import numpy as np
from numpy.typing import NDArray

from harness.imaging.grid import Pixels
from harness.protocol.drawn import Item
from harness.viewport import Rect

_SURROUND = 0.1
"""In ems: how far around the ink to look, which takes in an outline or a shadow."""
_SAMPLES_PER_EM = 24
"""Enough to land on every stroke. A larger text is sampled, so that it costs no more."""
_SPECKS = 2
"""The percentage of the lightest and the darkest pixels that is left out, such as stars."""
_GHOST, _GHOST_LEVELS = 1.5, 48
"""The contrast, and the levels of 255 in any channel, under which a text is a watermark or the
unlit segments of a display."""
_INKED = 0.5
"""How far from the background to a text's colour its strongest pixel gets, however thin it is."""
_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)


def best_contrast(pixels: Pixels, item: Item) -> float:
    """The ratio of the lightest to the darkest in and around a text.

    So an outline, a shadow or a busy background counts in its favour. Its own colour counts too,
    as the thin strokes of a small text never reach that.
    """
    around = np.sort(_luminance(_around(pixels, item)), axis=None)
    specks = around.size * _SPECKS // 100
    shades = [around[specks], around[-1 - specks]]
    if item.colour is not None and not item.dimmed:
        shades.append(_luminance(np.array(item.colour)))
    return _ratio(*shades)


def shows(pixels: Pixels, item: Item, within: Rect) -> bool:
    """Whether the pixels `within` a text bear out that it is there, and is more than a watermark.

    A game may have blurred or wiped it in a way that was not watched.
    """
    around = _around(pixels, item._replace(bounds=within))
    if item.colour is None:
        return _ratio(_luminance(around).min(), _luminance(around).max()) >= _GHOST
    rim = np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]])
    paper, own = np.median(rim, axis=0), np.array(item.colour)
    nearest, apart = abs(around - own).max(axis=-1).min(), abs(paper - own).max()
    inked = nearest <= apart * (1 - _INKED * (1 - item.dimmed))
    return bool(inked and apart >= _GHOST_LEVELS)


def _around(pixels: Pixels, item: Item) -> NDArray[np.int64]:
    """The red, green and blue of the pixels in and around a text's ink."""
    box, margin = item.bounds, max(_SURROUND * item.size, 1)
    step = max(int(item.size / _SAMPLES_PER_EM), 1)
    rows = slice(max(round(box.top - margin), 0), round(box.bottom + margin), step)
    columns = slice(max(round(box.left - margin), 0), round(box.right + margin), step)
    colours: NDArray[np.int64] = pixels[rows, columns, None] >> np.array([16, 8, 0]) & 255
    return colours


def _luminance(colours: NDArray[np.int64]) -> NDArray[np.float64]:
    luminance: NDArray[np.float64] = _LINEAR[colours] @ np.array([0.2126, 0.7152, 0.0722])
    return luminance


def _ratio(*luminances: float) -> float:
    return float((max(luminances) + 0.05) / (min(luminances) + 0.05))
