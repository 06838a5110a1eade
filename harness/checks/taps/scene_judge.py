"""A Scene's own handler is the judge of its taps."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from harness.checks.taps.judge import Attempt
from harness.checks.taps.plan import Plan
from harness.protocol.inputs import Pixel
from harness.protocol.trials import Trial


class SceneJudge:
    """Time stands still, so that a moving target stays where it was drawn.

    Only a scene that needs its updates to notice a tap gets them.
    """

    batches = False

    def __init__(self, attempt: Attempt, plan: Plan) -> None:
        self._attempt, self._targets = cache(attempt), plan.targets
        self._known = {placed.name for placed in plan.targets if placed.enabled}
        centres = [(stations[0], name) for name, stations in plan.stations.items()]
        self.costly = any(
            name not in self._names((at,), still=True) and name in self._names((at,), still=False)
            for at, name in centres
        )
        self._witness = next(
            ((at, name) for at, name in centres if self.answer(at, name) == (name,)), None
        )

    def prepare(self, points: Sequence[Pixel]) -> None:
        """A Scene's taps are cheap one at a time."""

    def answer(self, at: Pixel, expected: str | None) -> tuple[str, ...]:
        names = self._names((at,), still=not self.costly)
        declared = tuple(name for name in names if name in self._known)
        return declared if declared or expected is None else names

    def quiet(self, points: Sequence[Pixel]) -> bool:
        # A tap that silently closes a dialog would hide the rest, so one that must hit comes last.
        if self._witness is None:
            return not self._names(tuple(points), still=not self.costly)
        at, name = self._witness
        return self._names((*points, at), still=not self.costly) == (name,)

    def drag_taps(self, start: Pixel, end: Pixel, name: str) -> bool:
        return self.acts(start, drag=end)

    def acts(self, at: Pixel, **how: Any) -> bool:
        """Only the name of a target counts: a dialog's backdrop may have a name of its own."""
        names = self._names((at,), still=not (self.costly or how), **how)
        return any(placed.name in names for placed in self._targets)

    def _names(self, points: tuple[Pixel, ...], still: bool, **how: Any) -> tuple[str, ...]:
        said = self._attempt(Trial(points, still=still, **how)).names
        return tuple(self._meant_by(name, points[-1]) for name in said)

    def _meant_by(self, name: str, at: Pixel) -> str:
        """The target that the handler means. Of several with one label, it is the nearest."""
        called = [placed for placed in self._targets if placed.is_called(name)]
        nearest = min(
            called, key=lambda t: t.target.distance(t.to_device.inverse().apply(at)), default=None
        )
        return nearest.name if nearest else name
