"""`harness check` and `harness update`."""

import os
from argparse import Namespace
from contextlib import closing, suppress

from harness.cli.places import project_root
from harness.errors import UsageError
from harness.project import Project, open_project, shard

_WORTH_A_WORKER = 2.5
"""Seconds of work that repay the start of one."""


def run(arguments: Namespace) -> int:
    root = project_root()
    options = [
        *(f"--harness-scene={id}" for id in arguments.scene),
        *(f"--harness-device={id}" for id in arguments.device),
        *(
            f"--harness-{name}={value}"
            for name in ("shard", "output")
            if (value := vars(arguments)[name]) is not None
        ),
        *(f"--harness-{name}" for name in ("strict", "gallery") if vars(arguments)[name]),
        *["--harness-update"] * (arguments.command == "update"),
    ]
    workers, project = arguments.n, None
    # The plugin meets the same errors, and replaces the last run's results with them.
    with suppress(UsageError):
        project = open_project(root)  # Its child loads pygame while this process loads pytest.
    from harness.plugin.launch import run_pytest

    if project is None:
        return run_pytest(root, options, workers=0)
    with closing(project):
        try:
            workers = _useful_workers(project, arguments) if workers is None else workers
        except UsageError:
            workers = 0
        return run_pytest(root, options, workers)


def _useful_workers(project: Project, arguments: Namespace) -> int:
    """From a rough guess at the work, which errs towards running in this process."""
    cells = project.cells(arguments.scene, arguments.device)
    if arguments.shard and cells:
        cells, _ = shard(cells, arguments.shard)
    new = {id for id in project.scenes if not (project.baselines / id).exists()}
    seconds = sum(
        0.3 if scene.is_program else 0.004 + 0.03 * scene.takes_taps + 0.04 * (scene.id in new)
        for scene, _ in cells
    )
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, int(seconds / _WORTH_A_WORKER))
