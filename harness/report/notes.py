"""What a reader should know of a run besides its findings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from harness.report.words import orphan_lines, some, where
from harness.results.cell import CellResult
from harness.results.known import Known
from harness.results.run import Results
from harness.support.folders import KNOWN
from harness.support.wording import count

_MOST_NAMED_SCENES = 3
_BEYOND_THE_USER = (
    "misplaced",
    "tap-wrong",
    "target-small",
    "target-unsafe",
    "text",
    "text-small",
    "text-unsafe",
    "unstable",
)
"""Checks that are left out for what a device or a game is like, which no scene file can mend."""
_BY_DEVICE = ("scene", "probes")
"""Checks that need a pointer. It is enough that some of a scene's devices have had them."""


class Section(Struct, frozen=True):
    """Some remarks on a run, under a title."""

    title: str
    items: list[str]
    tone: Literal["warned", "plain"] = "plain"
    minor: bool = False
    """Whether no scene file could mend it. A terminal dims it, and the Markdown folds it."""


def run_sections(results: Results) -> list[Section]:
    """What was left unchecked, known, fixed, allowed, forgiven, recorded or left behind."""
    cells = results.cells
    allowed = Counter(one.code for cell in cells for one in cell.allowed if not one.known)
    forgiven = [cell.forgiven for cell in cells if cell.forgiven]
    ragged = (
        f"{count(sum(forgiven), 'pixel')} of ragged edge in {count(len(forgiven), 'cell')}, "
        "against baselines from another kind of machine"
    )
    recorded = [cell for cell in cells if cell.recorded]
    baselines = f"{count(len(recorded), 'baseline')} in {_scenes(recorded)}"
    return [
        _idle_allowances(results),
        Section("Not checked", _not_checked(results, mendable=True)),
        Section("Not checkable", _not_checked(results, mendable=False), minor=True),
        Section("", results.edits + ([] if results.fails_for_orphans else orphan_lines(results))),
        Section("Known", _known(results)),
        Section("Fixed", _fixed(results)),
        Section(
            "Allowed", [", ".join(f"{n:,} {code}" for code, n in allowed.items())][: len(allowed)]
        ),
        Section("Forgiven", [ragged] if forgiven else []),
        Section("Recorded", [baselines] if recorded else []),
    ]


def _known(results: Results) -> list[str]:
    """One line for all the known findings. A fault counts once, on however many devices."""
    faults: dict[str, dict[object, str]] = defaultdict(dict)
    for cell in results.cells:
        for one in filter(lambda finding: finding.known, cell.allowed):
            faults[one.code][cell.scene, one.targets, one.crash] = cell.scene
    counts = [f"{len(own):,} {code} in {some(own.values())}" for code, own in faults.items()]
    return ["; ".join(counts)] if counts else []


def _fixed(results: Results) -> list[str]:
    """A line for each code of the known findings that have gone, and one for what to do."""
    fixed: dict[str, list[tuple[CellResult, Known]]] = defaultdict(list)
    for cell in results.cells:
        for entry in cell.fixed:
            fixed[entry.fault.code].append((cell, entry))
    lines = []
    for code, own in fixed.items():
        cells, entries = zip(*own, strict=True)
        names = some(f'"{name}"' for entry in entries for name in entry.targets)
        of = f" of {names}" if names else ""
        lines.append(f"{code}{of} in {_scenes(cells)} on {where(cells)}")
    if lines and not results.update:
        lines.append(f"`harness accept` drops what is fixed from {KNOWN}, so it cannot return")
    return lines


def _not_checked(results: Results, mendable: bool) -> list[str]:
    """A line for each cause, such as a crash, and the checks that it stopped in the same cells.

    They are either those that are `mendable` by the user, or the rest.
    """
    made = {
        (cell.scene, check)
        for cell in results.cells
        for check in _BY_DEVICE
        if check not in cell.not_checked and "scene" not in cell.not_checked
    }
    causes: dict[tuple[str, str], list[CellResult]] = defaultdict(list)
    for cell in results.cells:
        stopped: dict[str, list[str]] = defaultdict(list)
        for check in cell.not_checked:
            if mendable != (check in _BEYOND_THE_USER or (cell.scene, check) in made):
                partly = check == "text" or (check == "probes" and cell.probes)
                stopped[cell.why_not.get(check, "")].append(f"some {check}" if partly else check)
        for reason, checks in stopped.items():
            causes[reason, ", ".join(checks)].append(cell)
    return [
        f"{checks} in {_scenes(own)} on {where(own)}" + (reason and f": {reason}")
        for (reason, checks), own in causes.items()
    ]


def _idle_allowances(results: Results) -> Section:
    """The allowances that match nothing.

    Part of the matrix cannot show that. There, those are named whose code was found all the same,
    since a slip in the allowance may be why.
    """
    if results.unused_allowances:
        return Section("Allowance that matches nothing", results.unused_allowances, "warned")
    codes = {finding.code for cell in results.cells for finding in cell.findings}
    idle = [name for name in results.unmatched_allowances if name.partition(" ")[0] in codes]
    return Section("Allowance that matched nothing in this run", idle, "warned")


def _scenes(cells: Sequence[CellResult]) -> str:
    scenes = dict.fromkeys(cell.scene for cell in cells)
    return ", ".join(scenes) if len(scenes) <= _MOST_NAMED_SCENES else count(len(scenes), "scene")
