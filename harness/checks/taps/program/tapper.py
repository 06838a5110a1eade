"""Tapping a Program, beside the controls that show what it would have done anyway."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from harness.checks.taps.judge import Attempt
from harness.checks.taps.program.effects import Effect, Sign, effect_of, without_numbers
from harness.protocol.drawn import Drawn
from harness.protocol.inputs import Parts, Pixel
from harness.protocol.trials import HitTest, Trial, TrialResult
from harness.runner import Stopped
from harness.viewport import Size


class Ending(NamedTuple):
    """Digests of how a trial ends. They are the same on any screen that shows the same words."""

    words: int
    """Of the text in the last frame. 0 if the game quit."""
    told: int
    """Of all that it printed and did on the way."""


class Tapper:
    """Runs trials on one screen of one game, and none of them twice."""

    def __init__(self, attempt: Attempt, base: Trial) -> None:
        """`base` has all that the trials share."""
        self._attempt, self.base = attempt, base
        self.usual: frozenset[Sign] = frozenset()
        """The rough signs of what any tap does, such as a ripple, a click or a line in a log."""
        self.by_pixels = False
        """Whether effects are to have their pixels, even where the list shows something."""
        self.hovers = True
        """False if the pointer's motion alone is known not to show."""
        self.saw_hover = False
        self.by_words = False
        """Whether each target changes the screen's text, so that a run of taps needs only that."""
        self._idle: dict[Trial, TrialResult] = {}
        self._effects: dict[tuple[Trial, bool], Effect | None] = {}
        self._endings: dict[Trial, Ending] = {}
        self._last_frames: dict[Trial, object] = {}

    def effect(self, at: Pixel, **how: Any) -> Effect | None:
        """What a tap does that not every tap does. `how` sets fields of its `Trial`."""
        effect = self.whole_effect(at, **how)
        return effect and effect.without(self.usual)

    def whole_effect(self, at: Pixel, **how: Any) -> Effect | None:
        """What a tap does that neither an idle run nor a hover does."""
        trial = self.base._replace(points=(at,), watch="glimpses", **how)
        if (key := (trial, self.by_pixels)) not in self._effects:
            self._effects[key] = self._effect(trial)
        return self._effects[key]

    def _effect(self, trial: Trial) -> Effect | None:
        tap, idle = self._run(trial), self._untapped(trial)
        self._endings[trial._replace(watch="ending", pixels=False)] = _ending(tap)
        self._last_frames[trial] = tap.digests[-1:]
        effect = effect_of(tap, [idle], self.by_pixels)
        if effect is None or effect.quit or not self.hovers:
            return effect
        if effect.to and not self.usual and len(effect.told) == 0:
            self.saw_hover = True  # For all that is known. But no hover leads to another screen.
            return effect
        hover = self._run(trial._replace(parts="hover"))
        self.saw_hover |= self._trace(hover) != self._trace(idle)
        return effect_of(tap, [idle, hover], self.by_pixels)

    def _untapped(self, trial: Trial) -> TrialResult:
        idle = trial._replace(points=((0, 0),) * len(trial.points), parts="nothing")
        if idle not in self._idle:
            self._idle[idle] = self._run(idle)
        return self._idle[idle]

    def ending(self, *points: Pixel, **how: Any) -> Ending:
        """How taps end. That needs neither a control nor pixels."""
        trial = self.base._replace(points=points, watch="ending", pixels=False, **how)
        if trial not in self._endings:
            self._endings[trial] = _ending(self._run(trial))
        return self._endings[trial]

    def idle_ending(self) -> Ending:
        """How the same frames end with no tap."""
        return _ending(self._idle_run())

    def idle_drawn(self) -> Drawn | None:
        """What is drawn a few frames from now with no tap. None if the game has quit by then."""
        return next((glimpse.drawn for glimpse in self._idle_run().glimpses), None)

    def _idle_run(self) -> TrialResult:
        return self._untapped(self.base._replace(points=((0, 0),), watch="glimpses"))

    def last_frame(self, at: Pixel, **how: Any) -> object:
        """Equal for two taps that end on the very same frame."""
        trial = self.base._replace(points=(at,), watch="glimpses", **how)
        if trial not in self._last_frames:
            self._last_frames[trial] = self._run(trial._replace(watch="digests")).digests[-1:]
        return self._last_frames[trial]

    def repeats(self) -> bool:
        """Whether two idle runs show the same frames."""
        idle = self.base._replace(points=((0, 0),), watch="glimpses", parts="nothing")
        return self._untapped(idle).digests == self._run(idle).digests

    def quiet(self, points: Sequence[Pixel], held: int, parts: Parts = "both") -> bool:
        """Whether these taps, one after another, show and do nothing."""
        trial = self._chain(points, held)._replace(parts=parts)
        return self._is_quiet(trial, self._run(trial))

    def hit_tests(
        self, points: Sequence[Pixel], held: int, under: Size
    ) -> dict[Pixel, frozenset[HitTest]] | None:
        """The hit tests that each tap would pass. None if the game acts though they all fail."""
        trial = self._chain(points, held)._replace(mutes_under=under)
        try:
            result = self._attempt(trial)
            if not self._is_quiet(trial, result):
                return None
        except Stopped:
            return None  # If the game is to blame, a tap in earnest will show it.
        passed: list[set[HitTest]] = [set() for _ in points]
        for index, test in result.muted:
            passed[index].add(test)
        return dict(zip(points, map(frozenset, passed), strict=True))

    def _chain(self, points: Sequence[Pixel], held: int) -> Trial:
        trial = self.base._replace(points=tuple(points), held=held)
        return trial._replace(watch="words", pixels=False) if self.by_words else trial

    def _is_quiet(self, trial: Trial, taps: TrialResult) -> bool:
        if taps.quit:
            return False
        digests, *told = trace = self._trace(taps)
        if set(digests) <= {taps.before} and not any(told):
            return True
        if trial.parts == "finger" or not self.hovers:
            return trace == self._trace(self._untapped(trial))
        return trace == self._trace(self._run(trial._replace(parts="hover")))

    def _trace(self, result: TrialResult) -> tuple[tuple[int, ...], list[str], list[str], bool]:
        """Equal for two runs that nobody could tell apart, but for what any tap prints or plays."""
        lines, deeds = (
            [text for text in texts if Sign(kind, without_numbers(text)) not in self.usual]
            for kind, texts in (("line", result.output.splitlines()), ("deed", result.deeds))
        )
        return result.digests, lines, deeds, result.quit

    def _run(self, trial: Trial) -> TrialResult:
        try:
            return self._attempt(trial)
        except Stopped as stop:
            if trial.pixels or stop.code != "crashed":
                raise
        return self._attempt(trial._replace(pixels=True))  # Lest the skipping be to blame.


def _ending(result: TrialResult) -> Ending:
    told = hash((result.output, frozenset(result.deeds)))
    if result.quit:
        return Ending(0, told)
    items = result.glimpses[-1].drawn.items
    return Ending(hash(tuple(sorted(i.name for i in items if i.kind == "text"))), told)
