"""How far around bare text a tap still answers. The size rules go by that, and not by the ink."""

from collections.abc import Mapping, Sequence
from functools import partial

from harness.checks.taps.hit_box import answers
from harness.checks.taps.judge import Judge
from harness.checks.taps.plan import GENEROUS, Plan
from harness.engine.hit_areas import measure
from harness.screen_items.rects import clip, margins
from harness.targets import Affine, PlacedTarget, Target
from harness.viewport import Rect, Viewport

Room = tuple[float, float, float, float]
"""Design units to the left of, above, to the right of and below the ink."""

_STEP = 1
"""Design units: how finely the room is measured."""


def measure_room(judge: Judge, plan: Plan) -> dict[str, Room]:
    """The room that answers around each target that is bare text, by its name."""
    rooms: dict[str, Room] = {}
    above, height, to_design = 0.0, 0.0, plan.viewport.rect_to_design
    for placed in plan.targets:
        places, ink = plan.places.get(placed.name), placed.bounds
        if placed.origin != "bare" or not places or not answers(judge, placed, places[0]):
            continue
        answers(judge, placed, places[-1])  # A second tap on it is one that can stand for others.
        likely = judge.likely_area(places[0])
        # One menu's rows are alike, whatever hangs below their letters.
        guess = likely or Rect(ink.x, ink.y - above, ink.width, height or ink.height)
        box = _search(judge, plan, placed, (0, 1, 0, 1), guess)
        if ink.width < box.height:  # Only the shorter side can be too small.
            wide = _search(judge, plan, placed, (1, 0, 1, 0), likely or ink)
            box = Rect(wide.x, box.y, wide.width, box.height)
        above, height = ink.y - box.y, box.height
        rooms[placed.name] = margins(to_design(box), to_design(ink))
    return rooms


def _search(judge: Judge, plan: Plan, placed: PlacedTarget, sides: Room, guess: Rect) -> Rect:
    """The hit box, as far out as is allowed on those `sides` that are 1. The rest are the ink's."""
    ink, inside = placed.bounds, plan.places[placed.name][0]
    far = [side * GENEROUS * ink.height for side in sides]
    line = (inside[0], ink.y, 1, ink.height) if sides[1] else (ink.x, inside[1], ink.width, 1)
    limit = clip(_grown(Rect(*line), far), Rect(0, 0, *plan.viewport.screen))
    step = _STEP * max(plan.viewport.scale)
    box = measure(partial(answers, judge, placed), inside, limit, guess, 0, step)
    return Rect(ink.x, box.y, ink.width, box.height) if sides[1] else box


def answering_areas(
    targets: Sequence[PlacedTarget], rooms: Mapping[str, Room], viewport: Viewport
) -> dict[str, PlacedTarget]:
    """Each of `targets` that has a room, grown by that."""
    return {
        placed.name: PlacedTarget(Target(placed.name, area), Affine.of(viewport), "bare")
        for placed in targets
        if placed.name in rooms and placed.origin == "bare"
        for area in [_grown(placed.target.rect, rooms[placed.name])]
    }


def _grown(box: Rect, room: Sequence[float]) -> Rect:
    left, top, right, bottom = room
    width, height = box.width + left + right, box.height + top + bottom
    return Rect(box.x - left, box.y - top, max(width, 1), max(height, 1))
