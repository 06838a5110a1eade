"""Telling one outcome of a tap from another."""

from collections.abc import Sequence

import numpy as np

from harness.checks.taps.effects import Effect
from harness.imaging.grid import Mask
from harness.imaging.pixels import distance
from harness.protocol.trials import PICTURES
from harness.viewport import Box

FAR = 24
"""Levels by which two colours differ before they tell two outcomes apart."""
_CLEARLY = 3
"""How many times nearer to one outcome than to another an effect is, to be taken for it."""
_DRIFT = 4
"""Pixels by which something that heads for the pointer may have taken another path."""


def distinct(one: Effect, other: Effect, by: int = FAR) -> bool:
    """Whether anything tells these two outcomes apart."""
    if one.sketch.quit or other.sketch.quit or one.lines != other.lines:
        return (one.sketch.quit, one.lines) != (other.sketch.quit, other.lines)
    return looks_distinct(one, other, by)


def looks_distinct(one: Effect, other: Effect, by: int = 0) -> bool:
    return any(mask.any() for _, mask in _telling(one, other, _shared(one, other), by))


def favours(effect: Effect, rival: Effect, favourite: Effect) -> bool:
    """Whether `effect` is clearly `rival`, judged where that differs from `favourite`."""
    if rival.lines != favourite.lines:
        if effect.lines in (rival.lines, favourite.lines):
            return effect.lines == rival.lines
        said = rival.sketch.said, favourite.sketch.said
        if said[0] != said[1] and effect.sketch.said in said:
            return effect.sketch.said == said[0]
    if any(each.sketch.quit for each in (effect, rival, favourite)):
        return False
    box, gaps = _shared(effect, rival, favourite), [0, 0]
    for frame, mask in _telling(rival, favourite, box, FAR):
        seen = effect.within(box, frame)[0][mask]
        for index, model in enumerate((rival, favourite)):
            gaps[index] += int(distance(seen, model.within(box, frame)[0][mask]).sum())
    return gaps[0] * _CLEARLY < gaps[1]


def falls_short(effect: Effect, model: Effect | None) -> bool:
    """Whether a button only looks pressed, where `model` shows that it has work to do."""
    return effect.sketch.fleeting and model is not None and not model.sketch.fleeting


def end_alike(one: Effect, other: Effect) -> bool:
    if one.sketch.quit or other.sketch.quit:
        return one.sketch.quit == other.sketch.quit
    mine, theirs = one.changed[-1], other.changed[-1]
    differs = (one.pictures[-1] != other.pictures[-1]) & (mine | theirs)
    return one.lines == other.lines and not np.any(differs)


def echoes(effect: Effect, background: Sequence[Effect]) -> bool:
    """Whether `effect` only changes what any tap does: in the same place, or by the pointer."""
    alike = [usual for usual in background if effect.sketch.resembles(usual.sketch, rigid=False)]
    if not alike or not effect.lasts or not all(usual.lasts for usual in alike):
        return False
    from scipy.ndimage import maximum_filter

    explained = np.zeros_like(effect.changed[-1])
    for usual in alike:
        x, y = (round(a - b) for a, b in zip(effect.pointer, usual.pointer, strict=True))
        explained |= usual.changed[-1] | np.roll(usual.changed[-1], (y, x), (0, 1))
    rest = effect.changed[-1] & ~maximum_filter(explained, 2 * _DRIFT + 1)
    return effect.sketch.said <= alike[0].sketch.said and not rest.any()


def _telling(one: Effect, other: Effect, box: Box, by: int) -> list[tuple[int, Mask]]:
    """For each picture, the pixels that tell two outcomes apart."""
    # Where it can be, judge by the last picture, which the pointer's place does not colour.
    telling = []
    for frame in range(PICTURES - 1 if one.lasts and other.lasts else 0, PICTURES):
        (a, mine), (b, theirs) = one.within(box, frame), other.within(box, frame)
        mask = (mine | theirs) & (a != b)
        mask[mask] = distance(a[mask], b[mask]) > by
        telling.append((frame, mask))
    return telling


def _shared(*effects: Effect) -> Box:
    left, top = (max(effect.box[axis] for effect in effects) for axis in (0, 1))
    right, bottom = (min(e.box[axis] + e.box[axis + 2] for e in effects) for axis in (0, 1))
    return left, top, right - left, bottom - top
