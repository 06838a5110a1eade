"""`harness accept`."""

from argparse import Namespace
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from harness.baselines.accept import accept
from harness.cli.places import project_root, results_folder
from harness.devices import catalogue, groups, read_devices, select
from harness.report.words import count, orphan_lines
from harness.results.archive import open_results
from harness.results.findings import any_fails
from harness.results.output import DEFAULT
from harness.results.records import FILE, RECORDABLE, CellResult
from harness.support.errors import UsageError, unknown
from harness.support.folders import BASELINES, DEVICES
from harness.support.names import match_scenes


def run(arguments: Namespace) -> int:
    root = project_root()
    source = results_folder(arguments.source)
    if arguments.run is not None and not arguments.source:
        source = _find_run(arguments.run, root)
    with open_results(source) as (results, read):
        if arguments.run not in (None, results.run_id):
            raise UsageError(_refusal(arguments.run, f"{source} holds run {results.run_id}"))
        cells = _chosen(results.cells, arguments, root)
        offered = [cell for cell in cells if cell.candidate]
        written = accept(read, root / BASELINES, offered)
    if written:
        scenes = sorted({cell.scene for cell in written})
        print(f"Accepted {count(len(written), 'cell')} of {', '.join(scenes)}.")
    else:
        print("Those pictures are accepted already." if offered else "There is nothing to accept.")
    others = [
        [f for f in cell.findings if not (cell.candidate and f.code in RECORDABLE)]
        for cell in cells
    ]
    if left := sum(any_fails(findings, results.strict) for findings in others):
        print(f"No picture can clear the other findings of {count(left, 'cell')}: harness report")
    for line in orphan_lines(results):
        print(line)
    return 0


def _find_run(id: str, root: Path) -> Path:
    """The results folder or downloaded zip, here or in the project's `root`, that holds a run."""
    places = [root / DEFAULT]
    for folder in (Path.cwd(), root):
        places += sorted(found.parent for found in folder.glob(f"*/{FILE}"))
        places += sorted(folder.glob(f"{DEFAULT}*.zip"))
    others = []
    for place in dict.fromkeys(places):
        with suppress(UsageError, OSError), open_results(place) as (results, _):
            if results.run_id == id:
                return place
            others.append(f"{place} holds run {results.run_id}")
    raise UsageError(_refusal(id, "; ".join(others) or f"{root} holds no results"))


def _refusal(id: str, found: str) -> str:
    return (
        f"nothing was accepted: this command is for run {id}, and {found}.\n"
        "If a newer run has replaced it, review that one's report and copy its command. "
        "If it ran elsewhere, such as in CI, download its results and name them with --from."
    )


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
