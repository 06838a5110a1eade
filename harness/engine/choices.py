"""A button on which a tap does nothing, because what it chooses is chosen already."""

import math
from collections.abc import Sequence

from harness.engine.effect import Effect
from harness.engine.tapper import Tapper
from harness.protocol.inputs import Pixel, TimedInput
from harness.viewport import Rect

_MOST_NEIGHBOURS = 3
"""How many of the nearest places are tapped first, to see whether a tap undoes one of them."""
_PAUSE = TimedInput(None, 30)
"""Between two taps: half a second, which outlasts a double click and most cooldowns."""


def is_chosen_already(tapper: Tapper, box: Rect, at: Pixel, neighbours: Sequence[Pixel]) -> bool:
    """Whether a tap at `at` undoes a tap on one of its `neighbours`, as one on a tab does.

    `box` is the button at that place, in design units.
    """
    for first in sorted(neighbours, key=lambda other: math.dist(other, at))[:_MOST_NEIGHBOURS]:
        changed = tapper.quick_effect(first)
        if not (changed and changed.steady) or _takes_away(changed, box):
            continue

        def undoes(second: Pixel, first: Pixel = first, changed: Effect = changed) -> bool:
            both = tapper.effect((*tapper.tap(first), _PAUSE, *tapper.tap(second)))
            return both is None or not (both.quit or both.steady & changed.steady or both.arrival)

        if undoes(at) and not any(map(undoes, tapper.screen.empty_places[:1])):
            return True
    return False


def _takes_away(effect: Effect, box: Rect) -> bool:
    """Whether `effect` removes or covers the words in `box`, so that something else is there."""
    edits = (edit for edit in effect.lasting if edit.before and edit.before.kind == "text")
    return bool(effect.arrival) and any(
        edit.before
        and box.contains(edit.before.box.center)
        and edit.verb in ("removed", "reworded")
        for edit in edits
    )
