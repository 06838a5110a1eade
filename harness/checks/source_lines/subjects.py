"""Which things on the screen a finding is about.

It goes by the names and regions that a finding has, so a new kind of finding gets lines as it is.
"""

from collections.abc import Iterator
from contextlib import suppress

from harness.engine import gestures
from harness.engine.experimenter import Attempt
from harness.protocol.drawn import Drawn, Item
from harness.protocol.experiments import Experiment
from harness.results.findings import BUTTONS, GESTURES, LAYOUT, RENAMED, TAP_CHANGED, TAPS, Finding
from harness.runner import Game, Observation, Stopped
from harness.screen_items import button_of, labels
from harness.screen_items.labels import whole
from harness.screen_items.rects import ROUNDING, area, grown, holds, margins
from harness.viewport import Point, Rect

_MOST_NAMES = 2
"""Of a finding's targets or labels. Those of one finding mostly have one cause."""
_MOST_TARGETS_TRIED = 12
"""In the search for a text that only a hover or a tap brings up."""
_FRAMES_TO_APPEAR = 64
"""About a second, which is as long as a tooltip waits."""


def names_in(finding: Finding) -> list[str]:
    """The first labels or targets that `finding` is about."""
    changed = [edit.label for edit in finding.edits if edit.label]
    return list(dict.fromkeys(changed or finding.targets))[:_MOST_NAMES]


def is_about_input(finding: Finding) -> bool:
    """Whether it concerns how a button answers, rather than how something is drawn."""
    if finding.code in (*TAPS, TAP_CHANGED, *GESTURES, *BUTTONS):
        return bool(finding.targets or finding.regions)
    return bool(finding.targets) and not (finding.regions or finding.code in (*LAYOUT, RENAMED))


def tap_place(finding: Finding, view: Observation) -> Point | None:
    """The middle of the button that `finding` is about, in device pixels."""
    named = (one.center for one in view.targets if one.name in finding.targets[:1])
    return next(named, None) or next((region.center for region in _regions(finding, view)), None)


def things_in(finding: Finding, game: Game, attempt: Attempt) -> list[list[Item]]:
    """The items that are drawn for each of a finding's names, or else at its first region.

    Those that only a hover or a tap brings up are looked for with `attempt`.
    """
    view, names = game.view, names_in(finding)
    if not names:
        return [_bordering(region, game.drawn()) for region in _regions(finding, view)[:1]]
    things = [_called(name, finding, view, game.drawn()) for name in names]
    if finding.regions and not (all(things) or finding.edits or is_about_input(finding)):
        for drawn in _after_gestures(view, attempt):
            if all(later := [_called(name, finding, view, drawn) for name in names]):
                return later
    return things


def _regions(finding: Finding, view: Observation) -> list[Rect]:
    return [view.screen.viewport.rect_to_device(Rect(*region)) for region in finding.regions]


def _called(name: str, finding: Finding, view: Observation, drawn: Drawn) -> list[Item]:
    """What is drawn for the label or target `name`: its text or image, and the face under that."""
    target = next((placed for placed in view.targets if placed.name == name), None)
    places = _regions(finding, view) or ([target.bounds] if target else [])
    named = [label for label in labels(drawn) if label.name in (name, target and target.label)]
    # The name of a paragraph joins the labels of its lines.
    lines = named or [label for label in labels(drawn) if finding.regions and label.name in name]
    here = [label for label in lines if any(place.overlaps(label.bounds) for place in places)]
    if here or (named and not target):
        label = (here or named)[0]
        face = button_of(drawn, label).face
        return [label.item, *([face] if face and face != label.item else [])]
    return list(_lying_in(target.bounds, drawn)) if target else []


def _lying_in(box: Rect, drawn: Drawn) -> Iterator[Item]:
    """The largest text, and the largest image or shape, that are drawn at `box`."""
    reach = grown(box, min(box.size) / 2)
    there = [
        item for item in drawn.items if item.bounds.overlaps(box) and holds(reach, item.bounds)
    ]
    for is_text in (True, False):
        if alike := [item for item in there if (item.kind == "text") == is_text]:
            yield max(alike, key=lambda item: (area(whole(item)), bool(item.name)))


def _bordering(region: Rect, drawn: Drawn) -> list[Item]:
    """The item that shares most edges with `region`: what changed there, or stops short of it."""
    slack = 2 * ROUNDING
    inner = [abs(gap) > slack for gap in margins(drawn.screen, region)]

    def shared_edges(item: Item) -> int:
        box = item.bounds
        sides = [(box.left, box.right), (box.top, box.bottom)] * 2
        edges = region.left, region.top, region.right, region.bottom
        return sum(
            counts and min(abs(edge - side) for side in pair) <= slack
            for edge, pair, counts in zip(edges, sides, inner, strict=True)
        )

    near = [item for item in reversed(drawn.items) if grown(region, slack).overlaps(item.bounds)]
    best = max(near, key=shared_edges, default=None)
    return [best] if best and shared_edges(best) else []


def _after_gestures(view: Observation, attempt: Attempt) -> Iterator[Drawn]:
    """What is drawn while the pointer is over each target, and then after a tap on each."""
    touch, targets = view.device.pointer == "touch", view.targets[:_MOST_TARGETS_TRIED]
    taps = [gestures.tap(gestures.pixel(target.center), touch) for target in targets]
    hovers = [] if touch else [gestures.only("hover", tap) for tap in taps]
    for gesture in hovers + taps:
        with suppress(Stopped):
            samples = attempt(
                Experiment((gesture,), follow=_FRAMES_TO_APPEAR, paints="nothing")
            ).samples
            yield from (sample.drawn for sample in reversed(samples) if sample.drawn)
