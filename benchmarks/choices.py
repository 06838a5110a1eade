"""What the command line chooses for a benchmark."""

from pathlib import Path
from typing import NamedTuple

from benchmarks.versions import Version


class Choices(NamedTuple):
    folder: Path
    """An empty one to work in."""
    rounds: int
    earlier: Version | None
    games: list[str]
    devices: list[str]
    runs: list[str]
