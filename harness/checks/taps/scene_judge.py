"""A Scene's own handler is the judge of its taps."""

from collections.abc import Sequence
from functools import cache

from harness.checks.taps.judge import Attempt
from harness.checks.taps.plan import Plan
from harness.protocol.inputs import Pixel
from harness.protocol.trials import Trial


class SceneJudge:
    """Time stands still, so that a moving target stays where it was drawn.

    Only a scene that needs its updates to notice a tap gets them.
    """

    def __init__(self, attempt: Attempt, plan: Plan) -> None:
        self._attempt = cache(attempt)
        self._known = {placed.name for placed in plan.targets}
        centres = [(probe.at, probe.target.name) for probe in plan.centres if probe.target]
        self.costly = any(
            name not in self._names((at,), still=True) and name in self._names((at,), still=False)
            for at, name in centres
        )
        self._witness = next(
            ((at, name) for at, name in centres if self.answer(at, name) == (name,)), None
        )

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

    def _names(self, points: tuple[Pixel, ...], still: bool) -> tuple[str, ...]:
        return self._attempt(Trial(points, still=still)).names
