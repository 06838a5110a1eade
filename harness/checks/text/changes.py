"""A changed picture in the words of its labels: "Coins 4130" became "Coins 4180"."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from harness.checks.text.recording import recorded, unmasked
from harness.protocol.drawn import Colour, Drawn
from harness.results.evidence import Edit
from harness.results.findings import Finding
from harness.results.labels import RecordedLabel
from harness.screen_items import button_of, difference
from harness.screen_items.difference import Thing, Verb
from harness.screen_items.rects import grown, holds, union
from harness.support.wording import direction, listed, quoted
from harness.viewport import Rect, Viewport

_MOST_LISTED = 3
"""Changes that a headline lists, so that it fits a line."""
_MOST_TRACED = 200
"""With more changed labels than this it is another screen, and their buttons are not sought."""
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
    def edit(self) -> Edit:
        """What happened to it, as data."""
        was, now = self
        if was is None or now is None:
            return Edit("vanished" if was else "appeared", self.sides[0].text)
        if was.text != now.text:
            return Edit("reworded", now.text, was.text)
        colour = now.colour if was.colour not in ("", now.colour) else ""
        if was.size != now.size:
            return Edit("resized", now.text, colour, (was.size, now.size))
        by = now.box[0] - was.box[0], now.box[1] - was.box[1]
        return Edit("recoloured" if colour else "moved", now.text, colour, by)

    @property
    def verb(self) -> str:
        """The same in words, such as "moved 12 down". Empty if nothing happened."""
        was, now = self

        def happened(verb: Verb) -> str:
            things = (
                _thing(one)._replace(colour=_rgb(one.colour)) if one else None for one in self
            )
            return difference.Edit(verb, *things).happened(lambda thing: quoted(thing.name))

        if was is None or now is None or was.text != now.text:
            return happened("reworded" if was and now else "removed" if was else "added")
        if was.size != now.size:
            way = "grew" if now.size > was.size else "shrank"
            return f"{way} from {was.size:g} to {now.size:g}"
        verbs = [happened("recoloured")] if self.edit.exact else []
        if max(abs(a - b) for a, b in zip(was.box[2:], now.box[2:], strict=True)) > 1:
            verbs.insert(0, "changed shape")
        elif way := direction(*self.edit.figures):
            verbs.insert(0, f"moved {way}")
        return " and ".join(verbs)


def _thing(label: RecordedLabel) -> Thing:
    return Thing("text", label.text, Rect(*label.box))


def _rgb(colour: str) -> Colour | None:
    red, green, blue = bytes.fromhex(colour[1:] or "000000")
    return (red, green, blue) if colour else None


def label_changes(was: Sequence[RecordedLabel], now: Sequence[RecordedLabel]) -> list[LabelChange]:
    """What has happened to each label that differs between two frames, those that were first."""
    before, after = ({_thing(label): label for label in side} for side in (was, now))
    stayed = [(thing, thing) for thing in before if thing in after]
    edited = [(edit.before, edit.after) for edit in difference.difference([*before], [*after])]
    changes = (LabelChange(old and before[old], new and after[new]) for old, new in stayed + edited)
    return sorted((change for change in changes if change.verb), key=lambda c: c.was is None)


def in_words(changes: Sequence[LabelChange]) -> str:
    """Such as `"Play" and "Quit" moved 12 down; "Help" appeared`."""
    names: dict[str, list[str]] = defaultdict(list)
    for change in changes:
        names[change.verb].append(change.sides[0].text)
    phrases = [f"{listed(texts)} {verb}" for verb, texts in names.items()]
    if others := sum(map(len, list(names.values())[_MOST_LISTED:])):
        phrases[_MOST_LISTED:] = [f"{others} more of its labels changed"]
    return "; ".join(phrases)


def in_labels(
    finding: Finding,
    was: Sequence[RecordedLabel],
    drawn: Drawn,
    viewport: Viewport,
    masks: Sequence[Sequence[float]],
) -> Finding:
    """Reword a `finding` about pixels by the labels that have changed since the golden, if any."""
    read = {recorded(label, viewport): label for label in unmasked(drawn, viewport, masks)}

    def button(label: RecordedLabel) -> Rect:
        return viewport.rect_to_design(button_of(drawn, read[label]).outer)

    changed = [Rect(*box) for box in finding.regions]
    # A golden that was recorded without its labels must not make them all look new.
    changes = [
        change
        for change in label_changes(was, list(read))
        if was or any(region.overlaps(Rect(*change.sides[0].box)) for region in changed)
    ]
    if not changes:
        return finding
    reaches = [_reach(change, button) for change in changes[:_MOST_TRACED]]
    words, edits = in_words(changes), tuple(change.edit for change in changes)
    if all(any(holds(reach, Rect(*box)) for reach in reaches) for box in finding.regions):
        return replace(finding, what=words, kind=words, edits=edits)
    what = f"{words}, and more changed: {finding.what}"
    return replace(
        finding, what=what, kind=f"{words}, and more changed", edits=(*edits, Edit("changed"))
    )


def _reach(change: LabelChange, button: Callable[[RecordedLabel], Rect]) -> Rect:
    """Around the pixels that a change explains. A label may move or appear with its button."""
    was, now = change
    boxes = [Rect(*label.box) for label in change.sides]
    if now and (was is None or (was.text == now.text and was.box[:2] != now.box[:2])):
        face = button(now)
        for x, y, *_ in list(boxes):
            boxes.append(face._replace(x=face.x + x - now.box[0], y=face.y + y - now.box[1]))
    return grown(union(boxes), _REACH * change.sides[0].size)
