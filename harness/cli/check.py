"""`harness check` and `harness update`."""

import gc
from argparse import Namespace
from contextlib import ExitStack, closing

from harness.checks.options import Options
from harness.cli.places import project_root, results_folder
from harness.project.project import Project
from harness.support.errors import UsageError


def run(arguments: Namespace) -> int:
    """Check the matrix, print the summary, and give the exit status."""
    root = project_root()
    with ExitStack() as held:
        project: Project | UsageError
        try:
            project = held.enter_context(closing(Project(root.resolve())))
        except UsageError as error:
            project = error
        # Imported only now, while the project's child loads pygame.
        from harness.gate.request import GateRequest
        from harness.gate.run import run_gate

        gc.freeze()  # Modules are never garbage, so the collector need not walk them.
        recording, only = arguments.command == "update", tuple(arguments.only)
        options = Options(arguments.strict, arguments.gallery, recording, only=only)
        filters = arguments.scene, arguments.device, arguments.shard
        request = GateRequest(root, results_folder(arguments.output).absolute(), *filters, options)
        status, summary = run_gate(project, request, arguments.n)
        print(summary)
    return status
