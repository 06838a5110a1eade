"""How a canvas tells the harness what it drew. Standard library only."""

from dataclasses import dataclass, field

from harness.targets import PlacedTarget, Text


@dataclass
class Record:
    """One frame's targets and text."""

    used: bool = False
    """Whether a canvas began a frame. A game that redraws nothing keeps its last record."""
    targets: list[PlacedTarget] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)


current: Record | None = None
"""None in a shipped game. Under test, the harness starts a new one for each frame."""
