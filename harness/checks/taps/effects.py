"""What a tap did to a Program, seen from outside, and whether two taps did the same thing."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product, zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harness.imaging.grid import Mask, Pixels, area
from harness.imaging.pixels import RGB
from harness.protocol.inputs import Pixel
from harness.protocol.trials import PICTURES, Lens, TrialResult
from harness.viewport import Box, Point

BLOCK = 16
"""Pixels of a trial's picture. Places are compared in squares of this side."""
SMALL = 0.1
"""A change to less than this share of the stage is known by its place alone."""
FINE = 0.001
"""A change to less than this share of the stage may be lost in a picture of another screen."""
CURSOR = 48
"""Pixels around a pointer that its cursor may cover."""


class Blind(NamedTuple):
    """What a game does wherever it is tapped, or untapped, and so says nothing about a tap."""

    halo: int = 0
    """How far a ripple or a pressed cursor reaches from the pointer."""
    halo_pixels: int = 0
    lines: frozenset[str] = frozenset()
    """Printed lines, with their numbers taken out."""
    noise: tuple[Box, ...] | None = None
    """For a game that differs between idle runs, its masks, counted from the stage's corner."""


class Sketch(NamedTuple):
    """As much of an effect as holds from one screen to another."""

    quit: bool
    said: frozenset[str]
    blocks: frozenset[tuple[int, int]]
    colours: NDArray[np.float64]
    """The share of the changed pixels that became each colour."""
    share: float
    """Of the stage."""
    lasts: bool
    """Whether it still shows once the pointer has let go and left."""

    @property
    def fleeting(self) -> bool:
        """Whether this is no more than a button that looks pressed."""
        return not (self.lasts or self.said or self.quit)

    def resembles(self, model: Sketch, rigid: bool) -> bool:
        """`rigid` says that the layout is the same on every screen."""
        if self.quit or model.quit:
            return self.quit == model.quit
        if model.said and not model.said & self.said:
            return False
        if model.lasts and not self.lasts and model.share >= FINE:
            return False
        if not self.blocks or not model.blocks:
            unseen = not self.said and self.share < FINE
            return model.share < FINE and (bool(model.said) or unseen)
        place = min(_near(self.blocks, model.blocks), _near(model.blocks, self.blocks)) >= 0.5
        colours = np.minimum(self.colours, model.colours).sum() >= 0.5
        if place and (colours or max(self.share, model.share) < SMALL):
            return True
        return bool(not rigid and colours and 0.2 < self.share / model.share < 5)


@dataclass(frozen=True)
class Effect:
    sketch: Sketch
    lines: tuple[str, ...]
    """Printed by this tap alone."""
    box: Box
    pointer: Point
    """Both counted from the stage's corner."""
    pictures: list[Pixels]
    changed: list[Mask]
    output: str
    showing: list[bool]
    """For each frame, whether it differs from that of every control."""

    @property
    def lasts(self) -> bool:
        return not self.sketch.quit and bool(self.changed[-1].any())

    @property
    def reach(self) -> float:
        """How far the furthest change is from the pointer."""
        rows, columns = np.nonzero(np.logical_or.reduce(self.changed))
        x, y = self.pointer[0] - self.box[0], self.pointer[1] - self.box[1]
        return float(max(np.abs(columns - x).max(initial=0), np.abs(rows - y).max(initial=0)))

    def within(self, box: Box, frame: int) -> tuple[Pixels, Mask]:
        part = area((box[0] - self.box[0], box[1] - self.box[1], *box[2:]))
        return self.pictures[frame][part], self.changed[frame][part]


def effect_of(
    tap: TrialResult, controls: Sequence[TrialResult], at: Pixel, lens: Lens, blind: Blind
) -> Effect | None:
    """What `tap` did that none of the controls did; None if that is nothing."""
    box, pointer = lens.box, lens.to_stage(at)
    unusual = Counter(tap.output.splitlines())
    for control in controls:
        unusual &= Counter(tap.output.splitlines()) - Counter(control.output.splitlines())
    lines = tuple(line for line in unusual.elements() if shape_of(line) not in blind.lines)
    quit = tap.quit and all(len(tap.digests) < len(c.digests) or not c.quit for c in controls)

    pictures: list[Pixels] = []
    changed: list[Mask] = []
    earlier = None
    for index in range(PICTURES):
        data, *others = shots = [b"".join(run.pictures[index:][:1]) for run in (tap, *controls)]
        if shots != earlier:
            # After a game has quit, its screen is black and unchanged.
            picture = pixels_of(data or bytes(4 * box[2] * box[3]), box)
            mask = np.full(picture.shape, bool(data))
            for other in filter(None, others):
                mask &= picture != pixels_of(other, box)
            mask, earlier = _without_blind_spots(mask, box, pointer, blind), shots
        pictures.append(picture)
        changed.append(mask)

    frames = zip_longest(tap.digests, *(control.digests for control in controls))
    showing = [mine not in theirs for mine, *theirs in frames if mine is not None]
    partly_blind = blind.halo or blind.noise is not None
    shows = [bool(mask.any()) for mask in changed] if partly_blind else showing
    if not (any(shows) or lines or quit):
        return None
    sketch = _sketch(quit, lines, pictures, changed, lens, lasts=any(shows[-1:]))
    return Effect(sketch, lines, box, pointer, pictures, changed, tap.output, showing)


