"""text-clipped: text must not be cut by the edge of the screen or the stage."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from harness.checks.text.suspect import (
    SIDES,
    Side,
    Suspect,
    font_doubt,
    has_words,
    least_noticed,
    suspect,
)
from harness.protocol.drawn import Cut, Drawn, Item
from harness.screen_items import Label, labels
from harness.screen_items.labels import is_next_run, joined, line_box, whole
from harness.screen_items.rects import ROUNDING, clip, margins
from harness.viewport import Rect, Viewport

_LIST_ROWS = 5
"""How many evenly spaced labels may be a list that goes on past the edge. Fewer are a menu."""
_ROW_PITCH = 1.25
"""In lines: how far apart the rows of a list are at least. Closer ones are a paragraph."""
_ALIGNED = 0.2
"""In ems: how far out of line the labels of a list may be, by rounding."""
_FIX = "Anchor it by that side, or wrap or shorten it."
_LIST_FIX = (
    "It seems to be part of a list, but no arrow key, wheel or drag moved it. If the list scrolls "
    "in another way, give it a clip of its own, or allow this."
)


class EdgeCut(NamedTuple):
    """How many pixels a text loses, on which side, and to the edge of what."""

    depth: float
    side: Side
    edge: str

    @property
    def is_down(self) -> bool:
        """Whether it is at the top or the bottom, where a column would be cut."""
        return self.side in ("top", "bottom")


def cut_by_edges(drawn: Drawn, read: Sequence[Label], viewport: Viewport) -> Iterator[Suspect]:
    """The texts that lose ink at an edge of the screen or the stage."""
    for label in filter(has_words, with_lost_ends(read, drawn)):
        if cut := edge_cut(label.item, drawn, viewport):
            in_list = _ends_a_list(label.item, read, cut.is_down)
            doubt = _LIST_FIX if in_list else font_doubt(label.item, cut.depth)
            yield cut_label(label, cut, viewport, doubt)


def with_lost_ends(read: Iterable[Label], drawn: Drawn) -> Iterator[Label]:
    """Each label, with any letters or words of it that were drawn apart, wholly past an edge."""
    lost = labels(drawn._replace(items=drawn.lost)) if drawn.lost else []
    outside = [one for one in lost if not drawn.stage.overlaps(whole(one.item))]
    for label in read:
        first, last = _runs(label)[0], _runs(label)[-1]
        before = [one for one in outside if is_next_run(_runs(one)[-1], first)][:1]
        after = [one for one in outside if is_next_run(last, _runs(one)[0])][:1]
        if not (before or after):
            yield label
            continue
        is_on_screen = any(drawn.screen.overlaps(whole(one.item)) for one in before + after)
        edge: Cut = "stage" if is_on_screen else "screen"
        item = joined([*before, label, *after]).item._replace(
            bounds=label.bounds, parts=label.item.parts, cuts=label.item.cuts | {edge}
        )
        clipped = clip(whole(item), drawn.stage if is_on_screen else drawn.screen)
        yield Label(item._replace(clipped=clipped), label.order, _runs(label))


def _runs(label: Label) -> tuple[Label, ...]:
    return label.runs or (label,)


def edge_cut(item: Item, drawn: Drawn, viewport: Viewport) -> EdgeCut | None:
    """The most that a text loses at any edge, if that shows."""
    edges = {"screen": drawn.screen, "stage": drawn.stage}
    return _deepest_cut(item, edges) or _cut_by_area(item, viewport)


def cut_label(label: Label, cut: EdgeCut, viewport: Viewport, doubt: str) -> Suspect:
    """The suspect for a label that has `cut`. With a `doubt` it is only a warning."""
    found, edge = f"{cut.depth:.0f} px", f"the {cut.side} edge of the {cut.edge}"
    says = f"loses {found} at {edge}" if label.item.parts else f"lies wholly past {edge}"
    kind = f"cut by the {cut.side} edge"
    made = suspect("text-clipped", [label], says, kind, _FIX, viewport, found=found, doubt=doubt)
    return made._replace(cut_at=cut.side)


def _deepest_cut(item: Item, edges: Mapping[str, Rect]) -> EdgeCut | None:
    if not item.cuts or "clip" in item.cuts:
        return None
    left, least = item.clipped or item.bounds, least_noticed(item)
    if min(left.size) <= least:
        return None  # It is parked out of sight, but for a sliver.
    if item.turned:  # Its box has empty corners, which are less than an em deep.
        least = max(least, item.size)
    # A strip along the edge cuts as the edge does, but a list may scroll in a panel of its own.
    sides = SIDES[::2] if "panel" in item.cuts else SIDES
    cuts = [
        EdgeCut(depth, side, edge)
        for edge, limit in edges.items()
        for side, depth, room in zip(
            SIDES, margins(whole(item), left), margins(limit, left), strict=True
        )
        if side in sides and depth > least and abs(room) <= ROUNDING
    ]
    return max(cuts, key=lambda cut: cut.depth, default=None)


def _cut_by_area(item: Item, viewport: Viewport) -> EdgeCut | None:
    """Ink lost at the edge of what `within` gives, be it clipped there or under a status bar."""
    if viewport.part is None:
        return None
    shown = item._replace(cuts=frozenset({"stage"}), clipped=None)
    return _deepest_cut(shown, {"game's area": Rect(*viewport.part)})


def _ends_a_list(item: Item, read: Sequence[Label], down: bool) -> bool:
    """Whether a text ends a long run of like ones, or a run that is cut at both of its ends."""

    def away(other: Item) -> float:
        return abs(line_box(other).center[down] - line_box(item).center[down])

    run = sorted((label.item for label in read if lines_up(label.item, item, down)), key=away)
    if len(run) < 3 or (pitch := away(run[1])) < _ROW_PITCH * line_box(item).height:
        return False
    run = run[:_LIST_ROWS]
    even = all(abs(away(row) - n * pitch) <= n * ROUNDING for n, row in enumerate(run))
    return even and (len(run) == _LIST_ROWS or bool(run[-1].cuts))


def lines_up(one: Item, other: Item, down: bool) -> bool:
    """Whether two texts of one size are in one column or, if not `down`, in one row."""
    left, top, right, _ = margins(line_box(one), line_box(other))
    offsets = (left, right, (left - right) / 2) if down else (top,)
    return abs(one.size - other.size) < 1 and min(map(abs, offsets)) <= _ALIGNED * one.size
