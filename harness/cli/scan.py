"""`harness scan`."""

import json
import os
import shlex
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from harness.cli.places import root_or_here
from harness.devices import Device, catalogue, read_devices, select
from harness.explore.scan import launching
from harness.explore.scan.bench import Bench
from harness.explore.scan.draft import Draft, Launch
from harness.explore.scan.find_targets import MOST_TARGETS
from harness.explore.scan.sheet import contact_sheet
from harness.explore.scan.survey import Survey, survey
from harness.project.wheels import keep_out_of_wheel
from harness.report import terminal, write_reports
from harness.report.console import BOLD, PLAIN, Line, StatusLine, paint, wants_colour
from harness.report.words import count, some
from harness.results import output
from harness.results.records import VERSION, CellResult, Results
from harness.runner import Runner, Stopped
from harness.support import limits
from harness.support.errors import UsageError, legible
from harness.support.folders import BASELINES, DEVICES, SCENES, has_scenes

_SHEET = "contact-sheet.png"
_FEW = ("iphone-se-3", "iphone-15", "pixel-8", "ipad-9", "steam-deck", "desktop-1080p")
"""The devices for a game that has no project yet."""
_APART = "visual"
"""The project's folder, for a game that has a `scenes` of its own."""


def run(arguments: Namespace) -> int:
    here = root_or_here()
    root = here / _APART if has_scenes(here) and not (here / DEVICES).exists() else here
    drafts, devices = _drafts(arguments, root, here), _devices(arguments.device, root)
    started, folder = time.perf_counter(), Path(arguments.output or root / output.DEFAULT)
    try:
        root.mkdir(exist_ok=True)
        with output.claim(folder):
            found, cells = _scan(drafts, devices, root, folder)
            seconds = round(time.perf_counter() - started, 2)
            results = Results(version=VERSION, whole=False, seconds=seconds, cells=cells)
            results.write(folder)
            write_reports(results, folder, root)
            title = legible(f"{arguments.game}: {_sizing(found.draft)}")
            contact_sheet(title, cells, folder).save(folder / _SHEET, compress_level=3)
            starter = _keep(found, root, folder, adopt=not arguments.output)
            adopted = starter.parent == root / SCENES
            packaging = keep_out_of_wheel(root) if adopted else []
    except Stopped as stop:
        raise UsageError(f"the game cannot be scanned: {stop}") from None
    except OSError as error:
        raise UsageError(f"cannot write what the scan finds: {error}") from None
    colour = wants_colour(sys.stdout)
    print(paint([list(_found(found))], colour), end="\n\n")
    print(terminal.summary(results, folder, here, colour), end="\n\n")
    print(
        paint(
            [[*([(PLAIN, line)] for line in packaging), *_next(root, here, folder, starter)]],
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


def _devices(names: list[str], root: Path) -> list[Device]:
    own = read_devices(root / DEVICES) if (root / DEVICES).exists() else {}
    return list(select(names or own or _FEW, catalogue() | own, "--device").values())


def _scan(
    drafts: list[Draft], devices: list[Device], root: Path, folder: Path
) -> tuple[Survey, list[CellResult]]:
    skip = root / BASELINES, folder.resolve()
    with closing(Runner(root, skip)) as runner, closing(StatusLine(sys.stderr)) as status:
        bench = Bench(runner, folder)
        found = survey(bench, drafts, lambda doing: status.show(f"Scanning: {doing}"))
        scene, cells = bench.declare(found.draft), [found.result]
        for device in (held for one in devices for held in scene.held(one)):
            status.show(f"Scanning: checking it on {device.id}")
            cells.append(bench.check(found.draft, device))
    return found, cells


def _keep(found: Survey, root: Path, folder: Path, adopt: bool) -> Path:
    """Write the scene file. It may start a project, but never joins scenes that could clash."""
    if adopt and not has_scenes(root):
        folder = root / SCENES
        folder.mkdir(exist_ok=True)
        if not (root / DEVICES).exists():
            comment = '# Ids or groups from `harness devices`. "default" has one of each shape.'
            (root / DEVICES).write_text(f"{comment}\nuse = {json.dumps(_FEW)}\n", encoding="utf-8")
    path = folder / f"{found.draft.id}.py"
    path.write_text(found.draft.source(), encoding="utf-8")
    return path


def _sizing(draft: Draft) -> str:
    design = f"design {draft.design[0]}x{draft.design[1]}, " if draft.design else ""
    return f'{design}policy "{draft.policy}"'


def _found(found: Survey) -> Iterator[Line]:
    layout = found.result.layout
    names = [name for name, _ in layout.targets] if layout else []
    yield [(BOLD, f"Inferred {_sizing(found.draft)}"), (PLAIN, f": {found.why}")]
    if names:
        yield [(BOLD, f"Confirmed {count(len(names), 'target')}"), (PLAIN, f": {some(names, 12)}")]
    elif found.unstable:
        yield [(BOLD, "Looked for no targets"), (PLAIN, ": it differs from run to run")]
    else:
        hint = "any tap does the same" if found.anywhere else "it may take only keys"
        yield [
            (BOLD, "Confirmed no targets"),
            (PLAIN, f": {hint}. For a later menu, give --frames"),
        ]
    if names and not found.draft.design:
        yield [(PLAIN, "Their places are a rule fitted to three screens: see that it holds on all")]
    if found.unconfirmed:
        why = "Left out, as they move, or answer over no plain shape"
        yield [(PLAIN, f"{why}: {some(found.unconfirmed, 12)}")]
    if len(names) + len(found.unconfirmed) >= MOST_TARGETS:
        yield [(PLAIN, f"The search stops at {MOST_TARGETS} targets, so there may be more")]


def _next(root: Path, here: Path, folder: Path, starter: Path) -> Iterator[Line]:
    def shown(path: Path) -> str:
        return shlex.quote(os.path.relpath(path))

    yield [(PLAIN, "Contact sheet: "), (BOLD, shown(folder / _SHEET))]
    yield [(PLAIN, "Scene file: "), (BOLD, shown(starter))]
    commands = [f"cd {shown(root)}"] * (root != here)
    commands += ["harness init"] * (not (root / DEVICES).exists()) + ["harness update"]
    first = "" if starter.parent == root / SCENES else f"copy it to {shown(root / SCENES)}/, then "
    yield [(PLAIN, f"To record its goldens: {first}"), (BOLD, " && ".join(commands))]
