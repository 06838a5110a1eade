"""Keeping the file of known findings in step with a run: noting new ones, dropping fixed ones."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from harness.checks.known.file import read_known, write_known
from harness.checks.known.matching import as_known, supersedes, without
from harness.results.cell import CellResult
from harness.results.findings import NEVER_KNOWN, Finding
from harness.results.known import Known


def can_be_known(finding: Finding) -> bool:
    """Whether `harness allow` notes `finding`."""
    return finding.code not in NEVER_KNOWN


def note_findings(root: Path, cells: Sequence[CellResult], reason: str) -> None:
    """Add the findings of `cells` to the project's known ones, and drop those that are fixed."""
    by_cell = _by_cell(_less_fixed(read_known(root), cells))
    for cell in cells:
        key = cell.key
        new = [
            replace(as_known(finding, cell.scene, key, cell.probes), reason=reason)
            for finding in filter(can_be_known, cell.findings)
        ]
        # An entry that still covers a finding stays, though a new finding is much like it.
        in_use = {(f.code, name) for f in cell.allowed if f.known for name in f.targets or ("",)}
        kept = [
            entry
            for entry in by_cell[cell.scene, key]
            if any((entry.fault.code, name) in in_use for name in entry.targets or ("",))
            or not any(supersedes(now, entry) for now in new)
        ]
        by_cell[cell.scene, key] = kept + new
    write_known(root, (entry for entries in by_cell.values() for entry in entries))


def drop_fixed(root: Path, cells: Sequence[CellResult]) -> None:
    """Forget the known findings that `cells` no longer have, so that they fail if they return."""
    if any(cell.fixed for cell in cells):
        write_known(root, _less_fixed(read_known(root), cells))


def _less_fixed(known: Iterable[Known], cells: Sequence[CellResult]) -> list[Known]:
    by_cell = _by_cell(known)
    for fixed in (fixed for cell in cells for fixed in cell.fixed):
        entries = by_cell[fixed.scene, fixed.cell]
        holders = [
            at
            for at, entry in enumerate(entries)
            if entry.fault == fixed.fault
            and set(fixed.targets) <= set(entry.targets)
            and fixed.figures.items() <= entry.figures.items()
        ]
        if holders:
            at = min(holders, key=lambda at: len(entries[at].targets))
            entries[at : at + 1] = filter(None, [without(entries[at], fixed.targets)])
    return [entry for entries in by_cell.values() for entry in entries]


def _by_cell(known: Iterable[Known]) -> dict[tuple[str, str], list[Known]]:
    by_cell = defaultdict(list)
    for entry in known:
        by_cell[entry.scene, entry.cell].append(entry)
    return by_cell
