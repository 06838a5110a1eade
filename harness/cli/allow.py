"""`harness allow`."""

from argparse import Namespace

from msgspec.structs import replace

from harness.cli.places import project_root, results_folder
from harness.project.accepting import choose_cells
from harness.project.allowing import can_be_known, note_findings
from harness.report.groups import group_findings
from harness.report.words import printable, some, where
from harness.results.archive import open_results
from harness.support.errors import UsageError
from harness.support.folders import KNOWN
from harness.support.wording import count


def run(arguments: Namespace) -> int:
    """Note the findings of a finished run as known, and list them."""
    if not (reason := arguments.reason.strip()):
        raise UsageError("--reason must say why these findings can wait")
    root = project_root()
    with open_results(results_folder(arguments.source)) as (results, _):
        cells = choose_cells(results.cells, root, arguments.scene, arguments.device, arguments.cell)
    if results.whole and all(cell.findings and not cell.layout for cell in results.cells):
        raise UsageError("no scene reached its screen, so a green gate would check nothing")
    note_findings(root, cells, reason)
    groups = group_findings(replace(results, cells=cells))
    noted = [group for group in groups if can_be_known(group.finding)]
    for group in noted:
        place = f"{group.finding.code} in {group.scene} on {where(group.cells)}"
        print(printable(f"{place}: {group.finding.what}"))
    if noted:
        print(f"Noted {count(len(noted), 'finding')} as known. Commit {KNOWN}.")
    else:
        print("There is nothing to allow.")
    if any(cell.fixed for cell in cells):
        print(f"Dropped the findings that are fixed from {KNOWN}.")
    if left := [group.finding.code for group in groups if not can_be_known(group.finding)]:
        print(f"No reason can allow {some(left)}: see `harness report`.")
    return 0
