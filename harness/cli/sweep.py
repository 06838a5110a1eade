"""`harness sweep`."""

import sys
import time
from argparse import Namespace
from contextlib import closing
from itertools import count

from harness.cli.places import project_root
from harness.devices import Device, find_device
from harness.explore.runner_pool import RunnerPool
from harness.explore.sweep.run import spaces, sweep
from harness.explore.sweep.space import SHAPES, SIZES, Span
from harness.explore.sweep.wording import summary
from harness.project.project import Project
from harness.report.console import StatusLine, wants_colour
from harness.support.names import match_scenes


def run(arguments: Namespace) -> int:
    """Sweep the matching scenes, print their problems, and give 1 if any is an error."""
    started, tried = time.perf_counter(), count(1)
    shapes = None if arguments.shapes is None else Span.parse(arguments.shapes, "--shapes", SHAPES)
    sizes = None if arguments.sizes is None else Span.parse(arguments.sizes, "--sizes", SIZES)
    with (
        closing(Project(project_root())) as project,
        closing(RunnerPool(project)) as pool,
        closing(StatusLine(sys.stderr)) as status,
    ):

        def on_screen(device: Device) -> None:
            status.show("Screen {}: {}x{}".format(next(tried), *device.size))

        name = arguments.device
        like = None if name is None else find_device(name, project.devices, "--device")
        scenes = map(project.scene, match_scenes([arguments.scene], list(project.scenes)))
        work = [(scene, space) for scene in scenes for space in spaces(scene, like, shapes, sizes)]
        sweeps = [sweep(pool, scene, space, on_screen) for scene, space in work]
    print(summary(sweeps, time.perf_counter() - started, wants_colour(sys.stdout)))
    return int(any(swept.failed for swept in sweeps))
