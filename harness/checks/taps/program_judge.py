"""A Program's taps are judged from outside, by what the same taps do at design size."""

from collections.abc import Sequence
from functools import cached_property

from harness.checks.taps.compare_effects import distinct, end_alike, falls_short, favours
from harness.checks.taps.effects import Effect, same
from harness.checks.taps.judge import OTHER, Attempt
from harness.checks.taps.plan import Plan
from harness.checks.taps.tap_runs import SETTLES, Signatures, Watcher
from harness.protocol.inputs import Pixel
from harness.protocol.trials import Lens


class ProgramJudge:
    costly = True

    def __init__(
        self, attempt: Attempt, plan: Plan, signatures: Signatures, *, rigid: bool, touch: bool
    ) -> None:
        """`rigid` says that the layout is the same on every screen, with nothing in margins."""
        self._attempt, self._known, self._rigid = attempt, signatures, rigid
        self._lens = Lens(plan.viewport, margins=not rigid)
        self._centres = {probe.target.name: probe.at for probe in plan.centres if probe.target}
        hovers = (
            signatures.shortcuts.hovers or not self._centres.keys() <= signatures.centres.keys()
        )
        self._watcher = Watcher(attempt, self._lens, signatures.settle, signatures.blind, hovers)
        self._strays: set[str] = set()
        self._verdicts: dict[str, tuple[str, ...]] = {}
        self._decided: dict[str, int] = {}
        self.not_checked: dict[str, str] = {}
        """By code, why a fault would not show: two outcomes are too alike."""
        fingers = touch and self._takes_fingers()
        for name, at in self._centres.items():
            self._judge_centre(name, at, fingers)

    def answer(self, at: Pixel, expected: str | None) -> tuple[str, ...]:
        if expected is None:
            return self._stray(at)
        centre = self._centres.get(expected)
        if centre is None:
            return self._hit(self._watcher.effect(at), expected)
        verdict = self._verdicts[expected]
        if at == centre or verdict == (expected, expected) or self._repeats_centre(at, expected):
            return verdict
        effect = self._watcher.effect(at)
        # The very frames of a centre's tap are better evidence than any likeness.
        twins = self._twins(at)
        if effect and twins:
            return self._verdicts[expected if expected in twins else twins[0]][:1]
        return self._hit(effect, expected)

    def quiet(self, points: Sequence[Pixel]) -> bool:
        sharing = self._known.shortcuts.sharing
        return bool(sharing) and self._watcher.quiet(points, quick=sharing == "quick")

    def _takes_fingers(self) -> bool:
        points = list(self._centres.values())
        return not (self._known.shortcuts.sharing and self._watcher.quiet(points, "finger"))

    def _judge_centre(self, name: str, at: Pixel, fingers: bool) -> None:
        effect = self._watcher.effect(at)
        if fingers and self._doubled(at, effect):
            self._verdicts[name] = name, name
            return
        own = self._known.centres.get(name)
        # A point-scaled game gives the very pixels of its design size, and needs no line-up.
        lasting = effect and own and effect.lasts and own.lasts
        exact = self._rigid and effect and own and lasting and not distinct(effect, own, by=0)
        self._verdicts[name] = (name,) if exact else self._hit(effect, name)
        if effect is None or self._verdicts[name] != (name,):
            return
        frames = self._known.shortcuts.decided.get(name, 0)
        if frames and (any(effect.showing[:frames]) or not any(effect.showing)):
            self._decided[name] = frames
        ties: list[str | None] = [other for one, other in self._known.alike if one == name]
        if own and not exact:
            rivals = ((other, model) for other, model in self._rivals(effect) if other != name)
            ties += [other for other, model in rivals if model and not favours(effect, own, model)]
        for other in ties:
            code, rival = ("tap-wrong", f'"{other}"') if other else ("tap-missed", "any tap")
            self.not_checked.setdefault(code, f'"{name}" does much the same as {rival}')

    def _repeats_centre(self, at: Pixel, name: str) -> bool:
        if (frames := self._decided.get(name)) is None:
            return False
        traces = {other: self._watcher.traces[centre] for other, centre in self._centres.items()}
        openings = {other: (t.digests[:frames], t.output) for other, t in traces.items()}
        alone = list(openings.values()).count(openings[name]) == 1
        return alone and self._watcher.repeats(at, self._centres[name], frames)

    def _twins(self, at: Pixel) -> list[str]:
        traces = self._watcher.traces
        return [name for name, centre in self._centres.items() if traces[centre] == traces[at]]

    def _hit(self, effect: Effect | None, expected: str) -> tuple[str, ...]:
        if effect and expected not in self._known.centres:
            return (expected,)  # It is not on the screen at design size, so any effect must do.
        name = effect and self._identify(effect, expected)
        if effect and name == OTHER and falls_short(effect, self._known.centres.get(expected)):
            return ()
        return (name,) if name else ()

    def _stray(self, at: Pixel) -> tuple[str, ...]:
        """Only a declared target's own outcome counts: the place may hold an undeclared button."""
        effect = self._watcher.effect(at)
        if effect is None:
            return ()
        suspects = [name for name in self._twins(at) if self._verdicts[name] == (name,)]
        likely = suspects[0] if suspects else self._identify(effect, None)
        if likely and not suspects:
            suspects = [likely, *(name for name, _ in self._rivals(effect) if name)]
        for name in dict.fromkeys(suspects):
            if name in self._centres and self._confirms(at, name, likely):
                self._strays.add(name)
                return (name,)
        return ()

    def _confirms(self, at: Pixel, name: str, likely: str | None) -> bool:
        if name in self._strays or self._verdicts[name] != (name,):
            return name == likely
        here, there = self._patient.effect(at), self._patient.effect(self._centres[name])
        if here is None or there is None:
            return False
        return not distinct(here, there) if name in self._known.steady else same(here, there)

    @cached_property
    def _patient(self) -> Watcher:
        """Waits out a fade that two buttons have in common."""
        settle = max(self._known.settle, SETTLES[2])
        return Watcher(self._attempt, self._lens, settle, self._known.blind)

    def _rivals(self, effect: Effect) -> list[tuple[str | None, Effect | None]]:
        """The targets whose outcome this may be, and None for the game's answer to any tap."""
        known = self._known
        rivals: list[tuple[str | None, Effect | None]] = [
            (name, known.centres.get(name))
            for name, sketches in known.sketches.items()
            if any(effect.sketch.resembles(sketch, self._rigid) for sketch in sketches)
        ]
        usual = [e for e in known.background if effect.sketch.resembles(e.sketch, rigid=False)]
        return rivals + [(None, each) for each in usual]

    def _identify(self, effect: Effect, expected: str | None) -> str | None:
        if not (rivals := self._rivals(effect)):
            return OTHER
        name, best = min(rivals, key=lambda rival: (rival[0] != expected, rival[0] is not None))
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
        return not any(both and end_alike(both, half) for half in (finger, mouse))
