"""How a canvas tells the harness what pixels cannot: its targets. Standard library only."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from harness.targets import PlacedTarget


class Observer(Protocol):
    """Keeps the list of what is drawn."""

    def declare(
        self, surface: Any, canvas: object, area: Sequence[int], targets: Iterable[PlacedTarget]
    ) -> None:
        """A canvas has drawn a frame on `area` of `surface`, with `targets` in its pixels."""

    def claim_text(self, surface: Any, size: float, in_world: bool) -> None:
        """`surface` is a canvas's text, whose font size was `size` before it was rounded.

        It is `in_world` if it was drawn through a camera.
        """


observer: Observer | None = None
"""None in a shipped game."""
in_use = False
"""Whether any canvas has begun a frame. Until then, there is nothing of a canvas's to look for."""
