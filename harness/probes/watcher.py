"""Tapping a Program beside its controls, and learning at design size what each target does."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from harness.probes.effects import Blind, Effect, Sketch, distinct, effect_of
from harness.probes.judge import Attempt
from harness.probes.plan import Plan, pixel
from harness.trials import SETTLE_FRAMES, Lens, Outcome, Parts, Pixel, Trial

SETTLES = (SETTLE_FRAMES, 15, 45, 120)
"""Frames to wait after a tap: the first of these in which every target's outcome shows."""
HALO = 0.15
"""The share of the stage's longer side that a ripple may reach."""
_KEPT_EFFECTS = 8


class Watcher:
    def __init__(self, attempt: Attempt, lens: Lens, settle: int, blind: Blind) -> None:
        self._attempt, self._lens, self._blind = attempt, lens, blind
        x, y = lens.viewport.to_device((1, 1))
        self._trial = Trial((), settle=settle, park=pixel((max(x, 1), max(y, 1))), lens=lens)
        self._idle = self.run((0, 0), "nothing")
        self._effects: dict[object, Effect | None] = {}

    def run(self, at: Pixel, parts: Parts = "both") -> Outcome:
        return self._attempt(self._trial._replace(points=(at,), parts=parts))

    def effect(self, at: Pixel, parts: Parts = "both") -> Effect | None:
        """A hit differs from both an idle run and one where the pointer only hovers."""
        tap = self.run(at, parts)
        if tap.trace == self._idle.trace:
            return None
        if self._effects.get(tap.trace) is None:
            if len(self._effects) >= _KEPT_EFFECTS:
                del self._effects[next(iter(self._effects))]
            controls = self._idle, self.run(at, "hover")
            self._effects[tap.trace] = effect_of(tap, controls, at, self._lens, self._blind)
        return self._effects[tap.trace]

    def quiet(self, points: Sequence[Pixel]) -> bool:
        trial = self._trial._replace(points=tuple(points), lens=None)
        taps = self._attempt(trial)
        if taps.quit:
            return False
        if len({*taps.digests, *self._idle.digests}) == 1 and not taps.output:
            return True
        return taps.trace == self._attempt(trial._replace(parts="hover")).trace

    @property
    def noisy(self) -> bool:
        return self.run((0, 0), "nothing").digests != self._idle.digests


@dataclass(frozen=True)
class Signatures:
    """What each target does at design size."""

    settle: int
    blind: Blind
    centres: dict[str, Effect | None]
    sketches: dict[str, list[Sketch]]
    """For all of a target's probes: a slider's ends do not do what its middle does."""
    background: list[Effect]
    """What the game does for a tap in no particular place, such as to jump or to fire."""

    @staticmethod
    def learn(
        attempt: Attempt, plan: Plan, margins: bool, masks: Sequence[Sequence[float]]
    ) -> Signatures:
        lens = Lens(plan.viewport, margins)
        blind = _blind_spots(attempt, plan, lens, masks)
        points = {probe.target.name: probe.at for probe in plan.centres if probe.target}
        best = None
        for settle in SETTLES:
            watcher = Watcher(attempt, lens, settle, blind)
            centres = {name: watcher.effect(at) for name, at in points.items()}
            shown = [effect for effect in centres.values() if effect]
            doubts = len(centres) - len(shown), sum(not distinct(*two) for two in _pairs(shown))
            if best is None or doubts < best[0]:
                best = doubts, settle, watcher, centres
            if not any(doubts):
                break
        assert best
        _, settle, watcher, centres = best

        sketches: dict[str, list[Sketch]] = {}
        for probe in plan.hits:
            if probe.target and (effect := watcher.effect(probe.at)):
                sketches.setdefault(probe.target.name, []).append(effect.sketch)
        # One empty place that acts may be an undeclared button. If all do, any tap does.
        anywhere = [watcher.effect(at) for at in plan.empty[:3]]
        background = [
            effect
            for effect in filter(None, anywhere if all(anywhere) else ())
            if all(distinct(effect, centre) for centre in centres.values() if centre)
        ]
        return Signatures(settle, blind, centres, sketches, background)


def _pairs(effects: list[Effect]) -> list[tuple[Effect, Effect]]:
    """Those that might be taken for one another."""
    pairs = combinations(effects, 2)
    return [(a, b) for a, b in pairs if a.sketch.resembles(b.sketch, rigid=True)]


def _blind_spots(
    attempt: Attempt, plan: Plan, lens: Lens, masks: Sequence[Sequence[float]]
) -> Blind:
    blind = Blind()
    if masks and Watcher(attempt, lens, SETTLES[0], blind).noisy:
        unit = lens.stage[0] / plan.viewport.design[0]
        noise = [[side * unit for side in mask] for mask in masks]
        blind = Blind(
            noise=tuple((int(x) - 1, int(y) - 1, int(w) + 3, int(h) + 3) for x, y, w, h in noise)
        )
    watcher = Watcher(attempt, lens, SETTLES[1], blind)
    effects = []
    for at in plan.empty[:3]:
        if (effect := watcher.effect(at)) is None:
            return blind
        effects.append(effect)
    if not effects:
        return blind
    lines = frozenset.intersection(*(effect.sketch.said for effect in effects))
    # A line that says which button was pressed belongs to that button, however far it reaches.
    if len({effect.lines for effect in effects}) == 1 and _targets_alone_say(lines, watcher, plan):
        lines = frozenset()
    reach = max(effect.reach for effect in effects)
    if not 0 < reach <= HALO * max(lens.stage):
        return blind._replace(lines=lines)
    pixels = max(int(np.count_nonzero(mask)) for effect in effects for mask in effect.changed)
    return blind._replace(halo=math.ceil(reach * 1.5) + 2, halo_pixels=pixels, lines=lines)


def _targets_alone_say(lines: frozenset[str], watcher: Watcher, plan: Plan) -> bool:
    """Whether `lines` are all that some target does."""
    effects = (watcher.effect(probe.at) for probe in plan.centres)
    return any(e and e.sketch.said == lines and not e.sketch.blocks for e in effects)
