"""What a worker tells the controller. Each is one JSON string, which crosses any xdist link."""

from msgspec import Struct

from harness.results.records import CellResult, Shard

KEY = "harness_parcel"
"""The attribute of a test report, and the key of a worker's output."""


class CellParcel(Struct):
    result: CellResult
    files: dict[str, bytes]


class Selection(Struct):
    """What was collected."""

    filtered: bool = False
    """Whether our own filters left out any declared cell."""
    offered: int = 0
    chosen: int = 0
    """Those of the offered cells that pytest's paths, `-k` and the like have left."""
    shard: Shard | None = None
    problem: str = ""
