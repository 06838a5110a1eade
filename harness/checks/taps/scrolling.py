"""Targets that are the rows of a scrolling list: which are in view, and whether a drag taps one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from harness.engine import gestures
from harness.engine.experimenter import Attempt
from harness.engine.gestures import pixel
from harness.protocol.drawn import Drawn
from harness.protocol.experiments import Experiment, Gesture
from harness.protocol.inputs import TimedInput
from harness.screen_items import candidates
from harness.screen_items.rects import holds, union
from harness.targets import PlacedTarget, Target
from harness.viewport import Point, Rect

_LEAST_ROWS = 3
_LEAST_MOVED = 2
"""Texts that must move with the finger. One alone is a slider's figure, or a card in hand."""
_ALIGNED = 4
"""Device pixels within which the sides of two rows agree."""
_PULL = 0.7
"""How far a drag goes, in rows: past any game's threshold, with most rows still in view."""
_SLIVER = 0.25
"""A row with less than this share of it in view need not answer."""


class Rows(NamedTuple):
    """Targets in one line, in order. `axis` is 1 for a column, and 0 for a row of them."""

    targets: list[PlacedTarget]
    axis: int

    @property
    def pitch(self) -> float:
        """The pixels from one to the next. A row that is cut has its middle nearer."""
        centres = [placed.center[self.axis] for placed in self.targets]
        return max(after - before for before, after in pairwise(centres))

    def along(self, point: Point, by: float) -> Point:
        return (point[0], point[1] + by) if self.axis else (point[0] + by, point[1])

    def span(self, box: Rect) -> tuple[float, float]:
        return box[self.axis], box[self.axis] + box.size[self.axis]


class ScrollingList(NamedTuple):
    """Rows that have been seen to scroll."""

    rows: Rows
    window: Rect
    """Around all that moved: the part of the list that shows."""
    drag: tuple[PlacedTarget, Point] | None
    """The row from which a drag scrolled it, and where that ended. None if only the wheel does."""


def find_rows(targets: Sequence[PlacedTarget]) -> Iterator[Rows]:
    """Each column, and each row, of enough targets that are as wide as each other."""
    for axis in (1, 0):
        lines: dict[object, list[PlacedTarget]] = defaultdict(list)
        for placed in targets:
            box, across = placed.bounds, 1 - axis
            sides = round(box[across] / _ALIGNED), round(box.size[across] / _ALIGNED)
            if placed.enabled:
                lines[placed.origin == "bare" or sides].append(placed)
        for key, line in lines.items():
            if len(line) >= _LEAST_ROWS and (axis or key is not True):
                yield Rows(sorted(line, key=lambda placed: placed.center[axis]), axis)


