"""Scanning a game, checking it on some devices, and writing its scene file."""

import json
import sys
from contextlib import closing
from pathlib import Path

from harness.devices import Device, catalogue, read_devices, select
from harness.explore.scan.bench import Bench
from harness.explore.scan.draft import Draft
from harness.explore.scan.survey import Survey, survey
from harness.report.console import StatusLine
from harness.results.cell import CellResult
from harness.runner import Runner
from harness.support.folders import BASELINES, DEVICES, SCENES, has_scenes

_STARTER_DEVICES = ("iphone-se-3", "iphone-15", "pixel-8", "ipad-9", "steam-deck", "desktop-1080p")
"""The devices for a game that has no project yet."""


def choose_devices(names: list[str], root: Path) -> list[Device]:
    """The devices that `names` select; with no names, the project's own or a starter set."""
    own = read_devices(root / DEVICES) if (root / DEVICES).exists() else {}
    return list(select(names or own or _STARTER_DEVICES, catalogue() | own, "--device").values())


def scan_game(
    drafts: list[Draft], devices: list[Device], root: Path, folder: Path
) -> tuple[Survey, list[CellResult]]:
    """Survey the game, then check it on `devices`. Pictures go in the results `folder`."""
    skip = root / BASELINES, folder.resolve()
    with closing(Runner(root, skip)) as runner, closing(StatusLine(sys.stderr)) as status:
        bench = Bench(runner, folder)
        found = survey(bench, drafts, lambda doing: status.show(f"Scanning: {doing}"))
        scene, cells = bench.declare(found.draft), [found.result]
        for device in (held for one in devices for held in scene.held(one)):
            status.show(f"Scanning: checking it on {device.id}")
            cells.append(bench.check(found.draft, device))
    return found, cells


def write_scene_file(found: Survey, root: Path, folder: Path, adopt: bool) -> Path:
    """Write the scene file. It may start a project, but never joins scenes that could clash."""
    if adopt and not has_scenes(root):
        folder = root / SCENES
        folder.mkdir(exist_ok=True)
        if not (root / DEVICES).exists():
            comment = '# Ids or groups from `harness devices`. "default" has one of each shape.'
            (root / DEVICES).write_text(
                f"{comment}\nuse = {json.dumps(_STARTER_DEVICES)}\n", encoding="utf-8"
            )
    path = folder / f"{found.draft.id}.py"
    path.write_text(found.draft.source(), encoding="utf-8")
    return path
