"""drag-drifts: what follows a drag at another size must keep up with it at this one."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator

from harness.checks.layout.shape import region
from harness.checks.sight import Sight
from harness.checks.text.suspect import Suspect
from harness.protocol.drawn import Drawn, Item
from harness.protocol.messages import SeenDrag
from harness.results.findings import Finding
from harness.screen_items.labels import whole
from harness.screen_items.rects import ROUNDING
from harness.support.wording import quoted
from harness.viewport import Point, Viewport, has_bars

_KEEPS_UP, _DRIFTS = 0.05, 0.15
"""As shares of the pointer's movement: the most error in a thing that follows it, and the least in
one that does not. The gap keeps rounding from making a fault."""
_FIX = "Convert the pointer's movement, such as event.rel, from device pixels to the game's units."
_LAG_FIX = f"It may have reached its limit, as more of it shows here. Otherwise: {_FIX}"


def dragged_things(sight: Sight) -> dict[Hashable, Suspect | None]:
    """Each thing that moved during a drag, with a flaw if it did not move as the pointer did.

    It may be held to one axis, as a slider's knob or a list is.
    """
    viewport, found = sight.view.screen.viewport, dict[Hashable, Suspect | None]()
    rounding = ROUNDING * (1 + max(viewport.scale))  # In the game's units, and then in pixels.
    for name, drag in sight.view.drags.items():
        for key, item, moved, led in _moves(drag):
            error, far = math.dist(moved, led), math.hypot(*led)
            if _keeps_up(moved, led):
                found[name, key] = None
            elif far > rounding and error > max(rounding, _DRIFTS * far):
                ratio = math.hypot(*moved) / far
                # A limit would stop one axis before the other, and is the same between any bars.
                in_line = all(moved) and math.dist(moved, [ratio * n for n in led]) <= rounding
                is_sure = ratio > 1 or in_line or has_bars(sight.view.policy)
                found[name, key] = _flaw(item, ratio, is_sure, viewport)
    return found


def followed_drags(sight: Sight) -> Iterator[str]:
    """The names of the drags that something kept up with."""
    for name, drag in sight.view.drags.items():
        if any(_keeps_up(moved, led) for *_, moved, led in _moves(drag)):
            yield name


def _keeps_up(moved: Point, led: Point) -> bool:
    return math.dist(moved, led) <= _KEEPS_UP * math.hypot(*led)


def _moves(drag: SeenDrag) -> Iterator[tuple[Hashable, Item, Point, Point]]:
    """Each thing that moved and has no twin, its movement, and the pointer's along the same axes.

    Texts come last, so that their names end up in the finding.
    """
    before, after = _by_look(drag.before), _by_look(drag.after)
    led_x, led_y = drag.end[0] - drag.start[0], drag.end[1] - drag.start[1]
    for key, (item, *twins) in sorted(before.items(), key=lambda one: one[1][0].kind == "text"):
        if not twins and len(after[key]) == 1:
            (x, y), (to_x, to_y) = whole(item).center, whole(after[key][0]).center
            across, down = round(to_x - x), round(to_y - y)
            if across or down:
                yield key, item, (across, down), (led_x if across else 0, led_y if down else 0)


def _by_look(drawn: Drawn) -> defaultdict[Hashable, list[Item]]:
    found = defaultdict[Hashable, list[Item]](list)
    for item in drawn.items:
        found[item.kind, item.name, item.form, item.filled, item.colour].append(item)
    return found


def _flaw(item: Item, ratio: float, is_sure: bool, viewport: Viewport) -> Suspect:
    """The flaw of a thing that moved `ratio` times as far as the pointer."""
    how = "runs ahead of" if ratio > 1 else "lags behind"
    name = quoted(item.name) if item.name else "what is dragged"
    finding = Finding(
        "drag-drifts",
        "error" if is_sure else "warning",
        f"{name} {how} the pointer: it moves {ratio:.2f} times as far.",
        kind=f"{how} the pointer",
        regions=(region(whole(item), viewport),),
        found=f"{ratio:.2f} times as far",
        fix=_FIX if is_sure else _LAG_FIX,
    )
    return Suspect(finding, ())
