"""`harness prune`."""

from argparse import Namespace
from contextlib import closing

from harness.baselines.orphans import keys_by_scene
from harness.baselines.prune import prune
from harness.cli.places import project_root
from harness.project.project import Project
from harness.support.errors import UsageError


def run(arguments: Namespace) -> int:
    """Remove, or only list, the baselines of cells that are no longer declared."""
    with closing(Project(project_root())) as project:
        cell_keys = keys_by_scene(project.matrix)
    if not cell_keys:
        raise UsageError("the project declares no cell, so pruning would remove every baseline")
    removed = prune(project.baselines, cell_keys, arguments.dry_run)
    verb = "Would remove" if arguments.dry_run else "Removed"
    print("\n".join(f"{verb} {name}" for name in removed) or "There is nothing to prune.")
    return 0
