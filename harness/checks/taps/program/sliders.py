"""A slider that is worked by dragging its knob, and that no tap moves."""

from collections.abc import Iterator

from harness.checks.taps.plan import Plan, pixel
from harness.checks.taps.program.effects import Effect
from harness.checks.taps.program.tapper import Tapper
from harness.protocol.inputs import Pixel
from harness.screen_items.rects import area
from harness.viewport import Rect

_PULL = 30
"""Design units that a drag goes: more than one step of a usual slider."""
_MOST_KNOBS = 2
"""How many of the things that are drawn on a target are tried, the smallest first."""
_MOST_TEXTS = 2
"""A slider changes its figure. What moves more text than this is a list, or the whole world."""


def slide(tapper: Tapper, plan: Plan, name: str) -> Effect | None:
    """What dragging the target's knob does, if that moves something there and no more."""
    box = next(placed.bounds for placed in plan.targets if placed.name == name)
    pull = round(_PULL * max(plan.viewport.scale))
    across = [(pull, 0), (-pull, 0)] if 2 * box.width >= box.height else []
    down = [(0, pull), (0, -pull)] if 2 * box.height >= box.width else []
    for x, y in dict.fromkeys([*_knobs(tapper, plan, box), pixel(box.center)]):
        for right, lower in (*across, *down):
            effect = tapper.effect((x, y), drag=(x + right, y + lower), pixels=True)
            if effect and _is_slide(effect) and not _drags_anywhere(tapper, plan, (right, lower)):
                return effect
    return None


def _knobs(tapper: Tapper, plan: Plan, box: Rect) -> Iterator[Pixel]:
    if (drawn := tapper.idle_drawn()) is None:
        return
    x, y = (
        ours - theirs for ours, theirs in zip(plan.viewport.stage[:2], drawn.stage[:2], strict=True)
    )
    things = (
        Rect(i.bounds.x + x, i.bounds.y + y, *i.bounds.size)
        for i in drawn.items
        if i.kind != "text"
    )
    small = [t for t in things if box.contains(t.center) and max(t.size) < max(box.size) / 2]
    yield from (pixel(thing.center) for thing in sorted(small, key=area)[:_MOST_KNOBS])


def _is_slide(effect: Effect) -> bool:
    texts = sum(sign.kind == "+text" for sign in effect.lasting)
    moved = any(sign.kind[0] == "+" and sign.kind != "+text" for sign in effect.lasting)
    return moved and not effect.to and texts <= _MOST_TEXTS


def _drags_anywhere(tapper: Tapper, plan: Plan, by: Pixel) -> bool:
    ends = (((x, y), (x + by[0], y + by[1])) for x, y in plan.empty[:1])
    return any(tapper.effect(start, drag=end, pixels=True) for start, end in ends)