def shape_of(line: str) -> str:
    return re.sub(r"\s*(0x[0-9a-fA-F]+|-?\d+(\.\d+)?(e-?\d+)?)\s*", "#", line)


def same(one: Effect, other: Effect) -> bool:
    """Whether two taps on one screen led to the very same picture, but for the cursor."""
    if one.lines and one.sketch.said == other.sketch.said and not other.sketch.blocks:
        return one.sketch.share < FINE
    if one.sketch.quit or other.sketch.quit or not other.sketch.blocks:
        return one.sketch.resembles(other.sketch, rigid=True)
    away = np.ones(one.pictures[0].shape, np.bool_)
    for effect in (one, other):
        away[_around(effect.pointer, one.box, CURSOR)] = False
    return one.sketch.resembles(other.sketch, rigid=True) and any(
        theirs.any() and mine.any() and not ((a != b) & (mine | theirs) & away).any()
        for a, b, mine, theirs in zip(
            one.pictures, other.pictures, one.changed, other.changed, strict=True
        )
    )


def pixels_of(data: bytes, box: Box) -> Pixels:
    return np.frombuffer(data, np.uint32).reshape(box[3], box[2]) & RGB


def _around(point: Point, box: Box, reach: int) -> tuple[slice, slice]:
    x, y = round(point[0]) - box[0], round(point[1]) - box[1]
    return _clipped((x - reach, y - reach, 2 * reach + 1, 2 * reach + 1))


def _clipped(box: Box) -> tuple[slice, slice]:
    x, y, width, height = box
    return slice(max(y, 0), max(y + height, 0)), slice(max(x, 0), max(x + width, 0))


def _without_blind_spots(mask: Mask, box: Box, pointer: Point, blind: Blind) -> Mask:
    for x, y, width, height in blind.noise or ():
        mask[_clipped((x - box[0], y - box[1], width, height))] = False
    halo = _around(pointer, box, blind.halo)
    # A small button that lights up under a ripple changes more than the ripple does.
    if blind.halo and np.count_nonzero(mask[halo]) <= 2 * blind.halo_pixels:
        mask[halo] = False
    return mask


def _sketch(
    quit: bool,
    lines: Sequence[str],
    pictures: list[Pixels],
    changed: list[Mask],
    lens: Lens,
    lasts: bool,
) -> Sketch:
    left, top, width, height = lens.box
    anywhere, counts = np.zeros((height, width), np.bool_), np.zeros(512)
    for picture, mask in zip(pictures, changed, strict=True):
        anywhere |= mask
        step = int(np.count_nonzero(mask)) // 5000 | 1
        new = picture.ravel()[::step][mask.ravel()[::step]]
        counts += np.bincount(
            (new >> 15 & 0o700) | (new >> 10 & 0o70) | (new >> 5 & 0o7), None, 512
        )
    rows, columns = (top + np.arange(height)) // BLOCK, (left + np.arange(width)) // BLOCK
    starts = [np.unique(blocks, return_index=True)[1] for blocks in (rows, columns)]
    coarse = np.logical_or.reduceat(np.logical_or.reduceat(anywhere, starts[0]), starts[1], axis=1)
    blocks = frozenset(map(tuple, (np.argwhere(coarse) + np.array([rows[0], columns[0]])).tolist()))
    share = np.count_nonzero(anywhere) / (lens.stage[0] * lens.stage[1])
    said = frozenset(map(shape_of, lines))
    return Sketch(quit, said, blocks, counts / max(counts.sum(), 1), float(share), lasts)


def _near(these: frozenset[tuple[int, int]], those: frozenset[tuple[int, int]]) -> float:
    """The share of `these` that are at or next to one of `those`."""
    steps = list(product((-1, 0, 1), repeat=2))
    far = [(y, x) for y, x in these - those if all((y + a, x + b) not in those for a, b in steps)]
    return 1 - len(far) / len(these)
