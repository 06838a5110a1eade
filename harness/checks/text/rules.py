"""Every text rule, on one frame. It is a pure function of what was observed."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from harness.checks.text.button_fit import wider_than_buttons
from harness.checks.text.edge_cuts import cut_by_edges
from harness.checks.text.glyphs import missing_glyphs
from harness.checks.text.hardware import hidden_by_hardware
from harness.checks.text.legibility import LEAST_CONTRAST, is_small
from harness.checks.text.overlap import overlapping_texts
from harness.checks.text.panel_fit import out_of_panels
from harness.checks.text.recording import readable, recorded, unmasked
from harness.checks.text.slants import when_levelled
from harness.checks.text.stillness import Stillness
from harness.checks.text.stretch import stretched_texts
from harness.checks.text.suspect import OUT_OF_SIGHT, SIDES, Side, Suspect, has_words
from harness.devices import Device
from harness.devices.screen import Screen
from harness.imaging.grid import Pixels
from harness.protocol.drawn import WHY_UNSEEN, Drawn, Item
from harness.results.findings import Finding
from harness.results.labels import RecordedLabel, ScreenText
from harness.screen_items import Label
from harness.viewport import Rect

LATER_FRAMES = (4, 19, 70)
"""When to look again before an error: out of step with a blink, and past a ticker's short pause.
A warning needs only the first."""
_ENDED = "the game ended before its text was seen to stand still"


class TextFrame(NamedTuple):
    """A frame as the rules take it: what is drawn, the device, and ways to look further."""

    drawn: Drawn
    device: Device
    screen: Screen
    pixels: Callable[[], Pixels]
    later: Callable[[Sequence[int]], Sequence[Drawn]]
    """Gives what is drawn so many frames on, for as long as the game runs."""
    scrolled: Callable[[Rect, Side], Iterable[Drawn]]
    """Gives what is drawn after each way of scrolling towards a text that is cut on one side."""
    masks: Sequence[Sequence[float]] = ()
    sized: Device | None = None
    """The device by which sizes are judged, if players get a smaller window than the one shown."""
    targets: Sequence[Rect] = ()
    """Around each thing that is known to be a button."""


class Judgement(NamedTuple):
    """What the rules make of a frame."""

    findings: list[Finding]
    """All but those that `legibility` makes from `text`."""
    text: ScreenText
    settled: bool
    """Whether the same pixels would pass again, whatever the game did next."""


def judge_text(frame: TextFrame, more: Sequence[Suspect] = ()) -> Judgement:
    """Apply the rules to each text that can be seen and stands still.

    `more` are the suspects of other rules, which are put to the same tests of standing still.
    One about a text that is cut takes the place of what these rules make of that cut.
    """

    def is_seen(item: Item, within: Rect) -> bool:
        from harness.checks.text.contrast import shows

        return shows(frame.pixels(), item, within)

    drawn = frame.drawn
    read = unmasked(drawn, frame.screen.viewport, frame.masks)
    own = _suspects(drawn, readable(read), frame.device, frame.screen, is_seen, frame.targets)
    surer = {(one.finding.code, one.labels): one for one in more if _is_in_sight(one)}
    suspects = [surer.get((one.finding.code, one.labels), one) for one in own]
    suspects += [one for one in more if not _is_in_sight(one)]
    suspects += stretched_texts(readable(read), frame.screen.viewport)
    records = [_measured(frame, label) for label in read]
    hard_to_read = [_is_hard_to_read(frame, record) for record in records]
    frames = LATER_FRAMES if suspects else LATER_FRAMES[:1] if any(hard_to_read) else ()
    later = frame.later(frames) if frames else ()
    stillness = Stillness(drawn, later)
    findings = _confirmed(suspects, stillness, frame)
    recorded_labels = tuple(
        replace(record, contrast=None, exempt=True)
        if hard and not stillness.is_steady(label)
        else record
        for label, record, hard in zip(read, records, hard_to_read, strict=True)
    )
    unseen = [WHY_UNSEEN[why] for why in sorted(drawn.unseen)]
    if frames and not later:
        unseen.append(_ENDED)
    return Judgement(findings, ScreenText(recorded_labels, "; ".join(unseen)), not suspects)


def text_faults(
    drawn: Drawn, later: Drawn, device: Device, screen: Screen, masks: Sequence[Sequence[float]]
) -> list[Finding]:
    """What the rules suspect from two lists alone, of the texts that are in one place in both.

    Without pixels or scrolling, these are not yet sure. `masks` are in design units.
    """
    read = readable(unmasked(drawn, screen.viewport, masks))
    suspects = _suspects(drawn, read, device, screen, lambda item, within: True)
    return [found.finding for found in filter(Stillness(drawn, [later]).confirms, suspects)]


def _is_in_sight(suspect: Suspect) -> bool:
    """Whether it is about a text that an edge cuts, which the rules for one screen see as well."""
    return suspect.finding.code == "text-clipped" and bool(suspect.labels[0].item.parts)


def _suspects(
    drawn: Drawn,
    read: Sequence[Label],
    device: Device,
    screen: Screen,
    is_seen: Callable[[Item, Rect], bool],
    targets: Sequence[Rect] = (),
) -> list[Suspect]:
    """What each rule finds. A text that is out of place gets only the first such finding."""
    viewport, misplaced = screen.viewport, list[Suspect]()

    def intact(in_world: bool) -> list[Label]:
        judged = {label.order for suspect in misplaced for label in suspect.labels}
        left = (one for one in read if one.order not in judged)
        return [one for one in left if in_world or not one.item.in_world]

    def tilted_fit(level: Drawn, texts: Sequence[Label]) -> list[Suspect]:
        wide = list(wider_than_buttons(level, texts, viewport, ()))
        rest = [one for one in texts if all(one not in suspect.labels for suspect in wide)]
        return [*wide, *out_of_panels(level, rest, viewport)]

    misplaced += cut_by_edges(drawn, intact(in_world=False), viewport)
    exposed = intact(in_world=False)
    misplaced += wider_than_buttons(drawn, intact(in_world=True), viewport, targets)
    misplaced += out_of_panels(drawn, intact(in_world=False), viewport)
    misplaced += when_levelled(tilted_fit, drawn, intact(in_world=False), viewport)
    misplaced += hidden_by_hardware(exposed, device, screen)
    return [
        *(s for s in misplaced if all(is_seen(label.item, label.bounds) for label in s.labels)),
        *overlapping_texts(drawn, read, viewport, is_seen),
        *missing_glyphs(read, viewport),
    ]


def _confirmed(
    suspects: Sequence[Suspect], stillness: Stillness, frame: TextFrame
) -> list[Finding]:
    """The findings whose texts stand still, and cannot be scrolled into view."""
    left = list(filter(stillness.confirms, suspects))
    for side in SIDES:
        first = next((suspect.labels[0] for suspect in left if suspect.cut_at == side), None)
        for after in frame.scrolled(first.bounds, side) if first else ():
            left = [
                suspect
                for suspect in left
                if suspect.cut_at != side or not stillness.scrolls(suspect.labels[0], side, after)
            ]
            if not any(suspect.cut_at == side for suspect in left):
                break
    return [suspect.finding for suspect in left]


def _measured(frame: TextFrame, label: Label) -> RecordedLabel:
    """`label` as it is recorded, with its contrast if that is too low."""
    from harness.checks.text.contrast import best_contrast

    item, record = label.item, recorded(label, frame.screen.viewport)
    if item.veiled > OUT_OF_SIGHT or not has_words(label):
        return replace(record, exempt=True)
    # Text under a veil is meant to be faint, and the last sliver of a row may hold no ink.
    if item.veiled or item.bounds.height < item.size / 2:
        return record
    ratio = best_contrast(frame.pixels(), item)
    return record if ratio >= LEAST_CONTRAST else replace(record, contrast=int(ratio * 10) / 10)


def _is_hard_to_read(frame: TextFrame, label: RecordedLabel) -> bool:
    hard = label.contrast is not None or is_small(label, frame.sized or frame.device, frame.screen)
    return hard and not label.exempt
