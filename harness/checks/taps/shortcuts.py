"""How little of a trial settles a probe. Each shortcut is first proved at design size."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from harness.checks.taps.effects import Effect, pixels_of
from harness.checks.taps.plan import Plan
from harness.protocol.trials import HELD_FRAMES, Pixel

if TYPE_CHECKING:
    from harness.checks.taps.tap_runs import Watcher

_FINISHED = 0.9
"""The share of an outcome's pixels that must be there before the rest of a trial is left out."""


class Shortcuts(NamedTuple):
    hovers: bool = True
    """Whether the pointer's motion alone shows, so that a tap needs a hover beside it."""
    sharing: Literal["quick", "usual"] | None = None
    """The pace at which a hit is still noticed in a run of taps that do nothing."""
    decided: Mapping[str, int] = {}
    """For each target, the frames after which its outcome shows in full."""


def sharing(watcher: Watcher, plan: Plan, centres: list[Pixel]) -> Literal["quick", "usual"] | None:
    """A game that polls misses quick taps, and one with a cooldown misses all but the first."""
    if not plan.misses:
        return "usual"
    nowhere = next(iter(plan.empty), plan.misses[0].at)
    runs: list[tuple[Pixel, ...]] = [(nowhere, at, nowhere) for at in centres]
    runs += [(nowhere, *run) for run in runs[:1]]  # It may look only on every other frame.
    for quick in (True, False):
        if watcher.quiet((nowhere,) * 3, quick=quick) and not any(
            watcher.quiet(run, quick=quick) for run in runs
        ):
            return "quick" if quick else "usual"
    return None


def decided(watcher: Watcher, at: Pixel, effect: Effect) -> int | None:
    """After how many frames the tap at `at` has printed and drawn all that it is going to."""
    shown = [index for index, mask in enumerate(effect.changed) if mask.any()]
    if effect.sketch.quit or not (shown or effect.lines):
        return None
    for frames in range(1, HELD_FRAMES + 4):
        if shown and not any(effect.showing[:frames]):
            continue
        early = watcher.begin(at, frames, picture=bool(shown))
        if early.output != effect.output:
            continue
        if not shown:
            return frames
        mask, final = effect.changed[shown[-1]], effect.pictures[shown[-1]]
        if np.mean(pixels_of(early.pictures[-1], effect.box)[mask] == final[mask]) >= _FINISHED:
            return frames
    return None
