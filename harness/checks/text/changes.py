"""A changed picture in the words of its labels: "Coins 4130" became "Coins 4180"."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from harness.checks.text.recording import recorded, unmasked
from harness.imaging.wording import direction, listed, quoted
from harness.protocol.drawn import Drawn
from harness.results.findings import Finding
from harness.results.labels import RecordedLabel
from harness.screen_items import button_of
from harness.screen_items.rects import holds, union
from harness.viewport import Rect, Viewport

_MOST_TOLD = 3
"""Changes that a headline tells, so that it fits a line."""
_MOST_PAIRED = 200
"""With more changed labels than this it is another screen, and they are not paired one by one."""
_WAS, _WERE = "was recoloured", "were recoloured"
_REACH = 0.5
"""In ems: how far beyond its ink a text's shadow, outline or ragged edge may change pixels."""


class LabelChange(NamedTuple):
    """One label, before and after. Either is None if it appeared or vanished."""

    was: RecordedLabel | None
    now: RecordedLabel | None

    @property
    def sides(self) -> list[RecordedLabel]:
        return [label for label in self if label]

    @property
    def verb(self) -> str:
        """What happened to it, such as "moved 12 down"."""
        was, now = self
        if was is None or now is None:
            return "vanished" if was else "appeared"
        if was.text != now.text:
            return f"became {quoted(now.text)}"
        if was.size != now.size:
            return (
                f"{'grew' if now.size > was.size else 'shrank'} from {was.size:g} to {now.size:g}"
            )
        verbs = []
        if max(abs(a - b) for a, b in zip(was.box[2:], now.box[2:], strict=True)) > 1:
            verbs.append("changed shape")
        elif way := direction(now.box[0] - was.box[0], now.box[1] - was.box[1]):
            verbs.append(f"moved {way}")
        if was.colour != now.colour and was.colour and now.colour:
            verbs.append(f"{_WAS} from {was.colour} to {now.colour}")
        return " and ".join(verbs)


def label_changes(was: Sequence[RecordedLabel], now: Sequence[RecordedLabel]) -> list[LabelChange]:
    """Pair the labels of two frames: by their words, the nearest first, and then by their place."""
    before, after = ([replace(a, contrast=None, exempt=False) for a in side] for side in (was, now))
    same = set(before) & set(after)
    gone, new = ([label for label in side if label not in same] for side in (before, after))
    changes: list[LabelChange] = []
    if len(gone) + len(new) <= _MOST_PAIRED:
        changes += _take_pairs(gone, new, _same_words)
        changes += _take_pairs(gone, new, _same_place)
    changes += [LabelChange(label, None) for label in gone]
    changes += [LabelChange(None, label) for label in new]
    return [change for change in changes if change.verb]


def _take_pairs(
    gone: list[RecordedLabel],
    new: list[RecordedLabel],
    alike: Callable[[RecordedLabel, RecordedLabel], bool],
) -> list[LabelChange]:
    """Pair the labels that are `alike`, the nearest first, and take them out of both lists."""
    changes = []
    pairs = [(one, other) for one in gone for other in new if alike(one, other)]
    for one, other in sorted(pairs, key=lambda pair: _distance(*pair)):
        if one in gone and other in new:
            gone.remove(one)
            new.remove(other)
            changes.append(LabelChange(one, other))
    return changes


def _same_words(one: RecordedLabel, other: RecordedLabel) -> bool:
    return one.text == other.text


def _same_place(one: RecordedLabel, other: RecordedLabel) -> bool:
    return Rect(*one.box).overlaps(Rect(*other.box))


def _distance(one: RecordedLabel, other: RecordedLabel) -> float:
    return math.dist(Rect(*one.box).center, Rect(*other.box).center)


def in_words(changes: Sequence[LabelChange]) -> str:
    """Such as `"Play" and "Quit" moved 12 down; "Help" appeared`."""
    names: dict[str, list[str]] = defaultdict(list)
    for change in changes:
        names[change.verb].append(change.sides[0].text)
    phrases = [
        f"{listed(texts)} {verb.replace(_WAS, _WERE) if texts[1:] else verb}"
        for verb, texts in names.items()
    ]
    if untold := sum(map(len, list(names.values())[_MOST_TOLD:])):
        phrases[_MOST_TOLD:] = [f"{untold} more of its labels changed"]
    return "; ".join(phrases)


def in_labels(
    finding: Finding,
    was: Sequence[RecordedLabel],
    drawn: Drawn,
    viewport: Viewport,
    masks: Sequence[Sequence[float]],
) -> Finding:
    """`finding`, which tells of pixels, retold by the labels that have changed, if any have."""
    read = {recorded(label, viewport): label for label in unmasked(drawn, viewport, masks)}

    def button(label: RecordedLabel) -> Rect:
        return viewport.rect_to_design(button_of(drawn, read[label]).outer)

    changes = label_changes(was, list(read))
    if not changes:
        return finding
    reaches = [_reach(change, button) for change in changes[:_MOST_PAIRED]]
    words = in_words(changes)
    if all(any(holds(reach, Rect(*box)) for reach in reaches) for box in finding.regions):
        return replace(finding, what=words, kind=words)
    what = f"{words}, and more changed: {finding.what}"
    return replace(finding, what=what, kind=f"{words}, and more changed")


def _reach(change: LabelChange, button: Callable[[RecordedLabel], Rect]) -> Rect:
    """Around the pixels that a change explains. A label may move or appear with its button."""
    was, now = change
    boxes = [Rect(*label.box) for label in change.sides]
    if now and (was is None or change.verb.startswith("moved")):
        face = button(now)
        for x, y, *_ in list(boxes):
            boxes.append(face._replace(x=face.x + x - now.box[0], y=face.y + y - now.box[1]))
    (x, y, width, height), reach = union(boxes), _REACH * change.sides[0].size
    return Rect(x - reach, y - reach, width + 2 * reach, height + 2 * reach)
