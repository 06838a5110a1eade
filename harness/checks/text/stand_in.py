"""Faults of a bare label that may be only the doing of the stand-in for its system font."""

from msgspec.structs import replace

from harness.checks.text.suspect import STAND_IN_DOUBT, STAND_IN_EXCESS
from harness.results.findings import Finding
from harness.runner import Observation
from harness.screen_items.rects import ROUNDING, clip, margins
from harness.viewport import Rect


def with_font_doubts(findings: list[Finding], view: Observation) -> list[Finding]:
    """`findings`, with a warning for each error that a narrower font would clear."""
    texts = view.listed_text.items if view.listed_text else ()
    inks = [item.bounds for item in texts if item.stand_in]
    doubtful = {
        placed.name
        for placed in view.targets
        if placed.origin == "bare" and any(ink.contains(placed.center) for ink in inks)
    }
    return [
        replace(one, severity="warning", fix=STAND_IN_DOUBT)
        if one.targets and doubtful.issuperset(one.targets) and _is_too_wide(one, view)
        else one
        for one in findings
    ]


def _is_too_wide(finding: Finding, view: Observation) -> bool:
    """Whether all that is wrong is that a label reaches a little too far sideways."""
    boxes = [Rect(*box) for box in finding.regions]
    if finding.code == "target-overlap" and boxes:
        return clip(*boxes).width <= STAND_IN_EXCESS * max(box.width for box in boxes)
    if finding.code == "tap-missed" and finding.hit_box:
        label, room = Rect(*finding.hit_box.drawn), Rect(*finding.hit_box.answers)
        if room.width >= label.width - ROUNDING:
            return False  # It would hold the label, so it is in the wrong place.
    elif finding.code == "target-unsafe":
        label, room = boxes[0], view.screen.safe_design
    else:
        return False
    _, top, _, bottom = margins(room, label)
    outside = label.width - clip(label, room).width
    return min(top, bottom) >= -ROUNDING and 0 < outside <= STAND_IN_EXCESS * label.width
