"""Where a running game's targets are: given in numbers, named by a canvas, or found by label."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from harness import screen_items
from harness.declare.scene import ALL_TARGETS, Targets
from harness.devices.screen import Screen
from harness.in_game.label_finder import LabelFinder
from harness.protocol.drawn import Drawn
from harness.protocol.messages import Missing
from harness.screen_items.faces import is_rim
from harness.screen_items.labels import line_box, whole
from harness.screen_items.rects import ROUNDING, fits, grown, holds, margins, union
from harness.support import limits
from harness.support.errors import UsageError
from harness.targets import Affine, PlacedTarget, Target, label_matches
from harness.viewport import Rect

_MASK_MARGIN = 1
"""Design units around a masked label, into which scaling may blur its ink."""
_ROUND_ENOUGH = 0.1
"""How far a round thing's width and height may differ, as a share, for it to be a circle."""


def declared_targets(targets: Targets, screen: Screen) -> dict[str, list[Target]]:
    """What a scene declares for `screen`, by name. Raises UsageError for what is no target.

    A label that is declared with several `nth` gives names such as "Buy[1]".
    """
    if targets == ALL_TARGETS:  # The harness finds those, from outside the game.
        return {}
    given = targets(screen) if callable(targets) else targets
    if isinstance(given, str | re.Pattern):
        raise UsageError(f"targets must be a list, such as [{given!r}]")
    if isinstance(given, Mapping):
        raise UsageError("targets must be a list: for each item, write Target(name, rect)")
    listed = [Target(one) if one and isinstance(one, str | re.Pattern) else one for one in given]
    if len(listed) > limits.TARGETS:
        raise UsageError(f"{len(listed):,} targets are past the limit of {limits.TARGETS:,}")
    checked = [_checked(target) for target in listed]
    times = Counter(target.name.casefold() for target in checked)
    named: dict[str, list[Target]] = {}
    for target in checked:
        shared = target.nth is not None and times[target.name.casefold()] > 1
        name = f"{target.name}[{target.nth}]" if shared else target.name
        named.setdefault(name, []).append(target)
    return named


def _checked(target: object) -> Target:
    if not isinstance(target, Target):
        raise UsageError(
            f'expected a label, or Target("name", (x, y, width, height)), not {target!r}'
        )
    return target


def needs_list(declared: dict[str, list[Target]]) -> bool:
    """Whether any of the `declared` targets has to be found in the whole list of what is drawn."""
    return any(target.by_label for targets in declared.values() for target in targets)


def place_targets(
    declared: dict[str, list[Target]], drawn: Drawn, screen: Screen, finder: LabelFinder
) -> tuple[list[PlacedTarget], list[Missing]]:
    """The `declared` targets and then a canvas's others, and those that could not be found."""
    placed, missing = [], []
    on_canvas = [_on_its_button(own, drawn, screen) for own in drawn.targets or ()]
    for name, targets in declared.items():
        for target in targets:
            if not target.by_label:
                to_device = Affine.of(screen.viewport)
                placed.append(PlacedTarget(target, to_device, guessed=target.guessed))
            elif target.nth is None and (own := canvas_targets(on_canvas, target.label)):
                placed += [one._replace(target=_as_declared(one.target, target)) for one in own]
            else:
                try:
                    label = finder.find(drawn, target.label, target.nth)
                    placed.append(
                        shaped_like(name, target, screen_items.button_of(drawn, label), screen)
                    )
                except screen_items.NotFound as error:
                    missing.append(Missing(name, str(error), error.count))
    names = {one.name for one in placed}
    return [*placed, *(one for one in on_canvas if one.name not in names)], missing


def canvas_targets(on_canvas: Sequence[PlacedTarget], label: str) -> list[PlacedTarget]:
    """The targets that a canvas calls `label`. They say more about a button than its drawing."""
    return [one for one in on_canvas if label_matches(label, one.name)]


def _on_its_button(own: PlacedTarget, drawn: Drawn, screen: Screen) -> PlacedTarget:
    """A canvas's target, or else the button that is drawn for it, if the target lies beside that.

    Players aim at what is drawn, so that is where the probes must go.
    """
    box = own.bounds
    if not own.enabled or any(fits(whole(item), box, ROUNDING) for item in drawn.items):
        return own
    reach = grown(box, own.target.slop * max(own.to_device.scale) + ROUNDING)
    for button in screen_items.candidates(drawn):
        # A target may be padded, or be inset by a border. Another may be meant for this button.
        covered = holds(reach, button.bounds) or holds(button.outer, box, ROUNDING)
        others = (other.bounds for other in drawn.targets or () if other is not own)
        if not button.face or covered or any(is_rim(other, button.bounds) for other in others):
            continue
        named = any(label_matches(own.name, label.name) for label in button.labels)
        same_size = fits(
            box._replace(x=button.bounds.x, y=button.bounds.y), button.bounds, ROUNDING
        )
        if named + same_size + box.overlaps(button.bounds) >= 2:
            return shaped_like(own.name, own.target, button, screen)
    return own


def _as_declared(own: Target, declared: Target) -> Target:
    """A canvas's target, with what the scene adds to it."""
    slop, enabled = max(own.slop, declared.slop), declared.enabled
    if own.circle:
        radius = own.rect.width / 2
        return Target(own.name, center=own.rect.center, radius=radius, slop=slop, enabled=enabled)
    return Target(own.name, own.rect, slop=slop, enabled=enabled)


def shaped_like(
    name: str, target: Target, button: screen_items.Button, screen: Screen
) -> PlacedTarget:
    """`target` with the shape of `button`."""
    face, to_design = button.face, screen.viewport.rect_to_design
    rect, enabled = to_design(button.bounds), target.enabled
    outer = to_design(button.outer)
    slop = target.slop + max(0, *margins(outer, rect))
    radius = min(rect.size) / 2
    if face and face.form == "round" and max(rect.size) <= 2 * radius * (1 + _ROUND_ENOUGH):
        slop += math.hypot(*rect.size) / 2 - radius  # Many games test the square around it.
        shaped = Target(name, center=rect.center, radius=radius, slop=slop, enabled=enabled)
    else:
        shaped = Target(name, rect, slop=slop, enabled=enabled)
    square = face is None or (face.kind == "shape" and face.form == "rect" and not face.turned)
    to_device, words = Affine.of(screen.viewport), button.label.name if button.label else ""
    placed = PlacedTarget(shaped, to_device, "button" if face else "bare", words, square)
    placed = placed._replace(guessed=target.guessed)
    return placed._replace(outer=outer) if face and outer != rect else placed


def masked_places(names: Sequence[str], drawn: Drawn, screen: Screen) -> list[Rect]:
    """The rectangles, in design units, that cover all that is called by any of `names`."""
    found = (label.item for name in names for label in screen_items.find_all(drawn, name))
    boxes = (screen.viewport.rect_to_design(union([one.bounds, line_box(one)])) for one in found)
    return [grown(box, _MASK_MARGIN) for box in boxes]
