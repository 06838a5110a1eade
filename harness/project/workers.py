"""Choosing how many worker processes a run uses by default."""

import math
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from harness.declare.scene_spec import Cell
from harness.project.project import Project
from harness.results.run import read_results
from harness.support.errors import UsageError

_START = 1.0
"""Seconds that a worker takes to start, with some to spare."""


def useful_workers(project: Project, cells: Sequence[Cell], loading: float, last: Path) -> int:
    """How many workers would check `cells` soonest. In doubt it gives fewer.

    `loading` is the seconds that the scene files took to load, which each worker pays again.
    `last` is the last run's results folder, which says how long cells take.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    took = _last_seconds(last)
    new = {id for id in project.scenes if not (project.baselines / id).exists()}
    seconds = sum(took.get(cell.id, _guess(cell)) + 0.03 * (cell.scene.id in new) for cell in cells)
    # The best number even if the starts cannot overlap, as under a container's CPU quota.
    return min(cores or 1, int(math.sqrt(seconds / (_START + loading))))


def _last_seconds(folder: Path) -> dict[str, float]:
    """Of the cells that passed as they were: failing and recording take far longer."""
    with suppress(UsageError, OSError):
        cells = read_results(folder).cells
        return {c.id: c.seconds for c in cells if c.status == "passed" and not c.recorded}
    return {}


def _guess(cell: Cell) -> float:
    scene = cell.scene
    if scene.is_program:
        return 0.3 if scene.has_targets else 0.025
    return 0.03 if scene.takes_taps else 0.003
