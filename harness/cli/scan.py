"""`harness scan`."""

import os
import shlex
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from harness import limits, output
from harness.check import Checker, Options
from harness.cli.places import root_or_here
from harness.declared import Cell
from harness.devices import Device, catalogue, read_devices, select
from harness.errors import UsageError
from harness.folders import BASELINES, DEVICES, SCENES
from harness.report import terminal, write_reports
from harness.report.console import BOLD, PLAIN, Line, StatusLine, paint
from harness.report.words import count, some
from harness.results import VERSION, CellResult, Results
from harness.running import Runner, Stopped
from harness.scan import launching
from harness.scan.bench import Bench
from harness.scan.draft import Draft, Launch
from harness.scan.sheet import contact_sheet
from harness.scan.survey import Survey, survey
from harness.settings import read_settings
from msgspec.structs import replace

SHEET = "contact-sheet.png"
_SHAPES = ("iphone-se-3", "iphone-15", "pixel-8", "ipad-9", "steam-deck", "desktop-1080p")
"""The devices for a game that has no project yet."""
_APART = "visual"
"""The project's folder, for a game that has a `scenes` of its own."""


def run(arguments: Namespace) -> int:
    started, here = time.perf_counter(), root_or_here()
    taken = not (here / DEVICES).exists() and any((here / SCENES).rglob("*.py"))
    root = here / _APART if taken else here
    drafts, devices = _drafts(arguments, root), _devices(arguments.device, root)
    folder = Path(arguments.output or root / output.DEFAULT)
    with output.claim(folder), closing(StatusLine(sys.stderr)) as status:
        root.mkdir(exist_ok=True)
        with closing(Runner(root, (root / BASELINES, folder.resolve()))) as runner:
            bench = Bench(root, runner, read_settings(root))
            try:
                found = survey(bench, drafts, lambda doing: status.show(f"Scanning: {doing}"))
            except Stopped as stop:
                raise UsageError(f"the game cannot be scanned: {stop}") from None
            cells = list(_check(bench, found, devices, folder, status))
        seconds = round(time.perf_counter() - started, 2)
        results = Results(version=VERSION, whole=False, seconds=seconds, cells=cells)
        try:
            results.write(folder)
            write_reports(results, folder, root)
            contact_sheet(f"{arguments.game}: {_sizing(found.draft)}", cells, folder).save(
                folder / SHEET
            )
            starter = _keep(found.draft, root, folder, adopt=not arguments.output)
        except OSError as error:
            raise UsageError(f"cannot write what was found: {error}") from None
    colour = terminal.wants_colour(sys.stdout)
    print(paint([list(_told(found))], colour), end="\n\n")
    print(terminal.summary(results, folder, root, colour), end="\n\n")
    print(paint([list(_next(root, folder, starter))], colour))
    return results.exit_status


def _drafts(arguments: Namespace, root: Path) -> list[Draft]:
    frames, args = arguments.frames, tuple(arguments.args)
    if frames is not None and not 1 <= frames <= limits.FRAMES:
        raise UsageError(f"--frames takes a number from 1 to {limits.FRAMES:,}, not {frames}")
    if arguments.is_module:
        name, cwd = arguments.game.rpartition(".")[2], Path(os.path.relpath(Path.cwd(), root))
        ways = [Launch(module=arguments.game, cwd=cwd.as_posix() if cwd.parts else None, args=args)]
    else:
        script = launching.script_in(Path(arguments.game))
        name, ways = script.stem, list(launching.ways_to_start(script, args, root, root_or_here()))
    return [Draft(launching.scene_id(name), way, frames=frames) for way in ways]


def _devices(names: list[str], root: Path) -> list[Device]:
    own = read_devices(root / DEVICES) if (root / DEVICES).exists() else {}
    return list(select(names or own or _SHAPES, catalogue() | own, "--device").values())


def _check(
    bench: Bench, found: Survey, devices: list[Device], folder: Path, status: StatusLine
) -> Iterator[CellResult]:
    scene, checker = bench.declare(found.draft), Checker(bench.runner, None, Options(gallery=True))
    (folder / output.PICTURES).mkdir()
    for device in [found.device, *(held for device in devices for held in scene.held(device))]:
        status.show(f"Scanning: checking it on {device.id}")
        result = checker.check(Cell(scene, device))
        for name, data in checker.album.take_new().items():
            (folder / name).write_bytes(data)
        if device is found.device and found.findings:
            result = replace(result, status="failed", findings=found.findings + result.findings)
        yield result


def _keep(draft: Draft, root: Path, folder: Path, adopt: bool) -> Path:
    """Write the starter scene file: into the project, unless that would replace one."""
    path = root / SCENES / f"{draft.id}.py"
    if not adopt or path.exists():
        path = folder / path.name
    elif not (root / DEVICES).exists():
        (root / DEVICES).write_text(f"use = {list(_SHAPES)}\n".replace("'", '"'))
    path.parent.mkdir(exist_ok=True)
    path.write_text(draft.source(), encoding="utf-8")
    return path


def _sizing(draft: Draft) -> str:
    design = f"design {draft.design[0]}x{draft.design[1]}, " if draft.design else ""
    return f'{design}policy "{draft.policy}"'


def _told(found: Survey) -> Iterator[Line]:
    draft = found.draft
    yield [(BOLD, f"Found {_sizing(draft)}"), (PLAIN, f": {found.why}")]
    yield [
        (BOLD, f"Confirmed {count(len(draft.targets), 'target')}"),
        (PLAIN, f": {draft.targets}"),
    ]
    if found.unconfirmed:
        yield [(PLAIN, f"Unconfirmed: {some(found.unconfirmed)}")]
    if found.anywhere:
        yield [(PLAIN, "anywhere")]


def _next(root: Path, folder: Path, starter: Path) -> Iterator[Line]:
    yield [(PLAIN, "Contact sheet: "), (BOLD, os.path.relpath(folder / SHEET))]
    yield [(PLAIN, "Scene file: "), (BOLD, os.path.relpath(starter))]
