"""Tapping a Program beside its controls, and learning at design size what each target does."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, takewhile
from typing import Literal, NamedTuple

import numpy as np

from harness.checks.taps.compare_effects import distinct, echoes, falls_short, looks_distinct
from harness.checks.taps.effects import Blind, Effect, Sketch, effect_of, pixels_of, shape_of
from harness.checks.taps.judge import Attempt
from harness.checks.taps.plan import Plan, pixel
from harness.protocol.inputs import HELD_FRAMES, Parts, Pixel
from harness.protocol.trials import SETTLE_FRAMES, Lens, Trial, TrialResult

SETTLES = (SETTLE_FRAMES, 15, 45, 120)
"""Frames to wait after a tap: the first of these in which every target's outcome shows."""
HALO = 0.15
"""The share of the stage's longer side that a ripple may reach."""
_KEPT_EFFECTS = 8


class Watcher:
    def __init__(
        self, attempt: Attempt, lens: Lens, settle: int, blind: Blind, hovers: bool = True
    ) -> None:
        """`hovers` is false for a game in which the pointer's motion alone is known not to show."""
        self._attempt, self._lens, self._blind, self.hovers = attempt, lens, blind, hovers
        x, y = lens.viewport.to_device((1, 1))
        self._trial = Trial((), settle=settle, park=pixel((max(x, 1), max(y, 1))), lens=lens)
        self._idle = self.run((0, 0), "nothing")
        self._control = cache(attempt)
        self._effects: dict[object, Effect | None] = {}
        self.saw_hover = False
        self.traces: dict[Pixel, TrialResult] = {}
        """Of each whole tap so far, without its pictures."""

    def run(self, at: Pixel, parts: Parts = "both") -> TrialResult:
        return self._attempt(self._trial._replace(points=(at,), parts=parts))

    def begin(self, at: Pixel, frames: int, picture: bool = False) -> TrialResult:
        """The first frames of a tap."""
        lens = self._lens if picture else None
        return self._attempt(self._trial._replace(points=(at,), frames=frames, lens=lens))

    def repeats(self, at: Pixel, earlier: Pixel, frames: int) -> bool:
        """Whether a tap's first frames are those of an earlier tap, and print all that it did."""
        model = self.traces[earlier]
        return self.begin(at, frames).trace == (model.digests[:frames], model.output, False)

    def effect(self, at: Pixel, parts: Parts = "both") -> Effect | None:
        """A hit differs from both an idle run and one where the pointer only hovers."""
        tap = self.run(at, parts)
        if parts == "both":
            self.traces[at] = tap._replace(pictures=())
        if tap.trace == self._idle.trace:
            return None
        if self._effects.get(tap.trace) is None:
            if len(self._effects) >= _KEPT_EFFECTS:
                del self._effects[next(iter(self._effects))]
            controls = [self._idle]
            if self.hovers and (hover := self.run(at, "hover")).trace != self._idle.trace:
                controls.append(hover)
                self.saw_hover = True
            self._effects[tap.trace] = effect_of(tap, controls, at, self._lens, self._blind)
        return self._effects[tap.trace]

    def quiet(self, points: Sequence[Pixel], parts: Parts = "both", quick: bool = False) -> bool:
        trial = self._trial._replace(points=tuple(points), parts=parts, lens=None, quick=quick)
        taps = self._without_logs(self._attempt(trial))
        if taps.quit:
            return False
        if len({*taps.digests, *self._idle.digests}) == 1 and not taps.output:
            return True
        control = trial._replace(parts="hover")
        if not self.hovers or parts == "finger":
            control = trial._replace(parts="nothing", points=((0, 0),) * len(points))
        return taps.trace == self._without_logs(self._control(control)).trace

    def _without_logs(self, outcome: TrialResult) -> TrialResult:
        lines = outcome.output.splitlines(keepends=True)
        kept = (line for line in lines if shape_of(line.rstrip("\r\n")) not in self._blind.lines)
        return outcome._replace(output="".join(kept))

    @property
    def noisy(self) -> bool:
        return self.run((0, 0), "nothing").digests != self._idle.digests


_FINISHED = 0.9
"""The share of an outcome that must show before the rest of a trial is left out."""


class Shortcuts(NamedTuple):
    hovers: bool = True
    """Whether the pointer's motion alone shows, so that a tap needs a hover beside it."""
    sharing: Literal["quick", "usual"] | None = None
    """The pace at which a hit is still noticed in a run of taps that do nothing."""
    decided: Mapping[str, int] = {}
    """For each target, the frames after which its outcome shows in full."""


def _sharing(
    watcher: Watcher, plan: Plan, centres: list[Pixel]
) -> Literal["quick", "usual"] | None:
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


def _decided(watcher: Watcher, at: Pixel, effect: Effect) -> int | None:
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


