"""`harness init`."""

from argparse import Namespace
from pathlib import Path

from harness.project.create import create_project


def run(arguments: Namespace) -> int:
    """Start a project, and print what was written."""
    for line in create_project(Path(arguments.folder)):
        print(line)
    print("To record the first goldens: harness update")
    return 0
