"""Running every layout rule on one cell."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from harness.checks.layout.overlap import overlapping
from harness.checks.layout.position import out_of_reach
from harness.checks.layout.proportion import distorted, overstretched, unsupported_shape
from harness.checks.layout.shape import Shape
from harness.checks.layout.size import declared_texts, small_targets, small_text
from harness.declare.settings import Settings
from harness.devices import Device
from harness.devices.screen import Screen
from harness.devices.size_rules import size_rules
from harness.results.findings import Finding
from harness.targets import PlacedTarget, Target, Text
from harness.viewport import Policy


def check_layout(
    device: Device,
    screen: Screen,
    policy: Policy,
    targets: Sequence[PlacedTarget],
    texts: Sequence[Text],
    settings: Settings,
    answering: Mapping[str, PlacedTarget] | None = None,
    sized: Device | None = None,
) -> tuple[list[Finding], dict[str, str]]:
    """Check where `targets` and `texts` lie on `device`, and how big they are.

    Returns the findings, and the reason, by finding code, for each check that could not be made.
    The text in `settings.text_sizes` is checked along with `texts`. Bare text has the size of the
    area that is `answering` around it. A target that must not answer need not be easy to tap.
    Sizes are judged by the device `sized`, if players get a smaller window than the one shown.
    """
    viewport = screen.viewport
    enabled = [placed for placed in targets if placed.enabled]
    shapes = [Shape.of(placed) for placed in enabled]
    areas = (_tappable(placed, answering or {}) for placed in enabled)
    declared = declared_texts(settings, screen)
    texts = [text for text in (*texts, *declared) if text.text.strip()]
    findings = [
        *out_of_reach(shapes, device, screen, settings.safe_margin),
        *(_unless_guessed(one, enabled) for one in overlapping(shapes, viewport)),
        *distorted(shapes, viewport, settings.max_distortion),
        *overstretched(viewport, settings.max_stretch),
        *unsupported_shape(viewport, policy),
    ]
    if rules := size_rules(sized := sized or device):
        if device.pointer != "none":
            tappable = [Shape.of(area) for area in areas if area]
            findings += small_targets(tappable, sized, screen, rules)
        findings += small_text(texts, sized, screen, rules)
    return findings, dict(_not_checked(device, bool(shapes), bool(texts)))


def _unless_guessed(overlap: Finding, targets: Sequence[PlacedTarget]) -> Finding:
    """An `overlap` is only a warning if a guess at the outline of art or of a part may be why."""
    guessed = (one for one in targets if one.guessed and one.name in overlap.targets)
    is_sure = all(one.label and one.has_corners for one in guessed)
    return overlap if is_sure else replace(overlap, severity="warning")


def _not_checked(device: Device, has_targets: bool, has_text: bool) -> Iterator[tuple[str, str]]:
    """The code of each rule that `device` lacks a figure for, and the reason."""
    unscaled, no_scale = size_rules(device) is None, "the device's scale is unknown"
    if has_targets and device.insets is None:
        yield "target-unsafe", "the device's insets are unknown"
    if has_targets and device.pointer == "none":
        yield "target-small", "the device has no pointer"
    elif has_targets and unscaled:
        yield "target-small", no_scale
    if has_text and unscaled:
        yield "text-small", no_scale


def _tappable(placed: PlacedTarget, answering: Mapping[str, PlacedTarget]) -> PlacedTarget | None:
    """The area whose size is judged, if it is known."""
    if placed.origin == "bare" or placed.name in answering:
        return answering.get(placed.name)
    return placed._replace(target=Target(placed.name, placed.outer)) if placed.outer else placed
