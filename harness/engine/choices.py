"""A button on which a tap does nothing, because what it chooses is so already."""

import math
from collections.abc import Sequence
from functools import partial

from harness.engine import gestures
from harness.engine.effect import Effect
from harness.engine.tapper import Tapper
from harness.protocol.experiments import Gesture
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
        undoes = partial(_undoes, tapper, first, changed)
        if undoes(at) and not any(map(undoes, tapper.screen.empty_places[:1])):
            return True
    return False


def resets_a_board(tapper: Tapper, bounds: Rect, at: Pixel) -> bool:
    """Whether a tap at `at` undoes a move on a board, and taps around its `bounds` do not."""
    x, y = bounds.center
    around = [(x + way * bounds.width, y) for way in (-1, 1)]
    beside = [gestures.pixel(one) for one in around if tapper.screen.drawn.stage.contains(one)]

    def clears(move: Gesture, second: Pixel) -> bool:
        both = tapper.whole_effect((*move, _PAUSE, *tapper.tap(second)))
        return both is None or not (both.quit or both.lasting)

    for first in tapper.screen.empty_places:
        tap = tapper.tap(first)
        is_quiet = tapper.begins_alike(tap, gestures.only("hover", tap))
        changed = None if is_quiet else tapper.whole_effect(tap)
        if changed and changed.steady and not changed.arrival:
            return bool(beside) and clears(tap, at) and not any(clears(tap, one) for one in beside)
    return False


def _undoes(tapper: Tapper, first: Pixel, changed: Effect, second: Pixel) -> bool:
    """Whether a `second` tap leaves nothing of what the `first` has `changed`."""
    both = tapper.effect((*tapper.tap(first), _PAUSE, *tapper.tap(second)))
    return both is None or not (both.quit or both.steady & changed.steady or both.arrival)


def _takes_away(effect: Effect, box: Rect) -> bool:
    """Whether `effect` removes or covers the words in `box`, so that something else is there."""
    edits = (edit for edit in effect.lasting if edit.before and edit.before.kind == "text")
    return bool(effect.arrival) and any(
        edit.before
        and box.contains(edit.before.box.center)
        and edit.verb in ("removed", "reworded")
        for edit in edits
    )
