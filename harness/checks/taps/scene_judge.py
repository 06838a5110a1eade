"""A Scene's own handler is the judge of its taps."""

from collections.abc import Sequence
from functools import cache

from harness.checks.taps.plan import Plan
from harness.engine import gestures
from harness.engine.experimenter import Attempt
from harness.protocol.experiments import Experiment, Gesture
from harness.protocol.inputs import Pixel, places_of
from harness.runner import Stopped


class SceneJudge:
    """Time stands still, so that a moving target stays where it was drawn.

    Only a scene that needs its updates to notice a tap gets them.
    """

    def __init__(self, attempt: Attempt, plan: Plan, touch: bool) -> None:
        self.touch = touch
        self.crashes: dict[str, Stopped] = {}
        self._attempt, self._targets = cache(attempt), plan.targets
        self._known = {placed.name for placed in plan.targets if placed.enabled}
        centres = [(places[0], name) for name, places in plan.places.items()]
        self.costly = any(
            name not in self._blaming(at, name, True) and name in self._blaming(at, name, False)
            for at, name in centres
        )
        self._witness = next(
            (
                (at, name)
                for at, name in centres
                if name not in self.crashes and self.answer(at, name) == (name,)
            ),
            None,
        )

    def answer(self, at: Pixel, expected: str | None) -> tuple[str, ...]:
        still = not self.costly
        names = self._blaming(at, expected, still) if expected else self._names((at,), still)
        declared = tuple(name for name in names if name in self._known)
        return declared if declared or expected is None else names

    def likely_area(self, at: Pixel) -> None:
        return None

    def quiet(self, points: Sequence[Pixel]) -> bool:
        # A tap that silently closes a dialog would hide the rest, so one that must hit comes last.
        if self._witness is None:
            return not self._names(tuple(points), still=not self.costly)
        at, name = self._witness
        return self._names((*points, at), still=not self.costly) == (name,)

    def drag_taps(self, drag: Gesture, name: str) -> bool:
        return self.acts(drag)

    def acts(self, gesture: Gesture) -> bool:
        """Only the name of a target counts: a dialog's backdrop may have a name of its own."""
        at = places_of(gesture)[0]
        still = not self.costly and gesture == gestures.tap(at, self.touch)
        names = self._activated((gesture,), still)
        return any(placed.name in names for placed in self._targets)

    def _blaming(self, at: Pixel, name: str, still: bool) -> tuple[str, ...]:
        """What a tap for the target `name` activates. A crash is kept, and has its own finding."""
        try:
            if name not in self.crashes:
                return self._names((at,), still)
        except Stopped as stop:
            self.crashes[name] = stop
        return (name,)

    def _names(self, points: tuple[Pixel, ...], still: bool) -> tuple[str, ...]:
        return self._activated(tuple(gestures.tap(at, self.touch) for at in points), still)

    def _activated(self, made: tuple[Gesture, ...], still: bool) -> tuple[str, ...]:
        said = self._attempt(Experiment(made, freezes_time=still)).names
        return tuple(self._meant_by(name, places_of(made[-1])[0]) for name in said)

    def _meant_by(self, name: str, at: Pixel) -> str:
        """The target that the handler means. Of several with one label, it is the nearest."""
        called = [placed for placed in self._targets if placed.is_called(name)]
        nearest = min(
            called, key=lambda t: t.target.distance(t.to_device.inverse().apply(at)), default=None
        )
        return nearest.name if nearest else name
