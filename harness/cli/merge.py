"""`harness merge`."""

import sys
from argparse import Namespace
from pathlib import Path

from harness.cli.places import results_folder, root_or_here
from harness.report import terminal
from harness.report.console import wants_colour
from harness.report.files import write_reports
from harness.results.merge import merge


def run(arguments: Namespace) -> int:
    """Join shards, write their reports, and give the joined run's exit status."""
    folder, root = results_folder(arguments.output), root_or_here()
    results = merge([Path(name) for name in arguments.folders], folder)
    write_reports(results, folder, root)
    print(terminal.summary(results, folder, root, wants_colour(sys.stdout)))
    return results.exit_status
