"""text-small and text-faint: warnings of text that is hard to read, one of each for a screen.

They read labels as a baseline records them, so an unchanged frame is not looked at again.
"""

import math
from collections.abc import Iterator, Sequence

from harness.checks.layout.size import measured, minimum_pixels
from harness.devices import Device
from harness.devices.screen import Screen
from harness.devices.size_rules import size_rules
from harness.results.findings import Finding
from harness.results.labels import RecordedLabel
from harness.support.wording import listed

LEAST_CONTRAST = 3
"""WCAG's ratio for large text, the lowest that it has."""
_WCAG = "WCAG 2.2, 1.4.3 Contrast (Minimum), for large text"
_ROUNDING = 0.05
"""In design units: what a size may have lost when it was recorded."""
_MOST_REGIONS = 20
"""Regions that a finding lists, so that results stay small."""


def is_small(label: RecordedLabel, device: Device, screen: Screen) -> bool:
    """Whether a text is under the platform's least size. Never, if the scale is unknown."""
    pixels, rules = (label.size + _ROUNDING) * screen.viewport.scale[1], size_rules(device)
    return rules is not None and pixels < minimum_pixels(rules.text, rules, screen)


def small_labels(
    labels: Sequence[RecordedLabel], device: Device, screen: Screen
) -> Iterator[Finding]:
    """One warning for all the texts that are under the platform's least size."""
    small = [label for label in labels if not label.exempt and is_small(label, device, screen)]
    if not small or (rules := size_rules(device)) is None:
        return
    small.sort(key=lambda label: label.size)
    least, scale = minimum_pixels(rules.text, rules, screen), screen.viewport.scale[1]
    found = measured([small[0].size * scale], device, rules)
    required = f"{rules.text.size:g} {rules.unit}"
    yield Finding(
        "text-small",
        "warning",
        f"{_subject(small)} under the minimum {required}, at {_least(small)}{found}.",
        _names(small),
        "hard to read",
        tuple(label.box for label in small[:_MOST_REGIONS]),
        required,
        found,
        rules.text.source,
        fix=f"Use a font size of at least {math.ceil(least / scale)} units. pygame's default font "
        "is 69% of the number that Font(None, n) is given.",
    )


def faint_labels(labels: Sequence[RecordedLabel]) -> Iterator[Finding]:
    """One warning for all the texts that have too little contrast."""
    faint = [label for label in labels if not label.exempt and label.contrast is not None]
    if not faint:
        return
    faint.sort(key=lambda label: label.contrast or 0)
    found, required = f"{faint[0].contrast}:1", f"{LEAST_CONTRAST}:1"
    yield Finding(
        "text-faint",
        "warning",
        f"{_subject(faint)} under {required} against the background, at {_least(faint)}{found}.",
        _names(faint),
        "faint",
        tuple(label.box for label in faint[:_MOST_REGIONS]),
        required,
        found,
        _WCAG,
        fix="Make the text or its background lighter or darker, or give it an outline.",
    )


def _names(labels: Sequence[RecordedLabel]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(label.text for label in labels))


def _subject(labels: Sequence[RecordedLabel]) -> str:
    names = _names(labels)
    return f"{listed(names)} {'are' if names[1:] else 'is'}"


def _least(labels: Sequence[RecordedLabel]) -> str:
    return "as little as " if _names(labels)[1:] else ""
