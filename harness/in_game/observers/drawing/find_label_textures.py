"""Find labels that an OpenGL game uploads one by one, and then draws anywhere in its frame.

Only a label that is shown pixel for pixel is found. Games keep the textures of other screens, so
a looser match would list words that are not there.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
import pygame
from pygame import Surface

from harness.in_game.observers.drawing import layers, sheets
from harness.in_game.observers.drawing.marks import Mark
from harness.in_game.observers.drawing.match_pixels import Levels
from harness.targets import Affine

_LEAST_SOLID = 12
"""Pixels: fewer could be anywhere by chance."""
_SAMPLES = 32
"""Of the solid pixels and of the clear: every place is tried with these before any in full."""
_MOST_PLACES = 64
"""What matches in more places is a pattern, and not a label."""
_RGB = 0xFFFFFF


def find_label_marks(labels: Sequence[Surface], frame: Surface) -> list[Mark]:
    """The text of each of `labels` that the XRGB `frame` shows, either way up."""
    search, found = _FrameSearch(frame), []
    for label in labels:
        texts = [
            mark for mark in sheets.content_of(label).marks(True) if mark.origin.kind == "text"
        ]
        if texts:
            found += [mark.warped(place) for place in search.places(label) for mark in texts]
    kept: list[Mark] = []
    for mark in sorted(found, key=lambda mark: -mark.box.w):  # "Play" is also in "Play again".
        if not any(longer.box.collidepoint(mark.box.center) for longer in kept):
            kept.append(mark)
    return kept


class _FrameSearch:
    def __init__(self, frame: Surface) -> None:
        memory: Any = frame.get_buffer()
        self._pixels = np.frombuffer(memory, np.uint32).reshape(frame.height, frame.width) & _RGB
        self._having = cache(lambda colour: np.nonzero(self._pixels == colour))

    def places(self, label: Surface) -> Iterator[Affine]:
        """Each map from the label's pixels to a part of the frame that shows them."""
        words = np.frombuffer(pygame.image.tobytes(label, "BGRA"), np.uint32)
        for flipped in (False, True):
            pixels = words.reshape(label.height, label.width)[:: -1 if flipped else 1]
            for x, y in self._corners(pixels & _RGB, pixels >> 24):
                yield layers.flipping(label.size, False, flipped).then(Affine(tx=x, ty=y))

    def _corners(self, colours: Levels, alpha: Levels) -> Iterator[tuple[int, int]]:
        """Where the frame has all the solid pixels, and not their colour in the clear ones."""
        solid, clear, (height, width) = alpha == 255, alpha == 0, colours.shape
        if solid.sum() < _LEAST_SOLID:
            return
        kinds, counts = np.unique(colours[solid], return_counts=True)
        ink = int(kinds[counts.argmin()])  # The rarest, which is the fastest to rule places out.
        ys, xs = self._placing(ink, np.argwhere(solid & (colours == ink))[0], colours.shape)
        for row, column in _some(solid):
            keep = self._pixels[ys + row, xs + column] == colours[row, column]
            ys, xs = ys[keep], xs[keep]
        for row, column in _some(clear):
            keep = self._pixels[ys + row, xs + column] != ink
            ys, xs = ys[keep], xs[keep]
        for x, y in zip(xs.tolist(), ys.tolist(), strict=True) if len(xs) <= _MOST_PLACES else ():
            shown = self._pixels[y : y + height, x : x + width]
            if (shown == colours)[solid].all() and ink not in shown[clear]:
                yield x, y

    def _placing(self, colour: int, at: Levels, shape: Sequence[int]) -> tuple[Levels, Levels]:
        """The top left corners of the areas of `shape` with `colour` at row and column `at`."""
        ys, xs = self._having(colour)
        ys, xs = ys - at[0], xs - at[1]
        spare_rows, spare_columns = np.subtract(self._pixels.shape, shape)
        inside = (ys >= 0) & (xs >= 0) & (ys <= spare_rows) & (xs <= spare_columns)
        return ys[inside], xs[inside]


def _some(pixels: Levels) -> Levels:
    """The rows and columns of an even sample of the true `pixels`."""
    places = np.argwhere(pixels)
    return places[:: max(len(places) // _SAMPLES, 1)]
