"""A Program's taps are judged from outside, by what the same targets did in their `Study`."""

from collections.abc import Sequence
from typing import Any

from harness.checks.taps.judge import OTHER
from harness.checks.taps.plan import Plan
from harness.checks.taps.program.compare_effects import identify, includes, resembles
from harness.checks.taps.program.effects import Effect
from harness.checks.taps.program.shortcuts import Shortcuts
from harness.checks.taps.program.sliders import slide
from harness.checks.taps.program.study import SETTLES, Study
from harness.checks.taps.program.tapper import Tapper
from harness.protocol.inputs import Pixel
from harness.protocol.trials import HitTest


class ProgramJudge:
    """The `Judge` of the taps that `tapper` sends to the targets of `plan`."""

    costly = True

    def __init__(
        self,
        tapper: Tapper,
        plan: Plan,
        study: Study,
        shortcuts: Shortcuts,
        tests: dict[Pixel, frozenset[HitTest]] | None = None,
    ) -> None:
        """`tests` are the hit tests of those points that have been prepared already."""
        self._tapper, self._plan, self._study, self._shortcuts = tapper, plan, study, shortcuts
        self.batches = shortcuts.mutes_under is not None
        self._tests = tests or {}
        self._answers: dict[tuple[object, str | None], tuple[str, ...]] = {}
        """By a tap's point, or by the hit tests that it passes, and by the name expected."""
        self._quiet = {at for at, passed in self._tests.items() if not passed}
        self._strays: set[str] = set()
        self._planned = {(p.at, p.target.name) for p in plan.hits if p.target and not p.opposite}

    def prepare(self, points: Sequence[Pixel]) -> None:
        pace, under = self._shortcuts.pace, self._shortcuts.mutes_under
        new = [at for at in dict.fromkeys(points) if at not in self._tests]
        if new and self.batches and under and pace is not None:
            tests = self._tapper.hit_tests(new, pace, under)
            self.batches = tests is not None
            self._tests |= tests or {}
            self._quiet |= {at for at in new if tests and not tests[at]}

    def quiet(self, points: Sequence[Pixel]) -> bool:
        unknown, pace = [at for at in points if at not in self._quiet], self._shortcuts.pace
        if unknown and (pace is None or any(at in self._tests for at in unknown)):
            return False
        if unknown and pace is not None and not self._tapper.quiet(unknown, pace):
            return False
        self._quiet.update(unknown)
        return True

    def acts(self, at: Pixel, **how: Any) -> bool:
        effect = None if at in self._quiet and not how else self._tapper.effect(at, **how)
        return bool(effect and not effect.fleeting and not self._is_backdrop(at, effect))

    def drag_taps(self, start: Pixel, end: Pixel, name: str) -> bool:
        model, dragged = self._tapper.effect(start), self._tapper.effect(start, drag=end)
        if not (model and dragged):
            return False
        same_end = self._tapper.ending(start, drag=end) == self._tapper.ending(start)
        return (name in self._shortcuts.endings and same_end) or includes(dragged, model)

    def answer(self, at: Pixel, expected: str | None) -> tuple[str, ...]:
        if expected in self._study.doubled and (at, expected) in self._planned:
            return expected, expected
        if expected in self._study.dragged and (at, expected) in self._planned:
            return (expected,) if slide(self._tapper, self._plan, expected) else ()
        if at in self._quiet:
            return ()
        key = self._tests.get(at) or at, expected
        if key not in self._answers:
            name = self._stray(at) if expected is None else self._hit(at, expected)
            self._answers[key] = (name,) if name else ()
        return self._answers[key]

    def _hit(self, at: Pixel, expected: str) -> str | None:
        stations = self._plan.stations.get(expected, [])
        if (at, expected) not in self._planned:
            return self._tapped(at, expected)
        corners = stations[1:] if expected in self._shortcuts.boxes else ()
        if at not in self._tests and corners and self._all_answer(corners, expected):
            return expected
        name = self._tapped(at, expected)
        return expected if name is None and self._is_slider_at_rest(at, expected) else name

    def _all_answer(self, points: Sequence[Pixel], name: str) -> bool:
        return all(self._tapped(at, name) == name for at in points)

    def _tapped(self, at: Pixel, expected: str) -> str | None:
        """The name of what a tap in earnest activates."""
        endings, models = self._shortcuts.endings, self._study.models
        if expected in endings:
            ending = self._tapper.ending(at)
            if names := [name for name, end in endings.items() if end == ending]:
                return expected if expected in names else names[0]
            if ending == self._shortcuts.idle and models[expected].to:
                return None
        effect = self._tapper.effect(at)
        if effect is None or expected not in self._study.places:
            return effect and expected  # It is not there at design size, so any effect must do.
        return identify(effect, models, expected)

    def _is_slider_at_rest(self, at: Pixel, name: str) -> bool:
        """Whether a tap did nothing only because the knob is there already.

        Then the target's other places do its work, each in its own way.
        """
        stations = self._plan.stations[name]
        if len(stations) < 3 or (model := self._study.models.get(name)) is None or model.to:
            return False
        axis = int(abs(stations[1][1] - stations[2][1]) > abs(stations[1][0] - stations[2][0]))
        nearest = min(stations, key=lambda station: abs(station[axis] - at[axis]))
        others = [station for station in stations if station != nearest]
        if not self._all_answer(others, name):
            return False
        one, other = map(self._tapper.effect, others)
        return bool(one and other and one.lasting and one.lasting != other.lasting)

    def _stray(self, at: Pixel) -> str | None:
        """Only a declared target's own effect counts: the place may hold an undeclared button."""
        tests = self._tests.get(at)
        for name in self._plan.stations if tests else ():
            if self._answers.get((tests, name)) == (name,):
                return name  # It passes the very tests that make that target answer.
        effect = self._tapper.effect(at)
        if effect is None or self._is_backdrop(at, effect):
            return None
        models = self._study.models
        suspects = [
            n for n in self._plan.stations if n not in models or resembles(effect, models[n])
        ]
        likely = identify(effect, models, None)
        suspects.sort(key=lambda name: name != likely)
        return next((name for name in suspects if self._repeats(at, name, likely)), None)

    def _repeats(self, at: Pixel, name: str, likely: str | None) -> bool:
        """Whether the tap at `at` does just what the target does on this screen."""
        centre, tapper = self._plan.stations[name][0], self._tapper
        if self.answer(centre, name) != (name,):
            return name == likely != OTHER  # It answers somewhere else, and perhaps here.
        if tapper.effect(at) != tapper.effect(centre):
            return False
        if name not in self._strays:
            # An undeclared button may begin with the same fade.
            settle = max(self._study.settle, SETTLES[2])
            if tapper.effect(at, settle=settle) != tapper.effect(centre, settle=settle):
                return False
        self._strays.add(name)
        return True

    def _is_backdrop(self, at: Pixel, effect: Effect) -> bool:
        """Whether a tap away from the targets does what the furthest places do: close a dialog."""
        if len(self._study.backdrop) < 2 or not self._plan.empty:
            return False
        if any(probe.at == at and probe.beside_target for probe in self._plan.misses):
            return False
        return all(self._tapper.effect(far) == effect for far in self._plan.empty[:2])
