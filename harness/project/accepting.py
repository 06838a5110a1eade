"""Choosing the run, and the cells of it, that `harness accept` records."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from harness.devices import catalogue, groups, read_devices, select
from harness.results.archive import open_results
from harness.results.cell import CellResult
from harness.results.findings import any_fails
from harness.results.output import DEFAULT
from harness.results.run import FILE
from harness.support.errors import UsageError, unknown
from harness.support.folders import DEVICES
from harness.support.names import match_scenes


def find_run(id: str, root: Path) -> Path:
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
    raise wrong_run(id, "; ".join(others) or f"{root} holds no results")


def wrong_run(id: str, found: str) -> UsageError:
    """The error for results that are not those of run `id`. `found` says what is there."""
    return UsageError(
        f"nothing was accepted: this command is for run {id}, and {found}.\n"
        "If a newer run has replaced it, review that one's report and copy its command. "
        "If it ran elsewhere, such as in CI, download its results and name them with --from."
    )


def choose_cells(
    cells: Sequence[CellResult],
    root: Path,
    scenes: Sequence[str],
    devices: Sequence[str],
    ids: Sequence[str],
) -> list[CellResult]:
    """The `cells` that pass all of --scene, --device and --cell. An empty filter passes any."""
    chosen = list(cells)
    if scenes:
        wanted = set(match_scenes(scenes, sorted({cell.scene for cell in cells})))
        chosen = [cell for cell in chosen if cell.scene in wanted]
    if devices:
        wanted = _device_ids(devices, {cell.device for cell in cells}, root)
        chosen = [cell for cell in chosen if cell.device in wanted]
    if ids:
        known = {cell.id.lower() for cell in cells}
        wanted = {_known("cell", id, known) for id in ids}
        chosen = [cell for cell in chosen if cell.id.lower() in wanted]
    if cells and not chosen:
        raise UsageError("no cell of these results passes all of the filters")
    return chosen


def count_still_failing(cells: Sequence[CellResult], strict: bool) -> int:
    """How many of `cells` would fail even with their candidates accepted."""
    after = (cell.as_recorded(strict) if cell.candidate else cell for cell in cells)
    return sum(any_fails(cell.findings, strict) for cell in after)


def _device_ids(given: Sequence[str], ran: set[str], root: Path) -> set[str]:
    names = {_known("device", name, {*ran, *groups()}) for name in given}
    grouped = select(names - ran, catalogue() | read_devices(root / DEVICES), "--device")
    return ran if "all" in names else {*names, *grouped}


def _known(kind: str, name: str, known: Collection[str]) -> str:
    if name.lower() not in known:
        raise UsageError(f"these results hold no such cell: {unknown(kind, name, known)}")
    return name.lower()
