"""The options that say which game to run, and what it is meant to do."""

import re
from argparse import Namespace

from harness.explore.scan.survey.run import Request
from harness.support import limits
from harness.support.errors import UsageError, unknown
from harness.viewport import POLICIES, Size


def game_request(arguments: Namespace) -> Request:
    """What the command line says of the game. Raises UsageError for a bad value."""
    frames, policy = arguments.frames, arguments.policy
    if frames is not None and not 1 <= frames <= limits.FRAMES:
        raise UsageError(f"--frames takes a number from 1 to {limits.FRAMES:,}, not {frames}")
    if policy is not None and policy not in POLICIES:
        raise UsageError(f"--policy: {unknown('policy', policy, POLICIES)}")
    design = None if arguments.design is None else _size(arguments.design)
    if design and policy == "screen":
        raise UsageError("--policy screen has no design size; leave out --design")
    game = arguments.game, arguments.is_module, arguments.args
    return Request(*game, frames, design, policy, arguments.orientation)


def _size(text: str) -> Size:
    if not (found := re.fullmatch(r"([1-9][0-9]{0,5})[xX]([1-9][0-9]{0,5})", text)):
        raise UsageError(f"--design takes WxH, such as 480x800, not {text!r}")
    size = int(found[1]), int(found[2])
    try:
        limits.require_screen(size, "--design")
    except ValueError as error:
        raise UsageError(str(error)) from None
    return size
