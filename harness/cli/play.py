"""`harness play`."""

import os
from argparse import Namespace
from contextlib import closing

from harness.cli.one_device import one_device
from harness.cli.places import project_root


def run(arguments: Namespace) -> int:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from harness.play import Player, Session, Window

    root = project_root()
    first = one_device(arguments.device, root)
    with closing(Session(root, arguments.scene, first)) as session, closing(Window()) as window:
        Player(session, window).run()
    return 0
