"""`harness check` and `harness update`."""

import gc
import time
from argparse import Namespace
from contextlib import closing, suppress

from harness.cli.places import project_root, results_folder
from harness.project.project import Project, open_project, shard
from harness.project.workers import keeps_scenes_whole, scene_seconds, useful_workers
from harness.support.errors import UsageError


def run(arguments: Namespace) -> int:
    """Check the matrix through the pytest plugin, and give the exit status."""
    root = project_root()
    options = [
        *(f"--harness-scene={id}" for id in arguments.scene),
        *(f"--harness-device={id}" for id in arguments.device),
        *(f"--harness-only={part}" for part in arguments.only),
        *(
            f"--harness-{name}={value}"
            for name in ("shard", "output")
            if (value := vars(arguments)[name]) is not None
        ),
        *(f"--harness-{name}" for name in ("strict", "gallery") if vars(arguments)[name]),
        *["--harness-update"] * (arguments.command == "update"),
    ]
    project = None
    # The plugin meets the same errors, and replaces the last run's results with them.
    with suppress(UsageError):
        project = open_project(root)  # Its child loads pygame while this process loads pytest.
    gc.disable()  # Modules are never garbage, so the collector need not walk them, now or at exit.
    from harness.plugin.launch import run_pytest

    gc.freeze()
    gc.enable()
    if project is None:
        return run_pytest(root, options, workers=0)
    with closing(project):
        try:
            workers, whole_scenes = _share_out(project, arguments)
        except UsageError:
            workers, whole_scenes = 0, False
        return run_pytest(root, options, workers, whole_scenes)


def _share_out(project: Project, arguments: Namespace) -> tuple[int, bool]:
    """How many workers to use, and whether each takes whole scenes."""
    if arguments.n in (0, 1):
        return 0, False
    started = time.perf_counter()
    cells = project.cells(arguments.scene, arguments.device)
    if arguments.shard and cells:
        cells, _ = shard(cells, arguments.shard)
    loading = time.perf_counter() - started
    seconds = scene_seconds(project, cells, results_folder(arguments.output))
    workers = arguments.n or useful_workers(seconds, loading)
    return workers, keeps_scenes_whole(seconds, workers)
