"""A Program's taps are judged from outside, by what the same taps do at design size."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from harness.probes.effects import Effect, favours, same
from harness.probes.judge import OTHER, Attempt
from harness.probes.plan import Plan
from harness.probes.watcher import SETTLES, Signatures, Watcher
from harness.trials import Lens, Pixel


class OnlookerJudge:
    costly = True

    def __init__(
        self, attempt: Attempt, plan: Plan, signatures: Signatures, *, rigid: bool, touch: bool
    ) -> None:
        """`rigid` says that the layout is the same on every screen, with nothing in margins."""
        self._attempt, self._signatures, self._rigid, self._touch = (
            attempt,
            signatures,
            rigid,
            touch,
        )
        self._lens = Lens(plan.viewport, margins=not rigid)
        self._watcher = Watcher(attempt, self._lens, signatures.settle, signatures.blind)
        self._centres = {probe.target.name: probe.at for probe in plan.centres if probe.target}
        self._verdicts: dict[str, tuple[str, ...]] = {}
        self._strays: set[str] = set()

    def answer(self, at: Pixel, expected: str | None) -> tuple[str, ...]:
        if expected is None:
            return self._stray(at)
        if at != self._centres.get(expected):
            doubled = self._verdicts.get(expected) == (expected, expected)
            return (
                (expected, expected) if doubled else self._hit(self._watcher.effect(at), expected)
            )
        if expected not in self._verdicts:
            effect = self._watcher.effect(at)
            doubled = self._touch and self._doubled(at, effect)
            self._verdicts[expected] = (expected,) * 2 if doubled else self._hit(effect, expected)
        return self._verdicts[expected]

    def quiet(self, points: Sequence[Pixel]) -> bool:
        return self._watcher.quiet(points)

    def _hit(self, effect: Effect | None, expected: str) -> tuple[str, ...]:
        if effect and expected not in self._signatures.centres:
            return (expected,)  # It is not on the screen at design size, so any effect must do.
        name = effect and self._identify(effect, expected)
        return (name,) if name else ()

    def _stray(self, at: Pixel) -> tuple[str, ...]:
        """Only a declared target's own outcome counts: the place may hold an undeclared button."""
        effect = self._watcher.effect(at)
        name = effect and self._identify(effect, None)
        if not name or name not in self._centres:
            return ()
        centre = self._centres[name]
        if name not in self._strays and self.answer(centre, name) == (name,):
            here, there = self._patient.effect(at), self._patient.effect(centre)
            if not (here and there and same(here, there)):
                return ()
        self._strays.add(name)
        return (name,)

    @cached_property
    def _patient(self) -> Watcher:
        """Waits out a fade that two buttons have in common."""
        settle = max(self._signatures.settle, SETTLES[2])
        return Watcher(self._attempt, self._lens, settle, self._signatures.blind)

    def _identify(self, effect: Effect, expected: str | None) -> str | None:
        """The target whose outcome this is; None for the game's answer to any tap."""
        known = self._signatures
        rivals: list[tuple[str | None, Effect | None]] = [
            (name, known.centres.get(name))
            for name, sketches in known.sketches.items()
            if any(effect.sketch.resembles(sketch, self._rigid) for sketch in sketches)
        ]
        rivals += [(None, e) for e in known.background if effect.sketch.resembles(e.sketch, False)]
        if not rivals:
            return OTHER
        name, best = min(rivals, key=lambda rival: rival[0] != expected)
        for other, model in rivals:
            if model and other != name and (best is None or favours(effect, model, best)):
                name, best = other, model
        return name

    def _doubled(self, at: Pixel, both: Effect | None) -> bool:
        """Whether each half of a touch does the same thing, and together they do it twice."""
        finger = self._watcher.effect(at, "finger")
        if finger is None or finger is both or finger.sketch.quit:
            return False
        mouse = self._watcher.effect(at, "mouse")
        if mouse is None or not finger.sketch.resembles(mouse.sketch, rigid=True):
            return False
        return not any(both and _end_alike(both, half) for half in (finger, mouse))


def _end_alike(one: Effect, other: Effect) -> bool:
    if one.sketch.quit or other.sketch.quit:
        return one.sketch.quit == other.sketch.quit
    mine, theirs = one.changed[-1], other.changed[-1]
    differs = (one.pictures[-1] != other.pictures[-1]) & (mine | theirs)
    return one.lines == other.lines and not np.any(differs)
