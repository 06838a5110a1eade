"""Measuring buttons that have no label on more screens, for a game that has no design size."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from harness.explore.scan.drafts.anchored import Anchored
from harness.explore.scan.screen.examine import Examined, buttons_of
from harness.explore.scan.screen.trying import Trier
from harness.runner import Stopped
from harness.targets import Target
from harness.viewport import Rect, Size

_GROWTHS = ((1.875, 1.667), (1.25, 1.389))
"""How much wider and taller than the first are the screen to fit a rule to, and that to try it."""


def anchor(seen: Examined, trier_on: Callable[[Size], Trier]) -> Examined:
    """`seen`, with a rule for each button that is in numbers. Those that fit none are lost."""
    own = [button.target for button in seen.buttons if not button.target.by_label]
    if not own:
        return seen
    kept = _rules(own, seen.picture.shape, trier_on)
    lost = {target.name for target in own} - {rule.name for rule in kept}
    return seen._replace(
        buttons=[button for button in seen.buttons if button.target.name not in lost],
        exits=[way for way in seen.exits if way.name not in lost or way.stop],
        anchored=kept,
        unplaced=len(lost),
    )


def _rules(
    own: Sequence[Target], shape: Sequence[int], trier_on: Callable[[Size], Trier]
) -> tuple[Anchored, ...]:
    """The rules that fit the targets of a picture of `shape`, on two larger screens as well."""
    height, width = shape
    screens = [(width, height), *((round(width * x), round(height * y)) for x, y in _GROWTHS)]
    measured: list[list[Rect]] = [[target.rect for target in own]]
    for size in screens[1:]:
        with suppress(Stopped):
            found = buttons_of(trier_on(size))
            names = [target.name for target in own]
            measured.append([one.target.rect for one in found if one.target.name in names])
    rules: list[Anchored | None] = []
    if [len(boxes) for boxes in measured] == [len(own)] * len(screens):
        each = zip(own, zip(*measured, strict=True), strict=True)
        rules = [Anchored.fitted(target.name, boxes, screens) for target, boxes in each]
    return tuple(filter(None, rules))
