"""Where a button that was found on a reference screen is on another screen."""

import math
from typing import NamedTuple

from harness.engine.buttons import Buttons, FoundButton
from harness.in_game.target_finder import shaped_like
from harness.protocol.drawn import Drawn, Item
from harness.runner import Observation
from harness.screen_items import Button, NotFound, button_of, candidates, find
from harness.screen_items.faces import is_rim
from harness.screen_items.rects import area
from harness.targets import Affine, PlacedTarget, Target
from harness.viewport import Rect, Viewport


class Reference(NamedTuple):
    """The screen on which `buttons` were found."""

    buttons: Buttons
    drawn: Drawn
    viewport: Viewport


def middle_on(button: FoundButton, reference: Reference, view: Observation) -> tuple[float, float]:
    """Where the policy puts the middle of `button` on the screen of `view`."""
    return view.screen.viewport.to_device(reference.viewport.to_design(button.bounds.center))


def place_button(
    name: str,
    button: FoundButton,
    reference: Reference,
    drawn: Drawn,
    view: Observation,
    keeps_layout: bool,
) -> PlacedTarget | None:
    """`button` among what is `drawn` on another screen, or None if it is not there."""
    target, screen = button.target, view.screen
    if not target.by_label:
        moved = _moved_with_its_drawing(button, reference, drawn, screen.viewport)
        if keeps_layout and not (moved and _has_left_its_place(button, reference, drawn, view)):
            return PlacedTarget(target, Affine.of(screen.viewport))
        return moved
    try:
        here: Button | None = button_of(drawn, find(drawn, target.label, target.nth))
    except NotFound:  # Its label may wrap here, or show the size of the screen.
        here = _reworded(button, reference, drawn)
    return here and shaped_like(name, target, here, screen)


def _on_screen(button: FoundButton, reference: Reference) -> Rect:
    return reference.viewport.rect_to_device(button.target.rect)


def _has_left_its_place(
    button: FoundButton, reference: Reference, drawn: Drawn, view: Observation
) -> bool:
    """Whether a wordless button has a drawing of its own, which is not where the policy puts it."""
    here = view.screen.viewport.rect_to_device(button.target.rect)
    has_own = any(
        is_rim(one.bounds, _on_screen(button, reference)) for one in reference.drawn.items
    )
    return has_own and not any(is_rim(one.bounds, here) for one in drawn.items)


def _reworded(button: FoundButton, reference: Reference, drawn: Drawn) -> Button | None:
    """The button with words that the reference lacks, and that is in about the same place."""
    (x, y), old, new = button.bounds.center, reference.drawn.stage, drawn.stage
    at = new.x + (x - old.x) * new.width / old.width, new.y + (y - old.y) * new.height / old.height
    known = {item.name for item in reference.drawn.items}
    others = [one for one in candidates(drawn) if one.label and one.label.name not in known]
    nearest = min(others, key=lambda one: math.dist(one.bounds.center, at), default=None)
    reach = max(button.bounds.size) * drawn.stage.width / reference.drawn.stage.width
    is_near = nearest and math.dist(nearest.bounds.center, at) <= reach
    return nearest if is_near else None


def _moved_with_its_drawing(
    button: FoundButton, reference: Reference, drawn: Drawn, viewport: Viewport
) -> PlacedTarget | None:
    """A wordless button on a screen that is laid out afresh, which draws things in one order."""
    under = (one for one in reference.drawn.items if one.bounds.contains(button.bounds.center))
    was = min(under, key=lambda one: abs(area(one.bounds) - area(button.bounds)), default=None)
    if was is None:
        return None
    if was.kind == "shape" and not is_rim(_on_screen(button, reference), was.bounds):
        return None  # A hit area that is not what is drawn may follow another rule.
    before, now = (_drawn_like(was, items) for items in (reference.drawn.items, drawn.items))
    if len(before) != len(now):
        return None
    old = reference.viewport.rect_to_design(was.bounds)
    new = viewport.rect_to_design(now[before.index(was)].bounds)
    across, down = new.width / old.width, new.height / old.height
    target = button.target
    x, y, width, height = target.rect
    box = Rect(
        new.x + (x - old.x) * across, new.y + (y - old.y) * down, width * across, height * down
    )
    if target.circle:
        moved = Target(target.name, center=box.center, radius=min(box.size) / 2)
    else:
        moved = Target(target.name, box)
    return PlacedTarget(moved, Affine.of(viewport))


def _drawn_like(item: Item, items: tuple[Item, ...]) -> list[Item]:
    look = item.kind, item.name, item.form, item.colour
    return [one for one in items if (one.kind, one.name, one.form, one.colour) == look]
