"""Compare a surface with a frame that may show it scaled, filtered, tinted or slightly bent."""

import math
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pygame
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image
from pygame import Rect, Surface

from harness.in_game.observers.drawing.marks import bounds
from harness.targets import Affine

Levels: TypeAlias = NDArray[Any]

_ALIKE = 0.75
"""The correlation from which a patch counts as shown. Other words in its place reach about 0.5."""
_SAME = 0.95
"""The correlation from which no better place is looked for."""
_SAMPLES = 10
"""Across a patch's shorter side: enough to tell words apart, and too few to see scan lines."""
_MARGIN = 2
"""In the surface's pixels: what is taken around a patch, so that its outline counts."""
_FLAT = 2.0
"""In levels of 255: the deviation below which a patch has nothing to be known by."""
_FARTHER = 0.002
"""The correlation that a match loses for each sample of distance, so that the nearer twin wins."""
_ROUNDING = 3
"""In levels of 255: how far filtering may take a pixel outside the range of its neighbours."""
_GLANCE = 16
"""In pixels: the spacing of a first look, which turns most frames away at little cost."""


class Shift(NamedTuple):
    """How far from its expected place a patch was found, in the frame's pixels."""

    x: float
    y: float
    likeness: float


class Comparison:
    """An uploaded surface and an XRGB frame. A `place` maps the first's pixels to the second's."""

    def __init__(self, upload: Surface, frame: Surface) -> None:
        self._upload, self._edge = upload, frame.get_rect()
        memory: Any = frame.get_buffer()
        self._frame = np.frombuffer(memory, np.uint8).reshape(frame.height, frame.width, 4)

    @cached_property
    def _source(self) -> Levels:
        """In the frame's order of channels, with alpha last."""
        upload = self._upload
        pixels = np.frombuffer(pygame.image.tobytes(upload, "BGRA"), np.uint8)
        return pixels.reshape(upload.height, upload.width, 4)

    def is_plain_copy(self, place: Affine) -> bool:
        """Whether the frame is the surface at `place`, under any filter, and bars of one colour."""
        stage = bounds(self._upload.get_rect(), place).clip(self._edge)
        return (
            bool(stage)
            and self._within_neighbours(place, stage, _GLANCE)
            and self._has_plain_bars(stage)
            and self._within_neighbours(place, stage, 1)
        )

    def _within_neighbours(self, place: Affine, stage: Rect, step: int) -> bool:
        """Whether the frame has each of the surface's pixels, or a blend with those around it."""
        height, width, _ = self._source.shape
        rows, ys = _pairs(height, place.d, place.ty, stage.top, stage.bottom, step)
        columns, xs = _pairs(width, place.a, place.tx, stage.left, stage.right, step)
        source, frame = self._source.view(np.uint32)[..., 0], self._frame.view(np.uint32)[..., 0]
        shown = frame[ys][:, xs]
        down, across = np.nonzero((shown ^ source[rows][:, columns]) & 0xFFFFFF)
        around = [
            source[(rows[down] + dy).clip(0, height - 1), (columns[across] + dx).clip(0, width - 1)]
            for dy in (-1, 0, 1)
            for dx in (-1, 0, 1)
        ]
        levels, differing = _channels(np.stack(around)), _channels(shown[down, across])
        low, high = levels.min(axis=0) - _ROUNDING, levels.max(axis=0) + _ROUNDING
        return bool(((low <= differing) & (differing <= high)).all())

    def _has_plain_bars(self, stage: Rect) -> bool:
        frame, outer = self._frame.view(np.uint32), stage.inflate(2, 2).clip(self._edge)
        sides = frame[:, : outer.left], frame[:, outer.right :]
        bars = frame[: outer.top], frame[outer.bottom :], *sides
        return all((bar == bar[0, 0]).all() for bar in bars if bar.size)

    def find(self, patch: Rect, place: Affine, reach: float) -> Shift | None:
        """Where the frame shows `patch`, up to `reach` of the surface's pixels from `place`."""
        visible = bounds(self._edge, place.inverse()).clip(self._upload.get_rect())
        if not (patch := patch.inflate(2 * _MARGIN, 2 * _MARGIN).clip(visible)):
            return None
        step = max(min(patch.size) / _SAMPLES, 1)
        size = max(round(patch.w / step), 1), max(round(patch.h / step), 1)
        wanted = self._pattern(patch, size)[:: 1 if place.d > 0 else -1]
        if wanted.std() < _FLAT:
            return None
        box = bounds(patch, place)
        best = self._search(wanted, box, 0)
        if reach and best.likeness < _SAME:
            best = self._search(wanted, box, math.ceil(reach / step))
        return best if best.likeness >= _ALIKE else None

    def _pattern(self, patch: Rect, size: tuple[int, int]) -> Levels:
        """The channel of `patch` that varies most. Clear pixels count as black."""
        pixels = self._source[patch.top : patch.bottom, patch.left : patch.right]
        image = Image.fromarray(pixels).convert("RGBa").resize(size, Image.Resampling.BILINEAR)
        levels = np.asarray(image, np.float32)
        return levels[..., levels.std(axis=(0, 1)).argmax()]

    def _search(self, wanted: Levels, box: Rect, reach: int) -> Shift:
        """The best match of `wanted` in any channel, up to `reach` samples from `box`."""
        rows, columns = wanted.shape
        across, down = box.w / columns, box.h / rows
        area = box.inflate(2 * round(reach * across), 2 * round(reach * down))
        levels = self._sampled(area, (columns + 2 * reach, rows + 2 * reach))
        windows = sliding_window_view(levels, wanted.shape, axis=(0, 1))
        centred = wanted - wanted.mean()
        mean = windows.mean(axis=(3, 4))
        variance = np.einsum("yxcij,yxcij->yxc", windows, windows) / wanted.size - mean**2
        spread = np.sqrt(np.maximum(variance, _FLAT**2)) * centred.std() * wanted.size
        likeness = np.abs(np.einsum("yxcij,ij->yxc", windows, centred) / spread).max(axis=2)
        dy, dx = np.mgrid[-reach : reach + 1, -reach : reach + 1]
        best = (likeness - _FARTHER * np.hypot(dx, dy)).argmax()
        return Shift(
            float(dx.flat[best] * across), float(dy.flat[best] * down), float(likeness.flat[best])
        )

    def _sampled(self, area: Rect, size: tuple[int, int]) -> Levels:
        """The frame's colours in `area`, shrunk to `size`. Outside the frame is black."""
        whole = Image.frombuffer("RGBX", self._edge.size, self._frame, "raw", "RGBX", 0, 1)
        part = whole.crop((*area.topleft, *area.bottomright))
        return np.asarray(part.resize(size, Image.Resampling.BILINEAR), np.float64)[..., :3]


def _pairs(
    length: int, scale: float, offset: float, start: int, stop: int, step: int
) -> tuple[Levels, Levels]:
    """Along one axis: the surface's pixels, and the frame's from `start` to `stop` that show them.

    The outermost are left out, since a texture that repeats blends them with its far side.
    """
    own = np.arange(1, length - 1, step)
    shown = np.floor((own + 0.5) * scale + offset).astype(int)
    inside = (start <= shown) & (shown < stop)
    return own[inside], shown[inside]


def _channels(words: Levels) -> Levels:
    return words[..., None].view(np.uint8)[..., :3].astype(np.int16)
