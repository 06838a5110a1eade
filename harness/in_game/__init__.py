"""The code of the child process in which scene files load and games run."""

import sys
from pathlib import Path


def main() -> None:
    """Serve the harness's commands. The arguments are the project and a temporary folder."""
    from harness.in_game.link import Link

    link = Link()
    with link.ending_on_error():
        root, folder = map(Path, sys.argv[1:])
        link.keep_stacks_in(folder)
        _require_pygame_ce()
        from harness.in_game.server import Server

        Server(link, root, folder).run()


def _require_pygame_ce() -> None:
    import pygame

    if not getattr(pygame, "IS_CE", False):
        raise SystemExit(
            "upstream pygame, or what is left of it, is installed in place of pygame-ce, which "
            "runs the same games.\n"
            "Run: pip uninstall -y pygame && pip install --force-reinstall pygame-ce"
        )
