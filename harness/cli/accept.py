"""`harness accept`."""

from argparse import Namespace
from collections.abc import Collection, Sequence
from pathlib import Path

from harness.approve import accept
from harness.archive import open_results
from harness.cli.places import project_root, results_folder
from harness.devices import catalogue, groups, read_devices, select
from harness.errors import UsageError, unknown
from harness.findings import GOLDEN, any_fails
from harness.folders import BASELINES, DEVICES
from harness.names import match_scenes
from harness.report.words import count
from harness.results import CellResult


def run(arguments: Namespace) -> int:
    root = project_root()
    with open_results(results_folder(arguments.source)) as (results, read):
        cells = _chosen(results.cells, arguments, root)
        offered = [cell for cell in cells if cell.candidate]
        written = accept(read, root / BASELINES, offered)
    if written:
        scenes = sorted({cell.scene for cell in written})
        print(f"Accepted {count(len(written), 'cell')} of {', '.join(scenes)}.")
    else:
        print("Those pictures are accepted already." if offered else "There is nothing to accept.")
    others = [
        [f for f in cell.findings if not (cell.candidate and f.code in GOLDEN)] for cell in cells
    ]
    if left := sum(any_fails(findings, results.strict) for findings in others):
        print(f"No picture can clear the other findings of {count(left, 'cell')}: harness report")
    return 0


def _chosen(cells: Sequence[CellResult], arguments: Namespace, root: Path) -> list[CellResult]:
    """Those that pass every kind of filter that was given."""
    chosen = list(cells)
    if arguments.scene:
        scenes = set(match_scenes(arguments.scene, sorted({cell.scene for cell in cells})))
        chosen = [cell for cell in chosen if cell.scene in scenes]
    if arguments.device:
        ran = {cell.device for cell in cells}
        names = {_known("device", name, {*ran, *groups()}) for name in arguments.device}
        grouped = select(names - ran, catalogue() | read_devices(root / DEVICES), "--device")
        devices = ran if "all" in names else {*names, *grouped}
        chosen = [cell for cell in chosen if cell.device in devices]
    if arguments.cell:
        ids = {cell.id.lower() for cell in cells}
        wanted = {_known("cell", id, ids) for id in arguments.cell}
        chosen = [cell for cell in chosen if cell.id.lower() in wanted]
    if cells and not chosen:
        raise UsageError("no cell of these results passes all of the filters")
    return chosen


def _known(kind: str, name: str, known: Collection[str]) -> str:
    if name.lower() not in known:
        raise UsageError(f"these results hold no such cell: {unknown(kind, name, known)}")
    return name.lower()
