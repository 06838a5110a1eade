"""The `wait` step that gets from some input to the screen that it opens."""

import math
import re
from collections.abc import Sequence

from harness.declare.steps import Wait, wait
from harness.explore.scan.screen.watching import Sight
from harness.screen_items import find_all, heading
from harness.screen_items.screens import in_front, is_worded, plain

_USUAL_LIMIT = wait().limit
_ROUND_FRAMES = 5
_VARIES = re.compile(r"[\d:]|\b(on|off)$", re.IGNORECASE)
_LONGEST_LABEL = 40
"""Letters. A longer text would make a poor line in a scene file."""


def waits(sights: Sequence[Sight]) -> tuple[Wait, ...]:
    """The step, if any is needed, from the first of `sights` until the last has come to rest.

    It waits for a label where it can, which holds when the game's timing changes.
    """
    last = sights[-1]
    if not (frames := rest_frame(sights)):
        return ()
    for name in _names(last):
        shown = next(i for i, sight in enumerate(sights) if find_all(sight.drawn, name))
        if shown and all(find_all(sight.drawn, name) for sight in sights[shown:]):
            before = sights[shown - 1]
            sudden = last.changes - before.changes <= 1
            more = None if sudden else _rounded(frames - before.frame)
            limit = _USUAL_LIMIT * (1 + (2 * frames > _USUAL_LIMIT))
            return (wait(more, until=name, limit=limit),)
    return (wait(_rounded(frames)),)


def rest_frame(sights: Sequence[Sight]) -> int:
    """How many frames after the first of `sights` the last had come to rest."""
    last = sights[-1]
    return last.frame if last.rests_since is None else last.rests_since


def _rounded(frames: int) -> int:
    return _ROUND_FRAMES * max(math.ceil(frames / _ROUND_FRAMES), 1)


def _names(sight: Sight) -> list[str]:
    """What might be waited for, best first. A number or a setting may differ next time."""
    drawn, fixtures = sight.drawn, {image.name for image in sight.look.fixtures}
    words = [heading(drawn), *(label.name for label in in_front(drawn))]
    images = [item.name for item in reversed(drawn.items) if plain(item.name) in fixtures]
    return [
        name
        for name in dict.fromkeys([*words, *images])
        if is_worded(name) and len(name) <= _LONGEST_LABEL and not _VARIES.search(name)
    ]