@dataclass(frozen=True)
class Signatures:
    """What each target does at design size."""

    settle: int
    blind: Blind
    centres: dict[str, Effect | None]
    sketches: dict[str, list[Sketch]]
    """For all of a target's probes: a slider's ends do not do what its middle does."""
    alike: list[tuple[str, str]]
    """The targets whose outcomes nothing tells apart."""
    steady: set[str]
    """The targets that do the very same wherever they are tapped."""
    background: list[Effect]
    """What the game does for a tap in no particular place, such as to jump or to fire."""
    shortcuts: Shortcuts

    @staticmethod
    def learn(
        attempt: Attempt, plan: Plan, margins: bool, masks: Sequence[Sequence[float]]
    ) -> Signatures:
        lens = Lens(plan.viewport, margins)
        noise = _noise(attempt, plan, lens, masks)
        points = {probe.target.name: probe.at for probe in plan.centres if probe.target}
        best = None
        for settle in SETTLES if points else SETTLES[1:]:
            watcher, blind, anywhere = _watch(attempt, plan, lens, settle, noise)
            centres = {name: watcher.effect(at) for name, at in points.items()}
            alike = _alike(centres)
            doubts = sum(effect is None for effect in centres.values()), len(alike)
            if best is None or doubts < best[0]:
                best = doubts, settle, watcher, blind, anywhere, centres, alike
            if not any(doubts):
                break
        assert best
        _, settle, watcher, blind, anywhere, centres, alike = best

        sketches, steady, decided = {}, set(), {}
        for name, centre in centres.items():
            corners = [p.at for p in plan.hits if p.target and p.target.name == name][1:]
            frames = centre and _decided(watcher, points[name], centre)
            if frames:
                corners = [at for at in corners if not watcher.repeats(at, points[name], frames)]
            others = [e for e in map(watcher.effect, corners) if e and not falls_short(e, centre)]
            if frames and not others:
                decided[name] = frames
            if centre and not any(distinct(centre, other, by=0) for other in others):
                steady.add(name)
            if (
                centre
                and any(looks_distinct(centre, e) for e in others)
                and echoes(centre, anywhere)
            ):
                centres[name] = None  # Its taps fall through to what is behind it.
            elif centre or others:
                sketches[name] = [effect.sketch for effect in (centre, *others) if effect]
        background = [e for e in anywhere if all(distinct(e, c) for c in centres.values() if c)]
        watcher.hovers = watcher.saw_hover or not points or len(sketches) < len(points)
        working = [at for name, at in points.items() if centres[name]]
        sharing = None if anywhere or not working else _sharing(watcher, plan, working)
        quicker = Shortcuts(watcher.hovers, sharing, decided)
        return Signatures(settle, blind, centres, sketches, alike, steady, background, quicker)


def _alike(centres: dict[str, Effect | None]) -> list[tuple[str, str]]:
    return [
        (one, other)
        for (one, a), (other, b) in combinations(centres.items(), 2)
        if a and b and a.sketch.resembles(b.sketch, rigid=True) and not distinct(a, b)
    ]


def _noise(attempt: Attempt, plan: Plan, lens: Lens, masks: Sequence[Sequence[float]]) -> Blind:
    if not masks or not Watcher(attempt, lens, SETTLES[0], Blind()).noisy:
        return Blind()
    unit = lens.stage[0] / plan.viewport.design[0]
    noise = [[side * unit for side in mask] for mask in masks]
    return Blind(
        noise=tuple((int(x) - 1, int(y) - 1, int(w) + 3, int(h) + 3) for x, y, w, h in noise)
    )


def _watch(
    attempt: Attempt, plan: Plan, lens: Lens, settle: int, blind: Blind
) -> tuple[Watcher, Blind, list[Effect]]:
    """A watcher that is blind to ripples and logs, and what else any tap does."""
    watcher = Watcher(attempt, lens, settle, blind)
    if not (effects := _anywhere(watcher, plan)):
        return watcher, blind, []
    lines = frozenset.intersection(*(effect.sketch.said for effect in effects))
    # A line that says which button was pressed belongs to that button, however far it reaches.
    if len({effect.lines for effect in effects}) > 1 or not _targets_alone_say(
        lines, watcher, plan
    ):
        blind = blind._replace(lines=lines)
    reach = max(effect.reach for effect in effects)
    if 0 < reach <= HALO * max(lens.stage) and _follows_pointer(watcher, plan, effects):
        pixels = max(int(np.count_nonzero(mask)) for effect in effects for mask in effect.changed)
        blind = blind._replace(halo=math.ceil(reach * 1.5) + 2, halo_pixels=pixels)
    watcher = Watcher(attempt, lens, settle, blind)
    return watcher, blind, _anywhere(watcher, plan)


def _anywhere(watcher: Watcher, plan: Plan) -> list[Effect]:
    """One empty place that acts may be an undeclared button. If all do, any tap does."""
    places = plan.empty[:3]
    effects = list(filter(None, takewhile(bool, map(watcher.effect, places))))
    return effects if len(effects) == len(places) else []


def _follows_pointer(watcher: Watcher, plan: Plan, effects: list[Effect]) -> bool:
    """A ripple does. A piece that is put on a board's square does not."""
    step = max(plan.viewport.screen) // 200 + 2
    beside = (watcher.effect((x + step, y + step)) for x, y in plan.empty)
    return all(b and looks_distinct(a, b) for a, b in zip(effects, beside, strict=False))


def _targets_alone_say(lines: frozenset[str], watcher: Watcher, plan: Plan) -> bool:
    """Whether `lines` are all that some target does."""
    effects = (watcher.effect(probe.at) for probe in plan.centres)
    return any(e and e.sketch.said == lines and not e.sketch.blocks for e in effects)
