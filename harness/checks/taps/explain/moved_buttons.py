"""A target in numbers whose button has moved: the scene file is at fault, and not the game."""

import math
from collections.abc import Collection, Iterator

from harness.checks.taps.judge import Judge
from harness.checks.taps.plan import Plan
from harness.engine.gestures import pixel
from harness.protocol.drawn import Drawn
from harness.results.evidence import HitBox
from harness.results.findings import Finding
from harness.screen_items import Button, candidates
from harness.screen_items.rects import area, fits, whole_box
from harness.targets import PlacedTarget
from harness.viewport import Rect, Viewport

_SLACK = 3
"""Design units by which numbers may differ from a drawn button, and still be that button's."""
_LIKE_SIZE = 1.25
"""How many times the area of the numbers, or how much less, a button has if it has only moved."""
_INSET = 0.15
"""The share of a button's sides by which it is tapped inside its corners, which may be round."""


def moved_buttons(
    judge: Judge, plan: Plan, failing: Collection[str], drawn: Drawn, viewport: Viewport
) -> Iterator[Finding]:
    """A finding for each `failing` target that is drawn elsewhere, and works there.

    `drawn` is in the pixels of `viewport`, which need not be the plan's.
    """
    declared = {t.name: plan.viewport.rect_to_design(t.bounds) for t in plan.targets}
    sound = [box for name, box in declared.items() if name not in failing]
    buttons = [_in_design(button, viewport) for button in candidates(drawn)]
    free = [button for button in buttons if not any(_is_at(button, box) for box in sound)]
    for placed in plan.targets:
        if placed.name not in failing or placed.origin != "numbers":
            continue
        box = declared[placed.name]
        button = _moved_to(placed, box, buttons, free)
        if button and _works(judge, placed, plan.viewport.rect_to_device(button.bounds)):
            free.remove(button)
            yield _finding(placed.name, box, button)


def _moved_to(
    placed: PlacedTarget, box: Rect, buttons: list[Button], free: list[Button]
) -> Button | None:
    """The one of the `free` buttons that `placed` may mean. None if one is at its `box` still."""
    named = [button for button in free if _is_named(button, placed)]
    if any(_is_at(button, box) for button in named or buttons):
        return None
    likely = named or [button for button in free if _could_be(button, box)]
    return min(likely, key=lambda b: math.dist(b.bounds.center, box.center), default=None)


def _in_design(button: Button, viewport: Viewport) -> Button:
    bounds, outer = map(viewport.rect_to_design, (button.bounds, button.outer))
    return button._replace(bounds=bounds, outer=outer)


def _is_named(button: Button, placed: PlacedTarget) -> bool:
    words = button.label.name.casefold() if button.label else ""
    return placed.name.casefold().replace("_", " ") in (words, words.rpartition(".")[0])


def _is_at(button: Button, box: Rect) -> bool:
    if button.face is None:
        return box.contains(button.bounds.center)
    return fits(button.bounds, box, _SLACK) or fits(button.outer, box, _SLACK)


def _could_be(button: Button, box: Rect) -> bool:
    sizes = sorted((area(button.outer), area(box)))
    return bool(button.face) and (button.outer.overlaps(box) or sizes[1] < _LIKE_SIZE * sizes[0])


def _works(judge: Judge, placed: PlacedTarget, box: Rect) -> bool:
    """Whether the button answers alike in opposite corners, so that its hit area is where it is."""
    shares = (_INSET, 1 - _INSET)
    points = [pixel((box.x + s * box.width, box.y + s * box.height)) for s in shares]
    first, second = (judge.answer(at, placed.name) for at in points)
    return bool(first) and first == second


def _finding(name: str, box: Rect, button: Button) -> Finding:
    was, now = whole_box(box), whole_box(button.outer)
    what = (
        f'the scene file is out of date: it has "{name}" at {was}, but the button is now at {now}.'
    )
    fix = f"Change the target's numbers to {now}"
    if button.label:
        fix += f', or give it by its label, "{button.label.name}", which follows the button'
    return Finding(
        "tap-missed",
        "error",
        what,
        (name,),
        "scene file out of date",
        required=str(was),
        found=str(now),
        fix=f"{fix}.",
        hit_box=HitBox(name, was, now),
    )
