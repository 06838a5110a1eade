"""What a worker tells the controller. Each is one JSON string, which crosses any xdist link."""

from msgspec import Struct

from harness.results.cell import CellResult
from harness.results.run import Shard

KEY = "harness_message"
"""The attribute of a test report, and the key of a worker's output."""


class CellMessage(Struct):
    """A cell's result, and the picture files that this worker has not sent before."""

    result: CellResult
    files: dict[str, bytes]


class Selection(Struct):
    """How many cells were collected, and what left out the others."""

    filtered: bool = False
    """Whether our own filters left out any declared cell."""
    offered: int = 0
    chosen: int = 0
    """Those of the offered cells that pytest's paths, `-k` and the like have left."""
    shard: Shard | None = None
    problem: str = ""
