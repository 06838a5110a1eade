"""text-clipped: text must not be cut by the edge of the screen, or be wider than its button."""

from collections.abc import Iterator, Sequence

from harness.checks.text.suspect import Suspect, font_may_explain, has_words, suspect
from harness.protocol.drawn import Drawn, Item
from harness.screen_items import Label, button_of
from harness.screen_items.labels import line_box, whole
from harness.screen_items.rects import holds, margins
from harness.viewport import Rect, Viewport

_SIDES = ("left", "top", "right", "bottom")
_NOTICED = 0.15
"""In ems: the least ink whose loss shows. It is a letter's stem, or most of a descender."""
_ROUNDING = 2
"""In device pixels: how far apart two edges may be put, when each is scaled alone."""
_BUTTON_SHAPE = 1.3
"""How many times as wide as it is tall a button is at least. A squarer thing is an icon."""
_BUTTON_LINES = 4
"""How many times as tall as its label's line a button is at most. A taller thing is scenery."""
_OFF_CENTRE = 0.25
"""In ems: how far from the middle of its button a centred label's line may be."""


def cut_by_edges(drawn: Drawn, read: Sequence[Label], viewport: Viewport) -> Iterator[Suspect]:
    """The texts that lose ink at an edge of the screen or the stage."""
    for label in filter(has_words, read):
        if cut := _deepest_cut(drawn, label.item):
            depth, side, edge = cut
            found = f"{depth:.0f} px"
            yield suspect(
                "text-clipped",
                [label],
                f"loses {found} at the {side} edge of the {edge}",
                f"cut by the {side} edge",
                "Anchor it by that side, or wrap or shorten it. If it is in a list that scrolls, "
                "give the list a clip of its own, or allow this.",
                viewport,
                found=found,
                doubtful=font_may_explain(label.item, depth),
            )


def _deepest_cut(drawn: Drawn, item: Item) -> tuple[float, str, str] | None:
    """How many pixels a text loses, on which side, and whether to the screen or to the stage."""
    if not item.cuts or "clip" in item.cuts or item.turned:
        return None
    left, least = item.clipped or item.bounds, _noticed(item)
    if min(left.size) <= least:
        return None  # It is parked out of sight, but for a sliver.
    # A strip along the edge cuts as the edge does, but a list may scroll in a panel of its own.
    sides = _SIDES[::2] if "panel" in item.cuts else _SIDES
    cuts = [
        (depth, side, edge)
        for edge, limit in (("screen", drawn.screen), ("stage", drawn.stage))
        for side, depth, room in zip(
            _SIDES, margins(whole(item), left), margins(limit, left), strict=True
        )
        if side in sides and depth > least and abs(room) <= _ROUNDING
    ]
    return max(cuts, key=lambda cut: cut[0], default=None)


def wider_than_buttons(
    drawn: Drawn, read: Sequence[Label], viewport: Viewport
) -> Iterator[Suspect]:
    """The texts that are laid out on a button, and stick out of it or are cut off by it."""
    faces = [item for item in drawn.items if _is_button_shaped(item)]
    for label in filter(has_words, read):
        item = label.item
        if item.turned or item.cuts - {"panel"}:
            continue
        outgrown = [face for face in faces if _outgrows(item, face.bounds)]
        face = button_of(drawn, label).face if outgrown else None
        if face is None or face not in outgrown or not _is_button(drawn, face, read):
            continue
        if _runs_onto_neighbour(drawn, item, face):
            continue
        text, button = (round(r.width / viewport.scale[0]) for r in (whole(item), face.bounds))
        left, _, right, _ = margins(face.bounds, whole(item))
        depth = -min(left, 0) - min(right, 0)
        yield suspect(
            "text-clipped",
            [label],
            f"does not fit its button: it is {text} units wide, on a button of {button}",
            "wider than its button",
            "Widen the button, or use a smaller font or a shorter text.",
            viewport,
            found=f"{depth:.0f} px outside",
            doubtful=font_may_explain(item, depth),
        )


def _noticed(item: Item) -> float:
    return max(_NOTICED * item.size, _ROUNDING)


def _is_button_shaped(item: Item) -> bool:
    boxy = item.kind != "text" and item.form in ("rect", "rounded", "round") and not item.turned
    return boxy and item.bounds.width >= _BUTTON_SHAPE * item.bounds.height


def _outgrows(text: Item, face: Rect) -> bool:
    """Whether `text` is centred on `face` or starts just inside it, and passes its right side."""
    ink, line = whole(text), line_box(text)
    left, top, right, bottom = margins(face, ink)
    if right >= -_noticed(text) or min(top, bottom) < 0:
        return False
    centred = abs(line.center[0] - face.center[0]) <= _OFF_CENTRE * text.size + _ROUNDING
    return face.height <= _BUTTON_LINES * line.height and (centred or 0 <= left <= text.size)


def _is_button(drawn: Drawn, face: Item, read: Sequence[Label]) -> bool:
    """A picture under a text may be a logo or a sprite: it needs a button's name, or a twin."""
    if face.kind == "shape" or any(word in face.name.lower() for word in ("button", "btn")):
        return True
    return any(
        other.kind == "image"
        and _same_size(other.bounds, face.bounds)
        and any(holds(other.bounds, whole(label.item)) for label in read)
        for other in drawn.items
    )


def _same_size(one: Rect, other: Rect) -> bool:
    return all(abs(a - b) <= _ROUNDING for a, b in zip(one.size, other.size, strict=True))


def _runs_onto_neighbour(drawn: Drawn, text: Item, face: Item) -> bool:
    """Whether `face` is one part of a bar, such as a gauge's filling, and `text` is on the rest."""
    box = face.bounds
    return not text.cuts and any(
        other.kind != "text"
        and other.bounds.x <= box.right + _ROUNDING
        and other.bounds.right >= whole(text).right
        and abs(other.bounds.height - box.height) <= box.height / 2
        and other.bounds.top < box.center[1] < other.bounds.bottom
        and not any(other.bounds.contains(t.bounds.center) for t in _other_texts(drawn, text))
        for other in drawn.items
    )


def _other_texts(drawn: Drawn, text: Item) -> Iterator[Item]:
    return (item for item in drawn.items if item.kind == "text" and item.name != text.name)
