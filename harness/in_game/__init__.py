"""The code of the child process in which scene files load and games run."""

import gc
import sys
from pathlib import Path


def main() -> None:
    """Serve the harness's commands. The arguments are the project and a temporary folder."""
    gc.disable()  # Modules are never garbage, so the collector need not walk them as they load.
    from harness.in_game.link import Link

    link = Link()
    with link.ending_on_error():
        root, folder = map(Path, sys.argv[1:])
        _require_pygame_ce()
        from harness.in_game.shortcuts import kept_pictures
        from harness.in_game.shortcuts.kept_results import kept

        kept_pictures.install()
        from harness.in_game.isolation import windows_paths
        from harness.in_game.server import Server
        from harness.in_game.windows_job import end_children_with_this_process
        from harness.support.vendoring import require_current

        link.receive()  # Until then it is a spare, and another child may be using the folder.
        link.keep_stacks_in(folder)
        kept.open(folder / "kept-results")
        end_children_with_this_process()
        require_current(root)
        server = Server(link, root, folder)
        windows_paths.install()
        gc.enable()
        server.run()


def _require_pygame_ce() -> None:
    import pygame

    if not getattr(pygame, "IS_CE", False):
        raise SystemExit(
            "upstream pygame, or what is left of it, is installed in place of pygame-ce, which "
            "runs the same games.\n"
            "Run: pip uninstall -y pygame && pip install --force-reinstall pygame-ce"
        )
