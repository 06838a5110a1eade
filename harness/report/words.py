"""Wording that the reports and the commands share."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from harness.results.cell import CellResult
from harness.results.findings import Finding
from harness.results.run import Results
from harness.support.wording import count

_MOST_QUOTED_LINES, _LONGEST_LINE = 20, 300
"""Of a game's output, in a terminal: enough for a traceback. The report has the rest."""
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# Control characters, those that reorder text, and those that XML cannot hold.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """`text` without its colours, and with other control characters spelled out."""
    plain = _COLOUR_CODE.sub("", text).replace("\r\n", "\n")
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], plain)


def some(names: Iterable[str], most: int = 3) -> str:
    """The first few distinct names, and how many are left."""
    distinct = list(dict.fromkeys(names))
    if len(distinct) <= most + 1:
        return ", ".join(distinct)
    return f"{', '.join(distinct[:most])} and {len(distinct) - most:,} more"


def screen_of(cell: CellResult) -> str:
    """A cell's device and orientation, such as "pixel-8 (portrait)"."""
    return f"{cell.device} ({cell.orientation})"


def where(cells: Sequence[CellResult]) -> str:
    """One cell's screen, or how many devices several cells cover."""
    devices = {cell.device for cell in cells}
    if len(devices) > 1:
        return count(len(devices), "device")
    turned = len({cell.orientation for cell in cells}) > 1
    return f"{cells[0].device} (both orientations)" if turned else screen_of(cells[0])


def tail(output: str, most: int) -> list[str]:
    """The end of a game's output, which is where its traceback is."""
    lines = [
        line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}..."
        for line in output.splitlines()
    ]
    if len(lines) <= most:
        return lines
    return [f"... {count(len(lines) - most, 'earlier line')} in the report", *lines[-most:]]


def tally(results: Results) -> str:
    """How many cells, scenes and devices the run checked, and how long it took."""
    cells = results.cells
    failed = sum(cell.status == "failed" for cell in cells)
    share = count(len(cells), "cell")
    if failed:
        share = f"{failed:,} of {share}"
    # The tally follows the verdict, which says what befell these cells, unless that lies elsewhere.
    if results.problems or (results.exit_status and not failed):
        share += " failed" if failed else " checked"
    scenes = count(len({cell.scene for cell in cells}), "scene")
    devices = count(len({cell.device for cell in cells}), "device")
    shard = f", shard {results.shard.index}/{results.shard.count}" if results.shard else ""
    return f"{share} ({scenes}, {devices}{shard}) in {results.seconds:.1f} s"


def orphan_lines(results: Results) -> list[str]:
    """For each scene with baselines that no cell owns, what is lost and what to do."""
    keys: dict[str, list[str]] = defaultdict(list)
    for id in results.orphans:
        scene, _, key = id.partition("/")
        keys[scene].append(key)
    return [
        f"{scene} has baselines that are no longer checked: {some(own)}. "
        "Declare those cells again, or remove their baselines with `harness prune`."
        for scene, own in keys.items()
    ]


def run_failures(results: Results) -> list[str]:
    """What turns the run red, though it is no cell's finding."""
    orphans = orphan_lines(results) if results.fails_for_orphans else []
    return [*results.problems, *results.failed_tests, *orphans]


def finding_text(finding: Finding, label: str = "", brief: bool = False) -> str:
    """A whole finding as plain text: `label` or its code, its message, then the game's output.

    `brief` gives only the end of the output, quoted.
    """
    output = quoted_output(finding) if brief else [finding.output]
    return "\n".join([f"{label or finding.code}: {finding.message}", *output]).rstrip()


def failure_text(cell: CellResult) -> str:
    """A cell's findings, for pytest. Tracebacks are left to the summary, which has each once."""
    lines = [f"{finding.code}: {finding.message}" for finding in cell.findings]
    if any(finding.output for finding in cell.findings):
        lines.append("The game's output is in the summary below, and in `harness report`.")
    return "\n".join(lines)


def quoted_output(finding: Finding) -> list[str]:
    """The last lines of the game's output, each behind a bar, for a terminal."""
    return [f"| {line}" for line in tail(printable(finding.output), _MOST_QUOTED_LINES)]
