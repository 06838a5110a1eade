"""How far around bare text a tap still answers. The size rules go by that, and not by the ink."""

from collections.abc import Mapping, Sequence

from harness.checks.taps.hit_box import answers, measure
from harness.checks.taps.judge import Judge
from harness.checks.taps.mapping_mistakes import clip
from harness.checks.taps.plan import GENEROUS, Plan
from harness.screen_items.rects import margins
from harness.targets import Affine, PlacedTarget, Target
from harness.viewport import Rect, Viewport

Room = tuple[float, float, float, float]
"""Design units to the left of, above, to the right of and below the ink."""

_WIDE = 4
"""Text this many times as wide as it is tall is too small, if at all, for its height."""
_STEP = 1.5
"""Design units: how finely the room is measured."""


def measure_room(judge: Judge, plan: Plan) -> dict[str, Room]:
    """The room that answers around each target that is bare text, by its name."""
    rooms: dict[str, Room] = {}
    room, viewport, unit = (0.0,) * 4, plan.viewport, max(plan.viewport.scale)
    for placed in plan.targets:
        stations, ink = plan.stations.get(placed.name), placed.bounds
        if placed.origin != "bare" or not stations or not answers(judge, placed, stations[0]):
            continue
        far = GENEROUS * ink.height
        sides = 0 if ink.width >= _WIDE * ink.height else far
        limit = clip(_grown(ink, (sides, far) * 2), Rect(0, 0, *viewport.screen))
        # One menu's rows are alike, so the last one's room is a good guess.
        guess = _grown(ink, [side * unit for side in room])
        box = measure(judge, placed, stations[0], limit, guess, 0, _STEP * unit)
        room = rooms[placed.name] = margins(*map(viewport.rect_to_design, (box, ink)))
    return rooms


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
