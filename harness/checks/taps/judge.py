"""Who says what a tap did."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

from harness.protocol.inputs import Pixel
from harness.protocol.trials import Trial, TrialResult

Attempt: TypeAlias = Callable[[Trial], TrialResult]

OTHER = "something else"
"""The answer of a tap that did what no target does."""


class Judge(Protocol):
    """`SceneJudge` and `ProgramJudge` are the two kinds."""

    costly: bool
    """Whether each tap runs whole frames, so that searches should be short."""
    batches: bool
    """Whether taps that are given to `prepare` together cost little more than one."""

    def prepare(self, points: Sequence[Pixel]) -> None:
        """Note that `answer` may soon be asked about these."""

    def answer(self, at: Pixel, expected: str | None) -> tuple[str, ...]:
        """What one tap activated, once for each time. In a tie, `expected` wins."""

    def quiet(self, points: Sequence[Pixel]) -> bool:
        """Whether all of these taps, one after another, surely activate nothing."""

    def drag_taps(self, start: Pixel, end: Pixel, name: str) -> bool:
        """Whether a drag from the target called `name` does what a tap on it does."""

    def acts(self, at: Pixel, **how: Any) -> bool:
        """Whether a tap does anything at all. `how` sets fields of its `Trial`."""
