"""What a reader should know of a run besides its findings."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from harness.report.words import count, orphan_lines, where
from harness.results.cell import CellResult
from harness.results.run import Results

_MOST_NAMED_SCENES = 3


def notes(results: Results) -> list[str]:
    """What was allowed, forgiven, recorded or left behind, a line each."""
    lines = [] if results.fails_for_orphans else orphan_lines(results)
    if allowed := Counter(finding.code for cell in results.cells for finding in cell.allowed):
        lines.append(f"Allowed: {', '.join(f'{n:,} {code}' for code, n in allowed.items())}")
    if forgiven := [cell.forgiven for cell in results.cells if cell.forgiven]:
        lines.append(
            f"Forgiven: {count(sum(forgiven), 'pixel')} of ragged edge in "
            f"{count(len(forgiven), 'cell')}, against baselines from another kind of machine"
        )
    if recorded := [cell for cell in results.cells if cell.recorded]:
        lines.append(f"Recorded: {count(len(recorded), 'baseline')} in {_scenes(recorded)}")
    return lines


def not_checked(results: Results) -> list[str]:
    """A line for each cause, such as a crash, however many checks and cells it stopped."""
    causes: dict[str, list[tuple[str, CellResult]]] = defaultdict(list)
    for cell in results.cells:
        for check in cell.not_checked:
            causes[cell.why_not.get(check, "")].append((check, cell))
    lines = []
    for reason, skipped in causes.items():
        checks, own = zip(*skipped, strict=True)
        line = f"{', '.join(dict.fromkeys(checks))} in {_scenes(own)} on {where(own)}"
        lines.append(f"{line}: {reason}" if reason else line)
    return lines


def idle_allowances(results: Results) -> list[str]:
    """A line for each allowance that matches nothing.

    Part of the matrix cannot show that. There, those are named whose code was found all the same,
    since a slip in the allowance may be why.
    """
    if results.unused_allowances:
        return [f"Allowance that matches nothing: {name}" for name in results.unused_allowances]
    codes = {finding.code for cell in results.cells for finding in cell.findings}
    return [
        f"Allowance that matched nothing in this run: {name}"
        for name in results.unmatched_allowances
        if name.partition(" ")[0] in codes
    ]


def _scenes(cells: Sequence[CellResult]) -> str:
    scenes = dict.fromkeys(cell.scene for cell in cells)
    return ", ".join(scenes) if len(scenes) <= _MOST_NAMED_SCENES else count(len(scenes), "scene")
