"""A working target on which a tap does nothing: a slider that only a drag of its knob moves."""

from collections.abc import Iterator

from harness.checks.taps.plan import Plan
from harness.engine import gestures
from harness.engine.effect import Effect
from harness.engine.gestures import pixel
from harness.engine.tapper import Tapper
from harness.protocol.inputs import Pixel
from harness.screen_items.rects import area
from harness.viewport import Rect

_PULL = 30
"""Design units that a drag goes: more than one step of a usual slider."""
_MOST_KNOBS = 2
"""How many of the things that are drawn on a target are dragged, the smallest first."""


def slide(tapper: Tapper, plan: Plan, name: str) -> Effect | None:
    """What dragging the target's knob does, if that moves something on the target."""
    box, touch = _bounds(plan, name), tapper.screen.touch
    in_design, pull = plan.viewport.rect_to_design(box), round(_PULL * max(plan.viewport.scale))
    ways = [(pull, 0), (-pull, 0)] if box.width >= box.height else [(0, pull), (0, -pull)]
    for x, y in dict.fromkeys([*_knobs(tapper, box), pixel(box.center)]):
        for right, down in ways:
            effect = tapper.effect(gestures.drag((x, y), (x + right, y + down), touch))
            if effect is None or effect.arrival:
                continue
            moved = [edit.thing for edit in effect.steady if edit.verb == "moved"]
            on_target = [thing for thing in moved if in_design.overlaps(thing.box)]
            # What moves text from elsewhere too is a list, or the whole world.
            if on_target and not any(t.kind == "text" for t in moved if t not in on_target):
                return effect
    return None


def _bounds(plan: Plan, name: str) -> Rect:
    return next(placed.bounds for placed in plan.targets if placed.name == name)


def _knobs(tapper: Tapper, box: Rect) -> Iterator[Pixel]:
    things = (item.bounds for item in tapper.screen.drawn.items if item.kind != "text")
    small = [t for t in things if box.contains(t.center) and max(t.size) < max(box.size) / 2]
    yield from (pixel(thing.center) for thing in sorted(small, key=area)[:_MOST_KNOBS])
