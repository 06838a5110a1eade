"""`harness prune`."""

from argparse import Namespace
from contextlib import closing

from harness.baselines.prune import prune
from harness.cli.places import project_root
from harness.project.project import Project
from harness.project.snapshots import keys_without, owned_keys
from harness.results.snapshot_ids import snapshot_parts
from harness.support.errors import UsageError


def run(arguments: Namespace) -> int:
    """Remove, or only list, the baselines of cells that are no longer declared, or of snapshots."""
    with closing(Project(project_root())) as project:
        if arguments.snapshot:
            cell_keys = keys_without(project.baselines, arguments.snapshot)
        elif project.matrix:
            cell_keys = owned_keys(project)
        else:
            raise UsageError("the project declares no cell, so pruning would remove every baseline")
    removed = prune(project.baselines, cell_keys, arguments.dry_run)
    verb = "Would remove" if arguments.dry_run else "Removed"
    print("\n".join(f"{verb} {name}" for name in removed) or "There is nothing to prune.")
    if kept := [id for id, keys in cell_keys.items() if keys and snapshot_parts(id)]:
        print(f"Kept the snapshots of tests: {', '.join(kept)}.")
        print("Remove one that no test takes any more with `harness prune --snapshot NAME`.")
    return 0
