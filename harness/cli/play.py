"""`harness play`."""

import os
from argparse import Namespace
from contextlib import closing

from harness.cli.places import project_root


def run(arguments: Namespace) -> int:
    """Play a scene in a window until the user closes it."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from harness.explore.play import Player, PlayWindow, Session

    session = Session(project_root(), arguments.scene, arguments.device)
    with closing(session), closing(PlayWindow()) as window:
        Player(session, window).run()
    return 0
