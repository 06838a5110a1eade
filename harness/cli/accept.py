"""`harness accept`."""

from argparse import Namespace

from harness.cli.places import project_root, results_folder
from harness.project.accepting import choose_cells, count_still_failing, find_run, wrong_run
from harness.project.renaming import accept_cells
from harness.report.words import orphan_lines, printable
from harness.results.archive import open_results
from harness.support.folders import KNOWN
from harness.support.wording import count


def run(arguments: Namespace) -> int:
    """Record the chosen candidates of a finished run as baselines."""
    root = project_root()
    source = results_folder(arguments.source)
    if arguments.run is not None and not arguments.source:
        source = find_run(arguments.run, root)
    with open_results(source) as (results, read):
        if arguments.run not in (None, results.run_id):
            raise wrong_run(arguments.run, f"{source} holds run {results.run_id}")
        cells = choose_cells(results.cells, root, arguments.scene, arguments.device, arguments.cell)
        written, edits = accept_cells(root, read, cells)
    if any(cell.fixed for cell in cells):
        edits.append(f"Dropped the findings that are fixed from {KNOWN}.")
    for line in edits:
        print(printable(line))
    if written:
        scenes = sorted({cell.scene for cell in written})
        print(f"Accepted {count(len(written), 'cell')} of {', '.join(scenes)}.")
    elif not edits:
        offered = any(cell.candidate for cell in cells)
        print("Those pictures are accepted already." if offered else "There is nothing to accept.")
    if left := count_still_failing(cells, results.strict):
        print(f"No picture can clear the other findings of {count(left, 'cell')}: harness report")
    for line in orphan_lines(results):
        print(line)
    return 0
