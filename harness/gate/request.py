"""What a run is asked to check, and the cells that this leaves."""

from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from harness.checks.options import Options
from harness.declare.scene_spec import Cell
from harness.project.project import Project, shard
from harness.results.run import Shard


class GateRequest(NamedTuple):
    """The options of `harness check`, or the same ones given to pytest."""

    root: Path
    output: Path
    scenes: list[str]
    devices: list[str]
    shard: str | None
    options: Options


class Selection(Struct):
    """How many cells were chosen, and what left out the others."""

    filtered: bool = False
    """Whether our own filters left out any declared cell."""
    offered: int = 0
    chosen: int = 0
    """Those of the offered cells that pytest's paths, `-k` and the like have left."""
    shard: Shard | None = None
    problem: str = ""


def choose_cells(project: Project, request: GateRequest) -> tuple[list[Cell], Selection]:
    """The cells that the request's filters and shard leave. Raises UsageError."""
    cells = project.cells(request.scenes, request.devices)
    selection = Selection(filtered=len(cells) < len(project.matrix))
    if request.shard is not None and cells:
        cells, selection.shard = shard(cells, request.shard)
    selection.offered = selection.chosen = len(cells)
    return cells, selection