def scrolling_list(
    attempt: Attempt, rows: Rows, before: Drawn, touch: bool
) -> ScrollingList | None:
    """`rows` as a list, if a drag or else the wheel scrolls them. `before` has the frame's text."""
    shown = [placed for placed in rows.targets if _has_text(before, placed.bounds)]
    if not shown:
        return None
    row = shown[len(shown) // 2]
    end = rows.along(row.center, -min(_PULL * rows.pitch, row.center[rows.axis] - 1))
    drag = gestures.drag(pixel(row.center), pixel(end), touch)
    # Only a list that overflows is worth a second try.
    sizes = {round(placed.bounds.size[rows.axis] / _ALIGNED) for placed in rows.targets}
    overflows = len(shown) < len(rows.targets) or (len(sizes) > 1 and row.origin != "bare")
    for gesture in [drag, *[gestures.wheel(pixel(row.center), -1)] * overflows]:
        moved = _while_held(attempt, gesture)
        if not (moved and _has_scrolled(before, moved, rows)):
            continue
        idle = _while_held(attempt, gestures.only("nothing", gesture))
        if idle and _has_scrolled(idle, moved, rows):
            return ScrollingList(
                rows, _window(idle, moved, rows), (row, end) if gesture is drag else None
            )
    return None


def _while_held(attempt: Attempt, gesture: Gesture) -> Drawn | None:
    """What is drawn just before the last input of `gesture`, which is left out lest it tap."""
    trace = attempt(Experiment(((*gesture[:-1], TimedInput(None)),), follow=1, paints="nothing"))
    return trace.samples[0].drawn if trace.samples else None


def as_shown(
    targets: Sequence[PlacedTarget], found: ScrollingList, drawn: Drawn
) -> list[PlacedTarget]:
    """`targets`, with each row cut to what shows. A row that is clipped away must not answer."""
    rows, last = found.rows, found.rows.targets[-1]
    cut = [_cut(placed, found) if placed in rows.targets else placed for placed in targets]
    start = rows.along(last.bounds[:2], rows.pitch)
    hidden = Rect(*start, *last.bounds.size)
    is_free = not any(hidden.overlaps(button.outer) for button in candidates(drawn))
    if is_free and rows.span(hidden)[0] >= rows.span(found.window)[1]:
        name = f"the row after {last.name}"
        x, y = last.to_device.inverse().apply(start)
        target = Target(name, (x, y, *last.target.rect.size), enabled=False)
        cut.append(PlacedTarget(target, last.to_device))
    return cut


def out_of_view(found: ScrollingList, safe_area: Rect) -> Iterator[str]:
    """The names of the rows that a player would scroll to, before tapping them."""
    rows = found.rows
    (top, bottom), (first, last) = rows.span(safe_area), rows.span(found.window)
    longest = max(placed.bounds.size[rows.axis] for placed in rows.targets)
    for placed in rows.targets:
        start, end = rows.span(placed.bounds)
        is_cut = placed.origin == "button" and end - start < longest - _ALIGNED
        if is_cut or start < max(top, first - 1) or end > min(bottom, last + 1):
            yield placed.name


def _has_text(drawn: Drawn, box: Rect) -> bool:
    return any(box.contains(item.bounds.center) for item in drawn.items)


def _has_scrolled(before: Drawn, after: Drawn, rows: Rows) -> bool:
    """Whether texts of the rows have moved back along the line together, and not across it."""
    now = {item.name: item.bounds for item in after.items if item.kind == "text"}
    line, moves = union(placed.bounds for placed in rows.targets), []
    for item in before.items:
        if item.kind == "text" and item.name in now and line.overlaps(item.bounds):
            shift = [new - old for new, old in zip(now[item.name], item.bounds, strict=True)]
            if shift[rows.axis] < -_ALIGNED and abs(shift[1 - rows.axis]) <= 1:
                moves.append(shift[rows.axis])
    # The press may have opened another screen, which has some of the same words elsewhere.
    return any(sum(abs(one - by) <= _ALIGNED for one in moves) >= _LEAST_MOVED for by in moves)


def _window(before: Drawn, after: Drawn, rows: Rows) -> Rect:
    line = union(placed.bounds for placed in rows.targets)
    moved = [i.bounds for i in {*before.items} ^ {*after.items} if line.overlaps(i.bounds)]
    # A list that goes by whole rows moves its text, and leaves the faces where they were.
    faces = (i.bounds for i in before.items if i.bounds.size[rows.axis] <= rows.pitch)
    return union([*moved, *(face for face in faces if any(holds(face, box) for box in moved))])


def _cut(placed: PlacedTarget, found: ScrollingList) -> PlacedTarget:
    rows, box = found.rows, placed.bounds
    (start, end), (first, last) = rows.span(box), rows.span(found.window)
    if placed.label or holds(found.window, box, _ALIGNED) or first <= start <= end <= last:
        return placed  # What is found by its label has the shape that shows.
    length = min(end, last) - max(start, first)
    if length < _SLIVER * (end - start):
        start, end = (
            (max(start, last + _ALIGNED), end)
            if end > last
            else (start, min(end, first - _ALIGNED))
        )
        enabled = False
    else:
        start, end, enabled = max(start, first), min(end, last), True
    size, (across, down) = max(end - start, 1), placed.to_device.scale
    x, y = placed.to_device.inverse().apply((box.x, start) if rows.axis else (start, box.y))
    width, height = (box.width, size) if rows.axis else (size, box.height)
    part = x, y, width / across, height / down
    return placed._replace(
        target=Target(placed.name, part, slop=placed.target.slop, enabled=enabled)
    )
