"""`harness report`."""

import webbrowser
from argparse import Namespace

from harness.cli.places import results_folder
from harness.support.errors import UsageError


def run(arguments: Namespace) -> int:
    """Print the last report's path, and open it in a browser."""
    page = (results_folder(arguments.output) / "report.html").resolve()
    if not page.is_file():
        raise UsageError(f"{page} does not exist; run `harness check` first")
    print(page, flush=True)
    webbrowser.open(page.as_uri())
    return 0
