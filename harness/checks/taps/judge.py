"""Who says what a tap did."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

from harness.protocol.inputs import Pixel
from harness.protocol.trials import Trial, TrialResult

Attempt: TypeAlias = Callable[[Trial], TrialResult]

OTHER = "something else"
"""The answer of a tap that did what no target does."""


class Judge(Protocol):
    costly: bool
    """Whether each tap runs whole frames, so that searches should be short."""

    def answer(self, at: Pixel, expected: str | None) -> tuple[str, ...]:
        """What one tap activated, once for each time. In a tie, `expected` wins."""

    def quiet(self, points: Sequence[Pixel]) -> bool:
        """Whether all of these taps, one after another, surely activate nothing."""
