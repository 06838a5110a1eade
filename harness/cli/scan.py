"""`harness scan`."""

import os
import sys
import time
from argparse import Namespace
from pathlib import Path

from harness.cli.places import root_or_here
from harness.explore.scan import launching
from harness.explore.scan.draft import Draft, Launch
from harness.explore.scan.run import choose_devices, scan_game, write_scene_file
from harness.explore.scan.sheet import contact_sheet
from harness.explore.scan.wording import SHEET, inferred_lines, next_step_lines, sizing_text
from harness.project.wheels import keep_out_of_wheel
from harness.report import terminal
from harness.report.console import PLAIN, paint, wants_colour
from harness.report.files import write_reports
from harness.results import output
from harness.results.run import VERSION, Results
from harness.runner import Stopped
from harness.support import limits
from harness.support.errors import UsageError, legible
from harness.support.folders import DEVICES, SCENES, has_scenes

_APART = "visual"
"""The project's folder, for a game that has a `scenes` of its own."""


def run(arguments: Namespace) -> int:
    """Scan a game, write its scene file and reports, and give the exit status."""
    here = root_or_here()
    root = here / _APART if has_scenes(here) and not (here / DEVICES).exists() else here
    drafts, devices = _drafts(arguments, root, here), choose_devices(arguments.device, root)
    started, folder = time.perf_counter(), Path(arguments.output or root / output.DEFAULT)
    try:
        root.mkdir(exist_ok=True)
        with output.claim(folder):
            found, cells = scan_game(drafts, devices, root, folder)
            seconds = round(time.perf_counter() - started, 2)
            results = Results(version=VERSION, whole=False, seconds=seconds, cells=cells)
            results.write(folder)
            write_reports(results, folder, root)
            title = legible(f"{arguments.game}: {sizing_text(found.draft)}")
            contact_sheet(title, cells, folder).save(folder / SHEET, compress_level=3)
            starter = write_scene_file(found, root, folder, adopt=not arguments.output)
            adopted = starter.parent == root / SCENES
            packaging = keep_out_of_wheel(root) if adopted else []
    except Stopped as stop:
        raise UsageError(f"the game cannot be scanned: {stop}") from None
    except OSError as error:
        raise UsageError(f"cannot write what the scan finds: {error}") from None
    colour = wants_colour(sys.stdout)
    print(paint([list(inferred_lines(found))], colour), end="\n\n")
    print(terminal.summary(results, folder, here, colour), end="\n\n")
    print(
        paint(
            [
                [
                    *([(PLAIN, line)] for line in packaging),
                    *next_step_lines(root, here, folder, starter),
                ]
            ],
            colour,
        )
    )
    return results.exit_status


def _drafts(arguments: Namespace, root: Path, here: Path) -> list[Draft]:
    frames, args = arguments.frames, tuple(arguments.args)
    if frames is not None and not 1 <= frames <= limits.FRAMES:
        raise UsageError(f"--frames takes a number from 1 to {limits.FRAMES:,}, not {frames}")
    if arguments.is_module:
        name, cwd = arguments.game.rpartition(".")[2], Path(os.path.relpath(Path.cwd(), root))
        ways = [Launch(module=arguments.game, cwd=cwd.as_posix() if cwd.parts else None, args=args)]
    else:
        script = launching.script_in(Path(arguments.game))
        name, ways = script.stem, list(launching.ways_to_start(script, args, root, here))
    return [Draft(launching.scene_id(name), way, frames=frames) for way in ways]
