"""Which of the things that are drawn on a screen are worth a tap, and where nothing is."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from harness.explore.scan.screen.trying import Trier
from harness.protocol.drawn import Drawn
from harness.screen_items import Button, candidates
from harness.screen_items.rects import area, holds
from harness.screen_items.screens import most_veiled
from harness.viewport import Point, Rect

MOST_BUTTONS = 64
"""How many of a screen's texts are tapped: a page of levels, and the buttons around it."""
FEW_IMAGES = 8
"""Up to this many images are likely to be a menu. More are likely to be scenery."""
_TRACK = 4
"""A wordless thing that is this many times as wide as it is tall may be a slider."""
MOST_WORDLESS = 24
"""How many of a screen's images and shapes are tapped."""
ALIKE = 0.15
"""How far two buttons of one kind differ in size, as a share, when one pulses or is hovered."""
_PANEL_SHARE = 0.1
"""A plain shape that covers more of the stage than this is a panel, and so is empty."""
_LATTICE = 9
_CLEAR_SHARE = 0.03
"""How far an empty place is from all that is drawn, as a share of the stage's shorter side."""


def tappable(trier: Trier) -> list[Button]:
    """What might be a button on the screen that `trier` is on, the likeliest first."""
    return _standing(_undimmed(trier.idle.sights[0].drawn), trier)


def middle(button: Button) -> Point:
    """Where a step that names `button` taps it."""
    return (button.label.bounds if button.label else button.bounds).center


def has_text(button: Button) -> bool:
    """Whether its label is a text."""
    return button.label is not None and button.label.item.kind == "text"


def is_sized_as(box: Rect, model: Rect) -> bool:
    """Whether `box` is about as wide and as tall as `model`."""
    return all(abs(a - b) <= ALIKE * b for a, b in zip(box.size, model.size, strict=True))


def is_like_buttons(thing: Button, buttons: Sequence[Button]) -> bool:
    """Whether a text is drawn as some `buttons` are: on such a face, or bare and between two."""
    if thing.face:
        heights = [button.bounds.height for button in buttons if button.face]
        return not buttons or any(abs(thing.bounds.height - h) <= ALIKE * h for h in heights)
    box, size = thing.bounds, _font_size(thing)
    column = [
        one.bounds.y
        for one in buttons
        if not one.face and abs(_font_size(one) - size) <= ALIKE * size
        if min(abs(one.bounds.x - box.x), abs(one.bounds.center[0] - box.center[0])) <= ALIKE * size
    ]
    return bool(column) and min(column) < box.y < max(column)


def _font_size(button: Button) -> float:
    return button.label.item.size if button.label else 0


def by_promise(things: Sequence[Button]) -> tuple[list[Button], list[Button], list[Button]]:
    """Those of `things` that get a tap: what looks like a button, other text, and the wordless."""
    few = sum(not has_text(thing) for thing in things) <= FEW_IMAGES
    likely = [t for t in things if t.face and t.label and (few or has_text(t))][:MOST_BUTTONS]
    others = [thing for thing in things if thing not in likely]
    bare = list(filter(has_text, others))[: MOST_BUTTONS - len(likely)]
    return likely, bare, _rarest([thing for thing in others if not has_text(thing)])


def places_on(thing: Button) -> list[Point]:
    """Where to tap `thing`. A slider's middle may be where its knob is already."""
    box, places = thing.bounds, [middle(thing)]
    is_track = not has_text(thing) and box.width >= _TRACK * box.height
    return places + [(box.x + box.width / 5, box.center[1])] * is_track


def _rarest(things: Sequence[Button]) -> list[Button]:
    """As many of some wordless `things` as are worth a tap. Scenery is what comes many times."""

    def kind(thing: Button) -> object:
        return thing.label.name if thing.label else tuple(map(round, thing.outer.size))

    alike = Counter(map(kind, things))
    return sorted(things, key=lambda thing: alike[kind(thing)])[:MOST_WORDLESS]


def _undimmed(drawn: Drawn) -> list[Button]:
    """What might be a button, less all that lies under a dialog's veil."""
    most = most_veiled(drawn)
    items = ((one, one.label.item if one.label else one.face) for one in candidates(drawn))
    return [one for one, item in items if item and item.veiled <= most]


def _standing(things: Sequence[Button], trier: Trier) -> list[Button]:
    """`things`, less the sprites: what has no words on it, and is elsewhere a moment later."""
    later = [sight.drawn for sight in trier.idle.sights[1:4] if sight.frame <= trier.lasts]
    places = [[item.bounds for item in drawn.items] for drawn in later if trier.moves]

    def stands(thing: Button) -> bool:
        box = thing.face.bounds if thing.face else thing.bounds
        slack = ALIKE * min(box.size)
        return all(
            any(holds(b, box, slack) and holds(box, b, slack) for b in own) for own in places
        )

    return [thing for thing in things if has_text(thing) or stands(thing)]


def empty_places(drawn: Drawn, things: Sequence[Button]) -> list[Point]:
    """Three places that are clear of `things`, and far from each other."""
    x, y, width, height = drawn.stage
    shares = [(step + 0.5) / _LATTICE for step in range(_LATTICE)]
    clear = _CLEAR_SHARE * min(width, height)
    places = [(x + across * width, y + down * height) for down, across in product(shares, shares)]
    small = [t for t in things if t.label or area(t.outer) < _PANEL_SHARE * width * height]
    free = [p for p in places if not any(holds(t.outer, Rect(*p, 0, 0), clear) for t in small)]
    free = free or [(x + 1, y + 1), (x + width - 2, y + height - 2)]
    return [free[len(free) * sixths // 6] for sixths in (1, 3, 5)]
